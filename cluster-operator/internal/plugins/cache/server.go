package cache

import (
	"context"
	"encoding/json"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
)

const (
	// A build that has failed is tried again after a pause that doubles from the first of these to the second.
	firstPause, longestPause = 5 * time.Second, 5 * time.Minute
	// keptUnused lets a file outlive a ConfigMap that was deleted by mistake.
	keptUnused = time.Hour
)

// Server is one pod of the cache. It is told what to hold only by its ConfigMap, and takes no orders over the network.
type Server struct {
	Store
	// Config is the folder of the ConfigMap.
	Config string

	// built and kept are each loop's part of the report.
	built, kept atomic.Pointer[plugins.Report]
}

// ServeHTTP is ready once the pod holds every lock, so that a drain waits for that before it takes the other pod.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	kept := s.kept.Load()
	switch digest, isFile := strings.CutPrefix(r.URL.Path, plugins.FilesPath); {
	case isFile && s.has(digest):
		http.ServeFile(w, r, s.path(digest))
	case r.URL.Path == plugins.ReportPath:
		report := plugins.Report{}
		if built := s.built.Load(); built != nil {
			report = *built
		}
		if kept != nil {
			report.Held, report.Missing = append(kept.Held[:len(kept.Held):len(kept.Held)], report.Held...), kept.Missing
		}
		_ = json.NewEncoder(w).Encode(report) // The caller asks again.
	case r.URL.Path != "/ready":
		http.NotFound(w, r)
	case kept == nil || kept.Missing != "":
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

// Run follows the ConfigMap. A slow download for a new build does not hold up the files that workers need now.
func (s *Server) Run(ctx context.Context) {
	go repeat(ctx, s.keep)
	var due time.Time
	var pause time.Duration
	repeat(ctx, func(ctx context.Context) {
		var build plugins.Build
		text, _ := os.ReadFile(filepath.Join(s.Config, plugins.KeyBuild)) // Mostly there is none.
		last := s.built.Load()
		switch {
		case json.Unmarshal(text, &build) != nil:
			return
		case last == nil || last.Key != build.Key:
			pause = firstPause
		case last.Lock != nil || time.Now().Before(due):
			return
		}
		s.build(ctx, build)
		due, pause = time.Now().Add(pause), min(2*pause, longestPause)
	})
}

func repeat(ctx context.Context, step func(context.Context)) {
	for ctx.Err() == nil {
		step(ctx)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

func (s *Server) build(ctx context.Context, build plugins.Build) {
	report := &plugins.Report{Key: build.Key}
	if lock, err := s.Resolve(ctx, build); err != nil {
		report.Error = err.Error()
		log.Print(err)
	} else {
		report.Lock, report.Held = lock, []string{lock.Name()}
		log.Printf("downloaded %d files", len(lock.Files))
	}
	s.built.Store(report)
}

// keep fetches what is missing of each lock, and deletes what none has needed for a while.
func (s *Server) keep(ctx context.Context) {
	report, needed := &plugins.Report{}, map[string]bool{}
	entries, _ := os.ReadDir(s.Config) // The kubelet keeps the folder.
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(s.Config, entry.Name()))
		lock := plugins.ParseLock(entry.Name(), string(text))
		if lock == nil {
			continue
		}
		var err error
		for _, file := range lock.Files {
			if needed[file.SHA512] = true; err == nil {
				err = s.Fetch(ctx, file)
			}
		}
		if err != nil {
			report.Missing = err.Error()
		} else {
			report.Held = append(report.Held, lock.Name())
		}
	}
	if built := s.built.Load(); built != nil && built.Lock != nil {
		for _, file := range built.Lock.Files {
			needed[file.SHA512] = true
		}
	}
	if s.kept.Store(report); report.Missing != "" {
		time.Sleep(firstPause)
	}
	s.sweep(needed, time.Now())
}

// sweep goes by the time of a file's last change, which it renews now and then while the file is needed.
func (s *Server) sweep(needed map[string]bool, now time.Time) {
	files, _ := os.ReadDir(s.Dir) // What is left costs only room.
	for _, file := range files {
		switch info, err := file.Info(); {
		case err != nil || now.Sub(info.ModTime()) < keptUnused/2:
		case needed[file.Name()]:
			_ = os.Chtimes(s.path(file.Name()), now, now)
		case now.Sub(info.ModTime()) > keptUnused:
			_ = os.Remove(s.path(file.Name()))
		}
	}
}
