//go:build lab

package scenarios

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"strconv"
	"testing"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/ballast-kafka/ballast/integration/cluster"
)

// testCertificate is one that a user brings.
type testCertificate struct {
	tls.Certificate
	certPEM, keyPEM []byte
}

// newTestCertificate has ca sign it, or makes it a CA of its own. Its key is not in PKCS #8, as cert-manager's are not.
func newTestCertificate(t *testing.T, ca *testCertificate, name string, life time.Duration) testCertificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, DNSNames: []string{name}, BasicConstraintsValid: true, IsCA: ca == nil,
		NotBefore: time.Now().Add(-time.Minute), NotAfter: time.Now().Add(life),
	}
	if ip := net.ParseIP(name); ip != nil {
		template.DNSNames, template.IPAddresses = nil, []net.IP{ip}
	}
	signer := tls.Certificate{Leaf: template, PrivateKey: key}
	if ca != nil {
		signer = ca.Certificate
	}
	der, err := x509.CreateCertificate(rand.Reader, template, signer.Leaf, key.Public(), signer.PrivateKey)
	must(t, err)
	keyPEM, err := keyutil.MarshalPrivateKeyToPEM(key)
	must(t, err)
	return loadTestCertificate(t, pem.EncodeToMemory(&pem.Block{Type: certutil.CertificateBlockType, Bytes: der}), keyPEM)
}

func loadTestCertificate(t *testing.T, certPEM, keyPEM []byte) testCertificate {
	t.Helper()
	pair, err := tls.X509KeyPair(certPEM, keyPEM)
	must(t, err)
	return testCertificate{pair, certPEM, keyPEM}
}

// asClient presents the certificate even to a broker that does not list its issuer.
func (c testCertificate) asClient(roots *x509.CertPool) *tls.Config {
	return &tls.Config{RootCAs: roots, GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &c.Certificate, nil }}
}

func trusting(t *testing.T, bundle []byte) *x509.CertPool {
	t.Helper()
	pool, err := certutil.NewPoolFromBytes(bundle)
	must(t, err)
	return pool
}

// askOverTLS makes a request, since in TLS 1.3 a client learns only after the handshake that it was refused.
func askOverTLS(ctx context.Context, host string, port int, config *tls.Config) error {
	conn, err := (&kafkago.Dialer{TLS: config, Timeout: 10 * time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(10 * time.Second)); err != nil {
		return err
	}
	_, err = conn.ApiVersions()
	return err
}

func secretManifest(name string, data map[string][]byte) string {
	encoded, _ := json.Marshal(data) // Bytes always encode.
	return fmt.Sprintf("apiVersion: v1\nkind: Secret\nmetadata: {name: %s}\ndata: %s\n---\n", name, encoded)
}

func secretData(t *testing.T, c *cluster.Cluster, name string) map[string][]byte {
	t.Helper()
	var secret corev1.Secret
	must(t, kube.Get(t.Context(), c.Key(name), &secret))
	return secret.Data
}
