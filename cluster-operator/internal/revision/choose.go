package revision

import (
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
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

// Choose returns the revision that gives a node what was asked with the fewest restarts: one that it already has, if
// that differs only in settings that Kafka has dealt with live. The outcome is nil if Kafka could not be asked.
func Choose(asked *Record, history History, outcome *liveconfig.Outcome) *Record {
	records := history.Records()
	if history.Failing && history.Running != nil && (history.LastGood == nil || history.LastGood.Name() != history.Running.Name()) {
		// Its file may be what it dies of, which no dynamic value cures.
		failed := history.Running.Name()
		records = slices.DeleteFunc(records, func(r *Record) bool { return r.Name() == failed })
	}
	onlyConfigDiffers := func(r *Record) bool { return asked.WithConfig(r.Plan.Config).Name() == r.Name() }
	for _, r := range records {
		needsRestart := func(key string) bool { return outcome == nil || slices.Contains(outcome.Restart, key) }
		if onlyConfigDiffers(r) && !slices.ContainsFunc(liveconfig.Differences(r.Plan.Config, asked.Plan.Config), needsRestart) {
			return asked.WithConfig(r.Plan.Config)
		}
	}
	if outcome == nil {
		// Not being able to see Kafka is no cause for a restart.
		if history.Wanted != nil && !history.Failing && onlyConfigDiffers(history.Wanted) {
			return asked.WithConfig(history.Wanted.Plan.Config)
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
