package webhook

import (
	"encoding/json"
	"fmt"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// resource is one of the four kinds, as the controllers would read it. It is zero for one that does not exist.
type resource struct {
	object  client.Object
	cluster string
	unknown []typo.Field
	// unreadable says which value does not fit, or which limit it is past.
	unreadable string
}

func read(kind string, raw []byte) resource {
	switch kind {
	case "Kafka":
		if k := new(strimzi.Kafka); json.Unmarshal(raw, k) == nil {
			return resource{k, k.Name, validate.UnknownInKafka(k), k.Spec.Unread.Error}
		}
	case "KafkaNodePool":
		if p := new(strimzi.KafkaNodePool); json.Unmarshal(raw, p) == nil {
			return resource{p, p.Labels[names.LabelCluster], validate.UnknownInPool(p), p.Spec.Unread.Error}
		}
	case "KafkaTopic":
		if t := new(strimzi.KafkaTopic); json.Unmarshal(raw, t) == nil {
			return resource{t, t.Labels[names.LabelCluster], topics.UnknownFields(t), t.Spec.Unread.Error}
		}
	case "KafkaUser":
		if u := new(strimzi.KafkaUser); json.Unmarshal(raw, u) == nil {
			return resource{u, u.Labels[names.LabelCluster], users.UnknownFields(u), u.Spec.Unread.Error}
		}
	}
	return resource{}
}

// clusterNamespace is that of the Kafka of a team's topic or user, and is empty for any other resource.
func (r resource) clusterNamespace() string {
	switch r.object.(type) {
	case *strimzi.KafkaTopic, *strimzi.KafkaUser:
		kafka, _ := teams.Referred(teams.ClusterOf(r.object))
		return kafka.Namespace
	}
	return ""
}

// objection is empty unless the resource has a fault that the stored one lacks. So whatever is stored can still be
// edited, relabelled and deleted.
func (r resource) objection(stored resource) string {
	if r.unreadable != "" && r.unreadable != stored.unreadable {
		return "spec: " + r.unreadable
	}
	// An item of a list may have moved, so its fields are counted.
	had := map[string]int{}
	for _, field := range stored.unknown {
		had[typo.General(field.Path)]++
	}
	var faults []string
	for _, field := range r.unknown {
		if had[typo.General(field.Path)]--; had[typo.General(field.Path)] < 0 {
			faults = append(faults, fmt.Sprintf("unknown field %q%s", field.Path, field.Hint()))
		}
	}
	// Kubernetes drops a misspelt "labels" before anyone sees it, and the pool's nodes would leave their cluster.
	if _, isPool := r.object.(*strimzi.KafkaNodePool); isPool && r.cluster == "" && stored.cluster != "" {
		faults = append(faults, fmt.Sprintf("metadata.labels: the pool would lose %s: %s, and with it its nodes: keep the label, or delete the pool", names.LabelCluster, stored.cluster))
	}
	return strings.Join(faults, ", ")
}
