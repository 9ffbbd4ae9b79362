package decide

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/ensemble"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quotas"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file gives each long operation its state, and takes its next step.

// laidOut is the pools as they are to be, with the steps that take them further.
type laidOut struct {
	pools        []layout.Pool
	leftovers    scaling.Leftovers
	tasks        Tasks
	join, remove []string
	waits        []wait.Wait
}

// layOut takes the next step of scaling, of the quorum and of the ensemble. The cluster has its pools as they are built.
func layOut(o *observed.Cluster, known identity.Known, spec *accepted.Spec, c *render.Cluster, born bool, now time.Time) laidOut {
	members, pools := layout.SplitEnsemble(poolsInPhase(c))
	// A migration's controllers form a new quorum.
	born = born && (!c.Phase.Migrating() || len(layout.Controllers(pools)) > 0)
	scaled := scaling.Next(scalingState(o, known, spec, c, pools, born, now))
	l := laidOut{
		pools: scaled.Pools, leftovers: scaled.Leftovers, waits: scaled.Waits,
		tasks: Tasks{Census: scaled.Ask, Evacuate: scaled.Evacuate, Unregister: scaled.Unregister},
	}
	if c.Quorum.Dynamic && born {
		voteless, waits := quorum.Next(scaled.Pools, scaled.Quorum, scaled.Resizing)
		for _, n := range c.Nodes() {
			if n.Controller && slices.Contains(voteless, n.ID) {
				l.join = append(l.join, n.Name)
			}
		}
		task, stale := quorum.NextSweep(scaled.Pools, metadataLevel(o), o.Answers.Sweep)
		l.tasks.Sweep, l.waits = task, slices.Concat(l.waits, waits, stale)
	}
	if c.Phase.HasEnsemble() {
		l.addEnsemble(o, known, spec.Kafka.ZooKeeper, members)
	}
	return l
}

func scalingState(o *observed.Cluster, known identity.Known, spec *accepted.Spec, c *render.Cluster, pools []layout.Pool, born bool, now time.Time) scaling.State {
	probed, silent := o.Probed()
	s := scaling.State{
		Now: now, Kafka: o.Kafka, Requests: requestsIn(spec, c.Phase), Built: pools, Moment: o.Moment(), Silent: silent, Rescue: rescue(o, c), RolledOut: map[string]bool{},
		Facts: layout.Facts{Born: born, Dynamic: c.Quorum.Dynamic, SkipCheck: isTrue(o.Kafka.Annotations[layout.AnnotationSkipCheck])},
		KRaft: !c.Phase.HasEnsemble(), QuorumUnsettled: c.Quorum.Dynamic && quorum.Unsettled(probed.Quorum, pools, &o.Ledger),
		Census: o.Answers.Census, Evacuated: o.Answers.Evacuated, Unregistered: o.Answers.Unregistered,
	}
	allowed, _ := layout.AllowsStale(o.Kafka.Annotations) // Validation reports a bad value.
	s.Facts.KeepsControllers = !allowed && metadataLevel(o) > 0 && !quorum.CanUnregister(metadataLevel(o))
	_, s.Facts.Rebalances = rebalance.Automatic(&spec.Kafka, strimzi.ModeRemoveBrokers)
	known.Phase = c.Phase
	s.Facts.Reserved = known.Reserve(s.Requests)
	for _, n := range o.Nodes() {
		if !n.ZooKeeper {
			s.Facts.Running = append(s.Facts.Running, n.ID)
		}
	}
	for _, pool := range pools {
		// A pod set that has not been written yet still has the revisions from before the pool's last change.
		s.RolledOut[pool.Name] = podSetHas(o, pool) && runsAsListed(o, pool)
	}
	return s
}

// convertQuorum makes a static quorum dynamic, if the user has asked for that.
func convertQuorum(o *observed.Cluster, c *render.Cluster, nodes []node) (*quorum.Conversion, []wait.Wait) {
	if asked, _ := quorum.WantsDynamic(o.Kafka.Annotations); !asked || c.Quorum.Dynamic { // Validation reports a bad value.
		return nil, nil
	}
	return quorum.NextConversion(quorum.Static{
		Phase: c.Phase, Version: c.Version, Level: metadataLevel(o), Pools: c.Pools, WayBack: c.Takeover.KeepsWayBack(), Result: o.Answers.Conversion,
		// A rollout waits for a drain, and the drain may wait for this, so other changes need not have been rolled out.
		RolledOut: !slices.ContainsFunc(nodes, func(n node) bool {
			image := n.chosen.Pod.Spec.Containers[0].Image
			older := func(r *revision.Record) bool { return r.Inherited || r.Pod.Spec.Containers[0].Image != image }
			return !revision.Ready(o.Pods[n.Name]) || slices.ContainsFunc(n.history.Records(), older)
		}),
	})
}

// metadataLevel is 0 until Kafka has first told it.
func metadataLevel(o *observed.Cluster) int16 {
	probed, _ := o.Probed()
	noted, _ := versions.MetadataLevel(o.Kafka.Status.KafkaMetadataVersion)
	return cmp.Or(probed.MetadataLevel, noted)
}

func podSetHas(o *observed.Cluster, pool layout.Pool) bool {
	text, err := json.Marshal(pool)
	set := o.PodSet(pool.Name)
	return err == nil && set != nil && set.Annotations[render.AnnotationPool] == string(text)
}

// rolledOut reports whether every node of a pool runs well on its wanted revision, and can return on no other.
func rolledOut(o *observed.Cluster, pool layout.Pool, wanted func(pod string) string) bool {
	return !slices.ContainsFunc(pool.IDs, func(id int32) bool {
		name := render.NodeName(o.Kafka.Name, pool.Name, id)
		pod := o.Pods[name]
		return revision.LastGood(o.ConfigMaps[name]) != wanted(name) || revision.Of(pod) != wanted(name) || !revision.RunsWell(pod, &o.Ledger)
	})
}

func (l *laidOut) addEnsemble(o *observed.Cluster, known identity.Known, spec *strimzi.ZooKeeper, built *layout.Pool) {
	probed, _ := o.Probed()
	state := ensemble.State{Spec: spec, Built: built, Probed: probed.Ensemble, Moment: o.Moment(), Result: o.Answers.Voters}
	for _, n := range o.Nodes() {
		if n.ZooKeeper {
			state.Pods = append(state.Pods, n.ID)
		}
	}
	step := ensemble.Next(state)
	l.pools, l.tasks.Voters, l.waits = append(l.pools, step.Pool), step.Ask, append(l.waits, step.Waits...)
	for _, id := range step.Join {
		l.join = append(l.join, render.NodeName(o.Kafka.Name, names.ZooKeeper, id))
	}
	for _, id := range step.Remove {
		l.remove = append(l.remove, render.NodeName(o.Kafka.Name, names.ZooKeeper, id))
	}
	for _, v := range known.Volumes {
		if step.Settled && spec.Storage.DeleteClaim && v.Pool == names.ZooKeeper && !slices.Contains(step.Pool.IDs, v.NodeID) {
			l.leftovers.PVCs = append(l.leftovers.PVCs, v.PVC.Name)
		}
	}
}

// liveKeys is the key of the ConfigMap that lists liveconfig.Step.Keys.
const liveKeys = "keys"

func liveKeysName(o *observed.Cluster) string { return o.Kafka.Name + "-kafka-live-config" }

func notedLiveKeys(o *observed.Cluster) []string {
	if noted := o.ConfigMaps[liveKeysName(o)]; noted != nil {
		return strings.Fields(noted.Data[liveKeys])
	}
	return nil
}

func changeLive(o *observed.Cluster, c *render.Cluster, nodes []node) liveconfig.Step {
	if len(o.InheritedNodes()) > 0 {
		// No record says what Strimzi's pods started with, so a dynamic value may be all that keeps a setting in effect.
		return liveconfig.Step{Keys: notedLiveKeys(o)}
	}
	wanted := liveconfig.Settings{Config: settings.Kafka(c.Kafka.Spec.Kafka.Config), Earlier: notedLiveKeys(o)}
	for _, n := range nodes {
		for _, record := range n.history.Records() {
			wanted.Compare(record.Plan.Config, n.forms[0].Plan.Config)
		}
	}
	_, silent := o.Probed()
	return liveconfig.Next(liveconfig.State{Settings: wanted, Reachable: len(o.Targets().Brokers) > 0, Silent: silent, Result: o.Answers.Settings})
}

func noteLiveKeys(o *observed.Cluster, keys []string) []Write {
	if o.ConfigMaps[liveKeysName(o)] == nil && len(keys) == 0 {
		return nil
	}
	return applies(&corev1.ConfigMap{ObjectMeta: render.Meta(o.Kafka, liveKeysName(o)), Data: map[string]string{liveKeys: strings.Join(keys, "\n")}})
}

// defaultQuotas notes in a ConfigMap that they are Ballast's, so that they are removed with the field even if it dies.
func defaultQuotas(o *observed.Cluster, c *render.Cluster) (quotas.Step, []Write) {
	name := o.Kafka.Name + "-kafka-quotas"
	_, silent := o.Probed()
	step := quotas.Next(quotas.State{
		Spec: c.Kafka.Spec.Kafka.Quotas, Noted: o.ConfigMaps[name] != nil, Reachable: len(o.Targets().Brokers) > 0 && silent == nil, Result: o.Answers.Quotas,
	})
	switch {
	case step.Note:
		return step, applies(&corev1.ConfigMap{ObjectMeta: render.Meta(o.Kafka, name)})
	case o.ConfigMaps[name] != nil:
		return step, []Write{{Op: Delete, Object: o.ConfigMaps[name]}}
	}
	return step, nil
}

// alignMetadata changes the metadata version once no node can return on an older Kafka.
func alignMetadata(o *observed.Cluster, plan *Plan) (*upgrade.Task, []wait.Wait) {
	c := plan.Cluster
	if c.Takeover.KeepsWayBack() {
		return nil, nil
	}
	probed, _ := o.Probed()
	return upgrade.Next(upgrade.State{
		Version: c.Version, Pinned: string(c.Kafka.Spec.Kafka.MetadataVersion), Level: probed.MetadataLevel, Result: o.Answers.Metadata,
		RolledOut: !slices.ContainsFunc(c.Pools, func(pool layout.Pool) bool {
			return len(pool.Retired) > 0 || !rolledOut(o, pool, func(pod string) string { return plan.Revisions[pod] })
		}),
	})
}
