package ledger

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

const (
	// renewEvery bounds how often the retries of an eviction are written down.
	renewEvery = 3 * time.Second
	// drainReserve is the part of MaxRequests that only evictions may use, so that a full queue stops no drain.
	drainReserve = 64
)

// Why Add refuses a request.
var (
	ErrFull     = errors.New("the cluster's queue is full")
	ErrGone     = errors.New("no such pod in this cluster")
	ErrStopping = errors.New("the pod is already being stopped for a milder action")
	// ErrNotQueued is for a force of a wipe or removal that nobody has asked for.
	ErrNotQueued = errors.New("there is nothing to force")
)

// Target is one pod of a request.
type Target struct {
	Pod  string
	UID  types.UID
	Node string
	// Gone says that no pod has this UID any more.
	Gone bool
	// Key and Reason are this pod's own.
	Key, Reason string
	// Forces is the queued action that the request forces, if any.
	Forces roll.Action
}

// Add queues a request for each target and returns the id of the roll that stands for it: that of an earlier request
// if this one only repeats it, and request.Roll otherwise. On an error the ledger must be thrown away.
func Add(l *roll.Ledger, request roll.Request, targets []Target) (string, error) {
	now := request.At.Time
	if id, repeated := repeats(l, request, targets); repeated {
		renew(l, id, now)
		return id, nil
	}
	id := ""
	for _, target := range targets {
		wish := target.wish(request)
		// The operator names all pods that still need a restart each time, so only those that are new make a new roll.
		if earlier := rollsFor(l, target, wish); len(earlier) > 0 && (target.Gone || request.Cause != roll.CauseAPI) {
			if id == "" {
				id = earlier[0]
			}
			continue
		}
		if target.Gone {
			return "", fmt.Errorf("%w: %s with UID %s", ErrGone, target.Pod, target.UID)
		}
		if err := join(l, target, wish, now); err != nil {
			return "", err
		}
		id = request.Roll
	}
	Tidy(l)
	limit := MaxRequests
	if request.Cause != roll.CauseEviction {
		limit -= drainReserve
	}
	if id == request.Roll && load(l) > limit {
		return "", fmt.Errorf("%w: its open rolls may name %d pods in all", ErrFull, limit)
	}
	return id, nil
}

func (t Target) wish(request roll.Request) roll.Request {
	request.Key, request.Forces = t.Key, t.Forces
	if t.Reason != "" {
		request.Reason = t.Reason
	}
	return request
}

func join(l *roll.Ledger, target Target, wish roll.Request, now time.Time) error {
	i := slices.IndexFunc(l.Restarts, func(r roll.Restart) bool { return r.UID == target.UID })
	if wish.Forces != "" && (i < 0 || !asksFor(l.Restarts[i].Requests, wish.Forces)) {
		return fmt.Errorf("%w: no %s of %s is queued", ErrNotQueued, wish.Forces, target.Pod)
	}
	if i < 0 {
		l.Restarts = append(l.Restarts, roll.Restart{
			Pod: target.Pod, UID: target.UID, Node: target.Node, Requests: []roll.Request{wish},
			State: roll.Queued, Since: Stamp(now),
		})
		return nil
	}
	r := &l.Restarts[i]
	if r.State.UnderWay() && strength(wish.Action) > strength(r.Action) {
		return fmt.Errorf("%w: ask again for the replacement of %s", ErrStopping, r.Pod)
	}
	r.Requests = append(r.Requests, wish)
	if wish.Cause == roll.CauseSpec {
		outdated := func(q roll.Request) bool { return q.Cause == roll.CauseSpec && q.Roll != wish.Roll }
		Withdraw(l, r, outdated, roll.ReasonSuperseded, "a newer revision is wanted", now)
	}
	return nil
}

// repeats finds a roll that already asks the same of every target.
func repeats(l *roll.Ledger, request roll.Request, targets []Target) (string, bool) {
	var common []string
	for i, target := range targets {
		ids := rollsFor(l, target, target.wish(request))
		if i > 0 {
			ids = slices.DeleteFunc(ids, func(id string) bool { return !slices.Contains(common, id) })
		}
		if common = ids; len(common) == 0 {
			break
		}
	}
	if len(common) == 0 {
		return "", false
	}
	return common[0], true
}

// rollsFor lists the rolls with the same wish for the pod. A finished one counts only once the pod is gone.
func rollsFor(l *roll.Ledger, target Target, wish roll.Request) []string {
	var ids []string
	for r := range All(l) {
		if r.UID != target.UID || r.State.Finished() && !target.Gone {
			continue
		}
		for _, q := range r.Requests {
			if q.Cause == wish.Cause && q.Action == wish.Action && q.Force == wish.Force && q.Forces == wish.Forces && q.Key == wish.Key &&
				q.Requester == wish.Requester && q.OnBehalfOf == wish.OnBehalfOf {
				ids = append(ids, q.Roll)
			}
		}
	}
	return ids
}

func renew(l *roll.Ledger, id string, now time.Time) {
	for i := range l.Restarts {
		r := &l.Restarts[i]
		for j := range r.Requests {
			q := &r.Requests[j]
			if q.Roll == id && q.Cause == roll.CauseEviction && r.State.Waiting() && now.Sub(LastAsked(*q)) >= renewEvery {
				q.RenewedAt = new(Stamp(now))
			}
		}
	}
}

func load(l *roll.Ledger) int {
	open, n := openRolls(l), 0
	for r := range All(l) {
		for _, q := range r.Requests {
			if open[q.Roll] {
				n++
			}
		}
	}
	return n
}
