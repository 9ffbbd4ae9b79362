package validate

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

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
		r.dns(at+".pod", pod)
		r.sidecars(at+".pod", pod)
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
		if instead := insteadOf(variable.Name); instead != "" {
			r.warn(reasonIgnored, fmt.Sprintf("%s.env[%d]", at, i), "%s is not read: %s", variable.Name, instead)
		}
	}
}

// insteadOf says what takes the place of a variable that only the image's start scripts read, since those are not run.
func insteadOf(variable string) string {
	switch variable {
	case "KAFKA_HEAP_OPTS", "KAFKA_JVM_PERFORMANCE_OPTS", "KAFKA_GC_LOG_OPTS", "KAFKA_JMX_OPTS", "JMX_PORT", "JAVA_OPTS", "EXTRA_ARGS":
		return "use jvmOptions"
	case "KAFKA_LOG4J_OPTS", "KAFKA_LOG4J_LOGGERS", "KAFKA_LOG4J_ROOT_LOGLEVEL":
		return "use logging"
	}
	name, ok := strings.CutPrefix(variable, "KAFKA_")
	if key := strings.ToLower(strings.ReplaceAll(name, "_", ".")); ok && settings.Known(key) && !settings.Forbidden(key) {
		return "write " + key + " in spec.kafka.config"
	}
	return ""
}

func (r *Report) dns(at string, pod *strimzi.PodTemplate) {
	if pod.DNSPolicy == corev1.DNSDefault {
		r.warn(reasonMistake, at+".dnsPolicy", "Default is the Kubernetes node's resolver, which seldom knows the names by which Kafka's nodes find each other: use ClusterFirst")
	}
	if render.FewDots(pod.DNSPolicy, pod.DNSConfig) {
		r.warn(reasonIgnored, at+".dnsConfig", "ndots is raised to %d, since with less an Alpine-based image cannot resolve the other nodes: set it to %[1]d or more", render.MinDots)
	}
}
