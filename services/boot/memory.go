package boot

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// limitMemory has the collector work harder before the kernel would kill the container. The fifth that is left covers
// what Go does not count, above all the binary's own pages.
func limitMemory(getenv func(string) string) error {
	text := getenv(envMemoryLimit)
	if text == "" || getenv("GOMEMLIMIT") != "" {
		return nil
	}
	limit, err := resource.ParseQuantity(text)
	if err != nil || limit.Sign() <= 0 {
		return fmt.Errorf("%s is %q, which is not an amount of memory", envMemoryLimit, text)
	}
	debug.SetMemoryLimit(limit.Value() / 5 * 4)
	return nil
}

// explainLastExit says that the previous process ran out of memory, which that process had no chance to log.
func explainLastExit(ctx context.Context, mgr ctrl.Manager, namespace, name, service string) {
	if name == "" {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	var pod corev1.Pod
	if err := mgr.GetAPIReader().Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, &pod); err != nil {
		mgr.GetLogger().Error(err, "Cannot tell how the previous process ended")
		return
	}
	if explanation := memoryKill(&pod, service); explanation != "" {
		mgr.GetLogger().Error(nil, explanation)
	}
}

func memoryKill(pod *corev1.Pod, container string) string {
	for _, status := range pod.Status.ContainerStatuses {
		// The kubelet may not have reported this process yet, in which case the previous one is still the current state.
		last := status.State.Terminated
		if last == nil {
			last = status.LastTerminationState.Terminated
		}
		if status.Name != container || last == nil || last.Reason != "OOMKilled" {
			continue
		}
		at := last.FinishedAt.UTC().Format(time.RFC3339)
		for _, spec := range pod.Spec.Containers {
			if limit := spec.Resources.Limits.Memory(); spec.Name == container && !limit.IsZero() {
				return fmt.Sprintf("The previous process was killed for lack of memory at %s; its limit is %s. Raise resources.limits.memory in the chart's values", at, limit)
			}
		}
		return fmt.Sprintf("The previous process was killed at %s because its node ran out of memory. Raise resources.requests.memory in the chart's values", at)
	}
	return ""
}
