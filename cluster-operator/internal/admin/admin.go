// Package admin sends administrative calls to the broker that must get them, in KRaft and in ZooKeeper mode.
package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// TimeoutMillis is how long the controller may work on a call, within the connection's own deadline.
const TimeoutMillis = 5000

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
}

// Open tries the brokers' pods in turn.
func Open(ctx context.Context, dialer *kafka.Dialer, pods []string) (*Session, error) {
	err := errors.New("no broker is ready")
	for _, pod := range pods {
		s := &Session{dialer: dialer}
		if err = s.open(ctx, pod); err == nil {
			return s, nil
		}
	}
	return nil, err
}

func (s *Session) open(ctx context.Context, pod string) error {
	conn, err := s.dialer.Dial(ctx, pod, names.ReplicationPort)
	if err != nil {
		return err
	}
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{}
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return errors.Join(err, conn.Close())
	}
	controller := pod
	for _, b := range reply.Brokers {
		name, _, _ := strings.Cut(b.Host, ".")
		s.Brokers = append(s.Brokers, Broker{ID: b.NodeID, Rack: ptr.Deref(b.Rack, ""), pod: name})
		if b.NodeID == reply.ControllerID {
			controller = name
		}
	}
	slices.SortFunc(s.Brokers, func(a, b Broker) int { return cmp.Compare(a.ID, b.ID) })
	// In KRaft mode the "controller" is a random broker, which may have died a moment ago: then this one will do.
	if s.Conn = conn; controller != pod {
		if better, err := s.dialer.Dial(ctx, controller, names.ReplicationPort); err == nil {
			s.Conn = better
			_ = conn.Close()
		}
	}
	return nil
}

// Topics returns every topic by name.
func (s *Session) Topics(ctx context.Context) (map[string]kmsg.MetadataResponseTopic, error) {
	reply, err := kmsg.NewPtrMetadataRequest().RequestWith(ctx, s)
	if err != nil {
		return nil, err
	}
	topics := make(map[string]kmsg.MetadataResponseTopic, len(reply.Topics))
	for _, topic := range reply.Topics {
		if err := kafka.Error(topic.ErrorCode, ""); err != nil {
			return nil, fmt.Errorf("reading topic %s: %w", ptr.Deref(topic.Topic, ""), err)
		}
		topics[ptr.Deref(topic.Topic, "")] = topic
	}
	return topics, nil
}

// Error is kafka.Error for a reply whose message may be absent.
func Error(code int16, message *string) error { return kafka.Error(code, ptr.Deref(message, "")) }
