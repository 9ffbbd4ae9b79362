package kafkagate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// brokerUp reports whether a broker's place in an ISR can be believed.
func (g *gate) brokerUp(id int32) bool {
	return g.State(g.byID[id]).Staying() && answered(g.look.Brokers, id) && g.following(id)
}

// Lag says why a pod is not in sync in all of its roles, and is empty if it is.
func (g *gate) Lag(p *plan.Pod) string {
	switch phase := g.State(p).Phase; {
	case phase == plan.Missing:
		return "the pod does not exist"
	case phase == plan.Leaving:
		return "the pod is terminating"
	case phase == plan.NotRunning:
		return cmp.Or(p.Unschedulable, p.Failing, "Kafka's container is not running yet")
	case g.recovering(p):
		return "its port is still closed, so it may be recovering its logs"
	case p.Is(Voter) && !answered(g.look.Controllers, p.ID):
		return "it does not answer as a voter: " + cmp.Or(g.look.Controllers[p.ID], "it has only just started")
	case p.Is(Broker) && !answered(g.look.Brokers, p.ID):
		return "the broker does not answer: " + cmp.Or(g.look.Brokers[p.ID], "it has only just started")
	case g.leaderless(p) != nil:
		return g.Outage(p).Message
	case g.votes(p) && !g.voterUp(g.own(p), p.ID), p.Is(Voter) && !g.follows(p):
		return "it has not caught up with the quorum's leader"
	case p.Is(Broker):
		return g.brokerLag(p)
	}
	return ""
}

// Impaired reports whether one of the broker's volumes has failed.
func (g *gate) Impaired(p *plan.Pod) bool {
	return p.Is(Broker) && slices.ContainsFunc(g.look.Volumes[p.ID], func(v kafka.Volume) bool { return v.Error != "" })
}

func (g *gate) brokerLag(p *plan.Pod) string {
	if g.look.PartitionsError != "" {
		return "partitions cannot be read: " + g.look.PartitionsError
	}
	if !g.brokerUp(p.ID) {
		return "the quorum does not hear from it"
	}
	var behind []*kafka.Partition
	failed := g.Impaired(p)
	for _, t := range g.holds[p.ID] {
		// There is nothing to catch up with where there is no leader, and nowhere to do it on a volume that has failed.
		if t.Leader >= 0 && (!failed || !slices.Contains(t.Offline, p.ID)) && !slices.Contains(t.ISR, p.ID) && !slices.Contains(t.Adding, p.ID) {
			behind = append(behind, t)
		}
	}
	if len(behind) > 0 {
		return "it is not yet in the ISR of " + some(behind)
	}
	if v := g.hiddenOn(p, false); v.Blocks() {
		return "it cannot be seen to be in sync, as " + v.Message
	}
	return ""
}

// recovering guesses at log recovery, which no API reports: the broker follows the quorum with its port still closed.
// Under ZooKeeper it registers only afterwards, so any broker with a closed port may be at it.
func (g *gate) recovering(p *plan.Pod) bool {
	return p.Is(Broker) && p.Running && !p.Listening && !answered(g.look.Brokers, p.ID) && (g.following(p.ID) || g.look.Ensemble != nil)
}

// Kafka's nodes have no work that fails by itself.
func (*gate) Unwell(*plan.Pod) []string { return nil }
func (*gate) Broke(*plan.Pod) string    { return "" }

func (g *gate) Progress(p *plan.Pod) string {
	if g.recovering(p) {
		return g.Lag(p)
	}
	return "Kafka is starting"
}

// podNames names nodes by their pods, each once.
func (g *gate) podNames(ids []int32) string {
	slices.Sort(ids)
	var names []string
	for _, id := range slices.Compact(ids) {
		if p := g.byID[id]; p != nil {
			names = append(names, p.Name)
		} else {
			names = append(names, fmt.Sprintf("node %d, which has no pod", id%ZooKeeperID))
		}
	}
	return list(names[:min(len(names), 3)], len(names))
}

// some names a few of the partitions, users' before Kafka's own, and counts the rest.
func some(partitions []*kafka.Partition) string {
	var names []string
	for _, internal := range []bool{false, true} {
		for _, t := range partitions {
			if len(names) < 5 && strings.HasPrefix(t.Topic, "__") == internal {
				names = append(names, t.String())
			}
		}
	}
	return list(names, len(partitions))
}

func list(names []string, total int) string {
	text := strings.Join(names, ", ")
	if total > len(names) {
		text += fmt.Sprintf(" and %d more", total-len(names))
	}
	return text
}
