// Package topics makes Kafka's topics agree with KafkaTopic resources, a whole cluster at a time.
package topics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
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

// Claim is one resource, and what becomes of it.
type Claim struct {
	Resource *strimzi.KafkaTopic
	// Status starts as the resource's. Its conditions are the caller's to set.
	Status strimzi.TopicStatus
	// Reason and Message say why it is not ready.
	Reason, Message string
	// Unmanaged and Paused resources change nothing in Kafka.
	Unmanaged, Paused bool
	// Release says that the resource no longer needs its finalizer.
	Release bool
	// Undecided says that this look was too early to tell, so the status should stay as it is.
	Undecided bool

	name   string
	config map[string]string
}

func (c *Claim) fail(reason, format string, args ...any) {
	if c.Reason == "" {
		c.Reason, c.Message = reason, fmt.Sprintf(format, args...)
	}
}

func (c *Claim) deleted() bool { return c.Resource.DeletionTimestamp != nil }

// Active reports whether Sync may write to Kafka for this resource.
func (c *Claim) Active() bool { return c.Reason == "" && !c.Release && (!c.Paused || c.deleted()) }

func is(value, word string) bool { return strings.EqualFold(strings.TrimSpace(value), word) }

// Claims decides, without asking Kafka, which resource speaks for each topic: the one that already does, else the oldest.
func Claims(resources []*strimzi.KafkaTopic) []*Claim {
	claims := make([]*Claim, len(resources))
	for i, r := range resources {
		claims[i] = &Claim{
			Resource: r, Status: *r.Status.DeepCopy(), name: cmp.Or(r.Status.TopicName, r.Spec.TopicName, r.Name),
			Unmanaged: is(r.Annotations["strimzi.io/managed"], "false"), Paused: is(r.Annotations[names.AnnotationPauseReconciliation], "true"),
		}
	}
	slices.SortFunc(claims, func(a, b *Claim) int {
		return cmp.Or(cmp.Compare(b.Status.TopicName, a.Status.TopicName),
			a.Resource.CreationTimestamp.Compare(b.Resource.CreationTimestamp.Time), cmp.Compare(a.Resource.Name, b.Resource.Name))
	})
	owners := map[string]*Claim{}
	for _, c := range claims {
		owner := owners[c.name]
		switch {
		case c.Unmanaged:
			c.Release, c.Status = true, strimzi.TopicStatus{}
		case c.deleted() && (owner != nil || c.Status.TopicID == ""):
			c.Release = true
		case owner != nil && !owner.deleted():
			c.Status = strimzi.TopicStatus{}
			c.fail(reasonConflict, "the topic %s is managed by the KafkaTopic %s", c.name, owner.Resource.Name)
		default:
			if owner != nil { // A topic that another resource still wants changes hands, with its data.
				owner.Release = true
			}
			if owners[c.name] = c; !c.deleted() {
				c.validate()
			}
		}
	}
	return claims
}

func (c *Claim) validate() {
	spec := c.Resource.Spec
	if spec.Unread.Error != "" {
		c.fail(reasonInvalid, "%s", spec.Unread.Error)
	}
	if wanted := cmp.Or(spec.TopicName, c.Resource.Name); wanted != c.name {
		c.fail(reasonNotSupported, "a topic cannot be renamed: set spec.topicName back to %s, and use another resource for %s", c.name, wanted)
	}
	c.config = map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(spec.Config)) {
		text, err := settings.Text(spec.Config[key])
		if c.config[key] = text; err != nil {
			c.fail(reasonInvalid, "spec.config.%s: %v", key, err)
		}
		if reassign.IsThrottle(key) {
			c.fail(reasonInvalid, "spec.config.%s: remove it, since throttles belong to the reassignment that needs them", key)
		}
	}
}
