package bench

import (
	"context"
	_ "embed"
	"errors"

	"github.com/ballast-kafka/ballast/integration/cluster"
)

//go:embed features.yaml
var besideTheCluster string

const (
	// Nothing listens at the provider's address, so no token is ever good.
	features = `
metadata:
  annotations: {ballast.io/teams: "shop: {topics: [shop.], groups: [shop.], users: [shop-]}"}
spec:
  entityOperator: {topicOperator: {}, userOperator: {}}
  kafkaExporter: {}
  cruiseControl: {}
  kafka:
    authorization: {type: simple, superUsers: [ANONYMOUS]}
    quotas: {type: kafka, producerByteRate: 100000000}
    metricsConfig: {type: strimziMetricsReporter}
    jmxOptions: {authentication: {type: password}}
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: tls, port: 9093, type: loadbalancer, tls: true, authentication: {type: tls}}
      - {name: scram, port: 9094, type: nodeport, tls: true, authentication: {type: scram-sha-512}}
      - name: oauth
        port: 9095
        type: cluster-ip
        tls: true
        authentication: {type: oauth, validIssuerUri: "http://localhost:8080", jwksEndpointUri: "http://localhost:8080/keys"}
`
	rebalance = `{apiVersion: kafka.strimzi.io/v1, kind: KafkaRebalance, spec: {mode: full}, metadata: {name: even,
  labels: {strimzi.io/cluster: my-cluster}, annotations: {strimzi.io/rebalance-auto-approval: "true"}}}`
)

// addFeatures puts to use all that one cluster can have at once, and that needs nothing from outside the lab.
func (b *bench) addFeatures(ctx context.Context) (Table, error) {
	_, err := cluster.Kubectl(ctx, "", "patch", "-n", b.Namespace, "kafkas.v1beta2.kafka.strimzi.io/"+b.Name, "--type", "merge", "--patch", features)
	if err := errors.Join(err, b.WaitSettled(ctx)); err != nil {
		return nil, err
	}
	awaitReady := func(kinds string) error {
		_, err := cluster.Kubectl(ctx, "", "wait", kinds, "--all", "--all-namespaces", "--for", "condition=Ready", "--timeout", "5m")
		return err
	}
	if _, err := cluster.Kubectl(ctx, besideTheCluster, "apply", "-f", "-"); err != nil {
		return nil, err
	}
	if err := awaitReady("kafkatopics,kafkausers,kafkaconnects,kafkaconnectors"); err != nil {
		return nil, err
	}
	// The connector's status is whole only once that has written to its topic.
	if _, err := cluster.Kubectl(ctx, "", "wait", "-n", b.Namespace, "kafkaconnector/beat", "--for", "jsonpath={.status.topics[0]}", "--timeout", "5m"); err != nil {
		return nil, err
	}
	if err := b.Apply(ctx, rebalance); err != nil {
		return nil, err
	}
	return nil, awaitReady("kafkarebalances")
}
