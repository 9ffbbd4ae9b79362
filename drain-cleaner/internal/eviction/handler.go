// Package eviction answers evictions. It never admits one of a running Kafka pod: the roller stops the pod when that
// is safe, and the drainer is told to retry until then.
package eviction

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/ballast-kafka/ballast/drain-cleaner/internal/refusals"
	"github.com/ballast-kafka/ballast/drain-cleaner/internal/webhook"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/boot"
	"github.com/ballast-kafka/ballast/services/names"
)

// The API server waits ten seconds, and then lets the eviction through. All of these count from the start of the call,
// but for recordWithin, which may follow answerWithin.
const (
	holdFor      = 3 * time.Second
	rollerWithin = 5 * time.Second
	answerWithin = 6 * time.Second
	recordWithin = 2 * time.Second
)

// Handler is the admission handler for pods/eviction.
type Handler struct {
	env      boot.Env
	cached   client.Reader
	live     client.Reader
	refusals refusals.Store
	roller   rollerv1.RollerServiceClient
	trust    webhook.Trust
	holdFor  time.Duration
}

// NewHandler needs a manager that was made with Options and has not started yet.
func NewHandler(ctx context.Context, mgr ctrl.Manager, env boot.Env, roller rollerv1.RollerServiceClient, trust webhook.Trust) (*Handler, error) {
	if err := watchOwners(ctx, mgr.GetCache()); err != nil {
		return nil, err
	}
	return &Handler{
		env: env, cached: mgr.GetCache(), live: mgr.GetAPIReader(), roller: roller, trust: trust, holdFor: holdFor,
		refusals: refusals.Store{Reader: mgr.GetAPIReader(), Writer: mgr.GetClient(), Namespace: env.Namespace},
	}, nil
}

// call is one eviction of a name that may belong to Ballast.
type call struct {
	owners
	situation
	pod    client.ObjectKey
	caller string
	node   string
	start  time.Time
	// presumed says that the pod's first refusal was recorded before the answer was known.
	presumed bool
}

// Handle implements admission.Handler.
func (h *Handler) Handle(ctx context.Context, request admission.Request) admission.Response {
	c := &call{pod: client.ObjectKey{Namespace: request.Namespace, Name: request.Name}, caller: request.UserInfo.Username, start: time.Now()}
	a, err := h.answer(ctx, c, request)
	if err != nil {
		a = retryLater(c.pod.Name, reasonAPIServer, err.Error())
	}
	log := ctrl.Log.WithValues("pod", c.pod.String(), "caller", c.caller, "clientCertificate", webhook.Presented(ctx))
	switch {
	case a.code == http.StatusTooManyRequests && c.uid != "" && !c.dryRun && !c.stranger:
		h.recordRefusal(ctx, c)
	case a.code == http.StatusOK && c.presumed:
		ctx, cancel := context.WithTimeout(ctx, recordWithin)
		defer cancel()
		if err := h.refusals.Forget(ctx, c.pod, c.caller); err != nil {
			log.Error(err, "Cannot take back a refusal; for a while, the same caller is told that the pod's replacement is gone")
		}
	}
	took := time.Since(c.start)
	a.count(c.pod.Namespace, roll.Target{Kind: c.kind, Name: c.cluster}.Ledger(), took.Seconds())
	if a.reason == string(notOurs) {
		log = log.V(1)
	}
	log.Info("Answered an eviction", "code", a.code, "reason", a.reason, "message", a.message, "took", took.String())
	return a.response()
}

func (h *Handler) recordRefusal(ctx context.Context, c *call) {
	ctx, cancel := context.WithTimeout(ctx, recordWithin)
	defer cancel()
	if err := h.refusals.Record(ctx, c.pod, c.uid, c.caller, time.Now()); err != nil {
		ctrl.Log.Error(err, "Cannot record a refusal; a retry by name may restart the pod's replacement too", "pod", c.pod.String(), "caller", c.caller)
	}
}

func (h *Handler) answer(ctx context.Context, c *call, request admission.Request) (_ answer, err error) {
	ctx, cancel := context.WithDeadline(ctx, c.start.Add(answerWithin))
	defer cancel()
	if h.env.Watches(c.pod.Namespace) {
		if c.owners, err = ownersOf(ctx, h.cached, c.pod); err != nil {
			return answer{}, fmt.Errorf("finding the pod's owners: %w", err)
		}
	}
	if c.none() {
		return admit(notOurs, ""), nil
	}
	if err := c.read(request); err != nil {
		return answer{}, err
	}
	if err := h.look(ctx, c); err != nil {
		return answer{}, err
	}
	distrust := h.trust.Check(ctx)
	c.stranger = distrust != nil
	switch v := decide(c.situation); v {
	case stranger:
		return retryLater(c.pod.Name, string(v), distrust.Error()+"; see the chart's drainCleaner.clientCA and clientName"), nil
	case askRoller:
		// If this process dies before it answers, the PodDisruptionBudget may refuse the caller while the roller stops the pod.
		if c.presumed = c.refusedUID != c.uid; c.presumed {
			h.recordRefusal(ctx, c)
		}
		return h.requestRoll(ctx, c)
	case dryRun:
		return admit(v, h.plan(ctx, c)), nil
	case gone, replaced:
		return notFound(v, c.pod.Name), nil
	default:
		return admit(v, ""), nil
	}
}

func (c *call) read(request admission.Request) error {
	var eviction policyv1.Eviction
	if err := json.Unmarshal(request.Object.Raw, &eviction); err != nil {
		return fmt.Errorf("reading the eviction: %w", err)
	}
	c.dryRun = request.DryRun != nil && *request.DryRun
	if options := eviction.DeleteOptions; options != nil {
		// kubectl drain --dry-run=server says so only here.
		c.dryRun = c.dryRun || len(options.DryRun) > 0
		if options.Preconditions != nil && options.Preconditions.UID != nil {
			c.wantedUID = *options.Preconditions.UID
		}
	}
	return nil
}

func (h *Handler) look(ctx context.Context, c *call) error {
	pod, err := h.livePod(ctx, c.pod)
	if err != nil || pod.UID == "" {
		return err
	}
	if c.cluster = c.clusterOf(pod); c.cluster == "" {
		c.uid, c.kind = pod.UID, ""
		return nil
	}
	var refused types.UID
	if refused, err = h.refusals.Recent(ctx, c.pod, c.caller, c.start); err != nil {
		return fmt.Errorf("reading earlier refusals: %w", err)
	}
	var node corev1.Node
	if pod.Spec.NodeName != "" && refused != "" && refused != pod.UID {
		if err := h.live.Get(ctx, client.ObjectKey{Name: pod.Spec.NodeName}, &node); client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading the pod's node: %w", err)
		}
	}
	// Set last: recording a refusal of this pod after an error above would hide the refusal of the earlier one.
	c.uid, c.node, c.refusedUID = pod.UID, pod.Spec.NodeName, refused
	c.ours, c.terminating, c.nodeDraining = true, pod.DeletionTimestamp != nil, names.Draining(&node)
	return nil
}

// livePod returns an empty pod if there is none.
func (h *Handler) livePod(ctx context.Context, key client.ObjectKey) (*corev1.Pod, error) {
	pod := &corev1.Pod{}
	if err := h.live.Get(ctx, key, pod); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading the pod: %w", err)
	}
	return pod, nil
}
