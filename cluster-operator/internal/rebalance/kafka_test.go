package rebalance

import (
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

// hiding is one broker, whose only topic is hidden.
func hiding(t *testing.T) background.Cluster {
	fake := kafkatest.New(t, "ns", "c", kafkatest.State{
		Brokers: []int32{0}, Partitions: []kafka.Partition{{Topic: "secret", Replicas: []int32{0}}},
		Authorizers: map[int32]kafkatest.Authorizer{0: {Hides: func(topic string) bool { return topic == "secret" }}},
	})
	dialer, err := kafka.NewDialer("ns", "c", fake.Secret)
	if err != nil {
		t.Fatal(err)
	}
	dialer.Connect = fake.Connect
	return background.Cluster{Dialer: dialer, Targets: background.Targets{Brokers: []string{"c-0"}}}
}

func TestARebalanceDoesNotEndBySkippingAHiddenTopic(t *testing.T) {
	task := Task{Packed: pack([]balance.Move{{Topic: "secret", From: []int32{0}, To: []int32{1}}}), Goal: reassign.Goal{Job: reassign.Rebalance}}
	if progress, _, err := Move(t.Context(), hiding(t), task, reassign.Progress{}); err == nil || !strings.Contains(err.Error(), "hides the topic secret") {
		t.Errorf("got %+v and %v", progress, err)
	}
}

func TestNothingIsProposedWhileATopicIsHidden(t *testing.T) {
	if _, _, err := Propose(t.Context(), hiding(t), Question{}, Proposal{}); err == nil || !strings.Contains(err.Error(), "hides the topic secret") {
		t.Errorf("got %v", err)
	}
}
