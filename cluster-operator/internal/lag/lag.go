// Package lag reads consumer lag, offsets and the health of partitions, and gives them the names and labels of
// kafka_exporter's metrics. It runs in a pod of its own, so that no cluster, however large or slow, weighs on the operator.
package lag

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// Filter picks topics and groups by name.
type Filter struct{ topics, groups choice }

type choice struct{ include, exclude *regexp.Regexp }

func (c choice) has(name string) bool {
	return c.include.MatchString(name) && !c.exclude.MatchString(name)
}

// NewFilter takes regular expressions, which match anywhere in a name. An empty one leaves nothing out.
func NewFilter(topics, notTopics, groups, notGroups string) (f Filter, err error) {
	const nothing = "^$"
	for _, field := range []struct {
		name, pattern string
		into          **regexp.Regexp
	}{
		{"topicRegex", topics, &f.topics.include}, {"topicExcludeRegex", cmp.Or(notTopics, nothing), &f.topics.exclude},
		{"groupRegex", groups, &f.groups.include}, {"groupExcludeRegex", cmp.Or(notGroups, nothing), &f.groups.exclude},
	} {
		if *field.into, err = regexp.Compile(field.pattern); err != nil {
			return f, fmt.Errorf("%s: %.300w", field.name, err)
		}
	}
	return f, nil
}

// Snapshot is what Kafka said.
type Snapshot struct {
	Brokers []kmsg.MetadataResponseBroker
	Topics  []kmsg.MetadataResponseTopic
	// Newest and Oldest lack the partitions whose leader did not answer.
	Newest, Oldest map[admin.Partition]int64
	Groups         []Group
}

// Group is a consumer group.
type Group struct {
	Name    string
	Members int
	// Committed has each topic's name, or from Kafka 4.2 only its id.
	Committed []kmsg.OffsetFetchResponseGroupTopic
}

// families holds the lines of each metric, since the text format wants them together.
type families map[string]*strings.Builder

var escaped = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// add takes labels as names and values in turn.
func (f families) add(name string, value int64, labels ...string) {
	if f[name] == nil {
		f[name] = &strings.Builder{}
	}
	var pairs []string
	for pair := range slices.Chunk(labels, 2) {
		pairs = append(pairs, pair[0]+`="`+escaped.Replace(strings.ToValidUTF8(pair[1], "?"))+`"`)
	}
	fmt.Fprintf(f[name], "kafka_%s{%s} %d\n", name, strings.Join(pairs, ","), value)
}

func flag(is bool) int64 {
	if is {
		return 1
	}
	return 0
}

// Write gives Prometheus's text format. Without idle, a group that has no member shows only that.
func (s *Snapshot) Write(w io.Writer, idle bool) error {
	f := families{}
	f.add("brokers", int64(len(s.Brokers)))
	for _, b := range s.Brokers {
		f.add("broker_info", 1, "address", net.JoinHostPort(b.Host, strconv.Itoa(int(b.Port))), "id", strconv.Itoa(int(b.NodeID)))
	}
	s.addTopics(f)
	s.addGroups(f, idle)
	out := bufio.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(out, "# TYPE kafka_%s gauge\n%s", name, f[name])
	}
	return out.Flush()
}

func (s *Snapshot) addTopics(f families) {
	for _, topic := range s.Topics {
		f.add("topic_partitions", int64(len(topic.Partitions)), "topic", *topic.Topic)
		for _, p := range topic.Partitions {
			key, labels := admin.Partition{Topic: *topic.Topic, Index: p.Partition}, []string{"partition", strconv.Itoa(int(p.Partition)), "topic", *topic.Topic}
			f.add("topic_partition_leader", int64(p.Leader), labels...)
			f.add("topic_partition_leader_is_preferred", flag(slices.Index(p.Replicas, p.Leader) == 0), labels...)
			f.add("topic_partition_replicas", int64(len(p.Replicas)), labels...)
			f.add("topic_partition_in_sync_replica", int64(len(p.ISR)), labels...)
			f.add("topic_partition_under_replicated_partition", flag(len(p.ISR) < len(p.Replicas)), labels...)
			if offset, known := s.Newest[key]; known {
				f.add("topic_partition_current_offset", offset, labels...)
			}
			if offset, known := s.Oldest[key]; known {
				f.add("topic_partition_oldest_offset", offset, labels...)
			}
		}
	}
}

// addGroups leaves out a lag that is not known, and its topic's sum, which would otherwise seem to have fallen.
func (s *Snapshot) addGroups(f families, idle bool) {
	byID, shown, seen := map[[16]byte]string{}, map[string]bool{}, map[string]bool{}
	for _, topic := range s.Topics {
		byID[topic.TopicID], shown[*topic.Topic] = *topic.Topic, true
	}
	for _, g := range s.Groups {
		if seen[g.Name] { // Two brokers list a group that is changing hands.
			continue
		}
		seen[g.Name] = true
		f.add("consumergroup_members", int64(g.Members), "consumergroup", g.Name)
		for _, topic := range g.Committed {
			if name := cmp.Or(topic.Topic, byID[topic.TopicID]); shown[name] && (idle || g.Members > 0) {
				s.addOffsets(f, g.Name, name, topic.Partitions)
			}
		}
	}
}

func (s *Snapshot) addOffsets(f families, group, topic string, committed []kmsg.OffsetFetchResponseGroupTopicPartition) {
	var offsets, lags int64
	complete := true
	for _, p := range committed {
		if p.ErrorCode != 0 || p.Offset < 0 {
			continue
		}
		labels := []string{"consumergroup", group, "partition", strconv.Itoa(int(p.Partition)), "topic", topic}
		f.add("consumergroup_current_offset", p.Offset, labels...)
		newest, known := s.Newest[admin.Partition{Topic: topic, Index: p.Partition}]
		if offsets, lags, complete = offsets+p.Offset, lags+newest-p.Offset, complete && known; known {
			f.add("consumergroup_lag", newest-p.Offset, labels...)
		}
	}
	if f.add("consumergroup_current_offset_sum", offsets, "consumergroup", group, "topic", topic); complete {
		f.add("consumergroup_lag_sum", lags, "consumergroup", group, "topic", topic)
	}
}
