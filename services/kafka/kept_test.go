package kafka_test

import (
	"context"
	"net"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

func TestKeptConnectionsGiveFreshAnswers(t *testing.T) {
	fake, dialer := start(t)
	var mu sync.Mutex
	var dialled []string
	sockets := map[string]net.Conn{}
	dialer.Kept = &kafka.Kept{}
	dialer.Connect = func(ctx context.Context, network, address string) (net.Conn, error) {
		mu.Lock()
		defer mu.Unlock()
		pod, _, _ := strings.Cut(address, ".")
		socket, err := fake.Connect(ctx, network, address)
		dialled, sockets[pod] = append(dialled, pod), socket
		return socket, err
	}
	pods := slices.Clone(nodes)
	for i := range pods {
		pods[i].UID = pods[i].Pod
	}
	look := func(when string, wantDialled ...string) kafka.View {
		dialled = nil
		view := dialer.Look(t.Context(), pods)
		if slices.Sort(dialled); !slices.Equal(dialled, wantDialled) {
			t.Fatalf("%s, a look dialled %v, want %v", when, dialled, wantDialled)
		}
		return view
	}
	look("at first", "c-1", "c-2", "c-3", "c-4", "c-5", "c-7")

	fake.Change(func(s *kafkatest.State) { s.Leader, s.Partitions = 5, []kafka.Partition{orders(1, 2)} })
	if view := look("with the same pods"); view.Quorum.Leader != 5 || len(view.Partitions[0].ISR) != 2 {
		t.Errorf("the view is old: %+v", view)
	}

	pods[0].UID = "successor"
	_ = sockets["c-2"].Close()
	if view := look("after a new pod and a broken connection", "c-1", "c-2"); view.Brokers[1] != "" || view.Brokers[2] != "" {
		t.Errorf("brokers that are well do not answer: %q", view.Brokers)
	}

	fake.Change(func(s *kafkatest.State) { s.Down = map[int32]bool{3: true} })
	_ = sockets["c-3"].Close()
	if view := look("after a death", "c-3"); !strings.Contains(view.Controllers[3], "refused") {
		t.Errorf("of a dead controller the view says %q", view.Controllers[3])
	}
}
