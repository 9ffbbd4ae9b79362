// Package connect is the controller of KafkaConnect, KafkaConnector and KafkaMirrorMaker2. A request has the name of a
// cluster's ledger, and stands for its workers and all of its connectors. Packages workers and connectors have the judgement.
//
// A reconcile waits for the REST API, for at most restTimeout. Pods are recreated, and evictions served, elsewhere.
package connect

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/client-go/util/workqueue"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/workers"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	rest "github.com/ballast-kafka/ballast/services/connect"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// interval is how often the connectors are looked at, since nothing reports a task's failure.
	interval    = 15 * time.Second
	restTimeout = 30 * time.Second
)

type reconciler struct {
	options   render.Options
	kube      client.Client
	live      client.Reader
	apply     apply.Applier
	named     *named.Objects
	podErrors *pods.Errors
	roller    restarts.Roller
	events    announce.Recorder
	dial      rest.Dial
	// memories holds a *memory for each request.
	memories sync.Map
}

// memory saves repeating an Event, and times the hand-over from Strimzi. Losing it costs a little time.
type memory struct {
	event       string
	leftStrimzi time.Time
}

// Setup does nothing where a CRD is missing, as it may be where the chart installs none.
func Setup(mgr ctrl.Manager, options render.Options, roller restarts.Roller, podErrors *pods.Errors) error {
	for _, kind := range []string{roll.KindConnect, "KafkaConnector", roll.KindMirrorMaker} {
		if _, err := mgr.GetRESTMapper().RESTMapping(strimzi.GroupVersion.WithKind(kind).GroupKind(), strimzi.GroupVersion.Version); meta.IsNoMatchError(err) {
			mgr.GetLogger().Info("Kafka Connect is off until a CRD is installed, and the operator restarted", "kind", kind)
			return nil
		} else if err != nil {
			return err
		}
	}
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	if err != nil {
		return err
	}
	var queue workqueue.TypedRateLimitingInterface[ctrl.Request]
	kube, live := client.WithFieldOwner(mgr.GetClient(), apply.Manager), mgr.GetAPIReader()
	r := &reconciler{
		options: options, kube: kube, live: live, apply: apply.Applier{Client: kube, Live: live}, podErrors: podErrors, roller: roller,
		named:  named.New(live, watcher, func(key types.NamespacedName) { queue.Add(ctrl.Request{NamespacedName: key}) }),
		events: announce.Recorder{Client: kube, Controller: "ballast.io/cluster-operator"}, dial: new(net.Dialer).DialContext,
	}
	// A status that we write says nothing new.
	edited := builder.WithPredicates(predicate.Or[client.Object](predicate.GenerationChangedPredicate{}, predicate.AnnotationChangedPredicate{}, predicate.LabelChangedPredicate{}))
	b := ctrl.NewControllerManagedBy(mgr).Named("kafkaconnect").
		Watches(&strimzi.KafkaConnect{}, enqueue(func(o client.Object) roll.Target { return roll.Target{Kind: roll.KindConnect, Name: o.GetName()} }), edited).
		Watches(&strimzi.KafkaMirrorMaker2{}, enqueue(func(o client.Object) roll.Target { return roll.Target{Kind: roll.KindMirrorMaker, Name: o.GetName()} }), edited).
		Watches(&strimzi.KafkaConnector{}, enqueue(func(o client.Object) roll.Target {
			return roll.Target{Kind: roll.KindConnect, Name: o.GetLabels()[names.LabelCluster]}
		}), edited).
		WatchesRawSource(source.Func(func(_ context.Context, q workqueue.TypedRateLimitingInterface[ctrl.Request]) error {
			queue = q
			return nil
		})).
		WithOptions(controller.Options{
			// Each cluster whose workers hang keeps one waiting.
			MaxConcurrentReconciles: 32, ReconciliationTimeout: 2 * time.Minute,
			RateLimiter: workqueue.NewTypedItemExponentialFailureRateLimiter[ctrl.Request](100*time.Millisecond, interval),
		})
	for _, kind := range []client.Object{
		&roll.KafkaRoll{}, &podset.StrimziPodSet{}, &corev1.Pod{}, &corev1.ConfigMap{}, &corev1.Service{}, &corev1.ServiceAccount{},
		&policyv1.PodDisruptionBudget{}, &networkingv1.NetworkPolicy{}, &appsv1.Deployment{},
	} {
		b = b.Watches(kind, enqueue(func(o client.Object) roll.Target { return roll.TargetOf(o) }))
	}
	return b.Complete(r)
}

func enqueue(targetOf func(client.Object) roll.Target) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, object client.Object) []ctrl.Request {
		if target := targetOf(object); target.HasWorkers() {
			return []ctrl.Request{{NamespacedName: types.NamespacedName{Namespace: object.GetNamespace(), Name: target.Ledger()}}}
		}
		return nil
	})
}

func (r *reconciler) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	key := request.NamespacedName
	stored, _ := r.memories.LoadOrStore(key, &memory{})
	remembered, _ := stored.(*memory)
	owner, s, err := r.observe(ctx, key, remembered)
	if err != nil {
		return ctrl.Result{}, err
	}
	if s == nil {
		return ctrl.Result{}, r.forget(ctx, key)
	}
	d := workers.Decide(s, time.Now())
	waits, err := r.act(ctx, key, owner, d, &s.Ledger)
	switch {
	case apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause):
		return ctrl.Result{}, nil
	case apierrors.IsConflict(err):
		return ctrl.Result{RequeueAfter: 100 * time.Millisecond}, nil
	case d.Foreign:
		if forgetMetrics(key); d.Event != remembered.event && d.Event != "" {
			r.events.Eventf(owner, nil, corev1.EventTypeWarning, wait.TakeoverBlocked, "Takeover", "%.1000s", d.Event)
		}
		remembered.event = d.Event
		return ctrl.Result{RequeueAfter: wait.Soonest(d.Waits, interval)}, err
	case err != nil:
		waits = append(waits, wait.For(wait.ReconcileFailed, "%v", err))
	}
	r.named.Sweep(key, false)
	run := &connectorRun{reconciler: r, key: key, owner: owner, state: s, waits: append(d.Waits, waits...)}
	if err := errors.Join(err, run.reconcile(ctx, d.Connectors), r.report(ctx, key, owner, s, run)); err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: wait.Soonest(append(run.waits, run.rechecks...), background.Spread(interval))}, nil
}

// forget drops what is held in memory for a resource that does not exist, and tells its connectors so.
func (r *reconciler) forget(ctx context.Context, key types.NamespacedName) error {
	r.named.Sweep(key, true)
	r.memories.Delete(key)
	forgetMetrics(key)
	target := roll.TargetOfLedger(key.Name)
	if r.options.BesideStrimzi || target.Kind != roll.KindConnect {
		return nil // The connectors may be meant for Strimzi.
	}
	why := wait.For(wait.InvalidSpec, "there is no KafkaConnect %q in this namespace: name one in the label %s", target.Name, names.LabelCluster)
	resources, err := r.connectorsOf(ctx, key.Namespace, target.Name)
	for i := range resources {
		err = errors.Join(err, r.reportConnector(ctx, &resources[i], outcome{waits: []wait.Wait{why}}))
	}
	return err
}
