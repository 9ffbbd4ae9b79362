package kafka

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/segmentio/kafka-go/protocol/metadata"
)

// Health is the partitions that clients cannot use as they should.
type Health struct {
	// Offline have no leader. UnderMinISR have one, and refuse writes with acks=all.
	Offline, UnderMinISR SomePartitions
}

// SomePartitions counts partitions, and names the first few.
type SomePartitions struct {
	Count int
	Names []string
}

func (s *SomePartitions) add(p *Partition) {
	if s.Count++; s.Count <= 5 {
		s.Names = append(s.Names, p.String())
	}
}

func (s SomePartitions) String() string {
	if more := s.Count - len(s.Names); more > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(s.Names, ", "), more)
	}
	return strings.Join(s.Names, ", ")
}

// HealthOf judges partitions. One with all of its replicas in sync is well, whatever its min ISR.
func HealthOf(partitions []Partition) (h Health) {
	for i := range partitions {
		switch p := &partitions[i]; {
		case p.Leader < 0:
			h.Offline.add(p)
		case len(p.ISR)+len(p.Disputed) < min(p.MinISR, len(p.Replicas)):
			h.UnderMinISR.add(p)
		}
	}
	return h
}

// Health reads this broker's copy of the metadata. It asks for the settings of only those topics that lack a replica.
func (c *Conn) Health(ctx context.Context) (Health, Registry, error) {
	reply, err := call[*metadata.Response](ctx, c, &metadata.Request{})
	if err != nil {
		return Health{}, Registry{}, fmt.Errorf("reading metadata: %w", err)
	}
	lacking := func(p metadata.ResponsePartition) bool {
		return p.LeaderID < 0 || len(p.IsrNodes) < len(p.ReplicaNodes) || len(p.OfflineReplicas) > 0
	}
	reply.Topics = slices.DeleteFunc(reply.Topics, func(topic metadata.ResponseTopic) bool { return !slices.ContainsFunc(topic.Partitions, lacking) })
	partitions, registry, err := c.withMinISR(ctx, reply)
	return HealthOf(partitions), registry, err
}
