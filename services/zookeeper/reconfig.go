package zookeeper

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync"
	"time"

	"github.com/go-zookeeper/zk"

	"github.com/ballast-kafka/ballast/services/kafka"
)

const sessionTimeout = 10 * time.Second

// ErrChanged says that the voters are no longer those on which a change was decided.
var ErrChanged = errors.New("the ensemble's membership has changed")

// Add makes a member a voter, if the voters are still those of the quorum.
func (e Ensemble) Add(ctx context.Context, seen *kafka.Quorum, member int32) error {
	return e.reconfigure(ctx, seen, append(slices.Clone(seen.Voters), member))
}

// Remove takes a member's vote away, if the voters are still those of the quorum. The member goes on running.
func (e Ensemble) Remove(ctx context.Context, seen *kafka.Quorum, member int32) error {
	return e.reconfigure(ctx, seen, slices.DeleteFunc(slices.Clone(seen.Voters), func(voter int32) bool { return voter == member }))
}

// session calls do with one that is open to a member.
func (e Ensemble) session(ctx context.Context, member int32, do func(*zk.Conn) error) error {
	ctx, cancel := context.WithTimeout(ctx, sessionTimeout)
	defer cancel()
	socket, err := e.dial(ctx, member)
	if err != nil {
		return err
	}
	// The library's calls take no context, and end when their connection does.
	context.AfterFunc(ctx, func() { _ = socket.Close() })
	once := &oneConnection{socket: socket}
	session, _, err := zk.Connect([]string{"leader"}, sessionTimeout, zk.WithDialer(once.dial), zk.WithHostProvider(once), zk.WithLogger(once))
	if err != nil {
		return err
	}
	defer session.Close()
	return do(session)
}

// reconfigure can fail although the change was made, since a change may drop the connection. Look again to know.
func (e Ensemble) reconfigure(ctx context.Context, seen *kafka.Quorum, voters []int32) error {
	return e.session(ctx, seen.Leader, func(session *zk.Conn) error { return e.setVoters(session, seen, voters) })
}

func (e Ensemble) setVoters(session *zk.Conn, seen *kafka.Quorum, voters []int32) error {
	text, _, err := session.Get("/zookeeper/config")
	if err != nil {
		return fmt.Errorf("reading the membership: %w", err)
	}
	current, err := readMembership(string(text))
	if err != nil {
		return fmt.Errorf("reading the membership: %w", err)
	}
	if !slices.Equal(current.voters, seen.Voters) {
		return ErrChanged
	}
	// The whole list is sent, because the incremental form refuses a member without a plain-text client port.
	var servers []string
	for _, voter := range voters {
		servers = append(servers, Server(e.Dialer.Namespace, e.Dialer.Cluster, voter))
	}
	// The node's own Stat.Version is -1, which would make the change unconditional.
	if _, err := session.Reconfig(servers, current.version); err != nil {
		return fmt.Errorf("changing the membership: %w", err)
	}
	return nil
}

// oneConnection hands the library a connection that is already made, and no second one. That keeps it from resolving
// names for itself, from retrying behind our deadline, and from logging.
type oneConnection struct {
	mu     sync.Mutex
	socket net.Conn
}

func (o *oneConnection) dial(string, string, time.Duration) (net.Conn, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	socket := o.socket
	if o.socket = nil; socket == nil {
		return nil, net.ErrClosed
	}
	return socket, nil
}

// Next has the library fail the calls that wait, once the connection has been used.
func (o *oneConnection) Next() (server string, retryStart bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return "leader", o.socket == nil
}

func (*oneConnection) Init([]string) error   { return nil }
func (*oneConnection) Len() int              { return 1 }
func (*oneConnection) Connected()            {}
func (*oneConnection) Printf(string, ...any) {}
