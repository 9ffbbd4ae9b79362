package pki

import (
	"crypto/x509"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const company = "ClusterIssuer/company"

// issuerWorld is a world with a stand-in for cert-manager and its CA issuers. Like the real one it dates a certificate
// from now, lets it outlast its CA, and sends the root apart from the chain.
type issuerWorld struct {
	*world
	// issuers are by the annotation that names them. Each has its CAs in chain, its own first.
	issuers map[string]*issuer
	// tamper changes a certificate before it is signed, and deny refuses every request.
	tamper     func(*x509.Certificate)
	deny, down bool
	requests   map[string]Request
	// made counts the requests.
	made int
}

func newIssuerWorld(t *testing.T, policy strimzi.CertificateAuthority) *issuerWorld {
	w := &issuerWorld{world: newWorld(t, policy), issuers: map[string]*issuer{}, requests: map[string]Request{}}
	w.Answers = map[string]Answer{}
	w.install(company, w.newCA(nil, 4000*day))
	return w
}

// withIssuer is a running cluster that has never had another CA.
func withIssuer(t *testing.T) *issuerWorld {
	w := newIssuerWorld(t, strimzi.CertificateAuthority{})
	return w.choose(company).started()
}

func (w *issuerWorld) install(name string, ca *issuer, above ...*x509.Certificate) {
	w.issuers[name] = &issuer{key: ca.key, cert: ca.cert, chain: append(certificates{ca.cert}, above...)}
}

func (w *issuerWorld) choose(value string) *issuerWorld {
	w.Issuer = IssuerOf(map[string]string{AnnotationIssuer: value})
	return w
}

// admit refuses what cert-manager's webhook and the API server do.
func (w *issuerWorld) admit(request Request) (template *x509.Certificate) {
	w.Helper()
	csr := parseRequest(request.CSR)
	if before, exists := w.requests[request.Name]; exists && !reflect.DeepEqual(before, request) {
		w.Fatalf("the spec of %s has changed", request.Name)
	}
	if csr == nil || csr.CheckSignature() != nil || request.Issuer.Name == "" || len(validation.IsDNS1123Subdomain(request.Name)) > 0 ||
		request.Issuer.Group == certManagerGroup && request.Issuer.Kind != "Issuer" && request.Issuer.Kind != "ClusterIssuer" {
		w.Fatalf("cert-manager refuses %+v", request)
	}
	template = &x509.Certificate{
		RawSubject: csr.RawSubject, DNSNames: csr.DNSNames, IPAddresses: csr.IPAddresses, PublicKey: csr.PublicKey,
		BasicConstraintsValid: true, NotBefore: w.Now, NotAfter: w.Now.Add(request.Duration),
	}
	for _, usage := range request.Usages {
		switch usage {
		case "digital signature":
			template.KeyUsage |= x509.KeyUsageDigitalSignature
		case "key encipherment":
			template.KeyUsage |= x509.KeyUsageKeyEncipherment
		case "server auth":
			template.ExtKeyUsage = append(template.ExtKeyUsage, x509.ExtKeyUsageServerAuth)
		case "client auth":
			template.ExtKeyUsage = append(template.ExtKeyUsage, x509.ExtKeyUsageClientAuth)
		default:
			w.Fatalf("cert-manager knows no usage %q", usage)
		}
	}
	return template
}

// serve answers a request once, and reports whether that is news.
func (w *issuerWorld) serve(request Request) bool {
	w.Helper()
	template, before := w.admit(request), w.Answers[request.Name]
	if _, exists := w.requests[request.Name]; !exists {
		w.requests[request.Name], w.made = request, w.made+1
	}
	var answer Answer
	switch ca := w.issuers[request.Issuer.String()]; {
	case before.Refused || before.Certificate != nil:
		return false
	case w.down:
		answer.Message = "nothing has approved it"
	case w.deny:
		answer = Answer{Refused: true, Message: "Denied: not by this policy"}
	case ca == nil:
		answer.Message = fmt.Sprintf("Pending: Referenced %q not found", request.Issuer.Kind)
	default:
		if w.tamper != nil {
			w.tamper(template)
		}
		chain := append(certificates{must(sign(template, ca.cert, template.PublicKey, ca.key))}, ca.chain...)
		answer = Answer{CA: chain[len(chain)-1:].pem(), Certificate: slices.DeleteFunc(chain, isRoot).pem()}
	}
	w.Answers[request.Name] = answer
	return !reflect.DeepEqual(answer, before)
}

// settle goes on until neither Ballast nor cert-manager has more to do.
func (w *issuerWorld) settle() Step {
	w.Helper()
	for range 12 {
		step, news := w.world.settle(), false
		for _, request := range step.Requests {
			news = w.serve(request) || news
		}
		if !news {
			return step
		}
	}
	w.Fatal("the requests never end")
	return Step{}
}

func (w *issuerWorld) started() *issuerWorld {
	w.Helper()
	if step := w.settle(); step.Hold != nil {
		w.Fatal(step.Hold)
	}
	w.world.started()
	return w
}

func (w *issuerWorld) finish() Step {
	w.Helper()
	for range 100 {
		step := w.settle()
		w.checkTrust()
		switch {
		case len(step.Reloads) > 0:
			w.apply(step.Reloads[0].Confirmed)
		case len(step.Restarts) > 0:
			w.restart(w.index(step.Restarts[0].Node.Name))
		default:
			return step
		}
	}
	w.Fatal("the restarts never end")
	return Step{}
}

// round restarts each pod that is stale now.
func (w *issuerWorld) round() {
	w.Helper()
	for _, restart := range w.settle().Restarts {
		w.restart(w.index(restart.Node.Name))
		w.checkTrust()
	}
}

// expectIssued finishes, and expects the cluster to be at rest on one issuer's CA alone, with no key of its own.
func (w *issuerWorld) expectIssued(name string) {
	w.Helper()
	step, ca := w.finish(), w.issuers[name]
	if len(step.Warnings)+len(step.Requests) > 0 || step.Hold != nil || step.Failure != nil {
		w.Fatalf("not at rest: %+v %v %v, with %d requests", step.Warnings, step.Hold, step.Failure, len(step.Requests))
	}
	for _, x := range w.peers() {
		if x.node != nil {
			x = (&State{Now: w.Now, Nodes: []Node{*x.node}, Secrets: map[string]Secret{x.secretName: w.loaded[x.secretName][0]}}).peers()[1]
		}
		if len(x.trust) != 1 || !x.trust[0].Equal(ca.cert) || !signedBy(x.id.leaf(), ca.cert) {
			w.Fatalf("%s has not started on the CA of %s alone", x.secretName, name)
		}
	}
	if key := w.Secrets[caKeys].Data; len(key) > 0 {
		w.Errorf("the cluster CA's Secret still has %v", slices.Collect(maps.Keys(key)))
	}
	if published := w.Secrets[caCerts].Data[certKey]; !w.ClusterCA.Supplied && !slices.Equal(published, ca.chain.pem()) || !slices.Equal(step.Trust, ca.chain.pem()) {
		w.Errorf("clients are given %d CAs, which are not the issuer's", len(parseCertificates(published)))
	}
}

func (w *issuerWorld) expectNotice(notices []Notice, reason string, parts ...string) {
	w.Helper()
	if !slices.ContainsFunc(notices, func(n Notice) bool {
		return n.Reason == reason && !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(n.Message, part) })
	}) {
		w.Errorf("no %s has %q: %+v", reason, parts, notices)
	}
}

func (w *issuerWorld) expectHold(reason string, parts ...string) {
	w.Helper()
	hold := w.settle().Hold
	if hold == nil {
		w.Fatalf("nothing is held for %s", reason)
	}
	w.expectNotice([]Notice{*hold}, reason, parts...)
}

// pass lets time go by in steps, with everything done that falls due.
func (w *issuerWorld) pass(total, step time.Duration) {
	w.Helper()
	for range total / step {
		w.Now = w.Now.Add(step)
		w.finish()
	}
}
