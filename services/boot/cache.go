package boot

import (
	"context"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/pager"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	// pageSize is small, since each object of a page may have a megabyte and a half.
	pageSize = 20
	// The longest annotations that a cache keeps: Ballast's and Strimzi's, and the rest, of which none is read.
	maxOwnValue, maxOtherValue = 16 << 10, 64
)

// boundCache keeps what users write from filling a service's memory. The decoder has already dropped an oversized spec.
func boundCache(options *cache.Options) {
	next := options.DefaultTransform
	options.DefaultTransform = func(object any) (any, error) {
		if writtenByUsers(object) {
			trim(object.(metav1.Object))
		}
		if next == nil {
			return object, nil
		}
		return next(object)
	}
	options.NewInformer = func(source toolscache.ListerWatcher, kind runtime.Object, resync time.Duration, indexers toolscache.Indexers) toolscache.SharedIndexInformer {
		if writtenByUsers(kind) {
			source = paged(toolscache.ToListerWatcherWithContext(source))
		}
		return toolscache.NewSharedIndexInformer(source, kind, resync, indexers)
	}
}

func writtenByUsers(object any) bool {
	switch object.(type) {
	case *strimzi.Kafka, *strimzi.KafkaNodePool, *strimzi.KafkaTopic, *strimzi.KafkaUser,
		*strimzi.KafkaConnect, *strimzi.KafkaConnector, *strimzi.KafkaMirrorMaker2, *metav1.PartialObjectMetadata:
		return true
	}
	return false
}

// paged is for an API server that does not stream lists. It would send an informer's first list in one piece.
func paged(source toolscache.ListerWatcherWithContext) toolscache.ListerWatcher {
	pages := &pager.ListPager{PageSize: pageSize, PageFn: source.ListWithContext}
	return &toolscache.ListWatch{
		WatchFuncWithContext: source.WatchWithContext,
		ListWithContextFunc: func(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
			// Without a copy of each, one object that never changes would keep its whole page in memory.
			list, _, err := pages.ListWithAlloc(ctx, metav1.ListOptions{})
			return list, err
		},
	}
}

// trim empties long annotations, above all the copy of the manifest that kubectl keeps. Their keys stay: a merge patch
// that is made from a map which has become empty would delete every annotation.
func trim(object metav1.Object) {
	if object.GetManagedFields() != nil {
		object.SetManagedFields(nil)
	}
	if labels := object.GetLabels(); len(labels) > strimzi.MaxMetadataEntries {
		object.SetLabels(fewer(labels))
	}
	if annotations := object.GetAnnotations(); len(annotations) > strimzi.MaxMetadataEntries {
		object.SetAnnotations(fewer(annotations))
	}
	for key, value := range object.GetAnnotations() {
		if len(value) > maxOwnValue || len(value) > maxOtherValue && !own(key) {
			object.GetAnnotations()[key] = ""
		}
	}
}

func own(key string) bool {
	return strings.HasPrefix(key, "strimzi.io/") || strings.HasPrefix(key, "ballast.io/")
}

// fewer keeps Ballast's and Strimzi's entries, and one that stands for the rest.
func fewer(entries map[string]string) map[string]string {
	kept := map[string]string{"ballast.io/trimmed": ""}
	for key := range entries {
		if own(key) && len(kept) < strimzi.MaxMetadataEntries {
			kept[key] = entries[key]
		}
	}
	return kept
}
