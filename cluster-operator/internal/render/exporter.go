package render

import (
	"cmp"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	exporterComponent = "kafka-exporter"
	exporterCerts     = "/etc/ballast/certs"
	// exporterSeeds is how many brokers the exporter is told of. It learns the others from them.
	exporterSeeds = 3
)

func (c *Cluster) exporterSelector() map[string]string {
	return merge(Selector(c.Kafka.Name, ""), map[string]string{"strimzi.io/name": c.Kafka.Name + "-" + exporterComponent})
}

// Exporters has the Deployment that serves consumer lag, if the spec asks for it.
func (c *Cluster) Exporters() []*appsv1.Deployment {
	spec := c.Kafka.Spec.KafkaExporter
	if spec == nil {
		return nil
	}
	meta := func(extra strimzi.Metadata) metav1.ObjectMeta {
		meta := Meta(c.Kafka, c.Kafka.Name+"-"+exporterComponent, extra)
		meta.Labels = merge(meta.Labels, c.exporterSelector(), map[string]string{names.LabelComponent: exporterComponent, "app.kubernetes.io/name": exporterComponent})
		return meta
	}
	template := section(spec.Template.Pod)
	podMeta := meta(template.Metadata)
	return []*appsv1.Deployment{{ObjectMeta: meta(section(spec.Template.Deployment).Metadata), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(1)), Selector: &metav1.LabelSelector{MatchLabels: c.exporterSelector()},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: podMeta.Labels, Annotations: podMeta.Annotations}, Spec: corev1.PodSpec{
			Containers: []corev1.Container{c.exporterContainer(spec)},
			Volumes:    []corev1.Volume{{Name: "certs", VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: names.OperatorCerts(c.Kafka.Name)}}}},

			ServiceAccountName: c.name(), AutomountServiceAccountToken: new(false), EnableServiceLinks: cmp.Or(template.EnableServiceLinks, new(false)),
			SecurityContext: c.podSecurity(template.SecurityContext), TerminationGracePeriodSeconds: template.TerminationGracePeriodSeconds,
			ImagePullSecrets: append(template.ImagePullSecrets, section(c.spec().Template.Pod).ImagePullSecrets...),
			Affinity:         template.Affinity, Tolerations: template.Tolerations, TopologySpreadConstraints: template.TopologySpreadConstraints,
			PriorityClassName: template.PriorityClassName, SchedulerName: template.SchedulerName,
			HostAliases: template.HostAliases, DNSPolicy: template.DNSPolicy, DNSConfig: template.DNSConfig, HostUsers: template.HostUsers,
		}},
	}}}
}

func (c *Cluster) exporterContainer(spec *strimzi.KafkaExporter) corev1.Container {
	var seeds []string
	for _, n := range c.Brokers()[:min(len(c.Brokers()), exporterSeeds)] {
		seeds = append(seeds, n.Name)
	}
	// The kubelet would take $(NAME) in an argument for a variable.
	plain := strings.NewReplacer("$", "$$").Replace
	template, metrics := section(spec.Template.Container), port{"tcp-prometheus", metricsPort}
	return corev1.Container{
		Name: c.Kafka.Name + "-" + exporterComponent, Image: c.HelperImage, Env: template.Env, Resources: *section(spec.Resources),
		Command: []string{
			"/ballast-lag", "-namespace=" + c.Kafka.Namespace, "-cluster=" + c.Kafka.Name, "-certs=" + exporterCerts, "-brokers=" + strings.Join(seeds, ","),
			"-topics=" + plain(spec.TopicRegex), "-exclude-topics=" + plain(spec.TopicExcludeRegex),
			"-groups=" + plain(spec.GroupRegex), "-exclude-groups=" + plain(spec.GroupExcludeRegex),
			"-show-all-offsets=" + strconv.FormatBool(ptr.Deref(spec.ShowAllOffsets, true)),
		},
		Ports:           []corev1.ContainerPort{metrics.ofContainer()},
		VolumeMounts:    []corev1.VolumeMount{{Name: "certs", MountPath: exporterCerts, ReadOnly: true}},
		ReadinessProbe:  probe(metrics, nil, strimzi.Probe{PeriodSeconds: 5, FailureThreshold: 3}),
		SecurityContext: containerSecurity(template), TerminationMessagePolicy: corev1.TerminationMessageFallbackToLogsOnError,
	}
}
