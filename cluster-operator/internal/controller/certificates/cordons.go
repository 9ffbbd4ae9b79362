package certificates

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/placement"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

const reasonOverdue = "CertificateRestartOverdue"

// urge lets the urgent restarts of pods on cordoned nodes go ahead where another node would take the pod, and warns of
// the others. The roller otherwise leaves such a pod to a drain, which may never come.
func urge(ctx context.Context, reader client.Reader, pods map[string]*corev1.Pod, due []pki.Restart) (restarts []pki.Restart, waits []wait.Wait) {
	var overdue []string
	var first time.Time
	around := &placement.Cluster{Pods: slices.Collect(maps.Values(pods))}
	for _, restart := range due {
		if fingerprint, urgent := strings.CutPrefix(restart.Key, names.KeyExpiring); urgent && pods[restart.Node.Name] != nil {
			pod := pods[restart.Node.Name]
			switch cordoned, obstacle := cordonOf(ctx, reader, around, pod); {
			case cordoned && obstacle != "":
				waits = append(waits, wait.Warn(reasonOverdue, "the certificate of %s expires at %s. The pod is not restarted for a new one, because its node is cordoned and %s: kubectl uncordon %s",
					pod.Name, restart.Expiry.UTC().Format(time.RFC3339), obstacle, pod.Spec.NodeName))
			case cordoned:
				restart.Key = names.KeyMovable + fingerprint
				fallthrough
			default:
				if overdue = append(overdue, pod.Name); first.IsZero() || restart.Expiry.Before(first) {
					first = restart.Expiry
				}
			}
		}
		restarts = append(restarts, restart)
	}
	if len(overdue) > 0 {
		waits = append(waits, wait.Warn(reasonOverdue, "%s must restart for new certificates before %s: kubectl ballast status says what the restarts wait for",
			wait.Some(overdue, ", "), first.UTC().Format(time.RFC3339)))
	}
	return restarts, waits
}

// cordonOf reports whether a pod's node is cordoned, and then what keeps the pod from the others. It lists them only once.
func cordonOf(ctx context.Context, reader client.Reader, around *placement.Cluster, pod *corev1.Pod) (cordoned bool, obstacle string) {
	var node corev1.Node
	if pod.Spec.NodeName == "" || reader.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, &node) != nil || !names.Draining(&node) {
		return false, "" // The roller reads the node for itself.
	}
	volumes, err := volumesOf(ctx, reader, pod)
	if err == nil && around.Nodes == nil {
		var nodes corev1.NodeList
		err = reader.List(ctx, &nodes)
		around.Nodes = nodes.Items
	}
	if err != nil {
		return true, fmt.Sprintf("where else it could run is not known (%v)", err)
	}
	return true, around.Obstacle(pod, volumes)
}

func volumesOf(ctx context.Context, reader client.Reader, pod *corev1.Pod) (volumes []corev1.PersistentVolume, _ error) {
	for _, mounted := range pod.Spec.Volumes {
		if mounted.PersistentVolumeClaim == nil {
			continue
		}
		var pvc corev1.PersistentVolumeClaim
		var volume corev1.PersistentVolume
		if err := reader.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: mounted.PersistentVolumeClaim.ClaimName}, &pvc); err != nil {
			return nil, err
		}
		if err := reader.Get(ctx, client.ObjectKey{Name: pvc.Spec.VolumeName}, &volume); err != nil {
			return nil, err
		}
		volumes = append(volumes, volume)
	}
	return volumes, nil
}
