// Package certificates carries out what package pki decides: it writes a cluster's Secrets, has brokers reload them, and
// says which restarts a reload cannot replace. It reads again after each step, since pki.Next must see the pods after
// the Secrets.
package certificates

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/window"
)

const (
	// mostSteps is well above the longest chain of steps, that of a new cluster.
	mostSteps = 16
	// recheckWhileWaiting is short enough to meet a maintenance window of one minute.
	recheckWhileWaiting = 20 * time.Second
)

// Keeper does the reads and writes, for any number of clusters at once.
type Keeper struct {
	// BesideStrimzi says that a reconcile of Strimzi's may come upon the Secrets.
	BesideStrimzi bool

	apply    apply.Applier
	named    *named.Objects
	events   events.EventRecorder
	reloads  *background.Job[reloadTask, attempts]
	requests *background.Job[requestTask, map[string]pki.Answer]
	// requesting holds the clusters that may have CertificateRequests.
	requesting sync.Map
	// published holds, by cluster, the expiries that are in the metrics.
	published sync.Map
}

// NewKeeper returns one that talks to brokers and to cert-manager in the host's background.
func NewKeeper(applier apply.Applier, userObjects *named.Objects, recorder events.EventRecorder, host background.Host) *Keeper {
	return &Keeper{apply: applier, named: userObjects, events: recorder, reloads: background.New(host, reloadBrokers), requests: newRequests(applier, host)}
}

// Node is a node that needs a Secret.
type Node struct {
	render.Node
	SANs []string
	// Revision is the one that its pod should have.
	Revision string
	// Inherited is as in pki.Node.
	Inherited bool
}

// Result is what the rest of the operator needs to know.
type Result struct {
	// Settled says that every Secret is as it should be. Without it the rest is empty.
	Settled bool
	// Hold says that the nodes must not be given a new revision yet. One of the Waits says why.
	Hold bool
	// Listeners holds, by the name of each TLS listener, the PEM certificates that its clients should trust.
	Listeners map[string]string
	Restarts  []restarts.Want
	Waits     []wait.Wait
}

// Reconcile writes every Secret. An error is shown in the Kafka's status, and no pod is changed.
func (k *Keeper) Reconcile(ctx context.Context, kafka *strimzi.Kafka, nodes []Node) (Result, error) {
	return k.reconcile(ctx, kafka, nodes, false)
}

// Renew is Reconcile for a spec that cannot be put into effect, so that a forgotten mistake does not let certificates
// expire. The nodes are those that exist, and keep the names that they have.
func (k *Keeper) Renew(ctx context.Context, kafka *strimzi.Kafka, nodes []Node) (Result, error) {
	return k.reconcile(ctx, kafka, nodes, true)
}

func (k *Keeper) reconcile(ctx context.Context, kafka *strimzi.Kafka, nodes []Node, onHold bool) (Result, error) {
	// Validation reports a bad window, which is never open.
	windows, _ := window.Parse(kafka.Spec.MaintenanceTimeWindows, kafka.Annotations[names.AnnotationTimeZone])
	now := time.Now()
	listeners, err := k.readListeners(ctx, kafka)
	if err != nil {
		return Result{}, err
	}
	read, step, err := k.settle(ctx, kafka, nodes, pki.State{
		Now: now, WindowOpen: len(kafka.Spec.MaintenanceTimeWindows) == 0 || windows.Open(now), SpecOnHold: onHold, Listeners: listeners,
		Cluster: kafka.Name, ClusterCA: pki.NewPolicy(kafka.Spec.ClusterCA), ClientsCA: pki.NewPolicy(kafka.Spec.ClientsCA), Keys: pki.KeysOf(kafka),
		Issuer: pki.IssuerOf(kafka.Annotations), Answers: k.answers(kafka),
	})
	if err != nil {
		return Result{}, err
	}
	k.publish(client.ObjectKeyFromObject(kafka), step.Expiries)
	k.request(kafka, read, step)
	var overdue []wait.Wait
	step.Restarts, overdue = urge(ctx, k.apply.Live, read.pods, step.Restarts)
	result := resultOf(step, kafka.Spec.Kafka.Listeners)
	waits, err := k.reload(ctx, kafka, read, step.Reloads)
	result.Waits = slices.Concat(result.Waits, overdue, waits)
	return result, err
}

// settle takes steps until none is due. The cache may say that there is nothing to do, but never what to write.
func (k *Keeper) settle(ctx context.Context, kafka *strimzi.Kafka, nodes []Node, state pki.State) (*snapshot, pki.Step, error) {
	var reader client.Reader = k.apply.Client
	for i := range mostSteps {
		read, err := k.read(ctx, reader, kafka, nodes, state)
		if err != nil {
			return nil, pki.Step{}, err
		}
		step, err := pki.Next(&read.state)
		switch {
		case err == nil && len(step.Writes) == 0:
			return read, step, nil
		case i == 0:
			reader = k.apply.Live
			continue
		case err == nil:
			err = k.writeAll(ctx, kafka, read, step.Writes)
		}
		if err != nil {
			return nil, step, err
		}
	}
	return nil, pki.Step{}, errors.New("the certificate Secrets keep changing; is something else writing them?")
}

func resultOf(step pki.Step, listeners []strimzi.Listener) Result {
	r := Result{Settled: true, Hold: step.Hold != nil, Listeners: map[string]string{}}
	for _, warning := range step.Warnings {
		r.Waits = append(r.Waits, wait.Warn(warning.Reason, "%s", warning.Message).After(recheckWhileWaiting))
	}
	for _, notice := range []*pki.Notice{step.Failure, step.Hold} {
		if notice != nil {
			r.Waits = append(r.Waits, wait.For(notice.Reason, "%s", notice.Message).After(recheckWhileWaiting))
		}
	}
	if len(step.Requests) > 0 {
		// With time alone, a request becomes overdue or is made anew.
		r.Waits = append(r.Waits, wait.Wait{Recheck: recheckWhileWaiting})
	}
	for _, l := range listeners {
		if l.TLS {
			r.Listeners[l.Name] = string(step.Trust)
		}
		if own, ok := step.ListenerChains[l.Name]; ok {
			r.Listeners[l.Name] = string(own)
		}
	}
	for _, restart := range step.Restarts {
		id := restarts.ID{UID: types.UID(restart.Node.PodUID), Cause: roll.CauseCertificates, Action: roll.ActionRestart, Key: restarts.CertificatesKey(restart.Key)}
		r.Restarts = append(r.Restarts, restarts.Want{ID: id, Pod: restart.Node.Name, Reason: "new certificates"})
		// A restart becomes urgent with time alone.
		r.Waits = append(r.Waits, wait.Wait{Recheck: recheckWhileWaiting})
	}
	return r
}
