package preflight

import (
	"crypto/x509"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// Return is the report on giving a cluster back.
type Return struct {
	Report
	// Labels are those that the Kafka must have for Strimzi to select it.
	Labels labels.Set `json:"labels"`
}

// Release needs the operators and the inventory.
func Release(o *observed.Cluster) Return {
	r := Return{Report: Report{Namespace: o.Kafka.Namespace, Cluster: o.Kafka.Name}}
	op := r.taker(o)
	if op != nil {
		r.Labels = op.Selector
		r.found("Strimzi's operator %s, which runs Kafka %s", op.Pod, strings.Join(op.Versions, ", "))
	}
	if o.StrimziRuns() && (o.Takeover() == nil || o.StrimzisSet() != "") {
		return r // Ballast has not begun, or Strimzi has come back by itself.
	}
	known := identity.Read(o)
	if o.Takeover() == nil {
		r.block("Ballast made this cluster, and Strimzi could not restart its pods safely", "copy the data to a cluster of Strimzi's")
		return r
	}
	if op != nil {
		r.runsThere(o, known, op)
	}
	r.settled(o, known)
	r.keys(o)
	for _, n := range o.Nodes() {
		if !revision.IsInherited(revision.Of(n.Pod)) {
			r.Restarts = append(r.Restarts, n.Name)
		}
	}
	if o.Kafka.Spec.EntityOperator != nil && o.Kafka.Spec.EntityOperator.UserOperator != nil {
		r.differ("users", "Strimzi removes the ACLs, quotas and passwords of every user that has no KafkaUser")
	}
	r.differ("drains", "they are Strimzi's again. If its Drain Cleaner has a match condition for this cluster, remove that")
	return r
}

// taker is the operator that would take the cluster: one that selects it already, or else the first that could.
func (r *Report) taker(o *observed.Cluster) *takeover.Operator {
	able := slices.DeleteFunc(slices.Clone(o.Extra.Operators), func(op takeover.Operator) bool { return !op.Ready || !op.Watches(o.Kafka.Namespace) })
	if able = append(takeover.Selecting(able, o.Kafka), able...); len(able) > 0 {
		return &able[0]
	}
	r.block("no operator of Strimzi's is ready and watches the namespace "+o.Kafka.Namespace,
		fmt.Sprintf("start one, with %s set to a label that this Kafka lacks", takeover.SelectorVariable))
	return nil
}

func (r *Report) runsThere(o *observed.Cluster, known identity.Known, op *takeover.Operator) {
	switch {
	case !slices.Contains(op.Versions, known.Version):
		r.block(fmt.Sprintf("the cluster runs Kafka %s, which Strimzi's operator %s does not", known.Version, op.Pod), "use a release of Strimzi that does")
	case o.Kafka.Spec.Kafka.Version == "" && op.Versions[len(op.Versions)-1] != known.Version:
		r.block("the spec names no version, so Strimzi would upgrade Kafka to "+op.Versions[len(op.Versions)-1], "set spec.kafka.version to "+known.Version)
	}
	switch annotations := o.Kafka.Annotations; {
	case known.Phase.HasEnsemble() && !op.ZooKeeper:
		r.block("the cluster runs on ZooKeeper, which Strimzi's operator "+op.Pod+" does not", "use Strimzi 0.45")
	case op.ZooKeeper && len(o.Pools) > 0 && annotations["strimzi.io/node-pools"] != "enabled":
		r.block("this Strimzi would not use the node pools", "annotate the Kafka with strimzi.io/node-pools=enabled")
	case op.ZooKeeper && known.Phase.HasControllers() && annotations["strimzi.io/kraft"] != "enabled":
		r.block("this Strimzi would not know that the cluster is on KRaft", "annotate the Kafka with strimzi.io/kraft=enabled")
	}
	if known.Dynamic {
		r.block("the quorum is dynamic, and Strimzi runs only static ones", "")
	}
}

// settled checks that the cluster is built as its spec says. Strimzi goes by the spec, whatever Ballast holds back.
func (r *Report) settled(o *observed.Cluster, known identity.Known) {
	if o.Paused() || o.Policy().Stopped {
		r.block("the cluster is paused or stopped", fmt.Sprintf("remove the annotations %s and %s", names.AnnotationPauseReconciliation, names.AnnotationStopped))
	}
	if rebalance.RecordOf(o.ConfigMaps[rebalance.RecordName(o.Kafka.Name)]).Moving {
		r.block("a rebalance is under way, whose throttle would stay", "let it end, or stop it")
	}
	spec := accepted.Current(o, known.Version)
	if !spec.IsStored(o) {
		r.block("Ballast has not put the spec into effect, and Strimzi would", "clear what the Kafka's status says, or wait a moment")
		return
	}
	for _, request := range spec.Requests() {
		if why := Misbuilt(request.Pool, known.Identity); why != "" {
			r.block(why, "make the spec say what runs, or wait until Ballast has made the change")
		}
	}
	var upgrading []string
	for _, n := range o.Nodes() {
		configMap := o.ConfigMaps[n.Name]
		running := revision.Load(configMap, revision.Of(n.Pod))
		if running != nil && !running.Inherited && !n.ZooKeeper && running.Pod.Annotations[render.AnnotationVersion] != known.Version {
			upgrading = append(upgrading, n.Name)
		}
	}
	if len(upgrading) > 0 {
		r.block("a change of version has yet to reach "+wait.Some(upgrading, ", "), "let it finish first")
	}
	if slices.ContainsFunc(known.Pools, func(pool layout.Pool) bool { return pool.Changing() }) {
		r.block("a node or a volume is being removed", "let that finish first")
	}
}

// Misbuilt says how a pool's nodes differ from what Strimzi would make of its spec, or "". Strimzi's start script deletes
// a metadata log that is on another volume than the spec implies.
func Misbuilt(asked layout.Pool, known identity.Identity) string {
	built := known.Pools
	i := slices.IndexFunc(built, func(pool layout.Pool) bool { return pool.Name == asked.Name })
	switch {
	case i < 0 && asked.Spec.Replicas > 0, i >= 0 && len(built[i].IDs) != int(asked.Spec.Replicas):
		return fmt.Sprintf("the pool %s does not have the %d nodes of its spec", asked.Name, asked.Spec.Replicas)
	case i >= 0 && shape(built[i].Spec.Storage, known.Phase) != shape(asked.Spec.Storage, known.Phase):
		return fmt.Sprintf("the pool %s runs on %s, and its spec implies %s", asked.Name, shape(built[i].Spec.Storage, known.Phase), shape(asked.Spec.Storage, known.Phase))
	case i >= 0 && !slices.Equal(built[i].Spec.Roles, slices.Compact(slices.Sorted(slices.Values(asked.Spec.Roles)))):
		return fmt.Sprintf("the pool %s runs with the roles %v, and its spec has %v", asked.Name, built[i].Spec.Roles, asked.Spec.Roles)
	}
	return ""
}

func (r *Report) keys(o *observed.Cluster) {
	all, k := secretsOf(o), o.Kafka
	if pki.IssuerOf(k.Annotations).Wanted() || len(all.get(k.Name + "-cluster-ca").Data["ca.key"]) == 0 {
		r.block("Strimzi needs the key of the cluster CA, which is missing or is giving way to an issuer",
			fmt.Sprintf("annotate the Kafka with %s=none if it has had an issuer, and let the restarts finish", pki.AnnotationIssuer))
		return
	}
	leaves := map[string]*x509.Certificate{names.OperatorCerts(k.Name): all.leaf(names.OperatorCerts(k.Name), names.OperatorCertKey)}
	for pod := range o.Listed {
		leaves[pod] = all.leaf(pod, pod+".crt")
	}
	for ca, policy := range map[string]pki.Policy{"-cluster-ca": pki.NewPolicy(k.Spec.ClusterCA), "-clients-ca": pki.NewPolicy(k.Spec.ClientsCA)} {
		if !policy.Supplied {
			leaves[k.Name+ca] = all.leaf(k.Name+ca+"-cert", "ca.crt")
		}
	}
	var other []string
	for name, leaf := range leaves {
		if leaf != nil && leaf.PublicKeyAlgorithm != x509.RSA {
			other = append(other, name)
		}
	}
	if slices.Sort(other); len(other) > 0 {
		r.block("Strimzi loads only RSA keys, and these Secrets have others: "+wait.Some(other, ", "),
			fmt.Sprintf("annotate the Kafka with %s=rsa, and replace the CAs' keys", pki.AnnotationKeyAlgorithm))
	}
	if all.replacingKey(k) {
		r.block("the key of the cluster CA is being replaced", "let that finish first")
	}
}
