// Package ledger is the book-keeping of a KafkaRoll: how requests enter it, merge, and end in its bounded history. It
// does no I/O and judges nothing.
package ledger

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// The limits keep a ledger well below etcd's 1.5 MiB for an object.
const (
	// MaxRequests bounds the requests of unfinished rolls, counted once for each pod.
	MaxRequests = 512
	// MaxHistory bounds the same for finished rolls.
	MaxHistory = 200
	// MaxMessage bounds a restart's message and its warning, in bytes.
	MaxMessage = 600
)

// Stamp is a time as the API server stores it, so that a ledger compares equal after a round trip.
func Stamp(at time.Time) metav1.MicroTime { return metav1.NewMicroTime(at.Truncate(time.Microsecond)) }

// Set puts a restart in a state. Since moves only with the state or the reason, so it measures one wait.
func Set(r *roll.Restart, state roll.State, reason roll.Reason, message string, now time.Time) {
	if r.State != state || r.Reason != reason {
		r.Since = Stamp(now)
	}
	r.State, r.Reason, r.Message = state, reason, Clip(message)
	if state.Finished() {
		r.FinishedAt = new(Stamp(now))
	}
}

// Clip shortens a message to MaxMessage.
func Clip(message string) string {
	if len(message) <= MaxMessage {
		return message
	}
	return strings.ToValidUTF8(message[:MaxMessage-3], "") + "..."
}

// Withdraw takes the matching requests off a restart that is still waiting, and finishes it if they were its last.
// A request that only forces one of them goes with it.
func Withdraw(l *roll.Ledger, r *roll.Restart, match func(roll.Request) bool, reason roll.Reason, message string, now time.Time) {
	end := roll.Cancelled
	if reason == roll.ReasonJoined {
		end = roll.Done
	}
	if !r.State.Waiting() || !slices.ContainsFunc(r.Requests, match) {
		return
	}
	unmatched := slices.DeleteFunc(slices.Clone(r.Requests), match)
	goes := func(q roll.Request) bool { return match(q) || q.Forces != "" && !asksFor(unmatched, q.Forces) }
	kept := slices.DeleteFunc(slices.Clone(r.Requests), goes)
	if len(kept) == 0 {
		Set(r, end, reason, message, now)
		return
	}
	part := roll.Restart{Pod: r.Pod, UID: r.UID, Node: r.Node}
	part.Requests = slices.DeleteFunc(slices.Clone(r.Requests), func(q roll.Request) bool { return !goes(q) })
	Set(&part, end, reason, message, now)
	l.History = append(l.History, part)
	r.Requests = kept
}

func asksFor(requests []roll.Request, action roll.Action) bool {
	return slices.ContainsFunc(requests, func(q roll.Request) bool { return q.Action == action })
}

// HoldsTurn reports whether others wait for a restart. One that is parked or stuck only counts as down.
func HoldsTurn(r *roll.Restart) bool {
	return r.State == roll.Stopping || r.State == roll.Starting || r.State == roll.CatchingUp
}

// InUse reports whether losing the ledger now would lose a turn, or the revision that a stopped pod is to return on.
func InUse(l *roll.Ledger) bool {
	return slices.ContainsFunc(l.Restarts, func(r roll.Restart) bool { return HoldsTurn(&r) || r.State.UnderWay() && r.Replacement == "" })
}

// Tidy moves finished restarts to the history, bounds that, and writes the summary.
func Tidy(l *roll.Ledger) {
	var open []roll.Restart
	for _, r := range l.Restarts {
		if r.State.Finished() {
			l.History = append(l.History, r)
		} else {
			open = append(open, r)
		}
	}
	l.Restarts = open
	forget(l)
	l.Format = roll.Format
	l.Summary = summary(l)
}

// forget drops the oldest history past the limit, but no part of a roll that is still open.
func forget(l *roll.Ledger) {
	open := openRolls(l)
	var kept []roll.Restart
	room := MaxHistory
	for _, r := range slices.Backward(l.History) {
		r.Requests = slices.DeleteFunc(slices.Clone(r.Requests), func(q roll.Request) bool {
			if open[q.Roll] {
				return false
			}
			room--
			return room < 0
		})
		if len(r.Requests) > 0 {
			kept = append(kept, r)
		}
	}
	slices.Reverse(kept)
	l.History = kept
}

func openRolls(l *roll.Ledger) map[string]bool {
	open := map[string]bool{}
	for _, r := range l.Restarts {
		for _, q := range r.Requests {
			open[q.Roll] = true
		}
	}
	return open
}

// summary names what a person would ask about first: a pod in trouble, then one that is blocked, then one under way.
func summary(l *roll.Ledger) string {
	if len(l.Restarts) == 0 {
		return "idle"
	}
	interest := func(r roll.Restart) int {
		switch {
		case r.State == roll.Stuck || r.State == roll.Parked:
			return 3
		case r.State.UnderWay():
			return 2
		case r.State == roll.Blocked && r.Reason != roll.ReasonTurn:
			return 1
		}
		return 0
	}
	r := slices.MaxFunc(l.Restarts, func(a, b roll.Restart) int { return interest(a) - interest(b) })
	line := r.Pod + " " + string(r.State)
	if r.Reason != "" {
		line += " (" + string(r.Reason) + ")"
	}
	if r.Message != "" {
		line += ": " + r.Message
	}
	if others := len(l.Restarts) - 1; others > 0 {
		line += fmt.Sprintf(" [+%d more]", others)
	}
	return line
}

// Has reports whether one of a restart's requests has the cause.
func Has(r *roll.Restart, cause roll.Cause) bool {
	return slices.ContainsFunc(r.Requests, func(q roll.Request) bool { return q.Cause == cause })
}

// Causes lists a restart's causes, each once.
func Causes(r *roll.Restart) []roll.Cause {
	var causes []roll.Cause
	for _, q := range r.Requests {
		if !slices.Contains(causes, q.Cause) {
			causes = append(causes, q.Cause)
		}
	}
	return causes
}

var actions = []roll.Action{roll.ActionJoin, roll.ActionRestart, roll.ActionReplaceVolumes, roll.ActionWipe, roll.ActionStop, roll.ActionRemove}

func strength(a roll.Action) int { return slices.Index(actions, a) }

// Action is the strongest action that a restart's requests ask for, and whether that very action was forced.
func Action(r *roll.Restart) (action roll.Action, forced bool) {
	action = roll.ActionJoin
	for _, q := range r.Requests {
		if strength(q.Action) > strength(action) {
			action = q.Action
		}
	}
	forces := func(q roll.Request) bool {
		return q.Force && cmp.Or(q.Forces, q.Action) == action && (action != roll.ActionReplaceVolumes || len(q.PVCs) == len(Replaced(r)))
	}
	return action, slices.ContainsFunc(r.Requests, forces)
}

// Replaced lists the PVCs that a restart's requests ask to replace.
func Replaced(r *roll.Restart) []string {
	var pvcs []string
	for _, q := range r.Requests {
		pvcs = append(pvcs, q.PVCs...)
	}
	return slices.Compact(slices.Sorted(slices.Values(pvcs)))
}

// LastAsked is when a request was last made or repeated.
func LastAsked(q roll.Request) time.Time {
	if q.RenewedAt != nil {
		return q.RenewedAt.Time
	}
	return q.At.Time
}
