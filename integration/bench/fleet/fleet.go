// Package fleet runs the real operator and roller with 100 clusters, against a real API server. The nodes and the
// brokers are simulated, and act at once. It all happens in a network namespace of its own, which has only loopback.
package fleet

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	clusters    = 100
	unreachable = 10
	name        = "k"
)

// Command is the argument with which Measure runs this program again. Its main must then call Inside.
const Command = "fleet"

var podNames = []string{"k-broker-0", "k-broker-1", "k-broker-2", "k-controller-3", "k-controller-4", "k-controller-5"}

func namespace(i int) string { return fmt.Sprint("team-", i) }

// Result is one round.
type Result struct {
	// Ready is from the first Kafka's creation until all are Ready.
	Ready time.Duration
	// Reaction is from a change of spec to the first pod terminating. ReactionBeside is with some clusters unreachable.
	Reaction, ReactionBeside time.Duration
	OperatorMiB, RollerMiB   float64
}

// Measure runs one round with the programs that the lab built. The operator's CPU profile is left in dist/.
func Measure(ctx context.Context, l *lab.Lab) (result Result, _ error) {
	dir, err := os.MkdirTemp("", "ballast-fleet-")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(dir)
	hosts := []string{"127.0.0.1 localhost"}
	for i := range clusters {
		for _, pod := range podNames {
			hosts = append(hosts, "127.0.0.1 "+names.PodHost(namespace(i), name, pod))
		}
	}
	self, err := os.Executable()
	if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "hosts"), []byte(strings.Join(hosts, "\n")+"\n"), 0o644)); err != nil {
		return result, err
	}
	const enter = `ip link set lo up && mount --bind "$0/hosts" /etc/hosts && exec "$@" "$0"`
	// With a process namespace too, nothing that it starts can outlive it.
	child := exec.CommandContext(ctx, "unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-c", enter, dir, self, Command)
	child.Stderr = os.Stderr
	out, err := child.Output()
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal(out, &result)
}

// Inside is the round itself, which it prints for Measure. Its scratch files go in dir.
func Inside(ctx context.Context, dir string) error {
	if os.Getpid() != 1 {
		return errors.New("the fleet runs only in the namespaces that make bench gives it")
	}
	l, err := lab.Open()
	if err != nil {
		return err
	}
	var result Result
	if err := runBallast(ctx, l, dir, &result); err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(result)
}
