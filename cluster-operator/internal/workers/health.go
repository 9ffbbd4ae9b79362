package workers

import (
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

const (
	// startPatience is how long a worker may take to find a node, and joinPatience to join its group once it runs.
	startPatience = 5 * time.Minute
	joinPatience  = 45 * time.Second
)

// health is empty if every worker is ready on its wanted revision.
func health(s *State, wanted map[string]*corev1.Pod, now time.Time) (waits []wait.Wait) {
	if halt := s.Ledger.Halt; halt != nil {
		waits = append(waits, wait.For(wait.RolloutHalted, "the rollout is halted, so no other worker gets this change: %s", halt.Message))
	}
	for _, r := range s.Ledger.Restarts {
		if r.State == roll.Blocked && (r.Reason == roll.ReasonTaskFailed || r.Reason == roll.ReasonCauseSurvived) {
			waits = append(waits, wait.Warn("RestartBlocked", "%s is not restarted (%s): %s", r.Pod, r.Reason, r.Message))
		}
	}
	var outdated []string
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		pod, goal := s.Pods[name], revision.Of(wanted[name])
		switch has := revision.Of(pod); {
		case !revision.Ready(pod):
			waits = append(waits, notReady(s, name, now))
		case has != goal && (has == "" || has != revision.Successor(s.ConfigMaps[name], goal)):
			outdated = append(outdated, name)
		}
	}
	if len(outdated) > 0 {
		waits = append(waits, wait.For(wait.RollingUpdate, "waiting for the restart of %s", wait.Some(outdated, ", ")))
	}
	if len(s.Pods) > len(wanted) {
		waits = append(waits, wait.For(wait.Reconfiguring, "waiting for %d workers to leave", len(s.Pods)-len(wanted)))
	}
	return waits
}

func notReady(s *State, name string, now time.Time) wait.Wait {
	pod, reason := s.Pods[name], wait.PodsNotReady
	if revision.LastGood(s.ConfigMaps[name]) == "" {
		reason = wait.Creating
	}
	young := pod == nil || pod.DeletionTimestamp != nil || now.Sub(pod.CreationTimestamp.Time) < startPatience
	switch trouble, message := observed.Trouble(pod); {
	case s.PodErrors[name] != "":
		return wait.For(wait.PodRefused, "%s: %s", name, s.PodErrors[name])
	case trouble != "":
		return wait.For(trouble, "%s: %s", name, message).RoutineIf(trouble == wait.Unschedulable && young)
	case RunsSince(pod).Before(now.Add(-joinPatience)) && !RunsSince(pod).IsZero():
		return wait.For(wait.WorkersUnhealthy, "%s is not in its group: see that it can reach Kafka at %s, and log in. It says: %s",
			name, s.Kafka.BootstrapServers, s.Unhealthy[name])
	}
	return wait.For(reason, "waiting for %s", name).RoutineIf(young).After(5 * time.Second)
}

// RunsSince is zero unless a worker's container runs, and its pod is not on its way out.
func RunsSince(pod *corev1.Pod) time.Time {
	if pod != nil && pod.DeletionTimestamp == nil {
		for _, container := range pod.Status.ContainerStatuses {
			if running := container.State.Running; running != nil && container.Name == roll.TargetOf(pod).Workers() {
				return running.StartedAt.Time
			}
		}
	}
	return time.Time{}
}
