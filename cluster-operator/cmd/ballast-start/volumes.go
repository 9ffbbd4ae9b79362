package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// prepareVolumes checks the old volumes and formats the new ones, with the tool from Kafka's own image.
func prepareVolumes(ctx context.Context, java string, plan *launch.Plan) error {
	clusterID, err := await(filepath.Join(launch.ConfigDir, launch.KeyClusterID))
	if err != nil {
		return err
	}
	anyNew, err := checkVolumes(plan.LogDirs, clusterID, plan.NodeID)
	if err != nil || !anyNew {
		return err
	}
	if err := awaitFormatting(launch.ConfigDir); err != nil {
		return err
	}
	level, err := os.ReadFile(filepath.Join(launch.ConfigDir, launch.KeyMetadataVersion))
	if err != nil {
		return err
	}
	config, err := configForFormatting(plan.LogDirs)
	if err != nil {
		return err
	}
	args := []string{
		"-Xmx128m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", classPathOf(plan), "kafka.tools.StorageTool", "format",
		"--cluster-id=" + clusterID, "--config=" + config, "--ignore-formatted",
	}
	if len(level) > 0 {
		args = append(args, "--release-version="+string(level))
	}
	if plan.DynamicQuorum {
		founders, err := os.ReadFile(filepath.Join(launch.ConfigDir, launch.KeyFounders))
		if err != nil {
			return err
		}
		if len(founders) > 0 {
			args = append(args, "--initial-controllers="+string(founders))
		} else {
			args = append(args, "--no-initial-controllers")
		}
	}
	log.Print("formatting new volumes")
	format := exec.CommandContext(ctx, java, args...)
	format.Stdout, format.Stderr = os.Stdout, os.Stderr
	if err := format.Run(); err != nil {
		return fmt.Errorf("formatting the volumes: %w", err)
	}
	return nil
}

// configForFormatting leaves out the volumes that have failed, since the tool gives up at the first.
func configForFormatting(logDirs []string) (string, error) {
	config, err := os.ReadFile(filepath.Join(launch.ScratchDir, serverConfig))
	if err != nil {
		return "", err
	}
	good := slices.DeleteFunc(slices.Clone(logDirs), func(dir string) bool {
		_, err := readIfThere(filepath.Join(dir, "meta.properties"))
		return err != nil
	})
	file := filepath.Join(launch.ScratchDir, "format.properties")
	// Of two lines with one key, the later counts.
	return file, os.WriteFile(file, append(config, "\n"+launch.Properties(map[string]string{"log.dirs": strings.Join(good, ",")})...), 0o600)
}

// checkVolumes reports whether a log directory is unformatted, and refuses one that belongs to another cluster or node.
// One that cannot be read is left to Kafka, which takes it offline and starts on the others, unless it holds the metadata log.
func checkVolumes(logDirs []string, clusterID string, nodeID int32) (anyNew bool, err error) {
	failed := 0
	for _, dir := range logDirs {
		// Each node has its own directory in a volume, so another node's data would otherwise pass for an empty volume.
		siblings, err := filepath.Glob(filepath.Join(filepath.Dir(dir), "kafka-log*", "meta.properties"))
		if err != nil {
			return false, err
		}
		meta, err := os.ReadFile(filepath.Join(dir, "meta.properties"))
		switch {
		case errors.Is(err, fs.ErrNotExist) && len(siblings) > 0:
			return false, fmt.Errorf("the volume holds %s, and not the data of node %d: mount the right volume", filepath.Dir(siblings[0]), nodeID)
		case errors.Is(err, fs.ErrNotExist):
			anyNew = true
			continue
		case err != nil:
			if failed++; failed == len(logDirs) {
				return false, fmt.Errorf("no volume can be read: %w", err)
			}
			log.Printf("starting without a volume that has failed: %v", err)
			continue
		}
		found, err := readMeta(string(meta))
		switch {
		case err != nil:
			return false, fmt.Errorf("%s: %w", dir, err)
		case clusterID != "" && found.ClusterID != "" && found.ClusterID != clusterID:
			return false, fmt.Errorf("%s belongs to the cluster %s, and this is %s: mount the right volume", dir, found.ClusterID, clusterID)
		case *found.NodeID != nodeID:
			return false, fmt.Errorf("%s belongs to node %d, and this is node %d: mount the right volume", dir, *found.NodeID, nodeID)
		}
	}
	return anyNew, nil
}

// readMeta reads a log directory's meta.properties. Only a broker on ZooKeeper calls its id broker.id.
func readMeta(text string) (launch.Contents, error) {
	var found launch.Contents
	for line := range strings.Lines(text) {
		switch key, value, _ := strings.Cut(strings.TrimSpace(line), "="); key {
		case "cluster.id":
			found.ClusterID = value
		case "node.id", "broker.id":
			if id, err := strconv.ParseInt(value, 10, 32); err == nil {
				found.NodeID, found.ZooKeeper = new(int32(id)), key == "broker.id"
			}
		}
	}
	if found.NodeID == nil {
		return found, errors.New("its meta.properties names no node")
	}
	return found, nil
}

// awaitFormatting waits while the operator is in doubt about the cluster's volumes.
func awaitFormatting(configDir string) error {
	for attempt := 0; ; attempt++ {
		why, err := readIfThere(filepath.Join(configDir, launch.KeyNoFormatting))
		if why == "" {
			return err
		}
		if attempt == 0 {
			log.Printf("waiting to format an empty volume, because %s", why)
		}
		time.Sleep(time.Second)
	}
}
