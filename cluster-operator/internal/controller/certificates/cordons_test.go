package certificates

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/services/names"
)

// The client is a fake, which only has to give back what it was given.
func TestAnUrgentRestartPassesACordonOnlyIfThePodCanReturn(t *testing.T) {
	ready := corev1.NodeStatus{Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}}}
	tied := &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
		MatchFields: []corev1.NodeSelectorRequirement{{Key: "metadata.name", Operator: corev1.NodeSelectorOpIn, Values: []string{"parked"}}},
	}}}}
	for name, test := range map[string]struct {
		node, key     string
		affinity      *corev1.VolumeNodeAffinity
		want, warning string
	}{
		"not urgent":   {"parked", "a", nil, "a", "[]"},
		"no cordon":    {"free", names.KeyExpiring + "a", tied, names.KeyExpiring + "a", "k-0 must restart for new certificates before 2031-01-01"},
		"it can move":  {"parked", names.KeyExpiring + "a", nil, names.KeyMovable + "a", "must restart"},
		"a local disk": {"parked", names.KeyExpiring + "a", tied, names.KeyExpiring + "a", "can mount its volumes: kubectl uncordon parked"},
	} {
		reader := fake.NewClientBuilder().WithObjects(
			&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "parked"}, Spec: corev1.NodeSpec{Unschedulable: true}, Status: ready},
			&corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "free"}, Status: ready},
			&corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data"}, Spec: corev1.PersistentVolumeClaimSpec{VolumeName: "disk"}},
			&corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "disk"}, Spec: corev1.PersistentVolumeSpec{NodeAffinity: test.affinity}},
		).Build()
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "k-0"}, Spec: corev1.PodSpec{NodeName: test.node, Volumes: []corev1.Volume{
			{VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"}}},
		}}}
		due := pki.Restart{Node: pki.Node{Name: "k-0"}, Key: test.key, Expiry: time.Date(2031, 1, 1, 0, 0, 0, 0, time.UTC)}
		restarts, waits := urge(t.Context(), reader, map[string]*corev1.Pod{"k-0": pod}, []pki.Restart{due})
		if restarts[0].Key != test.want || !strings.Contains(fmt.Sprint(waits), test.warning) {
			t.Errorf("%s: the key is %s, with %v", name, restarts[0].Key, waits)
		}
	}
}
