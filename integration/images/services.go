package images

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
)

// Service is one of Ballast's images.
type Service struct {
	// Name is also that of its module and of its entry point.
	Name string
	// helpers are the module's other programs in the image.
	helpers []string
	// jars are further files in the image, by their paths there.
	jars func() map[string]jar
}

// Services are all of Ballast's images.
var Services = []Service{
	{Name: "cluster-operator", helpers: []string{"ballast-start", "ballast-lag", "ballast-plugins"}, jars: operatorJars},
	{Name: "roller"},
	{Name: "drain-cleaner"},
}

// Repository is the image's name without a registry or tag.
func (s Service) Repository() string { return "ballast/" + s.Name }

func (s Service) programs() []string { return append([]string{s.Name}, s.helpers...) }

// Compile builds every service's programs, and any further packages, from the clone at source into dir.
func Compile(ctx context.Context, source, dir string, further ...string) error {
	return compile(ctx, source, dir, architecture(), further...)
}

func compile(ctx context.Context, source, dir, arch string, further ...string) error {
	args := append([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", dir + "/"}, further...)
	for _, service := range Services {
		for _, program := range service.programs() {
			args = append(args, "./"+service.Name+"/cmd/"+program)
		}
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = source, append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+arch)
	_, err := output(cmd)
	return err
}

// Files are the image's content, once Compile has filled dir.
func (s Service) Files(ctx context.Context, dir string) (Files, error) {
	files := Files{}
	for _, program := range s.programs() {
		files["/"+program] = filepath.Join(dir, program)
	}
	if s.jars == nil {
		return files, nil
	}
	files["/libs/NOTICE.txt"] = filepath.Join(dir, "NOTICE.txt")
	if err := os.WriteFile(files["/libs/NOTICE.txt"], []byte(libraries), 0o644); err != nil {
		return nil, err
	}
	for path, jar := range s.jars() {
		cached, err := jar.fetch(ctx)
		if err != nil {
			return nil, err
		}
		files[path] = cached
	}
	return files, nil
}

// Image holds the files and nothing else: no shell, and no root.
func (s Service) Image(files Files) (v1.Image, error) { return s.image(files, architecture()) }

func (s Service) image(files Files, arch string) (v1.Image, error) {
	return assemble(files, arch, v1.Config{Entrypoint: []string{"/" + s.Name}, User: "65532:65532"})
}
