package images

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

var supportedArchitectures = []string{"amd64", "arm64"}

// Release says where the service images go.
type Release struct {
	Tag string
	// Registry is a host with an optional path. If it is empty, archives are written into Dir.
	Registry string
	Dir      string
	// Architectures are separated by commas. Empty means both for a registry, and otherwise this machine's.
	Architectures string
	// Load names a local Kubernetes that is given the archives: kind, minikube, k3s or k3d.
	Load string
	// Cluster is that one's name or profile, unless it has the tool's default.
	Cluster string
}

// reference is a full name, since CRI-O refuses a short one, and Podman would load it under localhost.
func (r Release) reference(s Service) string {
	return cmp.Or(strings.TrimSuffix(r.Registry, "/"), "docker.io") + "/" + s.Repository() + ":" + r.Tag
}

func (r Release) architectures() []string {
	named := strings.Fields(strings.NewReplacer(",", " ", "linux/", "").Replace(r.Architectures))
	switch {
	case len(named) > 0:
		return slices.Compact(slices.Sorted(slices.Values(named)))
	case r.Registry != "":
		return supportedArchitectures
	}
	return []string{architecture()}
}

// Validate finds what is wrong with the request, before any time goes into compiling.
func (r Release) Validate() error {
	if _, err := name.NewTag(r.reference(Services[0])); err != nil || r.Tag == "" || strings.Contains(r.Registry, "://") {
		return fmt.Errorf("%q is no image name: the registry is host[:port][/path], and the tag is like 1.2.3", r.reference(Services[0]))
	}
	for _, arch := range r.architectures() {
		if !slices.Contains(supportedArchitectures, arch) {
			return fmt.Errorf("the architecture %q is not one of %s", arch, strings.Join(supportedArchitectures, " and "))
		}
	}
	switch {
	case r.Registry == "" && len(r.architectures()) > 1:
		return errors.New("an archive holds one architecture: name that of the nodes, or push to a registry")
	case r.Registry != "" && r.Load != "":
		return errors.New("the images are either pushed to a registry or loaded into a cluster: choose one")
	case r.Cluster != "" && r.Load == "":
		return errors.New("a cluster is named, but not the tool that runs it: also say what to load the images into")
	case r.Load != "":
		return r.findLoader()
	}
	return nil
}

// Build compiles the clone at source, and sends the images where the release says.
func (r Release) Build(ctx context.Context, source string, progress io.Writer) error {
	if err := r.Validate(); err != nil {
		return err
	}
	// A download that fails should do so before minutes of compiling.
	if _, err := exporter.fetch(ctx); err != nil {
		return err
	}
	programs := map[string]string{}
	for _, arch := range r.architectures() {
		dir, err := filepath.Abs(filepath.Join(r.Dir, "programs", arch))
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintf(progress, "Compiling for linux/%s\n", arch)
		if err := compile(ctx, source, dir, arch); err != nil {
			return err
		}
		programs[arch] = dir
	}
	return r.publish(ctx, programs, progress)
}

// Publish makes the images from the programs that Compile left in dir, and prints where each went.
func (r Release) Publish(ctx context.Context, dir string, progress io.Writer) error {
	r.Architectures = architecture()
	return r.publish(ctx, map[string]string{architecture(): dir}, progress)
}

// publish takes the folder of programs for each architecture.
func (r Release) publish(ctx context.Context, programs map[string]string, progress io.Writer) error {
	for _, service := range Services {
		var built []v1.Image
		for _, arch := range r.architectures() {
			files, err := service.Files(ctx, programs[arch])
			if err != nil {
				return err
			}
			image, err := service.image(files, arch)
			if err != nil {
				return err
			}
			built = append(built, image)
		}
		done, err := r.deliver(ctx, service, built)
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(progress, done)
	}
	return nil
}

func (r Release) deliver(ctx context.Context, service Service, built []v1.Image) (done string, err error) {
	reference, archive := r.reference(service), filepath.Join(r.Dir, service.Name+".tar")
	switch {
	case r.Registry != "" && len(built) == 1:
		return "Pushed " + reference, Push(ctx, reference, built[0])
	case r.Registry != "":
		index := mutate.IndexMediaType(empty.Index, types.DockerManifestList)
		for i, arch := range r.architectures() {
			index = mutate.AppendManifests(index, mutate.IndexAddendum{
				Add: built[i], Descriptor: v1.Descriptor{Platform: &v1.Platform{OS: "linux", Architecture: arch}},
			})
		}
		return "Pushed " + reference, push(ctx, reference, index)
	}
	if err := errors.Join(os.MkdirAll(r.Dir, 0o755), Save(archive, reference, built[0])); err != nil || r.Load == "" {
		return "Wrote " + archive, err
	}
	return "Loaded " + reference + " into " + r.Load, r.load(ctx, archive)
}
