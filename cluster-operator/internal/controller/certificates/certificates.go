// Package certificates carries out what package pki decides: it writes a cluster's Secrets, has brokers reload them, and
// asks the roller for the restarts that a reload cannot replace.
package certificates

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"google.golang.org/grpc/status"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/window"
)

const (
	// mostSteps is well above the longest chain of steps, that of a new cluster.
	mostSteps = 16
	// recheckWhileWaiting is short enough to meet a maintenance window of one minute.
	recheckWhileWaiting = 20 * time.Second
	// mostPodsInARequest is below the roller's limit.
	mostPodsInARequest = 200
)

// Keeper does the work, for any number of clusters at once.
type Keeper struct {
	Apply  apply.Applier
	Named  *named.Objects
	Roller rollerv1.RollerServiceClient
	Events events.EventRecorder

	attempts attempts
	// published holds, by cluster, the expiries that are in the metrics.
	published sync.Map
}

// Node is a node that needs a Secret.
type Node struct {
	render.Node

	SANs []string
	// Pod is nil while there is none.
	Pod *corev1.Pod
	// Revision is the one that the pod should have.
	Revision string
}

// Result is what the rest of the operator needs to know.
type Result struct {
	// Listeners holds, by the name of each TLS listener, the PEM certificates that its clients should trust.
	Listeners map[string]string
	// Conditions are added to the Kafka's status.
	Conditions []strimzi.Condition
	// Failure, if set, is why the cluster is not ready.
	Failure *pki.Notice
	// RecheckAfter, if set, is when there will be more to do.
	RecheckAfter time.Duration
}

func (r *Result) warn(reason, message string) {
	r.Conditions = append(r.Conditions, strimzi.Condition{Type: "Warning", Status: metav1.ConditionTrue, Reason: reason, Message: message})
	r.recheckAfter(recheckWhileWaiting)
}

func (r *Result) recheckAfter(wait time.Duration) {
	if r.RecheckAfter == 0 || wait < r.RecheckAfter {
		r.RecheckAfter = wait
	}
}

// pass is one look at one cluster.
type pass struct {
	*Keeper
	Result

	kafka *strimzi.Kafka
	nodes []Node
	state pki.State
	// secrets and pods are what state was made from, by name.
	secrets map[string]*corev1.Secret
	pods    map[string]*corev1.Pod
}

// Reconcile writes every Secret. An error is shown in the Kafka's status, and no pod is changed.
func (k *Keeper) Reconcile(ctx context.Context, kafka *strimzi.Kafka, nodes []Node) (Result, error) {
	return k.reconcile(ctx, kafka, nodes, false)
}

// Renew is Reconcile for a spec that cannot be put into effect, so that a forgotten mistake does not let certificates
// expire. The nodes are those that exist, and keep the names that they have.
func (k *Keeper) Renew(ctx context.Context, kafka *strimzi.Kafka, nodes []Node) (Result, error) {
	if kafka.Spec.Unread.Error != "" {
		return Result{}, nil // A supplied CA would pass for a generated one.
	}
	return k.reconcile(ctx, kafka, nodes, true)
}

func (k *Keeper) reconcile(ctx context.Context, kafka *strimzi.Kafka, nodes []Node, onHold bool) (Result, error) {
	// Validation reports a bad window, which is never open.
	windows, _ := window.Parse(kafka.Spec.MaintenanceTimeWindows, kafka.Annotations[names.AnnotationTimeZone])
	now := time.Now()
	p := &pass{Keeper: k, kafka: kafka, nodes: nodes, state: pki.State{
		Now: now, WindowOpen: len(kafka.Spec.MaintenanceTimeWindows) == 0 || windows.Open(now), SpecOnHold: onHold,
		Cluster: kafka.Name, ClusterCA: pki.NewPolicy(kafka.Spec.ClusterCA), ClientsCA: pki.NewPolicy(kafka.Spec.ClientsCA),
	}}
	err := p.run(ctx)
	return p.Result, err
}

func (p *pass) run(ctx context.Context) error {
	if err := p.readListeners(ctx); err != nil {
		return err
	}
	step, err := p.settle(ctx)
	if err != nil {
		return err
	}
	for _, warning := range step.Warnings {
		p.warn(warning.Reason, warning.Message)
	}
	p.Failure = step.Failure
	p.publish(client.ObjectKeyFromObject(p.kafka), step.Expiries)
	p.Listeners = map[string]string{}
	for _, l := range p.kafka.Spec.Kafka.Listeners {
		if l.TLS {
			p.Listeners[l.Name] = string(step.Trust)
		}
		if own, ok := step.ListenerChains[l.Name]; ok {
			p.Listeners[l.Name] = string(own)
		}
	}
	p.requestRestarts(ctx, step.Restarts)
	return p.reload(ctx, step.Reloads)
}

// settle takes steps until none is due. The cache may say that there is nothing to do, but never what to write.
func (p *pass) settle(ctx context.Context) (pki.Step, error) {
	var reader client.Reader = p.Apply.Client
	for i := range mostSteps {
		if err := p.read(ctx, reader); err != nil {
			return pki.Step{}, err
		}
		step, err := pki.Next(&p.state)
		switch {
		case err == nil && len(step.Writes) == 0:
			return step, nil
		case i == 0:
			reader = p.Apply.Live
			continue
		case err != nil:
			return step, err
		}
		for _, write := range step.Writes {
			if err := p.write(ctx, write); err != nil {
				return step, err
			}
		}
	}
	return pki.Step{}, errors.New("the certificate Secrets keep changing; is something else writing them?")
}

// requestRestarts only warns of a failure, so that the spec is still put into effect while the roller is away.
func (p *pass) requestRestarts(ctx context.Context, restarts []pki.Restart) {
	for batch := range slices.Chunk(restarts, mostPodsInARequest) {
		request := &rollerv1.RequestRollRequest{
			Namespace: p.kafka.Namespace, Cluster: p.kafka.Name, Cause: rollerv1.Cause_CAUSE_CERTIFICATES, Reason: "new certificates",
		}
		for _, restart := range batch {
			request.Pods = append(request.Pods, &rollerv1.PodRef{Name: restart.Node.Name, Uid: restart.Node.PodUID, Key: restart.Key})
		}
		if _, err := p.Roller.RequestRoll(ctx, request); err != nil {
			p.warn("CertificateRollWaiting", fmt.Sprintf("the roller has not accepted the restarts for new certificates: %s", status.Convert(err).Message()))
			p.recheckAfter(time.Second)
		}
		p.recheckAfter(recheckWhileWaiting)
	}
}
