package validate

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
)

// entry is one field in docs/strimzi-fields.md.
type entry struct {
	pool                         bool
	parent, field, value, status string
}

func (e entry) path() string { return e.parent + "." + e.field }

func table(t *testing.T) []entry {
	page, err := os.ReadFile("../../../docs/strimzi-fields.md")
	if err != nil {
		t.Fatal(err)
	}
	row, code := regexp.MustCompile("(?m)^\\| `(spec.*?)` \\|(.*?)\\| (\\w+) \\|"), regexp.MustCompile("`(.*?)`")
	var entries []entry
	for i, part := range strings.Split(string(page), "## KafkaNodePool") {
		for _, cells := range row.FindAllStringSubmatch(part, -1) {
			for _, name := range code.FindAllStringSubmatch(cells[2], -1) {
				field, value, _ := strings.Cut(name[1], ": ")
				entries = append(entries, entry{i == 1, cells[1], field, value, cells[3]})
			}
		}
	}
	return entries
}

// edited changes each object at the entry's parent path.
func edited(t *testing.T, manifest string, e entry, change func(map[string]any)) string {
	var visit func(node any, steps []string)
	visit = func(node any, steps []string) {
		switch node := node.(type) {
		case []any:
			for _, item := range node {
				visit(item, steps)
			}
		case map[string]any:
			if len(steps) == 0 {
				change(node)
			} else {
				visit(node[strings.TrimSuffix(steps[0], "[]")], steps[1:])
			}
		}
	}
	documents := fixture.Documents(manifest)
	for i := range documents {
		var object map[string]any
		if err := yaml.Unmarshal([]byte(documents[i]), &object, func(d *json.Decoder) *json.Decoder { d.UseNumber(); return d }); err != nil {
			t.Fatal(err)
		}
		if e.pool == (i > 0) {
			visit(object, strings.Split(e.parent, "."))
		}
		text, err := json.Marshal(object)
		if err != nil {
			t.Fatal(err)
		}
		documents[i] = string(text)
	}
	return strings.Join(documents, "\n---\n")
}

// result is all that the operator would make of a manifest.
func result(t *testing.T, manifest string) string {
	if report := check(t, manifest); len(report.Errors) > 0 {
		return "refused"
	}
	kafka, pools := fixture.Read(t, manifest)
	spec := &kafka.Spec
	// These go to the certificates, the roller, the topics and users, and the rebalances, and are not rendered.
	others := fmt.Sprint(pki.NewPolicy(spec.ClusterCA), pki.NewPolicy(spec.ClientsCA), spec.Kafka.Template.ClusterCACert, spec.MaintenanceTimeWindows)
	entities, err := json.Marshal([]any{spec.EntityOperator, spec.CruiseControl, spec.Kafka.Authorization.LacksACLs()})
	if err != nil {
		t.Fatal(err)
	}
	return fixture.Rendered(t, fixture.Cluster(kafka, pools)) + others + string(entities)
}

func TestTheTableOfFieldsIsTrue(t *testing.T) {
	// The later manifests have the fields that exclude others of the first.
	manifests := []string{fixture.Text(t, "full"), fixture.Text(t, "small", "{type: ephemeral}", "{type: ephemeral, sizeLimit: 1Gi}", "    listeners:",
		"    rack: {type: environment-variable, envVarName: RACK}\n    logging: {type: external, valueFrom: {configMapKeyRef: {name: a, key: b}}}\n    listeners:")}
	manifests = append(manifests, fixture.Text(t, "zookeeper"), fixture.Text(t, "company"), fixture.WithAuthorization(t, fixture.OPA),
		fixture.WithAuthorization(t, "{type: custom, authorizerClass: a.B, supportsAdminApi: true}"),
		fixture.Text(t, "zookeeper", "  zookeeper:\n", "  zookeeper:\n    jmxOptions: {authentication: {type: password}}\n", "      clientService:", "      jmxSecret: {metadata: {labels: {a: b}}}\n      clientService:"))
	var results []string
	for _, manifest := range manifests {
		if results = append(results, result(t, manifest)); slices.Contains(results, "refused") {
			t.Fatalf("a manifest is refused: %v", check(t, manifest).Errors)
		}
	}
	for _, e := range table(t) {
		if e.status == "supported" {
			matters := func(manifest string) bool {
				return strings.Contains(manifest, e.field+":") &&
					result(t, edited(t, manifest, e, func(object map[string]any) { delete(object, e.field) })) != results[slices.Index(manifests, manifest)]
			}
			// Outside a jbod there is no other volume to tell this one from.
			moot := e.path() == "spec.storage.id" || e.path() == "spec.storage.kraftMetadata"
			if !moot && !slices.ContainsFunc(manifests, matters) {
				t.Errorf("%s is listed as supported, and changes nothing", e.path())
			}
			continue
		}
		manifest := manifests[0]
		if strings.HasPrefix(e.parent, "spec.zookeeper") {
			manifest = manifests[2]
		}
		var value any = e.value
		if e.value == "true" {
			manifest, value = manifests[3], true
		}
		report := check(t, edited(t, manifest, e, func(object map[string]any) {
			if value != true || object["type"] == "oauth" {
				object[e.field] = value
			}
		}))
		named := func(findings any) bool {
			return strings.Contains(typo.General(fmt.Sprint(findings)), e.path()+":")
		}
		if ok := map[string]bool{"refused": named(report.Errors), "warned": named(report.Warnings) && len(report.Errors) == 0}[e.status]; !ok {
			t.Errorf("%s %s is listed as %s, and gives %+v", e.path(), e.value, e.status, report)
		}
	}
}

func TestTheTableOfFieldsIsComplete(t *testing.T) {
	entries := table(t)
	for pool, fields := range map[bool]fields{false: kafkaFields, true: poolFields} {
		for _, path := range slices.Concat([]string(fields.known), slices.Collect(maps.Keys(fields.ignored)), slices.Collect(maps.Keys(fields.refused))) {
			if !strings.HasPrefix(path, "spec.") {
				continue
			}
			parent := path[:strings.LastIndexByte(path, '.')]
			itemised := slices.ContainsFunc(entries, func(e entry) bool { return e.pool == pool && e.parent == parent })
			if itemised && !slices.ContainsFunc(entries, func(e entry) bool { return e.pool == pool && e.path() == path }) {
				t.Errorf("%s is not in the table", path)
			}
		}
	}
}
