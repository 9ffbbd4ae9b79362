package decide

import (
	"slices"
	"strconv"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/preflight"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file takes a cluster from Strimzi to where Ballast runs it, with every pod still as it was.

// lastWord is how long a reconcile that Strimzi began before it lost the cluster gets to end, since nothing shows whether
// there is one. What it writes in that time is taken over again.
const lastWord = 30 * time.Second

// examine makes the preview's checks, and stores the first phase if nothing blocks.
func examine(o *observed.Cluster) *Decision {
	if o.Extra.Inventory == nil || o.Extra.Surroundings == nil {
		return &Decision{Lookups: observed.Lookups{Inventory: true, Surroundings: true}}
	}
	adoption, d := preflight.Adopt(o), foreign()
	if d.Tasks.Survey = adoption.Ask; adoption.Ask != nil {
		d.Prepare = openEntrance(o, adoption.Captured.Cluster)
	}
	switch {
	case len(adoption.Blockers) > 0:
		d.Waits = append(d.Waits, wait.For(wait.TakeoverBlocked, "no operator looks after the cluster until this is cleared, or Strimzi selects it again: %s",
			adoption.Summary()).After(strimziInterval))
	case adoption.Compared == 0:
		d.Waits = append(d.Waits, wait.For(wait.TakingOver, "asking each node for its settings").After(strimziInterval))
	default:
		d.Prepare = append(d.Prepare, storeTakeover(o, *adoption.Captured.Cluster.Takeover)...)
		d.Waits = append(d.Waits, wait.For(wait.TakingOver, "nothing blocks the take-over").After(time.Second))
	}
	return d
}

// prepare ends once each pod is Ballast's to bring back as it was, and nothing of Strimzi's writes any more.
func prepare(o *observed.Cluster, record takeover.Record, now time.Time) *Decision {
	d, waitFor := foreign(), ""
	var unproven []string
	for name := range o.Listed {
		if !revision.IsInherited(revision.LastGood(o.ConfigMaps[name])) {
			unproven = append(unproven, name)
		}
	}
	slices.Sort(unproven)
	stored := o.ConfigMaps[takeover.Name(o.Kafka.Name)]
	switch {
	case stored == nil || record.Conflict != "":
		record.Conflict = ""
		d.Prepare, waitFor = storeTakeover(o, record), "the record to be stored"
	case o.StrimzisSet() != "" || o.Identity() == nil:
		captured, refusal := preflight.Capture(o)
		if captured == nil {
			return foreign(wait.For(wait.TakeoverBlocked, "%s", refusal).After(strimziInterval), phaseNote(record.Phase, "%s", refusal))
		}
		writes, err := absorb(o, captured)
		if err != nil {
			return foreign(wait.For(wait.ReconcileFailed, "%v", err))
		}
		d.Prepare, waitFor = writes, "the pod sets to be Ballast's"
	case now.Sub(stored.CreationTimestamp.Time) < lastWord:
		waitFor = "Strimzi's last writes"
	case slices.ContainsFunc(o.Extra.Inventory.Objects, runsEntityOperator):
		// No sooner, or that reconcile would make it again, or wait five minutes for it.
		d.Prepare, waitFor = stopEntityOperator(o), "Strimzi's entity operator to stop"
	case len(unproven) > 0:
		waitFor = wait.Some(unproven, ", ") + " to be ready"
	default:
		record.Phase = takeover.Restarting
		if wish, _ := takeover.WishOf(o.Kafka.Annotations); wish == takeover.Release {
			record = record.Next(wish, true)
		}
		d.Prepare, waitFor = storeTakeover(o, record), "the first restart"
	}
	d.Waits = append(d.Waits, wait.For(wait.TakingOver, "waiting for %s", waitFor).After(time.Second), phaseNote(takeover.Preparing, "no pod has been restarted yet"))
	return d
}

func stopEntityOperator(o *observed.Cluster) (writes []Write) {
	for _, deployment := range takeover.All[*appsv1.Deployment](o.Extra.Inventory) {
		if takeover.OfEntityOperator(deployment) {
			writes = append(writes, Write{Op: Discard, Object: deployment})
		}
	}
	return writes
}

func runsEntityOperator(object client.Object) bool {
	switch object.(type) {
	case *appsv1.Deployment, *corev1.Pod:
		return takeover.OfEntityOperator(object)
	}
	return false
}

// edits is the write that turns an object into its edited copy, if there is one.
func edits(object, edited client.Object) []Write {
	if edited == nil {
		return nil
	}
	return []Write{{Op: Mark, Object: object, Marked: edited}}
}

// absorb writes each pod set last, when all that its pods need of Ballast is in place. Strimzi's owners go in a pass of
// their own, so that Ballast's are nobody else's.
func absorb(o *observed.Cluster, captured *preflight.Captured) (writes []Write, _ error) {
	c := captured.Cluster
	certificates := pki.State{Cluster: c.Kafka.Name, ClusterCA: pki.NewPolicy(c.Kafka.Spec.ClusterCA), ClientsCA: pki.NewPolicy(c.Kafka.Spec.ClientsCA)}
	for _, object := range o.Extra.Inventory.Objects {
		if !takeover.Leftover(object) && !certificates.PolicyOf(object.GetName()).Supplied {
			writes = append(writes, edits(object, takeover.Disowned(object))...)
		}
	}
	if len(writes) > 0 {
		return writes, nil
	}
	stored, err := identityConfigMap(c, captured.Spec)
	if err != nil {
		return nil, err
	}
	writes = slices.Concat(applies(stored), unwantedPDBs(o, c))
	live, definitions := takeover.All[*corev1.Pod](o.Extra.Inventory), map[string][]corev1.Pod{}
	for _, n := range c.Nodes() {
		if !takeover.StrimzisSet(o.PodSet(n.Pool.Name)) {
			continue
		}
		inherited, ours := inherit(o, c, n)
		definition := inherited.definition(c)
		definitions[n.Pool.Name] = append(definitions[n.Pool.Name], *definition)
		configMap := c.ConfigMap(n, &ours.Plan)
		revision.Save(configMap, configMapOf(o, n.Name), inherited.chosen, nil, revision.History{})
		writes = append(writes, applies(withStrimzisFiles(configMap, configMapOf(o, n.Name)))...)
		if pod := live[n.Name]; pod != nil && (revision.Of(pod) != revision.Of(definition) || takeover.Strimzis(pod)) {
			writes = append(writes, marks(pod, func(labels, annotations map[string]string) {
				labels[names.LabelManagedBy], labels[names.LabelPool], annotations[names.AnnotationRevision] = names.ManagedBy, n.Pool.Name, revision.Of(definition)
				// Strimzi 0.35 has no labels for roles, and the roller takes a pod without them for a controller too.
				if n.Broker && labels[names.LabelBrokerRole] == "" {
					labels[names.LabelBrokerRole], labels[names.LabelControllerRole] = "true", strconv.FormatBool(n.Controller)
				}
			}))
		}
	}
	for i := range c.Pools {
		if pool := &c.Pools[i]; takeover.StrimzisSet(o.PodSet(pool.Name)) {
			set, err := c.PodSet(pool, definitions[pool.Name])
			if err != nil {
				return nil, err
			}
			writes = append(writes, applies(set)...)
		}
	}
	return writes, nil
}

// inherit returns a node on Strimzi's definition, and the revision that Ballast would give it.
func inherit(o *observed.Cluster, c *render.Cluster, n render.Node) (node, *revision.Record) {
	plan, _ := c.Plan(n) // Only the rack's label is used, and the metadata.
	ours := &revision.Record{Pod: c.Pod(n), Plan: plan}
	return node{Node: n, forms: revision.Forms{ours}, chosen: revision.Inherit(o.Listed[n.Name].DeepCopy(), plan.RackLabel)}, ours
}

// unwantedPDBs deletes Strimzi's where Ballast's have other names. Kubernetes evicts no pod that two of them cover.
func unwantedPDBs(o *observed.Cluster, c *render.Cluster) (writes []Write) {
	for _, name := range []string{c.Kafka.Name + "-kafka", c.Kafka.Name + "-" + names.ZooKeeper} {
		if pdb := o.PDBs[name]; pdb != nil && !slices.ContainsFunc(c.PDBs(false), func(wanted *policyv1.PodDisruptionBudget) bool { return wanted.Name == name }) {
			writes = append(writes, Write{Op: Discard, Object: pdb})
		}
	}
	return writes
}
