package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/standin"
)

const takeOver = "takeover"

// story is a cluster, and what it goes through before the usual rolls and drains. Faults land throughout.
type story struct {
	// name is the Kafka's, and pools are those whose spec the work may change.
	name   string
	pools  []string
	create func(context.Context, *cluster.Cluster) error
	steps  []step
	// accidents are further faults, which need this cluster.
	accidents []kind
	// settled, if set, waits at the end for what stands beside the cluster.
	settled func(*game, context.Context) error
	// alters, if set, blanks the parts of the cluster's identity that the steps are meant to change.
	alters func(*checks.Identity)
}

type step struct {
	name string
	take func(*game, context.Context, *rand.Rand) error
	// restarts names each pool once for each restart that its pods may have for the step.
	restarts []string
}

var stories map[string]story

// The steps lead back to the stories, so a plain initialiser would be a cycle.
func init() {
	stories = map[string]story{
		"": {pools: []string{"broker", "controller"}},
		"changes": {
			name: "changes", pools: []string{"broker", "controller"}, create: createChanging, accidents: accidents, settled: (*game).awaitConnect,
			steps: []step{
				{name: "a scale-up and a rebalance", take: (*game).growAndRebalance},
				{name: "a scale-down", take: (*game).shrink},
				{name: "a node's replacement", take: (*game).replaceNode},
			},
		},
		"migration": {
			name: "classic", pools: []string{"kafka"}, create: createOnZooKeeper, alters: withoutQuorum,
			steps: []step{
				{name: "work on ZooKeeper", take: (*game).workOnZooKeeper},
				{name: "a migration", take: (*game).migrate, restarts: []string{"kafka", "kafka"}},
				{name: "ZooKeeper's removal", take: (*game).leaveZooKeeper, restarts: []string{"controller", "zookeeper"}},
			},
		},
		takeOver: {
			name: standin.Name, pools: []string{standin.Pool}, create: createStrimzis,
			steps: []step{{name: "a take-over", take: (*game).takeOver, restarts: []string{standin.Pool}}},
		},
	}
}

// Stage makes a story's cluster, with demo.Topic. It first deletes the other stories' clusters, and any earlier one of
// its own; only the example is used again.
func Stage(ctx context.Context, kube *cluster.Kube, name string) (*cluster.Cluster, error) {
	s, known := stories[name]
	if !known {
		return nil, fmt.Errorf("there is no story %q: give changes, migration, takeover or none", name)
	}
	c, example := &cluster.Cluster{Kube: kube, Namespace: "chaos", Name: s.name}, demo.Cluster(kube)
	if err := c.Delete(ctx); err != nil {
		return nil, err
	}
	if s.create == nil {
		return example, demo.Create(ctx, example)
	}
	if err := errors.Join(example.Delete(ctx), s.create(ctx, c)); err != nil {
		return nil, err
	}
	return c, c.CreateTopic(ctx, demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}})
}

func (g *game) tell(ctx context.Context, random *rand.Rand) error {
	defer g.with(func(h *History) { g.step, h.untold = "", false })
	for _, s := range g.story.steps {
		g.say("Beginning %s", s.name)
		g.with(func(*History) { g.step = s.name })
		began := time.Now()
		if err := s.take(g, ctx, random); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		for i, pool := range s.restarts {
			g.allow(checks.Cause{At: began, Step: fmt.Sprint(s.name, " ", i+1), Pool: pool})
		}
	}
	return nil
}

// allow notes a step that ends now.
func (g *game) allow(cause checks.Cause) {
	cause.Until = time.Now()
	g.with(func(h *History) { h.Causes = append(h.Causes, cause) })
}

// drainMidway waits until a step has stopped a pod.
func (g *game) drainMidway(ctx context.Context, random *rand.Rand) error {
	g.awaitNextStop(ctx, random)
	return g.act(ctx, random, act{drains: 1})
}

func (g *game) annotate(ctx context.Context, annotation string) error {
	return g.kubectl(ctx, "", "annotate", "--overwrite", "kafka/"+g.Name, annotation)
}

// awaitStatus waits until the Kafka's status has a text at some path. That is printed between < and >.
func (g *game) awaitStatus(ctx context.Context, path, says string) error {
	return g.kubectl(ctx, says, "get", "kafka/"+g.Name, "-o", "jsonpath=<{.status."+path+"}>")
}

// inTurn stops at the first error.
func inTurn(work ...func() error) error {
	for _, do := range work {
		if err := do(); err != nil {
			return err
		}
	}
	return nil
}
