package preflight

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/migration"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// imageUser is that of Strimzi's images.
const imageUser = int64(1001)

func askedUser(pod *corev1.Pod) *int64 {
	var own, shared *int64
	if security := pod.Spec.Containers[0].SecurityContext; security != nil {
		own = security.RunAsUser
	}
	if security := pod.Spec.SecurityContext; security != nil {
		shared = security.RunAsUser
	}
	return cmp.Or(own, shared)
}

// userOf is the one that a pod runs as. Not every container runtime reports it.
func userOf(pod *corev1.Pod) int64 {
	for _, status := range pod.Status.ContainerStatuses {
		if status.Name == pod.Spec.Containers[0].Name && status.User != nil && status.User.Linux != nil {
			return status.User.Linux.UID
		}
	}
	return *cmp.Or(askedUser(pod), new(imageUser))
}

// user is takeover.Record.User.
func user(o *observed.Cluster) *int64 {
	pods := takeover.All[*corev1.Pod](o.Extra.Inventory)
	for _, name := range slices.Sorted(maps.Keys(o.Listed)) {
		switch pod := pods[name]; {
		case pod == nil || len(o.Listed[name].Spec.Containers) == 0 || askedUser(o.Listed[name]) != nil:
		case askedUser(pod) != nil:
			return nil
		default:
			return new(userOf(pod))
		}
	}
	return new(imageUser)
}

// pods reports whether all run, so that they can be asked.
func (r *Report) pods(o *observed.Cluster, captured *Captured) bool {
	c, live := captured.Cluster, takeover.All[*corev1.Pod](o.Extra.Inventory)
	var down, outdated, marked []string
	for _, n := range c.Nodes() {
		pod, definition := live[n.Name], o.Listed[n.Name]
		if !revision.Ready(pod) || definition == nil {
			down = append(down, n.Name)
			continue
		}
		if pod.Annotations[takeover.AnnotationRevision] != definition.Annotations[takeover.AnnotationRevision] {
			outdated = append(outdated, n.Name)
		}
		for _, object := range []map[string]string{pod.Annotations, o.PodSet(n.Pool.Name).Annotations} {
			if strings.EqualFold(object[render.AnnotationManualRoll], "true") || strings.EqualFold(object[render.AnnotationWipe], "true") {
				marked = append(marked, n.Name)
			}
		}
		r.comparePod(pod, definition, c.Pod(n))
		r.canStartAgain(o, n, definition)
	}
	for _, group := range []struct {
		pods []string
		says string
	}{{down, "these pods are not ready"}, {outdated, "a rolling update has yet to reach"}, {slices.Compact(marked), "a restart has been asked for, of"}} {
		if len(group.pods) > 0 {
			r.block(group.says+" "+wait.Some(group.pods, ", "), "let Strimzi select the cluster, and wait until it is Ready")
		}
	}
	if state := o.Kafka.Status.KafkaMetadataState; state != "" && state != string(c.Phase) {
		r.block("a migration to KRaft is under way, in the phase "+state, letStrimziFinish)
	} else if c.Phase.HasEnsemble() && migration.WishOf(o.Kafka.Annotations) == migration.Migrate {
		r.block("Strimzi has been told to migrate the cluster to KRaft", "let it finish, or set "+names.AnnotationKRaft+" to disabled")
	}
	return len(down) == 0
}

// comparePod finds what Strimzi gives a pod that is not in the manifest.
func (r *Report) comparePod(pod, theirs, ours *corev1.Pod) {
	if now, then := userOf(pod), askedUser(ours); then != nil && *then != now {
		r.block(fmt.Sprintf("%s writes its volumes as user %d, and would run as %d", pod.Name, now, *then),
			fmt.Sprintf("set runAsUser to %d in its template.pod.securityContext", now))
	}
	for _, secret := range theirs.Spec.ImagePullSecrets {
		if !slices.Contains(ours.Spec.ImagePullSecrets, secret) {
			r.block("the pull Secret "+secret.Name+" is a setting of Strimzi's operator, and would be lost", "name it in template.pod.imagePullSecrets")
		}
	}
	if now, then := theirs.Spec.Containers[0].Image, ours.Spec.Containers[0].Image; now != then {
		r.differ("image", "Apache's image of the same Kafka takes the place of %s. The nodes must be able to pull it, and Ballast's own", now)
	}
	if spreads := func(pod *corev1.Pod) bool {
		return pod.Spec.Affinity != nil && pod.Spec.Affinity.PodAntiAffinity != nil
	}; spreads(theirs) && !spreads(ours) {
		r.differ("affinity", "Strimzi's own rule that spreads brokers over racks goes. A pod whose volume is in one zone stays there")
	}
}

// canStartAgain checks what a pod of Strimzi's needs, should it have to come back before its turn.
func (r *Report) canStartAgain(o *observed.Cluster, n render.Node, definition *corev1.Pod) {
	const fix = "install Strimzi again if it has been removed, and let it select the cluster until that is Ready"
	inventory, missing := o.Extra.Inventory, func(what string) { r.block("Strimzi's pods could not start again without "+what, fix) }
	if len(definition.Spec.InitContainers) > 0 && !o.Extra.Surroundings.MayReadNodes {
		missing(fmt.Sprintf("the ClusterRole %s and the ClusterRoleBinding %s", takeover.NodesRole, takeover.NodesBinding(o.Kafka.Namespace, o.Kafka.Name)))
	}
	switch configMap := o.ConfigMaps[n.Name]; {
	case n.Pool.IsEnsemble():
	case configMap == nil:
		missing("the ConfigMap " + n.Name)
	case strings.Contains(configMap.Data[launch.KeyServerConfig], "${strimzisecrets:") &&
		(takeover.All[*rbacv1.Role](inventory)[o.Kafka.Name+"-kafka"] == nil || takeover.All[*rbacv1.RoleBinding](inventory)[o.Kafka.Name+"-kafka-role"] == nil):
		missing("the Role " + o.Kafka.Name + "-kafka and its binding")
	}
}

func (r *Report) describe(o *observed.Cluster, c *render.Cluster) {
	r.found("Kafka %s on %s, with the cluster id %s", c.Version, c.Phase, c.ID)
	for _, pool := range c.Pools {
		r.found("%s-%s: nodes %v as %v, on %s", c.Kafka.Name, pool.Name, pool.IDs, pool.Spec.Roles, shape(pool.Spec.Storage, c.Phase))
	}
	r.found("%d topics and %d users", len(o.Extra.Surroundings.Topics), len(o.Extra.Surroundings.Users))
}

// standard lists what differs in most clusters.
func (r *Report) standard(o *observed.Cluster, c *render.Cluster) {
	if c.Kafka.Spec.EntityOperator != nil {
		r.differ("entity operator", "its pod goes, and Ballast's operator manages the topics and users. Passwords and users' certificates stay")
	}
	if c.Kafka.Spec.Kafka.Authorization != nil {
		r.differ("super.users", "Strimzi's entity operator, exporter and Cruise Control are no longer among them")
	}
	r.differ("certificates", "each node gets a new one from the same CA. ssl.allow.dn.changes and ssl.allow.san.changes become true, so that later ones load without a restart")
	if takeover.All[*networkingv1.NetworkPolicy](o.Extra.Inventory)[c.NetworkPolicy().Name] == nil {
		r.differ("NetworkPolicy", "the cluster gets one, which lets only the nodes and Ballast reach the internal ports")
	} else {
		r.differ("NetworkPolicy", "Ballast takes the place of Strimzi's components on the internal ports, and port 8443 goes")
	}
}

func question(c *render.Cluster) *survey.Question {
	var targets background.Targets
	for _, n := range c.Nodes() {
		switch {
		case n.Pool.IsEnsemble():
			targets.Members = append(targets.Members, n.ID)
		case n.Broker:
			targets.Brokers = append(targets.Brokers, n.Name)
		default:
			targets.Controllers = append(targets.Controllers, n.Name)
		}
	}
	return &survey.Question{Targets: targets}
}

// order is the roller's: the quorum with its leader last, and then the brokers. An election on the way changes it.
func order(c *render.Cluster, answer survey.Answer) (pods []string) {
	group := func(n render.Node) int {
		switch votes := n.Controller || n.Pool.IsEnsemble(); {
		case votes && n.ID != answer.Leader:
			return 0
		case votes:
			return 1
		case n.ID != answer.ActiveBroker:
			return 2
		}
		return 3
	}
	for _, n := range slices.SortedStableFunc(slices.Values(c.Nodes()), func(a, b render.Node) int { return group(a) - group(b) }) {
		pods = append(pods, n.Name)
	}
	return pods
}
