package pki

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const day = 24 * time.Hour

// Policy is spec.clusterCa or spec.clientsCa, with its defaults.
type Policy struct {
	// Supplied says that the user keeps the CA's Secrets, which are then never written.
	Supplied bool
	// Unowned says that the CA's Secrets outlive the Kafka.
	Unowned    bool
	replaceKey bool

	validity, renewal time.Duration
	// shortened says that renewalDays did not fit in validityDays.
	shortened bool
}

// NewPolicy reads a section of the spec, which may be nil.
func NewPolicy(spec *strimzi.CertificateAuthority) Policy {
	spec = cmp.Or(spec, &strimzi.CertificateAuthority{})
	const century = 36500 // Three of them overflow a Duration.
	p := Policy{
		Supplied:   !ptr.Deref(spec.GenerateCertificateAuthority, true),
		Unowned:    !ptr.Deref(spec.GenerateSecretOwnerReference, true),
		replaceKey: spec.CertificateExpirationPolicy == "replace-key",
		validity:   day * time.Duration(min(cmp.Or(spec.ValidityDays, 365), century)),
		renewal:    day * time.Duration(min(cmp.Or(spec.RenewalDays, 30), century)),
	}
	if p.renewal >= p.validity {
		// Each new certificate would be due at once, and the cluster would roll for ever.
		p.renewal, p.shortened = p.validity/2, true
	}
	return p
}

func (p Policy) due(notAfter, now time.Time) bool { return notAfter.Sub(now) < p.renewal }

// urgent is the last third of the renewal period, in which nothing waits for a maintenance window.
func (p Policy) urgent(notAfter, now time.Time) bool { return notAfter.Sub(now) < p.renewal/3 }

// lastDay is the last thirtieth of it.
func (p Policy) lastDay(notAfter, now time.Time) bool { return notAfter.Sub(now) < p.renewal/30 }

func (s *State) renewNow(p Policy, notAfter time.Time) bool {
	return p.urgent(notAfter, s.Now) || p.due(notAfter, s.Now) && s.WindowOpen
}
