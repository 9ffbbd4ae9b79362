package images

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Busybox is a shell and its tools. Left alone it sleeps, so it also serves as the pause image.
func Busybox() (v1.Image, error) {
	root, err := os.MkdirTemp("", "busybox")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(root)
	if err := installBusybox(root); err != nil {
		return nil, err
	}
	files, err := Tree(root)
	if err != nil {
		return nil, err
	}
	return assemble(files, architecture(), v1.Config{Cmd: []string{"sleep", "2147483647"}, Env: []string{"PATH=/bin"}})
}

func installBusybox(root string) error {
	program, err := exec.LookPath("busybox")
	if err != nil {
		return err
	}
	applets, err := output(exec.Command(program, "--list"))
	if err != nil {
		return err
	}
	err = copyFile(program, filepath.Join(root, "bin", "busybox"))
	for applet := range strings.FieldsSeq(applets) {
		if applet != "busybox" {
			err = errors.Join(err, os.Symlink("busybox", filepath.Join(root, "bin", applet)))
		}
	}
	return err
}

func copyFile(from, to string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o755)
}
