//go:build apiserver

package cluster_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestOthersEditsStayAndCauseNoWrites(t *testing.T) {
	t.Parallel()
	s := running(t)
	service := func() *corev1.Service { return get[corev1.Service](s, "events-kafka-bootstrap") }
	if pod := s.pod(broker0); len(pod.Spec.Containers) != 2 {
		t.Fatal("admission has not edited the pod")
	}
	s.expectNoWrites(func() {
		for _, object := range []client.Object{
			service(), s.pod(broker0), s.set("broker"), get[corev1.PersistentVolumeClaim](s, "data-"+broker0), get[corev1.Secret](s, broker0),
			get[corev1.ConfigMap](s, broker0), get[policyv1.PodDisruptionBudget](s, "events-kafka"), get[corev1.ServiceAccount](s, "events-kafka"),
		} {
			s.patch(object, `{"metadata": {"labels": {"theirs": "1"}, "annotations": {"field.example.test/any": "1"}, "finalizers": ["example.test/f"]}}`)
		}
		s.patch(service(), `{"spec": {"externalIPs": ["192.0.2.1"], "sessionAffinity": "ClientIP"}}`)
	})

	for _, damage := range []string{`{"selector": {"extra": "x"}}`, `{"selector": {"strimzi.io/cluster": null}}`, `{"ports": [{"name": "x", "port": 1}]}`} {
		s.patch(service(), `{"spec": `+damage+`}`)
		s.eventually(func() string { return fmt.Sprint(service().Spec.Selector, service().Spec.Ports) },
			"map[strimzi.io/broker-role:true strimzi.io/cluster:events strimzi.io/kind:Kafka strimzi.io/name:events-kafka]", "tcp-clients")
	}
	s.eventually(func() string { return fmt.Sprint(service().Annotations, service().Spec.ExternalIPs) }, "field.example.test/any", "192.0.2.1")
}

func TestAFieldThatIsNoLongerWantedGoes(t *testing.T) {
	t.Parallel()
	s := running(t, inKafka("template: {bootstrapService: {metadata: {annotations: {mine: here}}}}")...)
	annotation := func() string { return "<" + get[corev1.Service](s, "events-kafka-bootstrap").Annotations["mine"] + ">" }
	s.eventually(annotation, "<here>")
	s.apply()
	s.eventually(annotation, "<>")
}

func TestOnlyOurOwnObjectsAreCached(t *testing.T) {
	t.Parallel()
	s := running(t)
	for i := range 50 {
		s.must(admin.Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: fmt.Sprint("unrelated-", i)}}))
	}
	s.annotate(get[corev1.Secret](s, broker0), "last", "written")
	var cached corev1.SecretList
	s.eventually(func() string {
		s.must(operator.cache.List(t.Context(), &cached, client.InNamespace(s.namespace)))
		return fmt.Sprint(cached.Items)
	}, "last:written")
	if strings.Contains(fmt.Sprint(cached.Items), "unrelated-") {
		t.Error("the cache holds unrelated Secrets")
	}
}

func TestEveryFieldIsAcceptedByKubernetes(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	// Kubernetes gives out node ports at random, to the other tests too, but those below 30086 last.
	s.must(s.tryApply(fixture.Text(t, "full", "generateCertificateAuthority: false, ", "", "image: {reference: plugins.example.test/x}", "emptyDir: {}",
		"          brokerCertChainAndKey: {secretName: mine, certificate: tls.crt, key: tls.key}\n", "",
		"nodePort: 31000", "nodePort: 30000", "nodePort: 31001", "nodePort: 30001")))
	s.eventually(s.conditions, "spec.kafka.metricsConfig.valueFrom", "not found")
	metrics := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "metrics"}, Data: map[string]string{"rules": "rules: []"}}
	s.must(admin.Create(t.Context(), metrics))
	s.eventually(s.conditions, "WaitingForAddress", "events-broker-lb-0")

	var services corev1.ServiceList
	s.must(admin.List(t.Context(), &services, client.InNamespace(s.namespace)))
	for i, service := range services.Items {
		if service.Spec.Type == corev1.ServiceTypeLoadBalancer {
			s.setStatus(&service, fmt.Sprintf(`{"loadBalancer": {"ingress": [{"ip": "198.51.100.%d"}]}}`, i))
		}
	}
	s.eventually(s.conditions, "Creating waiting for events-broker-0, events-dual-1")
	s.eventually(func() string { return s.pod("events-dual-1").Name + " " + s.pod(broker0).Name }, "events-dual-1 "+broker0)
	s.eventually(func() string { return fmt.Sprint(get[strimzi.Kafka](s, "events").Status.Listeners) },
		"events-kafka-bootstrap."+s.namespace+".svc.ballast.test:9093", "[2001:db8::1]:30000", "198.51.100.", "kafka.example.test:443", "BEGIN CERTIFICATE")
	s.eventually(func() string { return get[corev1.ConfigMap](s, broker0).Data["server.config"] }, "log.retention.ms=9007199254740993")
	s.eventually(func() string { return fmt.Sprint(get[networkingv1.Ingress](s, "events-dual-web-1").Spec.TLS) }, "b1.example.test")
	s.expectNoWrites(func() {})

	s.patch(metrics, `{"data": {"rules": "lowercaseOutputName: true"}}`)
	s.eventually(func() string { return get[corev1.ConfigMap](s, broker0).Data["metrics-config.yaml"] }, "lowercaseOutputName: true")
	s.expectNoRestart()
}

func TestARemovedListenersObjectsGo(t *testing.T) {
	t.Parallel()
	s := running(t, "    config:", "      - {name: web, port: 9093, type: ingress, tls: true, configuration: {bootstrap: {host: a}, hostTemplate: 'b{nodeId}'}}\n    config:")
	objects := func() string {
		return fmt.Sprintf("<%s %s>", get[corev1.Service](s, "events-broker-web-0").Name, get[networkingv1.Ingress](s, "events-kafka-web-bootstrap").Name)
	}
	s.eventually(objects, "<events-broker-web-0 events-kafka-web-bootstrap>")
	s.apply()
	s.eventually(objects, "< >")
}

func TestAPodIsNeverUnderTwoPDBs(t *testing.T) {
	t.Parallel()
	s := running(t)
	before := len(writes.in(s.namespace))
	for _, step := range [][2]string{{"pool", "[events-broker events-controller]"}, {"cluster", "[events-kafka]"}, {"none", "[]"}} {
		s.annotate(get[strimzi.Kafka](s, "events"), render.AnnotationPDB, step[0])
		s.eventually(func() string {
			var list policyv1.PodDisruptionBudgetList
			s.must(admin.List(t.Context(), &list, client.InNamespace(s.namespace)))
			var pdbs []string
			for _, pdb := range list.Items {
				pdbs = append(pdbs, pdb.Name)
			}
			return fmt.Sprint(pdbs)
		}, step[1])
	}
	var order []string
	for _, request := range writes.in(s.namespace)[before:] {
		if method, _, _ := strings.Cut(request, " "); method != "GET" && strings.Contains(request, "poddisruptionbudgets") {
			order = append(order, method)
		}
	}
	if got, want := fmt.Sprint(order), "[DELETE PATCH PATCH DELETE DELETE PATCH DELETE]"; got != want {
		t.Errorf("the pdbs were written as %s, want %s", got, want)
	}
}

func TestApplyRefusesWhatCannotWork(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	for want, edit := range map[string][]string{
		"two listeners have the same port":   {"    config:", "      - {name: b, port: 9092, type: internal, tls: false}\n    config:"},
		"two listeners have the same name":   {"    config:", "      - {name: plain, port: 9093, type: internal, tls: false}\n    config:"},
		"listeners[0].port":                  {"9092", "9404"},
		"tls authentication needs tls: true": {"tls: false", "tls: false, authentication: {type: tls}"},
		"at most 47 lowercase":               {"{name: events}", "{name: " + strings.Repeat("e", 48) + "}"},
		"a persistent-claim needs a size":    {", size: 1Gi", ""},
	} {
		if err := s.tryApply(fixture.Text(t, "small", edit...)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestUnknownFieldsAreNamedAndARefusedSpecChangesNothing(t *testing.T) {
	t.Parallel()
	s := running(t, "kafka.strimzi.io/v1\nkind: Kafka\n", "kafka.strimzi.io/v1beta1\nkind: Kafka\n", "tls: false", "tls: false, colour: red",
		"roles: [broker]", "roles: [broker]\n  template: {pod: {podAntiAffinity: {}}}")
	s.eventually(s.conditions, "spec.kafka.listeners[0].colour", "KafkaNodePool broker spec.template.pod.podAntiAffinity")
	before := s.set("broker").Generation
	s.apply("tls: false", "tls: false, authentication: {type: oauth}", "4.4.0", "4.3.1")
	s.eventually(s.conditions, "InvalidSpec", "jwksEndpointUri")
	s.apply(inKafka("resources: {limits: {memory: 2GB}}")...)
	s.eventually(s.conditions, "InvalidSpec", "kafka.resources.limits.memory")
	s.kill(broker0)
	s.expectNoRestart()
	if s.set("broker").Generation != before {
		t.Error("the pod set was changed")
	}
}

func TestAnotherOperatorsClusterIsLeftAlone(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.must(admin.Create(t.Context(), &podset.StrimziPodSet{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "events-broker", Labels: map[string]string{"strimzi.io/cluster": "events"}},
		Spec:       podset.Spec{Pods: []corev1.Pod{}},
	}))
	s.apply()
	s.eventually(s.conditions, "ForeignPodSet")
	for _, request := range writes.in(s.namespace) {
		if !strings.HasPrefix(request, "GET ") && !strings.HasSuffix(request, "/status") {
			t.Errorf("the operator wrote: %s", request)
		}
	}
}

func TestAPoolWithNoKafkaSaysSo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.apply("strimzi.io/cluster: events", "strimzi.io/cluster: evnets", ", labels: {strimzi.io/cluster: events}", "")
	for _, pool := range []string{"broker", "controller"} {
		s.eventually(func() string { return fmt.Sprint(get[strimzi.KafkaNodePool](s, pool).Status.Conditions) }, "NoKafka")
	}
	s.eventually(s.conditions, "no node is a controller")
}
