package images

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Service is one of Ballast's images.
type Service struct {
	// Name is also that of its module and of its entry point.
	Name string
	// helpers are the module's other programs in the image.
	helpers []string
	// jars maps further files in the image to their Maven coordinates.
	jars map[string]string
}

// Services are all of Ballast's images.
var Services = []Service{
	{
		Name: "cluster-operator", helpers: []string{"ballast-start"},
		jars: map[string]string{"/jmx_prometheus_javaagent.jar": "io.prometheus.jmx:jmx_prometheus_javaagent:1.0.1"},
	},
	{Name: "roller"},
	{Name: "drain-cleaner"},
}

// Repository is the image's name without a registry or tag.
func (s Service) Repository() string { return "ballast/" + s.Name }

func (s Service) programs() []string { return append([]string{s.Name}, s.helpers...) }

// Compile builds every service's programs, and any further packages, from the clone at source into dir.
func Compile(ctx context.Context, source, dir string, further ...string) error {
	args := append([]string{"build", "-ldflags=-s -w", "-o", dir + "/"}, further...)
	for _, service := range Services {
		for _, program := range service.programs() {
			args = append(args, "./"+service.Name+"/cmd/"+program)
		}
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = source, append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux")
	_, err := output(cmd)
	return err
}

// Files are the image's content, once Compile has filled dir.
func (s Service) Files(ctx context.Context, dir string) (Files, error) {
	files := Files{}
	for _, program := range s.programs() {
		files["/"+program] = filepath.Join(dir, program)
	}
	for path, coordinates := range s.jars {
		jar, err := fetchJar(ctx, coordinates)
		if err != nil {
			return nil, err
		}
		files[path] = jar
	}
	return files, nil
}

// fetchJar returns the path of the cached copy of GROUP:ARTIFACT:VERSION.
func fetchJar(ctx context.Context, coordinates string) (string, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	jar := filepath.Join(cache, "jars", strings.Join(strings.Split(coordinates, ":")[1:], "-")+".jar")
	if _, err := os.Stat(jar); err == nil {
		return jar, nil
	}
	_, err = output(exec.CommandContext(ctx, "mvn", "--batch-mode", "--quiet", mavenDependencyPlugin+":copy",
		"-Dartifact="+coordinates, "-DoutputDirectory="+filepath.Dir(jar)))
	return jar, err
}

// Image holds the files and nothing else: no shell, and no root.
func (s Service) Image(files Files) (v1.Image, error) {
	return assemble(files, v1.Config{Entrypoint: []string{"/" + s.Name}, User: "65532:65532"})
}

// Release says where the service images go.
type Release struct {
	Tag string
	// Registry is a host with an optional path. If it is empty, archives are written into Dir.
	Registry string
	Dir      string
}

func (r Release) reference(s Service) string {
	reference := s.Repository() + ":" + r.Tag
	if r.Registry == "" {
		return reference
	}
	return strings.TrimSuffix(r.Registry, "/") + "/" + reference
}

// Validate finds a bad tag or registry, before any time goes into compiling.
func (r Release) Validate() error {
	if _, err := name.NewTag(r.reference(Services[0])); err != nil || r.Tag == "" || strings.Contains(r.Registry, "://") {
		return fmt.Errorf("%q is no image name: REGISTRY is host[:port][/path], and TAG is like 1.2.3", r.reference(Services[0]))
	}
	return nil
}

// Publish makes the images from the programs that Compile left in dir, and prints where each went.
func (r Release) Publish(ctx context.Context, dir string, progress io.Writer) error {
	for _, service := range Services {
		files, err := service.Files(ctx, dir)
		if err != nil {
			return err
		}
		image, err := service.Image(files)
		if err != nil {
			return err
		}
		where := r.reference(service)
		if r.Registry == "" {
			where = filepath.Join(r.Dir, service.Name+".tar")
			err = Save(where, r.reference(service), image)
		} else {
			err = Push(ctx, where, image)
		}
		if err != nil {
			return err
		}
		_, _ = fmt.Fprintln(progress, where)
	}
	return nil
}
