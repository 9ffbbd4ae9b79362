package render

import (
	"maps"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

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
