package lag

import (
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

func TestMetrics(t *testing.T) {
	id := [16]byte{1}
	committed := func(topic string, id [16]byte, offsets ...int64) (all []kmsg.OffsetFetchResponseGroupTopic) {
		all = []kmsg.OffsetFetchResponseGroupTopic{{Topic: topic, TopicID: id}}
		for i, offset := range offsets {
			all[0].Partitions = append(all[0].Partitions, kmsg.OffsetFetchResponseGroupTopicPartition{Partition: int32(i), Offset: offset})
		}
		return all
	}
	s := Snapshot{
		Topics: []kmsg.MetadataResponseTopic{{Topic: new("t"), TopicID: id, Partitions: []kmsg.MetadataResponseTopicPartition{
			{Partition: 0, Leader: 1, Replicas: []int32{0, 1}, ISR: []int32{1}}, {Partition: 1, Leader: -1, Replicas: []int32{0}},
		}}},
		Newest: map[admin.Partition]int64{{Topic: "t"}: 10},
		Groups: []Group{{"a \"b\"\n", 2, committed("", id, 4, -1)}, {"idle", 0, committed("t", [16]byte{}, 7, 3)}, {"other", 1, committed("hidden", [16]byte{}, 1)}},
	}
	for idle, lines := range map[bool]map[string]bool{
		true: {
			`kafka_consumergroup_lag{consumergroup="a \"b\"\n",partition="0",topic="t"} 6`: true,
			`kafka_consumergroup_lag_sum{consumergroup="a \"b\"\n",topic="t"} 6`:           true,
			`kafka_consumergroup_current_offset_sum{consumergroup="idle",topic="t"} 10`:    true,
			`kafka_topic_partition_under_replicated_partition{partition="0",topic="t"} 1`:  true,
			`kafka_topic_partition_leader_is_preferred{partition="1",topic="t"} 0`:         true,
			`kafka_consumergroup_lag_sum{consumergroup="idle"`:                             false,
			`kafka_topic_partition_current_offset{partition="1"`:                           false,
			"hidden": false,
		},
		false: {`kafka_consumergroup_members{consumergroup="idle"} 0`: true, `offset{consumergroup="idle"`: false},
	} {
		var text strings.Builder
		if err := s.Write(&text, idle); err != nil {
			t.Fatal(err)
		}
		parser := expfmt.NewTextParser(model.LegacyValidation)
		if _, err := parser.TextToMetricFamilies(strings.NewReader(text.String())); err != nil {
			t.Error(err)
		}
		for line, want := range lines {
			if strings.Contains(text.String(), line) != want {
				t.Errorf("%s should be there: %t\n%s", line, want, &text)
			}
		}
	}
}

func TestFilter(t *testing.T) {
	f, err := NewFilter("orders", "^old", "", "")
	if err != nil || !f.topics.has("eu-orders-1") || f.topics.has("old-orders") || f.topics.has("users") || !f.groups.has("any") {
		t.Errorf("got %+v, %v", f, err)
	}
	if _, err := NewFilter("", "", "*", ""); err == nil || !strings.Contains(err.Error(), "groupRegex") {
		t.Errorf("got %v", err)
	}
}
