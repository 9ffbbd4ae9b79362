package observe

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/names"
)

// CASecrets are the names of the Secrets that hold a cluster's CAs.
func CASecrets(c *cluster.Cluster) []string {
	return []string{c.Name + "-cluster-ca", c.Name + "-cluster-ca-cert", c.Name + "-clients-ca", c.Name + "-clients-ca-cert"}
}

// Identity returns what checks.SameCluster compares. It reads nothing that Ballast says about the cluster.
func Identity(ctx context.Context, c *cluster.Cluster) (checks.Identity, error) {
	identity := checks.Identity{NodeIDs: map[string][]int32{}, Volumes: map[string]checks.Volume{}, CAs: map[string]string{}}
	var kafkaErr error
	identity.ClusterID, identity.Quorum, kafkaErr = c.Describe(ctx)
	pods, podsErr := c.Pods(ctx)
	volumes, volumesErr := c.Volumes(ctx)
	if err := errors.Join(kafkaErr, podsErr, volumesErr); err != nil {
		return identity, err
	}
	for _, pod := range pods {
		id, err := names.NodeID(pod.Name)
		if err != nil {
			return identity, err
		}
		pool := cluster.PoolOf(pod)
		identity.NodeIDs[pool] = append(identity.NodeIDs[pool], id)
		slices.Sort(identity.NodeIDs[pool])
	}
	for _, volume := range volumes {
		format, err := Format(volume.Dir)
		if err != nil {
			return identity, err
		}
		identity.Volumes[volume.Pod+"/"+volume.Name] = checks.Volume{PVC: volume.PVC, PersistentVolume: volume.PersistentVolume, Format: format}
	}
	for _, name := range CASecrets(c) {
		var secret corev1.Secret
		if err := c.Kube.Get(ctx, c.Key(name), &secret); err != nil {
			return identity, err
		}
		identity.CAs[name] = fmt.Sprintf("%x", sha256.Sum256(slices.Concat(secret.Data["ca.key"], secret.Data["ca.crt"])))
	}
	return identity, nil
}

// Format is the settings in every meta.properties on a volume, each with the name of its log directory.
func Format(volumeDir string) (string, error) {
	files, err := filepath.Glob(filepath.Join(volumeDir, "*", "meta.properties"))
	if err != nil {
		return "", err
	}
	var settings []string
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			return "", err
		}
		for line := range strings.Lines(string(content)) {
			if !strings.HasPrefix(line, "#") {
				settings = append(settings, filepath.Base(filepath.Dir(file))+":"+strings.TrimSpace(line))
			}
		}
	}
	slices.Sort(settings)
	return strings.Join(settings, " "), nil
}
