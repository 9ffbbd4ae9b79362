package decide

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration/readiness"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file has what only a cluster on ZooKeeper goes through: changes of protocol, and the migration to KRaft.

// Migration says in which phase a cluster is and, if it is still on ZooKeeper, what a migration would meet.
func Migration(o *observed.Cluster) (layout.Phase, readiness.Report) {
	known := identity.Read(o)
	if known.Foreign || !known.Stored {
		return "", readiness.Report{Obstacles: []string{"Ballast does not run this cluster, or has not built it yet"}}
	}
	spec := accepted.Current(o, known.Version)
	if known.Phase.Migrating() || !known.Phase.HasEnsemble() {
		return known.Phase, readiness.Report{}
	}
	if p := checkSpec(o, known, accepted.Last(o), spec); p.refused {
		refusal := p.waits[slices.IndexFunc(p.waits, func(w wait.Wait) bool { return w.Level == wait.NotReady })]
		return known.Phase, readiness.Report{Obstacles: []string{refusal.Message}}
	}
	return known.Phase, readiness.Check(spec, known.Volumes, o.Takeover().KeepsWayBack())
}

func beginsMigration(o *observed.Cluster, phase layout.Phase) bool {
	return phase.Settled() && phase.HasEnsemble() && migration.WishOf(o.Kafka.Annotations) == migration.Migrate
}

// migrate takes the next step. The cluster has its phase and its pools as they are built.
func migrate(o *observed.Cluster, known identity.Known, spec *accepted.Spec, c *render.Cluster) migration.Step {
	s := migration.State{Phase: c.Phase, Wish: migration.WishOf(o.Kafka.Annotations), AllowLoss: o.Policy().AllowDataLoss, Result: o.Answers.Migration}
	begins := beginsMigration(o, c.Phase)
	if !begins && !c.Phase.Migrating() {
		step := migration.Next(s)
		if !c.Phase.HasControllers() && slices.ContainsFunc(spec.Requests(), controls) {
			step.Waits = append(step.Waits, wait.Warn("ControllersNotStarted", "the cluster runs on ZooKeeper, so its pool of controllers has no pods: to move to KRaft, run kubectl ballast migrate"))
		}
		return step
	}
	kept := *c
	kept.Pools = poolsInPhase(c)
	s.Brokers = len(kept.Brokers())
	s.Written = len(kept.Pools) > 0 && !slices.ContainsFunc(kept.Pools, func(pool layout.Pool) bool {
		set := o.PodSet(pool.Name)
		return set == nil || set.Annotations[render.AnnotationPhase] != string(c.Phase)
	})
	s.RolledOut = !slices.ContainsFunc(kept.Pools, func(pool layout.Pool) bool { return pool.Changing() || !podSetHas(o, pool) || !runsAsListed(o, pool) })
	s.Leftovers = len(dismissals(o, &kept)) > 0 || hasStrayPods(o, &kept)
	if begins {
		report := readiness.Check(spec, known.Volumes, c.Takeover.KeepsWayBack())
		s.Obstacles = report.Obstacles
		// From here on the spec is held as it is, so it must be the one in effect.
		s.RolledOut = s.RolledOut && spec.IsStored(o) && c.ID != "" && protocolOf(o, spec).Spoken == versions.Bridge &&
			len(layout.Depart(requestsIn(spec, c.Phase), kept.Pools, false).Shedding) == 0 && s.Brokers == report.Brokers
	}
	return migration.Next(s)
}

func controls(request layout.PoolRequest) bool { return request.Has(strimzi.RoleController) }

func belongs(pool *layout.Pool, phase layout.Phase) bool {
	if pool.IsEnsemble() {
		return phase.HasEnsemble()
	}
	return phase.HasControllers() || !pool.Has(strimzi.RoleController)
}

// poolsInPhase leaves out the quorum that the cluster's phase does not have.
func poolsInPhase(c *render.Cluster) []layout.Pool {
	return slices.DeleteFunc(slices.Clone(c.Pools), func(pool layout.Pool) bool { return !belongs(&pool, c.Phase) })
}

// requestsIn leaves out the pools of controllers while there are to be none.
func requestsIn(spec *accepted.Spec, phase layout.Phase) []layout.PoolRequest {
	return slices.DeleteFunc(spec.Requests(), func(request layout.PoolRequest) bool { return !belongs(&request.Pool, phase) })
}

func hasPool(c *render.Cluster, name string) bool {
	return slices.ContainsFunc(c.Pools, func(pool layout.Pool) bool { return pool.Name == name })
}

// hasStrayPods reports whether a node of a pool that the cluster no longer has is still there.
func hasStrayPods(o *observed.Cluster, c *render.Cluster) bool {
	return slices.ContainsFunc(o.Nodes(), func(n observed.Node) bool { return !hasPool(c, n.Pool) })
}

func runsAsListed(o *observed.Cluster, pool layout.Pool) bool {
	return rolledOut(o, pool, func(pod string) string { return revision.Of(o.Listed[pod]) })
}

// dismissals remove the quorum that a migration has no more use for. It is a quorum to nobody, so its pods go together
// with their pod set, and not through the roller. A PVC is deleted only if the Kafka owns it, as deleteClaim has it.
func dismissals(o *observed.Cluster, c *render.Cluster) (writes []Write) {
	if !c.Phase.Migrating() || c.Phase.HasEnsemble() && c.Phase.HasControllers() {
		return nil
	}
	dismissed := func(object metav1.Object) bool {
		pool := object.GetLabels()[names.LabelPool]
		return pool != "" && !hasPool(c, pool) && metav1.IsControlledBy(object, o.Kafka)
	}
	for i := range o.PodSets {
		if set := &o.PodSets[i]; dismissed(set) {
			writes = append(writes, Write{Op: Delete, Object: set})
		}
	}
	if len(writes) > 0 || hasStrayPods(o, c) {
		return writes
	}
	var left scaling.Leftovers
	for _, name := range slices.Sorted(maps.Keys(o.PVCs)) {
		if pvc := o.PVCs[name]; dismissed(pvc) && pvc.DeletionTimestamp == nil && layout.Phase(pvc.Annotations[render.AnnotationPhase]).Migrating() {
			left.PVCs = append(left.PVCs, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.ConfigMaps)) {
		if dismissed(o.ConfigMaps[name]) {
			left.Nodes = append(left.Nodes, name)
		}
	}
	if len(left.Nodes) > 0 && !c.Phase.HasEnsemble() {
		policy, account := c.ZooKeeperRemains()
		writes = append(writes, Write{Op: Delete, Object: &networkingv1.NetworkPolicy{ObjectMeta: policy}}, Write{Op: Delete, Object: &corev1.ServiceAccount{ObjectMeta: account}})
	}
	return append(writes, deleteLeftovers(o, left)...)
}

// protocolOf reads what the brokers speak from their pod sets, each of which names its version and its revisions at once.
func protocolOf(o *observed.Cluster, spec *accepted.Spec) upgrade.Protocol {
	p := upgrade.Protocol{Wanted: versions.Protocol(settings.Kafka(spec.Kafka.Kafka.Config), spec.Version), Version: spec.Version, RolledOut: true}
	for i := range o.PodSets {
		set := &o.PodSets[i]
		version := set.Annotations[render.AnnotationVersion]
		for _, listed := range brokersOf(set) {
			h := revision.LoadHistory(o.ConfigMaps[listed.Name], o.Pods[listed.Name], &listed, nil)
			record := h.Wanted
			if record == nil || record.Inherited {
				continue
			}
			// While the protocol is held, a restart is due even if the image keeps its name.
			held := record.Plan.Settings[versions.KeyProtocol] != ""
			p.RolledOut = p.RolledOut && version == spec.Version && !slices.ContainsFunc(h.Records(), func(r *revision.Record) bool {
				return held && r.Name() != record.Name() || r.Pod.Spec.Containers[0].Image != record.Pod.Spec.Containers[0].Image
			})
			if spoken := versions.Protocol(record.Plan.Server(launch.Placement{}), version); spoken != "" && (p.Spoken == "" || versions.AtLeast(spoken, p.Spoken)) {
				p.Spoken = spoken
			}
		}
	}
	return p
}

func brokersOf(set *podset.StrimziPodSet) []corev1.Pod {
	return slices.DeleteFunc(slices.Clone(set.Spec.Pods), func(pod corev1.Pod) bool { return pod.Labels[names.LabelBrokerRole] != "true" })
}
