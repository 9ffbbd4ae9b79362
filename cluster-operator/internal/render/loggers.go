package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
)

// predefined is a logger that Strimzi's users set by its id alone.
type predefined struct{ id, name, level string }

func (c *Cluster) predefinedLoggers() []predefined {
	return []predefined{
		{"kafka", "kafka", "INFO"}, {"orgapachekafka", "org.apache.kafka", "INFO"},
		{"requestlogger", "kafka.request.logger", "WARN"}, {"requestchannel", "kafka.network.RequestChannel$", "WARN"},
		{"controller", "org.apache.kafka.controller", "INFO"}, {"logcleaner", versions.LogCleaner(c.Version), "INFO"},
		{"statechange", "state.change.logger", "INFO"}, {"authorizer", "kafka.authorizer.logger", "INFO"},
	}
}

// IsLog4j1 reports whether an inline logger's key is one of Log4j 1, with which Log4j 2 would not start.
func IsLog4j1(key string) bool {
	return strings.HasPrefix(key, "log4j.") || key == "kafka.root.logger.level"
}

// completeLoggers defines each predefined logger that the user sets and does not name, and those below it: without them
// a level for all of Kafka would also log every request.
func (c *Cluster) completeLoggers(given map[string]string) map[string]string {
	loggers := maps.Clone(given)
	maps.DeleteFunc(loggers, func(key, _ string) bool { return IsLog4j1(key) })
	keys, values := slices.Collect(maps.Keys(given)), slices.Collect(maps.Values(given))
	var parents []string
	for _, l := range c.predefinedLoggers() {
		prefix := "logger." + l.id + "."
		set := slices.ContainsFunc(keys, func(key string) bool { return strings.HasPrefix(key+".", prefix) })
		below := slices.ContainsFunc(parents, func(parent string) bool { return strings.HasPrefix(l.name, parent+".") })
		if given[prefix+"name"] != "" || !set && (!below || slices.Contains(values, l.name)) {
			continue
		}
		defaults := map[string]string{prefix + "name": l.name}
		if _, short := given["logger."+l.id]; !short {
			defaults[prefix+"level"], defaults[prefix+"additivity"], defaults[prefix+"appenderRef.console.ref"] = l.level, "false", "STDOUT"
		}
		loggers, parents = merge(defaults, loggers), append(parents, l.name)
	}
	return loggers
}
