package render

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Connection is the settings with which a Java client reaches a Kafka.
type Connection struct {
	Settings map[string]string
	// Secrets are the settings that are put together in the pod, and Files the same for whole files.
	Secrets, Files map[string][]launch.Piece
}

func newConnection() Connection {
	return Connection{map[string]string{}, map[string][]launch.Piece{}, map[string][]launch.Piece{}}
}

// IsCustomClientKey reports whether a setting may be in the config of an authentication of the type custom.
func IsCustomClientKey(key string) bool {
	return strings.HasPrefix(key, "sasl.") || strings.HasPrefix(key, "ssl.keystore.") || key == "ssl.key.password"
}

// ConnectionTo leaves out the client's bootstrap servers and its config. The name tells it from the pod's other connections.
func ConnectionTo(name string, client *strimzi.Client) Connection {
	c, protocol := newConnection(), "PLAINTEXT"
	if client.TLS != nil {
		if protocol = "SSL"; len(client.TLS.TrustedCertificates) > 0 {
			c.Settings["ssl.truststore.type"], c.Secrets["ssl.truststore.certificates"] = "PEM", trusted(client.TLS.TrustedCertificates)
		}
	}
	sasl := true
	switch login := section(client.Authentication); login.Type {
	case "tls":
		pair := section(login.CertificateAndKey)
		sasl, c.Settings["ssl.keystore.type"] = false, "PEM"
		c.Secrets["ssl.keystore.certificate.chain"] = []launch.Piece{{Secret: pair.SecretName, Keys: pair.Certificate}}
		c.Secrets["ssl.keystore.key"] = []launch.Piece{{Secret: pair.SecretName, Keys: pair.Key}}
	case "plain", "scram-sha-256", "scram-sha-512":
		module := jaas{class: "org.apache.kafka.common.security.scram.ScramLoginModule"}
		if login.Type == "plain" {
			module.class = plainModule
		}
		module.text("username", login.Username)
		module.secret("password", passwordKey(login.PasswordSecret))
		c.Settings["sasl.mechanism"], c.Secrets["sasl.jaas.config"] = strings.ToUpper(login.Type), module.pieces()
	case "oauth":
		c.Settings["sasl.mechanism"] = "OAUTHBEARER"
		c.Settings["sasl.login.callback.handler.class"] = "io.strimzi.kafka.oauth.client.JaasClientOauthLoginCallbackHandler"
		c.Secrets["sasl.jaas.config"] = c.oauthLogin(name, login).pieces()
	default:
		sasl = login.SASL
		maps.Copy(c.Settings, settings.Texts(login.Config))
	}
	if c.Settings["security.protocol"] = protocol; sasl {
		c.Settings["security.protocol"] = "SASL_" + protocol
	}
	return c
}

func passwordKey(password *strimzi.PasswordSecret) *strimzi.SecretKey {
	if password == nil {
		return nil
	}
	return &strimzi.SecretKey{SecretName: password.SecretName, Key: password.Password}
}

func trusted(certificates []strimzi.TrustedCertificate) (pieces []launch.Piece) {
	for _, c := range certificates {
		pieces = append(pieces, launch.Piece{Secret: c.SecretName, Keys: c.Certificate + c.Pattern})
	}
	return pieces
}

const oauthModule = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule"

func (c Connection) oauthLogin(name string, login *strimzi.ClientAuthentication) *jaas {
	module := &jaas{class: oauthModule}
	module.text("oauth.token.endpoint.uri", login.TokenEndpointURI)
	module.text("oauth.client.id", login.ClientID)
	module.secret("oauth.client.secret", login.ClientSecret)
	module.secret("oauth.client.assertion", login.ClientAssertion)
	module.text("oauth.client.assertion.location", login.ClientAssertionLocation)
	module.text("oauth.client.assertion.type", login.ClientAssertionType)
	module.secret("oauth.access.token", login.AccessToken)
	module.text("oauth.access.token.location", login.AccessTokenLocation)
	module.flag("oauth.access.token.is.jwt", login.AccessTokenIsJWT)
	module.secret("oauth.refresh.token", login.RefreshToken)
	module.text("oauth.password.grant.username", login.Username)
	module.secret("oauth.password.grant.password", passwordKey(login.PasswordSecret))
	module.text("oauth.scope", login.Scope)
	module.text("oauth.audience", login.Audience)
	module.number("oauth.max.token.expiry.seconds", login.MaxTokenExpirySeconds)
	for _, key := range slices.Sorted(maps.Keys(login.SASLExtensions)) {
		module.text("oauth.sasl.extension."+key, login.SASLExtensions[key])
	}
	c.reachProvider(module, name, &login.OAuthConnection)
	return module
}

// reachProvider adds how to talk to an OAuth provider.
func (c Connection) reachProvider(module *jaas, name string, provider *strimzi.OAuthConnection) {
	module.number("oauth.connect.timeout.seconds", provider.ConnectTimeoutSeconds)
	module.number("oauth.read.timeout.seconds", provider.ReadTimeoutSeconds)
	module.number("oauth.http.retries", provider.HTTPRetries)
	module.number("oauth.http.retry.pause.millis", provider.HTTPRetryPauseMs)
	module.flag("oauth.include.accept.header", provider.IncludeAcceptHeader)
	if provider.EnableMetrics {
		module.text("oauth.enable.metrics", "true")
	}
	if provider.DisableTLSHostnameVerification {
		module.options = append(module.options, launch.Piece{Text: ` oauth.ssl.endpoint.identification.algorithm=""`})
	}
	if len(provider.TLSTrustedCertificates) > 0 {
		file := "oauth-" + name + ".crt"
		c.Files[file] = trusted(provider.TLSTrustedCertificates)
		module.text("oauth.ssl.truststore.location", path.Join(launch.ScratchDir, file))
		module.text("oauth.ssl.truststore.type", "PEM")
	}
}

// jaas is one login module with its options. An option that has no value is left out.
type jaas struct {
	class   string
	options []launch.Piece
}

func (j *jaas) text(name, value string) {
	if value != "" {
		j.options = append(j.options, launch.Piece{Text: " " + name + "=" + launch.Quote(value)})
	}
}

func (j *jaas) number(name string, value int32) {
	if value != 0 {
		j.text(name, strconv.Itoa(int(value)))
	}
}

func (j *jaas) flag(name string, value *bool) {
	if value != nil {
		j.text(name, strconv.FormatBool(*value))
	}
}

func (j *jaas) secret(name string, value *strimzi.SecretKey) {
	if value != nil {
		j.options = append(j.options, launch.Piece{Text: " " + name + "=", Secret: value.SecretName, Keys: value.Key, Quoted: true})
	}
}

func (j *jaas) pieces() []launch.Piece {
	return slices.Concat([]launch.Piece{{Text: j.class + " required"}}, j.options, []launch.Piece{{Text: ";"}})
}

// addSecrets gives a plan the connection's secret settings, under a prefix, in a file or among the server's own.
func (c Connection) addSecrets(plan *launch.Plan, file, prefix string) {
	for _, key := range slices.Sorted(maps.Keys(c.Secrets)) {
		plan.Secrets = append(plan.Secrets, launch.Secret{File: file, Key: prefix + key, Pieces: c.Secrets[key]})
	}
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		if !slices.ContainsFunc(plan.Secrets, func(s launch.Secret) bool { return s.File == name }) {
			plan.Secrets = append(plan.Secrets, launch.Secret{File: name, Pieces: c.Files[name]})
		}
	}
}
