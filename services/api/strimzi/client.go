package strimzi

import apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

// Client says how Kafka Connect reaches one Kafka cluster.
type Client struct {
	// BootstrapServers are HOST:PORT pairs, separated by commas.
	BootstrapServers string `json:"bootstrapServers,omitempty"`
	// TLS, even empty, turns on encryption.
	TLS *ClientTLS `json:"tls,omitempty"`
	// Authentication says how to log in.
	Authentication *ClientAuthentication `json:"authentication,omitempty"`
	// Config holds further settings.
	Config map[string]apiextensionsv1.JSON `json:"config,omitempty"`
}

// ClientTLS says whom to trust.
type ClientTLS struct {
	// TrustedCertificates take the place of Java's own list of CAs.
	TrustedCertificates []TrustedCertificate `json:"trustedCertificates,omitempty"`
}

// TrustedCertificate names PEM certificates in a Secret.
type TrustedCertificate struct {
	// SecretName is that of a Secret in the same namespace.
	SecretName string `json:"secretName"`
	// Certificate is one key of it.
	Certificate string `json:"certificate,omitempty"`
	// Pattern picks several keys, such as *.crt.
	Pattern string `json:"pattern,omitempty"`
}

// SecretKey names one value in a Secret.
type SecretKey struct {
	// SecretName is that of a Secret in the same namespace.
	SecretName string `json:"secretName"`
	// Key is the value's.
	Key string `json:"key"`
}

// PasswordSecret names a password in a Secret.
type PasswordSecret struct {
	// SecretName is that of a Secret in the same namespace.
	SecretName string `json:"secretName"`
	// Password is the key that holds it.
	Password string `json:"password"`
}

// ClientAuthentication is a client's way to log in.
type ClientAuthentication struct {
	// Type is tls, scram-sha-256, scram-sha-512, plain, oauth or custom.
	Type string `json:"type"`
	// CertificateAndKey is for tls.
	CertificateAndKey *CertAndKey `json:"certificateAndKey,omitempty"`
	// Username is for SCRAM, plain, and OAuth's password grant.
	Username string `json:"username,omitempty"`
	// PasswordSecret goes with the username.
	PasswordSecret *PasswordSecret `json:"passwordSecret,omitempty"`
	// SASL says, for custom, that the listener uses SASL.
	SASL bool `json:"sasl,omitempty"`
	// Config holds, for custom, settings that begin with sasl. or ssl.keystore.
	Config map[string]apiextensionsv1.JSON `json:"config,omitempty"`

	OAuthClient `json:",inline"`
}

// OAuthClient says how to get a token.
type OAuthClient struct {
	OAuthConnection `json:",inline"`

	// TokenEndpointURI is where tokens are asked for.
	TokenEndpointURI string `json:"tokenEndpointUri,omitempty"`
	// ClientID is the client's at the provider.
	ClientID string `json:"clientId,omitempty"`
	// ClientSecret goes with it.
	ClientSecret *SecretKey `json:"clientSecret,omitempty"`
	// ClientAssertion takes the place of a secret.
	ClientAssertion *SecretKey `json:"clientAssertion,omitempty"`
	// ClientAssertionLocation is a file with the assertion.
	ClientAssertionLocation string `json:"clientAssertionLocation,omitempty"`
	// ClientAssertionType is a JWT by default.
	ClientAssertionType string `json:"clientAssertionType,omitempty"`
	// AccessToken is one that was obtained beforehand.
	AccessToken *SecretKey `json:"accessToken,omitempty"`
	// AccessTokenLocation is a file with such a token, which is read for each login.
	AccessTokenLocation string `json:"accessTokenLocation,omitempty"`
	// AccessTokenIsJWT is true by default.
	AccessTokenIsJWT *bool `json:"accessTokenIsJwt,omitempty"`
	// RefreshToken is exchanged for access tokens.
	RefreshToken *SecretKey `json:"refreshToken,omitempty"`
	// Scope is asked of the provider.
	Scope string `json:"scope,omitempty"`
	// Audience is asked of the provider.
	Audience string `json:"audience,omitempty"`
	// MaxTokenExpirySeconds shortens a token's life.
	MaxTokenExpirySeconds int32 `json:"maxTokenExpirySeconds,omitempty"`
	// SASLExtensions are sent with the token.
	SASLExtensions map[string]string `json:"saslExtensions,omitempty"`
}

// OAuthConnection says how to talk to an OAuth provider.
type OAuthConnection struct {
	// TLSTrustedCertificates are the provider's CAs.
	TLSTrustedCertificates []TrustedCertificate `json:"tlsTrustedCertificates,omitempty"`
	// DisableTLSHostnameVerification accepts a certificate for any name.
	DisableTLSHostnameVerification bool `json:"disableTlsHostnameVerification,omitempty"`
	// ConnectTimeoutSeconds is 60 by default.
	ConnectTimeoutSeconds int32 `json:"connectTimeoutSeconds,omitempty"`
	// ReadTimeoutSeconds is 60 by default.
	ReadTimeoutSeconds int32 `json:"readTimeoutSeconds,omitempty"`
	// HTTPRetries is 0 by default.
	HTTPRetries int32 `json:"httpRetries,omitempty"`
	// HTTPRetryPauseMs is the pause before each.
	HTTPRetryPauseMs int32 `json:"httpRetryPauseMs,omitempty"`
	// IncludeAcceptHeader is true by default.
	IncludeAcceptHeader *bool `json:"includeAcceptHeader,omitempty"`
	// EnableMetrics adds metrics about the calls to the provider.
	EnableMetrics bool `json:"enableMetrics,omitempty"`
}
