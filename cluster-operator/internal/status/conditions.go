package status

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// worst returns the NotReady wait whose reason ranks highest, with the messages of all that share it, or nil. Any failure
// comes before any routine work.
func worst(waits []wait.Wait) *wait.Wait {
	waits = slices.DeleteFunc(slices.Clone(waits), func(w wait.Wait) bool { return w.Level != wait.NotReady })
	if len(waits) == 0 {
		return nil
	}
	fails := slices.ContainsFunc(waits, wait.Wait.Fails)
	waits = slices.DeleteFunc(waits, func(w wait.Wait) bool { return w.Fails() != fails })
	reason := slices.MinFunc(waits, func(a, b wait.Wait) int { return wait.Rank(a.Reason) - wait.Rank(b.Reason) }).Reason
	var known, asking []string
	for _, w := range waits {
		if w.Reason == reason && w.Asking {
			asking = append(asking, w.Message)
		} else if w.Reason == reason {
			known = append(known, w.Message)
		}
	}
	top := &wait.Wait{Level: wait.NotReady, Reason: reason, Asking: len(known) == 0, Routine: !fails}
	if top.Asking {
		known = asking
	}
	top.Message = wait.Some(slices.Compact(slices.Sorted(slices.Values(known))), "; ")
	return top
}

func warning(reason, message string) strimzi.Condition {
	return strimzi.Condition{Type: "Warning", Status: metav1.ConditionTrue, Reason: reason, Message: message}
}

// warnings are sorted, and each is there once.
func warnings(waits []wait.Wait) (all []strimzi.Condition) {
	for _, w := range waits {
		if w.Level == wait.Warning {
			all = append(all, warning(w.Reason, w.Message))
		}
	}
	count := map[string]int{}
	for _, c := range all {
		count[c.Reason]++
	}
	// The rarest reasons come first, so that many of one kind hide no other.
	slices.SortFunc(all, func(a, b strimzi.Condition) int {
		return cmp.Or(count[a.Reason]-count[b.Reason], cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(all)
}

// verdict is Ready, and the conditions by which GitOps tools judge. Argo CD goes by the first of Ready and NotReady that
// is true, and takes any NotReady but Creating for a failure. Flux goes by Stalled and Reconciling.
func verdict(trouble *wait.Wait, waits []wait.Wait) []strimzi.Condition {
	as := func(kind string, holds metav1.ConditionStatus, w *wait.Wait) strimzi.Condition {
		return strimzi.Condition{Type: kind, Status: holds, Reason: w.Reason, Message: w.Message}
	}
	ready, failure := as("Ready", metav1.ConditionTrue, &wait.Wait{}), trouble
	if trouble != nil {
		ready = as("Ready", metav1.ConditionFalse, trouble)
	}
	if trouble == nil || !trouble.Fails() {
		failure = nil
		if held := warnings(slices.DeleteFunc(slices.Clone(waits), func(w wait.Wait) bool { return !w.Fails() })); len(held) > 0 {
			failure = &wait.Wait{Reason: held[0].Reason, Message: held[0].Message}
		}
	}
	switch {
	case failure != nil && trouble == nil:
		return []strimzi.Condition{as("NotReady", metav1.ConditionTrue, failure), ready, as("Stalled", metav1.ConditionTrue, failure)}
	case failure != nil:
		return []strimzi.Condition{ready, as("NotReady", metav1.ConditionTrue, failure), as("Stalled", metav1.ConditionTrue, failure)}
	case trouble == nil, trouble.Reason == wait.Stopped:
		return []strimzi.Condition{ready}
	case trouble.Reason == wait.Creating:
		return []strimzi.Condition{ready, as("NotReady", metav1.ConditionTrue, trouble), as("Reconciling", metav1.ConditionTrue, trouble)}
	}
	return []strimzi.Condition{ready, as("Reconciling", metav1.ConditionTrue, trouble)}
}

// Conditions are those of any resource with pods, given its waits and its conditions so far.
func Conditions(paused bool, ledger *roll.Ledger, waits []wait.Wait, old []strimzi.Condition, now time.Time) []strimzi.Condition {
	return stamp(conditions(paused, ledger, worst(waits), waits), old, now)
}

func conditions(paused bool, ledger *roll.Ledger, trouble *wait.Wait, waits []wait.Wait) []strimzi.Condition {
	all := verdict(trouble, waits)
	var notes []strimzi.Condition
	if paused {
		notes = append(notes, strimzi.Condition{Type: "ReconciliationPaused", Status: metav1.ConditionTrue})
	}
	if len(ledger.Restarts) > 0 {
		notes = append(notes, strimzi.Condition{Type: "Rolling", Status: metav1.ConditionTrue, Message: ledger.Summary})
	}
	for _, w := range waits {
		if w.Level == wait.Note {
			notes = append(notes, strimzi.Condition{Type: w.Reason, Status: metav1.ConditionTrue, Reason: w.State, Message: w.Message})
		}
	}
	slices.SortFunc(notes, func(a, b strimzi.Condition) int { return cmp.Compare(a.Type, b.Type) })
	warned := warnings(waits)
	if more := len(warned) - maxWarnings; more > 0 {
		warned = append(warned[:maxWarnings], warning("MoreWarnings", fmt.Sprintf("%d more warnings are not shown", more)))
	}
	return slices.Concat(all, notes, warned)
}

// stamp gives each condition the time since which it has held.
func stamp(conditions, old []strimzi.Condition, now time.Time) []strimzi.Condition {
	for i := range conditions {
		c := &conditions[i]
		c.Message = strings.ToValidUTF8(c.Message[:min(len(c.Message), maxMessage)], "")
		c.LastTransitionTime = now.UTC().Format(time.RFC3339)
		for _, before := range old {
			if before.Type == c.Type && before.Status == c.Status && (c.Type != "Warning" || before.Message == c.Message) {
				c.LastTransitionTime = before.LastTransitionTime
			}
		}
	}
	return conditions
}
