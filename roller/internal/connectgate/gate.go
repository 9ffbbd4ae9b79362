// Package connectgate is the gate of Kafka Connect: it says whether a worker may stop, and whether its group has recovered.
// It is pure, and never looks at Kafka.
package connectgate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/connect"
)

// Worker is the one role.
const Worker plan.Roles = 1

// EvictionWait is the longest that an eviction waits for the group, which may itself be waiting for a broker on the same node.
const EvictionWait = time.Minute

// oldWorkerWait is how long after a worker's start a rollout waits for tasks that neither run nor have failed.
const oldWorkerWait = 90 * time.Second

// mostRemembered bounds what a restart adds to the ledger. With more than that not running, none is waited for.
const mostRemembered, all = 100, "*"

// Look is what the workers said.
type Look struct {
	// Workers holds, by pod, why one that was asked is not healthy, or "".
	Workers map[string]string
	// Parts are the connectors and tasks, in order. Unseen says why they are not known.
	Parts  []connect.Part
	Unseen string
}

// Answers implements plan.Look.
func (l *Look) Answers(p *plan.Pod) bool {
	failure, asked := l.Workers[p.Name]
	return asked && failure == ""
}

// Gate implements plan.Look.
func (l *Look) Gate(r *plan.Roster) plan.Gate { return gate{r, l} }

type gate struct {
	*plan.Roster
	look *Look
}

func (g gate) healthy(p *plan.Pod) bool { return g.State(p).Staying() && g.look.Answers(p) }

// MayStop lets a worker that serves nothing go at once, and any other while the group can take its tasks.
func (g gate) MayStop(p *plan.Pod, stop plan.Stop) plan.Verdict {
	if !g.healthy(p) {
		if !stop.Evicted && p.Listening {
			// The kubelet finds it well, so the fault may be on our side, and we could not see it come back.
			return plan.Wait(roll.ReasonWorkers, "%s cannot be reached: %s", p.Name, g.look.Workers[p.Name])
		}
		return plan.Verdict{}
	}
	var others, down []string
	for i := range g.Pods {
		other := &g.Pods[i]
		if other.Name == p.Name || other.Wanted == "" {
			continue
		}
		if why := g.Broke(other); why != "" && !stop.Evicted && stop.Action != roll.ActionRemove {
			return plan.Wait(roll.ReasonTaskFailed, "since the restart of %s, %s", other.Name, why)
		}
		if others = append(others, other.Name); !g.healthy(other) {
			down = append(down, other.Name)
		}
	}
	switch {
	case len(others) == 0 && stop.Action != roll.ActionRemove:
		return plan.Verdict{Warning: "no connector runs while " + p.Name + ", the only worker, is down"}
	case len(others) > 0 && len(down) == len(others):
		return plan.Wait(roll.ReasonWorkers, "waiting for %s: no other worker could take the tasks of %s", some(down), p.Name)
	}
	return plan.Verdict{}
}

// runs reports whether a part is as its connector's state asks, on a worker that is there. A worker that was killed
// leaves its last states behind.
func (g gate) runs(part connect.Part) bool {
	host := g.host(part)
	return slices.Contains([]string{connect.Running, connect.Paused, connect.Stopped}, part.State) && (host == nil || g.healthy(host))
}

// host is the worker that last reported a part, or nil.
func (g gate) host(part connect.Part) *plan.Pod {
	name, _, _ := strings.Cut(part.WorkerID, ".")
	if i := slices.IndexFunc(g.Pods, func(p plan.Pod) bool { return p.Name == name }); i >= 0 {
		return &g.Pods[i]
	}
	return nil
}

// Unwell lists the parts that do not run, and that the worker's return is therefore not judged by.
func (g gate) Unwell(*plan.Pod) (names []string) {
	for _, part := range g.look.Parts {
		if !g.runs(part) {
			names = append(names, part.Name)
		}
	}
	if len(names) > mostRemembered || g.look.Unseen != "" {
		return []string{all}
	}
	return names
}

// missed are the parts that ran before the pod's restart and now do not: those that have failed, and the rest.
func (g gate) missed(p *plan.Pod) (failed, away []string) {
	restart := g.UnderWay(p)
	if restart == nil || slices.Contains(restart.Unwell, all) {
		return nil, nil
	}
	for _, part := range g.look.Parts {
		switch host := g.host(part); {
		case g.runs(part) || slices.Contains(restart.Unwell, part.Name):
		case part.State != connect.Failed:
			away = append(away, part.Name)
		// It failed on the old revision, perhaps for want of the new one: a password that was changed, say.
		case host != nil && host.Name != p.Name && host.Outdated():
		// A drain has no use for the news, and changed nothing that could be the cause.
		case !slices.ContainsFunc(restart.Requests, func(q roll.Request) bool { return q.Cause == roll.CauseEviction }) || p.Revision != restart.Revision:
			failed = append(failed, part.Name)
		}
	}
	return failed, away
}

// Broke does not give the cause, which may hold a secret.
func (g gate) Broke(p *plan.Pod) string {
	if failed, _ := g.missed(p); len(failed) > 0 && g.healthy(p) {
		return some(failed) + " failed; the connector's status has the cause"
	}
	return ""
}

func (g gate) Lag(p *plan.Pod) string {
	_, away := g.missed(p)
	switch phase := g.State(p).Phase; {
	case phase == plan.Missing:
		return "the pod does not exist"
	case phase == plan.Leaving:
		return "the pod is terminating"
	case phase == plan.NotRunning:
		return cmp.Or(p.Unschedulable, p.Failing, "the worker's container is not running yet")
	case !g.healthy(p):
		return "the worker is not in its group: " + cmp.Or(g.look.Workers[p.Name], "it has only just started")
	case g.look.Unseen != "":
		return "the connectors cannot be read: " + g.look.Unseen
	case len(away) > 0 && !g.heldByOldWorker(p):
		return "waiting for " + some(away) + " to run again"
	}
	return g.Broke(p)
}

// heldByOldWorker reports whether the tasks have had their time, and may be with a worker that needs the new revision to
// start them. One whose password has been changed stays in its group, takes tasks, and cannot report on them.
func (g gate) heldByOldWorker(p *plan.Pod) bool {
	return g.Now.Sub(p.Since) > oldWorkerWait+p.Patience && slices.ContainsFunc(g.Pods, func(o plan.Pod) bool { return o.Name != p.Name && o.Outdated() })
}

func (gate) Progress(*plan.Pod) string { return "the worker is starting" }

func (gate) Impaired(*plan.Pod) bool { return false }

// NeedsRepair is for a worker that runs and is not ready, as when its password has been changed.
func (g gate) NeedsRepair(p *plan.Pod) bool {
	return p.Outdated() && p.Running && !p.Listening && !g.look.Answers(p)
}

func (gate) Place(*plan.Pod) plan.Place { return plan.Place{Group: 1} }

func (gate) Conflict(_ *plan.Pod, batch []*plan.Pod) *plan.Pod { return batch[0] }

func (gate) Closing(*plan.Pod) time.Duration { return 0 }

func (gate) Outage(*plan.Pod) plan.Verdict { return plan.Verdict{} }
func (gate) HandBack(*plan.Pod) string     { return "" }
func (gate) Vote(*plan.Pod) plan.Vote      { return plan.NeverVotes }
func (gate) MayJoin(*plan.Pod) plan.Verdict {
	return plan.Wait(roll.ReasonQuorum, "a worker has no vote")
}
func (gate) Changed(*plan.Pod) {}

func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
