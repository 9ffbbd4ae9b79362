package validate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// fields describes one kind. Paths start at the resource, with [] for a list's items.
type fields struct {
	// known are those that Ballast reads.
	known typo.Schema
	// ignored and refused are Strimzi's fields that Ballast lacks, each with what that means.
	ignored, refused map[string]string
}

var (
	kafkaFields = fields{typo.SchemaOf[strimzi.KafkaSpec](), ignoredInKafka, refusedInKafka}
	poolFields  = fields{typo.SchemaOf[strimzi.PoolSpec](), ignoredInPool, nil}

	// guarding matches an unknown field that may have been meant to keep someone out, or to keep the user's own CA.
	guarding = regexp.MustCompile(`(?i)(^|\.)(auth|tls$|networkPolicy|loadBalancerSource|brokerCert|securityContext|(cluster|clients)_?Ca($|\.))`)
)

// UnknownInKafka lists the fields that neither Ballast nor any release of Strimzi has.
func UnknownInKafka(kafka *strimzi.Kafka) []typo.Field {
	found := kafkaFields.unknown(kafka.UnknownFields, kafka.Spec.Unread)
	for i, field := range found {
		// Only Kafka's settings are spelt so.
		if key, ok := strings.CutPrefix(field.Path, "spec.kafka."); ok && setting.MatchString(key) && !kafkaFields.has("spec.kafka."+strings.Split(key, ".")[0]) {
			found[i].Meant = "spec.kafka.config." + key
		}
	}
	return found
}

var setting = regexp.MustCompile(`^[a-z]+(\.[a-z]+)+$`)

// UnknownInPool is the same for a pool.
func UnknownInPool(pool *strimzi.KafkaNodePool) []typo.Field {
	return poolFields.unknown(pool.UnknownFields, pool.Spec.Unread)
}

func (f fields) strimzis(path string) bool {
	general := typo.General(path)
	return f.ignored[general] != "" || f.refused[general] != ""
}

func (f fields) has(path string) bool { return slices.Contains(f.known, path) || f.strimzis(path) }

func (f fields) unknown(besideSpec []string, unread strimzi.Unread) []typo.Field {
	var belowSpec []string
	for _, path := range unread.Fields {
		if !f.strimzis("spec." + path) {
			belowSpec = append(belowSpec, path)
			continue
		}
		allowed := strings.Fields(sections[path[strings.LastIndexByte(path, '.')+1:]])
		for _, inner := range unread.Inside {
			if name, ok := strings.CutPrefix(inner, path+"."); ok && len(allowed) > 0 && !slices.Contains(allowed, name) {
				belowSpec = append(belowSpec, inner)
			}
		}
	}
	return f.known.Explain(besideSpec, belowSpec)
}

func (r *Report) unread(resource string, fields fields, unread strimzi.Unread, unknown []typo.Field) {
	for _, path := range unread.Fields {
		general, full := typo.General("spec."+path), resource+"spec."+path
		if why := fields.ignored[general]; why != "" {
			r.warn(reasonIgnored, full, "not supported, and ignored: %s", why)
		} else if why := fields.refused[general]; why != "" {
			r.refuse(full, "not supported (%s): remove it", why)
		}
	}
	for _, field := range unknown {
		// What is inside an ignored section was accepted by the first release, and must stay so.
		if guarding.MatchString(typo.General(field.Path)) && !slices.Contains(unread.Inside, strings.TrimPrefix(field.Path, "spec.")) {
			r.refuse(resource+field.Path, "unknown field, and ignoring it could weaken security: %s", advice(field))
		} else {
			r.warn("UnknownFields", resource+field.Path, "unknown field, ignored: %s", advice(field))
		}
	}
}

func advice(field typo.Field) string {
	switch {
	case strings.HasSuffix(field.Path, ".nodeSelector"):
		return "use template.pod.affinity.nodeAffinity"
	case field.Meant != "":
		return "did you mean " + field.Meant + "?"
	}
	return "correct or remove it"
}
