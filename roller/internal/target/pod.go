package target

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/roller/internal/connectgate"
	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/crash"
	"github.com/ballast-kafka/ballast/services/names"
)

func identify(pod *corev1.Pod) plan.Pod {
	if roll.TargetOf(pod).HasWorkers() {
		delay, _ := strconv.Atoi(pod.Annotations[names.AnnotationRebalanceDelay])
		return plan.Pod{Name: pod.Name, Roles: connectgate.Worker, Patience: time.Duration(delay) * time.Millisecond}
	}
	if pod.Labels[names.LabelComponent] == names.ZooKeeper {
		return plan.Pod{Name: pod.Name, Pool: names.ZooKeeper, Roles: kafkagate.ZooKeeper}
	}
	p := plan.Pod{Name: pod.Name, Pool: pod.Labels[names.LabelPool]}
	// A label that someone removed or changed must not excuse a pod from a rule.
	switch broker, controller := pod.Labels[names.LabelBrokerRole] != "false", pod.Labels[names.LabelControllerRole] != "false"; {
	case broker == controller:
		p.Roles = kafkagate.Broker | kafkagate.Controller
	case broker:
		p.Roles = kafkagate.Broker
	default:
		p.Roles = kafkagate.Controller
	}
	return p
}

func readPod(pod *corev1.Pod) plan.Pod {
	p := identify(pod)
	p.UID, p.ResourceVersion, p.Since = pod.UID, pod.ResourceVersion, pod.CreationTimestamp.Time
	p.Revision, p.Rack = pod.Annotations[names.AnnotationRevision], pod.Annotations[names.AnnotationRack]
	p.KubeNode.Name = pod.Spec.NodeName
	if seconds := pod.Spec.TerminationGracePeriodSeconds; seconds != nil {
		p.Grace = time.Duration(*seconds) * time.Second
	}
	if pod.DeletionTimestamp != nil {
		p.DeleteBy = pod.DeletionTimestamp.Time
	}
	for _, volume := range pod.Spec.Volumes {
		switch {
		case !names.IsDataVolume(volume.Name):
		case volume.PersistentVolumeClaim != nil:
			p.PVCs = append(p.PVCs, roll.Claim{Name: volume.PersistentVolumeClaim.ClaimName})
		default:
			p.Ephemeral = true
		}
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if p.Failing == "" {
			p.Failing = failing(container)
		}
		if container.Name == mainContainer(pod, &p) {
			p.Running, p.Listening = container.State.Running != nil, container.Ready
			p.HasRun = p.Running || container.State.Terminated != nil || container.LastTerminationState.Terminated != nil
		}
	}
	p.HasListened = p.Listening
	for _, condition := range pod.Status.Conditions {
		holds := condition.Status == corev1.ConditionTrue
		switch condition.Type {
		case corev1.PodScheduled:
			if holds {
				p.Since = condition.LastTransitionTime.Time
			} else if condition.Reason == corev1.PodReasonUnschedulable || condition.Reason == corev1.PodReasonSchedulingGated {
				p.Unschedulable = condition.Message
			}
		case corev1.PodReady:
			p.Ready = holds
		case corev1.ContainersReady:
			// The kubelet sets it to False as it takes the pod on, so any later change was from or to True.
			start := pod.Status.StartTime
			p.HasListened = p.HasListened || start != nil && condition.LastTransitionTime.Sub(start.Time) > 2*time.Second
		}
	}
	return p
}

func mainContainer(pod *corev1.Pod, p *plan.Pod) string {
	switch target := roll.TargetOf(pod); {
	case target.HasWorkers():
		return target.Workers()
	case p.Is(kafkagate.ZooKeeper):
		return names.ZooKeeper
	}
	return names.KafkaContainer
}

// failing is the kubelet's word on a container that cannot start, or has crashed more than once.
func failing(container corev1.ContainerStatus) string {
	waiting, ended := container.State.Waiting, container.State.Terminated
	switch {
	case waiting != nil && crash.CannotStart(waiting.Reason):
		return fmt.Sprintf("container %s: %s: %s", container.Name, waiting.Reason, waiting.Message)
	case waiting != nil && waiting.Reason == "CrashLoopBackOff":
		ended = container.LastTerminationState.Terminated
	case ended == nil || ended.ExitCode == 0 || container.RestartCount == 0:
		return ""
	}
	text := "container " + container.Name + " is crash-looping"
	if ended != nil {
		text += fmt.Sprintf(": %s, exit code %d", ended.Reason, ended.ExitCode)
		if cause := crash.Cause(ended.Message); cause != "" {
			text += ": " + cause
		}
	}
	return text
}

func kubeNodeReady(node *corev1.Node) bool {
	return slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
	})
}
