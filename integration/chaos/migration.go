package chaos

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/names"
)

func createOnZooKeeper(ctx context.Context, c *cluster.Cluster) error {
	for _, example := range []string{"zookeeper.yaml", "migration-pools.yaml"} {
		manifest, err := os.ReadFile(filepath.Join(c.Kube.Lab.Source, "examples", example))
		if err != nil {
			return err
		}
		if err := inTurn(func() error { return c.Apply(ctx, string(manifest)) }, func() error { return c.WaitSettled(ctx) }); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) workOnZooKeeper(ctx context.Context, random *rand.Rand) error {
	return inTurn(func() error { return g.act(ctx, random, acts[0]) }, func() error { return g.act(ctx, random, act{drains: 2}) })
}

func (g *game) migrate(ctx context.Context, random *rand.Rand) error {
	return inTurn(
		func() error { return g.annotate(ctx, "strimzi.io/kraft=migration") },
		func() error { return g.drainMidway(ctx, random) },
		func() error { return g.awaitStatus(ctx, "kafkaMetadataState", "KRaftPostMigration") },
	)
}

func (g *game) leaveZooKeeper(ctx context.Context, _ *rand.Rand) error {
	g.with(func(h *History) {
		h.retired = time.Now()
		for member := range 3 {
			h.Replaced = append(h.Replaced, fmt.Sprintf("data-%s-zookeeper-%d", g.Name, member))
		}
	})
	return inTurn(
		func() error { return g.annotate(ctx, "strimzi.io/kraft=enabled") },
		func() error { return g.awaitStatus(ctx, "kafkaMetadataState", "<KRaft>") },
		func() error {
			return g.kubectl(ctx, "", "wait", "--for=delete", "pods", "--selector", names.LabelComponent+"="+names.ZooKeeper)
		},
		func() error {
			return g.kubectl(ctx, "", "patch", "kafka/"+g.Name, "--type=merge", "-p", `{"spec": {"zookeeper": null}}`)
		},
	)
}

// withoutQuorum leaves the brokers, but for their meta.properties, which Kafka rewrites for KRaft.
func withoutQuorum(identity *checks.Identity) {
	identity.Quorum = "either"
	maps.DeleteFunc(identity.NodeIDs, func(pool string, _ []int32) bool { return pool == names.ZooKeeper || pool == "controller" })
	for name, volume := range identity.Volumes {
		volume.Format = ""
		if identity.Volumes[name] = volume; !strings.Contains(name, "-kafka-") {
			delete(identity.Volumes, name)
		}
	}
}
