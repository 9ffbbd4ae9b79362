package checks

import (
	"slices"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// SafeStops is G2. It judges every stop of a serving pod, whoever made it, but for those that MarkBypasses has marked.
//
// The ISRs are those at the moment of the stop: from the metadata log where there is one, and else, like the voters,
// from the last sample before it. A stop is excused only if Record.Forced has it or its layout can never be safe, and
// then only if Ballast warned of it.
func SafeStops(r *Record) error { return r.judgeStops().err() }

func (r *Record) judgeStops() *breaches {
	b := &breaches{guarantee: ErrUnsafeStop}
	forced := func(stop Pod) bool { return slices.Contains(r.Forced, stop.UID) && r.warned(stop) }
	return b.eachStop(r, forced, func(stop Pod) {
		if stop.Broker && !r.judgePartitions(b, stop) {
			b.leaveOpen("G2: the ISRs when %s was stopped", stop.Name)
		}
		if stop.Controller && !r.judgeQuorum(b, stop) {
			b.leaveOpen("G2: the quorum when %s was stopped", stop.Name)
		}
	})
}

// judgePartitions reports whether the evidence was enough.
func (r *Record) judgePartitions(b *breaches, stop Pod) (judged bool) {
	at := r.moment(stop)
	logged, partitions := r.Log.covers(at), r.Log.Partitions(at)
	if !logged {
		if r.lastSample(at, hasPartitions) == nil {
			b.add("the partitions were never seen before %s stopped", stop.Name)
			return true
		}
		before := r.recentSample(at, hasPartitions)
		if before == nil {
			return false
		}
		partitions = before.Partitions
	}
	judged = true
	for _, p := range partitions {
		if !slices.Contains(p.ISR, stop.ID) {
			continue
		}
		surely, perhaps := r.countBeside(stop, p.Replicas, func(other Pod) finding {
			inISR := func(partitions []Partition) bool { return slices.Contains(named(partitions, p.Name).ISR, other.ID) }
			switch {
			case !logged:
				return r.sampled(other, at, hasPartitions, func(s Sample) bool { return inISR(s.Partitions) })
			case slices.Contains(p.ISR, other.ID):
				return yes
			case r.disturbed(other.Name, at, at) && r.Log.ever(at.Add(-unnoticed), at, inISR):
				return unknown // Kafka may fence a broker after its fault has ended, and after the roller's look.
			}
			return no
		})
		switch minISR := r.minISR(p.Name, at); {
		case minISR == 0:
			judged = false
		case len(surely) >= minISR, len(p.Replicas) <= minISR && r.warned(stop):
		case len(perhaps) >= minISR:
			judged = false
		default:
			b.add("stopping %s left %s with %v in sync, and its min ISR is %d", stop.Name, p.Name, perhaps, minISR)
		}
	}
	return judged
}

// judgeQuorum reports whether the evidence was enough. The metadata log does not say how far each voter had come.
func (r *Record) judgeQuorum(b *breaches, stop Pod) (judged bool) {
	at := r.moment(stop)
	if r.lastSample(at, hasQuorum) == nil {
		b.add("the quorum was never seen before %s stopped", stop.Name)
		return true
	}
	before := r.recentSample(at, hasQuorum)
	if before == nil {
		return false
	}
	voters := before.Quorum.Voters
	ofEnsemble := slices.ContainsFunc(r.Pods, func(p Pod) bool { return p.Pool == names.ZooKeeper && slices.Contains(voters, p.ID) })
	if ofEnsemble != (stop.Pool == names.ZooKeeper) {
		return false // A migration has two quorums, and a sample has one.
	}
	surely, perhaps := r.countBeside(stop, voters, func(other Pod) finding {
		return r.sampled(other, at, hasQuorum, func(s Sample) bool { return slices.Contains(s.Quorum.CaughtUp, other.ID) })
	})
	// A voter that is removed loses its vote just before it is stopped, perhaps since the last sample.
	unseated := r.everSampled(before.At, r.Ended, hasQuorum, func(s Sample) bool { return !slices.Contains(s.Quorum.Voters, stop.ID) })
	switch majority := len(voters)/2 + 1; {
	case !slices.Contains(voters, stop.ID), len(surely) >= majority, len(voters) <= 2 && r.warned(stop):
	case len(perhaps) >= majority, unseated && len(perhaps) > (len(voters)-1)/2:
		return false
	default:
		b.add("stopping %s left %v of %d voters", stop.Name, perhaps, len(voters))
	}
	return true
}

// countBeside returns those of some nodes that were surely in sync when a pod was stopped, and those that may have been,
// the sure ones included. Whatever Kafka says, a node is not in sync unless its pod runs.
func (r *Record) countBeside(stop Pod, ids []int32, inSync func(Pod) finding) (surely, perhaps []int32) {
	for _, pod := range r.latest(stop.Stopped) {
		runs := by(pod.Running, stop.Stopped) && !by(pod.Stopped, stop.Stopped) && !r.struck(pod, stop.Stopped, unnoticed)
		if pod.Name == stop.Name || !runs || !slices.Contains(ids, pod.ID) {
			continue
		}
		switch answer := inSync(pod); {
		case answer == yes:
			surely, perhaps = append(surely, pod.ID), append(perhaps, pod.ID)
		case answer == unknown, r.struck(pod, stop.Stopped, 0): // A fault this young may have come after the roller's look.
			perhaps = append(perhaps, pod.ID)
		}
	}
	return surely, perhaps
}

// warned reports whether Ballast said what a stop would make unavailable.
func (r *Record) warned(stop Pod) bool {
	return slices.ContainsFunc(r.Reported, func(restart roll.Restart) bool { return string(restart.UID) == stop.UID && restart.Warning != "" })
}
