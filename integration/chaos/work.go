package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"google.golang.org/grpc/metadata"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/lab"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/names"
)

// actLimit only bounds a failure. Faults keep landing while an act lasts, so it is longer than cluster.Patience.
const actLimit = 10 * time.Minute

// act is work that starts together.
type act struct{ drains, rollouts, requests int }

var acts = []act{
	{drains: 1, rollouts: 1, requests: 1},
	{drains: 1}, {drains: 1}, {drains: 2}, {drains: 1, requests: 2}, {rollouts: 1}, {requests: 2}, {rollouts: 1, requests: 1},
}

// work tells the story, and then starts each act as soon as the last has stopped its pods, so that there is never a quiet
// moment. The first has some of everything.
func (g *game) work(ctx context.Context, random *rand.Rand, goOn func() bool) error {
	token, err := cluster.Kubectl(ctx, "", "create", "token", "ballast-cli", "-n", lab.Namespace, "--audience", names.RollerAudience, "--duration=24h")
	if err != nil {
		return err
	}
	ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+strings.TrimSpace(token))
	if err := g.tell(ctx, random); err != nil {
		return err
	}
	for next := acts[0]; goOn() && err == nil; next = pick(random, acts) {
		err = g.act(ctx, random, next)
	}
	return err
}

func (g *game) act(ctx context.Context, random *rand.Rand, a act) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, node := range random.Perm(len(lab.Nodes))[:a.drains] {
		group.Go(func() error { return g.drain(ctx, lab.Nodes[node].Name(), nil) })
	}
	for range a.rollouts {
		pool := pick(random, g.story.pools)
		group.Go(func() error { return g.rollOut(ctx, pool) })
	}
	serving := slices.DeleteFunc(g.run.SoFar().Pods, func(p checks.Pod) bool { return p.Ready.IsZero() || !p.Stopped.IsZero() })
	for range min(a.requests, len(serving)) {
		pod := pick(random, serving)
		group.Go(func() error { return g.request(ctx, pod) })
	}
	return group.Wait()
}

func (g *game) rollOut(ctx context.Context, pool string) error {
	g.say("Changing the spec of the pool %s", pool)
	cause := checks.Cause{At: time.Now(), Pool: pool, Mark: time.Now().UnixMilli()}
	if err := cluster.Eventually(ctx, func() error { return g.MarkPool(ctx, pool, cause.Mark) }); err != nil {
		return err
	}
	return g.await(ctx, cause)
}

// request repeats its call until that is accepted, as the API tells programs to.
func (g *game) request(ctx context.Context, pod checks.Pod) error {
	g.say("Asking the API to restart %s", pod.Name)
	cause := checks.Cause{At: time.Now(), UID: pod.UID}
	err := cluster.Eventually(ctx, func() error {
		if checks.EveryCauseIsServed(g.run.SoFar(), []checks.Cause{cause}) == nil {
			return nil
		}
		ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
		defer cancel()
		conn, err := g.Kube.DialRoller(ctx)
		if err != nil {
			return err
		}
		defer conn.Close()
		_, err = rollerv1.NewRollerServiceClient(conn).RequestRoll(ctx, &rollerv1.RequestRollRequest{
			Namespace: g.Namespace, Cluster: g.Name, Pods: []*rollerv1.PodRef{{Name: pod.Name, Uid: pod.UID}}, Reason: "chaos",
		})
		return err
	})
	if err != nil {
		return fmt.Errorf("requesting the restart of %s: %w", pod.Name, err)
	}
	return g.await(ctx, cause)
}

func (g *game) await(ctx context.Context, cause checks.Cause) error {
	g.with(func(h *History) { h.Causes = append(h.Causes, cause) })
	return until(ctx, func() error { return checks.EveryCauseIsServed(g.run.SoFar(), []checks.Cause{cause}) })
}

// drain runs kubectl again only where kubectl itself gives up: on a restart of the API server, and on a pod with no owner.
// What is to be done while the node is empty may be nil.
func (g *game) drain(ctx context.Context, node string, whileEmpty func() error) (err error) {
	g.say("Draining %s", node)
	cause := checks.Cause{At: time.Now(), Node: node}
	g.with(func(*History) { g.draining++ })
	var outcome checks.Drain
	for again := true; again && err == nil; {
		began := time.Now()
		outcome = demo.Outcome(node, cluster.StartDrain(ctx, node, "--timeout="+actLimit.String()))
		g.with(func(h *History) {
			again = outcome.Failure != "" && outcome.Took < actLimit && slices.ContainsFunc(h.Faults, func(f Fault) bool {
				orphaned := f.Target == podSets && time.Since(f.At) < cluster.Patience && strings.Contains(outcome.Failure, "declare no controller")
				return orphaned || f.Kind == apiServerRestart && (f.Ended.IsZero() || f.Ended.After(began))
			})
			if again {
				h.Repeats++
			}
		})
		if again {
			sleep(ctx, time.Second)
			err = cluster.Eventually(ctx, func() error { _, err := cluster.Kubectl(ctx, "", "get", "--raw", "/readyz"); return err })
		}
	}
	g.with(func(*History) { g.draining-- })
	if whileEmpty != nil && err == nil && outcome.Failure == "" {
		err = whileEmpty()
	}
	always := context.WithoutCancel(ctx)
	err = errors.Join(err, cluster.Eventually(always, func() error { _, err := cluster.Kubectl(always, "", "uncordon", node); return err }))
	cause.Until, outcome.Took = time.Now(), time.Since(cause.At)
	g.with(func(h *History) { h.Causes, h.Drains = append(h.Causes, cause), append(h.Drains, outcome) })
	g.say("The drain of %s has ended, after %s", node, outcome.Took.Round(time.Second))
	return errors.Join(err, checks.DrainsFinish(outcome))
}
