package validate

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// largeHeap is where a heap is more likely a typo in the unit than meant.
const largeHeap = 128 << 30

// HasLargeHeap reports whether Heaps needs to be called.
func HasLargeHeap(c *render.Cluster) bool { return len(Heaps(c, nil).Warnings) > 0 }

// Heaps warns of a very large heap that none of the Kubernetes nodes can hold. It is no error, since one may yet be added.
func Heaps(c *render.Cluster, nodes []corev1.Node) Report {
	var r Report
	var most int64
	for i := range nodes {
		most = max(most, nodes[i].Status.Allocatable.Memory().Value())
	}
	for i := range c.Pools {
		pool := &c.Pools[i]
		field, size := largestHeap(render.JVMOptions(c.Kafka, &pool.Spec))
		if heap, _ := settings.HeapBytes(string(size)); heap > largeHeap && heap > most {
			r.warn(reasonMistake, jvmPath(pool)+field, "no node can hold a heap of %s (the largest has %d GiB): did you mean m?", size, most>>30)
		}
	}
	return r
}

// jvmPath is where a pool's jvmOptions come from.
func jvmPath(pool *layout.Pool) string {
	switch {
	case pool.IsEnsemble():
		return "spec.zookeeper.jvmOptions"
	case pool.Spec.JVMOptions != nil:
		return poolPath(pool.Name) + "spec.jvmOptions"
	}
	return "spec.kafka.jvmOptions"
}

func largestHeap(options *strimzi.JVMOptions) (field string, size strimzi.Text) {
	if options.Xmx == "" {
		return ".-Xms", options.Xms
	}
	return ".-Xmx", options.Xmx
}
