//go:build apiserver

package certificates

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	apiwait "k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/events"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/certmanager"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture/kubetest"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestRequestsAreKeptOutsideTheReconcile(t *testing.T) {
	config := kubetest.Start(t)
	kube, err := client.NewWithWatch(config, client.Options{})
	must(t, err)
	hanging, webhook := make(chan struct{}, 100), make(chan struct{})
	slow := interceptor.NewClient(kube, interceptor.Funcs{Create: func(ctx context.Context, c client.WithWatch, object client.Object, options ...client.CreateOption) error {
		hanging <- struct{}{}
		<-webhook
		return c.Create(ctx, object, options...)
	}})
	f := &fixture{T: t, kube: kube, node: Node{Node: render.Node{Name: "k-pool-0", Broker: true}, SANs: []string{"a"}}}
	f.kafka = &strimzi.Kafka{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "k", UID: "k", Annotations: map[string]string{pki.AnnotationIssuer: "Issuer/ca"}}}
	f.keeper = NewKeeper(apply.Applier{Client: client.WithFieldOwner(slow, apply.Manager), Live: kube}, nil, &events.FakeRecorder{},
		background.Host{Context: t.Context(), Wake: func(types.NamespacedName) {}})
	until := func(what string, done func(Result) bool) {
		t.Helper()
		var last Result
		if apiwait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, time.Minute, true, func(context.Context) (bool, error) {
			last = f.reconcile()
			return done(last), nil
		}) != nil {
			t.Fatalf("still not %s: %+v", what, last)
		}
	}
	held := func(reason, part string) func(Result) bool {
		return func(r Result) bool {
			return r.Hold && slices.ContainsFunc(r.Waits, func(w wait.Wait) bool { return w.Reason == reason && strings.Contains(w.Message, part) })
		}
	}
	requests := func() []unstructured.Unstructured {
		list := certmanager.NewList()
		must(t, kube.List(t.Context(), list))
		return list.Items
	}

	until("told of the missing CRD", held(wait.APIMissing, "install cert-manager"))
	_, err = envtest.InstallCRDs(config, envtest.CRDInstallOptions{CRDs: []*apiextensionsv1.CustomResourceDefinition{{
		ObjectMeta: metav1.ObjectMeta{Name: "certificaterequests.cert-manager.io"},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: "cert-manager.io", Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "CertificateRequest", Plural: "certificaterequests"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{Name: "v1", Served: true, Storage: true, Schema: &apiextensionsv1.CustomResourceValidation{
				OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
			}}},
		},
	}}})
	must(t, err)
	until("reconciled while a request hangs", func(Result) bool { return len(hanging) > 0 })
	close(webhook)
	until("asked", func(r Result) bool { return len(requests()) == 2 && held(wait.WaitingForIssuer, "Issuer/ca")(r) })

	denied := requests()[1]
	if owners := denied.GetOwnerReferences(); len(owners) != 1 || owners[0].UID != f.secret("-pool-0").UID {
		t.Errorf("the node's request is owned by %v", owners)
	}
	denied.Object["status"] = map[string]any{"conditions": []any{map[string]any{"type": "Denied", "status": "True", "message": "by policy"}}}
	must(t, kube.Update(t.Context(), &denied))
	until("told of the denial", held(wait.IssuerFailed, denied.GetName()+": Denied: by policy"))

	theirs := certmanager.Object(pki.Request{Name: "theirs"}, "default", requestLabels("k"), metav1.OwnerReference{APIVersion: "cert-manager.io/v1", Kind: "Certificate", Name: "c", UID: "c"})
	must(t, kube.Create(t.Context(), theirs))
	f.kafka.Annotations = nil
	until("rid of its own requests alone", func(r Result) bool {
		done := f.keeper.requests.Latest(client.ObjectKeyFromObject(f.kafka))
		left := requests()
		return !r.Hold && len(done.Task.Wanted) == 0 && len(left) == 1 && left[0].GetName() == "theirs"
	})
}
