package entities

import (
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Reasons that both kinds have.
const (
	reasonNoCluster   = "NoCluster"
	reasonUnreachable = "KafkaUnreachable"
	reasonInvalid     = "InvalidSpec"
	reasonKafka       = "KafkaError"
	reasonConflict    = "ResourceConflict"
	// reasonNotPermitted is for what a team may not have.
	reasonNotPermitted = "NotPermitted"

	conditionPaused = "ReconciliationPaused"
	maxMessage      = 2048
)

// conditions are Ready unless there is a reason, or else only the one named by instead. Argo CD takes NotReady
// for a failure, and Flux goes by Stalled and Reconciling.
func conditions(old []strimzi.Condition, instead, reason, message string, routine bool, warnings []strimzi.Condition, now time.Time) []strimzi.Condition {
	list := []strimzi.Condition{{Type: "Ready", Status: metav1.ConditionTrue}}
	switch {
	case instead != "":
		list[0].Type = instead
	case routine:
		list = []strimzi.Condition{
			{Type: "Ready", Status: metav1.ConditionFalse, Reason: reason, Message: message},
			{Type: "Reconciling", Status: metav1.ConditionTrue, Reason: reason, Message: message},
		}
	case reason != "":
		list = []strimzi.Condition{
			{Type: "Ready", Status: metav1.ConditionFalse, Reason: reason, Message: message},
			{Type: "NotReady", Status: metav1.ConditionTrue, Reason: reason, Message: message},
			{Type: "Stalled", Status: metav1.ConditionTrue, Reason: reason, Message: message},
		}
	}
	list = append(list, warnings...)
	for i := range list {
		c := &list[i]
		c.Message = strings.ToValidUTF8(c.Message[:min(len(c.Message), maxMessage)], "")
		c.LastTransitionTime = now.UTC().Format(time.RFC3339)
		if j := slices.IndexFunc(old, func(before strimzi.Condition) bool {
			return before.Type == c.Type && before.Status == c.Status && (c.Type != "Warning" || before.Reason == c.Reason)
		}); j >= 0 {
			c.LastTransitionTime = old[j].LastTransitionTime
			// The error holds a new port number each time, which is not worth a write to every resource.
			if c.Reason == reasonUnreachable && old[j].Reason == reasonUnreachable {
				c.Message = old[j].Message
			}
		}
	}
	return list
}

func warning(reason, format string, args ...any) strimzi.Condition {
	return strimzi.Condition{Type: "Warning", Status: metav1.ConditionTrue, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

func warnOfUnknown(fields []typo.Field) []strimzi.Condition {
	if len(fields) == 0 {
		return nil
	}
	return []strimzi.Condition{warning("UnknownFields", "unknown and ignored: %s", typo.List(fields))}
}

// stillReady reports whether a resource was ready with its current spec. An outage then leaves it alone: Kafka's own
// status reports that, once, and the topic or user is no less there.
func stillReady(object client.Object, observed int64, old []strimzi.Condition) bool {
	return object.GetDeletionTimestamp() == nil && observed == object.GetGeneration() &&
		len(old) > 0 && old[0].Type == "Ready" && old[0].Status == metav1.ConditionTrue
}

// report is what is written to a resource once the rest is done.
type report struct {
	metadata patch
	// status sets the new one on a copy of the resource. It is nil if the old one stays.
	status func(client.Object)
	// deletions each become an Event.
	deletions []string
}

// patch is a change of a resource's metadata. Without to, there is none.
type patch struct{ from, to client.Object }

func withFinalizer(resource client.Object, finalizer string, want bool) patch {
	if controllerutil.ContainsFinalizer(resource, finalizer) == want || want && deleted(resource) {
		return patch{from: resource}
	}
	next := resource.DeepCopyObject().(client.Object)
	if want {
		controllerutil.AddFinalizer(next, finalizer)
	} else {
		controllerutil.RemoveFinalizer(next, finalizer)
	}
	return patch{resource, next}
}

// annotated adds a change of one annotation to a patch. An empty value removes it.
func (p patch) annotated(key, value string) patch {
	if p.from.GetAnnotations()[key] == value {
		return p
	}
	if p.to == nil {
		p.to = p.from.DeepCopyObject().(client.Object)
	}
	meta := metav1.ObjectMeta{Annotations: p.to.GetAnnotations()}
	if metav1.SetMetaDataAnnotation(&meta, key, value); value == "" {
		delete(meta.Annotations, key)
	}
	p.to.SetAnnotations(meta.Annotations)
	return p
}
