package preflight

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

func TestTheDrainCleanersExemptionCoversOneCluster(t *testing.T) {
	kafka, _ := fixture.Read(t, fixture.Text(t, "small"))
	hook := admissionv1.ValidatingWebhook{
		Name: "strimzi-drain-cleaner.strimzi.io", Rules: []admissionv1.RuleWithOperations{{Rule: admissionv1.Rule{Resources: []string{"pods/eviction"}}}},
	}
	o := &observed.Cluster{Kafka: kafka, PodSets: []podset.StrimziPodSet{{ObjectMeta: metav1.ObjectMeta{Name: "events-broker"}}}}
	o.Extra.Surroundings = &takeover.Surroundings{Neighbours: []string{"events", "events-old"}}
	pattern := regexp.MustCompile(regexp.MustCompile(`matches\('(.*)'\)`).FindStringSubmatch(Exemption(o).Expression)[1])
	if !pattern.MatchString("events-broker-12") || pattern.MatchString("events-old-broker-0") {
		t.Errorf("the pattern is %s", pattern)
	}
	elsewhere, exempt := hook, hook
	elsewhere.NamespaceSelector, exempt.MatchConditions = &metav1.LabelSelector{MatchLabels: map[string]string{"a": "b"}}, []admissionv1.MatchCondition{Exemption(o)}
	for i, hook := range []admissionv1.ValidatingWebhook{hook, elsewhere, exempt} {
		var r Report
		o.Extra.Surroundings.Webhooks = []admissionv1.ValidatingWebhookConfiguration{{Webhooks: []admissionv1.ValidatingWebhook{hook}}}
		if r.drainCleaners(o); (len(r.Blockers) > 0) != (i == 0) {
			t.Errorf("webhook %d: %v", i, r.Blockers)
		}
	}
}

func TestOnlyAChangeOfEffectCounts(t *testing.T) {
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small")))
	static := func(text string) liveconfig.Value { return liveconfig.Value{Text: &text, Static: true} }
	for _, test := range []struct {
		key, file string
		running   liveconfig.Value
		ours      string
		want      string
	}{
		{"listeners", "", static("B://0.0.0.0:2,A://0.0.0.0:1"), "A://:1,B://:2", "[]"},
		{"super.users", "", static("User:CN=events-cruise-control,O=io.strimzi;User:a"), "User:a", "[]"},
		{"super.users", "", static("User:a;User:b"), "User:a", "[{super.users User:a;User:b User:a}]"},
		{"inter.broker.protocol.version", "", static("3.9"), "3.9-IV0", "[]"},
		{"inter.broker.protocol.version", "", static("3.8"), "3.9", "[{inter.broker.protocol.version 3.8 3.9}]"},
		{"num.io.threads", "", liveconfig.Value{Text: new("9"), Dynamic: true}, "", "[]"},
		{"log.retention.hours", "", liveconfig.Value{Text: new("9"), Dynamic: true}, "24", "[{log.retention.hours 9 24}]"},
		{"num.io.threads", "", liveconfig.Value{Text: new("8"), Static: true, Default: new("8")}, "", "[]"},
		{"plugin.password", "secret", liveconfig.Value{Static: true}, "other", "[{plugin.password [hidden] [another value]}]"},
	} {
		ours := map[string]string{}
		if test.ours != "" {
			ours[test.key] = test.ours
		}
		changes := nodeChanges(c, c.Brokers()[0], map[string]string{test.key: test.file}, map[string]liveconfig.Value{test.key: test.running}, ours)
		if fmt.Sprint(changes) != test.want {
			t.Errorf("%s: %v; want %s", test.key, changes, test.want)
		}
	}
}

func TestAUserThatThePlatformAssignsIsNotPinned(t *testing.T) {
	listed := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "kafka"}}}}
	live := listed.DeepCopy()
	o := &observed.Cluster{Listed: map[string]*corev1.Pod{"a": listed}}
	o.Extra.Inventory = &takeover.Inventory{Objects: []client.Object{live}}
	if got := user(o); got == nil || *got != imageUser {
		t.Errorf("the user of Strimzi's image is taken to be %v", got)
	}
	live.Spec.Containers[0].SecurityContext = &corev1.SecurityContext{RunAsUser: new(int64(1000650000))}
	if got := user(o); got != nil {
		t.Errorf("the user %d is pinned", *got)
	}
}

// Strimzi's start script would delete the log.
func TestAMetadataLogOnAnotherVolumeIsFound(t *testing.T) {
	pool := func(second string) layout.Pool {
		return fixture.Cluster(fixture.Read(t, fixture.Text(t, "small", "{type: persistent-claim, size: 1Gi}",
			"{type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Gi}, {id: 1, type: persistent-claim, size: 1Gi"+second+"}]}"))).Pools[0]
	}
	built := identity.Identity{Phase: layout.PhaseKRaft, Pools: []layout.Pool{pool(", kraftMetadata: shared")}}
	if why := Misbuilt(built.Pools[0], built); why != "" {
		t.Error(why)
	}
	if why := Misbuilt(pool(""), built); !strings.Contains(why, "implies persistent-claim data-0 (metadata)") {
		t.Errorf("got %q", why)
	}
}
