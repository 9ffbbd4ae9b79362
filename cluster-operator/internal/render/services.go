package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const metricsPort = 9404

type port struct {
	name   string
	number int32
}

var (
	controlPlanePort = port{"tcp-ctrlplane", names.ControlPlanePort}
	replicationPort  = port{"tcp-replication", names.ReplicationPort}
)

func listenerPort(l *strimzi.Listener) port {
	switch internal := l.Type == strimzi.ListenerInternal; {
	case internal && l.Name == "plain" && l.Port == 9092:
		return port{"tcp-clients", l.Port}
	case internal && l.Name == "tls" && l.Port == 9093:
		return port{"tcp-clientstls", l.Port}
	}
	return port{"tcp-" + l.Name, l.Port}
}

func (p port) ofService() corev1.ServicePort {
	return corev1.ServicePort{Name: p.name, Protocol: corev1.ProtocolTCP, Port: p.number, TargetPort: intstr.FromInt32(p.number)}
}

func (c *Cluster) selecting(label, value string) map[string]string {
	return merge(Selector(c.Kafka.Name, ""), map[string]string{label: value})
}

// Services returns the two Services of every cluster, and those of its listeners.
func (c *Cluster) Services() []*corev1.Service {
	templates := &c.spec().Template
	bootstrap := c.ownService(c.bootstrapName(nil), section(templates.BootstrapService), replicationPort)
	bootstrap.Labels["strimzi.io/discovery"] = "true"
	bootstrap.Spec.Selector[names.LabelBrokerRole] = "true"
	headless := c.ownService(names.BrokersService(c.Kafka.Name), section(templates.BrokersService), controlPlanePort, replicationPort)
	headless.Spec.ClusterIP, headless.Spec.PublishNotReadyAddresses = corev1.ClusterIPNone, true
	if c.spec().JMXOptions != nil {
		headless.Spec.Ports = append(headless.Spec.Ports, jmxPort.ofService())
	}

	services := []*corev1.Service{bootstrap, headless}
	for i := range c.spec().Listeners {
		l := &c.spec().Listeners[i]
		if l.Type == strimzi.ListenerInternal {
			bootstrap.Spec.Ports = append(bootstrap.Spec.Ports, listenerPort(l).ofService())
			headless.Spec.Ports = append(headless.Spec.Ports, listenerPort(l).ofService())
			continue
		}
		if hasBootstrapService(l) {
			exposure := l.Configuration.Bootstrap.Exposure
			meta := Meta(c.Kafka, c.bootstrapName(l), section(templates.ExternalBootstrapService).Metadata, metadataOf(exposure))
			services = append(services, listenerService(l, meta, exposure, c.selecting(names.LabelBrokerRole, "true")))
		}
		for _, n := range c.Brokers() {
			meta := c.brokerMeta(l, n, c.template(n.Pool).PerPodService)
			services = append(services, listenerService(l, meta, override(l, n).Exposure, c.selecting(LabelPod, n.Name)))
		}
	}
	if c.Ensemble() != nil {
		services = append(services, c.zookeeperServices()...)
	}
	return services
}

func (c *Cluster) ownService(name string, template *strimzi.ServiceTemplate, ports ...port) *corev1.Service {
	service := &corev1.Service{ObjectMeta: Meta(c.Kafka, name, template.Metadata), Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, Selector: Selector(c.Kafka.Name, ""),
		IPFamilyPolicy: template.IPFamilyPolicy, IPFamilies: template.IPFamilies,
	}}
	for _, p := range ports {
		service.Spec.Ports = append(service.Spec.Ports, p.ofService())
	}
	return service
}

func metadataOf(exposure strimzi.Exposure) strimzi.Metadata {
	return strimzi.Metadata{Labels: exposure.Labels, Annotations: exposure.Annotations}
}

func (c *Cluster) brokerMeta(l *strimzi.Listener, n Node, template *strimzi.ObjectTemplate) metav1.ObjectMeta {
	templated := strimzi.Metadata{
		Labels:      n.expandValues(l.Configuration.PerBrokerLabelsTemplate),
		Annotations: n.expandValues(l.Configuration.PerBrokerAnnotationsTemplate),
	}
	return c.poolMeta(n.Pool, c.brokerServiceName(l, n), template.Metadata, templated, metadataOf(override(l, n).Exposure))
}

func listenerService(l *strimzi.Listener, meta metav1.ObjectMeta, exposure strimzi.Exposure, selector map[string]string) *corev1.Service {
	config := &l.Configuration
	service := &corev1.Service{ObjectMeta: meta, Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeClusterIP, Selector: selector, Ports: []corev1.ServicePort{listenerPort(l).ofService()},
		IPFamilyPolicy: config.IPFamilyPolicy, IPFamilies: config.IPFamilies,
		PublishNotReadyAddresses: config.PublishNotReadyAddresses, ExternalIPs: exposure.ExternalIPs,
	}}
	spec := &service.Spec
	switch l.Type {
	case strimzi.ListenerNodePort:
		spec.Type, spec.ExternalTrafficPolicy = corev1.ServiceTypeNodePort, config.ExternalTrafficPolicy
		spec.Ports[0].NodePort = exposure.NodePort
	case strimzi.ListenerLoadBalancer:
		spec.Type, spec.ExternalTrafficPolicy = corev1.ServiceTypeLoadBalancer, config.ExternalTrafficPolicy
		spec.LoadBalancerIP, spec.LoadBalancerSourceRanges = exposure.LoadBalancerIP, config.LoadBalancerSourceRanges
		spec.AllocateLoadBalancerNodePorts = config.AllocateLoadBalancerNodePorts
		if config.Class != "" {
			spec.LoadBalancerClass = &config.Class
		}
		service.Finalizers = config.Finalizers
	}
	return service
}

// Ingresses returns those of the ingress listeners. They need a controller that passes TLS through.
func (c *Cluster) Ingresses() []*networkingv1.Ingress {
	var ingresses []*networkingv1.Ingress
	for i := range c.spec().Listeners {
		l := &c.spec().Listeners[i]
		if l.Type != strimzi.ListenerIngress {
			continue
		}
		exposure := l.Configuration.Bootstrap.Exposure
		meta := Meta(c.Kafka, c.entranceName(l), section(c.spec().Template.ExternalBootstrapIngress).Metadata, metadataOf(exposure))
		ingresses = append(ingresses, ingress(l, meta, exposure.Host, c.bootstrapName(l)))
		for _, n := range c.Brokers() {
			meta := c.brokerMeta(l, n, c.template(n.Pool).PerPodIngress)
			ingresses = append(ingresses, ingress(l, meta, ingressHost(l, n), meta.Name))
		}
	}
	return ingresses
}

func ingress(l *strimzi.Listener, meta metav1.ObjectMeta, host, service string) *networkingv1.Ingress {
	meta.Annotations = merge(map[string]string{
		"ingress.kubernetes.io/ssl-passthrough":        "true",
		"nginx.ingress.kubernetes.io/ssl-passthrough":  "true",
		"nginx.ingress.kubernetes.io/backend-protocol": "HTTPS",
	}, meta.Annotations)
	backend := &networkingv1.IngressServiceBackend{Name: service, Port: networkingv1.ServiceBackendPort{Number: l.Port}}
	paths := []networkingv1.HTTPIngressPath{{
		Path: "/", PathType: new(networkingv1.PathTypePrefix), Backend: networkingv1.IngressBackend{Service: backend},
	}}
	object := &networkingv1.Ingress{ObjectMeta: meta, Spec: networkingv1.IngressSpec{
		TLS: []networkingv1.IngressTLS{{Hosts: []string{host}}},
		Rules: []networkingv1.IngressRule{{
			Host: host, IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{Paths: paths}},
		}},
	}}
	if l.Configuration.Class != "" {
		object.Spec.IngressClassName = &l.Configuration.Class
	}
	return object
}

// NetworkPolicy keeps the internal ports to the nodes and Ballast, and each listener to its peers.
func (c *Cluster) NetworkPolicy() *networkingv1.NetworkPolicy {
	nodes := metav1.LabelSelector{MatchLabels: Selector(c.Kafka.Name, "")}
	ballast := c.ballastPeer()
	insiders := []networkingv1.NetworkPolicyPeer{{PodSelector: &nodes}, ballast}
	policy := &networkingv1.NetworkPolicy{
		ObjectMeta: Meta(c.Kafka, c.Kafka.Name+"-network-policy-kafka"),
		Spec:       networkingv1.NetworkPolicySpec{PodSelector: nodes, PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}},
	}
	allow := func(number int32, from []networkingv1.NetworkPolicyPeer) {
		policy.Spec.Ingress = append(policy.Spec.Ingress, ingressRule(number, from))
	}
	allow(names.ControlPlanePort, insiders)
	if c.Kafka.Spec.KafkaExporter != nil {
		insiders = append(insiders, networkingv1.NetworkPolicyPeer{PodSelector: &metav1.LabelSelector{MatchLabels: c.exporterSelector()}})
	}
	allow(names.ReplicationPort, insiders)
	for _, l := range c.spec().Listeners {
		peers := l.NetworkPolicyPeers
		if l.TLS && len(peers) > 0 {
			// The operator checks by a handshake which certificate is served.
			peers = append(slices.Clone(peers), ballast)
		}
		allow(l.Port, peers)
	}
	for _, p := range c.sidePorts() {
		allow(p.number, nil)
	}
	return policy
}

func (c *Cluster) ballastPeer() networkingv1.NetworkPolicyPeer {
	return networkingv1.NetworkPolicyPeer{
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: c.Namespace}},
		PodSelector:       &metav1.LabelSelector{MatchLabels: map[string]string{"app.kubernetes.io/name": "ballast"}},
	}
}
