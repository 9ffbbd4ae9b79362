package chaos

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

//go:embed changes.yaml
var changing string

const (
	fourthBroker = "changes-broker-6"
	rebalance    = `{apiVersion: kafka.strimzi.io/v1, kind: KafkaRebalance, spec: {mode: add-brokers, brokers: [6]}, metadata: {name: even,
  labels: {strimzi.io/cluster: changes}, annotations: {strimzi.io/rebalance-auto-approval: "true"}}}`
)

func createChanging(ctx context.Context, c *cluster.Cluster) error {
	return inTurn(
		func() error { return c.Apply(ctx, changing) },
		func() error { return c.WaitSettled(ctx) },
		func() error { return (&game{Cluster: c}).awaitConnect(ctx) },
	)
}

func (g *game) awaitConnect(ctx context.Context) error {
	return g.kubectl(ctx, "", "wait", "--for=condition=Ready", "kafkaconnect/streams", "kafkaconnector/beat")
}

func (g *game) growAndRebalance(ctx context.Context, random *rand.Rand) error {
	return inTurn(
		func() error { return g.kubectl(ctx, "", "scale", "kafkanodepool/broker", "--replicas=4") },
		func() error { return g.kubectl(ctx, "", "wait", "--for=condition=Ready", "pod/"+fourthBroker) },
		func() error { return until(ctx, func() error { return g.Apply(ctx, rebalance) }) },
		func() error { return g.act(ctx, random, act{drains: 1}) },
		func() error { return g.kubectl(ctx, "", "wait", "--for=condition=Ready", "kafkarebalance/even") },
	)
}

func (g *game) shrink(ctx context.Context, random *rand.Rand) error {
	defer g.allow(checks.Cause{At: time.Now(), Step: "its removal", Pod: fourthBroker})
	return inTurn(
		func() error { return g.kubectl(ctx, "", "scale", "kafkanodepool/broker", "--replicas=3") },
		func() error { return g.act(ctx, random, act{drains: 1}) },
		func() error {
			return g.kubectl(ctx, "[0,1,2];", "get", "kafkanodepool/broker", "-o", "jsonpath={.status.nodeIds};")
		},
		// The status drops the broker when its removal is asked for, and the removal may yet wait for its turn.
		func() error { return g.kubectl(ctx, "", "wait", "--for=delete", "pod/"+fourthBroker) },
	)
}

// replaceNode drains a node and deletes it. A machine of the same name then joins, with blank disks.
func (g *game) replaceNode(ctx context.Context, random *rand.Rand) error {
	node, began := pick(random, lab.Nodes), time.Now()
	var lost []cluster.Volume
	err := inTurn(
		func() error { return until(ctx, func() (err error) { lost, err = g.volumesOn(ctx, node); return err }) },
		func() error { return g.drain(ctx, node.Name(), func() error { return g.swapMachine(ctx, node, lost) }) },
	)
	for _, volume := range lost {
		if err == nil {
			err = g.awaitReplaced(ctx, volume, began)
		}
	}
	return err
}

// volumesOn needs every pod to have its node.
func (g *game) volumesOn(ctx context.Context, node lab.Node) ([]cluster.Volume, error) {
	pods, podsErr := g.Pods(ctx)
	volumes, err := g.Volumes(ctx)
	volumes = slices.DeleteFunc(volumes, func(v cluster.Volume) bool {
		return !slices.ContainsFunc(pods, func(p corev1.Pod) bool { return p.Name == v.Pod && p.Spec.NodeName == node.Name() })
	})
	if len(volumes) != 3 {
		return nil, errors.Join(fmt.Errorf("%s has %d volumes in use", node.Name(), len(volumes)), podsErr, err)
	}
	return volumes, errors.Join(podsErr, err)
}

func (g *game) swapMachine(ctx context.Context, node lab.Node, lost []cluster.Volume) error {
	g.faulting.Lock()
	defer g.faulting.Unlock()
	g.say("Replacing %s", node.Name())
	err := errors.Join(g.Kube.Lab.PowerOff(ctx, node), g.kubectl(ctx, "", "delete", "--ignore-not-found", "node/"+node.Name()))
	for _, volume := range lost {
		err = errors.Join(err, os.RemoveAll(volume.Dir), os.Mkdir(volume.Dir, 0o755), os.Chmod(volume.Dir, 0o777))
	}
	sleep(ctx, 10*time.Second)
	return errors.Join(err, g.powerOn(ctx, node))
}

// awaitReplaced waits until a pod is in sync on a new volume, and notes that this was wanted.
func (g *game) awaitReplaced(ctx context.Context, old cluster.Volume, since time.Time) error {
	g.with(func(h *History) { h.Replaced = append(h.Replaced, old.PVC) })
	defer g.allow(checks.Cause{At: since, Step: "a new " + old.PVC, Pod: old.Pod})
	probe := g.Probe()
	defer probe.Close()
	return until(ctx, func() error {
		volumes, err := g.Volumes(ctx)
		if !slices.ContainsFunc(volumes, func(v cluster.Volume) bool { return v.PVC == old.PVC && v != old }) {
			return errors.Join(fmt.Errorf("%s has no new volume", old.PVC), err)
		}
		pods := g.run.SoFar().Pods
		i := slices.IndexFunc(pods, func(p checks.Pod) bool { return p.Name == old.Pod && !p.Ready.IsZero() && p.Stopped.IsZero() })
		now, err := probe.Now(ctx)
		if i < 0 || err != nil || !now.Has(pods[i].ID) {
			return errors.Join(fmt.Errorf("%s is not in sync", old.Pod), err)
		}
		return nil
	})
}
