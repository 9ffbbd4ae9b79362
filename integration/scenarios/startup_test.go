//go:build lab

package scenarios

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/images"
	"github.com/ballast-kafka/ballast/services/names"
)

// The operator's own tests hold its checks to the same files.
func TestJavaAgreesWithTheChecks(t *testing.T) {
	t.Parallel()
	kafka, err := images.NewKafka("4.4.0")
	must(t, err)
	cache, err := os.UserCacheDir()
	must(t, err)
	classPath := kafka.ClassPath() + ":" + filepath.Join(cache, "ballast", "jars", "*")
	for _, reader := range []string{"log4j", "exporter"} {
		text, err := os.ReadFile("../../cluster-operator/internal/" + reader + "/testdata/files.yaml")
		must(t, err)
		var samples []struct{ File, Refused string }
		must(t, yaml.Unmarshal(text, &samples))
		args := []string{"-XX:TieredStopAtLevel=1", "-cp", classPath, "testdata/Judge.java", reader}
		for _, sample := range samples {
			args = append(args, base64.StdEncoding.EncodeToString([]byte(sample.File)))
		}
		out, err := exec.CommandContext(t.Context(), "java", args...).Output()
		verdicts := strings.Split(strings.TrimSpace(string(out)), "\n")
		if err != nil || len(verdicts) != len(samples) {
			t.Fatalf("%s: %v\n%s", reader, err, out)
		}
		for i, sample := range samples {
			if (verdicts[i] == "ok") != (sample.Refused == "") {
				t.Errorf("%s says %q of:\n%s", reader, verdicts[i], sample.File)
			}
		}
	}
}

// Each of these kept a pod from starting, or gave it the serial collector.
const awkwardCluster = `
apiVersion: v1
kind: LimitRange
metadata: {name: floor}
spec: {limits: [{type: Container, min: {memory: 256Mi}}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: metrics}
data: {rules: "rules: [{pattern: 'kafka.server<type=ReplicaManager, name=LeaderCount><>Value', name: first_name}]"}
---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: awkward}
spec:
  kafka:
    listeners: [{name: plain, port: 9092, type: internal, tls: false}]
    resources: {requests: {cpu: 10m, memory: 256Mi}, limits: {memory: 1Gi}}
    jvmOptions: {-Xms: 128m, -Xmx: 256m, gcLoggingEnabled: true, -XX: {NeverActAsServerClassMachine: false}} # The lab turns that on.
    logging: {type: inline, loggers: {logger.controller.level: DEBUG, log4j.logger.kafka: WARN}}
    metricsConfig: {type: jmxPrometheusExporter, valueFrom: {configMapKeyRef: {name: metrics, key: rules}}}
    config: {log.cleaner.dedupe.buffer.size: 8388608}
    template:
      pod:
        securityContext: {runAsNonRoot: true}
        dnsConfig: {options: [{name: ndots, value: "2"}]}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: node, labels: {strimzi.io/cluster: awkward}}
spec: {replicas: 1, roles: [broker, controller], storage: {type: persistent-claim, size: 1Gi}}
`

func TestWhatANodeReadsAtStartUp(t *testing.T) {
	t.Parallel()
	const pod = "awkward-node-0"
	c := fresh(t, "awkward", awkwardCluster)
	inPod := func(args ...string) string {
		return kubectl(t, append([]string{"exec", "-n", c.Namespace, pod, "-c", "kafka", "--"}, args...)...)
	}
	serves := func(metric string) error {
		response, err := http.Get("http://" + names.PodHost(c.Namespace, c.Name, pod) + ":9404/metrics")
		if err != nil {
			return err
		}
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		return errors.Join(err, contains(string(page), "\n"+metric+" "))
	}
	setRule := func(pattern string) {
		kubectl(t, "patch", "-n", c.Namespace, "configmap/metrics", "-p", fmt.Sprintf(`{"data": {"rules": "rules: [{pattern: '%s', name: second_name}]"}}`, pattern))
	}
	expect(t, contains(kubectl(t, "logs", "-n", c.Namespace, pod, "-c", "kafka"), "Using G1", " DEBUG [quorum-controller"))
	expect(t, serves("first_name"))

	t.Run("rules and a typo restart nothing, and bad files are held back", func(t *testing.T) {
		run := record(t, c)
		patch(t, c, `{"spec": {"kafka": {"config": {"num.network.thread": 4}}}}`)
		setRule("kafka.server<type=ReplicaManager, name=(LeaderCount)><>Value")
		eventually(t, func() error {
			return contains(kubectl(t, "get", "-n", c.Namespace, "configmap/"+pod, "-o", "jsonpath={.data.metrics-config\\.yaml}"), "second_name")
		})
		// A change to the pod has the kubelet refresh its ConfigMap now, and not in a minute.
		kubectl(t, "annotate", "-n", c.Namespace, "pod/"+pod, "example.com/refresh=now")
		eventually(t, func() error { return serves("second_name") })
		verify(t, c, run)
		expect(t, contains(conditions(t, c), "did you mean num.network.threads?"))

		setRule("kafka.server<type=(.+")
		patch(t, c, `{"spec": {"kafka": {"logging": {"loggers": {"logger.authoriser.level": "DEBUG"}}}}}`)
		eventually(t, func() error {
			return contains(conditions(t, c), "InvalidSpec", "a ( is not closed", "logger.authoriser.name is missing")
		})
		inPod("sh", "-c", "echo left > /tmp/junk")
		must(t, faults.Signal(t.Context(), kube, pods(t, c)[0], "KILL"))
		eventually(t, func() error {
			if status := pods(t, c)[0].Status.ContainerStatuses; len(status) == 0 || status[0].RestartCount == 0 || !status[0].Ready {
				return errors.New("the container has not come back")
			}
			return serves("second_name")
		})
		if files := inPod("ls", "/tmp"); strings.Contains(files, "junk") {
			t.Errorf("/tmp still has %s", files)
		}
		setRule("kafka.server<type=ReplicaManager, name=LeaderCount><>Value")
		patch(t, c, `{"spec": {"kafka": {"logging": null}}}`)
		must(t, c.WaitSettled(t.Context()))
	})

	t.Run("what cannot be checked is quoted, and can be reverted", func(t *testing.T) {
		patch(t, c, `{"spec": {"kafka": {"config": {"replica.selector.class": "com.example.NoSuchSelector"}}}}`)
		eventually(t, func() error {
			return contains(conditions(t, c), "java.lang.ClassNotFoundException: com.example.NoSuchSelector")
		})
		patch(t, c, `{"spec": {"kafka": {"config": {"replica.selector.class": null}}}}`)
		must(t, c.WaitSettled(t.Context()))
	})
}
