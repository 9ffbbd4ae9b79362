package validate

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
)

func TestZooKeeperSpecs(t *testing.T) {
	if report := check(t, fixture.Text(t, "zookeeper")); len(report.Errors)+len(report.Warnings) > 0 {
		t.Errorf("a good spec gives %+v", report)
	}
	const pool = "\n---\n{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: %s}, spec: {replicas: 1, roles: [%s], storage: {type: ephemeral}}}"
	edit := func(oldNew ...string) string { return fixture.Text(t, "zookeeper", oldNew...) }
	for _, test := range []struct {
		manifest, says string
		refused        bool
	}{
		{edit("version: 3.9.2", "version: 4.4.0"), "spec.kafka.version: Kafka 4.4.0 cannot run on ZooKeeper", true},
		{edit("version: 3.9.2", "version: 2.6.0"), "Kafka 2.6.0 is not supported: use a release from 3.4.0", true},
		{edit("    replicas: 1\n", ""), "spec.kafka.replicas: give", true},
		{edit("replicas: 3", "replicas: 0"), "spec.zookeeper.replicas: an ensemble has from 1", true},
		{edit("type: persistent-claim, size: 1Gi, class: fast", "type: jbod"), "spec.zookeeper.storage.type", true},
		{edit("-Xmx: 256m", "-Xmx: 2g"), "spec.zookeeper.jvmOptions.-Xmx: a heap of 2g does not fit", true},
		{edit("version: 3.9.2", "version: 3.4.1"), "strimzi/kafka:0.37.0-kafka-3.4.1", true},
		{edit("version: 3.9.2", "version: 3.9.2\n    image: strimzi/kafka:0.37.0-kafka-3.4.1"), "its tag says Kafka 3.4.1", false},
		{edit("version: 3.9.2", "version: 4.9.0"), "ballast.io/allow-newer-kafka=true", true},
		{edit("{name: classic}", "{name: classic, annotations: {strimzi.io/kraft: migration}}") + fmt.Sprintf(pool, "a", "broker, controller"), "a pool of their own", true},
		{edit() + fmt.Sprintf(pool, "a", "broker, controller"), "has no controllers", true},
		{edit() + fmt.Sprintf(pool, "zookeeper", "broker"), "the ensemble's pods have this name", true},
		{edit() + fmt.Sprintf(pool, "a", "broker"), "spec.kafka.replicas: not used", false},
		{edit("replicas: 3", "replicas: 4"), "4 members survive no more failures than 3", false},
		{edit("syncLimit: 4", "DataDir: /x"), "spec.zookeeper.config.DataDir: Ballast decides", false},
	} {
		if report := check(t, test.manifest); len(report.Errors) > 0 != test.refused || !strings.Contains(fmt.Sprint(report), test.says) {
			t.Errorf("want %q (refused: %t), got %+v", test.says, test.refused, report)
		}
	}
}

func TestAClusterKeepsItsKindOfMetadata(t *testing.T) {
	kraft, classic := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small"))), fixture.Cluster(fixture.Read(t, fixture.Text(t, "zookeeper")))
	if report := fmt.Sprint(Phase(kraft.Kafka, kraft.Phase).Errors, Phase(classic.Kafka, classic.Phase).Errors, Phase(classic.Kafka, "").Errors); report != "[] [] []" {
		t.Errorf("unchanged and new clusters give %s", report)
	}
	if report := Phase(classic.Kafka, kraft.Phase); !strings.Contains(fmt.Sprint(report.Errors), "metadata in KRaft") {
		t.Errorf("adding ZooKeeper gives %+v", report)
	}
	if report := Phase(kraft.Kafka, classic.Phase); !strings.Contains(fmt.Sprint(report.Errors), "metadata in ZooKeeper") {
		t.Errorf("removing ZooKeeper gives %+v", report)
	}
}

func TestAHeapIsComparedWithTheRealNodes(t *testing.T) {
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "zookeeper", "-Xmx: 256m", "-Xmx: 1024G")))
	node := func(memory string) []corev1.Node {
		return []corev1.Node{{Status: corev1.NodeStatus{Allocatable: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse(memory)}}}}
	}
	const want = "spec.zookeeper.jvmOptions.-Xmx: no node can hold a heap of 1024G (the largest has 64 GiB)"
	if small, huge := Heaps(c, node("64Gi")), Heaps(c, node("2Ti")); !strings.Contains(fmt.Sprint(small.Warnings), want) || len(huge.Warnings) > 0 {
		t.Errorf("a small node gives %+v, and a huge one %+v", small, huge)
	}
}
