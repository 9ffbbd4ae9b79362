package images

import (
	"archive/tar"
	"bytes"
	"debug/elf"
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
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

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o700))
}

// laptop has an empty cache, no registry credentials, and a Maven repository on loopback whose jar the result sets.
func laptop(t *testing.T) (served *string) {
	// These follow HOME too, and Go would compile its library anew.
	for _, variable := range []string{"GOCACHE", "GOPATH"} {
		value, err := exec.CommandContext(t.Context(), "go", "env", variable).Output()
		must(t, err)
		t.Setenv(variable, strings.TrimSpace(string(value)))
	}
	home := t.TempDir()
	for _, variable := range []string{"XDG_CACHE_HOME", "DOCKER_CONFIG", "HOME"} {
		t.Setenv(variable, home)
	}
	pinned, served := exporter, new("jar")
	listed := libraries
	t.Cleanup(func() { exporter, libraries = pinned, listed })
	libraries = ""
	exporter.sha256 = checksum([]byte(*served))
	maven := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/mirror/"+pinned.path || *served == "" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, *served)
	}))
	t.Cleanup(maven.Close)
	t.Setenv("MAVEN_REPOSITORY", maven.URL+"/mirror/")
	return served
}

// clone has Ballast's layout and empty programs, which compile in a moment for any architecture.
func clone(t *testing.T) string {
	dir := t.TempDir()
	t.Setenv("GOWORK", "off")
	write(t, filepath.Join(dir, "go.mod"), "module clone\n")
	for _, service := range Services {
		for _, program := range service.programs() {
			write(t, filepath.Join(dir, service.Name, "cmd", program, "main.go"), "package main\nfunc main() {}\n")
		}
	}
	return dir
}

func checkImage(t *testing.T, service, arch string, image v1.Image) {
	t.Helper()
	config, err := image.ConfigFile()
	must(t, err)
	if c := config.Config; !slices.Equal(c.Entrypoint, []string{"/" + service}) || c.User != "65532:65532" || config.Platform().String() != "linux/"+arch {
		t.Errorf("%s runs %v as %q on %s", service, c.Entrypoint, c.User, config.Platform())
	}
	want := []string{"-rwxr-xr-x " + service}
	if service == "cluster-operator" {
		want = []string{"-rwxr-xr-x ballast-lag", "-rwxr-xr-x ballast-plugins", "-rwxr-xr-x ballast-start", want[0], "-rw-r--r-- jmx_prometheus_javaagent.jar", "-rw-r--r-- libs/NOTICE.txt"}
	}
	var got []string
	for archive := tar.NewReader(mutate.Extract(image)); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		got = append(got, header.FileInfo().Mode().String()+" "+header.Name)
		if header.FileInfo().Mode() != 0o755 {
			continue
		}
		content, err := io.ReadAll(archive)
		must(t, err)
		program, err := elf.NewFile(bytes.NewReader(content))
		must(t, err)
		// ballast-start is copied into the Kafka image, which has musl, and the other images have no libc at all.
		if machine := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[arch]; program.Machine != machine || program.Section(".interp") != nil {
			t.Errorf("%s is for %s, or is not static; want %s", header.Name, program.Machine, machine)
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("%s holds %q; want %q", service, got, want)
	}
}

func TestAnIndexOfBothArchitecturesIsPushed(t *testing.T) {
	laptop(t)
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	defer server.Close()
	prefix := strings.TrimPrefix(server.URL, "http://") + "/platform/"

	must(t, Release{Tag: "1.2.3", Registry: prefix, Dir: t.TempDir()}.Build(t.Context(), clone(t), io.Discard))

	for _, service := range Services {
		tag, err := name.NewTag(prefix + "ballast/" + service.Name + ":1.2.3")
		must(t, err)
		for _, arch := range []string{"amd64", "arm64"} {
			image, err := remote.Image(tag, remote.WithPlatform(v1.Platform{OS: "linux", Architecture: arch}))
			must(t, err)
			checkImage(t, service.Name, arch, image)
		}
	}
}

func TestArchivesHaveFullNames(t *testing.T) {
	laptop(t)
	programs, out := t.TempDir(), filepath.Join(t.TempDir(), "new")

	must(t, Compile(t.Context(), clone(t), programs))
	must(t, Release{Tag: "1.2.3", Dir: out}.Publish(t.Context(), programs, io.Discard))

	for _, service := range Services {
		open := func() (io.ReadCloser, error) { return os.Open(filepath.Join(out, service.Name+".tar")) }
		manifest, err := tarball.LoadManifest(open)
		must(t, err)
		if got := manifest[0].RepoTags; !slices.Equal(got, []string{"docker.io/ballast/" + service.Name + ":1.2.3"}) {
			t.Errorf("the archive is tagged %q", got)
		}
		image, err := tarball.Image(open, nil)
		must(t, err)
		checkImage(t, service.Name, architecture(), image)
	}
}

// The tools here are stand-ins: they note their arguments, and fail on a cluster named "missing".
func TestArchivesAreLoaded(t *testing.T) {
	laptop(t)
	source, out, tools := clone(t), t.TempDir(), t.TempDir()
	t.Setenv("PATH", tools+":"+os.Getenv("PATH"))
	write(t, filepath.Join(tools, "sudo"), "#!/bin/sh\nexec \"$@\"\n")
	archive := filepath.Join(out, "drain-cleaner.tar")
	for _, test := range []struct{ tool, cluster, want string }{
		{"kind", "", "load image-archive " + archive},
		{"kind", "dev", "load image-archive " + archive + " --name=dev"},
		{"minikube", "dev", "image load " + archive + " --profile=dev"},
		{"k3d", "dev", "image import " + archive + " --cluster=dev"},
		{"k3s", "", "ctr --namespace k8s.io images import " + archive},
	} {
		calls := filepath.Join(t.TempDir(), "calls")
		write(t, filepath.Join(tools, test.tool), "#!/bin/sh\ncase $* in *=missing) echo no such cluster; exit 1; esac\necho \"$*\" >>'"+calls+"'\n")
		must(t, Release{Tag: "1", Dir: out, Load: test.tool, Cluster: test.cluster}.Build(t.Context(), source, io.Discard))
		noted, err := os.ReadFile(calls)
		must(t, err)
		if lines := strings.Split(strings.TrimSpace(string(noted)), "\n"); len(lines) != len(Services) || lines[len(lines)-1] != test.want {
			t.Errorf("%s was given %q; want %q last", test.tool, lines, test.want)
		}
	}
	err := Release{Tag: "1", Dir: out, Load: "kind", Cluster: "missing"}.Build(t.Context(), source, io.Discard)
	if err == nil || !strings.Contains(err.Error(), "no such cluster") {
		t.Errorf("got %v; want the tool's own message", err)
	}
}

func TestOnlyThePinnedJarIsUsed(t *testing.T) {
	served := laptop(t)
	for content, want := range map[string]string{"": "404", "a proxy's login page": "SHA-256"} {
		*served = content
		if _, err := exporter.fetch(t.Context()); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "MAVEN_REPOSITORY") {
			t.Errorf("served %q: got %v", content, err)
		}
	}
	*served = "jar"
	file, err := exporter.fetch(t.Context())
	must(t, err)

	write(t, file, "ja")
	for _, *served = range []string{"jar", ""} {
		_, err = exporter.fetch(t.Context())
		must(t, err)
		if content, _ := os.ReadFile(file); string(content) != "jar" {
			t.Errorf("the cache holds %q", content)
		}
	}
}

func TestValidate(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for release, want := range map[Release]string{
		{Tag: "1.2.3"}: "",
		{Tag: "1", Registry: "example.com:5000/team/"}:                           "",
		{Tag: "1", Registry: "example.com", Architectures: "linux/arm64, amd64"}: "",
		{Tag: "1", Architectures: "arm64,arm64"}:                                 "",
		{}:                                                                       "no image name",
		{Tag: "two words"}:                                                       "no image name",
		{Tag: "1", Registry: "https://example.com"}:                              "no image name",
		{Tag: "1", Architectures: "x86_64"}:                                      "amd64 and arm64",
		{Tag: "1", Architectures: "amd64,arm64"}:                                 "one architecture",
		{Tag: "1", Registry: "example.com", Load: "kind"}:                        "choose one",
		{Tag: "1", Cluster: "dev"}:                                               "not the tool",
		{Tag: "1", Load: "knid"}:                                                 "choose kind",
		{Tag: "1", Load: "k3s", Cluster: "dev"}:                                  "no cluster's name",
		{Tag: "1", Load: "kind"}:                                                 "not found",
	} {
		if err := release.Validate(); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v; want %q", release, err, want)
		}
	}
}
