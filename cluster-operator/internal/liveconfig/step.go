package liveconfig

import (
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// State is what Next depends on.
type State struct {
	// Settings has, as Earlier, the keys that are noted in Kubernetes.
	Settings Settings
	// Reachable says that a broker is ready, and Silent why the probe gets no answer from one.
	Reachable bool
	Silent    error
	Result    *Result
}

// Step is what is due now.
type Step struct {
	// Keys are those that may have a dynamic value of ours. They must be noted before the task begins, so that a value
	// is still deleted later if the operator dies.
	Keys []string
	Task *Settings
	// Outcome is nil if Kafka has not said what it can change live.
	Outcome *Outcome
	// Undecided says that it is about to, and that the nodes' revisions depend on that.
	Undecided bool
	Waits     []wait.Wait
}

// Next says what to do about the settings.
func Next(s State) Step {
	step := Step{Keys: s.Settings.Earlier}
	if !s.Reachable {
		return step
	}
	task := s.Settings
	task.Earlier = task.Touched()
	err := s.Silent
	var result *Result
	if err == nil {
		step.Keys, step.Task = task.Earlier, &task
		if result = s.Result.For(task); result != nil {
			err = result.Err
		}
	}
	switch {
	case len(task.Earlier) == 0 && (err != nil || result == nil):
	case err != nil:
		step.Waits = append(step.Waits, wait.For(wait.Reconfiguring, "the settings %s cannot be checked or changed: %v", wait.Some(task.Earlier, ", "), err))
	case result == nil:
		step.Undecided = len(task.Changed) > 0
		step.Waits = append(step.Waits, wait.Ask("about the settings "+wait.Some(task.Earlier, ", ")))
	default:
		step.settle(task, &result.Answer)
	}
	return step
}

func (step *Step) settle(task Settings, outcome *Outcome) {
	step.Outcome = outcome
	rejected := slices.Sorted(maps.Keys(outcome.Rejected))
	for _, key := range rejected {
		step.Waits = append(step.Waits, wait.Warn("ConfigRejected", "spec.kafka.config.%s: Kafka keeps the old value: %s", key, outcome.Rejected[key]))
	}
	if outcome.Wrote {
		step.Waits = append(step.Waits, wait.For(wait.Reconfiguring, "reading the new settings back from the brokers"))
		return
	}
	if len(outcome.Lagging) > 0 {
		step.Waits = append(step.Waits, wait.Warn("ConfigNotInEffect", "spec.kafka.config: %s", wait.Some(outcome.Lagging, "; ")))
	}
	step.Keys = union(slices.Collect(maps.Keys(task.Changed)), rejected)
}
