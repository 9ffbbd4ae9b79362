package render

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// MinMemory is the least that can be meant as a Kafka node's memory.
const MinMemory = 64 << 20

const (
	maxDefaultHeap = 5 << 30
	log4jFile      = "log4j.properties"
	logPattern     = "%d{ISO8601} %p [%t] %c: %m%n"
)

// ExporterType is the type of metricsConfig that uses the JMX exporter.
const ExporterType = "jmxPrometheusExporter"

// ServesMetrics reports whether the nodes run the exporter.
func (c *Cluster) ServesMetrics() bool { return section(c.spec().MetricsConfig).Type == ExporterType }

// ExporterRules is the user's file as the exporter gets it.
func ExporterRules(file string) string { return cmp.Or(strings.TrimSpace(file), "{}") + "\n" }

// Rules are the exporter's for a pool's nodes.
func (c *Cluster) Rules(pool *layout.Pool) string { return ExporterRules(c.of(pool).Metrics) }

// ExporterArgument has Java run the exporter, with the rules in a directory.
func ExporterArgument(dir string) string {
	return fmt.Sprintf("-javaagent:%s=%d:%s", path.Join(launch.BinDir, launch.Exporter), metricsPort, path.Join(dir, launch.KeyMetrics))
}

// Resources are those of a pool's Kafka containers.
func Resources(kafka *strimzi.Kafka, pool *strimzi.PoolSpec) *corev1.ResourceRequirements {
	return section(pool.Resources, kafka.Spec.Kafka.Resources)
}

// JVMOptions are those of a pool's nodes.
func JVMOptions(kafka *strimzi.Kafka, pool *strimzi.PoolSpec) *strimzi.JVMOptions {
	return section(pool.JVMOptions, kafka.Spec.Kafka.JVMOptions)
}

func (c *Cluster) java(plan *launch.Plan, n Node) {
	options := JVMOptions(c.Kafka, &n.Pool.Spec)
	plan.JVM = append(c.heap(n.Pool), "-Djava.awt.headless=true", "-XX:+ExitOnOutOfMemoryError")
	flags := settings.Texts(options.XX)
	for _, name := range slices.Sorted(maps.Keys(flags)) {
		flag := "-XX:" + name + "=" + flags[name]
		if sign := map[string]string{"true": "+", "false": "-"}[strings.ToLower(flags[name])]; sign != "" {
			flag = "-XX:" + sign + name
		}
		// Java refuses an experimental flag that comes before the one that unlocks it.
		if strings.HasPrefix(name, "Unlock") {
			plan.JVM = slices.Insert(plan.JVM, 0, flag)
		} else {
			plan.JVM = append(plan.JVM, flag)
		}
	}
	if options.GCLoggingEnabled {
		plan.JVM = append(plan.JVM, "-Xlog:gc*:stdout:time")
	}
	if c.usesLog4j2() {
		plan.JVM = append(plan.JVM, "-Dlog4j2.configurationFile="+path.Join(launch.ConfigDir, launch.KeyLog4j2))
	} else {
		root, quiet := "kafka.root.logger.level", map[string]string{}
		if n.Pool.IsEnsemble() {
			root, quiet = "zookeeper.root.logger", zookeeperLoggers
		}
		plan.Files[log4jFile] = c.logging(merge(quiet, map[string]string{
			root:                            "INFO",
			"log4j.rootLogger":              "${" + root + "}, CONSOLE",
			"log4j.appender.CONSOLE":        "org.apache.log4j.ConsoleAppender",
			"log4j.appender.CONSOLE.layout": "org.apache.log4j.PatternLayout",
			"log4j.appender.CONSOLE.layout.ConversionPattern": logPattern,
		}))
		plan.JVM = append(plan.JVM, "-Dlog4j.configuration=file:"+path.Join(launch.ScratchDir, log4jFile))
	}
	if c.ServesMetrics() {
		plan.Files[launch.KeyMetrics] = ExporterRules(c.Metrics)
		plan.JVM = append(plan.JVM, ExporterArgument(launch.ScratchDir))
	}
	c.openJMX(plan, n)
	for _, property := range options.JavaSystemProperties {
		plan.JVM = append(plan.JVM, "-D"+property.Name+"="+string(property.Value))
	}
}

// heap follows Strimzi: without -Xmx, half of the container's memory and at most 5 GiB.
func (c *Cluster) heap(pool *layout.Pool) []string {
	options, resources := JVMOptions(c.Kafka, &pool.Spec), Resources(c.Kafka, &pool.Spec)
	least, most := strings.ToLower(string(options.Xms)), strings.ToLower(string(options.Xmx))
	if memory := cmp.Or(resources.Limits.Memory().Value(), resources.Requests.Memory().Value()); most == "" && memory >= MinMemory {
		size := min(memory/2, maxDefaultHeap)
		if floor, err := settings.HeapBytes(least); err == nil {
			size = max(size, floor+1<<20-1)
		}
		most = fmt.Sprintf("%dm", size>>20)
		least = cmp.Or(least, most)
	}
	switch {
	case most == "":
		return []string{"-Xms" + cmp.Or(least, "128m")}
	case least == "":
		return []string{"-Xmx" + most}
	}
	return []string{"-Xms" + least, "-Xmx" + most}
}

func (c *Cluster) usesLog4j2() bool { return versions.UsesLog4j2(c.Version) }

// Log4j2 is read again by a running node, so it is no part of a revision.
func (c *Cluster) Log4j2() string {
	defaults := map[string]string{
		"appender.console.type":              "Console",
		"appender.console.name":              "STDOUT",
		"appender.console.layout.type":       "PatternLayout",
		"appender.console.layout.pattern":    logPattern,
		"rootLogger.level":                   "INFO",
		"rootLogger.appenderRef.console.ref": "STDOUT",
	}
	if !c.usesLog4j2() {
		return launch.Properties(defaults)
	}
	// In a properties file the last value wins, so the user's own interval does.
	return "monitorInterval=5\n" + c.logging(defaults)
}

func (c *Cluster) logging(defaults map[string]string) string {
	logging := section(c.spec().Logging)
	if logging.Type == "external" {
		return c.Logging
	}
	loggers := settings.Texts(logging.Loggers)
	if c.usesLog4j2() {
		loggers = c.completeLoggers(loggers)
	}
	return launch.Properties(merge(defaults, loggers))
}
