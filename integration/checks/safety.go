package checks

import (
	"errors"
	"fmt"
	"slices"
)

// Each check's error wraps the one for its guarantee.
var (
	ErrWriteLost     = errors.New("G1: an acknowledged write was lost")
	ErrUnsafeStop    = errors.New("G2: a pod was stopped when that was not safe")
	ErrNotSerial     = errors.New("G3: restarts overlapped")
	ErrWrongRestarts = errors.New("G4: restarts do not match their causes")
	ErrDrainFailed   = errors.New("G5: a drain did not finish")
	ErrNotQuiet      = errors.New("G6: a settled cluster caused a write")
	ErrRequestLost   = errors.New("G7: an accepted request did not lead to exactly one restart")
	ErrFalseReport   = errors.New("G8: the report is not what happened")
	ErrDataRemoved   = errors.New("G9: a volume or a broker with replicas was removed")
	ErrOtherCluster  = errors.New("G10: the cluster did not come back as itself")
	ErrFalseHealth   = errors.New("G11: the status is not how the cluster was")
)

// breaches collects the ways in which one guarantee was broken.
type breaches struct {
	guarantee error
	found     []error
	// unjudged are the cases that the evidence leaves open. They are no breach, and no pass either.
	unjudged []string
	stops    Coverage
}

// Coverage is what one check made of a run's stops. Those that are Open lacked some of the evidence.
type Coverage struct{ Judged, Excused, Open int }

// StopsCovered is the coverage of G2 and of G3.
func StopsCovered(r *Record) (safe, serial Coverage) {
	return r.judgeStops().stops, r.judgeTurns().stops
}

// eachStop judges the stops that are not excused, and counts them all.
func (b *breaches) eachStop(r *Record, excused func(Pod) bool, judge func(Pod)) *breaches {
	for _, stop := range r.Stops() {
		if !r.judged(stop) || excused(stop) {
			b.stops.Excused++
			continue
		}
		open := len(b.unjudged)
		if judge(stop); len(b.unjudged) > open {
			b.stops.Open++
		} else {
			b.stops.Judged++
		}
	}
	return b
}

func (b *breaches) leaveOpen(format string, args ...any) {
	b.unjudged = append(b.unjudged, fmt.Sprintf(format, args...))
}

func (b *breaches) add(format string, args ...any) {
	b.found = append(b.found, fmt.Errorf("%w: %s", b.guarantee, fmt.Sprintf(format, args...)))
}

func (b *breaches) err() error { return errors.Join(b.found...) }

// Lost returns the acknowledged messages that are not at their offsets.
func (t Traffic) Lost() []Message {
	read := make(map[Message]bool, len(t.Read))
	for _, message := range t.Read {
		read[message] = true
	}
	return slices.DeleteFunc(slices.Clone(t.Acknowledged), func(m Message) bool { return read[m] })
}

// NoWriteLost is G1. A run without one acknowledged write fails, as it shows nothing.
func NoWriteLost(t Traffic) error {
	b := breaches{guarantee: ErrWriteLost}
	if len(t.Acknowledged) == 0 {
		b.add("no write was acknowledged, so none can be shown to have survived")
	}
	if lost := t.Lost(); len(lost) > 0 {
		b.add("%d of %d, the first at offset %d of partition %d", len(lost), len(t.Acknowledged), lost[0].Offset, lost[0].Partition)
	}
	return b.err()
}

// NothingRemoved is G9, for a run in which the user asked only for the named PVCs and pods to go.
func NothingRemoved(r *Record, asked ...string) error {
	b := breaches{guarantee: ErrDataRemoved}
	for _, w := range r.Writes {
		volume := w.Resource == "persistentvolumes" || w.Resource == "persistentvolumeclaims" && w.Namespace == r.Namespace
		if volume && (w.Verb == "delete" || w.Verb == "deletecollection") && !slices.Contains(asked, w.Name) {
			b.add("%s deleted %s %s", w.User, w.Resource, w.Name)
		}
	}
	last := r.lastSample(r.Ended, hasPartitions)
	for _, pod := range r.latest(r.Ended) {
		if pod.Gone.IsZero() || last == nil || slices.Contains(asked, pod.Name) {
			continue
		}
		if i := slices.IndexFunc(last.Partitions, func(p Partition) bool { return slices.Contains(p.Replicas, pod.ID) }); i >= 0 {
			b.add("%s has gone, and holds a replica of %s", pod.Name, last.Partitions[i].Name)
		}
	}
	return b.err()
}
