package validate

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// fields describes one kind's spec. Paths are below spec, with [] for a list's items.
type fields struct {
	// known are those that Ballast reads.
	known []string
	// ignored and refused are Strimzi's fields that Ballast lacks, each with what that means.
	ignored, refused map[string]string
}

const (
	noRoutes    = "OpenShift routes are not supported"
	noJMX       = "remote JMX is not opened: use metricsConfig"
	notMade     = "Ballast makes no such object"
	onlySimple  = "only the type simple is supported"
	onlyTwo     = "only the types tls and scram-sha-512 are supported"
	noEntityPod = "topics and users are managed by the operator itself, with no pod of their own"
	perBroker   = "every node gets the pool's class: use one pool for each class"
)

var kafkaFields = fields{
	known: paths("", reflect.TypeFor[strimzi.KafkaSpec]()),
	ignored: map[string]string{
		"topicOperator":             "move it to entityOperator.topicOperator",
		"cruiseControl":             "Cruise Control is not deployed",
		"kafkaExporter":             "Kafka Exporter is not deployed",
		"jmxTrans":                  "jmxtrans is not deployed",
		"kafka.brokerRackInitImage": "the operator looks up the rack",
		"kafka.jmxOptions":          noJMX,
		"kafka.quotas":              "no default quotas are set",
		"kafka.metrics":             "use metricsConfig",
		"kafka.tlsSidecar":          "there is no sidecar",
		"kafka.affinity":            "move it to template.pod.affinity",
		"kafka.tolerations":         "move it to template.pod.tolerations",

		"kafka.storage.overrides":           perBroker,
		"kafka.storage.volumes[].overrides": perBroker,
		"zookeeper.storage.overrides":       "every member gets the same class",
		"zookeeper.jmxOptions":              noJMX,
		"zookeeper.template.jmxSecret":      noJMX,
		"zookeeper.template.statefulset":    notMade,
		"zookeeper.metricsConfig.values":    "it belongs to strimziMetricsReporter",

		"kafka.metricsConfig.values":                 "it belongs to strimziMetricsReporter",
		"kafka.listeners[].configuration.parentRefs": "it belongs to the type tlsroute",
		"kafka.template.externalBootstrapRoute":      noRoutes,
		"kafka.template.perPodRoute":                 noRoutes,
		"kafka.template.jmxSecret":                   noJMX,
		"kafka.template.clusterRoleBinding":          notMade,
		"kafka.template.statefulset":                 notMade,

		"entityOperator.template":                                     noEntityPod,
		"entityOperator.tlsSidecar":                                   noEntityPod,
		"entityOperator.topicOperator.image":                          noEntityPod,
		"entityOperator.topicOperator.resources":                      noEntityPod,
		"entityOperator.topicOperator.jvmOptions":                     noEntityPod,
		"entityOperator.topicOperator.logging":                        noEntityPod,
		"entityOperator.topicOperator.livenessProbe":                  noEntityPod,
		"entityOperator.topicOperator.readinessProbe":                 noEntityPod,
		"entityOperator.topicOperator.zookeeperSessionTimeoutSeconds": noEntityPod,
		"entityOperator.userOperator.image":                           noEntityPod,
		"entityOperator.userOperator.resources":                       noEntityPod,
		"entityOperator.userOperator.jvmOptions":                      noEntityPod,
		"entityOperator.userOperator.logging":                         noEntityPod,
		"entityOperator.userOperator.livenessProbe":                   noEntityPod,
		"entityOperator.userOperator.readinessProbe":                  noEntityPod,
		"entityOperator.userOperator.zookeeperSessionTimeoutSeconds":  noEntityPod,
		"entityOperator.topicOperator.startupProbe":                   noEntityPod,
		"entityOperator.topicOperator.topicMetadataMaxAttempts":       noEntityPod,
		"entityOperator.topicOperator.reconciliationIntervalSeconds":  "use reconciliationIntervalMs",
		"entityOperator.userOperator.reconciliationIntervalSeconds":   "use reconciliationIntervalMs",
	},
	refused: map[string]string{
		"kafka.tieredStorage":                             "data in remote storage would be out of reach",
		"kafka.authorization.authorizerClass":             onlySimple,
		"kafka.authorization.supportsAdminApi":            onlySimple,
		"kafka.listeners[].authentication.sasl":           onlyTwo,
		"kafka.listeners[].authentication.listenerConfig": onlyTwo,
		"kafka.listeners[].authentication.secrets":        onlyTwo,
	},
}

var poolFields = fields{
	known: paths("", reflect.TypeFor[strimzi.PoolSpec]()),
	ignored: map[string]string{
		"storage.overrides":            perBroker,
		"storage.volumes[].overrides":  perBroker,
		"template.perPodRoute":         noRoutes,
		"template.podDisruptionBudget": "set it on the Kafka, with the annotation ballast.io/pdb: pool for one budget a pool",
	},
}

// paths lists a struct's JSON fields, at any depth.
func paths(prefix string, t reflect.Type) []string {
	var all []string
	for field := range t.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		inner, path := field.Type, prefix+name
		if name == "-" || name == "" && !field.Anonymous {
			continue
		}
		if name != "" {
			all = append(all, path)
		}
		if inner.Kind() == reflect.Slice {
			inner, path = inner.Elem(), path+"[]"
		}
		if inner.Kind() == reflect.Pointer {
			inner = inner.Elem()
		}
		if name != "" {
			path += "."
		}
		if inner.Kind() == reflect.Struct {
			all = append(all, paths(path, inner)...)
		}
	}
	return all
}

var (
	index = regexp.MustCompile(`\[\d+\]`)
	// guarding matches an unknown field that may have been meant to keep someone out, or to keep the user's own CA.
	guarding = regexp.MustCompile(`(?i)(^|\.)(auth|tls$|networkPolicy|loadBalancerSource|brokerCert|securityContext|(cluster|clients)_?Ca($|\.))`)
)

func (r *Report) unread(resource string, fields fields, unread []string) {
	for _, path := range unread {
		general, full := index.ReplaceAllString(path, "[]"), resource+"spec."+path
		switch {
		case fields.ignored[general] != "":
			r.warn(reasonIgnored, full, "not supported, and ignored: %s", fields.ignored[general])
		case fields.refused[general] != "":
			r.refuse(full, "not supported (%s): remove it", fields.refused[general])
		case guarding.MatchString(general):
			r.refuse(full, "unknown field, and ignoring it could weaken security: %s", fields.advice(general))
		default:
			r.warn("UnknownFields", full, "unknown field, ignored: %s", fields.advice(general))
		}
	}
}

// advice names the nearest field that has the same name, but for its place or its letter case.
func (f fields) advice(unknown string) string {
	steps := strings.Split(unknown, ".")
	best, bestDistance := "", 4
	for _, known := range f.known {
		other := strings.Split(known, ".")
		shared := 0
		for shared < min(len(steps), len(other))-1 && steps[shared] == other[shared] {
			shared++
		}
		distance := len(steps) + len(other) - 2*shared - 2
		if distance < bestDistance && strings.EqualFold(steps[len(steps)-1], other[len(other)-1]) {
			best, bestDistance = known, distance
		}
	}
	switch {
	case slices.Contains(steps, "nodeSelector"):
		return "use template.pod.affinity.nodeAffinity"
	case best != "":
		return "did you mean spec." + best + "?"
	}
	return "correct or remove it"
}
