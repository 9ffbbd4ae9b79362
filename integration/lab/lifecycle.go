package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ballast-kafka/ballast/integration/images"
)

const (
	// marker is in every folder that the lab made. Down deletes no other.
	marker = ".ballast-lab"
	// program is a link to the command that started the lab, with which any other can start a node again.
	program = "program"
)

// Running reports whether the lab started in full and still has all of its processes.
func (l *Lab) Running() bool {
	names := []string{"network", "forward", "etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "coredns"}
	for _, n := range Nodes {
		names = append(names, n.Name())
	}
	for _, name := range names {
		if l.pid(name) == 0 {
			return false
		}
	}
	return exists(l.Path("env"))
}

// Start brings up Kubernetes, unless it is running, and gives its nodes these versions of Kafka.
func (l *Lab) Start(ctx context.Context, kafkaVersions []string) error {
	if !l.Running() {
		if err := l.Down(ctx); err != nil {
			return err
		}
		if err := l.step("Starting Kubernetes", func() error { return l.boot(ctx) }); err != nil {
			return fmt.Errorf("%w\nThe logs are in %s", err, l.Path("logs"))
		}
	}
	unlock, err := l.lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := l.startCloud(ctx); err != nil {
		return err
	}
	if err := images.FetchPlugins(ctx); err != nil {
		return err
	}
	for _, version := range kafkaVersions {
		if err := l.loadKafka(ctx, version); err != nil {
			return err
		}
	}
	return nil
}

// lock makes the clones that share a lab take turns at changing it.
func (l *Lab) lock() (unlock func(), err error) {
	file, err := os.Open(l.Path(marker))
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return func() { _ = file.Close() }, nil
}

func (l *Lab) boot(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:"+cmp.Or(os.Getenv("LAB_PORT"), "16443"))
	if err != nil {
		return fmt.Errorf("another lab may be running; stop it, or set LAB_PORT: %w", err)
	}
	defer listener.Close()
	self, err := os.Executable()
	err = errors.Join(err, l.write(marker, ""), os.Mkdir(l.Path("logs"), 0o755), os.Mkdir(l.Path("bin"), 0o755), os.Symlink(self, l.Path(program)))
	if err != nil {
		return err
	}
	if err := l.startNetwork(ctx); err != nil {
		return err
	}
	if err := l.startForward(listener.(*net.TCPListener)); err != nil {
		return err
	}
	if err := l.startControlPlane(ctx); err != nil {
		return err
	}
	for _, n := range Nodes {
		if err := l.startNode(ctx, n); err != nil {
			return err
		}
	}
	if err := l.loadPause(ctx); err != nil {
		return err
	}
	for _, n := range Nodes {
		ready := func() error {
			return run(l.inNetwork(ctx, "kubectl", "wait", "--for", "condition=Ready", "--timeout", "60s", "node/"+n.Name()))
		}
		if err := poll(ctx, 3*time.Minute, ready); err != nil {
			return err
		}
	}
	return l.writeEnv(listener.Addr().String())
}

// startCloud starts this binary as the provisioner of volumes and load balancers, unless that is running.
func (l *Lab) startCloud(ctx context.Context) error {
	if l.pid("cloud") != 0 {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	return l.launch("cloud", l.inNetwork(context.WithoutCancel(ctx), self, "cloud", l.Kubeconfig(), l.Path("volumes"), balancerRange))
}

// Down ends the lab's processes and deletes its cgroups and its folder. It works on any remains, and on none.
func (l *Lab) Down(ctx context.Context) error {
	if entries, _ := os.ReadDir(l.Dir); len(entries) == 0 {
		return nil
	}
	if !exists(l.Path(marker)) {
		return fmt.Errorf("%s holds files that are not a lab's: set LAB_DIR to an empty folder", l.Dir)
	}
	records, _ := os.ReadDir(l.Path("run"))
	var group errgroup.Group
	for _, record := range records {
		group.Go(func() error { return l.kill(ctx, record.Name()) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	if err := l.removeCgroups(ctx, ""); err != nil {
		return err
	}
	return os.RemoveAll(l.Dir)
}

// Keep writes a file into the folder of a lab that is down. It lasts until the lab is next started or stopped.
func (l *Lab) Keep(name, content string) error {
	return errors.Join(l.write(marker, ""), l.write(name, content))
}

// writeEnv makes what a user's shell needs: the tools, and a kubeconfig for the forwarded port.
func (l *Lab) writeEnv(forwarded string) error {
	for _, tool := range []string{"kubectl", "helm", "grpcurl"} {
		path, err := exec.LookPath(tool)
		if err != nil {
			return err
		}
		if err := os.Symlink(path, l.Path("bin", tool)); err != nil {
			return err
		}
	}
	inside, err := os.ReadFile(l.Kubeconfig())
	if err != nil {
		return err
	}
	if err := os.WriteFile(l.Path("kubeconfig"), []byte(strings.ReplaceAll(string(inside), apiAddress, forwarded)), 0o600); err != nil {
		return err
	}
	// After "sudo make lab-up", it is the user's shell that needs the kubeconfig.
	if user := os.Getenv("SUDO_UID"); user != "" {
		if err := run(exec.Command("chown", user, l.Path("kubeconfig"))); err != nil {
			return err
		}
	}
	quoted := "'" + strings.ReplaceAll(l.Dir, "'", `'\''`) + "'"
	return l.write("env", "export LAB_DIR="+quoted+`
export KUBECONFIG="$LAB_DIR/kubeconfig"
export PATH="$LAB_DIR/bin:$PATH"
`)
}
