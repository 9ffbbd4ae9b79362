package cluster

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/names"
)

// Volume is a persistent volume on which a pod keeps Kafka's or ZooKeeper's data.
type Volume struct {
	// Name is the one that the Pod has for it.
	Pod, Name             string
	PVC, PersistentVolume string
	// Dir is where the lab keeps its files.
	Dir string
}

// Volumes are those that are bound now. They are found through the pods, as a PVC that a user made has no labels.
func (c *Cluster) Volumes(ctx context.Context) ([]Volume, error) {
	pods, err := c.Pods(ctx)
	if err != nil {
		return nil, err
	}
	var volumes []Volume
	for _, pod := range pods {
		for _, volume := range pod.Spec.Volumes {
			if volume.PersistentVolumeClaim == nil || !names.IsDataVolume(volume.Name) {
				continue
			}
			var pvc corev1.PersistentVolumeClaim
			if err := c.Kube.Get(ctx, c.Key(volume.PersistentVolumeClaim.ClaimName), &pvc); client.IgnoreNotFound(err) != nil {
				return nil, err
			}
			if bound := pvc.Spec.VolumeName; bound != "" {
				volumes = append(volumes, Volume{pod.Name, volume.Name, pvc.Name, bound, c.Kube.Lab.Path("volumes", bound)})
			}
		}
	}
	return volumes, nil
}
