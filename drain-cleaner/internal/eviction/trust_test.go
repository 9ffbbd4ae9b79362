//go:build apiserver

package eviction

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/util/keyutil"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/drain-cleaner/internal/refusals"
	"github.com/ballast-kafka/ballast/drain-cleaner/internal/webhook"
)

var apiServerCertificate, apiServerKey = selfSigned("kube-apiserver")

func selfSigned(name string) (certificate, key string) {
	private := must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(0, 0, 1),
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	der := must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})), string(must(keyutil.MarshalPrivateKeyToPEM(private)))
}

// presentCertificate writes an admission configuration, and returns its path. With it the API server presents a
// certificate at certifiedPort, and none at any other.
func presentCertificate(dir string) string {
	write := func(name, content string) string {
		utilruntime.Must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		return filepath.Join(dir, name)
	}
	kubeconfig := write("kubeconfig", fmt.Sprintf(`
apiVersion: v1
kind: Config
users: [{name: "localhost:%d", user: {client-certificate: %q, client-key: %q}}]
`, certifiedPort, write("tls.crt", apiServerCertificate), write("tls.key", apiServerKey)))
	return write("admission.yaml", fmt.Sprintf(`
apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
  - name: ValidatingAdmissionWebhook
    configuration: {apiVersion: apiserver.config.k8s.io/v1, kind: WebhookAdmissionConfiguration, kubeConfigFile: %q}
`, kubeconfig))
}

// callWebhook points the API server at the port where it presents a certificate, or at the other, and waits until it calls that.
func callWebhook(withCertificate bool) {
	port := plainPort
	if withCertificate {
		port = certifiedPort
	}
	patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/webhooks/0/clientConfig/url", "value": "https://localhost:%d/evictions"}]`, port)
	utilruntime.Must(kube.Patch(context.Background(), webhookConfiguration(port), client.RawPatch(types.JSONPatchType, patch)))
	eventually(func() bool {
		calledAt.Store(0)
		_, _ = evict("probe", "probe-0", nil)
		return calledAt.Load() == int64(port)
	})
}

func trusting(t *testing.T, ca, name string) {
	set := func(trust webhook.Trust) {
		for _, replica := range replicas {
			replica.trust = trust
		}
	}
	set(must(webhook.NewTrust(ca, name)))
	t.Cleanup(func() { set(webhook.Trust{}) })
}

func TestTheAPIServerIsAuthenticatedWhereItPresentsACertificate(t *testing.T) {
	anotherCA, _ := selfSigned("another")
	for name, test := range map[string]struct {
		presents          bool
		ca, name, refusal string
	}{
		"it presents none, and none is asked for": {},
		"it presents one that is not asked for":   {presents: true},
		"it presents the one that is asked for":   {true, apiServerCertificate, "kube-apiserver", ""},
		"it presents none, and one is asked for":  {false, apiServerCertificate, "kube-apiserver", "without a client certificate"},
		"the CA is another":                       {true, anotherCA, "kube-apiserver", "unknown authority"},
		"the name is mistyped":                    {true, apiServerCertificate, "kube-apisever", `is that of "kube-apiserver"`},
	} {
		t.Run(name, func(t *testing.T) {
			callWebhook(test.presents)
			t.Cleanup(func() { callWebhook(false) })
			trusting(t, test.ca, test.name)
			c := newCluster(t)
			if test.refusal == "" {
				c.expect(t, "drainer", nil, 429, blockedBy)
				return
			}
			// A wrong setting must hold the drain and say why, and not let the eviction pass.
			c.expect(t, "drainer", nil, 429, test.refusal)
			if warned, err := evict("drainer", c.pod.Name, nil, "All"); len(warned) > 0 || !strings.Contains(fmt.Sprint(err), "CallerNotAuthenticated") {
				t.Errorf("a dry run got %q and %v", warned, err)
			}
			store := refusals.Store{Reader: kube, Namespace: namespace}
			recorded := must(store.Recent(t.Context(), client.ObjectKeyFromObject(c.pod), "drainer", time.Now()))
			if len(roller.asked()) > 0 || recorded != "" || !c.running() {
				t.Errorf("the call had an effect: %d requests, and the refusal %q", len(roller.asked()), recorded)
			}

			c.pod.OwnerReferences[0].UID = "other"
			utilruntime.Must(kube.Update(t.Context(), c.pod))
			c.expect(t, "drainer", nil, 200, "")
		})
	}
}
