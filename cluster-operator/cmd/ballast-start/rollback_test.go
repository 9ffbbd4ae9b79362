package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestARollbackLeavesTheRecordsAndNothingOfKRaft(t *testing.T) {
	dir := t.TempDir()
	meta := filepath.Join(dir, "meta.properties")
	err := errors.Join(os.WriteFile(meta, []byte("node.id=1\nversion=1\ncluster.id=c\n"), 0o600),
		os.Mkdir(filepath.Join(dir, "__cluster_metadata-0"), 0o700), os.Mkdir(filepath.Join(dir, "orders-0"), 0o700))
	if err := errors.Join(err, forgetKRaft([]string{dir, filepath.Join(dir, "new")})); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(meta)
	if left, _ := os.ReadDir(dir); string(text) != "broker.id=1\nversion=0\ncluster.id=c\n" || len(left) != 2 || left[1].Name() != "orders-0" {
		t.Errorf("left are %v, with %q", left, text)
	}
}
