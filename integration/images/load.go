package images

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
)

// loader is the command that gives a local cluster's nodes an archive.
func (r Release) loader(archive string) ([]string, error) {
	named := func(flag string, command ...string) []string {
		if r.Cluster == "" {
			return command
		}
		return append(command, flag+"="+r.Cluster)
	}
	switch r.Load {
	case "kind":
		return named("--name", "kind", "load", "image-archive", archive), nil
	case "minikube":
		return named("--profile", "minikube", "image", "load", archive), nil
	case "k3d":
		return named("--cluster", "k3d", "image", "import", archive), nil
	case "k3s":
		if r.Cluster != "" {
			return nil, errors.New("k3s is loaded on this machine alone, and takes no cluster's name")
		}
		return []string{"k3s", "ctr", "--namespace", "k8s.io", "images", "import", archive}, nil
	}
	return nil, fmt.Errorf("cannot load images into %q: choose kind, minikube, k3s or k3d", r.Load)
}

func (r Release) findLoader() error {
	if _, err := r.loader(""); err != nil {
		return err
	}
	if _, err := exec.LookPath(r.Load); err != nil {
		return fmt.Errorf("loading images into %s: %w", r.Load, err)
	}
	return nil
}

func (r Release) load(ctx context.Context, archive string) error {
	command, err := r.loader(archive)
	if err != nil {
		return err
	}
	// The socket of k3s's containerd is root's, and sudo may have a shorter PATH.
	if r.Load == "k3s" && os.Geteuid() != 0 {
		if command[0], err = exec.LookPath("k3s"); err != nil {
			return err
		}
		command = append([]string{"sudo"}, command...)
	}
	_, err = output(exec.CommandContext(ctx, command[0], command[1:]...))
	return err
}
