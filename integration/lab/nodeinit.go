package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

// RunNode is a node's process 1. When it ends, so do the node's processes and mounts. It returns only on failure.
func (l *Lab) RunNode(n Node) error {
	if os.Getpid() != 1 {
		return errors.New("a node runs only in the namespaces that the lab makes for it")
	}
	if _, err := io.ReadFull(os.Stdin, make([]byte, 1)); err != nil {
		return fmt.Errorf("waiting for the network: %w", err)
	}
	// The cgroup namespace belongs to this thread, and so to the processes that it starts.
	runtime.LockOSThread()
	for _, prepare := range []func() error{
		func() error { return syscall.Unshare(syscall.CLONE_NEWCGROUP) },
		func() error { return syscall.Sethostname([]byte(l.Hostname(n))) },
		func() error { return l.mountNode(n) },
		mountCgroups,
		isolateSettings,
		func() error { return mount("", "/", "", syscall.MS_REC|syscall.MS_SHARED, "") },
		func() error { return l.startAgents(n) },
	} {
		if err := prepare(); err != nil {
			return err
		}
	}
	for {
		if _, err := syscall.Wait4(-1, nil, 0, nil); err != nil && !errors.Is(err, syscall.EINTR) {
			return fmt.Errorf("all of the node's processes have ended: %w", err)
		}
	}
}

func (l *Lab) mountNode(n Node) error {
	// Nothing else may be mounted unless this holds: it keeps the mounts from the machine.
	if err := mount("", "/", "", syscall.MS_REC|syscall.MS_PRIVATE, ""); err != nil {
		return err
	}
	return errors.Join(
		mount("proc", "/proc", "proc", 0, ""),
		mount("sysfs", "/sys", "sysfs", 0, ""),
		mount("tmpfs", "/run", "tmpfs", 0, ""),
		mount(l.Path(n.Name(), "lib"), "/var/lib", "", syscall.MS_BIND, ""),
		mount(l.Path(n.Name(), "log"), "/var/log", "", syscall.MS_BIND, ""))
}

// isolateSettings sets the node's own network settings, and keeps the kubelet from the machine's. The kubelet will not
// start unless it can write some of those, so it is given ordinary files in their place.
func isolateSettings() error {
	for setting, value := range map[string]string{
		"ip_forward": "1", "conf/all/send_redirects": "0", "conf/eth0/send_redirects": "0",
	} {
		if err := os.WriteFile("/proc/sys/net/ipv4/"+setting, []byte(value), 0o644); err != nil {
			return err
		}
	}
	for _, dir := range []string{"/proc/sys/kernel", "/proc/sys/vm"} {
		err := errors.Join(
			mount(dir, dir, "", syscall.MS_BIND, ""),
			mount("", dir, "", syscall.MS_BIND|syscall.MS_REMOUNT|syscall.MS_RDONLY, ""))
		if err != nil {
			return err
		}
	}
	for _, setting := range []string{
		"kernel/panic", "kernel/panic_on_oops", "kernel/keys/root_maxkeys", "kernel/keys/root_maxbytes",
		"vm/overcommit_memory", "vm/panic_on_oom",
	} {
		standIn := "/run/" + filepath.Base(setting)
		if err := os.WriteFile(standIn, []byte("0\n"), 0o644); err != nil {
			return err
		}
		if err := mount(standIn, "/proc/sys/"+setting, "", syscall.MS_BIND, ""); err != nil {
			return err
		}
	}
	return nil
}

func (l *Lab) startAgents(n Node) error {
	start := func(program string, args ...string) error {
		log, err := l.openLog(n.Name() + "-" + program)
		if err != nil {
			return err
		}
		defer log.Close()
		cmd := exec.Command(program, args...)
		cmd.Stdout, cmd.Stderr = log, log
		return cmd.Start()
	}
	if err := start("containerd", "--config=/var/lib/lab/containerd.toml", "--log-level=warn"); err != nil {
		return err
	}
	if err := poll(context.Background(), time.Minute, func() error { return run(exec.Command("ctr", "version")) }); err != nil {
		return err
	}
	return errors.Join(
		// The zeros keep kube-proxy from changing settings that the whole machine shares.
		start("kube-proxy", "--kubeconfig="+l.Kubeconfig(), "--proxy-mode=iptables", "--cluster-cidr="+podRange,
			"--iptables-min-sync-period=200ms", "--oom-score-adj=0", "--conntrack-max-per-core=0",
			"--conntrack-tcp-timeout-established=0", "--conntrack-tcp-timeout-close-wait=0"),
		start("kubelet", "--kubeconfig="+l.Kubeconfig(), "--config=/var/lib/lab/kubelet.yaml", "--node-ip="+n.Address(),
			"--node-labels=topology.kubernetes.io/zone="+n.Zone(), "--housekeeping-interval=50s"),
		os.WriteFile("/run/lab-ready", nil, 0o644))
}

func mount(source, target, kind string, flags uintptr, options string) error {
	if err := syscall.Mount(source, target, kind, flags, options); err != nil {
		return fmt.Errorf("mounting %s: %w", target, err)
	}
	return nil
}
