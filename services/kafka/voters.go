package kafka

import (
	"context"
	"fmt"
	"slices"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/names"
)

// AddVoter makes a controller that follows a dynamic quorum one of its voters. If the id still votes under the directory
// of a disk that is gone, it only removes that voter: look again, and call it again. The node must be the leader.
func (c *Conn) AddVoter(ctx context.Context, seen *Quorum, clusterID string, id int32, host string) error {
	if slices.Contains(seen.Stale, id) {
		return c.RemoveVoter(ctx, seen, clusterID, id)
	}
	request := kmsg.NewPtrAddRaftVoterRequest()
	request.ClusterID, request.TimeoutMillis, request.VoterID, request.VoterDirectoryID = &clusterID, controllerTimeoutMs, id, seen.observerDirs[id]
	request.Listeners = []kmsg.AddRaftVoterRequestListener{
		{Name: fmt.Sprint("CONTROLPLANE-", names.ControlPlanePort), Host: host, Port: names.ControlPlanePort},
	}
	reply, err := request.RequestWith(ctx, c)
	if err != nil {
		return err
	}
	return Error(reply.ErrorCode, ptr.Deref(reply.ErrorMessage, ""))
}

// RemoveVoter takes a controller's vote away. It goes on running as an observer. The node must be the leader.
func (c *Conn) RemoveVoter(ctx context.Context, seen *Quorum, clusterID string, id int32) error {
	request := kmsg.NewPtrRemoveRaftVoterRequest()
	request.ClusterID, request.VoterID, request.VoterDirectoryID = &clusterID, id, seen.voterDirs[id]
	reply, err := request.RequestWith(ctx, c)
	if err != nil {
		return err
	}
	return Error(reply.ErrorCode, ptr.Deref(reply.ErrorMessage, ""))
}
