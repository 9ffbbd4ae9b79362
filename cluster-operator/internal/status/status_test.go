package status_test

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestTheStatusDoesNotDependOnWhoReportedFirst(t *testing.T) {
	waits := []wait.Wait{
		wait.For(wait.RollingUpdate, "a symptom"), wait.For(wait.InvalidSpec, "one cause"), wait.For(wait.InvalidSpec, "another cause"),
		wait.Ask("something"), wait.For(wait.PodFailing, "a crash").After(time.Second), wait.Warn("B", "b"), wait.Warn("A", "a"), wait.Warn("A", "a"),
		{Level: wait.Note, Reason: "Evacuating"}, {Level: wait.Note, Reason: "NewDefaultsPending"},
	}
	random := rand.New(rand.NewPCG(1, 0))
	report := func() status.Report {
		random.Shuffle(len(waits), func(i, j int) { waits[i], waits[j] = waits[j], waits[i] })
		split := random.IntN(len(waits))
		return status.Of(&observed.Cluster{Kafka: &strimzi.Kafka{}}, &decide.Decision{Waits: waits[:split]}, status.Outcome{Waits: waits[split:]}, time.Unix(0, 0))
	}
	first := report()
	if ready := first.Kafka.Conditions[0]; ready.Reason != wait.InvalidSpec || ready.Message != "another cause; one cause" || len(first.Kafka.Conditions) != 7 || first.Recheck != time.Second {
		t.Errorf("the report is %+v", first)
	}
	for range 100 {
		if next := report(); !reflect.DeepEqual(next, first) {
			t.Fatalf("one order gave %+v, and another %+v", first, next)
		}
	}
}
