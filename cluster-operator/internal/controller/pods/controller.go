// Package pods is the controller of StrimziPodSet. It recreates a missing pod at once and keeps pods' metadata right. It
// never stops a pod that runs.
package pods

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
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

// Controller reconciles pod sets.
type Controller struct {
	client client.Client
	live   client.Reader
	// troubles holds an error by pod.
	troubles sync.Map
}

// Setup adds the controller to a manager.
func Setup(mgr ctrl.Manager) (*Controller, error) {
	c := &Controller{client: client.WithFieldOwner(mgr.GetClient(), apply.Manager), live: mgr.GetAPIReader()}
	return c, ctrl.NewControllerManagedBy(mgr).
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
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: name}}}
}

func (c *Controller) ofCluster(ctx context.Context, ledger client.Object) []ctrl.Request {
	var sets podset.StrimziPodSetList
	if err := c.client.List(ctx, &sets, client.InNamespace(ledger.GetNamespace()), client.MatchingLabels{names.LabelCluster: ledger.GetName()}); err != nil {
		ctrl.LoggerFrom(ctx).Error(err, "Listing pod sets")
	}
	requests := make([]ctrl.Request, len(sets.Items))
	for i := range sets.Items {
		requests[i].NamespacedName = client.ObjectKeyFromObject(&sets.Items[i])
	}
	return requests
}

// Trouble says why the last attempt to create or update a pod failed, and is nil if it did not.
func (c *Controller) Trouble(pod types.NamespacedName) error {
	trouble, _ := c.troubles.Load(pod)
	err, _ := trouble.(error)
	return err
}

// Reconcile looks after each pod of a pod set, whatever happens to the others.
func (c *Controller) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	set := &podset.StrimziPodSet{}
	if err := c.client.Get(ctx, request.NamespacedName, set); err != nil || set.DeletionTimestamp != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	status := podset.Status{ObservedGeneration: set.Generation}
	var errs []error
	for i := range set.Spec.Pods {
		wanted := &set.Spec.Pods[i]
		key := types.NamespacedName{Namespace: set.Namespace, Name: wanted.Name}
		pod, err := c.tend(ctx, set, key, wanted)
		if errs = append(errs, err); err != nil {
			c.troubles.Store(key, err)
		} else {
			c.troubles.Delete(key)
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

// tend returns the pod, if there was one.
func (c *Controller) tend(ctx context.Context, set *podset.StrimziPodSet, key types.NamespacedName, wanted *corev1.Pod) (*corev1.Pod, error) {
	pod := &corev1.Pod{}
	err := c.client.Get(ctx, key, pod)
	if apierrors.IsNotFound(err) {
		// The cache may be behind, or someone may have removed the label by which it selects.
		err = c.live.Get(ctx, key, pod)
	}
	switch {
	case apierrors.IsNotFound(err):
		return nil, c.create(ctx, set, key)
	case err != nil:
		return nil, err
	case pod.DeletionTimestamp != nil:
		return pod, nil
	case !metav1.IsControlledBy(pod, set) && !orphan(pod, set):
		return nil, fmt.Errorf("the name %s is taken by a pod that is not this cluster's", pod.Name)
	case pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded:
		ctrl.LoggerFrom(ctx).Info("Replacing a pod that has ended", "pod", pod.Name, "phase", pod.Status.Phase)
		return pod, client.IgnoreNotFound(c.client.Delete(ctx, pod, client.Preconditions{UID: &pod.UID}))
	}
	return pod, errors.Join(c.updateMetadata(ctx, set, pod, wanted), c.noteLastGood(ctx, set, pod))
}

// orphan reports whether a pod was left running when an earlier pod set of this name was deleted.
func orphan(pod *corev1.Pod, set *podset.StrimziPodSet) bool {
	return metav1.GetControllerOf(pod) == nil && revision.Of(pod) != "" && pod.Labels[names.LabelCluster] == set.Labels[names.LabelCluster]
}

func readLedger(ctx context.Context, from client.Reader, set *podset.StrimziPodSet) (*roll.Ledger, error) {
	var ledger roll.KafkaRoll
	err := from.Get(ctx, types.NamespacedName{Namespace: set.Namespace, Name: set.Labels[names.LabelCluster]}, &ledger)
	return &ledger.Ledger, client.IgnoreNotFound(err)
}

func (c *Controller) noteLastGood(ctx context.Context, set *podset.StrimziPodSet, pod *corev1.Pod) error {
	store := &corev1.ConfigMap{}
	// A cache may show the new pod before the restart that made it, so the API server has the last word.
	for _, reader := range []client.Reader{c.client, c.live} {
		if err := reader.Get(ctx, client.ObjectKeyFromObject(pod), store); err != nil {
			return client.IgnoreNotFound(err)
		}
		ledger, err := readLedger(ctx, reader, set)
		if err != nil || revision.LastGood(store) == revision.Of(pod) || !revision.RunsWell(pod, ledger) {
			return err
		}
	}
	patch := client.MergeFrom(store.DeepCopy())
	metav1.SetMetaDataAnnotation(&store.ObjectMeta, revision.AnnotationLastGood, revision.Of(pod))
	return c.client.Patch(ctx, store, patch)
}
