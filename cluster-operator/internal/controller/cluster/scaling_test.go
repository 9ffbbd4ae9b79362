//go:build apiserver

package cluster_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestOnlyANewClustersDisksMayFormAQuorum(t *testing.T) {
	t.Parallel()
	s := running(t, "{type: ephemeral}", "{type: persistent-claim, size: 1Gi}")
	founders := func(s site) func() string {
		return func() string {
			return "<" + get[corev1.ConfigMap](s, "events-controller-2").Data[launch.KeyFounders] + ">"
		}
	}
	s.eventually(founders(s), "<2@events-controller-2.", ",4@events-controller-4.")
	s.setStatus(get[strimzi.Kafka](s, "events"), `{"kafkaMetadataVersion": "4.4-IV2"}`)
	s.eventually(founders(s), "<>")
	s.expectNoRestart()

	again := newSite(t)
	s.copyPVCsTo(again)
	again.apply("{type: ephemeral}", "{type: persistent-claim, size: 1Gi}")
	again.eventually(func() string { return get[corev1.ConfigMap](again, "events-controller-2").Data[launch.KeyControllers] }, ":9090")
	again.eventually(founders(again), "<>")
}

func TestNothingLeavesWhileKafkaCannotBeSeen(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.apply("replicas: 3", "replicas: 5", "replicas: 2", "replicas: 1")
	s.eventually(s.conditions, "keeps broker 1, because Kafka cannot be seen", "DNS is down", "the controller quorum is static")
	s.expectNoRestart()
	if brokers, controllers := len(s.set("broker").Spec.Pods), len(s.set("controller").Spec.Pods); brokers != 2 || controllers != 3 {
		t.Errorf("there are %d brokers and %d controllers", brokers, controllers)
	}
}

func TestADowngradeThatTheMetadataForbidsIsRefused(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.setStatus(get[strimzi.Kafka](s, "events"), `{"kafkaMetadataVersion": "4.4-IV2"}`)
	s.apply("4.4.0", "4.3.1")
	s.eventually(s.conditions, "Kafka 4.3.1 cannot read the cluster's metadata, which is at 4.4-IV2")
	s.expectNoRestart()
	s.setStatus(get[strimzi.Kafka](s, "events"), `{"kafkaMetadataVersion": "4.3-IV0"}`)
	s.eventually(s.requested, "changed: image")
}

func TestADiskOnADeletedNodeIsReportedAndKept(t *testing.T) {
	t.Parallel()
	s := running(t)
	where := corev1.NodeSelectorRequirement{Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{"burnt"}}
	s.must(admin.Create(t.Context(), &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}, Spec: corev1.PersistentVolumeSpec{
		Capacity: s.pvc().Spec.Resources.Requests, AccessModes: s.pvc().Spec.AccessModes,
		PersistentVolumeSource: corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: "/disk"}},
		NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{
			NodeSelectorTerms: []corev1.NodeSelectorTerm{{MatchExpressions: []corev1.NodeSelectorRequirement{where}}},
		}},
	}}))
	s.patch(s.pvc(), fmt.Sprintf(`{"spec": {"volumeName": %q}}`, s.namespace))
	s.setStatus(s.kill(broker0), `{"conditions": [{"type": "PodScheduled", "status": "False", "message": "no node has the volume"}]}`)
	s.eventually(s.conditions, "NodeGone", "is on burnt", "kubectl annotate pod -n "+s.namespace+" "+broker0+" strimzi.io/delete-pod-and-pvc=true")
	s.expectNoRestart()
	s.expectNoPVCDeleted()
}
