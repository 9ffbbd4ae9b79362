// Package settings reads the free-form maps of a spec, above all spec.kafka.config, as Kafka and Java would.
package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Text returns a value as it is written in a properties file. A list becomes Kafka's comma-separated form.
func Text(value apiextensionsv1.JSON) (string, error) {
	if len(value.Raw) == 0 {
		return text(nil)
	}
	decoder := json.NewDecoder(bytes.NewReader(value.Raw))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return "", err
	}
	return text(decoded)
}

func text(value any) (string, error) {
	switch value := value.(type) {
	case string:
		return value, nil
	case bool:
		return strconv.FormatBool(value), nil
	case json.Number:
		return number(value)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			var err error
			if items[i], err = text(item); err != nil {
				return "", err
			}
		}
		return strings.Join(items, ","), nil
	case nil:
		return "", errors.New(`has no value: give one, write "" for an empty one, or remove the key`)
	default:
		return "", errors.New("is a map: write the whole key on one line, with dots, and a single value")
	}
}

func number(n json.Number) (string, error) {
	if _, err := n.Int64(); err == nil {
		return n.String(), nil
	}
	// What is not an int64 has been through a float64 on its way here, which keeps only 53 bits.
	f, err := n.Float64()
	if err != nil || f > 1<<53 || f < -(1<<53) {
		return "", errors.New("is a number too large to arrive exactly: put it in quotes")
	}
	return strconv.FormatFloat(f, 'f', -1, 64), nil
}

// Texts converts a whole map. It leaves out what Text refuses, which validation reports.
func Texts(values map[string]apiextensionsv1.JSON) map[string]string {
	texts := map[string]string{}
	for key, value := range values {
		if text, err := Text(value); err == nil {
			texts[key] = text
		}
	}
	return texts
}

// Kafka returns the user's settings that reach Kafka.
func Kafka(config map[string]apiextensionsv1.JSON) map[string]string {
	texts := Texts(config)
	maps.DeleteFunc(texts, func(key, _ string) bool { return Forbidden(key) })
	return texts
}

var (
	forbidden = []string{
		"listeners", "advertised.", "broker.", "listener.", "host.name", "port", "inter.broker.listener.name", "sasl.", "ssl.",
		"security.", "password.", "log.dir", "zookeeper.connect", "zookeeper.set.acl", "zookeeper.ssl",
		"zookeeper.clientcnxnsocket", "zookeeper.metadata.migration.enable", "authorizer.", "super.user",
		"cruise.control.metrics.topic", "cruise.control.metrics.reporter.bootstrap.servers", "node.id", "process.roles",
		"controller.", "metadata.log.dir", "prometheus.metrics.reporter.", "cordoned.log.dirs",
		quota + "kafka.admin.", quota + "produce", quota + "fetch", quota + "storage.per.volume.limit.min.available.",
		quota + "excluded.principal.name.list",
	}
	exceptions = regexp.MustCompile(`^(` + strings.Join([]string{
		`zookeeper\.connection\.timeout\.ms`,
		`sasl\.server\.max\.receive\.size`,
		`ssl\.(cipher\.suites|protocol|enabled\.protocols|secure\.random\.implementation)`,
		`cruise\.control\.metrics\.topic\.(num\.partitions|replication\.factor|retention\.ms|auto\.create\.(retries|timeout\.ms)|min\.insync\.replicas)`,
		`broker\.(session\.timeout|heartbeat\.interval)\.ms`,
		`controller\.(socket\.timeout|quorum\.(election\.backoff\.max|election\.timeout|fetch\.timeout))\.ms`,
		`listener\.name\.[^.]+\.(connections\.max\.reauth\.ms|max\.connections|max\.connection\.creation\.rate)`,
	}, "|") + `)$`)
)

const quota = "client.quota.callback.static."

// Forbidden reports whether a key is Ballast's to set, and not the user's.
func Forbidden(key string) bool {
	key = strings.ToLower(key)
	return hasPrefix(key, forbidden) && !exceptions.MatchString(key)
}

var brokerOnly = []string{
	"auto.create.topics.enable", "fetch.", "log.cleaner.", "log.retention.", "num.recovery.threads.per.data.dir",
	"num.replica.", "offsets.", "producer.id.", "replica.", "transaction.", "transactional.",
}

// BrokerOnly reports whether a key means nothing to a controller, which then need not restart for it.
func BrokerOnly(key string) bool { return hasPrefix(key, brokerOnly) }

func hasPrefix(key string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// Number reads one that may have been put in quotes.
func Number(text strimzi.Text) (float64, error) {
	var number float64
	err := json.Unmarshal([]byte(text), &number)
	return number, err
}
