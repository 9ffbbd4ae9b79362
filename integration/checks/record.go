// Package checks judges a run against Ballast's guarantees. Each check is a pure function of what was observed from
// outside: Kafka's own answers, the pods, the audit log and the clients. Ballast's own account is only ever on trial.
package checks

import (
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/services/api/roll"
)

// Record is what was seen of one cluster over a stretch of time.
type Record struct {
	Began, Ended time.Time
	// Pods has an entry for each pod UID, in the order in which they appeared.
	Pods    []Pod
	Samples []Sample
	// Writes are those that Ballast sent to the API server, in any namespace.
	Writes  []Write
	Traffic Traffic
	// Namespace is the cluster's.
	Namespace string
	// MaxParallel is the cluster's ballast.io/max-parallel.
	MaxParallel int
	// Reported are the restarts in the roller's ledger that were open at any time in the stretch.
	Reported []roll.Restart
	// Outages are what faults did to pods.
	Outages []Outage
	// Forced are the UIDs of the pods whose restart the scenario itself forced.
	Forced []string
	// Deletes are the requests to delete a pod in the namespace, whoever sent them.
	Deletes []Write
	// Log is empty under ZooKeeper, and where no volume holds the metadata log from its start.
	Log MetadataLog
	// Waits are the reasons that the ledger gave, and Troubles those that the scheduler and the kubelets gave.
	Waits    []Wait
	Troubles []Trouble
	// Statuses are the Kafka's, each from when it was seen until the next.
	Statuses []Status
	// Relisted are the times at which the watch on the pods began afresh. It may have missed what came before each.
	Relisted []time.Time
}

// Pod is the life of one pod. A time is zero if the thing did not happen.
type Pod struct {
	Name, UID, Node    string
	ID                 int32
	Broker, Controller bool
	Pool               string
	// Mark tells which change of its pool's spec it has.
	Mark int64

	Appeared, Running, Ready, Stopped, Gone time.Time
	// Stalled is when it was first seen unschedulable or failing.
	Stalled time.Time
	// Crashes are restarts of its container in place.
	Crashes int32
	// Idle says that its container was not running when it was stopped, and Bypassed that an eviction passed a dead webhook.
	Idle, Bypassed bool
	// Retired says that it left with its whole quorum, which the cluster had no more use for.
	Retired bool
}

// Sample is Kafka's state at one moment. A part that could not be seen is nil.
type Sample struct {
	// At is when Kafka was asked, and Took how long it took to answer.
	At         time.Time
	Took       time.Duration
	Partitions []Partition
	Quorum     *Quorum
}

// Has reports whether a node is in sync wherever it has a replica or a vote. The sample must be whole.
func (s Sample) Has(id int32) bool { return inEveryISR(s.Partitions, id) && !s.Quorum.lacks(id) }

// Partition is one partition in a Sample.
type Partition struct {
	Name          string
	Leader        int32
	Replicas, ISR []int32
	MinISR        int
	// Adding are the replicas that a reassignment is adding. Only the metadata log tells them.
	Adding []int32 `json:",omitempty"`
}

// Quorum is the metadata quorum in a Sample.
type Quorum struct {
	Leader           int32
	Voters, CaughtUp []int32
}

// Write is a request to change something, from the audit log.
type Write struct {
	At                                    time.Time
	User, Verb, Resource, Namespace, Name string
	Code                                  int
}

// Traffic is what a producer was told, and what a consumer later found.
type Traffic struct {
	Acknowledged, Read []Message
	// Failed counts the attempts that were not acknowledged.
	Failed int
	// LongestGap is the longest that any partition went between acknowledgements.
	LongestGap time.Duration
}

// Message is a value at its place in the topic.
type Message struct {
	Partition int
	Offset    int64
	Value     string
}

// Drain is one run of kubectl drain.
type Drain struct {
	Node string
	Took time.Duration
	// Failure is empty if it exited 0.
	Failure string
}

// Stops are the pods that were stopped, in that order.
func (r *Record) Stops() []Pod {
	stops := slices.DeleteFunc(slices.Clone(r.Pods), func(p Pod) bool { return p.Stopped.IsZero() })
	slices.SortStableFunc(stops, func(a, b Pod) int { return a.Stopped.Compare(b.Stopped) })
	return stops
}

// Restarts counts, for every pod name, the times that it was stopped or its container died.
func (r *Record) Restarts() map[string]int {
	counts := map[string]int{}
	for _, pod := range r.Pods {
		counts[pod.Name] += int(pod.Crashes)
		if !pod.Stopped.IsZero() {
			counts[pod.Name]++
		}
	}
	return counts
}

// Down returns the other pods that are down at the moment when this one is stopped: each is terminating, missing, or
// replaced by one that is not ready. It gives the latest pod of each name.
func (r *Record) Down(stop Pod) []Pod {
	return slices.DeleteFunc(r.latest(stop.Stopped), func(p Pod) bool {
		return p.Name == stop.Name || by(p.Ready, stop.Stopped) && !by(p.Stopped, stop.Stopped)
	})
}

// latest returns the newest pod of each name at a moment.
func (r *Record) latest(at time.Time) []Pod {
	var pods []Pod
	for _, pod := range r.Pods {
		if by(pod.Appeared, at) {
			pods = append(slices.DeleteFunc(pods, func(p Pod) bool { return p.Name == pod.Name }), pod)
		}
	}
	return pods
}

// pod returns the zero value for a UID that was not seen.
func (r *Record) pod(uid string) Pod {
	if i := slices.IndexFunc(r.Pods, func(p Pod) bool { return p.UID == uid }); i >= 0 {
		return r.Pods[i]
	}
	return Pod{}
}

// lastSample returns the last sample that had been answered by a moment, of those that have what is wanted.
func (r *Record) lastSample(at time.Time, has func(Sample) bool) *Sample {
	for i, sample := range slices.Backward(r.Samples) {
		if has(sample) && sample.At.Add(sample.Took).Before(at) {
			return &r.Samples[i]
		}
	}
	return nil
}

func hasPartitions(s Sample) bool { return s.Partitions != nil }
func hasQuorum(s Sample) bool     { return s.Quorum != nil }

// by reports whether something had happened by a moment.
func by(happened, moment time.Time) bool { return !happened.IsZero() && !happened.After(moment) }

// ActiveController is the node that led the quorum when last seen before a moment, or -1.
func (r *Record) ActiveController(at time.Time) int32 {
	if before := r.lastSample(at, hasQuorum); before != nil {
		return before.Quorum.Leader
	}
	return -1
}
