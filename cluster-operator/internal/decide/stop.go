package decide

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// stopOrStart marks, in a plan, the pod sets whose pods are to stay away. To stop, all are marked at once, and the roller
// keeps the order. To start, the quorum's lose the mark first, and the brokers' once it has a majority.
func stopOrStart(o *observed.Cluster, plan *Plan) (waits []wait.Wait) {
	c, stop := plan.Cluster, o.Policy().Stopped
	if stop && !o.Stopping() {
		waits = stopHeld(o, c)
		stop = len(waits) == 0
	}
	var voters, ready int
	for _, n := range c.Nodes() {
		if votes(n.Pool) {
			if voters++; revision.Ready(o.Pods[n.Name]) {
				ready++
			}
		}
	}
	for _, write := range plan.Writes {
		set, ok := write.Object.(*podset.StrimziPodSet)
		if !ok || write.Op != Apply {
			continue
		}
		pool := &c.Pools[slices.IndexFunc(c.Pools, func(pool layout.Pool) bool { return pool.Name == set.Labels[names.LabelPool] })]
		if stop || o.Stopped(pool.Name) && !votes(pool) && 2*ready <= voters {
			metav1.SetMetaDataAnnotation(&set.ObjectMeta, names.AnnotationStopped, "true")
		}
	}
	return waits
}

func votes(pool *layout.Pool) bool { return pool.IsEnsemble() || pool.Has(strimzi.RoleController) }

// stopHeld says why a stop does not begin. Once it has, a pod that is lost stays away, so it must be sure to end.
func stopHeld(o *observed.Cluster, c *render.Cluster) []wait.Wait {
	var losing []string
	for _, n := range o.Nodes() {
		if o.Listed[n.Name] == nil {
			return []wait.Wait{wait.For(wait.Reconfiguring, "the cluster stops once %s has left it", n.Name)}
		}
		ephemeral := slices.ContainsFunc(c.Pools, func(pool layout.Pool) bool {
			return pool.Name == n.Pool && slices.ContainsFunc(layout.Volumes(pool.Spec.Storage), func(v layout.Volume) bool { return v.Type != strimzi.StoragePersistent })
		})
		if ephemeral || len(o.DeletedPVCs(n.Pod)) > 0 {
			losing = append(losing, n.Name)
		}
	}
	if len(losing) == 0 || o.Policy().AllowDataLoss {
		return nil
	}
	return []wait.Wait{wait.Warn("StopHeld", "the cluster is not stopped, because the data of %s would be lost: the storage is ephemeral, or a PVC has been deleted. "+
		"To lose it, annotate the Kafka with %s=true", wait.Some(losing, ", "), names.AnnotationAllowDataLoss)}
}
