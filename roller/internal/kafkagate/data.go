package kafkagate

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// loss is the data that would go with a pod: all of it, or that on some PVCs.
type loss struct {
	all  bool
	pvcs []string
}

func lossOf(p *plan.Pod, stop plan.Stop) loss {
	all := stop.Action == roll.ActionWipe || stop.Action == roll.ActionRemove || p.Ephemeral && p.HasRun || p.Stranded
	return loss{all, slices.Concat(stop.Replaced, p.Doomed)}
}

func (l loss) none() bool { return !l.all && len(l.pvcs) == 0 }

// dataRule keeps the last in-sync copy of anything from going with its pod.
func (g *gate) dataRule(p *plan.Pod, stop plan.Stop) plan.Verdict {
	lost := lossOf(p, stop)
	if lost.none() {
		return plan.Verdict{}
	}
	if !g.Established && g.leaderless(p) != nil && !slices.ContainsFunc(g.Pods, func(p plan.Pod) bool { return p.Is(Broker) && p.HasListened }) {
		return plan.Verdict{} // no broker has taken a write yet
	}
	v := g.lastCopy(p, lost)
	if v.Reason == roll.ReasonDataLoss && len(p.Doomed) > 0 {
		v.Message = "the PVC " + p.Doomed[0] + " has been deleted: " + v.Message
	}
	switch {
	case v.Blocks() && g.Policy.AllowDataLoss && stop.Action != roll.ActionRemove:
		return plan.Verdict{Warning: "data loss is allowed, and " + v.Message}
	case v.Reason == roll.ReasonDataLoss && p.Stranded && p.Is(Broker):
		v.Message += g.strandedAdvice(p)
	}
	return v
}

// stopRule is the only one for a pod whose whole cluster stops. No other copy will be there to count on.
func (g *gate) stopRule(p *plan.Pod) plan.Verdict {
	if !lossOf(p, plan.Stop{}).none() && !g.Policy.AllowDataLoss {
		return plan.Wait(roll.ReasonDataLoss, "the data of %s would go with it, as its storage is ephemeral, its PVC has been deleted, or its node is being replaced", p.Name)
	}
	return plan.Verdict{Warning: "the whole cluster is being stopped, and serves nothing until it is started"}
}

func (g *gate) lastCopy(p *plan.Pod, lost loss) plan.Verdict {
	if g.leaderless(p) != nil {
		return g.Outage(p)
	}
	if p.Is(Voter) && !g.anotherVoterIsUp(p) {
		return plan.Wait(roll.ReasonDataLoss, "%s has the only current copy of the cluster's metadata, which would go with it", p.Name)
	}
	if !p.Is(Broker) {
		return plan.Verdict{}
	}
	if g.look.PartitionsError != "" {
		return plan.Wait(roll.ReasonUnreachable, "partitions cannot be read: %s", g.look.PartitionsError)
	}
	kept := g.kept(p, lost)
	var only []*kafka.Partition
	for _, t := range g.holds[p.ID] {
		// A move to this broker may end before it has stopped, and the copy that it was made from is then deleted.
		remains := func(id int32) bool {
			return id != p.ID && g.up[id] && (!slices.Contains(t.Removing, id) || len(t.Replicas)-len(t.Removing) > 1 || slices.Contains(t.Removing, p.ID))
		}
		if !slices.ContainsFunc(t.ISR, remains) && !kept[t.String()] {
			only = append(only, t)
		}
	}
	if len(only) > 0 {
		return plan.Wait(roll.ReasonDataLoss, "the data of %s would go with it, and no other replica is in sync for %s", p.Name, some(only))
	}
	return g.hiddenOn(p, true)
}

// kept are the partitions that the broker itself says are on its other volumes, and on none that is lost. One that is
// being moved between volumes is on two.
func (g *gate) kept(p *plan.Pod, lost loss) map[string]bool {
	kept := map[string]bool{}
	if lost.all {
		return kept
	}
	for _, goes := range []bool{false, true} {
		for _, v := range g.look.Volumes[p.ID] {
			if slices.Contains(lost.pvcs, v.Name+"-"+p.Name) != goes {
				continue
			}
			for _, partition := range v.Partitions {
				kept[partition] = !goes
			}
		}
	}
	return kept
}

func (g *gate) anotherVoterIsUp(p *plan.Pod) bool {
	up, _ := g.otherVoters(p)
	return len(up) > 0
}
