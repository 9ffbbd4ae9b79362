package eviction

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func podSetKind() schema.GroupVersionKind { return podset.GroupVersion.WithKind("StrimziPodSet") }

// Options limits the cache to the metadata of Kafkas and of Ballast's pod sets. No pod is cached, so memory does not
// grow with the Kubernetes cluster, and no answer rests on a stale pod.
func Options(options *ctrl.Options) {
	options.Cache.ReaderFailOnMissingInformer = true
	options.Cache.DefaultTransform = cache.TransformStripManagedFields()
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		metadataOf(podSetKind()): {Label: labels.SelectorFromSet(labels.Set{names.LabelManagedBy: names.ManagedBy})},
	}
}

func metadataOf(kind schema.GroupVersionKind) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(kind)
	return object
}

func watchOwners(ctx context.Context, informers cache.Informers) error {
	for _, kind := range []schema.GroupVersionKind{podSetKind(), strimzi.GroupVersion.WithKind("Kafka")} {
		if _, err := informers.GetInformer(ctx, metadataOf(kind)); err != nil {
			return fmt.Errorf("watching %s; is its CRD installed? %w", kind.Kind, err)
		}
	}
	return nil
}

// owners are those that may own a pod, by its name.
type owners struct {
	// podSet is the one that the name belongs to, and cluster its owner. Both are unset if either is missing.
	podSet  *metav1.PartialObjectMetadata
	cluster string
	// kind is that of the owner, and is empty for a Kafka.
	kind string
	// namesakes are the Kafkas that the name begins with. They cover the time in which a pod set is missing or not adopted.
	namesakes []string
}

func (o owners) none() bool { return o.cluster == "" && len(o.namesakes) == 0 }

// clusterOf is the Kafka that a pod is a node of, if any.
func (o owners) clusterOf(pod *corev1.Pod) string {
	if o.podSet != nil && metav1.IsControlledBy(pod, o.podSet) {
		return o.cluster
	}
	for _, cluster := range o.namesakes {
		if roll.IsClusterPod(cluster, pod) {
			return cluster
		}
	}
	return ""
}

// ownersOf finds none unless the name ends in a node id. A Kafka that is being deleted owns nothing.
func ownersOf(ctx context.Context, cached client.Reader, pod client.ObjectKey) (owners, error) {
	dash := strings.LastIndexByte(pod.Name, '-')
	if _, err := names.NodeID(pod.Name); err != nil || dash < 0 {
		return owners{}, nil //nolint:nilerr // Such a name is simply not ours.
	}
	set := metadataOf(podSetKind())
	if err := cached.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: pod.Name[:dash]}, set); client.IgnoreNotFound(err) != nil {
		return owners{}, err
	}
	if target := roll.TargetOf(set); target.HasWorkers() && set.DeletionTimestamp == nil && metav1.GetControllerOf(set) != nil {
		return owners{podSet: set, cluster: target.Name, kind: target.Kind}, nil
	}
	kafkas := &metav1.PartialObjectMetadataList{}
	kafkas.SetGroupVersionKind(strimzi.GroupVersion.WithKind("KafkaList"))
	if err := cached.List(ctx, kafkas, client.InNamespace(pod.Namespace)); err != nil {
		return owners{}, err
	}
	var found owners
	for i := range kafkas.Items {
		kafka := &kafkas.Items[i]
		if kafka.DeletionTimestamp != nil {
			continue
		}
		if metav1.IsControlledBy(set, kafka) {
			found.podSet, found.cluster = set, kafka.Name
		}
		if strings.HasPrefix(pod.Name, kafka.Name+"-") {
			found.namesakes = append(found.namesakes, kafka.Name)
		}
	}
	return found, nil
}
