package cluster

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	reasonCreating      = "Creating"
	reasonFailing       = "PodFailing"
	reasonUnschedulable = "Unschedulable"
)

// health is how the cluster that was built is doing.
type health struct {
	// trouble is nil if every pod is ready on its wanted revision, and Kafka answers.
	trouble *strimzi.Condition
	// answer is nil if Kafka has not been asked.
	answer *probe.Answer
}

func (p *pass) health(ctx context.Context) health {
	var h health
	var broken, starting, outdated []string
	reason := ""
	for _, n := range p.cluster.Nodes() {
		pod := p.running[n.Name]
		if revision.Ready(pod) {
			if revision.Of(pod) != revision.Of(p.wanted[n.Name]) || p.open(pod, func(r roll.Request) bool { return r.Cause == roll.CauseCertificates }) {
				outdated = append(outdated, n.Name)
			}
		} else if why, message := podTrouble(pod, p.pods.Trouble(p.key(n.Name))); why != "" {
			reason, broken = cmp.Or(reason, why), append(broken, n.Name+": "+message)
		} else {
			starting = append(starting, n.Name)
		}
	}
	h.answer = p.ask(ctx)
	trouble := func(reason, message string) { h.trouble = &strimzi.Condition{Reason: reason, Message: message} }
	switch halt := p.ledger.Halt; {
	case halt != nil:
		trouble("RolloutHalted", fmt.Sprintf("%s did not come back on its new revision, so no other pod gets it: %s", halt.Pod, halt.Message))
	case len(broken) > 0:
		trouble(reason, some(broken, "; "))
	case len(starting) > 0 && p.kafka.Status.KafkaVersion == "":
		trouble(reasonCreating, "waiting for "+some(starting, ", "))
	case len(starting) > 0:
		trouble("PodsNotReady", "waiting for "+some(starting, ", "))
	case h.answer != nil && h.answer.Err != nil && p.cluster.Ensemble() != nil && h.answer.Ensemble == nil:
		trouble("ZooKeeperUnreachable", h.answer.Err.Error())
	case h.answer == nil:
		trouble(reasonCreating, "waiting for Kafka to answer")
	case h.answer.Err != nil:
		trouble("KafkaUnreachable", h.answer.Err.Error())
	case p.pending != "":
		trouble("Reconfiguring", p.pending)
	case len(outdated) > 0:
		trouble("RollingUpdate", "waiting for the restart of "+some(outdated, ", "))
	}
	p.recheckAfter(p.pollEvery(h.answer))
	return h
}

// pollEvery is 0 unless the cluster waits for something of which neither a watch nor the probe brings word. A cluster
// that is merely broken must not keep the workers from the others.
func (p *pass) pollEvery(answer *probe.Answer) time.Duration {
	silent := answer != nil && answer.Err != nil && answer.Ensemble == nil
	if p.pending != "" && !silent {
		return probe.RetryInterval
	}
	var every time.Duration
	for _, n := range p.cluster.Nodes() {
		pod := p.running[n.Name]
		if pod == nil || p.pods.Trouble(p.key(n.Name)) != nil {
			return probe.RetryInterval // Its creation may be refused, or no longer be.
		}
		if reason, _ := podTrouble(pod, nil); reason == reasonUnschedulable {
			every = probe.Interval // The node of its disk may be deleted.
		}
	}
	return every
}

func (p *pass) readyBrokers() []render.Node {
	return slices.DeleteFunc(p.cluster.Brokers(), func(n render.Node) bool {
		pod := p.running[n.Name]
		return !revision.Ready(pod) || pod.Labels[names.LabelBrokerRole] != "true"
	})
}

func (p *pass) readyBrokerNames() []string {
	var pods []string
	for _, n := range p.readyBrokers() {
		pods = append(pods, n.Name)
	}
	return pods
}

// ask returns Kafka's latest answer, or nil if there is none yet.
func (p *pass) ask(ctx context.Context) *probe.Answer {
	readyBrokers := p.readyBrokerNames()
	var members []int32
	if p.cluster.Ensemble() != nil {
		members = append([]int32{}, p.readyMembers()...)
	}
	if len(readyBrokers)+len(members) == 0 {
		p.prober.Forget(p.key(p.kafka.Name))
		return nil
	}
	dialer, err := p.dialer(ctx)
	if err != nil {
		return &probe.Answer{Err: err}
	}
	return p.prober.Latest(ctx, dialer, readyBrokers, members)
}

// podTrouble says, in Kubernetes' own words, why a pod will not become ready by itself. It is empty if it may.
func podTrouble(pod *corev1.Pod, lastError error) (reason, message string) {
	if lastError != nil {
		return "PodRefused", lastError.Error()
	}
	if pod == nil || pod.DeletionTimestamp != nil {
		return "", ""
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return reasonUnschedulable, condition.Message
		}
	}
	for _, container := range slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses) {
		if container.Ready {
			continue
		}
		if end := cmp.Or(container.State.Terminated, container.LastTerminationState.Terminated); end != nil && end.ExitCode != 0 {
			return reasonFailing, fmt.Sprintf("the container %s exited with code %d (%s): %s", container.Name, end.ExitCode, end.Reason, lastWords(end.Message))
		}
		if waiting := container.State.Waiting; waiting != nil && waiting.Message != "" {
			return reasonFailing, waiting.Reason + ": " + waiting.Message
		}
	}
	return "", ""
}

// lastWords is the end of a log, without its stack frames.
func lastWords(log string) string {
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(log), "\n"), func(line string) bool { return strings.HasPrefix(line, "\t") })
	return strings.Join(lines[max(0, len(lines)-2):], " ")
}

func some(items []string, separator string) string {
	const most = 5
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:most], separator), len(items)-most)
	}
	return strings.Join(items, separator)
}
