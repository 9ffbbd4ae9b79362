// Package stored_test holds each format that the operator keeps in a ConfigMap to frozen copies.
package stored_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
)

// formats are by their keys, which are spelt out since they are frozen too. That of a lock goes on with its name.
var formats = map[string]func([]byte) error{
	"identity.json":      opensWhole[identity.Identity],
	"accepted-spec.json": opensWhole[accepted.Spec],
	"takeover.json":      opensWhole[takeover.Record],
	"used-volumes.json":  opensWhole[launch.Used],
	"rebalance.json":     opensWhole[rebalance.Record],
	"summary.json":       opensWhole[rebalance.Summary],
	"users.json":         opensWhole[teams.Roster],
	"build.json": func(text []byte) error {
		var build plugins.Build
		if err := json.Unmarshal(text, &build); err != nil || plugins.NewBuild(build.Plugins, "").Key != build.Key {
			return errors.Join(err, errors.New("its key has changed, so its plugins would be downloaded again"))
		}
		return opensWhole[plugins.Build](text)
	},
	"lock-": opensWhole[plugins.Lock],
	"moves.json.gz": func(packed []byte) error {
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return err
		}
		text, err := io.ReadAll(reader)
		return errors.Join(err, opensWhole[[]balance.Move](text))
	},
}

// opensWhole fails if a text loses or changes anything on its way through a type.
func opensWhole[T any](text []byte) error {
	var value T
	if err := json.Unmarshal(text, &value); err != nil {
		return err
	}
	again, err := json.Marshal(&value)
	var before, after any
	if err := errors.Join(err, json.Unmarshal(text, &before), json.Unmarshal(again, &after)); err != nil {
		return err
	}
	if diff := cmp.Diff(before, after); diff != "" {
		return fmt.Errorf("it is written back otherwise:\n%s", diff)
	}
	return nil
}

// Never edit a file: see docs/development.md for adding another.
func TestStoredConfigMapsOpenWhole(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.yaml")
	seen := map[string]bool{}
	for _, file := range files {
		var list corev1.ConfigMapList
		text, err := os.ReadFile(file)
		if err := errors.Join(err, yaml.Unmarshal(text, &list)); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, stored := range list.Items {
			for key, content := range entries(stored) {
				name, isRevision := strings.CutPrefix(strings.TrimSuffix(key, ".json"), "revision-")
				if isRevision && revision.Load(&stored, name) == nil {
					t.Errorf("%s: %s has lost its revision %s", file, stored.Name, name)
				}
				if strings.HasPrefix(key, "lock-") {
					if plugins.ParseLock(key, string(content)) == nil {
						t.Errorf("%s: %s has lost its %s", file, stored.Name, key)
					}
					key = "lock-"
				}
				if open, known := formats[key]; known {
					seen[key] = true
					if err := open(content); err != nil {
						t.Errorf("%s: %s of %s: %v", file, key, stored.Name, err)
					}
				}
			}
		}
	}
	for key := range formats {
		if !seen[key] {
			t.Errorf("no file has a copy of %s", key)
		}
	}
}

func entries(stored corev1.ConfigMap) map[string][]byte {
	all := map[string][]byte{}
	for key, text := range stored.Data {
		all[key] = []byte(text)
	}
	for key, content := range stored.BinaryData {
		all[key] = content
	}
	return all
}
