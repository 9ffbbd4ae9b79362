package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Strimzi leaves this one listener's name out of some of its objects' names.
func legacy(l *strimzi.Listener) bool { return l.Name == "external" && l.Port == 9094 }

func (c *Cluster) bootstrapName(l *strimzi.Listener) string {
	if l == nil || l.Type == strimzi.ListenerInternal {
		return c.name() + "-bootstrap"
	}
	return c.name() + "-" + l.Name + "-bootstrap"
}

func (c *Cluster) brokerServiceName(l *strimzi.Listener, n Node) string {
	if legacy(l) {
		return n.Name
	}
	return fmt.Sprintf("%s-%s-%d", c.podSetName(n.Pool), l.Name, n.ID)
}

func (c *Cluster) serviceHost(service string) string {
	return service + "." + c.Kafka.Namespace + ".svc"
}

func (c *Cluster) withDomain(l *strimzi.Listener, host string) string {
	if l.Configuration.UseServiceDNSDomain {
		return host + "." + c.DNSDomain
	}
	return host
}

func override(l *strimzi.Listener, n Node) strimzi.BrokerOverride {
	for _, broker := range l.Configuration.Brokers {
		if broker.Broker == n.ID {
			return broker
		}
	}
	return strimzi.BrokerOverride{}
}

func ingressHost(l *strimzi.Listener, n Node) string {
	return cmp.Or(override(l, n).Host, n.expand(l.Configuration.HostTemplate))
}

func hasBootstrapService(l *strimzi.Listener) bool {
	create := l.Configuration.CreateBootstrapService
	return l.Type != strimzi.ListenerLoadBalancer || create == nil || *create
}

func balancerHost(service *corev1.Service) string {
	if service == nil || len(service.Status.LoadBalancer.Ingress) == 0 {
		return ""
	}
	return cmp.Or(service.Status.LoadBalancer.Ingress[0].Hostname, service.Status.LoadBalancer.Ingress[0].IP)
}

func nodePort(service *corev1.Service) int32 {
	if service == nil || len(service.Spec.Ports) == 0 {
		return 0
	}
	return service.Spec.Ports[0].NodePort
}

// NodeAddresses is a Kubernetes node's launch.Placement.NodeAddresses.
func NodeAddresses(node *corev1.Node) string {
	addresses := make([]string, len(node.Status.Addresses))
	for i, address := range node.Status.Addresses {
		addresses[i] = string(address.Type) + "=" + address.Address
	}
	return strings.Join(addresses, ",")
}

// Advertised is where a broker tells a listener's clients to find it. For a nodeport listener the host may be a
// launch.NodeAddress. The error says what Kubernetes has not assigned yet.
func (c *Cluster) Advertised(l *strimzi.Listener, n Node) (strimzi.Address, error) {
	service := c.brokerServiceName(l, n)
	address := strimzi.Address{Port: l.Port}
	switch l.Type {
	case strimzi.ListenerInternal:
		address.Host = c.withDomain(l, c.host(n))
	case strimzi.ListenerClusterIP:
		address.Host = c.withDomain(l, c.serviceHost(service))
	case strimzi.ListenerNodePort:
		address.Host = launch.NodeAddress(string(l.Configuration.PreferredNodePortAddressType))
		address.Port = cmp.Or(override(l, n).NodePort, nodePort(c.Assigned[service]))
	case strimzi.ListenerLoadBalancer:
		address.Host = balancerHost(c.Assigned[service])
	case strimzi.ListenerIngress, strimzi.ListenerRoute, strimzi.ListenerTLSRoute:
		address = strimzi.Address{Host: c.brokerHost(l, n), Port: 443}
	}
	address.Host = cmp.Or(override(l, n).AdvertisedHost, n.expand(l.Configuration.AdvertisedHostTemplate), address.Host)
	if template := string(l.Configuration.AdvertisedPortTemplate); template != "" {
		var err error
		if address.Port, err = PortFromTemplate(template, n.ID); err != nil {
			return address, err
		}
	}
	address.Port = cmp.Or(override(l, n).AdvertisedPort, address.Port)
	if address.Host == "" && l.Type == strimzi.ListenerRoute {
		return address, fmt.Errorf("the Route %s has not been given its host yet", service)
	}
	if address.Host == "" || address.Port == 0 {
		return address, fmt.Errorf("the Service %s has not been given its address yet", service)
	}
	return address, nil
}

// PortFromTemplate works out a sum of products of numbers and {nodeId}, such as "9000 + {nodeId} * 10".
func PortFromTemplate(template string, id int32) (int32, error) {
	var sum int64
	for term := range strings.SplitSeq(strings.ReplaceAll(Node{ID: id}.expand(template), "-", "+-1*"), "+") {
		product := int64(1)
		for factor := range strings.SplitSeq(term, "*") {
			n, err := strconv.ParseInt(strings.TrimSpace(factor), 10, 32)
			if product *= n; err != nil || max(product, -product) > 1<<31 {
				return 0, fmt.Errorf("%q is not a sum of numbers and {nodeId}, such as 9000 + {nodeId}", template)
			}
		}
		sum += product
	}
	if sum < 1 || sum > 65535 {
		return 0, fmt.Errorf("%q gives node %d the port %d: keep it from 1 to 65535", template, id, sum)
	}
	return int32(sum), nil
}

// Bootstrap lists where a listener's clients first connect; it is empty until Kubernetes has assigned that.
// nodeAddresses holds each scheduled pod's AnnotationNodeAddresses.
func (c *Cluster) Bootstrap(l *strimzi.Listener, nodeAddresses map[string]string) []strimzi.Address {
	var addresses []strimzi.Address
	add := func(host string, port int32) {
		if address := (strimzi.Address{Host: host, Port: port}); host != "" && port != 0 && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	service := c.bootstrapName(l)
	switch {
	case passesBySNI(l):
		add(c.bootstrapHost(l), 443)
	case l.Type == strimzi.ListenerNodePort:
		for _, n := range c.Brokers() {
			host := launch.PickAddress(nodeAddresses[n.Name], string(l.Configuration.PreferredNodePortAddressType))
			add(cmp.Or(override(l, n).AdvertisedHost, n.expand(l.Configuration.AdvertisedHostTemplate), host), nodePort(c.Assigned[service]))
		}
	case !hasBootstrapService(l):
		for _, n := range c.Brokers() {
			if address, err := c.Advertised(l, n); err == nil {
				add(address.Host, address.Port)
			}
		}
	case l.Type == strimzi.ListenerLoadBalancer:
		add(balancerHost(c.Assigned[service]), l.Port)
	default:
		add(c.withDomain(l, c.serviceHost(service)), l.Port)
	}
	return addresses
}

// SANs lists, sorted, the DNS names and IP addresses that a node's certificate must hold.
func (c *Cluster) SANs(n Node) []string {
	var sans []string
	inCluster := func(host string) {
		sans = append(sans, host)
		if c.DNSDomain != "" {
			sans = append(sans, host+"."+c.DNSDomain)
		}
	}
	service := func(name string) {
		sans = append(sans, name, name+"."+c.Kafka.Namespace)
		inCluster(c.serviceHost(name))
	}
	inCluster(c.host(n))
	if n.Pool.IsEnsemble() {
		if service(c.zookeeperClientService()); c.Takeover != nil {
			sans = append(sans, c.memberNames(n, c.zookeeperClientService(), names.ZooKeeperNodesService(c.Kafka.Name))...)
		}
		return slices.Sorted(slices.Values(sans))
	}
	service(names.BrokersService(c.Kafka.Name))
	service(c.bootstrapName(nil))
	for i := range c.spec().Listeners {
		l := &c.spec().Listeners[i]
		if !n.Broker || !l.TLS {
			continue
		}
		sans = append(sans, l.Configuration.Bootstrap.AlternativeNames...)
		sans = append(sans, c.bootstrapHost(l), c.brokerHost(l, n))
		if address, err := c.Advertised(l, n); err == nil && !strings.HasPrefix(address.Host, "{") {
			sans = append(sans, address.Host)
		}
		switch l.Type {
		case strimzi.ListenerClusterIP:
			service(c.bootstrapName(l))
			service(c.brokerServiceName(l, n))
		case strimzi.ListenerLoadBalancer:
			sans = append(sans, balancerHost(c.Assigned[c.bootstrapName(l)]), balancerHost(c.Assigned[c.brokerServiceName(l, n)]))
		}
	}
	slices.Sort(sans)
	return slices.DeleteFunc(slices.Compact(sans), func(name string) bool { return name == "" })
}
