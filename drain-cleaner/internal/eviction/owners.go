package eviction

import (
	"context"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

var (
	podSetKind = podset.GroupVersion.WithKind("StrimziPodSet")
	kafkaKind  = strimzi.GroupVersion.WithKind("Kafka")
)

// Options limits the cache to the metadata of Kafkas and of Ballast's pod sets. No pod is cached, so memory does not
// grow with the Kubernetes cluster, and no answer rests on a stale pod.
func Options(options *ctrl.Options) {
	options.Cache.ReaderFailOnMissingInformer = true
	options.Cache.DefaultTransform = cache.TransformStripManagedFields()
	options.Cache.ByObject = map[client.Object]cache.ByObject{
		metadataOf(podSetKind): {Label: labels.SelectorFromSet(labels.Set{names.LabelManagedBy: names.ManagedBy})},
	}
}

func metadataOf(kind schema.GroupVersionKind) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(kind)
	return object
}

func watchOwners(ctx context.Context, informers cache.Informers) error {
	for _, kind := range []schema.GroupVersionKind{podSetKind, kafkaKind} {
		if _, err := informers.GetInformer(ctx, metadataOf(kind)); err != nil {
			return fmt.Errorf("watching %s; is its CRD installed? %w", kind.Kind, err)
		}
	}
	return nil
}

// owners are the pod set that a pod's name belongs to, and its cluster.
type owners struct {
	podSet  *metav1.PartialObjectMetadata
	cluster string
}

// ownersOf returns the zero value unless the name is POD_SET-ID, for a pod set of Ballast's whose Kafka is staying.
func ownersOf(ctx context.Context, cached client.Reader, pod client.ObjectKey) (owners, error) {
	dash := strings.LastIndexByte(pod.Name, '-')
	if _, err := names.NodeID(pod.Name); err != nil || dash < 0 {
		return owners{}, nil //nolint:nilerr // Such a name is simply not ours.
	}
	set := metadataOf(podSetKind)
	if err := cached.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: pod.Name[:dash]}, set); err != nil {
		return owners{}, client.IgnoreNotFound(err)
	}
	controller := metav1.GetControllerOf(set)
	if controller == nil {
		return owners{}, nil
	}
	kafka := metadataOf(kafkaKind)
	if err := cached.Get(ctx, client.ObjectKey{Namespace: pod.Namespace, Name: controller.Name}, kafka); err != nil {
		return owners{}, client.IgnoreNotFound(err)
	}
	if kafka.UID != controller.UID || kafka.DeletionTimestamp != nil {
		return owners{}, nil
	}
	return owners{podSet: set, cluster: kafka.Name}, nil
}
