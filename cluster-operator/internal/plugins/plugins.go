// Package plugins is the agreement between the operator and ballast-plugins, which downloads the plugins of Kafka Connect,
// keeps them in the cluster, and unpacks them for a worker.
package plugins

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	// Port serves a Report at ReportPath, and each file at FilesPath and its digest.
	Port                  = 8084
	ReportPath, FilesPath = "/report", "/files/"
	// KeyBuild is the key of the cache's ConfigMap that holds a Build, until that has a Lock.
	KeyBuild = "build.json"
	// Dir is where a worker looks for plugins.
	Dir = "/opt/kafka/plugins"
)

// Build is a list of plugins to download.
type Build struct {
	// Key changes with the plugins, and when the user asks to download them again.
	Key     string           `json:"key"`
	Plugins []strimzi.Plugin `json:"plugins"`
}

// NewBuild takes any text whose change is to make a new one.
func NewBuild(plugins []strimzi.Plugin, again string) Build {
	return Build{Key: digest(struct {
		Plugins []strimzi.Plugin
		Again   string
	}{plugins, again}), Plugins: plugins}
}

func digest[T any](value T) string {
	text, _ := json.Marshal(value) // It has only strings and booleans.
	return fmt.Sprintf("%.8x", sha256.Sum256(text))
}

// Lock is what a build came to. It is stored, so a field may be added but never changed.
type Lock struct {
	// Key is that of the build.
	Key   string `json:"key"`
	Files []File `json:"files"`
}

// File is one download.
type File struct {
	URL      string `json:"url"`
	Insecure bool   `json:"insecure,omitempty"`
	SHA512   string `json:"sha512"`
	// Path is below Dir: the file's own or, for an archive, that of the folder to unpack it in.
	Path string `json:"path"`
	// Archive is tgz, zip or empty.
	Archive string `json:"archive,omitempty"`
}

// Name is the same for two locks that give a worker the same files.
func (l *Lock) Name() string {
	var content []string
	for _, file := range l.Files {
		content = append(content, file.SHA512, file.Path, file.Archive)
	}
	return digest(content)
}

// LockKey is the key of a ConfigMap that holds the lock with this name.
func LockKey(name string) string { return "lock-" + name + ".json" }

// ParseLock returns nil unless a ConfigMap's entry is a lock, and is what its key says.
func ParseLock(key, text string) *Lock {
	var lock Lock
	if !strings.HasPrefix(key, "lock-") || json.Unmarshal([]byte(text), &lock) != nil || LockKey(lock.Name()) != key {
		return nil
	}
	return &lock
}

// Report is what one pod of the cache has done.
type Report struct {
	// Key is that of the last build that it has tried. It has a Lock for that, or an Error.
	Key   string `json:"key,omitempty"`
	Lock  *Lock  `json:"lock,omitempty"`
	Error string `json:"error,omitempty"`
	// Held are the names of the locks whose files it has, and Missing says why it lacks one of another.
	Held    []string `json:"held,omitempty"`
	Missing string   `json:"missing,omitempty"`
}

// Folder is an artifact's below Dir. It has the name that Strimzi gives it, since a connector's config may have its path.
func Folder(plugin, source string) string {
	return path.Join(plugin, fmt.Sprintf("%.4x", sha1.Sum([]byte(source))))
}

// Source is where an artifact comes from, as Folder takes it.
func Source(a strimzi.Artifact) string {
	if a.Type == "maven" {
		return a.Group + "/" + a.Artifact + "/" + string(a.Version)
	}
	return a.URL
}

// Shown is a URL without its password and its query, which may be a signature.
func Shown(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return "a URL that cannot be read"
	}
	parsed.User, parsed.RawQuery = nil, ""
	return parsed.String()
}
