package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

func TestAVolumeThatHasLostItsDataIsNotFormatted(t *testing.T) {
	dir := t.TempDir()
	kept, blank, added := filepath.Join(dir, "data-0/kafka-log1"), filepath.Join(dir, "data-1/kafka-log1"), filepath.Join(dir, "data-2/kafka-log1")
	used, err := json.Marshal(launch.Used{kept: "uid-kept", blank: "uid-blank"})
	if err := errors.Join(err, os.MkdirAll(kept, 0o755), os.WriteFile(filepath.Join(kept, "meta.properties"), nil, 0o644),
		os.WriteFile(filepath.Join(dir, launch.KeyUsed), used, 0o644)); err != nil {
		t.Fatal(err)
	}
	if err := checkBlank(dir, &launch.Plan{LogDirs: []string{kept, added}}); err != nil {
		t.Errorf("a new volume: %v", err)
	}
	if err := checkBlank(dir, &launch.Plan{LogDirs: []string{kept, blank, added}}); err == nil || !strings.HasSuffix(err.Error(), "UIDs uid-blank") {
		t.Errorf("a blank volume: %v", err)
	}
}
