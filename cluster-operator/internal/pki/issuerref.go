package pki

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
)

// AnnotationIssuer names, on a Kafka, the cert-manager issuer that signs in the cluster CA's place.
const AnnotationIssuer = "ballast.io/issuer"

// noIssuer is the annotation's way back to a CA whose key is in a Secret.
const noIssuer = "none"

const certManagerGroup = "cert-manager.io"

// IssuerRef is an issuer as cert-manager refers to it. The zero value is none.
type IssuerRef struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
}

// String is the form that the annotation has.
func (r IssuerRef) String() string {
	if r.Group == certManagerGroup {
		return r.Kind + "/" + r.Name
	}
	return r.Kind + "." + r.Group + "/" + r.Name
}

// IssuerChoice is what a Kafka's annotations say of an issuer.
type IssuerChoice struct {
	ref IssuerRef
	// none says that the annotation asks for no issuer, which is more than its being absent.
	none bool
	// invalid is what is wrong with the annotation's value, and misspelt is another annotation that looks like it.
	invalid  error
	misspelt string
}

// IssuerOf reads a Kafka's annotations.
func IssuerOf(annotations map[string]string) IssuerChoice {
	text, set := annotations[AnnotationIssuer]
	switch text = strings.TrimSpace(text); {
	case !set:
		return IssuerChoice{misspelt: lookalike(annotations)}
	case strings.EqualFold(text, noIssuer):
		return IssuerChoice{none: true}
	}
	ref, ok := parseIssuer(text)
	if !ok {
		return IssuerChoice{invalid: fmt.Errorf("%s is %.100q: write Issuer/NAME, ClusterIssuer/NAME, KIND.GROUP/NAME or %s", AnnotationIssuer, text, noIssuer)}
	}
	return IssuerChoice{ref: ref}
}

// Wanted reports whether the annotation asks for an issuer, be it in a form that cannot be read.
func (c IssuerChoice) Wanted() bool { return c.ref != IssuerRef{} || c.invalid != nil }

func parseIssuer(text string) (_ IssuerRef, ok bool) {
	kind, name, _ := strings.Cut(text, "/")
	kind, group, qualified := strings.Cut(kind, ".")
	if !qualified || group == certManagerGroup {
		group, kind = certManagerGroup, map[string]string{"issuer": "Issuer", "clusterissuer": "ClusterIssuer"}[strings.ToLower(kind)]
	}
	problems := slices.Concat(validation.IsDNS1035Label(strings.ToLower(kind)), validation.IsDNS1123Subdomain(group), validation.IsDNS1123Subdomain(name))
	return IssuerRef{group, kind, name}, len(problems) == 0
}

// lookalike finds a typo of the annotation, or the one with which an Ingress names its issuer.
func lookalike(annotations map[string]string) string {
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		domain, name, _ := strings.Cut(strings.ToLower(key), "/")
		if typo.Nearest(domain, []string{"ballast.io", "ballast", certManagerGroup}) != "" && typo.Nearest(name, []string{"issuer", "cluster-issuer", "issuer-ref"}) != "" {
			return key
		}
	}
	return ""
}

// signer is who signs the peers' certificates, when that is not the cluster CA's key.
type signer struct {
	// ref is zero while nobody can be asked, and unknown then says why.
	ref     IssuerRef
	unknown string
}

// signer returns nil if the cluster CA's key signs. No mistake in the annotation makes such a key: a cluster that has
// given its own up goes on with its last issuer, and a new one waits.
func (p *planner) signer(a authority, peers []peer) *signer {
	choice, hasKey := p.Issuer, len(p.Secrets[a.keySecret].Data[keyKey]) > 0
	var last certified
	for _, x := range peers {
		if x.certified != nil && !x.certified.At.Before(last.At) {
			last = *x.certified
		}
	}
	var problem string
	switch {
	case choice.none:
		return nil
	case choice.Wanted() && a.frozen:
		p.warn("CertificateRenewalWaiting", AnnotationIssuer+" waits until every pod from Strimzi has been replaced")
		return nil
	case choice.invalid != nil:
		problem = choice.invalid.Error()
	case choice.Wanted():
		return &signer{ref: choice.ref}
	case choice.misspelt != "":
		problem = fmt.Sprintf("the annotation %s names no issuer to Ballast: set %s, to the issuer or to %s", choice.misspelt, AnnotationIssuer, noIssuer)
		if hasKey {
			p.warn(reasonAnnotation, problem+". The key in Secret "+a.keySecret+" goes on signing")
			return nil
		}
	case hasKey || last.Issuer == IssuerRef{}:
		return nil
	default:
		problem = fmt.Sprintf("the annotation %s has gone: put it back, or set it to %s for a CA whose key is in a Secret", AnnotationIssuer, noIssuer)
	}
	if last.Issuer == (IssuerRef{}) {
		return &signer{unknown: problem}
	}
	p.warn(wait.IssuerFailed, fmt.Sprintf("%s. Certificates still come from %s", problem, last.Issuer))
	return &signer{ref: last.Issuer}
}
