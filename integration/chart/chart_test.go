//go:build apiserver

package chart

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	chart = "../../charts/ballast"
	own   = "ballast-system"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestBadValuesAreRefused(t *testing.T) {
	for set, want := range map[string]string{
		"watchAnyNamespace=true,watchNamespaces={a}":                      "set watchAnyNamespace=false",
		"watchNamespaces={Team_A}":                                        "watchNamespaces",
		"watchNamespace=a":                                                "watchNamespace",
		"roller.replica=3":                                                "replica",
		"drainCleaner.failurePolicy=Maybe":                                "failurePolicy",
		"drainCleaner.clientCA=ca.crt":                                    "clientCA",
		"extraEnvs[0].name=BALLAST_WATCH_NAMESPACES,extraEnvs[0].value=a": "extraEnvs may not set",
	} {
		out, err := exec.CommandContext(t.Context(), "helm", "template", chart, "--set", set).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("--set %s: error %v, want one with %q in %.300s", set, err, want, out)
		}
	}
}

func TestMonitoringIsAddedOnRequest(t *testing.T) {
	render := func(args ...string) string {
		out, err := exec.CommandContext(t.Context(), "helm", append([]string{"template", chart}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	if strings.Contains(render(), "monitoring.coreos.com") {
		t.Error("a default install needs the Prometheus Operator")
	}
	all := render("--show-only", "templates/monitoring.yaml", "--set",
		"monitoring.podMonitors=true,monitoring.alerts=true,monitoring.dashboard=true,monitoring.labels.release=7,watchNamespaces={b,a}")
	for part, count := range map[string]int{
		"kind: PodMonitor": 2, "kind: PrometheusRule": 1, `grafana_dashboard: "1"`: 1, `release: "7"`: 4, `matchNames: ["a","b"]`: 1, "{{ $labels.reason }}": 1,
	} {
		if got := strings.Count(all, part); got != count {
			t.Errorf("%q is there %d times, want %d", part, got, count)
		}
	}
	manual, err := os.ReadFile("../../docs/monitoring.md")
	must(t, err)
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(all, -1) {
		if !strings.Contains(string(manual), "`"+alert[1]+"`") {
			t.Errorf("the manual does not say what to do about %s", alert[1])
		}
	}
}

type server struct {
	client.Client
	kubeconfig string
}

func start(t *testing.T) server {
	environment := &envtest.Environment{}
	config, err := environment.Start()
	must(t, err)
	t.Cleanup(func() { must(t, environment.Stop()) })
	s := server{kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	must(t, os.WriteFile(s.kubeconfig, environment.KubeConfig, 0o600))
	s.Client, err = client.New(config, client.Options{Scheme: api.NewScheme()})
	must(t, err)
	for _, name := range []string{own, "a", "b", "c"} {
		labels := map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}
		must(t, s.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: labels}}))
	}
	return s
}

func (s server) helm(t *testing.T, namespace string, args ...string) {
	t.Helper()
	args = append(args, "--kubeconfig", s.kubeconfig, "--namespace", namespace)
	if out, err := exec.CommandContext(t.Context(), "helm", args...).CombinedOutput(); err != nil {
		t.Fatalf("helm %v: %v\n%s", args, err, out)
	}
}

// rights takes lines of "ACCOUNT VERB NAMESPACE GROUP RESOURCE NAME", with - for none.
func (s server) rights(t *testing.T, want bool, lines ...string) {
	t.Helper()
	for _, line := range lines {
		f := strings.Fields(line)
		for i := range f {
			f[i] = strings.TrimPrefix(f[i], "-")
		}
		resource, subresource, _ := strings.Cut(f[4], "/")
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: fmt.Sprintf("system:serviceaccount:%s:ballast-%s", own, f[0]),
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Verb: f[1], Namespace: f[2], Group: f[3], Resource: resource, Subresource: subresource, Name: f[5],
			},
		}}
		must(t, s.Create(t.Context(), review))
		if review.Status.Allowed != want {
			t.Errorf("%s: allowed = %t", line, review.Status.Allowed)
		}
	}
}

func TestInstallUpgradeUninstall(t *testing.T) {
	s := start(t)
	values := filepath.Join(t.TempDir(), "values.yaml")
	must(t, os.WriteFile(values, []byte(`
watchNamespaces: [b, a, b]
image: {registry: example.com/team/, tag: 20260101, imagePullSecrets: [{name: pull}]}
extraEnvs: [{name: SIZE, value: 10000000}, {name: TEXT, value: "a: b\n\"c\""}]
nodeSelector: {spot: false}
roller:
  extraEnvs: [{name: SIZE, value: own}]
`), 0o600))
	s.helm(t, own, "install", "ballast", chart, "--values", values)
	webhook := &admissionregistrationv1.ValidatingWebhookConfiguration{}
	webhookKey := client.ObjectKey{Name: "ballast-drain-cleaner." + own}

	t.Run("pods are restricted and take the values", func(t *testing.T) {
		for service, size := range map[string]string{"cluster-operator": "10000000", "roller": "own", "drain-cleaner": "10000000"} {
			var deployment appsv1.Deployment
			must(t, s.Get(t.Context(), client.ObjectKey{Namespace: own, Name: "ballast-" + service}, &deployment))
			pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: own, Name: service}, Spec: deployment.Spec.Template.Spec}
			must(t, s.Create(t.Context(), pod, client.DryRunAll))
			container := pod.Spec.Containers[0]
			for _, want := range []corev1.EnvVar{{Name: "BALLAST_WATCH_NAMESPACES", Value: "a,b"}, {Name: "SIZE", Value: size}, {Name: "TEXT", Value: "a: b\n\"c\""}} {
				if !slices.Contains(container.Env, want) {
					t.Errorf("%s lacks %v", service, want)
				}
			}
			if container.Image != "example.com/team/ballast/"+service+":20260101" || pod.Spec.NodeSelector["spot"] != "false" ||
				len(pod.Spec.ImagePullSecrets) != 1 || container.Resources.Limits.Memory().IsZero() || container.Resources.Requests.Cpu().IsZero() {
				t.Errorf("%s has the spec %v", service, pod.Spec)
			}
		}
	})

	t.Run("the rights and the webhook cover only the watched namespaces", func(t *testing.T) {
		s.rights(t, true,
			"cluster-operator get a - secrets any", "roller delete b - pods any", "drain-cleaner create a ballast.io kafkarolls/evict k",
			"cli create b ballast.io kafkarolls/request k", "cli-force create b ballast.io kafkarolls/force k",
			"roller update "+own+" - secrets ballast-roller-tls",
			"drain-cleaner patch - admissionregistration.k8s.io validatingwebhookconfigurations "+webhookKey.Name)
		s.rights(t, false,
			"cluster-operator get c - secrets any", "cluster-operator list - - secrets -", "roller delete c - pods any",
			"cli get c ballast.io kafkarolls k", "cli create a ballast.io kafkarolls/force k",
			"cluster-operator create a ballast.io kafkarolls/force k", "cluster-operator update a ballast.io kafkarolls k",
			"drain-cleaner create a ballast.io kafkarolls/request k", "drain-cleaner delete a - pods any", "drain-cleaner get a - secrets any",
			"drain-cleaner get "+own+" - secrets ballast-roller-tls", "roller create "+own+" - secrets -",
			"drain-cleaner patch - admissionregistration.k8s.io validatingwebhookconfigurations other")
		must(t, s.Get(t.Context(), webhookKey, webhook))
		if got := webhook.Webhooks[0].NamespaceSelector.MatchExpressions[0].Values; !slices.Equal(got, []string{"a", "b"}) {
			t.Errorf("the webhook selects %v", got)
		}
	})

	t.Run("an upgrade leaves the certificates alone", func(t *testing.T) {
		secret, secretKey := &corev1.Secret{}, client.ObjectKey{Namespace: own, Name: "ballast-drain-cleaner-tls"}
		must(t, s.Get(t.Context(), secretKey, secret))
		must(t, s.Get(t.Context(), webhookKey, webhook))
		secret.Data, webhook.Webhooks[0].ClientConfig.CABundle = map[string][]byte{"tls.crt": []byte("kept")}, []byte("kept")
		must(t, s.Update(t.Context(), secret))
		must(t, s.Update(t.Context(), webhook))

		s.helm(t, own, "upgrade", "ballast", chart, "--set", "watchAnyNamespace=true,drainCleaner.failurePolicy=Fail")
		must(t, s.Get(t.Context(), secretKey, secret))
		must(t, s.Get(t.Context(), webhookKey, webhook))
		hook := webhook.Webhooks[0]
		if string(hook.ClientConfig.CABundle) != "kept" || string(secret.Data["tls.crt"]) != "kept" || len(hook.NamespaceSelector.MatchExpressions) > 0 {
			t.Errorf("the webhook is %v, and the Secret holds %q", hook, secret.Data)
		}
		s.rights(t, true, "roller delete c - pods any")
	})

	t.Run("a webhook that is down and may not be ignored stops only pods named like Kafka's", func(t *testing.T) {
		for name, stopped := range map[string]bool{"k-pool-0": true, "web-5d8f7-x2k9p": false, "ballast-drain-cleaner-5d8f7-24567": false} {
			out, _ := exec.CommandContext(t.Context(), "kubectl", "--kubeconfig", s.kubeconfig, "create", "--raw",
				"/api/v1/namespaces/"+own+"/pods/"+name+"/eviction", "-f", eviction(t, name)).CombinedOutput()
			if want := map[bool]string{true: "failed calling webhook", false: "NotFound"}[stopped]; !strings.Contains(string(out), want) {
				t.Errorf("evicting %s: %s", name, out)
			}
		}
	})

	t.Run("a second release fits beside the first", func(t *testing.T) {
		s.helm(t, "c", "install", "ballast", chart, "--set", "crds.install=false,crds.installBallast=false,roller.tlsSecret=mine")
	})

	t.Run("an uninstall keeps the CRDs", func(t *testing.T) {
		s.helm(t, own, "uninstall", "ballast")
		if err := s.Get(t.Context(), webhookKey, webhook); !apierrors.IsNotFound(err) {
			t.Errorf("the webhook is left: %v", err)
		}
		crd := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"}}
		must(t, s.Get(t.Context(), client.ObjectKey{Name: "kafkas." + strimzi.GroupVersion.Group}, crd))
		if crd.DeletionTimestamp != nil {
			t.Error("the Kafka CRD is being deleted")
		}
	})
}

func eviction(t *testing.T, pod string) string {
	file := filepath.Join(t.TempDir(), "eviction.json")
	must(t, os.WriteFile(file, fmt.Appendf(nil, `{"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": %q}}`, pod), 0o600))
	return file
}
