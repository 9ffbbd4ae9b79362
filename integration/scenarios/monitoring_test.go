//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
)

func TestEveryMetricOfTheAlertsAndTheDashboardExists(t *testing.T) {
	c := shared(t)
	// Many metrics appear only once their subject has: an eviction past the webhook, one through it, a wait and a restart.
	began := time.Now()
	must(t, c.Apply(t.Context(), "apiVersion: kafka.strimzi.io/v1\nkind: KafkaConnect\nmetadata: {name: idle}\nspec: {replicas: 0, bootstrapServers: 'none:9092'}"))
	undoWithKubectl(t, "delete", "-n", c.Namespace, "kafkaconnect/idle")
	heal, err := faults.BreakWebhook(t.Context(), c)
	must(t, err)
	undo(t, heal)
	must(t, errors.Join(c.Evict(t.Context(), "my-cluster-controller-3"), heal(t.Context())))
	expect(t, contains(fmt.Sprint(c.Evict(t.Context(), "my-cluster-broker-999")), "is gone"))
	plugin(t, c, "roll", "--pod", "my-cluster-controller-4")

	metrics := kubectl(t, "get", "--raw", "/metrics")
	for _, component := range []string{"cluster-operator", "roller", "drain-cleaner"} {
		replicas, err := faults.Replicas(t.Context(), kube, component)
		must(t, err)
		for _, pod := range replicas {
			metrics += scrape(t, pod.Status.PodIP+":8080")
		}
	}
	operator := scrape(t, leader(t, "cluster-operator"))
	if at := gauge(t, operator, `ballast_unguarded_eviction_timestamp_seconds\{cluster="my-cluster",namespace="kafka"\}`); at < float64(began.Unix()) {
		t.Errorf("the last eviction past the webhook is said to have been at %.0f", at)
	}

	queries := 0
	for _, name := range []string{"alerts.yaml", "dashboard.json"} {
		text, err := os.ReadFile(filepath.Join(kube.Lab.Source, "charts", "ballast", "files", name))
		must(t, err)
		for _, use := range metricUse.FindAllStringSubmatch(string(text), -1) {
			queries++
			series := regexp.MustCompile(`(?m)^` + use[2] + `\{.*`).FindString(metrics)
			if series == "" {
				t.Errorf("%s uses %s, which nothing exports", name, use[2])
				continue
			}
			labels := strings.FieldsFunc(use[1], func(r rune) bool { return r == ',' || r == ' ' })
			for _, match := range regexp.MustCompile(`(\w+)(?:=|!~)`).FindAllStringSubmatch(use[3], -1) {
				labels = append(labels, match[1])
			}
			for _, label := range labels {
				expect(t, contains(series, label+`="`))
			}
		}
	}
	if queries < 15 {
		t.Errorf("only %d uses of a metric were found", queries)
	}
}

// metricUse matches the labels that a query groups by, a metric of Ballast's or the API server's, and its selector.
var metricUse = regexp.MustCompile(`(?:by \(([^)]*)\)\s*[(a-z]*\()?\b((?:ballast|apiserver)_\w+)(\{[^}]*\})?`)

func TestAServiceSaysWhyItEnded(t *testing.T) {
	c := create(t, "broken", `
apiVersion: v1
kind: Pod
metadata: {name: roller}
spec:
  restartPolicy: Never
  securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  containers:
    - {name: roller, image: "ballast/roller:lab", args: [--log-level=loud], securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}
`)
	var message string
	eventually(t, func() error {
		message = kubectl(t, "get", "pod/roller", "-n", c.Namespace, "-o", "jsonpath={.status.containerStatuses[0].state.terminated.message}")
		return contains(message, `roller: invalid value "loud" for flag -log-level`)
	})
	if last := kubectl(t, "logs", "roller", "-n", c.Namespace, "--tail=1"); last != message {
		t.Errorf("the log ends with %q, and the termination message is %q", last, message)
	}

	must(t, errors.Join(faults.ReplaceCrashed(t.Context(), kube, 0), kube.Lab.AwaitBallast(t.Context())))
	replicas, err := faults.Replicas(t.Context(), kube, "drain-cleaner")
	must(t, err)
	for i, signal := range []string{"KILL", "ABRT"} {
		must(t, faults.Signal(t.Context(), kube, replicas[i], signal))
	}
	for i, says := range []string{"by SIGKILL", "with exit code 2"} {
		eventually(t, func() error {
			return contains(kubectl(t, "logs", "-n", lab.Namespace, replicas[i].Name), "The previous process", says)
		})
	}
	must(t, kube.Lab.AwaitBallast(t.Context()))
}
