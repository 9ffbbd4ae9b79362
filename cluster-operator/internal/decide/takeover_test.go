package decide_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/names"
)

// respec edits the manifest, and keeps the Kafka's metadata.
func (w *world) respec(oldNew ...string) {
	meta := w.kafka.ObjectMeta
	w.apply(strings.NewReplacer(oldNew...).Replace(fixture.StrimziManifest(w)))
	w.kafka.Labels, w.kafka.Annotations = meta.Labels, meta.Annotations
}

func (w *world) expectPhase(phase takeover.Phase) {
	w.Helper()
	if w.phase() != phase {
		w.Fatalf("the phase is %q, not %s: %s%s", w.phase(), phase, w.conditions(), w.events())
	}
}

func onTrial(t *testing.T) *world {
	w := underStrimzi(t)
	w.wish("start")
	w.rollAll()
	w.expectPhase(takeover.Trial)
	return w
}

func TestAClusterThatHasNotOptedInGetsNoWrite(t *testing.T) {
	for name, test := range map[string]struct {
		change func(*world)
		event  string
	}{
		"as it is":             {func(*world) {}, ""},
		"no operator selects":  {func(w *world) { w.wish("") }, ""},
		"new, beside Strimzi":  {func(w *world) { clear(w.objects) }, ""},
		"mistyped":             {func(w *world) { w.wish("true") }, "write start, finish or release"},
		"Strimzi still has it": {func(w *world) { w.wish("start"); w.selectByStrimzi() }, "remove the Kafka's label app.kubernetes.io/operator"},
	} {
		t.Run(name, func(t *testing.T) {
			w := underStrimzi(t)
			test.change(w)
			before := w.state()
			if w.advance(); w.state() != before {
				t.Errorf("the objects were\n%s\nand are\n%s", before, w.state())
			}
			if !strings.Contains(w.events(), test.event) || test.event == "" && w.events() != "" {
				t.Errorf("the Events are %q; want %q", w.events(), test.event)
			}
		})
	}
}

func TestANewClusterBesideStrimziCanOptIn(t *testing.T) {
	w := underStrimzi(t)
	clear(w.objects)
	clear(w.disks)
	w.wish(" Start ")
	w.advance()
	w.expect("Ready True")
	w.expectPhase("")
}

func TestWhatBlocksATakeOver(t *testing.T) {
	pod := func(change func(*corev1.Pod)) func(*world) {
		return func(w *world) { edit(w, "events-node-1", change) }
	}
	listed := func(change func(*corev1.Pod)) func(*world) {
		return func(w *world) { edit(w, "events-node", func(set *podset.StrimziPodSet) { change(&set.Spec.Pods[1]) }) }
	}
	spec := func(oldNew ...string) func(*world) { return func(w *world) { w.respec(oldNew...) } }
	live := func(key, value string) func(*world) { return func(w *world) { w.strimzi.dynamic[key] = value } }
	gone := func(key string) func(*world) { return func(w *world) { delete(w.objects, key) } }
	const config = "      min.insync"
	for says, change := range map[string]func(*world){
		"are not ready events-node-1":          pod(func(p *corev1.Pod) { p.Status.Conditions = nil }),
		"has yet to reach events-node-1":       pod(func(p *corev1.Pod) { p.Annotations[takeover.AnnotationRevision] = "old" }),
		"a restart has been asked for":         pod(func(p *corev1.Pod) { p.Annotations["strimzi.io/manual-rolling-update"] = "true" }),
		"a CA is being renewed":                pod(func(p *corev1.Pod) { p.Annotations["strimzi.io/cluster-ca-cert-generation"] = "1" }),
		"writes its volumes as user 1234":      pod(func(p *corev1.Pod) { p.Spec.Containers[0].SecurityContext.RunAsUser = new(int64(1234)) }),
		"between 4.2.0 and 4.3.1":              listed(func(p *corev1.Pod) { p.Annotations["strimzi.io/kafka-version"] = "4.2.0" }),
		"the pull Secret registry":             listed(func(p *corev1.Pod) { p.Spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "registry"}} }),
		"the ClusterRole strimzi-kafka-broker": listed(func(p *corev1.Pod) { p.Spec.InitContainers = p.Spec.Containers }),
		"between 4.3.1 and 4.4.0":              spec("  kafka:", "  kafka:\n    version: 4.4.0"),
		"has 3 nodes, and its spec asks for 2": spec("replicas: 3", "replicas: 2"),
		"and its spec asks for ephemeral":      spec("{type: persistent-claim, size: 1Gi}", "{type: ephemeral}"),
		"runs with the roles":                  listed(func(p *corev1.Pod) { p.Labels["strimzi.io/broker-role"] = "false" }),
		"spec.cruiseControl runs Cruise":       spec("  kafka:", "  cruiseControl: {}\n  kafka:"),
		"names io.strimzi.kafka.Reporter":      spec(config, "      replica.selector.class: io.strimzi.kafka.Reporter\n"+config),
		`log.retention.ms is "172800000" on`:   spec("172800000", "1000"),
		`"8388608" on events-node-0`:           spec("      log.cleaner.dedupe.buffer.size: 8388608\n", ""),
		"dynamic value of metric.reporters":    live("metric.reporters", "com.linkedin.kafka.cruisecontrol.Reporter"),
		"the place of Ballast's certificates":  live("listener.name.plain-9092.ssl.keystore.location", "/tmp/x"),
		"events-clients-ca or":                 gone("Secret/events-clients-ca"),
		"StrimziPodSet events-node is missing": gone("StrimziPodSet/events-node"),
		"without the ConfigMap events-node-2":  gone("ConfigMap/events-node-2"),
		"would rise to 4.3-IV0":                func(w *world) { w.strimzi.metadata = "4.2-IV1" },
		"reconciliation is paused":             func(w *world) { w.kafka.Annotations["strimzi.io/pause-reconciliation"] = "true" },
		"Drain Cleaner sees the evictions": func(w *world) {
			w.strimzi.surroundings.Webhooks = []admissionv1.ValidatingWebhookConfiguration{{Webhooks: []admissionv1.ValidatingWebhook{{
				Name: "strimzi-drain-cleaner.strimzi.io", Rules: []admissionv1.RuleWithOperations{{Rule: admissionv1.Rule{Resources: []string{"pods/eviction"}}}},
			}}}}
		},
	} {
		t.Run(says, func(t *testing.T) {
			w := underStrimzi(t)
			w.wish("start")
			change(w)
			before := w.json([]any{all[*corev1.Pod](w), all[*podset.StrimziPodSet](w), all[*corev1.ConfigMap](w), all[*corev1.PersistentVolumeClaim](w)})
			w.advance()
			w.expect("TakeoverBlocked", says)
			if w.json([]any{all[*corev1.Pod](w), all[*podset.StrimziPodSet](w), all[*corev1.ConfigMap](w), all[*corev1.PersistentVolumeClaim](w)}) != before {
				t.Error("a blocked take-over has changed something")
			}
		})
	}
}

// The operator dies after any write, pods that wait are deleted, and the annotation goes.
func TestATakeOverOutlastsAccidents(t *testing.T) {
	eachSeed(t, *histories, func(t *testing.T, random *rand.Rand) {
		w := underStrimzi(t)
		disks := w.json(w.disks)
		w.wish("start")
		for step := 0; w.phase() != takeover.Finished; step++ {
			if step == 400 {
				t.Fatalf("the take-over stays in the phase %s: %s", w.phase(), w.conditions())
			}
			switch n, waiting := random.IntN(10), w.strimzisPods(); {
			case n == 0 && len(waiting) > 0 && w.phase() == takeover.Restarting:
				name := waiting[random.IntN(len(waiting))]
				w.remove(all[*corev1.Pod](w)[name], false)
				if w.runPods(); !slices.Contains(w.strimzisPods(), name) {
					t.Fatalf("%s has not come back as it was", name)
				}
			case n == 1 && w.phase() == takeover.Trial:
				w.wish("finish")
			case n == 1 && w.phase() != "":
				w.wish("")
			case n < 5:
				w.reconcile(random.IntN(20))
			default:
				w.reconcile(never)
				if w.decision.Tasks.Settings != nil && len(waiting) > 0 {
					t.Fatalf("dynamic settings are changed while %v start from older files", waiting)
				}
				w.rollOne()
			}
			w.now = w.now.Add(time.Second)
			w.runPods()
		}
		w.rollAll()
		w.expect("Ready True")
		if status := w.kafka.Status; fmt.Sprint(w.strimzi.restarts) != "map[events-node-0:1 events-node-1:1 events-node-2:1]" || w.json(w.disks) != disks ||
			status.ClusterID != strimzisID || status.KafkaVersion != "4.3.1" {
			t.Errorf("the restarts were %v, and the status is %+v", w.strimzi.restarts, status)
		}
		for _, left := range []string{"entity-", "KafkaNodePool", `"Role/`} {
			if strings.Contains(w.json(w.objects), left) {
				t.Errorf("%s is left among %v", left, w.keys())
			}
		}
		if security := all[*corev1.Pod](w)["events-node-0"].Spec.SecurityContext; *security.RunAsUser != 1001 || *security.RunAsGroup != 0 {
			t.Errorf("the files are 1001:0, and the pod has %+v", security)
		}
	})
}

func TestATrialHoldsWhatWouldCloseTheWayBack(t *testing.T) {
	for says, oldNew := range map[string][]string{
		"spec.kafka.version stays 4.3.1": {"  kafka:", "  kafka:\n    version: 4.4.0"},
		"must work with RSA keys":        {"      min.insync", "      ssl.cipher.suites: TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384\n      ssl.enabled.protocols: TLSv1.2\n      min.insync"},
	} {
		t.Run(says, func(t *testing.T) {
			w := onTrial(t)
			w.respec(oldNew...)
			w.advance()
			if w.expect("TakeoverHolds", says); w.wanted() != "" {
				t.Errorf("the held change led to %s", w.wanted())
			}
			w.wish("finish")
			w.advance()
			if w.expectPhase(takeover.Finished); strings.Contains(w.conditions(), "TakeoverHolds") {
				t.Errorf("the change is still held: %s", w.conditions())
			}
		})
	}
}

func TestATrialKeepsToRSAKeys(t *testing.T) {
	w := onTrial(t)
	w.kafka.Annotations[pki.AnnotationKeyAlgorithm] = "ecdsa"
	for wish, want := range map[string]settings.KeyType{"start": settings.RSA, "finish": settings.ECDSA} {
		w := *w
		w.objects = maps.Clone(w.objects)
		w.wish(wish)
		if w.advance(); pki.KeysOf(w.decision.Plan.Cluster.Kafka).Chosen != want {
			t.Errorf("after %s the keys are not %s", wish, want)
		}
	}
}

func TestNodesChangeOnlyOnceEveryPodIsBallasts(t *testing.T) {
	w := underStrimzi(t)
	w.wish("start")
	w.advance()
	w.respec("replicas: 3", "replicas: 4")
	w.advance()
	if w.expect("TakeoverHolds", "does not have the 4 nodes"); len(w.observe().Listed) != 3 {
		t.Errorf("the pods are %v", w.pods())
	}
}

func TestBallastStopsWhenStrimziComesBack(t *testing.T) {
	for name, comeBack := range map[string]func(*world){"by its selector": (*world).selectByStrimzi, "unseen": (*world).strimziRolls} {
		t.Run(name, func(t *testing.T) {
			w := onTrial(t)
			comeBack(w)
			w.advance()
			before := w.state()
			w.respec("172800000", "1000", "256m", "512m")
			if w.advance(); w.state() != before || w.wanted() != "" || !strings.Contains(w.events(), "TakeoverStopped") {
				t.Errorf("Ballast wants %q, and says %q", w.wanted(), w.events())
			}
		})
	}
}

func TestAnEntityOperatorThatStrimziMakesAgainIsStopped(t *testing.T) {
	const key = "Deployment/events-entity-operator"
	w := underStrimzi(t)
	deployment := w.objects[key]
	w.wish("start")
	for _, reach := range []func(){w.advance, w.rollAll} {
		reach()
		if w.put(deployment); w.phase() == takeover.Trial {
			w.kafka.Status.Conditions = nil
		}
		if w.settle(); w.objects[key] != nil {
			t.Errorf("it runs on in the phase %s", w.phase())
		}
	}
}

func TestGivingBack(t *testing.T) {
	for restarts := range 5 {
		t.Run(fmt.Sprint("after ", restarts), func(t *testing.T) {
			w := underStrimzi(t)
			w.wish("start")
			w.advance()
			for range restarts {
				if !w.rollOne() {
					w.wish("finish")
				}
				w.advance()
			}
			theirs := w.strimzisPods()
			w.wish("release")
			w.rollAll()
			w.expect("WaitingForStrimzi", "app.kubernetes.io/operator=strimzi")
			if now := w.strimzisPods(); !slices.Equal(now, theirs) {
				t.Errorf("Strimzi's pods were %v, and are %v", theirs, now)
			}
			w.selectByStrimzi()
			w.advance()
			w.expectPhase(takeover.Released)
			for name, configMap := range all[*corev1.ConfigMap](w) { // Strimzi would leave these as they are.
				if strings.Contains(w.json(configMap.Annotations), "ballast.io") {
					t.Errorf("%s is handed over with %v", name, configMap.Annotations)
				}
			}
			w.strimziRolls()
			w.advance()
			w.expectPhase("")
			for name, configMap := range all[*corev1.ConfigMap](w) {
				if text := w.json(configMap); strings.Contains(text, "ballast") {
					t.Errorf("%s is left as %s", name, text)
				}
			}
			for _, pvc := range all[*corev1.PersistentVolumeClaim](w) {
				if metav1.GetControllerOf(pvc) != nil || strings.Contains(w.json(pvc.Annotations), "ballast.io") {
					t.Errorf("%s is left as %+v", pvc.Name, pvc.ObjectMeta)
				}
			}
		})
	}
}

// A write of Ballast's may land after Strimzi's, so a label does not say whether Strimzi's pods need a Secret.
func TestGivingBackKeepsTheSecretsThatStrimzisPodsRead(t *testing.T) {
	for strimzi, c := range map[string]struct{ reads, kept []string }{
		"has no bundle": {nil, []string{"events-node-0"}},
		"reads it":      {[]string{"events-trustbundle"}, []string{"events-node-0", "events-trustbundle"}},
	} {
		t.Run(strimzi, func(t *testing.T) {
			w := onTrial(t)
			w.wish("release")
			w.selectByStrimzi()
			w.advance()
			w.strimziRolls()
			edit(w, "events-kafka", func(role *rbacv1.Role) {
				role.Rules = []rbacv1.PolicyRule{{Resources: []string{"secrets"}, ResourceNames: append(c.reads, "events-cluster-ca-cert")}}
			})
			for _, name := range []string{"events-node-0", "events-trustbundle"} {
				w.put(&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{names.LabelManagedBy: names.ManagedBy}}})
			}
			w.advance()
			w.expectPhase("")
			for _, name := range []string{"events-node-0", "events-trustbundle"} {
				if secret := all[*corev1.Secret](w)[name]; slices.Contains(c.kept, name) != (secret != nil) || secret != nil && !takeover.Strimzis(secret) {
					t.Errorf("%s is left as %s", name, w.json(secret))
				}
			}
		})
	}
}

func TestWhatBlocksTheWayBack(t *testing.T) {
	for says, change := range map[string]func(*world){
		"no operator of Strimzi's is ready": func(w *world) { delete(w.objects, "Pod/strimzi-cluster-operator") },
		"runs Kafka 4.4.0, which Strimzi's": func(w *world) { w.wish("finish"); w.respec("  kafka:", "  kafka:\n    version: 4.4.0"); w.rollAll() },
		"a rebalance is under way": func(w *world) {
			w.put(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "events-kafka-rebalance"}, Data: map[string]string{"rebalance.json": `{"moving":true}`}})
		},
		"so Strimzi would upgrade Kafka to 4.4.0": func(w *world) {
			edit(w, "strimzi-cluster-operator", func(pod *corev1.Pod) { pod.Spec.Containers[0].Env[2].Value += "4.4.0=kafka:4.4.0" })
		},
	} {
		t.Run(says, func(t *testing.T) {
			w := onTrial(t)
			change(w)
			w.wish("release")
			w.advance()
			w.expect("TakeoverBlocked", says)
			w.wish("finish")
			w.rollAll()
			w.expect("Ready True")
			w.expectPhase(takeover.Finished)
		})
	}
}

// The pods of a cluster from Strimzi differ from others, so forgetting where it came from would restart them.
func TestTheRecordOutlastsDeletions(t *testing.T) {
	w := onTrial(t)
	w.wish("finish")
	w.advance()
	before := w.json(all[*corev1.ConfigMap](w)["events-node-0"].Data[launch.KeyServerConfig]) + w.json(all[*corev1.Pod](w)["events-node-0"].Spec)
	for _, key := range w.keys() {
		if object := w.objects[key]; object != nil && !strings.HasPrefix(key, "PersistentVolumeClaim/") {
			w.remove(object, false)
		}
	}
	w.rollAll()
	w.expect("Ready True")
	w.expectPhase(takeover.Finished)
	if now := w.json(all[*corev1.ConfigMap](w)["events-node-0"].Data[launch.KeyServerConfig]) + w.json(all[*corev1.Pod](w)["events-node-0"].Spec); now != before {
		t.Errorf("the node was\n%s\nand is\n%s", before, now)
	}
}
