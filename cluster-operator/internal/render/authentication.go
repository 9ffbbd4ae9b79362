package render

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	plainModule      = "org.apache.kafka.common.security.plain.PlainLoginModule"
	oauthServer      = "io.strimzi.kafka.oauth.server."
	keyPrincipals    = "principal.builder.class"
	oauthPrincipals  = oauthServer + "OAuthKafkaPrincipalBuilder"
	customSecretsDir = "/opt/kafka/custom-authn-secrets"
)

// ForbiddenInListener reports whether a key of a listenerConfig is Ballast's to set.
func ForbiddenInListener(key string) bool {
	return strings.HasPrefix(strings.ToLower(key), "ssl.keystore.")
}

// login is the settings with which a listener checks its clients, without its prefix. The result says whether it uses SASL.
func login(l *strimzi.Listener) (_ Connection, sasl bool) {
	own := newConnection()
	switch auth := section(l.Authentication); auth.Type {
	case strimzi.AuthenticationSCRAM:
		own.Settings["sasl.enabled.mechanisms"] = "SCRAM-SHA-512"
		own.Settings["scram-sha-512.sasl.jaas.config"] = "org.apache.kafka.common.security.scram.ScramLoginModule required;"
		return own, true
	case strimzi.AuthenticationOAuth:
		own.acceptTokens(ListenerName(l), &auth.OAuthAuthentication)
		return own, true
	case strimzi.AuthenticationCustom:
		for key, value := range settings.Texts(auth.ListenerConfig) {
			if !ForbiddenInListener(key) {
				own.Settings[key] = strings.TrimSpace(value)
			}
		}
		return own, auth.SASL
	}
	return own, false
}

func (c Connection) acceptTokens(listener string, oauth *strimzi.OAuthAuthentication) {
	var mechanisms []string
	enable := func(mechanism, handler string, module *jaas) {
		c.checkTokens(module, listener, oauth)
		prefix := strings.ToLower(mechanism) + ".sasl."
		c.Settings[prefix+"server.callback.handler.class"], c.Secrets[prefix+"jaas.config"] = oauthServer+handler, module.pieces()
		mechanisms = append(mechanisms, mechanism)
	}
	if ptr.Deref(oauth.EnableOAuthBearer, true) {
		module := &jaas{class: oauthModule}
		module.text("unsecuredLoginStringClaim_sub", "unused") // Kafka logs each listener in, also one that only accepts clients.
		enable("OAUTHBEARER", "JaasServerOauthValidatorCallbackHandler", module)
	}
	if oauth.EnablePlain {
		module := &jaas{class: plainModule}
		module.text("oauth.token.endpoint.uri", strings.TrimSpace(oauth.TokenEndpointURI))
		enable("PLAIN", "plain.JaasServerOauthOverPlainValidatorCallbackHandler", module)
	}
	c.Settings["sasl.enabled.mechanisms"] = strings.Join(mechanisms, ",")
	if seconds := oauth.MaxSecondsWithoutReauthentication; seconds != 0 {
		c.Settings["connections.max.reauth.ms"] = strconv.FormatInt(int64(seconds)*1000, 10)
	}
}

func (c Connection) checkTokens(module *jaas, listener string, oauth *strimzi.OAuthAuthentication) {
	for _, option := range [][2]string{
		{"config.id", listener},
		{"jwks.endpoint.uri", strings.TrimSpace(oauth.JWKSEndpointURI)},
		{"introspection.endpoint.uri", strings.TrimSpace(oauth.IntrospectionEndpointURI)},
		{"userinfo.endpoint.uri", strings.TrimSpace(oauth.UserInfoEndpointURI)},
		{"valid.issuer.uri", strings.TrimSpace(oauth.ValidIssuerURI)},
		{"server.bearer.token.location", strings.TrimSpace(oauth.ServerBearerTokenLocation)},
		{"client.id", oauth.ClientID},
		{"valid.token.type", oauth.ValidTokenType},
		{"custom.claim.check", strings.TrimSpace(oauth.CustomClaimCheck)},
		{"username.claim", oauth.UserNameClaim},
		{"username.prefix", oauth.UserNamePrefix},
		{"fallback.username.claim", oauth.FallbackUserNameClaim},
		{"fallback.username.prefix", oauth.FallbackUserNamePrefix},
		{"groups.claim", oauth.GroupsClaim},
		{"groups.claim.delimiter", oauth.GroupsClaimDelimiter},
		{"scope", oauth.ClientScope},
		{"audience", oauth.ClientAudience},
		{"client.credentials.grant.type", oauth.ClientGrantType},
		{"jwks.ignore.key.use", strconv.FormatBool(oauth.JWKSIgnoreKeyUse)},
		{"check.audience", strconv.FormatBool(oauth.CheckAudience)},
		{"fail.fast", strconv.FormatBool(oauth.FailFast)},
	} {
		module.text("oauth."+option[0], option[1])
	}
	module.secret("oauth.client.secret", oauth.ClientSecret)
	module.number("oauth.jwks.refresh.seconds", oauth.JWKSRefreshSeconds)
	module.number("oauth.jwks.expiry.seconds", oauth.JWKSExpirySeconds)
	module.text("oauth.jwks.refresh.min.pause.seconds", given(oauth.JWKSMinRefreshPauseSeconds))
	module.flag("oauth.check.issuer", oauth.CheckIssuer)
	module.flag("oauth.check.access.token.type", oauth.CheckAccessTokenType)
	module.flag("oauth.access.token.is.jwt", oauth.AccessTokenIsJWT)
	c.reachProvider(module, strings.ToLower(listener), &oauth.OAuthConnection)
}

// given is empty for a value that is not.
func given[T int32 | int64 | bool](value *T) string {
	if value == nil {
		return ""
	}
	return fmt.Sprint(*value)
}

var failsFast = regexp.MustCompile(`(?i)oauth\.fail\.fast\s*=\s*"?true`)

// FailsFast reports whether a listener keeps brokers from starting while its provider is down.
func FailsFast(l *strimzi.Listener) bool {
	auth := section(l.Authentication)
	return auth.FailFast || failsFast.MatchString(fmt.Sprint(settings.Texts(auth.ListenerConfig)))
}

// shareLogins adds what the listeners' logins need of a whole node.
func (c *Cluster) shareLogins(plan *launch.Plan, n Node) {
	var namesLibrary, strict bool
	for i := range c.spec().Listeners {
		l := &c.spec().Listeners[i]
		auth := section(l.Authentication)
		if auth.Type == strimzi.AuthenticationOAuth {
			// Controllers read the principals that brokers pass on to them.
			setUnlessGiven(plan, keyPrincipals, oauthPrincipals)
		}
		namesLibrary = namesLibrary || strings.Contains(fmt.Sprint(settings.Texts(auth.ListenerConfig)), oauthServer)
		strict = strict || FailsFast(l)
	}
	if n.Broker && namesLibrary && !strict {
		// The library's default would make each restart depend on the provider. A property outranks every listener's option.
		plan.JVM = append(plan.JVM, "-Doauth.fail.fast=false")
	}
}

func setUnlessGiven(plan *launch.Plan, key, value string) {
	if _, has := plan.Config[key]; !has && value != "" {
		plan.Settings[key] = value
	}
}

// mountCustomSecrets puts the Secrets of custom listeners where Strimzi does.
func (c *Cluster) mountCustomSecrets(pod *corev1.Pod) {
	for _, l := range c.listenersByPort() {
		var secrets []string
		for _, secret := range section(l.Authentication).Secrets {
			secrets = append(secrets, secret.SecretName)
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(secrets))) {
			mountSecret(pod, name, path.Join(customSecretsDir, "custom-listener-"+strings.ToLower(ListenerName(&l)), name))
		}
	}
}
