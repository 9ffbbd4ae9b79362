package cluster

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/lab"
)

// KeepEvidence saves events, statuses and logs in a new folder that outlives the lab, and returns its path.
func (k *Kube) KeepEvidence(ctx context.Context, label string) (string, error) {
	name := time.Now().Format("20060102-150405-") + strings.ReplaceAll(label, "/", "-")
	dir := filepath.Join(k.Lab.Source, "dist", "failures", name)
	err := os.MkdirAll(filepath.Join(dir, "pods"), 0o755)
	for file, args := range map[string][]string{
		"events.txt":   {"get", "events", "-A", "--sort-by=.metadata.creationTimestamp", "-o", "wide"},
		"overview.txt": {"get", "nodes,pods,pdb,pvc,services", "-A", "-o", "wide"},
		"kafkas.yaml":  {"get", "kafkas,kafkanodepools,kafkarolls,strimzipodsets", "-A", "-o", "yaml"},
		"pods.yaml":    {"get", "pods", "-A", "-o", "yaml"},
	} {
		out, getErr := Kubectl(ctx, "", args...)
		err = errors.Join(err, getErr, os.WriteFile(filepath.Join(dir, file), []byte(out), 0o644))
	}
	err = errors.Join(err, os.CopyFS(filepath.Join(dir, "lab"), os.DirFS(k.Lab.Path("logs"))))
	for _, n := range lab.Nodes {
		logs, _ := filepath.Glob(k.Lab.Path(n.Name(), "log", "pods", "*", "*", "*.log"))
		for _, log := range logs {
			// The kubelet deletes the logs of pods that have gone, at any moment.
			if content, readErr := os.ReadFile(log); readErr == nil {
				parts := strings.Split(log, string(filepath.Separator))
				err = errors.Join(err, os.WriteFile(filepath.Join(dir, "pods", strings.Join(parts[len(parts)-3:], "_")), content, 0o644))
			}
		}
	}
	return dir, err
}
