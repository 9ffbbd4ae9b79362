package controller

import (
	"context"
	"errors"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/kafkatarget"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// ownership ties a KafkaRoll's life to its Kafka's: it adopts one that was restored or orphaned, and lets go of one
// whose Kafka is gone.
type ownership struct{ access kafkatarget.Access }

func addOwnership(mgr ctrl.Manager, access kafkatarget.Access) error {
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
	case errors.Is(err, kafkatarget.ErrFormat):
		return ctrl.Result{}, nil
	}
	return ctrl.Result{}, err
}

func (o ownership) reconcile(ctx context.Context, key client.ObjectKey) error {
	var book roll.KafkaRoll
	if err := o.access.Client.Get(ctx, key, &book); err != nil {
		return client.IgnoreNotFound(err)
	}
	kafka := &metav1.PartialObjectMetadata{}
	kafka.SetGroupVersionKind(strimzi.GroupVersion.WithKind("Kafka"))
	err := o.access.Client.Get(ctx, key, kafka)
	if client.IgnoreNotFound(err) != nil {
		return err
	}
	heldInVain := controllerutil.ContainsFinalizer(&book, roll.Finalizer) && !ledger.InUse(&book.Ledger)
	if err == nil && !kafkatarget.NeedsAdoption(&book, kafka) && !heldInVain {
		return nil
	}
	c, err := o.access.Open(ctx, key)
	switch {
	case errors.Is(err, kafkatarget.ErrNoCluster):
		return o.access.Release(ctx, &book)
	case err != nil:
		return err
	}
	return c.Adopt(ctx)
}
