package checks

import (
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	// staleAfter is how far from a stop a sample may be, and still say anything about it.
	staleAfter = 10 * time.Second
	// electionTime is how long after a stop a node that is in sync may seem not to be, while leaders change.
	electionTime = 2 * time.Second
)

// MetadataLog is what KRaft's own log says about the partitions. Unlike the samples, it has no gaps.
type MetadataLog struct {
	Changes []PartitionChange
	// Until is the time of the log's last record of any type.
	Until time.Time
}

// PartitionChange is a partition as it was from a moment on. It has no MinISR, which may come from a broker's file. One
// that was deleted has no replicas.
type PartitionChange struct {
	At time.Time
	Partition
}

// Partitions are those of a moment, in the order of their names.
func (l MetadataLog) Partitions(at time.Time) []Partition {
	byName := map[string]Partition{}
	for _, change := range l.Changes {
		if change.At.After(at) {
			break
		}
		if byName[change.Name] = change.Partition; len(change.Replicas) == 0 {
			delete(byName, change.Name)
		}
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b Partition) int { return strings.Compare(a.Name, b.Name) })
}

func (l MetadataLog) covers(at time.Time) bool {
	// Before a migration has copied the partitions, the log has none.
	return l.Until.After(at) && len(l.Changes) > 0 && by(l.Changes[0].At, at)
}

// ever reports whether something held of the partitions at any moment of a stretch.
func (l MetadataLog) ever(from, to time.Time, holds func([]Partition) bool) bool {
	return holds(l.Partitions(from)) || slices.ContainsFunc(l.Changes, func(c PartitionChange) bool {
		return c.At.After(from) && !c.At.After(to) && holds(l.Partitions(c.At))
	})
}

// finding is what the evidence says to a question. The worse of two is the smaller.
type finding int

const (
	no finding = iota
	unknown
	yes
)

func found(holds bool) finding {
	if holds {
		return yes
	}
	return no
}

// moment is when the API server was asked to stop a pod. The watch tells of that later, by when Kafka may have reacted.
// Kafka's state is read at this moment; other pods' lives are compared with Stopped, which lags as they do.
func (r *Record) moment(stop Pod) time.Time {
	at := stop.Stopped
	for _, w := range r.Deletes {
		if w.deletes(r.Namespace, stop.Name) && w.At.After(stop.Appeared) && w.At.Before(at) {
			at = w.At
		}
	}
	return at
}

// recentSample is the last sample before a moment, unless that is stale.
func (r *Record) recentSample(at time.Time, has func(Sample) bool) *Sample {
	if before := r.lastSample(at, has); before != nil && at.Sub(before.At) < staleAfter {
		return before
	}
	return nil
}

// sampled says whether something held of a pod at a moment. Only the last sample before the moment can say yes. Later
// ones can only cast doubt on its no: what holds in them may have begun on either side of the moment.
func (r *Record) sampled(pod Pod, at time.Time, has, holds func(Sample) bool) finding {
	before := r.recentSample(at, has)
	if before == nil {
		return unknown
	}
	if holds(*before) && by(pod.Running, before.At) { // An earlier sample speaks of the pod that this one replaced.
		return yes
	}
	// One sample may show a leader that has only just been elected, however late, so two must agree that are well apart.
	confirmations, next := 0, at.Add(electionTime)
	for _, sample := range r.Samples {
		switch {
		case !has(sample) || !sample.At.After(before.At):
		case sample.At.Sub(at) > staleAfter || holds(sample):
			return unknown
		case by(next, sample.At):
			if confirmations++; confirmations == 2 {
				return no
			}
			next = sample.At.Add(sample.Took + electionTime)
		}
	}
	return unknown
}

// everSampled reports whether something held in any sample that was asked for and answered within a stretch.
func (r *Record) everSampled(from, to time.Time, has, holds func(Sample) bool) bool {
	return slices.ContainsFunc(r.Samples, func(s Sample) bool { return by(from, s.At) && s.At.Add(s.Took).Before(to) && has(s) && holds(s) })
}

// minISR is a partition's, from the last sample that has it by a moment, or else from the first. It is 0 if none has.
func (r *Record) minISR(partition string, at time.Time) (minISR int) {
	for _, sample := range r.Samples {
		if minISR > 0 && sample.At.After(at) {
			break
		}
		if p := named(sample.Partitions, partition); p.MinISR > 0 {
			minISR = p.MinISR
		}
	}
	return minISR
}

// named returns the zero value for a partition that is not there.
func named(partitions []Partition, name string) Partition {
	if i := slices.IndexFunc(partitions, func(p Partition) bool { return p.Name == name }); i >= 0 {
		return partitions[i]
	}
	return Partition{}
}

// lacks reports whether a broker has yet to catch up with a partition. With no leader there is nothing to catch up with.
func (p Partition) lacks(id int32) bool {
	return p.Leader >= 0 && slices.Contains(p.Replicas, id) && !slices.Contains(p.ISR, id) && !slices.Contains(p.Adding, id)
}

// lacks reports whether a node is a voter that has yet to catch up.
func (q *Quorum) lacks(id int32) bool {
	return slices.Contains(q.Voters, id) && !slices.Contains(q.CaughtUp, id)
}

func inEveryISR(partitions []Partition, id int32) bool {
	return !slices.ContainsFunc(partitions, func(p Partition) bool { return p.lacks(id) })
}
