package decide

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file gives a cluster back. Strimzi replaces Ballast's pods by its own rolling update.

// standStill keeps a node on what it runs, or puts it back on the last revision that it ran well on.
func standStill(o *observed.Cluster, n node) node {
	running := n.history.Running
	if halt := o.Ledger.Halt; n.history.Failing || halt != nil && halt.Pod == n.Name {
		running = nil
	}
	n.chosen, n.still = cmp.Or(running, n.history.LastGood, n.chosen), true
	return n
}

// awaitStrimzi says when it is time to have Strimzi select the cluster.
func awaitStrimzi(o *observed.Cluster) (p progress) {
	p.waits = append(p.waits, phaseNote(takeover.Releasing, "no rollout begins. To stay with Ballast, set %s to start or finish", takeover.Annotation))
	if !o.Options.BesideStrimzi {
		return p.then(progress{waits: []wait.Wait{wait.For(wait.TakeoverBlocked, needsBeside)}})
	}
	if o.Extra.Inventory == nil {
		p.lookups.Inventory = true
		return p
	}
	report := preflight.Release(o)
	settled := len(o.Ledger.Restarts) == 0
	for name, wanted := range o.Listed {
		settled = settled && revision.Ready(o.Pods[name]) && revision.Of(o.Pods[name]) == revision.Of(wanted)
	}
	switch {
	case len(report.Blockers) > 0:
		p.waits = append(p.waits, wait.For(wait.TakeoverBlocked, "the cluster cannot go back to Strimzi yet: %s", report.Summary()).After(strimziInterval))
	case settled:
		p.waits = append(p.waits, wait.For(wait.WaitingForStrimzi, "the cluster is ready to go back: give the Kafka the label %s", report.Labels).After(strimziInterval))
	}
	return p
}

// handOver takes Ballast's marks off, the pod sets' first: they are what makes it bring a pod back. What its pods still
// need stays until Strimzi has replaced them.
func handOver(o *observed.Cluster) *Decision {
	d := &Decision{Foreign: true, Silent: true, Waits: []wait.Wait{{Recheck: strimziInterval}}}
	var sets, others []Write
	for _, object := range o.Extra.Inventory.Objects {
		switch object.(type) {
		case *podset.StrimziPodSet:
			sets = append(sets, returnRunning(object)...)
		case *corev1.Pod:
			others = append(others, returnRunning(object)...)
		default:
			others = append(others, edits(object, takeover.Returned(object, apply.Manager))...)
		}
	}
	d.Prepare = slices.Concat(sets, others)
	if len(d.Prepare) > 0 {
		return d
	}
	for name, pdb := range o.PDBs {
		if !takeover.Strimzis(pdb) && name != o.Kafka.Name+"-kafka" && name != o.Kafka.Name+"-"+names.ZooKeeper {
			d.Prepare = append(d.Prepare, Write{Op: Discard, Object: pdb})
		}
	}
	d.Prepare = append(d.Prepare, prunes(o.Deployments, nil)...)
	for _, name := range []string{observed.IdentityName(o.Kafka.Name), liveKeysName(o), rebalance.RecordName(o.Kafka.Name)} {
		if configMap := o.ConfigMaps[name]; configMap != nil {
			d.Prepare = append(d.Prepare, Write{Op: Discard, Object: configMap})
		}
	}
	meta := func(name string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: o.Kafka.Namespace, Name: name}
	}
	d.Prepare = append(append(d.Prepare, closeEntrance(o)...), Write{Op: Delete, Object: &roll.KafkaRoll{ObjectMeta: meta(o.Kafka.Name)}})
	if allStrimzis(o) {
		d.Prepare = append(append(d.Prepare, clearUp(o)...), Write{Op: Delete, Object: &corev1.ConfigMap{ObjectMeta: meta(takeover.Name(o.Kafka.Name))}})
	}
	return d
}

// returnRunning leaves a pod, or its set, the annotations that a container reads when it starts again.
func returnRunning(object client.Object) []Write {
	return edits(object, relabelled(takeover.Returned(object, apply.Manager, names.AnnotationRack, render.AnnotationNodeAddresses)))
}

// relabelled has the roller and the drain cleaner leave an object alone.
func relabelled(object client.Object) client.Object {
	if object != nil && !takeover.Strimzis(object) {
		object.GetLabels()[names.LabelManagedBy] = takeover.ManagedBy
	}
	return object
}

// allStrimzis reports whether Strimzi has written every pod set, and made every pod.
func allStrimzis(o *observed.Cluster) bool {
	live := takeover.All[*corev1.Pod](o.Extra.Inventory)
	for name, wanted := range o.Listed {
		if wanted.Annotations[takeover.AnnotationRevision] == "" || live[name] == nil || live[name].Annotations[takeover.AnnotationRevision] == "" {
			return false
		}
	}
	return true
}

// clearUp deletes the nodes' ConfigMaps and Secrets that this Strimzi has no use for, and Ballast's keys in the others.
func clearUp(o *observed.Cluster) (writes []Write) {
	for _, object := range o.Extra.Inventory.Objects {
		configMap, isConfigMap := object.(*corev1.ConfigMap)
		secret, isSecret := object.(*corev1.Secret)
		switch ofNodes := o.Listed[object.GetName()] != nil || object.GetName() == o.Kafka.Name+"-trustbundle"; {
		case !ofNodes || !isConfigMap && !isSecret:
		case !takeover.Strimzis(object) && !podsRead(o, object):
			writes = append(writes, Write{Op: Discard, Object: object})
		case isConfigMap:
			next := configMap.DeepCopy()
			maps.DeleteFunc(next.Data, func(key, _ string) bool {
				return slices.Contains([]string{launch.KeyGuard, launch.KeyMetrics, launch.KeyUsed, launch.KeyCopyFirst}, key) || revision.IsKey(key)
			})
			if len(next.Data) < len(configMap.Data) || !takeover.Strimzis(object) {
				writes = append(writes, edits(configMap, relabelled(next))...)
			}
		case !takeover.Strimzis(object):
			writes = append(writes, edits(object, relabelled(secret.DeepCopy()))...)
		}
	}
	return writes
}

// podsRead reports whether Strimzi's pods mount a ConfigMap or a Secret, or have the right to fetch it as they start.
func podsRead(o *observed.Cluster, object client.Object) bool {
	name := object.GetName()
	_, isSecret := object.(*corev1.Secret)
	for _, pod := range o.Listed {
		for _, v := range pod.Spec.Volumes {
			if isSecret && v.Secret != nil && v.Secret.SecretName == name || !isSecret && v.ConfigMap != nil && v.ConfigMap.Name == name {
				return true
			}
		}
	}
	role := takeover.All[*rbacv1.Role](o.Extra.Inventory)[o.Kafka.Name+"-kafka"]
	return isSecret && role != nil && slices.ContainsFunc(role.Rules, func(rule rbacv1.PolicyRule) bool { return slices.Contains(rule.ResourceNames, name) })
}
