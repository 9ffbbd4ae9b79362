// Package kafka talks to the nodes of a cluster one by one, with no cache and no routing between us and the answer.
//
// kafka-go's own Transport is not used: it answers Metadata from a cache that outlives the cluster, and it reports an
// offline replica as broker 0. Neither will do for a safety check.
package kafka

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"strconv"

	"github.com/ballast-kafka/ballast/services/names"
)

// Dialer connects to one cluster's nodes by mutual TLS.
type Dialer struct {
	Namespace string
	Cluster   string
	TLS       *tls.Config
	// Connect opens the TCP connection to a pod's host and port.
	Connect func(ctx context.Context, network, address string) (net.Conn, error)
	// Kept, if set, lets Look use its connections again.
	Kept *Kept
}

// NewDialer returns a Dialer with the identity in the data of the cluster's names.OperatorCerts Secret.
func NewDialer(namespace, cluster string, secret map[string][]byte) (*Dialer, error) {
	identity, err := tls.X509KeyPair(secret[names.OperatorCertKey], secret[names.OperatorKeyKey])
	if err != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", names.OperatorCerts(cluster), err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(secret[names.OperatorTrustKey]) {
		return nil, fmt.Errorf("reading Secret %s: %s holds no certificate", names.OperatorCerts(cluster), names.OperatorTrustKey)
	}
	return &Dialer{
		Namespace: namespace,
		Cluster:   cluster,
		TLS: &tls.Config{
			RootCAs:    roots,
			MinVersion: tls.VersionTLS12,
			// Sent even to a node that does not list its issuer, so that the refusal names the real fault.
			GetClientCertificate: func(*tls.CertificateRequestInfo) (*tls.Certificate, error) { return &identity, nil },
		},
		Connect: new(net.Dialer).DialContext,
	}, nil
}

// Dial connects to a pod's port and learns which API versions it speaks, so success means that the node answers now.
func (d *Dialer) Dial(ctx context.Context, pod string, port int) (*Conn, error) {
	config := d.TLS.Clone()
	config.ServerName = names.PodHost(d.Namespace, d.Cluster, pod)
	address := net.JoinHostPort(config.ServerName, strconv.Itoa(port))
	socket, err := d.Connect(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	conn, err := newConn(ctx, tls.Client(socket, config))
	if err != nil {
		_ = socket.Close()
		return nil, fmt.Errorf("connecting to %s: %w", address, err)
	}
	return conn, nil
}
