// Package entities holds the controllers of KafkaTopic and KafkaUser. A request names a cluster and the namespace of its
// resources, and stands for all of them, so that calls to Kafka are made in batches.
package entities

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	defaultInterval = 2 * time.Minute
	busyInterval    = time.Second
	// retryInterval is for a cluster that cannot be reached, or a resource that Kafka has refused.
	retryInterval = 10 * time.Second
	dialTimeout   = 15 * time.Second
)

// common is what the two controllers share.
type common struct {
	client client.Client
	live   client.Reader
	// field is the section of spec.entityOperator that switches the controller on, and scope reads it.
	field string
	scope func(*strimzi.EntityOperator) *strimzi.EntityScope
}

// Setup adds both controllers to a manager.
func Setup(mgr ctrl.Manager) error {
	kube := client.WithFieldOwner(mgr.GetClient(), apply.Manager)
	topics := &topicController{common{kube, mgr.GetAPIReader(), "topicOperator", func(e *strimzi.EntityOperator) *strimzi.EntityScope { return e.TopicOperator }}}
	users := &userController{common: common{kube, mgr.GetAPIReader(), "userOperator", func(e *strimzi.EntityOperator) *strimzi.EntityScope {
		if e.UserOperator == nil {
			return nil
		}
		return &e.UserOperator.EntityScope
	}}}
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	var queue workqueue.TypedRateLimitingInterface[ctrl.Request]
	users.named = named.New(users.live, watcher, func(key types.NamespacedName) { queue.Add(ctrl.Request{NamespacedName: key}) })
	return errors.Join(
		topics.watch(mgr, "kafkatopic", &strimzi.KafkaTopic{}).Complete(topics),
		users.watch(mgr, "kafkauser", &strimzi.KafkaUser{}).
			Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(users.ofSecret)).
			WatchesRawSource(source.Func(func(_ context.Context, q workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
				queue = q
				return nil
			})).Complete(users),
	)
}

func (c common) watch(mgr ctrl.Manager, name string, kind client.Object) *builder.Builder {
	// A deletion changes the generation too.
	wishChanged := predicate.Or(predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}, predicate.AnnotationChangedPredicate{})
	born := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		return e.ObjectOld.(*strimzi.Kafka).Status.KafkaVersion != e.ObjectNew.(*strimzi.Kafka).Status.KafkaVersion
	}}
	return ctrl.NewControllerManagedBy(mgr).Named(name).
		Watches(kind, handler.EnqueueRequestsFromMapFunc(ofResource), builder.WithPredicates(wishChanged)).
		Watches(&strimzi.Kafka{}, handler.EnqueueRequestsFromMapFunc(c.ofKafka), builder.WithPredicates(predicate.Or(wishChanged, born))).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 16, ReconciliationTimeout: 5 * time.Minute,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](100*time.Millisecond, retryInterval),
		})
}

func ofResource(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetLabels()[names.LabelCluster]}}}
}

func (c common) ofKafka(_ context.Context, object client.Object) []ctrl.Request {
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: cmp.Or(c.watched(object.(*strimzi.Kafka)), object.GetNamespace()), Name: object.GetName()}}}
}

// watched is the namespace of a Kafka's resources, or empty if it has none.
func (c common) watched(k *strimzi.Kafka) string {
	if k.Spec.EntityOperator == nil || c.scope(k.Spec.EntityOperator) == nil || k.DeletionTimestamp != nil {
		return ""
	}
	return cmp.Or(c.scope(k.Spec.EntityOperator).WatchedNamespace, k.Namespace)
}

// target is the cluster that a request's resources are for.
type target struct {
	// kafka is nil if there is none, and absent then says why.
	kafka  *strimzi.Kafka
	absent string
	// unsure says that there may be one after all, so finalizers must hold.
	unsure bool
	// closing says that the resources' namespace is being deleted.
	closing  bool
	interval time.Duration
}

// find looks past the cache when something is being deleted: that must not rest on a Kafka that has just gone.
func (c common) find(ctx context.Context, key types.NamespacedName, deleting bool) (t target, _ error) {
	var all strimzi.KafkaList
	if err := c.client.List(ctx, &all, client.UnsafeDisableDeepCopy); err != nil {
		return t, err
	}
	var found []*strimzi.Kafka
	for i := range all.Items {
		if k := &all.Items[i]; k.Name == key.Name {
			t.unsure = t.unsure || k.Spec.Unread.Error != ""
			if c.watched(k) == key.Namespace {
				found = append(found, k.DeepCopy())
			}
		}
	}
	// A Kafka elsewhere cannot take resources away from the one beside them.
	if i := slices.IndexFunc(found, func(k *strimzi.Kafka) bool { return k.Namespace == key.Namespace }); i >= 0 {
		found = found[i : i+1]
	}
	if deleting {
		var namespace corev1.Namespace
		if err := c.live.Get(ctx, client.ObjectKey{Name: key.Namespace}, &namespace); err != nil {
			return t, err
		}
		t.closing = namespace.DeletionTimestamp != nil
		if len(found) == 1 {
			var fresh strimzi.Kafka
			if err := c.live.Get(ctx, client.ObjectKeyFromObject(found[0]), &fresh); apierrors.IsNotFound(err) || fresh.DeletionTimestamp != nil {
				found = nil
			} else if err != nil {
				return t, err
			}
		}
	}
	switch {
	case key.Name == "":
		t.absent = "set the label " + names.LabelCluster + " to the name of a Kafka"
	case len(found) == 0:
		t.absent = fmt.Sprintf("no Kafka named %s has spec.entityOperator.%s for this namespace", key.Name, c.field)
	case len(found) > 1:
		t.absent, t.unsure = fmt.Sprintf("several Kafkas named %s watch this namespace", key.Name), true
	default:
		t.kafka = found[0]
		t.interval = max(busyInterval, cmp.Or(time.Duration(c.scope(t.kafka.Spec.EntityOperator).ReconciliationIntervalMs)*time.Millisecond, defaultInterval))
	}
	return t, nil
}

// orphans reports whether deleted resources have no cluster left to be removed from.
func (t target) orphans() bool { return t.kafka == nil && !t.unsure }

func (c common) open(ctx context.Context, k *strimzi.Kafka) (*admin.Session, error) {
	var pods corev1.PodList
	if err := c.client.List(ctx, &pods, client.InNamespace(k.Namespace), client.MatchingLabels{names.LabelCluster: k.Name, names.LabelBrokerRole: "true"}); err != nil {
		return nil, err
	}
	var ready []string
	for i := range pods.Items {
		if revision.Ready(&pods.Items[i]) {
			ready = append(ready, pods.Items[i].Name)
		}
	}
	if slices.Sort(ready); len(ready) == 0 || k.Status.KafkaVersion == "" {
		return nil, errors.New("the cluster is not running yet, or no broker is ready")
	}
	var secret corev1.Secret
	if err := c.client.Get(ctx, client.ObjectKey{Namespace: k.Namespace, Name: names.OperatorCerts(k.Name)}, &secret); err != nil {
		return nil, err
	}
	dialer, err := kafka.NewDialer(k.Namespace, k.Name, secret.Data)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	return admin.Open(ctx, dialer, ready)
}
