package refusals

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
)

func TestARefusalLastsWhileItIsRetriedAndIsThenDropped(t *testing.T) {
	api := fake.NewClientBuilder().Build()
	store := Store{Reader: api, Writer: api, Namespace: "own"}
	pod := client.ObjectKey{Namespace: "kafka", Name: "a-0"}
	now := time.Unix(2e9, 0)
	record := func(caller string) {
		if err := store.Record(t.Context(), pod, "uid", caller, now); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(caller string, want types.UID) {
		t.Helper()
		if got, err := store.Recent(t.Context(), pod, caller, now); got != want || err != nil {
			t.Fatalf("%s was refused %q, want %q; error %v", caller, got, want, err)
		}
	}
	expect("patient", "")
	record("impatient")
	expect("impatient", "uid")
	for range 60 {
		record("patient")
		now = now.Add(5 * time.Second)
		expect("patient", "uid")
	}
	expect("impatient", "")
	if object, err := store.read(t.Context()); err != nil || len(object.Data) != 1 {
		t.Errorf("entries %v, error %v", object.Data, err)
	}
}
