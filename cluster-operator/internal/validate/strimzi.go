package validate

import (
	"maps"
	"strings"
)

// This file has the fields that some release of Strimzi has and Ballast lacks. An apply accepts them all.

const (
	noRoutes    = "OpenShift routes are not supported"
	noJMX       = "remote JMX is not opened: use metricsConfig"
	notMade     = "Ballast makes no such object"
	noSidecar   = "there is no sidecar"
	onlySimple  = "only the type simple is supported"
	onlyTwo     = "only the types tls and scram-sha-512 are supported"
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
		"spec.topicOperator":                              "move it to entityOperator.topicOperator",
		"spec.cruiseControl.config":                       "Cruise Control's settings and default goals do not apply: name goals in each KafkaRebalance",
		"spec.cruiseControl.brokerCapacity":               "the size of each disk is read from Kafka, and the network and CPU are no goals",
		"spec.jmxTrans":                                   "jmxtrans is not deployed",
		"spec.kafka.brokerRackInitImage":                  "the operator looks up the rack",
		"spec.kafka.quotas":                               "no default quotas are set",
		"spec.kafka.listeners[].configuration.parentRefs": "it belongs to the type tlsroute",
		"spec.kafka.template.clusterRoleBinding":          notMade,
		"spec.zookeeper.storage.overrides":                "every member gets the same class",
	},
	each("spec.cruiseControl", "apiUsers image jvmOptions livenessProbe logging metrics metricsConfig readinessProbe resources template tlsSidecar",
		"the operator itself rebalances, with no pod for that"),
	each("spec.kafkaExporter", "enableSaramaLogging image livenessProbe logging readinessProbe", "the exporter is Ballast's own"),
	each("spec.kafkaExporter.template", "podDisruptionBudget service serviceAccount", notMade),
	each("spec.kafkaExporter.template.deployment", "deploymentStrategy", "the exporter is always replaced by a rolling update"),
	each(bothNodes, "jmxOptions template.jmxSecret", noJMX),
	each(bothNodes, "metrics", "use metricsConfig"),
	each(bothNodes, "tlsSidecar template.tlsSidecarContainer", noSidecar),
	each(bothNodes, "affinity", "move it to template.pod.affinity"),
	each(bothNodes, "tolerations", "move it to template.pod.tolerations"),
	each(bothNodes, "logging.name", "name the ConfigMap in valueFrom.configMapKeyRef"),
	each(bothNodes, "metricsConfig.values", "it belongs to strimziMetricsReporter"),
	each(bothTemplates, "statefulset", notMade),
	each("spec.kafka.storage spec.kafka.storage.volumes[]", "overrides", perBroker),
	each("spec.kafka.template", "externalBootstrapRoute perPodRoute", noRoutes),
	each(listenerServices, "externalTrafficPolicy", onListener),
	each("spec.entityOperator", "template tlsSidecar affinity tolerations", noEntityPod),
	each(bothOperators, "image resources jvmOptions logging livenessProbe readinessProbe zookeeperSessionTimeoutSeconds", noEntityPod),
	each("spec.entityOperator.topicOperator", "startupProbe topicMetadataMaxAttempts", noEntityPod),
	each(bothOperators, "reconciliationIntervalSeconds", "use reconciliationIntervalMs"),
)

const oauthClient = `clientId connectTimeoutSeconds disableTlsHostnameVerification enableMetrics httpRetries includeAcceptHeader readTimeoutSeconds
	tlsTrustedCertificates tokenEndpointUri `

var refusedInKafka = joined(
	each("spec.kafka", "tieredStorage", "data in remote storage would be out of reach"),
	each(listenerServices, "loadBalancerSourceRanges", onListener),
	each("spec.kafka.authorization", oauthClient+`allowOnError authorizerClass delegateToKafkaAcls expireAfterMs grantsAlwaysLatest grantsGcPeriodSeconds
		grantsMaxIdleTimeSeconds grantsRefreshPeriodSeconds grantsRefreshPoolSize initialCacheCapacity maximumCacheSize supportsAdminApi url`, onlySimple),
	each("spec.kafka.listeners[].authentication", oauthClient+`accessTokenIsJwt checkAccessTokenType checkAudience checkIssuer clientAudience clientGrantType
		clientScope clientSecret customClaimCheck enableECDSA enableOauthBearer enablePlain failFast fallbackUserNameClaim fallbackUserNamePrefix groupsClaim
		groupsClaimDelimiter httpRetryPauseMs introspectionEndpointUri jwksEndpointUri jwksExpirySeconds jwksIgnoreKeyUse jwksMinRefreshPauseSeconds
		jwksRefreshSeconds listenerConfig maxSecondsWithoutReauthentication sasl secrets serverBearerTokenLocation userInfoEndpointUri userNameClaim
		userNamePrefix validIssuerUri validTokenType`, onlyTwo),
)

var ignoredInPool = joined(
	each("spec.storage spec.storage.volumes[]", "overrides", perBroker),
	each("spec.template", "perPodRoute", noRoutes),
	each("spec.template", "podDisruptionBudget", "set it on the Kafka, with the annotation ballast.io/pdb: pool for one budget a pool"),
)

const (
	probeFields     = "failureThreshold initialDelaySeconds periodSeconds successThreshold timeoutSeconds"
	containerFields = "image livenessProbe readinessProbe resources "
)

// sections has, by their names, the fields directly in those of the above that are objects. The others take any.
var sections = map[string]string{
	"affinity":               "nodeAffinity podAffinity podAntiAffinity",
	"clientSecret":           "key secretName",
	"clusterRoleBinding":     "metadata",
	"externalBootstrapRoute": "metadata",
	"jmxOptions":             "authentication",
	"jmxSecret":              "metadata",
	"jmxTrans":               "image kafkaQueries logLevel outputDefinitions resources template",
	"jvmOptions":             "-XX -Xms -Xmx gcLoggingEnabled javaSystemProperties",
	"livenessProbe":          probeFields,
	"logging":                "loggers name type valueFrom",
	"perPodRoute":            "metadata",
	"podDisruptionBudget":    "maxUnavailable metadata",
	"quotas": `consumerByteRate controllerMutationRate excludedPrincipals minAvailableBytesPerVolume minAvailableRatioPerVolume producerByteRate
		requestPercentage type`,
	"readinessProbe": probeFields,
	"resources":      "claims limits requests",
	"startupProbe":   probeFields,
	"statefulset":    "metadata podManagementPolicy",
	"template": `deployment entityOperatorRole pod podDisruptionBudget serviceAccount tlsSidecarContainer topicOperatorContainer topicOperatorRoleBinding
		userOperatorContainer userOperatorRoleBinding apiService cruiseControlContainer`,
	"tieredStorage":       "remoteStorageManager type",
	"tlsSidecar":          containerFields + "logLevel",
	"tlsSidecarContainer": "env securityContext",
	"topicOperator": containerFields + `affinity jvmOptions logging reconciliationIntervalSeconds tlsSidecar topicMetadataMaxAttempts watchedNamespace
		zookeeperSessionTimeoutSeconds`,
	"values": "allowList",
}
