// Package validate finds what in a spec cannot work, and what is likely to be a slip. Each finding names its field.
package validate

import (
	"fmt"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Report is the findings. With any error the spec is refused.
type Report struct {
	Errors   []string
	Warnings []Warning
}

// Warning is a finding that stops nothing.
type Warning struct{ Reason, Message string }

func (r *Report) refuse(path, format string, args ...any) {
	r.Errors = append(r.Errors, path+": "+fmt.Sprintf(format, args...))
}

// Spec checks a Kafka and its pools, which are to run the given version of Kafka.
func Spec(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool, version string) Report {
	var r Report
	if !versions.Supported(version) {
		r.refuse("spec.kafka.version", "Kafka %s is not supported: use a release from %s", version, versions.Range)
	}
	if kafka.Spec.Unread.Error != "" {
		r.refuse("spec", "%s", kafka.Spec.Unread.Error)
	}
	for i := range pools {
		if pools[i].Spec.Unread.Error != "" {
			r.refuse("KafkaNodePool "+pools[i].Name+" spec", "%s", pools[i].Spec.Unread.Error)
		}
	}
	return r
}

// Cluster checks what depends on the nodes and their ids.
func Cluster(c *render.Cluster) Report {
	var r Report
	controllers := 0
	for _, n := range c.Nodes() {
		if n.Controller {
			controllers++
		}
	}
	if controllers == 0 || len(c.Brokers()) == 0 {
		r.refuse("KafkaNodePool spec.roles", "a cluster needs a controller and a broker")
	}
	return r
}
