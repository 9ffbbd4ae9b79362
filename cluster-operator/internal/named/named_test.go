//go:build apiserver

package named

import (
	"fmt"
	"runtime"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

func TestOneWatchServesManyNames(t *testing.T) {
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	env := &envtest.Environment{ControlPlaneStartTimeout: 2 * time.Minute, ControlPlaneStopTimeout: 2 * time.Minute}
	config, err := env.Start()
	must(err)
	defer func() { must(env.Stop()) }()
	kube, err := client.New(config, client.Options{})
	must(err)
	woken := make(chan string, 1000)
	objects := New(kube, metadata.NewForConfigOrDie(config), func(kafka types.NamespacedName) { woken <- kafka.Name })
	a, b := types.NamespacedName{Namespace: "default", Name: "a"}, types.NamespacedName{Namespace: "default", Name: "b"}
	defer objects.Sweep(a, true)
	defer objects.Sweep(b, true)
	read := func(kafka types.NamespacedName, name string) {
		_, err := objects.Secret(t.Context(), kafka, name)
		must(client.IgnoreNotFound(err))
	}
	secret := func(name string) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}}
	}
	expect := func(want, why string) {
		t.Helper()
		select {
		case got := <-woken:
			if got != want {
				t.Fatalf("%s: %s was woken, want %s", why, got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("%s: nobody was woken", why)
		}
	}

	read(a, "first")
	expect("a", "the watch has started")
	before := runtime.NumGoroutine()
	for i := range 200 {
		read(a, fmt.Sprint("password-", i))
	}
	if grown := runtime.NumGoroutine() - before; grown > 20 {
		t.Errorf("200 more names took %d more goroutines", grown)
	}
	read(b, "theirs")
	for _, name := range []string{"unread", "theirs", "password-7"} {
		must(kube.Create(t.Context(), secret(name)))
	}
	expect("b", "its Secret appeared")
	expect("a", "its Secret appeared")

	objects.Sweep(a, false)
	read(a, "first")
	objects.Sweep(a, false)
	must(kube.Delete(t.Context(), secret("password-7")))
	must(kube.Delete(t.Context(), secret("theirs")))
	expect("b", "its Secret went, after one that is no longer read")
	objects.Sweep(b, true)
	must(kube.Create(t.Context(), secret("first")))
	expect("a", "the other Kafka has gone")
	if objects.Sweep(a, true); len(objects.watches) > 0 {
		t.Error("a watch is left")
	}
}
