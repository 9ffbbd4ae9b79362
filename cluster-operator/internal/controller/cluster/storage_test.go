//go:build apiserver

package cluster_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func (s site) pvc() *corev1.PersistentVolumeClaim {
	return get[corev1.PersistentVolumeClaim](s, "data-"+broker0)
}

func (s site) expectNoPVCDeleted() {
	s.Helper()
	s.reconciled()
	for _, request := range writes.in(s.namespace) {
		if strings.HasPrefix(request, "DELETE ") && strings.Contains(request, "persistentvolumeclaims") {
			s.Errorf("the operator sent %s", request)
		}
	}
}

func TestLostNodesCostNoVolume(t *testing.T) {
	t.Parallel()
	s := running(t, "size: 1Gi", "size: 1Gi, deleteClaim: true")
	longAgo := time.Now().Add(-time.Hour).UTC().Format(time.RFC3339)
	s.setStatus(s.pod(broker1), `{"conditions": [{"type": "Ready", "status": "False", "lastTransitionTime": "`+longAgo+`"}]}`)
	s.setStatus(s.kill(broker0), `{"conditions": [{"type": "PodScheduled", "status": "False", "message": "no nodes", "lastTransitionTime": "`+longAgo+`"}]}`)
	s.eventually(s.conditions, "no nodes")
	s.expectNoRestart()
	s.expectNoPVCDeleted()
}

func TestUnsafeChangesAreHeld(t *testing.T) {
	t.Parallel()
	s := running(t)
	s.apply("type: persistent-claim, size: 1Gi", "type: ephemeral", "replicas: 2", "replicas: 3")
	s.eventually(s.conditions, "KafkaStorage", "would abandon the data")
	s.eventually(func() string { return fmt.Sprint(get[strimzi.KafkaNodePool](s, "broker").Status) }, "KafkaStorage", "[0 1 5]")
	s.eventually(func() string { return get[corev1.PersistentVolumeClaim](s, "data-events-broker-5").Name }, "data-events-broker-5")
	s.must(admin.Delete(t.Context(), get[strimzi.KafkaNodePool](s, "controller")))
	s.eventually(s.conditions, "no node is a controller")
	s.kill("events-controller-2")
	s.expectNoRestart()
	s.expectNoPVCDeleted()
}

func TestVolumesGrow(t *testing.T) {
	t.Parallel()
	s := running(t, "size: 1Gi", "size: 2Gi, class: growable")
	s.must(admin.Create(t.Context(), &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: "growable"}, Provisioner: "example.test/disks", AllowVolumeExpansion: new(true)}))
	s.setStatus(s.pvc(), `{"phase": "Bound"}`)
	s.apply("size: 1Gi", "size: 1Gi, class: other")
	s.eventually(s.conditions, "cannot shrink", "keeps its class")
	s.apply("size: 1Gi", "size: 3Gi, class: growable, deleteClaim: true")
	s.eventually(func() string {
		return fmt.Sprint(s.pvc().Spec.Resources.Requests.Storage(), s.pvc().OwnerReferences)
	}, "3Gi", "Kafka")

	pendingSince := func(at time.Time) {
		s.setStatus(s.pvc(), `{"conditions": [{"type": "FileSystemResizePending", "status": "True", "lastTransitionTime": "`+at.UTC().Format(time.RFC3339)+`"}]}`)
	}
	pendingSince(time.Now().Add(-time.Minute))
	s.expectNoRestart()
	pendingSince(time.Now().Add(-time.Hour))
	// A pod that started after the condition has had its chance.
	s.expectNoRestart()
}

func TestAWipeWaitsForTheRoller(t *testing.T) {
	t.Parallel()
	s := running(t)
	pod, pvc := s.pod(broker0), s.pvc()
	s.annotate(pod, render.AnnotationWipe, "true")
	s.eventually(s.requested, "Manual Wipe "+broker0)
	s.annotate(pod, render.AnnotationWipe, "false")
	s.eventually(s.queued, "<>")
	pod = s.kill(broker0)
	s.expectNoPVCDeleted()

	s.setLedger(roll.Restart{Pod: broker0, UID: pod.UID, State: roll.Stopping, Action: roll.ActionWipe, Claims: []roll.Claim{{Name: pvc.Name, UID: pvc.UID}}})
	s.must(admin.Delete(t.Context(), pod))
	s.eventually(func() string { return fmt.Sprint(s.pvc().DeletionTimestamp != nil) }, "true")
	if s.pod(broker0).Name != "" {
		t.Error("the pod came back before its new pvc")
	}
	s.patch(pvc, `{"metadata": {"finalizers": null}}`)
	s.replaced(pod)
	fresh := s.pvc()
	s.kill(broker0)
	if now := s.pvc(); fresh.UID == pvc.UID || now.UID != fresh.UID || now.DeletionTimestamp != nil {
		t.Error("the pvc must be replaced, and only once")
	}
}
