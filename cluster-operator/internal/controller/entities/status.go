package entities

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Reasons that both kinds have.
const (
	reasonNoCluster   = "NoCluster"
	reasonUnreachable = "KafkaUnreachable"
	reasonInvalid     = "InvalidSpec"
	reasonKafka       = "KafkaError"

	conditionPaused = "ReconciliationPaused"
	maxMessage      = 2048
)

// conditions are Ready unless there is a reason, or else only the one named by instead.
func conditions(old []strimzi.Condition, instead, reason, message string, unread strimzi.Unread) []strimzi.Condition {
	list := []strimzi.Condition{{Type: "Ready", Status: metav1.ConditionTrue}}
	switch {
	case instead != "":
		list[0].Type = instead
	case reason != "":
		list = []strimzi.Condition{
			{Type: "Ready", Status: metav1.ConditionFalse, Reason: reason, Message: message},
			{Type: "NotReady", Status: metav1.ConditionTrue, Reason: reason, Message: message},
		}
	}
	if len(unread.Fields) > 0 {
		list = append(list, strimzi.Condition{
			Type: "Warning", Status: metav1.ConditionTrue, Reason: "UnknownFields", Message: "unknown and ignored: spec." + strings.Join(unread.Fields, ", spec."),
		})
	}
	for i := range list {
		c := &list[i]
		c.Message = strings.ToValidUTF8(c.Message[:min(len(c.Message), maxMessage)], "")
		c.LastTransitionTime = time.Now().UTC().Format(time.RFC3339)
		if j := slices.IndexFunc(old, func(before strimzi.Condition) bool { return before.Type == c.Type && before.Status == c.Status }); j >= 0 {
			c.LastTransitionTime = old[j].LastTransitionTime
			// The error holds a new port number each time, which is not worth a write to every resource.
			if c.Reason == reasonUnreachable && old[j].Reason == reasonUnreachable {
				c.Message = old[j].Message
			}
		}
	}
	return list
}

// standing reports whether a resource's status speaks of its current spec. An outage then leaves it alone: Kafka's own
// status reports that, once, and the topic or user is no less there.
func standing(object client.Object, observed int64, old []strimzi.Condition) bool {
	return object.GetDeletionTimestamp() == nil && observed == object.GetGeneration() &&
		len(old) > 0 && old[0].Type == "Ready" && old[0].Status == metav1.ConditionTrue
}

// finalize adds or removes a finalizer. The precondition also proves that the decision was not made on a stale copy.
func (c common) finalize(ctx context.Context, object client.Object, finalizer string, want bool) error {
	before := object.DeepCopyObject().(client.Object)
	if want && (object.GetDeletionTimestamp() != nil || !controllerutil.AddFinalizer(object, finalizer)) || !want && !controllerutil.RemoveFinalizer(object, finalizer) {
		return nil
	}
	return c.client.Patch(ctx, object, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{}))
}

// each does something for every item, a few at a time, whatever becomes of the others.
func each[T any](items []T, do func(T) error) error {
	errs := make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(8)
	for i, item := range items {
		group.Go(func() error {
			errs[i] = client.IgnoreNotFound(do(item))
			return nil
		})
	}
	_ = group.Wait() // The errors are in errs.
	errs = slices.DeleteFunc(errs, func(err error) bool { return err == nil })
	return errors.Join(errs[:min(len(errs), 3)]...)
}

func result(after time.Duration, err error) (ctrl.Result, error) {
	if apierrors.IsConflict(err) {
		return ctrl.Result{RequeueAfter: 200 * time.Millisecond}, nil
	} else if err != nil {
		return ctrl.Result{}, err
	}
	return ctrl.Result{RequeueAfter: after}, nil
}
