package cluster

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestOnlyAResizeThatStaysPendingRestartsAPod(t *testing.T) {
	ago := func(d time.Duration) metav1.Time { return metav1.NewTime(time.Now().Add(-d)) }
	for name, test := range map[string]struct {
		podAge, pending time.Duration
		restart, warn   bool
	}{
		"pending for a minute": {podAge: 24 * time.Hour, pending: time.Minute},
		"pending for an hour":  {podAge: 24 * time.Hour, pending: time.Hour, restart: true},
		"just restarted":       {podAge: time.Second, pending: time.Hour},
		"restarted in vain":    {podAge: 30 * time.Minute, pending: time.Hour, warn: true},
	} {
		claim := &corev1.PersistentVolumeClaim{Status: corev1.PersistentVolumeClaimStatus{Conditions: []corev1.PersistentVolumeClaimCondition{{
			Type: corev1.PersistentVolumeClaimFileSystemResizePending, Status: corev1.ConditionTrue, LastTransitionTime: ago(test.pending),
		}}}}
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{CreationTimestamp: ago(test.podAge)}, Spec: corev1.PodSpec{Volumes: []corev1.Volume{{
			VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"}},
		}}}}
		p := &pass{found: found{claims: map[string]*corev1.PersistentVolumeClaim{"data": claim}}}
		if key := p.stuckResize(pod); (key != "") != test.restart || (len(p.conditions) > 0) != test.warn {
			t.Errorf("%s: the key is %q, and the conditions %v", name, key, p.conditions)
		}
	}
}
