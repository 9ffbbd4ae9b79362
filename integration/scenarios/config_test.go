//go:build lab

package scenarios

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/names"
)

// brokerSettings are those in effect on a broker, as it describes them itself.
func brokerSettings(t *testing.T, c *cluster.Cluster, pod string, id int) map[string]string {
	t.Helper()
	dialer, err := c.Dialer(t.Context())
	must(t, err)
	conn, err := dialer.Dial(t.Context(), pod, names.ReplicationPort)
	must(t, err)
	defer conn.Close()
	request := kmsg.NewPtrDescribeConfigsRequest()
	request.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: fmt.Sprint(id)}}
	response, err := request.RequestWith(t.Context(), conn)
	must(t, err)
	values := map[string]string{}
	for _, config := range response.Resources[0].Configs {
		if config.Value != nil {
			values[config.Name] = *config.Value
		}
	}
	return values
}

func TestSettingsChangeLive(t *testing.T) {
	t.Parallel()
	const broker, controller = "live-broker-0", "live-controller-1"
	c := fresh(t, "live", kafkaManifest("live", 1)+"      num.io.threads: 4\n      num.replica.fetchers: 2\n"+
		poolManifest("live", "broker", "broker", 1, "standard")+poolManifest("live", "controller", "controller", 1, "standard"))
	configure := func(t *testing.T, config string) { patch(t, c, `{"spec": {"kafka": {"config": `+config+`}}}`) }
	has := func(t *testing.T, want map[string]string) error {
		var errs []error
		now := brokerSettings(t, c, broker, 0)
		for key, value := range want {
			if now[key] != value {
				errs = append(errs, fmt.Errorf("%s is %q, not %q", key, now[key], value))
			}
		}
		return errors.Join(errs...)
	}
	admin := func(t *testing.T, args ...string) string {
		out, err := login{servers: c.Bootstrap(9092)}.java(t, "", "ConfigCommand", append(args, "--entity-type", "brokers")...)
		must(t, err)
		return out
	}

	t.Run("without a restart", func(t *testing.T) {
		admin(t, "--alter", "--entity-default", "--add-config", "log.segment.delete.delay.ms=1234")
		admin(t, "--alter", "--entity-name", "0", "--add-config", "compression.type=gzip")
		run, began := record(t, c), time.Now()
		configure(t, `{"log.retention.ms": 9007199254740993, "unclean.leader.election.enable": "TRUE", "compression.type": "lz4",
			"log.cleanup.policy": ["compact", "delete"], "num.io.threads": 8, "num.replica.fetchers": null, "min.insync.replicas": 2}`)
		eventually(t, func() error {
			return has(t, map[string]string{
				"log.retention.ms": "9007199254740993", "unclean.leader.election.enable": "true", "compression.type": "lz4",
				"log.cleanup.policy": "compact,delete", "num.io.threads": "8", "num.replica.fetchers": "1", "min.insync.replicas": "2",
			})
		})
		t.Logf("in effect after %s", time.Since(began))
		must(t, c.WaitSettled(t.Context()))

		began = time.Now()
		configure(t, `{"log.cleanup.policy": null}`)
		must(t, c.WaitSettled(t.Context()))
		records, err := observe.MetadataRecords(t.Context(), c, began, time.Now())
		if written := strings.Count(fmt.Sprint(records), "CONFIG_RECORD"); err != nil || written != 1 {
			t.Errorf("one setting changed, and Kafka recorded %v (%v)", records, err)
		}

		configure(t, `{"min.insync.replicas": null, "num.io.threads": 4, "log.retention.ms": null}`)
		verify(t, c, run)
		expect(t, has(t, map[string]string{
			"min.insync.replicas": "1", "num.io.threads": "4", "log.retention.ms": "", "log.cleanup.policy": "delete",
			"log.segment.delete.delay.ms": "1234",
		}))
		if status := conditions(t, c); strings.Contains(status, "Config") {
			t.Errorf("the status has a complaint: %s", status)
		}
	})

	t.Run("logging", func(t *testing.T) {
		run := record(t, c)
		patch(t, c, `{"spec": {"kafka": {"logging": {"type": "inline", "loggers": {"logger.beats.name": "kafka.server", "logger.beats.level": "debug"}}}}}`)
		must(t, c.WaitSettled(t.Context()))
		// A change to the pod has the kubelet refresh its ConfigMap now, and not in a minute.
		kubectl(t, "annotate", "-n", c.Namespace, "pod/"+broker, "example.com/refresh=now")
		eventually(t, func() error { return contains(kubectl(t, "logs", "-n", c.Namespace, broker, "--tail=20"), " DEBUG ") })
		patch(t, c, `{"spec": {"kafka": {"logging": null}}}`)
		verify(t, c, run)
	})

	t.Run("a rejected value stays out, and the rest takes one roll", func(t *testing.T) {
		run := record(t, c)
		configure(t, `{"message.max.bytes": "plenty"}`)
		eventually(t, func() error { return contains(conditions(t, c), "ConfigRejected", "message.max.bytes", "plenty") })

		// This setting takes any text, and cannot change live.
		const key, text = "remote.log.metadata.manager.impl.prefix", "a\nnum.partitions=7\r\n\\u0041 \\ $(id) 'id' ${HOME} #é😀\\"
		config, err := json.Marshal(map[string]string{key: text, "num.io.threads": "14"})
		must(t, err)
		configure(t, string(config))
		verify(t, c, run, broker, controller)
		expect(t, has(t, map[string]string{key: text, "num.partitions": "1", "num.io.threads": "14", "compression.type": "lz4"}))
		expect(t, contains(conditions(t, c), "ConfigRejected"))
		if dynamic := admin(t, "--describe", "--entity-default"); strings.Contains(dynamic, "compression.type") {
			t.Errorf("a dynamic value has outlived its need: %s", dynamic)
		}
	})

	t.Run("a broker's setting leaves the controller alone", func(t *testing.T) {
		run := record(t, c)
		configure(t, `{"auto.create.topics.enable": false, "message.max.bytes": null}`)
		verify(t, c, run, broker)
		expect(t, has(t, map[string]string{"auto.create.topics.enable": "false"}))
	})
}
