package cluster

import (
	"context"
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/ensemble"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quotas"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// jobs are all that talks to Kafka for this controller.
type jobs struct {
	probe      *background.Job[probe.Question, probe.Answer]
	census     *background.Job[scaling.Question, scaling.Census]
	evacuate   *background.Job[scaling.Evacuation, reassign.Progress]
	unregister *background.Job[scaling.Unregistration, struct{}]
	sweep      *background.Job[quorum.Sweep, []int32]
	convert    *background.Job[quorum.Conversion, bool]
	migrate    *background.Job[migration.Task, migration.Answer]
	voters     *background.Job[ensemble.Question, []int32]
	metadata   *background.Job[upgrade.Task, int16]
	settings   *background.Job[liveconfig.Settings, liveconfig.Outcome]
	survey     *background.Job[survey.Question, survey.Answer]
	quotas     *background.Job[quotas.Defaults, bool]
	tiered     *background.Job[tiering.Question, []string]
}

func newJobs(host background.Host) *jobs {
	return &jobs{
		probe:      background.New(host, probe.Ask),
		census:     background.New(host, scaling.TakeCensus),
		evacuate:   background.New(host, scaling.Evacuate),
		unregister: background.New(host, scaling.Unregister),
		sweep:      background.New(host, quorum.RunSweep),
		convert:    background.New(host, quorum.Convert),
		migrate:    background.New(host, migration.Run),
		voters:     background.New(host, ensemble.AskVoters),
		metadata:   background.New(host, upgrade.Run),
		settings:   background.New(host, liveconfig.Run),
		survey:     background.New(host, survey.Run),
		quotas:     background.New(host, quotas.Run),
		tiered:     background.New(host, tiering.Ask),
	}
}

// dialerFrom also reaches a cluster whose Secrets are still Strimzi's. Those are in no cache, and keep the CA apart.
func dialerFrom(cached, live client.Reader) func(context.Context, types.NamespacedName) (*kafka.Dialer, error) {
	return func(ctx context.Context, cluster types.NamespacedName) (*kafka.Dialer, error) {
		var own, ca corev1.Secret
		key := types.NamespacedName{Namespace: cluster.Namespace, Name: names.OperatorCerts(cluster.Name)}
		if cached.Get(ctx, key, &own) == nil && len(own.Data[names.OperatorTrustKey]) > 0 {
			return kafka.NewDialer(cluster.Namespace, cluster.Name, own.Data)
		}
		if err := live.Get(ctx, key, &own); err != nil {
			return nil, err
		}
		data := map[string][]byte{}
		if maps.Copy(data, own.Data); len(data[names.OperatorTrustKey]) == 0 {
			if err := live.Get(ctx, types.NamespacedName{Namespace: cluster.Namespace, Name: cluster.Name + "-cluster-ca-cert"}, &ca); err != nil {
				return nil, err
			}
			data[names.OperatorTrustKey] = ca.Data["ca.crt"]
		}
		return kafka.NewDialer(cluster.Namespace, cluster.Name, data)
	}
}

func (j *jobs) answers(cluster types.NamespacedName) observed.Answers {
	return observed.Answers{
		Probe: j.probe.Latest(cluster), Census: j.census.Latest(cluster), Evacuated: j.evacuate.Latest(cluster), Unregistered: j.unregister.Latest(cluster),
		Sweep: j.sweep.Latest(cluster), Voters: j.voters.Latest(cluster), Metadata: j.metadata.Latest(cluster), Settings: j.settings.Latest(cluster),
		Survey: j.survey.Latest(cluster), Conversion: j.convert.Latest(cluster), Migration: j.migrate.Latest(cluster), Quotas: j.quotas.Latest(cluster),
		Tiered: j.tiered.Latest(cluster),
	}
}

// before comes before a decision's writes. It asks the questions, and stops each step that is no longer the one to take.
func (j *jobs) before(cluster types.NamespacedName, tasks decide.Tasks, targets background.Targets) {
	j.probe.Set(cluster, tasks.Probe, targets)
	j.census.Set(cluster, tasks.Census, targets)
	j.tiered.Set(cluster, tasks.Tiered, targets)
	j.voters.Set(cluster, tasks.Voters, targets)
	j.evacuate.StopUnless(cluster, tasks.Evacuate)
	j.unregister.StopUnless(cluster, tasks.Unregister)
	j.sweep.StopUnless(cluster, tasks.Sweep)
	j.convert.StopUnless(cluster, tasks.Convert)
	j.migrate.StopUnless(cluster, tasks.Migrate)
	j.metadata.StopUnless(cluster, tasks.Metadata)
	j.settings.StopUnless(cluster, tasks.Settings)
	j.quotas.StopUnless(cluster, tasks.Quotas)
	j.survey.StopUnless(cluster, tasks.Survey)
}

// after starts the steps that change Kafka, once Kubernetes has the record of them, and the survey once it is let in.
func (j *jobs) after(cluster types.NamespacedName, tasks decide.Tasks, targets background.Targets) {
	j.evacuate.Set(cluster, tasks.Evacuate, targets)
	j.unregister.Set(cluster, tasks.Unregister, targets)
	j.sweep.Set(cluster, tasks.Sweep, targets)
	j.convert.Set(cluster, tasks.Convert, targets)
	j.migrate.Set(cluster, tasks.Migrate, targets)
	j.metadata.Set(cluster, tasks.Metadata, targets)
	j.settings.Set(cluster, tasks.Settings, targets)
	j.quotas.Set(cluster, tasks.Quotas, targets)
	j.survey.Set(cluster, tasks.Survey, targets)
}
