package cache

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func tgz(t *testing.T, header tar.Header) []byte {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	if err := errors.Join(archive.WriteHeader(&header), archive.Close(), packed.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func zipped(t *testing.T, name string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, err := archive.Create(name)
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func newSite(t *testing.T, files map[string][]byte) *httptest.Server {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if content, ok := files[r.URL.Path]; ok {
			_, _ = w.Write(content)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(site.Close)
	return site
}

func newStore(t *testing.T, peers ...string) Store {
	return Store{Dir: t.TempDir(), Peers: func(context.Context) []string { return peers }}
}

func buildOf(artifacts ...strimzi.Artifact) plugins.Build {
	return plugins.NewBuild([]strimzi.Plugin{{Name: "p", Artifacts: artifacts}}, "")
}

func TestABadArtifactIsNamed(t *testing.T) {
	site := newSite(t, map[string][]byte{
		"/up.tgz": tgz(t, tar.Header{Name: "../x"}), "/root.tgz": tgz(t, tar.Header{Name: "/x"}), "/up.zip": zipped(t, "a/../../x"),
		"/link.tgz": tgz(t, tar.Header{Name: "x", Typeflag: tar.TypeSymlink, Linkname: "/"}), "/page.jar": []byte("<html>"), "/page.tgz": []byte("<html>"),
	})
	for file, want := range map[string]string{
		"up.tgz": "outside", "root.tgz": "outside", "up.zip": "outside", "link.tgz": "a link", "page.jar": "not a jar", "page.tgz": "not a tgz", "absent.jar": "404",
	} {
		address := strings.Replace(site.URL, "//", "//me:hunter2@", 1) + "/" + file + "?signature=hunter2"
		_, err := newStore(t).Resolve(t.Context(), buildOf(strimzi.Artifact{Type: filepath.Ext(file)[1:], URL: address}))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), file) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestUnpackingStopsAtItsLimits(t *testing.T) {
	for want, u := range map[string]*unpacker{"GiB": {bytes: maxUnpacked - 3}, "files": {entries: maxEntries}} {
		if err := u.write("p", "x", 0, strings.NewReader("four")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestAWorkerGetsThePinnedFilesWithoutTheSite(t *testing.T) {
	files := map[string][]byte{"/a.zip": zipped(t, "lib/a.jar"), "/b.jar": zipped(t, "B.class"), "/key": []byte("first")}
	site, server := newSite(t, files), &Server{Store: newStore(t), Config: t.TempDir()}
	lock, err := server.Resolve(t.Context(), buildOf(
		strimzi.Artifact{Type: "zip", URL: site.URL + "/a.zip"}, strimzi.Artifact{Type: "jar", URL: site.URL + "/b.jar"},
		strimzi.Artifact{Type: "other", URL: site.URL + "/key", FileName: "key.txt"}))
	if err != nil {
		t.Fatal(err)
	}
	files["/key"] = []byte("second")
	if alone := newStore(t); !strings.Contains(fmt.Sprint(alone.Install(t.Context(), lock, alone.Dir)), "checksum is wrong") {
		t.Error("a file that has changed at its site was taken")
	}

	site.Close()
	peer := httptest.NewServer(server)
	defer peer.Close()
	worker := newStore(t, peer.Listener.Addr().String())
	if err := worker.Install(t.Context(), lock, worker.Dir); err != nil {
		t.Fatal(err)
	}
	key, _ := os.ReadFile(filepath.Join(worker.Dir, plugins.Folder("p", site.URL+"/key"), "key.txt"))
	if jars, _ := filepath.Glob(filepath.Join(worker.Dir, "p/*/lib/a.jar")); len(jars) != 1 || string(key) != "first" {
		t.Errorf("the worker has %v, and the key %q", jars, key)
	}

	server.sweep(map[string]bool{lock.Files[0].SHA512: true}, time.Now().Add(2*keptUnused))
	if !server.has(lock.Files[0].SHA512) || server.has(lock.Files[1].SHA512) {
		t.Error("the sweep has not kept just what is needed")
	}
}
