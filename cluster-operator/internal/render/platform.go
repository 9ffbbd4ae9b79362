package render

import (
	"maps"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
)

// MinDots is the least ndots with which musl resolves POD.SERVICE.NAMESPACE.svc.
const MinDots = 4

// FewDots reports whether a pod's DNS settings give it an ndots below MinDots.
func FewDots(policy corev1.DNSPolicy, config *corev1.PodDNSConfig) bool {
	if config == nil {
		return false
	}
	few := policy == corev1.DNSNone // The resolver's own default is 1.
	for _, option := range config.Options {
		if option.Name == "ndots" && option.Value != nil {
			dots, err := strconv.Atoi(strings.TrimSpace(*option.Value))
			few = err == nil && dots < MinDots
		}
	}
	return few
}

// OfficialImage reports whether a pool's pods run Apache's image, or a mirror of it.
func (c *Cluster) OfficialImage(pool *layout.Pool) bool {
	image := c.of(pool).spec().Image
	return image == "" || strings.Contains("/"+image, "/apache/kafka:") || strings.Contains("/"+image, "/apache/kafka@")
}

// BasicResources are a container's CPU, memory and ephemeral storage, without devices and huge pages.
func BasicResources(container *corev1.Container) corev1.ResourceRequirements {
	own := container.Resources.DeepCopy()
	for _, list := range []corev1.ResourceList{own.Limits, own.Requests} {
		for name := range maps.Keys(list) {
			if name != corev1.ResourceCPU && name != corev1.ResourceMemory && name != corev1.ResourceEphemeralStorage {
				delete(list, name)
			}
		}
	}
	return corev1.ResourceRequirements{Limits: own.Limits, Requests: own.Requests}
}

// For returns the options for a resource that has these pods already. Those that OpenShift has let run with Ballast's own
// ids keep them, as their files have them too.
func (o Options) For(listed map[string]*corev1.Pod) Options {
	for _, pod := range listed {
		ids := section(pod.Spec.SecurityContext)
		if own := [2]int64{ptr.Deref(ids.RunAsUser, -1), ptr.Deref(ids.RunAsGroup, -1)}; own == [2]int64{KafkaUser, KafkaUser} || own == [2]int64{strimzisUser, StrimziGroup} {
			o.AssignsIDs = false
		}
	}
	return o
}
