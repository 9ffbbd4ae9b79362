package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCheckVolumes(t *testing.T) {
	for name, test := range map[string]struct{ dir, meta, want string }{
		"empty":           {"lost+found", "", "true <nil>"},
		"its own":         {"kafka-log1", "#comment\ncluster.id=ours\nnode.id=1\n", "false <nil>"},
		"another cluster": {"kafka-log1", "cluster.id=theirs\nnode.id=1\n", "belongs to the cluster theirs"},
		"another id":      {"kafka-log1", "cluster.id=ours\nnode.id=2\n", "belongs to node 2"},
		"another node":    {"kafka-log2", "cluster.id=ours\nnode.id=2\n", "not the data of node 1"},
	} {
		volume := t.TempDir()
		if err := os.Mkdir(filepath.Join(volume, test.dir), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(volume, test.dir, "meta.properties"), []byte(test.meta), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(checkVolumes([]string{filepath.Join(volume, "kafka-log1")}, "ours", 1)); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestABrokerStartsOnItsGoodVolumes(t *testing.T) {
	good, failed := filepath.Join(t.TempDir(), "kafka-log0"), filepath.Join(t.TempDir(), "kafka-log0")
	// Root may read anything, but not a directory as a file.
	if err := errors.Join(os.Mkdir(good, 0o700), os.WriteFile(filepath.Join(good, "meta.properties"), []byte("cluster.id=c\nnode.id=0"), 0o600),
		os.MkdirAll(filepath.Join(failed, "meta.properties"), 0o700)); err != nil {
		t.Fatal(err)
	}
	if anyNew, err := checkVolumes([]string{failed, good}, "c", 0); anyNew || err != nil {
		t.Errorf("got %t and %v", anyNew, err)
	}
	if _, err := checkVolumes([]string{failed}, "c", 0); err == nil {
		t.Error("it starts with no volume")
	}
}
