package rebalance

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Strimzi's annotations on a KafkaRebalance.
const (
	AnnotationCommand      = "strimzi.io/rebalance"
	AnnotationAutoApproval = "strimzi.io/rebalance-auto-approval"
	annotationTemplate     = "strimzi.io/rebalance-template"
)

// The values of AnnotationCommand.
const (
	Approve = "approve"
	Stop    = "stop"
	refresh = "refresh"
)

// The states, each of which is the type of a condition.
const (
	PendingProposal = "PendingProposal"
	ProposalReady   = "ProposalReady"
	Rebalancing     = "Rebalancing"
	Ready           = "Ready"
	Stopped         = "Stopped"
	NotReady        = "NotReady"
	paused          = "ReconciliationPaused"
)

// State is a cluster's rebalances, and what they depend on.
type State struct {
	Now time.Time
	// Kafka is nil if there is none. Off says why it does not rebalance, and Hold why no move may start just now.
	Kafka     *strimzi.Kafka
	Off, Hold string
	// Spec is the accepted one.
	Spec *strimzi.KafkaSpec
	// Brokers are all that the cluster has, and Leaving those that it is to lose.
	Brokers, Leaving []int32
	// Resources are in the order of their creation.
	Resources []strimzi.KafkaRebalance
	// ConfigMaps have the resources' names, whoever made them. Templates are all of the namespace's resources.
	ConfigMaps map[string]*corev1.ConfigMap
	Templates  map[string]*strimzi.KafkaRebalance
	Record     Record

	Proposed *ProposalResult
	Moved    *TaskResult
}

// Record is stored, so a field may be added but never changed.
type Record struct {
	// Moving says that Kafka may have moves or a throttle of a rebalance's. It is stored before the first, so they are
	// cancelled even if the KafkaRebalance is deleted.
	Moving bool `json:"moving,omitempty"`
	// Filled are the brokers that are not new to an automatic rebalance.
	Filled []int32 `json:"filled,omitempty"`
}

// KeyRecord is that of the ConfigMap which RecordName names.
const KeyRecord = "rebalance.json"

// RecordName is that of a cluster's ConfigMap.
func RecordName(cluster string) string { return cluster + "-kafka-rebalance" }

// RecordOf reads that ConfigMap, which may be nil. One that cannot be read is taken to say that something moves.
func RecordOf(stored *corev1.ConfigMap) (r Record) {
	if stored != nil && json.Unmarshal([]byte(stored.Data[KeyRecord]), &r) != nil {
		return Record{Moving: true}
	}
	return r
}

func (r Record) String() string {
	text, _ := json.Marshal(r) // Plain values always encode.
	return string(text)
}

// Decision is what is to be done, in the order of its fields.
type Decision struct {
	Record     Record
	ConfigMaps []*corev1.ConfigMap
	// Statuses and Obeyed are by the resources' places. One that has been obeyed loses its AnnotationCommand.
	Statuses []strimzi.RebalanceStatus
	Obeyed   []bool
	// Delete and Create are automatic rebalances. Warning says why one is not made, and Auto is the Kafka's status for them.
	Delete, Create []*strimzi.KafkaRebalance
	Warning        string
	Auto           *strimzi.AutoRebalanceStatus

	Propose *Question
	Move    *Task
}

// StateOf is the condition that holds a resource's state. Its type is empty for a new one.
func StateOf(status strimzi.RebalanceStatus) strimzi.Condition {
	if i := slices.IndexFunc(status.Conditions, func(c strimzi.Condition) bool { return c.Type != "Warning" }); i >= 0 {
		return status.Conditions[i]
	}
	return strimzi.Condition{}
}

func word(r *strimzi.KafkaRebalance, annotation string) string {
	return strings.ToLower(strings.TrimSpace(r.Annotations[annotation]))
}

// Decide lets one rebalance move at a time, and makes no proposal meanwhile.
func Decide(s *State) *Decision {
	d := &Decision{Record: s.Record}
	t := turn{State: s, d: d}
	if i := slices.IndexFunc(s.Resources, func(r strimzi.KafkaRebalance) bool { return StateOf(r.Status).Type == Rebalancing }); i >= 0 {
		t.running = s.Resources[i].Name
	}
	for i := range s.Resources {
		status, obeyed := t.next(&s.Resources[i])
		d.Statuses, d.Obeyed = append(d.Statuses, status), append(d.Obeyed, obeyed)
	}
	switch {
	case s.Kafka == nil:
		return d
	case d.Move != nil && len(d.Move.Packed) > 0:
		d.Record.Moving = true
	case s.Record.Moving:
		d.Move = t.cancellation()
		d.Record.Moving = !t.cancelled()
	}
	t.automate()
	return d
}

// turn is one decision in the making.
type turn struct {
	*State
	d *Decision
	// running names the resource that may move.
	running string
}

func (t *turn) cancellation() *Task {
	return &Task{Cluster: t.Kafka.UID, Goal: reassign.Goal{Job: reassign.Rebalance}}
}

func (t *turn) cancelled() bool {
	result := t.Moved.For(*t.cancellation())
	return !t.Record.Moving || result != nil && result.Err == nil && result.Answer.Done
}

func (t *turn) rate(spec *strimzi.RebalanceSpec) int64 {
	rate, _ := reassign.Rate(t.Kafka.Annotations) // The Kafka's status reports a bad value.
	return max(cmp.Or(spec.ReplicationThrottle, rate), reassign.LeastRate)
}

func (t *turn) configMap(r *strimzi.KafkaRebalance, summary Summary, packed []byte, left int64) {
	t.d.ConfigMaps = append(t.d.ConfigMaps, &corev1.ConfigMap{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: r.Namespace, Name: r.Name, Labels: map[string]string{names.LabelManagedBy: names.ManagedBy},
			OwnerReferences: []metav1.OwnerReference{{APIVersion: strimzi.GroupVersion.String(), Kind: "KafkaRebalance", Name: r.Name, UID: r.UID, Controller: new(true)}},
		},
		Data: summary.data(left), BinaryData: map[string][]byte{KeyMoves: packed},
	})
}

func condition(kind, reason, format string, args ...any) strimzi.Condition {
	return strimzi.Condition{Type: kind, Status: metav1.ConditionTrue, Reason: reason, Message: fmt.Sprintf(format, args...)}
}
