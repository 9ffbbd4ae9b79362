package images

import (
	"cmp"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
)

// jar is a file in a Maven repository.
type jar struct{ path, sha256 string }

var exporter = jar{
	path:   "io/prometheus/jmx/jmx_prometheus_javaagent/1.0.1/jmx_prometheus_javaagent-1.0.1.jar",
	sha256: "7d61f737fd661610ccc14aea79764faa1ea94a340cbc8f0029b3d2edea3d80c1",
}

// libraries has a line for each jar that reaches a pod only if its spec needs it.
//
//go:embed libraries.txt
var libraries string

// operatorJars are by their paths in the operator's image.
func operatorJars() map[string]jar {
	jars := map[string]jar{"/jmx_prometheus_javaagent.jar": exporter}
	for line := range strings.Lines(libraries) {
		if fields := strings.Fields(line); len(fields) == 4 && fields[0] != "#" {
			jars[path.Join("/libs", fields[0], path.Base(fields[2]))] = jar{fields[2], fields[3]}
		}
	}
	return jars
}

const (
	mavenCentral = "https://repo.maven.apache.org/maven2"
	largestJar   = 256 << 20
)

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// fetch returns the path of a copy that has the pinned checksum, and downloads one if the cache has none.
func (j jar) fetch(ctx context.Context) (string, error) {
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	file := filepath.Join(cache, "jars", path.Base(j.path))
	if cached, _ := os.ReadFile(file); checksum(cached) == j.sha256 {
		return file, nil
	}
	repository := strings.TrimSuffix(cmp.Or(os.Getenv("MAVEN_REPOSITORY"), mavenCentral), "/")
	content, err := download(ctx, repository+"/"+j.path)
	if err == nil && checksum(content) != j.sha256 {
		err = fmt.Errorf("its SHA-256 is %s, and should be %s", checksum(content), j.sha256)
	}
	if err != nil {
		return "", fmt.Errorf("downloading %s: %w\nSet MAVEN_REPOSITORY to the URL of a mirror of Maven Central, or put the jar at %s", j.path, err, file)
	}
	return file, errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, content, 0o644))
}

func download(ctx context.Context, url string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s answers %s", request.URL.Host, response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, largestJar))
}
