package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"time"
)

// PauseImage is on every node, and sleeps.
const PauseImage = "lab.invalid/busybox:1"

const containerdConfig = `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt"]
[plugins."io.containerd.grpc.v1.cri"]
  sandbox_image = "` + PauseImage + `"
  # Root may lack CAP_SYS_RESOURCE, as it does in many sandboxes.
  restrict_oom_score_adj = true
  disable_apparmor = true
  disable_hugetlb_controller = true
  cni = {bin_dir = "/usr/lib/cni", conf_dir = "/var/lib/lab/cni"}
`

const kubeletConfig = `apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupDriver: cgroupfs
clusterDNS: [` + Gateway + `]
clusterDomain: ` + Domain + `
resolvConf: ""
failSwapOn: false
volumePluginDir: /var/lib/lab/flex
# Images cannot be pulled again, and the disk is the whole machine's.
imageGCHighThresholdPercent: 100
evictionHard: {imagefs.available: 0%, nodefs.available: 0%}
# Changed Secrets and ConfigMaps reach pods this soon.
syncFrequency: 5s
`

// startNode starts a node's first process, which waits until it has its cgroups and its network.
func (l *Lab) startNode(ctx context.Context, n Node) error {
	settings := n.Name() + "/lib/lab/"
	err := errors.Join(
		l.write(settings+"containerd.toml", containerdConfig),
		l.write(settings+"kubelet.yaml", kubeletConfig),
		l.write(settings+"cni/pods.conflist", fmt.Sprintf(`{"name": "pods", "cniVersion": "0.4.0", "plugins": [
  {"type": "ptp", "ipam": {"type": "host-local", "routes": [{"dst": "0.0.0.0/0"}], "subnet": %q}}]}`, n.podRange())),
		os.MkdirAll(l.Path(n.Name(), "log"), 0o755))
	if err != nil {
		return err
	}
	cmd := exec.Command(l.Path(program), "node", fmt.Sprint(int(n)))
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWNS | syscall.CLONE_NEWPID | syscall.CLONE_NEWUTS | syscall.CLONE_NEWIPC,
	}
	proceed, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	defer proceed.Close()
	if err := l.launch(n.Name(), cmd); err != nil {
		return err
	}
	if err := l.enterCgroups(ctx, n, cmd.Process.Pid); err != nil {
		return err
	}
	if err := l.connect(ctx, n); err != nil {
		return err
	}
	if _, err := proceed.Write([]byte{'\n'}); err != nil {
		return err
	}
	ready := fmt.Sprintf("/proc/%d/root/run/lab-ready", cmd.Process.Pid)
	return poll(ctx, time.Minute, func() error {
		if !exists(ready) {
			return fmt.Errorf("containerd did not start on %s", n.Name())
		}
		return nil
	})
}
