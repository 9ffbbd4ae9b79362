package render

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// KeyRebalanceDelay is for how long a group leaves a departed worker's tasks unassigned.
	KeyRebalanceDelay = "scheduled.rebalance.max.delay.ms"
	// SecretsProvider is the class that reads a Secret from the API server.
	SecretsProvider = "io.strimzi.kafka.KubernetesSecretConfigProvider"
	// ReporterType is the type of metricsConfig that uses Strimzi's metrics reporter.
	ReporterType = "strimziMetricsReporter"

	// mirroredFile has the secret settings of MirrorMaker's connectors, which are stored in Kafka and so only refer to it.
	mirroredFile   = "clusters.properties"
	clientReporter = "io.strimzi.kafka.metrics.prometheus.ClientMetricsReporter"
)

// clients are the prefixes under which a worker has settings for its own clients, and for those of its connectors.
var clients = []string{"", "producer.", "consumer.", "admin."}

// ForbiddenInWorker reports whether a setting is Ballast's to make.
func ForbiddenInWorker(key string) bool {
	own := []string{"ssl.", "sasl.", "security.", "listeners", "plugin.path", "rest.", "bootstrap.servers", "prometheus.metrics.reporter."}
	free := []string{"ssl.endpoint.identification.algorithm", "ssl.cipher.suites", "ssl.protocol", "ssl.enabled.protocols"}
	return !slices.Contains(free, key) && slices.ContainsFunc(own, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(key), prefix) })
}

// GroupSettings are those that a group's fields stand for, and are empty where the spec has no such field.
func GroupSettings(group strimzi.Group) map[string]string {
	return map[string]string{
		"group.id": group.GroupID, "config.storage.topic": group.ConfigStorageTopic,
		"status.storage.topic": group.StatusStorageTopic, "offset.storage.topic": group.OffsetStorageTopic,
	}
}

func usersSettings(client *strimzi.Client) map[string]string {
	given := settings.Texts(client.Config)
	maps.DeleteFunc(given, func(key, _ string) bool { return ForbiddenInWorker(key) })
	return given
}

// workerDefaults are Strimzi's, but for the delay: Kafka's five minutes pass even when the worker is back at once.
func (w *Workers) workerDefaults() map[string]string {
	group, converter := "connect-cluster", "org.apache.kafka.connect.json.JsonConverter"
	own := map[string]string{KeyRebalanceDelay: "0"}
	if w.Kind == roll.KindMirrorMaker {
		group, converter = "mirrormaker2-cluster", "org.apache.kafka.connect.converters.ByteArrayConverter"
		own["header.converter"] = converter
	}
	return merge(own, map[string]string{"key.converter": converter, "value.converter": converter}, GroupSettings(strimzi.Group{
		GroupID: group, ConfigStorageTopic: group + "-configs", StatusStorageTopic: group + "-status", OffsetStorageTopic: group + "-offsets",
	}))
}

// Plan returns how a worker starts. Only a restart changes a worker's settings, so none is in the plan's Config.
func (w *Workers) Plan(n Node) launch.Plan {
	c := w.AsKafka()
	plan := launch.Plan{NodeID: n.ID, Mode: launch.ModeConnect, Files: map[string]string{}, Plugins: w.Lock, SecretsDigest: w.SecretsDigest}
	server := merge(w.workerDefaults(), usersSettings(&w.Kafka), map[string]string{
		"bootstrap.servers": strings.TrimSpace(w.Kafka.BootstrapServers), "plugin.path": plugins.Dir,
		"listeners": fmt.Sprint("http://:", names.ConnectPort), "rest.advertised.port": strconv.Itoa(names.ConnectPort),
		"rest.advertised.host.name": names.WorkerHost(w.Owner.Namespace, w.Workers(), n.Name),
	})
	for key, value := range GroupSettings(w.Group) {
		server[key] = cmp.Or(value, server[key])
	}
	connection := ConnectionTo("worker", &w.Kafka)
	for _, prefix := range clients {
		// The user's own settings for the connectors' clients win.
		own := Connection{Secrets: maps.Clone(connection.Secrets), Files: connection.Files}
		maps.DeleteFunc(own.Secrets, func(key string, _ []launch.Piece) bool { return server[prefix+key] != "" })
		own.addSecrets(&plan, "", prefix)
		for key, value := range connection.Settings {
			server[prefix+key] = cmp.Or(server[prefix+key], value)
		}
	}
	classes := map[string]string{}
	for i := range w.Mirrored {
		cluster := &w.Mirrored[i]
		connection := ConnectionTo("cluster-"+cluster.Alias, &cluster.Client)
		connection.addSecrets(&plan, mirroredFile, cluster.Alias+".")
		classes[cluster.Alias] = fmt.Sprint(connection.Settings)
	}
	w.addProviders(server)
	w.addReporter(server)
	if rack := w.Spec.Rack; rack != nil {
		if plan.RackLabel = c.rackLabel(n); plan.RackLabel == "" {
			plan.RackVariable = rack.EnvVarName
		}
	}
	plan.Settings, plan.Libraries = server, launch.LibrariesFor(fmt.Sprint(classes, server))
	c.java(&plan, n)
	return plan
}

func addToList(server map[string]string, key, item string) {
	items := strings.FieldsFunc(server[key], func(r rune) bool { return r == ',' || r == ' ' })
	if !slices.Contains(items, item) {
		server[key] = strings.Join(append(items, item), ",")
	}
}

const builtInProviders = "org.apache.kafka.common.config.provider."

// providers are the config providers that Strimzi's pods have, and that manifests may therefore use.
var providers = []struct {
	name, class string
	readsFiles  bool
}{
	{"strimzienv", builtInProviders + "EnvVarConfigProvider", false},
	{"strimzifile", builtInProviders + "FileConfigProvider", true},
	{"strimzidir", builtInProviders + "DirectoryConfigProvider", true},
	{"strimzisecrets", SecretsProvider, false},
}

func (w *Workers) addProviders(server map[string]string) {
	defined := providers
	if !w.FromStrimzi { // It needs a library, and only Strimzi's own settings use it.
		defined = defined[:3]
	}
	if !versions.AtLeast(w.Version(), "3.5") { // It has no provider of variables.
		defined = defined[1:]
	}
	for _, provider := range defined {
		addToList(server, "config.providers", provider.name)
		server["config.providers."+provider.name+".class"] = provider.class
	}
}

func (w *Workers) addReporter(server map[string]string) {
	metrics := section(w.Spec.MetricsConfig)
	if metrics.Type != ReporterType {
		return
	}
	allowed := section(metrics.Values).AllowList
	if len(allowed) == 0 {
		allowed = []string{"kafka_connect_.*", "kafka_consumer_consumer_.*", "kafka_producer_producer_.*", "kafka_admin_client_admin_client_metrics_connection_count"}
	}
	for _, prefix := range clients {
		server[prefix+"metric.reporters"] = cmp.Or(server[prefix+"metric.reporters"], jmxReporter)
		addToList(server, prefix+"metric.reporters", clientReporter)
		addReporterSettings(server, prefix, allowed)
	}
}

func addReporterSettings(server map[string]string, prefix string, allowed []string) {
	prefix += "prometheus.metrics.reporter."
	server[prefix+"listener.enable"], server[prefix+"listener"] = "true", fmt.Sprint("http://:", metricsPort)
	server[prefix+"allowlist"] = strings.Join(allowed, ",")
}

func fromFile(file, key string) string {
	return "${strimzifile:" + path.Join(launch.ScratchDir, file) + ":" + key + "}"
}

// MirrorSettings are those that all of MirrorMaker's connectors have between two clusters. None holds a secret.
func (w *Workers) MirrorSettings(source, target *strimzi.MirrorCluster) map[string]string {
	config := map[string]string{}
	for prefix, cluster := range map[string]*strimzi.MirrorCluster{"source.cluster.": source, "target.cluster.": target} {
		connection := ConnectionTo("cluster-"+cluster.Alias, &cluster.Client)
		own := merge(connection.Settings, map[string]string{"alias": cluster.Alias, "bootstrap.servers": strings.TrimSpace(cluster.BootstrapServers)})
		for key := range connection.Secrets {
			own[key] = fromFile(mirroredFile, cluster.Alias+"."+key)
		}
		for key, value := range merge(own, settings.Texts(cluster.Config)) {
			config[prefix+key] = value
		}
	}
	if w.Spec.Rack != nil {
		config[launch.KeyWorkerRack] = fromFile(launch.ServerConfig, launch.KeyWorkerRack)
	}
	if section(w.Spec.MetricsConfig).Type == ReporterType {
		config["metric.reporters"], config["prometheus.metrics.reporter.listener.enable"] = clientReporter, "false"
	}
	return config
}
