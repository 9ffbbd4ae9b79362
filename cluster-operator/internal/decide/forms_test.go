package decide_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
)

const firstBroker = "events-broker-0"

// reconcileWith is one decision, with its writes, on what a test has changed in the observation. Admission refuses a pod
// for the reason that it returns.
func (w *world) reconcileWith(change func(*observed.Cluster), admit func(*corev1.Pod) string) {
	o := w.observe()
	o.Extra.AllPVCs, o.Extra.DryRuns = true, map[string]string{}
	change(o)
	for w.decision = decide.Decide(o, w.now); w.decision.Lookups.Any(); w.decision = decide.Decide(o, w.now) {
		if len(w.decision.Lookups.DryRuns) == 0 {
			w.Fatalf("it asks for %+v", w.decision.Lookups)
		}
		for _, pod := range w.decision.Lookups.DryRuns {
			o.Extra.DryRuns[observed.DryRunKey(pod)] = admit(pod)
		}
	}
	for _, write := range writesOf(w.decision) {
		if write.Op == decide.Apply {
			w.serverSideApply(write.Object, w.objects[keyOf(write.Object)])
		}
	}
}

func admitAll(*corev1.Pod) string { return "" }

func TestTheImagesUserIsAddedWhereThePlatformGivesNone(t *testing.T) {
	manifest := small(t, "    config:", "    template: {pod: {securityContext: {runAsNonRoot: true}}}\n    config:")
	hasUser := func(w *world) bool { return w.observe().Listed[firstBroker].Spec.SecurityContext.RunAsUser != nil }
	if w := settled(t, manifest); !hasUser(w) {
		t.Error("a new cluster has no user")
	}

	w := settled(t, small(t))
	w.apply(manifest)
	w.reconcileWith(func(*observed.Cluster) {}, func(pod *corev1.Pod) string {
		if pod.Spec.SecurityContext.RunAsUser != nil {
			return "unable to validate against any security context constraint"
		}
		return ""
	})
	if w.decision.Plan == nil || hasUser(w) {
		t.Fatalf("where a number is refused: %v", w.decision.Waits)
	}
	w.remove(w.objects["Pod/"+firstBroker], false)
	if w.settle(); hasUser(w) {
		t.Fatal("a pod that runs without the user was given it")
	}

	edit(w, firstBroker, func(pod *corev1.Pod) {
		pod.Status = corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{{State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{
			Reason: "CreateContainerConfigError", Message: "container has runAsNonRoot and image has non-numeric user (appuser), cannot verify user is non-root",
		}}}}}
	})
	edit(w, firstBroker, func(configMap *corev1.ConfigMap) { configMap.Annotations = nil })
	if w.reconcileWith(func(*observed.Cluster) {}, admitAll); !hasUser(w) {
		t.Error("a pod that cannot start without the user was not given it")
	}
}

func TestTheExportersRulesChangeWithoutARestart(t *testing.T) {
	w := settled(t, small(t, "    config:", "    metricsConfig: {type: jmxPrometheusExporter, valueFrom: {configMapKeyRef: {name: a, key: b}}}\n    config:"))
	const first = "rules: [{pattern: a}]"
	give := func(rules string) (has string) {
		for range 2 {
			w.reconcileWith(func(o *observed.Cluster) { o.Files.Metrics = rules }, admitAll)
		}
		return strings.TrimSpace(w.observe().ConfigMaps[firstBroker].Data[launch.KeyMetrics])
	}
	if has := give(first); has != first || w.wanted() != "" {
		t.Errorf("the node has %q, and %q is wanted", has, w.wanted())
	}
	if has := give("httpServer: {}"); has != first || w.wanted() == "" {
		t.Errorf("with what is read only at start-up, the node has %q, and %q is wanted", has, w.wanted())
	}
	w.apply(small(t))
	if has := give(""); has != first {
		t.Errorf("a pod that has yet to lose its exporter has %q", has)
	}
}

func TestEitherNameOfTheImageRestartsNobody(t *testing.T) {
	w := settled(t, small(t))
	for range 2 {
		w.reconcileWith(func(o *observed.Cluster) { o.Options.KafkaImage = "docker.io/apache/kafka" }, admitAll)
	}
	if image := w.observe().Listed[firstBroker].Spec.Containers[0].Image; w.wanted() != "" || image != "docker.io/apache/kafka:4.4.0" {
		t.Errorf("the image is %s, and %q is wanted", image, w.wanted())
	}
}

func TestAPolicyThatLowersNdotsIsNamed(t *testing.T) {
	w := settled(t, small(t))
	edit(w, firstBroker, func(pod *corev1.Pod) {
		pod.Spec.DNSConfig = &corev1.PodDNSConfig{Options: []corev1.PodDNSConfigOption{{Name: "ndots", Value: new("1")}}}
	})
	w.settle()
	w.expect("DnsDotsLowered")
}
