package faults

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// Flushed is the size of some of a broker's segments at one moment. Kafka flushes them only as it stops or rolls them over.
type Flushed map[string]int64

// NoteFlushed takes a topic's segments on a node's first serving broker, if it has one. Two brokers that lose the same
// writes would be past what min ISR promises.
func NoteFlushed(ctx context.Context, c *cluster.Cluster, node lab.Node, topic string) (Flushed, error) {
	pods, podsErr := c.Pods(ctx)
	volumes, err := c.Volumes(ctx)
	i := slices.IndexFunc(pods, func(p corev1.Pod) bool {
		return p.Spec.NodeName == node.Name() && cluster.IsBroker(p) && cluster.Serving(&p)
	})
	flushed := Flushed{}
	for _, volume := range volumes {
		if i < 0 || volume.Pod != pods[i].Name {
			continue
		}
		segments, _ := filepath.Glob(filepath.Join(volume.Dir, "*", topic+"-?", "*.log")) // The pattern is well formed.
		for _, segment := range segments {
			if info, err := os.Stat(segment); err == nil {
				flushed[segment] = info.Size()
			}
		}
	}
	return flushed, errors.Join(podsErr, err)
}

// LoseTheRest cuts off what was written since, as the loss of the page cache would, and counts the bytes. The node must be off.
func (f Flushed) LoseTheRest() (lost int64, _ error) {
	for segment, size := range f {
		info, err := os.Stat(segment)
		// Kafka's last word on a log directory is this file.
		_, unclean := os.Stat(filepath.Join(segment, "..", "..", ".kafka_cleanshutdown"))
		if err != nil || info.Size() <= size || !errors.Is(unclean, fs.ErrNotExist) {
			continue
		}
		if err := os.Truncate(segment, size); err != nil {
			return lost, err
		}
		lost += info.Size() - size
	}
	return lost, nil
}
