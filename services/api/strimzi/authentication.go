package strimzi

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

// Types of authentication.
const (
	AuthenticationTLS    = "tls"
	AuthenticationSCRAM  = "scram-sha-512"
	AuthenticationOAuth  = "oauth"
	AuthenticationCustom = "custom"
)

// Authentication is how a listener's clients prove who they are.
type Authentication struct {
	// Type is tls, scram-sha-512, oauth or custom.
	Type string `json:"type"`

	CustomAuthentication `json:",inline"`
	OAuthAuthentication  `json:",inline"`
}

// CustomAuthentication has the fields of the type custom.
type CustomAuthentication struct {
	// SASL says, for custom, that the listener uses SASL.
	SASL bool `json:"sasl,omitempty"`
	// ListenerConfig holds, for custom, Kafka's settings for this listener, without listener.name.NAME. before them.
	ListenerConfig map[string]apiextensionsv1.JSON `json:"listenerConfig,omitempty"`
	// Secrets are mounted, for custom, at /opt/kafka/custom-authn-secrets/custom-listener-NAME-PORT/SECRET.
	Secrets []SecretKey `json:"secrets,omitempty"`
}

// OAuthAuthentication has the fields of the type oauth.
type OAuthAuthentication struct {
	OAuthConnection `json:",inline"`

	// JWKSEndpointURI has the keys with which brokers check a token themselves.
	JWKSEndpointURI string `json:"jwksEndpointUri,omitempty"`
	// JWKSRefreshSeconds is how often the keys are read: 300 by default.
	JWKSRefreshSeconds int32 `json:"jwksRefreshSeconds,omitempty"`
	// JWKSExpirySeconds is how long they are trusted: 360 by default, and at least 60 more than the refresh.
	JWKSExpirySeconds int32 `json:"jwksExpirySeconds,omitempty"`
	// JWKSMinRefreshPauseSeconds is the least time between two reads for an unknown key: 1 by default.
	JWKSMinRefreshPauseSeconds *int32 `json:"jwksMinRefreshPauseSeconds,omitempty"`
	// JWKSIgnoreKeyUse also takes keys that are not marked for signing.
	JWKSIgnoreKeyUse bool `json:"jwksIgnoreKeyUse,omitempty"`
	// IntrospectionEndpointURI is asked about each token, in place of the keys.
	IntrospectionEndpointURI string `json:"introspectionEndpointUri,omitempty"`
	// UserInfoEndpointURI is asked for the user's name, if introspection gives none.
	UserInfoEndpointURI string `json:"userInfoEndpointUri,omitempty"`
	// ClientID is the brokers' at the provider, and the audience that checkAudience demands.
	ClientID string `json:"clientId,omitempty"`
	// ClientSecret goes with it.
	ClientSecret *SecretKey `json:"clientSecret,omitempty"`
	// ServerBearerTokenLocation is a file with the token that brokers show to the provider.
	ServerBearerTokenLocation string `json:"serverBearerTokenLocation,omitempty"`

	// ValidIssuerURI is what a token's iss must be.
	ValidIssuerURI string `json:"validIssuerUri,omitempty"`
	// CheckIssuer is true by default.
	CheckIssuer *bool `json:"checkIssuer,omitempty"`
	// CheckAudience demands clientId among a token's aud.
	CheckAudience bool `json:"checkAudience,omitempty"`
	// CheckAccessTokenType is true by default, and demands the typ Bearer.
	CheckAccessTokenType *bool `json:"checkAccessTokenType,omitempty"`
	// ValidTokenType is the token_type that introspection must answer.
	ValidTokenType string `json:"validTokenType,omitempty"`
	// AccessTokenIsJWT is true by default.
	AccessTokenIsJWT *bool `json:"accessTokenIsJwt,omitempty"`
	// CustomClaimCheck is a JsonPath filter that a token must pass.
	CustomClaimCheck string `json:"customClaimCheck,omitempty"`

	// UserNameClaim holds the user's name: sub by default.
	UserNameClaim string `json:"userNameClaim,omitempty"`
	// UserNamePrefix is put before that name.
	UserNamePrefix string `json:"userNamePrefix,omitempty"`
	// FallbackUserNameClaim is for a token without the first.
	FallbackUserNameClaim string `json:"fallbackUserNameClaim,omitempty"`
	// FallbackUserNamePrefix is put before that name.
	FallbackUserNamePrefix string `json:"fallbackUserNamePrefix,omitempty"`
	// GroupsClaim is a JsonPath to the user's groups, for a custom authorizer.
	GroupsClaim string `json:"groupsClaim,omitempty"`
	// GroupsClaimDelimiter splits groups that are one string: a comma by default.
	GroupsClaimDelimiter string `json:"groupsClaimDelimiter,omitempty"`

	// EnableOAuthBearer is true by default.
	EnableOAuthBearer *bool `json:"enableOauthBearer,omitempty"`
	// EnablePlain lets clients use SASL PLAIN, with a client id and its secret or with a token as the password.
	EnablePlain bool `json:"enablePlain,omitempty"`
	// TokenEndpointURI is where brokers exchange such a secret for a token.
	TokenEndpointURI string `json:"tokenEndpointUri,omitempty"`
	// ClientScope is asked for in that exchange.
	ClientScope string `json:"clientScope,omitempty"`
	// ClientAudience is asked for in that exchange.
	ClientAudience string `json:"clientAudience,omitempty"`
	// ClientGrantType is client_credentials by default.
	ClientGrantType string `json:"clientGrantType,omitempty"`
	// MaxSecondsWithoutReauthentication ends a session after this long, or when its token expires.
	MaxSecondsWithoutReauthentication int32 `json:"maxSecondsWithoutReauthentication,omitempty"`
	// FailFast keeps a broker from starting while it cannot read the keys. It is false by default, and true in Strimzi.
	FailFast bool `json:"failFast,omitempty"`
	// EnableECDSA does nothing, since such keys always work.
	EnableECDSA bool `json:"enableECDSA,omitempty"`
}
