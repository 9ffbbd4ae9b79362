package chaos

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/observe"
)

// accidents need the cluster of changes.yaml. Those that cost a replica last until it has been copied again.
var accidents = []kind{
	{name: "volume failed", share: 1, alone: true, afterStory: true, inflict: (*strike).failVolume},
	{name: "PVC deleted", share: 1, afterStory: true, inflict: (*strike).deleteClaim},
	{name: "resources misspelt and oversized", share: 1, alone: true, inflict: (*strike).misspell},
}

// secondVolume is that of a serving broker, and so has no metadata log.
func (s *strike) secondVolume(ctx context.Context) (cluster.Volume, error) {
	pod, err := s.victim(ctx, true)
	volumes, volumesErr := s.Volumes(ctx)
	i := slices.IndexFunc(volumes, func(v cluster.Volume) bool { return v.Pod == pod.Name && v.Name == "data-1" })
	if i < 0 {
		return cluster.Volume{}, errors.Join(errors.New("there is no such volume"), err, volumesErr)
	}
	return volumes[i], nil
}

func (s *strike) failVolume(ctx context.Context) error {
	volume, err := s.secondVolume(ctx)
	if err := errors.Join(err, s.Kube.Lab.AwaitBallast(ctx)); err != nil {
		return err
	}
	logDirs, _ := filepath.Glob(filepath.Join(volume.Dir, "kafka-log*")) // The pattern is well formed.
	if len(logDirs) == 0 {
		return fmt.Errorf("%s has no log directory", volume.PVC)
	}
	sick := checks.Sickness{From: time.Now(), Reason: "VolumeOffline"}
	if err := os.Chmod(logDirs[0], 0); err != nil {
		return err
	}
	s.land(volume.PVC)
	return end(ctx, func(context.Context) error {
		err := s.awaitStatus(ctx, "conditions[*].message", volume.PVC)
		sleep(ctx, 3*time.Second)
		sick.Until = time.Now()
		s.with(func(h *History) { h.Sicknesses = append(h.Sicknesses, sick) })
		return inTurn(
			func() error { return err },
			func() error {
				return s.kubectl(ctx, "", "ballast", "replace-volume", s.Name, volume.PVC, "--wait=false")
			},
			func() error { return s.awaitReplaced(ctx, volume, sick.Until) },
		)
	})
}

// deleteClaim leaves the broker running, and then asks for its restart.
func (s *strike) deleteClaim(ctx context.Context) error {
	volume, err := s.secondVolume(ctx)
	if err != nil {
		return err
	}
	began := time.Now()
	if _, err := cluster.Kubectl(ctx, "", "delete", "pvc/"+volume.PVC, "-n", s.Namespace, "--wait=false"); err != nil {
		return err
	}
	s.land(volume.PVC)
	sleep(ctx, 5*time.Second)
	return end(ctx, func(context.Context) error {
		return inTurn(
			func() error {
				return s.kubectl(ctx, "", "ballast", "roll", s.Name, "--pod", volume.Pod, "--wait=false")
			},
			func() error { return s.awaitReplaced(ctx, volume, began) },
		)
	})
}

// misspell kills the operator, and has its admission webhook refused until the mistakes are stored: the kubelet can
// have it back within a second.
func (s *strike) misspell(ctx context.Context) error {
	oversized := topicNamed("huge", "config: {a: "+strings.Repeat("x", 1<<20)+"}") +
		"---\n{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: odd}, spec: {replicas: 1, roles: [broker], storage: {type: ephemeral}, resources: {limits: {cpu: '1e-999999999'}}}}\n"
	rename := func(object, from, to string) []string {
		return []string{"patch", "-n", s.Namespace, object, "--type=json", "-p", fmt.Sprintf(`[{"op": "move", "from": %q, "path": %q}]`, from, to)}
	}
	var before checks.Holdings
	if err := inTurn(
		func() error { return s.Kube.Lab.AwaitBallast(ctx) },
		func() (err error) { before, err = s.holdings(ctx); return err },
		func() error { return faults.Kill(ctx, s.Kube, "cluster-operator") },
		func() error { return s.Kube.Lab.RefuseWebhooks(ctx, true) },
	); err != nil {
		return err
	}
	_, kafkaErr := cluster.Kubectl(ctx, "", rename("kafka/changes", "/spec/kafka/config", "/spec/kafka/confg")...)
	_, topicErr := cluster.Kubectl(ctx, "", rename("kafkatopic/orders", "/spec/config", "/spec/configs")...)
	_, sizeErr := cluster.Kubectl(ctx, oversized, "create", "-n", s.Namespace, "-f", "-")
	s.land("with the operator down")
	return errors.Join(kafkaErr, topicErr, sizeErr, end(ctx, func(context.Context) error {
		later := fmt.Sprint("later-", time.Now().Unix())
		err := errors.Join(s.Kube.Lab.RefuseWebhooks(context.WithoutCancel(ctx), false), s.recordMistakes(ctx, before, later))
		if kafkaErr == nil {
			err = errors.Join(err, s.kubectl(ctx, "", rename("kafka/changes", "/spec/kafka/confg", "/spec/kafka/config")...))
		}
		if topicErr == nil {
			err = errors.Join(err, s.kubectl(ctx, "", rename("kafkatopic/orders", "/spec/configs", "/spec/config")...))
		}
		return errors.Join(err, s.kubectl(ctx, "", "delete", "--ignore-not-found", "--wait=false", "kafkatopic/huge", "kafkatopic/"+later, "kafkanodepool/odd"))
	}))
}

func topicNamed(name, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, metadata: {name: %s, labels: {strimzi.io/cluster: changes}}, spec: {%s}}\n", name, spec)
}

// recordMistakes notes what the returning operator makes of them, and whether it still serves a new topic.
func (s *strike) recordMistakes(ctx context.Context, before checks.Holdings, topic string) error {
	mistakes := checks.Mistakes{Before: before}
	err := inTurn(
		func() error { return s.Apply(ctx, topicNamed(topic, "partitions: 1")) },
		func() error {
			return until(ctx, func() error { _, err := faults.Leader(ctx, s.Kube, "cluster-operator"); return err })
		},
		func() error { return s.Kube.Lab.AwaitBallast(ctx) },
		func() (err error) { mistakes.Before.Crashes, err = observe.Crashes(ctx, s.Kube); return err },
		func() error {
			mistakes.Served = map[string]bool{"a new topic": s.kubectl(ctx, "", "wait", "--for=condition=Ready", "kafkatopic/"+topic) == nil}
			sleep(ctx, 5*time.Second)
			return nil
		},
		func() (err error) { mistakes.After, err = s.holdings(ctx); return err },
	)
	if err == nil {
		s.with(func(h *History) { h.Mistakes = append(h.Mistakes, mistakes) })
	}
	return err
}

// holdings are the settings of the topic orders, which inherits its min ISR from the Kafka.
func (s *strike) holdings(ctx context.Context) (h checks.Holdings, _ error) {
	probe := s.Probe()
	defer probe.Close()
	err := until(ctx, func() (err error) {
		if _, err = probe.Now(ctx); err != nil {
			return err
		}
		if h.Settings, err = probe.TopicSettings(ctx, "orders"); err != nil {
			return err
		}
		maps.DeleteFunc(h.Settings, func(key, _ string) bool { return strings.Contains(key, "throttled") }) // A move sets these.
		h.Crashes, err = observe.Crashes(ctx, s.Kube)
		return err
	})
	return h, err
}
