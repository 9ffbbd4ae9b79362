package images

import (
	"archive/tar"
	"io"
	"log"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/registry"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// built stands in for what Compile and Maven leave behind.
func built(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", dir)
	t.Setenv("HOME", dir)
	t.Setenv("DOCKER_CONFIG", dir)
	cache, err := cacheDir()
	must(t, err)
	must(t, os.MkdirAll(filepath.Join(cache, "jars"), 0o755))
	must(t, os.WriteFile(filepath.Join(cache, "jars", "jmx_prometheus_javaagent-1.0.1.jar"), []byte("jar"), 0o600))
	for _, program := range []string{"cluster-operator", "ballast-start", "roller", "drain-cleaner"} {
		must(t, os.WriteFile(filepath.Join(dir, program), []byte(program), 0o700))
	}
	return dir
}

func checkImage(t *testing.T, service string, image v1.Image) {
	t.Helper()
	config, err := image.ConfigFile()
	must(t, err)
	if c := config.Config; !slices.Equal(c.Entrypoint, []string{"/" + service}) || c.User != "65532:65532" {
		t.Errorf("%s runs %v as %q", service, c.Entrypoint, c.User)
	}
	want := []string{"-rwxr-xr-x " + service}
	if service == "cluster-operator" {
		want = []string{"-rwxr-xr-x ballast-start", want[0], "-rw-r--r-- jmx_prometheus_javaagent.jar"}
	}
	var got []string
	for archive := tar.NewReader(mutate.Extract(image)); ; {
		header, err := archive.Next()
		if err == io.EOF {
			break
		}
		must(t, err)
		got = append(got, header.FileInfo().Mode().String()+" "+header.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s holds %q; want %q", service, got, want)
	}
}

func TestPublishPushes(t *testing.T) {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	prefix := strings.TrimPrefix(server.URL, "http://") + "/platform/"

	must(t, Release{Tag: "1.2.3", Registry: prefix}.Publish(t.Context(), built(t), io.Discard))

	for _, service := range Services {
		tag, err := name.NewTag(prefix + "ballast/" + service.Name + ":1.2.3")
		must(t, err)
		image, err := remote.Image(tag)
		must(t, err)
		checkImage(t, service.Name, image)
	}
}

func TestPublishWritesArchives(t *testing.T) {
	out := t.TempDir()

	must(t, Release{Tag: "1.2.3", Dir: out}.Publish(t.Context(), built(t), io.Discard))

	for _, service := range Services {
		tag, err := name.NewTag("ballast/" + service.Name + ":1.2.3")
		must(t, err)
		image, err := tarball.ImageFromPath(filepath.Join(out, service.Name+".tar"), &tag)
		must(t, err)
		checkImage(t, service.Name, image)
	}
}

func TestValidate(t *testing.T) {
	for release, valid := range map[Release]bool{
		{Tag: "1.2.3"}: true,
		{Tag: "1.2.3", Registry: "example.com:5000/team/"}: true,
		{}:                 false,
		{Tag: "two words"}: false,
		{Tag: "1.2.3", Registry: "https://example.com"}: false,
	} {
		if err := release.Validate(); (err == nil) != valid {
			t.Errorf("%+v: got %v", release, err)
		}
	}
}
