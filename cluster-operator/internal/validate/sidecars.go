package validate

import (
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// sidecars leaves to Kubernetes' dry run what that can judge.
func (r *Report) sidecars(at string, pod *strimzi.PodTemplate) {
	known := []string{render.AnnotationInitContainers, render.AnnotationSidecars}
	for _, key := range slices.Sorted(maps.Keys(pod.Metadata.Annotations)) {
		path := at + ".metadata.annotations." + key
		if !slices.Contains(known, key) {
			if meant := typo.Nearest(key, known); meant != "" {
				r.refuse(path, "it means nothing to Ballast: did you mean %s?", meant)
			}
			continue
		}
		containers, err := render.Containers(pod, key)
		if err != nil {
			r.refuse(path, "it must be a list of containers, as YAML: %v", err)
		}
		for _, container := range containers {
			if container.Name == "" || container.Image == "" {
				r.refuse(path, "give each container a name and an image")
			}
			if strings.HasPrefix(container.Name, "ballast-") {
				r.refuse(path, "the name %s is kept for Ballast's own containers: choose another", container.Name)
			}
			for _, mount := range container.VolumeMounts {
				if strings.HasPrefix(mount.Name, "ballast-") {
					r.refuse(path, "the volume %s is Ballast's own, and may change: share one of template.pod.volumes", mount.Name)
				} else if names.IsDataVolume(mount.Name) && !mount.ReadOnly {
					r.refuse(path, "only Kafka may write to the volume %s: mount it with readOnly: true", mount.Name)
				}
			}
		}
	}
}
