//go:build lab

package scenarios

import (
	"errors"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/demo"
)

// TestManualOperations runs the manual's procedures as they are written, but for the namespace, under traffic. Those that
// need an accident first are followed by the scenarios that cause one.
func TestManualOperations(t *testing.T) {
	const name = "my-cluster"
	c := fresh(t, name, strings.Replace(kafkaManifest(name, 3), kafkaSection, kafkaSection+"    version: 4.3.1\n", 1)+
		poolManifest(name, "broker", "broker", 3, "standard")+poolManifest(name, "controller", "controller", 1, "standard"))
	undoWithKubectl(t, "uncordon", "node-1")
	finishWrites, run := writeTo(t, c, demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}}), record(t, c)
	for _, step := range []struct{ page, heading, prints, leaves string }{
		{"troubleshooting", "# Troubleshooting", "Ready=True", ""},
		{"gitops", "# GitOps with Argo CD and Flux", "condition met", "Prune=false"},
		{"typos", "## Preview a change", "Kafka would delete records", ""},
		{"upgrades", "# Upgrading Kafka, Kubernetes and Ballast", "4 of 4 pods in sync", ""},
		{"upgrades", "## Upgrade Kafka", "condition met", "kafkaMetadataVersion: 4.4-"},
		{"upgrades", "## Upgrade Kubernetes", "node/node-1 drained", ""},
		{"scaling", "## Add or remove brokers", "scaled", ""},
		{"recovery", "## Recover from full disks", "condition met", "storage: 200Gi"},
		{"recovery", "## Back up a cluster", "", ""},
		{"recovery", "## Stop and start a whole cluster", "condition met", ""},
	} {
		var out string
		for _, block := range sectionCommands(t, step.page, step.heading) {
			out += followManual(t, strings.ReplaceAll(block, "-n kafka ", "-n "+c.Namespace+" "))
			must(t, c.WaitSettled(t.Context()))
		}
		expect(t, contains(out, step.prints))
		eventually(t, func() error {
			return contains(kubectl(t, "get", "kafkas,pvc", "-n", c.Namespace, "-o", "yaml"), step.leaves)
		})
	}
	waitForPods(t, c, 4)
	seen := finish(t, c, run)
	expect(t, errors.Join(checks.TrueHealth(seen), checks.NothingRemoved(seen)))
	finishWrites(t)
}
