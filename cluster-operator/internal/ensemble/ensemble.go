// Package ensemble takes ZooKeeper from its size to the one in the spec. The size follows ZooKeeper's own voters one
// member at a time, and the roller makes each change of the voters, between restarts.
package ensemble

import (
	"context"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// Question asks for the voters. Moment keeps an answer from before a pod or a restart came or went from being used.
type Question struct{ Moment string }

// Result holds the voters, which are nil without a quorum.
type Result = background.Result[Question, []int32]

// AskVoters is the background job.
func AskVoters(ctx context.Context, c background.Cluster, _ Question, _ []int32) (voters []int32, _ time.Duration, _ error) {
	if quorum := (zookeeper.Ensemble{Dialer: c.Dialer}).Look(ctx, c.Members).Quorum; quorum != nil {
		voters = quorum.Voters
	}
	return voters, time.Second, nil
}

// State is what Next depends on. Members are named by their pods' ordinals.
type State struct {
	Spec *strimzi.ZooKeeper
	// Built is nil for a new ensemble.
	Built *layout.Pool
	// Pods are the members that have one, listed in the pod set or not.
	Pods []int32
	// Probed is the quorum as the probe last saw it. It is trusted only to say that all is well, or that ZooKeeper is silent.
	Probed *kafka.Quorum
	Moment string
	Result *Result
}

// Step is what is due now.
type Step struct {
	Pool layout.Pool
	// Join are the members to give a vote once they are ready, and Remove those to take it from.
	Join, Remove []int32
	// Settled says that the spec, the pods and the voters agree, so that any other member has left for good.
	Settled bool
	Ask     *Question
	Waits   []wait.Wait
}

// Next says what to do about the ensemble.
func Next(s State) Step {
	var step Step
	size := s.Spec.Replicas
	if s.Built != nil {
		size = s.resize(&step)
	}
	var holds []layout.Hold
	step.Pool, holds = layout.PlanEnsemble(s.Spec, s.Built, size)
	for _, hold := range holds {
		step.Waits = append(step.Waits, hold.Wait())
	}
	return step
}

func (s State) resize(step *Step) int32 {
	m := membership{Size: int32(len(s.Built.IDs)), Wanted: s.Spec.Replicas}
	m.Leaving = slices.ContainsFunc(s.Pods, func(id int32) bool { return id >= m.Size })
	if s.Probed != nil {
		if m.Voters = s.Probed.Voters; !m.settled() {
			step.Ask = &Question{s.Moment}
			result := s.Result.For(*step.Ask)
			if result == nil {
				step.Waits = append(step.Waits, wait.Ask("for ZooKeeper's voters"))
				return m.Size
			}
			m.Voters = result.Answer
		}
	}
	size := m.nextSize()
	switch step.Settled = m.settled(); {
	case step.Settled:
	case m.Voters != nil:
		step.Waits = append(step.Waits, wait.For(wait.Reconfiguring, "ZooKeeper is changing to %d members, and has %d voters", m.Wanted, len(m.Voters)))
		for _, id := range s.Pods {
			if id >= max(m.Size, size) {
				step.Remove = append(step.Remove, id)
			} else if !slices.Contains(m.Voters, id) && id < min(m.Size, m.Wanted) {
				step.Join = append(step.Join, id)
			}
		}
	case m.Size != m.Wanted:
		step.Waits = append(step.Waits, wait.For(wait.Reconfiguring, "ZooKeeper needs a quorum to change to %d members", m.Wanted))
	}
	return size
}
