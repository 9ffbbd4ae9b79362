package faults

import (
	"context"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/names"
)

// CutOffZooKeeper drops Ballast's packets to one cluster's ensemble, so that its connections hang.
func CutOffZooKeeper(ctx context.Context, c *cluster.Cluster) (Heal, error) {
	pods, err := c.Pods(ctx)
	if err != nil {
		return nil, err
	}
	var members []string
	for _, pod := range pods {
		if cluster.IsMember(pod) {
			members = append(members, pod.Status.PodIP)
		}
	}
	return divert(ctx, c.Kube, func() {}, "filter", "FORWARD",
		"-d", strings.Join(members, ","), "-p", "tcp", "--dport", strconv.Itoa(names.ZooKeeperClientPort), "-j", "DROP")
}
