package render

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// PVCName is that of the PVC behind one of a pod's volumes.
func PVCName(volume, pod string) string { return volume + "-" + pod }

// notPruned keeps Argo CD and Flux from deleting a PVC, should they take it for one of their own.
var notPruned = strimzi.Metadata{Annotations: map[string]string{
	"argocd.argoproj.io/sync-options":    "Prune=false,Delete=false",
	"argocd.argoproj.io/compare-options": "IgnoreExtraneous",
	"kustomize.toolkit.fluxcd.io/prune":  "disabled",
}}

// PVCs returns a node's PersistentVolumeClaims. Only with deleteClaim do they have an owner, and so go with the Kafka.
func (c *Cluster) PVCs(n Node) []*corev1.PersistentVolumeClaim {
	var pvcs []*corev1.PersistentVolumeClaim
	for _, volume := range layout.Volumes(n.Pool.Spec.Storage) {
		if volume.Type != strimzi.StoragePersistent {
			continue
		}
		meta := c.poolMeta(n.Pool, PVCName(volume.Name, n.Name), notPruned, c.template(n.Pool).PersistentVolumeClaim.Metadata)
		meta.Annotations["strimzi.io/delete-claim"] = strconv.FormatBool(volume.DeleteClaim)
		meta.Annotations[AnnotationPVCVersion] = c.Version
		c.Mark(meta.Annotations)
		if !volume.DeleteClaim {
			meta.OwnerReferences = nil
		}
		pvc := &corev1.PersistentVolumeClaim{ObjectMeta: meta, Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes:               []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:                 corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: *volume.Size}},
			StorageClassName:          volume.Class,
			VolumeAttributesClassName: volume.VolumeAttributesClass,
		}}
		if len(volume.Selector) > 0 {
			pvc.Spec.Selector = &metav1.LabelSelector{MatchLabels: volume.Selector}
		}
		pvcs = append(pvcs, pvc)
	}
	return pvcs
}
