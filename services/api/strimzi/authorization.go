package strimzi

// Types of authorization.
const (
	AuthorizationSimple   = "simple"
	AuthorizationCustom   = "custom"
	AuthorizationKeycloak = "keycloak"
	AuthorizationOPA      = "opa"
)

// Authorization says what decides whether a client may do something.
type Authorization struct {
	// Type is simple, for Kafka's own ACLs, or custom, keycloak or opa.
	Type string `json:"type"`
	// SuperUsers are names as Kafka sees them, such as CN=admin.
	SuperUsers []string `json:"superUsers,omitempty"`

	// AuthorizerClass is, for custom, a class on the nodes' class path.
	AuthorizerClass string `json:"authorizerClass,omitempty"`
	// SupportsAdminAPI says, for custom, that the class keeps Kafka's ACLs, so that KafkaUsers may have some.
	SupportsAdminAPI bool `json:"supportsAdminApi,omitempty"`

	// TLSTrustedCertificates are, for keycloak and opa, the server's CAs.
	TLSTrustedCertificates []TrustedCertificate `json:"tlsTrustedCertificates,omitempty"`
	// EnableMetrics adds, for keycloak and opa, metrics about the calls to the server.
	EnableMetrics bool `json:"enableMetrics,omitempty"`

	KeycloakAuthorization `json:",inline"`
	OPAAuthorization      `json:",inline"`
}

// LacksACLs reports whether this names an authorizer that does not answer Kafka's calls for ACLs.
func (a *Authorization) LacksACLs() bool {
	return a != nil && (a.Type == AuthorizationOPA || a.Type == AuthorizationCustom && !a.SupportsAdminAPI || a.Type == AuthorizationKeycloak && !a.DelegateToKafkaACLs)
}

// KeycloakAuthorization has the fields of the type keycloak.
type KeycloakAuthorization struct {
	// TokenEndpointURI is where Keycloak is asked for a token's grants.
	TokenEndpointURI string `json:"tokenEndpointUri,omitempty"`
	// ClientID is that of the Keycloak client which holds the permissions.
	ClientID string `json:"clientId,omitempty"`
	// DelegateToKafkaACLs lets Kafka's own ACLs allow what Keycloak does not.
	DelegateToKafkaACLs bool `json:"delegateToKafkaAcls,omitempty"`
	// GrantsRefreshPeriodSeconds is 60 by default, and 0 for never.
	GrantsRefreshPeriodSeconds *int32 `json:"grantsRefreshPeriodSeconds,omitempty"`
	// GrantsRefreshPoolSize is the number of threads for that: 5 by default.
	GrantsRefreshPoolSize int32 `json:"grantsRefreshPoolSize,omitempty"`
	// GrantsMaxIdleTimeSeconds is how long unused grants are kept: 300 by default.
	GrantsMaxIdleTimeSeconds int32 `json:"grantsMaxIdleTimeSeconds,omitempty"`
	// GrantsGCPeriodSeconds is how often those are dropped: 300 by default.
	GrantsGCPeriodSeconds int32 `json:"grantsGcPeriodSeconds,omitempty"`
	// GrantsAlwaysLatest asks Keycloak anew for each session.
	GrantsAlwaysLatest bool `json:"grantsAlwaysLatest,omitempty"`
	// DisableTLSHostnameVerification accepts a certificate for any name.
	DisableTLSHostnameVerification bool `json:"disableTlsHostnameVerification,omitempty"`
	// ConnectTimeoutSeconds is 60 by default.
	ConnectTimeoutSeconds int32 `json:"connectTimeoutSeconds,omitempty"`
	// ReadTimeoutSeconds is 60 by default.
	ReadTimeoutSeconds int32 `json:"readTimeoutSeconds,omitempty"`
	// HTTPRetries is 0 by default.
	HTTPRetries int32 `json:"httpRetries,omitempty"`
	// IncludeAcceptHeader is true by default.
	IncludeAcceptHeader *bool `json:"includeAcceptHeader,omitempty"`
}

// OPAAuthorization has the fields of the type opa.
type OPAAuthorization struct {
	// URL is that of the Open Policy Agent's rule.
	URL string `json:"url,omitempty"`
	// AllowOnError allows everything while the agent cannot be asked.
	AllowOnError bool `json:"allowOnError,omitempty"`
	// InitialCacheCapacity is 5,000 decisions by default.
	InitialCacheCapacity *int32 `json:"initialCacheCapacity,omitempty"`
	// MaximumCacheSize is 50,000 by default.
	MaximumCacheSize *int32 `json:"maximumCacheSize,omitempty"`
	// ExpireAfterMs is how long a decision is kept: an hour by default.
	ExpireAfterMs *int64 `json:"expireAfterMs,omitempty"`
}
