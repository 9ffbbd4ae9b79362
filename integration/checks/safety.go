package checks

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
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
)

// breaches collects the ways in which one guarantee was broken.
type breaches struct {
	guarantee error
	found     []error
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

// SafeStops is G2. It judges every stop of a serving pod, whoever made it, but for those that MarkBypasses has marked.
//
// A node may rejoin, and the next be stopped, between two samples. So a node counts if it is in sync in either the
// sample before a stop or the one after, and its pod was running, and not struck by a fault, at the stop.
func SafeStops(r *Record) error {
	b := breaches{guarantee: ErrUnsafeStop}
	for _, stop := range r.Stops() {
		forced, warned := r.excuses(stop)
		if !r.judged(stop) || forced && warned {
			continue
		}
		others := r.runningBeside(stop)
		if stop.Broker {
			r.judgePartitions(&b, stop, others, warned)
		}
		if stop.Controller {
			r.judgeQuorum(&b, stop, others, warned)
		}
	}
	return b.err()
}

func (r *Record) judgePartitions(b *breaches, stop Pod, others []int32, warned bool) {
	before, after := r.around(stop.Stopped, hasPartitions)
	if before == nil {
		b.add("the partitions were never seen before %s stopped", stop.Name)
		return
	}
	for _, p := range before.Partitions {
		inSync := p.ISR
		if after != nil {
			if i := slices.IndexFunc(after.Partitions, func(q Partition) bool { return q.Name == p.Name }); i >= 0 {
				inSync = slices.Concat(inSync, after.Partitions[i].ISR)
			}
		}
		neverSafe := len(p.Replicas) <= p.MinISR
		if left := common(others, inSync); slices.Contains(p.ISR, stop.ID) && len(left) < p.MinISR && (!neverSafe || !warned) {
			b.add("stopping %s left %s with %v in sync, and its min ISR is %d", stop.Name, p.Name, left, p.MinISR)
		}
	}
}

func (r *Record) judgeQuorum(b *breaches, stop Pod, others []int32, warned bool) {
	before, after := r.around(stop.Stopped, hasQuorum)
	if before == nil {
		b.add("the quorum was never seen before %s stopped", stop.Name)
		return
	}
	caughtUp, voters := before.Quorum.CaughtUp, len(before.Quorum.Voters)
	if after != nil {
		caughtUp = slices.Concat(caughtUp, after.Quorum.CaughtUp)
	}
	if left := common(others, caughtUp); len(left) <= voters/2 && (voters > 2 || !warned) {
		b.add("stopping %s left %v of %d voters", stop.Name, left, voters)
	}
}

// excuses says whether a stop was forced, and whether Ballast warned of what it would make unavailable.
func (r *Record) excuses(stop Pod) (forced, warned bool) {
	for _, restart := range r.Reported {
		if string(restart.UID) == stop.UID {
			forced = forced || slices.ContainsFunc(restart.Requests, func(q roll.Request) bool { return q.Force })
			warned = warned || restart.Warning != ""
		}
	}
	return forced, warned
}

func (r *Record) runningBeside(stop Pod) []int32 {
	var ids []int32
	for _, pod := range r.latest(stop.Stopped) {
		if pod.Name != stop.Name && by(pod.Running, stop.Stopped) && !by(pod.Stopped, stop.Stopped) && !r.struck(pod, stop.Stopped, unnoticed) {
			ids = append(ids, pod.ID)
		}
	}
	return ids
}

// Serial is G3, for one cluster. A pod is stopped only when no other is terminating, and those of its role are back or
// have stalled. In a batch, up to MaxParallel brokers that share no partition may be down.
func Serial(r *Record) error {
	b := breaches{guarantee: ErrNotSerial}
	for _, stop := range r.Stops() {
		if !r.judged(stop) {
			continue
		}
		ahead := slices.DeleteFunc(r.Down(stop), func(p Pod) bool { return !holdsTurn(p, stop) || r.excused(p, stop.Stopped) })
		for _, other := range ahead {
			if len(ahead) >= r.MaxParallel || stop.Controller || other.Controller {
				b.add("%s was stopped before %s was back", stop.Name, other.Name)
			} else if shared := r.sharedPartition(stop.Stopped, stop.ID, other.ID); shared != "" {
				b.add("%s and %s were down together, and both hold %s", stop.Name, other.Name, shared)
			}
		}
	}
	return b.err()
}

func holdsTurn(down, stop Pod) bool {
	terminating := by(down.Stopped, stop.Stopped) && !by(down.Gone, stop.Stopped)
	sameRole := down.Broker && stop.Broker || down.Controller && stop.Controller
	return !by(down.Stalled, stop.Stopped) && (terminating || sameRole)
}

func (r *Record) sharedPartition(at time.Time, a, b int32) string {
	if before, _ := r.around(at, hasPartitions); before != nil {
		for _, p := range before.Partitions {
			if slices.Contains(p.Replicas, a) && slices.Contains(p.Replicas, b) {
				return p.Name
			}
		}
	}
	return ""
}

// NothingRemoved is G9, for a run in which the user asked only for the named claims and pods to go.
func NothingRemoved(r *Record, asked ...string) error {
	b := breaches{guarantee: ErrDataRemoved}
	for _, w := range r.Writes {
		volume := w.Resource == "persistentvolumes" || w.Resource == "persistentvolumeclaims" && w.Namespace == r.Namespace
		if volume && (w.Verb == "delete" || w.Verb == "deletecollection") && !slices.Contains(asked, w.Name) {
			b.add("%s deleted %s %s", w.User, w.Resource, w.Name)
		}
	}
	last, _ := r.around(r.Ended, hasPartitions)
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

func common(a, b []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(a), func(id int32) bool { return !slices.Contains(b, id) })
}
