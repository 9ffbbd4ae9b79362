package decide

import (
	"cmp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// resizePatience is how long a kubelet gets to grow a file system that is in use.
const resizePatience = 3 * time.Minute

func isTrue(value string) bool { return strings.EqualFold(strings.TrimSpace(value), "true") }

// wanted is what is wanted of the roller, with the writes and warnings that go with it.
type wanted struct {
	restarts []restarts.Want
	writes   []Write
	waits    []wait.Wait
}

func want(pod *corev1.Pod, cause roll.Cause, action roll.Action, key restarts.Key, reason string) restarts.Want {
	return restarts.Want{ID: restarts.ID{UID: pod.UID, Cause: cause, Action: action, Key: key}, Pod: pod.Name, Reason: reason}
}

// wantedRestarts asks only for what the pod sets already say, since the roller judges a request by them. It drops at once
// what the plan takes back.
func wantedRestarts(o *observed.Cluster, built *render.Cluster, p progress, now time.Time) wanted {
	var w wanted
	open, pools := restarts.Open(&o.Ledger), built.Pools
	if p.plan != nil {
		pools = p.plan.Cluster.Pools
	}
	for _, n := range o.Nodes() {
		if n.DeletionTimestamp != nil {
			continue
		}
		// Once asked for, a change of votes stands while its cause does, whether or not Kafka answers at the moment.
		remove := want(n.Pod, roll.CauseScale, roll.ActionRemove, restarts.NoKey, "the node has left its pool")
		join := want(n.Pod, roll.CauseScale, roll.ActionJoin, restarts.NoKey, "the node has no vote")
		switch listed := o.Listed[n.Name] != nil; {
		case listed && o.Stopping() && o.Stopped(n.Pool):
			w.restarts = append(w.restarts, want(n.Pod, roll.CauseManual, roll.ActionStop, restarts.NoKey, "the Kafka has the annotation "+names.AnnotationStopped))
		case leaves(pools, n):
			if !listed && (!n.ZooKeeper || slices.Contains(p.remove, n.Name) || open[remove.ID]) {
				w.restarts = append(w.restarts, remove)
			}
		case listed:
			if slices.Contains(p.join, n.Name) && revision.Ready(n.Pod) || open[join.ID] {
				w.restarts = append(w.restarts, join)
			}
			w.forRevision(o, n.Pod, p.plan)
			w.forAnnotations(n.Pod)
			w.forResize(o, n.Pod, open, now)
		}
	}
	for i := range o.PodSets {
		w.forPodSet(o, &o.PodSets[i], open)
	}
	if !o.Stopping() {
		w.forLostVolumes(o, built)
	}
	return w
}

func leaves(pools []layout.Pool, n observed.Node) bool {
	return slices.ContainsFunc(pools, func(pool layout.Pool) bool {
		return pool.Name == n.Pool && (slices.Contains(pool.Retired, n.ID) || pool.IsEnsemble() && !slices.Contains(pool.IDs, n.ID))
	})
}

func (w *wanted) forRevision(o *observed.Cluster, pod *corev1.Pod, plan *Plan) {
	has, listed, configMap := revision.Of(pod), revision.Of(o.Listed[pod.Name]), o.ConfigMaps[pod.Name]
	acceptable := revision.Successor(configMap, listed)
	if plan != nil {
		acceptable = plan.Revisions[pod.Name]
	}
	if has == listed || has == acceptable {
		return
	}
	restart := want(pod, roll.CauseSpec, roll.ActionRestart, restarts.RevisionKey(listed), "the spec changed")
	if from, to := revision.Load(configMap, has), revision.Load(configMap, listed); from != nil && to != nil {
		restart.Detail = "changed: " + revision.Changes(from, to)
	}
	w.restarts = append(w.restarts, restart)
}

// forAnnotations cannot act twice, since an annotation goes with its pod.
func (w *wanted) forAnnotations(pod *corev1.Pod) {
	if w.switchedOn("the pod "+pod.Name, pod.Annotations, render.AnnotationManualRoll) {
		w.restarts = append(w.restarts, want(pod, roll.CauseManual, roll.ActionRestart, restarts.AnnotationKey(pod.UID), "the pod has the annotation "+render.AnnotationManualRoll))
	}
	if w.switchedOn("the pod "+pod.Name, pod.Annotations, render.AnnotationWipe) {
		w.restarts = append(w.restarts, want(pod, roll.CauseManual, roll.ActionWipe, restarts.NoKey, "the pod has the annotation "+render.AnnotationWipe))
	}
}

func (w *wanted) switchedOn(object string, annotations map[string]string, key string) bool {
	value, ok := annotations[key]
	if ok && !isTrue(value) && !strings.EqualFold(strings.TrimSpace(value), "false") {
		w.waits = append(w.waits, wait.Warn("InvalidAnnotation", "%s has %s=%q, which does nothing: write true", object, key, value))
	}
	return isTrue(value)
}

// forResize restarts a pod for a file system that has waited too long to grow.
func (w *wanted) forResize(o *observed.Cluster, pod *corev1.Pod, open map[restarts.ID]bool, now time.Time) {
	for _, name := range observed.PVCsOf(pod) {
		pvc := cmp.Or(o.PVCs[name], &corev1.PersistentVolumeClaim{})
		for _, condition := range pvc.Status.Conditions {
			if condition.Type != corev1.PersistentVolumeClaimFileSystemResizePending || condition.Status != corev1.ConditionTrue {
				continue
			}
			trouble, _ := observed.Trouble(pod)
			restart := want(pod, roll.CauseStorage, roll.ActionRestart, restarts.ResizeKey(pvc), "a volume's file system grows only when it is mounted again")
			switch left := condition.LastTransitionTime.Add(resizePatience).Sub(now); {
			// A pod that fails has nothing to lose, and its disk may be full. A crash loop has moments in which it does not.
			case left > 0 && trouble != wait.PodFailing && !open[restart.ID]:
				w.waits = append(w.waits, wait.Wait{Recheck: left})
			case !pod.CreationTimestamp.After(condition.LastTransitionTime.Time):
				w.restarts = append(w.restarts, restart)
				return
			case now.Sub(pod.CreationTimestamp.Time) > resizePatience:
				w.waits = append(w.waits, wait.Warn("PvcResizingWarning", "the file system of the PVC %s has not grown, although its pod has restarted", name))
			}
		}
	}
}

// forPodSet turns a pod set's annotation into a list of pod UIDs in one write, and drops that once the roller has them
// all. A request for a UID can be repeated, so wherever the operator dies, each pod restarts once.
func (w *wanted) forPodSet(o *observed.Cluster, set *podset.StrimziPodSet, open map[restarts.ID]bool) {
	pods := slices.DeleteFunc(o.Nodes(), func(n observed.Node) bool { return n.DeletionTimestamp != nil || !metav1.IsControlledBy(n.Pod, set) })
	if w.switchedOn("the StrimziPodSet "+set.Name, set.Annotations, render.AnnotationManualRoll) {
		var uids []string
		for _, n := range pods {
			uids = append(uids, string(n.UID))
		}
		w.writes = append(w.writes, marks(set, func(_, annotations map[string]string) {
			delete(annotations, render.AnnotationManualRoll)
			annotations[render.AnnotationPodsToRoll] = strings.Join(uids, " ")
		}))
		return
	}
	uids, pinned := set.Annotations[render.AnnotationPodsToRoll]
	handedOver := pinned
	for _, n := range pods {
		if slices.Contains(strings.Fields(uids), string(n.UID)) {
			restart := want(n.Pod, roll.CauseManual, roll.ActionRestart, restarts.NoKey, "the pod set had the annotation "+render.AnnotationManualRoll)
			w.restarts, handedOver = append(w.restarts, restart), handedOver && open[restart.ID]
		}
	}
	if handedOver {
		w.writes = append(w.writes, marks(set, func(_, annotations map[string]string) { delete(annotations, render.AnnotationPodsToRoll) }))
	}
}
