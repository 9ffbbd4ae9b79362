package main

import (
	"errors"
	"io"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/ballast-kafka/ballast/services/crash"
)

// keptOutput is how much of the end of the output is searched for the cause of a failure.
const keptOutput = 256 << 10

// tail passes output on, and keeps at least its last keptOutput bytes.
type tail struct {
	out  io.Writer
	kept []byte
}

func (t *tail) Write(p []byte) (int, error) {
	if t.kept = append(t.kept, p...); len(t.kept) > 2*keptOutput {
		t.kept = append(t.kept[:0], t.kept[len(t.kept)-keptOutput:]...)
	}
	_, _ = t.out.Write(p) // Kafka must not stop for a log that cannot be written.
	return len(p), nil
}

// supervise runs a command to its end, passes signals on to it, and returns its exit code. If it fails by itself, the
// cause is written to the report. The kubelet would otherwise report the last 2 KiB of the log, which hold only the end
// of a stack trace, or of the shutdown that followed it.
func supervise(command *exec.Cmd, out io.Writer, report string) (int, error) {
	signals := make(chan os.Signal, 4)
	signal.Notify(signals, syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT)
	defer signal.Stop(signals)
	output := &tail{out: out}
	command.Stdout, command.Stderr, command.WaitDelay = output, output, time.Second
	if err := command.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for stopped := false; ; {
		select {
		case s := <-signals:
			stopped = stopped || s != syscall.SIGQUIT // That one only asks Java for a thread dump.
			_ = command.Process.Signal(s)             // It may just have ended.
		case err := <-ended:
			if command.ProcessState == nil {
				return 0, err
			}
			code := command.ProcessState.ExitCode()
			if status, ok := command.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
				code = 128 + int(status.Signal())
			}
			// An earlier error in the log is not why a process was stopped or killed.
			if code != 0 && !stopped && code != 128+int(syscall.SIGKILL) {
				if err := os.WriteFile(report, []byte(crash.Cause(string(output.kept))), 0o644); err != nil {
					log.Printf("reporting the cause: %v", err)
				}
			}
			return code, nil
		}
	}
}

// empty removes what earlier runs left in a directory. Each unpacks its compression libraries under a new name, and a
// pod's volumes outlast its containers.
func empty(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
	}
	return err
}
