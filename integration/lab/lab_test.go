package lab

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"testing"
)

func TestParseHierarchies(t *testing.T) {
	for text, want := range map[string][]hierarchy{
		"0::/user.slice/a:b.scope\n":    {{"", "/user.slice/a:b.scope"}},
		"1:name=systemd:/\n0::/shell\n": {{"", "/shell"}},
		"3:cpu,cpuacct:/\n2:memory:/job\n1:name=systemd:/\n0::/\n": {
			{"cpu,cpuacct", "/"}, {"memory", "/job"}, {"name=systemd", "/"},
		},
	} {
		if got := parseHierarchies(text); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestDownLeavesAFolderThatIsNotALab(t *testing.T) {
	l := &Lab{Dir: t.TempDir()}
	if err := l.write("thesis.txt", "years of work"); err != nil {
		t.Fatal(err)
	}
	if err := l.Down(t.Context()); err == nil || !exists(l.Path("thesis.txt")) {
		t.Errorf("got %v, and the file exists: %t", err, exists(l.Path("thesis.txt")))
	}
}

func TestDownEndsOnlyTheProcessesThatItRecorded(t *testing.T) {
	l := &Lab{Dir: t.TempDir()}
	if err := os.Mkdir(l.Path("logs"), 0o755); err != nil {
		t.Fatal(err)
	}
	ours, other := exec.CommandContext(t.Context(), "sleep", "600"), exec.CommandContext(t.Context(), "sleep", "600")
	if err := errors.Join(l.write(marker, ""), l.launch("ours", ours), other.Start()); err != nil {
		t.Fatal(err)
	}
	// As after a reboot: the recorded id now belongs to another process.
	if err := l.write("run/stale", fmt.Sprint(other.Process.Pid, " 1@another-boot")); err != nil {
		t.Fatal(err)
	}

	for range 2 {
		if err := l.Down(t.Context()); err != nil {
			t.Fatal(err)
		}
	}

	if identity(ours.Process.Pid) != "" || identity(other.Process.Pid) == "" || exists(l.Dir) {
		t.Errorf("ours is %q, the other is %q, and the folder exists: %t", identity(ours.Process.Pid), identity(other.Process.Pid), exists(l.Dir))
	}
}

func TestProcessesDoNotInheritTheCallersLock(t *testing.T) {
	l := &Lab{Dir: t.TempDir()}
	lock, err := syscall.Open(l.Path("lock"), syscall.O_CREAT|syscall.O_RDWR, 0o600) // Left open across exec, as by flock(1).
	err = errors.Join(err, syscall.Flock(lock, syscall.LOCK_EX), os.Mkdir(l.Path("logs"), 0o755),
		l.launch("daemon", exec.CommandContext(t.Context(), "sleep", "600")), syscall.Close(lock))
	if err != nil {
		t.Fatal(err)
	}
	again, err := os.Open(l.Path("lock"))
	if err != nil {
		t.Fatal(err)
	}
	defer again.Close()
	if err := syscall.Flock(int(again.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		t.Errorf("the lock is still held: %v", err)
	}
}
