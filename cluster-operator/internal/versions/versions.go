// Package versions knows Kafka's releases and metadata versions.
package versions

import (
	"fmt"
	"slices"
	"strings"
)

// metadata holds the metadata versions in order, from the level firstLevel.
var metadata = strings.Fields(`3.3-IV3 3.4-IV0 3.5-IV0 3.5-IV1 3.5-IV2 3.6-IV0 3.6-IV1 3.6-IV2 3.7-IV0 3.7-IV1 3.7-IV2 3.7-IV3
	3.7-IV4 3.8-IV0 3.9-IV0 4.0-IV0 4.0-IV1 4.0-IV2 4.0-IV3 4.1-IV0 4.1-IV1 4.2-IV0 4.2-IV1 4.3-IV0 4.4-IV0 4.4-IV1 4.4-IV2`)

const firstLevel = 7

// MetadataName names a level of the feature metadata.version.
func MetadataName(level int16) string {
	if i := int(level) - firstLevel; i >= 0 && i < len(metadata) {
		return metadata[i]
	}
	return fmt.Sprintf("level %d", level)
}

// MetadataLevel reads a metadata version in any letter case. A release, such as 4.1 or 4.1.1, means its last one.
func MetadataLevel(name string) (level int16, ok bool) {
	name = strings.ToUpper(name)
	if parts := strings.Split(name, "."); len(parts) == 3 {
		name = parts[0] + "." + parts[1]
	}
	// YAML reads an unquoted 4.0 as the number 4.
	if name == "4" {
		name = "4.0"
	}
	for i, known := range slices.Backward(metadata) {
		if known == name || strings.HasPrefix(known, name+"-") {
			return int16(firstLevel + i), true
		}
	}
	return 0, false
}

// NewestMetadata is the level of the last metadata version that a release is known to have.
func NewestMetadata(release string) int16 {
	if Newer(release) {
		release = newest
	}
	level, _ := MetadataLevel(release)
	return level
}

// JacksonWithoutScala is the line of Jackson in a release that lacks its module for Scala, and is empty in any other.
func JacksonWithoutScala(version string) string {
	switch {
	case !AtLeast(version, "4.0"):
		return ""
	case version == "4.0.0" || version == "4.0.1":
		return "2.16"
	case !AtLeast(version, "4.1"):
		return "2.18"
	case !AtLeast(version, "4.2") || version == "4.2.0":
		return "2.19"
	}
	return "2.21"
}
