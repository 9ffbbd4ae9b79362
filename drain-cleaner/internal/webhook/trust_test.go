package webhook

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"strings"
	"testing"
	"time"
)

type issued struct {
	*x509.Certificate
	key ed25519.PrivateKey
}

// issue makes a client certificate that is also a CA, and signs it with itself if there is no issuer.
func issue(t *testing.T, name string, issuer *issued, edits ...func(*x509.Certificate)) *issued {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour),
		IsCA: true, BasicConstraintsValid: true, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	for _, edit := range edits {
		edit(template)
	}
	if issuer == nil {
		issuer = &issued{template, private}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Certificate, public, issuer.key)
	if err != nil {
		t.Fatal(err)
	}
	certificate, err := x509.ParseCertificate(der)
	if err != nil {
		t.Fatal(err)
	}
	return &issued{certificate, private}
}

func (i *issued) pem() string {
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: i.Raw}))
}

func TestWhichCertificatesAreTheAPIServers(t *testing.T) {
	old, ca := issue(t, "old", nil), issue(t, "ca", nil)
	middle := issue(t, "middle", ca)
	savedOnWindows := "\ufeff" + strings.ReplaceAll(old.pem()+"# the new one\n"+ca.pem(), "\n", "\r\n")
	trust, err := NewTrust(savedOnWindows, " api ")
	if err != nil {
		t.Fatal(err)
	}
	expired := func(c *x509.Certificate) { c.NotAfter = time.Now().Add(-time.Minute) }
	forServers := func(c *x509.Certificate) { c.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth} }
	for name, test := range map[string]struct {
		chain []*issued
		want  string
	}{
		"from the first CA":       {[]*issued{issue(t, "api", old)}, ""},
		"through an intermediate": {[]*issued{issue(t, "api", middle), middle}, ""},
		"none":                    {nil, "without a client certificate"},
		"from another CA":         {[]*issued{issue(t, "api", issue(t, "other", nil))}, "unknown authority"},
		"a kubelet's":             {[]*issued{issue(t, "system:node:a", ca)}, `not of "api"`},
		"expired":                 {[]*issued{issue(t, "api", ca, expired)}, "expired"},
		"a server's":              {[]*issued{issue(t, "api", ca, forServers)}, "key usage"},
	} {
		var chain []*x509.Certificate
		for _, link := range test.chain {
			chain = append(chain, link.Certificate)
		}
		if err := trust.verify(chain); (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v; want %q", name, err, test.want)
		}
	}
}

func TestATrustThatCannotWorkIsRefusedAtTheStart(t *testing.T) {
	ca := issue(t, "ca", nil).pem()
	for want, flags := range map[string][2]string{"file's name": {"/etc/ca.crt", "api"}, "--client-ca": {ca[:100], "api"}, "--client-name": {ca, " "}} {
		if _, err := NewTrust(flags[0], flags[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %q", flags, err, want)
		}
	}
}
