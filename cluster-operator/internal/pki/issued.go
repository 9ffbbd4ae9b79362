package pki

import (
	"crypto/rand"
	"crypto/x509"
	"fmt"
	"slices"
)

// exchange is how far the peers have come with an issuer's certificates. Its CA is known only from its answers, and any
// answer may have another. So each certificate waits in its Secret until every pod has restarted to trust its CA, and a
// CA is forgotten once no pod can be showing a certificate from it.
type exchange struct {
	*planner
	peers  []peer
	wishes []wish
	keys   Keys
	// known is every CA that a Secret has, the latest of each first. Trusted are those that some peer accepts, shown
	// those of the certificates in use, and needed also those of the ones that wait.
	known, trusted, shown, needed certificates
	mayForget                     bool
}

// distributeIssued is distribute for a cluster with an issuer.
func (p *planner) distributeIssued(s *signer, cluster, clients authority, peers []peer) error {
	p.UsesIssuer = true
	if p.forceRenewal(cluster); len(p.Writes) > 0 {
		return nil
	}
	e := p.exchange(s, peers)
	for i, x := range peers {
		if err := p.follow(x, e.wishes[i]); err != nil {
			return err
		}
	}
	if len(p.Writes) > 0 {
		return nil
	}
	files := p.brokerFiles(clients)
	for i, x := range peers {
		secret, err := e.provide(x, e.wishes[i], files)
		if err != nil {
			return err
		}
		p.write(x.secretName, secret, nil)
		p.report(x, x.id == nil)
	}
	if len(p.Writes) > 0 {
		return nil
	}

	p.conclude(clients, e.keys, e.trusted, peers, files)
	e.reportOrders(s)
	e.reportCAs(cluster)
	return e.keepCASecrets(cluster)
}

func (p *planner) exchange(s *signer, peers []peer) *exchange {
	e := &exchange{planner: p, peers: peers, keys: p.keysFor(peers), mayForget: true}
	for _, x := range peers {
		e.wishes = append(e.wishes, p.wish(x, s.ref, e.keys))
		e.trusted = e.trusted.with(x.trust...)
		e.known = slices.Concat(e.known, x.trust, parseCertificates(x.secret.Data[issuerChain]))
		if x.next != nil {
			e.known = append(e.known, x.next.chain[1:]...)
		}
	}
	e.known = append(e.known, parseCertificates(p.Secrets[p.ClusterCACertSecret()].Data[certKey])...).unexpired(p.Now)
	slices.SortStableFunc(e.known, func(a, b *x509.Certificate) int { return b.NotAfter.Compare(a.NotAfter) })
	e.known = certificates{}.with(e.known...)
	for _, x := range peers {
		if ca := e.known.signerOf(x.id); ca != nil {
			e.shown = e.shown.with(ca)
		}
		if ca := e.known.signerOf(x.next); ca != nil {
			e.needed = e.needed.with(ca)
		}
		e.mayForget = e.mayForget && x.id != nil && x.order == nil && p.settled(x)
	}
	e.needed = e.shown.with(e.needed...)
	return e
}

// forceRenewal turns force-renew into new terms for every certificate, in the write that removes it.
func (p *planner) forceRenewal(a authority) {
	public := p.Secrets[a.certSecret()].clone()
	switch {
	case a.Supplied:
	case forced(public, forceRenew) && p.WindowOpen:
		delete(public.Annotations, forceRenew)
		public.Annotations[annotationRenewal] = rand.Text()
		p.write(a.certSecret(), public, &Notice{"CertificatesRequested", "the issuer is asked for new certificates, because of " + forceRenew})
	case forced(public, forceRenew):
		p.warn("CertificateRenewalWaiting", forceRenew+" waits for a maintenance window")
	case forced(p.Secrets[a.keySecret], forceReplace):
		p.warn(reasonAnnotation, fmt.Sprintf("%s on Secret %s does nothing, as the key is the issuer's. For new certificates: kubectl annotate secret %s %s=true",
			forceReplace, a.keySecret, a.certSecret(), forceRenew))
	}
}

// provide returns what a peer's Secret should hold now.
func (e *exchange) provide(x peer, w wish, files []file) (Secret, error) {
	secret := x.secret.clone()
	change := update{id: x.id}
	switch {
	case x.next != nil && e.mayShow(x):
		change = e.take(secret, x, w)
	case x.node == nil && !e.Now.Before(x.expiry()) && e.loan() != nil:
		change.id = e.loan()
		dropCertified(secret)
	}
	if change.id == nil {
		return secret, nil
	}
	changed, err := e.addFiles(secret, x.node, files)
	if err != nil {
		return secret, err
	}
	change.trust, change.reload = e.trust(x, change.restart), changed || x.awaitsCertificate()
	e.install(secret, x, change, e.keys)
	if change.id == x.id && (x.awaitsCertificate() || hidesChange(x.secret, files)) {
		secret.Annotations[annotationReload] = reloadAfterIssue
	}
	return secret, nil
}

// mayShow reports whether every peer would accept the certificate that waits in this one's Secret.
func (e *exchange) mayShow(x peer) bool {
	ca := x.next.chain[1]
	if x.id != nil && (signedBy(x.id.leaf(), ca) || e.Now.After(x.expiry())) {
		return true
	}
	alone := e.fewStale(e.peers)
	return !slices.ContainsFunc(e.peers, func(other peer) bool {
		switch {
		case other.id == nil: // It gets its trust with its certificate, and cannot restart before that.
			return x.id != nil && other.node != nil && other.node.PodUID != ""
		case other.trust.find(ca) == nil:
			return true
		case x.id == nil: // It has nothing else to show, and a pod that is down may be waiting for it.
			return other.stale() && e.shown.find(ca) == nil
		}
		overdue := other.stale() && alone && e.policyFor(other.certified).lastDay(other.heldExpiry(), e.Now) && !other.heldExpiry().IsZero()
		return !e.settled(other) && !overdue
	})
}

// take puts the certificate that waits to use.
func (e *exchange) take(secret Secret, x peer, w wish) update {
	chain, got := x.next.chain, x.got()
	restart := w.need() == needRestart || x.node == nil || !x.node.Broker || !signedBy(x.id.leaf(), chain[1])
	if !restart && x.expiry().Before(got.Expires) {
		got.At, got.Expires = x.certified.At, x.expiry()
	}
	dropOrder(secret)
	record(secret, annotationCertified, got)
	secret.Data[issuerChain] = chain[1:].pem()
	return update{id: &identity{key: x.next.key, chain: slices.DeleteFunc(slices.Clone(chain), isRoot)}, restart: restart}
}

// loan is a node's identity, with which Ballast can see Kafka and restart pods while it waits for one of its own.
func (e *exchange) loan() *identity {
	for _, x := range e.peers {
		if x.id != nil && e.Now.Before(x.expiry()) {
			return x.id
		}
	}
	return nil
}

// trust is the CAs that a peer should accept, or nil to leave it as it is. It takes a renewed copy of its own CA with its
// own next certificate, so that both cost one restart.
func (e *exchange) trust(x peer, restarts bool) (trust certificates) {
	had := x.trust
	if len(had) == 0 {
		had = e.trusted
	}
	for _, ca := range had.with(e.needed...) {
		switch {
		case e.mayForget && e.needed.find(ca) == nil:
		case x.id != nil && !restarts && signedBy(x.id.leaf(), ca):
			trust = append(trust, ca)
		default:
			trust = append(trust, e.known.find(ca))
		}
	}
	return trust
}

// hidesChange reports whether a file changes in a way that no handshake shows. Only a new certificate, which reaches the
// pod with it, can then tell that the broker has reloaded.
func hidesChange(before Secret, files []file) bool {
	for i, f := range files {
		old, next := parseCertificates(before.Data[f.key]), parseCertificates(f.content)
		if len(old) == 0 || len(next) == 0 || slices.Equal(before.Data[f.key], f.content) {
			continue
		}
		if i == 0 && slices.Equal(old.subjects(), next.subjects()) || i > 0 && old[0].Equal(next[0]) {
			return true
		}
	}
	return false
}

// keepCASecrets publishes what clients should trust, and deletes the cluster CA's key once nothing is left of its work.
func (e *exchange) keepCASecrets(a authority) error {
	// The order stays, because Ballast's own CA must still be the first if the annotation is taken back.
	var public certificates
	for _, ca := range parseCertificates(e.Secrets[a.certSecret()].Data[certKey]).with(e.trusted...) {
		if e.trusted.find(ca) != nil {
			public = public.with(e.known.above(e.known.find(ca))...)
		}
	}
	if e.Trust = public.pem(); len(public) == 0 {
		return nil
	}
	keys := e.Secrets[a.keySecret].clone()
	unused := len(keys.Data[keyKey]) > 0 && e.mayForget && !slices.ContainsFunc(e.peers, func(x peer) bool { return x.certified == nil })
	if a.Supplied {
		if unused {
			e.warn("CaKeyUnused", fmt.Sprintf("every certificate is the issuer's, so Secret %s is no longer needed: delete it", a.keySecret))
		}
		return nil
	}
	if unused {
		delete(keys.Data, keyKey)
		delete(keys.Data, bridgeKey)
		e.write(a.keySecret, keys, &Notice{"CaKeyRemoved", "every certificate is the issuer's, so the key of cluster-ca has been deleted"})
	}
	return e.publish(a, e.Secrets[a.certSecret()].clone(), public[0], public[1:], nil)
}
