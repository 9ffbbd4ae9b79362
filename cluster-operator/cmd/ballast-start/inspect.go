package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// terminationLog is where Kubernetes takes a container's last words from, so the pod needs no access to the API.
const terminationLog = "/dev/termination-log"

// inspect reports what is on each mounted volume, which should be this node's.
func inspect(nodeID string) error {
	volumes, err := os.ReadDir(launch.InspectedDir)
	if err != nil {
		return err
	}
	report := make([]launch.Contents, len(volumes))
	for i := range report {
		if report[i], err = readVolume(filepath.Join(launch.InspectedDir, strconv.Itoa(i)), nodeID); err != nil {
			return err
		}
	}
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	return os.WriteFile(terminationLog, text, 0o600)
}

// readVolume calls a volume empty only if it could be read and has no data of any node.
func readVolume(volume, nodeID string) (launch.Contents, error) {
	myid, err := readIfThere(filepath.Join(volume, "data", "myid"))
	if err != nil {
		return launch.Contents{}, err
	}
	if myid != "" {
		id, err := strconv.ParseInt(strings.TrimSpace(myid), 10, 32)
		return launch.Contents{NodeID: new(int32(id - 1)), ZooKeeper: true}, err
	}
	entries, err := os.ReadDir(volume)
	if err != nil {
		return launch.Contents{}, err
	}
	// A volume that has served two nodes counts as this one's.
	dirs := []string{"kafka-log" + nodeID}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), "kafka-log") {
			dirs = append(dirs, entry.Name())
		}
	}
	for _, name := range dirs {
		if found, err := readLogDir(filepath.Join(volume, name)); err != nil || found.NodeID != nil {
			return found, err
		}
	}
	return launch.Contents{}, nil
}

func readLogDir(dir string) (launch.Contents, error) {
	files, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(files) == 0 {
		return launch.Contents{}, nil
	}
	meta, err := os.ReadFile(filepath.Join(dir, "meta.properties"))
	if err != nil {
		return launch.Contents{}, fmt.Errorf("%s is not empty, and does not say whose it is: %w", filepath.Base(dir), err)
	}
	found, err := readMeta(string(meta))
	if err == nil {
		found.Quorum, err = quorumKind(filepath.Join(dir, "__cluster_metadata-0"))
		// A broker that has migrated keeps the meta.properties that it had under ZooKeeper.
		found.ZooKeeper = found.ZooKeeper && found.Quorum == ""
	}
	return found, err
}
