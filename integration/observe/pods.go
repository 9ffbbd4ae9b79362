package observe

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// SoFar is the record of the pods up to now.
func (r *Run) SoFar() *checks.Record {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return &checks.Record{Began: r.record.Began, Ended: time.Now(), Pods: slices.Clone(r.record.Pods)}
}

// watchPods catches up with the pods as they are, and watches them from there.
func (r *Run) watchPods(ctx context.Context) (watch.Interface, error) {
	var pods corev1.PodList
	if err := r.cluster.Kube.List(ctx, &pods, r.cluster.Own()...); err != nil {
		return nil, err
	}
	for _, known := range r.currentPods() {
		if !slices.ContainsFunc(pods.Items, func(p corev1.Pod) bool { return p.UID == known.UID }) {
			r.see(&known, true)
		}
	}
	for i := range pods.Items {
		r.see(&pods.Items[i], false)
	}
	r.mutex.Lock()
	r.record.Relisted = append(r.record.Relisted, time.Now())
	r.mutex.Unlock()
	from := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: pods.ResourceVersion}}
	return r.cluster.Kube.Watch(ctx, &corev1.PodList{}, append(r.cluster.Own(), from)...)
}

func (r *Run) seePodEvent(event watch.Event) {
	if pod, ok := event.Object.(*corev1.Pod); ok {
		r.see(pod, event.Type == watch.Deleted)
	}
}

func (r *Run) see(pod *corev1.Pod, gone bool) {
	id, err := names.NodeID(pod.Name)
	if err != nil || cluster.PoolOf(*pod) == "" {
		return
	}
	if cluster.IsMember(*pod) {
		id += cluster.MemberID
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.current[pod.Name] = *pod; gone {
		delete(r.current, pod.Name)
	}
	now, container := time.Now(), kafkaStatus(pod)
	i := slices.IndexFunc(r.record.Pods, func(p checks.Pod) bool { return p.UID == string(pod.UID) })
	if i < 0 {
		i, r.restartsBefore[string(pod.UID)] = len(r.record.Pods), container.RestartCount
		r.record.Pods = append(r.record.Pods, checks.Pod{
			Name: pod.Name, UID: string(pod.UID), ID: id, Pool: cluster.PoolOf(*pod), Mark: cluster.Mark(pod), Appeared: now,
			Broker: cluster.IsBroker(*pod), Controller: pod.Labels[names.LabelControllerRole] == "true" || cluster.IsMember(*pod),
		})
	}
	for _, trouble := range troubles(pod) {
		if !slices.Contains(r.record.Troubles, trouble) {
			r.record.Troubles = append(r.record.Troubles, trouble)
		}
	}
	life := &r.record.Pods[i]
	life.Node, life.Crashes = pod.Spec.NodeName, container.RestartCount-r.restartsBefore[life.UID]
	if life.Stopped.IsZero() && pod.DeletionTimestamp == nil {
		life.Idle = container.State.Running == nil
	}
	// A stop that the watch missed has its own time, to the second.
	if at, grace := pod.DeletionTimestamp, pod.DeletionGracePeriodSeconds; life.Stopped.IsZero() && at != nil && grace != nil {
		if latest := at.Add(time.Duration(1-*grace) * time.Second); now.Sub(latest) > 2*time.Second && latest.After(life.Appeared) {
			life.Stopped = latest
		}
	}
	for field, happened := range map[*time.Time]bool{
		&life.Running: container.State.Running != nil,
		&life.Ready:   cluster.Serving(pod),
		&life.Stalled: stalled(pod, container),
		&life.Stopped: gone || pod.DeletionTimestamp != nil,
		&life.Gone:    gone,
	} {
		if happened && field.IsZero() {
			*field = now
		}
	}
}

// troubles are what the scheduler and the kubelet say now about a pod that does not run.
func troubles(pod *corev1.Pod) []checks.Trouble {
	var found []checks.Trouble
	add := func(reason roll.Reason, message string) {
		found = append(found, checks.Trouble{UID: string(pod.UID), Reason: reason, Message: message})
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			add(roll.ReasonUnschedulable, condition.Message)
		}
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		last := container.LastTerminationState.Terminated
		switch waiting := container.State.Waiting; {
		case !cannotStart(container):
		case waiting.Reason != "CrashLoopBackOff":
			add(roll.ReasonFailing, waiting.Message)
		case last == nil:
			add(roll.ReasonFailing, "")
		default:
			add(roll.ReasonFailing, last.Message)
		}
		if ended := container.State.Terminated; ended != nil && ended.ExitCode != 0 {
			add(roll.ReasonFailing, ended.Message)
		}
	}
	return found
}

func cannotStart(container corev1.ContainerStatus) bool {
	waiting := container.State.Waiting
	return waiting != nil && waiting.Reason != "PodInitializing" && waiting.Reason != "ContainerCreating"
}

func stalled(pod *corev1.Pod, container corev1.ContainerStatus) bool {
	return cannotStart(container) ||
		container.State.Terminated != nil && pod.DeletionTimestamp == nil ||
		slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonUnschedulable })
}

func kafkaStatus(pod *corev1.Pod) corev1.ContainerStatus {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == names.KafkaContainer || status.Name == names.ZooKeeper {
			return status
		}
	}
	return corev1.ContainerStatus{}
}
