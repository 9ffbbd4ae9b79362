package preflight

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// letStrimziFinish clears whatever Strimzi has left half done.
const letStrimziFinish = "let Strimzi select the cluster and finish, or undo the change"

// Captured is a cluster as Strimzi has built it, which may differ from its spec.
type Captured struct {
	// Cluster renders it as Ballast will.
	Cluster *render.Cluster
	Spec    *accepted.Spec
}

// Capture needs the inventory. It returns nil, and the reason, if the spec is refused or a pod set is missing.
func Capture(o *observed.Cluster) (*Captured, string) {
	var r Report
	captured := r.capture(o)
	return captured, r.Summary()
}

func (r *Report) capture(o *observed.Cluster) *Captured {
	version := r.version(o)
	spec := accepted.Current(o, version)
	if o.FilesError != nil {
		r.block(o.FilesError.Error(), "")
	}
	if !r.spec(o.Kafka, o.Pools, spec.Version) {
		return nil
	}
	c := spec.Cluster(o)
	c.Version, c.Established, c.Assigned = cmp.Or(version, spec.Version), true, takeover.All[*corev1.Service](o.Extra.Inventory)
	c.DNSDomain = cmp.Or(c.DNSDomain, domain(o))
	if c.Takeover == nil {
		c.Takeover = &takeover.Record{Format: takeover.Format, Phase: takeover.Preparing, User: user(o)}
	}
	wanted := make([]layout.Pool, 0, len(o.Pools)+1)
	for _, request := range spec.Requests() {
		wanted = append(wanted, request.Pool)
	}
	if spec.Phase.HasEnsemble() {
		ensemble, _ := layout.PlanEnsemble(spec.Kafka.ZooKeeper, nil, spec.Kafka.ZooKeeper.Replicas)
		wanted = append(wanted, ensemble)
	}
	whole := true
	for _, pool := range wanted {
		set := o.PodSet(pool.Name)
		if set == nil {
			r.block("the StrimziPodSet "+o.Kafka.Name+"-"+pool.Name+" is missing, so nothing says how its nodes run", "let Strimzi select the cluster, and make it again")
			whole = false
			continue
		}
		c.Pools = append(c.Pools, r.pool(pool, set, spec.Phase))
	}
	for i := range o.PodSets {
		if set := &o.PodSets[i]; !slices.ContainsFunc(wanted, func(pool layout.Pool) bool { return set == o.PodSet(pool.Name) }) {
			r.block("the StrimziPodSet "+set.Name+" belongs to no part of the spec", letStrimziFinish)
			whole = false
		}
	}
	if !whole {
		return nil
	}
	c.ID = clusterID(o, c)
	r.findings(validate.Cluster(c))
	return &Captured{c, spec}
}

// version is the one that the pods run. A pause erases the one in the status.
func (r *Report) version(o *observed.Cluster) string {
	var found []string
	for _, pod := range o.Listed {
		if version := pod.Annotations[render.AnnotationVersion]; version != "" && pod.Labels[names.LabelComponent] != names.ZooKeeper {
			found = append(found, version)
		}
	}
	if slices.Sort(found); len(found) == 0 {
		if len(o.Listed) > 0 {
			r.block("no pod says which Kafka it runs", letStrimziFinish)
		}
		return ""
	}
	if asked := string(o.Kafka.Spec.Kafka.Version); found[0] != found[len(found)-1] || cmp.Or(asked, found[0]) != found[0] {
		r.block(fmt.Sprintf("a change of version is under way, between %s and %s", found[0], cmp.Or(asked, found[len(found)-1])), letStrimziFinish)
	}
	return found[0]
}

// pool is one of the spec's, with the nodes, roles and volumes that it really has. Strimzi holds back some changes.
func (r *Report) pool(wanted layout.Pool, set *podset.StrimziPodSet, phase layout.Phase) layout.Pool {
	var pool layout.Pool
	if !takeover.StrimzisSet(set) && json.Unmarshal([]byte(set.Annotations[render.AnnotationPool]), &pool) == nil {
		return pool
	}
	pool = layout.Pool{Name: wanted.Name, Labels: wanted.Labels, Spec: *wanted.Spec.DeepCopy()}
	pool.Spec.Unread, pool.Spec.Roles = strimzi.Unread{}, slices.Compact(slices.Sorted(slices.Values(pool.Spec.Roles)))
	for i := range set.Spec.Pods {
		pod := &set.Spec.Pods[i]
		id, _ := names.NodeID(pod.Name) // Strimzi's script takes the id from the name too.
		pool.IDs = append(pool.IDs, id)
		if roles := rolesOf(pod); !pool.IsEnsemble() && !slices.Equal(roles, pool.Spec.Roles) {
			r.block(fmt.Sprintf("the pool %s runs with the roles %v, and its spec has %v", pool.Name, roles, wanted.Spec.Roles), letStrimziFinish)
			pool.Spec.Roles = roles
		}
	}
	if slices.Sort(pool.IDs); len(pool.IDs) != int(pool.Spec.Replicas) {
		r.block(fmt.Sprintf("%s has %d nodes, and its spec asks for %d", set.Name, len(pool.IDs), pool.Spec.Replicas), letStrimziFinish)
		pool.Spec.Replicas = int32(len(pool.IDs))
	}
	var built strimzi.Storage
	if json.Unmarshal([]byte(set.Annotations["strimzi.io/storage"]), &built) == nil && shape(built, phase) != shape(pool.Spec.Storage, phase) {
		r.block(fmt.Sprintf("%s runs on %s, and its spec asks for %s", set.Name, shape(built, phase), shape(pool.Spec.Storage, phase)), "make the spec say what runs")
		pool.Spec.Storage = built
	}
	return pool
}

func rolesOf(pod *corev1.Pod) (roles []strimzi.Role) {
	if pod.Labels[names.LabelBrokerRole] != "false" {
		roles = append(roles, strimzi.RoleBroker)
	}
	if pod.Labels[names.LabelControllerRole] == "true" {
		roles = append(roles, strimzi.RoleController)
	}
	return roles
}

// shape is what of a node's storage decides where its data is.
func shape(storage strimzi.Storage, phase layout.Phase) string {
	var volumes []string
	for _, volume := range layout.Volumes(storage) {
		volumes = append(volumes, volume.Type+" "+volume.Name)
		if phase.HasControllers() && storage.Type == strimzi.StorageJBOD && volume.Name == layout.MetadataVolume(storage).Name {
			volumes[len(volumes)-1] += " (metadata)"
		}
	}
	return strings.Join(volumes, ", ")
}

// clusterID is the one that the nodes start with. Under ZooKeeper only the status has it.
func clusterID(o *observed.Cluster, c *render.Cluster) string {
	for _, n := range c.Nodes() {
		if configMap := o.ConfigMaps[n.Name]; configMap != nil && configMap.Data[launch.KeyClusterID] != "" {
			return configMap.Data[launch.KeyClusterID]
		}
	}
	return o.Kafka.Status.ClusterID
}
