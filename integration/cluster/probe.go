package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const probeTimeout = 3 * time.Second

// Probe asks Kafka for its state. It shares only the connection with the roller: it reads the answers by itself, so
// that a misreading in the roller cannot hide in the checks too. It is for one goroutine.
type Probe struct {
	cluster *Cluster
	// conn is kept, since handshakes would take much of a small machine.
	conn   *kafka.Conn
	dialer *kafka.Dialer
	pod    types.UID
	failed map[types.UID]time.Time
	minISR map[string]int
}

// Probe connects when it is first used.
func (c *Cluster) Probe() *Probe {
	return &Probe{cluster: c, failed: map[types.UID]time.Time{}, minISR: map[string]int{}}
}

// Close drops the connection.
func (p *Probe) Close() {
	if p.conn != nil {
		_ = p.conn.Close()
		p.conn = nil
	}
}

// connect keeps or makes a connection to a broker that is serving.
func (p *Probe) connect(ctx context.Context, pods []corev1.Pod) error {
	brokers := slices.DeleteFunc(slices.Clone(pods), func(pod corev1.Pod) bool {
		return !Serving(&pod) || !IsBroker(pod)
	})
	if p.conn != nil && slices.ContainsFunc(brokers, func(pod corev1.Pod) bool { return pod.UID == p.pod }) {
		return nil
	}
	p.Close()
	if len(brokers) == 0 {
		return errors.New("no broker is ready")
	}
	dialer, err := p.cluster.Dialer(ctx)
	if err == nil {
		p.dialer = dialer
	}
	if p.dialer == nil { // Kafka can be asked while the API server is down.
		return err
	}
	// Of those that have not failed lately, the youngest is the last that a roll will come back to.
	broker := slices.MaxFunc(brokers, func(a, b corev1.Pod) int {
		return cmp.Or(p.failed[b.UID].Compare(p.failed[a.UID]), a.CreationTimestamp.Compare(b.CreationTimestamp.Time))
	})
	p.pod = broker.UID
	p.conn, err = p.dialer.Dial(ctx, broker.Name, names.ReplicationPort)
	return err
}

// Sample asks one of these pods. With an error about the quorum, the partitions are still filled in.
func (p *Probe) Sample(ctx context.Context, pods []corev1.Pod) (sample checks.Sample, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	defer func() {
		if err != nil {
			p.failed[p.pod] = time.Now()
			p.Close()
		}
	}()
	if err := p.connect(ctx, pods); err != nil {
		return sample, err
	}
	sample.At = time.Now()
	defer func() { sample.Took = time.Since(sample.At) }()
	if sample.Partitions, err = p.partitions(ctx); err != nil {
		return sample, err
	}
	if slices.ContainsFunc(pods, IsMember) {
		sample.Quorum, err = p.ensemble(ctx, pods)
	} else {
		sample.Quorum, err = p.quorum(ctx)
	}
	return sample, err
}

// Now is Sample, of the pods as they are now.
func (p *Probe) Now(ctx context.Context) (checks.Sample, error) {
	pods, err := p.cluster.Pods(ctx)
	if err != nil {
		return checks.Sample{}, err
	}
	return p.Sample(ctx, pods)
}

// InSync is nil if every replica and voter is.
func (p *Probe) InSync(ctx context.Context) error {
	sample, err := p.Now(ctx)
	if err != nil {
		return err
	}
	for _, partition := range sample.Partitions {
		if len(partition.ISR) < len(partition.Replicas) {
			return fmt.Errorf("%s has only %v of %v in sync", partition.Name, partition.ISR, partition.Replicas)
		}
	}
	if q := sample.Quorum; len(q.CaughtUp) < len(q.Voters) {
		return fmt.Errorf("only %v of the voters %v have caught up", q.CaughtUp, q.Voters)
	}
	return nil
}

func (p *Probe) partitions(ctx context.Context) ([]checks.Partition, error) {
	reply, err := kmsg.NewPtrMetadataRequest().RequestWith(ctx, p.conn)
	if err != nil {
		return nil, err
	}
	partitions := []checks.Partition{}
	for _, topic := range reply.Topics {
		minISR, err := p.topicMinISR(ctx, *topic.Topic)
		if err != nil {
			return nil, err
		}
		for _, part := range topic.Partitions {
			partitions = append(partitions, checks.Partition{
				Name: fmt.Sprintf("%s-%d", *topic.Topic, part.Partition), Leader: part.Leader,
				Replicas: part.Replicas, ISR: part.ISR, MinISR: minISR,
			})
		}
	}
	return partitions, nil
}

func (p *Probe) topicMinISR(ctx context.Context, topic string) (int, error) {
	if known, ok := p.minISR[topic]; ok {
		return known, nil
	}
	settings, err := p.TopicSettings(ctx, topic, "min.insync.replicas")
	if err != nil {
		return 0, err
	}
	p.minISR[topic], err = strconv.Atoi(settings["min.insync.replicas"])
	return p.minISR[topic], err
}

// TopicSettings are the named ones, or all, with those that the topic inherits. It needs the connection of a Sample.
func (p *Probe) TopicSettings(ctx context.Context, topic string, keys ...string) (map[string]string, error) {
	request := kmsg.NewPtrDescribeConfigsRequest()
	request.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: topic, ConfigNames: keys}}
	reply, err := request.RequestWith(ctx, p.conn)
	if err != nil {
		return nil, err
	}
	if len(reply.Resources[0].Configs) == 0 {
		return nil, fmt.Errorf("topic %s has no settings: error %d", topic, reply.Resources[0].ErrorCode)
	}
	settings := map[string]string{}
	for _, config := range reply.Resources[0].Configs {
		settings[config.Name] = ptr.Deref(config.Value, "")
	}
	return settings, nil
}

func (p *Probe) describeQuorum(ctx context.Context) (*kmsg.DescribeQuorumResponseTopicPartition, error) {
	request := kmsg.NewPtrDescribeQuorumRequest()
	request.Topics = []kmsg.DescribeQuorumRequestTopic{
		{Topic: "__cluster_metadata", Partitions: []kmsg.DescribeQuorumRequestTopicPartition{{}}},
	}
	reply, err := request.RequestWith(ctx, p.conn)
	if err != nil {
		return nil, err
	}
	if len(reply.Topics) == 0 || reply.Topics[0].Partitions[0].ErrorCode != 0 {
		return nil, errors.New("the quorum has no leader")
	}
	return &reply.Topics[0].Partitions[0], nil
}

func (p *Probe) quorum(ctx context.Context) (*checks.Quorum, error) {
	log, err := p.describeQuorum(ctx)
	if err != nil {
		return nil, err
	}
	quorum := &checks.Quorum{Leader: log.LeaderID}
	// An idle quorum adds two records a second, so by offset this allows a few seconds.
	const slack = 8
	for _, voter := range log.CurrentVoters {
		quorum.Voters = append(quorum.Voters, voter.ReplicaID)
		if voter.LogEndOffset >= 0 && voter.LogEndOffset+slack >= log.HighWatermark {
			quorum.CaughtUp = append(quorum.CaughtUp, voter.ReplicaID)
		}
	}
	return quorum, nil
}

// CreateTopic makes a topic with a partition for each list of broker ids, unless the topic exists.
func (c *Cluster) CreateTopic(ctx context.Context, name string, placement [][]int32) error {
	topic := kmsg.CreateTopicsRequestTopic{Topic: name, NumPartitions: -1, ReplicationFactor: -1}
	for i, replicas := range placement {
		topic.ReplicaAssignment = append(topic.ReplicaAssignment,
			kmsg.CreateTopicsRequestTopicReplicaAssignment{Partition: int32(i), Replicas: replicas})
	}
	request := kmsg.NewPtrCreateTopicsRequest()
	request.Topics = append(request.Topics, topic)
	probe := c.Probe()
	defer probe.Close()
	if err := Eventually(ctx, func() error { _, err := probe.Now(ctx); return err }); err != nil {
		return err
	}
	// Under ZooKeeper no other broker passes the request on to the controller.
	about, err := kmsg.NewPtrDescribeClusterRequest().RequestWith(ctx, probe.conn)
	pods, listErr := c.Pods(ctx)
	if err := errors.Join(err, listErr); err != nil {
		return err
	}
	if slices.ContainsFunc(pods, IsMember) {
		suffix := fmt.Sprint("-", about.ControllerID)
		if err := probe.connect(ctx, slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return !strings.HasSuffix(pod.Name, suffix) })); err != nil {
			return err
		}
	}
	reply, err := request.RequestWith(ctx, probe.conn)
	if err != nil {
		return err
	}
	const topicAlreadyExists = 36
	if result := reply.Topics[0]; result.ErrorCode != 0 && result.ErrorCode != topicAlreadyExists {
		return fmt.Errorf("creating topic %s: %w", name, kafka.Error(result.ErrorCode, ""))
	}
	return nil
}
