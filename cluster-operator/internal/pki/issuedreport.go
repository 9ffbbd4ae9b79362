package pki

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// issuerPatience is how long an answer may take before that counts as a failure.
const issuerPatience = 30 * time.Second

// reportOrders lists the requests, and says what is in their way. A node that lacks the certificate for its new settings
// holds those back for all.
func (e *exchange) reportOrders(s *signer) {
	var lacking, failing []string
	var failure, progress string
	reason := wait.IssuerFailed
	for i, x := range e.peers {
		if e.lacks(x, e.wishes[i]) {
			lacking = append(lacking, x.secretName)
		}
		if x.order == nil || x.next != nil {
			continue
		}
		e.Requests = append(e.Requests, e.request(x))
		v := e.judge(x, e.wishes[i])
		switch said := fmt.Sprintf("CertificateRequest %s: %s", x.requestName(), v.why); {
		case v.apiMissing:
			reason, failure = wait.APIMissing, v.why
		case v.refused:
			failure = cmp.Or(failure, said+". It is asked again at "+stamp(x.order.retryAt()))
		case !v.unheard && e.Now.Sub(x.order.At) > issuerPatience:
			failure = cmp.Or(failure, said)
		case x.order.Refusal != "":
			failure = cmp.Or(failure, x.order.Refusal+". It is being asked again")
		default:
			progress = s.ref.String() + " has been asked"
			continue
		}
		failing = append(failing, x.secretName)
	}
	if len(failing) > 0 {
		failure = fmt.Sprintf("%s has given no certificate for %s. %s", s.ref, wait.Some(failing, ", "), failure)
	}
	switch failure = cmp.Or(s.unknown, failure); {
	case len(lacking) > 0 && failure != "":
		e.Hold = &Notice{reason, failure + ". Until then no node is added or changed"}
	case len(lacking) > 0:
		e.Hold = &Notice{wait.WaitingForIssuer, fmt.Sprintf("nodes are added or changed once there are certificates for %s: %s",
			wait.Some(lacking, ", "), cmp.Or(progress, "the nodes must first restart to trust the issuer's CA"))}
	case failure != "":
		e.warn(wait.IssuerFailed, fmt.Sprintf("%s. Nodes keep the certificates that they have, until %s", failure, stamp(e.Expiries["nodes"])))
	}
}

// lacks reports whether a peer has no certificate, or one without a name that it is about to be reached by.
func (e *exchange) lacks(x peer, w wish) bool {
	if x.id == nil {
		return true
	}
	has := hostsOf(x.id.leaf())
	return slices.ContainsFunc(w.hosts, func(host string) bool { return !slices.Contains(has, host) })
}

// reportCAs warns while clients need more than one root, and of a renewal that waits.
func (e *exchange) reportCAs(a authority) {
	var roots certificates
	for _, ca := range e.needed {
		chain := e.known.above(ca)
		roots = roots.with(chain[len(chain)-1])
	}
	if len(e.needed) > 0 {
		e.Expiries[a.name] = e.needed.expiry()
	}
	if len(roots) > 1 {
		message := fmt.Sprintf("the issuer signs with a CA that the nodes have not used before, so clients that trust only the old CA fail once the nodes show it. "+
			"Give them ca.crt from Secret %s now. The annotation %s=paused holds the restarts meanwhile", a.certSecret(), names.AnnotationRolls)
		if len(e.shown) > 1 && e.mayForget {
			message = fmt.Sprintf("the nodes show certificates under %d roots, and clients need all of ca.crt from Secret %s. To move every node to the issuer's present CA: "+
				"kubectl annotate secret %[2]s %s=true", len(roots), a.certSecret(), forceRenew)
		}
		e.warn("ClusterCaReplaced", message)
	}
	for _, x := range e.peers {
		if policy := e.policyFor(x.certified); x.certified != nil && x.order == nil && policy.due(x.expiry(), e.Now) && !e.WindowOpen {
			e.warn("CertificateRenewalWaiting", fmt.Sprintf("the renewal of the issuer's certificates waits for a maintenance window; that of %s expires at %s, and from %s it will not wait",
				x.secretName, stamp(x.expiry()), stamp(x.expiry().Add(-policy.renewal/3))))
			return
		}
	}
}
