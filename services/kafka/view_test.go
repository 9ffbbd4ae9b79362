package kafka_test

import (
	"errors"
	"net"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
	"github.com/ballast-kafka/ballast/services/names"
)

var nodes = []kafka.Node{
	{ID: 1, Pod: "c-1", Broker: true}, {ID: 2, Pod: "c-2", Broker: true}, {ID: 7, Pod: "c-7", Broker: true},
	{ID: 3, Pod: "c-3", Controller: true}, {ID: 4, Pod: "c-4", Controller: true}, {ID: 5, Pod: "c-5", Controller: true},
}

func orders(isr ...int32) kafka.Partition {
	return kafka.Partition{Topic: "orders", Leader: 1, Replicas: []int32{1, 2, 7}, ISR: isr, MinISR: 2}
}

func start(t testing.TB) (*kafkatest.Cluster, *kafka.Dialer) {
	fake := kafkatest.New(t, "ns", "c", kafkatest.State{
		Leader: 4, Voters: []int32{3, 4, 5}, Brokers: []int32{1, 2, 7}, Partitions: []kafka.Partition{orders(1, 2, 7)},
	})
	dialer, err := kafka.NewDialer("ns", "c", fake.Secret)
	if err != nil {
		t.Fatal(err)
	}
	dialer.Connect = fake.Connect
	return fake, dialer
}

func TestLookReadsPartitions(t *testing.T) {
	with := func(p kafka.Partition, edit func(*kafka.Partition)) kafka.Partition { edit(&p); return p }
	offline := with(orders(), func(p *kafka.Partition) { p.Leader = -1 })
	moving := with(orders(1, 2), func(p *kafka.Partition) { p.Adding = []int32{7} })
	for name, test := range map[string]struct {
		state []kafka.Partition
		stale map[int32][]kafka.Partition
		want  []kafka.Partition
	}{
		"no leader is not broker 0": {state: []kafka.Partition{offline}, want: []kafka.Partition{offline}},
		"replicas being added":      {state: []kafka.Partition{moving}, want: []kafka.Partition{moving}},
		"brokers that disagree give the smallest ISR and the largest min ISR": {
			state: []kafka.Partition{orders(1, 2, 7)},
			stale: map[int32][]kafka.Partition{2: {with(orders(1, 2), func(p *kafka.Partition) { p.MinISR = 3 })}},
			want:  []kafka.Partition{with(orders(1, 2), func(p *kafka.Partition) { p.MinISR, p.Disputed = 3, []int32{7} })},
		},
		"a topic that only one broker knows yet": {stale: map[int32][]kafka.Partition{7: {orders(1, 2, 7)}}, want: []kafka.Partition{orders(1, 2, 7)}},
		"a topic deleted while we look":          {state: []kafka.Partition{with(orders(1), func(p *kafka.Partition) { p.MinISR = 0 })}},
	} {
		t.Run(name, func(t *testing.T) {
			fake, dialer := start(t)
			fake.Change(func(s *kafkatest.State) { s.Partitions, s.Stale = test.state, test.stale })
			view := dialer.Look(t.Context(), nodes)
			if diff := cmp.Diff(test.want, view.Partitions, cmpopts.EquateEmpty()); diff != "" || view.PartitionsError != "" {
				t.Errorf("error %q, and partitions (-want +got):\n%s", view.PartitionsError, diff)
			}
		})
	}
}

func TestLookSaysWhoAnswers(t *testing.T) {
	fake, dialer := start(t)
	fake.Change(func(s *kafkatest.State) { s.Down = map[int32]bool{1: true, 5: true} })
	view := dialer.Look(t.Context(), nodes)
	want := &kafka.Quorum{Leader: 4, Voters: []int32{3, 4, 5}, CaughtUp: []int32{3, 4}, Following: []int32{3, 4, 2, 7}}
	if diff := cmp.Diff(want, view.Quorum, cmpopts.IgnoreUnexported(kafka.Quorum{})); diff != "" {
		t.Errorf("quorum (-want +got):\n%s", diff)
	}
	const refused = "dial tcp: connection refused"
	if !kafka.PortClosed(view.Controllers[5]) || kafka.PortClosed(view.Controllers[4]) {
		t.Errorf("only the port of 5 is closed, in %v", view.Controllers)
	}
	if diff := cmp.Diff([]map[int32]string{{1: refused, 2: "", 7: ""}, {3: "", 4: "", 5: refused}}, []map[int32]string{view.Brokers, view.Controllers}); diff != "" {
		t.Errorf("answers (-want +got):\n%s", diff)
	}
}

func TestLookRemembersNothing(t *testing.T) {
	fake, dialer := start(t)
	if view := dialer.Look(t.Context(), nodes); len(view.Partitions) != 1 {
		t.Fatalf("a healthy cluster gave %+v", view)
	}
	fake.Change(func(s *kafkatest.State) {
		s.Unreachable = &net.OpError{
			Op: "read", Net: "udp", Err: errors.New("i/o timeout"),
			Source: &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 40123}, Addr: &net.UDPAddr{IP: net.IPv4(127, 0, 0, 2), Port: 53},
		}
	})
	view := dialer.Look(t.Context(), nodes)
	if view.Quorum != nil || view.Partitions != nil || view.PartitionsError != "read udp 127.0.0.2:53: i/o timeout" {
		t.Errorf("an unreachable cluster gave %+v", view)
	}
}

func TestDialChecksTheNodesCertificate(t *testing.T) {
	_, dialer := start(t)
	other, _ := start(t)
	dialer.Connect = other.Connect
	if _, err := dialer.Dial(t.Context(), "c-1", names.ReplicationPort); err == nil || !strings.Contains(err.Error(), "unknown authority") {
		t.Errorf("a node of another CA gave %v", err)
	}
}

func TestCallsThatTheNodeDoesNotServeAreNamed(t *testing.T) {
	_, dialer := start(t)
	conn, err := dialer.Dial(t.Context(), "c-3", names.ControlPlanePort)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := kmsg.NewPtrMetadataRequest().RequestWith(t.Context(), conn); err == nil || !strings.Contains(err.Error(), "does not serve Metadata") {
		t.Errorf("Metadata on a controller gave %v", err)
	}
	if _, err := conn.Quorum(t.Context()); !errors.Is(err, kafka.ErrNotLeader) {
		t.Errorf("a standby controller gave %v", err)
	}
}

func TestElectPreferredTouchesOnlyWhatItIsGiven(t *testing.T) {
	fake, dialer := start(t)
	all := []kafka.Partition{{Topic: "a"}, {Topic: "a", Index: 1}, {Topic: "a", Index: 2}, {Topic: "b"}}
	for i := range all {
		all[i].Leader, all[i].Replicas = 2, []int32{1, 2}
	}
	fake.Change(func(s *kafkatest.State) { s.Partitions = slices.Clone(all) })
	conn, err := dialer.Dial(t.Context(), "c-2", names.ReplicationPort)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if err := errors.Join(conn.ElectPreferred(t.Context(), nil), conn.ElectPreferred(t.Context(), all[1:])); err != nil {
		t.Fatal(err)
	}
	var leaders []int32
	fake.Change(func(s *kafkatest.State) {
		for _, p := range s.Partitions {
			leaders = append(leaders, p.Leader)
		}
	})
	if !slices.Equal(leaders, []int32{2, 1, 1, 1}) {
		t.Errorf("leaders are %v", leaders)
	}
}
