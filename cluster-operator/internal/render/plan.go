package render

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Kafka's names for the listeners that only nodes and Ballast use.
const (
	ControlPlaneListener = "CONTROLPLANE-9090"
	ReplicationListener  = "REPLICATION-9091"
)

const operatorPrincipal = "CN=cluster-operator,O=io.strimzi"

// ListenerName is Kafka's name for a user's listener.
func ListenerName(l *strimzi.Listener) string {
	return fmt.Sprintf("%s-%d", strings.ToUpper(l.Name), l.Port)
}

func mountPath(volume string) string { return "/var/lib/kafka/" + volume }

func logDir(volume layout.Volume, n Node) string {
	return fmt.Sprintf("%s/kafka-log%d", mountPath(volume.Name), n.ID)
}

// Plan returns how a node starts. The error says which of its addresses is not known yet.
func (c *Cluster) Plan(n Node) (launch.Plan, error) {
	if n.Pool.IsEnsemble() {
		return c.of(n.Pool).zookeeperPlan(n), nil
	}
	plan := launch.Plan{NodeID: n.ID, Config: settings.Kafka(c.spec().Config), Files: map[string]string{}}
	for _, volume := range layout.Volumes(n.Pool.Spec.Storage) {
		plan.LogDirs = append(plan.LogDirs, logDir(volume, n))
	}
	var roles, voters []string
	for _, role := range n.Pool.Spec.Roles {
		roles = append(roles, string(role))
	}
	for _, voter := range c.Nodes() {
		if voter.Controller {
			voters = append(voters, fmt.Sprintf("%d@%s:%d", voter.ID, c.host(voter), names.ControlPlanePort))
		}
	}
	plan.Settings = map[string]string{
		"node.id":                   strconv.Itoa(int(n.ID)),
		"process.roles":             strings.Join(roles, ","),
		"controller.quorum.voters":  strings.Join(voters, ","),
		"controller.listener.names": ControlPlaneListener,
		"log.dirs":                  strings.Join(plan.LogDirs, ","),
		"metadata.log.dir":          logDir(layout.MetadataVolume(n.Pool.Spec.Storage), n),
		// A reloaded certificate may drop a name, or come from another issuer.
		"ssl.allow.dn.changes":  "true",
		"ssl.allow.san.changes": "true",
	}
	if plan.DynamicQuorum = c.Quorum.Dynamic; plan.DynamicQuorum {
		delete(plan.Settings, "controller.quorum.voters")
	}
	if err := c.listen(&plan, n); err != nil {
		return plan, err
	}
	c.authorize(&plan)
	c.report(&plan)
	c.tier(&plan, n)
	c.shareQuotas(&plan, n)
	if !n.Broker {
		maps.DeleteFunc(plan.Config, func(key, _ string) bool { return settings.BrokerOnly(key) })
	}
	if rack := c.spec().Rack; rack != nil && n.Broker {
		plan.RackLabel = c.rackLabel(n)
		if plan.RackLabel == "" {
			plan.RackVariable = rack.EnvVarName
		}
	}
	switch c.mode(n) {
	case layout.OnZooKeeper:
		c.useZooKeeper(&plan)
	case layout.OnBoth:
		c.useBoth(&plan, n)
	case layout.OnKRaft:
	}
	c.java(&plan, n)
	c.shareLogins(&plan, n)
	return plan, nil
}

func (c *Cluster) rackLabel(n Node) string {
	if rack := c.spec().Rack; rack != nil && n.Broker && rack.Type != "environment-variable" {
		return rack.TopologyKey
	}
	return ""
}

func (c *Cluster) listenersByPort() []strimzi.Listener {
	return slices.SortedFunc(slices.Values(c.spec().Listeners), func(a, b strimzi.Listener) int { return cmp.Compare(a.Port, b.Port) })
}

func (c *Cluster) listen(plan *launch.Plan, n Node) error {
	server := plan.Settings
	var listeners, advertised []string
	protocols := []string{ControlPlaneListener + ":SSL"}
	open := func(name string, port int32, at strimzi.Address) {
		listeners = append(listeners, fmt.Sprintf("%s://:%d", name, port))
		hostPort := fmt.Sprintf("%s:%d", at.Host, at.Port)
		if net.ParseIP(at.Host) != nil {
			hostPort = net.JoinHostPort(at.Host, strconv.Itoa(int(at.Port)))
		}
		advertised = append(advertised, name+"://"+hostPort)
	}
	secure(server, ControlPlaneListener, launch.KeyStore, launch.ClusterTrustStore)
	if c.hasControlPlane(n) {
		open(ControlPlaneListener, names.ControlPlanePort, strimzi.Address{Host: c.host(n), Port: names.ControlPlanePort})
	}
	if n.Controller && !versions.AdvertisesControllers(c.Version) {
		advertised = nil
	}
	if n.Broker {
		open(ReplicationListener, names.ReplicationPort, strimzi.Address{Host: c.host(n), Port: names.ReplicationPort})
		secure(server, ReplicationListener, launch.KeyStore, launch.ClusterTrustStore)
		protocols = append(protocols, ReplicationListener+":SSL")
		server["inter.broker.listener.name"] = ReplicationListener
		for _, l := range c.listenersByPort() {
			address, err := c.Advertised(&l, n)
			if err != nil {
				return err
			}
			open(ListenerName(&l), l.Port, address)
			protocols = append(protocols, ListenerName(&l)+":"+configure(plan, &l))
		}
	}
	server["listeners"] = strings.Join(listeners, ",")
	if len(advertised) > 0 {
		server["advertised.listeners"] = strings.Join(advertised, ",")
	}
	server["listener.security.protocol.map"] = strings.Join(protocols, ",")
	return nil
}

// ListenerPrefix starts the keys of Kafka's settings for one listener.
func ListenerPrefix(name string) string { return "listener.name." + strings.ToLower(name) + "." }

// configure adds a user's listener's settings, and returns its security protocol.
func configure(plan *launch.Plan, l *strimzi.Listener) string {
	server, prefix, protocol, authentication := plan.Settings, ListenerPrefix(ListenerName(l)), "PLAINTEXT", section(l.Authentication).Type
	if l.TLS {
		keys, trust := launch.KeyStore, ""
		if l.Configuration.BrokerCertChainAndKey != nil {
			keys = launch.ListenerKeyStore(l.Name)
		}
		if authentication == strimzi.AuthenticationTLS {
			trust = launch.ClientsTrustStore
		}
		secure(server, ListenerName(l), keys, trust)
		protocol = "SSL"
	}
	own, sasl := login(l)
	for key, value := range own.Settings {
		server[prefix+key] = value
	}
	if own.addSecrets(plan, "", prefix); sasl {
		protocol = "SASL_" + protocol
	}
	if limit := l.Configuration.MaxConnections; limit != nil {
		server[prefix+"max.connections"] = strconv.Itoa(int(*limit))
	}
	if limit := l.Configuration.MaxConnectionCreationRate; limit != nil {
		server[prefix+"max.connection.creation.rate"] = strconv.Itoa(int(*limit))
	}
	return protocol
}

// secure turns on TLS for a listener and, with a trust store, requires clients' certificates.
func secure(server map[string]string, listener, keyStore, trustStore string) {
	prefix := ListenerPrefix(listener) + "ssl."
	server[prefix+"keystore.type"], server[prefix+"keystore.location"] = "PEM", path.Join(launch.CertsDir, keyStore)
	if trustStore != "" {
		server[prefix+"truststore.type"], server[prefix+"truststore.location"] = "PEM", path.Join(launch.CertsDir, trustStore)
		server[prefix+"client.auth"] = "required"
	}
}
