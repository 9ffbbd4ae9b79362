package kafka

import (
	"context"
	"errors"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	// caughtUpWithin is Kafka's default fetch time-out; a healthy voter fetches at least every 500 ms.
	caughtUpWithin = 2 * time.Second
	// followingWithin is about half of the session after which Kafka fences a broker.
	followingWithin = 5 * time.Second
)

// ErrNotLeader is a controller's answer when it does not lead the quorum.
var ErrNotLeader = errors.New("this controller does not lead the quorum")

// Quorum is KRaft's controllers, or ZooKeeper's members, as their leader sees them.
type Quorum struct {
	Leader int32
	Epoch  int32
	Voters []int32
	// CaughtUp are the voters that have all of the leader's log, the leader too.
	CaughtUp []int32
	// Following are the voters and brokers that are fetching the log. One that died a moment ago is still here.
	Following []int32
	// Stale are the voters of a dynamic quorum whose node now follows it from another disk, without a vote.
	Stale []int32
	// Dynamic says that KRaft's voters can change, and that one with a new disk has no vote.
	Dynamic bool

	// A dynamic quorum knows a node by its id and that of its metadata directory.
	voterDirs, observerDirs map[int32][16]byte
}

// Majority is the number of voters that the quorum needs.
func (q *Quorum) Majority() int { return len(q.Voters)/2 + 1 }

// Quorum describes the quorum. Brokers forward the call; a standby controller gives ErrNotLeader.
func (c *Conn) Quorum(ctx context.Context) (*Quorum, error) {
	quorum, _, err := c.QuorumAndEnd(ctx)
	return quorum, err
}

// QuorumAndEnd also returns the offset after the last committed record.
func (c *Conn) QuorumAndEnd(ctx context.Context) (*Quorum, int64, error) {
	topic := kmsg.NewDescribeQuorumRequestTopic()
	topic.Topic = "__cluster_metadata"
	topic.Partitions = append(topic.Partitions, kmsg.NewDescribeQuorumRequestTopicPartition())
	request := kmsg.NewPtrDescribeQuorumRequest()
	request.Topics = append(request.Topics, topic)
	reply, err := request.RequestWith(ctx, c)
	if err != nil {
		return nil, 0, err
	}
	if err := Error(reply.ErrorCode, ""); err != nil {
		return nil, 0, err
	}
	if len(reply.Topics) != 1 || len(reply.Topics[0].Partitions) != 1 {
		return nil, 0, errors.New("the answer to DescribeQuorum names no quorum")
	}
	log := reply.Topics[0].Partitions[0]
	switch err := Error(log.ErrorCode, ""); {
	case errors.Is(err, kafkago.NotLeaderForPartition):
		return nil, 0, ErrNotLeader
	case err != nil:
		return nil, 0, err
	}
	return readQuorum(log), log.HighWatermark, nil
}

// readQuorum measures against the leader's clock, which it reports as its own time of catching up, and never ours.
func readQuorum(log kmsg.DescribeQuorumResponseTopicPartition) *Quorum {
	now := int64(-1)
	for _, voter := range log.CurrentVoters {
		if voter.ReplicaID == log.LeaderID {
			now = voter.LastCaughtUpTimestamp
		}
	}
	recent := func(at int64, within time.Duration) bool {
		return now >= 0 && at >= 0 && now-at < within.Milliseconds()
	}
	q := &Quorum{Leader: log.LeaderID, Epoch: log.LeaderEpoch, voterDirs: map[int32][16]byte{}, observerDirs: map[int32][16]byte{}}
	heard := map[int32]int64{}
	for _, observer := range log.Observers {
		if id := observer.ReplicaID; recent(observer.LastFetchTimestamp, followingWithin) && observer.LastFetchTimestamp > heard[id] {
			heard[id], q.observerDirs[id] = observer.LastFetchTimestamp, observer.ReplicaDirectoryID
		}
	}
	for _, voter := range log.CurrentVoters {
		id := voter.ReplicaID
		q.Voters, q.voterDirs[id] = append(q.Voters, id), voter.ReplicaDirectoryID
		q.Dynamic = q.Dynamic || voter.ReplicaDirectoryID != [16]byte{}
		if heard[id] > max(0, voter.LastFetchTimestamp) && voter.ReplicaDirectoryID != [16]byte{} && q.observerDirs[id] != voter.ReplicaDirectoryID {
			q.Stale = append(q.Stale, id)
		} else if recent(voter.LastCaughtUpTimestamp, caughtUpWithin) {
			q.CaughtUp = append(q.CaughtUp, voter.ReplicaID)
		}
	}
	for _, node := range append(log.CurrentVoters, log.Observers...) {
		if recent(node.LastFetchTimestamp, followingWithin) {
			q.Following = append(q.Following, node.ReplicaID)
		}
	}
	return q
}
