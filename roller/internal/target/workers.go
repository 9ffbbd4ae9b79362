package target

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ballast-kafka/ballast/roller/internal/connectgate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/connect"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// connectorsTimeout keeps a look within the time for which it may be acted on.
const connectorsTimeout = 3 * time.Second

// observeWorkers is Observe for a cluster of Kafka Connect. Workers have no disks, so they take no part in the order in
// which nodes are drained.
func (c *Cluster) observeWorkers(ctx context.Context, l *roll.Ledger) (plan.Snapshot, error) {
	asked, err := c.Pods(ctx)
	if err != nil {
		return plan.Snapshot{}, err
	}
	now, look := time.Now(), c.askWorkers(ctx, asked)
	pods, err := c.Pods(ctx)
	if err != nil {
		return plan.Snapshot{}, err
	}
	for _, old := range asked {
		if !slices.ContainsFunc(pods, func(p plan.Pod) bool { return p.UID == old.UID }) {
			delete(look.Workers, old.Name)
		}
	}
	rules, _ := policy.Parse(c.Owner.GetAnnotations()) // The operator reports an annotation that cannot be read.
	s := plan.Snapshot{
		Now: now, Policy: rules, Pods: pods, Look: look, EvictionWait: connectgate.EvictionWait,
		// Where no worker works, there is nothing to protect from a new revision.
		Established: slices.ContainsFunc(pods, func(p plan.Pod) bool { return p.HasListened }),
	}
	for i := range s.Pods {
		if err := c.readKubeNode(ctx, &s.Pods[i], l, rules); err != nil {
			return s, err
		}
	}
	return s, nil
}

func (c *Cluster) askWorkers(ctx context.Context, pods []plan.Pod) *connectgate.Look {
	worker := func(pod string) connect.Worker {
		return connect.Worker{Host: names.WorkerHost(c.Owner.GetNamespace(), c.Workers(), pod), Dial: c.Connect}
	}
	look := &connectgate.Look{Workers: map[string]string{}, Unseen: "no worker is healthy"}
	var mu sync.Mutex
	var group sync.WaitGroup
	for _, p := range pods {
		if p.Running && p.DeleteBy.IsZero() {
			group.Go(func() {
				failure := kafka.Describe(worker(p.Name).Health(ctx))
				mu.Lock()
				defer mu.Unlock()
				look.Workers[p.Name] = failure
			})
		}
	}
	group.Wait()
	i := slices.IndexFunc(pods, func(p plan.Pod) bool { return look.Answers(&p) })
	if i < 0 {
		return look
	}
	ctx, cancel := context.WithTimeout(ctx, connectorsTimeout)
	defer cancel()
	connectors, err := worker(pods[i].Name).Connectors(ctx)
	look.Unseen = kafka.Describe(err)
	for _, name := range slices.Sorted(maps.Keys(connectors)) {
		look.Parts = append(look.Parts, connect.Parts(connectors[name].Status)...)
	}
	return look
}
