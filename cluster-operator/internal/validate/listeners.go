package validate

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	internal     = strimzi.ListenerInternal
	clusterIP    = strimzi.ListenerClusterIP
	nodePort     = strimzi.ListenerNodePort
	loadBalancer = strimzi.ListenerLoadBalancer
	ingress      = strimzi.ListenerIngress
	route        = strimzi.ListenerRoute
	tlsRoute     = strimzi.ListenerTLSRoute
)

func listenerPath(i int) string { return fmt.Sprintf("spec.kafka.listeners[%d]", i) }

// listeners repeats the CRD's own rules, since the CRD may be Strimzi's.
func (r *Report) listeners(listeners []strimzi.Listener) {
	if len(listeners) == 0 {
		r.refuse("spec.kafka.listeners", "add a listener")
	}
	for i := range listeners {
		l, path := &listeners[i], listenerPath(i)
		if len(l.Name) > 11 || len(validation.IsDNS1123Label(l.Name)) > 0 || strings.Contains(l.Name, "-") {
			r.refuse(path+".name", "use 1 to 11 lowercase letters or digits")
		}
		if l.Port < 9092 || l.Port > 65535 || l.Port == 9404 || l.Port == 9999 {
			r.refuse(path+".port", "use a port from 9092 to 65535, other than 9404 and 9999")
		}
		for _, other := range listeners[:i] {
			if other.Port == l.Port {
				r.refuse(path+".port", "the listener %s has %d too: give each its own", other.Name, l.Port)
			}
			if other.Name == l.Name {
				r.refuse(path+".name", "another listener is named %s: give each its own name", l.Name)
			}
		}
		r.encryption(path, l)
		r.authentication(path+".authentication", l)
		if r.oneOf(path+".type", l.Type, internal, clusterIP, nodePort, loadBalancer, ingress, route, tlsRoute) {
			r.listenerConfiguration(path+".configuration", l)
		}
	}
}

func (r *Report) encryption(path string, l *strimzi.Listener) {
	switch {
	case l.TLS:
	case l.Authentication != nil && l.Authentication.Type == strimzi.AuthenticationTLS:
		r.refuse(path+".tls", "tls authentication needs tls: true")
	case l.Type == ingress:
		r.refuse(path+".tls", "an ingress listener needs tls: true")
	case l.Type == route:
		r.refuse(path+".tls", "a route listener needs tls: true")
	case l.Configuration.BrokerCertChainAndKey != nil:
		r.refuse(path+".tls", "brokerCertChainAndKey needs tls: true")
	}
}

func (r *Report) listenerConfiguration(path string, l *strimzi.Listener) {
	c := &l.Configuration
	only := func(field string, set bool, types ...string) {
		if set && !slices.Contains(types, l.Type) {
			r.warn(reasonIgnored, path+"."+field, "ignored: it is only for the type %s", strings.Join(types, " or "))
		}
	}
	exposed := []string{clusterIP, nodePort, loadBalancer, ingress, route, tlsRoute}
	only("class", c.Class != "", loadBalancer, ingress)
	only("externalTrafficPolicy", c.ExternalTrafficPolicy != "", nodePort, loadBalancer)
	only("createBootstrapService", c.CreateBootstrapService != nil, loadBalancer)
	only("finalizers", len(c.Finalizers) > 0, loadBalancer)
	only("allocateLoadBalancerNodePorts", c.AllocateLoadBalancerNodePorts != nil, loadBalancer)
	only("useServiceDnsDomain", c.UseServiceDNSDomain, internal, clusterIP)
	only("preferredNodePortAddressType", c.PreferredNodePortAddressType != "", nodePort)
	only("hostTemplate", c.HostTemplate != "", ingress, route, tlsRoute)
	only("parentRefs", len(c.ParentRefs) > 0, tlsRoute)
	only("ipFamilyPolicy", c.IPFamilyPolicy != nil, exposed...)
	only("ipFamilies", len(c.IPFamilies) > 0, exposed...)
	only("publishNotReadyAddresses", c.PublishNotReadyAddresses, exposed...)
	only("perBrokerLabelsTemplate", len(c.PerBrokerLabelsTemplate) > 0, exposed...)
	only("perBrokerAnnotationsTemplate", len(c.PerBrokerAnnotationsTemplate) > 0, exposed...)
	exposure := func(field string, e strimzi.Exposure) {
		only(field+".host", e.Host != "", ingress, route, tlsRoute)
		only(field+".nodePort", e.NodePort != 0, nodePort)
		only(field+".loadBalancerIP", e.LoadBalancerIP != "", loadBalancer)
		only(field+".labels", len(e.Labels) > 0, exposed...)
		only(field+".annotations", len(e.Annotations) > 0, exposed...)
		only(field+".externalIPs", len(e.ExternalIPs) > 0, exposed...)
		r.host(path+"."+field+".host", e.Host)
	}
	exposure("bootstrap", c.Bootstrap.Exposure)
	for i, broker := range c.Brokers {
		field := fmt.Sprintf("brokers[%d]", i)
		exposure(field, broker.Exposure)
		r.host(path+"."+field+".advertisedHost", broker.AdvertisedHost)
		if broker.AdvertisedPort < 0 || broker.AdvertisedPort > 65535 {
			r.refuse(path+"."+field+".advertisedPort", "use a port from 1 to 65535")
		}
		if slices.ContainsFunc(c.Brokers[:i], func(other strimzi.BrokerOverride) bool { return other.Broker == broker.Broker }) {
			r.refuse(path+"."+field+".broker", "broker %d is listed twice: merge the two", broker.Broker)
		}
	}
	for i, name := range c.Bootstrap.AlternativeNames {
		r.host(fmt.Sprintf("%s.bootstrap.alternativeNames[%d]", path, i), strings.TrimPrefix(name, "*."))
	}
	sample := strings.NewReplacer("{nodeId}", "0", "{nodePodName}", "pod")
	r.host(path+".hostTemplate", sample.Replace(c.HostTemplate))
	r.host(path+".advertisedHostTemplate", sample.Replace(c.AdvertisedHostTemplate))
	if c.PreferredNodePortAddressType != "" {
		r.oneOf(path+".preferredNodePortAddressType", string(c.PreferredNodePortAddressType), "ExternalDNS", "ExternalIP", "InternalDNS", "InternalIP", "Hostname")
	}
	if len(c.LoadBalancerSourceRanges) > 0 && l.Type != loadBalancer {
		r.refuse(path+".loadBalancerSourceRanges", "it keeps nobody out of a %s listener: use networkPolicyPeers", l.Type)
	}
	for i, cidr := range c.LoadBalancerSourceRanges {
		if _, err := netip.ParsePrefix(strings.TrimSpace(cidr)); err != nil {
			r.refuse(fmt.Sprintf("%s.loadBalancerSourceRanges[%d]", path, i), "%q is not a range such as 10.0.0.0/8", cidr)
		}
	}
	if needsHosts(l) && c.Bootstrap.Host == "" {
		r.refuse(path+".bootstrap.host", "a listener of the type %s needs a host", l.Type)
	}
	if unnamed := func(p strimzi.ParentReference) bool { return p.Name == "" }; l.Type == tlsRoute && (len(c.ParentRefs) == 0 || slices.ContainsFunc(c.ParentRefs, unnamed)) {
		r.refuse(path+".parentRefs", "give the name of each Gateway that is to lead to the brokers")
	}
}

func needsHosts(l *strimzi.Listener) bool {
	return l.Type == ingress || l.Type == tlsRoute
}

func (r *Report) host(path, host string) {
	if host != "" && net.ParseIP(host) == nil && len(validation.IsDNS1123Subdomain(strings.ToLower(host))) > 0 {
		r.refuse(path, "%q is not a host name or an IP address: give one, with no port or scheme", host)
	}
}

// Cluster checks what depends on the nodes and their ids.
func Cluster(c *render.Cluster) Report {
	var r Report
	for _, n := range c.Nodes() {
		if problems := validation.IsDNS1123Label(n.Name); len(problems) > 0 {
			r.refuse(poolPath(n.Pool.Name)+"metadata.name", "the pod name %s %s: rename the pool or the Kafka", n.Name, problems[0])
			return r
		}
	}
	for i := range c.Kafka.Spec.Kafka.Listeners {
		r.addresses(listenerPath(i)+".configuration", c, &c.Kafka.Spec.Kafka.Listeners[i])
	}
	nodePorts := map[int32]string{}
	for _, service := range c.Services() {
		if problems := validation.IsDNS1035Label(service.Name); len(problems) > 0 {
			r.refuse("metadata.name", "the Service name %s %s: rename the Kafka, the pool or the listener", service.Name, problems[0])
			break
		}
		if port := service.Spec.Ports[0].NodePort; port != 0 && nodePorts[port] != "" {
			r.refuse("spec.kafka.listeners", "%s and %s both ask for the nodePort %d: give each its own", nodePorts[port], service.Name, port)
		} else {
			nodePorts[port] = service.Name
		}
	}
	r.startup(c)
	return r
}

func (r *Report) addresses(path string, c *render.Cluster, l *strimzi.Listener) {
	config, brokers := &l.Configuration, c.Brokers()
	if config.UseServiceDNSDomain && c.DNSDomain == "" {
		r.refuse(path+".useServiceDnsDomain", "the operator cannot tell the cluster's DNS domain: set its KUBERNETES_SERVICE_DNS_DOMAIN")
	}
	for i, override := range config.Brokers {
		if !slices.ContainsFunc(brokers, func(n render.Node) bool { return n.ID == override.Broker }) {
			r.warn(reasonMistake, fmt.Sprintf("%s.brokers[%d]", path, i), "no broker has the id %d: see kubectl get kafkanodepools", override.Broker)
		}
	}
	seen := map[strimzi.Address]int32{}
	for _, n := range brokers {
		hasHost := func(o strimzi.BrokerOverride) bool { return o.Broker == n.ID && o.Host != "" }
		if needsHosts(l) && config.HostTemplate == "" && !slices.ContainsFunc(config.Brokers, hasHost) {
			r.refuse(path+".brokers", "broker %d has no host: add one, or set hostTemplate", n.ID)
		}
		if template := string(config.AdvertisedPortTemplate); template != "" {
			if _, err := render.PortFromTemplate(template, n.ID); err != nil {
				r.refuse(path+".advertisedPortTemplate", "%v", err)
			}
		}
		address, err := c.Advertised(l, n)
		if other, taken := seen[address]; taken && err == nil && !strings.HasPrefix(address.Host, "{") {
			r.refuse(path, "brokers %d and %d would both advertise %s:%d: give each its own host or port", other, n.ID, address.Host, address.Port)
		}
		seen[address] = n.ID
	}
}
