// Package wait is how each part of the operator says what it waits for, or warns of. A wait is a value and not an error.
package wait

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Level says how a wait shows in the status.
type Level int

// The levels.
const (
	// Hidden only asks for another look.
	Hidden Level = iota
	// Note is a condition of its own, whose type is the reason.
	Note
	// Warning is a Warning condition.
	Warning
	// NotReady makes Ready false. Of several, the status shows the one whose reason ranks highest.
	NotReady
)

// Reasons for NotReady.
const (
	ForeignPodSet        = "ForeignPodSet"
	TakeoverBlocked      = "TakeoverBlocked"
	TakeoverHolds        = "TakeoverHolds"
	TakingOver           = "TakingOver"
	WaitingForStrimzi    = "WaitingForStrimzi"
	IdentityConflict     = "IdentityConflict"
	InvalidSpec          = "InvalidSpec"
	PodRefused           = "PodRefused"
	CertificatesLost     = "CertificatesLost"
	CertificatesExpired  = "CertificatesExpired"
	ReconcileFailed      = "ReconcileFailed"
	ReadingIdentity      = "ReadingIdentity"
	IssuerFailed         = "IssuerFailed"
	WaitingForIssuer     = "WaitingForIssuer"
	APIMissing           = "APIMissing"
	WaitingForAddress    = "WaitingForAddress"
	RolloutHalted        = "RolloutHalted"
	PodFailing           = "PodFailing"
	Unschedulable        = "Unschedulable"
	Creating             = "Creating"
	PodsNotReady         = "PodsNotReady"
	ZooKeeperUnreachable = "ZooKeeperUnreachable"
	KafkaUnreachable     = "KafkaUnreachable"
	Reconfiguring        = "Reconfiguring"
	RollingUpdate        = "RollingUpdate"
	Stopping             = "Stopping"
	Stopped              = "Stopped"
	Starting             = "Starting"
	VolumeOffline        = "VolumeOffline"
	BrokerFenced         = "BrokerFenced"
	PartitionsOffline    = "PartitionsOffline"
	UnderMinISR          = "UnderMinISR"
	PluginsFailed        = "PluginsFailed"
	DownloadingPlugins   = "DownloadingPlugins"
	WorkersUnhealthy     = "WorkersUnhealthy"
	ConnectorFailed      = "ConnectorFailed"
)

// ranking puts a cause before its symptoms, and what needs a person before what passes by itself.
var ranking = []string{
	ForeignPodSet, TakeoverBlocked, IdentityConflict, InvalidSpec, TakeoverHolds, PodRefused, CertificatesLost, CertificatesExpired, IssuerFailed, ReconcileFailed,
	PluginsFailed, TakingOver, WaitingForStrimzi, ReadingIdentity, APIMissing, WaitingForAddress, WaitingForIssuer, DownloadingPlugins,
	Stopped, Stopping, RolloutHalted, PodFailing, Unschedulable, VolumeOffline, WorkersUnhealthy, Creating, Starting, PodsNotReady, ZooKeeperUnreachable, KafkaUnreachable,
	BrokerFenced, PartitionsOffline, UnderMinISR, ConnectorFailed, Reconfiguring, RollingUpdate,
}

// routine are the reasons that never mean a failure.
var routine = []string{TakingOver, WaitingForStrimzi, ReadingIdentity, WaitingForAddress, WaitingForIssuer, DownloadingPlugins, Stopped, Stopping, Creating, Starting, Reconfiguring, RollingUpdate}

// held are the reasons of the Warnings which say that a change is not being made, or that a person must act. GitOps tools
// show those as degraded.
var held = []string{
	"ScaleDownPreventionCheck", "QuorumChangeHeld", "KafkaStorage", "PvcResizingWarning", "ConfigRejected", "MetadataUpdateFailed",
	"StopHeld", "RestartBlocked", "PVCDeleted", "CertificateRestartOverdue", IssuerFailed,
}

// Fails reports whether a wait is a failure or a held change, and not routine work or a remark.
func (w Wait) Fails() bool {
	return w.Level == NotReady && !w.Routine && !slices.Contains(routine, w.Reason) || w.Level == Warning && slices.Contains(held, w.Reason)
}

// Rank is lowest for the reason that matters most.
func Rank(reason string) int { return slices.Index(ranking, reason) }

// Wait is one thing that is not yet as the spec says, or that the user should hear of.
type Wait struct {
	Level           Level
	Reason, Message string
	// State is the reason of a Note's condition.
	State string
	// Recheck, if set, is when to look again even if no watch has brought news.
	Recheck time.Duration
	// Pool names the KafkaNodePool whose status shows it too.
	Pool string
	// Asking says that a question to Kafka has no answer yet, so nothing is known to be wrong.
	Asking bool
	// Routine says that a reason which may mean a failure is here a part of work that goes as it should.
	Routine bool
}

// For returns a wait that makes Ready false.
func For(reason, format string, args ...any) Wait {
	return Wait{Level: NotReady, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Warn returns a Warning.
func Warn(reason, format string, args ...any) Wait {
	return Wait{Level: Warning, Reason: reason, Message: fmt.Sprintf(format, args...)}
}

// Ask returns the wait for an answer of Kafka's.
func Ask(about string) Wait {
	return Wait{Level: NotReady, Reason: Reconfiguring, Message: "asking Kafka " + about, Asking: true, Recheck: 2 * time.Second}
}

// RoutineIf returns the wait as a part of routine work, or not.
func (w Wait) RoutineIf(routine bool) Wait {
	w.Routine = routine
	return w
}

// After returns the wait with a time to look again.
func (w Wait) After(recheck time.Duration) Wait {
	w.Recheck = recheck
	return w
}

// Soonest is the shortest Recheck, or longest if none is shorter.
func Soonest(waits []Wait, longest time.Duration) time.Duration {
	for _, w := range waits {
		if w.Recheck > 0 {
			longest = min(longest, w.Recheck)
		}
	}
	return longest
}

// Some joins the first few items of a list for a message.
func Some(items []string, separator string) string {
	const most = 5
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
	}
	return strings.Join(items, separator)
}
