package accepted

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// AnnotationEnable lists, on a Kafka, the fields of its spec that are to work although an earlier version ignored them.
const AnnotationEnable = "ballast.io/enable"

// dormantSays follows a field's path in its Warning. Those of earlier versions went on with ignoredSaid.
const dormantSays, ignoredSaid = ": stays off", ": not supported, and ignored"

// leaveDormant keeps a field that an earlier version ignored from coming to life through an upgrade.
func (s *Spec) leaveDormant(o *observed.Cluster) {
	if dormant(s, o, "cruiseControl", s.Kafka.CruiseControl) {
		s.Kafka.CruiseControl = nil
	}
	if dormant(s, o, "kafkaExporter", s.Kafka.KafkaExporter) {
		s.Kafka.KafkaExporter = nil
	}
}

func dormant[T any](s *Spec, o *observed.Cluster, name string, value *T) bool {
	enabled := strings.FieldsFunc(strings.ToLower(o.Kafka.Annotations[AnnotationEnable]), func(r rune) bool { return r == ',' || r == ' ' })
	if value == nil || slices.Contains(enabled, strings.ToLower(name)) {
		return false
	}
	text, _ := json.Marshal(value) // It has been read from JSON.
	path, digest := "spec."+name, fmt.Sprintf("%.8x", sha256.Sum256(text))
	// The first release stored no spec, and that of a later one may have been deleted.
	is := slices.ContainsFunc(o.Kafka.Status.Conditions, func(c strimzi.Condition) bool {
		return c.Type == "Warning" && (strings.HasPrefix(c.Message, path+dormantSays) || strings.HasPrefix(c.Message, path+ignoredSaid))
	})
	if last := Last(o); last != nil {
		is = last.Dormant[name] == digest || slices.Contains(last.Unread, path)
	}
	if is && s.Dormant == nil {
		s.Dormant = map[string]string{}
	}
	if is {
		s.Dormant[name] = digest
	}
	return is
}

// DormantWarnings has one for each such field.
func (s *Spec) DormantWarnings() (waits []wait.Wait) {
	for _, name := range slices.Sorted(maps.Keys(s.Dormant)) {
		waits = append(waits, wait.Warn("DormantFields", "spec.%s%s, since it was written when Ballast ignored it. To switch it on, edit it, or annotate the Kafka with %s=%[1]s",
			name, dormantSays, AnnotationEnable))
	}
	return waits
}

// Misfits has a Warning for each section that is ignored for a bad value in it. One that is in effect is not switched off
// by a mistake: that refuses the spec.
func Misfits(o *observed.Cluster, last *Spec) (waits []wait.Wait, refused bool) {
	misfits := o.Kafka.Spec.Unread.Misfits
	for _, name := range slices.Sorted(maps.Keys(misfits)) {
		if last != nil && (name == "cruiseControl" && last.Kafka.CruiseControl != nil || name == "kafkaExporter" && last.Kafka.KafkaExporter != nil) {
			return []wait.Wait{wait.For(wait.InvalidSpec, "spec.%s cannot be read: %s", name, misfits[name])}, true
		}
		waits = append(waits, wait.Warn("UnreadableSection", "spec.%s is ignored until this is corrected: %s", name, misfits[name]))
	}
	return waits, false
}
