// Package observe records what happens to a cluster, for package checks to judge.
package observe

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

const sampleEvery = 250 * time.Millisecond

// Run is a recording under way.
type Run struct {
	cluster  *cluster.Cluster
	stop     func()
	target   traffic.Target
	producer *traffic.Producer

	mutex   sync.Mutex
	record  checks.Record
	current map[string]corev1.Pod
	// restartsBefore are each container's restarts from before the run, by pod UID.
	restartsBefore map[string]int32
	failure        error
}

// Start begins to record. It returns once Kafka has been seen.
func Start(ctx context.Context, c *cluster.Cluster) (*Run, error) {
	ctx, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	r := &Run{
		cluster: c, current: map[string]corev1.Pod{}, restartsBefore: map[string]int32{},
		record: checks.Record{Began: time.Now(), Namespace: c.Namespace},
		stop:   func() { cancel(); workers.Wait() },
	}
	var pods corev1.PodList
	if err := c.Kube.List(ctx, &pods, c.Own()...); err != nil {
		r.stop()
		return nil, err
	}
	for i, pod := range pods.Items {
		r.restartsBefore[string(pod.UID)] = kafkaStatus(&pod).RestartCount
		r.see(&pods.Items[i], false)
	}
	from := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: pods.ResourceVersion}}
	events, err := c.Kube.Watch(ctx, &corev1.PodList{}, append(c.Own(), from)...)
	if err != nil {
		r.stop()
		return nil, err
	}
	workers.Go(func() { r.followPods(ctx, events) })
	workers.Go(func() { r.sample(ctx) })
	if err := r.waitForSample(ctx); err != nil {
		r.stop()
		return nil, err
	}
	return r, nil
}

// Produce starts traffic, and returns once every partition takes writes.
func (r *Run) Produce(ctx context.Context, target traffic.Target) error {
	r.target, r.producer = target, traffic.Start(ctx, target)
	return errors.Join(r.waitForWrites(ctx), r.waitForSample(ctx))
}

func (r *Run) waitForWrites(ctx context.Context) error {
	since := time.Now()
	return cluster.Eventually(ctx, func() error { return r.producer.Flowing(since) })
}

func (r *Run) waitForSample(ctx context.Context) error {
	since := time.Now()
	return cluster.Eventually(ctx, func() error {
		r.mutex.Lock()
		defer r.mutex.Unlock()
		if slices.ContainsFunc(r.record.Samples, func(s checks.Sample) bool { return s.At.After(since) && s.Quorum != nil }) {
			return nil
		}
		return fmt.Errorf("%s does not answer", r.cluster.Name)
	})
}

// Finish stops recording, reads the traffic back, and returns the record. Kafka must be up.
func (r *Run) Finish(ctx context.Context) (*checks.Record, error) {
	err := r.waitForSample(ctx)
	r.stop()
	record := &r.record
	record.Ended = time.Now()
	if r.producer != nil {
		err = errors.Join(err, r.waitForWrites(ctx))
		record.Traffic = r.producer.Stop()
		err = errors.Join(err, cluster.Eventually(ctx, func() (err error) {
			record.Traffic.Read, err = traffic.Read(ctx, r.target)
			return err
		}))
	}
	var auditErr error
	record.Writes, auditErr = Writes(r.cluster.Kube.Lab, record.Began, record.Ended)
	ledger, ledgerErr := r.cluster.Ledger(ctx)
	record.Reported = slices.DeleteFunc(slices.Concat(ledger.History, ledger.Restarts), func(restart roll.Restart) bool {
		return restart.FinishedAt != nil && restart.FinishedAt.Time.Before(record.Began)
	})
	kafka, kafkaErr := r.cluster.Kafka(ctx)
	parallel, _ := strconv.Atoi(kafka.Annotations[names.AnnotationMaxParallel])
	record.MaxParallel = max(parallel, 1)
	return record, errors.Join(err, r.failure, auditErr, ledgerErr, kafkaErr)
}

func (r *Run) sample(ctx context.Context) {
	probe := r.cluster.Probe()
	defer probe.Close()
	for ctx.Err() == nil {
		r.mutex.Lock()
		pods := slices.Collect(maps.Values(r.current))
		r.mutex.Unlock()
		// While nodes restart, some samples fail. The checks notice if one that they need is missing.
		if sample, _ := probe.Sample(ctx, pods); sample.Partitions != nil {
			r.mutex.Lock()
			r.record.Samples = append(r.record.Samples, sample)
			r.mutex.Unlock()
		}
		time.Sleep(sampleEvery)
	}
}

func (r *Run) followPods(ctx context.Context, events watch.Interface) {
	defer events.Stop()
	for event := range events.ResultChan() {
		if pod, ok := event.Object.(*corev1.Pod); ok {
			r.see(pod, event.Type == watch.Deleted)
		}
	}
	if ctx.Err() == nil {
		r.failure = errors.New("the watch on pods ended, so the record has a gap")
	}
}

func (r *Run) see(pod *corev1.Pod, gone bool) {
	id, err := names.NodeID(pod.Name)
	if err != nil || pod.Labels[names.LabelPool] == "" {
		return
	}
	if cluster.IsMember(*pod) {
		id += cluster.MemberID
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.current[pod.Name] = *pod
	now := time.Now()
	i := slices.IndexFunc(r.record.Pods, func(p checks.Pod) bool { return p.UID == string(pod.UID) })
	if i < 0 {
		i = len(r.record.Pods)
		r.record.Pods = append(r.record.Pods, checks.Pod{
			Name: pod.Name, UID: string(pod.UID), ID: id, Appeared: now,
			Broker: pod.Labels[names.LabelBrokerRole] == "true", Controller: pod.Labels[names.LabelControllerRole] == "true" || cluster.IsMember(*pod),
		})
	}
	life, container := &r.record.Pods[i], kafkaStatus(pod)
	life.Node, life.Crashes = pod.Spec.NodeName, container.RestartCount-r.restartsBefore[life.UID]
	for field, happened := range map[*time.Time]bool{
		&life.Running: container.State.Running != nil,
		&life.Ready:   cluster.Serving(pod),
		&life.Stalled: stalled(pod, container),
		&life.Stopped: gone || pod.DeletionTimestamp != nil,
		&life.Gone:    gone,
	} {
		if happened && field.IsZero() {
			*field = now
		}
	}
}

func stalled(pod *corev1.Pod, container corev1.ContainerStatus) bool {
	waiting := container.State.Waiting
	return waiting != nil && waiting.Reason != "PodInitializing" && waiting.Reason != "ContainerCreating" ||
		container.State.Terminated != nil && pod.DeletionTimestamp == nil ||
		slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool { return c.Reason == corev1.PodReasonUnschedulable })
}

func kafkaStatus(pod *corev1.Pod) corev1.ContainerStatus {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == names.KafkaContainer || status.Name == names.ZooKeeper {
			return status
		}
	}
	return corev1.ContainerStatus{}
}
