//go:build apiserver

package cluster_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestFailingDNSIsReportedAndRestartsNothing(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.apply("hours: 24", "hours: 48")
	s.eventually(func() string { return get[corev1.ConfigMap](s, broker0).Data["server.config"] }, "log.retention.hours=48")
	s.eventually(s.conditions, "Ready False", "NotReady True", "DNS is down")
	s.expectNoRestart()
	if version := get[strimzi.Kafka](s, "events").Status.KafkaVersion; version != "" {
		t.Errorf("no quorum was ever seen, yet the status has the version %s", version)
	}
}

func TestAnUnschedulablePodIsReportedInTheSchedulersWords(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.setStatus(s.kill("events-controller-3"),
		`{"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": "0/3 nodes are available: 3 Insufficient memory."}]}`)
	s.eventually(s.conditions, "Unschedulable events-controller-3: 0/3 nodes are available: 3 Insufficient memory.}")
}

func TestARefusedImageStopsNoPod(t *testing.T) {
	t.Parallel()
	s := running(t)
	before := s.set("broker").Generation
	s.apply(inKafka("image: unsigned")...)
	s.eventually(s.conditions, "PodRefused", "the image has no signature")
	s.expectNoRestart()
	if s.set("broker").Generation != before {
		t.Error("the pod set has the refused definition")
	}
}

func (s site) minAvailable() string {
	return get[policyv1.PodDisruptionBudget](s, "events-kafka").Spec.MinAvailable.String()
}

func TestANewRevisionReachesAPodOnlyThroughTheRoller(t *testing.T) {
	t.Parallel()
	s := running(t)
	old := s.pod(broker0)
	s.apply(inKafka("image: kafka:new")...)
	s.eventually(s.requested, "Spec Restart "+broker0+" "+string(old.UID)+" changed: image")
	image := func(pod *corev1.Pod, want string) {
		t.Helper()
		if pod.Spec.Containers[0].Image != want || revision.Load(get[corev1.ConfigMap](s, pod.Name), pod.Spec.Containers[0].Args[0]) == nil {
			t.Fatalf("%s has the image %s, want %s, with its configuration stored", pod.Name, pod.Spec.Containers[0].Image, want)
		}
	}
	s.eventually(s.minAvailable, "4")

	s.setLedger(roll.Restart{Pod: broker0, UID: old.UID, State: roll.Starting, Update: true})
	image(s.kill(broker0), "kafka:new")
	s.eventually(s.minAvailable, "5")
	s.eventually(s.conditions, "Rolling True", broker0+" Starting")
	// Another pod that dies meanwhile returns at once, as it was.
	image(s.kill(broker1), "docker.io/apache/kafka:4.4.0")

	s.becomeReady(broker0)
	s.reconciled()
	lastGood := func() string { return revision.LastGood(get[corev1.ConfigMap](s, broker0)) }
	if lastGood() != revision.Of(old) {
		t.Error("a revision counts as good before its restart has finished")
	}
	s.setLedger()
	s.eventually(lastGood, revision.Of(s.pod(broker0)))
	s.eventually(s.minAvailable, "4")
	image(s.kill(broker0), "kafka:new")
}

func TestNoEvictionIsAllowedWhileANodeWaitsForItsVote(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.eventually(s.minAvailable, "4")
	join := []roll.Request{{Cause: roll.CauseScale, Action: roll.ActionJoin, At: metav1.NowMicro()}}
	s.setLedger(roll.Restart{Pod: broker0, UID: s.pod(broker0).UID, State: roll.Blocked, Requests: join})
	s.eventually(s.minAvailable, "5")
	s.setLedger()
	s.eventually(s.minAvailable, "4")
}

func TestAPodThatHasEndedIsReplaced(t *testing.T) {
	t.Parallel()
	s := running(t)
	for name, phase := range map[string]string{broker0: "Failed", broker1: "Succeeded"} {
		pod := s.pod(name)
		s.setStatus(pod, `{"phase": "`+phase+`"}`)
		s.replaced(pod)
	}
}

func TestPodMetadataChangesInPlace(t *testing.T) {
	t.Parallel()
	s := running(t, inKafka("template: {pod: {metadata: {labels: {old: a}, annotations: {old: a}}}}")...)
	s.apply(inKafka("template: {pod: {metadata: {labels: {new: b}, annotations: {new: b}}}}")...)
	s.eventually(func() string {
		pod := s.pod(broker0)
		return fmt.Sprintf("%q", []string{pod.Labels["old"], pod.Annotations["old"], pod.Labels["new"], pod.Annotations["new"], pod.Annotations["example.test/injected"]})
	}, `["" "" "b" "b" "true"]`)
	s.patch(s.pod(broker0), `{"metadata": {"labels": {"app.kubernetes.io/managed-by": null, "strimzi.io/broker-role": "false"}}}`)
	s.eventually(func() string { return fmt.Sprint(s.pod(broker0).Labels) }, "managed-by:ballast", "broker-role:true")
	s.expectNoRestart()
}

func TestAScheduledBrokerLearnsItsRackAndAddresses(t *testing.T) {
	t.Parallel()
	s := running(t, inKafka("rack: {topologyKey: zone}")...)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: s.namespace, Labels: map[string]string{"zone": "east"}}}
	s.must(admin.Create(t.Context(), node))
	s.setStatus(node, `{"addresses": [{"type": "InternalIP", "address": "192.0.2.7"}]}`)
	s.must(admin.SubResource("binding").Create(t.Context(), s.pod(broker0), &corev1.Binding{Target: corev1.ObjectReference{Name: node.Name}}))
	s.eventually(func() string { return fmt.Sprint(s.pod(broker0).Annotations) }, names.AnnotationRack+":east", "InternalIP=192.0.2.7")
}

// This test restarts the operator, so it is not parallel.
func TestAManualRollSurvivesACrashAndAnUpgrade(t *testing.T) {
	s := running(t)
	network.down.Store(s.namespace, true)
	s.annotate(s.set("broker"), render.AnnotationManualRoll, "True")
	s.eventually(s.conditions, "RollNotRequested", "the roller is down")
	operator.stop()

	// The roller had got the request after all, and has restarted one pod.
	first, second := s.pod(broker0), s.pod(broker1)
	s.must(admin.Delete(t.Context(), first))
	s.must(operator.start("helper:2"))
	if image := s.replaced(first).Spec.InitContainers[0].Image; !strings.HasPrefix(image, "helper:") {
		t.Fatalf("the helper is %s", image)
	}
	s.eventually(func() string { return s.set("broker").Spec.Pods[0].Spec.InitContainers[0].Image }, "helper:2")
	network.down.Store(s.namespace, false)
	s.eventually(func() string {
		return fmt.Sprint(strings.Contains(fmt.Sprint(s.set("broker").Annotations), string(second.UID)))
	}, "false")
	s.reconciled()
	if got, want := s.requested(), "Manual Restart "+broker1+" "+string(second.UID)+" the pod set had the annotation "+render.AnnotationManualRoll+"\n"; got != want {
		t.Errorf("requested:\n%swant only:\n%s", got, want)
	}
	if _, ok := s.set("broker").Annotations[render.AnnotationManualRoll]; ok {
		t.Error("the annotation is still there")
	}
}

func TestAPodsAnnotationAsksForItsRestart(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.annotate(s.pod(broker0), render.AnnotationManualRoll, "yes")
	s.eventually(s.conditions, "InvalidAnnotation", "write true")
	s.expectNoRestart()
	s.annotate(s.pod(broker0), render.AnnotationManualRoll, "true")
	s.eventually(s.requested, "Manual Restart "+broker0+" "+string(s.pod(broker0).UID))
	if next := s.kill(broker0); next.Annotations[render.AnnotationManualRoll] != "" {
		t.Error("the annotation has outlived its pod")
	}
}

func TestAPausedClusterIsKeptButNotChanged(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.annotate(get[strimzi.Kafka](s, "events"), names.AnnotationPauseReconciliation, "true")
	s.apply(inKafka("image: kafka:new")...)
	s.eventually(s.conditions, "ReconciliationPaused True")
	s.kill(broker0)
	s.expectNoRestart()
	s.annotate(get[strimzi.Kafka](s, "events"), names.AnnotationPauseReconciliation, "false")
	s.eventually(s.requested, "changed: image")
}
