package quorum

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// unregisterFrom is the first metadata level at which Kafka can forget a controller.
	unregisterFrom          = 33
	controllerNotRegistered = 136
	// controllerEndpoints makes DescribeCluster list controllers.
	controllerEndpoints = 2
	sweepInterval       = time.Hour
	sweepRetry          = 15 * time.Second
)

// CanUnregister reports whether Kafka can forget a controller at a metadata level. One that it cannot forget keeps the
// level from rising past what that controller knew.
func CanUnregister(level int16) bool { return level >= unregisterFrom }

// Sweep is the task of finding the controllers that have left and are still registered. Kafka is what remembers them, so
// those that left under an earlier Ballast are found too.
type Sweep struct {
	// Keep are the controllers that the cluster has, or is still removing.
	Keep       []int32
	Unregister bool
}

// SweepResult holds those that are left.
type SweepResult = background.Result[Sweep, []int32]

// NextSweep returns the task for a dynamic quorum, once its metadata level is known.
func NextSweep(pools []layout.Pool, level int16, result *SweepResult) (*Sweep, []wait.Wait) {
	if level == 0 {
		return nil, nil
	}
	task := Sweep{Unregister: CanUnregister(level)}
	for _, pool := range pools {
		if pool.Has(strimzi.RoleController) {
			task.Keep = slices.Concat(task.Keep, pool.IDs, pool.Retired)
		}
	}
	if result = result.For(task); result == nil || len(result.Answer) == 0 {
		return &task, nil
	}
	return &task, []wait.Wait{wait.Warn("StaleControllers", "Kafka still has the removed controllers %v registered, and refuses any metadata version that they did not know. "+
		"If it does after an upgrade to Kafka 4.4, add controllers with those ids (%s), wait for the new metadata version, and remove them again",
		result.Answer, layout.AnnotationNextIDs)}
}

// RunSweep is the background job.
func RunSweep(ctx context.Context, c background.Cluster, task Sweep, _ []int32) (stale []int32, _ time.Duration, err error) {
	err = errors.New("no controller is ready")
	for _, pod := range c.Controllers[:min(3, len(c.Controllers))] {
		if stale, err = registered(ctx, c, pod); err == nil {
			break
		}
	}
	stale = slices.DeleteFunc(stale, func(id int32) bool { return slices.Contains(task.Keep, id) })
	if err == nil && task.Unregister && len(stale) > 0 {
		err = c.Session(ctx, func(ctx context.Context, s *admin.Session) error {
			for ; len(stale) > 0; stale = stale[1:] {
				if err := Unregister(ctx, s, stale[0]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err != nil {
		return stale, sweepRetry, err
	}
	return stale, sweepInterval, nil
}

func registered(ctx context.Context, c background.Cluster, pod string) (ids []int32, _ error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	conn, err := c.Dialer.Dial(ctx, pod, names.ControlPlanePort)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	request := kmsg.NewPtrDescribeClusterRequest()
	request.EndpointType = controllerEndpoints
	reply, err := request.RequestWith(ctx, conn)
	if err != nil {
		return nil, err
	}
	for _, controller := range reply.Brokers {
		ids = append(ids, controller.NodeID)
	}
	slices.Sort(ids)
	return ids, admin.Error(reply.ErrorCode, reply.ErrorMessage)
}

// Unregister has Kafka forget a controller, and may be repeated.
func Unregister(ctx context.Context, s *admin.Session, id int32) error {
	request := kmsg.NewPtrUnregisterControllerRequest()
	request.ControllerID = id
	reply, err := request.RequestWith(ctx, s)
	if err == nil && reply.ErrorCode != controllerNotRegistered {
		err = admin.Error(reply.ErrorCode, reply.ErrorMessage)
	}
	if err != nil {
		return fmt.Errorf("unregistering controller %d: %w", id, err)
	}
	return nil
}
