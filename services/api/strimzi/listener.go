package strimzi

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
)

// Types of listener.
const (
	ListenerInternal     = "internal"
	ListenerClusterIP    = "cluster-ip"
	ListenerNodePort     = "nodeport"
	ListenerLoadBalancer = "loadbalancer"
	ListenerIngress      = "ingress"
	ListenerRoute        = "route"
	ListenerTLSRoute     = "tlsroute"
)

// Listener is one way for clients to connect.
//
// +kubebuilder:validation:XValidation:rule="self.port >= 9092 && self.port <= 65535 && self.port != 9404 && self.port != 9999",message="use a port from 9092 to 65535, other than 9404 and 9999",fieldPath=".port"
// +kubebuilder:validation:XValidation:rule="self.tls || !has(self.authentication) || self.authentication.type != 'tls'",message="tls authentication needs tls: true",fieldPath=".tls"
// +kubebuilder:validation:XValidation:rule="self.tls || self.type != 'ingress'",message="an ingress listener needs tls: true",fieldPath=".tls"
type Listener struct {
	// Name is unique in the cluster, and is part of the names of the listener's Services.
	// +kubebuilder:validation:MaxLength=11
	// +kubebuilder:validation:Pattern=`^[a-z0-9]+$`
	Name string `json:"name"`
	// Port is unique in the cluster: 9092 or above, other than 9404 and 9999.
	Port int32 `json:"port"`
	// Type is internal, cluster-ip, nodeport, loadbalancer, ingress, route or tlsroute.
	Type string `json:"type"`
	// TLS encrypts the connections.
	TLS bool `json:"tls"`
	// Authentication is how clients prove who they are. Without it they are ANONYMOUS.
	Authentication *Authentication `json:"authentication,omitempty"`
	// Configuration shapes the listener's Services and addresses. Its templates may hold {nodeId} and {nodePodName}.
	// +optional
	Configuration ListenerConfiguration `json:"configuration,omitzero"`
	// NetworkPolicyPeers may connect; with none, anyone may.
	NetworkPolicyPeers []networkingv1.NetworkPolicyPeer `json:"networkPolicyPeers,omitempty"`
}

// ListenerConfiguration shapes a listener's Services and addresses. Templates may hold {nodeId} and {nodePodName}.
type ListenerConfiguration struct {
	// BrokerCertChainAndKey is your own certificate, in place of the one from the cluster CA.
	BrokerCertChainAndKey *CertAndKey `json:"brokerCertChainAndKey,omitempty"`
	// Class is the Ingress's or the load balancer's.
	Class string `json:"class,omitempty"`
	// ExternalTrafficPolicy is Cluster or Local, for nodeport and loadbalancer.
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`
	// LoadBalancerSourceRanges are the CIDR ranges that may reach a load balancer.
	LoadBalancerSourceRanges []string `json:"loadBalancerSourceRanges,omitempty"`
	// Bootstrap configures the address at which clients first connect.
	// +optional
	Bootstrap BootstrapOverride `json:"bootstrap,omitzero"`
	// Brokers configure the addresses of single brokers.
	Brokers []BrokerOverride `json:"brokers,omitempty"`
	// IPFamilyPolicy is SingleStack, PreferDualStack or RequireDualStack, as in a Service.
	IPFamilyPolicy *corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`
	// IPFamilies are IPv4, IPv6 or both, as in a Service.
	IPFamilies []corev1.IPFamily `json:"ipFamilies,omitempty"`
	// CreateBootstrapService is true by default; false saves a loadbalancer listener one load balancer.
	CreateBootstrapService *bool `json:"createBootstrapService,omitempty"`
	// Finalizers are added to the Services of a loadbalancer listener.
	Finalizers []string `json:"finalizers,omitempty"`
	// UseServiceDNSDomain advertises names that end in the DNS domain, such as .svc.cluster.local.
	UseServiceDNSDomain bool `json:"useServiceDnsDomain,omitempty"`
	// MaxConnections is the most that each broker holds on this listener.
	MaxConnections *int32 `json:"maxConnections,omitempty"`
	// MaxConnectionCreationRate is the most new connections a second, for each broker.
	MaxConnectionCreationRate *int32 `json:"maxConnectionCreationRate,omitempty"`
	// PreferredNodePortAddressType picks the node's address to advertise: ExternalDNS, ExternalIP, InternalDNS, InternalIP or Hostname.
	PreferredNodePortAddressType corev1.NodeAddressType `json:"preferredNodePortAddressType,omitempty"`
	// PublishNotReadyAddresses has the Services lead to pods that are not Ready too.
	PublishNotReadyAddresses bool `json:"publishNotReadyAddresses,omitempty"`
	// PerBrokerAnnotationsTemplate is added to each broker's Service or Ingress.
	PerBrokerAnnotationsTemplate map[string]string `json:"perBrokerAnnotationsTemplate,omitempty"`
	// PerBrokerLabelsTemplate is added to each broker's Service or Ingress.
	PerBrokerLabelsTemplate map[string]string `json:"perBrokerLabelsTemplate,omitempty"`
	// HostTemplate gives each broker's Ingress or route its host, such as b{nodeId}.example.com.
	HostTemplate string `json:"hostTemplate,omitempty"`
	// AdvertisedHostTemplate is the host that each broker tells clients.
	AdvertisedHostTemplate string `json:"advertisedHostTemplate,omitempty"`
	// AdvertisedPortTemplate is the port that each broker tells clients, such as 9000 + {nodeId}.
	AdvertisedPortTemplate Text `json:"advertisedPortTemplate,omitempty"`
	// AllocateLoadBalancerNodePorts is true by default, as in a Service.
	AllocateLoadBalancerNodePorts *bool `json:"allocateLoadBalancerNodePorts,omitempty"`
	// ParentRefs name the Gateways of a tlsroute listener.
	ParentRefs []ParentReference `json:"parentRefs,omitempty"`
}

// ParentReference is as in a TLSRoute.
type ParentReference struct {
	// Name is the Gateway's.
	// +optional
	Name string `json:"name"`
	// Namespace is the Kafka's by default.
	Namespace string `json:"namespace,omitempty"`
	// SectionName picks one of the Gateway's listeners.
	SectionName string `json:"sectionName,omitempty"`
	// Port picks those with this port.
	Port int32 `json:"port,omitempty"`
	// Kind is Gateway by default.
	Kind string `json:"kind,omitempty"`
	// Group is gateway.networking.k8s.io by default.
	Group *string `json:"group,omitempty"`
}

// CertAndKey names the user's own certificate chain and key in a Secret.
type CertAndKey struct {
	// SecretName is that of a Secret in the same namespace.
	SecretName string `json:"secretName"`
	// Certificate is the Secret's key that holds the chain, as PEM.
	Certificate string `json:"certificate"`
	// Key is the Secret's key that holds the private key, as PEM.
	Key string `json:"key"`
}

// Exposure is what can be set on a listener's Service or Ingress.
type Exposure struct {
	// Host is the Ingress's or the route's.
	Host string `json:"host,omitempty"`
	// NodePort fixes the port of a nodeport listener.
	NodePort int32 `json:"nodePort,omitempty"`
	// LoadBalancerIP asks the cloud for this address.
	LoadBalancerIP string `json:"loadBalancerIP,omitempty"`
	// Annotations are added to the object.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels are added to the object.
	Labels map[string]string `json:"labels,omitempty"`
	// ExternalIPs are set on the Service.
	ExternalIPs []string `json:"externalIPs,omitempty"`
}

// BootstrapOverride configures a listener's bootstrap address.
type BootstrapOverride struct {
	Exposure `json:",inline"`

	// AlternativeNames are added to the brokers' certificates.
	AlternativeNames []string `json:"alternativeNames,omitempty"`
}

// BrokerOverride configures one broker's address.
type BrokerOverride struct {
	Exposure `json:",inline"`

	// Broker is the node id.
	Broker int32 `json:"broker"`
	// AdvertisedHost is the host that this broker tells clients.
	AdvertisedHost string `json:"advertisedHost,omitempty"`
	// AdvertisedPort is the port that this broker tells clients.
	AdvertisedPort int32 `json:"advertisedPort,omitempty"`
}

// ListenerStatus tells clients where to connect and what to trust.
type ListenerStatus struct {
	// Name is the listener's.
	Name string `json:"name"`
	// Addresses are where clients first connect.
	Addresses []Address `json:"addresses,omitempty"`
	// BootstrapServers is the value for a client's bootstrap.servers.
	BootstrapServers string `json:"bootstrapServers,omitempty"`
	// Certificates are those that clients should trust, as PEM.
	Certificates []string `json:"certificates,omitempty"`
}

// Address is a host and a port.
type Address struct {
	// Host is a DNS name or an IP address.
	Host string `json:"host"`
	// Port is a TCP port.
	Port int32 `json:"port"`
}
