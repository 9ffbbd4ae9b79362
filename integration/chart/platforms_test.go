//go:build apiserver

package chart

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

// These tests hold what the chart must do for platforms and tools that do not run here.

// objects are those of one kind in a stream of YAML.
func objects[T any](t *testing.T, stream []byte, kind string) (found []T) {
	t.Helper()
	for _, document := range regexp.MustCompile(`(?m)^---.*$`).Split(string(stream), -1) {
		if strings.Contains(document, "\nkind: "+kind+"\n") {
			var object T
			must(t, yaml.Unmarshal([]byte(document), &object))
			found = append(found, object)
		}
	}
	if len(found) == 0 {
		t.Fatalf("there is no %s", kind)
	}
	return found
}

func rendered(t *testing.T, args ...string) []byte {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "helm", append([]string{"template", chart, "--set", "crds.install=false"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return out
}

func TestCRIOGetsFullImageNames(t *testing.T) {
	for _, deployment := range objects[appsv1.Deployment](t, rendered(t), "Deployment") {
		container := deployment.Spec.Template.Spec.Containers[0]
		names := []string{container.Image}
		for _, arg := range container.Args {
			if _, name, found := strings.Cut(arg, "-image="); found && name != "apache/kafka" { // The operator writes that one out.
				names = append(names, name)
			}
		}
		for _, name := range names {
			if !strings.HasPrefix(name, "docker.io/") {
				t.Errorf("%s has the short name %s", deployment.Name, name)
			}
		}
	}
}

func TestAKSIsToldToLeaveTheWebhookAlone(t *testing.T) {
	for _, webhook := range objects[admissionregistrationv1.ValidatingWebhookConfiguration](t, rendered(t), "ValidatingWebhookConfiguration") {
		if webhook.Annotations["admissions.enforcer/disabled"] != "true" {
			t.Errorf("%s has the annotations %v", webhook.Name, webhook.Annotations)
		}
	}
}

func TestTheDrainCleanerIsToldWhomToTrust(t *testing.T) {
	const ca = "-----BEGIN CERTIFICATE-----\r\nAAAA\r\n-----END CERTIFICATE-----\r\n"
	file := filepath.Join(t.TempDir(), "ca.crt")
	must(t, os.WriteFile(file, []byte(ca), 0o600))
	args := func(flags ...string) (all string) {
		for _, deployment := range objects[appsv1.Deployment](t, rendered(t, flags...), "Deployment") {
			all += strings.Join(deployment.Spec.Template.Spec.Containers[0].Args, " ") + "\n"
		}
		return all
	}
	if got := args(); strings.Contains(got, "--client-") {
		t.Errorf("by default the arguments are %s", got)
	}
	got := args("--set-file", "drainCleaner.clientCA="+file, "--set", "drainCleaner.clientName=system:apiserver")
	if strings.Count(got, "--client-ca="+ca+" --client-name=system:apiserver") != 1 {
		t.Errorf("the arguments are %q", got)
	}
}

type podMonitor struct {
	Spec struct {
		Selector            struct{ MatchLabels labels.Set }
		PodMetricsEndpoints []struct {
			Port        string
			Relabelings []relabeling
		}
	}
}

type relabeling struct {
	Action, Regex, TargetLabel string
	SourceLabels               []string
}

// targetLabels is a model of Prometheus's discovery of a pod, and of the two actions that the chart uses.
func targetLabels(t *testing.T, pod *corev1.Pod, rules []relabeling) map[string]string {
	discovered := map[string]string{"__meta_kubernetes_pod_name": pod.Name}
	for key, value := range pod.Labels {
		discovered["__meta_kubernetes_pod_label_"+regexp.MustCompile(`\W`).ReplaceAllString(key, "_")] = value
	}
	target := map[string]string{}
	for _, rule := range rules {
		switch rule.Action {
		case "replace":
			target[rule.TargetLabel] = discovered[rule.SourceLabels[0]]
		case "labelmap":
			for name, value := range discovered {
				if match := regexp.MustCompile("^(?:" + rule.Regex + ")$").FindStringSubmatch(name); match != nil {
					target[match[1]] = value
				}
			}
		default:
			t.Fatalf("the model has no action %q", rule.Action)
		}
	}
	return target
}

func TestStrimzisDashboardsFindTheirLabels(t *testing.T) {
	golden, err := os.ReadFile("../../cluster-operator/internal/render/testdata/full.golden.yaml")
	must(t, err)
	pod := objects[corev1.Pod](t, golden, "Pod")[0]
	got := map[string]string{}
	for _, monitor := range objects[podMonitor](t, rendered(t, "--set", "monitoring.podMonitors=true"), "PodMonitor") {
		endpoint := monitor.Spec.PodMetricsEndpoints[0]
		if monitor.Spec.Selector.MatchLabels.AsSelector().Matches(labels.Set(pod.Labels)) && strings.Contains(fmt.Sprint(pod.Spec.Containers[0].Ports), endpoint.Port) {
			got = targetLabels(t, &pod, endpoint.Relabelings)
		}
	}
	// The release's PodMonitor had the first two. The rest are in the queries of Strimzi's Kafka and KRaft dashboards.
	for label, want := range map[string]string{
		"strimzi_io_cluster": "events", "strimzi_io_pool_name": "broker", "strimzi_io_name": "events-kafka", "kubernetes_pod_name": "events-broker-0",
	} {
		if got[label] != want {
			t.Errorf("%s is %q; want %q", label, got[label], want)
		}
	}
	// Their panels on memory and disks select the kubelet's metrics by these names.
	if pod.Spec.Containers[0].Name != "kafka" || !regexp.MustCompile(`ClaimName:data(-[0-9]+)?-events-broker-0,`).MatchString(pod.String()) {
		t.Errorf("the container or the PVCs have other names: %v", pod.Spec)
	}
}

// The operator's own acceptance of them is tested beside the operator.
func TestEveryExamplePassesTheChartsAdmission(t *testing.T) {
	s := start(t)
	s.helm(t, own, "install", "ballast", chart, "--set", "watchAnyNamespace=true")
	for _, args := range [][]string{
		{"wait", "crd", "--all", "--for", "condition=Established", "--timeout", "2m"},
		{"apply", "--namespace", "a", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--filename", "../../examples"},
	} {
		if out, err := exec.CommandContext(t.Context(), "kubectl", append(args, "--kubeconfig", s.kubeconfig)...).CombinedOutput(); err != nil {
			t.Fatalf("kubectl %v: %v\n%s", args, err, out)
		}
	}
}

func TestOpenShiftAssignsTheIDsThatTheUserHasNotChosen(t *testing.T) {
	var got []string
	for _, deployment := range objects[appsv1.Deployment](t, rendered(t, "--api-versions", "security.openshift.io/v1", "--set", "roller.podSecurityContext.runAsUser=7"), "Deployment") {
		if ids := deployment.Spec.Template.Spec.SecurityContext; ids.RunAsUser != nil || ids.RunAsGroup != nil || !*ids.RunAsNonRoot {
			got = append(got, fmt.Sprint(deployment.Name, " ", *ids.RunAsUser))
		}
	}
	if len(got) != 1 || !strings.HasSuffix(got[0], "roller 7") {
		t.Errorf("these have ids: %q", got)
	}
}
