// Package topics makes Kafka's topics agree with KafkaTopic resources. Pages splits up a cluster's. For each page,
// Read asks Kafka, Decide is pure, Apply writes, and Decision.After takes in Kafka's replies.
package topics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Reasons for which a topic is not ready. Strimzi has the first three.
const (
	reasonConflict     = "ResourceConflict"
	reasonNotSupported = "NotSupported"
	reasonKafka        = "KafkaError"
	reasonInvalid      = "InvalidSpec"
)

// ReasonReplicasChanging is that of routine work, and of no failure.
const ReasonReplicasChanging = "ReplicasChanging"

const annotationManaged = "strimzi.io/managed"

// Kafka hangs up on a whole call if one string in it, or in an error that quotes it, is over 32,767 bytes.
const (
	maxName   = 249
	maxValue  = 4096
	maxConfig = 32 << 10
)

// Decision is what becomes of one resource.
type Decision struct {
	Resource *strimzi.KafkaTopic
	// Status starts as the resource's. Its conditions are the caller's to set.
	Status strimzi.TopicStatus
	// Reason and Message say why it is not ready.
	Reason, Message string
	// Unmanaged and Paused resources change nothing in Kafka.
	Unmanaged, Paused bool
	// Active says that the resource speaks for its topic, and has a valid spec.
	Active          bool
	RemoveFinalizer bool
	// KeepStatus says that it is too early to tell how the topic is.
	KeepStatus bool
	// Unknown are the fields that a KafkaTopic does not have.
	Unknown []typo.Field
	// Deletions name the changes of config that make Kafka delete records.
	Deletions []string

	name   string
	config map[string]string
	calls  calls
}

// calls are what Kafka is to do for one topic.
type calls struct {
	create, grow, remove bool
	configure            admin.Changes
	// factor is the replication factor to move to, or 0.
	factor int
}

func (d *Decision) fail(reason, format string, args ...any) {
	if d.Reason == "" {
		d.Reason, d.Message = reason, fmt.Sprintf(format, args...)
	}
}

func (d *Decision) deleted() bool { return d.Resource.DeletionTimestamp != nil }

func is(value, word string) bool { return strings.EqualFold(strings.TrimSpace(value), word) }

// Decide returns a decision for each resource of a page. Without a snapshot it plans no call.
func Decide(resources []*strimzi.KafkaTopic, kafka *Snapshot) []Decision {
	decisions := make([]Decision, len(resources))
	for i, r := range resources {
		decisions[i] = Decision{
			Resource: r, Status: ownStatus(r), name: Name(r), Unknown: UnknownFields(r),
			Unmanaged: Unmanaged(r), Paused: is(r.Annotations[names.AnnotationPauseReconciliation], "true"),
		}
	}
	chooseOwners(decisions)
	for i := range decisions {
		d := &decisions[i]
		if d.Active = d.Reason == "" && !d.RemoveFinalizer && (!d.Paused || d.deleted()); d.Active && kafka != nil {
			d.plan(kafka)
		}
	}
	return decisions
}

// Unmanaged reports whether a resource is to leave its topic alone.
func Unmanaged(r *strimzi.KafkaTopic) bool { return is(r.Annotations[annotationManaged], "false") }

// Name is that of the topic which a resource manages, or would.
func Name(r *strimzi.KafkaTopic) string {
	return cmp.Or(ownStatus(r).TopicName, r.Spec.TopicName, r.Name)
}

// chooseOwners lets one resource speak for each topic: the one that already does, else the oldest.
func chooseOwners(decisions []Decision) {
	slices.SortFunc(decisions, func(a, b Decision) int {
		return cmp.Or(cmp.Compare(b.Status.TopicName, a.Status.TopicName),
			a.Resource.CreationTimestamp.Compare(b.Resource.CreationTimestamp.Time), cmp.Compare(a.Resource.Name, b.Resource.Name))
	})
	owners := map[string]*Decision{}
	for i := range decisions {
		d := &decisions[i]
		owner := owners[d.name]
		switch {
		case d.Unmanaged:
			d.RemoveFinalizer, d.Status = true, strimzi.TopicStatus{}
		case d.deleted() && (owner != nil || d.Status.TopicID == ""):
			d.RemoveFinalizer = true
		case owner != nil && !owner.deleted():
			d.Status = strimzi.TopicStatus{}
			d.fail(reasonConflict, "the topic %s is managed by the KafkaTopic %s", d.name, owner.Resource.Name)
		default:
			if owner != nil { // A topic that another resource still wants changes hands, with its data.
				owner.RemoveFinalizer = true
			}
			if owners[d.name] = d; !d.deleted() {
				d.validate()
			}
		}
	}
}

func (d *Decision) validate() {
	spec := d.Resource.Spec
	if spec.Unread.Error != "" {
		d.fail(reasonInvalid, "%s", spec.Unread.Error)
	}
	if wanted := cmp.Or(spec.TopicName, d.Resource.Name); wanted != d.name {
		d.fail(reasonNotSupported, "a topic cannot be renamed: set spec.topicName back to %s, and use another resource for %s%s", d.name, wanted, d.hint())
	}
	if len(d.name) > maxName {
		d.fail(reasonInvalid, "spec.topicName: a topic's name has at most %d characters, and this has %d", maxName, len(d.name))
	}
	d.config = map[string]string{}
	size := 0
	for _, key := range slices.Sorted(maps.Keys(spec.Config)) {
		text, err := settings.Text(spec.Config[key])
		if d.config[key] = text; err != nil {
			d.fail(reasonInvalid, "spec.config.%s: %v", key, err)
		}
		if size += len(key) + len(text); max(len(key), len(text)) > maxValue {
			d.fail(reasonInvalid, "spec.config.%.100s: a key or a value has at most %d bytes", key, maxValue)
		} else if size > maxConfig {
			d.fail(reasonInvalid, "spec.config has more than %d bytes", maxConfig)
		}
		if reassign.IsThrottle(key) {
			d.fail(reasonInvalid, "spec.config.%s: remove it, since throttles belong to the reassignment that needs them", key)
		}
	}
}
