package decide

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// strimziInterval is how often Strimzi's objects are looked at while something waits for them. No watch has them.
const strimziInterval = 5 * time.Second

const needsBeside = "Ballast lacks the rights for this: upgrade its chart with besideStrimzi=true"

// custody says whose cluster it is. It returns nil for one that Ballast runs, and else the whole decision.
func custody(o *observed.Cluster, now time.Time) *Decision {
	record, theirs := o.RunningTakeover(), o.StrimziRuns()
	wish, mistyped := takeover.WishOf(o.Kafka.Annotations)
	switch {
	case record == nil && !wish.Adopts() && (theirs || o.Options.BesideStrimzi && !o.Claimed()):
		return leave(o, wish, mistyped, now)
	case record == nil && theirs && !o.Options.BesideStrimzi:
		return silently(o, wait.TakeoverBlocked, needsBeside, now)
	case o.Options.BesideStrimzi && o.Extra.Operators == nil:
		return &Decision{Lookups: observed.Lookups{Operators: true}}
	case record != nil && record.Format > takeover.Format:
		return foreign(wait.For(wait.IdentityConflict, "the take-over's record has the format %d, which only a newer Ballast can read: upgrade Ballast again", record.Format))
	}
	acting := preflight.Report{Blockers: preflight.StrimziActs(o)}
	rewritten := o.StrimzisSet() != "" && !record.In(takeover.Preparing)
	switch contested := len(acting.Blockers) > 0; {
	case record == nil && contested:
		return silently(o, wait.TakeoverBlocked, "Ballast changes nothing, because "+acting.Summary(), now)
	case record == nil && theirs:
		return examine(o)
	case record == nil:
		return nil
	case record.In(takeover.Released):
		return withInventory(o, handOver)
	case (contested || rewritten) && (wish == takeover.Release || record.In(takeover.Releasing) && !wish.Adopts()):
		record.Phase, record.Conflict = takeover.Released, ""
		return &Decision{Foreign: true, Silent: true, Prepare: storeTakeover(o, *record)}
	case rewritten:
		return standBack(o, *record, "Strimzi has written the StrimziPodSet "+o.StrimzisSet(), now)
	case contested:
		return standBack(o, *record, acting.Summary(), now)
	case record.In(takeover.Preparing):
		return withInventory(o, func(o *observed.Cluster) *Decision { return prepare(o, *record, now) })
	}
	return nil
}

func foreign(waits ...wait.Wait) *Decision { return &Decision{Foreign: true, Waits: waits} }

func withInventory(o *observed.Cluster, decide func(*observed.Cluster) *Decision) *Decision {
	switch {
	case !o.Options.BesideStrimzi:
		return foreign(wait.For(wait.TakeoverBlocked, needsBeside))
	case o.Extra.Inventory == nil:
		return &Decision{Lookups: observed.Lookups{Inventory: true}}
	}
	return decide(o)
}

// leave writes nothing, unless the user has tried to say something to Ballast.
func leave(o *observed.Cluster, wish takeover.Wish, mistyped error, now time.Time) *Decision {
	if mistyped != nil {
		return silently(o, "InvalidAnnotation", mistyped.Error(), now)
	}
	d := &Decision{Foreign: true, Silent: true}
	if wish == takeover.Release {
		d.Prepare = closeEntrance(o)
	}
	return d
}

// silently speaks through an Event. The status is Strimzi's, which would answer each write with one of its own.
func silently(o *observed.Cluster, reason, message string, now time.Time) *Decision {
	return &Decision{Foreign: true, Silent: true, Prepare: []Write{warningEvent(o.Kafka, reason, "Takeover", message, now)}, Waits: []wait.Wait{{Recheck: 2 * strimziInterval}}}
}

// standBack stops all work on a cluster that two operators would fight over.
func standBack(o *observed.Cluster, record takeover.Record, why string, now time.Time) *Decision {
	record.Conflict = fmt.Sprintf("Ballast has stopped, because %s. To leave the cluster to Strimzi, run kubectl ballast release %s", why, o.Kafka.Name)
	d := silently(o, "TakeoverStopped", record.Conflict, now)
	d.Prepare = append(storeTakeover(o, record), d.Prepare...)
	return d
}

// takeoverMeta has too few of the cluster's labels for Strimzi to take the object for one of its own, and delete it.
func takeoverMeta(o *observed.Cluster, name string) metav1.ObjectMeta {
	meta := render.Meta(o.Kafka, name)
	meta.Labels = map[string]string{names.LabelCluster: o.Kafka.Name, names.LabelManagedBy: names.ManagedBy}
	return meta
}

func storeTakeover(o *observed.Cluster, record takeover.Record) []Write {
	return applies(&corev1.ConfigMap{ObjectMeta: takeoverMeta(o, takeover.Name(o.Kafka.Name)), Data: map[string]string{takeover.Key: record.String()}})
}

func entranceNames(o *observed.Cluster) []string {
	return []string{takeover.Name(o.Kafka.Name), takeover.Name(o.Kafka.Name) + "-" + names.ZooKeeper}
}

// openEntrance lets Ballast in beside Strimzi's NetworkPolicies, which admit only its own operator.
func openEntrance(o *observed.Cluster, c *render.Cluster) []Write {
	policies := []*networkingv1.NetworkPolicy{c.NetworkPolicy()}
	if c.Phase.HasEnsemble() {
		policies = append(policies, c.ZooKeeperPolicy())
	}
	for i, policy := range policies {
		policy.ObjectMeta = takeoverMeta(o, entranceNames(o)[i])
	}
	return applies(policies...)
}

func closeEntrance(o *observed.Cluster) (writes []Write) {
	for _, name := range entranceNames(o) {
		writes = append(writes, Write{Op: Delete, Object: &networkingv1.NetworkPolicy{ObjectMeta: metav1.ObjectMeta{Namespace: o.Kafka.Namespace, Name: name}}})
	}
	return writes
}

func phaseNote(phase takeover.Phase, format string, args ...any) wait.Wait {
	return wait.Wait{Level: wait.Note, Reason: takeover.Condition, State: string(phase), Message: fmt.Sprintf(format, args...)}
}
