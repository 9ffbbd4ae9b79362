// Package admin sends administrative calls to the broker that must get them, in KRaft and in ZooKeeper mode.
package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// TimeoutMillis is how long the controller may work on a call, within the connection's own deadline.
const TimeoutMillis = 5000

const (
	// headStart is how long a broker is tried alone.
	headStart         = 2 * time.Second
	controllerTimeout = 4 * time.Second
)

// Broker is one that is alive.
type Broker struct {
	ID   int32
	Rack string
	pod  string
}

// Session is a connection to the controller in ZooKeeper mode, and in KRaft mode to a broker, which forwards. All reads
// go to that one node, so they never go back in time. It is for one goroutine.
type Session struct {
	*kafka.Conn
	// Brokers are sorted by id.
	Brokers []Broker
	dialer  *kafka.Dialer
	// pod is the one that Conn leads to.
	pod string
}

// Open connects to the first of the brokers' pods that answers. One that is silent is not given up, since it may only be
// slow, but the next is tried beside it.
func Open(ctx context.Context, dialer *kafka.Dialer, pods []string) (*Session, error) {
	type attempt struct {
		*Session
		controller string
		err        error
	}
	racing, cancel := context.WithCancel(ctx)
	defer cancel()
	attempts := make(chan attempt)
	err := errors.New("no broker is ready")
	for pending := 0; pending+len(pods) > 0; {
		var next <-chan time.Time
		if len(pods) > 0 {
			go func(pod string) {
				a := attempt{Session: &Session{dialer: dialer, pod: pod}}
				a.controller, a.err = a.open(racing)
				attempts <- a
			}(pods[0])
			pods, pending, next = pods[1:], pending+1, time.After(headStart)
		}
		select {
		case <-next:
		case a := <-attempts:
			if pending, err = pending-1, a.err; err != nil {
				continue
			}
			cancel()
			for range pending {
				if late := <-attempts; late.err == nil {
					_ = late.Close()
				}
			}
			a.moveTo(ctx, a.controller)
			return a.Session, nil
		}
	}
	return nil, err
}

// open returns the controller's pod, if that is another.
func (s *Session) open(ctx context.Context) (controller string, err error) {
	if s.Conn, err = s.dialer.Dial(ctx, s.pod, names.ReplicationPort); err != nil {
		return "", err
	}
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{}
	reply, err := request.RequestWith(ctx, s)
	if err != nil {
		return "", errors.Join(err, s.Close())
	}
	for _, b := range reply.Brokers {
		name, _, _ := strings.Cut(b.Host, ".")
		s.Brokers = append(s.Brokers, Broker{ID: b.NodeID, Rack: ptr.Deref(b.Rack, ""), pod: name})
		if b.NodeID == reply.ControllerID && name != s.pod {
			controller = name
		}
	}
	slices.SortFunc(s.Brokers, func(a, b Broker) int { return cmp.Compare(a.ID, b.ID) })
	return controller, nil
}

// moveTo changes to the controller if that answers. In KRaft mode the "controller" is a random broker, which may have
// died or frozen a moment ago: then the one that named it will do.
func (s *Session) moveTo(ctx context.Context, controller string) {
	if controller == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, controllerTimeout)
	defer cancel()
	if conn, err := s.dialer.Dial(ctx, controller, names.ReplicationPort); err == nil {
		_ = s.Close()
		s.Conn, s.pod = conn, controller
	}
}

// Topics returns every topic by name.
func (s *Session) Topics(ctx context.Context) (map[string]*kmsg.MetadataResponseTopic, error) {
	reply, err := kmsg.NewPtrMetadataRequest().RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	topics := make(map[string]*kmsg.MetadataResponseTopic, len(reply.Topics))
	for i, topic := range reply.Topics {
		if err := kafka.Error(topic.ErrorCode, ""); err != nil {
			return nil, fmt.Errorf("reading topic %s: %w", ptr.Deref(topic.Topic, ""), err)
		}
		topics[ptr.Deref(topic.Topic, "")] = &reply.Topics[i]
	}
	return topics, nil
}

// Error is kafka.Error for a reply whose message may be absent.
func Error(code int16, message *string) error { return kafka.Error(code, ptr.Deref(message, "")) }
