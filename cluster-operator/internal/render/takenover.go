package render

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
)

// This file has what differs in a cluster that was taken over from Strimzi. It lets pods of both kinds work together,
// in either direction, and never changes afterwards, as that would be a restart.

// StrimziGroup is that of the files which Strimzi's pods write.
const StrimziGroup = int64(0)

// keepUser has the pod write as Strimzi's did. fsGroup would mend the files' owner only on some kinds of volume.
func (c *Cluster) keepUser(security, given *corev1.PodSecurityContext) {
	if given == nil {
		security.RunAsUser, security.RunAsGroup, security.FSGroup = nil, nil, nil
	}
	user := c.Takeover.User
	if user == nil || security.RunAsUser != nil {
		return
	}
	security.RunAsUser, security.RunAsGroup = new(*user), cmp.Or(security.RunAsGroup, new(StrimziGroup))
	if given == nil {
		security.FSGroup = new(StrimziGroup)
	}
}

// guarded keeps a pod's files as they are once Strimzi has replaced its ConfigMap or Secret with its own. The kubelet
// refreshes a projected volume only while each key that it names exists, and Kafka reads its key store again whenever it
// starts to follow another broker.
func guarded(source corev1.VolumeSource) corev1.VolumeSource {
	var all, guard corev1.VolumeProjection
	if secret := source.Secret; secret != nil {
		name := corev1.LocalObjectReference{Name: secret.SecretName}
		all.Secret = &corev1.SecretProjection{LocalObjectReference: name}
		guard.Secret = &corev1.SecretProjection{LocalObjectReference: name, Items: []corev1.KeyToPath{{Key: launch.KeyStore, Path: ".guard"}}}
	} else {
		name := source.ConfigMap.LocalObjectReference
		all.ConfigMap = &corev1.ConfigMapProjection{LocalObjectReference: name}
		guard.ConfigMap = &corev1.ConfigMapProjection{LocalObjectReference: name, Items: []corev1.KeyToPath{{Key: launch.KeyGuard, Path: ".guard"}}}
	}
	return corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: []corev1.VolumeProjection{all, guard}}}
}

// hasControlPlane reports whether a node listens on the control plane's port. Under ZooKeeper, Strimzi's controller
// reaches the brokers only there.
func (c *Cluster) hasControlPlane(n Node) bool {
	return n.Controller || n.Broker && c.Phase.Brokers() != layout.OnKRaft && c.Takeover != nil
}

// memberNames are those by which Strimzi's members know a peer. They look its address up, which may give a name under
// either Service.
func (c *Cluster) memberNames(n Node, services ...string) (sans []string) {
	for _, service := range services {
		if sans = append(sans, "*."+c.serviceHost(service)); c.DNSDomain != "" {
			sans = append(sans, "*."+c.serviceHost(service)+"."+c.DNSDomain)
		}
	}
	return slices.Concat(sans, []string{n.Name})
}
