package checks

import (
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

const (
	// lookAge is how long before it is written down a reason may have been true.
	lookAge = 15 * time.Second
	// mistakeLasts is how long the ledger may blame a pod that is well. On a busy machine such a pod can fail to answer
	// the roller for a moment, which the observer cannot see.
	mistakeLasts = time.Minute
	// quoteLength is how much of a line a report must have, since it clips long ones.
	quoteLength = 80
)

// Wait is one reason that the ledger gave for a restart not being over, and the stretch in which it was seen to stand.
type Wait struct {
	Pod string
	// Replacement is the UID of the pod's successor, once there is one.
	Replacement string `json:",omitempty"`
	State       roll.State
	Reason      roll.Reason `json:",omitempty"`
	Message     string
	// Until is zero if it stood to the end.
	From, Until time.Time
}

// Trouble is what the scheduler or a kubelet said about a pod, under the reason that the ledger has for it.
type Trouble struct {
	UID     string
	Reason  roll.Reason
	Message string
}

func (r *Record) judgeReasons() *breaches {
	b := &breaches{guarantee: ErrFalseReport}
	for _, w := range r.Waits {
		switch w.Reason {
		case roll.ReasonUnschedulable:
			r.judgeQuote(b, w, "scheduler", isWhole)
		case roll.ReasonFailing:
			r.judgeQuote(b, w, "kubelet", hasLineOf)
		case roll.ReasonMinISR, roll.ReasonUnderReplicated:
			if len(r.judgeNamedPartitions(b, w)) == 0 && r.Log.covers(w.From) {
				b.add("%s is said to wait for %s, and no partition of Kafka's is named: %s", w.Pod, w.Reason, w.Message)
			}
			r.judgeBlame(b, w, r.awaited(w))
		case roll.ReasonQuorum:
			r.judgeBlame(b, w, r.awaited(w))
		default:
			if w.State == roll.CatchingUp && len(r.judgeNamedPartitions(b, w)) > 0 {
				r.judgeBlame(b, w, []string{w.Pod})
			}
		}
	}
	return b
}

// judgeQuote holds a report to what was said about the replacement.
func (r *Record) judgeQuote(b *breaches, w Wait, source string, quotes func(report, said string) bool) {
	if slices.ContainsFunc(r.Troubles, func(t Trouble) bool {
		return t.UID == w.Replacement && t.Reason == w.Reason && quotes(w.Message, t.Message)
	}) {
		return
	}
	pod := r.pod(w.Replacement)
	if slices.ContainsFunc(r.Relisted, func(at time.Time) bool { return !at.Before(pod.Appeared) }) {
		b.leaveOpen("G8: what the %s said of %s", source, w.Pod)
		return
	}
	b.add("%s is said to be %s, and the %s never said this: %s", w.Pod, w.Reason, source, w.Message)
}

func isWhole(report, said string) bool {
	start, clipped := strings.CutSuffix(report, "...")
	return report == said || clipped && strings.HasPrefix(said, start)
}

// hasLineOf is for a container's last words, which are often the end of a log. The frames of a stack trace say nothing.
func hasLineOf(report, said string) bool {
	lines := slices.DeleteFunc(strings.Split(said, "\n"), func(line string) bool { return line == "" || line[0] == '\t' })
	return len(lines) == 0 || slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(report, line[:min(len(line), quoteLength)]) })
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(" ,;:()", c) })
}

// judgeNamedPartitions returns the partitions that a report names. Each must have had a replica on the pod.
func (r *Record) judgeNamedPartitions(b *breaches, w Wait) (partitions []string) {
	i := slices.IndexFunc(r.Pods, func(p Pod) bool { return p.Name == w.Pod })
	for _, word := range words(w.Message) {
		if !r.anyPartition(func(p Partition) bool { return p.Name == word }) {
			continue
		}
		partitions = append(partitions, word)
		if i >= 0 && !r.anyPartition(func(p Partition) bool { return p.Name == word && slices.Contains(p.Replicas, r.Pods[i].ID) }) {
			b.add("%s is said to wait for %s, of which it has no replica", w.Pod, word)
		}
	}
	return partitions
}

// anyPartition reports whether a partition was ever logged or sampled in some state.
func (r *Record) anyPartition(is func(Partition) bool) bool {
	return slices.ContainsFunc(r.Log.Changes, func(c PartitionChange) bool { return is(c.Partition) }) ||
		slices.ContainsFunc(r.Samples, func(s Sample) bool { return slices.ContainsFunc(s.Partitions, is) })
}

// awaited are the other pods that a report says it waits for. After its first colon it tells why, and may quote errors.
func (r *Record) awaited(w Wait) []string {
	what, _, _ := strings.Cut(w.Message, ":")
	return slices.DeleteFunc(words(what), func(word string) bool {
		return word == w.Pod || !slices.ContainsFunc(r.Pods, func(p Pod) bool { return p.Name == word })
	})
}

// judgeBlame takes the pods that a report says are out of sync.
func (r *Record) judgeBlame(b *breaches, w Wait, blamed []string) {
	until := w.Until
	if until.IsZero() {
		until = r.Ended
	}
	for _, name := range blamed {
		switch {
		case r.wasOut(name, w.From.Add(-lookAge), until.Add(reportSlack)):
		case until.Sub(w.From) < mistakeLasts || !r.everSampled(w.From, until, hasQuorum, hasPartitions):
			b.leaveOpen("G8: whether %s was out of sync, as was said of it for %s", name, until.Sub(w.From).Round(time.Millisecond))
		default:
			b.add("%s was in sync throughout the %s in which the ledger said: %s", name, until.Sub(w.From).Round(time.Second), w.Message)
		}
	}
}

// wasOut reports whether a node was seen down or out of sync at any time in a stretch.
func (r *Record) wasOut(name string, from, to time.Time) bool {
	lives := slices.DeleteFunc(slices.Clone(r.Pods), func(p Pod) bool { return p.Name != name })
	if len(lives) == 0 {
		return true
	}
	if from.Before(lives[0].Appeared) {
		from = lives[0].Appeared
	}
	servedThroughout := slices.ContainsFunc(lives, func(p Pod) bool { return by(p.Ready, from) && !by(p.Stopped, to) && p.Crashes == 0 })
	if !servedThroughout || r.disturbed(name, from, to) {
		return true
	}
	id := lives[0].ID
	behind := func(partitions []Partition) bool {
		return slices.ContainsFunc(partitions, func(p Partition) bool { return slices.Contains(p.Replicas, id) && !slices.Contains(p.ISR, id) })
	}
	return r.Log.ever(from, to, behind) || r.everSampled(from, to, hasPartitions, func(s Sample) bool {
		return behind(s.Partitions) || s.Quorum != nil && s.Quorum.lacks(id)
	})
}
