package checks

import (
	"errors"
	"maps"
	"slices"
)

// ErrMistakeSpread is G12's.
var ErrMistakeSpread = errors.New("G12: a mistake did not stay small")

// Holdings are what a mistake must leave alone, as Kafka and Kubernetes show it.
type Holdings struct {
	// Settings holds each setting, ACL, listener and volume, by a name for people.
	Settings map[string]string
	// Crashes holds how often each pod of Ballast's services has had a container restarted.
	Crashes map[string]int32
}

// Mistakes is a stretch of time in which only misspelt, oversized or odd resources were applied, and some sound work.
type Mistakes struct {
	Before, After Holdings
	// Served says, for each piece of sound work that was asked for after the mistakes, whether it was done.
	Served map[string]bool
}

// MistakesStaySmall is G12.
func MistakesStaySmall(m Mistakes) error {
	b := breaches{guarantee: ErrMistakeSpread}
	if len(m.Before.Settings) == 0 || len(m.After.Crashes) == 0 || len(m.Served) == 0 {
		b.add("there is nothing to judge: no setting, no service or no sound work was observed")
	}
	for _, name := range slices.Sorted(maps.Keys(m.Before.Settings)) {
		if now, kept := m.After.Settings[name]; !kept {
			b.add("%s was removed", name)
		} else if was := m.Before.Settings[name]; now != was {
			b.add("%s changed from %q to %q", name, was, now)
		}
	}
	for _, pod := range slices.Sorted(maps.Keys(m.After.Crashes)) {
		if crashes := m.After.Crashes[pod] - m.Before.Crashes[pod]; crashes > 0 {
			b.add("%s ended %d times", pod, crashes)
		}
	}
	for _, work := range slices.Sorted(maps.Keys(m.Served)) {
		if !m.Served[work] {
			b.add("%s was not done", work)
		}
	}
	return b.err()
}
