package render_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func build(t *testing.T, name string, oldNew ...string) *render.Cluster {
	t.Helper()
	return fixture.Cluster(fixture.Read(t, fixture.Text(t, name, oldNew...)))
}

func TestGoldenFiles(t *testing.T) {
	for file, c := range map[string]*render.Cluster{
		"full":      build(t, "full"),
		"company":   build(t, "company"),
		"zookeeper": build(t, "zookeeper", "replicas: 3", "replicas: 1"),
		"small":     build(t, "small", "4.4.0", "3.9.2", "replicas: 2", "replicas: 1", "replicas: 3", "replicas: 1"),
	} {
		path, got := "testdata/"+file+".golden.yaml", fixture.Rendered(t, c)
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", path, err, diff)
		}
	}
}

func revisions(t *testing.T, c *render.Cluster) []string {
	t.Helper()
	var all []string
	for _, n := range c.Nodes() {
		all = append(all, fixture.Record(t, c, n).Name())
	}
	return all
}

// These are not in a golden file, so that -update cannot change them. If one changes, so does that of users' clusters,
// which then restart when Ballast is upgraded.
func TestRevisionsAreFrozen(t *testing.T) {
	got := strings.Join(slices.Concat(revisions(t, build(t, "full")), revisions(t, build(t, "small"))[1:3], revisions(t, build(t, "small", "4.4.0", "3.9.2"))[:1]), " ")
	if want := "v1-ef1222e7606d76ff v1-294da96649c0e944 v1-d8d2231cd9d675b0 v1-a7a7df9bb3a6f46e v1-f028b9f2a2ac075e"; got != want {
		t.Errorf("the revisions are %s, and must stay %s", got, want)
	}
}

func TestRevisionsWithOAuthAndPluginsAreFrozen(t *testing.T) {
	if got, want := strings.Join(revisions(t, build(t, "company")), " "), "v1-d0ca81246ec5a48f v1-fd8e8feebddbce94 v1-239e27c10cd8da94"; got != want {
		t.Errorf("the revisions are %s, and must stay %s", got, want)
	}
}

func TestADynamicQuorumsMembersAreNoPartOfARevision(t *testing.T) {
	three, five := build(t, "small"), build(t, "small", "replicas: 3", "replicas: 5")
	three.Quorum, five.Quorum = render.Quorum{Dynamic: true, Founding: true}, render.Quorum{Dynamic: true}
	for _, c := range []*render.Cluster{three, five} {
		if got, frozen := strings.Join(revisions(t, c)[1:3], " "), "v1-05bc4e0e7f381e50 v1-e1675277beee8055"; got != frozen {
			t.Errorf("the revisions are %s, and must stay %s", got, frozen)
		}
	}
}

func TestWhatRestartsWhichNodes(t *testing.T) {
	const kafka, listener = "    version: 4.4.0\n", "      - {name: plain, port: 9092, type: internal, tls: false}\n"
	before := revisions(t, build(t, "small"))
	for name, test := range map[string]struct{ old, new, restarted string }{
		"a quoted number":     {"hours: 24", `hours: "24"`, "[]"},
		"a forbidden setting": {"hours: 24", "hours: 24\n      broker.id: 7", "[]"},
		"labels":              {"{name: events}", "{name: events, labels: {a: b}}", "[]"},
		"pod metadata":        {kafka, kafka + "    template: {pod: {metadata: {labels: {a: b}, annotations: {c: d}}}}\n", "[]"},
		"a larger volume":     {"1Gi", "2Gi", "[]"},
		"log levels":          {kafka, kafka + "    logging: {type: inline, loggers: {rootLogger.level: WARN}}\n", "[]"},
		"metadata version":    {kafka, kafka + "    metadataVersion: 4.3-IV0\n", "[]"},
		"a listener's peers":  {"tls: false}", "tls: false, networkPolicyPeers: [{podSelector: {}}]}", "[]"},
		"a broker's setting":  {"hours: 24", "hours: 48", "[0 1]"},
		"a listener":          {listener, listener + "      - {name: tls, port: 9093, type: internal, tls: true}\n", "[0 1]"},
		"the rack":            {kafka, kafka + "    rack: {topologyKey: zone}\n", "[0 1]"},
		"one pool":            {"roles: [controller]", "roles: [controller]\n  jvmOptions: {-Xmx: 1g}", "[2 3 4]"},
		"the version":         {"4.4.0", "4.3.1", "[0 1 2 3 4]"},
	} {
		restarted := []int{}
		for id, revision := range revisions(t, build(t, "small", test.old, test.new)) {
			if revision != before[id] {
				restarted = append(restarted, id)
			}
		}
		if fmt.Sprint(restarted) != test.restarted {
			t.Errorf("%s restarts %v, want %s", name, restarted, test.restarted)
		}
	}

	upgraded := build(t, "small")
	upgraded.HelperImage = "helper:2"
	reordered := build(t, "full")
	slices.Reverse(reordered.Kafka.Spec.Kafka.Listeners)
	if !slices.Equal(revisions(t, upgraded), before) || !slices.Equal(revisions(t, reordered), revisions(t, build(t, "full"))) {
		t.Error("a newer Ballast, or the order of the listeners, changes a revision")
	}
}

func TestTrackingLabelsAreNotCopied(t *testing.T) {
	rendered := fixture.Rendered(t, build(t, "full"))
	if strings.Contains(rendered, "argo-app") || strings.Contains(rendered, "flux-app") || !strings.Contains(rendered, "team: orders") {
		t.Error("Argo CD's and Flux's labels must stay on the Kafka, and the team's be copied")
	}
}

func TestTheAutoscalerCanMovePods(t *testing.T) {
	c := build(t, "small")
	for _, volume := range c.Pod(c.Brokers()[0]).Spec.Volumes {
		if volume.HostPath != nil || volume.EmptyDir != nil && volume.EmptyDir.Medium != "Memory" {
			t.Errorf("the volume %s is on the node's disk", volume.Name)
		}
	}
}

func TestBudgets(t *testing.T) {
	for _, test := range []struct {
		mode       string
		restarting bool
		want       string
	}{
		{"", false, "[events-kafka=4]"}, {"cluster", true, "[events-kafka=5]"}, {"typo", false, "[events-kafka=4]"}, {"none", true, "[]"},
		{" Pool", false, "[events-broker=1 events-controller=2]"}, {"pool", true, "[events-broker=2 events-controller=3]"},
	} {
		c := build(t, "small")
		c.Kafka.Annotations = map[string]string{render.AnnotationPDB: test.mode}
		var got []string
		for _, budget := range c.PDBs(test.restarting) {
			got = append(got, budget.Name+"="+budget.Spec.MinAvailable.String())
		}
		if fmt.Sprint(got) != test.want {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestHeap(t *testing.T) {
	for pool, want := range map[string]string{
		"jvmOptions: {}":                                               "-Xms128m -D",
		"resources: {requests: {memory: 250m}}":                        "-Xms128m -D",
		"resources: {limits: {memory: 2Gi}, requests: {memory: 1Gi}}":  "-Xms1024m -Xmx1024m -D",
		"resources: {requests: {memory: 64Gi}}":                        "-Xms5120m -Xmx5120m -D",
		"resources: {limits: {memory: 4Gi}}\n  jvmOptions: {-Xms: 3G}": "-Xms3g -Xmx3072m -D",
		"jvmOptions: {-Xmx: 268435456}":                                "-Xmx268435456 -D",
	} {
		c := build(t, "small", "roles: [broker]", "roles: [broker]\n  "+pool)
		if got := strings.Join(fixture.Record(t, c, c.Brokers()[0]).Plan.JVM, " "); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", pool, got, want)
		}
	}
}

func TestPortFromTemplate(t *testing.T) {
	for template, want := range map[string]int32{
		"9000 + {nodeId}": 9003, "{nodeId}*10+9000": 9030, "9000 - 2 * {nodeId} + 1": 8995, "443": 443,
		"": 0, "{nodeId} - 3": 0, "70000": 0, "9000 / 2": 0, "2147483647 * 2147483647 * 2147483647": 0,
	} {
		if got, err := render.PortFromTemplate(template, 3); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q gives %d, %v; want %d", template, got, err, want)
		}
	}
}
