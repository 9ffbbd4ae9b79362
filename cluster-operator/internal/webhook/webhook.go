// Package webhook is the operator's admission webhook. It rejects typos, resources past a limit and what a team may not
// have when they are applied, and answers kubectl ballast plan. The API server goes on without it when it is down, so the controllers rely on none
// of its checks.
package webhook

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/entities"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/preview"
)

const (
	// timeout is the longer of the two timeoutSeconds in the chart, and previewTime leaves room to answer within it.
	timeout, previewTime = 30 * time.Second, 25 * time.Second
	// atOnce bounds the memory of each path, as a review may have several megabytes.
	atOnce = 2
)

// Webhook answers the API server.
type Webhook struct {
	// Cache is for what a cluster has much of. Serve sets it.
	Live, Cache client.Reader
	// BesideStrimzi says that a cluster without pod sets may be meant for Strimzi.
	BesideStrimzi bool
	// Cluster, Topic and User say what a resource would lead to, and change nothing.
	Cluster func(context.Context, *strimzi.Kafka, []strimzi.KafkaNodePool) (preview.Effects, error)
	Topic   func(context.Context, *strimzi.KafkaTopic) (preview.Effects, error)
	User    func(context.Context, *strimzi.KafkaUser) (preview.Effects, error)
}

// Handler serves /fields and /preview.
func (w Webhook) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("POST /fields", inTurn(&admission.Webhook{Handler: admission.HandlerFunc(w.fields)}))
	mux.Handle("POST /preview", inTurn(&admission.Webhook{Handler: admission.HandlerFunc(w.preview)}))
	return mux
}

// Serve has every replica serve the webhook, whether or not it leads.
func (w Webhook) Serve(mgr ctrl.Manager, address string, tlsConfig *tls.Config) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("listening for the API server: %w", err)
	}
	w.Cache = mgr.GetClient()
	server := &http.Server{Handler: w.Handler(), ReadTimeout: timeout, WriteTimeout: timeout}
	return mgr.Add(&manager.Server{Name: "webhook", Server: server, Listener: tls.NewListener(listener, tlsConfig), ShutdownTimeout: new(5 * time.Second)})
}

func inTurn(next http.Handler) http.Handler {
	turns := make(chan struct{}, atOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case turns <- struct{}{}:
			defer func() { <-turns }()
			next.ServeHTTP(w, r)
		case <-r.Context().Done():
		}
	})
}

func (w Webhook) fields(ctx context.Context, request admission.Request) admission.Response {
	next, stored := read(request.Kind.Kind, request.Object.Raw), read(request.Kind.Kind, request.OldObject.Raw)
	objection := next.objection(stored)
	if objection == "" {
		objection = w.refusal(ctx, next.object, stored.object)
	}
	if objection == "" || w.foreign(ctx, cmp.Or(next.clusterNamespace(), request.Namespace), next.cluster) {
		return admission.Allowed("")
	}
	// kubectl shows the message of a BadRequest as it is.
	return denial(&metav1.Status{Code: http.StatusBadRequest, Reason: metav1.StatusReasonBadRequest, Message: objection})
}

// refusal is empty unless the controllers would refuse a resource for another reason than the stored one, which may be
// nil. So a namespace that has lost its permission can still edit and delete what it has.
func (w Webhook) refusal(ctx context.Context, next, stored client.Object) string {
	if next == nil || next.GetDeletionTimestamp() != nil {
		return ""
	}
	judge := entities.Admission{Cache: w.Cache, Live: w.Live}
	refusal, err := judge.Refusal(ctx, next)
	if refusal == nil || err != nil {
		return ""
	}
	if before, err := judge.Refusal(ctx, stored); err != nil || before != nil && before.Error() == refusal.Error() {
		return ""
	}
	return refusal.Error()
}

func denial(status *metav1.Status) admission.Response {
	return admission.Response{AdmissionResponse: admissionv1.AdmissionResponse{Result: status}}
}

// foreign reports whether another operator runs a cluster, or may. A newer Strimzi has fields that Ballast has not heard of.
func (w Webhook) foreign(ctx context.Context, namespace, cluster string) bool {
	if cluster == "" {
		return w.BesideStrimzi
	}
	sets := &metav1.PartialObjectMetadataList{}
	sets.SetGroupVersionKind(podset.GroupVersion.WithKind("StrimziPodSetList"))
	err := w.Live.List(ctx, sets, client.InNamespace(namespace), client.MatchingLabels{names.LabelCluster: cluster})
	ours := slices.ContainsFunc(sets.Items, func(set metav1.PartialObjectMetadata) bool { return set.Annotations[render.AnnotationPool] != "" })
	return err != nil || !ours && (w.BesideStrimzi || len(sets.Items) > 0)
}

func (w Webhook) preview(ctx context.Context, request admission.Request) admission.Response {
	object := read(request.Kind.Kind, request.Object.Raw).object
	if object == nil || object.GetAnnotations()[preview.Annotation] == "" || request.DryRun == nil || !*request.DryRun {
		return admission.Allowed("")
	}
	ctx, cancel := context.WithTimeout(ctx, previewTime)
	defer cancel()
	effects, err := w.effects(ctx, object)
	if err != nil {
		effects.Add(preview.Unknown, request.Kind.Kind+" "+request.Name, "%v", err)
	}
	return denial(effects.Status())
}

func (w Webhook) effects(ctx context.Context, object client.Object) (preview.Effects, error) {
	question := object.GetAnnotations()[preview.Annotation]
	delete(object.GetAnnotations(), preview.Annotation)
	switch object := object.(type) {
	case *strimzi.Kafka:
		var pools []strimzi.KafkaNodePool
		if err := json.Unmarshal([]byte(question), &pools); err != nil {
			return nil, fmt.Errorf("reading the pools in %s: %w", preview.Annotation, err)
		}
		ofTeams, teamsErr := entities.Admission{Cache: w.Cache, Live: w.Live}.Teams(ctx, object)
		effects, err := w.Cluster(ctx, object, pools)
		return append(effects, ofTeams...), errors.Join(err, teamsErr)
	case *strimzi.KafkaTopic:
		return w.Topic(ctx, object)
	case *strimzi.KafkaUser:
		return w.User(ctx, object)
	}
	return nil, fmt.Errorf("a pool is previewed with its Kafka, in the annotation %s", preview.Annotation)
}
