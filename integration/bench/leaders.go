package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const leaderChanges = 40

// leaders shows what a change of leader costs with no restart: under Kafka's own back-off for followers, and under the example's.
func (b *bench) leaders(ctx context.Context) (table Table, _ error) {
	for _, backoff := range []int{1000, 100} {
		_, err := cluster.Kubectl(ctx, "", "patch", "-n", b.Namespace, "kafka/"+b.Name, "--type", "merge", "--patch",
			fmt.Sprintf("spec: {kafka: {config: {replica.fetch.backoff.ms: %d}}}", backoff))
		if err := errors.Join(err, b.WaitSettled(ctx)); err != nil {
			return nil, err
		}
		stalls, err := b.changeLeaders(ctx)
		if err != nil {
			return nil, err
		}
		long := slices.DeleteFunc(slices.Clone(stalls), func(seconds float64) bool { return seconds < 1 })
		measure := fmt.Sprintf("Stalls of a second or more in %d changes of leader, at a back-off of %d ms", leaderChanges, backoff)
		table = append(table, Row{Measure: measure, Value: float64(len(long)), Samples: stalls})
	}
	return table, nil
}

// changeLeaders takes each broker's partitions away and gives them back, and returns the producer's worst stall for each change.
func (b *bench) changeLeaders(ctx context.Context) (stalls []float64, err error) {
	java, err := b.startClients(ctx, "-Dgap=10")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, java.stop()) }()
	probe := b.Probe()
	defer probe.Close()
	idleErr := idle(ctx)
	_, tallyErr := java.tally() // That of their start.
	now, probeErr := probe.Now(ctx)
	dialer, err := b.Dialer(ctx)
	if err := errors.Join(err, idleErr, tallyErr, probeErr); err != nil {
		return nil, err
	}
	conn, err := dialer.Dial(ctx, b.Name+"-broker-0", names.ReplicationPort)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	for change := range int32(leaderChanges) {
		last := []int32{change / 2 % 3, -1}[change%2]
		if err := putLast(ctx, conn, now.Partitions, last); err != nil {
			return nil, err
		}
		time.Sleep(1500 * time.Millisecond)
		felt, err := java.glance()
		if err != nil {
			return nil, err
		}
		stalls = append(stalls, felt.stall/1000)
	}
	return stalls, nil
}

// putLast gives the partitions their replicas with one broker at the end, and elects the first.
func putLast(ctx context.Context, conn *kafka.Conn, partitions []checks.Partition, broker int32) error {
	request := kmsg.NewPtrAlterPartitionAssignmentsRequest()
	for _, p := range partitions {
		replicas := slices.DeleteFunc(slices.Clone(p.Replicas), func(id int32) bool { return id == broker })
		if len(replicas) < len(p.Replicas) {
			replicas = append(replicas, broker)
		}
		named := partitionNamed(p.Name)
		request.Topics = append(request.Topics, kmsg.AlterPartitionAssignmentsRequestTopic{
			Topic: named.Topic, Partitions: []kmsg.AlterPartitionAssignmentsRequestTopicPartition{{Partition: named.Index, Replicas: replicas}},
		})
	}
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return err
	}
	for _, topic := range reply.Topics {
		if code := topic.Partitions[0].ErrorCode; code != 0 {
			return fmt.Errorf("reordering the replicas of %s: %w", topic.Topic, kafka.Error(code, ""))
		}
	}
	return electAll(ctx, conn, partitions)
}

func partitionNamed(name string) kafka.Partition {
	index, _ := names.NodeID(name) // A partition's name ends in its number, as a pod's does.
	return kafka.Partition{Topic: name[:strings.LastIndex(name, "-")], Index: index}
}
