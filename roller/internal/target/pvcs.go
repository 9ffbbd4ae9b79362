package target

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// readPVCs finds those that have been deleted, and gives the others their UIDs, so that a wipe can never take the ones
// that replace them.
func (c *Cluster) readPVCs(ctx context.Context, pods []plan.Pod) error {
	var listed metav1.PartialObjectMetadataList
	listed.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaimList"))
	if err := c.Live.List(ctx, &listed, client.InNamespace(c.Kafka.Namespace), client.MatchingLabels{names.LabelCluster: c.Kafka.Name}); err != nil {
		return fmt.Errorf("listing PVCs: %w", err)
	}
	byName := map[string]metav1.ObjectMeta{}
	for _, pvc := range listed.Items {
		byName[pvc.Name] = pvc.ObjectMeta
	}
	for i := range pods {
		p := &pods[i]
		for j := range p.PVCs {
			name := p.PVCs[j].Name
			pvc, labelled := byName[name]
			if !labelled {
				var found corev1.PersistentVolumeClaim
				if err := c.Live.Get(ctx, client.ObjectKey{Namespace: c.Kafka.Namespace, Name: name}, &found); client.IgnoreNotFound(err) != nil {
					return fmt.Errorf("reading PVC %s: %w", name, err)
				}
				pvc = found.ObjectMeta
			}
			// A pod that waits for a missing PVC has nothing left to lose.
			if p.PVCs[j].UID = pvc.UID; pvc.DeletionTimestamp != nil || pvc.UID == "" && p.HasRun {
				p.Doomed = append(p.Doomed, name)
			}
		}
	}
	return nil
}

// volumeDetail asks what is on which volume only where a restart could take some of them and leave others.
func (c *Cluster) volumeDetail(p *plan.Pod, l *roll.Ledger) kafka.VolumeDetail {
	switch {
	case len(p.PVCs) > 1 && (c.InDetail || len(p.Doomed)+len(ledger.Replaced(restartOf(l, p))) > 0):
		return kafka.VolumeContents
	case c.InDetail:
		return kafka.VolumeStates
	}
	return kafka.NoVolumes
}
