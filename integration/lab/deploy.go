package lab

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ballast-kafka/ballast/integration/images"
)

// imageTag never changes: a new tag would restart all three services when only one of them differs.
const imageTag = "lab"

// Deploy builds the clone and makes it what runs in the lab. It restarts only the services whose programs changed.
func (l *Lab) Deploy(ctx context.Context) error {
	unlock, err := l.lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := l.Build(ctx); err != nil {
		return err
	}
	return l.Install(ctx)
}

// Build is Deploy without the chart.
func (l *Lab) Build(ctx context.Context) error {
	err := l.step("Building Ballast", func() error {
		// Go leaves alone a program that is current, whichever clone built it.
		if err := images.Compile(ctx, l.Source, l.Path("build"), "./cluster-operator/cmd/kubectl-ballast"); err != nil {
			return err
		}
		if exists(l.Path("bin", "kubectl-ballast")) {
			return nil
		}
		return os.Symlink(l.Path("build", "kubectl-ballast"), l.Path("bin", "kubectl-ballast"))
	})
	if err != nil {
		return err
	}
	for _, service := range images.Services {
		if err := l.loadService(ctx, service); err != nil {
			return err
		}
	}
	return nil
}

// loadService gives the nodes a service's image if it is new, and replaces the pods that run the old one.
func (l *Lab) loadService(ctx context.Context, service images.Service) error {
	files, err := service.Files(ctx, l.Path("build"))
	if err != nil {
		return err
	}
	sum, err := images.Fingerprint(files)
	if err != nil {
		return err
	}
	return l.once(service.Name, func() string { return sum }, "Loading "+service.Repository(), func() error {
		image, err := service.Image(files)
		if err != nil {
			return err
		}
		archive := l.Path("build", service.Name+".tar")
		if err := images.Save(archive, service.Repository()+":"+imageTag, image); err != nil {
			return err
		}
		if err := l.Load(ctx, archive); err != nil {
			return err
		}
		return run(l.inNetwork(ctx, "kubectl", "delete", "pods", "-n", Namespace, "-l", "app.kubernetes.io/component="+service.Name))
	})
}

// Install installs or upgrades the chart, watching all namespaces unless helmFlags say otherwise, and waits until only
// the new pods run. Values from earlier calls do not carry over.
func (l *Lab) Install(ctx context.Context, helmFlags ...string) error {
	chart := filepath.Join(l.Source, "charts", "ballast")
	args := []string{"helm", "upgrade", Release, chart, "--install",
		"--namespace", Namespace, "--create-namespace", "--reset-values", "--force-conflicts", "--history-max", "2",
		"--set", "image.tag=" + imageTag, "--set", "image.pullPolicy=IfNotPresent", "--set", "watchAnyNamespace=true"}
	files, err := images.Tree(chart)
	if err != nil {
		return err
	}
	sum, err := images.Fingerprint(files)
	if err != nil {
		return err
	}
	// The release's own record is part of the fingerprint, as someone may have run helm by hand.
	fingerprint := func() string {
		records, _ := l.inNetwork(ctx, "kubectl", "get", "secrets", "-n", Namespace, "-l", "owner=helm",
			"-o", "jsonpath={.items[*].metadata.uid}").Output()
		return fmt.Sprint(sum, helmFlags, string(records))
	}
	err = l.once("chart", fingerprint, "Installing the chart", func() error { return run(l.inNetwork(ctx, append(args, helmFlags...)...)) })
	if err != nil {
		return err
	}
	return l.AwaitBallast(ctx)
}

// Uninstall removes the chart and every CRD.
func (l *Lab) Uninstall(ctx context.Context) error {
	if err := run(l.inNetwork(ctx, "helm", "uninstall", Release, "--namespace", Namespace, "--wait")); err != nil {
		return err
	}
	return run(l.inNetwork(ctx, "kubectl", "delete", "crd", "--all"))
}

// AwaitBallast waits until each service has all of its replicas, and no old ones.
func (l *Lab) AwaitBallast(ctx context.Context) error {
	return run(l.inNetwork(ctx, "kubectl", "rollout", "status", "deployment", "-n", Namespace, "--timeout", "3m"))
}

func (l *Lab) loadPause(ctx context.Context) error {
	image, err := images.Busybox()
	if err != nil {
		return err
	}
	if err := images.Save(l.Path("busybox.tar"), PauseImage, image); err != nil {
		return err
	}
	return l.Load(ctx, l.Path("busybox.tar"))
}

func (l *Lab) loadKafka(ctx context.Context, version string) error {
	kafka, err := images.NewKafka(version)
	if err != nil {
		return err
	}
	if !exists(kafka.Archive()) {
		if err := l.step("Building the Kafka "+version+" image", func() error { return kafka.Build(ctx) }); err != nil {
			return err
		}
	}
	return l.once("kafka-"+version, kafka.Archive, "Loading Kafka "+version, func() error { return l.Load(ctx, kafka.Archive()) })
}

// once does a step unless it last succeeded with the same fingerprint.
func (l *Lab) once(name string, fingerprint func() string, what string, work func() error) error {
	if last, _ := os.ReadFile(l.Path("loaded", name)); string(last) == fingerprint() {
		return nil
	}
	if err := l.step(what, work); err != nil {
		return err
	}
	return l.write("loaded/"+name, fingerprint())
}

// Load imports an image archive on every node.
func (l *Lab) Load(ctx context.Context, archive string) error {
	var group errgroup.Group
	for _, n := range Nodes {
		group.Go(func() error {
			file, err := os.Open(archive)
			if err != nil {
				return err
			}
			defer file.Close()
			cmd := l.OnNode(ctx, n, "ctr", "--namespace", "k8s.io", "images", "import", "-")
			cmd.Stdin = file
			return run(cmd)
		})
	}
	return group.Wait()
}

// KafkaTool is one of Kafka's own Java tools, by its class, as a command for this machine. To reach a cluster, the
// caller must be Inside.
func KafkaTool(ctx context.Context, version, class string, args ...string) (*exec.Cmd, error) {
	kafka, err := images.NewKafka(version)
	if err != nil {
		return nil, err
	}
	if !exists(kafka.Archive()) {
		return nil, fmt.Errorf("the lab has no Kafka %s: add it to KAFKA_VERSIONS", version)
	}
	if !strings.Contains(class, ".") {
		class = "org.apache.kafka.tools." + class
	}
	return kafka.Java(ctx, append([]string{class}, args...)...), nil
}
