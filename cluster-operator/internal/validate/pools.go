package validate

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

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
	r.unread(at, poolFields, spec.Unread.Fields)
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
		if count[role] == 0 && (role == strimzi.RoleBroker || !render.WantsZooKeeper(kafka)) {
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

var flagName = regexp.MustCompile(`^\w+$`)

func (r *Report) jvm(at string, options *strimzi.JVMOptions) {
	if options == nil {
		return
	}
	var sizes [2]int64
	for i, size := range []strimzi.Text{options.Xms, options.Xmx} {
		var err error
		field := at + []string{".-Xms", ".-Xmx"}[i]
		if sizes[i], err = settings.HeapBytes(string(size)); size != "" && err != nil {
			r.refuse(field, "%v", err)
		} else if size != "" && sizes[i] < 2<<20 {
			r.refuse(field, "%s is a number of bytes, too few for Java: add m or g", size)
		}
	}
	if sizes[1] > 0 && sizes[0] > sizes[1] {
		r.refuse(at+".-Xms", "%s is above -Xmx, %s: lower it", options.Xms, options.Xmx)
	}
	r.values(at+".-XX", options.XX)
	for _, name := range slices.Sorted(maps.Keys(options.XX)) {
		if !flagName.MatchString(name) {
			r.refuse(at+".-XX", "%q is not a flag's name: write it bare, as in UseG1GC: true", name)
		}
	}
	for i, property := range options.JavaSystemProperties {
		if property.Name == "" || strings.ContainsAny(property.Name, "=\x00") || strings.Contains(string(property.Value), "\x00") {
			r.refuse(fmt.Sprintf("%s.javaSystemProperties[%d]", at, i), "give a name with no = in it, and no NUL character anywhere")
		}
	}
}

func (r *Report) memory(at string, resources *corev1.ResourceRequirements, jvmAt string, options *strimzi.JVMOptions) {
	limit, request := resources.Limits.Memory(), resources.Requests.Memory()
	tiny := func(q *resource.Quantity) bool { return !q.IsZero() && q.Value() < render.MinMemory }
	const units = "%s is too little for Kafka (m means thousandths of a byte): write Mi or Gi"
	if tiny(request) {
		r.warn(reasonMistake, at+".requests.memory", units, request)
	}
	if tiny(limit) {
		r.refuse(at+".limits.memory", units, limit)
		return
	}
	for _, name := range slices.Sorted(maps.Keys(resources.Requests)) {
		if most, ok := resources.Limits[name]; ok && most.Cmp(resources.Requests[name]) < 0 {
			r.refuse(at+".requests."+string(name), "it is above its limit, %s: lower it", &most)
		}
	}
	field, size := largestHeap(options)
	if heap, _ := settings.HeapBytes(string(size)); !limit.IsZero() && heap >= limit.Value() {
		r.refuse(jvmAt+field, "a heap of %s does not fit in %s.limits.memory, %s: use about half of that", size, at, limit)
	}
}

func (r *Report) template(at string, template *strimzi.PoolTemplate) {
	triggers := func(at string, metadata strimzi.Metadata) {
		for _, key := range []string{render.AnnotationManualRoll, render.AnnotationWipe} {
			if _, ok := metadata.Annotations[key]; ok {
				r.refuse(at+".metadata.annotations", "%s here would act again and again: annotate the object itself", key)
			}
		}
	}
	if template.PodSet != nil {
		triggers(at+".podSet", template.PodSet.Metadata)
	}
	if pod := template.Pod; pod != nil {
		triggers(at+".pod", pod.Metadata)
		for _, volume := range slices.Concat(pod.Volumes, pod.TemplatedVolumes) {
			if names.IsDataVolume(volume.Name) || strings.HasPrefix(volume.Name, "ballast-") {
				r.refuse(at+".pod.volumes", "the name %s is kept for Ballast's own volumes: choose another", volume.Name)
			}
		}
	}
	r.container(at+".kafkaContainer", template.KafkaContainer)
	r.container(at+".initContainer", template.InitContainer)
}

func (r *Report) container(at string, container *strimzi.ContainerTemplate) {
	if container == nil {
		return
	}
	for i, mount := range container.VolumeMounts {
		if !strings.HasPrefix(path.Clean(mount.MountPath)+"/", "/mnt/") {
			r.refuse(fmt.Sprintf("%s.volumeMounts[%d].mountPath", at, i), "use a path under /mnt")
		}
	}
	for i, variable := range container.Env {
		if variable.Name == "KAFKA_HEAP_OPTS" || variable.Name == "KAFKA_JVM_PERFORMANCE_OPTS" {
			r.warn(reasonIgnored, fmt.Sprintf("%s.env[%d]", at, i), "%s is not read: use jvmOptions", variable.Name)
		}
	}
}
