package versions

import (
	"cmp"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"
)

// This file has all that differs by release, but for the metadata versions and the lists of settings.

// Range says, for people, which releases are supported, and ConnectRange which of them for workers.
const Range, ConnectRange = "3.4.0 to " + newest + ".x", Bridge + ".0 to " + newest + ".x"

// Lines of releases.
const (
	oldest, newest = "3.4", "4.4"
	// KRaftFrom is the first in which a controller can be asked directly, which the quorum's safety rules need.
	KRaftFrom = "3.7"
	// Bridge is the last that runs on ZooKeeper, and the one on which a cluster migrates.
	Bridge = "3.9"
)

// AnnotationAllowNewer, on a Kafka, lets it run a release that came out after this Ballast.
const AnnotationAllowNewer = "ballast.io/allow-newer-kafka"

var whole = regexp.MustCompile(`^[1-9]\d?(\.(0|[1-9]\d?)){2}$`)

// Supported reports whether Ballast knows a release, and runs it.
func Supported(release string) bool {
	return whole.MatchString(release) && AtLeast(release, oldest) && !Newer(release) && (!HasZooKeeper(release) || AtLeast(Bridge, Line(release)))
}

// Newer reports whether a release is later than any that Ballast knows.
func Newer(release string) bool { return whole.MatchString(release) && !AtLeast(newest, Line(release)) }

// AtLeast reports whether a release is of a line, such as 3.9, or of a later one.
func AtLeast(release, line string) bool {
	parsed, err := version.ParseMajorMinor(release)
	return err == nil && parsed.AtLeast(version.MustParseMajorMinor(line))
}

var lineOf = regexp.MustCompile(`^(0|[1-9]\d?)(?:\.(0|[1-9]\d?))?(?:$|[.-])`)

// Line is the first two numbers of a release or a protocol version, and "" for anything else. YAML reads 3.0 as 3.
func Line(text string) string {
	if parts := lineOf.FindStringSubmatch(strings.TrimSpace(text)); parts != nil {
		return parts[1] + "." + cmp.Or(parts[2], "0")
	}
	return ""
}

// HasZooKeeper reports whether a release can run on ZooKeeper.
func HasZooKeeper(release string) bool { return strings.HasPrefix(release, "3.") }

// UsesLog4j2 reports whether a release logs with Log4j 2, and not with Log4j 1.
func UsesLog4j2(release string) bool { return !HasZooKeeper(release) }

// LogCleaner is the name of the log cleaner's logger under Log4j 2.
func LogCleaner(release string) string {
	if Line(release) == "4.0" {
		return "kafka.log.LogCleaner"
	}
	return "org.apache.kafka.storage.internals.log.LogCleaner"
}

// HasOldSettings reports whether a release may still read the settings that 4.1 no longer has.
func HasOldSettings(release string) bool { return !AtLeast(release, "4.1") }

// AdvertisesControllers reports whether a controller's listener may be among advertised.listeners.
func AdvertisesControllers(release string) bool { return AtLeast(release, "3.9") }

// StrimziImage is Strimzi's image of a release for which Apache has none, and otherwise "".
func StrimziImage(release string) string {
	if strimzi := map[string]string{"3.4": "0.37.0", "3.5": "0.39.0", "3.6": "0.41.0"}[Line(release)]; strimzi != "" {
		return "strimzi/kafka:" + strimzi + "-kafka-" + release
	}
	return ""
}

// KeyProtocol is the setting for the protocol that brokers on ZooKeeper speak to each other.
const KeyProtocol = "inter.broker.protocol.version"

// Protocol is the line that a broker of a release speaks with these settings.
func Protocol(settings map[string]string, release string) string {
	return cmp.Or(Line(settings[KeyProtocol]), Line(release))
}
