package ledger

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Why Cancel refuses.
var (
	ErrNoRoll = errors.New("no such roll in this cluster's queue or history")
	ErrSpec   = errors.New("this roll follows from the spec and would be asked for again: revert the spec, or pause rollouts")
)

// All yields the open restarts and then the history, newest first.
func All(l *roll.Ledger) iter.Seq[*roll.Restart] {
	return func(yield func(*roll.Restart) bool) {
		for _, list := range [][]roll.Restart{l.Restarts, l.History} {
			for i := len(list) - 1; i >= 0; i-- {
				if !yield(&list[i]) {
					return
				}
			}
		}
	}
}

// Roll is one accepted request, with the restarts that serve it in order of pod name.
type Roll struct {
	Request  roll.Request
	Restarts []*roll.Restart
}

// Finished reports whether all of its restarts are.
func (r Roll) Finished() bool {
	return !slices.ContainsFunc(r.Restarts, func(r *roll.Restart) bool { return !r.State.Finished() })
}

// Rolls lists the ledger's rolls, newest first and then by id.
func Rolls(l *roll.Ledger) []Roll {
	var rolls []Roll
	at := map[string]int{}
	for r := range All(l) {
		for _, q := range r.Requests {
			if _, seen := at[q.Roll]; !seen {
				at[q.Roll] = len(rolls)
				rolls = append(rolls, Roll{Request: q})
			}
			rolls[at[q.Roll]].Restarts = append(rolls[at[q.Roll]].Restarts, r)
		}
	}
	for _, r := range rolls {
		slices.SortFunc(r.Restarts, func(a, b *roll.Restart) int {
			return cmp.Or(len(a.Pod)-len(b.Pod), cmp.Compare(a.Pod, b.Pod))
		})
	}
	slices.SortFunc(rolls, func(a, b Roll) int {
		return cmp.Or(b.Request.At.Compare(a.Request.At.Time), cmp.Compare(a.Request.Roll, b.Request.Roll))
	})
	return rolls
}

// Find returns the roll with the id, or ErrNoRoll.
func Find(l *roll.Ledger, id string) (Roll, error) {
	for _, r := range Rolls(l) {
		if r.Request.Roll == id {
			return r, nil
		}
	}
	return Roll{}, ErrNoRoll
}

// Cancel withdraws a roll from the pods that have not been stopped: those with the given UIDs, or all if none is given.
// A decision to stop is never taken back here: its delete may be on the wire.
func Cancel(l *roll.Ledger, id, by string, now time.Time, only ...types.UID) error {
	found, err := Find(l, id)
	if err != nil {
		return err
	}
	cause := found.Request.Cause
	if (cause == roll.CauseSpec || cause == roll.CauseScale) && by != found.Request.Requester && !found.Finished() {
		return ErrSpec
	}
	reason, message := roll.ReasonWithdrawn, "cancelled by "+by
	if cause == roll.CauseSpec {
		reason, message = roll.ReasonReverted, "the spec no longer needs this restart"
	}
	for i := range l.Restarts {
		if r := &l.Restarts[i]; len(only) == 0 || slices.Contains(only, r.UID) {
			Withdraw(l, r, func(q roll.Request) bool { return q.Roll == id }, reason, message, now)
		}
	}
	Tidy(l)
	return nil
}
