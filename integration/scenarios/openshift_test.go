//go:build lab

package scenarios

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

const assignedID = 1000690000

// restrict is a stand-in for the SCC restricted-v2. It gives a pod the namespace's ids, and refuses one that names others.
func restrict(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	var pod corev1.Pod
	if json.NewDecoder(r.Body).Decode(&review) != nil || json.Unmarshal(review.Request.Object.Raw, &pod) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true, PatchType: new(admissionv1.PatchTypeJSONPatch), Patch: fmt.Appendf(nil,
		`[{"op": "add", "path": "/spec/securityContext/runAsUser", "value": %d}, {"op": "add", "path": "/spec/securityContext/fsGroup", "value": %[1]d}]`, assignedID)}
	if ids := pod.Spec.SecurityContext; ids.RunAsUser != nil || ids.FSGroup != nil {
		review.Response = &admissionv1.AdmissionResponse{UID: review.Request.UID, Result: &metav1.Status{Message: "unable to validate against any security context constraint"}}
	}
	_ = json.NewEncoder(w).Encode(review)
}

const sccKind = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: securitycontextconstraints.security.openshift.io}
spec:
  group: security.openshift.io
  scope: Cluster
  names: {kind: SecurityContextConstraints, plural: securitycontextconstraints}
  versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
`

func install(t *testing.T, manifest string) {
	t.Helper()
	undo(t, func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, manifest, "delete", "--ignore-not-found", "-f", "-")
		return err
	})
	_, err := cluster.Kubectl(t.Context(), manifest, "apply", "--server-side", "-f", "-")
	must(t, err)
}

func restartOperator(ctx context.Context) error {
	_, err := cluster.Kubectl(ctx, "", "rollout", "restart", "-n", lab.Namespace, "deployment/ballast-cluster-operator")
	if err == nil {
		_, err = cluster.Kubectl(ctx, "", "rollout", "status", "-n", lab.Namespace, "deployment/ballast-cluster-operator")
	}
	return err
}

func TestDefaultPodsPassTheRestrictedSCC(t *testing.T) {
	older := fresh(t, "older", combined("older", 1, "local"))
	run := record(t, older)
	undo(t, restartOperator)
	server, ca := serveTLSInLab(t, http.HandlerFunc(restrict))
	install(t, fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: restricted}
webhooks:
  - {name: restricted.example.test, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: %q, caBundle: %s},
     objectSelector: {matchLabels: {strimzi.io/cluster: shifted}}, rules: [{operations: [CREATE], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}
`, server.URL, base64.StdEncoding.EncodeToString(ca.certPEM)))
	c := create(t, "shifted", strings.Replace(combined("shifted", 1, "local"), "  kafka:", "  kafkaExporter: {}\n  kafka:", 1))
	kubectl(t, "label", "namespace", c.Namespace, "pod-security.kubernetes.io/enforce=restricted")
	awaitConditions(t, c, "PodRefused", "security context constraint")

	install(t, sccKind)
	kubectl(t, "wait", "--for=condition=Established", "crd/securitycontextconstraints.security.openshift.io")
	must(t, restartOperator(t.Context()))
	must(t, c.WaitSettled(t.Context()))
	kubectl(t, "rollout", "status", "-n", c.Namespace, "deployment/shifted-kafka-exporter", "--timeout=5m")
	expect(t, writeOne(t, c, "orders"))
	expect(t, contains(kubectl(t, "exec", "-n", c.Namespace, "shifted-node-0", "-c", "kafka", "--", "ls", "-ln", "/var/lib/kafka/data"), fmt.Sprint(assignedID)))
	verify(t, older, run)
}
