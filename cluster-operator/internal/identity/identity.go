// Package identity says which cluster a Kafka is: its id, where its metadata lives, its kind of quorum, and each pool's
// node ids. These are stored in one ConfigMap. Without that they are rebuilt from the pod sets, the pods, the status, the
// PVCs, and last of all the volumes and Kafka itself. They are never guessed: only a cluster whose volumes are known to be
// empty gets a new identity, and evidence that disagrees holds what it concerns.
package identity

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// Key is that of the ConfigMap.
	Key = "identity.json"
	// format is the version of Identity that this code writes. A cluster from Strimzi has formatTakenOver, so that an older
	// Ballast, which would restart it as another user, leaves it alone. The newest is for one in the middle of a migration.
	format, formatTakenOver, formatMigrating = 1, 2, 3
)

// Identity is stored, so a field may be added but never changed.
type Identity struct {
	Format int `json:"format"`
	// ClusterID is empty under ZooKeeper until a broker has told it.
	ClusterID string       `json:"clusterId,omitempty"`
	Phase     layout.Phase `json:"phase"`
	Dynamic   bool         `json:"dynamicQuorum,omitempty"`
	// Founding lets empty disks form a dynamic quorum. It holds only until a new cluster has been seen to have one.
	Founding bool `json:"founding,omitempty"`
	// Converting says that Kafka may have been told to make the quorum dynamic, so that its word on the kind is followed.
	Converting bool `json:"converting,omitempty"`
	// Established says that the cluster has worked, or was found on volumes with data. The roller takes liberties with any other.
	Established bool `json:"established,omitempty"`
	// Version is that of the Kafka which the nodes were last given.
	Version string        `json:"kafkaVersion"`
	Pools   []layout.Pool `json:"pools"`
}

// Give makes a cluster render with this identity.
func (id Identity) Give(c *render.Cluster) {
	c.ID, c.Phase, c.Pools, c.Established = id.ClusterID, id.Phase, id.Pools, id.Established
	c.Quorum = render.Quorum{Dynamic: id.Dynamic, Founding: id.Founding, Converting: id.Converting}
}

// Of is the identity that a cluster renders with.
func Of(c *render.Cluster) Identity {
	id := Identity{
		Format: format, ClusterID: c.ID, Phase: c.Phase, Dynamic: c.Quorum.Dynamic, Founding: c.Quorum.Founding, Converting: c.Quorum.Converting,
		Established: c.Established, Version: c.Version, Pools: c.Pools,
	}
	if c.Takeover != nil {
		id.Format = formatTakenOver
	}
	if c.Phase.Migrating() {
		id.Format = formatMigrating
	}
	return id
}

// Known is what can be said of a cluster without a valid spec. Unless it is Stored, any part may be missing.
type Known struct {
	Identity
	Stored bool
	// Holds say why nothing may be built.
	Holds []wait.Wait
	// Foreign says that the cluster is another operator's, and must get no write but its status.
	Foreign bool
	Volumes []Volume
	// marked says that a pod set or a pod has told the kind of quorum.
	marked bool
}

// Read gathers it.
func Read(o *observed.Cluster) Known {
	var k Known
	sets, foreign := podSetPools(o)
	if foreign != "" {
		k.Holds = append(k.Holds, wait.For(wait.ForeignPodSet, "the StrimziPodSet %s was not made for this Kafka by Ballast, so the cluster is left alone", foreign))
		k.Foreign = true
		return k
	}
	k.load(o)
	if k.Stored {
		k.addNodes(o, sets)
		k.checkPhase(o)
	} else {
		k.Pools = sets
	}
	k.readMarks(o)
	k.Volumes = volumes(o, k.Pools)
	if !k.Stored {
		k.Phase, k.Version = cmp.Or(k.Phase, k.unmarkedPhase(o)), k.version(o)
	}
	return k
}

func podSetPools(o *observed.Cluster) (pools []layout.Pool, foreign string) {
	for i := range o.PodSets {
		var pool layout.Pool
		set := &o.PodSets[i]
		if json.Unmarshal([]byte(set.Annotations[render.AnnotationPool]), &pool) != nil || o.OwnedByAnother(set) {
			return nil, set.Name
		}
		pools = append(pools, pool)
	}
	return pools, ""
}

// load takes a ConfigMap that cannot be read for one that has been deleted.
func (k *Known) load(o *observed.Cluster) {
	var id Identity
	switch stored := o.Identity(); {
	case stored == nil:
	case o.OwnedByAnother(stored):
		k.Holds = append(k.Holds, earlierKafka("ConfigMap", stored.Name))
	case json.Unmarshal([]byte(stored.Data[Key]), &id) != nil:
	case id.Format > formatMigrating:
		k.Holds = append(k.Holds, conflict("the ConfigMap %s has the format %d, which only a newer Ballast can read: upgrade Ballast again", stored.Name, id.Format))
	case id.Phase != "":
		k.Identity, k.Stored = id, true
	}
}

func conflict(format string, args ...any) wait.Wait {
	return wait.For(wait.IdentityConflict, format, args...)
}

func earlierKafka(kind, name string) wait.Wait {
	return wait.For(wait.Creating, "waiting for the %s %s, of an earlier Kafka, to be deleted", kind, name).After(2 * time.Second)
}

// checkPhase holds a cluster whose identity is from another stage of its migration, as one from a backup may be.
func (k *Known) checkPhase(o *observed.Cluster) {
	for i := range o.PodSets {
		if mark := layout.Phase(o.PodSets[i].Annotations[render.AnnotationPhase]); mark != "" && !k.Phase.Follows(mark) {
			k.Holds = append(k.Holds, conflict("the ConfigMap %s has the phase %s, and the StrimziPodSet %s has %s, so nothing is changed: if the ConfigMap is from a backup, delete it",
				observed.IdentityName(o.Kafka.Name), k.Phase, o.PodSets[i].Name, mark))
			return
		}
	}
}

// addNodes takes in the nodes that exist and that the stored identity lacks, as one from an older backup would.
func (k *Known) addNodes(o *observed.Cluster, sets []layout.Pool) {
	add := func(name string, id int32) {
		i := slices.IndexFunc(k.Pools, func(pool layout.Pool) bool { return pool.Name == name && !pool.IsEnsemble() })
		if taken := slices.ContainsFunc(k.Pools, func(pool layout.Pool) bool {
			return !pool.IsEnsemble() && slices.Contains(slices.Concat(pool.IDs, pool.Retired), id)
		}); i >= 0 && !taken {
			k.Pools[i].IDs = slices.Sorted(slices.Values(append(k.Pools[i].IDs, id)))
			k.Pools[i].Spec.Replicas++
		}
	}
	for _, set := range sets {
		if len(set.IDs) > 0 && !hasPool(k.Pools, set.Name) {
			k.Pools = append(k.Pools, set)
		}
		for _, id := range set.IDs {
			add(set.Name, id)
		}
	}
	for _, n := range liveNodes(o) {
		add(n.Pool, n.ID)
	}
}

func hasPool(pools []layout.Pool, name string) bool {
	return slices.ContainsFunc(pools, func(pool layout.Pool) bool { return pool.Name == name })
}

func liveNodes(o *observed.Cluster) []observed.Node {
	return slices.DeleteFunc(o.Nodes(), func(n observed.Node) bool { return n.DeletionTimestamp != nil })
}

// readMarks takes the identity from what runs or, if it is known already, checks that they agree.
func (k *Known) readMarks(o *observed.Cluster) {
	var objects []metav1.Object
	for i := range o.PodSets {
		objects = append(objects, &o.PodSets[i])
	}
	for _, n := range liveNodes(o) {
		objects = append(objects, n.Pod)
	}
	source := "the ConfigMap " + observed.IdentityName(o.Kafka.Name)
	for _, object := range objects {
		annotations := object.GetAnnotations()
		id, phase := annotations[render.AnnotationClusterID], layout.Phase(annotations[render.AnnotationPhase])
		dynamic := annotations[render.AnnotationQuorum] == render.QuorumDynamic
		if object.GetLabels()[names.LabelComponent] == names.ZooKeeper {
			phase = cmp.Or(phase, layout.PhaseZooKeeper)
		}
		k.Phase = cmp.Or(k.Phase, phase)
		switch {
		case id == "":
		case !k.Stored && !k.marked:
			k.ClusterID, k.Dynamic, k.marked, source = id, dynamic, true, object.GetName()
		// ZooKeeper gives the id, so there a mark may be behind.
		case id != k.ClusterID && !k.Phase.HasEnsemble() && !slices.ContainsFunc(objects, ofZooKeeper):
			k.Holds = append(k.Holds, conflict("%s is of the cluster %s, and %s of the cluster %s, so nothing is changed: delete the one that does not belong here",
				source, k.ClusterID, object.GetName(), id))
			return
		}
	}
}

func ofZooKeeper(object metav1.Object) bool {
	return object.GetLabels()[names.LabelComponent] == names.ZooKeeper
}

// unmarkedPhase is "" if nothing tells.
func (k *Known) unmarkedPhase(o *observed.Cluster) layout.Phase {
	if state := layout.Phase(o.Kafka.Status.KafkaMetadataState); state.Settled() {
		return state
	}
	if phase, _ := k.majority(func(v Volume) string { return string(v.Phase) }); phase != "" {
		return layout.Phase(phase)
	}
	if len(k.Pools) > 0 {
		return layout.PhaseKRaft
	}
	return ""
}

func (k *Known) version(o *observed.Cluster) string {
	var said []string
	for i := range o.PodSets {
		said = append(said, o.PodSets[i].Annotations[render.AnnotationVersion])
	}
	for _, v := range k.used() {
		said = append(said, v.PVC.Annotations[render.AnnotationPVCVersion])
	}
	return cmp.Or(append(said, o.Kafka.Status.KafkaVersion)...)
}
