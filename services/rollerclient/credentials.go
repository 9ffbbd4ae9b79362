package rollerclient

import (
	"context"
	"fmt"
	"net"
	"os"
	"strings"

	"google.golang.org/grpc/credentials"
	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/names"
)

// publishedCA reads the roller's CAs for each handshake. Handshakes are rare, and a mounted copy would lag by a minute.
type publishedCA struct {
	credentials.TransportCredentials
	reader    client.Reader
	namespace string
}

func (p publishedCA) Clone() credentials.TransportCredentials { return p }

func (p publishedCA) ClientHandshake(ctx context.Context, authority string, conn net.Conn) (net.Conn, credentials.AuthInfo, error) {
	key := client.ObjectKey{Namespace: p.namespace, Name: names.RollerCAConfigMap}
	var published corev1.ConfigMap
	if err := p.reader.Get(ctx, key, &published); err != nil {
		return nil, nil, fmt.Errorf("reading the roller's CA: %w", err)
	}
	roots, err := certutil.NewPoolFromBytes([]byte(published.Data[names.RollerCAKey]))
	if err != nil {
		return nil, nil, fmt.Errorf("the roller has published no CA in ConfigMap %s: %w", key, err)
	}
	return credentials.NewClientTLSFromCert(roots, "").ClientHandshake(ctx, authority, conn)
}

// tokenFile is read for each call, because the kubelet replaces the token before it expires.
type tokenFile string

func (tokenFile) RequireTransportSecurity() bool { return true }

func (f tokenFile) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	token, err := os.ReadFile(string(f))
	if err != nil {
		return nil, fmt.Errorf("reading the token for the roller: %w", err)
	}
	return map[string]string{"authorization": "Bearer " + strings.TrimSpace(string(token))}, nil
}
