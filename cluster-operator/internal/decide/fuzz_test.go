package decide_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// FuzzSpecs takes two specs through validate, decide and render: a new cluster's, which is then changed to a sound one and
// back. None may panic or hang, and a cluster that is planned must have a spec that can be stored and read again.
func FuzzSpecs(f *testing.F) {
	specOf := func(document string) string {
		var object struct{ Spec json.RawMessage }
		if err := yaml.Unmarshal([]byte(document), &object); err != nil {
			f.Fatal(err)
		}
		return string(object.Spec)
	}
	const pool = `{"replicas": 1, "roles": ["broker", "controller"], "storage": {"type": "ephemeral"}`
	const kafka = `{"kafka": {"listeners": [{"name": "a", "port": 9092, "type": "internal"}]`
	for _, name := range []string{"small", "full", "zookeeper"} {
		documents := fixture.Documents(fixture.Text(f, name))
		f.Add(specOf(documents[0]), specOf(documents[len(documents)-1]))
	}
	for _, more := range []string{
		``, `, "resources": {"limits": {"memory": "1e-999999999"}}`, `, "resources": {"requests": {"memory": "7Ei"}}`, `, "resources": {"limits": {"memory": -1}}`,
		`, "replicas": 2147483647`, `, "roles": ["observer"]`, `, "storage": {"type": "jbod", "volumes": [null, {"id": -1}]}`,
		`, "template": {"pod": {"volumes": [null], "tmpDirSizeLimit": 0}}`, `, "jvmOptions": {"-Xmx": "99999999999999999999g", "-XX": {"": null}}`,
	} {
		f.Add(kafka+"}}", pool+more+"}")
		f.Add(kafka+more+"}}", pool+"}")
	}
	f.Add(kafka+`, "config": {"": ""}}, "zookeeper": {}, "clusterCa": {"validityDays": -1}}`, "null")
	f.Fuzz(func(t *testing.T, kafkaSpec, poolSpec string) {
		var k strimzi.KafkaSpec
		var p strimzi.PoolSpec
		if json.Unmarshal([]byte(kafkaSpec), &k) != nil || json.Unmarshal([]byte(poolSpec), &p) != nil {
			return
		}
		w := newWorld(t, small(t))
		w.now, w.pools = w.now.AddDate(0, 0, 1), w.pools[:1]
		sound, soundPool := strimzi.KafkaSpec{}, strimzi.PoolSpec{}
		_, _ = json.Unmarshal([]byte(kafka+"}}"), &sound), json.Unmarshal([]byte(pool+"}"), &soundPool)
		for _, step := range []struct {
			kafka strimzi.KafkaSpec
			pool  strimzi.PoolSpec
		}{{k, p}, {k, p}, {sound, soundPool}, {sound, soundPool}, {k, p}} {
			w.kafka.Spec, w.pools[0].Spec = step.kafka, step.pool
			if w.reconcile(never); w.decision.Plan != nil && (accepted.Last(w.observe()) == nil || strings.Contains(w.conditions(), "ReconcileFailed")) {
				t.Fatalf("the stored spec cannot be read: %s", w.conditions())
			}
		}
	})
}
