package render

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// This file gives a pod what its plan needs.

const serviceAccountDir = "/var/run/secrets/kubernetes.io/serviceaccount"

// Start returns a node's pod, without its revision or an owner, and its plan. The error is that of Plan.
func (c *Cluster) Start(n Node) (*corev1.Pod, launch.Plan, error) {
	plan, err := c.Plan(n)
	pod, read := c.Pod(n), plan.Pieces()
	if n.Broker {
		c.mountCustomSecrets(pod)
		read = append(read, customSecrets(c.spec())...)
	}
	var digests []string
	for _, piece := range read {
		digests = append(digests, c.Digests[piece.Source()])
	}
	if slices.Sort(digests); len(digests) > 0 {
		plan.SecretsDigest = fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(slices.Compact(digests), " "))))
	}
	supply(pod, &plan)
	values := slices.Collect(maps.Values(plan.Settings))
	for _, secret := range plan.Secrets {
		for _, piece := range secret.Pieces {
			values = append(values, piece.Text)
		}
	}
	Equip(pod, &plan, values)
	return pod, plan, err
}

func customSecrets(spec *strimzi.Nodes) (pieces []launch.Piece) {
	for _, l := range spec.Listeners {
		for _, secret := range section(l.Authentication).Secrets {
			pieces = append(pieces, launch.Piece{Secret: secret.SecretName, Keys: secret.Key})
		}
	}
	return pieces
}

// UsersSecrets lists what the nodes read, as they start, of the user's own Secrets: certificates to trust, and the rest.
func UsersSecrets(spec *strimzi.Nodes) (certificates, others []launch.Piece) {
	certificates, others = trusted(section(spec.Authorization).TLSTrustedCertificates), customSecrets(spec)
	for _, l := range spec.Listeners {
		auth := section(l.Authentication)
		if certificates = append(certificates, trusted(auth.TLSTrustedCertificates)...); auth.ClientSecret != nil {
			others = append(others, launch.Piece{Secret: auth.ClientSecret.SecretName, Keys: auth.ClientSecret.Key})
		}
	}
	return certificates, others
}

// supply gives a pod the Secrets and the libraries that its plan names.
func supply(pod *corev1.Pod, plan *launch.Plan) {
	for _, name := range plan.SecretNames() {
		mountSecret(pod, name, path.Join(launch.SecretsDir, name))
	}
	installLibraries(pod, plan.Libraries)
}

func mountSecret(pod *corev1.Pod, name, at string) {
	volume, main := fmt.Sprintf("ballast-secret-%.4x", sha256.Sum256([]byte(name))), &pod.Spec.Containers[0]
	if !slices.ContainsFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == volume }) {
		pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: volume, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}})
	}
	main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: volume, MountPath: at, ReadOnly: true})
}

func installLibraries(pod *corev1.Pod, libraries []string) {
	helper := &pod.Spec.InitContainers[0]
	for _, library := range libraries {
		helper.Command = append(helper.Command, path.Join(launch.LibrariesDir, library))
	}
}

// Equip gives a Kafka node what some values of its settings take for granted under Strimzi: config providers, jars, and
// the token of its ServiceAccount.
func Equip(pod *corev1.Pod, plan *launch.Plan, values []string) {
	text := strings.Join(values, " ")
	for _, provider := range providers {
		key := "config.providers." + provider.name
		if !strings.Contains(text, "${"+provider.name+":") || plan.Config[key+".class"] != "" {
			continue
		}
		extendList(plan, "config.providers", provider.name)
		plan.Settings[key+".class"], text = provider.class, text+" "+provider.class
		if provider.readsFiles {
			// Whoever may set a value live could otherwise read the node's key.
			plan.Settings[key+".param.allowed.paths"] = "/opt/kafka"
		}
	}
	added := slices.DeleteFunc(launch.LibrariesFor(text), func(library string) bool { return slices.Contains(plan.Libraries, library) })
	installLibraries(pod, added)
	plan.Libraries = slices.Concat(plan.Libraries, added)
	if slices.Contains(plan.Libraries, launch.LibraryKubernetes) || strings.Contains(text, serviceAccountDir) {
		pod.Spec.AutomountServiceAccountToken = new(true)
	}
}
