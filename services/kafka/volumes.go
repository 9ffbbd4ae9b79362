package kafka

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// NearlyFull is the percentage from which a volume is warned of.
const NearlyFull = 85

// VolumeDetail is how much to ask about volumes.
type VolumeDetail int

// The degrees.
const (
	NoVolumes VolumeDetail = iota
	// VolumeStates costs a broker next to nothing.
	VolumeStates
	// VolumeContents also lists the partitions.
	VolumeContents
)

// Volume is one of a broker's log directories.
type Volume struct {
	// Name is that of the pod's volume.
	Name string
	// Error says why it is offline. Nothing else is then known of it.
	Error       string
	UsedPercent int
	// Partitions are sorted.
	Partitions []string
}

// Volumes asks a broker about its own, and returns them by name.
func (c *Conn) Volumes(ctx context.Context, detail VolumeDetail) ([]Volume, error) {
	request := kmsg.NewPtrDescribeLogDirsRequest()
	if detail != VolumeContents {
		request.Topics = []kmsg.DescribeLogDirsRequestTopic{} // Nil means all.
	}
	dirs, err := c.LogDirs(ctx, request)
	if err != nil {
		return nil, err
	}
	var volumes []Volume
	for _, dir := range dirs {
		v := Volume{Name: path.Base(path.Dir(dir.Dir)), Error: Describe(Error(dir.ErrorCode, ""))}
		if dir.TotalBytes > 0 {
			v.UsedPercent = int(100 * float64(dir.TotalBytes-dir.UsableBytes) / float64(dir.TotalBytes))
		}
		for _, topic := range dir.Topics {
			for _, partition := range topic.Partitions {
				v.Partitions = append(v.Partitions, fmt.Sprintf("%s-%d", topic.Topic, partition.Partition))
			}
		}
		slices.Sort(v.Partitions)
		volumes = append(volumes, v)
	}
	slices.SortFunc(volumes, func(a, b Volume) int { return cmp.Compare(a.Name, b.Name) })
	return volumes, nil
}

// LogDirs never takes a refusal for a broker that holds nothing. Every broker has a directory, and before version 3 of
// the call an empty list is the only sign of one.
func (c *Conn) LogDirs(ctx context.Context, request *kmsg.DescribeLogDirsRequest) ([]kmsg.DescribeLogDirsResponseDir, error) {
	reply, err := request.RequestWith(ctx, c)
	switch {
	case err != nil:
		return nil, err
	case reply.ErrorCode != 0:
		return nil, Error(reply.ErrorCode, "")
	case len(reply.Dirs) == 0:
		return nil, kafkago.ClusterAuthorizationFailed
	}
	return reply.Dirs, nil
}
