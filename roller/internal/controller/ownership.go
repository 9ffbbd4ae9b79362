package controller

import (
	"context"
	"errors"
	"time"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// ownership ties a KafkaRoll's life to its Kafka's: it adopts one that was restored or orphaned, and lets go of one
// whose Kafka is gone.
type ownership struct{ access target.Access }

func addOwnership(mgr ctrl.Manager, access target.Access) error {
	return ctrl.NewControllerManagedBy(mgr).Named("kafkaroll-ownership").
		For(&roll.KafkaRoll{}).
		Watches(&strimzi.Kafka{}, &handler.EnqueueRequestForObject{}, builder.OnlyMetadata).
		WithOptions(controller.Options{ReconciliationTimeout: stepTimeout}).
		Complete(ownership{access})
}

func (o ownership) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	err := o.reconcile(ctx, request.NamespacedName)
	switch {
	case errors.Is(err, executor.ErrConflict):
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	case errors.Is(err, target.ErrFormat):
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func (o ownership) reconcile(ctx context.Context, key client.ObjectKey) error {
	var book roll.KafkaRoll
	if err := o.access.Client.Get(ctx, key, &book); err != nil {
		return client.IgnoreNotFound(err)
	}
	// The other kinds are not watched, as their CRDs may be missing.
	named, from := roll.TargetOfLedger(key.Name), client.Reader(o.access.Client)
	if named.HasWorkers() {
		from = o.access.Live
	}
	owner := target.Metadata(named.Kind)
	err := from.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: named.Name}, owner)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	heldInVain := controllerutil.ContainsFinalizer(&book, roll.Finalizer) && !ledger.InUse(&book.Ledger)
	if err == nil && !target.NeedsAdoption(&book, owner) && !heldInVain {
		return nil
	}
	c, err := o.access.Open(ctx, key)
	switch {
	case errors.Is(err, target.ErrNoCluster):
		return o.access.Release(ctx, &book)
	case err != nil:
		return err
	}
	return c.Adopt(ctx)
}
