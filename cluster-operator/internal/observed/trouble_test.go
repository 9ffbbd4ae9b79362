package observed

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

func TestTrouble(t *testing.T) {
	ended := func(log string) corev1.ContainerState {
		return corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: 1, Reason: "Error", Message: log}}
	}
	for want, state := range map[string]corev1.ContainerState{
		"the container kafka exited with code 1 (Error): java.io.IOException: full": ended("1 ERROR ends\njava.io.IOException: full\n\tat a.b(C.java:1)\n2 INFO bye\n"),
		"the container kafka exited with code 1 (Error)":                            ended("2 INFO bye\n"),
		"ImageInspectError: ": {Waiting: &corev1.ContainerStateWaiting{Reason: "ImageInspectError"}},
	} {
		pod := &corev1.Pod{Status: corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{Name: "kafka", State: state}}}}
		if reason, message := Trouble(pod); reason != wait.PodFailing || message != want {
			t.Errorf("got %s %q, want %q", reason, message, want)
		}
	}
}
