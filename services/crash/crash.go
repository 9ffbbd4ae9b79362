// Package crash says why a container of Kafka's does not run, for the operator and the roller to report alike.
package crash

import (
	"regexp"
	"slices"
	"strings"
)

// CannotStart reports whether a waiting container's reason is one that does not pass by itself.
func CannotStart(reason string) bool {
	return slices.Contains([]string{
		"ErrImagePull", "ImagePullBackOff", "ErrImageNeverPull", "InvalidImageName", "ImageInspectError", "RegistryUnavailable",
		"SignatureValidationFailed", "CreateContainerConfigError", "CreateContainerError", "RunContainerError",
	}, reason)
}

const mostBytes = 600

var (
	exception = regexp.MustCompile(`^(?:Exception in thread "[^"]*" |Caused by: |Terminating due to )?((?:[\w$]+\.)+[\w$]*(?:Exception|Error|Throwable)(?:[: ].*)?)$`)
	level     = regexp.MustCompile(`^.{0,48}?\b(TRACE|DEBUG|INFO|WARN|ERROR|FATAL)\b`)
	// frame also matches the end of one, with which a log that has been cut may begin.
	frame = regexp.MustCompile(`^\s|\((\w+\.(java|scala)(:\d+)?|Native Method|Unknown Source)\)( ~?\[.*\])?$|^\S*(:\d+\)|\])$`)
	// filler is what Java and ballast-start say around a cause.
	filler = regexp.MustCompile(`^(Error: (Could not create the Java Virtual|A fatal exception has occurred)|Error occurred during initialization|Did you mean|` +
		`\*\*\* java\.lang\.instrument|FATAL ERROR in native method|Native frames|[VCJj] +\[|Picked up |#$|ballast-start: \S+ \S+ (starting|formatting|waiting))`)
)

// Cause picks from the end of a log what a person would: the last exception that was not just warned of, with its root
// cause, or else the last error. It is one line, and is empty if the log has only routine ones.
func Cause(log string) string {
	var cause, outer string
	var routine, isException bool
	for line := range strings.Lines(log) {
		line = strings.TrimRight(line, " \r\n")
		match, logged := exception.FindStringSubmatch(line), level.FindStringSubmatch(line)
		switch {
		case line == "" || filler.MatchString(line) || match == nil && frame.MatchString(line) && logged == nil || line[0] == '\t':
		case match != nil && strings.HasPrefix(line, "Caused by: "):
			if !routine {
				cause, isException = chain(outer, match[1]), true
			}
		case match != nil:
			if routine = routine && line == match[1]; !routine {
				cause, outer, isException = match[1], match[1], true
			}
		case logged != nil:
			if !isException && !level.MatchString(cause) {
				cause = "" // The log went on after it.
			}
			// What fails in the shutdown after an exception is not the cause.
			if routine = logged[1] != "ERROR" && logged[1] != "FATAL"; !routine && !isException {
				cause = line
			}
		case strings.HasPrefix(line, "ballast-start: ") || !isException && !routine:
			cause, isException, routine = line, false, false
		}
	}
	return strings.TrimSpace(strings.ToValidUTF8(cause[:min(len(cause), mostBytes)], ""))
}

// chain leaves out an outer exception that only wraps its cause.
func chain(outer, root string) string {
	if _, message, ok := strings.Cut(outer, ": "); !ok || strings.Contains(message, root) {
		return root
	}
	return outer[:min(len(outer), mostBytes/2)] + ", caused by " + root
}
