//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/released"
	"github.com/ballast-kafka/ballast/services/names"
)

// ignoredFields are those that the release warned of in one cluster, with what it ran there.
type ignoredFields struct {
	paths   []string
	running string
}

var (
	fieldOrAnnotation = regexp.MustCompile(`spec(\.\w+(\[\d+\])?)+|strimzi\.io/[\w-]+`)
	warnedRow         = regexp.MustCompile("(?m)^\\| `(spec.*?)` \\|(.*?)\\| warned \\|")
	fieldInRow        = regexp.MustCompile("`(\\w+).*?`")
	listIndex         = regexp.MustCompile(`\[\d+\]`)
)

// ignoredByRelease fails unless the clusters have a Warning for each field that the release's manual lists as warned.
func ignoredByRelease(t *testing.T, release released.Release, clusters []*cluster.Cluster) map[*cluster.Cluster]ignoredFields {
	t.Helper()
	ignored, seen := map[*cluster.Cluster]ignoredFields{}, map[string]bool{}
	for _, c := range clusters {
		kafka, err := c.Kafka(t.Context())
		must(t, err)
		var paths []string
		for _, condition := range kafka.Status.Conditions {
			switch condition.Reason {
			case "MoreWarnings":
				t.Fatalf("in %s, %s", c.Name, condition.Message)
			case "IgnoredFields", "InvalidAnnotation":
				path := fieldOrAnnotation.FindString(condition.Message)
				paths, seen[listIndex.ReplaceAllString(path, "[]")] = append(paths, path), true
			}
		}
		ignored[c] = ignoredFields{paths, whatRuns(t, c)}
		t.Logf("in %s the release ignores %d fields", c.Name, len(paths))
	}
	manual, err := os.ReadFile(filepath.Join(release.Dir, "docs", "strimzi-fields.md"))
	must(t, err)
	rows := warnedRow.FindAllStringSubmatch(string(manual), -1)
	if len(rows) == 0 {
		t.Error("the release's manual lists no field as warned")
	}
	for _, row := range rows {
		for _, field := range fieldInRow.FindAllStringSubmatch(row[2], -1) {
			if path := row[1] + "." + field[1]; !seen[path] {
				t.Errorf("no cluster has a Warning for %s", path)
			}
		}
	}
	return ignored
}

// ofUnmadeObject matches the templates that are supported now, of objects that these clusters do not have.
var ofUnmadeObject = regexp.MustCompile(`\.template\.(externalBootstrapRoute|perPodRoute|jmxSecret)$`)

// expectStillIgnored looks for each field in the Warnings, whose reasons and wording may change, and for its effects.
func expectStillIgnored(t *testing.T, c *cluster.Cluster, before ignoredFields) {
	t.Helper()
	kafka, err := c.Kafka(t.Context())
	must(t, err)
	var named []string
	for _, condition := range kafka.Status.Conditions {
		if condition.Type == "Warning" {
			named = append(named, fieldOrAnnotation.FindAllString(condition.Message, -1)...)
		}
	}
	for _, path := range before.paths {
		withItsSection := slices.Contains(named, path[:max(strings.LastIndexByte(path, '.'), 0)])
		if !slices.Contains(named, path) && !withItsSection && !ofUnmadeObject.MatchString(path) {
			t.Errorf("%s has lost its Warning for %s", c.Name, path)
		}
	}
	if now := whatRuns(t, c); now != before.running {
		t.Errorf("under the release %s had\n%s\nand now it has\n%s", c.Name, before.running, now)
	}
}

// whatRuns describes all that an ignored field could turn on: workloads, sidecars, ports, plugins and default quotas.
func whatRuns(t *testing.T, c *cluster.Cluster) string {
	t.Helper()
	const jmxPort, metricsPort = "9999", "9404"
	lines := []string{kubectl(t, "get", "pods,deployments,statefulsets,strimzipodsets", "-n", c.Namespace, "-o",
		`jsonpath={range .items[*]}{.kind} {.metadata.name} {.spec.containers[*].name}{"\n"}{end}`)}
	for _, pod := range pods(t, c) {
		for _, port := range []string{jmxPort, metricsPort} {
			conn, err := net.DialTimeout("tcp", net.JoinHostPort(pod.Status.PodIP, port), 10*time.Second)
			if !errors.Is(err, syscall.ECONNREFUSED) {
				must(t, err)
				lines = append(lines, pod.Name+" listens on "+port)
				expect(t, conn.Close())
			}
		}
		if cluster.IsBroker(pod) {
			lines = append(lines, pluginsAndDefaultQuotas(t, c, pod)...)
		}
	}
	return strings.Join(lines, "\n")
}

func pluginsAndDefaultQuotas(t *testing.T, c *cluster.Cluster, broker corev1.Pod) (lines []string) {
	t.Helper()
	id, err := names.NodeID(broker.Name)
	must(t, err)
	dialer, err := c.Dialer(t.Context())
	must(t, err)
	conn, err := dialer.Dial(t.Context(), broker.Name, names.ReplicationPort)
	must(t, err)
	defer conn.Close()

	describe := kmsg.NewPtrDescribeConfigsRequest()
	describe.Resources = []kmsg.DescribeConfigsRequestResource{{
		ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: fmt.Sprint(id),
		ConfigNames: []string{"metric.reporters", "kafka.metrics.reporters", "client.quota.callback.class"},
	}}
	configs, err := describe.RequestWith(t.Context(), conn)
	must(t, err)
	if len(configs.Resources[0].Configs) == 0 {
		t.Fatalf("%s describes no settings: %+v", broker.Name, configs.Resources[0])
	}
	for _, config := range configs.Resources[0].Configs {
		if config.Value != nil {
			lines = append(lines, fmt.Sprintf("%s has %s=%s", broker.Name, config.Name, *config.Value))
		}
	}

	quotas, err := kmsg.NewPtrDescribeClientQuotasRequest().RequestWith(t.Context(), conn)
	must(t, err)
	if quotas.ErrorCode != 0 {
		t.Fatalf("%s describes no quotas: error %d", broker.Name, quotas.ErrorCode)
	}
	for _, entry := range quotas.Entries {
		if entry.Entity[0].Name == nil {
			lines = append(lines, fmt.Sprintf("%s has a default quota for each %s", broker.Name, entry.Entity[0].Type))
		}
	}
	slices.Sort(lines)
	return lines
}
