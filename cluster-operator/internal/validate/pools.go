package validate

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const maxReplicas = 200

func poolPath(name string) string { return "KafkaNodePool " + name + " " }

func (r *Report) pool(kafka *strimzi.Kafka, pool *strimzi.KafkaNodePool) {
	at, spec := poolPath(pool.Name), &pool.Spec
	if spec.Unread.Error != "" {
		r.refuse(at+"spec", "%s", spec.Unread.Error)
		return
	}
	r.unread(at, poolFields, spec.Unread, UnknownInPool(pool))
	if spec.Replicas < 0 || spec.Replicas > maxReplicas {
		r.refuse(at+"spec.replicas", "a pool has from 0 to %d nodes: add another pool", maxReplicas)
	}
	if len(spec.Roles) == 0 {
		r.refuse(at+"spec.roles", "give broker, controller or both")
	}
	if _, err := layout.ParseIDs(pool.Annotations[layout.AnnotationNextIDs]); err != nil {
		r.warn(reasonAnnotation, at+"metadata.annotations", "%s is ignored: %v", layout.AnnotationNextIDs, err)
	}
	// The wrong node would leave, so this list is not one to ignore.
	if _, err := layout.ParseIDs(pool.Annotations[layout.AnnotationRemoveIDs]); err != nil {
		r.refuse(at+"metadata.annotations", "%s: %v", layout.AnnotationRemoveIDs, err)
	}
	r.storage(at+"spec.storage", spec.Storage)
	r.jvm(at+"spec.jvmOptions", spec.JVMOptions)
	r.template(at+"spec.template", &spec.Template)

	resourcesAt, jvmAt := "spec.kafka.resources", "spec.kafka.jvmOptions"
	if spec.Resources != nil {
		resourcesAt = at + "spec.resources"
	}
	if spec.JVMOptions != nil {
		jvmAt = at + "spec.jvmOptions"
	}
	r.memory(resourcesAt, render.Resources(kafka, spec), jvmAt, render.JVMOptions(kafka, spec))
}

func (r *Report) roles(kafka *strimzi.Kafka, pools []strimzi.KafkaNodePool) {
	count := map[strimzi.Role]int{}
	for i := range pools {
		if pools[i].Spec.Unread.Error != "" {
			return
		}
		for _, role := range slices.Compact(slices.Sorted(slices.Values(pools[i].Spec.Roles))) {
			count[role] += int(pools[i].Spec.Replicas)
		}
	}
	for _, role := range []strimzi.Role{strimzi.RoleController, strimzi.RoleBroker} {
		if count[role] == 0 && (role == strimzi.RoleBroker || !render.RunsZooKeeper(kafka)) {
			r.refuse("KafkaNodePool spec.roles", "no node is a %s: add a pool with that role and the label %s: %s", role, names.LabelCluster, kafka.Name)
		}
	}
	switch n := count[strimzi.RoleController]; {
	case n == 1 || n == 2:
		r.warn("KafkaKRaftControllerNodeCount", "KafkaNodePool spec.replicas", "a quorum of %d is lost whenever a controller restarts: run 3 controllers", n)
	case n > 0 && n%2 == 0:
		r.warn("KafkaKRaftControllerNodeCount", "KafkaNodePool spec.replicas", "%d controllers survive no more failures than %d: run an odd number", n, n-1)
	}
	r.replication(settings.Kafka(kafka.Spec.Kafka.Config), count[strimzi.RoleBroker])
}

func (r *Report) replication(config map[string]string, brokers int) {
	const at = "spec.kafka.config."
	if _, ok := config["default.replication.factor"]; !ok && brokers > 1 {
		r.warn("KafkaDefaultReplicationFactor", at+"default.replication.factor", "not set, so a new topic has one copy: set it to %d", min(brokers, 3))
	}
	if _, ok := config["min.insync.replicas"]; !ok && brokers > 2 {
		r.warn("KafkaMinInsyncReplicas", at+"min.insync.replicas", "not set, so one copy is enough to acknowledge a write: set it to 2")
	}
	for _, key := range []string{"default.replication.factor", "offsets.topic.replication.factor", "transaction.state.log.replication.factor"} {
		if n, err := strconv.Atoi(config[key]); err == nil && brokers > 0 && n > brokers {
			r.warn(reasonMistake, at+key, "%d is more than there are brokers, so such topics cannot be created: use at most %d", n, brokers)
		}
	}
}

func (r *Report) storage(at string, storage strimzi.Storage) {
	if storage.Type != strimzi.StorageJBOD {
		r.disk(at, storage.Disk)
		if len(storage.Volumes) > 0 {
			r.refuse(at+".volumes", "only the type jbod has volumes: change the type")
		}
		return
	}
	if len(storage.Volumes) == 0 {
		r.refuse(at+".volumes", "a jbod needs a volume")
	}
	if storage.Size != nil || storage.Class != nil || storage.DeleteClaim {
		r.warn(reasonIgnored, at, "size, class and deleteClaim are ignored on a jbod: set them on each volume")
	}
	ids, metadata := map[int32]bool{}, 0
	for i, disk := range storage.Volumes {
		at := fmt.Sprintf("%s.volumes[%d]", at, i)
		r.disk(at, disk)
		if disk.ID == nil || ids[*disk.ID] {
			r.refuse(at+".id", "give each volume an id of its own")
		} else {
			ids[*disk.ID] = true
		}
		if disk.KRaftMetadata != "" {
			if metadata++; metadata > 1 {
				r.refuse(at+".kraftMetadata", "only one volume can hold the metadata log: remove this")
			}
		}
	}
}

func (r *Report) disk(at string, disk strimzi.Disk) {
	switch {
	case !r.oneOf(at+".type", disk.Type, strimzi.StorageEphemeral, strimzi.StoragePersistent):
	case disk.Type == strimzi.StorageEphemeral:
		if disk.Size != nil || disk.Class != nil {
			r.warn(reasonMistake, at, "ephemeral storage has no size or class, and its data goes with the pod: did you mean persistent-claim?")
		}
	case disk.Size == nil || disk.Size.Sign() <= 0:
		r.refuse(at+".size", "a persistent-claim needs a size, such as 100Gi")
	case disk.Size.Value() < 1<<20:
		r.warn(reasonMistake, at+".size", "%s is under a megabyte: write a unit, such as Gi", disk.Size)
	}
}
