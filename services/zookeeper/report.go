package zookeeper

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/services/kafka"
)

// report is a member's answer to mntr. One outside a quorum answers with a sentence, which gives the zero value.
type report struct {
	leading, following bool
	// syncedFollowers is the leader's count of the voters that it has in sync.
	syncedFollowers int
}

func readReport(text string) report {
	var r report
	for line := range strings.Lines(text) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), "\t"); key {
		case "zk_peer_state":
			r.leading, r.following = value == "leading - broadcast", value == "following - broadcast"
		case "zk_synced_followers":
			var err error
			if r.syncedFollowers, err = strconv.Atoi(value); err != nil {
				r.syncedFollowers = 0 // This trusts no follower.
			}
		}
	}
	return r
}

func soleLeader(reports map[int32]report) (leader int32, found bool) {
	leaders := 0
	for member, r := range reports {
		if r.leading {
			leader, leaders = member, leaders+1
		}
	}
	return leader, leaders == 1
}

// quorumOf believes the followers only if the leader counts as many. Its count has no ids, so if it is lower there is
// no telling which of them is wrong.
func quorumOf(leader int32, voters []int32, reports map[int32]report) *kafka.Quorum {
	q := &kafka.Quorum{Leader: leader, Voters: voters}
	for _, member := range slices.Sorted(maps.Keys(reports)) {
		if reports[member].following || member == leader {
			q.Following = append(q.Following, member)
			if slices.Contains(voters, member) {
				q.CaughtUp = append(q.CaughtUp, member)
			}
		}
	}
	if len(q.CaughtUp)-1 > reports[leader].syncedFollowers {
		q.CaughtUp = []int32{leader}
	}
	return q
}

// membership is the dynamic configuration, as conf and the node /zookeeper/config give it.
type membership struct {
	voters  []int32
	version int64
}

func readMembership(text string) (membership, error) {
	m := membership{version: -1}
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		if id, isServer := strings.CutPrefix(key, "server."); isServer && !strings.Contains(value, ":observer") {
			myid, err := strconv.ParseInt(id, 10, 32)
			if err != nil {
				return m, err
			}
			if myid < 1 || slices.Contains(m.voters, int32(myid-1)) {
				return m, fmt.Errorf("the answer has a member %d that is not one of Ballast's, or has it twice", myid)
			}
			m.voters = append(m.voters, int32(myid-1))
		}
		if key == "version" {
			var err error
			if m.version, err = strconv.ParseInt(value, 16, 64); err != nil {
				return m, err
			}
		}
	}
	if len(m.voters) == 0 || m.version < 0 {
		return m, errors.New("the answer lists no members")
	}
	slices.Sort(m.voters)
	return m, nil
}
