package target

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
	"github.com/ballast-kafka/ballast/services/window"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// Observe implements executor.World.
func (c *Cluster) Observe(ctx context.Context, l *roll.Ledger) (plan.Snapshot, error) {
	observe := c.observeKafka
	if c.HasWorkers() {
		observe = c.observeWorkers
	}
	s, err := observe(ctx, l)
	s.Took = time.Since(s.Now)
	return s, err
}

func (c *Cluster) observeKafka(ctx context.Context, l *roll.Ledger) (plan.Snapshot, error) {
	asked, err := c.Pods(ctx)
	if err != nil {
		return plan.Snapshot{}, err
	}
	if slices.ContainsFunc(asked, func(p plan.Pod) bool { return len(p.PVCs) > 1 && restartOf(l, &p).State.Waiting() }) {
		if err := c.readPVCs(ctx, asked); err != nil { // They say what to ask the brokers.
			return plan.Snapshot{}, err
		}
	}
	view := c.look(ctx, asked, l)
	// Kafka may have been slow to answer, and a pod that began to terminate meanwhile must count as down.
	pods, err := c.Pods(ctx)
	if err != nil {
		return plan.Snapshot{}, err
	}
	for _, old := range asked {
		if !slices.ContainsFunc(pods, func(p plan.Pod) bool { return p.UID == old.UID }) {
			delete(view.Brokers, old.ID)
			delete(view.Controllers, old.ID)
		}
	}
	c.Look, view.BrokersUse = view, c.brokersUse
	// The operator reports an annotation that cannot be read; here its cautious stand-in is enough.
	rules, _ := policy.Parse(c.Kafka.Annotations)
	s := plan.Snapshot{
		Now: view.At, Policy: rules, WindowClosed: c.windowClosed(view.At),
		Established: c.Kafka.Status.KafkaVersion != "", Pods: withStoppedOrphans(pods, l), Look: view,
	}
	for i := range s.Pods {
		if err := c.readKubeNode(ctx, &s.Pods[i], l, rules); err != nil {
			return s, err
		}
	}
	if err := c.readPVCs(ctx, s.Pods); err != nil {
		return s, err
	}
	if slices.ContainsFunc(s.Pods, func(p plan.Pod) bool { return p.KubeNode.Draining }) {
		err = c.readNeighbours(ctx, &s)
	}
	return s, err
}

// Pods lists the cluster's pods, and those that should exist and do not. Of their Kubernetes nodes and PVCs it knows only
// the names.
func (c *Cluster) Pods(ctx context.Context) ([]plan.Pod, error) {
	ours := []client.ListOption{
		client.InNamespace(c.Owner.GetNamespace()),
		client.MatchingLabels{names.LabelCluster: c.Name, names.LabelManagedBy: names.ManagedBy},
	}
	var sets podset.StrimziPodSetList
	if err := c.Live.List(ctx, &sets, ours...); err != nil {
		return nil, fmt.Errorf("listing pod sets: %w", err)
	}
	var live corev1.PodList
	if err := c.Live.List(ctx, &live, ours...); err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	c.brokersUse = brokersUse(sets.Items)
	return readPods(c.Target, c.Owner, sets.Items, live.Items)
}

func (c *Cluster) look(ctx context.Context, pods []plan.Pod, l *roll.Ledger) *kafkagate.Look {
	pods = slices.DeleteFunc(slices.Clone(pods), func(p plan.Pod) bool { return !p.HasRun || !p.DeleteBy.IsZero() })
	slices.SortStableFunc(pods, func(a, b plan.Pod) int { return b.Since.Compare(a.Since) })
	dialer, err := c.dialer(ctx)
	if err != nil {
		return unseen(pods, "there is no certificate to connect with: "+err.Error())
	}
	var kafkaNodes []kafka.Node
	var members []int32
	for _, p := range pods {
		if p.Is(kafkagate.ZooKeeper) {
			members = append(members, p.ID-kafkagate.ZooKeeperID)
		} else {
			kafkaNodes = append(kafkaNodes, kafka.Node{
				ID: p.ID, Pod: p.Name, Broker: p.Is(kafkagate.Broker), Controller: p.Is(kafkagate.Controller), UID: string(p.UID),
				Volumes: c.volumeDetail(&p, l), Audit: true,
			})
		}
	}
	var ensemble zookeeper.View
	var asked sync.WaitGroup
	asked.Go(func() { ensemble = zookeeper.Ensemble{Dialer: dialer}.Look(ctx, members) })
	start := time.Now()
	view := &kafkagate.Look{View: dialer.Look(ctx, kafkaNodes)}
	if asked.Wait(); len(members) > 0 {
		view.At = start
		addEnsemble(view, ensemble)
	}
	for _, p := range pods {
		if failure, asked := view.Brokers[p.ID]; asked && failure == "" && (c.reader == "" || p.ID == view.Registry.Controller) {
			c.reader = p.Name
		}
		if view.Quorum != nil && view.Quorum.Leader == p.ID {
			c.leader = p.Name
		}
	}
	return view
}

func unseen(pods []plan.Pod, why string) *kafkagate.Look {
	view := kafka.View{At: time.Now(), Brokers: map[int32]string{}, Controllers: map[int32]string{}, PartitionsError: why}
	for _, p := range pods {
		if p.Is(kafkagate.Broker) {
			view.Brokers[p.ID] = why
		}
		if p.Is(kafkagate.Voter) {
			view.Controllers[p.ID] = why
		}
	}
	return &kafkagate.Look{View: view}
}

func (c *Cluster) windowClosed(now time.Time) string {
	windows, err := window.Parse(c.Kafka.Spec.MaintenanceTimeWindows, c.Kafka.Annotations[names.AnnotationTimeZone])
	switch {
	case err != nil:
		return "the maintenance windows cannot be read, and so stay closed: " + err.Error()
	case !windows.Open(now):
		return "none of spec.maintenanceTimeWindows is open"
	}
	return ""
}

func restartOf(l *roll.Ledger, p *plan.Pod) *roll.Restart {
	if i := slices.IndexFunc(l.Restarts, func(r roll.Restart) bool { return r.UID == p.UID }); i >= 0 {
		return &l.Restarts[i]
	}
	return &roll.Restart{}
}

func (c *Cluster) readKubeNode(ctx context.Context, p *plan.Pod, l *roll.Ledger, rules policy.Policy) error {
	if p.KubeNode.Name == "" {
		return nil
	}
	var node corev1.Node
	key := client.ObjectKey{Name: p.KubeNode.Name}
	err := c.Client.Get(ctx, key, &node)
	// A cordon or a taint comes only a moment before its evictions, and the cache may not have it yet.
	if err != nil || !names.BeingRemoved(&node) && ledger.Has(restartOf(l, p), roll.CauseEviction) {
		node = corev1.Node{}
		err = c.Live.Get(ctx, key, &node)
	}
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("reading node %s: %w", key.Name, err)
	}
	p.KubeNode.Draining, p.KubeNode.Down = names.Draining(&node), !kubeNodeReady(&node)
	return c.readTies(ctx, p, names.BeingRemoved(&node) || rules.ReplacesLocalVolumes)
}

// readNeighbours adds what the order of drains needs to know about other clusters.
func (c *Cluster) readNeighbours(ctx context.Context, s *plan.Snapshot) error {
	var books roll.KafkaRollList
	if err := c.Client.List(ctx, &books, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing ledgers: %w", err)
	}
	for i := range books.Items {
		if book := &books.Items[i]; !roll.TargetOf(book).HasWorkers() && (book.Namespace != c.Kafka.Namespace || book.Name != c.Name) {
			s.Others = append(s.Others, &book.Ledger)
		}
	}
	var pods corev1.PodList
	if err := c.Client.List(ctx, &pods, client.UnsafeDisableDeepCopy); err != nil {
		return fmt.Errorf("listing other clusters' pods: %w", err)
	}
	shared := map[string]bool{}
	for i := range pods.Items {
		if pod := &pods.Items[i]; !roll.TargetOf(pod).HasWorkers() && (pod.Namespace != c.Kafka.Namespace || pod.Labels[names.LabelCluster] != c.Name) {
			shared[pod.Spec.NodeName] = true
		}
	}
	for i := range s.Pods {
		s.Pods[i].KubeNode.Shared = shared[s.Pods[i].KubeNode.Name]
	}
	return nil
}
