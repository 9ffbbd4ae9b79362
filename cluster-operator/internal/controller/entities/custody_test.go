//go:build apiserver

package entities

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestTopicsAndUsersChangeHandsWithTheirCluster(t *testing.T) {
	w := newWorld(t)
	set := &podset.StrimziPodSet{ObjectMeta: w.meta("a-node"), Spec: podset.Spec{Pods: []corev1.Pod{}}}
	set.Labels = map[string]string{names.LabelCluster: "a", takeover.LabelKind: "Kafka", names.LabelManagedBy: takeover.ManagedBy}
	w.must(w.kube.Create(t.Context(), set))
	w.set(kindTopic, "t", "a", "{partitions: 1}")
	w.set(kindUser, "u", "a", fullUser)
	user := &strimzi.KafkaUser{}
	w.must(w.kube.Get(t.Context(), w.key("u"), user))
	secret := &corev1.Secret{ObjectMeta: w.meta("u"), Data: map[string][]byte{"password": []byte("from Strimzi")}}
	secret.OwnerReferences = []metav1.OwnerReference{{APIVersion: strimzi.GroupVersion.String(), Kind: kindUser, Name: "u", UID: user.UID, Controller: new(false)}}
	w.must(w.kube.Create(t.Context(), secret))

	stored := &corev1.ConfigMap{ObjectMeta: w.meta(takeover.Name("a"))}
	w.must(w.kube.Create(t.Context(), stored))
	enter := func(record takeover.Record) {
		stored.Data = map[string]string{takeover.Key: record.String()}
		w.must(w.kube.Update(t.Context(), stored))
		w.settle()
	}
	enter(takeover.Record{Phase: takeover.Preparing})
	enter(takeover.Record{Phase: takeover.Restarting, Conflict: "Strimzi is back"})
	if w.holds(w.a, ""); w.writes.Load() > 0 {
		t.Errorf("Strimzi's topics and users got %d writes", w.writes.Load())
	}

	enter(takeover.Record{Phase: takeover.Restarting})
	w.expect(kindTopic, "t", ready)
	w.expect(kindUser, "u", ready)
	if password := w.secret("u").Data["password"]; string(password) != "from Strimzi" {
		t.Errorf("the password is now %q", password)
	}

	held := w.a.holds()
	enter(takeover.Record{Phase: takeover.Released})
	for kind, name := range map[string]string{kindTopic: "t", kindUser: "u"} {
		object := w.object(kind, name)
		w.must(w.kube.Get(t.Context(), w.key(name), object))
		if len(object.GetAnnotations()) > 0 || strings.Contains(strings.Join(object.GetFinalizers(), " "), "ballast") {
			t.Errorf("the %s keeps %v and %v", kind, object.GetAnnotations(), object.GetFinalizers())
		}
	}
	w.holds(w.a, held)
}

func TestBesideStrimziAResourceWithoutAKafkaIsLeftAlone(t *testing.T) {
	w := newWorld(t)
	w.reconciler.read.besideStrimzi = true
	w.set(kindTopic, "t", "nowhere", "{partitions: 1}")
	w.set(kindUser, "u", "a", fullUser) // Strimzi has yet to build this cluster.
	if w.writes.Load() > 0 {
		t.Errorf("there were %d writes", w.writes.Load())
	}
}
