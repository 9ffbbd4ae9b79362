package kafkagate

import (
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// strandedVoterRule lets a voter's disk go with its Kubernetes node only where the quorum can take in an empty one.
func (g *gate) strandedVoterRule(p *plan.Pod, stop plan.Stop) plan.Verdict {
	if !p.Stranded || !p.Is(Voter) || stop.Action == roll.ActionRemove {
		return plan.Verdict{}
	}
	if g.leaderless(p) != nil {
		return g.Outage(p)
	}
	if !g.votes(p) {
		return plan.Verdict{}
	}
	var v plan.Verdict
	switch _, behind := g.otherVoters(p); {
	case p.Is(Controller) && !g.own(p).Dynamic:
		v = plan.Wait(roll.ReasonStaticQuorum, "the disk of %s goes with node %s, and an empty voter of a static quorum can elect a leader that lacks "+
			"committed records: make the quorum dynamic, by annotating the Kafka with %s=dynamic", p.Name, p.KubeNode.Name, names.AnnotationQuorum)
	case len(g.own(p).Voters) < 3:
		v = plan.Wait(roll.ReasonQuorum, "the disk of %s goes with node %s, and a quorum of fewer than three voters would not recover from that", p.Name, p.KubeNode.Name)
	case len(behind) > 0:
		return plan.Wait(roll.ReasonQuorum, "waiting for %s to catch up: the disk of %s goes with node %s", g.podNames(behind), p.Name, p.KubeNode.Name)
	}
	if v.Reason == roll.ReasonStaticQuorum && g.Policy.AllowDataLoss {
		return plan.Verdict{Warning: "data loss is allowed, and " + v.Message}
	}
	return v
}

// strandedAdvice follows a refusal to let the last copy of something go with a Kubernetes node.
func (g *gate) strandedAdvice(p *plan.Pod) string {
	if g.Policy.ReplacesLocalVolumes {
		return "; node " + p.KubeNode.Name + " is being replaced, so Ballast moves each partition that has no other replica"
	}
	return "; node " + p.KubeNode.Name + " is being replaced: add replicas, or annotate the Kafka with " + names.AnnotationLocalVolumes + "=replace"
}
