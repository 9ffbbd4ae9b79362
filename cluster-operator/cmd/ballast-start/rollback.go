package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// forgetKRaft leaves a broker's log directories as if it had never left ZooKeeper. Its copy of the controllers' log would
// make the volume pass for one on KRaft, and Kafka on ZooKeeper refuses a directory that was formatted meanwhile.
func forgetKRaft(logDirs []string) error {
	for _, dir := range logDirs {
		file := filepath.Join(dir, "meta.properties")
		meta, err := os.ReadFile(file)
		if err != nil {
			continue // It is new, or has failed.
		}
		old := strings.NewReplacer("\nversion=1", "\nversion=0", "\nnode.id=", "\nbroker.id=").Replace("\n" + string(meta))[1:]
		if old != string(meta) {
			err = replaceFile(file, old)
		}
		if err := errors.Join(err, os.RemoveAll(filepath.Join(dir, "__cluster_metadata-0"))); err != nil {
			return err
		}
	}
	return nil
}

func replaceFile(name, content string) error {
	file, err := os.Create(name + ".tmp")
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), name)
}
