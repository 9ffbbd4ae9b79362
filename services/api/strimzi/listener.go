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
)

// Types of authentication.
const (
	AuthenticationTLS   = "tls"
	AuthenticationSCRAM = "scram-sha-512"
)

// Listener is one way for clients to connect.
//
// +kubebuilder:validation:XValidation:rule="self.port >= 9092 && self.port <= 65535 && self.port != 9404 && self.port != 9999",message="use a port from 9092 to 65535, other than 9404 and 9999",fieldPath=".port"
// +kubebuilder:validation:XValidation:rule="self.tls || !has(self.authentication) || self.authentication.type != 'tls'",message="tls authentication needs tls: true",fieldPath=".tls"
// +kubebuilder:validation:XValidation:rule="self.tls || self.type != 'ingress'",message="an ingress listener needs tls: true",fieldPath=".tls"
type Listener struct {
	// +kubebuilder:validation:MaxLength=11
	// +kubebuilder:validation:Pattern=`^[a-z0-9]+$`
	Name string `json:"name"`
	Port int32  `json:"port"`
	// Type is internal, cluster-ip, nodeport, loadbalancer or ingress.
	Type           string          `json:"type"`
	TLS            bool            `json:"tls"`
	Authentication *Authentication `json:"authentication,omitempty"`
	// +optional
	Configuration ListenerConfiguration `json:"configuration,omitzero"`
	// NetworkPolicyPeers may connect; with none, anyone may.
	NetworkPolicyPeers []networkingv1.NetworkPolicyPeer `json:"networkPolicyPeers,omitempty"`
}

// Authentication is how a listener's clients prove who they are.
type Authentication struct {
	// Type is tls or scram-sha-512.
	Type string `json:"type"`
}

// ListenerConfiguration shapes a listener's Services and addresses. Templates may hold {nodeId} and {nodePodName}.
type ListenerConfiguration struct {
	BrokerCertChainAndKey *CertAndKey `json:"brokerCertChainAndKey,omitempty"`
	// Class is the Ingress's or the load balancer's.
	Class                    string                              `json:"class,omitempty"`
	ExternalTrafficPolicy    corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`
	LoadBalancerSourceRanges []string                            `json:"loadBalancerSourceRanges,omitempty"`
	// +optional
	Bootstrap                     BootstrapOverride      `json:"bootstrap,omitzero"`
	Brokers                       []BrokerOverride       `json:"brokers,omitempty"`
	IPFamilyPolicy                *corev1.IPFamilyPolicy `json:"ipFamilyPolicy,omitempty"`
	IPFamilies                    []corev1.IPFamily      `json:"ipFamilies,omitempty"`
	CreateBootstrapService        *bool                  `json:"createBootstrapService,omitempty"`
	Finalizers                    []string               `json:"finalizers,omitempty"`
	UseServiceDNSDomain           bool                   `json:"useServiceDnsDomain,omitempty"`
	MaxConnections                *int32                 `json:"maxConnections,omitempty"`
	MaxConnectionCreationRate     *int32                 `json:"maxConnectionCreationRate,omitempty"`
	PreferredNodePortAddressType  corev1.NodeAddressType `json:"preferredNodePortAddressType,omitempty"`
	PublishNotReadyAddresses      bool                   `json:"publishNotReadyAddresses,omitempty"`
	PerBrokerAnnotationsTemplate  map[string]string      `json:"perBrokerAnnotationsTemplate,omitempty"`
	PerBrokerLabelsTemplate       map[string]string      `json:"perBrokerLabelsTemplate,omitempty"`
	HostTemplate                  string                 `json:"hostTemplate,omitempty"`
	AdvertisedHostTemplate        string                 `json:"advertisedHostTemplate,omitempty"`
	AdvertisedPortTemplate        Text                   `json:"advertisedPortTemplate,omitempty"`
	AllocateLoadBalancerNodePorts *bool                  `json:"allocateLoadBalancerNodePorts,omitempty"`
}

// CertAndKey names the user's own certificate chain and key in a Secret.
type CertAndKey struct {
	SecretName  string `json:"secretName"`
	Certificate string `json:"certificate"`
	Key         string `json:"key"`
}

// Exposure is what can be set on a listener's Service or Ingress.
type Exposure struct {
	Host           string            `json:"host,omitempty"`
	NodePort       int32             `json:"nodePort,omitempty"`
	LoadBalancerIP string            `json:"loadBalancerIP,omitempty"`
	Annotations    map[string]string `json:"annotations,omitempty"`
	Labels         map[string]string `json:"labels,omitempty"`
	ExternalIPs    []string          `json:"externalIPs,omitempty"`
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

	Broker         int32  `json:"broker"`
	AdvertisedHost string `json:"advertisedHost,omitempty"`
	AdvertisedPort int32  `json:"advertisedPort,omitempty"`
}

// ListenerStatus tells clients where to connect and what to trust.
type ListenerStatus struct {
	Name             string    `json:"name"`
	Addresses        []Address `json:"addresses,omitempty"`
	BootstrapServers string    `json:"bootstrapServers,omitempty"`
	Certificates     []string  `json:"certificates,omitempty"`
}

// Address is a host and a port.
type Address struct {
	Host string `json:"host"`
	Port int32  `json:"port"`
}
