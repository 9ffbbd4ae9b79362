package render

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"path"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	pluginsVolume, pluginsBinary, pluginsMount = "ballast-plugins", "/ballast-plugins", "/plugins"
	// CacheReplicas is how many pods keep the plugins, so that one may be drained.
	CacheReplicas = 2
	// strimzisUser owns the files of an image that was built on Strimzi's.
	strimzisUser = int64(1001)
)

var cachePort = port{"http-plugins", plugins.Port}

// Pod returns a worker's, without its revision or an owner.
func (w *Workers) Pod(n Node, plan *launch.Plan) *corev1.Pod {
	c := w.AsKafka()
	pod, template := c.Pod(n), section(w.Spec.Template.Pod)
	pod.ObjectMeta = w.Meta(n.Name, template.Metadata)
	delete(pod.Annotations, AnnotationInitContainers)
	delete(pod.Annotations, AnnotationSidecars)
	pod.OwnerReferences, pod.Annotations[names.AnnotationRebalanceDelay] = nil, plan.Settings[KeyRebalanceDelay]
	pod.Labels = merge(pod.Labels, map[string]string{
		LabelPod: n.Name, "statefulset.kubernetes.io/pod-name": n.Name, "strimzi.io/controller": "strimzipodset", "strimzi.io/controller-name": w.Workers(),
	})
	// Providers of Secrets and ConfigMaps, and logins to a cloud, use the token.
	pod.Spec.Subdomain, pod.Spec.ServiceAccountName, pod.Spec.AutomountServiceAccountToken = w.Workers(), w.Workers(), nil
	if w.StrimzisImage != "" && template.SecurityContext == nil && !w.AssignsIDs {
		pod.Spec.SecurityContext.RunAsUser, pod.Spec.SecurityContext.RunAsGroup = new(strimzisUser), new(int64(0))
	}
	main := &pod.Spec.Containers[0]
	pod.Spec.Volumes = slices.DeleteFunc(pod.Spec.Volumes, func(v corev1.Volume) bool { return v.Name == certsVolume })
	main.VolumeMounts = slices.DeleteFunc(main.VolumeMounts, func(m corev1.VolumeMount) bool { return m.Name == certsVolume })
	w.serve(main)
	w.addExternal(pod)
	w.addPlugins(pod)
	supply(pod, plan)
	return pod
}

// serve has the liveness probe look only at the port: a restart does not help a worker that cannot reach Kafka.
func (w *Workers) serve(main *corev1.Container) {
	main.Name, main.Ports = w.Workers(), []corev1.ContainerPort{restPort.ofContainer()}
	if w.Spec.MetricsConfig != nil {
		main.Ports = append(main.Ports, port{"tcp-prometheus", metricsPort}.ofContainer())
	}
	health := "/health"
	if !versions.AtLeast(w.Version(), "3.9") {
		health = "/connectors"
	}
	asks := corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: health, Port: intstr.FromInt32(restPort.number)}}
	main.StartupProbe = probe(restPort, nil, strimzi.Probe{PeriodSeconds: 1, FailureThreshold: math.MaxInt32})
	main.LivenessProbe = probe(restPort, w.Spec.LivenessProbe, strimzi.Probe{PeriodSeconds: 10, FailureThreshold: 6})
	main.ReadinessProbe = probe(restPort, w.Spec.ReadinessProbe, strimzi.Probe{PeriodSeconds: 2, FailureThreshold: 5})
	main.ReadinessProbe.ProbeHandler = asks
}

func (w *Workers) addExternal(pod *corev1.Pod) {
	external, main := section(w.Spec.ExternalConfiguration).DeepCopy(), &pod.Spec.Containers[0]
	main.Env = append(main.Env, external.Env...)
	for _, volume := range external.Volumes {
		at := path.Join("/opt/kafka/external-configuration", volume.Name)
		volume.Name = fmt.Sprintf("ballast-external-%.4x", sha256.Sum256([]byte(volume.Name)))
		pod.Spec.Volumes = append(pod.Spec.Volumes, extraVolume(&volume))
		main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: volume.Name, MountPath: at, ReadOnly: true})
	}
}

// addPlugins mounts each plugin by itself, so that those of the image stay.
func (w *Workers) addPlugins(pod *corev1.Pod) {
	main := &pod.Spec.Containers[0]
	for _, plugin := range w.Mounted {
		for _, image := range plugin.Artifacts {
			folder := plugins.Folder(plugin.Name, image.Reference)
			name := fmt.Sprintf("ballast-image-%.4x", sha256.Sum256([]byte(folder)))
			pod.Spec.Volumes = append(pod.Spec.Volumes, extraVolume(&strimzi.Volume{Name: name, Image: &corev1.ImageVolumeSource{Reference: image.Reference, PullPolicy: image.PullPolicy}}))
			main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: name, MountPath: path.Join(plugins.Dir, folder), ReadOnly: true})
		}
	}
	if w.Lock == "" {
		return
	}
	pod.Annotations["cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes"] = pluginsVolume
	pod.Spec.Volumes = append(pod.Spec.Volumes, corev1.Volume{Name: pluginsVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}})
	for _, plugin := range w.Build.Plugins {
		main.VolumeMounts = append(main.VolumeMounts, corev1.VolumeMount{Name: pluginsVolume, SubPath: plugin.Name, MountPath: path.Join(plugins.Dir, plugin.Name), ReadOnly: true})
	}
	install := pod.Spec.InitContainers[0].DeepCopy()
	install.Name, install.Resources = launch.PluginsContainer, BasicResources(main)
	install.Command = []string{pluginsBinary, "install", pluginsMount, w.cacheHost(), w.Lock}
	install.VolumeMounts = []corev1.VolumeMount{{Name: pluginsVolume, MountPath: pluginsMount}, {Name: configVolume, MountPath: launch.ConfigDir, ReadOnly: true}}
	pod.Spec.InitContainers = append(pod.Spec.InitContainers, *install)
}

// CacheName is that of each object of the plugins' cache.
func (w *Workers) CacheName() string { return w.Workers() + "-plugins" }

func (w *Workers) cacheHost() string { return w.CacheName() + "." + w.Owner.Namespace + ".svc" }

func (w *Workers) cacheSelector() map[string]string {
	return merge(w.Selector(), map[string]string{"strimzi.io/name": w.CacheName()})
}

// Cache returns the objects that download and keep the plugins, with the data of their ConfigMap.
func (w *Workers) Cache(data map[string]string) []client.Object {
	name, selector := w.CacheName(), w.cacheSelector()
	return []client.Object{
		&corev1.ConfigMap{ObjectMeta: w.Meta(name), Data: data},
		headless(w.service(name, nil, selector, cachePort)),
		w.policy(name, selector, ingressRule(plugins.Port, w.ownPeers())),
		budget(w.Meta(name), selector, CacheReplicas-1),
		&appsv1.Deployment{ObjectMeta: w.Meta(name), Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(CacheReplicas)), Selector: &metav1.LabelSelector{MatchLabels: selector}, Template: w.cachePod(),
			// A new pod copies the files before an old one goes.
			Strategy: appsv1.DeploymentStrategy{Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: &appsv1.RollingUpdateDeployment{
				MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromInt32(1)),
			}},
		}},
	}
}

func (w *Workers) cachePod() corev1.PodTemplateSpec {
	template, container, workers := section(w.Spec.Template.BuildPod), section(w.Spec.Template.BuildContainer), section(w.Spec.Template.Pod)
	meta := w.Meta("", template.Metadata)
	meta.Annotations["cluster-autoscaler.kubernetes.io/safe-to-evict"] = "true"
	apart := &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{
		Weight: 100, PodAffinityTerm: corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: w.cacheSelector()}},
	}}}}
	volumes := []corev1.Volume{
		{Name: pluginsVolume, VolumeSource: corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}},
		{Name: configVolume, VolumeSource: corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: corev1.LocalObjectReference{Name: w.CacheName()}}}},
	}
	for i := range template.Volumes {
		volumes = append(volumes, extraVolume(&template.Volumes[i]))
	}
	ready := probe(cachePort, nil, strimzi.Probe{PeriodSeconds: 2, FailureThreshold: 3})
	ready.ProbeHandler = corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromInt32(plugins.Port)}}
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: merge(meta.Labels, w.cacheSelector()), Annotations: meta.Annotations}, Spec: corev1.PodSpec{
		Containers: []corev1.Container{{
			Name: "plugins", Image: w.HelperImage, Command: []string{pluginsBinary, "serve", pluginsMount, w.cacheHost()}, Env: container.Env,
			Ports: []corev1.ContainerPort{cachePort.ofContainer()}, ReadinessProbe: ready, Resources: *section(section(w.Build).Resources),
			VolumeMounts: append([]corev1.VolumeMount{
				{Name: pluginsVolume, MountPath: pluginsMount}, {Name: configVolume, MountPath: launch.ConfigDir, ReadOnly: true},
			}, container.VolumeMounts...),
			SecurityContext: containerSecurity(container), TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
		}},
		Volumes: volumes, ServiceAccountName: w.Workers(), AutomountServiceAccountToken: new(false), EnableServiceLinks: new(false),
		SecurityContext: w.podSecurity(cmp.Or(template.SecurityContext, workers.SecurityContext)), Affinity: cmp.Or(template.Affinity, apart),
		ImagePullSecrets: slices.Concat(template.ImagePullSecrets, workers.ImagePullSecrets), Tolerations: slices.Concat(template.Tolerations, workers.Tolerations),
		TopologySpreadConstraints: template.TopologySpreadConstraints, PriorityClassName: template.PriorityClassName, SchedulerName: template.SchedulerName,
		HostAliases: template.HostAliases, DNSPolicy: template.DNSPolicy, DNSConfig: template.DNSConfig, HostUsers: template.HostUsers,
	}}
}
