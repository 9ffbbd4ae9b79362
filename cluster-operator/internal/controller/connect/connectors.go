package connect

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/connectors"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/workers"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	rest "github.com/ballast-kafka/ballast/services/connect"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// keyMade is the key of the ConfigMap that lists the connectors which Ballast has made, and so may delete.
const keyMade = "connectors"

// connectorRun is one reconcile's talk with a cluster's REST API.
type connectorRun struct {
	*reconciler
	key   types.NamespacedName
	owner client.Object
	state *workers.State
	// waits are the resource's own, and rechecks those of its KafkaConnectors.
	waits, rechecks []wait.Wait

	worker rest.Worker
	// have is nil if the connectors could not be read, and unseen then says why.
	have   map[string]rest.Connector
	unseen wait.Wait
	// deadline ends the calls. After one that got no answer, silent keeps the rest from waiting too.
	deadline time.Time
	silent   error

	plugins  []strimzi.ConnectorPlugin
	outcomes map[string]outcome
}

// outcome is what there is to say of one connector.
type outcome struct {
	state    *strimzi.ConnectorState
	topics   []string
	restarts *strimzi.AutoRestartStatus
	// obeyed are the annotations to remove.
	obeyed []string
	paused bool
	waits  []wait.Wait
}

// reconcile changes the connectors if it may, and reports on them in any case.
func (run *connectorRun) reconcile(ctx context.Context, mayChange bool) error {
	run.deadline, run.outcomes = time.Now().Add(restTimeout), map[string]outcome{}
	run.look(ctx)
	if run.state.Kind == roll.KindMirrorMaker {
		return run.mirrors(ctx, mayChange)
	}
	resources, err := run.connectorsOf(ctx, run.key.Namespace, run.state.Name)
	if err != nil {
		return err
	}
	var wanted []string
	for i := range resources {
		wanted = append(wanted, resources[i].Name)
	}
	if mayChange {
		if err := run.removeStrays(ctx, wanted); err != nil {
			return err
		}
	}
	for i := range resources {
		err = errors.Join(err, run.resource(ctx, &resources[i], mayChange))
	}
	return err
}

// look reads the connectors from the first worker that says it is healthy.
func (run *connectorRun) look(ctx context.Context) {
	racing, cancel := context.WithCancel(ctx)
	defer cancel()
	healthy, asked := make(chan *rest.Worker, len(run.state.Pods)), 0
	for name, pod := range run.state.Pods {
		if worker := run.reconciler.worker(run.state, name); revision.Ready(pod) {
			asked++
			go func() {
				if worker.Health(racing) == nil {
					healthy <- &worker
				} else {
					healthy <- nil
				}
			}()
		}
	}
	run.unseen = wait.For(wait.PodsNotReady, "no worker of %s is ready", run.state.Name).RoutineIf(!slices.ContainsFunc(run.waits, wait.Wait.Fails))
	if asked > 0 {
		run.unseen = wait.For(wait.WorkersUnhealthy, "no worker of %s says that it is healthy: see that they can reach Kafka, and that Ballast can reach them", run.state.Name).
			RoutineIf(run.state.Ledger.UnderWay())
	}
	for range asked {
		if worker := <-healthy; worker != nil {
			run.worker = *worker
			have, err := worker.Connectors(ctx)
			if err = errors.Join(err, run.call(ctx, connectors.Call{Method: http.MethodGet, Path: "/connector-plugins"}, &run.plugins)); err == nil {
				run.have = have
				return
			}
			run.unseen.Message = fmt.Sprintf("the connectors of %s cannot be read: %v", run.state.Name, err)
			break
		}
	}
	if asked > 0 {
		run.waits = append(run.waits, run.unseen)
	}
}

func (run *connectorRun) call(ctx context.Context, call connectors.Call, answer any) error {
	if run.silent != nil {
		return run.silent
	}
	ctx, cancel := context.WithDeadline(ctx, run.deadline)
	defer cancel()
	err := run.worker.Call(ctx, call.Method, call.Path, call.Body, answer)
	// A connector's own check of its config may hang, and must not starve the others.
	if _, refused := errors.AsType[*rest.Refusal](err); err != nil && !refused && run.worker.Health(ctx) != nil {
		run.silent = err
	}
	return err
}

// removeStrays notes the wanted connectors as Ballast's before any is made, and deletes those whose resource has gone.
func (run *connectorRun) removeStrays(ctx context.Context, wanted []string) error {
	name := run.state.Workers.Workers() + "-connectors"
	var made []string
	if record := run.state.ConfigMaps[name]; record != nil {
		made = strings.Fields(record.Data[keyMade])
	}
	remove, others := connectors.Strays(run.have, wanted, made)
	if len(others) > 0 {
		run.waits = append(run.waits, wait.Warn("UnmanagedConnectors", "these connectors have no resource, and are left as they are: %s", wait.Some(others, ", ")))
	}
	for _, stray := range remove {
		// The cache may be behind.
		var resource strimzi.KafkaConnector
		err := run.live.Get(ctx, types.NamespacedName{Namespace: run.key.Namespace, Name: stray}, &resource)
		if run.state.Kind == roll.KindConnect && (client.IgnoreNotFound(err) != nil || resource.Labels[names.LabelCluster] == run.state.Name) {
			continue
		}
		if err := run.call(ctx, connectors.Call{Method: http.MethodDelete, Path: rest.Path(stray)}, nil); err != nil && !rest.Refused(err, http.StatusNotFound) {
			run.waits = append(run.waits, wait.Warn("ConnectorNotDeleted", "deleting the connector %s: %v", stray, err))
		}
		run.rechecks = append(run.rechecks, wait.Wait{Recheck: time.Second})
	}
	if run.have != nil {
		made = remove // Each stays on the list until it is seen to have gone.
	}
	made = slices.Compact(slices.Sorted(slices.Values(slices.Concat(made, wanted))))
	if len(made) == 0 && run.state.ConfigMaps[name] == nil {
		return nil
	}
	return run.apply.Object(ctx, &corev1.ConfigMap{ObjectMeta: run.state.Meta(name), Data: map[string]string{keyMade: strings.Join(made, "\n")}})
}

// resource looks after one KafkaConnector.
func (run *connectorRun) resource(ctx context.Context, resource *strimzi.KafkaConnector, mayChange bool) error {
	// A command or an automatic restart must not be repeated from a cache that is behind.
	if len(connectors.Commands(resource.Annotations)) > 0 || resource.Spec.AutoRestart != nil {
		if err := run.live.Get(ctx, client.ObjectKeyFromObject(resource), resource); err != nil {
			return client.IgnoreNotFound(err)
		}
	}
	wanted := connectors.New(resource.Name, resource.Spec.Class, &resource.Spec.Connector, settings.Texts(resource.Spec.Config))
	wanted.Commands, wanted.Restarts = connectors.Commands(resource.Annotations), resource.Status.AutoRestart
	rules, _ := policy.Parse(resource.Annotations)
	waits, refused := validate.Connector(resource).Waits()
	if !run.state.Managed {
		waits = append(waits, wait.For(wait.InvalidSpec, "the KafkaConnect %s does not use these resources: annotate it with %s=true", run.state.Name, workers.AnnotationManaged))
	}
	o := run.connector(ctx, resource, wanted, mayChange && !refused && !rules.ReconciliationPaused)
	if o.waits, o.paused = append(o.waits, waits...), rules.ReconciliationPaused; o.state != nil {
		var used map[string]struct {
			Topics []string `json:"topics"`
		}
		if o.topics = resource.Status.Topics; run.call(ctx, connectors.Call{Method: http.MethodGet, Path: rest.Path(wanted.Name) + "/topics"}, &used) == nil {
			o.topics = slices.Sorted(slices.Values(used[wanted.Name].Topics))
		}
	}
	run.outcomes[wanted.Name], run.rechecks = o, append(run.rechecks, o.waits...)
	return errors.Join(run.reportConnector(ctx, resource, o), run.removeAnnotations(ctx, resource, o.obeyed))
}

// mirrors looks after MirrorMaker's connectors, which have no resources of their own.
func (run *connectorRun) mirrors(ctx context.Context, mayChange bool) error {
	if len(run.state.Findings.Errors) > 0 {
		return nil
	}
	all := run.state.Connectors()
	var wanted, obeyed []string
	for _, w := range all {
		wanted = append(wanted, w.Name)
	}
	if mayChange {
		if err := run.removeStrays(ctx, wanted); err != nil {
			return err
		}
	}
	for _, w := range all {
		o := run.connector(ctx, run.owner, w, mayChange)
		run.outcomes[w.Name], run.waits, obeyed = o, append(run.waits, o.waits...), append(obeyed, o.obeyed...)
	}
	for _, key := range connectors.Unclaimed(run.owner.GetAnnotations(), all) {
		run.waits = append(run.waits, wait.Warn("InvalidAnnotation", "%s names none of the connectors %s", key, strings.Join(wanted, ", ")))
	}
	return run.removeAnnotations(ctx, run.owner, obeyed)
}

// connector makes one connector's calls.
func (run *connectorRun) connector(ctx context.Context, owner client.Object, w connectors.Wanted, mayChange bool) (o outcome) {
	if o.restarts = w.Restarts; run.have == nil {
		o.waits = []wait.Wait{run.unseen}
		return o
	}
	var have *rest.Connector
	if found, exists := run.have[w.Name]; exists {
		have = &found
	}
	redactor := sync.OnceValue(func() *connectors.Redactor { return run.redactor(ctx, w, have) })
	if have != nil {
		if o.state = &have.Status; slices.ContainsFunc(rest.Parts(have.Status), func(part rest.Part) bool { return part.Trace != "" }) {
			o.state = redactor().State(have.Status)
		}
	}
	if o.waits = w.Waits(o.state); !mayChange {
		return o
	}
	calls := w.Calls(have)
	for _, call := range calls {
		switch err := run.call(ctx, call, nil); {
		case err == nil, rest.Refused(err, http.StatusConflict): // The group is rebalancing, or has the connector by now.
			o.waits = append(o.waits, wait.For(wait.Reconfiguring, "%s is being changed", w.Name).After(time.Second))
		default:
			o.waits = slices.DeleteFunc(o.waits, func(w wait.Wait) bool { return w.Reason == wait.Creating })
			o.waits = append(o.waits, wait.For(wait.ConnectorFailed, "%s: Kafka Connect refuses %s: %s", w.Name, call.Doing, connectors.Brief(redactor().Text(err.Error()))))
		}
	}
	if have == nil {
		return o
	}
	for _, command := range w.Commands {
		if err := run.obey(ctx, owner, w, command, have); err != nil {
			o.waits = append(o.waits, wait.Warn("CommandWaits", "%s has not been obeyed: %s", command.Annotations[0], redactor().Text(err.Error())))
		} else {
			o.obeyed, o.waits = append(o.obeyed, command.Annotations...), append(o.waits, wait.Wait{Recheck: time.Second})
		}
	}
	if restart, count := w.AutoRestart(have, time.Now()); restart == nil {
		o.restarts = count
	} else if len(calls)+len(o.obeyed) == 0 && run.call(ctx, *restart, nil) == nil {
		o.restarts, o.waits = count, append(o.waits, wait.Wait{Recheck: time.Second})
	}
	return o
}

// redactor knows every Secret that the workers have, and those that the connector's old and new configs name.
func (run *connectorRun) redactor(ctx context.Context, w connectors.Wanted, have *rest.Connector) *connectors.Redactor {
	// With a refused spec, nothing says which Secrets the workers have.
	r := &connectors.Redactor{Blind: len(run.state.Findings.Errors) > 0}
	configs := []map[string]string{w.Config, settings.Texts(run.state.Kafka.Config)}
	if have != nil {
		configs = append(configs, have.Info.Config)
	}
	for secret := range maps.Values(run.state.Secrets) {
		r.AddSecret(secret)
	}
	for _, config := range configs {
		r.AddConfig(config)
		for _, key := range connectors.Referenced(config, run.state.SecretProviders(), run.key.Namespace) {
			var secret corev1.Secret
			r.Blind = client.IgnoreNotFound(run.live.Get(ctx, key, &secret)) != nil || r.Blind
			r.AddSecret(&secret)
		}
	}
	return r
}
