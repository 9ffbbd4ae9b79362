package teams

import (
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/services/preview"
)

// Effects says what it would do to go from one list to another.
func Effects(last, next List) (effects preview.Effects) {
	either := List{}
	maps.Copy(either, last)
	maps.Copy(either, next)
	for _, namespace := range either.Namespaces() {
		before, was := last[namespace]
		after, is := next[namespace]
		subject := "team " + namespace
		if !is {
			effects.Add(preview.Remove, subject, "its users are revoked, and its topics stay")
			continue
		} else if !was {
			effects.Add(preview.Create, subject, "")
		}
		for _, kind := range kinds {
			for _, lost := range before.beyond(after, kind) {
				effects.Add(preview.Remove, subject, "%s that start with %q, and its users' access by that", kind, lost)
			}
			for _, gained := range after.beyond(before, kind) {
				effects.Add(preview.Change, subject, "gets all %s that start with %q, also those that exist", kind, gained)
			}
		}
		for _, field := range slices.DeleteFunc(slices.Clone(QuotaFields), func(f string) bool { return before.caps[f] == after.caps[f] }) {
			if limit, capped := after.caps[field]; capped {
				effects.Add(preview.Change, subject, "%s capped at %.16g", field, limit)
			} else {
				effects.Add(preview.Remove, subject, "the cap on %s", field)
			}
		}
	}
	return effects
}
