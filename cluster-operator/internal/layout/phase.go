package layout

import (
	"slices"
	"strings"
)

// Phase says where a cluster keeps its metadata. It is Strimzi's name for that, and after a slash the step, where
// Strimzi has one name for several. Outside package migration, ask its methods and never compare it.
type Phase string

// The phases, from ZooKeeper to KRaft and then those of the way back.
const (
	PhaseZooKeeper     Phase = "ZooKeeper"
	PhaseStarting      Phase = "KRaftMigration/Starting"
	PhaseCopying       Phase = "KRaftMigration"
	PhaseDualWriting   Phase = "KRaftDualWriting"
	PhaseSwitching     Phase = "KRaftDualWriting/Switching"
	PhasePostMigration Phase = "KRaftPostMigration"
	PhaseFinalizing    Phase = "PreKRaft"
	PhaseDismantling   Phase = "PreKRaft/Dismantling"
	PhaseKRaft         Phase = "KRaft"

	PhaseReturning  Phase = "KRaftPostMigration/Returning"
	PhaseDismissing Phase = "KRaftMigration/Dismissing"
	PhaseResetting  Phase = "KRaftMigration/Resetting"
)

// Mode is how a node of Kafka is set up to find the metadata.
type Mode int

// The modes. The zero value is for a role that the cluster does not have.
const (
	OnZooKeeper Mode = iota + 1
	// OnBoth is Kafka's mode for a migration.
	OnBoth
	OnKRaft
)

var phases = map[Phase]struct {
	ensemble             bool
	brokers, controllers Mode
	// after are the phases that can come just before it.
	after []Phase
}{
	PhaseZooKeeper:     {true, OnZooKeeper, 0, []Phase{PhaseResetting}},
	PhaseStarting:      {true, OnZooKeeper, OnBoth, []Phase{PhaseZooKeeper}},
	PhaseCopying:       {true, OnBoth, OnBoth, []Phase{PhaseStarting}},
	PhaseDualWriting:   {true, OnBoth, OnBoth, []Phase{PhaseCopying, PhaseReturning}},
	PhaseSwitching:     {true, OnKRaft, OnBoth, []Phase{PhaseDualWriting}},
	PhasePostMigration: {true, OnKRaft, OnBoth, []Phase{PhaseSwitching}},
	PhaseFinalizing:    {true, OnKRaft, OnKRaft, []Phase{PhasePostMigration}},
	PhaseDismantling:   {false, OnKRaft, OnKRaft, []Phase{PhaseFinalizing}},
	PhaseKRaft:         {false, OnKRaft, OnKRaft, []Phase{PhaseDismantling}},
	PhaseReturning:     {true, OnBoth, OnBoth, []Phase{PhaseSwitching, PhasePostMigration}},
	PhaseDismissing:    {true, OnZooKeeper, 0, []Phase{PhaseStarting, PhaseCopying, PhaseDualWriting}},
	PhaseResetting:     {true, OnZooKeeper, 0, []Phase{PhaseDismissing}},
}

// Name is the phase as Strimzi's status has it.
func (p Phase) Name() string {
	name, _, _ := strings.Cut(string(p), "/")
	return name
}

// HasEnsemble reports whether the cluster runs a ZooKeeper.
func (p Phase) HasEnsemble() bool { return phases[p].ensemble }

// HasControllers reports whether the cluster has a KRaft quorum.
func (p Phase) HasControllers() bool { return p.Controllers() != 0 }

// Brokers is the mode that brokers are to run in.
func (p Phase) Brokers() Mode { return phases[p].brokers }

// Controllers is the mode that controllers are to run in.
func (p Phase) Controllers() Mode { return phases[p].controllers }

// Settled reports whether the cluster is wholly on ZooKeeper or on KRaft.
func (p Phase) Settled() bool { return p == PhaseZooKeeper || p == PhaseKRaft }

// Migrating reports whether it is between the two.
func (p Phase) Migrating() bool { return p != "" && !p.Settled() }

// RollsBack reports whether the controllers have been given up, and the brokers have yet to forget them.
func (p Phase) RollsBack() bool { return p.Migrating() && !p.HasControllers() }

// Follows reports whether a phase is this one, or can have come just before it.
func (p Phase) Follows(earlier Phase) bool {
	return p == earlier || slices.Contains(phases[p].after, earlier)
}
