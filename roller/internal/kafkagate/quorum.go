package kafkagate

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// quorum is KRaft's controllers or ZooKeeper's members.
type quorum struct {
	// seen is nil if none that answered leads it.
	seen *kafka.Quorum
	// role is that of its members, and noun the word for one.
	role plan.Roles
	noun string
	// idle says that no broker uses it, yet or any more.
	idle bool
}

func quorumsIn(l *Look, pods []plan.Pod) []*quorum {
	var roles plan.Roles
	for _, p := range pods {
		roles |= p.Roles
	}
	var quorums []*quorum
	if roles&ZooKeeper != 0 {
		quorums = append(quorums, &quorum{l.Ensemble, ZooKeeper, "ZooKeeper node", l.BrokersUse == names.UseControllers})
	}
	if roles&Controller != 0 || len(quorums) == 0 {
		quorums = append(quorums, &quorum{l.Quorum, Controller, "controller", l.BrokersUse == names.UseZooKeeper})
	}
	return quorums
}

// own is the quorum in which the pod is meant to vote, as its leader sees it. It is nil if there is none, or no leader.
func (g *gate) own(p *plan.Pod) *kafka.Quorum {
	for _, q := range g.quorums {
		if p.Is(q.role) {
			return q.seen
		}
	}
	return nil
}

// leaderless is a quorum that the pod belongs to and that has no known leader, or nil. A broker belongs to each that it uses.
func (g *gate) leaderless(p *plan.Pod) *quorum {
	for _, q := range g.quorums {
		if q.seen == nil && (p.Is(q.role) || p.Is(Broker) && !q.idle) {
			return q
		}
	}
	return nil
}

func (g *gate) Outage(p *plan.Pod) plan.Verdict {
	if q := g.leaderless(p); q != nil {
		return g.noLeader(q)
	}
	return plan.Verdict{}
}

// noLeader tells a quorum that has no leader from one that cannot be seen.
func (g *gate) noLeader(q *quorum) plan.Verdict {
	heard, failure := 0, ""
	for i := range g.Pods {
		switch p := &g.Pods[i]; {
		case !p.Is(q.role):
		case answered(g.look.Controllers, p.ID):
			heard++
		case p.Listening && g.State(p).Staying() && failure == "":
			failure = g.look.Controllers[p.ID]
		}
	}
	switch {
	case failure == "":
		return plan.Wait(roll.ReasonQuorum, "the %s quorum has no leader", q.noun)
	case heard > 0:
		return plan.Wait(roll.ReasonQuorum, "no %s that answers leads the quorum; one does not answer: %s", q.noun, failure)
	}
	return plan.Wait(roll.ReasonUnreachable, "no %s can be reached: %s", q.noun, failure)
}

// following reports whether a quorum hears from the node. A broker that none does is about to be fenced.
func (g *gate) following(id int32) bool {
	return slices.ContainsFunc(g.quorums, func(q *quorum) bool {
		return q.seen != nil && (slices.Contains(q.seen.Following, id) || q.role == ZooKeeper && slices.Contains(g.look.Registry.Alive, id))
	})
}

// follows reports whether the pod's own quorum hears from it.
func (g *gate) follows(p *plan.Pod) bool {
	q := g.own(p)
	return q != nil && slices.Contains(q.Following, p.ID)
}

func (g *gate) votes(p *plan.Pod) bool {
	q := g.own(p)
	return q != nil && slices.Contains(q.Voters, p.ID)
}

// needed reports whether brokers would have no quorum without this voter. One that has no leader may need any.
func (g *gate) needed(p *plan.Pod) bool {
	return slices.ContainsFunc(g.quorums, func(q *quorum) bool {
		return p.Is(q.role) && !q.idle && (q.seen == nil || g.votes(p) && len(q.seen.Voters) <= 2)
	})
}

// voterUp reports whether a voter counts towards the majority.
func (g *gate) voterUp(q *kafka.Quorum, id int32) bool {
	return g.State(g.byID[id]).Staying() && answered(g.look.Controllers, id) && slices.Contains(q.CaughtUp, id)
}

// otherVoters splits the rest of the pod's quorum, which has a leader, into those that count and those that do not.
func (g *gate) otherVoters(p *plan.Pod) (up, behind []int32) {
	q := g.own(p)
	for _, id := range q.Voters {
		switch {
		case id == p.ID:
		case g.voterUp(q, id):
			up = append(up, id)
		default:
			behind = append(behind, id)
		}
	}
	return up, behind
}

// active reports whether the pod leads its quorum or, under ZooKeeper, is the broker that is Kafka's controller.
func (g *gate) active(p *plan.Pod) bool {
	if p.Is(Voter) {
		q := g.own(p)
		return q != nil && q.Leader == p.ID
	}
	return len(g.quorums) == 1 && g.quorums[0].role == ZooKeeper && g.look.PartitionsError == "" && g.look.Registry.Controller == p.ID
}

func (g *gate) Vote(p *plan.Pod) plan.Vote {
	switch {
	case !p.Is(Voter):
		return plan.NeverVotes
	case !g.votes(p):
		return plan.NoVote
	case slices.Contains(g.own(p).Stale, p.ID):
		return plan.StaleVote
	}
	return plan.Votes
}

func (g *gate) MayJoin(p *plan.Pod) plan.Verdict {
	if v := g.Outage(p); v.Blocks() {
		return v
	}
	if !g.State(p).Staying() || !answered(g.look.Controllers, p.ID) || !g.follows(p) {
		return plan.Wait(roll.ReasonQuorum, "waiting for %s to follow the quorum: %s", p.Name, g.Lag(p))
	}
	// A larger quorum needs a larger majority.
	if _, behind := g.otherVoters(p); len(behind) > 0 {
		return plan.Wait(roll.ReasonQuorum, "waiting for %s to catch up before the quorum grows", g.podNames(behind))
	}
	return plan.Verdict{}
}
