//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	policyv1beta1 "k8s.io/api/policy/v1beta1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
)

// drainer is a stand-in that marks a node and evicts as a real one's source does; docs/drains.md has the table.
type drainer struct {
	name, node string
	cordons    bool
	taint      string
	eviction   func(*corev1.Pod) client.Object
	// pause is the time between one pod's evictions. Without it the drainer works in Cluster API's passes.
	pause func(retries int) time.Duration
}

func evictionByName(*corev1.Pod) client.Object { return &policyv1.Eviction{} }

var drainers = []drainer{
	{
		name: "Karpenter", node: "node-1", taint: "karpenter.sh/disrupted",
		eviction: func(pod *corev1.Pod) client.Object {
			return &policyv1.Eviction{DeleteOptions: metav1.NewPreconditionDeleteOptions(string(pod.UID))}
		},
		pause: func(retries int) time.Duration { return min(100*time.Millisecond<<min(retries, 7), 10*time.Second) },
	},
	{
		// It also cordons, but not in older versions.
		name: "ClusterAutoscaler", node: "node-2", taint: "ToBeDeletedByClusterAutoscaler",
		eviction: func(pod *corev1.Pod) client.Object {
			return &policyv1beta1.Eviction{DeleteOptions: metav1.NewDeleteOptions(*pod.Spec.TerminationGracePeriodSeconds)}
		},
		pause: func(int) time.Duration { return 10 * time.Second },
	},
	{name: "ClusterAPI", node: "node-3", cordons: true, eviction: evictionByName},
	{
		// It gives kubectl's library no delay, so only client-go's five calls a second hold it back.
		name: "kured", node: "node-1", cordons: true, eviction: evictionByName,
		pause: func(int) time.Duration { return 200 * time.Millisecond },
	},
}

func TestOtherDrainers(t *testing.T) {
	for _, d := range drainers {
		t.Run(d.name, func(t *testing.T) {
			c := shared(t)
			restarted := podNames(t, c, d.node)
			run := recordUnderTraffic(t, c)
			release := []string{"patch", "node", d.node, "--type=merge", "-p", `{"spec": {"unschedulable": null, "taints": null}}`}
			undoWithKubectl(t, release...)
			if d.cordons {
				kubectl(t, "cordon", d.node)
			} else {
				kubectl(t, "taint", "node", d.node, d.taint+":NoSchedule")
			}

			// That is the autoscaler's patience, and the least of any.
			ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
			defer cancel()
			must(t, d.drain(ctx, c))

			kubectl(t, release...)
			verify(t, c, run, restarted...)
		})
	}
}

func (d drainer) drain(ctx context.Context, c *cluster.Cluster) error {
	for {
		all, err := c.Pods(ctx)
		left := slices.DeleteFunc(all, func(pod corev1.Pod) bool { return pod.Spec.NodeName != d.node })
		if err != nil || len(left) == 0 {
			return err
		}
		running := slices.DeleteFunc(left, func(pod corev1.Pod) bool { return pod.DeletionTimestamp != nil })
		evict, pause := d.evictTogether, time.Second
		if d.pause == nil {
			evict, pause = d.evictInOnePass, 20*time.Second
		}
		if err := errors.Join(evict(ctx, running), pauseFor(ctx, pause)); err != nil {
			return err
		}
	}
}

func (d drainer) evictTogether(ctx context.Context, pods []corev1.Pod) error {
	var group errgroup.Group
	for _, pod := range pods {
		group.Go(func() error {
			for retries := 0; ; retries++ {
				refusal := d.evict(ctx, &pod)
				if !apierrors.IsTooManyRequests(refusal) {
					return refusal
				}
				if err := pauseFor(ctx, d.pause(retries)); err != nil {
					return errors.Join(err, refusal)
				}
			}
		})
	}
	return group.Wait()
}

func (d drainer) evictInOnePass(ctx context.Context, pods []corev1.Pod) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	slices.SortFunc(pods, func(a, b corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
	for _, pod := range pods {
		if err := d.evict(ctx, &pod); err != nil && !apierrors.IsTooManyRequests(err) && ctx.Err() == nil {
			return err
		}
	}
	return nil
}

func (d drainer) evict(ctx context.Context, pod *corev1.Pod) error {
	eviction := d.eviction(pod)
	eviction.SetName(pod.Name)
	if err := client.IgnoreNotFound(kube.SubResource("eviction").Create(ctx, pod, eviction)); err != nil {
		return fmt.Errorf("evicting %s: %w", pod.Name, err)
	}
	return nil
}

func pauseFor(ctx context.Context, pause time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(pause):
		return nil
	}
}
