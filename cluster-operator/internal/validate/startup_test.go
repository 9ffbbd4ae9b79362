package validate

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
)

// started checks a manifest whose ConfigMaps hold these files.
func started(t *testing.T, edit []string, logging, rules string) Report {
	t.Helper()
	kafka, pools := fixture.Read(t, fixture.Text(t, "small", edit...))
	r := Spec(kafka, pools, string(kafka.Spec.Kafka.Version))
	c := fixture.Cluster(kafka, pools)
	c.Logging, c.Metrics = logging, rules
	r.startup(c)
	return r
}

func loggers(entries string) []string {
	return inKafka("logging: {type: inline, loggers: {" + entries + "}}")
}
func xx(entries string) []string { return inPool("jvmOptions: {-XX: {" + entries + "}}") }

func TestWhatNoNodeCouldStartWithIsRefused(t *testing.T) {
	for want, edit := range map[string][]string{
		"logging.loggers: no node could start with this: logger.authoriser.name is missing": loggers("logger.authoriser.level: DEBUG"),
		"logging.valueFrom: no node could start with this: it has keys of Log4j 1":          inKafka("logging: {type: external, valueFrom: {configMapKeyRef: {name: a, key: b}}}"),

		`ssl.cipher.suites: Java has no cipher suite "ECDHE-RSA-AES256-GCM-SHA384"`: inConfig("ssl.cipher.suites: ECDHE-RSA-AES256-GCM-SHA384"),
		"ssl.cipher.suites: with TLSv1.2 and TLSv1.3, Ballast could connect":        inConfig("ssl.cipher.suites: TLS_RSA_WITH_AES_256_GCM_SHA384"),
		"ssl.cipher.suites: with TLSv1.2, Ballast could connect":                    inConfig("ssl.cipher.suites: TLS_AES_256_GCM_SHA384\n      ssl.enabled.protocols: TLSv1.2"),
		`ssl.enabled.protocols: "TLS1.2" is not`:                                    inConfig("ssl.enabled.protocols: [TLSv1.3, TLS1.2]"),
		"ssl.enabled.protocols: the nodes and Ballast need":                         inConfig("ssl.enabled.protocols: TLSv1.1"),
		"ssl.protocol: Java has no protocol":                                        inConfig("ssl.protocol: TLSv1.2,TLSv1.3"),

		"broker spec.jvmOptions.-XX.UseG1Gc: Java has no such flag: did you mean UseG1GC?": xx("UseG1Gc: true"),
		"UseConcMarkSweepGC: Java no longer has this flag":                                 xx("UseConcMarkSweepGC: true"),
		"UseZGC: Java takes one garbage collector":                                         xx("UseG1GC: true, UseZGC: 'true'"),
		`MaxGCPauseMillis: "20ms" is not a value`:                                          xx("MaxGCPauseMillis: 20ms"),
		"add UnlockExperimentalVMOptions: true":                                            xx("G1NewSizePercent: 30"),
		"spec.kafka.version: Kafka 4.4.99999999999999999999 is not supported":              {"4.4.0", "4.4.99999999999999999999"},
	} {
		if r := started(t, edit, "log4j.rootLogger=INFO, CONSOLE", ""); !strings.Contains(strings.Join(r.Errors, "\n"), want) {
			t.Errorf("want the refusal %q, got %+v", want, r)
		}
	}
	for want, rules := range map[string]string{"line 2: Java refuses the pattern": "rules:\n- pattern: a(", "may have 256": strings.Repeat("#", 300<<10)} {
		if r := started(t, nil, "", rules); !strings.Contains(fmt.Sprint(r.Errors), want) {
			t.Errorf("want the refusal %q, got %+v", want, r)
		}
	}
}

func TestWhatHasNoEffectSaysWhatWasMeant(t *testing.T) {
	const spread = "    rack: {topologyKey: zone}\n    template: {pod: {topologySpreadConstraints: [{topologyKey: host}]}}"
	for want, edit := range map[string][]string{
		"num.network.thread: no broker has this setting; did you mean num.network.threads?": inConfig("num.network.thread: 3"),

		"write log.retention.ms for the brokers' default":  inConfig("retention.ms: 3"),
		"it is a client's setting":                         inConfig("linger.ms: 3"),
		`"acks": it is a client's setting`:                 inConfig("acks: all"),
		"did you mean num.partitions?":                     inConfig("KAFKA_NUM_PARTITIONS: 3"),
		"put it in spec.kafka.logging.loggers":             inConfig("log4j.logger.kafka: DEBUG"),
		"Kafka 4 no longer has this setting":               inConfig("log.message.downconversion.enable: false"),
		"no plugin that could read it":                     inConfig("acme.reporter.url: x"),
		"log.retention.hours: log.retention.ms is set too": inConfig("log.retention.ms: 3"),
		"write num.partitions in spec.kafka.config":        inPool("template: {kafkaContainer: {env: [{name: KAFKA_NUM_PARTITIONS, value: '3'}]}}"),
		"does not read num.partitions from a system":       inPool("jvmOptions: {javaSystemProperties: [{name: num.partitions, value: '3'}]}"),
		"Ballast puts -D before the name":                  inPool("jvmOptions: {javaSystemProperties: [{name: -Da, value: b}]}"),
		"the roll stops after one pod":                     xx("UseSVE: 0"),
		"UseG1Gc: Java has no such flag":                   append(xx("UseG1Gc: true"), inKafka("image: example.test/own:1")...),
		"which is no level":                                loggers("logger.kafka.level: WARNING"),
		"Kafka 4 uses Log4j 2, so this is ignored":         loggers("log4j.logger.kafka: DEBUG, kafka.root.logger.level: INFO"),
		"Kafka 3 uses Log4j 1":                             append(loggers("rootLogger.level: WARN"), "4.4.0", "3.9.2"),
		"ndots is raised to 4":                             inPool("template: {pod: {dnsConfig: {options: [{name: ndots, value: '2'}]}}}"),
		"nothing spreads the brokers of the pool broker":   inKafka("rack: {topologyKey: zone}"),
		"over zone, so all may run in one rack":            inKafka(strings.TrimSpace(spread)),
	} {
		if r := started(t, edit, "", ""); len(r.Errors) > 0 || len(r.Warnings) == 0 || !strings.Contains(fmt.Sprint(r.Warnings), want) {
			t.Errorf("want only the warning %q, got %+v", want, r)
		}
	}
}

func TestWhatWorksPassesInSilence(t *testing.T) {
	const zone = "rack: {topologyKey: zone}\n    template: {pod: "
	for _, edit := range [][]string{
		loggers("logger.kafka.level: DEBUG, logger.orgapachekafka.level: WARN, logger.requestlogger.level: TRACE, logger.requestchannel.level: 'OFF', " +
			"logger.controller.level: debug, logger.logcleaner.level: DEBUG, logger.statechange: DEBUG, logger.authorizer.level: DEBUG"),
		inConfig("metric.reporters: com.acme.Reporter\n      acme.reporter.url: x"),
		inConfig("config.providers: file\n      config.providers.file.class: x"),
		inConfig("ssl.cipher.suites: TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384, TLS_DHE_RSA_WITH_AES_128_GCM_SHA256\n      ssl.protocol: TLSv1.2"),
		xx("UseG1GC: true, UseZGC: false, G1HeapRegionSize: 16M, MaxRAMPercentage: 62.5, UnlockExperimentalVMOptions: true, G1NewSizePercent: 30, HeapDumpPath: /mnt/a"),
		inKafka(zone + "{topologySpreadConstraints: [{topologyKey: zone}]}}"),
		inKafka(zone + "{affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a]}]}]}}}}}"),
	} {
		if r := started(t, edit, "", ""); len(r.Errors)+len(r.Warnings) > 0 {
			t.Errorf("%s: %+v", edit[1], r)
		}
	}
}
