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

// Pod is one pod of a request.
type Pod struct {
	Name string
	UID  types.UID
	Node string
	// Gone says that no pod has this UID any more.
	Gone bool
	// Key and Reason are this pod's own.
	Key, Reason string
	// Forces is the queued action that the request forces, if any.
	Forces roll.Action
	// PVCs are those to replace, sorted.
	PVCs []string
}

// Add queues a request for each pod and returns the id of the roll that stands for it: that of an earlier request
// if this one only repeats it, and request.Roll otherwise. On an error the ledger must be thrown away.
func Add(l *roll.Ledger, request roll.Request, pods []Pod) (string, error) {
	now := request.At.Time
	if id, repeated := repeats(l, request, pods); repeated {
		renew(l, id, now)
		return id, nil
	}
	id := ""
	for _, pod := range pods {
		asked := pod.own(request)
		// The operator names all pods that still need a restart each time, so only those that are new make a new roll.
		if earlier := rollsFor(l, pod, asked); len(earlier) > 0 && (pod.Gone || request.Cause != roll.CauseAPI) {
			if id == "" {
				id = earlier[0]
			}
			continue
		}
		if pod.Gone {
			return "", fmt.Errorf("%w: %s with UID %s", ErrGone, pod.Name, pod.UID)
		}
		if err := join(l, pod, asked, now); err != nil {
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

// own is the request with what the pod adds to it.
func (p Pod) own(request roll.Request) roll.Request {
	request.Key, request.Forces, request.PVCs = p.Key, p.Forces, p.PVCs
	if p.Reason != "" {
		request.Reason = p.Reason
	}
	return request
}

func join(l *roll.Ledger, pod Pod, asked roll.Request, now time.Time) error {
	i := slices.IndexFunc(l.Restarts, func(r roll.Restart) bool { return r.UID == pod.UID })
	if asked.Forces != "" && (i < 0 || !asksFor(l.Restarts[i].Requests, asked.Forces)) {
		return fmt.Errorf("%w: no %s of %s is queued", ErrNotQueued, asked.Forces, pod.Name)
	}
	if i < 0 {
		l.Restarts = append(l.Restarts, roll.Restart{
			Pod: pod.Name, UID: pod.UID, Node: pod.Node, Requests: []roll.Request{asked},
			State: roll.Queued, Since: Stamp(now),
		})
		return nil
	}
	r := &l.Restarts[i]
	// A pod that is already going may as well stay away.
	if r.State.UnderWay() && asked.Action != roll.ActionStop && (strength(asked.Action) > strength(r.Action) || asked.Action.Wipes() && !wipesAll(r, asked)) {
		return fmt.Errorf("%w: ask again for the replacement of %s", ErrStopping, r.Pod)
	}
	r.Requests = append(r.Requests, asked)
	if asked.Cause == roll.CauseSpec {
		outdated := func(q roll.Request) bool { return q.Cause == roll.CauseSpec && q.Roll != asked.Roll }
		Withdraw(l, r, outdated, roll.ReasonSuperseded, "a newer revision is wanted", now)
	}
	return nil
}

// wipesAll reports whether a restart that is under way takes every volume that a request is about.
func wipesAll(r *roll.Restart, asked roll.Request) bool {
	spared := func(pvc string) bool { return !slices.Contains(Replaced(r), pvc) }
	return r.Action != roll.ActionStop && (r.Action != roll.ActionReplaceVolumes || !slices.ContainsFunc(asked.PVCs, spared))
}

// repeats finds a roll that already asks the same of every pod.
func repeats(l *roll.Ledger, request roll.Request, pods []Pod) (string, bool) {
	var common []string
	for i, pod := range pods {
		ids := rollsFor(l, pod, pod.own(request))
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

// rollsFor lists the rolls with the same request for the pod. A finished one counts only once the pod is gone.
func rollsFor(l *roll.Ledger, pod Pod, asked roll.Request) []string {
	var ids []string
	for r := range All(l) {
		if r.UID != pod.UID || r.State.Finished() && !pod.Gone {
			continue
		}
		for _, q := range r.Requests {
			if q.Cause == asked.Cause && q.Action == asked.Action && q.Force == asked.Force && q.Forces == asked.Forces && q.Key == asked.Key && slices.Equal(q.PVCs, asked.PVCs) &&
				q.Requester == asked.Requester && q.OnBehalfOf == asked.OnBehalfOf {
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
