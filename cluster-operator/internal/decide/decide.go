// Package decide turns what was observed of a cluster into what is to be done about it. It does no I/O and reads no
// clock, so the same input always gives the same decision.
//
// Nothing is written from a spec until it has passed every check. A refused spec holds only its own changes: the cluster
// is then built from the last accepted one.
package decide

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

// gatherFor is how long a cluster waits after its latest resource for more pools, since a static quorum is fixed once it
// is built. Creation times are cut to the second, so the wait is between one and two.
const gatherFor = 2 * time.Second

// Decide says what to do.
func Decide(o *observed.Cluster, now time.Time) *Decision {
	if d := custody(o, now); d != nil {
		return d
	}
	if o.Identity() == nil && !o.Extra.AllPVCs {
		return &Decision{Lookups: observed.Lookups{AllPVCs: true}}
	}
	known := identity.Read(o)
	if known.Foreign {
		return &Decision{Foreign: true, Waits: known.Holds}
	}
	last := accepted.Last(o)
	var p progress
	if !o.Paused() {
		p = follow(o, known, last, now)
	}
	d := &Decision{Prepare: p.prepare, Plan: p.plan, Built: built(o, known, last), Tasks: p.tasks, Waits: p.waits}
	d.Tasks.Probe = probeQuestion(o, known, p.identify)
	if d.Built != nil {
		p.lookups.AllPVCs = p.lookups.AllPVCs || needsAllPVCs(o, d.Built)
		d.Renew = !o.Paused() && d.Built.Kafka.Spec.Unread.Error == "" // A supplied CA would pass for a generated one.
		writes, waits := upkeep(o, known, last, d.Built)
		wanted := wantedRestarts(o, d.Built, p, now)
		d.Upkeep, d.Restarts, d.Waits = slices.Concat(writes, wanted.writes), wanted.restarts, slices.Concat(d.Waits, waits, wanted.waits)
	}
	d.Upkeep, d.Waits = append(d.Upkeep, announceDeletions(o, last, p, now)...), append(d.Waits, warnOfPruning(o.PrunedKinds)...)
	moved := advance(o)
	d.Upkeep, d.Waits, p.lookups.Inventory = append(d.Upkeep, moved.prepare...), append(d.Waits, moved.waits...), moved.lookups.Inventory
	if p.lookups.Any() {
		return &Decision{Lookups: p.lookups}
	}
	return d
}

// follow builds the cluster from the user's spec or, if that is refused, from the last accepted one.
func follow(o *observed.Cluster, known identity.Known, last *accepted.Spec, now time.Time) progress {
	if left := gathering(o, now); left > 0 {
		return progress{waits: []wait.Wait{wait.For(wait.Creating, "waiting a moment for all of the node pools").After(left)}}
	}
	spec := accepted.Current(o, known.Version)
	p := progress{waits: spec.DormantWarnings()}.then(checkSpec(o, known, last, spec))
	if !p.refused && !p.undecided {
		p = p.then(build(o, known, spec, now))
	}
	if !p.refused || last == nil || p.lookups.Any() {
		return p
	}
	kept := build(o, known, last, now)
	// The refusal may rest on one of Kafka's answers, which must then stay fresh.
	kept.tasks.Metadata, kept.tasks.Voters = cmp.Or(p.tasks.Metadata, kept.tasks.Metadata), cmp.Or(p.tasks.Voters, kept.tasks.Voters)
	kept.tasks.Tiered = p.tasks.Tiered
	if theirs := p.tasks.Census; theirs != nil && (kept.tasks.Census == nil || theirs.Volumes) {
		kept.tasks.Census = theirs
	}
	kept.waits = append(p.waits, slices.DeleteFunc(kept.waits, func(w wait.Wait) bool { return slices.Contains(p.waits, w) })...)
	return kept
}

// gathering is how much longer to wait for the pools of a cluster that this Kafka has not built yet. One that is being
// restored gets its resources one by one too.
func gathering(o *observed.Cluster, now time.Time) time.Duration {
	stored := o.Identity()
	if stored != nil && metav1.IsControlledBy(stored, o.Kafka) ||
		slices.ContainsFunc(o.PodSets, func(set podset.StrimziPodSet) bool { return metav1.IsControlledBy(&set, o.Kafka) }) {
		return 0
	}
	left := o.Kafka.CreationTimestamp.Add(gatherFor).Sub(now)
	for i := range o.Pools {
		left = max(left, o.Pools[i].CreationTimestamp.Add(gatherFor).Sub(now))
	}
	return left
}

// built is the cluster as it is in effect. Without an accepted spec, the user's has to do for its upkeep.
func built(o *observed.Cluster, known identity.Known, last *accepted.Spec) *render.Cluster {
	if len(known.Pools) == 0 {
		return nil
	}
	c := cmp.Or(last, accepted.Current(o, known.Version)).Cluster(o)
	known.Give(c)
	c.Version = cmp.Or(known.Version, c.Version)
	return c
}

func probeQuestion(o *observed.Cluster, known identity.Known, identify bool) *probe.Question {
	if targets := o.Targets(); len(targets.Brokers)+len(targets.Members) == 0 {
		return nil
	}
	question := &probe.Question{Ensemble: known.Phase.HasEnsemble(), Identify: identify, Brokers: o.ReadyBrokers()}
	if seen := o.Answers.Metadata; seen != nil {
		question.SeenLevel = seen.Answer
	}
	return question
}
