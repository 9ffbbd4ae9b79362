// Package lab runs a real three-node Kubernetes on one machine, without Docker. Each node is a set of namespaces with
// its own kubelet, containerd and kube-proxy. The network between them has no route out, and lives only as long as
// the lab's processes do.
package lab

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// Gateway is the address of the API server, of DNS, and of any program that Exec starts.
	Gateway = "10.77.0.1"
	// Domain is not cluster.local, so that nothing can come to depend on that.
	Domain = "ballast.test"
	// Namespace and Release are where Ballast is installed.
	Namespace = "ballast-system"
	Release   = "ballast"

	podRange      = "10.78.0.0/16"
	serviceRange  = "10.79.0.0/16"
	balancerRange = "10.80.0.0/16"
	apiAddress    = Gateway + ":6443"
)

// Node is a node's number, from 1.
type Node int

// Nodes are all of the lab's nodes.
var Nodes = []Node{1, 2, 3}

// Name is the node's name in Kubernetes.
func (n Node) Name() string { return fmt.Sprintf("node-%d", n) }

// Address is the node's IP address.
func (n Node) Address() string { return fmt.Sprintf("10.77.0.%d", 10+n) }

// Zone is the node's topology.kubernetes.io/zone; each node has its own.
func (n Node) Zone() string { return fmt.Sprintf("zone-%c", 'a'+rune(n)-1) }

func (n Node) podRange() string { return fmt.Sprintf("10.78.%d.0/24", n) }

// Lab is the lab whose state is in one folder. It may or may not be running.
type Lab struct {
	// Dir holds all state.
	Dir string
	// Source is the root of the clone to build from.
	Source string
	// Progress gets a line for each slow step.
	Progress io.Writer
}

// Open finds the clone from the working directory, and the lab from LAB_DIR or else in the clone's .lab.
func Open() (*Lab, error) {
	source, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	for !exists(filepath.Join(source, "go.work")) {
		if source == filepath.Dir(source) {
			return nil, errors.New("run this inside a clone of Ballast")
		}
		source = filepath.Dir(source)
	}
	dir := os.Getenv("LAB_DIR")
	if dir == "" {
		dir = filepath.Join(source, ".lab")
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	for _, hidden := range []string{"/run/", "/var/lib/", "/var/log/"} {
		if strings.HasPrefix(dir, hidden) {
			return nil, fmt.Errorf("each node has its own %s, so the lab cannot keep its state in %s: set LAB_DIR", hidden, dir)
		}
	}
	return &Lab{Dir: dir, Source: source, Progress: os.Stdout}, nil
}

// Path is a file in the lab's folder.
func (l *Lab) Path(elem ...string) string {
	return filepath.Join(append([]string{l.Dir}, elem...)...)
}

// Kubeconfig is the administrator's kubeconfig for programs inside the lab's network.
func (l *Lab) Kubeconfig() string { return l.Path("super-admin.conf") }

// AuditLog is the API server's record of every write, one JSON event to a line.
func (l *Lab) AuditLog() string { return l.Path("logs", "audit.log") }

// step reports a piece of work, and how long it took.
func (l *Lab) step(what string, work func() error) error {
	began := time.Now()
	_, _ = fmt.Fprintf(l.Progress, "%s ... ", what)
	if err := work(); err != nil {
		_, _ = fmt.Fprintln(l.Progress, "failed")
		return err
	}
	_, _ = fmt.Fprintf(l.Progress, "%.0fs\n", time.Since(began).Seconds())
	return nil
}

func (l *Lab) write(name, content string) error {
	if err := os.MkdirAll(filepath.Dir(l.Path(name)), 0o755); err != nil {
		return err
	}
	return os.WriteFile(l.Path(name), []byte(content), 0o644)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
