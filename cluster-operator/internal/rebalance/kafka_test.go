package rebalance

import (
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

func TestNothingIsProposedWhileATopicIsHidden(t *testing.T) {
	fake := kafkatest.New(t, "ns", "c", kafkatest.State{
		Brokers: []int32{0}, Partitions: []kafka.Partition{{Topic: "secret", Replicas: []int32{0}}},
		Authorizers: map[int32]kafkatest.Authorizer{0: {Hides: func(topic string) bool { return topic == "secret" }}},
	})
	dialer, err := kafka.NewDialer("ns", "c", fake.Secret)
	if err != nil {
		t.Fatal(err)
	}
	dialer.Connect = fake.Connect
	c := background.Cluster{Dialer: dialer, Targets: background.Targets{Brokers: []string{"c-0"}}}
	if _, _, err := Propose(t.Context(), c, Question{}, Proposal{}); err == nil || !strings.Contains(err.Error(), "hides the topic secret") {
		t.Errorf("got %v", err)
	}
}
