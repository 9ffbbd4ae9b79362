package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

func TestAMemberStartsFromWhatZooKeeperLastRecorded(t *testing.T) {
	volume := t.TempDir()
	plan := &launch.Plan{NodeID: 2, LogDirs: []string{filepath.Join(volume, "data")}}
	startsFrom := func(listed string) string {
		t.Helper()
		config, err := prepareMember(plan, listed)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := readIfThere(config)
		members, _ := readIfThere(dynamicConfigLine.FindStringSubmatch(text)[1])
		return members
	}
	record := func(members string) {
		recorded := filepath.Join(volume, "conf", "zoo.cfg.dynamic.200000005")
		for file, content := range map[string]string{recorded: members, filepath.Join(volume, "conf", "zoo.cfg"): "dynamicConfigFile=" + recorded + "\n"} {
			if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	const listed, later, without = "server.2=a\n", "server.1=a\nserver.2=b\n", "server.1=a\nserver.12=b\n"
	if got := startsFrom(listed); got != listed {
		t.Errorf("an empty disk starts from %q", got)
	}
	record(later)
	if first, second := startsFrom(listed), startsFrom(listed); first != later || second != later {
		t.Errorf("a member that has seen a change starts from %q, and then from %q", first, second)
	}
	record(without)
	if got := startsFrom(listed); got != listed {
		t.Errorf("a member that was removed returns with %q", got)
	}
	plan.NodeID = 3
	if _, err := prepareMember(plan, listed); err == nil || !strings.Contains(err.Error(), "myid 2") {
		t.Errorf("another member's volume gives %v", err)
	}
}
