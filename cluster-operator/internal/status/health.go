package status

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// health says how the pods and Kafka are doing. It is empty if every pod is ready on its wanted revision, and Kafka answers.
// Only what no watch and no probe brings word of is polled: a cluster that is merely broken must not keep the workers
// from the others.
func health(o *observed.Cluster, c *render.Cluster, wanted func(pod string) string) (waits []wait.Wait) {
	if halt := o.Ledger.Halt; halt != nil {
		waits = append(waits, wait.For(wait.RolloutHalted, "%s did not come back on its new revision, so no other pod gets it: %s", halt.Pod, halt.Message))
	}
	var nodes []render.Node
	if c != nil {
		nodes = c.Nodes()
	}
	var starting, outdated []string
	for _, n := range nodes {
		pod := o.Pods[n.Name]
		reason, message := observed.Trouble(pod)
		switch {
		case revision.Ready(pod):
			if has := revision.Of(pod); has != wanted(n.Name) && has != revision.Successor(o.ConfigMaps[n.Name], wanted(n.Name)) || awaitsCertificates(o, pod) {
				outdated = append(outdated, n.Name)
			}
		case o.PodErrors[n.Name] != "":
			waits = append(waits, wait.For(wait.PodRefused, "%s: %s", n.Name, o.PodErrors[n.Name]).After(background.RetryInterval))
		case reason == wait.Unschedulable: // The node of its disk may be deleted.
			waits = append(waits, wait.For(reason, "%s: %s", n.Name, message).After(probe.Interval))
		case reason != "":
			waits = append(waits, wait.For(reason, "%s: %s", n.Name, message))
		default:
			if starting = append(starting, n.Name); pod == nil && wanted(n.Name) != "" { // Its creation may be refused.
				waits = append(waits, wait.Wait{Recheck: background.RetryInterval})
			}
		}
	}
	startingReason := wait.PodsNotReady
	if o.Kafka.Status.KafkaVersion == "" {
		startingReason = wait.Creating
	}
	if len(starting) > 0 {
		waits = append(waits, wait.For(startingReason, "waiting for %s", wait.Some(starting, ", ")))
	}
	if len(outdated) > 0 {
		waits = append(waits, wait.For(wait.RollingUpdate, "waiting for the restart of %s", wait.Some(outdated, ", ")))
	}
	return append(waits, answering(o, len(nodes) > 0 && c.Phase.HasEnsemble(), len(nodes) > 0)...)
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
	case health == nil:
		return []wait.Wait{wait.Ask("whether it works")}
	case health.Err == nil:
		return nil
	case hasEnsemble && health.Answer.Ensemble == nil:
		return []wait.Wait{wait.For(wait.ZooKeeperUnreachable, "%v", health.Err)}
	default:
		return []wait.Wait{wait.For(wait.KafkaUnreachable, "%v", health.Err)}
	}
}
