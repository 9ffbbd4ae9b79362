// Package named reads and watches the users' own Secrets and ConfigMaps that a spec names. Each has a watch of its own,
// so the operator's memory does not grow with the objects that it has no use for.
package named

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/metadata/metadatainformer"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Objects reads named objects for Kafkas.
type Objects struct {
	live     client.Reader
	metadata metadata.Interface
	wake     func(kafka types.NamespacedName)

	mu      sync.Mutex
	watches map[types.NamespacedName]map[object]*watch
}

type object struct {
	resource schema.GroupVersionResource
	name     string
}

type watch struct {
	stop chan struct{}
	used bool
}

// New returns Objects that call wake when an object that was read for a Kafka appears, changes or goes.
func New(live client.Reader, metadata metadata.Interface, wake func(kafka types.NamespacedName)) *Objects {
	return &Objects{live: live, metadata: metadata, wake: wake, watches: map[types.NamespacedName]map[object]*watch{}}
}

// Secret reads a Secret of the Kafka's namespace from the API server.
func (o *Objects) Secret(ctx context.Context, kafka types.NamespacedName, name string) (*corev1.Secret, error) {
	o.watch(kafka, object{corev1.SchemeGroupVersion.WithResource("secrets"), name})
	secret := &corev1.Secret{}
	return secret, o.live.Get(ctx, types.NamespacedName{Namespace: kafka.Namespace, Name: name}, secret)
}

// ConfigMap reads a ConfigMap of the Kafka's namespace from the API server.
func (o *Objects) ConfigMap(ctx context.Context, kafka types.NamespacedName, name string) (*corev1.ConfigMap, error) {
	o.watch(kafka, object{corev1.SchemeGroupVersion.WithResource("configmaps"), name})
	configMap := &corev1.ConfigMap{}
	return configMap, o.live.Get(ctx, types.NamespacedName{Namespace: kafka.Namespace, Name: name}, configMap)
}

func (o *Objects) watch(kafka types.NamespacedName, target object) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if w := o.watches[kafka][target]; w != nil {
		w.used = true
		return
	}
	byName := func(options *metav1.ListOptions) { options.FieldSelector = "metadata.name=" + target.name }
	informer := metadatainformer.NewFilteredMetadataInformer(o.metadata, target.resource, kafka.Namespace, 0, nil, byName).Informer()
	wake := func(any) { o.wake(kafka) }
	// This fails only for an informer that has stopped.
	_, _ = informer.AddEventHandler(cache.ResourceEventHandlerFuncs{AddFunc: wake, DeleteFunc: wake, UpdateFunc: func(_, now any) { wake(now) }})
	if o.watches[kafka] == nil {
		o.watches[kafka] = map[object]*watch{}
	}
	w := &watch{stop: make(chan struct{}), used: true}
	o.watches[kafka][target] = w
	go informer.Run(w.stop)
}

// Sweep stops watching what has not been read for the Kafka since the last sweep or, if it is gone, everything.
func (o *Objects) Sweep(kafka types.NamespacedName, gone bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for target, w := range o.watches[kafka] {
		if gone || !w.used {
			close(w.stop)
			delete(o.watches[kafka], target)
		}
		w.used = false
	}
	if gone {
		delete(o.watches, kafka)
	}
}
