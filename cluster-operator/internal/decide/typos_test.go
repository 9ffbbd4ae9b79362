package decide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	eventsv1 "k8s.io/api/events/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/foresee"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/services/preview"
)

const retention = "log.retention.hours: 24"

func (w *world) stored() string {
	return w.json(w.objects["ConfigMap/"+observed.IdentityName("events")])
}

func TestATypoHoldsARemovalUntilItIsCorrected(t *testing.T) {
	tolerant := []string{"    listeners:", "    template: {pod: {tolerations: [{key: a}]}}\n    listeners:"}
	w := settled(t, small(t, tolerant...))
	before := w.stored()
	for want, edit := range map[string][]string{
		"spec.kafka.confg (did you mean spec.kafka.config?)":                 {"config:", "confg:"},
		"spec.kafka.settings. Nothing":                                       {"config:", "settings:"},
		"spec.kafka.log.retention.hours (did you mean spec.kafka.config.log": {"  " + retention, retention},
		"spec.kafka.config.log.retension.hours (did you mean":                {"retention", "retension"},
		"spec.kafka.config.version (did you mean spec.kafka.version?)":       {"    version: 4.4.0\n", "", retention, retention + "\n      version: 4.4.0"},
		"spec.kafka.tolerations (did you mean spec.kafka.template.pod.tol":   {"template: {pod: {tolerations: [{key: a}]}}", "tolerations: [{key: a}]"},
		"spec.kafka.jmxOptions.config (did you mean":                         {"    config:\n      default.replication.factor: 2\n      " + retention, "    jmxOptions: {config: {" + retention + "}}"},
		"possible typo: config (did you mean":                                {"    config:", "config:"},
	} {
		w.apply(small(t, slices.Concat(tolerant, edit)...))
		w.settle()
		if w.expect("InvalidSpec", want); w.stored() != before || w.wanted() != "" {
			t.Errorf("%s: the spec was stored, or %q is wanted", want, w.wanted())
		}
	}
	w.apply(small(t, tolerant...))
	w.settle()
	w.expect("{Ready True")
}

func TestAnOldUnknownFieldHoldsOnlyWhatItResembles(t *testing.T) {
	junk := []string{"    listeners:", "    colour: red\n    confg: {}\n    listeners:"}
	w := settled(t, small(t, junk...))
	w.apply(small(t, append(junk, retention, "")...))
	w.settle()
	if w.expect("{Ready True", "UnknownFields"); strings.Contains(w.stored(), "log.retention.hours") {
		t.Error("the removal was not followed")
	}
	w.apply(small(t, append(junk, "    config:\n      default.replication.factor: 2\n      "+retention, "")...))
	w.settle()
	w.expect("possible typo: spec.kafka.confg")
}

func TestCorrectingAKeyIsNoTypo(t *testing.T) {
	w := settled(t, small(t, "retention", "retension"))
	for _, key := range []string{"log.retention.hours", "log.cleaner.min.compaction.lag.ms", "log.cleaner.max.compaction.lag.ms"} {
		w.apply(small(t, "log.retention.hours", key))
		w.settle()
		w.expect("{Ready True")
	}
}

func TestLessRetentionIsAnnouncedOnceAndOnlyIfItIsCarriedOut(t *testing.T) {
	w := settled(t, small(t))
	notes := func(oldNew ...string) (found []string) {
		w.apply(small(t, oldNew...))
		w.settle()
		for _, event := range all[*eventsv1.Event](w) {
			found = append(found, event.Note)
		}
		return found
	}
	if found := append(notes(retention, "log.retention.hours: 1", "4.4.0", "2.6.0"), notes(retention, "log.retention.hours: 48")...); len(found) > 0 {
		t.Errorf("a refused spec, or more retention, gives %q", found)
	}
	if found := notes(retention, "log.retention.ms: 1000"); len(found) != 1 || !strings.Contains(found[0], "log.retention.hours=48 becomes log.retention.ms=1000") {
		t.Errorf("got %q", found)
	}
}

func TestPruningCRDsAreWarnedOf(t *testing.T) {
	w := settled(t, small(t))
	o, _ := w.decide()
	o.PrunedKinds = []string{"KafkaTopic"}
	if waits := fmt.Sprint(decide.Decide(o, w.now).Waits); !strings.Contains(waits, "TypoGuardOff the CRDs of KafkaTopic") || strings.Contains(w.conditions(), "TypoGuardOff") {
		t.Errorf("got %s, and without pruning %s", waits, w.conditions())
	}
}

func TestWhatIsForeseenIsWhatHappens(t *testing.T) {
	for want, edit := range map[string][]string{
		"[]": nil,
		"{change spec.kafka.config.log.retention.hours 24 to 1} {delete-records": {retention, "log.retention.hours: 1"},
		"{restart Pod events-broker-1 changed: ":                                 {"roles: [broker]", "roles: [broker]\n  jvmOptions: {-Xmx: 1g}"},
		"{create Pod events-broker-5 }":                                          {"replicas: 2", "replicas: 3"},
		"{remove Pod events-broker-1 ":                                           {"replicas: 2", "replicas: 1"},
		"{refuse Kafka events possible typo":                                     {"config:", "confg:"},
	} {
		w := settled(t, small(t))
		w.apply(small(t, edit...))
		o, d := w.decide()
		for range 2 {
			w.answer(d.Tasks)
			_, d = w.decide()
		}
		effects := foresee.Effects(o, d)
		if !strings.Contains(fmt.Sprint(effects), want) {
			t.Errorf("want %q, got %v", want, effects)
		}
		for range 4 {
			w.reconcile(never)
		}
		var foreseen, wanted []string
		for _, effect := range effects {
			if pod, isPod := strings.CutPrefix(effect.Subject, "Pod "); isPod && effect.Action != preview.Create {
				foreseen = append(foreseen, pod)
			}
		}
		for _, restart := range w.decision.Restarts {
			wanted = append(wanted, restart.Pod)
		}
		if slices.Sort(wanted); !slices.Equal(foreseen, wanted) {
			t.Errorf("%s: %v were foreseen to stop, and %v are asked to", want, foreseen, wanted)
		}
	}
}
