package admin

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// logsTimeout leaves the session time to go on after a broker that does not answer.
const logsTimeout = 3 * time.Second

// Hidden says why the topics, which are from Topics, may not be all that there are, and is empty if they are. Until then no
// broker may be taken for empty.
func (s *Session) Hidden(ctx context.Context, topics map[string]*kmsg.MetadataResponseTopic) string {
	if id, err := names.NodeID(s.pod); err == nil && !s.MayHide(ctx, id) {
		return ""
	}
	seen := make(map[string]bool, len(topics))
	for name := range topics {
		seen[name] = true
	}
	listing, cancel := context.WithTimeout(ctx, logsTimeout)
	defer cancel()
	unseen, err := Gather(listing, s, func(_ Broker, conn *kafka.Conn) ([]string, error) {
		topics, _, err := conn.UnseenLogs(listing, seen)
		return topics, err
	})
	switch doubt := s.Doubt(ctx, seen, slices.Concat(slices.Collect(maps.Values(unseen))...)); {
	case doubt != "":
		return doubt + ": " + kafka.HiddenAdvice
	case kafka.Denied(err):
		return "an authorizer keeps Ballast from listing the brokers' logs, so it may hide topics: " + kafka.HiddenAdvice
	case err != nil:
		return "the logs cannot be checked for topics that an authorizer hides: " + kafka.Describe(err)
	}
	return ""
}
