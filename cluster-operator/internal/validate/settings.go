package validate

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

var taggedVersion = regexp.MustCompile(`(?:/kafka:|-kafka-)(\d+\.\d+\.\d+)$`)

func (r *Report) versions(kafka *strimzi.Kafka, version string) {
	const at = "spec.kafka.version"
	allowed := strings.EqualFold(strings.TrimSpace(kafka.Annotations[versions.AnnotationAllowNewer]), "true")
	switch image := kafka.Spec.Kafka.Image; {
	case versions.Newer(version) && allowed:
		r.warn("UnknownKafkaVersion", at, "Kafka %s is newer than this Ballast, which has not been tested with it, and leaves the metadata version where it knows it", version)
	case versions.Newer(version):
		r.refuse(at, "Kafka %s is not supported: use a release from %s or, to run it untested, annotate the Kafka with %s=true", version, versions.Range, versions.AnnotationAllowNewer)
		return
	case !versions.Supported(version):
		r.refuse(at, "Kafka %s is not supported: use a release from %s, with all three numbers", version, versions.Range)
		return
	case !render.RunsZooKeeper(kafka) && !versions.AtLeast(version, versions.KRaftFrom):
		r.refuse(at, "Kafka %s runs only on ZooKeeper here, since its controllers cannot be asked whether a restart is safe: for KRaft use %s or later", version, versions.KRaftFrom)
	case image == "" && versions.StrimziImage(version) != "":
		r.refuse("spec.kafka.image", "Apache has no image of Kafka %s: name Strimzi's, such as %s in its registry, or one of your own", version, versions.StrimziImage(version))
	default:
		if tag := taggedVersion.FindStringSubmatch(image); tag != nil && versions.Supported(tag[1]) && versions.Line(tag[1]) != versions.Line(version) {
			r.warn(reasonMistake, "spec.kafka.image", "its tag says Kafka %s, and spec.kafka.version is %s: change both together, or remove the image", tag[1], version)
		}
	}
	metadata := string(kafka.Spec.Kafka.MetadataVersion)
	if metadata == "" {
		return
	}
	newest := versions.NewestMetadata(version)
	if level, ok := versions.MetadataLevel(metadata); !ok || level > newest {
		r.refuse("spec.kafka.metadataVersion", "Kafka %s has no metadata version %s: use %s or an older one", version, metadata, versions.MetadataName(newest))
	}
}

func (r *Report) values(path string, values map[string]apiextensionsv1.JSON) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if _, err := settings.Text(values[key]); err != nil {
			r.refuse(path+"."+key, "%v", err)
		}
	}
}

func (r *Report) config(config map[string]apiextensionsv1.JSON, kraft bool) {
	const path = "spec.kafka.config"
	r.values(path, config)
	for _, key := range slices.Sorted(maps.Keys(config)) {
		switch {
		case settings.Forbidden(key):
			r.warn("ForbiddenConfig", path+"."+key, "Ballast decides this setting, so it is ignored: remove it")
		case kraft && key == "inter.broker.protocol.version":
			r.warn("KafkaInterBrokerProtocolVersionInKRaft", path+"."+key, "KRaft does not use it: set spec.kafka.metadataVersion")
		case kraft && key == "log.message.format.version":
			r.warn("KafkaLogMessageFormatVersionInKRaft", path+"."+key, "KRaft does not use it: remove it")
		case malformed(key):
			r.warn(reasonMistake, path, "Kafka will not know the key %.200q: %s", key, cmp.Or(settings.Meant(key), "its own are in lower case, with dots and no spaces"))
		}
	}
}

func malformed(key string) bool {
	return strings.ContainsAny(key, " \t\r\n=") || !strings.Contains(key, ".") || key[0] >= 'A' && key[0] <= 'Z'
}

// idleKeys finds the settings that reach Kafka and do nothing there, apart from those that config has warned of.
func (r *Report) idleKeys(config map[string]string, version string) {
	hasPlugin := settings.HasPlugin(config)
	for _, key := range firstKeys(config) {
		if malformed(key) || key == "inter.broker.protocol.version" || key == "log.message.format.version" {
			continue
		}
		if why := settings.Idle(key, config, version, hasPlugin); why != "" {
			r.warn(reasonMistake, fmt.Sprintf("spec.kafka.config.%.200s", key), "%s", why)
		}
	}
}

func (r *Report) rack(spec *strimzi.Nodes) {
	switch rack := spec.Rack; {
	case rack == nil:
	case rack.Type == "environment-variable":
		if rack.EnvVarName == "" {
			r.refuse("spec.kafka.rack.envVarName", "name the variable that holds the rack")
		}
	case rack.Type != "" && !r.oneOf("spec.kafka.rack.type", rack.Type, "topology-label", "environment-variable"):
	case rack.TopologyKey == "":
		r.refuse("spec.kafka.rack.topologyKey", "name a node label, such as topology.kubernetes.io/zone")
	}
}

func (r *Report) observability(at string, spec *strimzi.Nodes, version string) {
	source := func(path string, from *strimzi.ValueSource) {
		if from == nil || from.ConfigMapKeyRef == nil || from.ConfigMapKeyRef.Name == "" || from.ConfigMapKeyRef.Key == "" {
			r.refuse(path+".valueFrom.configMapKeyRef", "give the name of a ConfigMap and its key")
		}
	}
	switch metrics := spec.MetricsConfig; {
	case metrics == nil || !r.oneOf(at+".metricsConfig.type", metrics.Type, render.ExporterType, render.ReporterType):
	case metrics.Type == render.ExporterType:
		source(at+".metricsConfig", metrics.ValueFrom)
	case at == "spec.zookeeper":
		r.warn(reasonIgnored, at+".metricsConfig.type", "ZooKeeper cannot load %s, so no metrics are served: use %s", render.ReporterType, render.ExporterType)
	default:
		r.allowList(at+".metricsConfig", metrics.Values)
	}
	if metrics := spec.MetricsConfig; metrics != nil && metrics.Values != nil && (metrics.Type != render.ReporterType || at == "spec.zookeeper") {
		r.warn(reasonIgnored, at+".metricsConfig.values", "ignored: it belongs to %s", render.ReporterType)
	}
	r.jmx(at+".jmxOptions", spec.JMXOptions)
	if probe := spec.LivenessProbe; probe != nil && probe.SuccessThreshold > 1 {
		r.refuse(at+".livenessProbe.successThreshold", "Kubernetes allows only 1")
	}
	logging := spec.Logging
	if logging == nil || !r.oneOf(at+".logging.type", logging.Type, "inline", "external") {
		return
	}
	if logging.Type == "external" {
		source(at+".logging", logging.ValueFrom)
	}
	r.values(at+".logging.loggers", logging.Loggers)
	for _, key := range slices.Sorted(maps.Keys(logging.Loggers)) {
		level, _ := settings.Text(logging.Loggers[key])
		switch path, log4j1 := at+".logging.loggers."+key, !versions.UsesLog4j2(version); {
		case !log4j1 && render.IsLog4j1(key):
			r.warn(reasonMistake, path, "Kafka 4 uses Log4j 2, so this is ignored: write rootLogger.level, or logger.ID.name and logger.ID.level")
		case log4j1 && (strings.HasPrefix(key, "logger.") || strings.HasPrefix(key, "rootLogger") || strings.HasPrefix(key, "appender.")):
			r.warn(reasonMistake, path, "Kafka 3 uses Log4j 1, which ignores this: write kafka.root.logger.level, zookeeper.root.logger or log4j.logger.NAME")
		case log4j1 && key == "log4j.rootLogger" && !strings.Contains(level, ","):
			r.warn(reasonMistake, path, "this names no appender, so nothing is logged: write \"%.64s, CONSOLE\"", level)
		}
	}
}
