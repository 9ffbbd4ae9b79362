package bench

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// rollByScript is the baseline of a roll, in Ballast's order.
func (b *bench) rollByScript(ctx context.Context, run *observe.Run) (time.Duration, error) {
	probe := b.Probe()
	defer probe.Close()
	pods, err := b.Pods(ctx)
	now, probeErr := probe.Sample(ctx, pods)
	if err := errors.Join(err, probeErr); err != nil {
		return 0, err
	}
	turn := func(pod corev1.Pod) int {
		if id, _ := names.NodeID(pod.Name); id == now.Quorum.Leader {
			return 1
		} else if cluster.IsBroker(pod) {
			return 2
		}
		return 0
	}
	slices.SortStableFunc(pods, func(a, b corev1.Pod) int { return turn(a) - turn(b) })
	return b.restartByScript(ctx, run, pods)
}

// restartBrokersByScript goes round the brokers.
func (b *bench) restartBrokersByScript(ctx context.Context, run *observe.Run, restarts int) error {
	for restarts > 0 {
		pods, err := b.Pods(ctx)
		if pods = slices.DeleteFunc(pods, func(pod corev1.Pod) bool { return !cluster.IsBroker(pod) }); len(pods) == 0 {
			return errors.Join(errors.New("there is no broker"), err)
		}
		if _, err := b.restartByScript(ctx, run, pods[:min(len(pods), restarts)]); err != nil {
			return err
		}
		restarts -= len(pods)
	}
	return nil
}

// restartByScript deletes each pod, asks every 100 ms until the new one answers and every replica and voter is in sync,
// and elects the preferred leaders. It does not wait for a pod to be Ready, as Ballast does.
func (b *bench) restartByScript(ctx context.Context, run *observe.Run, pods []corev1.Pod) (time.Duration, error) {
	probe := b.Probe()
	defer probe.Close()
	now, err := probe.Sample(ctx, pods)
	dialer, dialerErr := b.Dialer(ctx)
	if err := errors.Join(err, dialerErr); err != nil {
		return 0, err
	}
	began := time.Now()
	for _, pod := range pods {
		if err := b.Kube.Delete(ctx, &pod, client.Preconditions{UID: &pod.UID}); err != nil {
			return 0, err
		}
		port := names.ControlPlanePort
		if cluster.IsBroker(pod) {
			port = names.ReplicationPort
		}
		var conn *kafka.Conn
		err := cluster.Poll(ctx, 100*time.Millisecond, func() (err error) {
			if !slices.ContainsFunc(run.SoFar().Pods, func(p checks.Pod) bool { return p.Name == pod.Name && p.Running.After(began) }) {
				return fmt.Errorf("%s has no successor that runs", pod.Name)
			}
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			conn, err = dialer.Dial(ctx, pod.Name, port)
			return err
		})
		if err != nil {
			return 0, err
		}
		err = cluster.Poll(ctx, 100*time.Millisecond, func() error { return probe.InSync(ctx) })
		if err == nil && cluster.IsBroker(pod) {
			err = electAll(ctx, conn, now.Partitions)
		}
		if err := errors.Join(err, conn.Close()); err != nil {
			return 0, err
		}
	}
	return time.Since(began), nil
}

func electAll(ctx context.Context, conn *kafka.Conn, partitions []checks.Partition) error {
	var all []kafka.Partition
	for _, p := range partitions {
		all = append(all, partitionNamed(p.Name))
	}
	return conn.ElectPreferred(ctx, all)
}
