package pods

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/names"
)

// These list the keys that Ballast set on a pod, so that it removes only its own.
const (
	annotationOwnLabels      = "ballast.io/own-labels"
	annotationOwnAnnotations = "ballast.io/own-annotations"
)

// own gives a pod the wanted labels and annotations, and its owner.
func own(pod *corev1.Pod, set *podset.StrimziPodSet, wanted *corev1.Pod) {
	labels, annotations := maps.Clone(wanted.Labels), maps.Clone(wanted.Annotations)
	delete(annotations, names.AnnotationRevision)
	if pod.Labels == nil {
		pod.Labels = map[string]string{}
	}
	if pod.Annotations == nil {
		pod.Annotations = map[string]string{}
	}
	if revision.Of(pod) != revision.Of(wanted) {
		// The roles say what the pod runs, which only a restart changes.
		for _, role := range []string{names.LabelBrokerRole, names.LabelControllerRole} {
			if value, ok := pod.Labels[role]; ok {
				labels[role] = value
			}
		}
	}
	pod.Annotations[annotationOwnLabels] = replace(pod.Labels, pod.Annotations[annotationOwnLabels], labels)
	pod.Annotations[annotationOwnAnnotations] = replace(pod.Annotations, pod.Annotations[annotationOwnAnnotations], annotations)
	if metav1.GetControllerOf(pod) == nil {
		pod.OwnerReferences = append(pod.OwnerReferences, metav1.OwnerReference{
			APIVersion: podset.GroupVersion.String(), Kind: "StrimziPodSet", Name: set.Name, UID: set.UID, Controller: new(true),
		})
	}
}

// replace swaps the listed keys for the wanted entries, and returns the new list.
func replace(live map[string]string, listed string, wanted map[string]string) string {
	for key := range strings.SplitSeq(listed, ",") {
		delete(live, key)
	}
	maps.Copy(live, wanted)
	return strings.Join(slices.Sorted(maps.Keys(wanted)), ",")
}

func (c *Controller) updateMetadata(ctx context.Context, set *podset.StrimziPodSet, pod, wanted *corev1.Pod) error {
	next := pod.DeepCopy()
	own(next, set, wanted)
	if err := c.place(ctx, next); err != nil {
		return err
	}
	if equality.Semantic.DeepEqual(next.ObjectMeta, pod.ObjectMeta) {
		return nil
	}
	// The UID in the patch keeps it off a later pod of the same name, which may be on another node.
	base := pod.DeepCopy()
	base.UID = ""
	if err := c.client.Patch(ctx, next, client.MergeFrom(base)); client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("updating the metadata of the pod %s: %w", pod.Name, err)
	}
	return nil
}

// place tells a scheduled broker its rack and its node's addresses, which it has no rights to look up.
func (c *Controller) place(ctx context.Context, pod *corev1.Pod) error {
	if pod.Spec.NodeName == "" || pod.Labels[names.LabelBrokerRole] != "true" {
		return nil
	}
	label, err := c.rackLabel(ctx, pod)
	if err != nil || pod.Annotations[render.AnnotationNodeAddresses] != "" && (label == "" || pod.Annotations[names.AnnotationRack] != "") {
		return err
	}
	var node corev1.Node
	if err := c.live.Get(ctx, types.NamespacedName{Name: pod.Spec.NodeName}, &node); err != nil {
		return fmt.Errorf("reading the node of the pod %s: %w", pod.Name, err)
	}
	addresses := make([]string, len(node.Status.Addresses))
	for i, address := range node.Status.Addresses {
		addresses[i] = string(address.Type) + "=" + address.Address
	}
	pod.Annotations[render.AnnotationNodeAddresses] = strings.Join(addresses, ",")
	if label != "" {
		if pod.Annotations[names.AnnotationRack] = node.Labels[label]; node.Labels[label] == "" {
			return fmt.Errorf("the pod %s has no rack: give its node, %s, a value for the label %s", pod.Name, node.Name, label)
		}
	}
	return nil
}

// rackLabel is that of the pod's own revision, which need not be the wanted one.
func (c *Controller) rackLabel(ctx context.Context, pod *corev1.Pod) (string, error) {
	if pod.Annotations[names.AnnotationRack] != "" {
		return "", nil
	}
	var store corev1.ConfigMap
	if err := c.client.Get(ctx, client.ObjectKeyFromObject(pod), &store); err != nil {
		return "", client.IgnoreNotFound(err)
	}
	if record := revision.Load(&store, revision.Of(pod)); record != nil {
		return record.Plan.RackLabel, nil
	}
	return "", nil
}
