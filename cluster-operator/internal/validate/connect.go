package validate

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/policy"
)

const maxWorkers = 100

var ignoredInWorkers = map[string]string{
	"spec.jmxOptions":                   "no JMX port is opened",
	"spec.tracing":                      "add an agent with a volume and jvmOptions",
	"spec.clientRackInitImage":          "the operator gives each pod its rack",
	"spec.build.output":                 "no image is built, as the plugins are kept in the cluster",
	"spec.template.deployment":          "the workers are in a pod set",
	"spec.template.clusterRoleBinding":  "the pods need no RBAC permissions",
	"spec.template.buildConfig":         "no image is built",
	"spec.template.buildServiceAccount": "no image is built",
	"spec.template.jmxSecret":           "no JMX port is opened",
}

var (
	connectFields     = fields{typo.SchemaOf[strimzi.ConnectSpec](), ignoredInWorkers, nil}
	mirrorMakerFields = fields{typo.SchemaOf[strimzi.MirrorMakerSpec](), ignoredInWorkers, nil}
	connectorFields   = fields{known: typo.SchemaOf[strimzi.ConnectorSpec]()}
)

// readable refuses an unknown field: without a misspelt groupId, the workers would join another cluster.
func (r *Report) readable(f fields, besideSpec []string, unread strimzi.Unread) bool {
	if unread.Error != "" {
		r.refuse("spec", "%s", unread.Error)
		return false
	}
	r.unread("", f, unread, nil)
	for _, field := range f.unknown(besideSpec, unread) {
		r.refuse(field.Path, "unknown field: %s", advice(field))
	}
	return len(r.Errors) == 0
}

// Connect checks a KafkaConnect.
func Connect(c *strimzi.KafkaConnect) (r Report) {
	if spec := &c.Spec; r.readable(connectFields, c.UnknownFields, spec.Unread) {
		r.workers(roll.Target{Kind: roll.KindConnect, Name: c.Name}, c, &spec.Workers)
		r.client("spec", &spec.Client)
		r.group("spec", spec.Group, &spec.Client)
		r.plugins(spec)
	}
	return r
}

// Connector checks a KafkaConnector.
func Connector(c *strimzi.KafkaConnector) (r Report) {
	if r.readable(connectorFields, c.UnknownFields, c.Spec.Unread) {
		if strings.TrimSpace(c.Spec.Class) == "" {
			r.refuse("spec.class", "name the connector's class")
		}
		r.connector("spec", &c.Spec.Connector)
	}
	return r
}

func (r *Report) connector(at string, c *strimzi.Connector) {
	if c == nil {
		return
	}
	r.values(at+".config", c.Config)
	for key, field := range map[string]string{"name": "the resource's name", "connector.class": "class", "connector.plugin.version": "version"} {
		if _, set := c.Config[key]; set {
			r.warn(reasonIgnored, at+".config."+key, "it is ignored: use %s", field)
		}
	}
	if _, set := c.Config["tasks.max"]; set {
		r.warn(reasonIgnored, at+".config.tasks.max", "it is ignored: use tasksMax")
	}
	if c.Pause && c.State != "" && c.State != "paused" {
		r.warn(reasonIgnored, at+".pause", "state takes its place")
	}
}

var alias = regexp.MustCompile(`^[a-zA-Z0-9._-]{1,100}$`)

// MirrorMaker checks a KafkaMirrorMaker2 of either form.
func MirrorMaker(m *strimzi.KafkaMirrorMaker2) (r Report) {
	spec := &m.Spec
	if !r.readable(mirrorMakerFields, m.UnknownFields, spec.Unread) {
		return r
	}
	r.workers(roll.Target{Kind: roll.KindMirrorMaker, Name: m.Name}, m, &spec.Workers)
	var aliases []string
	cluster := func(at string, c *strimzi.MirrorCluster) {
		if r.client(at, &c.Client); !alias.MatchString(c.Alias) {
			r.refuse(at+".alias", "give a name of letters, digits, dots, dashes and underscores")
		}
	}
	target := spec.ConnectCluster
	for i := range spec.Clusters {
		c, at := &spec.Clusters[i], fmt.Sprintf("spec.clusters[%d]", i)
		if cluster(at, c); slices.Contains(aliases, c.Alias) {
			r.refuse(at+".alias", "two clusters have the alias %.100q", c.Alias)
		}
		if aliases = append(aliases, c.Alias); c.Alias == target && spec.Target == nil {
			r.group(at, strimzi.Group{}, &c.Client)
		}
	}
	switch {
	case spec.Target != nil:
		target = spec.Target.Alias
		cluster("spec.target", &spec.Target.MirrorCluster)
		r.group("spec.target", spec.Target.Group, &spec.Target.Client)
	case !slices.Contains(aliases, target):
		r.refuse("spec.target", "say which cluster to copy to, or name one of spec.clusters in spec.connectCluster")
	}
	sources := []string{target}
	for i := range spec.Mirrors {
		mirror, at := &spec.Mirrors[i], fmt.Sprintf("spec.mirrors[%d]", i)
		source := mirror.SourceCluster
		if mirror.Source != nil {
			source = mirror.Source.Alias
			cluster(at+".source", mirror.Source)
		} else if !slices.Contains(aliases, source) {
			r.refuse(at+".source", "say which cluster to copy from, or name one of spec.clusters in sourceCluster")
		}
		if slices.Contains(sources, source) {
			r.refuse(at, "the alias %.100q is that of the target, or of another mirror's source", source)
		}
		if sources = append(sources, source); mirror.TargetCluster != "" && mirror.TargetCluster != target {
			r.refuse(at+".targetCluster", "records are written to the workers' own cluster, %.100s: use another KafkaMirrorMaker2 for this mirror", target)
		}
		r.connector(at+".sourceConnector", mirror.SourceConnector)
		r.connector(at+".checkpointConnector", mirror.CheckpointConnector)
		r.connector(at+".heartbeatConnector", mirror.HeartbeatConnector)
	}
	return r
}

func (r *Report) workers(target roll.Target, meta metav1.Object, spec *strimzi.Workers) {
	w := render.Workers{Target: target, Spec: *spec}
	if len(validation.IsDNS1035Label(w.CacheName())) > 0 {
		r.refuse("metadata.name", "the Service %s could not have that name: use a shorter one that begins with a letter, and has no dot", w.CacheName())
	}
	if _, err := policy.Parse(meta.GetAnnotations()); err != nil {
		r.warn(reasonAnnotation, "metadata.annotations", "%v", err)
	}
	if !versions.Supported(w.Version()) || !versions.AtLeast(w.Version(), versions.Bridge) {
		r.refuse("spec.version", "%.32q is not a release that Ballast runs Kafka Connect on: use one from %s", w.Version(), versions.ConnectRange)
	}
	if w.Replicas() > maxWorkers || w.Replicas() < 0 {
		r.refuse("spec.replicas", "give a number from 0 to %d", maxWorkers)
		return
	}
	nodes := &w.AsKafka().Kafka.Spec.Kafka
	r.asWorkers(func(own *Report) {
		own.rack(nodes)
		own.observability("spec.kafka", nodes, w.Version())
		own.jvm("spec.kafka.jvmOptions", nodes.JVMOptions)
		own.template("spec.kafka.template", &nodes.Template.PoolTemplate)
		if nodes.Resources != nil {
			own.memory("spec.kafka.resources", nodes.Resources, "spec.kafka.jvmOptions", render.JVMOptions(w.AsKafka().Kafka, &strimzi.PoolSpec{}))
		}
	})
	r.container("spec.template.buildContainer", spec.Template.BuildContainer)
	if spec.ExternalConfiguration != nil {
		for i, volume := range spec.ExternalConfiguration.Volumes {
			if !folderName.MatchString(volume.Name) || (volume.Secret == nil) == (volume.ConfigMap == nil) {
				r.refuse(fmt.Sprintf("spec.externalConfiguration.volumes[%d]", i), "give a name for its folder, and either a secret or a configMap")
			}
		}
	}
}

// asWorkers makes some of Kafka's checks, and gives their findings the workers' paths.
func (r *Report) asWorkers(checks func(*Report)) {
	var own Report
	checks(&own)
	paths := strings.NewReplacer("spec.kafka.", "spec.", ".kafkaContainer", ".connectContainer")
	for _, message := range own.Errors {
		r.Errors = append(r.Errors, paths.Replace(message))
	}
	for _, warning := range own.Warnings {
		r.Warnings = append(r.Warnings, Warning{warning.Reason, paths.Replace(warning.Message)})
	}
}

// Startup checks the files and the flags that a worker reads as it starts.
func Startup(w *render.Workers) (r Report) {
	c := w.AsKafka()
	r.asWorkers(func(own *Report) {
		own.logging(c, c.Kafka.Spec.Kafka.Logging)
		own.exporter("spec.kafka", c.Metrics)
		own.flags("spec.kafka.jvmOptions", render.JVMOptions(c.Kafka, &c.Pools[0].Spec), c.OfficialImage(&c.Pools[0]))
	})
	return r
}

// group checks the settings of the cluster that the workers keep their state in.
func (r *Report) group(at string, group strimzi.Group, client *strimzi.Client) {
	given, fields := settings.Texts(client.Config), render.GroupSettings(group)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		switch path := at + ".config." + key; {
		case render.ForbiddenInWorker(key):
			r.warn(reasonIgnored, path, "Ballast sets this, so it is ignored")
		case fields[key] != "" && fields[key] != given[key]:
			r.refuse(path, "it is %.100q, and the field for the same thing is %.100q: remove one", given[key], fields[key])
		}
	}
}
