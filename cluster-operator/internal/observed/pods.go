package observed

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/names"
)

// Node is a pod that runs Kafka or ZooKeeper.
type Node struct {
	*corev1.Pod
	Pool      string
	ID        int32
	ZooKeeper bool
}

// Nodes lists, by id, the nodes that have a pod, whether or not a pod set lists it. Others' pods may have the same
// labels, but no revision.
func (o *Cluster) Nodes() []Node {
	var nodes []Node
	for name, pod := range o.Pods {
		pool := pod.Labels[names.LabelPool]
		if id, err := names.NodeID(name); err == nil && name == render.NodeName(o.Kafka.Name, pool, id) && revision.Of(pod) != "" {
			nodes = append(nodes, Node{pod, pool, id, pod.Labels[names.LabelComponent] == names.ZooKeeper})
		}
	}
	slices.SortFunc(nodes, func(a, b Node) int { return cmp.Or(cmp.Compare(a.ID, b.ID), cmp.Compare(a.Name, b.Name)) })
	return nodes
}

// Targets are the ready pods that can be asked. A broker that is leaving its pod set is not among them.
func (o *Cluster) Targets() background.Targets {
	var targets background.Targets
	for _, n := range o.Nodes() {
		switch leaving := o.Listed[n.Name] == nil && o.PodSet(n.Pool) != nil; {
		case !revision.Ready(n.Pod):
		case n.ZooKeeper:
			targets.Members = append(targets.Members, n.ID)
		case n.Labels[names.LabelBrokerRole] == "true" && !leaving:
			targets.Brokers = append(targets.Brokers, n.Name)
		}
		if revision.Ready(n.Pod) && n.Labels[names.LabelControllerRole] == "true" {
			targets.Controllers = append(targets.Controllers, n.Name)
		}
	}
	return targets
}

// ReadyBrokers is a digest of the brokers that can be asked, and of when each became ready.
func (o *Cluster) ReadyBrokers() string {
	hash := sha256.New()
	for _, name := range o.Targets().Brokers {
		pod := o.Pods[name]
		ready := slices.IndexFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady })
		hash.Write(fmt.Appendln(nil, name, pod.UID, pod.Status.Conditions[ready].LastTransitionTime.Unix()))
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}

// DeletedPVCs lists those of a pod that last only as long as it does.
func (o *Cluster) DeletedPVCs(pod *corev1.Pod) []string {
	return slices.DeleteFunc(PVCsOf(pod), func(name string) bool {
		pvc := o.PVCs[name]
		gone := pvc == nil && o.Extra.AllPVCs && pod.Status.Phase == corev1.PodRunning
		return pod.DeletionTimestamp != nil || pod.Spec.NodeName == "" || !gone && (pvc == nil || pvc.DeletionTimestamp == nil)
	})
}

// PVCsOf lists the names of a pod's PVCs.
func PVCsOf(pod *corev1.Pod) []string {
	var pvcs []string
	for _, volume := range pod.Spec.Volumes {
		if volume.PersistentVolumeClaim != nil && names.IsDataVolume(volume.Name) {
			pvcs = append(pvcs, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return pvcs
}
