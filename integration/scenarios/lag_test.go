//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

func TestLagAgreesWithKafkasTool(t *testing.T) {
	t.Parallel()
	const name = "my-cluster"
	c := fresh(t, name, combined(name, 2, "standard"))
	run, client := record(t, c), login{servers: c.Bootstrap(9092)}
	followManual(t, strings.ReplaceAll(strings.Join(sectionCommands(t, "monitoring", "## Consumer lag"), ""), "-n kafka ", "-n "+c.Namespace+" "))
	write := func(topic string, partition, count int) {
		_, err := client.kcat(t, strings.Repeat("x\n", count), "-P", "-t", topic, "-p", fmt.Sprint(partition))
		must(t, err)
	}
	for _, topic := range []string{"orders", "test-orders"} {
		must(t, c.CreateTopic(t.Context(), topic, [][]int32{{0, 1}, {1, 0}}))
		write(topic, 0, 30)
		write(topic, 1, 5)
	}
	consumer := func(group, protocol string, more ...string) *exec.Cmd {
		tool, err := lab.KafkaTool(t.Context(), "4.4.0", "org.apache.kafka.tools.consumer.ConsoleConsumer", append(more, "--bootstrap-server", client.servers,
			"--topic", "orders", "--from-beginning", "--group", group, "--command-property", "group.protocol="+protocol)...)
		must(t, err)
		return tool
	}
	_, err := output(consumer("behind", "classic", "--max-messages", "35"), "")
	must(t, err)
	write("orders", 0, 7)
	write("orders", 1, 200)
	live := consumer("live", "consumer")
	must(t, live.Start())
	t.Cleanup(func() { _ = live.Wait() }) // It is killed when the test ends.

	eventually(t, func() error {
		metrics, err := scrapeExporter(t, c)
		err = errors.Join(err, contains(metrics, `kafka_consumergroup_lag_sum{consumergroup="behind",topic="orders"} 207`, `kafka_consumergroup_members{consumergroup="live"} 1`,
			`kafka_consumergroup_lag_sum{consumergroup="live",topic="orders"} 0`, `kafka_topic_partition_in_sync_replica{partition="1",topic="orders"} 2`, "kafka_brokers{} 2"))
		if err != nil || strings.Contains(metrics, "test-orders") {
			return errors.Join(err, errors.New("or an excluded topic is shown"))
		}
		rows := 0
		for line := range strings.Lines(kafkaTool(t, "org.apache.kafka.tools.consumer.group.ConsumerGroupCommand", "--bootstrap-server", client.servers, "--describe", "--all-groups")) {
			if f := strings.Fields(line); len(f) >= 6 && f[1] == "orders" {
				rows++
				labels := fmt.Sprintf(`partition=%q,topic="orders"} `, f[2])
				group := fmt.Sprintf("{consumergroup=%q,", f[0]) + labels
				err = errors.Join(err, contains(metrics, "_current_offset"+group+f[3]+"\n", "kafka_topic_partition_current_offset{"+labels+f[4]+"\n", "_lag"+group+f[5]+"\n"))
			}
		}
		if rows != 4 {
			return fmt.Errorf("Kafka's tool has %d rows", rows)
		}
		return err
	})

	patch(t, c, `{"spec": {"kafkaExporter": null}}`)
	eventually(t, func() error { return noneLeft(kubectl(t, "get", "deployments", "-n", c.Namespace, "-o", "name")) })
	expect(t, checks.OneRestartPerCause(finish(t, c, run)))
}

func scrapeExporter(t *testing.T, c *cluster.Cluster) (string, error) {
	address := kubectl(t, "get", "pods", "-n", c.Namespace, "-l", "strimzi.io/name="+c.Name+"-kafka-exporter", "-o", "jsonpath={.items[*].status.podIP}")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+address+":9404/metrics", nil)
	must(t, err)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}
