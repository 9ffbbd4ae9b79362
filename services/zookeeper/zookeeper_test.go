package zookeeper

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

func TestWhoCountsAsCaughtUp(t *testing.T) {
	const (
		follower = "zk_server_state\tfollower\nzk_peer_state\tfollowing - broadcast\n"
		syncing  = "zk_server_state\tfollower\nzk_peer_state\tfollowing - synchronization\n"
		outside  = "This ZooKeeper instance is not currently serving requests\n"
	)
	leader := func(synced int) string {
		return fmt.Sprintf("zk_server_state\tleader\nzk_peer_state\tleading - broadcast\nzk_synced_followers\t%d\n", synced)
	}
	for name, test := range map[string]struct {
		answers []string
		want    []int32
	}{
		"all well":                  {[]string{follower, leader(2), follower}, []int32{0, 1, 2}},
		"one still syncing":         {[]string{syncing, leader(2), follower}, []int32{1, 2}},
		"the leader counts fewer":   {[]string{follower, leader(1), follower}, []int32{1}},
		"a follower without vote":   {[]string{follower, leader(2), follower, follower}, []int32{0, 1, 2}},
		"no leader":                 {[]string{outside, outside, outside}, nil},
		"two that claim to lead":    {[]string{leader(1), leader(1), follower}, nil},
		"one outside of the quorum": {[]string{outside, leader(1), follower}, []int32{1, 2}},
	} {
		reports := map[int32]report{}
		for i, answer := range test.answers {
			reports[int32(i)] = readReport(answer)
		}
		var got []int32
		if leader, found := soleLeader(reports); found {
			got = quorumOf(leader, []int32{0, 1, 2}, reports).CaughtUp
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: %v are caught up, want %v", name, got, test.want)
		}
	}
}

func TestMembershipIsReadBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		lines := []string{"serverId=1", "membership: ", "server.40=h:2888:3888:observer"}
		var want []int32
		for _, member := range rng.Perm(12)[:1+rng.IntN(9)] {
			want, lines = append(want, int32(member)), append(lines, Server("ns", "c", int32(member)))
		}
		slices.Sort(want)
		version := rng.Int64()
		got, err := readMembership(strings.Join(lines, "\n") + fmt.Sprintf("\nversion=%x", version))
		if err != nil || !slices.Equal(got.voters, want) || got.version != version {
			t.Fatalf("%q gave %+v and %v", lines, got, err)
		}
	}
	if _, err := readMembership("conf is not executed because it is not in the whitelist.\n"); err == nil {
		t.Error("a refusal passes for a membership")
	}
}

// The bubble fails the test if any goroutine outlives it.
func TestConnectionsThatHangEndAndLeakNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dialer, err := kafka.NewDialer("ns", "c", kafkatest.New(t, "ns", "c", kafkatest.State{}).Secret)
		if err != nil {
			t.Fatal(err)
		}
		dialer.Connect = func(context.Context, string, string) (net.Conn, error) {
			ours, _ := net.Pipe()
			return ours, nil
		}
		ensemble := Ensemble{Dialer: dialer}
		view := ensemble.Look(t.Context(), []int32{0, 1, 2})
		if view.Quorum != nil || !strings.Contains(view.Members[2], "c-zookeeper-2.c-zookeeper-nodes.ns.svc:2181") {
			t.Errorf("got %+v", view)
		}
		if err := ensemble.Add(t.Context(), &kafka.Quorum{}, 3); err == nil {
			t.Error("a change was made through a connection that hangs")
		}
	})
}
