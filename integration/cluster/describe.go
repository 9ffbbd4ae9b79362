package cluster

import (
	"context"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/integration/checks"
)

// Describe asks Kafka itself for its cluster id and its kind of quorum.
func (c *Cluster) Describe(ctx context.Context) (id string, kind checks.QuorumKind, _ error) {
	pods, err := c.Pods(ctx)
	if err != nil {
		return "", "", err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	probe := c.Probe()
	defer probe.Close()
	if err := probe.connect(ctx, pods); err != nil {
		return "", "", err
	}
	about, err := kmsg.NewPtrDescribeClusterRequest().RequestWith(ctx, probe.conn)
	if err != nil {
		return "", "", err
	}
	if slices.ContainsFunc(pods, IsMember) {
		return about.ClusterID, checks.ZooKeeperQuorum, nil
	}
	quorum, err := probe.describeQuorum(ctx)
	if err != nil {
		return "", "", err
	}
	// Only a dynamic quorum knows its voters by their disks.
	for _, voter := range quorum.CurrentVoters {
		if voter.ReplicaDirectoryID != [16]byte{} {
			return about.ClusterID, checks.DynamicQuorum, nil
		}
	}
	return about.ClusterID, checks.StaticQuorum, nil
}
