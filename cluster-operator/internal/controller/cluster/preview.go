package cluster

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/ensemble"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/foresee"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/preview"
)

// Previewer makes the decision that a reconcile would make after an apply, and does not act on it. It reads past the
// cache, so it costs a replica that does not lead no memory.
type Previewer struct {
	observer observer
	watcher  metadata.Interface
}

// NewPreviewer needs no leader and no controller.
func NewPreviewer(mgr ctrl.Manager, options render.Options) (Previewer, error) {
	live := mgr.GetAPIReader()
	watcher, err := metadata.NewForConfigAndClient(mgr.GetConfig(), mgr.GetHTTPClient())
	return Previewer{observer{options: options, cached: live, live: live, dryRun: client.NewDryRunClient(mgr.GetClient()), podErrors: &pods.Errors{}}, watcher}, err
}

// Cluster takes the Kafka and the pools that would be applied. The cluster's other pools stay as they are.
func (p Previewer) Cluster(ctx context.Context, kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool) (preview.Effects, error) {
	o, err := p.observe(ctx, kafka, pools)
	if err != nil {
		return nil, err
	}
	// The moment in which a new cluster waits for more pools is over.
	before, now := o, time.Now().Add(3*time.Second)
	for range 2 * maxLookups {
		d := decide.Decide(o, now)
		if d.Lookups.Any() {
			if o, err = p.observer.lookUp(ctx, o, d.Lookups); err != nil {
				return nil, err
			}
			o = foresee.Admitted(before, o)
		} else if answers := p.ask(ctx, o, d.Tasks); answers != o.Answers {
			next := *o
			next.Answers, o = answers, &next
		} else if next := foresee.Prepared(o, d); next != nil {
			o = next
		} else {
			return foresee.Effects(before, d), nil
		}
	}
	return nil, errors.New("the decision keeps asking for more reads")
}

func (p Previewer) observe(ctx context.Context, kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool) (*observed.Cluster, error) {
	ob, key := p.observer, client.ObjectKeyFromObject(kafka)
	ob.named = named.New(ob.live, p.watcher, func(types.NamespacedName) {})
	defer ob.named.Sweep(key, true)
	o := &observed.Cluster{Options: ob.options, Kafka: kafka}
	if err := ob.readObjects(ctx, key, o); err != nil {
		return nil, err
	}
	byName := byName(o.Pools)
	for i := range pools {
		if byName[pools[i].Name] = &pools[i]; pools[i].Labels[names.LabelCluster] != kafka.Name {
			delete(byName, pools[i].Name)
		}
	}
	o.Pools = nil
	for _, name := range slices.SortedFunc(maps.Keys(byName), strings.Compare) {
		o.Pools = append(o.Pools, *byName[name])
	}
	o.Files, o.FilesError = ob.files(ctx, kafka)
	return o, nil
}

// ask puts a decision's questions to Kafka, and takes none of its steps.
func (p Previewer) ask(ctx context.Context, o *observed.Cluster, tasks decide.Tasks) observed.Answers {
	reach := func() (background.Cluster, error) {
		dialer, err := dialerFrom(p.observer.live, p.observer.live)(ctx, client.ObjectKeyFromObject(o.Kafka))
		return background.Cluster{Targets: o.Targets(), Dialer: dialer}, err
	}
	a := o.Answers
	// The other questions depend on whether Kafka answers at all.
	if a.Probe = answer(ctx, reach, probe.Ask, tasks.Probe, a.Probe); a.Probe != o.Answers.Probe {
		return a
	}
	a.Census = answer(ctx, reach, scaling.TakeCensus, tasks.Census, a.Census)
	a.Tiered = answer(ctx, reach, tiering.Ask, tasks.Tiered, a.Tiered)
	a.Voters = answer(ctx, reach, ensemble.AskVoters, tasks.Voters, a.Voters)
	a.Settings = answer(ctx, reach, liveconfig.Rehearse, tasks.Settings, a.Settings)
	if tasks.Metadata != nil && *tasks.Metadata == upgrade.ReadOnly {
		a.Metadata = answer(ctx, reach, upgrade.Run, tasks.Metadata, a.Metadata)
	}
	return a
}

func answer[Task, Answer any](ctx context.Context, reach func() (background.Cluster, error), run background.Run[Task, Answer],
	task *Task, have *background.Result[Task, Answer],
) *background.Result[Task, Answer] {
	if task == nil || have.For(*task) != nil {
		return have
	}
	result := &background.Result[Task, Answer]{Task: *task, At: time.Now()}
	cluster, err := reach()
	if err == nil {
		result.Answer, _, err = run(ctx, cluster, *task, result.Answer)
	}
	result.Err = err
	return result
}
