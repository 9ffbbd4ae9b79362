//go:build lab

package scenarios

import (
	"context"
	"crypto/sha512"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ballast-kafka/ballast/integration/images"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// site is a download site inside the lab.
type site struct {
	url  string
	down atomic.Bool
	// debeziumSum is the archive's sha512sum.
	debeziumSum string
}

// serveInLab serves at an address that pods can reach.
func serveInLab(t *testing.T, handler http.Handler) *httptest.Server {
	listener, err := net.Listen("tcp", lab.Gateway+":0")
	must(t, err)
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	t.Cleanup(server.Close)
	return server
}

// newSite has Debezium's archive, and a Maven repository in which example:files:1 needs Kafka's file connectors.
func newSite(t *testing.T) *site {
	read := func(plugin string) []byte {
		file, err := images.Plugin(t.Context(), plugin)
		must(t, err)
		content, err := os.ReadFile(file)
		must(t, err)
		return content
	}
	const files = "/maven/org/apache/kafka/connect-file/3.9.2/connect-file-3.9.2"
	content := map[string][]byte{
		"/debezium.tar.gz": read(images.Debezium), files + ".jar": read(images.ConnectFile), files + ".pom": []byte("<project/>"),
		"/maven/example/files/1/files-1.pom": []byte(`<project><packaging>pom</packaging><dependencies><dependency>
			<groupId>org.apache.kafka</groupId><artifactId>connect-file</artifactId><version>3.9.2</version></dependency></dependencies></project>`),
	}
	s := &site{debeziumSum: fmt.Sprintf("%x", sha512.Sum512(content["/debezium.tar.gz"]))}
	server := serveInLab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch file := content[r.URL.Path]; {
		case s.down.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		case file == nil:
			http.NotFound(w, r)
		default:
			_, _ = w.Write(file)
		}
	}))
	server.Start()
	s.url = server.URL
	return s
}

// postgres is Debian's PostgreSQL, at the lab's gateway.
type postgres struct{ port string }

func startPostgres(t *testing.T, password string) postgres {
	programs, _ := filepath.Glob("/usr/lib/postgresql/*/bin") // The pattern is well formed.
	if len(programs) == 0 {
		t.Fatal("this scenario needs Debian's package postgresql, which make e2e installs")
	}
	dir, err := os.MkdirTemp("", "postgres")
	must(t, err)
	must(t, os.Chmod(dir, 0o777))
	run := func(ctx context.Context, program string, args ...string) error {
		command := exec.CommandContext(ctx, "runuser", append([]string{"-u", "nobody", "--", filepath.Join(programs[0], program), "-D", dir + "/data"}, args...)...)
		command.Dir = dir
		_, err := output(command, "")
		return err
	}
	db := postgres{"15432"}
	must(t, run(t.Context(), "initdb", "-U", "admin", "--no-sync"))
	must(t, os.WriteFile(dir+"/data/pg_hba.conf", []byte("host all admin all trust\nhost all all all scram-sha-256\n"), 0o644))
	undo(t, func(ctx context.Context) error {
		return errors.Join(run(ctx, "pg_ctl", "stop", "-m", "immediate"), os.RemoveAll(dir))
	})
	must(t, run(t.Context(), "pg_ctl", "start", "-l", dir+"/log", "-o", "-k '' -c wal_level=logical -c fsync=off -h "+lab.Gateway+" -p "+db.port))
	must(t, db.run(t.Context(), "postgres", "CREATE DATABASE shop; CREATE ROLE debezium SUPERUSER LOGIN PASSWORD '"+password+"';"))
	must(t, db.run(t.Context(), "shop", "CREATE TABLE orders (id int PRIMARY KEY);"))
	return db
}

func (db postgres) run(ctx context.Context, database, statements string) error {
	_, err := output(exec.CommandContext(ctx, "psql", "-v", "ON_ERROR_STOP=1", "-h", lab.Gateway, "-p", db.port, "-U", "admin", database), statements)
	return err
}

// example returns one of the examples, with some of its text replaced.
func example(t *testing.T, name string, oldNew ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(kube.Lab.Source, "examples", name+".yaml"))
	must(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		must(t, contains(string(text), oldNew[i]))
	}
	return strings.NewReplacer(oldNew...).Replace(string(text))
}
