package decide_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// This is a client that skips validation, while the webhook is down.
func TestNoMisspeltOrMisplacedFieldRemovesAnything(t *testing.T) {
	const metrics = "metricsConfig: {type: jmxPrometheusExporter, valueFrom: {configMapKeyRef: {name: metrics, key: rules}}}"
	for _, manifest := range []string{fixture.Text(t, "full", metrics, ""), onZooKeeper(t)} {
		w := newWorld(t, manifest)
		for w.reconcile(never); accepted.Last(w.observe()) == nil; w.reconcile(never) {
			if w.now = w.now.AddDate(0, 0, 1); w.now.Year() > 2001 {
				t.Fatalf("the spec is not accepted: %s", w.conditions())
			}
		}
		sound, tried := accepted.Last(w.observe()), 0
		for i, document := range fixture.Documents(manifest) {
			schema := typo.SchemaOf[strimzi.PoolSpec]()
			if i == 0 {
				schema = typo.SchemaOf[strimzi.KafkaSpec]()
			}
			for _, mistake := range fixture.Mistakes(t, document) {
				if slices.Contains(schema, mistake.To) && !strings.Contains(mistake.From, "storage") {
					continue // It means something where it is now.
				}
				w.apply(strings.Replace(manifest, document, mistake.Resource, 1))
				o, d := w.decide()
				if tried++; d.Plan != nil {
					if lost := removals(sound, accepted.Current(o, sound.Version)); len(lost) > 0 {
						t.Errorf("%s typed as %s removes %v", mistake.From, mistake.To, lost)
					}
				}
				if slices.ContainsFunc(writesOf(d), func(write decide.Write) bool { return write.Op == decide.Delete }) || len(d.Restarts) > 0 {
					t.Errorf("%s typed as %s deletes or restarts something", mistake.From, mistake.To)
				}
			}
		}
		if t.Logf("%d mistakes", tried); tried < 100 {
			t.Error("that is too few")
		}
	}
}

func removals(from, to *accepted.Spec) (paths []string) {
	for _, change := range accepted.Changes(from, to) {
		if change.To == "" && !change.Implied {
			paths = append(paths, change.Path)
		}
	}
	return paths
}
