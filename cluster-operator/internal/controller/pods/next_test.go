package pods

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/defaults"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func TestBetterDefaultsComeOnlyWithARestartOfTheRollers(t *testing.T) {
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small")))
	forms := defaults.Forms(fixture.Record(t, c, c.Brokers()[0]))
	newest, old := forms[0], forms[len(forms)-1]
	wanted := old.Definition(old.Pod)
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Annotations: map[string]string{revision.AnnotationLastGood: old.Name()}}, Data: map[string]string{}}
	revision.Save(configMap, &corev1.ConfigMap{}, old, newest, revision.History{})
	for name, test := range map[string]struct {
		restarts []roll.Restart
		want     *revision.Record
	}{
		"the pod was lost":          {nil, old},
		"a restart only waits":      {[]roll.Restart{{Pod: wanted.Name, State: roll.Queued}}, old},
		"the roller stopped it":     {[]roll.Restart{{Pod: wanted.Name, State: roll.Stopping, Revision: old.Name()}}, newest},
		"the new form has been had": {[]roll.Restart{{Pod: wanted.Name, State: roll.Stuck, Revision: old.Name(), Replacement: "tried"}}, old},
	} {
		due := next(seen{set: &podset.StrimziPodSet{}, wanted: wanted, configMap: configMap, ledger: roll.Ledger{Restarts: test.restarts}})
		if got := revision.Of(due.create); got != test.want.Name() {
			t.Errorf("%s: the pod returns on %q, and should on %s", name, got, test.want.Name())
		}
	}
}
