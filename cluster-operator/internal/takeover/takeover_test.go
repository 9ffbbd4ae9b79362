package takeover

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

func parse[T any](t *testing.T, text string) *T {
	t.Helper()
	value := new(T)
	if err := yaml.UnmarshalStrict([]byte(text), value); err != nil {
		t.Fatal(err)
	}
	return value
}

// These texts have been stored. Add to them, and change none.
func TestStoredRecordsOpenWhole(t *testing.T) {
	for _, text := range []string{
		`{"format":1,"phase":"Finished","user":1001}`,
		`{"format":1,"phase":"Releasing","before":"Trial","conflict":"Ballast has stopped"}`,
	} {
		if record := Parse(text); record == nil || record.String() != text {
			t.Errorf("%s is read as %v", text, record)
		}
	}
	for _, text := range []string{"", "{}", "null", "[]", `{"phase":1}`} {
		if record := Parse(text); record != nil {
			t.Errorf("%q is read as %v", text, record)
		}
	}
}

func TestOnlyTheWishToFinishClosesTheWayBack(t *testing.T) {
	wishes := []Wish{NoWish, Start, Finish, Release}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		record, waiting, finished := Record{Phase: Restarting}, 3, false
		for range 30 {
			wish, before := wishes[random.IntN(len(wishes))], record
			if record.Phase == Restarting && waiting > 0 {
				waiting -= random.IntN(2)
			}
			record, finished = record.Next(wish, waiting > 0), finished || wish == Finish && waiting == 0
			switch {
			case !record.KeepsWayBack() && !finished, waiting > 0 && record.Phase != Restarting && record.Phase != Releasing,
				wish == Release && record.Phase != Releasing, wish == NoWish && before.Phase == Releasing && record != before:
				t.Fatalf("seed %d: with %d pods waiting, %q led from %v to %v", seed, waiting, wish, before, record)
			}
		}
	}
}

func TestWhichOperatorsSelectAKafka(t *testing.T) {
	const (
		here     = `{name: STRIMZI_NAMESPACE, value: shop}`
		selector = `{name: STRIMZI_CUSTOM_RESOURCE_SELECTOR, `
		byOLM    = `{name: STRIMZI_NAMESPACE, valueFrom: {fieldRef: {fieldPath: "metadata.annotations['%s']"}}}`
	)
	kafka := &metav1.ObjectMeta{Namespace: "shop", Labels: map[string]string{"team": "a", "tier": "b"}}
	for env, want := range map[string]bool{
		here:                                    true,
		`{name: STRIMZI_NAMESPACE, value: "*"}`: true,
		`{name: STRIMZI_NAMESPACE, value: "other, shop"}`:                                   true,
		`{name: STRIMZI_NAMESPACE, value: "shopping"}`:                                      false,
		`{name: STRIMZI_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}`: false,
		`{name: STRIMZI_NAMESPACE, valueFrom: {configMapKeyRef: {name: a, key: b}}}`:        true,
		fmt.Sprintf(byOLM, "olm.targetNamespaces"):                                          false,
		fmt.Sprintf(byOLM, "empty"):                                                         true,
		here + "," + selector + `value: " team=a, tier=b "}`:                                true,
		here + "," + selector + `value: "team=a,tier=c"}`:                                   false,
		here + "," + selector + `value: ""}`:                                                true,
		here + "," + selector + `value: "team!=a"}`:                                         true,
		here + "," + selector + `valueFrom: {secretKeyRef: {name: a, key: b}}}`:             true,
	} {
		pod := parse[corev1.Pod](t, `{metadata: {namespace: strimzi, annotations: {olm.targetNamespaces: other}}, spec: {containers: [{env: [`+env+`]}]}}`)
		if got := len(Selecting(Operators([]corev1.Pod{*pod}), kafka)) > 0; got != want {
			t.Errorf("with %s it selects: %t", env, got)
		}
		if pod.Status.Phase = corev1.PodFailed; len(Operators([]corev1.Pod{*pod})) > 0 {
			t.Error("a pod that has ended counts")
		}
	}
}

func TestShedDropsWhatOnlyStrimziSet(t *testing.T) {
	const meta = `metadata: {labels: {theirs: a, both: b, users: c}, annotations: {theirs: a}, managedFields: [
  {manager: fabric8-kubernetes-client, fieldsV1: {"f:metadata": {"f:labels": {"f:theirs": {}, "f:both": {}}, "f:annotations": {"f:theirs": {}}},
    "f:data": {"f:theirs": {}, "f:both": {}}, "f:spec": {"f:ports": {'k:{"port":8443,"protocol":"TCP"}': {}, 'k:{"port":9091,"protocol":"TCP"}': {}}}}},
  {manager: ballast, fieldsV1: {"f:metadata": {"f:labels": {"f:both": {}}}, "f:data": {"f:both": {}}, "f:spec": {"f:ports": {'k:{"port":9091,"protocol":"TCP"}': {}}}}},
  {manager: kubectl-label, fieldsV1: {"f:metadata": {"f:labels": {"f:users": {}}}}}]}
`
	describe := func(object client.Object) string {
		text := fmt.Sprint(object.GetLabels(), object.GetAnnotations(), len(object.GetManagedFields()))
		switch object := object.(type) {
		case *corev1.ConfigMap:
			return fmt.Sprint(text, object.Data)
		case *corev1.Secret:
			return fmt.Sprint(text, slices.Sorted(maps.Keys(object.Data)))
		}
		return fmt.Sprint(text, " ", len(object.(*corev1.Service).Spec.Ports), object.(*corev1.Service).Spec.Ports[0].Port)
	}
	for want, object := range map[string]client.Object{
		"map[both:b users:c] map[] 2map[both:b]":           parse[corev1.ConfigMap](t, meta+"data: {theirs: a, both: b}"),
		"map[both:b users:c] map[theirs:a] 2[both theirs]": parse[corev1.Secret](t, meta+"data: {theirs: YQ==, both: YQ==}"),
		"map[both:b users:c] map[] 2 1 9091":               parse[corev1.Service](t, meta+"spec: {ports: [{port: 8443, protocol: TCP}, {port: 9091, protocol: TCP}]}"),
	} {
		before := describe(object)
		if shed := Shed(object); describe(shed) != want || Shed(shed) != nil || describe(object) != before {
			t.Errorf("%T became %s; want %s", object, describe(shed), want)
		}
	}
}
