package observed

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/crash"
)

// Trouble says, in Kubernetes' own words, why a pod will not become ready by itself. It is empty if it may.
func Trouble(pod *corev1.Pod) (reason, message string) {
	if pod == nil || pod.DeletionTimestamp != nil {
		return "", ""
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return wait.Unschedulable, condition.Message
		}
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if container.Ready {
			continue
		}
		if end := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated); end != nil && end.ExitCode != 0 {
			message := fmt.Sprintf("the container %s exited with code %d (%s): %s", container.Name, end.ExitCode, end.Reason, crash.Cause(end.Message))
			return wait.PodFailing, strings.TrimSuffix(message, ": ")
		}
		if waiting := container.State.Waiting; waiting != nil && (waiting.Message != "" || crash.CannotStart(waiting.Reason)) {
			return wait.PodFailing, waiting.Reason + ": " + waiting.Message
		}
	}
	return "", ""
}
