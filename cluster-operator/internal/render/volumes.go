package render

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const binVolume, configVolume, certsVolume = "ballast-bin", "ballast-config", "ballast-certs"

// inMemory keeps scratch space off the node's disk: the autoscaler never drains a pod with a disk-backed emptyDir.
func inMemory(limit *resource.Quantity) corev1.VolumeSource {
	return corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory, SizeLimit: limit}}
}

func fromAnnotation(file, annotation string) corev1.DownwardAPIVolumeFile {
	return corev1.DownwardAPIVolumeFile{Path: file, FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.annotations['" + annotation + "']"}}
}

// volumes returns the pod's volumes, and the Kafka container's mounts of those that are Ballast's.
func (c *Cluster) volumes(n Node, template *strimzi.PodTemplate) (volumes []corev1.Volume, mounts []corev1.VolumeMount) {
	mount := func(name, at string, readOnly bool, source corev1.VolumeSource) {
		volumes = append(volumes, corev1.Volume{Name: name, VolumeSource: source})
		mounts = append(mounts, corev1.VolumeMount{Name: name, MountPath: at, ReadOnly: readOnly})
	}
	for _, volume := range layout.Volumes(n.Pool.Spec.Storage) {
		source := corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: volume.SizeLimit}}
		if volume.Type == strimzi.StoragePersistent {
			source = corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: PVCName(volume.Name, n.Name)}}
		}
		at := mountPath(volume.Name)
		if n.Pool.IsEnsemble() {
			at = zookeeperMount
		}
		mount(volume.Name, at, false, source)
	}
	mount("ballast-tmp", launch.ScratchDir, false, inMemory(cmp.Or(template.TmpDirSizeLimit, new(resource.MustParse("16Mi")))))
	mount(binVolume, launch.BinDir, true, inMemory(nil))
	config := corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: n.Name}}}
	certificates := corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: n.Name}}
	if c.Takeover != nil {
		config, certificates = guarded(config), guarded(certificates)
	}
	mount(configVolume, launch.ConfigDir, true, config)
	mount(certsVolume, launch.CertsDir, true, certificates)
	mount("ballast-pod", launch.PodInfoDir, true, corev1.VolumeSource{DownwardAPI: &corev1.DownwardAPIVolumeSource{
		Items: []corev1.DownwardAPIVolumeFile{
			fromAnnotation(launch.FileRack, names.AnnotationRack), fromAnnotation(launch.FileNodeAddresses, AnnotationNodeAddresses),
		},
	}})
	for _, volume := range template.Volumes {
		volumes = append(volumes, extraVolume(&volume))
	}
	for _, volume := range template.TemplatedVolumes {
		volumes = append(volumes, extraVolume(n.expandVolume(volume.DeepCopy())))
	}
	return volumes, mounts
}

func extraVolume(v *strimzi.Volume) corev1.Volume {
	return corev1.Volume{Name: v.Name, VolumeSource: corev1.VolumeSource{
		Secret: v.Secret, ConfigMap: v.ConfigMap, EmptyDir: v.EmptyDir, PersistentVolumeClaim: v.PersistentVolumeClaim,
		CSI: v.CSI, Image: v.Image,
	}}
}

func (n Node) expandVolume(v *strimzi.Volume) *strimzi.Volume {
	for _, name := range []*string{
		&section(v.Secret).SecretName, &section(v.ConfigMap).Name, &section(v.PersistentVolumeClaim).ClaimName, &section(v.Image).Reference,
	} {
		*name = n.expand(*name)
	}
	if v.CSI != nil {
		v.CSI.VolumeAttributes = n.expandValues(v.CSI.VolumeAttributes)
	}
	return v
}
