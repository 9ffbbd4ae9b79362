//go:build apiserver

package cluster_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const broker0, broker1 = "events-broker-0", "events-broker-1"

// site is a namespace, in which pods must be "restricted".
type site struct {
	*testing.T
	namespace string
}

func newSite(t *testing.T) site { return siteNamed(t, "test-"+strings.ToLower(rand.Text()[:8])) }

func siteNamed(t *testing.T, namespace string) site {
	s := site{t, namespace}
	s.must(admin.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		Name: s.namespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}))
	// Otherwise the operator would go on looking after it.
	t.Cleanup(func() {
		_ = admin.DeleteAllOf(context.Background(), &strimzi.Kafka{}, client.InNamespace(s.namespace))
	})
	return s
}

// running returns a site with the small cluster, whose pods have all run well.
func running(t *testing.T, oldNew ...string) site {
	s := newSite(t)
	s.apply(oldNew...)
	for _, name := range []string{broker0, broker1, "events-controller-2", "events-controller-3", "events-controller-4"} {
		s.becomeReady(name)
		s.eventually(func() string { return revision.LastGood(get[corev1.ConfigMap](s, name)) }, "v1-")
	}
	s.eventually(s.conditions, "KafkaUnreachable")
	return s
}

func (s site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// eventually waits until what look returns has every part.
func (s site) eventually(look func() string, parts ...string) {
	s.Helper()
	for deadline := time.Now().Add(90 * time.Second); ; time.Sleep(50 * time.Millisecond) {
		seen := look()
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(seen, part) }) {
			return
		}
		if time.Now().After(deadline) {
			s.Fatalf("want %q in:\n%s\nconditions: %s", parts, seen, s.conditions())
		}
	}
}

func (s site) tryApply(manifest string) error {
	for _, document := range fixture.Documents(manifest) {
		object := &unstructured.Unstructured{}
		s.must(yaml.Unmarshal([]byte(document), object))
		object.SetNamespace(s.namespace)
		if err := admin.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("user"), client.ForceOwnership); err != nil {
			return err
		}
	}
	return nil
}

func (s site) apply(oldNew ...string) {
	s.Helper()
	s.must(s.tryApply(fixture.Text(s, "small", oldNew...)))
}

func inKafka(line string) []string {
	return []string{"    listeners:", "    " + line + "\n    listeners:"}
}

// get returns an empty object for one that does not exist.
func get[T any, P interface {
	*T
	client.Object
}](s site, name string) P {
	s.Helper()
	object := P(new(T))
	s.must(client.IgnoreNotFound(admin.Get(s.Context(), types.NamespacedName{Namespace: s.namespace, Name: name}, object)))
	return object
}

func (s site) pod(name string) *corev1.Pod { return get[corev1.Pod](s, name) }

func (s site) set(pool string) *podset.StrimziPodSet {
	return get[podset.StrimziPodSet](s, "events-"+pool)
}

func (s site) conditions() string {
	return fmt.Sprint(get[strimzi.Kafka](s, "events").Status.Conditions)
}

func (s site) patch(object client.Object, merge string) {
	s.Helper()
	s.must(admin.Patch(s.Context(), object, client.RawPatch(types.MergePatchType, []byte(merge))))
}

func (s site) setStatus(object client.Object, status string) {
	s.Helper()
	s.must(admin.Status().Patch(s.Context(), object, client.RawPatch(types.MergePatchType, []byte(`{"status": `+status+`}`))))
}

func (s site) annotate(object client.Object, key, value string) {
	s.Helper()
	s.patch(object, fmt.Sprintf(`{"metadata": {"annotations": {%q: %q}}}`, key, value))
}

func (s site) becomeReady(name string) {
	s.Helper()
	s.eventually(func() string { return s.pod(name).Name }, name)
	s.setStatus(s.pod(name), `{"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}`)
}

// replaced waits for the pod that comes after one.
func (s site) replaced(old *corev1.Pod) *corev1.Pod {
	s.Helper()
	s.eventually(func() string { uid := s.pod(old.Name).UID; return fmt.Sprint(uid != "" && uid != old.UID) }, "true")
	return s.pod(old.Name)
}

func (s site) kill(name string) *corev1.Pod {
	s.Helper()
	pod := s.pod(name)
	s.must(admin.Delete(s.Context(), pod, client.GracePeriodSeconds(0)))
	return s.replaced(pod)
}

// setLedger writes what a leading roller would.
func (s site) setLedger(restarts ...roll.Restart) {
	s.Helper()
	ledger := get[roll.KafkaRoll](s, "events")
	for i := range restarts {
		restarts[i].Since, restarts[i].Requests = metav1.NowMicro(), append([]roll.Request{}, restarts[i].Requests...)
	}
	ledger.Ledger = roll.Ledger{Format: roll.Format, Restarts: restarts, Summary: "the roller's summary"}
	if ledger.Name != "" {
		ledger.Ledger.Restarts = append([]roll.Restart{}, restarts...)
		patch, err := json.Marshal([]map[string]any{{"op": "replace", "path": "/ledger", "value": ledger.Ledger}})
		s.must(err)
		s.must(admin.Patch(s.Context(), ledger, client.RawPatch(types.JSONPatchType, patch)))
		return
	}
	ledger.Namespace, ledger.Name = s.namespace, "events"
	s.must(admin.Create(s.Context(), ledger))
}

// requested lists each distinct request that the roller has accepted, whatever has become of it.
func (s site) requested() string {
	ledger := get[roll.KafkaRoll](s, "events").Ledger
	return describe(slices.Concat(ledger.Restarts, ledger.History))
}

// queued lists those that are still open.
func (s site) queued() string {
	return "<" + describe(get[roll.KafkaRoll](s, "events").Ledger.Restarts) + ">"
}

func describe(restarts []roll.Restart) string {
	var all []string
	for _, restart := range restarts {
		for _, request := range restart.Requests {
			all = append(all, fmt.Sprintln(request.Cause, request.Action, restart.Pod, restart.UID, request.Reason))
		}
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), "")
}

// reconciled waits until the operator has been over the cluster from start to end, and has seen all earlier changes.
func (s site) reconciled() {
	s.Helper()
	for range 3 {
		passes := func() int { return strings.Count(strings.Join(writes.in(s.namespace), "\n")+"\n", "/kafkas/events\n") }
		before := passes()
		s.annotate(get[strimzi.Kafka](s, "events"), "example.test/touch", rand.Text())
		s.eventually(func() string { return fmt.Sprint(passes() > before) }, "true")
	}
}

func (s site) expectNoRestart() {
	s.Helper()
	s.reconciled()
	if requested := s.requested(); requested != "" {
		s.Errorf("restarts were requested:\n%s", requested)
	}
}

// expectNoWrites fails if the operator writes anything while, or because, something is done.
func (s site) expectNoWrites(do func()) {
	s.Helper()
	s.reconciled()
	before := len(writes.in(s.namespace))
	do()
	s.expectNoRestart()
	for _, request := range writes.in(s.namespace)[before:] {
		if !strings.HasPrefix(request, "GET ") {
			s.Errorf("the operator wrote: %s", request)
		}
	}
}
