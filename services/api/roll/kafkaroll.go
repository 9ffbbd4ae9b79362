// Package roll holds KafkaRoll, the roller's ledger. Only the roller writes it.
//
// +kubebuilder:object:generate=true
// +groupName=ballast.io
// +versionName=v1alpha1
package roll

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// GroupVersion is the version that Ballast reads and writes.
var GroupVersion = schema.GroupVersion{Group: "ballast.io", Version: "v1alpha1"}

// AddToScheme registers the group's kinds.
func AddToScheme(s *runtime.Scheme) error {
	s.AddKnownTypes(GroupVersion, &KafkaRoll{}, &KafkaRollList{})
	metav1.AddToGroupVersion(s, GroupVersion)
	return nil
}

// Format is the version of the ledger's content that this code writes, and the newest that it acts on.
const Format = 1

// KindKafka is the kind of a target that names none.
const KindKafka = "Kafka"

// Finalizer keeps a KafkaRoll while a pod's return, or the next pod's turn, depends on what it says.
const Finalizer = "ballast.io/restart-under-way"

// KafkaRoll is one cluster's queue of restarts and their recent history. It has the name of its Kafka, or NAME.connect or NAME.mirrormaker2, and exists from
// the first request on. There is no status subresource: the whole ledger changes in one compare-and-swap.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=kroll,categories=ballast
// +kubebuilder:printcolumn:name="Summary",type=string,JSONPath=".ledger.summary"
// +kubebuilder:printcolumn:name="Halted By",type=string,JSONPath=".ledger.halt.pod"
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=".metadata.creationTimestamp"
type KafkaRoll struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Ledger Ledger `json:"ledger"`
}

// Ledger is all that the roller remembers about a cluster.
type Ledger struct {
	// Format is the version of this layout. A roller leaves a higher one alone.
	Format int32 `json:"format"`
	// Kind is that of the target, whose pods these are. Empty means Kafka.
	Kind string `json:"kind,omitempty"`
	// Summary is one line for people.
	Summary string `json:"summary,omitempty"`
	// Restarts are the unfinished ones, at most one for a pod UID, oldest first.
	Restarts []Restart `json:"restarts,omitempty"`
	// History holds finished restarts, oldest first.
	History []Restart `json:"history,omitempty"`
	// Halt is set while a pod has not come back on a new revision.
	Halt *Halt `json:"halt,omitempty"`
}

// Restart is the stopping and return of one pod, with every request that wants it.
type Restart struct {
	// Pod is the pod's name.
	Pod string `json:"pod"`
	// UID is the pod's.
	UID types.UID `json:"uid"`
	// Node is the Kubernetes node that the pod was on.
	Node string `json:"node,omitempty"`
	// Requests are all that want this restart.
	Requests []Request `json:"requests"`

	State State `json:"state"`
	// Since is when State was entered or, while blocked, when Reason was.
	Since  metav1.MicroTime `json:"since"`
	Reason Reason           `json:"reason,omitempty"`
	// Message says, for people, why it waits or how it ended.
	Message string `json:"message,omitempty"`
	// Warning says what a restart that can never be safe, or was forced, makes unavailable.
	Warning string `json:"warning,omitempty"`

	// DrainSince is when Node was first seen draining, with the pod evicted or leaving. It is cleared when that drain is called
	// off or the replacement is scheduled. All clusters order draining nodes by it.
	DrainSince *metav1.MicroTime `json:"drainSince,omitempty"`

	// Action is fixed by the decision to stop the pod.
	Action Action `json:"action,omitempty"`
	// Revision is the one that the pod is leaving. A replacement on any other is on trial.
	Revision string `json:"revision,omitempty"`
	// Update says that the replacement takes the pod set's revision, and not the last one that the pod ran well on.
	Update bool `json:"update,omitempty"`
	// Claims are the PVCs that a wipe deletes.
	Claims []Claim `json:"claims,omitempty"`
	// Unwell names the connectors and tasks that did not run when a worker was stopped. Its return does not wait for them.
	Unwell []string `json:"unwell,omitempty"`
	// Replacement is the latest pod seen under the same name.
	Replacement types.UID `json:"replacement,omitempty"`

	// StoppedAt is when the pod was deleted.
	StoppedAt *metav1.MicroTime `json:"stoppedAt,omitempty"`
	// FinishedAt is when the restart ended.
	FinishedAt *metav1.MicroTime `json:"finishedAt,omitempty"`
}

// Request is one roll's call for a restart.
type Request struct {
	// Roll is the id that the API gave the caller.
	Roll   string `json:"roll"`
	Cause  Cause  `json:"cause"`
	Action Action `json:"action"`
	// Force skips the safety rules.
	Force bool `json:"force,omitempty"`
	// Forces is the wipe or removal, asked for by another request, to which Force applies. This one lapses with that.
	Forces Action `json:"forces,omitempty"`
	// PVCs are the names of those that ReplaceVolumes is for.
	PVCs []string `json:"pvcs,omitempty"`
	// Key is a fingerprint of what the restart should cure.
	Key string `json:"key,omitempty"`
	// Reason is the requester's, for people.
	Reason string `json:"reason,omitempty"`
	// Requester is the caller's user name.
	Requester string `json:"requester,omitempty"`
	// OnBehalfOf is the user that the caller acted for.
	OnBehalfOf string `json:"onBehalfOf,omitempty"`
	// At is when it was accepted.
	At metav1.MicroTime `json:"at"`
	// RenewedAt is, to within some seconds, when an eviction was last retried.
	RenewedAt *metav1.MicroTime `json:"renewedAt,omitempty"`
}

// Claim is one PersistentVolumeClaim, and not a later one of the same name.
type Claim struct {
	// Name is the PVC's.
	Name string    `json:"name"`
	UID  types.UID `json:"uid"`
}

// Halt names the pod whose failure on a new revision stopped the rollout.
type Halt struct {
	// Pod is the one that failed.
	Pod string `json:"pod"`
	// Revision is the one that it failed on.
	Revision string `json:"revision"`
	// Message says how it failed.
	Message string `json:"message"`
	// At is when the rollout was halted.
	At metav1.MicroTime `json:"at"`
}

// KafkaRollList is a list of KafkaRoll.
//
// +kubebuilder:object:root=true
type KafkaRollList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []KafkaRoll `json:"items"`
}

// UnderWay reports whether a pod has been stopped and is not back in sync.
func (l *Ledger) UnderWay() bool {
	for i := range l.Restarts {
		if l.Restarts[i].State.UnderWay() {
			return true
		}
	}
	return false
}

// Updates reports whether a missing pod should be created on its pod set's revision. If not, it returns on the last
// revision that it ran well on, so that a new revision reaches a pod only through the roller. Ask a ledger that was
// read from the API server: a cache may see the pod go before it sees the decision.
func (l *Ledger) Updates(pod string) bool {
	for i := len(l.Restarts) - 1; i >= 0; i-- {
		if r := &l.Restarts[i]; r.Pod == pod && r.State.UnderWay() {
			return r.Update
		}
	}
	return false
}
