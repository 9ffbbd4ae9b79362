package webhook

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"strings"

	"k8s.io/client-go/util/cert"
)

// Trust tells the API server from other callers. The zero value takes everyone for the API server, since that presents
// a client certificate to webhooks only where the cluster's administrator has given it one.
type Trust struct {
	roots *x509.CertPool
	name  string
}

// NewTrust requires a client certificate from one of the CAs, if there are any. The name matters because the CA is often
// the cluster's, which also signs for every kubelet and user.
func NewTrust(caPEM, commonName string) (Trust, error) {
	if strings.TrimSpace(caPEM) == "" {
		return Trust{}, nil
	}
	roots, err := cert.NewPoolFromBytes([]byte(strings.TrimPrefix(caPEM, "\ufeff")))
	if err != nil {
		return Trust{}, fmt.Errorf("--client-ca takes certificates as PEM text, and not a file's name: %w", err)
	}
	if commonName = strings.TrimSpace(commonName); commonName == "" {
		return Trust{}, errors.New("set --client-name to the common name in the API server's client certificate")
	}
	return Trust{roots, commonName}, nil
}

// Check says why the call that ctx belongs to is not the API server's, or returns nil.
func (t Trust) Check(ctx context.Context) error {
	if t.roots == nil {
		return nil
	}
	return t.verify(chain(ctx))
}

func (t Trust) verify(chain []*x509.Certificate) error {
	if len(chain) == 0 {
		return errors.New("the webhook was called without a client certificate")
	}
	options := x509.VerifyOptions{Roots: t.roots, Intermediates: x509.NewCertPool(), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}}
	for _, intermediate := range chain[1:] {
		options.Intermediates.AddCert(intermediate)
	}
	name := chain[0].Subject.CommonName
	if _, err := chain[0].Verify(options); err != nil {
		return fmt.Errorf("the client certificate of %q is not trusted: %w", name, err)
	}
	if name != t.name {
		return fmt.Errorf("the client certificate is that of %q, and not of %q", name, t.name)
	}
	return nil
}

// Presented describes the caller's certificate, unverified, so that an administrator can find out what to trust.
func Presented(ctx context.Context) string {
	certificates := chain(ctx)
	if len(certificates) == 0 {
		return "none"
	}
	return fmt.Sprintf("%.200s, issued by %.200s", certificates[0].Subject, certificates[0].Issuer)
}

type connectionKey struct{}

// withConnection keeps the connection, since the HTTP server does not know a lingeringConn's handshake.
func withConnection(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, conn)
}

func chain(ctx context.Context) []*x509.Certificate {
	if conn, ok := ctx.Value(connectionKey{}).(lingeringConn); ok {
		return conn.ConnectionState().PeerCertificates
	}
	return nil
}
