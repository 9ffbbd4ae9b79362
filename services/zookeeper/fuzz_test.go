package zookeeper

import (
	"slices"
	"strings"
	"testing"
)

// Whatever the members answer, no more of them count as caught up than the leader says that it has in sync.
func FuzzMntr(f *testing.F) {
	const leader, follower = "zk_peer_state\tleading - broadcast\nzk_synced_followers\t", "zk_peer_state\tfollowing - broadcast\r\n"
	for _, count := range []string{"2", "1", "", "-1", "2.0", "99999999999999999999", "2\nzk_synced_followers\tx"} {
		f.Add(leader+count, follower)
	}
	f.Add("This ZooKeeper instance is not currently serving requests\n", follower[:20])
	f.Fuzz(func(t *testing.T, first, others string) {
		reports := map[int32]report{0: readReport(first), 1: readReport(others), 2: readReport(others)}
		if _, found := soleLeader(reports); !found {
			return
		}
		q := quorumOf(0, []int32{0, 1, 2}, reports)
		if !strings.Contains(first, "leading - broadcast") || !slices.Contains(q.CaughtUp, 0) ||
			len(q.CaughtUp) > 1 && (reports[0].syncedFollowers < 2 || !strings.Contains(others, "following - broadcast")) {
			t.Errorf("%v are caught up, by %+v", q.CaughtUp, reports)
		}
	})
}

func TestACountThatCannotBeReadTrustsNobody(t *testing.T) {
	if got := readReport("zk_synced_followers\t99999999999999999999\n").syncedFollowers; got != 0 {
		t.Errorf("the count is %d", got)
	}
}

func FuzzMembership(f *testing.F) {
	for _, id := range []string{"1", "0", "-2147483648", "x", "1=a\nserver.1"} {
		f.Add("server." + id + "=a:2888:3888:participant\nserver.2=b:2888:3888:observer\nversion=100000000\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, err := readMembership(text)
		if err == nil && (m.version < 0 || m.voters[0] < 0 || len(slices.Compact(slices.Clone(m.voters))) != len(m.voters)) {
			t.Errorf("got %+v", m)
		}
	})
}
