package scaling

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

// next takes a census of the stand-in, and returns the step that follows from it.
func next(t *testing.T, s State, state kafkatest.State) Step {
	fake := kafkatest.New(t, "ns", "c", state)
	dialer, err := kafka.NewDialer("ns", "c", fake.Secret)
	if err != nil {
		t.Fatal(err)
	}
	dialer.Connect = fake.Connect
	s.Now, s.Kafka, s.Facts.Born = time.Now(), &strimzi.Kafka{}, true
	question := *Next(s).Ask
	census, _, err := TakeCensus(t.Context(), background.Cluster{Dialer: dialer, Targets: background.Targets{Brokers: []string{"c-0", "c-1"}}}, question, Census{})
	if err != nil {
		t.Fatal(err)
	}
	s.Census = &CensusResult{Task: question, Answer: census, At: s.Now}
	return Next(s)
}

func pool(ids []int32, volumes ...int32) layout.Pool {
	p := layout.Pool{Name: "b", IDs: ids}
	p.Spec.Replicas, p.Spec.Roles, p.Spec.Storage.Type = int32(len(ids)), []strimzi.Role{strimzi.RoleBroker}, "jbod"
	for _, id := range volumes {
		p.Spec.Storage.Volumes = append(p.Spec.Storage.Volumes, strimzi.Disk{ID: &id, Type: "persistent-claim", DeleteClaim: true})
	}
	return p
}

// withSecret is three brokers, of which the last has the only partition.
func withSecret(a kafkatest.Authorizer) kafkatest.State {
	return kafkatest.State{
		Brokers: []int32{0, 1, 2}, Authorizers: map[int32]kafkatest.Authorizer{0: a, 1: a, 2: a},
		Partitions: []kafka.Partition{{Topic: "secret", Replicas: []int32{2}}},
	}
}

var hides = kafkatest.Authorizer{Hides: func(topic string) bool { return topic == "secret" }}

func TestAHiddenTopicMakesNoBrokerLookEmpty(t *testing.T) {
	for name, test := range map[string]struct {
		authorizer kafkatest.Authorizer
		given      func(*kafkatest.State)
		skipCheck  bool
		// holds is empty if the broker may go.
		holds string
	}{
		"nothing is hidden":    {given: func(s *kafkatest.State) { s.Partitions[0].Replicas = []int32{0} }},
		"a topic is":           {authorizer: hides, holds: "an authorizer hides the topic secret"},
		"before Kafka 4.1":     {authorizer: hides, holds: "hides the topic secret", given: func(s *kafkatest.State) { s.MaxVersions = map[kmsg.Key]int16{kmsg.ListConfigResources: 0} }},
		"the broker is down":   {authorizer: hides, holds: "hides the topic secret", given: func(s *kafkatest.State) { s.Down = map[int32]bool{2: true} }},
		"the logs are refused": {authorizer: kafkatest.Authorizer{Hides: hides.Hides, DeniesCluster: true}, holds: "from listing the brokers' logs"},
		"the check is skipped": {authorizer: hides, skipCheck: true},
	} {
		t.Run(name, func(t *testing.T) {
			state := withSecret(test.authorizer)
			if test.given != nil {
				test.given(&state)
			}
			two := pool([]int32{0, 1}, 0)
			s := State{Requests: []layout.PoolRequest{{Pool: two}}, Built: []layout.Pool{pool([]int32{0, 1, 2}, 0)}, Facts: layout.Facts{SkipCheck: test.skipCheck}}
			step := next(t, s, state)
			if stays := slices.Contains(step.Pools[0].IDs, 2); stays != (test.holds != "") || !strings.Contains(fmt.Sprint(step.Waits), test.holds) {
				t.Errorf("the pool has %v, and waits for %v", step.Pools[0].IDs, step.Waits)
			}
			two.Retired = []int32{2}
			s.Built = []layout.Pool{two}
			step = next(t, s, state)
			if kept := len(step.Leftovers.PVCs) == 0; kept != (test.holds != "") || !strings.Contains(fmt.Sprint(step.Waits), test.holds) {
				t.Errorf("once its pod has gone, %v are deleted, with the waits %v", step.Leftovers.PVCs, step.Waits)
			}
		})
	}
}

func TestAnAuthorizerMakesNoVolumeLookEmpty(t *testing.T) {
	for holds, authorizer := range map[string]kafkatest.Authorizer{"broker 0 has secret-0 there": hides, "broker 0 cannot say": {DeniesCluster: true}} {
		state := withSecret(authorizer)
		state.Volumes = map[int32][]kafka.Volume{0: {{Name: "data-0"}, {Name: "data-1", Partitions: []string{"secret-0"}}}}
		state.MaxVersions = map[kmsg.Key]int16{kmsg.DescribeLogDirs: 2} // Its refusal is an empty list.
		ids := []int32{0, 1}
		step := next(t, State{Requests: []layout.PoolRequest{{Pool: pool(ids, 0)}}, Built: []layout.Pool{pool(ids, 0, 1)}}, state)
		if len(step.Pools[0].Dropped) > 0 || !strings.Contains(fmt.Sprint(step.Waits), holds) {
			t.Errorf("%d volumes are dropped, with the waits %v, want %q", len(step.Pools[0].Dropped), step.Waits, holds)
		}
	}
}
