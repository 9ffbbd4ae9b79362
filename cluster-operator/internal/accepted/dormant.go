package accepted

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// AnnotationEnable lists, on a Kafka, the fields of its spec that are to work although an earlier version ignored them.
const AnnotationEnable = "ballast.io/enable"

// dormantSays follows a field's path in its Warning. Those of earlier versions went on with ignoredSaid or reporterSaid.
const dormantSays, ignoredSaid, reporterSaid = ": stays off", ": not supported, and ignored", ".type: " + render.ReporterType + " is not supported"

const reporterPath = "kafka.metricsConfig"

// onceIgnored is a field that an earlier version accepted and ignored.
type onceIgnored struct {
	// path is below spec.
	path string
	// value is its JSON, and is empty if the spec lacks it.
	value  []byte
	remove func()
}

func ignorable[T any](path string, field **T) onceIgnored {
	f := onceIgnored{path: path, remove: func() { *field = nil }}
	if *field != nil {
		f.value, _ = json.Marshal(*field) // It has been read from JSON.
	}
	return f
}

// ignorables may be removed without a change to the resource that the spec came from.
func (s *Spec) ignorables() []onceIgnored {
	kafka := &s.Kafka.Kafka
	fields := []onceIgnored{
		ignorable("cruiseControl", &s.Kafka.CruiseControl), ignorable("kafkaExporter", &s.Kafka.KafkaExporter),
		ignorable("kafka.quotas", &kafka.Quotas), ignorable("kafka.jmxOptions", &kafka.JMXOptions),
	}
	if s.reports() {
		fields = append(fields, ignorable(reporterPath, &kafka.MetricsConfig))
	}
	if s.Kafka.ZooKeeper != nil {
		s.Kafka.ZooKeeper = new(*s.Kafka.ZooKeeper)
		fields = append(fields, ignorable("zookeeper.jmxOptions", &s.Kafka.ZooKeeper.JMXOptions))
	}
	return slices.DeleteFunc(fields, func(f onceIgnored) bool { return f.value == nil })
}

func (s *Spec) reports() bool {
	metrics := s.Kafka.Kafka.MetricsConfig
	return metrics != nil && metrics.Type == render.ReporterType
}

// dropIgnoredReporter is for a stored spec. An earlier version stored this field although it ignored it.
func (s *Spec) dropIgnoredReporter() {
	if s.reports() && !s.Reporter {
		s.Kafka.Kafka.MetricsConfig, s.Unread = nil, append(s.Unread, "spec."+reporterPath)
	}
}

// leaveDormant keeps a field that an earlier version ignored from coming to life through an upgrade.
func (s *Spec) leaveDormant(o *observed.Cluster) {
	fields := s.ignorables()
	if len(fields) == 0 {
		return
	}
	last := Last(o)
	enabled := strings.FieldsFunc(strings.ToLower(o.Kafka.Annotations[AnnotationEnable]), func(r rune) bool { return r == ',' || r == ' ' })
	for _, f := range fields {
		digest := fmt.Sprintf("%.8x", sha256.Sum256(f.value))
		isNamed := func(name string) bool {
			return strings.HasSuffix(strings.ToLower("spec."+f.path), "."+strings.TrimPrefix(name, "spec."))
		}
		if slices.ContainsFunc(enabled, isNamed) || !wasOff(o.Kafka, last, f.path, digest) {
			continue
		}
		if s.Dormant == nil {
			s.Dormant = map[string]string{}
		}
		s.Dormant[f.path] = digest
		f.remove()
		// A typo in it was accepted too.
		s.Kafka.Unread.Fields = slices.DeleteFunc(slices.Clone(s.Kafka.Unread.Fields), func(path string) bool { return strings.HasPrefix(path, f.path+".") })
	}
	s.Reporter = s.reports()
}

func wasOff(kafka *strimzi.Kafka, last *Spec, path, digest string) bool {
	if last != nil {
		return last.Dormant[path] == digest || slices.Contains(last.Unread, "spec."+path)
	}
	// The first release stored no spec, and that of a later one may have been deleted.
	return slices.ContainsFunc(kafka.Status.Conditions, func(c strimzi.Condition) bool {
		said, about := strings.CutPrefix(c.Message, "spec."+path)
		return c.Type == "Warning" && about && slices.ContainsFunc([]string{dormantSays, ignoredSaid, reporterSaid}, func(start string) bool { return strings.HasPrefix(said, start) })
	})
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
		if last != nil && slices.ContainsFunc(last.ignorables(), func(f onceIgnored) bool { return strings.HasPrefix(name+".", f.path+".") }) {
			return []wait.Wait{wait.For(wait.InvalidSpec, "spec.%s cannot be read: %s", name, misfits[name])}, true
		}
		waits = append(waits, wait.Warn("UnreadableSection", "spec.%s is ignored until this is corrected: %s", name, misfits[name]))
	}
	return waits, false
}
