// Package window says whether an instant lies in a maintenance window, given as Quartz cron expressions.
package window

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // The service images have no zone files.
)

// Windows is a set of expressions in one time zone. The zero value is always open.
type Windows struct {
	expressions []expression
	zone        *time.Location
	// broken keeps the value that Parse returns with an error from passing for "no windows".
	broken bool
}

// Parse reads Quartz expressions, to be evaluated in an IANA time zone, or in GMT if that is empty. The error names
// every bad expression and its bad field. The Windows returned with an error are never open.
func Parse(expressions []string, timeZone string) (Windows, error) {
	var problems []error
	name := strings.TrimSpace(timeZone)
	zone, err := time.LoadLocation(name)
	if err != nil || name == "Local" {
		problems = append(problems, fmt.Errorf("time zone %q is not an IANA name such as Europe/Berlin", timeZone))
	}
	windows := Windows{zone: zone}
	for _, text := range expressions {
		parsed, err := parseExpression(text)
		if err != nil {
			problems = append(problems, fmt.Errorf("maintenance window %q: %w", text, err))
		}
		windows.expressions = append(windows.expressions, parsed)
	}
	if len(problems) > 0 {
		return Windows{broken: true}, errors.Join(problems...)
	}
	return windows, nil
}

// Open reports whether any expression matches the second in which at lies, or there are none.
func (w Windows) Open(at time.Time) bool {
	if len(w.expressions) == 0 {
		return !w.broken
	}
	local := at.In(w.zone)
	return slices.ContainsFunc(w.expressions, func(e expression) bool { return e.matches(local) })
}

// An expression matches when, in each of its fields, some item of the comma-separated list does.
type (
	expression [][]item
	item       func(time.Time) bool
)

func (e expression) matches(at time.Time) bool {
	for _, items := range e {
		if !slices.ContainsFunc(items, func(matches item) bool { return matches(at) }) {
			return false
		}
	}
	return true
}

func parseExpression(text string) (expression, error) {
	parts := strings.Fields(text)
	if len(parts) < len(fields)-1 || len(parts) > len(fields) {
		return nil, fmt.Errorf(`it has %d fields, and Quartz takes seconds, minutes, hours, day of month, month, day of week `+
			`and an optional year, as in "* * 0-3 ? * SUN"`, len(parts))
	}
	var parsed expression
	for i, part := range parts {
		if part == "?" && (i == dayOfMonth || i == dayOfWeek) {
			continue
		}
		items, err := fields[i].parse(strings.ToUpper(part))
		if err != nil {
			return nil, fmt.Errorf("%s field %q: %w", fields[i].name, part, err)
		}
		parsed = append(parsed, items)
	}
	if (parts[dayOfMonth] == "?") == (parts[dayOfWeek] == "?") {
		return nil, fmt.Errorf(`day of month field %q and day of week field %q: exactly one of them must be "?"`, parts[dayOfMonth], parts[dayOfWeek])
	}
	return parsed, nil
}
