package kafkagate

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// MayStop answers "may this pod stop?" from Kafka's state alone, whoever's turn it is.
func (g *gate) MayStop(p *plan.Pod, stop plan.Stop) plan.Verdict {
	data := func() plan.Verdict {
		return plan.FirstOf(func() plan.Verdict { return g.strandedVoterRule(p, stop) }, func() plan.Verdict { return g.dataRule(p, stop) })
	}
	if stop.Action == roll.ActionStop {
		return g.stopRule(p)
	}
	state := g.State(p)
	downAlready := state.Phase == plan.NotRunning && (state.Broken || stop.Evicted || stop.Renewal || p.Outdated())
	if stop.Action != roll.ActionRemove && (downAlready || g.NeedsRepair(p)) {
		return data()
	}
	return plan.FirstOf(
		func() plan.Verdict { return g.visible(p, stop) },
		data,
		func() plan.Verdict { return g.hiddenRule(p) },
		func() plan.Verdict { return g.brokerRule(p, stop) },
		func() plan.Verdict { return g.voterRule(p, stop) },
	)
}

// NeedsRepair reports whether a pod runs but has never joined, and has a corrected revision to go to. It takes evidence
// from the kubelet or from Kafka: our own failure to connect says nothing about the pod.
func (g *gate) NeedsRepair(p *plan.Pod) bool {
	if !p.Outdated() || !p.Running {
		return false
	}
	state := g.State(p)
	neverOpened := state.Phase == plan.Starting
	if g.leaderless(p) == nil {
		return neverOpened && !g.following(p.ID) && !g.recovering(p)
	}
	leaderless := g.Outage(p).Reason == roll.ReasonQuorum
	switch {
	case !g.Established && p.Is(Broker) && p.Is(Voter) && !answered(g.look.Controllers, p.ID):
		// It votes before its broker's port opens, so a quorum may be there that we cannot see.
		return leaderless && neverOpened && (state.Broken || kafka.PortClosed(g.look.Controllers[p.ID]))
	case !g.Established:
		return leaderless && (neverOpened || p.Is(Voter) && answered(g.look.Controllers, p.ID) && g.allVotersHeard())
	case p.Is(Broker) && p.Is(Voter):
		// Its probe does not say whether the quorum needs it, so we must be able to hear that there is none.
		return neverOpened && state.Broken && !slices.ContainsFunc(g.Pods, func(o plan.Pod) bool { return o.Listening && !g.look.Answers(&o) })
	}
	// A broker cannot be recovering its logs before it has had a quorum to follow. Of two, one is enough.
	return neverOpened && (p.Is(Voter) || leaderless && !g.following(p.ID))
}

// allVotersHeard reports whether no controller that might be leading has gone unheard.
func (g *gate) allVotersHeard() bool {
	return !slices.ContainsFunc(g.Pods, func(p plan.Pod) bool {
		return p.Is(Voter) && p.Listening && !answered(g.look.Controllers, p.ID)
	})
}

func (g *gate) visible(p *plan.Pod, stop plan.Stop) plan.Verdict {
	switch {
	case p.Is(Broker) && g.look.BrokersUse == names.UseNeither:
		return plan.Wait(roll.ReasonQuorum, "a migration is being rolled back, and no broker has become the controller yet")
	case g.leaderless(p) != nil:
		return g.Outage(p)
	case p.Is(Broker) && g.look.PartitionsError != "":
		return plan.Wait(roll.ReasonUnreachable, "partitions cannot be read: %s", g.look.PartitionsError)
	case g.recovering(p):
		return plan.Wait(roll.ReasonRecovering, "%s may be recovering its logs, which a restart would begin again", p.Name)
	case !stop.Evicted && p.Listening && g.following(p.ID) && !g.look.Answers(p):
		// The pod is well and the fault is on our side, so we could not see it come back either.
		return plan.Wait(roll.ReasonUnreachable, "%s cannot be reached: %s", p.Name, g.Lag(p))
	}
	return plan.Verdict{}
}

// shortfall is the partitions that fail one test, and the replicas that they lack.
type shortfall struct {
	partitions []*kafka.Partition
	missing    []int32
}

func (s *shortfall) add(t *kafka.Partition, missing []int32) {
	s.partitions, s.missing = append(s.partitions, t), append(s.missing, missing...)
}

func (g *gate) brokerRule(p *plan.Pod, stop plan.Stop) plan.Verdict {
	if !p.Is(Broker) {
		return plan.Verdict{}
	}
	var belowMin, underReplicated, neverSafe shortfall
	for _, t := range g.strained[p.ID] {
		if !slices.Contains(t.ISR, p.ID) && !slices.Contains(t.Disputed, p.ID) {
			continue
		}
		inSync := 0
		var out, adding []int32
		for _, id := range t.Replicas {
			switch {
			case id == p.ID:
			case g.up[id] && slices.Contains(t.ISR, id):
				inSync++
			case slices.Contains(t.Adding, id):
				adding = append(adding, id)
			default:
				out = append(out, id)
			}
		}
		switch {
		case len(t.Replicas) <= t.MinISR:
			neverSafe.add(t, nil)
		case inSync < t.MinISR:
			belowMin.add(t, append(out, adding...))
		case len(out) > 0 && g.Policy.Availability != policy.MinISR:
			underReplicated.add(t, out)
		}
	}
	switch {
	case len(belowMin.partitions) > 0:
		return plan.Wait(roll.ReasonMinISR, "waiting for %s to be in sync: stopping %s would leave fewer than min ISR in sync for %s",
			g.podNames(belowMin.missing), p.Name, some(belowMin.partitions))
	case len(underReplicated.partitions) > 0:
		return plan.Wait(roll.ReasonUnderReplicated, "waiting for %s to be in sync: another replica is already out for %s",
			g.podNames(underReplicated.missing), some(underReplicated.partitions))
	case len(neverSafe.partitions) > 0:
		return g.neverSafe(p, stop, roll.ReasonMinISR,
			"acks=all writes stop for "+some(neverSafe.partitions)+" (no more replicas than min ISR)")
	}
	return plan.Verdict{}
}

func (g *gate) voterRule(p *plan.Pod, stop plan.Stop) plan.Verdict {
	q := g.own(p)
	if !g.votes(p) {
		// One that follows without a vote, or does not answer, is no loss. Any other may vote where we cannot see.
		if p.Is(Voter) && stop.Action != roll.ActionRemove && !g.follows(p) && answered(g.look.Controllers, p.ID) {
			return plan.Wait(roll.ReasonQuorum, "%s answers, and is in no quorum that can be seen", p.Name)
		}
		return plan.Verdict{}
	}
	if len(q.Voters) == 2 && stop.Action == roll.ActionRemove {
		return plan.Verdict{} // The other is caught up, by the data rule, and will be the whole quorum.
	}
	if len(q.Voters) <= 2 {
		return g.neverSafe(p, stop, roll.ReasonQuorum, "the quorum has no majority, so no leader can change (fewer than three voters)")
	}
	if up, missing := g.otherVoters(p); len(up) < q.Majority() {
		return plan.Wait(roll.ReasonQuorum, "waiting for %s to catch up: stopping %s would leave %d of %d voters, and the quorum needs %d",
			g.podNames(missing), p.Name, len(up), len(q.Voters), q.Majority())
	}
	return plan.Verdict{}
}

// neverSafe lets a pod go that no amount of waiting would make safe, at the best moment: when all else is in sync.
func (g *gate) neverSafe(p *plan.Pod, stop plan.Stop, reason roll.Reason, cost string) plan.Verdict {
	cost = "while " + p.Name + " is down, " + cost
	if g.Policy.Availability == policy.Strict {
		return plan.Wait(roll.ReasonNeverSafe, "availability is strict, and %s", cost)
	}
	var behind []int32
	for i := range g.Pods {
		other := &g.Pods[i]
		if other != p && (!stop.Evicted || !g.SameDrain(p, other)) && g.Lag(other) != "" {
			behind = append(behind, other.ID)
		}
	}
	if len(behind) > 0 {
		return plan.Wait(reason, "waiting for %s to be in sync: %s", g.podNames(behind), cost)
	}
	return plan.Verdict{Warning: cost}
}
