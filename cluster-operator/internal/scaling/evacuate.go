package scaling

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// evacuate reports whether Kafka may have moves or a throttle of ours, and whether the moves cannot start. The pools
// say so before the first move, so that a throttle is removed even if the operator dies and the user changes their mind.
func (s State) evacuate(step *Step, departures layout.Departures, facts layout.Facts, stranded bool) (evacuating, refused bool) {
	// Validation reports bad values.
	wanted, _ := layout.Evacuates(s.Kafka.Annotations)
	rate, _ := reassign.Rate(s.Kafka.Annotations)
	leaving, shedding := departures.Brokers, departures.Shedding
	if !wanted || facts.SkipCheck {
		leaving, shedding = nil, nil
	}
	onVolumes := false
	for id, volumes := range shedding {
		onVolumes = onVolumes || slices.ContainsFunc(volumes, func(name string) bool { return len(facts.OnVolume[id][name]) > 0 })
	}
	if !facts.Evacuating && !stranded && !onVolumes && !slices.ContainsFunc(leaving, func(id int32) bool { return len(facts.Replicas[id]) > 0 }) {
		return false, false
	}
	var result *EvacuationResult
	if facts.Evacuating {
		step.Evacuate = &Evacuation{Cluster: s.Kafka.UID, Brokers: leaving, Volumes: shedding, Rescue: s.Rescue, BytesPerSecond: rate}
		result = s.Evacuated.For(*step.Evacuate)
	}
	message, nothing := "cancelling the moves, and removing their throttle", false
	switch {
	case len(s.Rescue.From) > 0:
		message = fmt.Sprintf("a drain waits while the partitions that only the brokers %v have are moved", s.Rescue.From)
	case len(leaving) > 0:
		message = fmt.Sprintf("moving the replicas of the brokers %v", leaving)
	case len(shedding) > 0:
		message = "moving the replicas off the volumes that have left the spec"
	default:
		nothing = true
	}
	switch {
	case result == nil:
	case result.Err != nil:
		message += ": " + result.Err.Error()
	case result.Answer.Done:
		return false, false
	case nothing:
	case len(result.Answer.Refused) > 0:
		var reasons []string
		for _, topic := range slices.Sorted(maps.Keys(result.Answer.Refused)) {
			reasons = append(reasons, topic+": "+result.Answer.Refused[topic])
		}
		step.Waits = append(step.Waits, wait.Warn(layout.ReasonScaleDown,
			"the brokers %v stay, because their replicas cannot be moved: %s", slices.Concat(s.Rescue.From, leaving), wait.Some(reasons, "; ")))
		return true, true
	default:
		left := 0
		for _, partitions := range result.Answer.Left {
			left += partitions
		}
		message = strings.TrimSpace(fmt.Sprintf("%s: %d partitions are left. %s", message, left, result.Answer.Waiting))
	}
	step.Waits = append(step.Waits, wait.For(wait.Reconfiguring, "%s", message), wait.Wait{Level: wait.Note, Reason: "Evacuating", Message: message})
	return true, false
}
