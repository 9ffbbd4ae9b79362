package validate

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/exporter"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/log4j"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// maxFile leaves room in a node's ConfigMap, of at most 1 MiB, for a copy in each of its revisions.
const maxFile = 256 << 10

// startup checks what a node reads as it starts, and where it runs.
func (r *Report) startup(c *render.Cluster) {
	spec := &c.Kafka.Spec.Kafka
	r.idleKeys(settings.Kafka(spec.Config), c.Version)
	r.contextProtocol(settings.Kafka(spec.Config)["ssl.protocol"])
	r.logging(c, spec.Logging)
	r.exporter("spec.kafka", c.Metrics)
	r.ciphers("spec.kafka.config.", settings.KafkaTLS(settings.Kafka(spec.Config)), spec.Image)
	if zookeeper := c.Kafka.Spec.ZooKeeper; c.Ensemble() != nil && zookeeper != nil {
		r.fits("spec.zookeeper.logging", c.ZooKeeperLogging)
		r.exporter("spec.zookeeper", c.ZooKeeperMetrics)
		for _, server := range settings.ZooKeeperTLS(settings.ZooKeeper(zookeeper.Config)) {
			r.ciphers("spec.zookeeper.config.", server, zookeeper.Image+spec.Image)
		}
		for _, key := range slices.Sorted(maps.Keys(zookeeper.Config)) {
			if settings.Known(key) && !settings.ForbiddenInZooKeeper(key) && key != "ssl.protocol" {
				r.warn(reasonMistake, "spec.zookeeper.config."+key, "it is a setting of Kafka's: put it in spec.kafka.config")
			}
		}
	}
	for i := range c.Pools {
		pool := &c.Pools[i]
		r.flags(jvmPath(pool), render.JVMOptions(c.Kafka, &pool.Spec), c.OfficialImage(pool))
	}
	r.racks(c)
}

func (r *Report) fits(path, file string) bool {
	if len(file) > maxFile {
		r.refuse(path, "the file has %d KiB, and may have %d", len(file)>>10, maxFile>>10)
	}
	return len(file) <= maxFile
}

func (r *Report) logging(c *render.Cluster, logging *strimzi.Logging) {
	if logging == nil {
		return
	}
	path, file := "spec.kafka.logging.loggers", c.Log4j2()
	if logging.Type == "external" {
		path = "spec.kafka.logging.valueFrom"
	}
	if !r.fits(path, c.Logging) || !r.fits(path, file) {
		return
	}
	warnings, err := log4j.Check(file)
	if err != nil {
		r.refuse(path, "no node could start with this: %v", err)
		return
	}
	for _, warning := range warnings {
		r.warn(reasonMistake, path, "%s", warning)
	}
}

func (r *Report) exporter(at, file string) {
	path := at + ".metricsConfig.valueFrom"
	if !r.fits(path, file) {
		return
	}
	if _, err := exporter.Check(render.ExporterRules(file)); err != nil {
		r.refuse(path, "no node could start with these rules: %v", err)
	}
}

// ciphers only warns of a suite's name with the user's own image, which may have another provider.
func (r *Report) ciphers(at string, server settings.TLS, image string) {
	if unknown := server.UnknownSuites(); len(unknown) > 0 {
		const why = "Java has no cipher suite %.100q: use its standard name, such as TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384, with commas between suites"
		if image == "" {
			r.refuse(at+server.SuitesKey, why, unknown[0])
			return
		}
		r.warn(reasonMistake, at+server.SuitesKey, why, unknown[0])
	}
	if key, err := server.Check(); err != nil {
		r.refuse(at+key, "%v", err)
	}
}

func (r *Report) contextProtocol(protocol string) {
	known := []string{"", "DEFAULT", "TLS", "TLSV1.3", "TLSV1.2", "TLSV1.1", "TLSV1", "SSL", "SSLV3"}
	if !slices.Contains(known, strings.ToUpper(strings.TrimSpace(protocol))) {
		r.refuse("spec.kafka.config.ssl.protocol", "Java has no protocol %.64q: write TLSv1.3 or TLSv1.2, and put a list in ssl.enabled.protocols", protocol)
	}
}

// flags refuses only for the official image, whose Java is known.
func (r *Report) flags(at string, options *strimzi.JVMOptions, official bool) {
	flags := settings.Texts(options.XX)
	for _, name := range firstKeys(flags) {
		if problem, fatal := settings.CheckFlag(name, flags); fatal && official {
			r.refuse(at+".-XX."+name, "%s", problem)
		} else if problem != "" {
			r.warn(reasonMistake, at+".-XX."+name, "%s", problem)
		}
	}
	for i, property := range options.JavaSystemProperties {
		switch path := fmt.Sprintf("%s.javaSystemProperties[%d]", at, i); {
		case strings.HasPrefix(property.Name, "-"):
			r.warn(reasonMistake, path, "Ballast puts -D before the name, so this sets nothing that Java reads: write the name bare, and flags under -XX")
		case settings.Known(property.Name) && !strings.HasPrefix(property.Name, "zookeeper."):
			r.warn(reasonMistake, path, "Kafka does not read %s from a system property: put it in spec.kafka.config", property.Name)
		}
	}
}

// firstKeys bounds the search for near misses, which is slow. Nobody means to have more keys than these.
func firstKeys(values map[string]string) []string {
	const most = 400
	return slices.Sorted(maps.Keys(values))[:min(len(values), most)]
}
