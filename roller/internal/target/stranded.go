package target

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/names"
)

// readTies fills in Tied and Stranded, where a drain depends on them. Replaced says that the Kubernetes node will not return.
func (c *Cluster) readTies(ctx context.Context, p *plan.Pod, replaced bool) (err error) {
	if !p.KubeNode.Draining || !replaced && !p.Is(kafkagate.Voter) {
		return nil
	}
	p.Tied, err = c.hasLocalVolume(ctx, p)
	p.Stranded = p.Tied && replaced
	return err
}

// hasLocalVolume reports whether one of the pod's volumes can be mounted only on its Kubernetes node.
func (c *Cluster) hasLocalVolume(ctx context.Context, p *plan.Pod) (bool, error) {
	for _, claim := range p.PVCs {
		var pvc corev1.PersistentVolumeClaim
		var volume corev1.PersistentVolume
		err := c.Live.Get(ctx, client.ObjectKey{Namespace: c.Kafka.Namespace, Name: claim.Name}, &pvc)
		if err == nil && pvc.Spec.VolumeName != "" {
			err = c.Live.Get(ctx, client.ObjectKey{Name: pvc.Spec.VolumeName}, &volume)
		}
		if client.IgnoreNotFound(err) != nil {
			return false, fmt.Errorf("reading the volume of %s: %w", claim.Name, err)
		}
		if _, host := names.TiedTo(&volume); host != "" {
			return true, nil
		}
	}
	return false, nil
}

// SupposeDrain changes a snapshot as a cordon of a Kubernetes node would, if one is named.
func (c *Cluster) SupposeDrain(ctx context.Context, s *plan.Snapshot, node string) (err error) {
	for i := range s.Pods {
		if p := &s.Pods[i]; err == nil && node != "" && p.KubeNode.Name == node {
			p.KubeNode.Draining = true
			err = c.readTies(ctx, p, p.Stranded || s.Policy.ReplacesLocalVolumes)
		}
	}
	return err
}
