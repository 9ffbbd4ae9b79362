// Package upgrade keeps a KRaft cluster's metadata version in step with its Kafka version.
package upgrade

import (
	"fmt"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// Target is the metadata level that a cluster should have once all of its nodes run the version. Only a pin lowers it.
func Target(version, pinned string, level int16) int16 {
	if wanted, ok := versions.MetadataLevel(pinned); ok {
		return wanted
	}
	newest := versions.NewestMetadata(version)
	return max(newest, level)
}

// IsDowngrade reports whether a change of version goes back to an earlier minor release.
func IsDowngrade(from, to string) bool {
	return versions.Line(from) != "" && !versions.AtLeast(to, versions.Line(from))
}

// Check says why a version cannot read a cluster's metadata.
func Check(from, to string, level int16) error {
	if newest := versions.NewestMetadata(to); level > newest {
		return fmt.Errorf("spec.kafka.version: Kafka %s cannot read the cluster's metadata, which is at %s: go back to %s",
			to, versions.MetadataName(level), from)
	}
	return nil
}

// Admit says whether the nodes may go back from one version to an earlier one: they may if there is no wait. The level
// is read afresh by ReadOnly, as it may have been raised a moment ago. If Kafka cannot be asked, the level in the status
// has to do: going back is how a failed upgrade is repaired.
func Admit(from, to string, statusLevel int16, silent bool, result *Result) *wait.Wait {
	read := result.For(ReadOnly)
	if read != nil {
		statusLevel = max(statusLevel, read.Answer)
	}
	if err := Check(from, to, statusLevel); err != nil {
		return new(wait.For(wait.InvalidSpec, "%v", err))
	}
	if read == nil && !silent {
		return new(wait.Ask("for its metadata version"))
	}
	return nil
}

// State is what Next depends on.
type State struct {
	// Version is Kafka's in the spec, and Pinned the metadata version there.
	Version, Pinned string
	// Level is the cluster's, and 0 if Kafka has not said.
	Level int16
	// RolledOut says that no node can return on another Kafka.
	RolledOut bool
	Result    *Result
}

// Next returns the task for Kafka, if one is due.
func Next(s State) (*Task, []wait.Wait) {
	target := Target(s.Version, s.Pinned, s.Level)
	if s.Level == 0 || target == s.Level {
		return nil, nil
	}
	goal := "the metadata version is to become " + versions.MetadataName(target)
	if !s.RolledOut {
		return nil, []wait.Wait{wait.For(wait.Reconfiguring, "%s once every node runs Kafka %s", goal, s.Version)}
	}
	task := Task{Level: target}
	switch result := s.Result.For(task); {
	case result == nil:
		asking := wait.Ask("to change the metadata version to " + versions.MetadataName(target))
		return &task, []wait.Wait{asking}
	case result.Err != nil:
		return &task, []wait.Wait{wait.Warn("MetadataUpdateFailed", "%s, but stays at %s: %v", goal, versions.MetadataName(s.Level), result.Err)}
	}
	return &task, []wait.Wait{wait.For(wait.Reconfiguring, "%s", goal)}
}
