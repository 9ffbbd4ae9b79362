package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	manyTopics, manyUsers = 10_000, 2_000

	// A broker's memory grows with its partitions, by far more than the operator's.
	roomyNode = `
{apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: k}, spec: {entityOperator: {topicOperator: {}, userOperator: {}}, kafka: {
  listeners: [{name: plain, port: 9092, type: internal, tls: false}], authorization: {type: simple},
  jvmOptions: {-Xmx: 2g}, config: {log.index.size.max.bytes: 4096}}}}
---
{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: node, labels: {strimzi.io/cluster: k}},
  spec: {replicas: 1, roles: [broker, controller], storage: {type: ephemeral}}}
`
	entityHeader = `{apiVersion: kafka.strimzi.io/v1, metadata: {name: e-%[1]d, labels: {strimzi.io/cluster: k}}, `
	entityTopic  = entityHeader + `kind: KafkaTopic, spec: {partitions: 1, replicas: 1, config: {retention.ms: 86400000, cleanup.policy: delete}}}`
	entityUser   = entityHeader + `kind: KafkaUser, spec: {authentication: %[2]s, quotas: {producerByteRate: 1048576}, authorization: {type: simple, acls: [
  {resource: {type: topic, name: e-%[1]d}, operations: [Read, Write, Describe]}, {resource: {type: group, name: e-%[1]d}, operations: [Read]}]}}}`
	suppliedPassword = `{type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: password-%d, key: it}}}}`
	entityPassword   = `{apiVersion: v1, kind: Secret, metadata: {name: password-%[1]d}, stringData: {it: password-of-%[1]d}}`
)

// entities is measured once, since the broker takes minutes over the logs.
func (b *bench) entities(ctx context.Context) (Table, error) {
	var seconds, peaks []float64
	for _, share := range []int{10, 1} {
		took, peak, err := b.manyEntities(ctx, manyTopics/share, manyUsers/share)
		if err != nil {
			return nil, err
		}
		b.say("          %d topics and %d users: %.1f s, and %.0f MiB while made and after a restart", manyTopics/share, manyUsers/share, took.Seconds(), peak)
		seconds, peaks = append(seconds, took.Seconds()), peak
	}
	return Table{
		worst("Peak RSS of cluster-operator, 10,000 topics and 2,000 users", "MiB", 128, peaks...),
		ratio("All of them Ready, against a tenth of them", 12, seconds[1:], seconds[:1]),
	}, nil
}

// manyEntities gives the peak of the operator that makes them, and that of one which starts among them and makes one more.
func (b *bench) manyEntities(ctx context.Context, topics, users int) (time.Duration, []float64, error) {
	c := &cluster.Cluster{Kube: b.Kube, Namespace: fmt.Sprint("entities-", topics), Name: "k"}
	if err := errors.Join(c.Apply(ctx, roomyNode), c.WaitSettled(ctx), b.restartServices(ctx)); err != nil {
		return 0, nil, err
	}
	began := time.Now()
	if err := makeEntities(ctx, c, 0, topics, users); err != nil {
		return 0, nil, err
	}
	took := time.Since(began)
	making, err := b.peaks("cluster-operator")
	if err := errors.Join(err, b.restartServices(ctx), makeEntities(ctx, c, topics, 1, 1)); err != nil {
		return 0, nil, err
	}
	restarted, err := b.peaks("cluster-operator")
	if err != nil {
		return 0, nil, err
	}
	return took, []float64{slices.Max(making), slices.Max(restarted)}, nil
}

// makeEntities returns once all are Ready. A third of the users have a certificate, and a third a password Secret.
func makeEntities(ctx context.Context, c *cluster.Cluster, first, topics, users int) error {
	var documents []string
	for i := first; i < first+topics; i++ {
		documents = append(documents, fmt.Sprintf(entityTopic, i))
	}
	for i := first; i < first+users; i++ {
		authentication := []string{"{type: tls}", "{type: scram-sha-512}", fmt.Sprintf(suppliedPassword, i)}[i%3]
		if i%3 == 2 {
			documents = append(documents, fmt.Sprintf(entityPassword, i))
		}
		documents = append(documents, fmt.Sprintf(entityUser, i, authentication))
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return awaitReady(ctx, c, &strimzi.KafkaTopicList{}, first, first+topics) })
	group.Go(func() error { return awaitReady(ctx, c, &strimzi.KafkaUserList{}, first, first+users) })
	group.Go(func() error {
		return inParallel(ctx, len(documents), func(ctx context.Context, i int) error {
			object := &unstructured.Unstructured{}
			if err := yaml.Unmarshal([]byte(documents[i]), object); err != nil {
				return err
			}
			object.SetNamespace(c.Namespace)
			return c.Kube.Create(ctx, object)
		})
	})
	return group.Wait()
}

// awaitReady waits for the resources of a kind that are numbered from first up to end.
func awaitReady(ctx context.Context, c *cluster.Cluster, kind client.ObjectList, first, end int) error {
	ctx, cancel := context.WithTimeout(ctx, 3*cluster.Patience)
	defer cancel()
	waiting := map[string]bool{}
	for i := first; i < end; i++ {
		waiting[fmt.Sprint("e-", i)] = true
	}
	// The API server ends a watch that falls behind.
	for len(waiting) > 0 {
		events, err := c.Kube.Watch(ctx, kind, client.InNamespace(c.Namespace), cluster.FromCache())
		if err != nil {
			return fmt.Errorf("%d of a %T are not ready: %w", len(waiting), kind, err)
		}
		for event := range events.ResultChan() {
			var name string
			var conditions []strimzi.Condition
			switch object := event.Object.(type) {
			case *strimzi.KafkaTopic:
				name, conditions = object.Name, object.Status.Conditions
			case *strimzi.KafkaUser:
				name, conditions = object.Name, object.Status.Conditions
			}
			if len(conditions) > 0 && conditions[0].Status == "True" {
				delete(waiting, name)
			}
			if len(waiting) == 0 {
				events.Stop()
			}
		}
	}
	return nil
}
