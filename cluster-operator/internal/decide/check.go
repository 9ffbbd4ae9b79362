package decide

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration/readiness"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// checkSpec makes the checks that need no layout.
func checkSpec(o *observed.Cluster, known identity.Known, last, spec *accepted.Spec) progress {
	p := findings(validate.Phase(o.Kafka, known.Phase))
	if !p.refused {
		kafka := *o.Kafka
		kafka.Spec, kafka.Status.KafkaMetadataState = spec.Kafka, string(known.Phase)
		p = findings(validate.Spec(&kafka, o.Pools, spec.Version))
	}
	if why := readiness.Refusal(known.Phase, last, spec); why != nil && !p.refused {
		p = p.then(refusal(*why))
	}
	if !p.refused && cmp.Or(known.Phase, spec.Phase).HasEnsemble() {
		if why := protocolOf(o, spec).Refusal(); why != nil {
			p = p.then(refusal(*why))
		}
	}
	if !p.refused {
		p = p.then(checkTypos(o, last, spec))
	}
	if waits, refused := accepted.Misfits(o, last); !p.refused {
		p = p.then(progress{refused: refused, waits: waits})
	}
	if !p.refused {
		p = p.then(checkWayBack(o, known, spec))
	}
	if p.refused {
		return p
	}
	if o.FilesError != nil {
		return p.then(refusal(wait.For(wait.ReconcileFailed, "%v", o.FilesError)))
	}
	if p = p.then(checkTiering(o, last, spec)); p.stopped() {
		return p
	}
	if known.Phase.HasControllers() && upgrade.IsDowngrade(known.Version, spec.Version) {
		level, _ := versions.MetadataLevel(o.Kafka.Status.KafkaMetadataVersion)
		probed, silent := o.Probed()
		p.tasks.Metadata = &upgrade.ReadOnly
		if w := upgrade.Admit(known.Version, spec.Version, max(level, probed.MetadataLevel), silent != nil, o.Answers.Metadata); w != nil {
			p.waits, p.refused, p.undecided = append(p.waits, *w), !w.Asking, w.Asking
		}
	}
	return p
}

// checkTiering lets tiered storage go at once if no broker has ever run well with it, as after a wrong class.
func checkTiering(o *observed.Cluster, last, spec *accepted.Spec) progress {
	kafka := &spec.Kafka.Kafka
	if last == nil || last.Kafka.Kafka.TieredStorage == nil || kafka.TieredStorage != nil ||
		isTrue(settings.Kafka(kafka.Config)[tiering.KeySystem]) || o.Policy().AllowDataLoss {
		return progress{}
	}
	mayHaveUsedIt := func(node string) bool {
		good := revision.LoadHistory(o.ConfigMaps[node], nil, nil, nil).LastGood
		return good != nil && (good.Inherited || good.Plan.Settings[tiering.KeySystem] != "" && good.Pod.Labels[names.LabelBrokerRole] == "true")
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(o.Listed)), mayHaveUsedIt) {
		return progress{}
	}
	p := progress{tasks: Tasks{Tiered: &tiering.Question{Generation: o.Kafka.Generation}}}
	if w := tiering.Admit(*p.tasks.Tiered, len(o.Targets().Brokers) > 0, o.Answers.Tiered); w != nil {
		p.waits, p.refused, p.undecided = []wait.Wait{*w}, !w.Asking, w.Asking
	}
	return p
}

// checkCluster makes the checks that need the nodes' names and ids.
func checkCluster(o *observed.Cluster, c *render.Cluster) progress {
	p := findings(validate.Cluster(c))
	if !p.refused {
		p = p.then(checkRoutes(o, c))
	}
	switch {
	case p.refused || !validate.HasLargeHeap(c):
	case o.Extra.KubeNodes == nil:
		p.lookups.KubeNodes = true
	default:
		p = p.then(findings(validate.Heaps(c, o.Extra.KubeNodes.Items)))
	}
	return p
}

// checkPods has Kubernetes judge each definition that differs from the one in its pod set. The dry run needs the pods'
// ServiceAccounts, so those alone may be written before it.
func checkPods(o *observed.Cluster, c *render.Cluster, nodes []node) (p progress) {
	for _, n := range nodes {
		pod, old := n.definition(c), o.Listed[n.Name]
		if old != nil && observed.DryRunKey(old) == observed.DryRunKey(pod) {
			continue
		}
		if o.ServiceAccounts[pod.Spec.ServiceAccountName] == nil {
			creating := wait.For(wait.Creating, "waiting for the ServiceAccount %s", pod.Spec.ServiceAccountName).After(time.Second)
			return progress{undecided: true, prepare: applies(serviceAccounts(c)...), waits: []wait.Wait{creating}}
		}
		switch why, tried := o.Extra.DryRuns[observed.DryRunKey(pod)]; {
		case !tried:
			p.lookups.DryRuns = append(p.lookups.DryRuns, pod)
		// A quota counts the old pod as well, whose room a new one of the same size will have.
		case strings.Contains(why, "exceeded quota") && (old != nil && sameSize(old, pod) || old == nil && o.Pods[n.Name] != nil):
		case why != "":
			return refusal(wait.For(wait.PodRefused, "no pod is changed, because Kubernetes would refuse the new %s: %s", pod.Name, why))
		}
	}
	return p
}

func sameSize(a, b *corev1.Pod) bool {
	return equality.Semantic.DeepEqual(a.Spec.Containers[0].Resources, b.Spec.Containers[0].Resources)
}

func findings(report validate.Report) (p progress) {
	if p.waits, p.refused = report.Waits(); p.refused {
		p.waits[0] = p.waits[0].After(probe.Interval)
	}
	return p
}

// refusal is looked at again now and then, as no event says that a quota or an admission rule has changed.
func refusal(why wait.Wait) progress {
	return progress{refused: true, waits: []wait.Wait{why.After(probe.Interval)}}
}
