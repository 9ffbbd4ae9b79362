package workers

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/connectors"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// AnnotationManaged says, on a KafkaConnect, that KafkaConnectors make its connectors.
const AnnotationManaged = "strimzi.io/use-connector-resources"

// Resource is a KafkaConnect or a KafkaMirrorMaker2, in one form.
type Resource struct {
	render.Workers
	// Findings are those that need nothing but the resource.
	Findings validate.Report
	Status   strimzi.MirrorMakerStatus
	// Mirrors each have their source, and go to Destination.
	Mirrors     []strimzi.Mirror
	Destination strimzi.MirrorCluster
}

// OfConnect reads a KafkaConnect.
func OfConnect(options render.Options, c *strimzi.KafkaConnect) *Resource {
	spec := &c.Spec
	r := &Resource{Findings: validate.Connect(c), Status: strimzi.MirrorMakerStatus{ConnectStatus: c.Status}, Workers: render.Workers{
		Options: options, Target: roll.Target{Kind: roll.KindConnect, Name: c.Name}, Owner: c.ObjectMeta,
		Spec: spec.Workers, Kafka: spec.Client, Group: spec.Group, Mounted: spec.Plugins,
		Managed: strings.EqualFold(strings.TrimSpace(c.Annotations[AnnotationManaged]), "true"),
	}}
	if spec.Build != nil && len(spec.Build.Plugins) > 0 {
		r.Build = spec.Build
	}
	return r
}

// OfMirrorMaker reads either form of a KafkaMirrorMaker2.
func OfMirrorMaker(options render.Options, m *strimzi.KafkaMirrorMaker2) *Resource {
	spec := &m.Spec
	named := func(alias string) *strimzi.MirrorCluster {
		if i := slices.IndexFunc(spec.Clusters, func(c strimzi.MirrorCluster) bool { return c.Alias == alias }); i >= 0 {
			return &spec.Clusters[i]
		}
		return &strimzi.MirrorCluster{} // Validation reports it.
	}
	target := cmp.Or(spec.Target, &strimzi.MirrorTarget{MirrorCluster: *named(spec.ConnectCluster)})
	r := &Resource{Findings: validate.MirrorMaker(m), Status: m.Status, Destination: target.MirrorCluster, Workers: render.Workers{
		Options: options, Target: roll.Target{Kind: roll.KindMirrorMaker, Name: m.Name}, Owner: m.ObjectMeta,
		Spec: spec.Workers, Kafka: target.Client, Group: target.Group, Managed: true, Mirrored: []strimzi.MirrorCluster{target.MirrorCluster},
	}}
	for _, mirror := range spec.Mirrors {
		mirror.Source = cmp.Or(mirror.Source, named(mirror.SourceCluster))
		r.Mirrors, r.Mirrored = append(r.Mirrors, mirror), append(r.Mirrored, *mirror.Source)
	}
	return r
}

// Connectors are MirrorMaker's, with Strimzi's names.
func (r *Resource) Connectors() (all []connectors.Wanted) {
	for _, mirror := range r.Mirrors {
		patterns := map[string]string{
			"topics": mirror.TopicsPattern, "topics.exclude": cmp.Or(mirror.TopicsExcludePattern, mirror.TopicsBlacklistPattern),
			"groups": mirror.GroupsPattern, "groups.exclude": cmp.Or(mirror.GroupsExcludePattern, mirror.GroupsBlacklistPattern),
		}
		maps.DeleteFunc(patterns, func(_, pattern string) bool { return pattern == "" })
		kinds := map[string]*strimzi.Connector{
			"MirrorSourceConnector": mirror.SourceConnector, "MirrorCheckpointConnector": mirror.CheckpointConnector, "MirrorHeartbeatConnector": mirror.HeartbeatConnector,
		}
		for _, class := range slices.Sorted(maps.Keys(kinds)) {
			if kinds[class] == nil {
				continue
			}
			config := r.MirrorSettings(mirror.Source, &r.Destination)
			maps.Copy(config, settings.Texts(kinds[class].Config))
			maps.Copy(config, patterns)
			name := fmt.Sprintf("%s->%s.%s", mirror.Source.Alias, r.Destination.Alias, class)
			wanted := connectors.New(name, "org.apache.kafka.connect.mirror."+class, kinds[class], config)
			wanted.Commands, wanted.OffsetsKey = connectors.MirrorCommands(r.Owner.Annotations, name), strings.ReplaceAll(name, "->", "--")+".json"
			if i := slices.IndexFunc(r.Status.AutoRestartStatuses, func(s strimzi.AutoRestartStatus) bool { return s.ConnectorName == name }); i >= 0 {
				wanted.Restarts = &r.Status.AutoRestartStatuses[i]
			}
			all = append(all, wanted)
		}
	}
	return all
}
