// Package named reads and watches the users' own Secrets and ConfigMaps that a spec names. A namespace has one watch
// for each kind, of metadata only, and nothing is kept of it. So the operator's memory does not grow with the objects
// that it has no use for, nor its goroutines with those that it has.
package named

import (
	"context"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// restartDelay comes before a watch is started anew.
const restartDelay = 2 * time.Second

// Objects reads named objects for Kafkas.
type Objects struct {
	live     client.Reader
	metadata metadata.Interface
	wake     func(kafka types.NamespacedName)

	mu      sync.Mutex
	watches map[scope]*watch
}

type scope struct{ namespace, resource string }

type watch struct {
	stop context.CancelFunc
	// read has, by Kafka, the names that it has read, and whether it has since the last sweep.
	read map[string]map[string]bool
}

// New returns Objects that call wake when an object that was read for a Kafka appears, changes or goes.
func New(live client.Reader, metadata metadata.Interface, wake func(kafka types.NamespacedName)) *Objects {
	return &Objects{live: live, metadata: metadata, wake: wake, watches: map[scope]*watch{}}
}

// Secret reads a Secret of the Kafka's namespace from the API server.
func (o *Objects) Secret(ctx context.Context, kafka types.NamespacedName, name string) (*corev1.Secret, error) {
	o.note(scope{kafka.Namespace, "secrets"}, kafka.Name, name)
	secret := &corev1.Secret{}
	return secret, o.live.Get(ctx, types.NamespacedName{Namespace: kafka.Namespace, Name: name}, secret)
}

// ConfigMap reads a ConfigMap of the Kafka's namespace from the API server.
func (o *Objects) ConfigMap(ctx context.Context, kafka types.NamespacedName, name string) (*corev1.ConfigMap, error) {
	o.note(scope{kafka.Namespace, "configmaps"}, kafka.Name, name)
	configMap := &corev1.ConfigMap{}
	return configMap, o.live.Get(ctx, types.NamespacedName{Namespace: kafka.Namespace, Name: name}, configMap)
}

// note comes before the read, so that no change falls between the two.
func (o *Objects) note(in scope, kafka, name string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	w := o.watches[in]
	if w == nil {
		ctx, stop := context.WithCancel(context.Background())
		w = &watch{stop: stop, read: map[string]map[string]bool{}}
		o.watches[in] = w
		go wait.UntilWithContext(ctx, func(ctx context.Context) {
			if err := o.follow(ctx, in, w); err != nil && ctx.Err() == nil {
				log.Log.Error(err, "Cannot watch", "resource", in.resource, "namespace", in.namespace)
			}
		}, restartDelay)
	}
	if w.read[kafka] == nil {
		w.read[kafka] = map[string]bool{}
	}
	w.read[kafka][name] = true
}

// follow returns when the watch is stopped, or has fallen too far behind to be resumed.
func (o *Objects) follow(ctx context.Context, in scope, w *watch) error {
	objects := o.metadata.Resource(corev1.SchemeGroupVersion.WithResource(in.resource)).Namespace(in.namespace)
	now, err := objects.List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return err
	}
	events, err := watchtools.NewRetryWatcherWithContext(ctx, now.ResourceVersion, &cache.ListWatch{WatchFuncWithContext: objects.Watch})
	if err != nil {
		return err
	}
	defer events.Stop()
	o.changed(in, w, "") // Anything may have changed while nothing watched.
	for event := range events.ResultChan() {
		if object, ok := event.Object.(*metav1.PartialObjectMetadata); ok {
			o.changed(in, w, object.Name)
		}
	}
	return nil
}

// changed wakes the Kafkas that have read a name, or all without one.
func (o *Objects) changed(in scope, w *watch, name string) {
	var kafkas []string
	o.mu.Lock()
	for kafka, names := range w.read {
		if _, read := names[name]; read || name == "" {
			kafkas = append(kafkas, kafka)
		}
	}
	o.mu.Unlock()
	for _, kafka := range kafkas {
		o.wake(types.NamespacedName{Namespace: in.namespace, Name: kafka})
	}
}

// Sweep stops watching what has not been read for the Kafka since the last sweep or, if it is gone, everything.
func (o *Objects) Sweep(kafka types.NamespacedName, gone bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for in, w := range o.watches {
		if in.namespace != kafka.Namespace {
			continue
		}
		names := w.read[kafka.Name]
		for name, used := range names {
			if names[name] = false; gone || !used {
				delete(names, name)
			}
		}
		if len(names) == 0 {
			delete(w.read, kafka.Name)
		}
		if len(w.read) == 0 {
			w.stop()
			delete(o.watches, in)
		}
	}
}
