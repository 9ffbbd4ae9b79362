package decide

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/scaling"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// node is one node, with the ways to start it.
type node struct {
	render.Node
	// unaddressed says which of its addresses is not known yet. Its plan is then incomplete.
	unaddressed error
	forms       revision.Forms
	history     revision.History
	// chosen is the revision that gives what the spec asks. Until Kafka has said what it can change live, only its pod is final.
	chosen *revision.Record
	// still says that the choice is final, and that no successor is to take its place.
	still bool
}

func renderNodes(o *observed.Cluster, c *render.Cluster) []node {
	var nodes []node
	for _, n := range c.Nodes() {
		rendered := renderNode(o, c, n)
		if c.Takeover.In(takeover.Releasing) {
			rendered = standStill(o, rendered)
		}
		nodes = append(nodes, rendered)
	}
	return nodes
}

// choose settles the revisions with what Kafka has said, which counts only for a node whose settings have changed.
func choose(nodes []node, outcome *liveconfig.Outcome) []node {
	nodes = slices.Clone(nodes)
	for i, n := range nodes {
		changed := func(r *revision.Record) bool { return !maps.Equal(r.Plan.Config, n.forms[0].Plan.Config) }
		if outcome != nil && !n.still && (len(outcome.Rejected) > 0 || slices.ContainsFunc(n.history.Records(), changed)) {
			nodes[i].chosen = revision.Choose(n.forms, n.history, outcome)
		}
	}
	return nodes
}

// definition is the node's entry in its pod set.
func (n node) definition(c *render.Cluster) *corev1.Pod {
	pod := n.chosen.Definition(n.forms[0].Pod)
	c.Mark(pod.Annotations)
	revision.NoteStartedWith(pod, n.chosen, n.forms[0])
	return pod
}

// planNodes stores the identity before anything that is made from it, and each revision before a pod set names it.
func planNodes(o *observed.Cluster, c *render.Cluster, spec *accepted.Spec, nodes []node, held heldNodes, left scaling.Leftovers) (*Plan, []wait.Wait, error) {
	stored, err := identityConfigMap(c, spec)
	if err != nil {
		return nil, nil, err
	}
	plan := &Plan{Cluster: c, Revisions: map[string]string{}, Writes: append(deleteLeftovers(o, left), applies(stored)...)}
	pods := map[string][]corev1.Pod{}
	var older []string
	for _, n := range nodes {
		var successor *revision.Record
		if !n.still {
			successor = n.forms.Successor(n.chosen)
		}
		if successor != nil {
			older = append(older, n.Name)
		}
		plan.Writes = append(plan.Writes, applies(nodeConfigMap(o, c, n, successor, held.noFormatting))...)
		if held.pods[n.Name] {
			continue
		}
		pod := n.definition(c)
		pods[n.Pool.Name], plan.Revisions[n.Name] = append(pods[n.Pool.Name], *pod), revision.Of(pod)
		for _, pvc := range c.PVCs(n.Node) {
			// The scheduler backs off from a pod whose PVC is not there yet.
			if o.PVCs[pvc.Name] == nil && o.Listed[n.Name] == nil {
				plan.Writes = append(plan.Writes, applies(pvc)...)
			}
		}
	}
	sets, err := podSets(o, c, pods)
	plan.Writes = slices.Concat(plan.Writes, sets, dismissals(o, c), prunes(o.Ingresses, c.Ingresses()), spentJMXLogins(o, c, nodes))
	waits := loweredDots(o, c, nodes)
	if len(older) == 0 {
		return plan, waits, err
	}
	message := "these pods take better defaults at their next restart, and are not restarted for them: " + wait.Some(older, ", ")
	return plan, append(waits, wait.Wait{Level: wait.Note, Reason: "NewDefaultsPending", Message: message}), err
}

func identityConfigMap(c *render.Cluster, spec *accepted.Spec) (*corev1.ConfigMap, error) {
	id, idErr := json.Marshal(identity.Of(c))
	text, specErr := json.Marshal(spec)
	return &corev1.ConfigMap{
		ObjectMeta: render.Meta(c.Kafka, observed.IdentityName(c.Kafka.Name)), Data: map[string]string{identity.Key: string(id), accepted.Key: string(text)},
	}, errors.Join(idErr, specErr)
}

func nodeConfigMap(o *observed.Cluster, c *render.Cluster, n node, successor *revision.Record, noFormatting string) *corev1.ConfigMap {
	old, next := configMapOf(o, n.Name), c.ConfigMap(n.Node, &n.forms[0].Plan)
	next.ResourceVersion = old.ResourceVersion
	revision.Save(next, old, n.chosen, successor, n.history)
	revision.NoteSpent(next, n.history, c.MayReturnOn)
	addRules(next, old, c, n)
	noteUsedVolumes(o, next, old, n)
	if noFormatting != "" {
		next.Data[launch.KeyNoFormatting] = noFormatting
	}
	if o.Inherited(n.Name) {
		return withStrimzisFiles(next, old)
	}
	return next
}

func deleteLeftovers(o *observed.Cluster, left scaling.Leftovers) (writes []Write) {
	for _, name := range left.PVCs {
		if pvc := o.PVCs[name]; pvc != nil {
			writes = append(writes, Write{Op: Delete, Object: pvc})
		}
	}
	for _, name := range left.Nodes {
		meta := metav1.ObjectMeta{Namespace: o.Kafka.Namespace, Name: name}
		writes = append(writes, Write{Op: Delete, Object: &corev1.ConfigMap{ObjectMeta: meta}}, Write{Op: Delete, Object: &corev1.Secret{ObjectMeta: meta}})
	}
	return writes
}

func podSets(o *observed.Cluster, c *render.Cluster, pods map[string][]corev1.Pod) (writes []Write, _ error) {
	probed, _ := o.Probed()
	running := slices.ContainsFunc(o.Nodes(), func(n observed.Node) bool { return !n.ZooKeeper })
	for i := range c.Pools {
		pool := &c.Pools[i]
		if c.Phase.HasEnsemble() && !pool.IsEnsemble() && probed.Ensemble == nil && !running && o.PodSet(pool.Name) == nil {
			continue // Until ZooKeeper has a quorum, brokers would only exit.
		}
		set, err := c.PodSet(pool, pods[pool.Name])
		if err != nil {
			return nil, err
		}
		writes = append(writes, applies(set)...)
	}
	for i := range o.PodSets {
		// Only a pool that has no nodes leaves the layout.
		set := &o.PodSets[i]
		if len(set.Spec.Pods) == 0 && !hasPool(c, set.Labels[names.LabelPool]) {
			writes = append(writes, Write{Op: Delete, Object: set})
		}
	}
	return writes, nil
}
