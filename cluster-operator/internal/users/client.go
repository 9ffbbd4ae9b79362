package users

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// The keys of a user's Secret that say how to connect.
const (
	BootstrapKey  = "bootstrap.servers"
	ClusterCAKey  = "cluster-ca.crt"
	PropertiesKey = "client.properties"
)

// ErrNoAddress is for a listener that is still being made.
var ErrNoAddress = errors.New("has no address yet")

// Credentials are a user's: a JAAS configuration, or a certificate's chain and its PKCS #8 key as PEM.
type Credentials struct{ JAAS, Chain, Key []byte }

// SCRAMCredentials takes the data that SetPassword returned.
func SCRAMCredentials(data map[string][]byte) Credentials { return Credentials{JAAS: data[jaasKey]} }

// ClientListener finds the listener that a user has asked for, which must take its kind of credentials.
func ClientListener(name, authentication string, listeners []strimzi.Listener) (strimzi.Listener, error) {
	if authentication != strimzi.AuthenticationTLS && authentication != strimzi.AuthenticationSCRAM {
		return strimzi.Listener{}, errors.New("only a user whose authentication is tls or scram-sha-512 has a Secret")
	}
	var fitting []string
	for _, l := range listeners {
		if l.Authentication == nil || l.Authentication.Type != authentication {
			continue
		}
		if l.Name == name {
			return l, nil
		}
		fitting = append(fitting, l.Name)
	}
	if len(fitting) == 0 {
		return strimzi.Listener{}, fmt.Errorf("the Kafka has no listener with authentication %s", authentication)
	}
	return strimzi.Listener{}, fmt.Errorf("%.80q is not a listener with authentication %s: write %s", name, authentication, strings.Join(fitting, " or "))
}

// ClientData is what a user's Secret gains for a listener. The properties name no file, so they work wherever they are put.
func ClientData(listener strimzi.Listener, statuses []strimzi.ListenerStatus, credentials Credentials) (map[string][]byte, error) {
	i := slices.IndexFunc(statuses, func(s strimzi.ListenerStatus) bool { return s.Name == listener.Name })
	if i < 0 || statuses[i].BootstrapServers == "" {
		return nil, fmt.Errorf("the listener %s %w", listener.Name, ErrNoAddress)
	}
	servers, protocol := statuses[i].BootstrapServers, "PLAINTEXT"
	data, properties := map[string][]byte{BootstrapKey: []byte(servers)}, map[string]string{"bootstrap.servers": servers}
	if listener.TLS {
		protocol = "SSL"
		if trusted := strings.Join(statuses[i].Certificates, "\n"); trusted != "" {
			data[ClusterCAKey] = []byte(trusted)
			properties["ssl.truststore.type"], properties["ssl.truststore.certificates"] = "PEM", trusted
		} else if listener.Configuration.BrokerCertChainAndKey == nil {
			return nil, fmt.Errorf("the listener %s %w", listener.Name, ErrNoAddress)
		}
	}
	if credentials.JAAS != nil {
		protocol = "SASL_" + protocol
		properties["sasl.mechanism"], properties["sasl.jaas.config"] = "SCRAM-SHA-512", string(credentials.JAAS)
	} else {
		properties["ssl.keystore.type"] = "PEM"
		properties["ssl.keystore.certificate.chain"], properties["ssl.keystore.key"] = string(credentials.Chain), string(credentials.Key)
	}
	properties["security.protocol"] = protocol
	data[PropertiesKey] = []byte(launch.Properties(properties))
	return data, nil
}
