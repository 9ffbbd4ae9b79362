package chaos

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	apiServerRestart = "API server restarted"
	// partitionFor is longer than Kafka takes to fence a broker, and than a leader goes on without its lease.
	partitionFor = 13 * time.Second
)

// ofTheCluster are the faults of Kafka and Kubernetes.
var ofTheCluster = []kind{
	{name: apiServerRestart, share: 1, inflict: (*strike).restartAPIServer},
	{name: "network partition", share: 2, inflict: (*strike).partition},
	{name: "broker killed", share: 1, inflict: (*strike).killBroker},
	{name: "node dead", share: 1, inflict: (*strike).killNode},
}

func (s *strike) restartAPIServer(ctx context.Context) error {
	s.land("kill -9")
	return end(ctx, s.Kube.Lab.RestartAPIServer)
}

// victim is a serving pod of Kafka's.
func (s *strike) victim(ctx context.Context, broker bool) (corev1.Pod, error) {
	pods, err := s.Pods(ctx)
	pods = slices.DeleteFunc(pods, func(p corev1.Pod) bool {
		return !cluster.Serving(&p) || broker && !cluster.IsBroker(p)
	})
	if len(pods) == 0 {
		return corev1.Pod{}, errors.Join(errors.New("no pod is serving"), err)
	}
	return pick(s.random, pods), nil
}

func (s *strike) killBroker(ctx context.Context) error {
	pod, err := s.victim(ctx, true)
	if err != nil {
		return err
	}
	if err := faults.Signal(ctx, s.Kube, pod, "KILL"); err != nil {
		return err
	}
	s.land(pod.Name)
	it := func(p checks.Pod) bool { return p.UID == string(pod.UID) }
	downUntil, closed := s.takeDown(it), time.Now()
	defer func() { downUntil(closed) }()
	sleep(ctx, time.Second) // A process that has been killed holds its port a moment longer.
	return cluster.Eventually(ctx, func() error {
		if slices.ContainsFunc(s.run.SoFar().Stops(), it) {
			return nil
		}
		tried := time.Now()
		conn, err := net.DialTimeout("tcp", net.JoinHostPort(pod.Status.PodIP, fmt.Sprint(names.ReplicationPort)), time.Second)
		if err != nil {
			closed = tried
			return err
		}
		return conn.Close()
	})
}

// partition takes its four forms in turn.
func (s *strike) partition(ctx context.Context) error {
	var (
		heal   faults.Heal
		pod    corev1.Pod
		err    error
		target string
		cutOff = func(checks.Pod) bool { return false }
	)
	switch s.turn(4) {
	case 0:
		if pod, err = s.victim(ctx, false); err == nil {
			target, cutOff = pod.Name+" from everything", func(p checks.Pod) bool { return p.UID == string(pod.UID) }
			heal, err = faults.Isolate(ctx, s.Kube, pod)
		}
	case 1:
		node := pick(s.random, lab.Nodes)
		target, cutOff = node.Name()+" from everything", func(p checks.Pod) bool { return p.Node == node.Name() }
		heal, err = func(ctx context.Context) error { return s.Kube.Lab.Plug(ctx, node, true) }, s.Kube.Lab.Plug(ctx, node, false)
	case 2:
		target = "Ballast from Kafka"
		heal, err = faults.BreakNetwork(ctx, s.Kube)
	default:
		if pod, err = faults.Leader(ctx, s.Kube, "roller"); err == nil {
			target = "the roller's leader from everything"
			heal, err = faults.Isolate(ctx, s.Kube, pod)
		}
	}
	if err != nil {
		return err
	}
	s.land(target)
	downUntil := s.takeDown(cutOff)
	sleep(ctx, partitionFor)
	downUntil(time.Now())
	return end(ctx, heal)
}

// killNode leaves the node off until Kubernetes has noticed. A broker on it loses its last seconds of writes.
func (s *strike) killNode(ctx context.Context) error {
	node := pick(s.random, lab.Nodes)
	flushed, err := faults.NoteFlushed(ctx, s.Cluster, node, demo.Topic)
	if err != nil {
		return err
	}
	sleep(ctx, 2*time.Second)
	if err := end(ctx, func(ctx context.Context) error { return s.Kube.Lab.PowerOff(ctx, node) }); err != nil {
		return err
	}
	lost, lossErr := flushed.LoseTheRest()
	s.land(fmt.Sprintf("%s, with %d bytes not flushed", node.Name(), lost))
	s.with(func(h *History) { h.Unflushed += lost })
	downUntil := s.takeDown(func(p checks.Pod) bool { return p.Node == node.Name() })
	noticed := s.awaitNode(ctx, node, corev1.ConditionUnknown)
	sleep(ctx, 3*time.Second)
	downUntil(time.Now())
	return errors.Join(lossErr, noticed, s.powerOn(ctx, node))
}

func (g *game) powerOn(ctx context.Context, node lab.Node) error {
	return end(ctx, func(ctx context.Context) error {
		if err := g.Kube.Lab.PowerOn(ctx, node); err != nil {
			return err
		}
		return g.awaitNode(ctx, node, corev1.ConditionTrue)
	})
}

func (g *game) awaitNode(ctx context.Context, n lab.Node, ready corev1.ConditionStatus) error {
	return cluster.Eventually(ctx, func() error {
		var node corev1.Node
		err := g.Kube.Get(ctx, client.ObjectKey{Name: n.Name()}, &node)
		if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool { return c.Type == corev1.NodeReady && c.Status == ready }) {
			return errors.Join(fmt.Errorf("%s does not have Ready=%s", n.Name(), ready), err)
		}
		return nil
	})
}
