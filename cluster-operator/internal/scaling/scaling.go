// Package scaling takes Kafka's pools from what is built towards what the spec asks for. Package layout says which
// changes are safe; this one gathers the facts for that, empties leaving brokers, and cleans up after them.
package scaling

import (
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/replace"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// censusLifetime is how long a census is believed. One is taken every few seconds while it is needed.
const censusLifetime = 12 * time.Second

// State is what Next depends on.
type State struct {
	Now   time.Time
	Kafka *strimzi.Kafka
	// Requests are the pools in the spec, and Built those in effect. Neither has ZooKeeper's.
	Requests []layout.PoolRequest
	Built    []layout.Pool
	// Facts has all but what Kafka says.
	Facts layout.Facts
	// KRaft says that nodes register with a controller quorum, and QuorumUnsettled that its voters need a look.
	KRaft, QuorumUnsettled bool
	// RolledOut holds the pools whose nodes all run well on their wanted revision, and can return on no other.
	RolledOut map[string]bool
	// Moment changes whenever a pod or a restart comes or goes.
	Moment string
	// Rescue is what a drain waits for.
	Rescue replace.Rescue
	// Silent is why the probe gets no answer from Kafka.
	Silent error

	Census       *CensusResult
	Evacuated    *EvacuationResult
	Unregistered *UnregistrationResult
}

// Step is what is due now.
type Step struct {
	Pools []layout.Pool
	// Leftovers must be deleted before the pools are stored, since those no longer mention them.
	Leftovers Leftovers
	// Quorum is nil unless Kafka has just described it.
	Quorum *kafka.Quorum
	// Resizing says that the spec has another number of controllers, and that nothing holds that change.
	Resizing bool

	Ask        *Question
	Evacuate   *Evacuation
	Unregister *Unregistration
	Waits      []wait.Wait
}

// Next asks Kafka only while something is to leave or to join.
func Next(s State) Step {
	var step Step
	facts, built := s.Facts, s.Built
	facts.Evacuating = slices.ContainsFunc(built, func(pool layout.Pool) bool { return pool.Evacuating })
	departures := layout.Depart(s.Requests, built, facts.Dynamic)
	changing := slices.ContainsFunc(built, func(pool layout.Pool) bool { return pool.Changing() })
	var asking, refused bool
	switch departing := departures.Quorum || len(departures.Brokers)+len(departures.Shedding)+len(s.Rescue.From) > 0; {
	case len(built) == 0 || !changing && !departing && !s.QuorumUnsettled:
	case s.Silent != nil:
		facts.Unseen = s.Silent.Error()
	default:
		step.Ask = &Question{Since: s.since(), Quorum: s.KRaft, Volumes: len(departures.Shedding) > 0}
		census, begun := s.census(*step.Ask), facts.Evacuating
		if census != nil && census.Err != nil {
			facts.Unseen = census.Err.Error()
		} else if census != nil {
			facts.Replicas, facts.OnVolume, step.Quorum = census.Answer.Replicas, census.Answer.OnVolume, census.Answer.Quorum
		}
		stranded := census != nil && slices.ContainsFunc(s.Rescue.From, func(id int32) bool { return census.Answer.Alone[id] })
		facts.Evacuating, refused = s.evacuate(&step, departures, facts, stranded)
		if asking = census == nil || begun && !facts.Evacuating; asking {
			// A census from before the last move would still show replicas on the leaving brokers.
			facts.Replicas, facts.OnVolume, step.Quorum = nil, nil, nil
			step.Waits = append(step.Waits, wait.Ask("what its nodes hold"))
		}
		if step.Quorum != nil {
			facts.Voters = step.Quorum.Voters
		}
		if facts.Replicas != nil {
			hidden := census.Answer.Hidden
			if built = s.cleanUp(&step, facts, hidden); hidden != "" {
				facts.Replicas, facts.Unseen = nil, hidden
			}
		}
	}
	var holds []layout.Hold
	step.Pools, holds = layout.Plan(s.Requests, built, facts)
	for _, hold := range holds {
		if !asking || hold.Reason != layout.ReasonScaleDown {
			step.Waits = append(step.Waits, hold.Wait())
		}
	}
	step.Resizing = departures.Quorum && len(holds) == 0 && !refused
	if i := slices.IndexFunc(step.Pools, func(pool layout.Pool) bool { return pool.Changing() }); i >= 0 && !facts.Evacuating {
		step.Waits = append(step.Waits, wait.For(wait.Reconfiguring, "waiting for what has left the pool %s to be gone", step.Pools[i].Name))
	}
	return step
}

func (s State) since() string {
	since := s.Moment
	for _, pool := range s.Built {
		since += fmt.Sprint(" ", pool.Name, pool.IDs, pool.Retired, pool.Demoted, len(pool.Dropped), pool.Evacuating)
	}
	return since
}

// census returns the latest one if it is fresh, and answers at least this question.
func (s State) census(question Question) *CensusResult {
	if s.Census == nil || s.Census.Err == nil && s.Now.Sub(s.Census.At) > censusLifetime {
		return nil
	}
	question.Volumes = question.Volumes || s.Census.Task.Volumes
	return s.Census.For(question)
}
