//go:build lab

package scenarios

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

var shellBlock = regexp.MustCompile("(?s)```sh\n(.*?)```")

// manualCommands are the sh blocks of a page, from one heading to the page's end.
func manualCommands(t *testing.T, page, heading string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(kube.Lab.Source, page))
	must(t, err)
	_, rest, _ := strings.Cut(string(text), "\n## "+heading+"\n")
	var script string
	for _, block := range shellBlock.FindAllStringSubmatch(rest, -1) {
		script += block[1]
	}
	if script == "" {
		t.Fatalf("%s has no commands under %q", page, heading)
	}
	return script
}

// sectionCommands are the sh blocks of a page in docs, from one heading to the next.
func sectionCommands(t *testing.T, page, heading string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(kube.Lab.Source, "docs", page+".md"))
	must(t, err)
	_, section, _ := strings.Cut("\n"+string(text), "\n"+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, block := range shellBlock.FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, block[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("%s has no commands under %q", page, heading)
	}
	return blocks
}

// kafkaDownload is a folder with stand-ins for the scripts of a Kafka download, which run the same classes.
func kafkaDownload(t *testing.T) string {
	dir := t.TempDir()
	for script, class := range map[string]string{
		"kafka-console-producer.sh": "ConsoleProducer", "kafka-console-consumer.sh": "org.apache.kafka.tools.consumer.ConsoleConsumer",
	} {
		tool, err := lab.KafkaTool(t.Context(), "4.4.0", class)
		must(t, err)
		must(t, os.WriteFile(filepath.Join(dir, script), []byte("#!/bin/sh\nexec '"+strings.Join(tool.Args, "' '")+"' \"$@\"\n"), 0o700))
	}
	return dir
}

// followManual runs commands beside the examples, and returns what they print.
func followManual(t *testing.T, script string) string {
	t.Helper()
	// A consumer would wait for ever for a message that was not written.
	ctx, cancel := context.WithTimeout(t.Context(), 2*cluster.Patience)
	defer cancel()
	shell := exec.CommandContext(ctx, "bash", "-euo", "pipefail", "-c", script)
	shell.Dir, shell.WaitDelay = t.TempDir(), time.Second
	shell.Env = append(os.Environ(), "PATH="+kafkaDownload(t)+":"+os.Getenv("PATH"))
	must(t, os.Symlink(filepath.Join(kube.Lab.Source, "examples"), filepath.Join(shell.Dir, "examples")))
	out, err := output(shell, "")
	must(t, err)
	t.Log(out)
	return "\n" + out
}

func undoWithKubectl(t *testing.T, args ...string) {
	undo(t, func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "", args...)
		return err
	})
}

// The lab has Ballast already, so the pages' first steps are left to TestReleaseFiles and the tests of package images.
func TestManualGettingStarted(t *testing.T) {
	script := manualCommands(t, "docs/getting-started.md", "Start Kafka")
	readme, err := os.ReadFile(filepath.Join(kube.Lab.Source, "README.md"))
	must(t, err)
	firstExample := regexp.MustCompile("(?s)kubectl create namespace quickstart\n[^`]*").FindString(string(readme))
	if firstExample == "" || !strings.HasPrefix(script, firstExample) {
		t.Errorf("the README's example is not how the page begins:\n%s", firstExample)
	}

	// As on kind: one node, in no zone.
	undoWithKubectl(t, "uncordon", "node-2", "node-3")
	undoWithKubectl(t, "label", "node", "node-1", "--overwrite", "topology.kubernetes.io/zone=zone-a")
	undoWithKubectl(t, "delete", "namespace", "quickstart", "--ignore-not-found")
	kubectl(t, "cordon", "node-2", "node-3")
	kubectl(t, "label", "node", "node-1", "topology.kubernetes.io/zone-")

	if out := followManual(t, script); strings.Count(out, "\nhello\n") != 2 {
		t.Error("the message was not read both before and after the restart")
	}
}

func TestManualClients(t *testing.T) {
	t.Parallel()
	undoWithKubectl(t, "delete", "namespace", "secure", "--ignore-not-found")
	out := followManual(t, manualCommands(t, "docs/clients.md", "Make a cluster and its users"))
	if inside, outside := strings.Count(out, "\nfrom inside\n"), strings.Count(out, "\nfrom outside\n"); inside != 3 || outside != 1 {
		t.Errorf("the two messages were read %d and %d times; want the first by all three clients, and the second by the last", inside, outside)
	}
}

func TestManualProductionChecks(t *testing.T) {
	c := shared(t)
	run := record(t, c)
	out := followManual(t, manualCommands(t, "docs/production.md", "Check a running cluster"))
	expect(t, contains(out, "\nReady", "zone-c", "would be stopped"))
	verify(t, c, run)
}
