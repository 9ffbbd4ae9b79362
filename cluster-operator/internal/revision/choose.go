package revision

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
)

// History is the revisions that a node already has. Any may be nil.
type History struct {
	Running, LastGood, Wanted *Record
	// Failing says that the running pod's container fails.
	Failing bool
}

// Records lists those that exist, in the order in which they are preferred.
func (h History) Records() []*Record {
	return slices.DeleteFunc([]*Record{h.Running, h.LastGood, h.Wanted}, func(r *Record) bool { return r == nil })
}

// Forms are the ways to start a node that all give what its spec asks. The first has this Ballast's defaults, and the
// others those of earlier ones.
type Forms []*Record

// like returns the form that differs from a revision only in the user's settings, with that revision's, or nil.
func (forms Forms) like(r *Record) *Record {
	name := r.Name()
	for _, form := range forms {
		if candidate := form.WithConfig(r.Plan.Config); candidate.Name() == name {
			return candidate
		}
	}
	return nil
}

// Successor is the newest form of a chosen revision, or nil if it has that already.
func (forms Forms) Successor(chosen *Record) *Record {
	if newest := forms[0].WithConfig(chosen.Plan.Config); !reflect.DeepEqual(newest, chosen) {
		return newest
	}
	return nil
}

// Choose returns the revision that gives a node what was asked with the fewest restarts: one that it already has, if
// that differs only in defaults, and in settings that Kafka has dealt with live.
// The outcome is nil if Kafka could not be asked.
func Choose(forms Forms, history History, outcome *liveconfig.Outcome) *Record {
	asked, records := forms[0], history.Records()
	if history.Failing && history.Running != nil && (history.LastGood == nil || history.LastGood.Name() != history.Running.Name()) {
		// Its file may be what it dies of, which no dynamic value cures.
		failed := history.Running.Name()
		records = slices.DeleteFunc(records, func(r *Record) bool { return r.Name() == failed })
	}
	needsRestart := func(key string) bool {
		if outcome == nil {
			return !settings.Inert(asked.Plan.Config, key)
		}
		return slices.Contains(outcome.Restart, key)
	}
	for _, r := range records {
		if form := forms.like(r); form != nil && !slices.ContainsFunc(liveconfig.Differences(r.Plan.Config, asked.Plan.Config), needsRestart) {
			return form
		}
	}
	if outcome == nil {
		// Not being able to see Kafka is no cause for a restart.
		if history.Wanted != nil && !history.Failing {
			return cmp.Or(forms.like(history.Wanted), asked)
		}
		return asked
	}
	// A value that Kafka has rejected would keep it from starting.
	config := maps.Clone(asked.Plan.Config)
	for key := range outcome.Rejected {
		if _, ok := config[key]; !ok {
			continue
		}
		delete(config, key)
		if len(records) > 0 {
			if old, ok := records[0].Plan.Config[key]; ok {
				config[key] = old
			}
		}
	}
	return asked.WithConfig(config)
}
