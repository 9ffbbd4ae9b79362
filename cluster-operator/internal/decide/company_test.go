package decide_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func withField(t *testing.T, field string) string {
	return small(t, "    listeners:", "    "+field+"\n    listeners:")
}

func TestTheLoginForJMXIsMadeOnceAndGoesWithItsLastPod(t *testing.T) {
	const name = "events-kafka-jmx"
	w := settled(t, withField(t, "jmxOptions: {authentication: {type: password}}"))
	first, pods := all[*corev1.Secret](w)[name], w.json(w.observe().Listed)
	if w.settle(); len(first.Data["jmx-password"]) < 20 || w.json(all[*corev1.Secret](w)[name].Data) != w.json(first.Data) || w.json(w.observe().Listed) != pods {
		t.Fatalf("the login %q has not stayed", first.Data)
	}
	edit(w, name, func(s *corev1.Secret) { s.Data["jmx-password"] = []byte("mine") })
	if w.settle(); string(all[*corev1.Secret](w)[name].Data["jmx-password"]) != "mine" || w.json(w.observe().Listed) == pods {
		t.Error("the user's password is not in effect")
	}
	w.apply(small(t))
	if w.reconcile(never); all[*corev1.Secret](w)[name] == nil {
		t.Error("the Secret has gone while pods still mount it")
	}
}

func TestDefaultQuotasGoWithTheirFieldEvenIfTheOperatorDies(t *testing.T) {
	for diesAfter := range 12 {
		w := settled(t, withField(t, "quotas: {type: kafka, producerByteRate: 1e6, requestPercentage: '55'}"))
		if got := fmt.Sprint(w.defaultQuotas); got != "map[producer_byte_rate:1e+06 request_percentage:55]" {
			t.Fatalf("Kafka has %s", got)
		}
		w.apply(small(t))
		w.reconcile(diesAfter * 2)
		if w.settle(); len(w.defaultQuotas) > 0 || w.decision.Tasks.Quotas != nil || w.wanted() != "" {
			t.Fatalf("Kafka has %v, the task is %v, and %q is wanted", w.defaultQuotas, w.decision.Tasks.Quotas, w.wanted())
		}
	}
}

func TestARouteNeedsItsAPIAndItsHost(t *testing.T) {
	w := settled(t, small(t))
	pods := w.json(w.observe().Listed)
	w.apply(small(t, "    config:", "      - {name: out, port: 9094, type: route, tls: true}\n    config:"))
	w.settle()
	w.expect("APIMissing the listener out needs the kind Route of route.openshift.io/v1")
	w.openShift = true
	w.settle()
	if w.expect("WaitingForAddress the Route events-broker-out-0"); w.json(w.observe().Listed) != pods {
		t.Error("a pod has changed before its address was known")
	}
	w.apply(small(t))
	if w.settle(); len(all[*unstructured.Unstructured](w)) > 0 {
		t.Error("the Routes have outlived their listener")
	}
}

func TestOpenShiftAssignsTheIDsOfANewClusterOnly(t *testing.T) {
	older := settled(t, small(t))
	pods := older.json(older.observe().Listed)
	older.openShift = true
	if older.settle(); older.json(older.observe().Listed) != pods {
		t.Error("a cluster that runs as user 1000 has changed")
	}
	w := newWorld(t, small(t))
	w.openShift = true
	w.settle()
	if got := w.json(w.observe().Listed); len(w.pods()) == 0 || strings.Contains(got, "runAsUser") || strings.Contains(got, `"fsGroup"`) {
		t.Errorf("the pods are %s", got)
	}
}

func TestTieredStorageStaysWhileATopicUsesIt(t *testing.T) {
	w := settled(t, withField(t, "tieredStorage: {type: custom, remoteStorageManager: {className: a.B}}"))
	pods := w.json(w.observe().Listed)
	w.tieredTopics = []string{"archive"}
	w.apply(small(t))
	w.settle()
	if w.expect("InvalidSpec spec.kafka.tieredStorage stays, since the old records of archive"); w.json(w.observe().Listed) != pods {
		t.Fatal("a pod has changed")
	}
	w.tieredTopics = nil
	if w.settle(); w.json(w.observe().Listed) == pods {
		t.Errorf("it stays although nothing uses it: %s", w.conditions())
	}
}
