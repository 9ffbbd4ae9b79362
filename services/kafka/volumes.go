package kafka

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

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
	reply, err := request.RequestWith(ctx, c)
	if err != nil {
		return nil, err
	}
	var volumes []Volume
	for _, dir := range reply.Dirs {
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
	return volumes, Error(reply.ErrorCode, "")
}
