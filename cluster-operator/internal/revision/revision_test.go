package revision_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

func record(t *testing.T, oldNew ...string) *revision.Record {
	t.Helper()
	c := fixture.Cluster(fixture.Read(t, fixture.Text(t, "small", oldNew...)))
	return fixture.Record(t, c, c.Brokers()[0])
}

func TestChoose(t *testing.T) {
	const key = "log.retention.hours"
	old, edited := record(t), record(t, "hours: 24", "hours: 48")
	image, both := record(t, "4.4.0", "4.3.1"), record(t, "4.4.0", "4.3.1", "hours: 24", "hours: 48")
	typo := record(t, "log.retention.hours: 24", "log.retention.hours: 24\n      num.network.thread: 4")
	settled := revision.History{Running: old, LastGood: old, Wanted: old}
	live, restart := &liveconfig.Outcome{}, &liveconfig.Outcome{Restart: []string{key}}
	rejected := &liveconfig.Outcome{Rejected: map[string]string{key: "no"}}
	for name, test := range map[string]struct {
		asked   *revision.Record
		history revision.History
		outcome *liveconfig.Outcome
		want    *revision.Record
	}{
		"a new node":                      {edited, revision.History{}, nil, edited},
		"changed live":                    {edited, settled, live, old},
		"changed live, with the pod away": {edited, revision.History{LastGood: old, Wanted: old}, live, old},
		"needs a restart":                 {edited, settled, restart, edited},
		"rejected":                        {edited, settled, rejected, old},
		"rejected, beside a new image":    {both, settled, rejected, image},
		"live, beside a new image":        {both, settled, live, both},
		"Kafka cannot be seen":            {edited, settled, nil, old},
		"unseen, with a roll pending":     {edited, revision.History{Running: old, LastGood: old, Wanted: edited}, nil, edited},
		"unseen, and reverted":            {old, revision.History{Running: old, LastGood: old, Wanted: edited}, nil, old},
		"unseen, with a new image":        {image, settled, nil, image},
		"a bad setting is reverted":       {old, revision.History{Running: edited, LastGood: old, Wanted: edited, Failing: true}, live, old},
		"a bad first spec is corrected":   {old, revision.History{Running: edited, Wanted: edited, Failing: true}, nil, old},
		"a crash is no cause":             {edited, revision.History{Running: old, LastGood: old, Wanted: old, Failing: true}, live, old},
		"nor a typo, in a crash, unseen":  {typo, revision.History{Running: old, LastGood: old, Wanted: old, Failing: true}, nil, old},
	} {
		if got := revision.Choose(revision.Forms{test.asked}, test.history, test.outcome); got.Name() != test.want.Name() {
			t.Errorf("%s: the choice differs from the right one in %s", name, revision.Changes(test.want, got))
		}
	}
}

func TestChanges(t *testing.T) {
	got := revision.Changes(record(t), record(t, "4.4.0", "4.3.1", "hours: 24", "hours: 48", "roles: [broker]", "roles: [broker]\n  jvmOptions: {-Xmx: 1g}"))
	if want := "config log.retention.hours, jvm, image"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStoreKeepsWhatIsNeeded(t *testing.T) {
	a, b, c := record(t), record(t, "hours: 24", "hours: 1"), record(t, "hours: 24", "hours: 2")
	store := &corev1.ConfigMap{}
	save := func(wanted *revision.Record, running *revision.Record) {
		next := &corev1.ConfigMap{Data: map[string]string{}}
		revision.Save(next, store, wanted, nil, revision.History{Running: running})
		store = next
	}
	save(a, nil)
	save(b, a)
	save(b, nil)
	if len(store.Data) != 2 {
		t.Errorf("with nothing to add, the store went to %v", slices.Collect(maps.Keys(store.Data)))
	}
	save(c, a)
	if revision.Load(store, a.Name()) == nil || revision.Load(store, b.Name()) != nil || revision.Load(store, c.Name()) == nil {
		t.Errorf("the store holds %v", slices.Collect(maps.Keys(store.Data)))
	}
	key := launch.RecordKey(c.Name())
	store.Data[key] = strings.Replace(store.Data[key], "apache/kafka", "other", 1)
	if revision.Load(store, c.Name()) != nil {
		t.Error("an edited revision passed for the original")
	}
}
