// Package cluster is the controller of Kafka and KafkaNodePool. Each reconcile observes, decides, acts and reports. This
// package has the I/O of that; packages decide and status have all of the judgement.
package cluster

import (
	"context"
	"errors"
	"slices"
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
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/certificates"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// maxLookups is well above the rounds that a decision needs: Strimzi's operators, PVCs, nodes, and dry runs for each of two specs.
const maxLookups = 10

type reconciler struct {
	observer observer
	actor    actor
	queue    workqueue.TypedRateLimitingInterface[ctrl.Request]
}

// Setup adds the controller to a manager. Its background jobs end with ctx.
func Setup(ctx context.Context, mgr ctrl.Manager, options render.Options, roller restarts.Roller, podErrors *pods.Errors) error {
	r := &reconciler{}
	cached, live := client.WithFieldOwner(mgr.GetClient(), apply.Manager), mgr.GetAPIReader()
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	wake := func(kafka types.NamespacedName) { r.queue.Add(ctrl.Request{NamespacedName: kafka}) }
	host := background.Host{Context: ctx, Dialer: dialerFrom(cached, live), Wake: wake}
	applier, userObjects, jobs := apply.Applier{Client: cached, Live: live}, named.New(live, watcher, wake), newJobs(host)
	r.observer = observer{options: options, cached: cached, live: live, dryRun: client.NewDryRunClient(cached), named: userObjects, podErrors: podErrors, jobs: jobs, crds: &crds{}}
	events := announce.Recorder{Client: cached, Controller: "ballast.io/cluster-operator"}
	keeper := certificates.NewKeeper(applier, userObjects, events, host)
	keeper.BesideStrimzi = options.BesideStrimzi
	r.actor = actor{apply: applier, jobs: jobs, roller: roller, events: events, dropped: &dropped{}, certificates: keeper}

	builder := ctrl.NewControllerManagedBy(mgr).
		For(&strimzi.Kafka{}).
		Watches(&roll.KafkaRoll{}, &handler.EnqueueRequestForObject{}).
		Watches(&corev1.Pod{}, handler.Funcs{UpdateFunc: noteEviction}).
		WatchesRawSource(source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
			r.queue = queue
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
	if roll.TargetOf(object).HasWorkers() {
		return nil
	}
	name := object.GetLabels()[names.LabelCluster]
	return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: name}}}
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	o, err := r.observer.observe(ctx, request.NamespacedName)
	if err != nil {
		return ctrl.Result{}, err
	}
	if o == nil {
		return ctrl.Result{}, r.forget(ctx, request.NamespacedName)
	}
	now := time.Now()
	d := decide.Decide(o, now)
	for round := 0; d.Lookups.Any(); round++ {
		if round == maxLookups {
			return ctrl.Result{}, errors.New("the decision keeps asking for more reads")
		}
		if o, err = r.observer.lookUp(ctx, o, d.Lookups); err != nil {
			return ctrl.Result{}, err
		}
		d = decide.Decide(o, now)
	}
	outcome, err := r.actor.act(ctx, o, d)
	switch {
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return ctrl.Result{}, nil
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	case d.Silent:
		health.forget(request.NamespacedName)
		if err != nil {
			return ctrl.Result{}, err
		}
		return ctrl.Result{RequeueAfter: wait.Soonest(slices.Concat(d.Waits, outcome.Waits), time.Minute)}, nil
	case err != nil:
		outcome.Waits = append(outcome.Waits, wait.For(wait.ReconcileFailed, "%v", err))
	case outcome.Planned:
		r.observer.named.Sweep(request.NamespacedName, false)
	}
	report := status.Of(o, d, outcome, now)
	if err := errors.Join(err, r.actor.report(ctx, o, report)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: report.Recheck}, nil
}

// forget drops all that is held in memory for a Kafka that does not exist, and tells its pools so.
func (r *reconciler) forget(ctx context.Context, kafka types.NamespacedName) error {
	r.observer.named.Sweep(kafka, true)
	r.actor.forget(kafka)
	lastUnguarded.DeleteLabelValues(kafka.Namespace, kafka.Name)
	if r.observer.options.BesideStrimzi {
		return nil // The pools may be meant for Strimzi.
	}
	pools, err := r.observer.poolsOf(ctx, kafka)
	for i := range pools {
		err = errors.Join(err, r.actor.reportPool(ctx, kafka, &pools[i], status.OfPoolWithNoKafka(&pools[i], time.Now())))
	}
	return err
}
