// Package cluster is the controller of Kafka and KafkaNodePool. It fetches what the pure packages need, applies what they
// decide, asks the roller for restarts, and reports.
package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/certificates"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

type reconciler struct {
	options      render.Options
	client       client.Client
	live         client.Reader
	apply        apply.Applier
	roller       rollerv1.RollerServiceClient
	pods         *pods.Controller
	certificates *certificates.Keeper
	named        *named.Objects
	prober       *probe.Prober
	// reconfigured holds each cluster's last reconfiguration.
	reconfigured sync.Map
	queue        workqueue.TypedRateLimitingInterface[ctrl.Request]
}

// Setup adds this controller and that of pod sets to a manager.
func Setup(mgr ctrl.Manager, options render.Options, roller rollerv1.RollerServiceClient) error {
	r := &reconciler{options: options, client: client.WithFieldOwner(mgr.GetClient(), apply.Manager), live: mgr.GetAPIReader(), roller: roller}
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	if r.pods, err = pods.Setup(mgr); err != nil {
		return err
	}
	wake := func(kafka types.NamespacedName) { r.queue.Add(ctrl.Request{NamespacedName: kafka}) }
	r.apply = apply.Applier{Client: r.client, Live: r.live}
	r.named = named.New(r.live, watcher, wake)
	r.certificates = &certificates.Keeper{Apply: r.apply, Named: r.named, Roller: roller}
	r.certificates.Events = announce.Recorder{Client: r.client, Controller: "ballast.io/cluster-operator"}

	builder := ctrl.NewControllerManagedBy(mgr).
		For(&strimzi.Kafka{}).
		Watches(&roll.KafkaRoll{}, &handler.EnqueueRequestForObject{}).
		Watches(&corev1.Pod{}, handler.Funcs{UpdateFunc: noteEviction}).
		WatchesRawSource(source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
			r.queue, r.prober = queue, probe.NewProber(ctx, wake)
			return nil
		})).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 16, ReconciliationTimeout: 2 * time.Minute,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](100*time.Millisecond, 15*time.Second),
		})
	for _, kind := range append(managed(), &strimzi.KafkaNodePool{}) {
		builder = builder.Watches(kind, handler.EnqueueRequestsFromMapFunc(ofCluster))
	}
	return builder.Complete(r)
}

func ofCluster(_ context.Context, object client.Object) []ctrl.Request {
	name := object.GetLabels()[names.LabelCluster]
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: name}}}
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	if request.Name == "" {
		return ctrl.Result{}, r.reportOrphans(ctx, request.NamespacedName)
	}
	kafka := &strimzi.Kafka{}
	// A cached Kafka may be one that has just been deleted, or lack the status that was just written.
	err := r.live.Get(ctx, request.NamespacedName, kafka)
	if apierrors.IsNotFound(err) || err == nil && kafka.DeletionTimestamp != nil {
		r.named.Sweep(request.NamespacedName, true)
		r.prober.Forget(request.NamespacedName)
		r.reconfigured.Delete(request.NamespacedName)
		r.certificates.Forget(request.NamespacedName)
		lastUnguarded.DeleteLabelValues(request.Namespace, request.Name)
		return ctrl.Result{}, r.reportOrphans(ctx, request.NamespacedName)
	} else if err != nil {
		return ctrl.Result{}, err
	}
	p := &pass{reconciler: r, kafka: kafka, recheck: driftInterval}
	if err := p.fetch(ctx); err != nil {
		return ctrl.Result{}, err
	}
	err = p.run(ctx)
	if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return ctrl.Result{}, nil
	}
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	}
	if err != nil {
		p.fail("ReconcileFailed", err.Error())
	}
	if err := errors.Join(err, p.report(ctx)); err != nil {
		return ctrl.Result{}, err
	}
	if p.failure != nil {
		p.recheckAfter(probe.Spread(probe.Interval)) // No event says that a quota or an admission rule has changed.
	}
	return ctrl.Result{RequeueAfter: p.recheck}, nil
}
