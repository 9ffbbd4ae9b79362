// Package entities holds the controllers of KafkaTopic and KafkaUser. A request names a cluster and the namespace of its
// resources, and stands for all of them, so that calls to Kafka are made in batches.
//
// A team's users have a request of their own, whose cluster is NAMESPACE/NAME. A team's topics share that of the cluster's
// own, because the mover has one goal for all of them.
//
// A reconcile takes them a page at a time, in four steps. The reader puts Kubernetes and Kafka into one value, a function
// without I/O decides, the writer acts, and another such function turns what came of that into a report for each resource.
package entities

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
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
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	defaultInterval = 2 * time.Minute
	busyInterval    = time.Second
	// retryInterval is for a cluster that cannot be reached, or a resource that Kafka has refused.
	retryInterval = 10 * time.Second
)

type reconciler struct {
	read  reader
	write writer
}

// Setup adds the controllers to a manager.
func Setup(mgr ctrl.Manager, besideStrimzi bool) error {
	kube, live := client.WithFieldOwner(mgr.GetClient(), apply.Manager), mgr.GetAPIReader()
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	var queue workqueue.TypedRateLimitingInterface[ctrl.Request]
	passwords := named.New(live, watcher, func(key types.NamespacedName) { queue.Add(ctrl.Request{NamespacedName: key}) })
	r := reconciler{reader{kube, live, passwords, new(net.Dialer).DialContext, pageSize, besideStrimzi}, writer{kube, live}}
	return errors.Join(
		ctrl.NewControllerManagedBy(mgr).Named("teams").For(&strimzi.Kafka{}, builder.WithPredicates(edited)).
			Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(ofListsConfigMap)).Complete(reconcile.Func(r.teamList)),
		r.watch(mgr, "kafkatopic", topicSection, &strimzi.KafkaTopic{}, r.read.ofTopic).Complete(reconcile.Func(r.topics)),
		r.watch(mgr, "kafkauser", userSection, &strimzi.KafkaUser{}, ofResource).
			Watches(&strimzi.KafkaTopic{}, handler.EnqueueRequestsFromMapFunc(r.read.ofOwnersTopic), builder.WithPredicates(edited)).
			Watches(&corev1.Secret{}, handler.EnqueueRequestsFromMapFunc(r.read.ofSecret)).
			WatchesRawSource(source.Func(func(_ context.Context, q workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
				queue = q
				return nil
			})).Complete(reconcile.Func(r.users)),
	)
}

func (r reconciler) topics(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	all, err := r.read.topicResources(ctx, request.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	own, later, err := inCustody(ctx, r, topicSection, request.NamespacedName, all, topicManagedBefore, handBackTopic)
	if len(own) == 0 {
		return outcome{after: later, err: err}.result()
	}
	cluster, pages, err := r.read.topics(ctx, request.NamespacedName, own)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer cluster.close()
	if cluster.ofTeam && cluster.kafka != nil { // The request of the cluster's own topics has these too.
		return ctrl.Result{}, nil
	}
	return eachPage(pages, cluster.unreachable, func(resources []*strimzi.KafkaTopic, first bool, unreachable error) outcome {
		seen := cluster.page(ctx, resources, unreachable)
		decisions := decideTopics(seen)
		done := r.write.topics(ctx, seen.connection, decisions, first)
		reports, after := reportTopics(seen, decisions, done, time.Now())
		return outcome{after, done.unreachable, errors.Join(done.prepared.err, r.write.reports(ctx, reports))}
	}).result()
}

func (r reconciler) users(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	_, ofTeam := teams.Referred(request.Name)
	resources, err := r.read.userResources(ctx, request.NamespacedName)
	if err != nil && (!ofTeam || r.read.serves(ctx, request.Namespace)) { // A team that is no longer watched can still be revoked.
		return ctrl.Result{}, err
	}
	own, later, err := inCustody(ctx, r, userSection, request.NamespacedName, resources, userManagedBefore, handBackUser(request.Name))
	if len(own) == 0 {
		r.read.passwords.Sweep(request.NamespacedName, true)
		if !ofTeam || len(resources) > 0 {
			return outcome{after: later, err: err}.result()
		}
		if whose, err := r.read.custody(ctx, userSection, request.NamespacedName); whose != ours {
			return outcome{err: err}.result()
		}
	}
	cluster, pages, err := r.read.users(ctx, request.NamespacedName, own)
	if err != nil {
		return ctrl.Result{}, err
	}
	defer cluster.close()
	var forTeam time.Duration
	if cluster.team != nil {
		if cluster, forTeam, err = r.keepTeam(ctx, cluster, own); err != nil {
			return ctrl.Result{}, err
		}
	}
	all := eachPage(pages, cluster.unreachable, func(resources []*strimzi.KafkaUser, _ bool, unreachable error) outcome {
		seen := r.read.userPage(ctx, request.NamespacedName, cluster, resources, unreachable)
		decisions := decideUsers(seen)
		// The cache may lack a password that was just made, so it can only say that nothing changes.
		if doubtful := changedFromCache(decisions); len(doubtful) > 0 {
			seen = r.read.withLiveSecrets(ctx, seen, doubtful)
			decisions = redecideUsers(seen, decisions)
		}
		done := r.write.users(ctx, seen.connection, decisions)
		reports, after := reportUsers(seen, decisions, done, time.Now())
		return outcome{after, done.unreachable, errors.Join(done.prepared.err, r.write.reports(ctx, reports))}
	})
	if all.unreachable == nil { // Then each password that is still named has been read.
		r.read.passwords.Sweep(request.NamespacedName, false)
	}
	all.after = min(cmp.Or(all.after, forTeam), cmp.Or(forTeam, all.after))
	return all.result()
}

// edited includes a deletion, which changes the generation too.
var edited = predicate.Or(predicate.GenerationChangedPredicate{}, predicate.LabelChangedPredicate{}, predicate.Funcs{UpdateFunc: annotationsEdited})

func (r reconciler) watch(mgr ctrl.Manager, name string, s section, kind client.Object, ofKind handler.MapFunc) *builder.Builder {
	statusChanged := predicate.Funcs{UpdateFunc: func(e event.UpdateEvent) bool {
		before, now := e.ObjectOld.(*strimzi.Kafka).Status, e.ObjectNew.(*strimzi.Kafka).Status
		return before.KafkaVersion != now.KafkaVersion || before.KafkaMetadataVersion != now.KafkaMetadataVersion ||
			s == userSection && !equality.Semantic.DeepEqual(before.Listeners, now.Listeners)
	}}
	return ctrl.NewControllerManagedBy(mgr).Named(name).
		Watches(kind, handler.EnqueueRequestsFromMapFunc(ofKind), builder.WithPredicates(edited)).
		Watches(&strimzi.Kafka{}, handler.EnqueueRequestsFromMapFunc(r.read.ofKafka(s)), builder.WithPredicates(predicate.Or(edited, statusChanged))).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(r.read.ofConfigMap(s))).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 16, ReconciliationTimeout: 5 * time.Minute,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](100*time.Millisecond, retryInterval),
		})
}

// annotationsEdited leaves out the first write of Ballast's own. A reconcile for that would start from a cache that lacks
// the status, and write it again.
func annotationsEdited(e event.UpdateEvent) bool {
	before, now := e.ObjectOld.GetAnnotations(), maps.Clone(e.ObjectNew.GetAnnotations())
	for _, own := range []string{annotationAccounts, topics.AnnotationClusters} {
		if before[own] == "" {
			delete(now, own)
		}
	}
	return !maps.Equal(before, now)
}
