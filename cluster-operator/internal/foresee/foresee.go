// Package foresee says, for people, what a decision about a cluster would do. It does no I/O.
package foresee

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/preview"
)

var refusals = []string{wait.InvalidSpec, wait.PodRefused, wait.ForeignPodSet, wait.TakeoverBlocked, wait.TakeoverHolds, wait.IdentityConflict, wait.ReconcileFailed}

// Effects takes the cluster as it is, with the resources that would be applied, and the decision made for that.
func Effects(o *observed.Cluster, d *decide.Decision) (effects preview.Effects) {
	subject := "Kafka " + o.Kafka.Name
	if d.Silent {
		effects.Add(preview.Unknown, subject, "the cluster is left to Strimzi: kubectl ballast adopt says what a take-over would do")
		return effects
	}
	var notes preview.Effects
	for _, w := range d.Waits {
		switch {
		case w.Level == wait.NotReady && slices.Contains(refusals, w.Reason):
			effects.Add(preview.Refuse, subject, "%s", w.Message)
		case w.Level == wait.NotReady && d.Plan == nil:
			notes.Add(preview.Unknown, "restarts", "%s", w.Message)
		case w.Level == wait.NotReady, w.Level == wait.Warning:
			notes.Add(preview.Warn, w.Reason, "%s", w.Message)
		}
	}
	if len(effects) > 0 {
		return effects // The rest of the decision is for the last accepted spec.
	}
	if last := accepted.Last(o); last != nil {
		effects = fields(accepted.Changes(last, accepted.Current(o, last.Version)))
		for _, note := range topics.BrokerDeletions(settings.Kafka(last.Kafka.Kafka.Config), settings.Kafka(o.Kafka.Spec.Kafka.Config)) {
			effects.Add(preview.DeleteRecords, subject, "%s", note)
		}
	}
	if o.Paused() {
		effects.Add(preview.Unknown, "restarts", "reconciliation is paused, so nothing is done until that ends")
	}
	if d.Plan != nil {
		effects = slices.Concat(effects, pods(o, d), objects(o, d))
	}
	if d.Tasks.Evacuate != nil {
		effects.Add(preview.Remove, "brokers", "their replicas are moved to the others first")
	}
	return append(effects, notes...)
}

func fields(changes []accepted.Change) (effects preview.Effects) {
	for _, change := range changes {
		switch {
		case change.Implied:
		case change.To == "" && change.Name == "" && change.In == "":
			effects.Add(preview.Remove, change.Path, "")
		case change.From == "" && change.Name == "" && change.In == "":
			effects.Add(preview.Create, change.Path, "")
		case change.To == "":
			effects.Add(preview.Remove, change.Path, "was %.200s", change.From)
		case change.From == "":
			effects.Add(preview.Change, change.Path, "set to %.200s", change.To)
		default:
			effects.Add(preview.Change, change.Path, "%.200s to %.200s", change.From, change.To)
		}
	}
	return effects
}

func pods(o *observed.Cluster, d *decide.Decision) (effects preview.Effects) {
	configMaps := map[string]*corev1.ConfigMap{}
	for _, write := range d.Plan.Writes {
		if configMap, ok := write.Object.(*corev1.ConfigMap); ok && write.Op == decide.Apply {
			configMaps[configMap.Name] = configMap
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.Plan.Revisions)) {
		has, wanted := revision.Of(cmp.Or(o.Pods[name], o.Listed[name])), d.Plan.Revisions[name]
		switch {
		case o.Pods[name] == nil && o.Listed[name] == nil:
			effects.Add(preview.Create, "Pod "+name, "")
		case has == wanted || has == revision.Successor(configMaps[name], wanted):
		case wanted == revision.Of(o.Listed[name]):
			effects.Add(preview.Restart, "Pod "+name, "already due, for an earlier change")
		default:
			why := "the spec changed"
			if from, to := revision.Load(o.ConfigMaps[name], has), revision.Load(configMaps[name], wanted); from != nil && to != nil {
				why = "changed: " + revision.Changes(from, to)
			}
			effects.Add(preview.Restart, "Pod "+name, "%s", why)
		}
	}
	for _, pool := range d.Plan.Cluster.Pools {
		for _, id := range pool.Retired {
			effects.Add(preview.Remove, "Pod "+render.NodeName(o.Kafka.Name, pool.Name, id), "the node leaves its pool")
		}
	}
	return effects
}

// objects are the Services that come, and all that goes.
func objects(o *observed.Cluster, d *decide.Decision) (effects preview.Effects) {
	for _, write := range slices.Concat(d.Prepare, d.Plan.Writes) {
		name := reflect.TypeOf(write.Object).Elem().Name() + " " + write.Object.GetName()
		if _, isService := write.Object.(*corev1.Service); write.Op == decide.Delete {
			effects.Add(preview.Remove, name, "")
		} else if isService && o.Services[write.Object.GetName()] == nil {
			effects.Add(preview.Create, name, "")
		}
	}
	return effects
}
