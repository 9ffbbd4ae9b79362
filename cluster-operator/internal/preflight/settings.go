package preflight

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// change is a setting that a node would have otherwise.
type change struct{ key, before, after string }

// settings compares what is in effect on each node with what would be.
func (r *Report) settings(o *observed.Cluster, captured *Captured, answer survey.Answer) {
	c, pods := captured.Cluster, takeover.All[*corev1.Pod](o.Extra.Inventory)
	if c.ID != "" && answer.ClusterID != c.ID {
		r.block(fmt.Sprintf("Kafka says that it is the cluster %s, and Strimzi's objects say %s", answer.ClusterID, c.ID), letStrimziFinish)
	}
	r.metadataVersion(c, answer.MetadataLevel)
	changed := map[change][]string{}
	for _, n := range c.Nodes() {
		plan, err := c.Plan(n)
		if err != nil {
			r.block(err.Error(), letStrimziFinish)
			continue
		}
		var changes []change
		if pod := pods[n.Name]; n.Pool.IsEnsemble() {
			changes = memberChanges(pod, plan.Settings)
		} else {
			file, _ := launch.ReadProperties(cmp.Or(o.ConfigMaps[n.Name], &corev1.ConfigMap{}).Data[launch.KeyServerConfig]) // Java has read it.
			running := answer.Settings[n.Name]
			at := placement(&plan, o.Extra.Surroundings.KubeNodes[pod.Spec.NodeName], running)
			changes = nodeChanges(c, n, file, running, plan.Server(at))
			// Kafka hides these, and both operators make them from the same fields.
			changes = slices.DeleteFunc(changes, func(one change) bool {
				return slices.ContainsFunc(plan.Secrets, func(s launch.Secret) bool { return s.Key == one.key })
			})
			r.dynamicValues(c, running)
		}
		for _, one := range changes {
			changed[one] = append(changed[one], n.Name)
		}
		r.Compared++
	}
	for _, one := range slices.SortedFunc(maps.Keys(changed), func(a, b change) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
		r.block(fmt.Sprintf("%s is %.200q on %s, and would become %.200q", one.key, one.before, wait.Some(changed[one], ", "), one.after),
			"make the spec say what runs, or let Strimzi restart the pods into what it says")
	}
}

func (r *Report) metadataVersion(c *render.Cluster, level int16) {
	if !c.Phase.HasControllers() {
		return
	}
	r.found("the metadata version %s", versions.MetadataName(level))
	newest := versions.NewestMetadata(c.Version)
	if pinned, ok := versions.MetadataLevel(string(c.Kafka.Spec.Kafka.MetadataVersion)); ok && pinned != level {
		r.block(fmt.Sprintf("the metadata version is %s, and the spec asks for %s", versions.MetadataName(level), versions.MetadataName(pinned)), letStrimziFinish)
	} else if !ok && level < newest {
		r.block(fmt.Sprintf("the metadata version is %s, and would rise to %s", versions.MetadataName(level), versions.MetadataName(newest)),
			"set spec.kafka.metadataVersion to "+versions.MetadataName(level))
	}
}

func placement(plan *launch.Plan, kubeNode *corev1.Node, running map[string]liveconfig.Value) (at launch.Placement) {
	kubeNode = cmp.Or(kubeNode, &corev1.Node{})
	if at.Rack = kubeNode.Labels[plan.RackLabel]; plan.RackVariable != "" {
		at.Rack = ptr.Deref(running["broker.rack"].Text, "") // The variable is in the template, which both kinds of pod have.
	}
	at.NodeAddresses = render.NodeAddresses(kubeNode)
	return at
}

// dynamicValues finds those that only Strimzi's pods can start with. They outlast every restart.
func (r *Report) dynamicValues(c *render.Cluster, running map[string]liveconfig.Value) {
	const fix = "delete the dynamic value with kafka-configs.sh"
	asked := settings.Kafka(c.Kafka.Spec.Kafka.Config)
	for _, key := range slices.Sorted(maps.Keys(running)) {
		if value := running[key]; value.Dynamic && stores.MatchString(key) {
			r.block("the dynamic value of "+key+" would take the place of Ballast's certificates", fix)
		} else if text := ptr.Deref(value.Text, ""); value.Dynamic && text != asked[key] && (provided.MatchString(text) || bundled.MatchString(text)) {
			r.block("the dynamic value of "+key+" needs a class or a config provider of Strimzi's, which a pod gets only if the spec names it", "put it in spec.kafka.config, or "+fix)
		}
	}
}

var (
	stores = regexp.MustCompile(`\bssl\.(keystore|truststore|key)\.`)
	// plumbing are the other keys that the two operators write differently, to the same effect.
	plumbing = regexp.MustCompile(`^(config\.providers\.strimzi.*|ssl\.allow\.(dn|san)\.changes|sasl\.enabled\.mechanisms|.*\.scram-sha-512\.sasl\.jaas\.config|` +
		`(node|broker)\.id|broker\.id\.generation\.enable|zookeeper\.connect|opa\.authorizer\.truststore\..*|(rlmm\.config|client\.quota\.callback)\..*\.bootstrap\.servers|` +
		`strimzi\.authorization\.ssl\.endpoint\.identification\.algorithm)$`)
	// brokersPlugins are the keys that Strimzi may also give to controllers, which have no use for them.
	brokersPlugins = regexp.MustCompile(`^(rsm\.config|rlmm\.config|remote\.log|client\.quota\.callback)\.`)
	// components are the super users that go with Strimzi.
	components = regexp.MustCompile(`^User:CN=.*-(entity-(topic|user)-operator|kafka-exporter|cruise-control),O=io\.strimzi$`)
)

// nodeChanges takes Kafka's word for what is in effect, and the node's file for what Kafka does not show.
func nodeChanges(c *render.Cluster, n render.Node, file map[string]string, running map[string]liveconfig.Value, ours map[string]string) (changes []change) {
	asked := settings.Kafka(c.Kafka.Spec.Kafka.Config)
	keys := slices.Concat(slices.Collect(maps.Keys(file)), slices.Collect(maps.Keys(running)), slices.Collect(maps.Keys(ours)))
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		value := running[key]
		_, inSpec := asked[key]
		after, written := ours[key]
		switch _, inFile := file[key]; {
		case stores.MatchString(key) || plumbing.MatchString(key) || !n.Broker && settings.BrokerOnly(key):
			continue
		case !n.Broker && !written && brokersPlugins.MatchString(key):
			continue
		case value.Dynamic && !inSpec, !written && !value.Static && (value.Text != nil || !inFile):
			continue // Neither operator decides it.
		case !written:
			after = ptr.Deref(value.Default, "")
		}
		if before := ptr.Deref(value.Text, file[key]); !liveconfig.Same(spelt(c, key, before), spelt(c, key, after)) {
			if value.Text == nil { // It may be a secret.
				before, after = "[hidden]", "[another value]"
			}
			changes = append(changes, change{key, before, after})
		}
	}
	return changes
}

// spelt spells a value in one way.
func spelt(c *render.Cluster, key, value string) string {
	items, separator := []string{}, ","
	switch key {
	case "ssl.endpoint.identification.algorithm":
		return strings.ToLower(value)
	case "inter.broker.protocol.version", "log.message.format.version":
		// Strimzi writes the release's own, which is what Kafka takes without one. From 3.0 the second is not read at all.
		if level, ok := versions.MetadataLevel(value); ok && key == "inter.broker.protocol.version" {
			return versions.MetadataName(level)
		} else if strings.HasPrefix(value, "3.") {
			return "3"
		}
		return value
	case "super.users", "client.quota.callback.static.excluded.principal.name.list":
		separator = ";"
	case "listeners":
		value = strings.ReplaceAll(value, "://0.0.0.0:", "://:")
	case "controller.quorum.voters":
		value = strings.ReplaceAll(value, ".svc."+c.DNSDomain+":", ".svc:")
	case "advertised.listeners", "listener.security.protocol.map", "log.dirs", "process.roles", "config.providers", "metric.reporters":
	default:
		return value
	}
	for item := range strings.SplitSeq(value, separator) {
		if !components.MatchString(item) && (key != "config.providers" || !strings.HasPrefix(item, "strimzi")) && item != "" {
			items = append(items, item)
		}
	}
	slices.Sort(items)
	return strings.Join(items, separator)
}

// memberChanges compares the settings that Strimzi gives ZooKeeper in a variable.
func memberChanges(pod *corev1.Pod, ours map[string]string) (changes []change) {
	for _, variable := range pod.Spec.Containers[0].Env {
		if variable.Name != "ZOOKEEPER_CONFIGURATION" {
			continue
		}
		theirs, _ := launch.ReadProperties(variable.Value) // Java has read it.
		for key, before := range theirs {
			if !liveconfig.Same(before, ours[key]) {
				changes = append(changes, change{key, before, ours[key]})
			}
		}
	}
	return changes
}
