// Package released builds the last release of Ballast from git history, for the scenario that upgrades from it.
package released

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ballast-kafka/ballast/integration/lab"
)

const (
	commit = "a0e4367fa275673ee9f9bb936c6ab4f98a435b05"
	// Tag is that of the release's images.
	Tag = "a0e4367"
)

// Release is a built release.
type Release struct {
	// Dir holds its source, with the images in dist and the plugin in bin.
	Dir string
}

// Build returns the release from the cache, and first builds it from the clone's history if it is not there.
func Build(ctx context.Context, clone string) (Release, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return Release{}, err
	}
	cache = filepath.Join(cache, "ballast")
	release := Release{filepath.Join(cache, "release-"+Tag+"-"+runtime.GOARCH)}
	if release.built() {
		return release, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return Release{}, err
	}
	dir, err := os.MkdirTemp(cache, "release-part-")
	if err != nil {
		return Release{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := extract(ctx, clone, dir); err != nil {
		return Release{}, err
	}
	if err := compile(ctx, dir); err != nil {
		return Release{}, err
	}
	// Clones share the cache, and another may have finished first.
	if err := os.Rename(dir, release.Dir); err != nil && !release.built() {
		return Release{}, err
	}
	return release, nil
}

func (r Release) built() bool {
	_, err := os.Stat(r.Plugin())
	return err == nil
}

func extract(ctx context.Context, clone, dir string) error {
	if err := run(ctx, clone, "git", "archive", "--output", filepath.Join(dir, "source.tar"), commit); err != nil {
		return fmt.Errorf("release %s is built from git history: use a full clone, or run git fetch --unshallow: %w", Tag, err)
	}
	return run(ctx, dir, "tar", "-xf", "source.tar")
}

// compile uses the release's own Makefile, and gives the plugin the same flags, so that Go's cache serves both.
func compile(ctx context.Context, dir string) error {
	for _, command := range [][]string{
		{"make", "images", "TAG=" + Tag, "REGISTRY="},
		{"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", "bin/", "./roller/cmd/kubectl-ballast"},
	} {
		if err := run(ctx, dir, command...); err != nil {
			if lab.Inside() {
				return fmt.Errorf("building release %s in the lab's network, where nothing can be downloaded; "+
					"run go run ./integration/released/build first: %w", Tag, err)
			}
			return fmt.Errorf("building release %s: %w", Tag, err)
		}
	}
	return os.RemoveAll(filepath.Join(dir, "dist", "programs"))
}

func run(ctx context.Context, dir string, command ...string) error {
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	// MAKEFLAGS would pass on the variables of the make that runs the scenarios.
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CGO_ENABLED=0", "MAKEFLAGS=")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, out)
	}
	return nil
}

// Plugin is the path of the release's kubectl-ballast.
func (r Release) Plugin() string { return filepath.Join(r.Dir, "bin", "kubectl-ballast") }

// Install gives the lab's nodes the release's images, and installs its chart and CRDs. It serves only these
// namespaces, which must exist: nothing promises that a release can read what a later version has stored elsewhere.
func (r Release) Install(ctx context.Context, l *lab.Lab, namespaces ...string) error {
	archives, err := filepath.Glob(filepath.Join(r.Dir, "dist", "*.tar"))
	if err != nil {
		return err
	}
	for _, archive := range archives {
		if err := l.Load(ctx, archive); err != nil {
			return err
		}
	}
	fromRelease := *l
	fromRelease.Source = r.Dir
	return fromRelease.Install(ctx, "--set-string", "image.tag="+Tag,
		"--set", "watchAnyNamespace=false", "--set", "watchNamespaces={"+strings.Join(namespaces, ",")+"}")
}
