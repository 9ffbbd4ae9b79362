package status

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// startPatience is how long a new node may wait for a place, as for an autoscaler, before that is a failure.
	startPatience = 5 * time.Minute
	// settlePatience is how long after a pod's start Kafka's answers, and DNS, may still be about the time before it.
	settlePatience = 20 * time.Second
)

// health says how the pods are doing, and whether Kafka answers. It is empty if every pod is ready on its wanted
// revision. Busy says that routine work may explain what Kafka says.
//
// Only what no watch and no probe brings word of is polled: a cluster that is merely broken must not keep the workers
// from the others.
func health(o *observed.Cluster, c *render.Cluster, wanted func(pod string) string, now time.Time) (waits []wait.Wait, busy bool) {
	if o.Stopping() {
		return []wait.Wait{stopping(o)}, true
	}
	if halt := o.Ledger.Halt; halt != nil {
		waits = append(waits, wait.For(wait.RolloutHalted, "the rollout is halted, so no other pod gets this change: %s", halt.Message))
	}
	var nodes []render.Node
	if c != nil {
		nodes = c.Nodes()
	}
	var outdated []string
	starting, startReason := map[bool][]string{}, startReasonOf(o)
	for _, n := range nodes {
		pod := o.Pods[n.Name]
		reason, message := observed.Trouble(pod)
		expected := !revision.Ready(pod) && isExpectedAway(o, n.Name, startReason, now)
		switch busy = busy || expected; {
		case revision.Ready(pod):
			if has := revision.Of(pod); has != wanted(n.Name) && has != revision.Successor(o.ConfigMaps[n.Name], wanted(n.Name)) || awaitsCertificates(o, pod) {
				outdated = append(outdated, n.Name)
			}
		case o.PodErrors[n.Name] != "":
			waits = append(waits, wait.For(wait.PodRefused, "%s: %s", n.Name, o.PodErrors[n.Name]).After(background.RetryInterval))
		case reason == wait.Unschedulable: // The node of its disk may be deleted.
			waits = append(waits, wait.For(reason, "%s: %s", n.Name, message).After(probe.Interval).RoutineIf(expected))
		case reason != "":
			waits = append(waits, wait.For(reason, "%s: %s", n.Name, message))
		default:
			if starting[expected] = append(starting[expected], n.Name); pod == nil && wanted(n.Name) != "" { // Its creation may be refused.
				waits = append(waits, wait.Wait{Recheck: background.RetryInterval})
			}
		}
	}
	for expected, pods := range starting {
		waits = append(waits, wait.For(startReason, "waiting for %s", wait.Some(pods, ", ")).RoutineIf(expected))
	}
	if len(outdated) > 0 {
		waits = append(waits, wait.For(wait.RollingUpdate, "waiting for the restart of %s", wait.Some(outdated, ", ")))
	}
	busy = busy || settling(o, now)
	for _, w := range answering(o, len(nodes) > 0 && c.Phase.HasEnsemble(), len(nodes) > 0) {
		waits = append(waits, excused(w, busy))
	}
	return waits, busy
}

// excused makes a failure a part of routine work, and has it looked at again for when that is over.
func excused(w wait.Wait, busy bool) wait.Wait {
	if busy && w.Fails() {
		return w.RoutineIf(true).After(5 * time.Second)
	}
	return w
}

func stopping(o *observed.Cluster) wait.Wait {
	var left []string
	for _, n := range o.Nodes() {
		left = append(left, n.Name)
	}
	if len(left) > 0 {
		return wait.For(wait.Stopping, "waiting for %s to stop", wait.Some(left, ", "))
	}
	return wait.For(wait.Stopped, "the cluster is stopped: to start it, remove the annotation %s", names.AnnotationStopped)
}

// startReasonOf is the reason for pods that are not ready yet.
func startReasonOf(o *observed.Cluster) string {
	for _, c := range o.Kafka.Status.Conditions {
		if c.Type == "Ready" && slices.Contains([]string{wait.Stopping, wait.Stopped, wait.Starting}, c.Reason) {
			return wait.Starting
		}
	}
	if o.Kafka.Status.KafkaVersion == "" {
		return wait.Creating
	}
	return wait.PodsNotReady
}

// isExpectedAway reports whether a pod that is not ready has a routine cause: a restart that goes as it should, a drain
// of its node, or its first start.
func isExpectedAway(o *observed.Cluster, name, startReason string, now time.Time) bool {
	pod := o.Pods[name]
	young := pod == nil || now.Sub(pod.CreationTimestamp.Time) < startPatience
	for _, r := range slices.Backward(o.Ledger.Restarts) {
		switch {
		case r.Pod != name:
		case r.State.UnderWay():
			return r.State != roll.Stuck && (r.State != roll.Parked || r.DrainSince != nil || young)
		case pod != nil && pod.DeletionTimestamp != nil:
			return true // The cache may have the pod's end before the roller's decision.
		}
	}
	// The cache may also have the end of a restart before the pod's return.
	justBack := pod != nil && slices.ContainsFunc(o.Ledger.History, func(r roll.Restart) bool {
		return r.Pod == name && r.State == roll.Done && now.Sub(r.FinishedAt.Time) < background.RetryInterval
	})
	return justBack || young && (startReason != wait.PodsNotReady || revision.LastGood(o.ConfigMaps[name]) == "")
}

// settling reports whether a restart is under way, or a pod has only just come back.
func settling(o *observed.Cluster, now time.Time) bool {
	recent := func(at time.Time) bool { return now.Sub(at) < settlePatience }
	return slices.ContainsFunc(o.Ledger.Restarts, func(r roll.Restart) bool { return r.State.UnderWay() && r.State != roll.Stuck }) ||
		slices.ContainsFunc(o.Ledger.History, func(r roll.Restart) bool { return r.StoppedAt != nil && recent(r.FinishedAt.Time) }) ||
		slices.ContainsFunc(o.Nodes(), func(n observed.Node) bool {
			return slices.ContainsFunc(n.Status.Conditions, func(c corev1.PodCondition) bool {
				return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue && recent(c.LastTransitionTime.Time)
			})
		})
}

// blocked warns of the restarts that no amount of waiting will let go.
func blocked(ledger *roll.Ledger) (waits []wait.Wait) {
	for _, r := range ledger.Restarts {
		if r.State == roll.Blocked && slices.Contains([]roll.Reason{roll.ReasonDataLoss, roll.ReasonStaticQuorum, roll.ReasonNeverSafe, roll.ReasonCauseSurvived, roll.ReasonHidden}, r.Reason) {
			waits = append(waits, wait.Warn("RestartBlocked", "%s is not restarted (%s): %s", r.Pod, r.Reason, r.Message))
		}
	}
	return waits
}

func awaitsCertificates(o *observed.Cluster, pod *corev1.Pod) bool {
	return slices.ContainsFunc(o.Ledger.Restarts, func(restart roll.Restart) bool {
		return restart.UID == pod.UID && slices.ContainsFunc(restart.Requests, func(r roll.Request) bool { return r.Cause == roll.CauseCertificates })
	})
}

func answering(o *observed.Cluster, hasEnsemble, built bool) []wait.Wait {
	switch health := o.Health(); {
	case !built || health == nil && o.Kafka.Status.KafkaVersion == "":
		return []wait.Wait{{Level: wait.NotReady, Reason: wait.Creating, Message: "waiting for Kafka to answer", Asking: built}}
	case health == nil, health.Err == nil && health.Task.Brokers != o.ReadyBrokers():
		return []wait.Wait{wait.Ask("whether it works")}
	case health.Err == nil:
		return nil
	case hasEnsemble && health.Answer.Ensemble == nil:
		return []wait.Wait{wait.For(wait.ZooKeeperUnreachable, "%v", health.Err)}
	default:
		return []wait.Wait{wait.For(wait.KafkaUnreachable, "%v", health.Err)}
	}
}
