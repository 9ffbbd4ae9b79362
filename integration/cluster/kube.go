// Package cluster drives Kubernetes and Kafka in the lab as a user would, for the demo and the scenarios.
package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/api"
)

// Patience is how long any one wait lasts. It only bounds a failure, so it is long enough for a busy machine.
const Patience = 4 * time.Minute

// Kube is the lab's Kubernetes, as its administrator.
type Kube struct {
	client.WithWatch
	Lab *lab.Lab
}

// Connect works only in a program that "lab exec" started.
func Connect() (*Kube, error) {
	if !lab.Inside() {
		return nil, errors.New("this runs inside the lab's network: use make demo, make e2e or bin/lab exec")
	}
	l, err := lab.Open()
	if err != nil {
		return nil, err
	}
	l.Progress = io.Discard
	config, err := clientcmd.BuildConfigFromFlags("", l.Kubeconfig())
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	log.SetLogger(logr.Discard())
	version, err := api.Version(context.Background(), config)
	if err != nil {
		return nil, err
	}
	api.Speak(version)
	c, err := client.NewWithWatch(config, client.Options{Scheme: api.NewScheme()})
	return &Kube{c, l}, err
}

// FromCache starts a watch with what the API server has now. Otherwise it waits for a write, as the lab's etcd cannot tell
// it that there has been none.
func FromCache() client.ListOption {
	return &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}}
}

// Kubectl runs kubectl and returns its standard output. The error holds what it wrote to standard error.
func Kubectl(ctx context.Context, stdin string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "kubectl", args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w\n%s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out), err
}

// Eventually returns nil once try does, or else try's last error when Patience runs out.
func Eventually(ctx context.Context, try func() error) error {
	return Poll(ctx, 300*time.Millisecond, try)
}

// Poll is Eventually with a pause of the caller's choosing.
func Poll(ctx context.Context, pause time.Duration, try func() error) error {
	return Within(ctx, Patience, pause, try)
}

// Within is Poll with a limit of the caller's choosing.
func Within(ctx context.Context, limit, pause time.Duration, try func() error) error {
	deadline := time.After(limit)
	for {
		err := try()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-deadline:
			return fmt.Errorf("still, after %s: %w", limit, err)
		case <-time.After(pause):
		}
	}
}

// Command is a program that runs in the background.
type Command struct {
	mutex  sync.Mutex
	output bytes.Buffer
	done   chan struct{}
	took   time.Duration
	err    error
}

// Start runs a program until it ends, or ctx does.
func Start(ctx context.Context, program string, args ...string) *Command {
	c := &Command{done: make(chan struct{})}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = c, c, time.Second
	go func() {
		defer close(c.done)
		began := time.Now()
		err := cmd.Run()
		c.took = time.Since(began)
		if err != nil {
			c.err = fmt.Errorf("%s %s: %w\n%s", program, strings.Join(args, " "), err, c.Output())
		}
	}()
	return c
}

// StartDrain runs the one kubectl drain that Ballast promises will finish.
func StartDrain(ctx context.Context, node string, flags ...string) *Command {
	args := []string{"drain", node, "--ignore-daemonsets", "--delete-emptydir-data", "--timeout=" + Patience.String()}
	return Start(ctx, "kubectl", append(args, flags...)...)
}

func (c *Command) Write(p []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.output.Write(p)
}

// Output is all that the program has written so far.
func (c *Command) Output() string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.output.String()
}

// Done is closed when the program has ended.
func (c *Command) Done() <-chan struct{} { return c.done }

// Wait returns how long the program ran, and an error with its output unless it exited 0.
func (c *Command) Wait() (time.Duration, error) {
	<-c.done
	return c.took, c.err
}
