package pods

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// seen is one pod of a pod set, and all that its next step depends on.
type seen struct {
	// set is nil if it is gone or on its way out, and wanted if it no longer lists the pod.
	set    *podset.StrimziPodSet
	wanted *corev1.Pod
	// pod, configMap and kubeNode are nil if there is none.
	pod       *corev1.Pod
	configMap *corev1.ConfigMap
	kubeNode  *corev1.Node
	ledger    roll.Ledger
	// wiped holds the PVCs that now have the names which a wipe under way lists.
	wiped map[string]*corev1.PersistentVolumeClaim
}

// step is what is due for one pod.
type step struct {
	create *corev1.Pod
	// ended says to delete the pod, which has ended.
	ended bool
	// update is the pod with the metadata that it should have.
	update *corev1.Pod
	// lastGood is the revision to note in its ConfigMap, and rack the rack.
	lastGood, rack string
	wipe           []*corev1.PersistentVolumeClaim
	err            error
}

func (s step) any() bool {
	return s.create != nil || s.ended || s.update != nil || s.lastGood+s.rack != "" || len(s.wipe) > 0 || s.err != nil
}

// next never stops a pod that runs.
func next(s seen) step {
	switch pod := s.pod; {
	case s.set == nil || s.wanted == nil || pod != nil && pod.DeletionTimestamp != nil:
		return step{}
	case pod == nil && s.set.Annotations[names.AnnotationStopped] != "":
		return step{}
	case pod == nil:
		return s.replace()
	case !metav1.IsControlledBy(pod, s.set) && !orphan(pod, s.set):
		return step{err: fmt.Errorf("the name %s is taken by a pod that is not this cluster's", pod.Name)}
	case pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded:
		return step{ended: true}
	}
	var due step
	update := s.pod.DeepCopy()
	own(update, s.set, s.wanted)
	if due.err = s.place(update); due.err == nil && !equality.Semantic.DeepEqual(update.ObjectMeta, s.pod.ObjectMeta) {
		due.update = update
	}
	if s.configMap != nil && revision.LastGood(s.configMap) != revision.Of(s.pod) && revision.RunsWell(s.pod, &s.ledger) {
		due.lastGood = revision.Of(s.pod)
	}
	if rack := s.pod.Annotations[names.AnnotationRack]; s.configMap != nil && s.configMap.Annotations[names.AnnotationRack] != rack {
		due.rack = rack
	}
	return due
}

// orphan reports whether a pod was left running when an earlier pod set of this name was deleted.
func orphan(pod *corev1.Pod, set *podset.StrimziPodSet) bool {
	return metav1.GetControllerOf(pod) == nil && revision.Of(pod) != "" && pod.Labels[names.LabelCluster] == set.Labels[names.LabelCluster]
}

// wipedPVCs are those that the roller has named, if it has stopped the pod for a wipe.
func wipedPVCs(ledger *roll.Ledger, pod string) []roll.Claim {
	if restart := revision.UnderWay(ledger, pod); restart != nil && restart.Action.Wipes() {
		return restart.Claims
	}
	return nil
}

// replace creates a missing pod, after a wipe only once new PVCs have taken the old ones' places.
func (s seen) replace() (due step) {
	ready := true
	for _, old := range wipedPVCs(&s.ledger, s.wanted.Name) {
		pvc := s.wiped[old.Name]
		ready = ready && pvc != nil && pvc.UID != old.UID
		if pvc != nil && pvc.UID == old.UID && pvc.DeletionTimestamp == nil {
			due.wipe = append(due.wipe, pvc)
		}
	}
	if ready {
		due.create = s.definition()
		due.create.Namespace = s.set.Namespace
		own(due.create, s.set, s.wanted)
		if name := revision.Of(due.create); revision.IsInherited(name) {
			revision.Load(s.configMap, name).Restore(due.create)
		}
		if len(s.wiped) > 0 {
			s.preferOldRack(due.create)
		}
	}
	return due
}

// preferOldRack keeps a broker with new volumes in the rack for which its replicas were placed, if that has room.
func (s seen) preferOldRack(pod *corev1.Pod) {
	record := revision.Load(s.configMap, revision.Of(pod))
	if record == nil || record.Inherited || record.Plan.RackLabel == "" || s.configMap.Annotations[names.AnnotationRack] == "" {
		return
	}
	// A broker with a rack has a node affinity.
	preferred := &pod.Spec.Affinity.NodeAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	*preferred = append(*preferred, corev1.PreferredSchedulingTerm{Weight: 100, Preference: corev1.NodeSelectorTerm{
		MatchExpressions: []corev1.NodeSelectorRequirement{
			{Key: record.Plan.RackLabel, Operator: corev1.NodeSelectorOpIn, Values: []string{s.configMap.Annotations[names.AnnotationRack]}},
		},
	}})
}

// definition lets a new revision reach a pod only through the roller. Better defaults come with any restart that the
// roller makes, and are tried once. A pod that went for another reason returns on the last revision that it ran well on.
func (s seen) definition() *corev1.Pod {
	wanted, restart := revision.Of(s.wanted), revision.UnderWay(&s.ledger, s.wanted.Name)
	successor := revision.Load(s.configMap, revision.Successor(s.configMap, wanted))
	good := revision.Fallback(s.configMap)
	switch {
	case successor != nil && restart != nil && restart.Revision == wanted && restart.Replacement == "":
		return successor.Definition(s.wanted)
	case good != nil && !s.ledger.Updates(s.wanted.Name):
		return good.Definition(s.wanted)
	}
	return s.wanted.DeepCopy()
}

// unplaced reports whether a scheduled broker or worker has yet to be told its rack or its node's addresses, which it has no
// permission to look up. The rack's label is that of the pod's own revision, which need not be the wanted one.
func (s seen) unplaced() (rackLabel string, _ bool) {
	if s.pod == nil || s.pod.Spec.NodeName == "" || s.pod.Labels[names.LabelBrokerRole] != "true" && !roll.TargetOf(s.pod).HasWorkers() {
		return "", false
	}
	if s.pod.Annotations[names.AnnotationRack] == "" {
		if record := revision.Load(s.configMap, revision.Of(s.pod)); record != nil {
			rackLabel = record.Plan.RackLabel
		}
	}
	return rackLabel, rackLabel != "" || s.pod.Annotations[render.AnnotationNodeAddresses] == "" && !roll.TargetOf(s.pod).HasWorkers()
}

func (s seen) place(pod *corev1.Pod) error {
	label, unplaced := s.unplaced()
	if !unplaced {
		return nil
	}
	if s.kubeNode == nil {
		return fmt.Errorf("the pod %s is on the node %s, which does not exist", pod.Name, pod.Spec.NodeName)
	}
	pod.Annotations[render.AnnotationNodeAddresses] = render.NodeAddresses(s.kubeNode)
	if label != "" {
		if pod.Annotations[names.AnnotationRack] = s.kubeNode.Labels[label]; s.kubeNode.Labels[label] == "" {
			return fmt.Errorf("the pod %s has no rack: give its node, %s, a value for the label %s", pod.Name, s.kubeNode.Name, label)
		}
	}
	return nil
}
