package observe

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func (r *Run) watchKafka(ctx context.Context) (watch.Interface, error) {
	return r.cluster.Kube.Watch(ctx, &strimzi.KafkaList{}, client.InNamespace(r.cluster.Namespace), cluster.FromCache())
}

func (r *Run) seeKafkaEvent(event watch.Event) {
	if kafka, ok := event.Object.(*strimzi.Kafka); ok && kafka.Name == r.cluster.Name {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		r.record.Statuses = append(r.record.Statuses, checks.Status{At: time.Now(), Conditions: kafka.Status.Conditions})
	}
}
