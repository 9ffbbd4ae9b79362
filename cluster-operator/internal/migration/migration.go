// Package migration leads a cluster from ZooKeeper to KRaft, and back until the last step. The phase is stored, the nodes'
// settings follow from it, and a step ends when all run on them and Kafka says that it has done its part.
package migration

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// Wish is a value of names.AnnotationKRaft.
type Wish string

// The wishes. With none, the step that is under way is finished and no other is begun.
const (
	Migrate  Wish = "migration"
	Finish   Wish = "enabled"
	Rollback Wish = "rollback"
	Disable  Wish = "disabled"
)

// WishOf reads the annotation, whose value may be none of the wishes.
func WishOf(annotations map[string]string) Wish {
	return Wish(strings.ToLower(strings.TrimSpace(annotations[names.AnnotationKRaft])))
}

// Condition is the type of the one that describes the step, and Warning the reason of those that say why nothing happens.
const Condition, Warning = "Migration", "KafkaMetadataStateWarning"

const (
	onOrBack     = "set it to migration to go on, or to disabled to go back to ZooKeeper"
	onOrRollback = "set it to migration to go on, or to rollback to go back"
	noWayBack    = "there is no way back to ZooKeeper: set it to enabled"
	goingBack    = "the cluster is going back to ZooKeeper: set it to disabled, and to migration once it is there"
)

var steps = map[layout.Phase]struct {
	doing string
	// heeds are the wishes that make sense, and possible is the advice for any other.
	heeds    []Wish
	possible string
}{
	layout.PhaseZooKeeper:   {"", []Wish{"", Disable, Migrate}, "the cluster runs on ZooKeeper: set it to migration to move to KRaft, or to disabled"},
	layout.PhaseStarting:    {"the controllers are starting", []Wish{Migrate, Disable}, onOrBack},
	layout.PhaseCopying:     {"the brokers restart to meet the controllers, which then copy the metadata", []Wish{Migrate, Disable}, onOrBack},
	layout.PhaseDualWriting: {"the controllers lead, and write to ZooKeeper too", []Wish{Migrate, Disable, Rollback}, onOrBack},
	layout.PhaseSwitching:   {"the brokers restart to leave ZooKeeper", []Wish{Migrate, Rollback, Disable}, onOrRollback},
	layout.PhasePostMigration: {
		"the brokers run on KRaft, and ZooKeeper is kept up to date", []Wish{Migrate, Finish, Rollback},
		"set it to enabled to finish, which cannot be undone, or to rollback to go back",
	},
	layout.PhaseFinalizing:  {"the controllers restart to leave ZooKeeper", []Wish{Finish}, noWayBack},
	layout.PhaseDismantling: {"ZooKeeper is being removed", []Wish{Finish}, noWayBack},
	layout.PhaseKRaft:       {"", []Wish{"", Finish}, "the cluster runs on KRaft, and " + noWayBack},
	layout.PhaseReturning:   {"the brokers restart to use ZooKeeper again", []Wish{Rollback, Disable, Migrate}, onOrBack},
	layout.PhaseDismissing:  {"the controllers are being removed, and a broker takes their place", []Wish{Disable}, goingBack},
	layout.PhaseResetting:   {"the brokers restart to forget the controllers", []Wish{Disable}, goingBack},
}

// State is what Next depends on.
type State struct {
	Phase layout.Phase
	Wish  Wish
	// Obstacles keep a migration from beginning.
	Obstacles []string
	// Written says that the pod sets are those of this phase, and RolledOut that every node runs well as they say.
	Written, RolledOut bool
	// Leftovers says that something remains of the nodes that the phase does not have.
	Leftovers bool
	// Brokers is how many the cluster has.
	Brokers int
	// AllowLoss lets the controllers go although ZooKeeper may lack their latest changes.
	AllowLoss bool
	Result    *Result
}

// Step is the phase to store and to render, with what to ask meanwhile.
type Step struct {
	Phase layout.Phase
	Task  *Task
	Waits []wait.Wait
}

// Next moves by one phase at most, and only from one that has been written.
func Next(s State) Step {
	step := Step{Phase: s.Phase}
	begins := s.Phase == layout.PhaseZooKeeper && s.Wish == Migrate
	if begins && len(s.Obstacles) > 0 {
		step.Waits = []wait.Wait{wait.Warn(Warning, "the migration to KRaft has not begun, because %s", strings.Join(s.Obstacles, "; "))}
		return step
	}
	var said *Answer
	var silent error
	if s.Phase.HasEnsemble() && (begins || s.Phase.Migrating()) && !s.rests() {
		step.Task = &Task{Phase: s.Phase, Forget: (begins || s.Phase == layout.PhaseDismissing) && s.Written && !s.Leftovers}
		if result := s.Result.For(*step.Task); result != nil && result.Err == nil {
			said = &result.Answer
		} else if result != nil {
			silent = result.Err
		}
	}
	next, why := s.Phase, ""
	if s.Written {
		next, why = s.advance(said)
	}
	if next != s.Phase {
		s.Phase, step.Phase, step.Task, why = next, next, nil, ""
	}
	if silent != nil {
		why = silent.Error()
	}
	step.Waits = s.describe(why)
	return step
}

// rests reports whether the next step is the user's.
func (s State) rests() bool {
	switch s.Phase {
	case layout.PhaseDualWriting:
		return s.Wish != Migrate && s.Wish != Disable
	case layout.PhasePostMigration:
		return s.Wish != Finish && s.Wish != Rollback
	case layout.PhaseZooKeeper:
		return s.Wish != Migrate
	}
	return s.Phase == layout.PhaseKRaft
}

// advance returns the next phase or, with the same one, what Kafka has yet to do. Said is nil if it has not answered.
func (s State) advance(said *Answer) (layout.Phase, string) {
	switch s.Phase {
	case layout.PhaseStarting, layout.PhaseCopying, layout.PhaseDualWriting:
		if s.Wish == Disable {
			return s.when(said != nil && (!said.Copied || said.InStep || s.AllowLoss), layout.PhaseDismissing,
				"ZooKeeper is not known to have the controllers' latest changes: repair them or, to go back without those, annotate the Kafka with "+names.AnnotationAllowDataLoss+"=true")
		}
	case layout.PhaseSwitching, layout.PhasePostMigration:
		if s.Wish == Rollback || s.Wish == Disable && s.Phase == layout.PhaseSwitching {
			return layout.PhaseReturning, ""
		}
	case layout.PhaseDismantling:
		return s.when(!s.Leftovers, layout.PhaseKRaft, "")
	}
	if said == nil || s.Leftovers || !s.RolledOut && s.Phase != layout.PhaseDismissing {
		return s.Phase, ""
	}
	return s.finishStep(said)
}

// finishStep is for a cluster whose nodes have all done their part.
func (s State) finishStep(said *Answer) (layout.Phase, string) {
	const noQuorum = "the controllers have no leader that all of them follow"
	dual, notDual := said.Quorum && said.ByKRaft && said.Copied, "the active controller has not copied the metadata; its log says why"
	if !said.Quorum {
		notDual = noQuorum
	}
	switch s.Phase {
	case layout.PhaseZooKeeper:
		return s.when(said.ByBroker && !said.Begun, layout.PhaseStarting, "no broker is the controller")
	case layout.PhaseStarting:
		if s.Wish == Migrate {
			return s.when(said.Quorum, layout.PhaseCopying, noQuorum)
		}
	case layout.PhaseCopying:
		return s.when(dual, layout.PhaseDualWriting, notDual)
	case layout.PhaseDualWriting:
		return s.when(dual, layout.PhaseSwitching, notDual)
	case layout.PhaseSwitching:
		return s.when(dual && said.Brokers == 0, layout.PhasePostMigration, "a broker is still registered in ZooKeeper, or "+noQuorum)
	case layout.PhasePostMigration:
		return s.when(dual && said.Brokers == 0, layout.PhaseFinalizing, notDual)
	case layout.PhaseFinalizing:
		return s.when(said.Quorum, layout.PhaseDismantling, noQuorum)
	case layout.PhaseReturning:
		return s.when(said.Brokers == s.Brokers, layout.PhaseDualWriting, "not every broker has registered in ZooKeeper")
	case layout.PhaseDismissing:
		return s.when(said.ByBroker && !said.Begun, layout.PhaseResetting, "no broker has become the controller")
	case layout.PhaseResetting:
		return s.when(said.ByBroker && said.Brokers == s.Brokers, layout.PhaseZooKeeper, "no broker is the controller, or one has not registered")
	}
	return s.Phase, ""
}

func (s State) when(holds bool, next layout.Phase, otherwise string) (layout.Phase, string) {
	if holds {
		return next, ""
	}
	return s.Phase, otherwise
}

func (s State) describe(why string) (waits []wait.Wait) {
	step := steps[s.Phase]
	if !slices.Contains(step.heeds, s.Wish) {
		is := fmt.Sprintf("%.64q", s.Wish)
		if s.Wish == "" {
			is = "missing"
		}
		waits = append(waits, wait.Warn(Warning, "the annotation %s is %s, which does nothing in the phase %s: %s", names.AnnotationKRaft, is, s.Phase.Name(), step.possible))
	}
	message := step.doing
	if s.Phase == layout.PhaseZooKeeper {
		message = "the migration to KRaft begins once every node runs well"
	}
	if s.rests() {
		message += ": " + step.possible
	} else if why != "" {
		message += ": " + why
	}
	if !s.rests() {
		waits = append(waits, wait.For(wait.Reconfiguring, "%s", message))
	}
	if s.Phase.Migrating() {
		_, state, _ := strings.Cut(string(s.Phase), "/")
		waits = append(waits, wait.Wait{Level: wait.Note, Reason: Condition, State: s.Phase.Name() + state, Message: message})
	}
	return waits
}
