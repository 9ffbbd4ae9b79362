package entities

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const topicFinalizer = "strimzi.io/topic-operator"

type topicController struct{ common }

func (r *topicController) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var list strimzi.KafkaTopicList
	if err := r.client.List(ctx, &list, client.InNamespace(request.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	var resources []*strimzi.KafkaTopic
	deleting := false
	for i := range list.Items {
		if topic := &list.Items[i]; topic.Labels[names.LabelCluster] == request.Name {
			resources, deleting = append(resources, topic), deleting || topic.DeletionTimestamp != nil
		}
	}
	t, err := r.find(ctx, request.NamespacedName, deleting)
	if err != nil || len(resources) == 0 {
		return ctrl.Result{}, err
	}
	claims := topics.Claims(resources)
	for _, c := range claims {
		switch {
		case t.closing: // Deleting a namespace is not asking for each topic's data to go.
			c.Release, c.Undecided = true, true
		case t.kafka == nil:
			c.Reason, c.Message, c.Release = reasonNoCluster, t.absent, c.Release || t.orphans()
		}
	}
	// A topic is made only once its resource cannot vanish unnoticed.
	held := each(claims, func(c *topics.Claim) error {
		if !c.Active() {
			return nil
		}
		err := r.finalize(ctx, c.Resource, topicFinalizer, true)
		if err != nil {
			c.Reason, c.Message, c.Undecided = reasonKafka, err.Error(), true
		}
		return err
	})

	after := t.interval
	if t.kafka != nil && !t.closing {
		busy, err := r.sync(ctx, t.kafka, claims)
		for _, c := range claims {
			if err != nil && c.Active() {
				c.Reason, c.Message = reasonUnreachable, err.Error()
				c.Undecided = standing(c.Resource, c.Resource.Status.ObservedGeneration, c.Resource.Status.Conditions)
			}
		}
		if busy {
			after = busyInterval
		} else if err != nil || slices.ContainsFunc(claims, func(c *topics.Claim) bool { return c.Reason == reasonKafka }) {
			after = min(after, retryInterval)
		}
	}
	return result(after, errors.Join(held, each(claims, func(c *topics.Claim) error { return r.report(ctx, c) })))
}

func (r *topicController) sync(ctx context.Context, k *strimzi.Kafka, claims []*topics.Claim) (busy bool, _ error) {
	session, err := r.open(ctx, k)
	if err != nil {
		return false, err
	}
	defer session.Close()
	throttle, _ := reassign.Rate(k.Annotations) // The Kafka's status reports a bad value.
	return topics.Sync(ctx, session, string(k.UID), throttle, claims)
}

func (r *topicController) report(ctx context.Context, c *topics.Claim) error {
	topic := c.Resource
	if c.Release {
		if err := r.finalize(ctx, topic, topicFinalizer, false); err != nil || topic.DeletionTimestamp != nil {
			return err
		}
	}
	if c.Undecided {
		return nil
	}
	instead := ""
	if c.Unmanaged {
		instead = "Unmanaged"
	} else if c.Paused && topic.DeletionTimestamp == nil {
		instead = conditionPaused
	}
	next := topic.DeepCopy()
	next.Status = c.Status
	next.Status.ObservedGeneration = topic.Generation
	next.Status.Conditions = conditions(topic.Status.Conditions, instead, c.Reason, c.Message, topic.Spec.Unread)
	if equality.Semantic.DeepEqual(next.Status, topic.Status) {
		return nil
	}
	return r.client.Status().Patch(ctx, next, client.MergeFromWithOptions(topic, client.MergeFromWithOptimisticLock{}))
}
