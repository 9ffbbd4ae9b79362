package validate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
)

func check(t *testing.T, manifest string) Report {
	t.Helper()
	kafka, pools := fixture.Read(t, manifest)
	report := Spec(kafka, pools, string(kafka.Spec.Kafka.Version))
	if len(report.Errors) == 0 {
		more := Cluster(fixture.Cluster(kafka, pools))
		report.Errors, report.Warnings = more.Errors, append(report.Warnings, more.Warnings...)
	}
	return report
}

func inKafka(line string) []string {
	return []string{"    listeners:", "    " + line + "\n    listeners:"}
}
func inSpec(line string) []string { return []string{"  kafka:", "  " + line + "\n  kafka:"} }
func inPool(line string) []string {
	return []string{"  roles: [broker]", "  roles: [broker]\n  " + line}
}
func inConfig(line string) []string {
	return []string{"    config:", "    config:\n      " + line}
}
func listener(fields string) []string {
	return []string{"    config:", "      - {name: second, port: 9093, " + fields + "}\n    config:"}
}
func storage(fields string) []string { return []string{"type: persistent-claim, size: 1Gi", fields} }
func annotated(entry string) []string {
	return []string{"{name: events}", "{name: events, annotations: {" + entry + "}}"}
}

func oauth(fields string) []string {
	return listener("type: internal, tls: true, authentication: {type: oauth, validIssuerUri: a, " + fields + "}")
}

func onPod(name, value string) []string {
	return inKafka("template: {pod: {metadata: {annotations: {ballast.io/" + name + ": '" + value + "'}}}}")
}

func TestAGoodSpecHasNoFindings(t *testing.T) {
	if report := check(t, fixture.Text(t, "small")); len(report.Errors)+len(report.Warnings) > 0 {
		t.Errorf("%+v", report)
	}
}

func TestRefusals(t *testing.T) {
	for want, edit := range map[string][]string{
		"spec.kafka.version: Kafka 2.6.0 is not supported: use a release from 3.4.0": {"4.4.0", "2.6.0"},
		"spec.kafka.version: Kafka 3.9 is not supported":                             {"4.4.0", "3.9"},
		"spec.kafka.metadataVersion: Kafka 3.9.2 has no metadata version 4.1":        {"4.4.0", "3.9.2\n    metadataVersion: 4.1"},
		"spec.kafka.listeners[1].port: the listener plain has 9092 too":              {"    config:", "      - {name: b, port: 9092, type: internal, tls: false}\n    config:"},
		"spec.kafka.listeners[0].port: use a port from 9092":                         {"9092", "9091"},
		"KafkaNodePool spec.roles: no node is a controller":                          {"[controller]", "[broker]"},
		"KafkaNodePool spec.roles: no node is a broker":                              {"replicas: 2", "replicas: 0"},
		"metadata.name: the pod name":                                                {"name: broker", "name: " + strings.Repeat("b", 60)},
		"metadata.name: the Service name":                                            append(listener("type: cluster-ip, tls: false"), "name: events", "name: "+strings.Repeat("e", 45)),

		"listeners[1].tls: a route listener needs tls":               listener("type: route, tls: false"),
		"parentRefs: give the name of each Gateway":                  listener("type: tlsroute, tls: true, configuration: {bootstrap: {host: a}, hostTemplate: 'b{nodeId}'}"),
		"authentication.type: \"OAuth\" is not supported":            listener("type: internal, tls: true, authentication: {type: OAuth}"),
		"jwksEndpointUri: give either it or introspection":           listener("type: internal, tls: true, authentication: {type: oauth}"),
		"jwksEndpointUri: give a URL":                                oauth("jwksEndpointUri: sso/keys"),
		"checkAudiance: unknown field, and ignoring":                 oauth("jwksEndpointUri: 'https://a', checkAudiance: true"),
		"clientId: give the audience":                                oauth("jwksEndpointUri: 'https://a', checkAudience: true"),
		"jwksExpirySeconds: it must be at least 60 above":            oauth("jwksEndpointUri: 'https://a', jwksRefreshSeconds: 600"),
		"httpRetries: give a number that is not negative":            oauth("jwksEndpointUri: 'https://a', httpRetries: -1"),
		"clientId: brokers log in with either it or":                 oauth("jwksEndpointUri: 'https://a', clientId: a, serverBearerTokenLocation: /a"),
		"need a URL with https":                                      oauth("jwksEndpointUri: 'http://a', disableTlsHostnameVerification: true"),
		"clientSecret: introspection needs it":                       oauth("introspectionEndpointUri: 'https://a'"),
		"checkIssuer: the type tls has no use for it":                listener("type: internal, tls: true, authentication: {type: tls, checkIssuer: false}"),
		"without sasl: true the listener would let anyone in":        listener("type: internal, tls: true, authentication: {type: custom, listenerConfig: {sasl.enabled.mechanisms: PLAIN}}"),
		"listenerConfig: give sasl.enabled.mechanisms":               listener("type: internal, tls: true, authentication: {type: custom, sasl: true}"),
		"listeners[1].tls: tls authentication needs tls: true":       listener("type: internal, tls: false, authentication: {type: tls}"),
		"listeners[1].authentification: unknown field, and ignoring": listener("type: internal, tls: true, authentification: {type: tls}"),
		"did you mean spec.kafka.listeners[].authentication?":        listener("type: internal, tls: true, configuration: {authentication: {type: tls}}"),
		"configuration.brokers: broker 1 has no host":                listener("type: ingress, tls: true, configuration: {bootstrap: {host: a}, brokers: [{broker: 0, host: b}]}"),
		"advertisedHost: \"a:1,X://b\" is not a host name":           listener("type: nodeport, tls: true, configuration: {brokers: [{broker: 0, advertisedHost: 'a:1,X://b'}]}"),
		"brokers 0 and 1 would both advertise proxy:9093":            listener("type: cluster-ip, tls: true, configuration: {advertisedHostTemplate: proxy}"),
		"both ask for the nodePort 31000":                            listener("type: nodeport, tls: true, configuration: {bootstrap: {nodePort: 31000}, brokers: [{broker: 1, nodePort: 31000}]}"),
		"loadBalancerSourceRanges: it keeps nobody out":              listener("type: nodeport, tls: true, configuration: {loadBalancerSourceRanges: [10.0.0.0/8]}"),

		"spec.authorization: unknown field, and ignoring it could weaken security: did you mean spec.kafka.authorization?": inSpec("authorization: {type: simple}"),

		"spec.clusterCA: unknown field, and ignoring":      inSpec("clusterCA: {generateCertificateAuthority: false}"),
		"Keycloak judges tokens, so it needs a listener":   inKafka("authorization: {type: keycloak}"),
		"authorizerClass: give the full name":              inKafka("authorization: {type: custom}"),
		"url: the type simple has no use for it":           inKafka("authorization: {type: simple, url: 'http://opa'}"),
		"producerByteRate: \"10MB\" is not a number":       inKafka("quotas: {type: kafka, producerByteRate: 10MB}"),
		"requestPercentage: only the type kafka has it":    inKafka("quotas: {type: strimzi, requestPercentage: 5}"),
		"excludedPrincipals[0]: write one principal":       inKafka("quotas: {type: strimzi, excludedPrincipals: [alice]}"),
		"jmxOptions.authenticaton: unknown field, and":     inKafka("jmxOptions: {authenticaton: {type: password}}"),
		"className: give the full name":                    inKafka("tieredStorage: {type: custom}"),
		"allowList[0]: the reporter splits its list":       inKafka("metricsConfig: {type: strimziMetricsReporter, values: {allowList: ['a,b']}}"),
		"did you mean ballast.io/sidecars?":                onPod("sidecar", "[]"),
		"a container has no field [0].comand":              onPod("sidecars", "[{name: a, image: b, comand: [c]}]"),
		"it must be a list of containers":                  onPod("init-containers", "name: a"),
		"only Kafka may write to the volume data":          onPod("sidecars", "[{name: a, image: b, volumeMounts: [{name: data, mountPath: /a}]}]"),
		"superUsers[0]: Kafka would read":                  inKafka("authorization: {type: simple, superUsers: ['a;User:b']}"),
		"spec.kafka.rack.topologyKey: name a node label":   inKafka("rack: {}"),
		"spec.kafka.logging.valueFrom.configMapKeyRef":     inKafka("logging: {type: external}"),
		"would act again and again":                        inKafka("template: {pod: {metadata: {annotations: {strimzi.io/manual-rolling-update: 'true'}}}}"),
		"volumeMounts[0].mountPath: use a path under /mnt": inKafka("template: {kafkaContainer: {volumeMounts: [{name: a, mountPath: /mnt/../opt}]}}"),
		"the name data-7 is kept":                          inKafka("template: {pod: {volumes: [{name: data-7, emptyDir: {}}]}}"),
		"spec.kafka.config.log: is a map":                  inConfig("log: {retention: {ms: 1}}"),
		"spec.kafka.config.log.retention.ms: has no value": inConfig("log.retention.ms:"),

		"broker spec.jvmOptions.-Xmx: a heap of 2g does not fit": inPool("jvmOptions: {-Xmx: 2g}\n  resources: {limits: {memory: 2G}}"),
		"broker spec.jvmOptions.-Xmx: \"2Gi\" is not a size":     inPool("jvmOptions: {-Xmx: 2Gi}"),
		"broker spec.jvmOptions.-Xmx: 512 is a number of bytes":  inPool("jvmOptions: {-Xmx: 512}"),
		"broker spec.jvmOptions.-Xms: 2g is above -Xmx":          inPool("jvmOptions: {-Xms: 2g, -Xmx: 1g}"),
		"broker spec.resources.limits.memory: 512m is too":       inPool("resources: {limits: {memory: 512m}}"),
		"broker spec.resources.requests.cpu: it is above":        inPool("resources: {limits: {cpu: 1}, requests: {cpu: 2}}"),
		"broker spec: resources.limits.memory: \"2GB\" is not":   inPool("resources: {limits: {memory: 2GB}}"),
		"template.pod.tolerations":                               inPool("template: {pod: {tolerations: [{tolerationSeconds: soon}]}}"),
		"storage.volumes[1].id: give each volume an id":          storage("type: jbod, volumes: [{id: 0, type: ephemeral}, {id: 0, type: ephemeral}]"),
		"storage.size: a persistent-claim needs a size":          storage("type: persistent-claim"),
	} {
		if report := check(t, fixture.Text(t, "small", edit...)); !strings.Contains(strings.Join(report.Errors, "\n"), want) {
			t.Errorf("want the refusal %q, got %+v", want, report)
		}
	}
}

func TestWarnings(t *testing.T) {
	for want, edit := range map[string][]string{
		"broker spec.resources.requests.memory: 250m is too little":                                                       inPool("resources: {requests: {memory: 250m}}"),
		"spec.template.podAntiAffinity: unknown field, ignored: did you mean spec.template.pod.affinity.podAntiAffinity?": inPool("template: {podAntiAffinity: {}}"),

		"spec.template.pod.affinity.podAntiAffinity.required: unknown field": inPool("template: {pod: {affinity: {podAntiAffinity: {required: []}}}}"),
		"nodeSelector: unknown field, ignored: use template.pod.affinity":    inPool("template: {pod: {nodeSelector: {a: b}}}"),
		"did you mean spec.storage.deleteClaim?":                             storage("type: persistent-claim, size: 1Gi, deleteclaim: true"),
		"storage.size: 100 is under a megabyte":                              storage("type: persistent-claim, size: 100"),
		"a quorum of 1 is lost":                                              {"replicas: 3", "replicas: 1"},
		"4 controllers survive no more failures than 3":                      {"replicas: 3", "replicas: 4"},
		"min.insync.replicas: not set":                                       {"replicas: 2", "replicas: 3"},
		"default.replication.factor: 3 is more than there are brokers":       {"factor: 2", "factor: 3"},
		"ForbiddenConfig spec.kafka.config.Log.Dirs":                         inConfig("Log.Dirs: /x"),
		"Kafka will not know the key \"KAFKA_NUM_PARTITIONS\"":               inConfig("KAFKA_NUM_PARTITIONS: 3"),
		"bootstrap.nodePort: ignored: it is only for the type nodeport":      listener("type: cluster-ip, tls: false, configuration: {bootstrap: {nodePort: 31000}}"),
		"brokers[0]: no broker has the id 2":                                 listener("type: nodeport, tls: false, configuration: {brokers: [{broker: 2}]}"),
		"Kafka 4 uses Log4j 2":                                               inKafka("logging: {type: inline, loggers: {kafka.root.logger.level: INFO}}"),
		"* * 25 ? * *":                                                       inSpec("maintenanceTimeWindows: ['* * 25 ? * *']"),
		"Mars/Olympus":                                                       annotated("ballast.io/time-zone: Mars/Olympus"),
		"ballast.io/max-parallel":                                            annotated("ballast.io/max-parallel: many"),
		"ballast.io/pdb is \"off\"":                                          annotated("ballast.io/pdb: 'off'"),
		"replication-throttle is \"fast\"":                                   annotated("ballast.io/replication-throttle: fast"),
		"ballast.io/roll means nothing":                                      annotated("ballast.io/roll: paused"),
	} {
		if report := check(t, fixture.Text(t, "small", edit...)); len(report.Errors) > 0 || !strings.Contains(fmt.Sprint(report.Warnings), want) {
			t.Errorf("want only the warning %q, got %+v", want, report)
		}
	}
}
