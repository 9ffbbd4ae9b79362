package observe

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// Crashes has, for each pod of Ballast's services, how often a container has been restarted.
func Crashes(ctx context.Context, kube *cluster.Kube) (map[string]int32, error) {
	var services corev1.PodList
	err := kube.List(ctx, &services, client.InNamespace(lab.Namespace))
	crashes := map[string]int32{}
	for _, pod := range services.Items {
		for _, container := range pod.Status.ContainerStatuses {
			crashes[pod.Name] += container.RestartCount
		}
	}
	return crashes, err
}
