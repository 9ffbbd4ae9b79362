package certificates

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"maps"
	"net"
	"strconv"

	"github.com/twmb/franz-go/pkg/kmsg"
	certutil "k8s.io/client-go/util/cert"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

var errOutdated = errors.New("it still has the earlier certificates")

// served returns nil if each of a broker's TLS ports shows what its Secret holds, and errOutdated if one is seen not to.
func served(ctx context.Context, dialer *kafka.Dialer, pod string, listeners []strimzi.Listener, secret map[string][]byte) error {
	host := names.PodHost(dialer.Namespace, dialer.Cluster, pod)
	// First, as a listener that drops packets uses up the time.
	if err := handshake(ctx, dialer, host, names.ReplicationPort, secret[launch.KeyStore], nil); err != nil {
		return err
	}
	for _, l := range listeners {
		if !l.TLS {
			continue
		}
		keyStore, trustStore := secret[launch.KeyStore], []byte(nil)
		if l.Configuration.BrokerCertChainAndKey != nil {
			keyStore = secret[launch.ListenerKeyStore(l.Name)]
		}
		if l.Authentication != nil && l.Authentication.Type == strimzi.AuthenticationTLS {
			trustStore = secret[launch.ClientsTrustStore]
		}
		if err := handshake(ctx, dialer, host, int(l.Port), keyStore, trustStore); err != nil {
			return err
		}
	}
	return nil
}

// handshake compares the certificate that a port shows, and the CAs whose clients it asks for, with these stores.
func handshake(ctx context.Context, dialer *kafka.Dialer, host string, port int, keyStore, trustStore []byte) error {
	want, err := certutil.ParseCertsPEM(keyStore)
	if err != nil {
		return fmt.Errorf("port %d has no certificate yet: %w", port, err)
	}
	socket, err := dialer.Connect(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if err != nil {
		return err
	}
	defer socket.Close()
	var seen, same bool
	accepted := map[string]bool{}
	err = tls.Client(socket, &tls.Config{
		ServerName: host,
		// Nothing is sent, and the one certificate that will do is compared byte by byte.
		InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			seen, same = true, state.PeerCertificates[0].Equal(want[0])
			return nil
		},
		GetClientCertificate: func(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
			for _, name := range request.AcceptableCAs {
				accepted[string(name)] = true
			}
			return &tls.Certificate{}, nil
		},
	}).HandshakeContext(ctx)
	if !seen { // A later error is the port's refusal of a client that has no certificate.
		return fmt.Errorf("port %d: %w", port, err)
	}
	// Java leaves the list of CAs out when it is too long.
	if cas, _ := certutil.ParseCertsPEM(trustStore); len(cas) > 0 && len(accepted) > 0 {
		wanted := map[string]bool{}
		for _, ca := range cas {
			wanted[string(ca.RawSubject)] = true
		}
		same = same && maps.Equal(accepted, wanted)
	}
	if !same {
		return fmt.Errorf("port %d: %w", port, errOutdated)
	}
	return nil
}

// askToReload makes a broker read again every key and trust store whose file has changed. Any write to its own dynamic
// configuration does that, so this deletes a key that is not set, and leaves nothing behind.
func askToReload(ctx context.Context, dialer *kafka.Dialer, pod string) (reached bool, _ error) {
	id, err := names.NodeID(pod)
	if err != nil {
		return false, err
	}
	conn, err := dialer.Dial(ctx, pod, names.ReplicationPort)
	if err != nil {
		return false, err
	}
	defer conn.Close()
	request := kmsg.NewPtrIncrementalAlterConfigsRequest()
	request.Resources = []kmsg.IncrementalAlterConfigsRequestResource{{
		ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: strconv.Itoa(int(id)),
		Configs: []kmsg.IncrementalAlterConfigsRequestResourceConfig{{
			Name: render.ListenerPrefix(render.ReplicationListener) + "ssl.keystore.location", Op: kmsg.IncrementalAlterConfigOpDelete,
		}},
	}}
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return false, err
	}
	for _, result := range reply.Resources {
		if result.ErrorCode != 0 {
			return true, fmt.Errorf("asking for a reload: %w", kafka.Error(result.ErrorCode, ptr.Deref(result.ErrorMessage, "")))
		}
	}
	return true, nil
}
