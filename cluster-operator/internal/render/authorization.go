package render

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	keyAuthorizer      = "authorizer.class.name"
	standardAuthorizer = "org.apache.kafka.metadata.authorizer.StandardAuthorizer"
	opaAuthorizer      = "org.openpolicyagent.kafka.OpaAuthorizer"
)

func (c *Cluster) nodePrincipal() string { return "User:CN=" + c.name() + ",O=io.strimzi" }

func (c *Cluster) authorize(plan *launch.Plan) {
	authorization := c.spec().Authorization
	if authorization == nil {
		return
	}
	users := []string{c.nodePrincipal(), "User:" + operatorPrincipal}
	for _, user := range slices.Sorted(slices.Values(authorization.SuperUsers)) {
		users = append(users, "User:"+user)
	}
	class := standardAuthorizer
	switch authorization.Type {
	case strimzi.AuthorizationCustom:
		class = strings.TrimSpace(authorization.AuthorizerClass)
	case strimzi.AuthorizationKeycloak:
		class = oauthServer + "authorizer.KeycloakAuthorizer"
		c.askKeycloak(plan, authorization)
	case strimzi.AuthorizationOPA:
		class = opaAuthorizer
		askOPA(plan, authorization)
	}
	if line := versions.JacksonWithoutScala(c.Version); class == opaAuthorizer && line != "" {
		plan.Libraries = append(plan.Libraries, launch.JacksonForScala(line))
	}
	plan.Settings[keyAuthorizer], plan.Settings["super.users"] = class, strings.Join(users, ";")
}

// setAll leaves out the values that are empty.
func setAll(plan *launch.Plan, prefix string, values map[string]string) {
	for key, value := range values {
		setUnlessGiven(plan, prefix+key, value)
	}
}

func unlessZero[T int32 | bool](value T) string {
	if value == *new(T) {
		return ""
	}
	return given(&value)
}

func (c *Cluster) askKeycloak(plan *launch.Plan, a *strimzi.Authorization) {
	const prefix, file = "strimzi.authorization.", "keycloak.crt"
	setUnlessGiven(plan, keyPrincipals, oauthPrincipals)
	setAll(plan, prefix, map[string]string{
		"token.endpoint.uri":            strings.TrimSpace(a.TokenEndpointURI),
		"client.id":                     a.ClientID,
		"kafka.cluster.name":            c.Kafka.Name,
		"delegate.to.kafka.acl":         strconv.FormatBool(a.DelegateToKafkaACLs),
		"grants.refresh.period.seconds": given(a.GrantsRefreshPeriodSeconds),
		"grants.refresh.pool.size":      unlessZero(a.GrantsRefreshPoolSize),
		"grants.max.idle.time.seconds":  unlessZero(a.GrantsMaxIdleTimeSeconds),
		"grants.gc.period.seconds":      unlessZero(a.GrantsGCPeriodSeconds),
		"connect.timeout.seconds":       unlessZero(a.ConnectTimeoutSeconds),
		"read.timeout.seconds":          unlessZero(a.ReadTimeoutSeconds),
		"http.retries":                  unlessZero(a.HTTPRetries),
		"enable.metrics":                unlessZero(a.EnableMetrics),
	})
	if a.GrantsAlwaysLatest {
		plan.Settings[prefix+"reuse.grants"] = "false"
	}
	if accept := a.IncludeAcceptHeader; accept != nil && !*accept {
		plan.Settings[prefix+"include.accept.header"] = "false"
	}
	if a.DisableTLSHostnameVerification {
		plan.Settings[prefix+"ssl.endpoint.identification.algorithm"] = ""
	}
	if len(a.TLSTrustedCertificates) > 0 {
		plan.Secrets = append(plan.Secrets, launch.Secret{File: file, Pieces: trusted(a.TLSTrustedCertificates)})
		setAll(plan, prefix+"ssl.truststore.", map[string]string{"type": "PEM", "location": path.Join(launch.ScratchDir, file)})
	}
}

func askOPA(plan *launch.Plan, a *strimzi.Authorization) {
	const prefix, file = "opa.authorizer.", "opa.p12"
	setAll(plan, prefix, map[string]string{
		"url":                    strings.TrimSpace(a.URL),
		"allow.on.error":         strconv.FormatBool(a.AllowOnError),
		"metrics.enabled":        strconv.FormatBool(a.EnableMetrics),
		"cache.initial.capacity": given(section(a.InitialCacheCapacity, new(int32(5000)))),
		"cache.maximum.size":     given(section(a.MaximumCacheSize, new(int32(50000)))),
		// The plugin counts in seconds.
		"cache.expire.after.seconds": strconv.FormatInt(*section(a.ExpireAfterMs, new(int64(3600_000)))/1000, 10),
	})
	if len(a.TLSTrustedCertificates) > 0 {
		plan.Secrets = append(plan.Secrets, launch.Secret{File: file, TrustStore: true, Pieces: trusted(a.TLSTrustedCertificates)})
		setAll(plan, prefix+"truststore.", map[string]string{"type": "PKCS12", "path": path.Join(launch.ScratchDir, file), "password": launch.TrustStorePassword})
	}
}
