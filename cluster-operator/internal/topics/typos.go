package topics

import (
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

var schema = typo.SchemaOf[strimzi.TopicSpec]()

// UnknownFields are those that a KafkaTopic does not have.
func UnknownFields(r *strimzi.KafkaTopic) []typo.Field {
	fields := schema.Explain(r.UnknownFields, r.Spec.Unread.Fields)
	for i, f := range fields {
		switch key := strings.TrimPrefix(f.Path, "spec."); {
		case key == annotationManaged:
			fields[i].Meant = "metadata.annotations"
		case strings.Contains(key, ".") && !strings.Contains(key, "/"): // Only Kafka's settings are spelt so.
			fields[i].Meant = "spec.config." + strings.TrimPrefix(key, "config.")
		}
	}
	return append(fields, teams.Misspelt(r.Annotations, names.AnnotationClusterNamespace)...)
}

// hint is for the end of a message about something else, which a typo may have caused.
func (d *Decision) hint() string {
	if len(d.Unknown) == 0 {
		return ""
	}
	return "; unknown fields: " + typo.List(d.Unknown)
}

// holdsChanges refuses the resource if a typo may be why it differs from its topic. Any unknown field or key holds a
// removal. One that looks like a known field holds every change, since the rest was written to go with it.
func (d *Decision) holdsChanges(changes admin.Changes, kafka *Snapshot) bool {
	var removed []string
	for _, key := range slices.Sorted(maps.Keys(changes)) {
		if changes[key] == nil {
			removed = append(removed, key)
		}
	}
	unknown := slices.Clone(d.Unknown)
	for _, key := range slices.Sorted(maps.Keys(d.config)) {
		if len(removed) == 0 || slices.Contains(kafka.keys, key) {
			continue
		}
		field := typo.Field{Path: "spec.config." + key}
		if meant := typo.Nearest(key, kafka.keys); meant != "" {
			field.Meant = "spec.config." + meant
		} else {
			field.Meant = schema.Explain([]string{key}, nil)[0].Meant
		}
		unknown = append(unknown, field)
	}
	switch {
	case len(removed) > 0 && len(unknown) > 0:
		d.fail(reasonInvalid, "unknown fields: %s. Nothing is changed, since the topic would lose %s", typo.List(unknown), strings.Join(removed, ", "))
	case slices.ContainsFunc(unknown, func(f typo.Field) bool { return f.Meant != "" }):
		d.fail(reasonInvalid, "unknown fields: %s. Nothing is changed until they are corrected", typo.List(unknown))
	}
	return d.Reason != ""
}

// holdsDeletion keeps the topic of a deleted resource that seems meant to be unmanaged.
func (d *Decision) holdsDeletion() bool {
	suspects := slices.DeleteFunc(slices.Clone(d.Unknown), func(f typo.Field) bool { return f.Meant != "metadata.annotations" })
	for place, entries := range map[string]map[string]string{"annotations": d.Resource.Annotations, "labels": d.Resource.Labels} {
		for key, value := range entries {
			if typo.Nearest(key, []string{annotationManaged, "ballast.io/managed"}) != "" && !is(value, "true") {
				suspects = append(suspects, typo.Field{Path: "metadata." + place + "." + key})
			}
		}
	}
	if len(suspects) > 0 {
		slices.SortFunc(suspects, func(a, b typo.Field) int { return strings.Compare(a.Path, b.Path) })
		d.fail(reasonInvalid, `%s looks like a typo for the annotation %s: "false". Set that to keep the topic, or remove this to delete it`, suspects[0].Path, annotationManaged)
	}
	return len(suspects) > 0
}
