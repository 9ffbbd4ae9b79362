package topics

import (
	"errors"
	"fmt"

	kafkago "github.com/segmentio/kafka-go"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Replies are Kafka's answers to Apply, by topic.
type Replies struct {
	refused map[string]error
	created map[string][16]byte
	removed map[string]bool
	// configured are the topics whose config has changed, or may have.
	configured map[string]bool

	// complete says that every call was made, and so that there is a progress.
	complete    bool
	progress    reassign.Progress
	progressErr error
}

// Moving reports whether replicas are being moved, so that the next reconcile should come soon.
func (r Replies) Moving() bool {
	return r.complete && (r.progressErr != nil || len(r.progress.Left) > 0 || !r.progress.Done && len(r.progress.Refused) == 0)
}

// After returns the decision with what Kafka answered for its topic.
func (d Decision) After(r Replies) Decision {
	if !d.Active {
		return d
	}
	if id, created := r.created[d.name]; created {
		d.Status.TopicName, d.Status.TopicID = d.name, topicID(id)
		d.KeepStatus = id == [16]byte{} // In ZooKeeper mode the reply may lack the id.
	}
	if !r.configured[d.name] {
		d.Deletions = nil
	}
	d.RemoveFinalizer = d.RemoveFinalizer || r.removed[d.name]
	switch err := r.refused[d.name]; {
	case errors.Is(err, kafkago.TopicAlreadyExists), errors.Is(err, kafkago.UnknownTopicOrPartition),
		errors.Is(err, kafkago.RequestTimedOut), errors.Is(err, kafkago.NotController):
		d.KeepStatus = true // The broker's metadata lags, or the controller is still at work.
	case err != nil:
		d.fail(reasonKafka, "%v", err)
	}
	if r.complete {
		d.noteReplicas(r.progress, r.progressErr)
	}
	return d
}

func (d *Decision) noteReplicas(progress reassign.Progress, err error) {
	if progress.Left == nil { // Nothing is known, so the status stays.
		if d.Status.ReplicasChange != nil || d.Resource.Status.ObservedGeneration != d.Resource.Generation && d.Resource.Spec.Replicas > 0 {
			d.fail(reasonKafka, "%v", err)
		}
		return
	}
	d.Status.ReplicasChange = nil
	if why, refused := progress.Refused[d.name]; refused {
		d.fail(reasonNotSupported, "spec.replicas: %s", why)
	} else if left := progress.Left[d.name]; left > 0 {
		message := fmt.Sprintf("%d partitions are left", left)
		if err != nil {
			message += ": " + err.Error()
		} else if progress.Waiting != "" {
			message += "; " + progress.Waiting
		}
		d.Status.ReplicasChange = &strimzi.ReplicasChange{TargetReplicas: d.Resource.Spec.Replicas, State: "ongoing", Message: message}
		d.fail(ReasonReplicasChanging, "%s", message)
	}
}
