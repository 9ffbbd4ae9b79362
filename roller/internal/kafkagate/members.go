package kafkagate

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// Member is a pod with its part in Kafka.
type Member struct {
	plan.Pod
	Active                            bool
	Leaders, Replicas, InSyncReplicas int
	// Lag says why it is not in sync, and is empty if it is.
	Lag string
	// Fenced says that its pod is ready, and that the cluster does not count it among its brokers.
	Fenced  bool
	Volumes []kafka.Volume
}

// Members describes each pod in order of node id, and says why Kafka cannot be seen, if it cannot.
func (l *Look) Members(r *plan.Roster) (members []Member, unseen string) {
	g := newGate(l, r)
	for i := range g.Pods {
		p := &g.Pods[i]
		m := Member{Pod: *p, Active: g.active(p), Replicas: len(g.holds[p.ID]), Lag: g.Lag(p)}
		m.Fenced = p.Is(Broker) && p.Ready && g.State(p).Staying() && l.PartitionsError == "" && !slices.Contains(l.Registry.Alive, p.ID)
		m.Volumes = l.Volumes[p.ID]
		for _, t := range g.holds[p.ID] {
			if t.Leader == p.ID {
				m.Leaders++
			}
			if slices.Contains(t.ISR, p.ID) {
				m.InSyncReplicas++
			}
		}
		members = append(members, m)
	}
	for _, q := range g.quorums {
		if q.seen == nil {
			return members, g.noLeader(q).Message
		}
	}
	return members, l.PartitionsError
}
