package launch

import (
	"maps"
	"slices"
	"strings"
)

// LibrariesDir has, in the helper image, a folder of jars for each library that Strimzi's image has and Apache's lacks.
const LibrariesDir = "/libs"

// LibraryKubernetes has the config providers that read from the API server.
const LibraryKubernetes = "kubernetes"

// libraries has, by folder, how the names of its classes begin.
var libraries = map[string]string{
	LibraryKubernetes: "io.strimzi.kafka.Kubernetes",
	"oauth":           "io.strimzi.kafka.oauth.",
	"metrics":         "io.strimzi.kafka.metrics.",
	"quotas":          "io.strimzi.kafka.quotas.",
	"opa":             "org.openpolicyagent.kafka.",
}

// LibrariesFor lists those whose classes a text names.
func LibrariesFor(text string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(libraries)), func(name string) bool { return !strings.Contains(text, libraries[name]) })
}

// JacksonForScala is the folder with Jackson's module for Scala, which works with only one line of Jackson, such as 2.21.
func JacksonForScala(line string) string { return "jackson-scala-" + line }
