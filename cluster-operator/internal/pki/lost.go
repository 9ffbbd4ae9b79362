package pki

import (
	"crypto/x509"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/names"
)

// annotationKeyCreated is, on a generated CA's key Secret, when that key was made. No older pod has loaded its certificate.
const annotationKeyCreated = "ballast.io/key-created"

// lender returns an identity that the running nodes accept, for Ballast to use when its own is gone and the nodes do not
// all trust the CA that could issue another. A node's will do: it is a super user too.
func (r rotation) lender(peers []peer, now time.Time) *identity {
	for _, x := range peers {
		if r.ca != nil && x.id != nil && !signedBy(x.id.leaf(), r.ca.cert) && now.Before(x.id.leaf().NotAfter) {
			return x.id
		}
	}
	return nil
}

// bridged reports whether a peer that trusts only an earlier CA accepts the certificates of this one.
func (r rotation) bridged() bool {
	return r.ca != nil && len(r.ca.chain) > 0 && slices.ContainsFunc(r.everyCA, func(old *x509.Certificate) bool { return signedBy(r.ca.chain[0], old) })
}

// ahead reports whether a node would come back with a certificate that some running node does not trust yet. That is so
// when its Secret was lost during a change of CA, and it then restarts last.
func (r rotation) ahead(x peer, peers []peer) bool {
	shows := func(x peer) bool { return x.id != nil && signedBy(x.id.leaf(), r.ca.cert) }
	return r.ca != nil && !r.bridged() && shows(x) && slices.ContainsFunc(peers, func(other peer) bool { return other.stale() && !shows(other) })
}

// reportLost tells what a cluster CA that nothing vouches for means for clients, and for pods whose Secrets were lost too.
func (p *planner) reportLost(a authority, r rotation, peers []peer) {
	if r.ca == nil || r.bridged() {
		return
	}
	if !a.Supplied && len(r.everyCA) > 1 {
		p.warn("ClusterCaReplaced", fmt.Sprintf("%s has a new key that the old one could not certify, so clients that trust only the old CA fail once the nodes show it. "+
			"Give them ca.crt from Secret %s now. The annotation %s=paused holds the restarts meanwhile", a.name, a.certSecret(), names.AnnotationRolls))
	}
	created, err := time.Parse(time.RFC3339, p.Secrets[a.keySecret].Annotations[annotationKeyCreated])
	if a.Supplied {
		created, err = r.ca.cert.NotBefore, nil
	}
	var lost []string
	for _, x := range peers {
		if err == nil && x.stale() && x.secret.Annotations[annotationStaleExpiry] == "" && !x.node.Created.IsZero() && x.node.Created.Before(created) {
			lost = append(lost, x.node.Name)
		}
	}
	// One such node can restart last, when the others trust its new certificate. Of two, the first would be cut off.
	if len(lost) > 1 || len(lost) == 1 && len(r.everyCA) == 1 {
		p.Failure = &Notice{"CertificatesLost", fmt.Sprintf("the Secrets of the cluster CA and of %s were deleted, so these nodes cannot be restarted one by one. "+
			"Restore the cluster's Secrets from a backup. Or restart all nodes together, which stops the cluster for a moment and loses what is on ephemeral storage, "+
			"and give clients the new ca.crt: %s", wait.Some(lost, ", "), p.restartAll())}
	}
}

func (s *State) restartAll() string {
	return fmt.Sprintf("kubectl delete pods -l %s=%s,%s", names.LabelCluster, s.Cluster, names.LabelPool)
}
