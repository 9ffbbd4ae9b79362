package render

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// DefaultZooKeeperVersion is the Kafka version of a new cluster on ZooKeeper that names none.
const DefaultZooKeeperVersion = "3.9.2"

const zookeeperMount = "/var/lib/zookeeper"

var zookeeperPorts = []port{
	{"tcp-clients", names.ZooKeeperClientPort}, {"tcp-clustering", names.ZooKeeperQuorumPort}, {"tcp-election", names.ZooKeeperElectionPort},
}

// zookeeperLoggers quieten what would log an error for each of the kubelet's probes, and three lines for each of ours.
var zookeeperLoggers = map[string]string{
	"log4j.logger.org.apache.zookeeper.server.NettyServerCnxnFactory":          "FATAL",
	"log4j.logger.org.apache.zookeeper.server.NettyServerCnxn":                 "WARN",
	"log4j.logger.org.apache.zookeeper.server.auth.X509AuthenticationProvider": "WARN",
}

// WantedPhase is where a spec says that the metadata is to be. Strimzi lets the section for ZooKeeper linger in one that
// says it is for KRaft.
func WantedPhase(kafka *strimzi.Kafka) layout.Phase {
	if kafka.Spec.ZooKeeper != nil && !strings.EqualFold(strings.TrimSpace(kafka.Annotations[names.AnnotationKRaft]), "enabled") {
		return layout.PhaseZooKeeper
	}
	return layout.PhaseKRaft
}

// RunsZooKeeper reports whether a spec's section for ZooKeeper counts: it asks for one, or the cluster has one still.
func RunsZooKeeper(kafka *strimzi.Kafka) bool {
	return WantedPhase(kafka).HasEnsemble() || kafka.Spec.ZooKeeper != nil && layout.Phase(kafka.Status.KafkaMetadataState).HasEnsemble()
}

// Ensemble is the pool of ZooKeeper's nodes, and is nil under KRaft.
func (c *Cluster) Ensemble() *layout.Pool {
	if i := slices.IndexFunc(c.Pools, func(pool layout.Pool) bool { return pool.IsEnsemble() }); i >= 0 {
		return &c.Pools[i]
	}
	return nil
}

func (c *Cluster) zookeeper() *strimzi.ZooKeeper { return section(c.Kafka.Spec.ZooKeeper) }

// of returns the cluster as a pool's pods see it. For the ensemble, spec.zookeeper takes the place of spec.kafka.
func (c *Cluster) of(pool *layout.Pool) *Cluster {
	if !pool.IsEnsemble() {
		return c
	}
	spec, kafka, seen := c.zookeeper(), *c.Kafka, *c
	kafka.Spec.Kafka = strimzi.Nodes{
		Image: cmp.Or(spec.Image, c.spec().Image), LivenessProbe: spec.LivenessProbe, ReadinessProbe: spec.ReadinessProbe,
		Logging: spec.Logging, JMXOptions: spec.JMXOptions,
	}
	if section(spec.MetricsConfig).Type == ExporterType { // ZooKeeper cannot load a reporter of Kafka's.
		kafka.Spec.Kafka.MetricsConfig = spec.MetricsConfig
	}
	seen.Kafka, seen.Logging, seen.Metrics = &kafka, c.ZooKeeperLogging, c.ZooKeeperMetrics
	return &seen
}

func (c *Cluster) zookeeperName() string { return c.Kafka.Name + "-" + names.ZooKeeper }

func (c *Cluster) zookeeperPolicyName() string { return c.Kafka.Name + "-network-policy-zookeeper" }

func (c *Cluster) zookeeperClientService() string { return c.zookeeperName() + "-client" }

func (c *Cluster) zookeeperSelector() map[string]string {
	return merge(Selector(c.Kafka.Name, ""), map[string]string{"strimzi.io/name": c.zookeeperName()})
}

// asZooKeeper relabels an object, so that nothing that selects Kafka's pods selects the ensemble's.
func (c *Cluster) asZooKeeper(meta metav1.ObjectMeta) metav1.ObjectMeta {
	maps.Copy(meta.Labels, c.zookeeperSelector())
	meta.Labels[names.LabelComponent] = names.ZooKeeper
	if meta.Labels["app.kubernetes.io/name"] == "kafka" {
		meta.Labels["app.kubernetes.io/name"] = names.ZooKeeper
	}
	return meta
}

// zookeeperPlan leaves out the members, so that a change of size restarts nobody.
func (c *Cluster) zookeeperPlan(n Node) launch.Plan {
	data := path.Join(zookeeperMount, "data")
	// A restart is the only way to change any of these, so the user's are among the settings and not the live config.
	plan := launch.Plan{NodeID: n.ID + 1, Mode: launch.ModeEnsemble, LogDirs: []string{data}, Files: map[string]string{}}
	plan.Settings = merge(map[string]string{
		"tickTime": "2000", "initLimit": "5", "syncLimit": "2", "autopurge.purgeInterval": "1", "admin.enableServer": "false",
		// A member's name appears only after it has started, and its address changes with each pod.
		"quorumListenOnAllIPs": "true", "electionPortBindRetry": "0", "fastleader.maxNotificationInterval": "2000",
		// ZooKeeper checks a peer by reverse DNS, which names the cluster's domain or a Service. Only this cluster's CA is trusted.
		"ssl.quorum.hostnameVerification": "false",
	}, settings.ZooKeeper(c.zookeeper().Config), map[string]string{
		"dataDir": data, "secureClientPort": strconv.Itoa(names.ZooKeeperClientPort),
		"standaloneEnabled": "false", "reconfigEnabled": "true", "4lw.commands.whitelist": "conf,mntr,ruok,srvr",
		"serverCnxnFactory": "org.apache.zookeeper.server.NettyServerCnxnFactory", "sslQuorum": "true",
		"X509AuthenticationProvider.superUser": operatorPrincipal,
	})
	if c.Takeover != nil {
		plan.Settings["4lw.commands.whitelist"] += ",stat" // Strimzi finds the leader with it, to restart that last.
		// Strimzi's list of members gives each this port. A member that hears the list and has no such port stops voting.
		plan.Settings["clientPortAddress"], plan.Settings["clientPort"] = "127.0.0.1", "12181"
	}
	for _, prefix := range []string{"ssl.", "ssl.quorum."} {
		plan.Settings[prefix+"clientAuth"] = "need"
		pemStores(plan.Settings, prefix+"keyStore.", prefix+"trustStore.")
	}
	c.java(&plan, n)
	return plan
}

func pemStores(server map[string]string, keyStore, trustStore string) {
	server[keyStore+"type"], server[keyStore+"location"] = "PEM", path.Join(launch.CertsDir, launch.KeyStore)
	server[trustStore+"type"], server[trustStore+"location"] = "PEM", path.Join(launch.CertsDir, launch.ClusterTrustStore)
}

// useZooKeeper turns a KRaft broker's plan into one for ZooKeeper.
func (c *Cluster) useZooKeeper(plan *launch.Plan) {
	plan.Mode = launch.ModeZooKeeperBroker
	server := plan.Settings
	server["broker.id"], server["broker.id.generation.enable"] = server["node.id"], "false"
	maps.DeleteFunc(server, func(key, _ string) bool {
		return key == "node.id" || key == "process.roles" || key == "metadata.log.dir" || strings.HasPrefix(key, "controller.")
	})
	if c.Takeover != nil {
		server["control.plane.listener.name"] = ControlPlaneListener
	} else {
		maps.DeleteFunc(server, func(key, _ string) bool { return strings.HasPrefix(key, ListenerPrefix(ControlPlaneListener)) })
		server["listener.security.protocol.map"] = strings.TrimPrefix(server["listener.security.protocol.map"], ControlPlaneListener+":SSL,")
	}
	c.reachZooKeeper(server)
	if server[keyAuthorizer] == standardAuthorizer {
		server[keyAuthorizer] = "kafka.security.authorizer.AclAuthorizer"
	}
	if c.HeldProtocol != "" {
		server[versions.KeyProtocol] = c.HeldProtocol
	}
}

func (c *Cluster) reachZooKeeper(server map[string]string) {
	server["zookeeper.connect"] = c.serviceHost(c.zookeeperClientService()) + ":" + strconv.Itoa(names.ZooKeeperClientPort)
	server["zookeeper.ssl.client.enable"] = "true"
	server["zookeeper.clientCnxnSocket"] = "org.apache.zookeeper.ClientCnxnSocketNetty"
	pemStores(server, "zookeeper.ssl.keystore.", "zookeeper.ssl.truststore.")
}

// members is what a member with an empty disk starts from.
func (c *Cluster) members(pool *layout.Pool) string {
	var lines strings.Builder
	for _, id := range pool.IDs {
		lines.WriteString(zookeeper.Server(c.Kafka.Namespace, c.Kafka.Name, id) + "\n")
	}
	return lines.String()
}

func (c *Cluster) zookeeperServices() []*corev1.Service {
	templates := &c.zookeeper().Template
	client := c.ownService(c.zookeeperClientService(), section(templates.ClientService), zookeeperPorts[0])
	nodes := c.ownService(names.ZooKeeperNodesService(c.Kafka.Name), section(templates.NodesService), zookeeperPorts...)
	nodes.Spec.ClusterIP, nodes.Spec.PublishNotReadyAddresses = corev1.ClusterIPNone, true
	if c.zookeeper().JMXOptions != nil {
		nodes.Spec.Ports = append(nodes.Spec.Ports, jmxPort.ofService())
	}
	services := []*corev1.Service{client, nodes}
	for _, service := range services {
		service.ObjectMeta, service.Spec.Selector = c.asZooKeeper(service.ObjectMeta), c.zookeeperSelector()
	}
	return services
}

// ZooKeeperAccount returns the identity of the ensemble's pods, which has no RBAC permissions.
func (c *Cluster) ZooKeeperAccount() *corev1.ServiceAccount {
	return &corev1.ServiceAccount{ObjectMeta: c.asZooKeeper(Meta(c.Kafka, c.zookeeperName(), section(c.zookeeper().Template.ServiceAccount).Metadata))}
}

// ZooKeeperPolicy lets in the members, and to the client port also the brokers and Ballast.
func (c *Cluster) ZooKeeperPolicy() *networkingv1.NetworkPolicy {
	members := metav1.LabelSelector{MatchLabels: c.zookeeperSelector()}
	peers := []networkingv1.NetworkPolicyPeer{
		{PodSelector: &members}, {PodSelector: &metav1.LabelSelector{MatchLabels: Selector(c.Kafka.Name, "")}}, c.ballastPeer(),
	}
	rules := []networkingv1.NetworkPolicyIngressRule{
		ingressRule(names.ZooKeeperClientPort, peers), ingressRule(names.ZooKeeperQuorumPort, peers[:1]), ingressRule(names.ZooKeeperElectionPort, peers[:1]),
	}
	for _, p := range c.of(c.Ensemble()).sidePorts() {
		rules = append(rules, ingressRule(p.number, nil))
	}
	return &networkingv1.NetworkPolicy{
		ObjectMeta: c.asZooKeeper(Meta(c.Kafka, c.zookeeperPolicyName())),
		Spec:       networkingv1.NetworkPolicySpec{PodSelector: members, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}, Ingress: rules},
	}
}

func ingressRule(number int32, from []networkingv1.NetworkPolicyPeer) networkingv1.NetworkPolicyIngressRule {
	ports := []networkingv1.NetworkPolicyPort{{Protocol: new(corev1.ProtocolTCP), Port: new(intstr.FromInt32(number))}}
	return networkingv1.NetworkPolicyIngressRule{Ports: ports, From: from}
}
