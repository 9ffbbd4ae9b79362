package decide

import (
	"maps"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/ensemble"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quorum"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quotas"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/tiering"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// Decision is all that is to be done about a cluster now. Its writes are made in the order of the fields.
type Decision struct {
	// Lookups, if there are any, are all that the decision has: it must be made again with their answers.
	Lookups observed.Lookups

	// Prepare are the writes that the nodes' certificates and definitions depend on.
	Prepare []Write
	// Plan is nil unless the nodes are to be written.
	Plan *Plan
	// Built is the cluster as it was found, and nil if there is none. Upkeep goes on for it whatever becomes of the rest,
	// and each of these writes is made whatever becomes of the others.
	Built  *render.Cluster
	Upkeep []Write
	// Renew says that certificates are renewed for Built, if they are not issued for a Plan.
	Renew bool
	Tasks Tasks
	// Restarts is all that is wanted of the roller, apart from what the certificates need.
	Restarts []restarts.Want
	// Foreign says that Ballast does not run the cluster. Only Prepare is written then, and waiting restarts are withdrawn.
	// Silent says that its status is another operator's too.
	Foreign, Silent bool

	Waits []wait.Wait
}

// Plan is a cluster as it is to be, under a spec that has passed every check.
type Plan struct {
	Cluster *render.Cluster
	// Revisions holds each node's wanted one. A node that is held has none.
	Revisions map[string]string
	// Writes stop at the first that fails.
	Writes []Write
}

// Tasks are for the background jobs. Nil stops a job.
type Tasks struct {
	Probe      *probe.Question
	Census     *scaling.Question
	Evacuate   *scaling.Evacuation
	Unregister *scaling.Unregistration
	Sweep      *quorum.Sweep
	Convert    *quorum.Conversion
	Migrate    *migration.Task
	Voters     *ensemble.Question
	Metadata   *upgrade.Task
	Settings   *liveconfig.Settings
	Survey     *survey.Question
	Quotas     *quotas.Defaults
	Tiered     *tiering.Question
}

// Op is a kind of write.
type Op int

// The kinds.
const (
	// Apply writes Ballast's own fields, if one of them differs.
	Apply Op = iota
	// Create leaves an object that exists alone.
	Create
	// Delete removes an object only if the Kafka owns it, and only the one with its UID if it has one.
	Delete
	// Discard removes the very object that was read, also one that has lost its owner.
	Discard
	// Mark patches the object into Marked, if it has not changed since it was read.
	Mark
)

// Write is one change in Kubernetes.
type Write struct {
	Op             Op
	Object, Marked client.Object
	// Warning, if set, is the reason of the Warning that a failure gives in place of an error.
	Warning string
}

func applies[T client.Object](objects ...T) []Write {
	writes := make([]Write, len(objects))
	for i, object := range objects {
		writes[i] = Write{Op: Apply, Object: object}
	}
	return writes
}

// prunes deletes the objects that exist and are not wanted.
func prunes[T client.Object](existing map[string]T, wanted []T) (writes []Write) {
	for _, name := range slices.Sorted(maps.Keys(existing)) {
		if !slices.ContainsFunc(wanted, func(object T) bool { return object.GetName() == name }) {
			writes = append(writes, Write{Op: Delete, Object: existing[name]})
		}
	}
	return writes
}

// marks returns the write that makes a change to an object's metadata.
func marks(object client.Object, change func(labels, annotations map[string]string)) Write {
	marked, _ := object.DeepCopyObject().(client.Object)
	labels, annotations := map[string]string{}, map[string]string{}
	maps.Copy(labels, object.GetLabels())
	maps.Copy(annotations, object.GetAnnotations())
	change(labels, annotations)
	marked.SetLabels(labels)
	marked.SetAnnotations(annotations)
	return Write{Op: Mark, Object: object, Marked: marked}
}
