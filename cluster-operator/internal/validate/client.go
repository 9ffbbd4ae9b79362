package validate

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// client checks how a Kafka is reached.
func (r *Report) client(at string, c *strimzi.Client) {
	for server := range strings.SplitSeq(c.BootstrapServers, ",") {
		_, address, _ := strings.Cut(server, "://")
		if host, port, err := net.SplitHostPort(strings.TrimSpace(cmp.Or(address, server))); err != nil || host == "" || port == "" {
			r.refuse(at+".bootstrapServers", "%.100q is not HOST:PORT", server)
		}
	}
	r.values(at+".config", c.Config)
	if c.TLS != nil {
		r.trusted(at+".tls.trustedCertificates", c.TLS.TrustedCertificates)
	}
	login := c.Authentication
	at += ".authentication"
	if login == nil || !r.oneOf(at+".type", login.Type, "tls", "scram-sha-256", "scram-sha-512", "plain", "oauth", "custom") {
		return
	}
	if password := login.PasswordSecret; password != nil {
		r.secretKey(at+".passwordSecret", password.SecretName, password.Password)
	}
	switch login.Type {
	case "tls":
		pair := cmp.Or(login.CertificateAndKey, &strimzi.CertAndKey{})
		r.secretKey(at+".certificateAndKey", pair.SecretName, pair.Certificate)
		if r.secretKey(at+".certificateAndKey", pair.SecretName, pair.Key); c.TLS == nil {
			r.refuse(at+".type", "a client certificate needs the section tls beside authentication")
		}
	case "oauth":
		r.oauthClient(at, login)
	case "custom":
		r.values(at+".config", login.Config)
		for _, key := range slices.Sorted(maps.Keys(login.Config)) {
			if !render.IsCustomClientKey(key) {
				r.refuse(at+".config."+key, "only settings that begin with sasl. or ssl.keystore. belong here")
			}
		}
	default:
		if login.Username == "" || login.PasswordSecret == nil {
			r.refuse(at, "give a username and a passwordSecret")
		}
	}
}

var extension = regexp.MustCompile(`^[A-Za-z]+$`)

func (r *Report) oauthClient(at string, login *strimzi.ClientAuthentication) {
	secrets := map[string]*strimzi.SecretKey{
		"clientSecret": login.ClientSecret, "clientAssertion": login.ClientAssertion, "accessToken": login.AccessToken, "refreshToken": login.RefreshToken,
	}
	for _, field := range slices.Sorted(maps.Keys(secrets)) {
		if secret := secrets[field]; secret != nil {
			r.secretKey(at+"."+field, secret.SecretName, secret.Key)
		}
	}
	r.trusted(at+".tlsTrustedCertificates", login.TLSTrustedCertificates)
	for _, key := range slices.Sorted(maps.Keys(login.SASLExtensions)) {
		if !extension.MatchString(key) {
			r.refuse(at+".saslExtensions", "%.64q is no name for an extension, which has only letters", key)
		}
	}
	if login.AccessToken == nil && login.AccessTokenLocation == "" {
		if r.webAddress(at+".tokenEndpointUri", login.TokenEndpointURI); login.ClientID == "" {
			r.refuse(at+".clientId", "give it, or an accessToken or an accessTokenLocation")
		}
	}
}

func (r *Report) webAddress(at, address string) {
	if parsed, err := url.Parse(strings.TrimSpace(address)); err != nil || parsed.Host == "" || parsed.Scheme != "https" && parsed.Scheme != "http" {
		r.refuse(at, "give a URL that begins with https:// or http://")
	}
}

func (r *Report) secretKey(at, secret, key string) {
	if len(validation.IsDNS1123Subdomain(secret))+len(validation.IsConfigMapKey(key)) > 0 {
		r.refuse(at, "give the name of a Secret, and of its key")
	}
}

func (r *Report) trusted(at string, certificates []strimzi.TrustedCertificate) {
	for i, c := range certificates {
		at := fmt.Sprintf("%s[%d]", at, i)
		if _, err := path.Match(c.Pattern, ""); err != nil || strings.Contains(c.Pattern, "/") || (c.Certificate == "") == (c.Pattern == "") {
			r.refuse(at, "give either a certificate, or a pattern such as *.crt")
		}
		r.secretKey(at, c.SecretName, cmp.Or(c.Certificate, "any"))
	}
}
