package validate

import (
	"fmt"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/lag"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// additions only warns. An earlier version accepted any value here, and a slip must not hold up the rest of the spec.
func (r *Report) additions(spec *strimzi.KafkaSpec) {
	if spec.CruiseControl != nil {
		for i, auto := range spec.CruiseControl.AutoRebalance {
			if auto.Mode != strimzi.ModeAddBrokers && auto.Mode != strimzi.ModeRemoveBrokers {
				r.warn(reasonMistake, fmt.Sprintf("spec.cruiseControl.autoRebalance[%d].mode", i), "%.64q does nothing: write add-brokers or remove-brokers", auto.Mode)
			}
		}
	}
	if e := spec.KafkaExporter; e != nil {
		if _, err := lag.NewFilter(e.TopicRegex, e.TopicExcludeRegex, e.GroupRegex, e.GroupExcludeRegex); err != nil {
			r.warn(reasonMistake, "spec.kafkaExporter", "the exporter cannot start: %v", err)
		}
		if pod, container := e.Template.Pod, e.Template.Container; pod != nil && len(pod.Volumes)+len(pod.TemplatedVolumes) > 0 || container != nil && len(container.VolumeMounts) > 0 {
			r.warn(reasonIgnored, "spec.kafkaExporter.template", "its volumes and their mounts are ignored, since the exporter reads no file of yours")
		}
	}
}
