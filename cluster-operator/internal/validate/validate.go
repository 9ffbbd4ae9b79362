// Package validate finds what in a spec cannot work, and what is likely to be a mistake. Each finding names its field.
package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Report is the findings. With any error the spec is refused.
type Report struct {
	Errors   []string
	Warnings []Warning
}

// Warning is a finding that stops nothing.
type Warning struct{ Reason, Message string }

const (
	reasonMistake    = "LikelySlip"
	reasonIgnored    = "IgnoredFields"
	reasonAnnotation = "InvalidAnnotation"
)

// Waits are the findings as a status shows them.
func (r Report) Waits() (waits []wait.Wait, refused bool) {
	if refused = len(r.Errors) > 0; refused {
		waits = append(waits, wait.For(wait.InvalidSpec, "%s", strings.Join(r.Errors, "; ")))
	}
	for _, warning := range r.Warnings {
		waits = append(waits, wait.Warn(warning.Reason, "%s", warning.Message))
	}
	return waits, refused
}

func (r *Report) refuse(path, format string, args ...any) {
	if message := path + ": " + fmt.Sprintf(format, args...); !slices.Contains(r.Errors, message) {
		r.Errors = append(r.Errors, message)
	}
}

func (r *Report) warn(reason, path, format string, args ...any) {
	if warning := (Warning{reason, path + ": " + fmt.Sprintf(format, args...)}); !slices.Contains(r.Warnings, warning) {
		r.Warnings = append(r.Warnings, warning)
	}
}

// oneOf refuses a value that is not among the allowed.
func (r *Report) oneOf(path, value string, allowed ...string) bool {
	ok := slices.Contains(allowed, value)
	if !ok {
		r.refuse(path, "%q is not supported: use %s", value, strings.Join(allowed, " or "))
	}
	return ok
}

// Spec checks a Kafka and its pools, which are to run the given version of Kafka.
func Spec(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool, version string) Report {
	var r Report
	if kafka.Spec.Unread.Error != "" {
		r.refuse("spec", "%s", kafka.Spec.Unread.Error)
		return r
	}
	spec := &kafka.Spec.Kafka
	r.versions(kafka, version)
	r.unread("", kafkaFields, kafka.Spec.Unread, UnknownInKafka(kafka))
	r.size(kafka, pools)
	r.zookeeper(kafka, pools, version)
	r.brokersWithoutPools(kafka, pools)
	r.annotations(kafka)
	r.listeners(spec.Listeners)
	r.config(spec.Config, !render.RunsZooKeeper(kafka))
	r.authorization(kafka)
	r.rack(spec)
	r.quotas(spec)
	r.tieredStorage(spec, version)
	r.additions(&kafka.Spec)
	r.observability("spec.kafka", spec, version)
	r.jvm("spec.kafka.jvmOptions", spec.JVMOptions)
	r.template("spec.kafka.template", &spec.Template.PoolTemplate)
	for i := range pools {
		r.pool(kafka, &pools[i])
	}
	if UsesPools(kafka, pools) {
		r.roles(kafka, pools)
	}
	return r
}
