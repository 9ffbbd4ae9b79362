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
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture/kubetest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAReconcileThatIsUnderWayLeavesStrimzisWritesAlone(t *testing.T) {
	config := kubetest.Start(t)
	kube, err := client.NewWithWatch(config, client.Options{})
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
			slow := interceptor.NewClient(kube, interceptor.Funcs{Apply: func(ctx context.Context, c client.WithWatch, fields runtime.ApplyConfiguration, options ...client.ApplyOption) error {
				comeIf("before-the-write")
				return c.Apply(ctx, fields, options...)
			}})
			err := apply.Applier{Client: slow, Live: kube}.Object(ctx, &corev1.Secret{ObjectMeta: meta("ballast")})
			must(t, kube.Get(t.Context(), client.ObjectKeyFromObject(secret), secret))
			if secret.Labels["manager"] != want || apierrors.IsConflict(err) != (want == "strimzi") {
				t.Errorf("the Secret has the labels %v, and the answer is %v", secret.Labels, err)
			}
		})
	}
}
