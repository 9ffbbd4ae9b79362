package chaos

import (
	"context"
	"math/rand/v2"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/standin"
)

func createStrimzis(ctx context.Context, c *cluster.Cluster) error {
	return inTurn(
		func() error { return c.Kube.Lab.Install(ctx, "--set", "besideStrimzi=true") },
		func() error { return standin.Create(ctx, c) },
	)
}

func (g *game) takeOver(ctx context.Context, random *rand.Rand) error {
	const phase = `conditions[?(@.type=="Takeover")].reason`
	return inTurn(
		// The stand-in for Strimzi's operator is a bare pod, at which a drain would stop.
		func() error {
			return g.kubectl(ctx, "", "delete", "--ignore-not-found", "pod/strimzi-cluster-operator")
		},
		func() error { return g.kubectl(ctx, "", "label", "kafka/"+g.Name, "app.kubernetes.io/operator-") },
		func() error { return g.annotate(ctx, "ballast.io/adopt=start") },
		func() error { return g.awaitStatus(ctx, phase, "Restarting") },
		func() error { return g.drainMidway(ctx, random) },
		func() error { return g.awaitStatus(ctx, phase, "Trial") },
		func() error { return g.annotate(ctx, "ballast.io/adopt=finish") },
		func() error {
			return g.kubectl(ctx, `"phase":"Finished"`, "get", "configmap/"+g.Name+"-kafka-takeover", "-o", "jsonpath={.data.*}")
		},
	)
}
