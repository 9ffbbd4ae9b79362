package target

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// readPods describes a cluster's pods from the pod sets and pods that have its labels. A pod whose pod set is missing,
// is being deleted or is not this Kafka's is still a node of the cluster, and is marked as orphaned.
func readPods(target roll.Target, owner metav1.Object, sets []podset.StrimziPodSet, live []corev1.Pod) ([]plan.Pod, error) {
	var pods []plan.Pod
	owned := map[string]bool{}
	for i := range sets {
		if set := &sets[i]; metav1.IsControlledBy(set, owner) && set.DeletionTimestamp == nil {
			owned[set.Name] = true
			pods = append(pods, readPodSet(set, live)...)
		}
	}
	for i := range live {
		pod := &live[i]
		listed := slices.ContainsFunc(pods, func(p plan.Pod) bool { return p.Name == pod.Name })
		if !listed && !owned[podSetOf(pod.Name)] && target.Has(pod) {
			orphan := readPod(pod)
			orphan.Orphaned = true
			pods = append(pods, orphan)
		}
	}
	for i := range pods {
		if err := number(&pods[i]); err != nil {
			return nil, err
		}
	}
	return pods, nil
}

// readPodSet describes a pod set's pods: those that it owns, those that it is about to adopt, and those that it lacks.
func readPodSet(set *podset.StrimziPodSet, live []corev1.Pod) []plan.Pod {
	var pods []plan.Pod
	for i := range live {
		pod := &live[i]
		listed := slices.ContainsFunc(set.Spec.Pods, func(wanted corev1.Pod) bool { return wanted.Name == pod.Name })
		if metav1.IsControlledBy(pod, set) || listed && roll.TargetOf(set).Has(pod) {
			pods = append(pods, readPod(pod))
		}
	}
	for i := range set.Spec.Pods {
		wanted := &set.Spec.Pods[i]
		at := slices.IndexFunc(pods, func(p plan.Pod) bool { return p.Name == wanted.Name })
		if at < 0 {
			at, pods = len(pods), append(pods, identify(wanted))
		}
		pods[at].Wanted, pods[at].Stopped = wanted.Annotations[names.AnnotationRevision], set.Annotations[names.AnnotationStopped] != ""
	}
	return pods
}

// withStoppedOrphans adds the pods that were stopped to come back, and whose pod set has gone missing since, as the pods
// that it left behind show. They would otherwise seem to have left the cluster, and their restarts to be over.
func withStoppedOrphans(pods []plan.Pod, l *roll.Ledger) []plan.Pod {
	for _, r := range l.Restarts {
		if !r.State.UnderWay() || r.Action == roll.ActionRemove || slices.ContainsFunc(pods, func(p plan.Pod) bool { return p.Name == r.Pod }) {
			continue
		}
		at := slices.IndexFunc(pods, func(p plan.Pod) bool { return p.Orphaned && podSetOf(p.Name) == podSetOf(r.Pod) })
		if at < 0 {
			continue
		}
		like := pods[at]
		if p := (plan.Pod{Name: r.Pod, Pool: like.Pool, Roles: like.Roles, Orphaned: true}); number(&p) == nil {
			pods = append(pods, p)
		}
	}
	return pods
}

func podSetOf(pod string) string { return pod[:max(0, strings.LastIndexByte(pod, '-'))] }

// number gives a pod the ID that its name ends in.
func number(p *plan.Pod) (err error) {
	if p.ID, err = names.NodeID(p.Name); p.Is(kafkagate.ZooKeeper) {
		p.ID += kafkagate.ZooKeeperID
	}
	return err
}

// brokersUse is names.AnnotationBrokersUse. While the pod sets disagree, it is the answer that lets the least happen.
func brokersUse(sets []podset.StrimziPodSet) string {
	var said []string
	for i := range sets {
		said = append(said, sets[i].Annotations[names.AnnotationBrokersUse])
	}
	switch said = slices.Compact(said); {
	case slices.Contains(said, names.UseNeither):
		return names.UseNeither
	case len(said) == 1:
		return said[0]
	}
	return ""
}
