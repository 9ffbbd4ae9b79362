package pki

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// shortestLife is the least for which a certificate that lasts longer is given up. A roll might not end within less.
const shortestLife = time.Hour

// verdict is what an order has come to.
type verdict struct {
	// chain is the certificate and then its CAs, if it will do. Otherwise why says what is in the way.
	chain certificates
	why   string
	// refused says that only a new order can help, and unheard that cert-manager has not been asked yet.
	refused, unheard, apiMissing bool
}

// judge looks at the answer to a peer's order.
func (p *planner) judge(x peer, w wish) verdict {
	answer, heard := p.Answers[x.requestName()]
	if len(answer.Certificate) == 0 || answer.Refused {
		why := cmp.Or(answer.Message, "nothing has answered; is cert-manager running?")
		return verdict{why: fmt.Sprintf("%.500s", why), refused: answer.Refused, unheard: !heard, apiMissing: answer.APIMissing}
	}
	chain, err := chainOf(answer)
	if err == nil && p.Now.Before(chain[0].NotBefore) && chain[0].NotBefore.Sub(p.Now) < time.Minute {
		return verdict{why: "the certificate is valid only from " + stamp(chain[0].NotBefore)} // The issuer's clock is ahead.
	}
	if err == nil {
		err = fits(chain, parseRequest(x.secret.Data[nextRequest]), x.node != nil, p.Now)
	}
	if err == nil && x.id != nil {
		err = p.worthTaking(chain, x, w)
	}
	if err != nil {
		return verdict{why: fmt.Sprintf("the certificate is not used, because %.500s", err), refused: true}
	}
	return verdict{chain: chain}
}

// chainOf orders an answer: the certificate, the CA that signed it, and those above that.
func chainOf(answer Answer) (certificates, error) {
	sent := parseCertificates(answer.Certificate)
	if len(sent) == 0 {
		return nil, errors.New("it cannot be read")
	}
	chain := slices.Concat(sent[1:], parseCertificates(answer.CA)).above(sent[0])
	if len(chain) == 1 {
		return nil, fmt.Errorf("the CA that signed it, %.200s, did not come with it", sent[0].Issuer)
	}
	return chain, nil
}

// fits checks a certificate as the nodes will, and against what was asked. An issuer may add names, and shorten the life.
func fits(chain certificates, request *x509.CertificateRequest, serves bool, now time.Time) error {
	leaf, has := chain[0], hostsOf(chain[0])
	asked := hostsOf(&x509.Certificate{DNSNames: request.DNSNames, IPAddresses: request.IPAddresses})
	missing := slices.DeleteFunc(asked, func(host string) bool { return slices.Contains(has, host) })
	switch got, want := principal(leaf.RawSubject), principal(request.RawSubject); {
	case !bytes.Equal(leaf.RawSubjectPublicKeyInfo, request.RawSubjectPublicKeyInfo):
		return errors.New("it is for another key")
	case got != want:
		return fmt.Errorf("its subject is %.200q, and Kafka's super user is %q", got, want)
	case len(missing) > 0:
		return fmt.Errorf("it lacks the names %s", wait.Some(missing, ", "))
	case leaf.IsCA:
		return errors.New("it is a CA")
	case leaf.KeyUsage != 0 && leaf.KeyUsage&x509.KeyUsageDigitalSignature == 0:
		return errors.New("it lacks the usage digital signature")
	case now.Before(leaf.NotBefore) || now.After(chain.expiry()):
		return fmt.Errorf("it is valid, with its CAs, only from %s to %s", stamp(leaf.NotBefore), stamp(chain.expiry()))
	}
	roots := x509.NewCertPool()
	roots.AddCert(chain[1])
	// Verify is content with any one of several usages.
	for i, usage := range []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth} {
		if _, err := leaf.Verify(x509.VerifyOptions{Roots: roots, CurrentTime: now, KeyUsages: []x509.ExtKeyUsage{usage}}); err != nil && (i == 0 || serves) {
			return fmt.Errorf("it is not valid for %s auth: %w", []string{"client", "server"}[i], err)
		}
	}
	return nil
}

// principal is a subject as Kafka sees it, in which the order of the parts counts.
func principal(subject []byte) string {
	var parts pkix.RDNSequence
	if _, err := asn1.Unmarshal(subject, &parts); err != nil {
		return ""
	}
	return parts.String()
}

// worthTaking keeps an issuer whose CA is running out, or whose certificates are too brief, from rolling the cluster for ever.
func (p *planner) worthTaking(chain certificates, x peer, w wish) error {
	expires, what := chain.expiry(), "it"
	if expires.Before(chain[0].NotAfter) || expires.Equal(chain[1].NotAfter) {
		what = "the issuer's CA"
	}
	if !expires.After(x.expiry()) && (w.change == needNone || expires.Sub(p.Now) < shortestLife) {
		return fmt.Errorf("%s expires at %s, no later than the certificate in use", what, stamp(expires))
	}
	return nil
}
