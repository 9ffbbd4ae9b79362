package plan

import (
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/policy"
)

// wish is as much of a request as the rules need.
type wish struct {
	action  roll.Action
	evicted bool
	// renewal says that the pod is to load new certificates.
	renewal bool
}

func wishOf(c candidate) wish {
	action, _ := ledger.Action(c.Restart)
	return wish{action: action, evicted: c.evicted(), renewal: ledger.Has(c.Restart, roll.CauseCertificates)}
}

// judge answers "may this pod stop?" from Kafka's state alone, whoever's turn it is.
func (d *decision) judge(p *Pod, w wish) verdict {
	data := func() verdict { return d.dataRule(p, w) }
	if w.action != roll.ActionRemove && (d.idle(p) && (w.evicted || w.renewal || p.outdated()) || d.stillborn(p)) {
		return data()
	}
	return firstOf(
		func() verdict { return d.visible(p, w) },
		data,
		func() verdict { return d.brokerRule(p, w) },
		func() verdict { return d.voterRule(p, w) },
	)
}

// stillborn reports whether a pod runs but has never joined, and has a corrected revision to go to. It takes evidence
// from the kubelet or from Kafka: our own failure to connect says nothing about the pod.
func (d *decision) stillborn(p *Pod) bool {
	if !p.outdated() || !p.Running {
		return false
	}
	neverOpened := !p.HasListened && !d.answers(p)
	if d.Kafka.Quorum != nil {
		return neverOpened && !d.following(p.ID) && !d.recovering(p)
	}
	leaderless := d.noQuorum().reason == roll.ReasonQuorum
	switch {
	case !d.Established:
		return leaderless && (neverOpened || p.Controller && answered(d.Kafka.Controllers, p.ID) && d.allVotersHeard())
	case p.Broker && p.Controller:
		// Its probe does not say whether the quorum needs it, so we must be able to hear that there is none.
		return neverOpened && d.broken(p) && !slices.ContainsFunc(d.Pods, func(o Pod) bool { return o.Listening && !d.answers(&o) })
	}
	// A broker cannot be recovering its logs before it has had a quorum to follow.
	return neverOpened && (p.Controller || leaderless)
}

// allVotersHeard reports whether no controller that might be leading has gone unheard.
func (d *decision) allVotersHeard() bool {
	return !slices.ContainsFunc(d.Pods, func(p Pod) bool {
		return p.Controller && p.Listening && !answered(d.Kafka.Controllers, p.ID)
	})
}

func (d *decision) visible(p *Pod, w wish) verdict {
	switch {
	case d.Kafka.Quorum == nil:
		return d.noQuorum()
	case p.Broker && d.Kafka.PartitionsError != "":
		return wait(roll.ReasonUnreachable, "partitions cannot be read: %s", d.Kafka.PartitionsError)
	case d.recovering(p):
		return wait(roll.ReasonRecovering, "%s may be recovering its logs, which a restart would begin again", p.Name)
	case !w.evicted && p.Listening && d.following(p.ID) && !d.answers(p):
		// The pod is well and the fault is on our side, so we could not see it come back either.
		return wait(roll.ReasonUnreachable, "%s cannot be reached: %s", p.Name, d.lag(p))
	}
	return verdict{}
}

// dataRule keeps the last in-sync copy of anything from going with its pod.
func (d *decision) dataRule(p *Pod, w wish) verdict {
	if w.action == roll.ActionRestart && (!p.Ephemeral || !p.HasRun) {
		return verdict{}
	}
	if !d.Established && d.Kafka.Quorum == nil && !slices.ContainsFunc(d.Pods, func(p Pod) bool { return p.Broker && p.HasListened }) {
		return verdict{} // no broker has taken a write yet
	}
	v := d.lastCopy(p)
	if v.blocks() && d.Policy.AllowDataLoss && w.action != roll.ActionRemove {
		return verdict{warning: "data loss is allowed, and " + v.message}
	}
	return v
}

func (d *decision) lastCopy(p *Pod) verdict {
	if d.Kafka.Quorum == nil {
		return d.noQuorum()
	}
	if p.Controller && len(d.otherVotersUp(p)) == 0 {
		return wait(roll.ReasonDataLoss, "%s has the only current copy of the cluster's metadata, which would go with it", p.Name)
	}
	if !p.Broker {
		return verdict{}
	}
	if d.Kafka.PartitionsError != "" {
		return wait(roll.ReasonUnreachable, "partitions cannot be read: %s", d.Kafka.PartitionsError)
	}
	var only []*kafka.Partition
	for _, t := range d.holds[p.ID] {
		if !slices.ContainsFunc(t.ISR, func(id int32) bool { return id != p.ID && d.up[id] }) {
			only = append(only, t)
		}
	}
	if len(only) > 0 {
		return wait(roll.ReasonDataLoss, "the data of %s would go with it, and no other replica is in sync for %s", p.Name, some(only))
	}
	return verdict{}
}

// shortfall is the partitions that fail one test, and the replicas that they lack.
type shortfall struct {
	partitions []*kafka.Partition
	missing    []int32
}

func (s *shortfall) add(t *kafka.Partition, missing []int32) {
	s.partitions, s.missing = append(s.partitions, t), append(s.missing, missing...)
}

func (d *decision) brokerRule(p *Pod, w wish) verdict {
	if !p.Broker {
		return verdict{}
	}
	var belowMin, underReplicated, neverSafe shortfall
	for _, t := range d.strained[p.ID] {
		if !slices.Contains(t.ISR, p.ID) && !slices.Contains(t.Disputed, p.ID) {
			continue
		}
		inSync := 0
		var out, adding []int32
		for _, id := range t.Replicas {
			switch {
			case id == p.ID:
			case d.up[id] && slices.Contains(t.ISR, id):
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
		case len(out) > 0 && d.Policy.Availability != policy.MinISR:
			underReplicated.add(t, out)
		}
	}
	switch {
	case len(belowMin.partitions) > 0:
		return wait(roll.ReasonMinISR, "waiting for %s to be in sync: stopping %s would leave fewer than min ISR in sync for %s",
			d.podNames(belowMin.missing), p.Name, some(belowMin.partitions))
	case len(underReplicated.partitions) > 0:
		return wait(roll.ReasonUnderReplicated, "waiting for %s to be in sync: another replica is already out for %s",
			d.podNames(underReplicated.missing), some(underReplicated.partitions))
	case len(neverSafe.partitions) > 0:
		return d.neverSafe(p, w, roll.ReasonMinISR,
			"acks=all writes stop for "+some(neverSafe.partitions)+" (no more replicas than min ISR)")
	}
	return verdict{}
}

func (d *decision) otherVotersUp(p *Pod) []int32 {
	return slices.DeleteFunc(slices.Clone(d.Kafka.Quorum.Voters), func(id int32) bool { return id == p.ID || !d.voterUp(id) })
}

func (d *decision) voterRule(p *Pod, w wish) verdict {
	q := d.Kafka.Quorum
	if !d.votes(p) {
		return verdict{}
	}
	if len(q.Voters) == 2 && w.action == roll.ActionRemove {
		return verdict{} // The other is caught up, by the data rule, and will be the whole quorum.
	}
	if len(q.Voters) <= 2 {
		return d.neverSafe(p, w, roll.ReasonQuorum, "the quorum has no majority, so no leader can change (fewer than three voters)")
	}
	if up := d.otherVotersUp(p); len(up) < q.Majority() {
		missing := slices.DeleteFunc(slices.Clone(q.Voters), func(id int32) bool { return id == p.ID || slices.Contains(up, id) })
		return wait(roll.ReasonQuorum, "waiting for %s to catch up: stopping %s would leave %d of %d voters, and the quorum needs %d",
			d.podNames(missing), p.Name, len(up), len(q.Voters), q.Majority())
	}
	return verdict{}
}

// neverSafe lets a pod go that no amount of waiting would make safe, at the best moment: when all else is in sync.
func (d *decision) neverSafe(p *Pod, w wish, reason roll.Reason, cost string) verdict {
	cost = "while " + p.Name + " is down, " + cost
	if d.Policy.Availability == policy.Strict {
		return wait(roll.ReasonNeverSafe, "availability is strict, and %s", cost)
	}
	var behind []int32
	for i := range d.Pods {
		other := &d.Pods[i]
		if other != p && (!w.evicted || !d.sameDrain(p, other)) && d.lag(other) != "" {
			behind = append(behind, other.ID)
		}
	}
	if len(behind) > 0 {
		return wait(reason, "waiting for %s to be in sync: %s", d.podNames(behind), cost)
	}
	return verdict{warning: cost}
}

// sameDrain reports whether the other pod is on the same draining node, or has been evicted from it.
func (d *decision) sameDrain(p, other *Pod) bool {
	if !p.Node.Draining {
		return false
	}
	return other.Node.Name == p.Node.Name || d.drainedFrom(other) == p.Node.Name
}
