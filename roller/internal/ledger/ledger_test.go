package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

var epoch = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func request(id string, cause roll.Cause) roll.Request {
	return roll.Request{Roll: id, Cause: cause, Action: roll.ActionRestart, Requester: "ann", At: Stamp(epoch)}
}

func pods(ordinals ...int) (all []Pod) {
	for _, n := range ordinals {
		all = append(all, Pod{Name: fmt.Sprint("p-", n), UID: types.UID(fmt.Sprint("uid-", n))})
	}
	return all
}

func add(t *testing.T, l *roll.Ledger, q roll.Request, to []Pod, wantID string) {
	t.Helper()
	if id, err := Add(l, q, to); id != wantID || err != nil {
		t.Fatalf("adding %s gave %q and %v, want %q", q.Roll, id, err, wantID)
	}
}

func finishAll(l *roll.Ledger) {
	for i := range l.Restarts {
		Set(&l.Restarts[i], roll.Done, "", "", epoch)
	}
	Tidy(l)
}

func TestARepeatedRequestChangesNothingEvenAfterItsRestart(t *testing.T) {
	var l roll.Ledger
	add(t, &l, request("first", roll.CauseAPI), pods(1, 2), "first")
	before := l.DeepCopy()
	add(t, &l, request("again", roll.CauseAPI), pods(1, 2), "first")
	if !reflect.DeepEqual(before, &l) {
		t.Errorf("the ledger changed to %+v", l)
	}
	finishAll(&l)
	gone := pods(1, 2, 3)
	for i := range gone {
		gone[i].Gone = true
	}
	add(t, &l, request("late", roll.CauseAPI), gone[:2], "first")
	if _, err := Add(&l, request("unknown", roll.CauseAPI), gone); !errors.Is(err, ErrGone) || len(l.Restarts) > 0 {
		t.Errorf("a UID that was never known gave %v and the queue %v", err, l.Restarts)
	}
}

func TestCancellingOneRollLeavesTheOthers(t *testing.T) {
	var l roll.Ledger
	add(t, &l, request("mine", roll.CauseAPI), pods(1, 2, 3), "mine")
	add(t, &l, request("spec", roll.CauseSpec), pods(2), "spec")
	Set(&l.Restarts[2], roll.Stopping, "", "", epoch)
	if err := Cancel(&l, "mine", "ann", epoch); err != nil {
		t.Fatal(err)
	}
	mine, _ := Find(&l, "mine")
	spec, _ := Find(&l, "spec")
	got := []roll.State{mine.Restarts[0].State, mine.Restarts[1].State, mine.Restarts[2].State, spec.Restarts[0].State}
	if want := []roll.State{roll.Cancelled, roll.Cancelled, roll.Stopping, roll.Queued}; !reflect.DeepEqual(got, want) {
		t.Errorf("the states are %v, want %v", got, want)
	}
	if err := Cancel(&l, "spec", "bob", epoch); !errors.Is(err, ErrSpec) {
		t.Errorf("cancelling a rollout of the spec gave %v", err)
	}
	add(t, &l, request("anew", roll.CauseAPI), pods(1), "anew")
}

func TestOnlyItsRequesterWithdrawsWhatFollowsFromTheSpec(t *testing.T) {
	for cause, want := range map[roll.Cause]roll.Reason{roll.CauseSpec: roll.ReasonReverted, roll.CauseScale: roll.ReasonWithdrawn} {
		var l roll.Ledger
		add(t, &l, request("r", cause), pods(1, 2), "r")
		if err := Cancel(&l, "r", "bob", epoch, "uid-1"); !errors.Is(err, ErrSpec) {
			t.Errorf("%s: another caller got %v", cause, err)
		}
		if err := Cancel(&l, "r", "ann", epoch, "uid-1", "uid-9"); err != nil {
			t.Fatalf("%s: the requester got %v", cause, err)
		}
		found, _ := Find(&l, "r")
		if named, other := found.Restarts[0], found.Restarts[1]; named.State != roll.Cancelled || named.Reason != want || other.State != roll.Queued {
			t.Errorf("%s: the named pod is %s (%s), and the other %s", cause, named.State, named.Reason, other.State)
		}
	}
}

func TestAForceLapsesWithWhatItForces(t *testing.T) {
	for _, action := range []roll.Action{roll.ActionWipe, roll.ActionRemove} {
		var l roll.Ledger
		queued, force, pod := request("queued", roll.CauseScale), request("force", roll.CauseAPI), pods(1)
		queued.Action, force.Force, pod[0].Forces = action, true, action
		add(t, &l, request("other", roll.CauseManual), pods(1), "other")
		if _, err := Add(l.DeepCopy(), force, pod); !errors.Is(err, ErrNotQueued) {
			t.Errorf("forcing a %s that is not queued gave %v", action, err)
		}
		add(t, &l, queued, pods(1), "queued")
		add(t, &l, force, pod, "force")
		if got, forced := Action(&l.Restarts[0]); got != action || !forced {
			t.Errorf("after forcing a %s, the action is %s, forced %t", action, got, forced)
		}
		if err := Cancel(&l, "queued", "ann", epoch); err != nil {
			t.Fatal(err)
		}
		lapsed, _ := Find(&l, "force")
		if got, forced := Action(&l.Restarts[0]); got != roll.ActionRestart || forced || !lapsed.Finished() {
			t.Errorf("after withdrawing the %s, the action is %s, forced %t, and the force is %s", action, got, forced, lapsed.Restarts[0].State)
		}
	}
}

func TestAWipeIsNotSwallowedByARestartUnderWay(t *testing.T) {
	var l roll.Ledger
	add(t, &l, request("restart", roll.CauseAPI), pods(1), "restart")
	l.Restarts[0].State, l.Restarts[0].Action = roll.Stopping, roll.ActionRestart
	wipe := request("wipe", roll.CauseManual)
	wipe.Action = roll.ActionWipe
	if _, err := Add(&l, wipe, pods(1)); !errors.Is(err, ErrStopping) {
		t.Errorf("got %v", err)
	}
}

func TestRetriesOfAnEvictionAreWrittenOnlyNowAndThen(t *testing.T) {
	var l roll.Ledger
	for _, step := range []struct{ at, wantAsked time.Duration }{{0, 0}, {time.Second, 0}, {5 * time.Second, 5 * time.Second}} {
		q := request(fmt.Sprint(step.at), roll.CauseEviction)
		q.At = Stamp(epoch.Add(step.at))
		add(t, &l, q, pods(1), "0s")
		if asked := LastAsked(l.Restarts[0].Requests[0]).Sub(epoch); asked != step.wantAsked {
			t.Errorf("after a retry at %v it was last asked at %v", step.at, asked)
		}
	}
}

func TestAFullLedgerFitsInEtcdAndStillTakesEvictions(t *testing.T) {
	var l roll.Ledger
	pod := 0
	fill := func(cause roll.Cause) (added int) {
		for ; ; added++ {
			pod++
			q := request(fmt.Sprint("roll-", pod), cause)
			q.Requester, q.OnBehalfOf, q.Reason = strings.Repeat("r", 150), strings.Repeat("o", 253), strings.Repeat("w", 256)
			named := Pod{Name: strings.Repeat("p", 63), UID: types.UID(fmt.Sprintf("%036d", pod)), Node: strings.Repeat("n", 63), Key: strings.Repeat("k", 128)}
			next := l.DeepCopy()
			if _, err := Add(next, q, []Pod{named}); errors.Is(err, ErrFull) {
				return added
			}
			l = *next
			Set(&l.Restarts[len(l.Restarts)-1], roll.Blocked, roll.ReasonMinISR, strings.Repeat("é", MaxMessage), epoch)
		}
	}
	fill(roll.CauseAPI)
	finishAll(&l)
	if rolls, evictions := fill(roll.CauseAPI), fill(roll.CauseEviction); rolls != 448 || evictions != 64 || len(l.History) != MaxHistory {
		t.Errorf("it holds %d rolls, %d evictions and %d in its history", rolls, evictions, len(l.History))
	}
	stored, err := json.Marshal(l)
	if err != nil || len(stored) > 1400<<10 || !utf8.ValidString(l.Restarts[0].Message) {
		t.Errorf("it takes %d bytes (%v), with messages such as %q", len(stored), err, l.Restarts[0].Message)
	}
}

func TestAnOpenRollStaysWholeWhateverElseHappens(t *testing.T) {
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var l roll.Ledger
		add(t, &l, request("long", roll.CauseManual), pods(0, 1, 2, 3, 4, 5), "long")
		for step := range 300 {
			id := fmt.Sprint("roll-", step)
			if _, err := Add(&l, request(id, roll.CauseAPI), pods(6+step, 1000+step)); err != nil {
				t.Fatal(err)
			}
			if rng.IntN(2) == 0 {
				if err := Cancel(&l, id, "ann", epoch); err != nil {
					t.Fatal(err)
				}
			}
			for i := 1; i < len(l.Restarts); i++ {
				if rng.IntN(3) == 0 {
					Set(&l.Restarts[i], roll.Done, "", "", epoch)
				}
			}
			Tidy(&l)
		}
		if long, err := Find(&l, "long"); err != nil || len(long.Restarts) != 6 || len(l.History) > MaxHistory+20 {
			t.Fatalf("seed %d: the roll has %d pods (%v), and the history %d", seed, len(long.Restarts), err, len(l.History))
		}
	}
}
