package validate

import (
	"maps"
	"strings"
)

// This file has the fields that some release of Strimzi has and Ballast lacks. An apply accepts them all.

const (
	notMade     = "Ballast makes no such object"
	noSidecar   = "there is no sidecar"
	noEntityPod = "topics and users are managed by the operator itself, with no pod of their own"
	perBroker   = "every node gets the pool's class: use one pool for each class"
	onListener  = "set it in the listener's configuration"
)

// each gives every one of some fields, in every one of some parents, the same note. Both are lists with spaces.
func each(parents, names, note string) map[string]string {
	notes := map[string]string{}
	for parent := range strings.FieldsSeq(parents) {
		for name := range strings.FieldsSeq(names) {
			notes[parent+"."+name] = note
		}
	}
	return notes
}

func joined(parts ...map[string]string) map[string]string {
	all := map[string]string{}
	for _, part := range parts {
		maps.Copy(all, part)
	}
	return all
}

const (
	bothOperators    = "spec.entityOperator.topicOperator spec.entityOperator.userOperator"
	bothNodes        = "spec.kafka spec.zookeeper"
	bothTemplates    = "spec.kafka.template spec.zookeeper.template"
	listenerServices = "spec.kafka.template.externalBootstrapService spec.kafka.template.perPodService"
)

var ignoredInKafka = joined(
	map[string]string{
		"spec.topicOperator":                     "move it to entityOperator.topicOperator",
		"spec.cruiseControl.config":              "Cruise Control's settings and default goals do not apply: name goals in each KafkaRebalance",
		"spec.cruiseControl.brokerCapacity":      "the size of each disk is read from Kafka, and the network and CPU are no goals",
		"spec.jmxTrans":                          "jmxtrans is not deployed",
		"spec.kafka.brokerRackInitImage":         "the operator looks up the rack",
		"spec.kafka.template.clusterRoleBinding": notMade,
		"spec.zookeeper.storage.overrides":       "every member gets the same class",
	},
	each("spec.cruiseControl", "apiUsers image jvmOptions livenessProbe logging metrics metricsConfig readinessProbe resources template tlsSidecar",
		"the operator itself rebalances, with no pod for that"),
	each("spec.kafkaExporter", "enableSaramaLogging image livenessProbe logging readinessProbe", "the exporter is Ballast's own"),
	each("spec.kafkaExporter.template", "podDisruptionBudget service serviceAccount", notMade),
	each("spec.kafkaExporter.template.deployment", "deploymentStrategy", "the exporter is always replaced by a rolling update"),
	each(bothNodes, "metrics", "use metricsConfig"),
	each(bothNodes, "tlsSidecar template.tlsSidecarContainer", noSidecar),
	each(bothNodes, "affinity", "move it to template.pod.affinity"),
	each(bothNodes, "tolerations", "move it to template.pod.tolerations"),
	each(bothNodes, "logging.name", "name the ConfigMap in valueFrom.configMapKeyRef"),
	each(bothTemplates, "statefulset", notMade),
	each("spec.kafka.storage spec.kafka.storage.volumes[]", "overrides", perBroker),
	each(listenerServices, "externalTrafficPolicy", onListener),
	each("spec.entityOperator", "template tlsSidecar affinity tolerations", noEntityPod),
	each(bothOperators, "image resources jvmOptions logging livenessProbe readinessProbe zookeeperSessionTimeoutSeconds", noEntityPod),
	each("spec.entityOperator.topicOperator", "startupProbe topicMetadataMaxAttempts", noEntityPod),
	each(bothOperators, "reconciliationIntervalSeconds", "use reconciliationIntervalMs"),
)

var refusedInKafka = each(listenerServices, "loadBalancerSourceRanges", onListener)

var ignoredInPool = joined(
	each("spec.storage spec.storage.volumes[]", "overrides", perBroker),
	each("spec.template", "podDisruptionBudget", "set it on the Kafka, with the annotation ballast.io/pdb: pool for one budget a pool"),
)

const (
	probeFields     = "failureThreshold initialDelaySeconds periodSeconds successThreshold timeoutSeconds"
	containerFields = "image livenessProbe readinessProbe resources "
)

// sections has, by their names, the fields directly in those of the above that are objects. The others take any.
var sections = map[string]string{
	"affinity":            "nodeAffinity podAffinity podAntiAffinity",
	"clusterRoleBinding":  "metadata",
	"jmxTrans":            "image kafkaQueries logLevel outputDefinitions resources template",
	"jvmOptions":          "-XX -Xms -Xmx gcLoggingEnabled javaSystemProperties",
	"livenessProbe":       probeFields,
	"logging":             "loggers name type valueFrom",
	"podDisruptionBudget": "maxUnavailable metadata",
	"readinessProbe":      probeFields,
	"resources":           "claims limits requests",
	"startupProbe":        probeFields,
	"statefulset":         "metadata podManagementPolicy",
	"template": `deployment entityOperatorRole pod podDisruptionBudget serviceAccount tlsSidecarContainer topicOperatorContainer topicOperatorRoleBinding
		userOperatorContainer userOperatorRoleBinding apiService cruiseControlContainer`,
	"tlsSidecar":          containerFields + "logLevel",
	"tlsSidecarContainer": "env securityContext",
	"topicOperator": containerFields + `affinity jvmOptions logging reconciliationIntervalSeconds tlsSidecar topicMetadataMaxAttempts watchedNamespace
		zookeeperSessionTimeoutSeconds`,
}
