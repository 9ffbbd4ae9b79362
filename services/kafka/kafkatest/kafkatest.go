// Package kafkatest is a stand-in for the nodes of a Kafka cluster, for tests of what reads their state. It
// speaks the real protocol over mutual TLS, with kmsg's codec so that it shares none with kafka-go.
package kafkatest

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/binary"
	"encoding/pem"
	"io"
	"net"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// State is what the nodes say.
type State struct {
	// Volumes are those of each broker. One that is not listed has a single one, with its replicas in Partitions.
	Volumes map[int32][]kafka.Volume
	Leader  int32
	Voters  []int32
	// Brokers follow the quorum. A node in Down refuses connections, and its place in an ISR is left as it is.
	Brokers []int32
	Down    map[int32]bool
	// Partitions is every broker's metadata, but for those with their own in Stale.
	Partitions []kafka.Partition
	Stale      map[int32][]kafka.Partition
	// MetadataLevel is that of the feature metadata.version.
	MetadataLevel int16
	// Authorizers are those of the brokers that have one.
	Authorizers map[int32]Authorizer
	// MaxVersions makes the nodes as old as to serve these calls only up to a version.
	MaxVersions map[kmsg.Key]int16
	// AutoCreated gets the topics that a request for metadata would have created.
	AutoCreated []string
	// Unreachable, if set, fails every connection.
	Unreachable error
}

// Authorizer is what a broker refuses. The zero value allows everything.
type Authorizer struct {
	// Hides reports whether a topic may not be described. It may be nil.
	Hides func(topic string) bool
	// DeniesCluster refuses the list of logs, and what else takes a permission on the cluster's settings.
	DeniesCluster bool
}

func (a Authorizer) hides(topic string) bool { return a.Hides != nil && a.Hides(topic) }

// Cluster is the stand-in.
type Cluster struct {
	// Secret is the data of the cluster's names.OperatorCerts Secret.
	Secret map[string][]byte
	tls    *tls.Config
	mu     sync.Mutex
	state  State
}

// New returns a cluster whose pods have their DNS names under namespace and name.
func New(t testing.TB, namespace, name string, state State) *Cluster {
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(err)
	template := &x509.Certificate{DNSNames: []string{names.PodHost(namespace, name, "*")}, NotAfter: time.Now().Add(time.Hour)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(err)
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	must(err)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	return &Cluster{
		Secret: map[string][]byte{
			names.OperatorCertKey: certPEM, names.OperatorTrustKey: certPEM,
			names.OperatorKeyKey: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}),
		},
		tls: &tls.Config{
			Certificates: []tls.Certificate{{Certificate: [][]byte{certificate}, PrivateKey: key}},
			ClientAuth:   tls.RequireAnyClientCert, SessionTicketsDisabled: true,
		},
		state: state,
	}
}

// Change reads or edits the state.
func (c *Cluster) Change(edit func(*State)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	edit(&c.state)
}

// Connect stands in for a net.Dialer's DialContext.
func (c *Cluster) Connect(_ context.Context, network, address string) (net.Conn, error) {
	pod, _, _ := strings.Cut(address, ".")
	id, err := names.NodeID(pod)
	c.Change(func(s *State) {
		if s.Unreachable != nil {
			err = s.Unreachable
		} else if s.Down[id] {
			err = &net.OpError{Op: "dial", Net: network, Err: syscall.ECONNREFUSED}
		}
	})
	if err != nil {
		return nil, err
	}
	// Not a net.Pipe: that has no buffer, and a failed handshake has both sides writing.
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	go func() {
		ours, err := listener.Accept()
		_ = listener.Close()
		if err != nil {
			return
		}
		defer ours.Close()
		controller := strings.HasSuffix(address, ":"+strconv.Itoa(names.ControlPlanePort))
		for conn := tls.Server(ours, c.tls); c.Serve(conn, id, controller); {
		}
	}()
	return net.Dial("tcp", listener.Addr().String())
}

// Serve answers one request as a node, and reports false for one on which Kafka would hang up. It needs no New.
func (c *Cluster) Serve(conn net.Conn, id int32, controller bool) bool {
	var header struct {
		Size         int32
		Key, Version int16
		Correlation  int32
		ClientID     int16
	}
	if binary.Read(conn, binary.BigEndian, &header) != nil {
		return false
	}
	body := make([]byte, header.Size-10)
	if _, err := io.ReadFull(conn, body); err != nil {
		return false
	}
	request := kmsg.RequestForKey(header.Key)
	request.SetVersion(header.Version)
	frame := binary.BigEndian.AppendUint32(make([]byte, 4), uint32(header.Correlation))
	if body = body[header.ClientID:]; request.IsFlexible() {
		body = body[1:]
	}
	if request.IsFlexible() && header.Key != kmsg.ApiVersions.Int16() {
		frame = append(frame, 0)
	}
	if request.ReadFrom(body) != nil {
		return false
	}
	var reply kmsg.Response
	c.Change(func(s *State) {
		if reply = s.answer(request, id, controller); reply != nil {
			reply.SetVersion(header.Version)
			frame = reply.AppendTo(frame)
		}
	})
	if reply == nil {
		return false
	}
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-4))
	_, err := conn.Write(frame)
	return err == nil
}
