package settings

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
)

var (
	//go:embed kafkakeys.txt
	kafkaKeysFile string
	kafkaKeys     = groups(kafkaKeysFile)
	brokerKeys    = slices.Sorted(slices.Values(slices.Concat(kafkaKeys["broker"], kafkaKeys["removed"])))

	clientKeys = strings.Fields(`acks auto.commit.interval.ms auto.offset.reset batch.size bootstrap.servers buffer.memory client.id client.rack
		delivery.timeout.ms enable.auto.commit enable.idempotence fetch.max.wait.ms fetch.min.bytes group.id heartbeat.interval.ms isolation.level
		linger.ms max.in.flight.requests.per.connection max.partition.fetch.bytes max.poll.interval.ms max.poll.records max.request.size retries
		session.timeout.ms transactional.id`)

	// openKey matches those that Kafka reads by their prefix.
	openKey = regexp.MustCompile(`^(listener\.name|config\.providers|metrics\.(jmx|context)|rsm\.config|rlmm\.config|remote\.log\.metadata|kafka\.(metrics|csv))(\.|$)`)
	// pluginKey matches those that load a class, which is then given all of the settings.
	pluginKey  = regexp.MustCompile(`\.class(\.name)?$|\.reporters$|\.assignors$|^config\.providers$`)
	loggingKey = regexp.MustCompile(`^(log4j2?\.|logger\.|rootLogger|kafka\.root\.logger)`)
)

// Known reports whether the brokers of some supported Kafka have a key.
func Known(key string) bool {
	_, found := slices.BinarySearch(brokerKeys, key)
	return found
}

// HasPlugin reports whether the settings load a class that may have keys of its own.
func HasPlugin(config map[string]string) bool {
	for key, value := range config {
		if Known(key) && pluginKey.MatchString(key) && value != "" && !strings.HasPrefix(value, "org.apache.kafka.") {
			return true
		}
	}
	return config["config.providers"] != ""
}

// Inert reports whether nothing in a node with these settings reads a key, so that no node restarts to gain or lose it.
func Inert(config map[string]string, key string) bool { return Meant(key) != "" && !HasPlugin(config) }

// Meant says what was probably meant by a key that no broker has. It is empty for any other, and if there is no telling.
func Meant(key string) string {
	if Known(key) || openKey.MatchString(key) {
		return ""
	}
	for _, entry := range kafkaKeys["topic"] {
		if topic, broker, _ := strings.Cut(entry, "="); topic == key && broker != "" {
			return fmt.Sprintf("it is a topic's setting: put it in a KafkaTopic, or write %s for the brokers' default", broker)
		} else if topic == key {
			return "it is a topic's setting: put it in a KafkaTopic"
		}
	}
	switch {
	case slices.Contains(clientKeys, key):
		return "it is a client's setting: set it in the producer or the consumer"
	case loggingKey.MatchString(key):
		return "put it in spec.kafka.logging.loggers"
	case strings.HasPrefix(key, "-"):
		return "put it in jvmOptions"
	case key == "replication.factor":
		return "did you mean default.replication.factor?"
	}
	if near := typo.Nearest(strings.TrimPrefix(key, "KAFKA_"), brokerKeys); near != "" {
		return fmt.Sprintf("did you mean %s?", near)
	}
	return ""
}

// Idle says why a key of the user's has no effect on a release of Kafka, or is empty.
func Idle(key string, config map[string]string, version string, hasPlugin bool) string {
	for _, stronger := range overriddenBy[key] {
		if _, ok := config[stronger]; ok {
			return fmt.Sprintf("%s is set too, and overrides it: remove one", stronger)
		}
	}
	switch meant := Meant(key); {
	case meant != "":
		return "no broker has this setting; " + meant
	case slices.Contains(kafkaKeys["removed"], key) && !versions.HasOldSettings(version):
		return "Kafka 4 no longer has this setting: remove it"
	case !Known(key) && !openKey.MatchString(key) && !hasPlugin:
		return "no broker has this setting, and no plugin that could read it is named: check its spelling, or remove it"
	}
	return ""
}

var overriddenBy = map[string][]string{
	"log.retention.hours": {"log.retention.ms", "log.retention.minutes"}, "log.retention.minutes": {"log.retention.ms"},
	"log.roll.hours": {"log.roll.ms"}, "log.roll.jitter.hours": {"log.roll.jitter.ms"},
}
