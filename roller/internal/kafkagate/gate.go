// Package kafkagate is Kafka's gate: it says whether a broker, a controller or a member of ZooKeeper may stop, and
// whether it is back. Like the planner that asks it, it is pure.
package kafkagate

import (
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// The roles of a Kafka cluster's pods.
const (
	Broker plan.Roles = 1 << iota
	// Controller is a KRaft controller.
	Controller
	// ZooKeeper is a member of an ensemble.
	ZooKeeper

	// Voter is either of the roles that make up a quorum.
	Voter = Controller | ZooKeeper
)

// ZooKeeperID is added to a ZooKeeper pod's ordinal to give it an ID that no broker has.
const ZooKeeperID = 1 << 30

// Look is what a cluster's nodes said. ZooKeeper's members are among the view's Controllers, and its Quorum is KRaft's.
type Look struct {
	kafka.View
	// Ensemble is ZooKeeper's quorum, and is nil if no member that answered leads one.
	Ensemble *kafka.Quorum
	// BrokersUse is names.AnnotationBrokersUse. Without it, they need every quorum that the cluster has.
	BrokersUse string
}

// Answers implements plan.Look.
func (l *Look) Answers(p *plan.Pod) bool {
	return answered(l.Brokers, p.ID) || answered(l.Controllers, p.ID)
}

func answered(answers map[int32]string, id int32) bool {
	failure, asked := answers[id]
	return asked && failure == ""
}

// ToElect lists the partitions that prefer a broker as their leader, and could have it now.
func (l *Look) ToElect(broker int32) []kafka.Partition {
	var partitions []kafka.Partition
	for i := range l.Partitions {
		if t := &l.Partitions[i]; shouldLead(broker, t) {
			partitions = append(partitions, *t)
		}
	}
	return partitions
}

func shouldLead(broker int32, t *kafka.Partition) bool {
	return t.Leader != broker && slices.Index(t.Replicas, broker) == 0 && slices.Contains(t.ISR, broker)
}

// Gate implements plan.Look.
func (l *Look) Gate(r *plan.Roster) plan.Gate { return newGate(l, r) }

type gate struct {
	*plan.Roster
	placement
	look *Look
	byID map[int32]*plan.Pod
	// quorums are those that the cluster has: one, or both while it migrates.
	quorums []*quorum
}

func newGate(l *Look, r *plan.Roster) *gate {
	g := &gate{Roster: r, look: l, byID: map[int32]*plan.Pod{}, quorums: quorumsIn(l, r.Pods)}
	for i := range r.Pods {
		g.byID[r.Pods[i].ID] = &r.Pods[i]
	}
	up := map[int32]bool{}
	for id := range l.Brokers {
		up[id] = g.brokerUp(id)
	}
	g.placement = newPlacement(l.Partitions, up)
	return g
}

func (g *gate) Changed(p *plan.Pod) {
	if g.brokerUp(p.ID) {
		g.up[p.ID] = true
	} else {
		g.lose(p.ID)
	}
}

// The groups of a rollout.
const (
	groupVoter = iota + 1
	groupLeader
	groupBroker
	// groupActiveBroker is Kafka's controller under ZooKeeper.
	groupActiveBroker
)

func (g *gate) Place(p *plan.Pod) plan.Place {
	switch voter, active := p.Is(Voter), g.active(p); {
	case voter && active:
		return plan.Place{Group: groupLeader, Needed: g.needed(p)}
	case voter:
		return plan.Place{Group: groupVoter, Needed: g.needed(p)}
	// A broker cannot hand over its partitions without a quorum.
	case active:
		return plan.Place{Group: groupActiveBroker, LeavesFirst: true}
	}
	return plan.Place{Group: groupBroker, LeavesFirst: true, Batches: true}
}

// Conflict allows only brokers that share no partition.
func (g *gate) Conflict(p *plan.Pod, batch []*plan.Pod) *plan.Pod {
	byID := map[int32]*plan.Pod{}
	for _, other := range batch {
		if other.Is(Voter) || other == p {
			return other
		}
		byID[other.ID] = other
	}
	for _, t := range g.holds[p.ID] {
		for _, id := range t.Replicas {
			if other := byID[id]; other != nil {
				return other
			}
		}
	}
	return nil
}

// Closing allows for the several fsyncs of each log on a network disk. A broker that is cut off from its quorum gets
// nothing, as it would only spend the time asking for leave to stop.
func (g *gate) Closing(p *plan.Pod) time.Duration {
	const perReplica, most = 100 * time.Millisecond, 10 * time.Minute
	if !g.brokerUp(p.ID) {
		return 0
	}
	return min(time.Duration(len(g.holds[p.ID]))*perReplica, most).Truncate(time.Second)
}

func (g *gate) HandBack(p *plan.Pod) string {
	if !slices.ContainsFunc(g.holds[p.ID], func(t *kafka.Partition) bool { return shouldLead(p.ID, t) }) {
		return ""
	}
	return "preferred leaders are being restored"
}
