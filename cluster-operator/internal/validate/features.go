package validate

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func (r *Report) jmx(at string, options *strimzi.JMXOptions) {
	switch {
	case options == nil:
	case options.Authentication == nil:
		r.warn("OpenJMX", at, "anyone who reaches port 9999 can run code in the nodes: add authentication with the type password")
	default:
		r.oneOf(at+".authentication.type", options.Authentication.Type, "password")
	}
}

func (r *Report) tieredStorage(spec *strimzi.Nodes, version string) {
	const at = "spec.kafka.tieredStorage"
	tiered := spec.TieredStorage
	if tiered == nil || !r.oneOf(at+".type", tiered.Type, "custom") {
		return
	}
	if !versions.AtLeast(version, "3.6") {
		r.refuse(at, "it needs Kafka 3.6 or later")
	}
	r.class(at+".remoteStorageManager.className", tiered.RemoteStorageManager.ClassName)
	for _, key := range slices.Sorted(maps.Keys(tiered.RemoteStorageManager.Config)) {
		if strings.HasPrefix(key, "rsm.config.") {
			r.refuse(at+".remoteStorageManager.config."+key, "Ballast adds rsm.config. itself: remove that")
		}
	}
}

func (r *Report) quotas(spec *strimzi.Nodes) {
	const at = "spec.kafka.quotas"
	q := spec.Quotas
	if q == nil || !r.oneOf(at+".type", q.Type, strimzi.QuotasKafka, strimzi.QuotasStrimzi) {
		return
	}
	for _, limit := range []struct {
		field, only string
		value       strimzi.Text
		whole       bool
		most        float64
	}{
		{"producerByteRate", q.Type, q.ProducerByteRate, true, 1 << 53},
		{"consumerByteRate", q.Type, q.ConsumerByteRate, true, 1 << 53},
		{"requestPercentage", strimzi.QuotasKafka, q.RequestPercentage, false, 1 << 31},
		{"controllerMutationRate", strimzi.QuotasKafka, q.ControllerMutationRate, false, 1 << 53},
		{"minAvailableBytesPerVolume", strimzi.QuotasStrimzi, q.MinAvailableBytesPerVolume, true, 1 << 53},
		{"minAvailableRatioPerVolume", strimzi.QuotasStrimzi, q.MinAvailableRatioPerVolume, false, 1},
	} {
		switch number, err := settings.Number(limit.value); {
		case limit.value == "":
		case limit.only != q.Type:
			r.refuse(at+"."+limit.field, "only the type %s has it", limit.only)
		case err != nil || number <= 0 || number > limit.most:
			r.refuse(at+"."+limit.field, "%.32q is not a number above 0 and up to %.0f, with no unit", limit.value, limit.most)
		case limit.whole && number != math.Trunc(number):
			r.refuse(at+"."+limit.field, "give a whole number of bytes")
		}
	}
	if q.MinAvailableBytesPerVolume != "" && q.MinAvailableRatioPerVolume != "" {
		r.refuse(at+".minAvailableRatioPerVolume", "give either it or minAvailableBytesPerVolume")
	}
	for i, principal := range q.ExcludedPrincipals {
		if path := fmt.Sprintf("%s.excludedPrincipals[%d]", at, i); q.Type != strimzi.QuotasStrimzi {
			r.refuse(path, "only the type strimzi has these: give that user quotas of their own")
		} else if !strings.HasPrefix(principal, "User:") || strings.Contains(principal, ";") {
			r.refuse(path, "write one principal, such as User:alice")
		}
	}
	if _, has := spec.Config["client.quota.callback.class"]; has && q.Type == strimzi.QuotasStrimzi {
		r.refuse(at+".type", "Kafka takes one plugin for quotas, and spec.kafka.config names another: remove one")
	}
}

// allowList knows Go's expressions, and so only warns of what Java may yet take.
func (r *Report) allowList(at string, values *strimzi.ReporterValues) {
	if values == nil {
		return
	}
	for i, pattern := range values.AllowList {
		path := fmt.Sprintf("%s.values.allowList[%d]", at, i)
		if _, err := regexp.Compile(pattern); strings.Contains(pattern, ",") {
			r.refuse(path, "the reporter splits its list at commas: give each expression its own item, with none in it")
		} else if err != nil {
			r.warn(reasonMistake, path, "no node starts unless Java can read this: %v", err)
		}
	}
}
