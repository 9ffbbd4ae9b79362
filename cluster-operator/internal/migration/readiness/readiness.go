// Package readiness says whether a spec lets a migration to KRaft begin, and what must not change until it has ended.
package readiness

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Report is what a migration would meet.
type Report struct {
	// Obstacles keep it from beginning, and Notes say what will be different.
	Obstacles []string `json:"obstacles"`
	Notes     []string `json:"notes"`
	// Brokers and Controllers are how many the spec has.
	Brokers     int `json:"brokers"`
	Controllers int `json:"controllers"`
}

// lacking are the settings of which KRaft makes nothing, or something else.
var lacking = []struct{ key, note string }{
	{versions.KeyProtocol, "KRaft has spec.kafka.metadataVersion in its place: remove it afterwards"},
	{"log.message.format.version", "KRaft does not use it: remove it afterwards"},
	{"leader.imbalance.per.broker.percentage", "KRaft does not use it"},
	{"reserved.broker.max.id", "KRaft does not use it"},
	{"zookeeper.connection.timeout.ms", "KRaft does not use it"},
	{"create.topic.policy.class.name", "the controllers run this class, so their image needs it"},
	{"alter.config.policy.class.name", "the controllers run this class, so their image needs it"},
	{"principal.builder.class", "the class must implement KafkaPrincipalSerde"},
}

// Check judges a valid spec of a cluster on ZooKeeper. WayBack says that Strimzi can still take the cluster back.
func Check(spec *accepted.Spec, volumes []identity.Volume, wayBack bool) (r Report) {
	block := func(format string, args ...any) { r.Obstacles = append(r.Obstacles, fmt.Sprintf(format, args...)) }
	config, pinned := settings.Kafka(spec.Kafka.Kafka.Config), string(spec.Kafka.Kafka.MetadataVersion)
	if level, _ := versions.MetadataLevel(pinned); pinned != "" && level != versions.NewestMetadata(versions.Bridge) {
		block("spec.kafka.metadataVersion is %s, and the controllers must begin with the brokers' %s: remove it", pinned, versions.Bridge)
	}
	if versions.Line(spec.Version) != versions.Bridge {
		block("the cluster runs Kafka %s: upgrade it to a %s release first", spec.Version, versions.Bridge)
	} else if protocol := versions.Protocol(config, spec.Version); protocol != versions.Bridge {
		block("%s is %s: remove it from spec.kafka.config, or set it to %s", versions.KeyProtocol, protocol, versions.Bridge)
	}
	if wayBack {
		block("the take-over from Strimzi is not finished: finish it first")
	}
	if len(spec.Pools) == 0 {
		block("the brokers have no KafkaNodePool: add one named %s with the replicas and storage of spec.kafka, which restarts nothing", layout.ImpliedPool)
	}
	for _, pool := range spec.Requests() {
		if !pool.Has(strimzi.RoleController) {
			r.Brokers += int(pool.Spec.Replicas)
			if len(layout.Volumes(pool.Spec.Storage)) > 1 {
				r.Notes = append(r.Notes, fmt.Sprintf("the brokers of the pool %s keep their copy of the metadata on the volume %s", pool.Name, layout.MetadataVolume(pool.Spec.Storage).Name))
			}
			continue
		}
		if r.Controllers += int(pool.Spec.Replicas); !pool.KeepsMetadata() {
			block("the controllers of the pool %s would lose the metadata when they restart: give them persistent storage", pool.Name)
		}
		var used []string
		for _, v := range volumes {
			if v.Pool == pool.Name {
				used = append(used, v.PVC.Name)
			}
		}
		if len(used) > 0 {
			block("controllers need new volumes, as Kafka would take the metadata of an earlier attempt for the copy: delete the PVCs %s", wait.Some(used, ", "))
		}
	}
	if r.Controllers == 0 {
		block("there are no controllers: add a KafkaNodePool with only the role controller, 3 replicas and persistent storage")
	}
	if a := spec.Kafka.Kafka.Authorization; a != nil && a.Type == strimzi.AuthorizationSimple {
		r.Notes = append(r.Notes, "the ACLs are copied, and Kafka's StandardAuthorizer takes over from its AclAuthorizer")
	}
	for _, setting := range lacking {
		if config[setting.key] != "" {
			r.Notes = append(r.Notes, setting.key+": "+setting.note)
		}
	}
	return r
}

// Refusal keeps what Kafka needs unchanged during a migration as it was in the last accepted spec. It is nil if all is.
func Refusal(phase layout.Phase, last, spec *accepted.Spec) *wait.Wait {
	if !phase.Migrating() || last == nil {
		return nil
	}
	before, after := fixed(phase, last), fixed(phase, spec)
	var undo []string
	for i := range before {
		if before[i] != after[i] {
			undo = append(undo, before[i])
		}
	}
	if len(undo) == 0 {
		return nil
	}
	return new(wait.For(wait.InvalidSpec, "until the migration to KRaft has ended or been rolled back, the cluster keeps %s: undo that change", strings.Join(undo, ", and ")))
}

func fixed(phase layout.Phase, spec *accepted.Spec) []string {
	var pools []string
	for _, pool := range spec.Requests() {
		if phase.HasControllers() || !pool.Has(strimzi.RoleController) {
			var volumes []string
			for _, volume := range layout.Volumes(pool.Spec.Storage) {
				volumes = append(volumes, volume.Name)
			}
			slices.Sort(volumes)
			pools = append(pools, fmt.Sprintf("%s (%d as %v, on %v)", pool.Name, pool.Spec.Replicas, pool.Spec.Roles, volumes))
		}
	}
	slices.Sort(pools)
	level, pinned := versions.MetadataLevel(string(spec.Kafka.Kafka.MetadataVersion))
	if !pinned {
		level = versions.NewestMetadata(versions.Bridge)
	}
	return []string{
		"Kafka " + spec.Version, "the metadata version " + versions.MetadataName(level),
		"the protocol " + versions.Protocol(settings.Kafka(spec.Kafka.Kafka.Config), versions.Bridge), "the pools " + strings.Join(pools, ", "),
	}
}
