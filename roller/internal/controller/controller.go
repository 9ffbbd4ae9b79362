// Package controller runs the executor for each cluster in the elected roller, and reports what it did as Events and
// metrics.
package controller

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
)

const (
	// workers is high because a cluster that cannot be reached keeps one waiting, and must hold up no other.
	workers     = 128
	stepTimeout = 45 * time.Second
	// longestBackoff is short because a drain may be waiting for the fault to pass.
	longestBackoff = 5 * time.Second
)

type reconciler struct {
	access  target.Access
	events  announce.Recorder
	metrics *metrics
	// failures holds the error of each cluster whose last step failed, so that a lasting one is announced once.
	failures sync.Map
}

// Add adds the controller to a manager.
func Add(ctx context.Context, mgr ctrl.Manager, access target.Access) error {
	// A standby has these ready for when it takes over, and answers PlanRoll from them.
	for _, kind := range []client.Object{&corev1.Node{}, &corev1.Pod{}} {
		if _, err := mgr.GetCache().GetInformer(ctx, kind); err != nil {
			return err
		}
	}
	byLabel := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, o client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: o.GetNamespace(), Name: roll.TargetOf(o).Ledger()}}}
	})
	if err := addOwnership(mgr, access); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&roll.KafkaRoll{}, builder.WithPredicates(predicate.Funcs{UpdateFunc: requestsChanged})).
		Watches(&strimzi.Kafka{}, &handler.EnqueueRequestForObject{}, builder.OnlyMetadata).
		Watches(&podset.StrimziPodSet{}, byLabel, builder.OnlyMetadata).
		Watches(&corev1.Pod{}, byLabel).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: workers,
			ReconciliationTimeout:   stepTimeout,
			RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](50*time.Millisecond, longestBackoff),
		}).
		Complete(&reconciler{access: access, events: announce.Recorder{Client: mgr.GetClient(), Controller: "ballast.io/roller"}, metrics: rollerMetrics})
}

// requestsChanged keeps a step's own note of progress from causing another look at Kafka. While the ledger has work, a
// step is due anyway.
func requestsChanged(update event.UpdateEvent) bool {
	before, after := &update.ObjectOld.(*roll.KafkaRoll).Ledger, &update.ObjectNew.(*roll.KafkaRoll).Ledger
	same := func(a, b roll.Restart) bool { return a.UID == b.UID && reflect.DeepEqual(a.Requests, b.Requests) }
	return !slices.EqualFunc(before.Restarts, after.Restarts, same) || (before.Halt == nil) != (after.Halt == nil)
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var cached roll.KafkaRoll
	if err := r.access.Client.Get(ctx, request.NamespacedName, &cached); err != nil {
		r.metrics.forget(request.NamespacedName)
		r.failures.Delete(request.NamespacedName)
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	// If the cache is behind, the event that brings it up to date leads here again.
	if executor.Pause(&cached.Ledger) == 0 {
		r.metrics.record(request.NamespacedName, executor.Result{Before: &cached.Ledger, After: &cached.Ledger}, time.Now())
		return ctrl.Result{}, nil
	}
	c, err := r.access.Open(ctx, request.NamespacedName)
	if errors.Is(err, target.ErrNoCluster) {
		return ctrl.Result{}, nil
	}
	if err != nil {
		return ctrl.Result{}, err
	}
	result, err := executor.Step(ctx, c)
	if result.After != nil {
		r.metrics.record(request.NamespacedName, result, time.Now())
		for _, n := range news(result) {
			r.announce(ctx, c.Owner, n)
		}
	}
	switch {
	case errors.Is(err, executor.ErrConflict):
		return ctrl.Result{RequeueAfter: 10 * time.Millisecond}, nil
	case err != nil:
		text := ledger.Clip(kafka.Describe(err))
		if last, _ := r.failures.Swap(request.NamespacedName, text); last != text {
			r.events.Eventf(c.Owner, nil, corev1.EventTypeWarning, "RollerFailed", actionWait, "%s", text)
		}
		return ctrl.Result{}, err
	}
	r.failures.Delete(request.NamespacedName)
	return ctrl.Result{RequeueAfter: executor.Pause(result.After)}, nil
}
