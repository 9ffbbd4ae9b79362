package kafka_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

// audited has a fourth broker, whose metadata is not read.
func audited() []kafka.Node {
	all := append(slices.Clone(nodes), kafka.Node{ID: 8, Pod: "c-8", Broker: true})
	all[0].Audit = true
	return all
}

func authorize(s *kafkatest.State, a kafkatest.Authorizer) {
	s.Authorizers = map[int32]kafkatest.Authorizer{1: a, 2: a, 7: a, 8: a}
}

func TestAudit(t *testing.T) {
	type logs = map[int32]kafka.Logs
	secret := func(s *kafkatest.State, replicas ...int32) {
		s.Partitions = append(s.Partitions, kafka.Partition{Topic: "secret", Replicas: replicas, ISR: replicas, MinISR: 1})
	}
	hide := func(s *kafkatest.State, replicas ...int32) {
		secret(s, replicas...)
		authorize(s, kafkatest.Authorizer{Hides: func(topic string) bool { return topic == "secret" }})
	}
	onlyOrders := kafkatest.Authorizer{Hides: func(topic string) bool { return topic != "orders" }}
	before41 := map[kmsg.Key]int16{kmsg.ListConfigResources: 0}
	hidden := kafka.Logs{Hidden: []string{"secret"}}
	denied := kafka.Logs{Denied: true, Error: "[31] Cluster Authorization Failed: the client is not authorized to use an inter-broker or administrative API"}
	const doubt = "an authorizer hides the topic secret from Ballast"
	for name, test := range map[string]struct {
		given func(*kafkatest.State)
		// The brokers that logs leaves out have nothing to report, if they are up.
		logs       logs
		doubt      string
		unfiltered bool
		seesSecret bool
	}{
		"no authorizer":                           {given: func(s *kafkatest.State) { s.Authorizers = nil }, unfiltered: true},
		"one that hides nothing":                  {given: func(*kafkatest.State) {}},
		"the same, before 4.1":                    {given: func(s *kafkatest.State) { s.MaxVersions = before41 }},
		"a hidden topic":                          {given: func(s *kafkatest.State) { hide(s, 2, 8) }, logs: logs{2: hidden, 8: hidden}, doubt: doubt},
		"a hidden topic, before 4.1":              {given: func(s *kafkatest.State) { hide(s, 2); s.MaxVersions = before41 }, logs: logs{2: hidden}},
		"only on a broker that is down":           {given: func(s *kafkatest.State) { hide(s, 8); s.Down = map[int32]bool{8: true} }, doubt: doubt},
		"refused by default, with nothing hidden": {given: func(s *kafkatest.State) { authorize(s, onlyOrders) }},
		"refused by default, before 4.1": {
			given: func(s *kafkatest.State) { authorize(s, onlyOrders); s.MaxVersions = before41 },
			doubt: "an authorizer lets Ballast describe only some topics",
		},
		"a broker that is read has no authorizer yet": {
			given: func(s *kafkatest.State) { hide(s, 1); delete(s.Authorizers, 7) }, unfiltered: true, seesSecret: true,
		},
		"one that is not read has none yet": {given: func(s *kafkatest.State) { hide(s, 1, 8); delete(s.Authorizers, 8) }, seesSecret: true},
		"a topic that was just created": {seesSecret: true, given: func(s *kafkatest.State) {
			s.Stale = map[int32][]kafka.Partition{1: s.Partitions, 2: s.Partitions, 7: s.Partitions}
			secret(s, 8)
		}},
		"logs of a deleted topic, of a partition that has moved away, and on their way between volumes": {given: func(s *kafkatest.State) {
			s.Volumes = map[int32][]kafka.Volume{8: {{Name: "a", Partitions: []string{"gone-0", "orders-0", "orders-9"}}, {Name: "b", Partitions: []string{"orders-0"}}}}
		}},
		"an offline directory": {logs: logs{2: {Partial: true}}, given: func(s *kafkatest.State) {
			s.Volumes = map[int32][]kafka.Volume{2: {{Name: "a"}, {Name: "b", Error: "failed"}}}
		}},
		"the list is refused": {logs: logs{2: denied}, given: func(s *kafkatest.State) { s.Authorizers[2] = kafkatest.Authorizer{DeniesCluster: true} }},
		"the list is refused with no code": {logs: logs{2: denied}, given: func(s *kafkatest.State) {
			s.Authorizers[2], s.MaxVersions = kafkatest.Authorizer{DeniesCluster: true}, map[kmsg.Key]int16{kmsg.DescribeLogDirs: 2}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			fake, dialer := start(t)
			want := kafka.Audit{Unfiltered: test.unfiltered, Doubt: test.doubt, Logs: logs{}}
			fake.Change(func(s *kafkatest.State) {
				authorize(s, kafkatest.Authorizer{})
				test.given(s)
				for _, id := range []int32{1, 2, 7, 8} {
					if !s.Down[id] && !test.unfiltered {
						want.Logs[id] = test.logs[id]
					}
				}
			})
			view := dialer.Look(t.Context(), audited())
			if diff := cmp.Diff(want, view.Audit, cmpopts.EquateEmpty()); diff != "" || view.PartitionsError != "" {
				t.Errorf("error %q, and audit (-want +got):\n%s", view.PartitionsError, diff)
			}
			if sees := slices.ContainsFunc(view.Partitions, func(p kafka.Partition) bool { return p.Topic == "secret" && p.MinISR == 1 }); sees != test.seesSecret {
				t.Errorf("the partitions are %v", view.Partitions)
			}
			fake.Change(func(s *kafkatest.State) {
				if len(s.AutoCreated) > 0 {
					t.Errorf("looking created %v", s.AutoCreated)
				}
			})
		})
	}
}

// BenchmarkLook has 5,000 topics of 10 partitions. Its times include the stand-in's.
func BenchmarkLook(b *testing.B) {
	for _, mode := range []string{"no audit", "no authorizer", "authorizer"} {
		b.Run(mode, func(b *testing.B) {
			fake, dialer := start(b)
			fake.Change(func(s *kafkatest.State) {
				s.Partitions = nil
				for i := range int32(50_000) {
					replicas := slices.Delete([]int32{1, 2, 7, 8}, int(i%4), int(i%4+1))
					s.Partitions = append(s.Partitions, kafka.Partition{Topic: fmt.Sprintf("topic-%04d", i/10), Index: i % 10, Replicas: replicas, ISR: replicas, MinISR: 2})
				}
				s.Volumes = map[int32][]kafka.Volume{1: {{}}, 2: {{}}, 7: {{}}, 8: {{}}}
				for _, p := range s.Partitions {
					for _, id := range p.Replicas {
						s.Volumes[id][0].Partitions = append(s.Volumes[id][0].Partitions, p.String())
					}
				}
				if !strings.HasPrefix(mode, "no") {
					authorize(s, kafkatest.Authorizer{})
				}
			})
			all := audited()
			all[0].Audit = mode != "no audit"
			for b.Loop() {
				if view := dialer.Look(b.Context(), all); len(view.Partitions) != 50_000 {
					b.Fatal(view.PartitionsError)
				}
			}
		})
	}
}
