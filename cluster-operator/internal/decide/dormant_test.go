package decide_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func withExporter(t *testing.T, spec string) string {
	return small(t, "  kafka:", "  kafkaExporter: "+spec+"\n  kafka:")
}

func (w *world) expectExporters(count int) {
	w.Helper()
	w.settle()
	if len(all[*appsv1.Deployment](w)) != count || w.wanted() != "" {
		w.Fatalf("there are %d exporters, and %q is wanted: %s", len(all[*appsv1.Deployment](w)), w.wanted(), w.conditions())
	}
}

func TestTheExporterComesAndGoesWithNoRestart(t *testing.T) {
	w := settled(t, small(t))
	w.apply(withExporter(t, `{topicRegex: "^a$(HOME)"}`))
	w.expectExporters(1)
	if command := all[*appsv1.Deployment](w)["events-kafka-exporter"].Spec.Template.Spec.Containers[0].Command; !strings.Contains(w.json(command), `"-topics=^a$$(HOME)"`) {
		t.Errorf("it runs %q", command)
	}
	w.remove(w.objects["ConfigMap/"+identityMap], false)
	w.expectExporters(1)
	w.apply(small(t))
	w.expectExporters(0)
}

func TestAFieldThatWasIgnoredStaysOffUntilItIsEditedOrEnabled(t *testing.T) {
	for name, wasIgnored := range map[string]func(*world){
		"by the first release": func(w *world) {
			w.remove(w.objects["ConfigMap/"+identityMap], false)
			w.kafka.Status.Conditions = []strimzi.Condition{{Type: "Warning", Message: "spec.kafkaExporter: not supported, and ignored: Kafka Exporter is not deployed"}}
		},
		"by one that stored its spec": func(w *world) {
			edit(w, identityMap, func(c *corev1.ConfigMap) {
				c.Data[accepted.Key] = strings.Replace(c.Data[accepted.Key], "{", `{"unread":["spec.kafkaExporter"],`, 1)
			})
		},
	} {
		for _, wake := range []func(*world){
			func(w *world) { w.apply(withExporter(t, "{topicRegex: b}")) },
			func(w *world) {
				w.kafka.Annotations = map[string]string{accepted.AnnotationEnable: "cruiseControl, kafkaexporter"}
			},
		} {
			t.Run(name, func(t *testing.T) {
				w := settled(t, small(t))
				w.apply(withExporter(t, "{topicRegex: a}"))
				wasIgnored(w)
				w.expectExporters(0)
				w.remove(w.objects["ConfigMap/"+identityMap], false)
				w.expectExporters(0)
				w.expect("Ready True", "spec.kafkaExporter: stays off")
				wake(w)
				w.expectExporters(1)
			})
		}
	}
}

func TestFieldsOfTheNodesThatWereIgnoredRestartNothingUntilTheyAreEnabled(t *testing.T) {
	for field, test := range map[string]struct{ value, stored, said string }{
		"quotas":     {"{type: strimzi, producerByteRate: lots}", `"unread":["spec.kafka.quotas"],"kafka":{"kafka":{`, ": not supported, and ignored: no default quotas are set"},
		"jmxOptions": {"{authenticaton: {}}", `"unread":["spec.kafka.jmxOptions"],"kafka":{"kafka":{`, ": not supported, and ignored: remote JMX is not opened"},
		"metricsConfig": {
			"{type: strimziMetricsReporter}", `"kafka":{"kafka":{"metricsConfig":{"type":"strimziMetricsReporter"},`,
			".type: strimziMetricsReporter is not supported, so no metrics are served",
		},
	} {
		for _, storedItsSpec := range []bool{false, true} {
			t.Run(field, func(t *testing.T) {
				w := settled(t, small(t))
				w.apply(small(t, "    listeners:", "    "+field+": "+test.value+"\n    listeners:"))
				edit(w, identityMap, func(c *corev1.ConfigMap) {
					c.Data[accepted.Key] = strings.Replace(c.Data[accepted.Key], `"kafka":{"kafka":{`, test.stored, 1)
				})
				if !storedItsSpec {
					w.remove(w.objects["ConfigMap/"+identityMap], false)
					w.kafka.Status.Conditions = []strimzi.Condition{{Type: "Warning", Message: "spec.kafka." + field + test.said}}
				}
				before := w.json(w.observe().Listed)
				w.settle()
				if w.expect("Ready True", "spec.kafka."+field+": stays off"); w.json(w.observe().Listed) != before {
					t.Fatal("a pod has changed")
				}
				w.kafka.Annotations = map[string]string{accepted.AnnotationEnable: field}
				if w.settle(); field != "metricsConfig" {
					w.expect("InvalidSpec spec.kafka." + field)
					return
				}
				w.kafka.Annotations = nil
				if w.settle(); w.json(w.observe().Listed) == before || strings.Contains(w.conditions(), "stays off") {
					t.Errorf("the reporter is off: %s", w.conditions())
				}
			})
		}
	}
}

func TestAWrongTypeInAnIgnoredFieldHoldsTheSpecOnlyOnceItIsInEffect(t *testing.T) {
	with := func(value string) string {
		return small(t, "    listeners:", "    jmxOptions: "+value+"\n    listeners:")
	}
	w := settled(t, with("true"))
	w.expect("spec.kafka.jmxOptions is ignored until this is corrected")
	w.apply(with("{authentication: {type: password}}"))
	w.settle()
	w.apply(with("{authentication: password}"))
	w.settle()
	w.expect("InvalidSpec spec.kafka.jmxOptions cannot be read")
}
