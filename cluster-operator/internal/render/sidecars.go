package render

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Annotations of a pod's template, each with a list of containers as YAML. They are there, and not on the Kafka, so that
// they are checked and kept with the rest of the spec, and so that a pool can have its own.
const (
	AnnotationInitContainers = "ballast.io/init-containers"
	AnnotationSidecars       = "ballast.io/sidecars"
)

// maxContainersText keeps a pod set, which has each of its pods, far below etcd's limit.
const maxContainersText = 8 << 10

// Containers reads one of the two annotations.
func Containers(template *strimzi.PodTemplate, annotation string) ([]corev1.Container, error) {
	text := template.Metadata.Annotations[annotation]
	if len(text) > maxContainersText {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d KiB: put scripts in a ConfigMap", len(text), maxContainersText>>10)
	}
	document, err := yaml.YAMLToJSONStrict([]byte(text))
	if err != nil {
		return nil, err
	}
	return strimzi.DecodeContainers(document)
}

// addContainers makes sidecars in Kubernetes' sense, which start before Kafka and stop after it.
func addContainers(pod *corev1.Pod, template *strimzi.PodTemplate) {
	for _, annotation := range []string{AnnotationInitContainers, AnnotationSidecars} {
		if _, has := template.Metadata.Annotations[annotation]; !has {
			continue
		}
		delete(pod.Annotations, annotation)
		containers, _ := Containers(template, annotation) // Validation reports it.
		for _, container := range containers {
			if annotation == AnnotationSidecars {
				container.RestartPolicy = new(corev1.ContainerRestartPolicyAlways)
			}
			container.SecurityContext = containerSecurity(&strimzi.ContainerTemplate{SecurityContext: container.SecurityContext})
			container.TerminationMessagePolicy = cmp.Or(container.TerminationMessagePolicy, corev1.TerminationMessageFallbackToLogsOnError)
			pod.Spec.InitContainers = append(pod.Spec.InitContainers, container)
		}
	}
}
