package probe

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	volumesTimeout = 3 * time.Second
	// atOnce bounds the connections that one cluster's probe has open.
	atOnce = 32
)

// Health is what Kafka says of its partitions, brokers and disks. Brokers are named by their pods.
type Health struct {
	kafka.Health
	// Fenced are the ready brokers that the cluster does not count as alive.
	Fenced []string
	// Brokers are in the order of the targets.
	Brokers []Broker
	// Confirmed says that the look before this one found the cluster sick too. One look may catch a change half-way.
	Confirmed bool
}

// Broker is what one broker said of its volumes, or why it said nothing.
type Broker struct {
	Pod, Error string
	Volumes    []kafka.Volume
}

// Sick reports whether a partition, a broker or a volume is out of service.
func (h *Health) Sick() bool {
	return h.Offline.Count+h.UnderMinISR.Count+len(h.Fenced) > 0 || slices.ContainsFunc(h.Brokers, func(b Broker) bool {
		return b.Error != "" || slices.ContainsFunc(b.Volumes, func(v kafka.Volume) bool { return v.Error != "" })
	})
}

func askHealth(ctx context.Context, conn *kafka.Conn, brokers []string) (Health, error) {
	partitions, registry, err := conn.Health(ctx)
	if err != nil {
		return Health{}, err
	}
	return Health{Health: partitions, Fenced: slices.DeleteFunc(slices.Clone(brokers), func(pod string) bool {
		id, _ := names.NodeID(pod) // A broker's pod is named after it.
		return slices.Contains(registry.Alive, id)
	})}, nil
}

func (h *Health) askVolumes(ctx context.Context, c background.Cluster) {
	h.Brokers = make([]Broker, len(c.Brokers))
	var asked sync.WaitGroup
	for i, pod := range c.Brokers {
		asked.Go(func() {
			volumes, err := volumesOf(ctx, c.Dialer, pod)
			h.Brokers[i] = Broker{Pod: pod, Volumes: volumes, Error: kafka.Describe(err)}
		})
		if (i+1)%atOnce == 0 {
			asked.Wait()
		}
	}
	asked.Wait()
}

func volumesOf(ctx context.Context, dialer *kafka.Dialer, pod string) ([]kafka.Volume, error) {
	ctx, cancel := context.WithTimeout(ctx, volumesTimeout)
	defer cancel()
	conn, err := dialer.Dial(ctx, pod, names.ReplicationPort)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.Volumes(ctx, kafka.VolumeStates)
}
