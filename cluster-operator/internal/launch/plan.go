// Package launch is the agreement between the operator and ballast-start, which starts Kafka in a pod. Plans are stored
// and hashed, so a field may be added, with omitempty, but never changed.
package launch

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// Directories of the Kafka container.
const (
	BinDir     = "/opt/ballast/bin"
	CertsDir   = "/opt/ballast/certs"
	PodInfoDir = "/opt/ballast/pod"
	ConfigDir  = "/opt/kafka/custom-config"
	ScratchDir = "/tmp"
)

// ServerConfig is the file in ScratchDir that has all of a node's settings.
const ServerConfig = "strimzi.properties"

// KeyWorkerRack is the setting that holds the rack of a worker of Kafka Connect.
const KeyWorkerRack = "consumer.client.rack"

// PluginsContainer is the init container that unpacks a worker's plugins. Like the first, it has Ballast's own image.
const PluginsContainer = "ballast-plugins"

// Keys of a node's ConfigMap.
const (
	KeyClusterID       = "cluster.id"
	KeyMetadataVersion = "metadata.version"
	// KeyControllers lists where to look for a dynamic quorum. KeyFounders is empty unless this node may help to form it.
	KeyControllers  = "quorum.controllers"
	KeyFounders     = "quorum.founders"
	KeyServerConfig = "server.config"
	// KeyMembers lists an ensemble, for a member with an empty disk.
	KeyMembers = "zookeeper.members"
	// KeyCopyFirst, while it is there, keeps a member of ZooKeeper with an empty disk from voting until it has the data.
	KeyCopyFirst = "zookeeper.copy-first"
	// KeyRolledBack, while it is there, has a broker that starts on ZooKeeper alone drop what it has from KRaft.
	KeyRolledBack = "migration.rolled-back"
	// KeyUsed holds Used as JSON.
	KeyUsed = "used-volumes.json"
	// KeyNoFormatting, while it is there, says why no empty volume may be formatted.
	KeyNoFormatting = "no-formatting"
	// KeyGuard is there in a cluster that was taken over, for as long as the ConfigMap is Ballast's.
	KeyGuard  = "ballast"
	KeyLog4j2 = "log4j2.properties"
	// KeyMetrics holds the exporter's rules, unless they are among the plan's Files under the same name.
	KeyMetrics = "metrics-config.yaml"
)

// Files in PodInfoDir. They are empty until the operator has annotated the scheduled pod.
const (
	FileRack          = "rack"
	FileNodeAddresses = "node-addresses"
)

// Keys of a node's Secret, all PEM. A key store is a PKCS #8 key followed by its chain.
const (
	KeyStore          = "keystore.pem"
	ClusterTrustStore = "cluster-ca.crt"
	ClientsTrustStore = "clients-ca.crt"
)

// ListenerKeyStore is the key of a node's Secret for a listener with the user's own certificate.
func ListenerKeyStore(listener string) string { return "listener-" + listener + ".pem" }

// Exporter is the JMX Prometheus exporter, at the root of the helper image and then in BinDir.
const Exporter = "jmx_prometheus_javaagent.jar"

// RecordKey is the key of a node's ConfigMap that holds a revision: a JSON object whose "plan" is a Plan.
func RecordKey(revision string) string { return "revision-" + revision + ".json" }

// Mode is what a node runs, if not a KRaft node.
type Mode string

// The modes.
const (
	ModeEnsemble        Mode = "zookeeper"
	ModeZooKeeperBroker Mode = "zookeeper-broker"
	ModeConnect         Mode = "connect"
)

// Plan is how one revision of one node starts.
type Plan struct {
	NodeID int32 `json:"nodeId"`
	Mode   Mode  `json:"mode,omitempty"`
	// DynamicQuorum says that the node finds the quorum through KeyControllers.
	DynamicQuorum bool `json:"dynamicQuorum,omitempty"`
	// Settings are the Kafka settings that Ballast decides, and Config the user's.
	Settings map[string]string `json:"settings"`
	Config   map[string]string `json:"config,omitempty"`
	LogDirs  []string          `json:"logDirs"`
	JVM      []string          `json:"jvm,omitempty"`
	// Files are written to ScratchDir.
	Files map[string]string `json:"files,omitempty"`
	// RackLabel is the node label, or RackVariable the environment variable, that holds the rack.
	RackLabel    string `json:"rackLabel,omitempty"`
	RackVariable string `json:"rackVariable,omitempty"`
	// Secrets are put together in the pod. SecretsDigest stands for their values, where a new one needs a restart.
	Secrets       []Secret `json:"secrets,omitempty"`
	SecretsDigest string   `json:"secretsDigest,omitempty"`
	// Libraries are folders of BinDir, whose jars come after Kafka's own.
	Libraries []string `json:"libraries,omitempty"`
	// ReadsClassPath adds, after those, the jars of the variable CLASSPATH.
	ReadsClassPath bool `json:"readsClassPath,omitempty"`
	// Plugins names the list of files that a worker's init container unpacks.
	Plugins string `json:"plugins,omitempty"`
}

// Clone returns a plan that shares nothing with this one.
func (p *Plan) Clone() Plan {
	clone := *p
	clone.Settings, clone.Config, clone.Files = maps.Clone(p.Settings), maps.Clone(p.Config), maps.Clone(p.Files)
	clone.LogDirs, clone.JVM = slices.Clone(p.LogDirs), slices.Clone(p.JVM)
	return clone
}

// Placement is what is known only once the pod has a node.
type Placement struct {
	Rack string
	// NodeAddresses are TYPE=ADDRESS pairs, separated by commas.
	NodeAddresses string
}

// NodeAddress stands, in advertised.listeners, for the node's address of the preferred type.
func NodeAddress(preferred string) string { return "{node:" + preferred + "}" }

var nodeAddress = regexp.MustCompile(`\{node:\w*\}`)

const advertised = "advertised.listeners"

// NeedsNodeAddress reports whether a listener advertises the node's address.
func (p *Plan) NeedsNodeAddress() bool { return nodeAddress.MatchString(p.Settings[advertised]) }

// Server returns all of Kafka's settings.
func (p *Plan) Server(at Placement) map[string]string {
	server := map[string]string{}
	maps.Copy(server, p.Config)
	maps.Copy(server, p.Settings)
	if at.Rack != "" && p.Mode == ModeConnect {
		server[KeyWorkerRack] = at.Rack
	} else if at.Rack != "" {
		server["broker.rack"] = at.Rack
	}
	if at.NodeAddresses != "" {
		server[advertised] = nodeAddress.ReplaceAllStringFunc(server[advertised], func(placeholder string) string {
			host := PickAddress(at.NodeAddresses, placeholder[len("{node:"):len(placeholder)-1])
			if strings.Contains(host, ":") {
				return "[" + host + "]"
			}
			return host
		})
	}
	return server
}

// PickAddress chooses among Placement.NodeAddresses: the preferred type, or else the first in Strimzi's order.
func PickAddress(addresses, preferred string) string {
	for _, kind := range []string{preferred, "ExternalDNS", "ExternalIP", "InternalDNS", "InternalIP", "Hostname"} {
		for pair := range strings.SplitSeq(addresses, ",") {
			if address, ok := strings.CutPrefix(pair, kind+"="); ok {
				return address
			}
		}
	}
	return ""
}

// Properties writes a Java properties file from which each key and value is read back exactly.
func Properties(values map[string]string) string {
	var file strings.Builder
	for _, key := range slices.Sorted(maps.Keys(values)) {
		escape(&file, key, " =:#!")
		file.WriteByte('=')
		if strings.HasPrefix(values[key], " ") {
			file.WriteByte('\\')
		}
		escape(&file, values[key], "")
		file.WriteByte('\n')
	}
	return file.String()
}

// escape writes only ASCII, since Java reads the file as ISO 8859-1.
func escape(file *strings.Builder, text, special string) {
	for _, unit := range utf16.Encode([]rune(text)) {
		switch r := rune(unit); {
		case r < ' ' || r > '~':
			fmt.Fprintf(file, `\u%04x`, unit)
		case r == '\\' || strings.ContainsRune(special, r):
			file.WriteByte('\\')
			fallthrough
		default:
			file.WriteRune(r)
		}
	}
}
