//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func TestMirrorMakerMovesAConsumer(t *testing.T) {
	manifest := func(name string) string {
		return withUsers(kafkaManifest(name, 1)+poolManifest(name, name, "broker, controller", 1, "standard"), name, name+"-mirror")
	}
	from := create(t, "old", manifest("old")+"---"+manifest("new"))
	to := &cluster.Cluster{Kube: kube, Namespace: from.Namespace, Name: "new"}
	must(t, errors.Join(from.WaitSettled(t.Context()), to.WaitSettled(t.Context()), from.CreateTopic(t.Context(), "orders", [][]int32{{0}})))
	m := workers{from, roll.Target{Kind: roll.KindMirrorMaker, Name: "move"}}
	kcat := func(c *cluster.Cluster, input string, args ...string) []string {
		t.Helper()
		out, err := output(exec.CommandContext(t.Context(), "kcat", append([]string{"-q", "-b", c.Bootstrap(9092)}, args...)...), input)
		must(t, err)
		return strings.Fields(out)
	}
	var all []string
	produce := func(count int) {
		for range count {
			all = append(all, fmt.Sprint("order-", len(all)))
		}
		kcat(from, strings.Join(all[len(all)-count:], "\n")+"\n", "-P", "-t", "orders")
	}
	steps := sectionCommands(t, "mirror-maker", "## Move clients to another cluster")
	follow := func(step int) { followManual(t, strings.ReplaceAll(steps[step], "-n kafka", "-n "+from.Namespace)) }

	produce(600)
	read := kcat(from, "", "-G", "shop", "-e", "-X", "auto.offset.reset=earliest", "orders")
	follow(0)
	produce(400)
	eventually(t, func() error {
		copied, err := records(t.Context(), to, "orders", "%s")
		offsets, toolErr := runTool(t.Context(), "", "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand", "--bootstrap-server", to.Bootstrap(9092), "--describe", "--group", "shop")
		return errors.Join(err, toolErr, contains(fmt.Sprint(len(copied), " copied ", offsets), "1000 copied", "orders"))
	})
	// Without the copied offset it would start at the end.
	again := kcat(to, "", "-G", "shop", "-e", "-X", "auto.offset.reset=latest", "orders")
	if missed := slices.DeleteFunc(slices.Clone(all), func(order string) bool { return slices.Contains(read, order) || slices.Contains(again, order) }); len(missed) > 0 {
		t.Errorf("the consumer missed %d records, from %s", len(missed), missed[0])
	}
	t.Logf("the consumer read %d records from the old cluster and %d from the new, of %d", len(read), len(again), len(all))

	stored, err := records(t.Context(), to, "move-configs", "%s")
	if password := string(secretData(t, from, "old-mirror")["password"]); err != nil || strings.Contains(strings.Join(stored, ""), password) {
		t.Errorf("the connectors' stored configs hold a password, or cannot be read: %v", err)
	}
	m.kubectl(t, "annotate", m.resource(), "strimzi.io/restart-connector=old->new.Source")
	m.await(t, m.resource(), "names none of the connectors")

	// The same in the older form, with a heartbeat and no checkpoints, restarts nothing.
	before := m.settle(t)
	spec := m.kubectl(t, "get", m.resource(), "-o", "jsonpath={.spec.target}")
	source := m.kubectl(t, "get", m.resource(), "-o", "jsonpath={.spec.mirrors[0].source}")
	group := `"group.id":"move","config.storage.topic":"move-configs","offset.storage.topic":"move-offsets","status.storage.topic":"move-status",`
	spec = regexp.MustCompile(`"(groupId|\w+StorageTopic)":"[^"]*",`).ReplaceAllString(strings.Replace(spec, `"config":{`, `"config":{`+group, 1), "")
	m.patch(t, m.resource(), `{"spec": {"target": null, "connectCluster": "new", "clusters": [`+source+`,`+spec+`], "mirrors": [{"sourceCluster": "old", "targetCluster": "new",
		"heartbeatConnector": {"config": {"heartbeats.topic.replication.factor": 1}}}]}}`)
	m.await(t, m.resource(), isReady, "MirrorHeartbeatConnector\",\"tasks")
	eventually(t, func() error {
		left, err := m.api().Connectors(t.Context())
		return errors.Join(err, contains(fmt.Sprint(slices.Collect(maps.Keys(left))), "[old->new.MirrorHeartbeatConnector]"))
	})
	if survivors(before, m.settle(t)) != 1 {
		t.Error("the other form of the same clusters has restarted the worker")
	}
	follow(1)
}
