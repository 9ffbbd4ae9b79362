//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/images"
)

// throttledFor writes 3 MB, and returns the longest that Kafka told the producer to wait, in milliseconds.
func throttledFor(t *testing.T, c *cluster.Cluster) float64 {
	t.Helper()
	out := kafkaTool(t, "ProducerPerformance", "--topic", "quota", "--num-records", "3000", "--record-size", "1000", "--throughput", "-1",
		"--print-metrics", "--bootstrap-server", c.Bootstrap(9092))
	found := regexp.MustCompile(`produce-throttle-time-max\S*\s*: (\S+)`).FindStringSubmatch(out)
	if found == nil {
		t.Fatalf("no time is in:\n%s", out)
	}
	longest, err := strconv.ParseFloat(found[1], 64)
	must(t, err)
	t.Logf("throttled for up to %.0f ms: %s", longest, regexp.MustCompile(`3000 records sent.*?\)`).FindString(out))
	return longest
}

func TestTieredStorageAndQuotas(t *testing.T) {
	t.Parallel()
	undoWithKubectl(t, "delete", "namespace", "tiered", "--ignore-not-found")
	c := &cluster.Cluster{Kube: kube, Namespace: "tiered", Name: "tiered"}
	jar, err := images.Plugin(t.Context(), images.LocalTieredStorage)
	must(t, err)
	followManual(t, "cp "+jar+" .\n"+sectionCommands(t, "broker-plugins", "## Tiered storage")[0])
	const first = "00000000000000000000"
	eventually(t, func() error {
		local, remote, _ := strings.Cut(kubectl(t, "exec", "-n", c.Namespace, "tiered-node-0", "-c", "kafka", "--",
			"sh", "-c", "cd /var/lib/kafka/data; ls kafka-log0/archive-0; echo REMOTE; ls -R remote"), "REMOTE")
		if strings.Contains(local, first+".log\n") {
			return errors.New("the first segment is still on the broker: " + local + remote)
		}
		return contains(remote, first)
	})
	readBack := func() {
		eventually(t, func() error {
			out, err := login{servers: c.Bootstrap(9092)}.kcat(t, "", "-C", "-t", "archive", "-e", "-q")
			if lines := strings.Fields(out); err == nil && (len(lines) != 500000 || lines[0] != "1") {
				t.Fatalf("%d records were read back", len(lines))
			}
			return err
		})
	}
	plugin(t, c, "roll")
	readBack()

	if throttledFor(t, c) > 0 {
		t.Error("a producer was throttled with no quota")
	}
	run := record(t, c)
	followManual(t, sectionCommands(t, "broker-plugins", "## Quotas")[0])
	if must(t, c.WaitSettled(t.Context())); throttledFor(t, c) == 0 {
		t.Error("the default quota did not throttle")
	}
	patch(t, c, `{"spec": {"kafka": {"quotas": {"producerByteRate": "1M"}}}}`)
	awaitConditions(t, c, `quotas.producerByteRate: "1M" is not a number`)
	patch(t, c, `{"spec": {"kafka": {"quotas": null}}}`)
	if verify(t, c, run); throttledFor(t, c) > 0 {
		t.Error("the default quota has outlived its field")
	}

	patch(t, c, `{"spec": {"kafka": {"quotas": {"type": "strimzi", "producerByteRate": 100000, "minAvailableRatioPerVolume": 0.001}}}}`)
	if must(t, c.WaitSettled(t.Context())); throttledFor(t, c) == 0 {
		t.Error("Strimzi's plugin did not throttle")
	}

	run = record(t, c)
	patch(t, c, `{"spec": {"kafka": {"tieredStorage": null}}}`)
	awaitConditions(t, c, "tieredStorage stays, since the old records of archive would be out of reach")
	readBack()
	kubectl(t, "delete", "kafkatopic", "archive", "-n", c.Namespace)
	awaitStops(t, run, 1)
	verify(t, c, run, "tiered-node-0")
}

func TestJMXReporterAndSidecars(t *testing.T) {
	t.Parallel()
	c := fresh(t, "watched", combined("watched", 1, "local"))
	inThisCluster := strings.NewReplacer("my-cluster", c.Name, "-n kafka", "-n "+c.Namespace, "kafkanodepool broker", "kafkanodepool node", "-broker-0", "-node-0",
		"busybox:1.37", "docker.io/apache/kafka:4.4.0")
	follow := func(page, heading string, block int) string {
		return followManual(t, inThisCluster.Replace(sectionCommands(t, page, heading)[block]))
	}
	follow("monitoring", "## Strimzi's metrics reporter", 0)
	follow("monitoring", "## Remote JMX", 0)
	follow("configuration", "## Sidecars and init containers", 0)
	must(t, c.WaitSettled(t.Context()))
	expect(t, contains(kubectl(t, "logs", "-n", c.Namespace, "watched-node-0", "-c", "disk"), "/data"))

	metrics := kubectl(t, "get", "--raw", "/api/v1/namespaces/"+c.Namespace+"/pods/watched-node-0:9404/proxy/metrics")
	if expect(t, contains(metrics, "kafka_server_replicamanager_leadercount")); strings.Contains(metrics, "kafka_network_") {
		t.Error("a metric is served that the allowList leaves out")
	}

	login := strings.Fields(follow("monitoring", "## Remote JMX", 1))
	askJMX := func(password string) (string, error) {
		return output(jdkTool(t, "java", "org.apache.kafka.tools.JmxTool", "--one-time", "true", "--object-name", "kafka.server:type=KafkaServer,name=BrokerState", "--jmx-auth-prop", login[0]+"="+password,
			"--jmx-url", fmt.Sprintf("service:jmx:rmi:///jndi/rmi://watched-node-0.watched-kafka-brokers.%s.svc:9999/jmxrmi", c.Namespace)), "")
	}
	out, err := askJMX(login[1])
	expect(t, errors.Join(err, contains(out, "BrokerState:Value")))
	_, err = askJMX("guess")
	refused(t, "a wrong password for JMX", err, "Authentication failed")

	run := record(t, c)
	sidecars := func(text string) {
		kubectl(t, "patch", "kafkanodepool", "node", "-n", c.Namespace, "--type=merge", "-p", `{"spec": {"template": {"pod": {"metadata": {"annotations": {"ballast.io/sidecars": `+text+`}}}}}}`)
	}
	sidecars(`"[{name: disk, image: a, comand: [df]}]"`)
	awaitConditions(t, c, "a container has no field [0].comand")
	patch(t, c, `{"spec": {"kafka": {"jmxOptions": null, "metricsConfig": null}}}`)
	sidecars("null")
	verify(t, c, run, "watched-node-0")
	eventually(t, func() error {
		_, err := cluster.Kubectl(t.Context(), "", "get", "secret", "watched-kafka-jmx", "-n", c.Namespace)
		return contains(fmt.Sprint(err), "NotFound")
	})
}
