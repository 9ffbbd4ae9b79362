package connect

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/connectors"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/workers"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// maxTopics is how many a connector's status lists.
const maxTopics = 1000

var (
	degraded = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "ballast_connect_degraded", Help: "1 while a KafkaConnect or a KafkaMirrorMaker2 has a failure or a held change: its condition Stalled.",
	}, []string{"namespace", "cluster"})
	failedConnectors = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: "ballast_connect_failed_connectors", Help: "Connectors with a resource that have failed, have a failed task, or are refused.",
	}, []string{"namespace", "cluster"})
)

func init() { metrics.Registry.MustRegister(degraded, failedConnectors) }

func forgetMetrics(key types.NamespacedName) {
	degraded.DeleteLabelValues(key.Namespace, key.Name)
	failedConnectors.DeleteLabelValues(key.Namespace, key.Name)
}

// report writes the status of a KafkaConnect or a KafkaMirrorMaker2, if it has changed.
func (r *reconciler) report(ctx context.Context, key types.NamespacedName, owner client.Object, s *workers.State, run *connectorRun) error {
	redactor := &connectors.Redactor{}
	for _, secret := range s.Secrets {
		redactor.AddSecret(secret)
	}
	waits := slices.Clone(run.waits)
	for i := range waits {
		if waits[i].Reason == wait.PodFailing || waits[i].Reason == wait.RolloutHalted {
			waits[i].Message = redactor.Text(waits[i].Message)
		}
	}
	next := strimzi.MirrorMakerStatus{AutoRestartStatuses: s.Status.AutoRestartStatuses, ConnectStatus: strimzi.ConnectStatus{
		Conditions: status.Conditions(s.Paused(), &s.Ledger, waits, s.Status.Conditions, time.Now()), ObservedGeneration: s.Owner.Generation,
		URL: s.URL(), ConnectorPlugins: s.Status.ConnectorPlugins, Replicas: int32(len(s.Pods)), LabelSelector: labels.Set(s.Selector()).String(),
	}}
	if run.have != nil {
		next.ConnectorPlugins = run.plugins
	}
	if len(s.Findings.Errors) == 0 {
		next.AutoRestartStatuses = nil
	}
	failed := 0
	for _, name := range slices.Sorted(maps.Keys(run.outcomes)) {
		o := run.outcomes[name]
		if o.state != nil {
			next.Connectors = append(next.Connectors, *o.state)
		}
		if o.restarts != nil {
			next.AutoRestartStatuses = append(next.AutoRestartStatuses, *o.restarts)
		}
		if slices.ContainsFunc(o.waits, func(w wait.Wait) bool { return w.Reason == wait.ConnectorFailed || w.Reason == wait.InvalidSpec }) {
			failed++
		}
	}
	failedConnectors.WithLabelValues(key.Namespace, key.Name).Set(float64(failed))
	degraded.WithLabelValues(key.Namespace, key.Name).Set(map[bool]float64{true: 1}[slices.ContainsFunc(waits, wait.Wait.Fails)])
	written, _ := owner.DeepCopyObject().(client.Object)
	switch resource := written.(type) {
	case *strimzi.KafkaConnect:
		resource.Status = next.ConnectStatus
	case *strimzi.KafkaMirrorMaker2:
		resource.Status = next
	}
	return r.patchStatus(ctx, owner, written)
}

func (r *reconciler) patchStatus(ctx context.Context, before, after client.Object) error {
	if equality.Semantic.DeepEqual(before, after) {
		return nil
	}
	return client.IgnoreNotFound(r.kube.Status().Patch(ctx, after, client.MergeFrom(before)))
}

func (r *reconciler) reportConnector(ctx context.Context, resource *strimzi.KafkaConnector, o outcome) error {
	next := resource.DeepCopy()
	next.Status = strimzi.ConnectorStatus{
		Conditions: status.Conditions(o.paused, &roll.Ledger{}, o.waits, resource.Status.Conditions, time.Now()), ObservedGeneration: resource.Generation,
		AutoRestart: o.restarts, ConnectorStatus: o.state, TasksMax: ptr.Deref(resource.Spec.TasksMax, 1), Topics: o.topics[:min(len(o.topics), maxTopics)],
	}
	return r.patchStatus(ctx, resource, next)
}
