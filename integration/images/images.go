// Package images builds container images without a Docker daemon: Ballast's own, and Kafka's for the lab.
package images

import (
	"archive/tar"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// Files maps each path in an image to the file, folder or link on this machine that it is a copy of.
type Files map[string]string

// fileTime is the time of every file, so that the same input gives the same image.
var fileTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (f Files) writeTar(w io.Writer) error {
	archive := tar.NewWriter(w)
	for _, path := range slices.Sorted(maps.Keys(f)) {
		info, err := os.Lstat(f[path])
		if err != nil {
			return err
		}
		header := &tar.Header{Name: strings.TrimPrefix(path, "/"), ModTime: fileTime, Mode: 0o755}
		var content []byte
		switch {
		case info.IsDir():
			header.Typeflag = tar.TypeDir
			if info.Mode()&fs.ModeSticky != 0 {
				header.Mode = 0o1777
			}
		case info.Mode()&fs.ModeSymlink != 0:
			header.Typeflag = tar.TypeSymlink
			header.Linkname, err = os.Readlink(f[path])
		default:
			if info.Mode()&0o100 == 0 {
				header.Mode = 0o644
			}
			content, err = os.ReadFile(f[path])
			header.Size = int64(len(content))
		}
		if err != nil {
			return err
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		if _, err := archive.Write(content); err != nil {
			return err
		}
	}
	return archive.Close()
}

// Fingerprint changes when an image of these files would.
func Fingerprint(files Files) (string, error) {
	sum := sha256.New()
	err := files.writeTar(sum)
	return hex.EncodeToString(sum.Sum(nil)), err
}

// Tree is everything below a folder, with the folder as the image's root.
func Tree(root string) (Files, error) {
	files := Files{}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if path != root {
			files[strings.TrimPrefix(path, root)] = path
		}
		return err
	})
	return files, err
}

// assemble makes an image of one layer.
func assemble(files Files, arch string, config v1.Config) (v1.Image, error) {
	var content bytes.Buffer
	if err := files.writeTar(&content); err != nil {
		return nil, err
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content.Bytes())), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	base, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: arch, Config: config, RootFS: v1.RootFS{Type: "layers"},
	})
	if err != nil {
		return nil, err
	}
	return mutate.AppendLayers(base, layer)
}

func architecture() string {
	if arch := os.Getenv("GOARCH"); arch != "" {
		return arch
	}
	return runtime.GOARCH
}

// Save writes an archive that "docker load" and "ctr images import" read. It appears whole or not at all.
func Save(path, reference string, image v1.Image) error {
	tag, err := name.NewTag(reference)
	if err != nil {
		return err
	}
	if err := tarball.WriteToFile(path+".part", tag, image); err != nil {
		return err
	}
	return os.Rename(path+".part", path)
}

// Push sends an image to its registry, with the credentials of "docker login".
func Push(ctx context.Context, reference string, image v1.Image) error {
	return push(ctx, reference, image)
}

func push(ctx context.Context, reference string, imageOrIndex remote.Taggable) error {
	tag, err := name.NewTag(reference)
	if err != nil {
		return err
	}
	if err := remote.Push(tag, imageOrIndex, remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
		return fmt.Errorf("pushing %s: %w", reference, err)
	}
	return nil
}

func output(cmd *exec.Cmd) (string, error) {
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args, " "), err, out)
	}
	return string(out), nil
}
