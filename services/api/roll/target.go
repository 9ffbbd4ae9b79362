package roll

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/names"
)

// The other kinds of target. Their pods are workers of Kafka Connect.
const (
	KindConnect     = "KafkaConnect"
	KindMirrorMaker = "KafkaMirrorMaker2"
)

// components are the words that Strimzi puts after a name.
var components = map[string]string{KindConnect: "connect", KindMirrorMaker: "mirrormaker2"}

// Target is a resource whose pods the roller restarts.
//
// +kubebuilder:object:generate=false
type Target struct{ Kind, Name string }

// HasWorkers reports whether it is a cluster of Kafka Connect.
func (t Target) HasWorkers() bool { return components[t.Kind] != "" }

// Workers is the name of such a cluster's pod set.
func (t Target) Workers() string { return t.Name + "-" + components[t.Kind] }

// Ledger is the name of its KafkaRoll. No Kafka can have a dot in its name, since its pods' host names begin with that.
func (t Target) Ledger() string {
	if t.HasWorkers() {
		return t.Name + "." + components[t.Kind]
	}
	return t.Name
}

// TargetOfLedger is the reverse of Target.Ledger.
func TargetOfLedger(name string) Target {
	for kind, component := range components {
		if own, ok := strings.CutSuffix(name, "."+component); ok {
			return Target{kind, own}
		}
	}
	return Target{KindKafka, name}
}

// TargetOf is the one that an object's labels name. Resources of two kinds may share a name.
func TargetOf(object metav1.Object) Target {
	target := Target{object.GetLabels()[names.LabelKind], object.GetLabels()[names.LabelCluster]}
	if !target.HasWorkers() {
		target.Kind = KindKafka
	}
	return target
}
