// Package rebalances is the controller of KafkaRebalance. A request names a cluster, and stands for all of its rebalances.
// Package rebalance has the judgement.
package rebalances

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// recheck is for what no watch reports: a template, a deleted proposal, and time.
const recheck = 30 * time.Second

type reconciler struct {
	kube          client.Client
	live          client.Reader
	besideStrimzi bool
	propose       *background.Job[rebalance.Question, rebalance.Proposal]
	move          *background.Job[rebalance.Task, reassign.Progress]
}

// Setup does nothing where the CRD is missing, as it may be where the chart installs none.
func Setup(ctx context.Context, mgr ctrl.Manager, besideStrimzi bool) error {
	kind := strimzi.GroupVersion.WithKind("KafkaRebalance")
	if _, err := mgr.GetRESTMapper().RESTMapping(kind.GroupKind(), kind.Version); meta.IsNoMatchError(err) {
		mgr.GetLogger().Info("Rebalancing is off until the CRD of KafkaRebalance is installed, and the operator restarted")
		return nil
	} else if err != nil {
		return err
	}
	var queue workqueue.TypedRateLimitingInterface[ctrl.Request]
	r := &reconciler{kube: client.WithFieldOwner(mgr.GetClient(), apply.Manager), live: mgr.GetAPIReader(), besideStrimzi: besideStrimzi}
	host := background.Host{Context: ctx, Dialer: r.dialer, Wake: func(key types.NamespacedName) { queue.Add(ctrl.Request{NamespacedName: key}) }}
	r.propose, r.move = background.New(host, rebalance.Propose), background.New(host, rebalance.Move)
	ofCluster := handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []ctrl.Request {
		return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetLabels()[names.LabelCluster]}}}
	})
	return ctrl.NewControllerManagedBy(mgr).Named("kafkarebalance").
		Watches(&strimzi.KafkaRebalance{}, ofCluster).
		Watches(&corev1.ConfigMap{}, ofCluster).
		Watches(&strimzi.Kafka{}, &handler.EnqueueRequestForObject{}).
		Watches(&roll.KafkaRoll{}, &handler.EnqueueRequestForObject{}).
		WatchesRawSource(source.Func(func(_ context.Context, q workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
			queue = q
			return nil
		})).
		WithOptions(controller.Options{
			MaxConcurrentReconciles: 4, ReconciliationTimeout: time.Minute,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](100*time.Millisecond, 15*time.Second),
		}).Complete(r)
}

func (r *reconciler) dialer(ctx context.Context, key types.NamespacedName) (*kafka.Dialer, error) {
	var secret corev1.Secret
	if err := r.kube.Get(ctx, client.ObjectKey{Namespace: key.Namespace, Name: names.OperatorCerts(key.Name)}, &secret); err != nil {
		return nil, err
	}
	return kafka.NewDialer(key.Namespace, key.Name, secret.Data)
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	key := request.NamespacedName
	s, o, err := r.observe(ctx, key)
	if err != nil {
		return ctrl.Result{}, err
	}
	if s == nil {
		r.propose.Set(key, nil, background.Targets{})
		r.move.Set(key, nil, background.Targets{})
		return ctrl.Result{}, nil
	}
	d := rebalance.Decide(s)
	r.move.StopUnless(key, d.Move)
	switch err := r.write(ctx, s, d); {
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	case err != nil && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return ctrl.Result{}, err
	}
	r.propose.Set(key, d.Propose, o.Targets())
	r.move.Set(key, d.Move, o.Targets())
	return ctrl.Result{RequeueAfter: recheck}, nil
}

func (r *reconciler) write(ctx context.Context, s *rebalance.State, d *rebalance.Decision) error {
	configMaps := d.ConfigMaps
	if d.Record.String() != s.Record.String() {
		record := &corev1.ConfigMap{ObjectMeta: render.Meta(s.Kafka, rebalance.RecordName(s.Kafka.Name)), Data: map[string]string{rebalance.KeyRecord: d.Record.String()}}
		configMaps = append(configMaps, record)
	}
	for _, configMap := range configMaps {
		if err := (apply.Applier{Client: r.kube, Live: r.live}).Object(ctx, configMap); err != nil {
			return err
		}
	}
	for i := range s.Resources {
		if err := client.IgnoreNotFound(r.report(ctx, &s.Resources[i], d.Statuses[i], d.Obeyed[i])); err != nil {
			return fmt.Errorf("writing the KafkaRebalance %s: %w", s.Resources[i].Name, err)
		}
	}
	return r.automate(ctx, s, d)
}

// report removes a command only from the very resource that it was read from, so never a later one.
func (r *reconciler) report(ctx context.Context, resource *strimzi.KafkaRebalance, status strimzi.RebalanceStatus, obeyed bool) error {
	next := resource.DeepCopy()
	if next.Status = status; !equality.Semantic.DeepEqual(resource.Status, status) {
		if err := r.kube.Status().Patch(ctx, next, client.MergeFromWithOptions(resource, client.MergeFromWithOptimisticLock{})); err != nil {
			return err
		}
	}
	if !obeyed {
		return nil
	}
	written := next.DeepCopy()
	delete(next.Annotations, rebalance.AnnotationCommand)
	return r.kube.Patch(ctx, next, client.MergeFromWithOptions(written, client.MergeFromWithOptimisticLock{}))
}

func (r *reconciler) automate(ctx context.Context, s *rebalance.State, d *rebalance.Decision) error {
	for _, resource := range d.Delete {
		if err := client.IgnoreNotFound(r.kube.Delete(ctx, resource, client.Preconditions{UID: &resource.UID})); err != nil {
			return err
		}
	}
	for _, resource := range d.Create {
		if err := client.IgnoreAlreadyExists(r.kube.Create(ctx, resource)); err != nil {
			return err
		}
	}
	if d.Warning != "" {
		announce.Recorder{Client: r.kube, Controller: "ballast.io/cluster-operator"}.Eventf(s.Kafka, nil, corev1.EventTypeWarning, "AutoRebalanceHeld", "Rebalance", "%s", d.Warning)
	}
	if s.Kafka == nil || equality.Semantic.DeepEqual(s.Kafka.Status.AutoRebalance, d.Auto) {
		return nil
	}
	next := s.Kafka.DeepCopy()
	next.Status.AutoRebalance = d.Auto
	return client.IgnoreNotFound(r.kube.Status().Patch(ctx, next, client.MergeFrom(s.Kafka)))
}
