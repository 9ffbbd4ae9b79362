package validate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// valuesOf has the fields of a section that have a value, as JSON.
func valuesOf[T any](section *T) (fields map[string]json.RawMessage) {
	text, _ := json.Marshal(section) // It has been read from JSON.
	_ = json.Unmarshal(text, &fields)
	return fields
}

func setFields[T any](section *T) []string { return slices.Sorted(maps.Keys(valuesOf(section))) }

// onlyOfType refuses the fields that belong to another type. Whoever wrote one expects it to keep someone out.
func (r *Report) onlyOfType(at, kind string, set, own []string) {
	for _, field := range set {
		if field != "type" && !slices.Contains(own, field) {
			r.refuse(at+"."+field, "the type %s has no use for it: correct the type, or remove it", kind)
		}
	}
}

func (r *Report) authentication(at string, l *strimzi.Listener) {
	auth := l.Authentication
	if auth == nil || !r.oneOf(at+".type", auth.Type, strimzi.AuthenticationTLS, strimzi.AuthenticationSCRAM, strimzi.AuthenticationOAuth, strimzi.AuthenticationCustom) {
		return
	}
	var own []string
	switch auth.Type {
	case strimzi.AuthenticationOAuth:
		own = setFields(&auth.OAuthAuthentication)
		r.oauth(at, &auth.OAuthAuthentication)
	case strimzi.AuthenticationCustom:
		own = setFields(&auth.CustomAuthentication)
		r.customLogin(at, &auth.CustomAuthentication)
	}
	r.onlyOfType(at, auth.Type, setFields(auth), own)
	if render.FailsFast(l) {
		r.warn(reasonMistake, at, "with failFast no broker can start while the provider is down, so a roll or a drain would stop there: remove it")
	}
}

func (r *Report) customLogin(at string, custom *strimzi.CustomAuthentication) {
	r.values(at+".listenerConfig", custom.ListenerConfig)
	config := settings.Texts(custom.ListenerConfig)
	for _, key := range slices.Sorted(maps.Keys(config)) {
		switch path := at + ".listenerConfig." + key; {
		case render.ForbiddenInListener(key):
			r.warn("ForbiddenConfig", path, "Ballast decides this setting, so it is ignored: use configuration.brokerCertChainAndKey")
		case strings.HasPrefix(key, "listener.name.") || malformed(key):
			r.refuse(path, "Kafka would not know it: write the key as it would follow listener.name.NAME.")
		case strings.Contains(key, "sasl.") && !custom.SASL:
			r.refuse(at+".sasl", "listenerConfig has %s, and without sasl: true the listener would let anyone in", key)
		}
	}
	if custom.SASL && strings.TrimSpace(config["sasl.enabled.mechanisms"]) == "" {
		r.refuse(at+".listenerConfig", "give sasl.enabled.mechanisms, such as OAUTHBEARER")
	}
	if !custom.SASL && !strings.EqualFold(strings.TrimSpace(config["ssl.client.auth"]), "required") {
		r.warn(reasonMistake, at, "it has neither sasl: true nor ssl.client.auth: required, so anyone gets in, as ANONYMOUS")
	}
	for i, secret := range custom.Secrets {
		r.secretKey(fmt.Sprintf("%s.secrets[%d]", at, i), secret.SecretName, secret.Key)
	}
}

// oauth refuses what the library would as a broker starts, and what would let no token pass.
func (r *Report) oauth(at string, o *strimzi.OAuthAuthentication) {
	byKeys, byAsking := o.JWKSEndpointURI != "", o.IntrospectionEndpointURI != ""
	refresh, expiry := cmp.Or(o.JWKSRefreshSeconds, 300), cmp.Or(o.JWKSExpirySeconds, 360)
	for _, rule := range []struct {
		broken     bool
		field, fix string
	}{
		{byKeys == byAsking, "jwksEndpointUri", "give either it or introspectionEndpointUri"},
		{o.ValidIssuerURI == "" && ptr.Deref(o.CheckIssuer, true), "validIssuerUri", "give it, or set checkIssuer to false"},
		{!o.EnablePlain && !ptr.Deref(o.EnableOAuthBearer, true), "enableOauthBearer", "leave it on, or set enablePlain"},
		{o.CheckAudience && o.ClientID == "", "clientId", "give the audience that checkAudience is to demand"},
		{byAsking && o.ServerBearerTokenLocation == "" && (o.ClientID == "" || o.ClientSecret == nil), "clientSecret", "introspection needs it and a clientId, or a serverBearerTokenLocation"},
		{o.ServerBearerTokenLocation != "" && o.ClientID != "", "clientId", "brokers log in with either it or serverBearerTokenLocation: check an audience with a customClaimCheck such as \"'kafka' in @.aud\""},
		{
			(len(o.TLSTrustedCertificates) > 0 || o.DisableTLSHostnameVerification) && strings.HasPrefix(strings.TrimSpace(o.JWKSEndpointURI+o.IntrospectionEndpointURI), "http:"),
			"tlsTrustedCertificates", "it and disableTlsHostnameVerification need a URL with https",
		},
		{byKeys && !ptr.Deref(o.AccessTokenIsJWT, true), "accessTokenIsJwt", "keys can check only a JWT: use introspectionEndpointUri"},
		{byKeys && o.UserInfoEndpointURI != "", "userInfoEndpointUri", "it needs introspectionEndpointUri"},
		{byKeys && o.ValidTokenType != "", "validTokenType", "it needs introspectionEndpointUri"},
		{int64(expiry) < int64(refresh)+60, "jwksExpirySeconds", "it must be at least 60 above jwksRefreshSeconds"},
		{o.FallbackUserNameClaim != "" && o.UserNameClaim == "", "fallbackUserNameClaim", "it needs userNameClaim"},
		{o.FallbackUserNamePrefix != "" && o.FallbackUserNameClaim == "", "fallbackUserNamePrefix", "it needs fallbackUserNameClaim"},
	} {
		if rule.broken {
			r.refuse(at+"."+rule.field, "%s", rule.fix)
		}
	}
	for _, address := range [][2]string{
		{"jwksEndpointUri", o.JWKSEndpointURI}, {"introspectionEndpointUri", o.IntrospectionEndpointURI},
		{"userInfoEndpointUri", o.UserInfoEndpointURI}, {"tokenEndpointUri", o.TokenEndpointURI},
	} {
		if address[1] != "" {
			r.webAddress(at+"."+address[0], address[1])
		}
	}
	if secret := o.ClientSecret; secret != nil {
		r.secretKey(at+".clientSecret", secret.SecretName, secret.Key)
	}
	r.trusted(at+".tlsTrustedCertificates", o.TLSTrustedCertificates)
	notNegative(r, at, o)
	if o.EnableECDSA {
		r.warn(reasonIgnored, at+".enableECDSA", "ignored, since such keys always work: remove it")
	}
}

// notNegative checks each number directly in a section.
func notNegative[T any](r *Report, at string, section *T) {
	fields := valuesOf(section)
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if fields[field][0] == '-' {
			r.refuse(at+"."+field, "give a number that is not negative")
		}
	}
}

var javaClass = regexp.MustCompile(`^[\pL_$][\pL\d_$]*(\.[\pL_$][\pL\d_$]*)*$`)

func (r *Report) class(at, name string) {
	if !javaClass.MatchString(strings.TrimSpace(name)) {
		r.refuse(at, "give the full name of a Java class, such as com.example.Plugin")
	}
}

func (r *Report) authorization(kafka *strimzi.Kafka) {
	const at = "spec.kafka.authorization"
	a := kafka.Spec.Kafka.Authorization
	if a == nil || !r.oneOf(at+".type", a.Type, strimzi.AuthorizationSimple, strimzi.AuthorizationCustom, strimzi.AuthorizationKeycloak, strimzi.AuthorizationOPA) {
		return
	}
	own, ofServer := []string{"superUsers"}, []string{"tlsTrustedCertificates", "enableMetrics"}
	switch a.Type {
	case strimzi.AuthorizationCustom:
		own = append(own, "authorizerClass", "supportsAdminApi")
		r.class(at+".authorizerClass", a.AuthorizerClass)
	case strimzi.AuthorizationKeycloak:
		own = slices.Concat(own, setFields(&a.KeycloakAuthorization), ofServer)
		r.keycloak(at, kafka)
	case strimzi.AuthorizationOPA:
		own = slices.Concat(own, setFields(&a.OPAAuthorization), ofServer)
		r.webAddress(at+".url", a.URL)
	}
	r.onlyOfType(at, a.Type, setFields(a), own)
	r.trusted(at+".tlsTrustedCertificates", a.TLSTrustedCertificates)
	notNegative(r, at, a)
	for i, user := range a.SuperUsers {
		path := fmt.Sprintf("%s.superUsers[%d]", at, i)
		if strings.Contains(user, ";") {
			r.refuse(path, "Kafka would read %q as two users: give each its own item", user)
		} else if strings.HasPrefix(user, "User:") {
			r.warn(reasonMistake, path, "Ballast adds \"User:\" itself, so this names nobody: remove it")
		}
	}
}

func (r *Report) keycloak(at string, kafka *strimzi.Kafka) {
	spec := &kafka.Spec.Kafka
	if r.webAddress(at+".tokenEndpointUri", spec.Authorization.TokenEndpointURI); spec.Authorization.ClientID == "" {
		r.refuse(at+".clientId", "name the Keycloak client that holds the permissions")
	}
	if !slices.ContainsFunc(spec.Listeners, func(l strimzi.Listener) bool {
		return l.Authentication != nil && (l.Authentication.Type == strimzi.AuthenticationOAuth || l.Authentication.SASL)
	}) {
		r.refuse(at+".type", "Keycloak judges tokens, so it needs a listener with the authentication oauth")
	}
	if spec.Authorization.DelegateToKafkaACLs && render.RunsZooKeeper(kafka) && spec.Image == "" {
		r.refuse(at+".delegateToKafkaAcls", "Ballast's release of the library can do that only on KRaft: name Strimzi's image in spec.kafka.image until the migration")
	}
}
