package images

import (
	"context"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

// The plugins that scenarios serve inside the lab.
const (
	Debezium    = "debezium"
	ConnectFile = "connect-file"
	// LocalTieredStorage has Kafka's own remote storage for tests, which is a folder.
	LocalTieredStorage = "local-tiered-storage"
)

var plugins = map[string]jar{
	Debezium: {
		path:   "io/debezium/debezium-connector-postgres/3.7.1.Final/debezium-connector-postgres-3.7.1.Final-plugin.tar.gz",
		sha256: "0b2ec2bb5b84dacf4501773aca754bba05c299ca2ae278985f1af260460af955",
	},
	LocalTieredStorage: {
		path:   "org/apache/kafka/kafka-storage/4.4.0/kafka-storage-4.4.0-test-fixtures.jar",
		sha256: "ab62d0acf3ca64ba5cce7941c21c338d0399954b2c66c25efbf24a57241ff991",
	},
	ConnectFile: {path: "org/apache/kafka/connect-file/3.9.2/connect-file-3.9.2.jar", sha256: "7b675694e926bbf607cb99c0af1b3f9adb5ab960a1428c641a02dad257e95d49"},
}

var keycloak = jar{
	path:   "org/keycloak/keycloak-quarkus-dist/26.4.0/keycloak-quarkus-dist-26.4.0.tar.gz",
	sha256: "9fe5f9213ecf83f24b53b27409f3e0f20e10edce36aaa0828778a57c80f07a87",
}

// Keycloak returns the path of its archive in the cache. It is large, so only make e2e puts it there.
func Keycloak(ctx context.Context) (string, error) { return keycloak.fetch(ctx) }

// JDK returns the folder of the whole JDK that the images' Java is cut from.
func JDK(ctx context.Context) (string, error) {
	jlink, err := fetchJlink(ctx)
	return filepath.Dir(filepath.Dir(jlink)), err
}

// Plugin returns the path of one in the cache.
func Plugin(ctx context.Context, name string) (string, error) { return plugins[name].fetch(ctx) }

// FetchPlugins fills the cache, since a scenario cannot download anything.
func FetchPlugins(ctx context.Context) error {
	for name := range plugins {
		if _, err := Plugin(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// Extend saves, under a new name, an image with further files.
func Extend(from, to, name string, files Files) error {
	base, err := tarball.ImageFromPath(from, nil)
	if err != nil {
		return err
	}
	added, err := assemble(files, architecture(), v1.Config{})
	if err != nil {
		return err
	}
	layers, err := added.Layers()
	if err != nil {
		return err
	}
	image, err := mutate.AppendLayers(base, layers...)
	if err != nil {
		return err
	}
	return Save(to, name, image)
}
