package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// checkBlank refuses a volume that has lost its data, as a local one does when its Kubernetes node returns with a new disk.
// Whether the node may start without that data is for the roller to say.
func checkBlank(configDir string, plan *launch.Plan) error {
	text, err := readIfThere(filepath.Join(configDir, launch.KeyUsed))
	if text == "" {
		return err
	}
	var used launch.Used
	if err := json.Unmarshal([]byte(text), &used); err != nil {
		return fmt.Errorf("reading %s: %w", launch.KeyUsed, err)
	}
	mark := "meta.properties"
	if plan.Mode == launch.ModeEnsemble {
		mark = "myid"
	}
	var blank []string
	for _, dir := range plan.LogDirs {
		// A volume with another node's data is not blank, and has a refusal of its own.
		others, _ := filepath.Glob(filepath.Join(filepath.Dir(dir), "kafka-log*", mark))
		if _, err := os.Stat(filepath.Join(dir, mark)); errors.Is(err, fs.ErrNotExist) && used[dir] != "" && len(others) == 0 {
			blank = append(blank, used[dir])
		}
	}
	if len(blank) > 0 {
		return fmt.Errorf("%s: those of the PVCs with the UIDs %s", launch.BlankVolumes, strings.Join(blank, ", "))
	}
	return nil
}
