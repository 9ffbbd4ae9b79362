package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestTheCauseIsReportedHoweverMuchFollowsIt(t *testing.T) {
	const noise = `i=0; while [ $i -lt 9000 ]; do echo "12:00 INFO shutting down something, and saying so at some length"; i=$((i+1)); done; `
	const failure = `echo 12:00 ERROR fatal; echo "java.io.IOException: disk full" >&2; printf '\tat a.b(C.java:1)\n%.0s' $(seq 500); `
	for script, want := range map[string]struct {
		code  int
		cause string
	}{
		noise + failure + "echo 12:00 INFO stopped; exit 3": {3, "java.io.IOException: disk full"},
		failure + "kill -ABRT $$":                           {134, "java.io.IOException: disk full"},
		failure + "kill -KILL $$":                           {137, ""},
		failure:                                             {0, ""},
	} {
		var out strings.Builder
		report := filepath.Join(t.TempDir(), "report")
		code, err := supervise(exec.Command("sh", "-c", "ulimit -c 0; "+script), &out, report)
		if cause, _ := os.ReadFile(report); err != nil || code != want.code || string(cause) != want.cause || strings.Count(out.String(), "\tat ") != 500 {
			t.Errorf("...%s: got %d, %q, %v", script[len(script)-20:], code, cause, err)
		}
	}
}

func TestASignalReachesTheNode(t *testing.T) {
	reader, writer := io.Pipe()
	go func() {
		_, _ = bufio.NewReader(reader).ReadString('\n')
		_ = syscall.Kill(os.Getpid(), syscall.SIGTERM)
		_, _ = io.Copy(io.Discard, reader)
	}()
	report := filepath.Join(t.TempDir(), "report")
	code, err := supervise(exec.Command("sh", "-c", `trap 'exit 7' TERM; echo ERROR long ago; while :; do sleep 0.01; done`), writer, report)
	if _, missing := os.Stat(report); code != 7 || err != nil || missing == nil {
		t.Errorf("got %d and %v; the report: %v", code, err, missing)
	}
}

func TestEmptyFollowsNoLink(t *testing.T) {
	scratch, data := t.TempDir(), t.TempDir()
	for _, err := range []error{
		os.MkdirAll(filepath.Join(scratch, "hsperfdata", "1"), 0o700), os.WriteFile(filepath.Join(scratch, ".snappy.so"), nil, 0o400),
		os.WriteFile(filepath.Join(data, "log"), nil, 0o600), os.Symlink(data, filepath.Join(scratch, "link")), empty(scratch),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	left, _ := os.ReadDir(scratch)
	if kept, _ := os.ReadDir(data); len(left) > 0 || len(kept) != 1 {
		t.Errorf("left %v, and of the data %v", left, kept)
	}
}
