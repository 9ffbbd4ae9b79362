package checks

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Always runs the checks that hold for any run, whatever was done in it: G2, G3, G8 and G9. What was asked to go is NothingRemoved's.
func Always(r *Record, asked ...string) error {
	return errors.Join(SafeStops(r), Serial(r), TrueReports(r), NothingRemoved(r, asked...))
}

// NotJudged lists what Always could neither pass nor fail, since the evidence has a gap there.
func NotJudged(r *Record) []string {
	return slices.Concat(r.judgeStops().unjudged, r.judgeTurns().unjudged, r.judgeReasons().unjudged)
}

// OneRestartPerCause is G4. A pod is named once for each cause that it was given; no other may have restarted.
func OneRestartPerCause(r *Record, causes ...string) error {
	b := breaches{guarantee: ErrWrongRestarts}
	restarts, wanted := r.Restarts(), map[string]int{}
	for _, pod := range causes {
		wanted[pod]++
		restarts[pod] += 0 // A pod that was never seen is judged too.
	}
	for _, pod := range slices.Sorted(maps.Keys(restarts)) {
		if restarts[pod] != wanted[pod] {
			b.add("%s restarted %d times for %d causes", pod, restarts[pod], wanted[pod])
		}
	}
	return b.err()
}

// DrainsFinish is G5.
func DrainsFinish(drains ...Drain) error {
	b := breaches{guarantee: ErrDrainFailed}
	for _, drain := range drains {
		if drain.Failure != "" {
			b.add("%s, after %s: %s", drain.Node, drain.Took.Round(time.Second), drain.Failure)
		}
	}
	return b.err()
}

// Quiet is G6, for a run in which the cluster was settled throughout. The records are the types of those that Kafka
// added to its metadata log meanwhile: every administrative write ends up there.
func Quiet(r *Record, records []string) error {
	b := breaches{guarantee: ErrNotQuiet}
	for _, w := range r.Writes {
		// Reviews are questions, which store nothing.
		if !strings.HasSuffix(w.Resource, "reviews") {
			b.add("%s sent %s for %s %s/%s", w.User, w.Verb, w.Resource, w.Namespace, w.Name)
		}
	}
	for _, record := range records {
		if record != "NO_OP_RECORD" {
			b.add("Kafka logged a %s", record)
		}
	}
	return b.err()
}

// RequestsSurvive is G7. It takes the UIDs of the pods for which a restart was accepted.
func RequestsSurvive(r *Record, accepted ...string) error {
	b := breaches{guarantee: ErrRequestLost}
	for _, uid := range accepted {
		i := slices.IndexFunc(r.Pods, func(p Pod) bool { return p.UID == uid })
		if i < 0 || r.Pods[i].Stopped.IsZero() {
			b.add("the pod with UID %s was never stopped", uid)
		} else if count := r.Restarts()[r.Pods[i].Name]; count > 1 {
			b.add("%s restarted %d times", r.Pods[i].Name, count)
		}
	}
	return b.err()
}

// reportSlack is how far a reported time may be from the observer's, which lags on a busy machine.
const reportSlack = 5 * time.Second

// TrueReports is G8. The ledger tells of every pod that Ballast stopped, and of no other, with the times and the
// replacement that were seen. Its reasons for waiting are the scheduler's, the kubelet's or Kafka's own.
func TrueReports(r *Record) error {
	b := r.judgeReasons()
	reported := map[string]bool{}
	for _, restart := range r.Reported {
		if restart.StoppedAt != nil && restart.StoppedAt.After(r.Began) && restart.State != roll.Cancelled {
			reported[restart.Pod] = true
			r.judgeReport(b, restart)
		}
	}
	for _, w := range r.Writes {
		stopped := slices.ContainsFunc(r.Stops(), func(p Pod) bool { return p.Name == w.Name && by(p.Running, p.Stopped) })
		if w.deletes(r.Namespace, w.Name) && stopped && !reported[w.Name] {
			b.add("%s deleted %s, and the ledger does not say so", w.User, w.Name)
		}
	}
	return b.err()
}

func (r *Record) judgeReport(b *breaches, restart roll.Restart) {
	switch pod := r.pod(string(restart.UID)); {
	case pod.Stopped.IsZero():
		b.add("%s is said to have been stopped, and was not", restart.Pod)
	case pod.Stopped.Sub(restart.StoppedAt.Time).Abs() > reportSlack:
		b.add("%s is said to have been stopped at %s, and was at %s", restart.Pod, restart.StoppedAt.UTC(), pod.Stopped.UTC())
	}
	if restart.State != roll.Done || restart.Reason != "" || restart.Action == roll.ActionRemove {
		return
	}
	switch replacement := r.pod(string(restart.Replacement)); {
	case replacement.Name != restart.Pod || restart.Replacement == restart.UID:
		b.add("%s is said to have been replaced by %q, which was not seen", restart.Pod, restart.Replacement)
	case restart.FinishedAt == nil || !by(replacement.Ready, restart.FinishedAt.Add(reportSlack)):
		b.add("%s is said to have been back at %v, before it was ready", restart.Pod, restart.FinishedAt)
	}
}
