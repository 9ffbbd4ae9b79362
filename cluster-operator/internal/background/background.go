// Package background talks to Kafka outside the reconcile, so that none waits for a silent node. A reconcile hands over
// a question or a step, and a later one reads the result.
package background

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	apiwait "k8s.io/apimachinery/pkg/util/wait"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// RetryInterval is the pause after an error.
const RetryInterval = 2 * time.Second

// runTimeout bounds a whole run, which may try several nodes.
const runTimeout = 30 * time.Second

// Spread is a random time from three quarters of an interval to all of it, so that clusters which were looked at
// together, as all are after a start, do not stay together.
func Spread(interval time.Duration) time.Duration { return apiwait.Jitter(interval*3/4, 1.0/3) }

// Steady drops our own end of the connection from an error. It differs each time, and would keep a status changing.
func Steady(err error) error { return errors.New(kafka.Describe(err)) }

// Targets are the pods that can be asked.
type Targets struct {
	// Brokers and Controllers are ready pods, and Members the ordinals of ZooKeeper's.
	Brokers, Controllers []string
	Members              []int32
}

// Cluster is what a run talks to.
type Cluster struct {
	Targets
	Dialer *kafka.Dialer
}

// callTimeout bounds all that is done over one admin session.
const callTimeout = 8 * time.Second

// Session calls do with a connection to a ready broker.
func (c Cluster) Session(ctx context.Context, do func(context.Context, *admin.Session) error) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	s, err := admin.Open(ctx, c.Dialer, c.Brokers)
	if err != nil {
		return err
	}
	defer s.Close()
	return do(ctx, s)
}

// Result is how the latest run ended. It is never changed.
type Result[Task, Answer any] struct {
	Task   Task
	Answer Answer
	Err    error
	// At is when the run began, so the answer is no older.
	At time.Time
}

// For returns the result if it is that of this very task, and else nil.
func (r *Result[Task, Answer]) For(task Task) *Result[Task, Answer] {
	if r == nil || !reflect.DeepEqual(r.Task, task) {
		return nil
	}
	return r
}

// Run does a task once, and says how long to pause before doing it again; 0 is never. Last is the answer of the
// run before, which may have been for another task.
type Run[Task, Answer any] func(ctx context.Context, c Cluster, task Task, last Answer) (Answer, time.Duration, error)

// Host is what jobs need of the operator.
type Host struct {
	// Context ends all jobs.
	Context context.Context
	Dialer  func(ctx context.Context, cluster types.NamespacedName) (*kafka.Dialer, error)
	// Wake is called for news only, since a reconcile costs the API server several reads.
	Wake func(cluster types.NamespacedName)
}

// Job does one kind of task for any number of clusters. A cluster's runs never overlap, so a question always sees the
// effect of the step before it. Between runs a cluster costs a timer, and no goroutine.
type Job[Task, Answer any] struct {
	host Host
	run  Run[Task, Answer]

	mu       sync.Mutex
	clusters map[types.NamespacedName]*slot[Task, Answer]
}

type slot[Task, Answer any] struct {
	// task is nil once it has been stopped.
	task    *Task
	targets Targets
	result  *Result[Task, Answer]
	timer   *time.Timer
	running bool
}

// New returns a job with no task.
func New[Task, Answer any](host Host, run Run[Task, Answer]) *Job[Task, Answer] {
	return &Job[Task, Answer]{host: host, run: run, clusters: map[types.NamespacedName]*slot[Task, Answer]{}}
}

// Latest returns nil before the first run has ended.
func (j *Job[Task, Answer]) Latest(cluster types.NamespacedName) *Result[Task, Answer] {
	j.mu.Lock()
	defer j.mu.Unlock()
	if s := j.clusters[cluster]; s != nil {
		return s.result
	}
	return nil
}

// Set says what to do from now on. A new task runs at once; nil stops the job, and forgets its result.
func (j *Job[Task, Answer]) Set(cluster types.NamespacedName, task *Task, targets Targets) {
	j.mu.Lock()
	defer j.mu.Unlock()
	s := j.clusters[cluster]
	if s == nil {
		s = &slot[Task, Answer]{}
	}
	if s.targets = targets; reflect.DeepEqual(s.task, task) {
		return
	}
	if s.task, j.clusters[cluster] = task, s; task == nil {
		s.result = nil
	}
	if !s.running {
		j.schedule(cluster, s, 0)
	}
}

// StopUnless stops the job unless it has this very task.
func (j *Job[Task, Answer]) StopUnless(cluster types.NamespacedName, task *Task) {
	j.mu.Lock()
	s := j.clusters[cluster]
	other := s != nil && !reflect.DeepEqual(s.task, task)
	j.mu.Unlock()
	if other {
		j.Set(cluster, nil, Targets{})
	}
}

func (j *Job[Task, Answer]) schedule(cluster types.NamespacedName, s *slot[Task, Answer], pause time.Duration) {
	if s.timer != nil {
		s.timer.Stop()
	}
	if s.task == nil {
		delete(j.clusters, cluster)
		return
	}
	s.timer = time.AfterFunc(pause, func() { j.runOnce(cluster, s) })
}

func (j *Job[Task, Answer]) runOnce(cluster types.NamespacedName, s *slot[Task, Answer]) {
	j.mu.Lock()
	task, targets, last := s.task, s.targets, s.result
	if s.running || task == nil || j.host.Context.Err() != nil {
		j.mu.Unlock()
		return
	}
	s.running = true
	j.mu.Unlock()

	result, pause := j.attempt(cluster, *task, targets, last)

	j.mu.Lock()
	defer j.mu.Unlock()
	if s.running = false; s.task != task {
		j.schedule(cluster, s, 0)
		return
	}
	s.result = result
	if last.For(*task) == nil || !reflect.DeepEqual(last.Answer, result.Answer) || !reflect.DeepEqual(last.Err, result.Err) {
		j.host.Wake(cluster)
	}
	if pause > 0 {
		j.schedule(cluster, s, Spread(pause))
	}
}

func (j *Job[Task, Answer]) attempt(cluster types.NamespacedName, task Task, targets Targets, last *Result[Task, Answer]) (*Result[Task, Answer], time.Duration) {
	ctx, cancel := context.WithTimeout(j.host.Context, runTimeout)
	defer cancel()
	result := &Result[Task, Answer]{Task: task, At: time.Now()}
	var before Answer
	if last != nil {
		before = last.Answer
	}
	var pause time.Duration
	dialer, err := j.host.Dialer(ctx, cluster)
	if err == nil {
		result.Answer, pause, err = j.run(ctx, Cluster{targets, dialer}, task, before)
	}
	if err != nil {
		result.Err, pause = Steady(err), max(pause, RetryInterval)
	}
	return result, pause
}
