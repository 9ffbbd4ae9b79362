package rebalance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// reasonOff is the one reason for NotReady that ends by itself.
const reasonOff = "RebalancingOff"

// defaultPerBroker is Strimzi's.
const defaultPerBroker = 5

// obeyedIn has the states in which a command has nothing left to do. It is removed only then, so none is lost in a crash.
var obeyedIn = map[string][]string{Approve: {Rebalancing, Ready, Stopped}, Stop: {Stopped, Ready, NotReady}, refresh: {PendingProposal, NotReady}}

// next is a resource's status, and whether its command has been obeyed.
func (t *turn) next(r *strimzi.KafkaRebalance) (status strimzi.RebalanceStatus, obeyed bool) {
	if word(r, annotationTemplate) == "true" {
		return status, false
	}
	status = *r.Status.DeepCopy()
	was, command := StateOf(status), word(r, AnnotationCommand)
	order, warnings, invalid := read(r)
	var state strimzi.Condition
	switch {
	case word(r, names.AnnotationPauseReconciliation) == "true":
		state = condition(paused, "", "nothing moves, and a new proposal is made once the pause ends")
	case invalid != nil:
		state = condition(NotReady, "InvalidSpec", "%v", invalid)
	// What has ended stays so, or it would be done again when rebalancing is next switched on.
	case (was.Type == Ready || was.Type == Stopped) && status.ObservedGeneration == r.Generation && command != refresh:
		state = was
	case t.Off != "":
		state = condition(NotReady, reasonOff, "%s", t.Off)
	case t.ConfigMaps[r.Name] != nil && !metav1.IsControlledBy(t.ConfigMaps[r.Name], r):
		state = condition(NotReady, reasonOff, "the proposal needs a ConfigMap of this name, and there is another: name the KafkaRebalance otherwise")
	case was.Type == "" || was.Type == paused || was.Reason == reasonOff || status.ObservedGeneration != r.Generation || command == refresh:
		state = t.askAgain(&status)
		was.LastTransitionTime = ""
	case was.Type == PendingProposal:
		state = t.pending(r, &status, order)
	case was.Type == ProposalReady || was.Type == Rebalancing:
		state = t.proposed(r, &status, was)
	default:
		state = was
	}
	if stored := t.ConfigMaps[r.Name]; stored != nil && status.SessionID != "" && SummaryOf(stored).Incomplete != "" {
		warnings = append(warnings, SummaryOf(stored).Incomplete+": refresh this once it has ended")
	}
	if command != "" && obeyedIn[command] == nil {
		warnings = append(warnings, fmt.Sprintf("%s is %.64q, which does nothing: write approve, stop or refresh", AnnotationCommand, command))
	}
	if state.LastTransitionTime = was.LastTransitionTime; state.Type != was.Type || was.LastTransitionTime == "" {
		state.LastTransitionTime = t.Now.UTC().Format(time.RFC3339)
	}
	status.Conditions, status.ObservedGeneration = []strimzi.Condition{state}, r.Generation
	for _, message := range warnings {
		status.Conditions = append(status.Conditions, condition("Warning", "NotAsAsked", "%s", message))
	}
	return status, slices.Contains(obeyedIn[command], state.Type)
}

func (t *turn) askAgain(status *strimzi.RebalanceStatus) strimzi.Condition {
	*status = strimzi.RebalanceStatus{}
	return condition(PendingProposal, "", "asking the brokers what they hold")
}

func (t *turn) pending(r *strimzi.KafkaRebalance, status *strimzi.RebalanceStatus, order Order) strimzi.Condition {
	switch {
	case word(r, AnnotationCommand) == Stop:
		return condition(Stopped, "", "it was stopped before it had a proposal")
	case t.running != "" || t.Record.Moving || t.d.Propose != nil:
		return condition(PendingProposal, "", "waiting for another rebalance")
	}
	t.d.Propose = &Question{Attempt: fmt.Sprint(r.UID, r.Generation, StateOf(*status).LastTransitionTime), Order: order, Brokers: t.Brokers}
	result := t.Proposed.For(*t.d.Propose)
	switch {
	case result == nil:
		return t.askAgain(status)
	case result.Err != nil:
		return condition(PendingProposal, "", "waiting, because %v", result.Err)
	case result.Answer.Refusal != "":
		return condition(NotReady, "NoProposal", "%s", result.Answer.Refusal)
	}
	p := result.Answer
	p.Summary.BytesPerSecond, p.Result.AfterBeforeLoadConfigMap = t.rate(&r.Spec), r.Name
	t.configMap(r, p.Summary, p.Packed, p.Summary.Bytes)
	status.SessionID, status.OptimizationResult, status.Progress = session(p.Packed), &p.Result, &strimzi.RebalanceProgress{RebalanceProgressConfigMap: r.Name}
	return proposalReady(p.Summary, "")
}

func proposalReady(summary Summary, more string) strimzi.Condition {
	return condition(ProposalReady, "", "%d moves, of %d MiB in all%s", summary.Moves, summary.Bytes/mebibyte, more)
}

func (t *turn) proposed(r *strimzi.KafkaRebalance, status *strimzi.RebalanceStatus, was strimzi.Condition) strimzi.Condition {
	stored, command := t.ConfigMaps[r.Name], word(r, AnnotationCommand)
	switch {
	case command == Stop && (was.Type == ProposalReady || t.cancelled()):
		return condition(Stopped, "", "it was stopped. The moves that had ended stay, and the others were cancelled")
	case command == Stop:
		return condition(Rebalancing, "", "cancelling the moves, and removing their throttle")
	case stored == nil || session(stored.BinaryData[KeyMoves]) != status.SessionID:
		return t.askAgain(status)
	case was.Type == Rebalancing && t.running == r.Name:
		return t.move(r, SummaryOf(stored), stored.BinaryData[KeyMoves], was)
	case was.Type == ProposalReady && command != Approve && word(r, AnnotationAutoApproval) != "true":
		return proposalReady(SummaryOf(stored), "")
	case t.running != "" || t.Record.Moving:
		return proposalReady(SummaryOf(stored), "; it waits for another rebalance")
	}
	t.running = r.Name
	return condition(Rebalancing, "", "starting")
}

func (t *turn) move(r *strimzi.KafkaRebalance, summary Summary, packed []byte, was strimzi.Condition) strimzi.Condition {
	spec := &r.Spec
	t.d.Move = &Task{Cluster: t.Kafka.UID, Packed: packed, Goal: reassign.Goal{
		Job: reassign.Rebalance, KeepRacks: spec.Mode != strimzi.ModeRemoveBrokers, BytesPerSecond: t.rate(spec), Hold: t.Hold,
		Window: reassign.Window{
			PerBroker: int(cmp.Or(spec.ConcurrentPartitionMovementsPerBroker, defaultPerBroker)),
			Leaders:   int(spec.ConcurrentLeaderMovements), WithinBroker: int(spec.ConcurrentIntraBrokerPartitionMovements),
		},
	}}
	result := t.Moved.For(*t.d.Move)
	switch {
	case result == nil:
		return was
	case result.Err != nil:
		return condition(Rebalancing, "", "waiting, because %v", result.Err)
	}
	progress, left := result.Answer, 0
	for _, count := range progress.Left {
		left += count
	}
	t.configMap(r, summary, packed, progress.BytesLeft)
	parts := []string{fmt.Sprintf("%d of %d moves have been made", max(summary.Moves-left-progress.Skipped, 0), summary.Moves)}
	if progress.Skipped > 0 {
		parts = append(parts, fmt.Sprintf("%d were skipped, as their partitions have changed since the proposal", progress.Skipped))
	}
	if progress.Done {
		return condition(Ready, "", "%s", strings.Join(parts, "; "))
	}
	if parts[0] += fmt.Sprintf(", with %d%% of the bytes", summary.percent(progress.BytesLeft)); progress.Waiting != "" {
		parts = append(parts, progress.Waiting)
	}
	return condition(Rebalancing, "", "%s", strings.Join(parts, "; "))
}
