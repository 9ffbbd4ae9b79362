package cache

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/maven"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	mavenCentral = "https://repo.maven.apache.org/maven2"
	maxPOM       = 4 << 20
	// maxDownloads keeps three locks within a ConfigMap.
	maxDownloads = 600
)

// Resolve downloads a build's files, and tries whether they can be unpacked.
func (s Store) Resolve(ctx context.Context, build plugins.Build) (*plugins.Lock, error) {
	lock, trial := &plugins.Lock{Key: build.Key}, &unpacker{}
	for _, plugin := range build.Plugins {
		for i, artifact := range plugin.Artifacts {
			files, err := s.resolve(ctx, artifact, plugins.Folder(plugin.Name, plugins.Source(artifact)))
			for _, file := range files {
				if err == nil {
					err = trial.add(s.path(file.SHA512), file)
				}
			}
			if lock.Files = append(lock.Files, files...); err == nil && len(lock.Files) > maxDownloads {
				err = fmt.Errorf("the plugins need more than %d downloads", maxDownloads)
			}
			if err != nil {
				return nil, fmt.Errorf("artifact %d of the plugin %s (%s): %w", i+1, plugin.Name, plugins.Shown(plugins.Source(artifact)), err)
			}
		}
	}
	return lock, nil
}

func (s Store) resolve(ctx context.Context, a strimzi.Artifact, folder string) (_ []plugins.File, err error) {
	file := plugins.File{URL: strings.TrimSpace(a.URL), Insecure: a.Insecure, SHA512: strings.ToLower(strings.TrimSpace(a.SHA512Sum)), Path: folder}
	switch a.Type {
	case "maven":
		return s.resolveMaven(ctx, a, folder)
	case "jar":
		file.Path = path.Join(folder, path.Base(folder)+".jar")
	case "other":
		file.Path = path.Join(folder, cmp.Or(a.FileName, path.Base(folder)))
	default:
		file.Archive = a.Type
	}
	if file.SHA512 != "" {
		err = s.Fetch(ctx, file)
	} else {
		file.SHA512, err = s.download(ctx, sites[a.Insecure], file.URL, "")
	}
	return []plugins.File{file}, err
}

func (s Store) resolveMaven(ctx context.Context, a strimzi.Artifact, folder string) (files []plugins.File, _ error) {
	var repositories []string
	for _, mirror := range a.Mirrors {
		repositories = append(repositories, mirror.URL)
	}
	if len(repositories) == 0 {
		repositories = slices.Compact([]string{cmp.Or(a.Repository, mavenCentral), mavenCentral})
	}
	// The first repository's answer is the one to report, as the user has chosen that.
	first := func(file string, try func(address string) error) (failure error) {
		for _, repository := range repositories {
			address := strings.TrimRight(strings.TrimSpace(repository), "/") + "/" + file
			err := try(address)
			if err == nil {
				return nil
			}
			if failure = cmp.Or(failure, fmt.Errorf("downloading %s: %w", plugins.Shown(address), err)); !errors.Is(err, errNotFound) {
				break // What a private repository has must not be taken from a public one while it is down.
			}
		}
		return failure
	}
	read := func(ctx context.Context, file string) ([]byte, error) {
		var text bytes.Buffer
		err := first(file, func(address string) error { return get(ctx, sites[a.Insecure], address, &text, maxPOM) })
		return text.Bytes(), err
	}
	jars, err := maven.Resolve(ctx, read, maven.Artifact{Group: a.Group, Name: a.Artifact, Version: string(a.Version)}, cmp.Or(a.IncludeScope, "runtime"))
	if err != nil {
		return nil, err
	}
	for _, jar := range jars {
		// Two groups may have a jar of one name.
		file := plugins.File{Insecure: a.Insecure, Path: path.Join(folder, jar.Group+"."+path.Base(jar.Path()))}
		if err := first(jar.Path(), func(address string) (err error) {
			file.URL = address
			file.SHA512, err = s.download(ctx, sites[a.Insecure], address, "")
			return err
		}); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
