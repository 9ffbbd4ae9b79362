// Package pods is the controller of StrimziPodSet. It recreates a missing pod at once and keeps pods' metadata right. It
// never stops a pod that runs.
package pods

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

type reconciler struct {
	client client.Client
	live   client.Reader
	errors *Errors
}

// Errors holds why the last attempt to create or update each pod failed.
type Errors struct{ byPod sync.Map }

// Of is nil if it did not fail.
func (e *Errors) Of(pod types.NamespacedName) error {
	stored, _ := e.byPod.Load(pod)
	err, _ := stored.(error)
	return err
}

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager) (*Errors, error) {
	c := &reconciler{client: client.WithFieldOwner(mgr.GetClient(), apply.Manager), live: mgr.GetAPIReader(), errors: &Errors{}}
	return c.errors, ctrl.NewControllerManagedBy(mgr).
		For(&podset.StrimziPodSet{}).
		Owns(&corev1.Pod{}).
		Watches(&corev1.PersistentVolumeClaim{}, handler.EnqueueRequestsFromMapFunc(ofPool)).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(ofPool)).
		Watches(&roll.KafkaRoll{}, handler.EnqueueRequestsFromMapFunc(c.ofCluster)).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 8, ReconciliationTimeout: time.Minute,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](50*time.Millisecond, 10*time.Second),
		}).
		Complete(c)
}

func ofPool(_ context.Context, object client.Object) []ctrl.Request {
	name := object.GetLabels()[names.LabelCluster] + "-" + object.GetLabels()[names.LabelPool]
	if target := roll.TargetOf(object); target.HasWorkers() {
		name = target.Workers()
	}
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: name}}}
}

func (c *reconciler) ofCluster(ctx context.Context, ledger client.Object) []ctrl.Request {
	var sets podset.StrimziPodSetList
	if err := c.client.List(ctx, &sets, client.InNamespace(ledger.GetNamespace()), client.MatchingLabels{names.LabelCluster: roll.TargetOfLedger(ledger.GetName()).Name}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Listing pod sets")
	}
	requests := make([]ctrl.Request, len(sets.Items))
	for i := range sets.Items {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&sets.Items[i])
	}
	return requests
}

// Reconcile looks after each pod of a pod set, whatever happens to the others.
func (c *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	set := &podset.StrimziPodSet{}
	if err := c.client.Get(ctx, request.NamespacedName, set); err != nil || set.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	status := podset.Status{ObservedGeneration: set.Generation}
	var errs []error
	for i := range set.Spec.Pods {
		wanted := &set.Spec.Pods[i]
		key := types.NamespacedName{Namespace: set.Namespace, Name: wanted.Name}
		pod, err := c.tend(ctx, set, wanted)
		if errs = append(errs, err); err != nil {
			c.errors.byPod.Store(key, err)
		} else {
			c.errors.byPod.Delete(key)
		}
		if pod == nil {
			continue
		}
		status.Pods++
		if revision.Ready(pod) {
			status.ReadyPods++
		}
		if revision.Of(pod) == revision.Of(wanted) {
			status.CurrentPods++
		}
	}
	if status != set.Status {
		patch, err := json.Marshal(map[string]podset.Status{"status": status})
		if err == nil {
			err = client.IgnoreNotFound(c.client.Status().Patch(ctx, set, client.RawPatch(types.MergePatchType, patch)))
		}
		errs = append(errs, err)
	}
	return ctrl.Result{}, errors.Join(errs...)
}
