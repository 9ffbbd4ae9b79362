package checks

import (
	"slices"
	"time"
)

// Serial is G3, for one cluster. A pod is stopped only when no other is terminating, and those of its role are back or
// have stalled. Back means Ready and in sync. In a batch, up to MaxParallel brokers that share no partition may be away.
// A restart that the scenario forced waits only for a pod that is terminating.
func Serial(r *Record) error { return r.judgeTurns().err() }

func (r *Record) judgeTurns() *breaches {
	b := &breaches{guarantee: ErrNotSerial}
	return b.eachStop(r, func(Pod) bool { return false }, func(stop Pod) {
		var ahead []Pod
		for _, other := range r.latest(stop.Stopped) {
			if other.Name == stop.Name || !r.holdsTurn(other, stop) || r.excused(other, stop.Stopped) {
				continue
			}
			switch r.back(other, stop) {
			case no:
				ahead = append(ahead, other)
			case unknown:
				b.leaveOpen("G3: whether %s was in sync when %s was stopped", other.Name, stop.Name)
			}
		}
		for _, other := range ahead {
			if len(ahead) >= r.MaxParallel || stop.Controller || other.Controller {
				b.add("%s was stopped before %s was back", stop.Name, other.Name)
			} else if shared := r.sharedPartition(stop.Stopped, stop.ID, other.ID); shared != "" {
				b.add("%s and %s were down together, and both hold %s", stop.Name, other.Name, shared)
			}
		}
	})
}

// holdsTurn reports whether a stop has to wait for another pod to be back.
func (r *Record) holdsTurn(other, stop Pod) bool {
	terminating := by(other.Stopped, stop.Stopped) && !by(other.Gone, stop.Stopped)
	sameRole := other.Broker && stop.Broker || other.Controller && stop.Controller
	return !by(other.Stalled, stop.Stopped) && (terminating || sameRole && !slices.Contains(r.Forced, stop.UID))
}

// back says whether a pod's restart, if it had one, was over when another pod was stopped. One that has been in sync and
// then falls behind is not restarting: that is for G2.
func (r *Record) back(pod, stop Pod) finding {
	if !by(pod.Ready, stop.Stopped) || by(pod.Stopped, stop.Stopped) {
		return no
	}
	if !slices.ContainsFunc(r.Pods, func(old Pod) bool { return old.Name == pod.Name && old.Appeared.Before(pod.Appeared) }) {
		return yes
	}
	at := r.moment(stop)
	// Much before it was Ready, Kafka may still have been speaking of the pod that it replaced.
	since := slices.MaxFunc([]time.Time{pod.Running, pod.Ready.Add(-unnoticed)}, time.Time.Compare)
	bySamples := func(has, inSync func(Sample) bool) finding {
		if r.everSampled(since, at, has, inSync) {
			return yes
		}
		return r.sampled(pod, at, has, inSync)
	}
	asBroker, asVoter := yes, yes
	switch {
	case pod.Broker && r.Log.covers(at):
		inSync := func(partitions []Partition) bool { return inEveryISR(partitions, pod.ID) }
		asBroker = found(inSync(r.Log.Partitions(at)) || r.Log.ever(since, at, inSync))
	case pod.Broker:
		asBroker = bySamples(hasPartitions, func(s Sample) bool { return inEveryISR(s.Partitions, pod.ID) })
	}
	if pod.Controller {
		asVoter = bySamples(hasQuorum, func(s Sample) bool { return !s.Quorum.lacks(pod.ID) })
	}
	return min(asBroker, asVoter)
}

func (r *Record) sharedPartition(at time.Time, a, b int32) string {
	if before := r.lastSample(at, hasPartitions); before != nil {
		for _, p := range before.Partitions {
			if slices.Contains(p.Replicas, a) && slices.Contains(p.Replicas, b) {
				return p.Name
			}
		}
	}
	return ""
}
