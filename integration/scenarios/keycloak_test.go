//go:build lab

package scenarios

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/images"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// brokersSecret has the characters that end a value in JAAS and in a properties file.
const brokersSecret = `brokers-only "#\; x`

// keycloak is a real one, behind a proxy that can be taken down.
type keycloak struct {
	// secure and open are the realm's two addresses, each of which is the issuer of the tokens that it gives.
	secure, open string
	ca           testCertificate
	down         atomic.Bool
}

// realm lets the client orders write to the topic orders. Only stranger's tokens lack the audience kafka.
func realm() string {
	clients := []string{fmt.Sprintf(`{"clientId": "kafka", "secret": %q, "serviceAccountsEnabled": true, "authorizationServicesEnabled": true,
		"authorizationSettings": {"decisionStrategy": "AFFIRMATIVE", "scopes": [{"name": "Describe"}, {"name": "Write"}],
			"resources": [{"name": "Topic:orders", "scopes": [{"name": "Describe"}, {"name": "Write"}]}],
			"policies": [{"name": "orders", "type": "client", "config": {"clients": "[\"orders\"]"}},
				{"name": "write", "type": "resource", "config": {"resources": "[\"Topic:orders\"]", "applyPolicies": "[\"orders\"]"}}]}}`, brokersSecret)}
	for _, id := range []string{"orders", "admin", "banned", "brief", "stranger"} {
		audience, life := map[bool]string{false: "kafka", true: "vault"}[id == "stranger"], map[bool]int{false: 600, true: 1}[id == "brief"]
		clients = append(clients, fmt.Sprintf(`{"clientId": %q, "secret": "secret", "serviceAccountsEnabled": true, "fullScopeAllowed": false,
			"attributes": {"access.token.lifespan": "%d"}, "protocolMappers": [{"name": "audience", "protocol": "openid-connect",
			"protocolMapper": "oidc-audience-mapper", "config": {"included.custom.audience": %q, "access.token.claim": "true"}}]}`, id, life, audience))
	}
	return `{"realm": "shop", "enabled": true, "sslRequired": "none", "clients": [` + strings.Join(clients, ",") + `]}`
}

// serveTLSInLab returns the CA of the server's certificate too.
func serveTLSInLab(t *testing.T, handler http.Handler) (*httptest.Server, testCertificate) {
	server, ca := serveInLab(t, handler), newTestCertificate(t, nil, "ca", time.Hour)
	server.TLS = &tls.Config{Certificates: []tls.Certificate{newTestCertificate(t, &ca, lab.Gateway, time.Hour).Certificate}}
	server.StartTLS()
	return server, ca
}

func startKeycloak(t *testing.T) *keycloak {
	const port = "18080"
	archive, err := images.Keycloak(t.Context())
	must(t, err)
	jdk, err := images.JDK(t.Context())
	must(t, err)
	dir := t.TempDir()
	_, err = output(exec.CommandContext(t.Context(), "tar", "xzf", archive, "-C", dir, "--strip-components=1"), "")
	must(t, err)
	must(t, os.MkdirAll(filepath.Join(dir, "data", "import"), 0o755))
	must(t, os.WriteFile(filepath.Join(dir, "data", "import", "shop-realm.json"), []byte(realm()), 0o644))
	log, err := os.Create(filepath.Join(dir, "log"))
	must(t, err)
	server := exec.Command(filepath.Join(dir, "bin", "kc.sh"), "start-dev", "--import-realm", "--http-host=127.0.0.1", "--http-port="+port, "--proxy-headers=xforwarded")
	server.Env = append(os.Environ(), "JAVA_HOME="+jdk, "JAVA_OPTS_APPEND=-XX:TieredStopAtLevel=1")
	server.Stdout, server.Stderr, server.SysProcAttr = log, log, &syscall.SysProcAttr{Setpgid: true}
	must(t, server.Start())
	undo(t, func(context.Context) error {
		err := syscall.Kill(-server.Process.Pid, syscall.SIGKILL)
		_ = server.Wait() // It has been killed.
		return errors.Join(err, log.Close())
	})
	eventually(t, func() error {
		said, err := os.ReadFile(log.Name())
		return errors.Join(err, contains(string(said), "Listening on"))
	})

	k := &keycloak{}
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: "127.0.0.1:" + port})
		r.SetXForwarded()
	}}
	front := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if k.down.Load() {
			panic(http.ErrAbortHandler)
		}
		proxy.ServeHTTP(w, r)
	})
	open := serveInLab(t, front)
	open.Start()
	secure, ca := serveTLSInLab(t, front)
	k.open, k.secure, k.ca = open.URL+"/realms/shop", secure.URL+"/realms/shop", ca
	return k
}

func (k *keycloak) token(t *testing.T, issuer, client string) string {
	t.Helper()
	form := url.Values{"grant_type": {"client_credentials"}, "client_id": {client}, "client_secret": {"secret"}}
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, issuer+"/protocol/openid-connect/token", strings.NewReader(form.Encode()))
	must(t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := (&http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusting(t, k.ca.certPEM)}, DisableKeepAlives: true}).RoundTrip(request)
	must(t, err)
	defer response.Body.Close()
	var answer struct {
		Token string `json:"access_token"`
	}
	if must(t, json.NewDecoder(response.Body).Decode(&answer)); answer.Token == "" {
		t.Fatalf("Keycloak answers %s to %s", response.Status, client)
	}
	return answer.Token
}
