package decide

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// This file has the phases of a take-over in which Ballast runs the cluster.

// advance stores the next phase, and does what belongs to the present one. Its writes are upkeep.
func advance(o *observed.Cluster) (p progress) {
	record := o.Takeover()
	wish, _ := takeover.WishOf(o.Kafka.Annotations) // Validation reports a bad value.
	if record == nil {
		if wish == takeover.Release {
			p.waits = append(p.waits, wait.Warn("InvalidAnnotation", "%s=release does nothing, since this cluster has not come from Strimzi", takeover.Annotation))
		}
		return p
	}
	inherited := o.InheritedNodes()
	next := record.Next(wish, len(inherited) > 0)
	switch next.Conflict = ""; record.Phase {
	case takeover.Restarting:
		p.waits = append(p.waits, phaseNote(record.Phase, "%d of %d pods are still Strimzi's", len(inherited), len(o.Listed)))
		if len(inherited) == 0 {
			p.prepare = closeEntrance(o)
		}
	case takeover.Trial:
		p.waits = append(p.waits, phaseNote(record.Phase, "every pod is Ballast's, and the way back is open: set %s to finish, or to release", takeover.Annotation))
	case takeover.Finishing:
		var done bool
		if p, done = finish(o); done && next.Phase == takeover.Finishing {
			next.Phase = takeover.Finished
		}
	case takeover.Finished:
		p.waits = append(p.waits, phaseNote(record.Phase, "the cluster has been taken over from Strimzi"))
	case takeover.Releasing:
		p = awaitStrimzi(o)
	}
	// A reconcile of Strimzi's that outlasts lastWord makes the entity operator again, and ends by replacing the status.
	overwritten := !slices.ContainsFunc(o.Kafka.Status.Conditions, func(c strimzi.Condition) bool { return c.Type == takeover.Condition })
	if o.Options.BesideStrimzi && (record.In(takeover.Restarting) || record.In(takeover.Trial) && overwritten) {
		if p.lookups.Inventory = o.Extra.Inventory == nil; !p.lookups.Inventory {
			p.prepare = append(p.prepare, stopEntityOperator(o)...)
		}
	}
	if record.KeepsWayBack() && pki.KeysOf(o.Kafka).Chosen == settings.ECDSA {
		p.waits = append(p.waits, wait.Warn(wait.TakeoverHolds, "%s=ecdsa waits until the take-over is finished, since Strimzi loads only RSA keys", pki.AnnotationKeyAlgorithm))
	}
	p.prepare = append(p.prepare, storeTakeover(o, next)...)
	return p
}

// finish removes Strimzi's objects, and its fields from Ballast's.
func finish(o *observed.Cluster) (p progress, done bool) {
	p.waits = append(p.waits, phaseNote(takeover.Finishing, "removing what Strimzi has left").After(time.Second))
	switch {
	case !o.Options.BesideStrimzi:
		return progress{waits: []wait.Wait{phaseNote(takeover.Finishing, needsBeside)}}, false
	case o.Extra.Inventory == nil:
		p.lookups.Inventory = true
		return p, false
	}
	for _, object := range o.Extra.Inventory.Objects {
		switch _, isPod := object.(*corev1.Pod); {
		case isPod || object.GetDeletionTimestamp() != nil:
		case takeover.Leftover(object):
			p.prepare = append(p.prepare, Write{Op: Discard, Object: object})
		case !takeover.Strimzis(object):
			p.prepare = append(p.prepare, edits(object, takeover.Shed(object))...)
		}
	}
	return p, len(p.prepare) == 0
}

// checkWayBack refuses what Strimzi could not take back, and what its remaining pods could not follow.
func checkWayBack(o *observed.Cluster, known identity.Known, spec *accepted.Spec) progress {
	if !o.Takeover().KeepsWayBack() {
		return progress{}
	}
	var closing, early []string
	if spec.Version != known.Version {
		closing = append(closing, fmt.Sprintf("spec.kafka.version stays %s", known.Version))
	}
	if pinned, ok := versions.MetadataLevel(string(spec.Kafka.Kafka.MetadataVersion)); ok && metadataLevel(o) > 0 && pinned != metadataLevel(o) {
		closing = append(closing, "spec.kafka.metadataVersion stays "+versions.MetadataName(metadataLevel(o)))
	}
	if preflight.NeedsECDSA(o.Kafka) {
		closing = append(closing, "the cipher suites must work with RSA keys")
	}
	members, built := layout.SplitEnsemble(known.Pools)
	requests := spec.Requests()
	for _, request := range requests {
		i := slices.IndexFunc(built, func(pool layout.Pool) bool { return pool.Name == request.Name })
		if i >= 0 && known.Phase.HasControllers() {
			if now := layout.MetadataVolume(built[i].Spec.Storage); now.Name != layout.MetadataVolume(request.Spec.Storage).Name {
				closing = append(closing, fmt.Sprintf("Strimzi would delete the metadata log of the pool %s, unless its volume %s has kraftMetadata: shared", request.Name, now.Name))
			}
		}
		if why := preflight.Misbuilt(request.Pool, known.Identity); why != "" {
			early = append(early, why)
		}
	}
	if len(requests) < len(built) || members != nil && len(members.IDs) != int(spec.Kafka.ZooKeeper.Replicas) {
		early = append(early, "the number of nodes has changed")
	}
	switch {
	case len(closing) > 0:
		return refusal(wait.For(wait.TakeoverHolds, "no change is made that would close the way back to Strimzi: %s. Undo it, or set %s to finish",
			wait.Some(closing, "; "), takeover.Annotation))
	case len(early) > 0 && len(o.InheritedNodes()) > 0:
		return refusal(wait.For(wait.TakeoverHolds, "nodes and volumes change only once every pod is Ballast's: %s", wait.Some(early, "; ")))
	}
	return progress{}
}

func configMapOf(o *observed.Cluster, name string) *corev1.ConfigMap {
	return cmp.Or(o.ConfigMaps[name], &corev1.ConfigMap{})
}

// withStrimzisFiles leaves as they are the keys that Strimzi's pod starts from.
func withStrimzisFiles(next, old *corev1.ConfigMap) *corev1.ConfigMap {
	for _, key := range []string{launch.KeyServerConfig, launch.KeyMetadataVersion, launch.KeyLog4j2} {
		if text, has := old.Data[key]; has {
			next.Data[key] = text
		}
	}
	return next
}
