package pki

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	certutil "k8s.io/client-go/util/cert"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
)

// What a peer's Secret holds for the sake of an issuer. No pod reads any of it.
const (
	// nextKey, nextRequest and annotationOrder are there from when a certificate is asked for until it is used, and
	// nextChain once the issuer has answered: the certificate, and then its CAs.
	nextKey         = "next.key"
	nextRequest     = "next.csr"
	nextChain       = "next.crt"
	annotationOrder = "ballast.io/order"
	// issuerChain and annotationCertified go with the certificate that is in use: its CAs, and how it was got.
	issuerChain         = "issuer.crt"
	annotationCertified = "ballast.io/certified"
)

// annotationRenewal is, on the cluster CA's public Secret, a value that changes with each force-renew.
const annotationRenewal = "ballast.io/renewal"

// terms are what a certificate was asked on. When they change, another is.
type terms struct {
	Issuer IssuerRef `json:"issuer"`
	// Hosts is a digest. The certificate itself does not tell, since an issuer may add names.
	Hosts   string `json:"hosts"`
	Renewal string `json:"renewal,omitempty"`
}

// order is a certificate that has been asked for. It is stored, so a field may be added but never changed.
type order struct {
	terms
	Key settings.KeyType `json:"key"`
	At  time.Time        `json:"at"`
	// Refusals counts the orders before this one that came to nothing, and Refusal is why the last did.
	Refusals int    `json:"refusals,omitempty"`
	Refusal  string `json:"refusal,omitempty"`
}

// certified describes a certificate of an issuer's. It is stored too.
type certified struct {
	terms
	// At is when it was issued. Expires is sooner than the certificate says if one of its CAs expires sooner, or if the
	// pod's Raft client may still have a predecessor that does.
	At      time.Time `json:"at"`
	Expires time.Time `json:"expires"`
}

// recorded returns nil for an annotation that is missing or damaged.
func recorded[T any](s Secret, annotation string) *T {
	var value T
	if json.Unmarshal([]byte(s.Annotations[annotation]), &value) != nil {
		return nil
	}
	return &value
}

func record(s Secret, annotation string, value any) {
	text, _ := json.Marshal(value) // Strings, numbers and the times of certificates always encode.
	s.Annotations[annotation] = string(text)
}

func isOrderKey(key string, _ []byte) bool {
	return key == nextKey || key == nextRequest || key == nextChain
}

func dropOrder(s Secret) {
	maps.DeleteFunc(s.Data, isOrderKey)
	delete(s.Annotations, annotationOrder)
}

func dropCertified(s Secret) {
	delete(s.Data, issuerChain)
	delete(s.Annotations, annotationCertified)
}

// Request is a CertificateRequest that should exist.
type Request struct {
	// Name changes with the key, so an answer is never taken for that to another request.
	Name string
	// Secret is the one that waits for the answer.
	Secret   string
	Issuer   IssuerRef
	CSR      []byte
	Duration time.Duration
	// Usages has cert-manager's names.
	Usages []string
}

// Answer is what has become of a Request.
type Answer struct {
	// Certificate and CA are PEM, once the issuer has signed.
	Certificate, CA []byte
	// Message says why it has not. Refused says that it never will, and APIMissing that there is no cert-manager to ask.
	Message             string
	Refused, APIMissing bool
}

func (x peer) requestName() string {
	return fmt.Sprintf("%s-%.5x", x.secretName, sha256.Sum256(x.secret.Data[nextRequest]))
}

func (p *planner) request(x peer) Request {
	usages := []string{"digital signature", "client auth"}
	if x.node != nil {
		usages = append(usages, "server auth")
	}
	if x.order.Key == settings.RSA {
		usages = append(usages, "key encipherment")
	}
	return Request{Name: x.requestName(), Secret: x.secretName, Issuer: x.order.Issuer, CSR: x.secret.Data[nextRequest], Duration: p.ClusterCA.validity, Usages: usages}
}

// need is why a peer should have another certificate.
type need int

// A later need includes the earlier ones.
const (
	needNone need = iota
	// needReload is for what a broker can take without a restart.
	needReload
	needRestart
)

// wish is the certificate that a peer should have.
type wish struct {
	terms
	key   settings.KeyType
	hosts []string
	// change is the need that does not come from the certificate's age, and aged is the one that does.
	change need
	aged   bool
}

func (w wish) need() need {
	if w.aged {
		return needRestart
	}
	return w.change
}

func (p *planner) wish(x peer, issuer IssuerRef, keys Keys) wish {
	var had settings.KeyType
	if x.id != nil {
		had = typeOf(x.id.leaf())
	}
	w := wish{key: cmp.Or(keys.wanted(x), keys.Chosen, had, settings.ECDSA), hosts: p.hostsFor(x)}
	w.terms = terms{issuer, fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(w.hosts, " ")))), p.Secrets[p.ClusterCACertSecret()].Annotations[annotationRenewal]}
	if x.certified == nil {
		w.change = needRestart
		return w
	}
	// A renewal whose Secret was deleted is no cause for another.
	if w.Renewal = cmp.Or(w.Renewal, x.certified.Renewal); p.SpecOnHold {
		w.Hosts = x.certified.Hosts
	}
	otherKey := cmp.Or(keys.wanted(x), had) != had
	switch {
	case w.Issuer != x.certified.Issuer, w.Renewal != x.certified.Renewal, otherKey && keys.Required != "":
		w.change = needRestart
	case otherKey, w.Hosts != x.certified.Hosts, x.awaitsCertificate():
		w.change = needReload
	}
	// A renewal that has begun goes on when its window closes. Its restart waits for the next.
	policy := p.policyFor(x.certified)
	w.aged = p.renewNow(policy, x.expiry()) || x.order != nil && policy.due(x.expiry(), p.Now)
	return w
}

// policyFor fits the renewal period to a certificate that lasts less long than was asked, and would else be due at once.
func (s *State) policyFor(c *certified) Policy {
	policy := s.ClusterCA
	if c != nil && c.Expires.Sub(c.At) < policy.validity-policy.validity/100 {
		policy.renewal = min(policy.renewal, c.Expires.Sub(c.At)/3)
	}
	return policy
}

// retryAt is when an order that has come to nothing is made anew: after a minute at first, and in the end each hour.
func (o *order) retryAt() time.Time {
	return o.At.Add(min(time.Minute<<min(max(o.Refusals, 0), 6), time.Hour))
}

// follow takes a peer's order one step on: it makes one, keeps its answer, makes it anew, or drops it.
func (p *planner) follow(x peer, w wish) error {
	secret := x.secret.clone()
	var err error
	switch {
	case w.need() == needNone || w.Issuer == IssuerRef{}:
		dropOrder(secret)
	case x.order == nil || x.order.terms != w.terms || x.order.Key != w.key:
		err = p.place(secret, x, w, order{})
	case x.next != nil:
		// The nodes may take so long to trust its CA that it is no longer worth having.
		if got := x.got(); p.policyFor(&got).due(got.Expires, p.Now) && got.Expires.Before(x.expiry()) || p.Now.After(got.Expires) {
			err = p.place(secret, x, w, order{})
		}
	default:
		switch v := p.judge(x, w); {
		case v.chain != nil:
			secret.Data[nextChain] = v.chain.pem()
		case v.refused && !p.Now.Before(x.order.retryAt()):
			err = p.place(secret, x, w, order{Refusals: x.order.Refusals + 1, Refusal: v.why})
		}
	}
	if err != nil {
		return fmt.Errorf("making the certificate request of %s: %w", x.secretName, err)
	}
	p.write(x.secretName, secret, nil)
	return nil
}

// place puts a new key and its request in the Secret. The subject is the one that Ballast's own CA gives, since the super
// users are named by it.
func (p *planner) place(secret Secret, x peer, w wish, o order) error {
	key, err := newKey(w.key, leafBits)
	if err != nil {
		return err
	}
	template := &x509.CertificateRequest{Subject: subject(x.commonName)}
	template.DNSNames, template.IPAddresses = splitHosts(w.hosts)
	der, err := x509.CreateCertificateRequest(rand.Reader, template, key)
	if err != nil {
		return err
	}
	dropOrder(secret)
	o.terms, o.Key, o.At = w.terms, w.key, p.Now.UTC().Truncate(time.Second)
	record(secret, annotationOrder, o)
	secret.Data[nextRequest] = pem.EncodeToMemory(&pem.Block{Type: certutil.CertificateRequestBlockType, Bytes: der})
	secret.Data[nextKey], err = encodeKey(key)
	return err
}

// readOrder fills in what the Secret has of an issuer. A damaged order counts as none.
func (x *peer) readOrder() {
	if x.id != nil {
		x.certified = recorded[certified](x.secret, annotationCertified)
	}
	data := x.secret.Data
	if _, err := parseKey(data[nextKey]); err == nil && parseRequest(data[nextRequest]) != nil {
		x.order = recorded[order](x.secret, annotationOrder)
	}
	if next, err := parseIdentity(data[nextChain], data[nextKey]); x.order != nil && err == nil && len(next.chain) > 1 {
		x.next = next
	}
}

func parseRequest(text []byte) *x509.CertificateRequest {
	block, _ := pem.Decode(text)
	if block == nil {
		return nil
	}
	request, _ := x509.ParseCertificateRequest(block.Bytes)
	return request
}

// got describes the certificate that waits to be used.
func (x peer) got() certified {
	// Some issuers date a certificate far back, and an order may have waited for long.
	issued := slices.MaxFunc([]time.Time{x.order.At, x.next.leaf().NotBefore}, time.Time.Compare)
	return certified{x.order.terms, issued, x.next.chain.expiry()}
}
