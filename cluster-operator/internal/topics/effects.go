package topics

import (
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/services/preview"
)

// Effects says what a decision's calls would do.
func (d *Decision) Effects(kafka *Snapshot) (effects preview.Effects) {
	if d.calls.create {
		effects.Add(preview.Create, "topic "+d.name, "")
		return effects
	}
	have := kafka.topics[d.name]
	if have == nil {
		return nil
	}
	if d.calls.grow {
		effects.Add(preview.Change, "spec.partitions", "%d to %d", have.partitions, d.Resource.Spec.Partitions)
	}
	if factor := d.calls.factor; have.hasOtherFactor(factor) {
		effects.Add(preview.Change, "spec.replicas", "%d to %d, which moves replicas", have.fewestReplicas, factor)
	}
	for _, key := range slices.Sorted(maps.Keys(d.calls.configure)) {
		switch old, set := have.config[key]; {
		case d.calls.configure[key] == nil:
			effects.Add(preview.Remove, "spec.config."+key, "was %s", old)
		case set:
			effects.Add(preview.Change, "spec.config."+key, "%s to %s", old, d.config[key])
		default:
			effects.Add(preview.Change, "spec.config."+key, "set to %s", d.config[key])
		}
	}
	for _, note := range d.Deletions {
		effects.Add(preview.DeleteRecords, "topic "+d.name, "%s", note)
	}
	return effects
}
