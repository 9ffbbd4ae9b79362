package scaling

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/replace"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	censusInterval     = 2 * time.Second
	evacuationInterval = time.Second
)

// Question asks what the nodes hold.
type Question struct {
	// Since stands for the pods and the layout, so that an answer from before either changed is not used.
	Since string
	// Quorum asks for the controllers' voters, and Volumes for what is on each of the brokers' volumes.
	Quorum, Volumes bool
}

// Census is Kafka's answer.
type Census struct {
	Quorum *kafka.Quorum
	// Replicas lists each broker's partitions, those that a reassignment is adding or removing too.
	Replicas map[int32][]string
	// Hidden says why Replicas may lack some, and is empty if it is whole.
	Hidden string
	// Alone has the brokers that hold a partition's only replica.
	Alone map[int32]bool
	// OnVolume holds the partitions on each volume of the brokers that answered.
	OnVolume map[int32]map[string][]string
}

// CensusResult is that of TakeCensus.
type CensusResult = background.Result[Question, Census]

// TakeCensus is a background job. Without a quorum a broker's metadata may be of any age, so that is asked for first.
func TakeCensus(ctx context.Context, c background.Cluster, question Question, _ Census) (census Census, _ time.Duration, _ error) {
	err := c.Session(ctx, func(ctx context.Context, s *admin.Session) (err error) {
		if question.Quorum {
			if census.Quorum, err = s.Quorum(ctx); err != nil {
				return err
			}
		}
		topics, err := s.Topics(ctx)
		if err != nil {
			return err
		}
		census.Replicas, census.Alone = replicas(topics)
		census.Hidden = s.Hidden(ctx, topics)
		return nil
	})
	if err == nil && question.Volumes {
		census.OnVolume = onVolumes(ctx, c)
	}
	return census, censusInterval, err
}

func replicas(topics map[string]*kmsg.MetadataResponseTopic) (held map[int32][]string, alone map[int32]bool) {
	held, alone = map[int32][]string{}, map[int32]bool{}
	for name, topic := range topics {
		for _, partition := range topic.Partitions {
			for _, id := range partition.Replicas {
				held[id] = append(held[id], fmt.Sprintf("%s-%d", name, partition.Partition))
				alone[id] = alone[id] || len(partition.Replicas) == 1
			}
		}
	}
	return sorted(held), alone
}

// sorted makes equal answers compare equal.
func sorted[Key comparable](held map[Key][]string) map[Key][]string {
	for _, partitions := range held {
		slices.Sort(partitions)
	}
	return held
}

// onVolumes leaves out a broker that does not answer. The layout then holds the change, and says so.
func onVolumes(ctx context.Context, c background.Cluster) map[int32]map[string][]string {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	all := map[int32]map[string][]string{}
	var mu sync.Mutex
	var group sync.WaitGroup
	for _, pod := range c.Brokers {
		group.Go(func() {
			id, _ := names.NodeID(pod) // A broker's pod is named after it.
			if held, err := volumes(ctx, c.Dialer, pod); err == nil {
				mu.Lock()
				defer mu.Unlock()
				all[id] = held
			}
		})
	}
	group.Wait()
	return all
}

// volumes lists the partitions on each of a broker's volumes. A volume that has failed is an error, as it may hold any.
func volumes(ctx context.Context, dialer *kafka.Dialer, pod string) (map[string][]string, error) {
	conn, err := dialer.Dial(ctx, pod, names.ReplicationPort)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	volumes, err := conn.Volumes(ctx, kafka.VolumeContents)
	held := map[string][]string{}
	for _, v := range volumes {
		if held[v.Name] = v.Partitions; v.Error != "" {
			return nil, fmt.Errorf("%s: %s", v.Name, v.Error)
		}
	}
	return held, err
}

// Evacuation is the task of emptying brokers and volumes. With none, it cancels the moves and removes their throttle.
type Evacuation struct {
	Cluster        types.UID
	Brokers        []int32
	Volumes        map[int32][]string
	Rescue         replace.Rescue
	BytesPerSecond int64
}

// EvacuationResult is that of Evacuate.
type EvacuationResult = background.Result[Evacuation, reassign.Progress]

// Evacuate is a background job.
func Evacuate(ctx context.Context, c background.Cluster, task Evacuation, _ reassign.Progress) (progress reassign.Progress, _ time.Duration, _ error) {
	err := c.Session(ctx, func(ctx context.Context, s *admin.Session) (err error) {
		goal := reassign.Goal{
			Job: reassign.Evacuation, Evacuate: task.Brokers, Empty: task.Volumes, Rescue: task.Rescue.From, Avoid: task.Rescue.Avoid, BytesPerSecond: task.BytesPerSecond,
		}
		progress, err = reassign.Step(ctx, s, string(task.Cluster), goal)
		return err
	})
	return progress, evacuationInterval, err
}

// Unregistration is the task of having Kafka forget nodes. A registration that is left would keep the metadata version
// from ever rising.
type Unregistration struct{ Brokers, Controllers []int32 }

// UnregistrationResult is that of Unregister.
type UnregistrationResult = background.Result[Unregistration, struct{}]

// Unregister is a background job, and may be repeated.
func Unregister(ctx context.Context, c background.Cluster, task Unregistration, none struct{}) (struct{}, time.Duration, error) {
	return none, 0, c.Session(ctx, func(ctx context.Context, s *admin.Session) (err error) {
		for _, id := range task.Brokers {
			err = errors.Join(err, unregisterBroker(ctx, s, id))
		}
		for _, id := range task.Controllers {
			err = errors.Join(err, quorum.Unregister(ctx, s, id))
		}
		return err
	})
}

func unregisterBroker(ctx context.Context, s *admin.Session, id int32) error {
	request := kmsg.NewPtrUnregisterBrokerRequest()
	request.BrokerID = id
	reply, err := request.RequestWith(ctx, s)
	if err == nil {
		err = admin.Error(reply.ErrorCode, reply.ErrorMessage)
	}
	if err != nil && !errors.Is(err, kafkago.BrokerIDNotRegistered) {
		return fmt.Errorf("unregistering broker %d: %w", id, err)
	}
	return nil
}
