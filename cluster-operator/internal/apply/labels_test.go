//go:build apiserver

package apply_test

import (
	"context"
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// slow lets something happen just before a write arrives.
type slow struct {
	client.Client
	meanwhile func()
}

func (s slow) Apply(ctx context.Context, fields runtime.ApplyConfiguration, options ...client.ApplyOption) error {
	s.meanwhile()
	return s.Client.Apply(ctx, fields, options...)
}

func TestAReconcileThatIsUnderWayLeavesStrimzisWritesAlone(t *testing.T) {
	environment := &envtest.Environment{}
	config, err := environment.Start()
	must(t, err)
	t.Cleanup(func() { must(t, environment.Stop()) })
	kube, err := client.New(config, client.Options{})
	must(t, err)

	for strimziComes, want := range map[string]string{"never": "ballast", "before-the-read": "strimzi", "before-the-write": "strimzi"} {
		t.Run(strimziComes, func(t *testing.T) {
			meta := func(manager string) metav1.ObjectMeta {
				return metav1.ObjectMeta{Namespace: "default", Name: strimziComes, Labels: map[string]string{"manager": manager}}
			}
			patch := func(object client.Object, metadata string) {
				must(t, kube.Patch(t.Context(), object, client.RawPatch(types.MergePatchType, []byte(`{"metadata": `+metadata+`}`))))
			}
			resource, secret := &corev1.ConfigMap{ObjectMeta: meta("ballast")}, &corev1.Secret{ObjectMeta: meta("nobody")}
			must(t, errors.Join(kube.Create(t.Context(), resource), kube.Create(t.Context(), secret)))
			comeIf := func(moment string) {
				if moment == strimziComes {
					patch(resource.DeepCopy(), `{"labels": {"manager": "strimzi"}}`)
					patch(secret, `{"labels": {"manager": "strimzi"}}`)
				}
			}

			ctx := apply.WhileLabelled(t.Context(), resource)
			patch(resource.DeepCopy(), `{"annotations": {"note": "stops no write"}}`)
			comeIf("before-the-read")
			err := apply.Applier{Client: slow{kube, func() { comeIf("before-the-write") }}, Live: kube}.Object(ctx, &corev1.Secret{ObjectMeta: meta("ballast")})
			must(t, kube.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
			if secret.Labels["manager"] != want || apierrors.IsConflict(err) != (want == "strimzi") {
				t.Errorf("the Secret has the labels %v, and the answer is %v", secret.Labels, err)
			}
		})
	}
}
