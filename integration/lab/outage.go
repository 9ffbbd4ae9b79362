package lab

import (
	"cmp"
	"context"
	"errors"
	"os"
)

// RestartAPIServer kills the API server, and returns once a new one is ready.
func (l *Lab) RestartAPIServer(ctx context.Context) error {
	if err := l.kill(ctx, "kube-apiserver"); err != nil {
		return err
	}
	return l.startAPIServer(ctx)
}

// PowerOff kills every process of a node, and lets none of them close a connection. Its disk stays, and so does what
// was only in the page cache, since the kernel is the machine's.
func (l *Lab) PowerOff(ctx context.Context, n Node) error {
	if err := errors.Join(run(l.inNetwork(ctx, "ip", "link", "delete", n.Name())), l.kill(ctx, n.Name())); err != nil {
		return err
	}
	return l.removeCgroups(ctx, n.Name())
}

// PowerOn starts a node that PowerOff stopped.
func (l *Lab) PowerOn(ctx context.Context, n Node) error { return l.startNode(ctx, n) }

// Hostname is the name of a node in Kubernetes: its own, unless it has been given another.
func (l *Lab) Hostname(n Node) string {
	name, _ := os.ReadFile(l.Path(n.Name(), "hostname"))
	return cmp.Or(string(name), n.Name())
}

// Rename has a node that is off come back as another Kubernetes node, which can mount none of the old one's local volumes.
func (l *Lab) Rename(n Node, name string) error { return l.write(n.Name()+"/hostname", name) }

// Plug connects a running node to the lab's network, or cuts it off.
func (l *Lab) Plug(ctx context.Context, n Node, connected bool) error {
	state := "down"
	if connected {
		state = "up"
	}
	return run(l.inNetwork(ctx, "ip", "link", "set", n.Name(), state))
}

// RefuseWebhooks has the API server's connections to Ballast's webhooks fail, or work again.
func (l *Lab) RefuseWebhooks(ctx context.Context, refused bool) error {
	verb := "-D"
	if refused {
		verb = "-I"
	}
	return run(l.inNetwork(ctx, "iptables", "-w", verb, "OUTPUT", "-d", podRange, "-p", "tcp", "--dport", "8443", "-j", "REJECT", "--reject-with", "tcp-reset"))
}
