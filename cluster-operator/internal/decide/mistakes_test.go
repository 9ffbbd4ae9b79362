package decide_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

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
		for range 5 {
			w.now = w.now.Add(time.Minute)
			w.reconcile(never)
			for name, assigned := range fixture.Cluster(w.kafka, w.pools).Assigned {
				if all[*corev1.Service](w)[name] != nil {
					edit(w, name, func(s *corev1.Service) {
						s.Status, s.Spec.Ports[0].NodePort = assigned.Status, assigned.Spec.Ports[0].NodePort
					})
				}
			}
		}
		sound, tried := accepted.Last(w.observe()), 0
		if sound == nil {
			t.Fatalf("the spec is not accepted: %s", w.conditions())
		}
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
				_, d := w.decide()
				tried++
				if lost := removals(t, sound, d); len(lost) > 0 {
					t.Errorf("%s typed as %s removes %v", mistake.From, mistake.To, lost)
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

// removals compares a spec with the one that a decision builds the cluster from, and so stores.
func removals(t *testing.T, from *accepted.Spec, d *decide.Decision) (paths []string) {
	for _, write := range writesOf(d) {
		stored, ok := write.Object.(*corev1.ConfigMap)
		if !ok || stored.Data[accepted.Key] == "" {
			continue
		}
		var to accepted.Spec
		if err := json.Unmarshal([]byte(stored.Data[accepted.Key]), &to); err != nil {
			t.Fatal(err)
		}
		for _, change := range accepted.Changes(from, &to) {
			if change.To == "" && !change.Implied {
				paths = append(paths, change.Path)
			}
		}
	}
	return paths
}
