//go:build lab

package scenarios

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// bearer is a client that has a token. Its listener has no TLS unless there is something to trust.
type bearer struct {
	servers, user, token string
	trust                []byte
}

func (b bearer) protocol() string { return login{trust: b.trust, user: "any"}.protocol() }

// java writes a record through SASL OAUTHBEARER. The tool exits with 0 also when Kafka has refused it.
func (b bearer) java(t *testing.T, topic string) error {
	t.Helper()
	const oauth = "org.apache.kafka.common.security.oauthbearer."
	url := "file:" + tempFile(t, []byte(b.token))
	config := fmt.Sprintf("security.protocol=%s\nsasl.mechanism=OAUTHBEARER\nsasl.login.callback.handler.class=%sOAuthBearerLoginCallbackHandler\n"+
		"sasl.oauthbearer.token.endpoint.url=%s\nsasl.jaas.config=%[2]sOAuthBearerLoginModule required;\nenable.idempotence=false\n", b.protocol(), oauth, url)
	if b.trust != nil {
		config += "ssl.truststore.type=PEM\nssl.truststore.location=" + tempFile(t, b.trust) + "\n"
	}
	tool, err := lab.KafkaTool(t.Context(), "4.4.0", "ConsoleProducer", "--sync", "--topic", topic, "--bootstrap-server", b.servers, "--command-config", tempFile(t, []byte(config)))
	must(t, err)
	tool.Env = append(tool.Environ(), "JAVA_TOOL_OPTIONS=-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls="+url)
	out, err := output(tool, "from java\n")
	if err == nil && strings.Contains(out, "Exception") {
		err = fmt.Errorf("%s", out)
	}
	return err
}

// kcat writes a record through SASL PLAIN.
func (b bearer) kcat(t *testing.T, topic string) error {
	t.Helper()
	options := []string{"sasl.mechanism=PLAIN", "sasl.username=" + b.user, "sasl.password=" + b.token}
	if options = append(options, "security.protocol="+b.protocol(), "message.timeout.ms=15000"); b.trust != nil {
		options = append(options, "ssl.ca.location="+tempFile(t, b.trust))
	}
	args := []string{"-P", "-b", b.servers, "-t", topic}
	for _, option := range options {
		args = append(args, "-X", option)
	}
	_, err := output(exec.CommandContext(t.Context(), "kcat", args...), "from kcat\n")
	return err
}

func refused(t *testing.T, what string, err error, says string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), says) {
		t.Errorf("%s gives %v; want %q", what, err, says)
	}
}

func TestServiceAccountTokens(t *testing.T) {
	t.Parallel()
	undoWithKubectl(t, "delete", "namespace", "tokens", "--ignore-not-found")
	c := &cluster.Cluster{Kube: kube, Namespace: "tokens", Name: "tokens"}
	expect(t, contains(followManual(t, strings.Join(sectionCommands(t, "oauth", "## Log in with a ServiceAccount's token"), "")), "\nhello\n"))

	as := func(account, audience string) bearer {
		token := kubectl(t, "create", "token", account, "-n", c.Namespace, "--audience", audience)
		return bearer{c.Bootstrap(9093), "system:serviceaccount:tokens:" + account, strings.TrimSpace(token), secretData(t, c, "tokens-cluster-ca-cert")["ca.crt"]}
	}
	refused(t, "a token for another audience", as("orders", "vault").java(t, "greetings"), "SaslAuthenticationException")
	refused(t, "another account", as("default", "kafka").java(t, "greetings"), "TopicAuthorizationException")

	run := record(t, c)
	ca := secretData(t, c, "kubernetes-ca")
	kubectl(t, "delete", "secret", "kubernetes-ca", "-n", c.Namespace)
	awaitConditions(t, c, `secrets "kubernetes-ca" not found`)
	must(t, c.Apply(t.Context(), secretManifest("kubernetes-ca", map[string][]byte{"ca.crt": []byte("no certificate")})))
	awaitConditions(t, c, "is to hold certificates as PEM")
	// As a Windows editor saves it.
	must(t, c.Apply(t.Context(), secretManifest("kubernetes-ca", map[string][]byte{"ca.crt": []byte("\ufeff" + strings.ReplaceAll(string(ca["ca.crt"]), "\n", "\r\n"))})))
	awaitStops(t, run, 1)
	verify(t, c, run, "tokens-node-0")
	expect(t, as("orders", "kafka").java(t, "greetings"))
}

const keycloakListeners = `listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - name: keys
        port: 9093
        type: internal
        tls: false
        authentication:
          type: oauth
          validIssuerUri: SECURE
          jwksEndpointUri: SECURE/protocol/openid-connect/certs
          tlsTrustedCertificates: &trust [{secretName: provider, pattern: "*.crt"}]
          clientId: kafka
          checkAudience: true
          customClaimCheck: '@.azp != "banned"'
          userNameClaim: preferred_username
          enablePlain: true
          tokenEndpointUri: SECURE/protocol/openid-connect/token
      - name: asks
        port: 9094
        type: internal
        tls: false
        authentication:
          type: oauth
          validIssuerUri: SECURE
          introspectionEndpointUri: SECURE/protocol/openid-connect/token/introspect
          tlsTrustedCertificates: *trust
          clientId: kafka
          clientSecret: {secretName: provider, key: secret}
      - name: own
        port: 9095
        type: internal
        tls: false
        authentication:
          type: custom
          sasl: true
          listenerConfig:
            sasl.enabled.mechanisms: OAUTHBEARER
            oauthbearer.sasl.server.callback.handler.class: io.strimzi.kafka.oauth.server.JaasServerOauthValidatorCallbackHandler
            oauthbearer.sasl.jaas.config: |
              org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="x"
              oauth.valid.issuer.uri="${strimzienv:ISSUER}" oauth.jwks.endpoint.uri="OPEN/protocol/openid-connect/certs" oauth.username.claim="preferred_username";
    template: {kafkaContainer: {env: [{name: ISSUER, value: OPEN}]}}
    authorization:
      type: keycloak
      clientId: kafka
      tokenEndpointUri: SECURE/protocol/openid-connect/token
      tlsTrustedCertificates: *trust
      superUsers: [ANONYMOUS, service-account-admin]`

func TestKeycloak(t *testing.T) {
	provider := startKeycloak(t)
	listeners := strings.NewReplacer("SECURE", provider.secure, "OPEN", provider.open).Replace(keycloakListeners)
	manifest := strings.Replace(combined("sso", 3, "local"), "listeners: [{name: plain, port: 9092, type: internal, tls: false}]", listeners, 1)
	c := fresh(t, "sso", secretManifest("provider", map[string][]byte{"ca.crt": provider.ca.certPEM, "secret": []byte(brokersSecret + "\n")})+manifest)
	for _, topic := range []string{"orders", "salaries"} {
		must(t, c.CreateTopic(t.Context(), topic, [][]int32{{0, 1, 2}}))
	}
	at := func(port int, issuer, client string) bearer {
		return bearer{servers: c.Bootstrap(port), token: provider.token(t, issuer, client)}
	}
	withSecret := bearer{servers: c.Bootstrap(9093), user: "orders", token: "secret"}

	brief, expiry := at(9093, provider.secure, "brief"), time.Now().Add(2*time.Second)
	expect(t, at(9093, provider.secure, "orders").java(t, "orders"))
	expect(t, at(9094, provider.secure, "orders").java(t, "orders"))
	expect(t, withSecret.kcat(t, "orders"))
	expect(t, bearer{servers: c.Bootstrap(9093), user: "service-account-orders", token: "$accessToken:" + provider.token(t, provider.secure, "orders")}.kcat(t, "orders"))
	expect(t, at(9095, provider.open, "admin").java(t, "orders"))
	refused(t, "a topic with no permission", at(9093, provider.secure, "orders").java(t, "salaries"), "TopicAuthorizationException")
	refused(t, "a wrong secret", bearer{servers: c.Bootstrap(9093), user: "orders", token: "guess"}.kcat(t, "orders"), "Authentication failed")
	<-time.After(time.Until(expiry))
	refused(t, "an expired token", brief.java(t, "orders"), "SaslAuthenticationException")
	// Both addresses lead to one realm, so this token has the right signature.
	refused(t, "another issuer", at(9093, provider.open, "orders").java(t, "orders"), "SaslAuthenticationException")
	refused(t, "another audience", at(9093, provider.secure, "stranger").java(t, "orders"), "SaslAuthenticationException")
	refused(t, "a claim that fails the check", at(9093, provider.secure, "banned").java(t, "orders"), "SaslAuthenticationException")
	reasons := regexp.MustCompile(`Token validation failed.*|Token expired.*`).FindAllString(kubectl(t, "logs", "-n", c.Namespace, "-l", "strimzi.io/cluster=sso", "-c", "kafka", "--tail=-1"), -1)
	expect(t, contains(strings.Join(reasons, "\n"), "Token expired", "Issuer not allowed", "Expected audience", "Custom claim check failed"))
	if stored := kubectl(t, "get", "configmaps,strimzipodsets", "-n", c.Namespace, "-o", "yaml"); strings.Contains(stored, brokersSecret[:12]) {
		t.Error("the client secret is in a ConfigMap or a pod set")
	}

	provider.down.Store(true)
	run := recordUnderTraffic(t, c)
	plugin(t, c, "roll")
	verify(t, c, run, append(podNames(t, c), drainAndReturn(t, c)...)...)
	refused(t, "a login while the provider is down", withSecret.kcat(t, "orders"), "Authentication failed")
	provider.down.Store(false)
	eventually(t, func() error { return withSecret.kcat(t, "orders") })
}
