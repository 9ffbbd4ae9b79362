//go:build lab && certmanager

package scenarios

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
)

// issuerNamespace has the Secrets of the ClusterIssuers.
const issuerNamespace = "cert-manager"

// issuerInstallation is a real cert-manager, whose programs run beside the scenario and last as long as its test.
type issuerInstallation struct {
	t           *testing.T
	folder, tls string
	stop        func()
}

const issuerWebhook = `---
apiVersion: admissionregistration.k8s.io/v1
kind: %sWebhookConfiguration
metadata: {name: cert-manager}
webhooks:
  - name: webhook.cert-manager.io
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: {url: "https://localhost:10260/%s", caBundle: %s}
    rules: [{apiGroups: [cert-manager.io], apiVersions: [v1], operations: [%s], resources: ["%s"]}]
`

func issuerInstall(t *testing.T) *issuerInstallation {
	t.Helper()
	m := &issuerInstallation{t: t, folder: os.Getenv("CERT_MANAGER"), tls: t.TempDir(), stop: func() {}}
	if m.folder == "" {
		t.Fatal("CERT_MANAGER names no folder: see docs/development.md")
	}
	serving := newTestCertificate(t, nil, "localhost", 24*time.Hour)
	must(t, os.WriteFile(filepath.Join(m.tls, "tls.crt"), serving.certPEM, 0o600))
	must(t, os.WriteFile(filepath.Join(m.tls, "tls.key"), serving.keyPEM, 0o600))

	crds, bundle := filepath.Join(m.folder, "crds"), base64.StdEncoding.EncodeToString(serving.certPEM)
	undoWithKubectl(t, "delete", "--ignore-not-found", "-f", crds)
	undoWithKubectl(t, "delete", "--ignore-not-found", "namespace/"+issuerNamespace, "validatingwebhookconfiguration/cert-manager", "mutatingwebhookconfiguration/cert-manager")
	undo(t, func(context.Context) error { m.stop(); return nil })
	kubectl(t, "apply", "--server-side", "-f", crds)
	kubectl(t, "wait", "--for=condition=Established", "-f", crds)
	m.apply(fmt.Sprintf(issuerWebhook, "Validating", "validate", bundle, "CREATE, UPDATE", "*/*") +
		fmt.Sprintf(issuerWebhook, "Mutating", "mutate", bundle, "CREATE", "certificaterequests"))
	m.start()
	return m
}

// start runs the two programs anew, with more flags for the controller, and returns once the webhook answers.
func (m *issuerInstallation) start(flags ...string) {
	m.stop()
	ctx, cancel := context.WithCancel(context.Background())
	common := []string{"--kubeconfig", os.Getenv("KUBECONFIG"), "--metrics-listen-address", "127.0.0.1:0"}
	programs := []*cluster.Command{
		cluster.Start(ctx, filepath.Join(m.folder, "webhook"), append(common, "--secure-port", "10260",
			"--tls-cert-file", filepath.Join(m.tls, "tls.crt"), "--tls-private-key-file", filepath.Join(m.tls, "tls.key"))...),
	}
	m.stop = func() {
		cancel()
		for _, program := range programs {
			if <-program.Done(); m.t.Failed() {
				m.t.Log(program.Output())
			}
		}
		programs = nil
	}
	eventually(m.t, func() error {
		_, err := cluster.Kubectl(ctx, "{apiVersion: cert-manager.io/v1, kind: ClusterIssuer, metadata: {name: probe}, spec: {selfSigned: {}}}", "create", "--dry-run=server", "-f", "-")
		return err
	})
	programs = append(programs, cluster.Start(ctx, filepath.Join(m.folder, "controller"), append(append(common, "--leader-elect=false",
		"--internal-healthz-listen-address", "127.0.0.1:0", "--cluster-resource-namespace", issuerNamespace), flags...)...))
}

func (m *issuerInstallation) apply(manifest string) {
	m.t.Helper()
	must(m.t, (&cluster.Cluster{Kube: kube, Namespace: issuerNamespace}).Apply(m.t.Context(), manifest))
}

// company makes the ClusterIssuer of that name, which signs with an intermediate CA, and returns the root above that.
func (m *issuerInstallation) company() (root []byte) {
	m.t.Helper()
	const level = `---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: %[1]s}
spec: {isCA: true, commonName: %[1]s, secretName: %[1]s, duration: 20000h, issuerRef: {kind: ClusterIssuer, name: %[2]s}}
---
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata: {name: %[1]s}
spec: {ca: {secretName: %[1]s}}
`
	m.apply("apiVersion: cert-manager.io/v1\nkind: ClusterIssuer\nmetadata: {name: self}\nspec: {selfSigned: {}}\n" +
		fmt.Sprintf(level, "root", "self") + fmt.Sprintf(level, "company", "root"))
	kubectl(m.t, "wait", "clusterissuer/company", "--for=condition=Ready", "--timeout="+cluster.Patience.String())
	return secretData(m.t, &cluster.Cluster{Kube: kube, Namespace: issuerNamespace}, "root")["tls.crt"]
}

// issuerWithCA is the manifest of the Issuer "own".
func issuerWithCA(ca testCertificate) string {
	return secretManifest("own", map[string][]byte{"tls.crt": ca.certPEM, "tls.key": ca.keyPEM}) +
		"apiVersion: cert-manager.io/v1\nkind: Issuer\nmetadata: {name: own}\nspec: {ca: {secretName: own}}\n"
}

// issuerRenewedCA is a root with the same name and key, and two more years.
func issuerRenewedCA(t *testing.T, ca testCertificate) testCertificate {
	template := *ca.Leaf
	template.SerialNumber, template.NotAfter = nil, ca.Leaf.NotAfter.AddDate(2, 0, 0)
	der, err := x509.CreateCertificate(rand.Reader, &template, &template, ca.Leaf.PublicKey, ca.PrivateKey)
	must(t, err)
	return loadTestCertificate(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), ca.keyPEM)
}

func issuerRequests(t *testing.T, c *cluster.Cluster) []string {
	return strings.Fields(kubectl(t, "get", "certificaterequests", "-n", c.Namespace, "-o", "name"))
}

func issuerAwaitRequests(t *testing.T, c *cluster.Cluster, count int) {
	t.Helper()
	eventually(t, func() error {
		if requests := issuerRequests(t, c); len(requests) != count {
			return fmt.Errorf("the requests are %v; want %d", requests, count)
		}
		return nil
	})
}

// issuerServed is the certificate that a port shows.
func issuerServed(ctx context.Context, host string, port int) (*x509.Certificate, error) {
	var leaf *x509.Certificate
	dialer := tls.Dialer{Config: &tls.Config{
		InsecureSkipVerify: true, // The caller judges it.
		VerifyConnection:   func(state tls.ConnectionState) error { leaf = state.PeerCertificates[0]; return nil },
	}}
	conn, err := dialer.DialContext(ctx, "tcp", fmt.Sprintf("%s:%d", host, port))
	if err == nil {
		conn.Close()
	}
	if leaf == nil {
		return nil, fmt.Errorf("%s: %w", host, err)
	}
	return leaf, nil
}
