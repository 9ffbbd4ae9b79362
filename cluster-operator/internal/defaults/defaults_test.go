package defaults_test

import (
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/defaults"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

func forms(t *testing.T, oldNew ...string) revision.Forms {
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small", oldNew...)))
	return defaults.Forms(fixture.Record(t, c, c.Brokers()[0]))
}

// A running pod is recognised by one of these names. Add a name with each improvement, and never change one.
func TestEveryReleasedFormKeepsItsName(t *testing.T) {
	var got []string
	for _, form := range slices.Backward(forms(t)) {
		got = append(got, form.Name())
	}
	if want := []string{"v1-f6f2d8f250b63dbe", "v1-480636d5be847d55"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPodInAnOlderFormStaysUntilItHasARealCause(t *testing.T) {
	same, changed := forms(t), forms(t, "4.4.0", "4.3.1")
	for _, old := range same[1:] {
		history := revision.History{Running: old, LastGood: old, Wanted: old}
		if chosen := revision.Choose(same, history, nil); chosen.Name() != old.Name() || same.Successor(chosen).Name() != same[0].Name() {
			t.Errorf("for the same spec, %s was chosen for a pod on %s", chosen.Name(), old.Name())
		}
		if chosen := revision.Choose(changed, history, nil); chosen.Name() != changed[0].Name() || changed.Successor(chosen) != nil {
			t.Error("a new spec did not get the newest form")
		}
	}
}

func TestACollectorThatTheUserNamesGetsNoTuning(t *testing.T) {
	const flag = "-XX:+AlwaysActAsServerClassMachine"
	own := forms(t, "roles: [broker]", "roles: [broker]\n  jvmOptions: {-XX: {UseZGC: \"true\"}}")
	if !slices.Contains(forms(t)[0].Plan.JVM, flag) || slices.Contains(own[0].Plan.JVM, flag) {
		t.Errorf("the flags are %v, and with a collector %v", forms(t)[0].Plan.JVM, own[0].Plan.JVM)
	}
}
