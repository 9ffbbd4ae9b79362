package bench

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	topicCount = 1000
	// twinGroup has a copy of the CRD of KafkaTopic, whose resources cost the API server the same and no operator sees.
	twinGroup = "twin.ballast.test"

	oneNode = `
{apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: k}, spec: {entityOperator: {topicOperator: {}}, kafka: {
  listeners: [{name: plain, port: 9092, type: internal, tls: false}], jvmOptions: {-Xmx: 512m}, config: {log.index.size.max.bytes: 4096}}}}
---
{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: node, labels: {strimzi.io/cluster: k}},
  spec: {replicas: 1, roles: [broker, controller], storage: {type: persistent-claim, size: 1Gi}}}
`
)

// topics gives each round a new cluster, and has Ballast and the baseline take turns at going first.
func (b *bench) topics(ctx context.Context) (Table, error) {
	crd, err := cluster.Kubectl(ctx, "", "get", "crd/kafkatopics."+strimzi.GroupVersion.Group, "-o", "json")
	if err == nil {
		_, err = cluster.Kubectl(ctx, strings.ReplaceAll(crd, strimzi.GroupVersion.Group, twinGroup), "create", "-f", "-")
	}
	if err != nil {
		return nil, err
	}
	var took [2][]float64
	for round := range b.options.Rounds {
		c := &cluster.Cluster{Kube: b.Kube, Namespace: fmt.Sprint("topics-", round), Name: "k"}
		conn, err := startOneNode(ctx, c)
		if err != nil {
			return nil, err
		}
		defer conn.Close()
		for turn := range 2 {
			who, began := (round+turn)%2, time.Now()
			if err := []func(context.Context, *cluster.Cluster, *kafka.Conn) error{topicsByBallast, topicsDirectly}[who](ctx, c, conn); err != nil {
				return nil, err
			}
			took[who] = append(took[who], time.Since(began).Seconds())
			// The broker makes the logs afterwards, which must not weigh on the next turn.
			if err := cluster.Poll(ctx, time.Second, func() error { return hasLogs(ctx, conn, (turn+1)*topicCount) }); err != nil {
				return nil, err
			}
		}
	}
	return Table{ratio("1,000 topics Ready, against direct creation", 2, took[0], took[1])}, nil
}

func startOneNode(ctx context.Context, c *cluster.Cluster) (*kafka.Conn, error) {
	if err := c.Apply(ctx, oneNode); err != nil {
		return nil, err
	}
	if err := c.WaitSettled(ctx); err != nil {
		return nil, err
	}
	dialer, err := c.Dialer(ctx)
	if err != nil {
		return nil, err
	}
	return dialer.Dial(ctx, "k-node-0", names.ReplicationPort)
}

func topic(c *cluster.Cluster, group string, i int) *unstructured.Unstructured {
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": group + "/v1", "kind": "KafkaTopic", "spec": map[string]any{"partitions": 1, "replicas": 1}}}
	object.SetNamespace(c.Namespace)
	object.SetName(fmt.Sprint(group[:4], "-", i))
	object.SetLabels(map[string]string{names.LabelCluster: c.Name})
	return object
}

func topicsByBallast(ctx context.Context, c *cluster.Cluster, _ *kafka.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, cluster.Patience)
	defer cancel()
	events, err := c.Kube.Watch(ctx, &strimzi.KafkaTopicList{}, client.InNamespace(c.Namespace), cluster.FromCache())
	if err != nil {
		return err
	}
	defer events.Stop()
	created := make(chan error, 1)
	go func() {
		created <- inParallel(ctx, topicCount, func(ctx context.Context, i int) error {
			return c.Kube.Create(ctx, topic(c, strimzi.GroupVersion.Group, i))
		})
	}()
	ready := map[string]bool{}
	for event := range events.ResultChan() {
		if t, ok := event.Object.(*strimzi.KafkaTopic); ok && t.Status.TopicID != "" && t.Status.Conditions[0].Status == "True" {
			ready[t.Name] = true
		}
		if len(ready) == topicCount {
			return <-created
		}
	}
	return errors.Join(<-created, fmt.Errorf("only %d topics became ready", len(ready)))
}

// topicsDirectly makes the three writes that each of Ballast's topics takes, and one call to Kafka for every 500.
func topicsDirectly(ctx context.Context, c *cluster.Cluster, conn *kafka.Conn) error {
	merge := func(format string, args ...any) client.Patch {
		return client.RawPatch(types.MergePatchType, fmt.Appendf(nil, format, args...))
	}
	all := make([]kmsg.CreateTopicsRequestTopic, topicCount)
	err := inParallel(ctx, topicCount, func(ctx context.Context, i int) error {
		object := topic(c, twinGroup, i)
		all[i] = kmsg.CreateTopicsRequestTopic{Topic: object.GetName(), NumPartitions: 1, ReplicationFactor: 1}
		return errors.Join(c.Kube.Create(ctx, object), c.Kube.Patch(ctx, object, merge(`{"metadata": {"finalizers": ["strimzi.io/topic-operator"]}}`)))
	})
	if err != nil {
		return err
	}
	ids := map[string]string{}
	for batch := range slices.Chunk(all, 500) {
		request := kmsg.NewPtrCreateTopicsRequest()
		request.Topics = batch
		reply, err := request.RequestWith(ctx, conn)
		if err != nil {
			return err
		}
		for _, made := range reply.Topics {
			if err := kafka.Error(made.ErrorCode, made.Topic); err != nil {
				return err
			}
			ids[made.Topic] = base64.RawURLEncoding.EncodeToString(made.TopicID[:])
		}
	}
	return inParallel(ctx, topicCount, func(ctx context.Context, i int) error {
		return c.Kube.Status().Patch(ctx, topic(c, twinGroup, i), merge(
			`{"status": {"observedGeneration": 1, "topicName": %q, "topicId": %q, "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": %q}]}}`,
			all[i].Topic, ids[all[i].Topic], time.Now().UTC().Format(time.RFC3339)))
	})
}

func hasLogs(ctx context.Context, conn *kafka.Conn, want int) error {
	reply, err := kmsg.NewPtrDescribeLogDirsRequest().RequestWith(ctx, conn)
	if err != nil {
		return err
	}
	logs := 0
	for _, topic := range reply.Dirs[0].Topics {
		logs += len(topic.Partitions)
	}
	if logs < want {
		return fmt.Errorf("the broker has %d logs, of %d", logs, want)
	}
	return nil
}
