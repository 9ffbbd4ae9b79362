// Package zookeeper asks the members of a cluster's ensemble about their quorum, and changes its membership.
//
// Members are known by their pod's ordinal. ZooKeeper's own id for one, its myid, is one more.
package zookeeper

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	answerTimeout = 3 * time.Second
	maxAnswer     = 1 << 20
)

// Ensemble reaches a cluster's ZooKeeper as its Dialer reaches Kafka.
type Ensemble struct{ Dialer *kafka.Dialer }

// View is what the members said when asked just now.
type View struct {
	// Members holds "" for each that answered, in or out of a quorum, and the error of each that did not.
	Members map[int32]string
	// Quorum is nil unless exactly one member leads.
	Quorum *kafka.Quorum
}

// Server is a member's line in ZooKeeper's configuration.
func Server(namespace, cluster string, member int32) string {
	return fmt.Sprintf("server.%d=%s:%d:%d:participant",
		member+1, host(namespace, cluster, member), names.ZooKeeperQuorumPort, names.ZooKeeperElectionPort)
}

func host(namespace, cluster string, member int32) string {
	return names.ZooKeeperHost(namespace, cluster, fmt.Sprintf("%s-%s-%d", cluster, names.ZooKeeper, member))
}

func (e Ensemble) dial(ctx context.Context, member int32) (net.Conn, error) {
	config := e.Dialer.TLS.Clone()
	config.ServerName = host(e.Dialer.Namespace, e.Dialer.Cluster, member)
	address := net.JoinHostPort(config.ServerName, strconv.Itoa(names.ZooKeeperClientPort))
	socket, err := e.Dialer.Connect(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	conn := tls.Client(socket, config)
	if err := conn.HandshakeContext(ctx); err != nil {
		_ = socket.Close()
		return nil, fmt.Errorf("connecting to %s: %w", address, err)
	}
	return conn, nil
}

// command sends a four-letter word. The library's helpers for that speak no TLS.
func (e Ensemble) command(ctx context.Context, member int32, word string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	conn, err := e.dial(ctx, member)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })()
	if _, err := io.WriteString(conn, word); err != nil {
		return "", err
	}
	answer, err := io.ReadAll(io.LimitReader(conn, maxAnswer))
	if err == nil && len(answer) == 0 {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return "", fmt.Errorf("asking %s for %s: %w", host(e.Dialer.Namespace, e.Dialer.Cluster, member), word, err)
	}
	return string(answer), nil
}

// Look asks each member directly. If some do not answer it asks the others again, so that waiting for a dead member
// never ages what the live ones said.
func (e Ensemble) Look(ctx context.Context, members []int32) View {
	view := View{Members: map[int32]string{}}
	for {
		answers, errs := make([]string, len(members)), make([]error, len(members))
		var asked sync.WaitGroup
		for i, member := range members {
			asked.Go(func() { answers[i], errs[i] = e.command(ctx, member, "mntr") })
		}
		asked.Wait()
		reports := map[int32]report{}
		for i, member := range members {
			if view.Members[member] = kafka.Describe(errs[i]); errs[i] == nil {
				reports[member] = readReport(answers[i])
			}
		}
		if len(reports) == len(members) {
			view.Quorum = e.quorum(ctx, reports, view.Members)
			return view
		}
		members = slices.DeleteFunc(slices.Clone(members), func(member int32) bool { return view.Members[member] != "" })
	}
}

func (e Ensemble) quorum(ctx context.Context, reports map[int32]report, failures map[int32]string) *kafka.Quorum {
	leader, found := soleLeader(reports)
	if !found {
		return nil
	}
	text, err := e.command(ctx, leader, "conf")
	if err != nil {
		failures[leader] = kafka.Describe(err)
		return nil
	}
	config, err := readMembership(text)
	if err != nil {
		failures[leader] = fmt.Sprintf("%v: %.100q", err, strings.TrimSpace(text))
		return nil
	}
	return quorumOf(leader, config.voters, reports)
}
