//go:build lab

package scenarios

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestOnlyWatchedNamespacesAreServed(t *testing.T) {
	const placeholder = "{apiVersion: v1, kind: ConfigMap, metadata: {name: placeholder}}"
	first, second, unwatched := shared(t), create(t, "second", placeholder), create(t, "unwatched", placeholder)
	run := record(t, first)
	reinstall(t, "--set", "watchAnyNamespace=false",
		"--set", fmt.Sprintf("watchNamespaces={%s,%s}", first.Namespace, second.Namespace),
		"--set-json", `extraEnvs=[{"name": "TEAM", "value": "data, $platform"}]`)

	values := kubectl(t, "get", "deployments", "-n", lab.Namespace, "-o",
		`jsonpath={range .items[*]}{.spec.template.spec.containers[0].env[?(@.name=="TEAM")].value}{"\n"}{end}`)
	if values != strings.Repeat("data, $platform\n", 3) {
		t.Errorf("the three services have TEAM set to %q", values)
	}

	// By the time that the later cluster is up, the earlier one has had its chance.
	must(t, unwatched.Apply(t.Context(), combined(unwatched.Name, 1, "standard")))
	must(t, second.Apply(t.Context(), combined(second.Name, 1, "standard")))
	must(t, second.WaitSettled(t.Context()))
	kafka, err := unwatched.Kafka(t.Context())
	must(t, err)
	if made := kubectl(t, "get", "pods,services,secrets,strimzipodsets", "-n", unwatched.Namespace, "-o", "name"); made != "" || len(kafka.Status.Conditions) > 0 {
		t.Errorf("the unwatched namespace has %q and the conditions %+v", made, kafka.Status.Conditions)
	}
	kubectl(t, "delete", "kafka", unwatched.Name, "-n", unwatched.Namespace)

	// The drain cleaner and the roller serve both namespaces too: a dry run is answered with the roller's plan.
	node := pods(t, second)[0].Spec.NodeName
	dry := drain(t, node, "--dry-run=server", "--pod-selector", names.LabelCluster)
	must(t, checks.DrainsFinish(demo.Outcome(node, dry)))
	expect(t, contains(dry.Output(), "Warning"))
	expect(t, contains(plugin(t, first, "status"), "my-cluster-broker-0"))
	expect(t, contains(plugin(t, second, "status"), "second-node-0"))

	// Nor is an upgrade of Ballast a cause for a restart.
	verify(t, first, run)
}
