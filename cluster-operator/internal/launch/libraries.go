package launch

import (
	"maps"
	"slices"
	"strings"
)

// LibrariesDir has, in the helper image, a folder of jars for each library that Strimzi's image has and Apache's lacks.
const LibrariesDir = "/libs"

// libraries has, by folder, how the names of its classes begin.
var libraries = map[string]string{
	"kubernetes": "io.strimzi.kafka.Kubernetes",
	"oauth":      "io.strimzi.kafka.oauth.",
	"metrics":    "io.strimzi.kafka.metrics.",
}

// LibrariesFor lists those whose classes the settings name.
func LibrariesFor(settings map[string]string) (needed []string) {
	values := slices.Collect(maps.Values(settings))
	for _, name := range slices.Sorted(maps.Keys(libraries)) {
		if slices.ContainsFunc(values, func(value string) bool { return strings.Contains(value, libraries[name]) }) {
			needed = append(needed, name)
		}
	}
	return needed
}
