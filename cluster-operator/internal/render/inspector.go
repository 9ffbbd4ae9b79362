package render

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// AnnotationInspects lists, on a pod that reads volumes, the UIDs of their PVCs in the order of its report.
const AnnotationInspects = "ballast.io/inspects"

// InspectorName is that of the pod that reads a node's volumes.
func InspectorName(node string) string { return node + "-inspect" }

// Inspector returns a pod that reads some of a node's PVCs, reports what is on them, and ends. It is scheduled and runs
// as the node would, since it may be what binds a PVC to a Kubernetes node. It has no role, so no client is sent to it.
func (c *Cluster) Inspector(n Node, pvcs []*corev1.PersistentVolumeClaim) *corev1.Pod {
	pod := c.Pod(n)
	container := pod.Spec.InitContainers[0]
	container.Name, container.Command, container.Env, container.VolumeMounts = "inspect", []string{startBinary, "inspect", strconv.Itoa(int(n.ID))}, nil, nil
	container.Resources = BasicResources(&pod.Spec.Containers[0]) // Less might be below a LimitRange's minimum.
	pod.Spec.Volumes = nil
	var uids []string
	for i, pvc := range pvcs {
		name := fmt.Sprint("volume-", i)
		source := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: pvc.Name}
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: name, VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: source}})
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: path.Join(launch.InspectedDir, strconv.Itoa(i)), ReadOnly: true})
		uids = append(uids, string(pvc.UID))
	}
	pod.Spec.InitContainers, pod.Spec.Containers, pod.Spec.RestartPolicy = nil, []corev1.Container{container}, corev1.RestartPolicyOnFailure
	pod.Spec.Hostname, pod.Spec.Subdomain = "", ""
	pod.ObjectMeta = c.poolMeta(n.Pool, InspectorName(n.Name), c.template(n.Pool).Pod.Metadata)
	pod.Annotations[AnnotationInspects] = strings.Join(uids, " ")
	return pod
}
