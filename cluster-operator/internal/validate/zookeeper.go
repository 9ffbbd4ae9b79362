package validate

import (
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const maxMembers = 9

// Phase refuses a spec that would leave the metadata of a cluster that exists behind. A new cluster has no phase.
func Phase(kafka *strimzi.Kafka, has layout.Phase) Report {
	var r Report
	switch {
	case kafka.Spec.Unread.Error != "" || has == "":
	case has.HasEnsemble() && kafka.Spec.ZooKeeper == nil:
		r.refuse("spec.zookeeper", "this cluster keeps its metadata in ZooKeeper: put the section back, and remove it once kubectl ballast migrate has moved the cluster to KRaft")
	case !has.HasEnsemble() && render.WantedPhase(kafka).HasEnsemble():
		r.refuse("spec.zookeeper", "this cluster keeps its metadata in KRaft, and cannot go to ZooKeeper: remove the section")
	}
	return r
}

// UsesPools reports whether the brokers come from KafkaNodePools, and not from spec.kafka.replicas and storage.
func UsesPools(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool) bool {
	return !render.RunsZooKeeper(kafka) || len(pools) > 0 || strings.EqualFold(kafka.Annotations["strimzi.io/node-pools"], "enabled")
}

// brokersWithoutPools checks spec.kafka.replicas and storage.
func (r *Report) brokersWithoutPools(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool) {
	spec := &kafka.Spec.Kafka
	if UsesPools(kafka, pools) {
		const why = "not used, and ignored: each KafkaNodePool has its own"
		if spec.Replicas != nil {
			r.warn(reasonIgnored, "spec.kafka.replicas", why)
		}
		if spec.Storage != nil {
			r.warn(reasonIgnored, "spec.kafka.storage", why)
		}
		return
	}
	if spec.Replicas == nil || *spec.Replicas < 1 || *spec.Replicas > maxReplicas {
		r.refuse("spec.kafka.replicas", "give from 1 to %d brokers, or add a KafkaNodePool", maxReplicas)
	} else {
		r.replication(settings.Kafka(spec.Config), int(*spec.Replicas))
	}
	if spec.Storage == nil {
		r.refuse("spec.kafka.storage", "give the brokers' storage, or add a KafkaNodePool")
	} else {
		r.storage("spec.kafka.storage", *spec.Storage)
	}
	none := &strimzi.PoolSpec{}
	r.memory("spec.kafka.resources", render.Resources(kafka, none), "spec.kafka.jvmOptions", render.JVMOptions(kafka, none))
}

func (r *Report) zookeeper(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool, version string) {
	spec := kafka.Spec.ZooKeeper
	if !render.RunsZooKeeper(kafka) {
		if spec != nil {
			r.warn(reasonIgnored, "spec.zookeeper", "ignored, since the annotation strimzi.io/kraft is enabled: remove it")
		}
		return
	}
	if (versions.Supported(version) || versions.Newer(version)) && !versions.HasZooKeeper(version) {
		r.refuse("spec.kafka.version", "Kafka %s cannot run on ZooKeeper: use a %s release, move to KRaft with kubectl ballast migrate, and then go to %[1]s", version, versions.Bridge)
	}
	// A cluster that exists may have controllers, for a migration. In a new one they are more likely to be a slip.
	mayMigrate := kafka.Status.KafkaMetadataState != "" || strings.EqualFold(strings.TrimSpace(kafka.Annotations[names.AnnotationKRaft]), "migration")
	if kafka.Spec.Kafka.MetadataVersion != "" {
		r.warn(reasonIgnored, "spec.kafka.metadataVersion", "ZooKeeper does not use it: set inter.broker.protocol.version in spec.kafka.config")
	}
	for i := range pools {
		switch roles := pools[i].Spec.Roles; {
		case !slices.Contains(roles, strimzi.RoleController):
		case mayMigrate && slices.Contains(roles, strimzi.RoleBroker):
			r.refuse(poolPath(pools[i].Name)+"spec.roles", "a node cannot have both roles while there is a ZooKeeper: give the controllers a pool of their own")
		case !mayMigrate:
			r.refuse(poolPath(pools[i].Name)+"spec.roles", "a cluster on ZooKeeper has no controllers: use the role broker, or remove spec.zookeeper from a new cluster")
		}
		if pools[i].Name == names.ZooKeeper {
			r.refuse(poolPath(pools[i].Name)+"metadata.name", "the ensemble's pods have this name: choose another")
		}
	}
	r.ensemble(spec, version)
}

func (r *Report) ensemble(spec *strimzi.ZooKeeper, version string) {
	const at = "spec.zookeeper"
	switch n := spec.Replicas; {
	case n < 1 || n > maxMembers:
		r.refuse(at+".replicas", "an ensemble has from 1 to %d members: use 3 or 5", maxMembers)
	case n < 3:
		r.warn("ZooKeeperNodeCount", at+".replicas", "a quorum of %d is lost whenever a member restarts: run 3", n)
	case n%2 == 0:
		r.warn("ZooKeeperNodeCount", at+".replicas", "%d members survive no more failures than %d: run an odd number", n, n-1)
	}
	r.disk(at+".storage", spec.Storage.Disk)
	r.values(at+".config", spec.Config)
	for _, key := range slices.Sorted(maps.Keys(spec.Config)) {
		if settings.ForbiddenInZooKeeper(key) {
			r.warn("ForbiddenConfig", at+".config."+key, "Ballast decides this setting, so it is ignored: remove it")
		}
	}
	r.jvm(at+".jvmOptions", spec.JVMOptions)
	pool, _ := layout.PlanEnsemble(spec, nil, 0)
	r.memory(at+".resources", pool.Spec.Resources, at+".jvmOptions", pool.Spec.JVMOptions)
	r.template(at+".template", &strimzi.PoolTemplate{Pod: spec.Template.Pod, PodSet: spec.Template.PodSet})
	r.container(at+".template.zookeeperContainer", spec.Template.ZooKeeperContainer)
	r.observability(at, &strimzi.Nodes{MetricsConfig: spec.MetricsConfig, Logging: spec.Logging, LivenessProbe: spec.LivenessProbe, JMXOptions: spec.JMXOptions}, version)
}
