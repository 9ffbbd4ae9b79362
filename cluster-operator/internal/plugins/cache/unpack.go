package cache

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
)

// The most that all plugins of a worker may unpack to.
const (
	maxUnpacked = 2 << 30
	maxEntries  = 50_000
)

// unpacker writes files below a root, or with none only reads them.
type unpacker struct {
	root           *os.Root
	bytes, entries int64
}

// Install fetches a lock's files, and unpacks them in a folder.
func (s Store) Install(ctx context.Context, lock *plugins.Lock, dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	u := &unpacker{root: root}
	for _, file := range lock.Files {
		if err := s.Fetch(ctx, file); err != nil {
			return err
		}
		if err := errors.Join(u.add(s.path(file.SHA512), file), os.Remove(s.path(file.SHA512))); err != nil {
			return fmt.Errorf("unpacking %s: %w", plugins.Shown(file.URL), err)
		}
	}
	return nil
}

func (u *unpacker) add(stored string, file plugins.File) error {
	if file.Archive == "zip" {
		return u.unzip(stored, file.Path)
	}
	content, err := os.Open(stored)
	if err != nil {
		return err
	}
	defer content.Close()
	if file.Archive == "tgz" {
		return u.untar(content, file.Path)
	}
	if path.Ext(file.Path) == ".jar" {
		// A site that wants a login answers with a page.
		jar, err := zip.OpenReader(stored)
		if err != nil {
			return fmt.Errorf("it is not a jar: %w", err)
		}
		jar.Close()
	}
	return u.write(path.Dir(file.Path), path.Base(file.Path), 0, content)
}

func (u *unpacker) untar(content io.Reader, folder string) error {
	plain, err := gzip.NewReader(content)
	if err != nil {
		return fmt.Errorf("it is not a tgz: %w", err)
	}
	for archive := tar.NewReader(plain); ; {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return fmt.Errorf("it is not a tgz: %w", err)
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		mode := header.FileInfo().Mode()
		if header.Typeflag == tar.TypeLink {
			mode |= fs.ModeSymlink
		}
		if err := u.write(folder, header.Name, mode, archive); err != nil {
			return err
		}
	}
}

func (u *unpacker) unzip(stored, folder string) error {
	archive, err := zip.OpenReader(stored)
	if err != nil {
		return fmt.Errorf("it is not a zip: %w", err)
	}
	defer archive.Close()
	for _, entry := range archive.File {
		content, err := entry.Open()
		if err != nil {
			return err
		}
		if err := errors.Join(u.write(folder, entry.Name, entry.Mode(), content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) write(folder, name string, mode fs.FileMode, content io.Reader) error {
	switch u.entries++; {
	case u.entries > maxEntries:
		return fmt.Errorf("the plugins have more than %d files", maxEntries)
	case !filepath.IsLocal(name):
		return fmt.Errorf("the entry %.200q is outside the archive's folder", name)
	case mode.IsDir():
		return nil
	case !mode.IsRegular():
		return fmt.Errorf("the entry %.200q is a link or a device, and only files are unpacked", name)
	}
	to := io.Discard
	if u.root != nil {
		name = path.Join(folder, name)
		if err := u.root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		file, err := u.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644|mode&0o111)
		if err != nil {
			return err
		}
		defer file.Close()
		to = file
	}
	copied, err := io.Copy(to, io.LimitReader(content, maxUnpacked-u.bytes+1))
	if u.bytes += copied; u.bytes > maxUnpacked {
		return fmt.Errorf("the plugins unpack to more than the limit of %d GiB", maxUnpacked>>30)
	}
	return err
}
