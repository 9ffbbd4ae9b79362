package migration

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// well is a cluster in which the nodes and Kafka have done all that the phase asks.
func well(phase layout.Phase, wish Wish) State {
	s := State{Phase: phase, Wish: wish, Written: true, RolledOut: true, Brokers: 3}
	dual := phase.HasControllers() && phase != layout.PhaseStarting
	said := Answer{Quorum: phase.HasControllers(), ByBroker: !dual, ByKRaft: dual, Begun: phase.HasControllers(), Copied: dual, InStep: dual}
	if phase.Brokers() != layout.OnKRaft {
		said.Brokers = 3
	}
	if task := Next(s).Task; task != nil {
		s.Result = &Result{Task: *task, Answer: said}
	}
	return s
}

func TestWhereEachWishLeads(t *testing.T) {
	for _, test := range []struct {
		from layout.Phase
		wish Wish
		to   layout.Phase
		warn bool
	}{
		{layout.PhaseZooKeeper, Migrate, layout.PhasePostMigration, false},
		{layout.PhasePostMigration, Finish, layout.PhaseKRaft, false},
		{layout.PhasePostMigration, Rollback, layout.PhaseDualWriting, false},
		{layout.PhaseStarting, Disable, layout.PhaseZooKeeper, false},
		{layout.PhaseCopying, Disable, layout.PhaseZooKeeper, false},
		{layout.PhaseSwitching, Disable, layout.PhaseZooKeeper, false},
		{layout.PhaseReturning, Migrate, layout.PhasePostMigration, false},
		{layout.PhaseZooKeeper, Finish, layout.PhaseZooKeeper, true},
		{layout.PhaseZooKeeper, "migrate", layout.PhaseZooKeeper, true},
		{layout.PhaseStarting, "", layout.PhaseStarting, true},
		{layout.PhaseCopying, "", layout.PhaseDualWriting, true},
		{layout.PhaseDualWriting, Finish, layout.PhaseDualWriting, true},
		{layout.PhasePostMigration, Disable, layout.PhasePostMigration, true},
		{layout.PhaseFinalizing, Rollback, layout.PhaseKRaft, true},
	} {
		phase := test.from
		for range len(steps) {
			phase = Next(well(phase, test.wish)).Phase
		}
		warned := slices.ContainsFunc(Next(well(phase, test.wish)).Waits, func(w wait.Wait) bool { return w.Reason == Warning })
		if phase != test.to || warned != test.warn {
			t.Errorf("%q leads from %s to %s, with a warning: %t", test.wish, test.from, phase, warned)
		}
	}
}

func TestControllersStayUntilZooKeeperHasTheirChanges(t *testing.T) {
	s := well(layout.PhaseDualWriting, Disable)
	s.Result.Answer.InStep = false
	if step := Next(s); step.Phase != s.Phase || !strings.Contains(step.Waits[0].Message, "allow-data-loss") {
		t.Errorf("the step is %+v", step)
	}
	if s.AllowLoss = true; Next(s).Phase != layout.PhaseDismissing {
		t.Error("the user's word does not let them go")
	}
}

func TestNoHistoryTakesAnUnsafeStep(t *testing.T) {
	rng, reached := rand.New(rand.NewPCG(1, 2)), map[layout.Phase]bool{}
	coin := func() bool { return rng.IntN(5) > 0 }
	for range 2000 {
		phase := layout.PhaseZooKeeper
		for range 60 {
			s := State{Phase: phase, Wish: []Wish{"", Migrate, Migrate, Migrate, Finish, Rollback, Disable}[rng.IntN(7)], Written: coin(), RolledOut: coin(), Leftovers: !coin(), Brokers: 1}
			said := Answer{Quorum: coin(), ByBroker: coin(), ByKRaft: coin(), Begun: !coin(), Brokers: rng.IntN(2), Copied: coin(), InStep: coin()}
			if task := Next(s).Task; task != nil {
				if s.Result = (&Result{Task: *task, Answer: said}); task.Forget && (phase.HasControllers() || s.Leftovers) {
					t.Fatalf("ZooKeeper is to forget controllers that may run: %+v", s)
				}
			}
			next := Next(s).Phase
			reached[next] = true
			switch {
			case next == phase:
			case !next.Follows(phase) || !s.Written,
				next == layout.PhaseFinalizing && (s.Wish != Finish || !s.RolledOut),
				next == layout.PhaseSwitching && !said.Copied,
				next == layout.PhaseStarting && said.Begun,
				next == layout.PhaseDismantling && !s.RolledOut,
				next == layout.PhaseDismissing && (s.Wish != Disable || said.Copied && !said.InStep):
				t.Fatalf("%+v and %+v lead to %s", s, said, next)
			}
			phase = next
		}
	}
	if len(reached) != len(steps) {
		t.Errorf("only %v were reached", reached)
	}
}
