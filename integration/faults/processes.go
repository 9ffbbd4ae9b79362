package faults

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// Kill sends SIGKILL to every running replica of a service, such as "roller", so that none can finish a step or hand
// over its lease. The kubelet then starts them again, after its usual back-off.
func Kill(ctx context.Context, kube *cluster.Kube, component string) error {
	pods, err := Replicas(ctx, kube, component)
	for _, pod := range pods {
		err = errors.Join(err, Signal(ctx, kube, pod, "KILL"))
	}
	return err
}

// Signal sends a signal, such as STOP, to every process of a pod's first container. Java is not the first of those.
func Signal(ctx context.Context, kube *cluster.Kube, pod corev1.Pod, signal string) error {
	return send(ctx, kube, pod, "--all", "--signal", signal)
}

// SignalFirst sends it to the first process alone.
func SignalFirst(ctx context.Context, kube *cluster.Kube, pod corev1.Pod, signal string) error {
	return send(ctx, kube, pod, "--signal", signal)
}

func send(ctx context.Context, kube *cluster.Kube, pod corev1.Pod, flags ...string) error {
	id := strings.TrimPrefix(pod.Status.ContainerStatuses[0].ContainerID, "containerd://")
	return onNodeOf(ctx, kube, pod, slices.Concat([]string{"ctr", "--namespace", "k8s.io", "tasks", "kill"}, flags, []string{id})...)
}

// Replicas are a service's pods that are running. It is an error if there are none.
func Replicas(ctx context.Context, kube *cluster.Kube, component string) ([]corev1.Pod, error) {
	return ballastPods(ctx, kube, client.MatchingLabels{"app.kubernetes.io/component": component})
}

// Leader is the running pod that holds a service's lease.
func Leader(ctx context.Context, kube *cluster.Kube, component string) (corev1.Pod, error) {
	var lease coordinationv1.Lease
	pods, err := Replicas(ctx, kube, component)
	if err := errors.Join(err, kube.Get(ctx, client.ObjectKey{Namespace: lab.Namespace, Name: "ballast-" + component}, &lease)); err != nil {
		return corev1.Pod{}, err
	}
	i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Name == ptr.Deref(lease.Spec.HolderIdentity, "") })
	if i < 0 {
		return corev1.Pod{}, fmt.Errorf("no running %s holds the lease", component)
	}
	return pods[i], nil
}

// ReplaceCrashed deletes Ballast's pods that have crashed more often than this, since the kubelet's back-off grows to
// minutes.
func ReplaceCrashed(ctx context.Context, kube *cluster.Kube, crashes int32) error {
	var pods corev1.PodList
	err := kube.List(ctx, &pods, client.InNamespace(lab.Namespace))
	for _, pod := range pods.Items {
		if statuses := pod.Status.ContainerStatuses; len(statuses) > 0 && statuses[0].RestartCount > crashes && pod.DeletionTimestamp == nil {
			err = errors.Join(err, client.IgnoreNotFound(kube.Delete(ctx, &pod)))
		}
	}
	return err
}

// ballastPods are those that are running. It is an error if there are none, as the fault would then be no fault.
func ballastPods(ctx context.Context, kube *cluster.Kube, labels client.MatchingLabels) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := kube.List(ctx, &list, client.InNamespace(lab.Namespace), labels); err != nil {
		return nil, err
	}
	pods := slices.DeleteFunc(list.Items, func(p corev1.Pod) bool {
		return p.DeletionTimestamp != nil || len(p.Status.ContainerStatuses) == 0 || p.Status.ContainerStatuses[0].State.Running == nil
	})
	if len(pods) == 0 {
		return nil, fmt.Errorf("no pod of Ballast with the labels %v is running", labels)
	}
	return pods, nil
}

func onNodeOf(ctx context.Context, kube *cluster.Kube, pod corev1.Pod, args ...string) error {
	node := lab.Nodes[slices.IndexFunc(lab.Nodes, func(n lab.Node) bool { return kube.Lab.Hostname(n) == pod.Spec.NodeName })]
	if out, err := kube.Lab.OnNode(ctx, node, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s on %s: %w: %s", strings.Join(args, " "), node.Name(), err, out)
	}
	return nil
}
