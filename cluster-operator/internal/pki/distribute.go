package pki

import (
	"bytes"
	"cmp"
	"crypto/x509"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/names"
)

// rotation is how far the peers have come towards the cluster CA. A new key takes three steps, each of which waits
// until every pod has restarted on the one before: trust the new CA, show its certificates, forget the old CA.
type rotation struct {
	// ca is nil, with the reason in unusable, while nothing can be issued.
	ca       *issuer
	unusable error
	// everyCA is all that some peer trusts, which is what a peer with no Secret starts with.
	everyCA            certificates
	mayShow, mayForget bool
	// loan is what Ballast shows while it has no certificate that the nodes accept.
	loan *identity
	keys Keys
}

func (p *planner) rotation(a authority, peers []peer) rotation {
	r := rotation{mayShow: true, mayForget: true, keys: p.keysFor(peers)}
	if r.ca, r.unusable = p.loadIssuer(a); r.unusable != nil {
		p.warn(reasonUnusable, r.unusable.Error()+"; nodes keep the certificates that they have")
	}
	for _, x := range peers {
		r.everyCA = r.everyCA.with(x.trust...)
	}
	if r.ca == nil {
		return r
	}
	alone := p.fewStale(peers)
	for _, x := range peers {
		settled := p.settled(x)
		// A pod that has not restarted does not make all expire with it. Through the bridge it accepts the others until then.
		overdue := x.stale() && !x.heldExpiry().IsZero() && alone && (r.bridged() && a.urgent(x.heldExpiry(), p.Now) || a.lastDay(x.heldExpiry(), p.Now))
		r.mayShow = r.mayShow && (settled || overdue) && x.trust.find(r.ca.cert) != nil
		r.mayForget = r.mayForget && settled && x.id != nil && signedBy(x.id.leaf(), r.ca.cert)
	}
	r.mayForget = r.mayForget && r.mayShow
	r.loan = r.lender(peers, p.Now)
	return r
}

func (p *planner) distribute(cluster, clients authority, peers []peer) error {
	r := p.rotation(cluster, peers)
	files := p.brokerFiles(clients)
	// A peer without a certificate gets the new CA's at once, so the others' Secrets must come to trust that first.
	for _, fresh := range []bool{false, true} {
		for _, x := range peers {
			if (x.id == nil) != fresh {
				continue
			}
			secret, err := p.provide(x, r, files)
			if err != nil {
				return err
			}
			p.write(x.secretName, secret, nil)
			p.report(x, r.ahead(x, peers))
		}
	}
	if len(p.Writes) > 0 {
		return nil
	}

	p.reportLost(cluster, r, peers)
	if p.conclude(clients, r.keys, r.everyCA, peers, files); r.ca != nil {
		p.Expiries[cluster.name] = r.ca.cert.NotAfter
	}
	switch public := p.Secrets[cluster.certSecret()]; {
	case r.ca == nil || cluster.Supplied:
	case len(r.everyCA) == 1 && len(former(public)) > 0:
		return p.publish(cluster, public.clone(), r.ca.cert, nil, &Notice{"CaCertRemoved", "no node uses the earlier key of cluster-ca any more"})
	case len(r.everyCA) > 1 && len(former(public)) == 0: // The Secret was lost, and clients need the old CA while nodes show it.
		return p.publish(cluster, public.clone(), r.ca.cert, r.everyCA, nil)
	}
	return nil
}

// conclude fills in the step, and the trust bundle, once the peers' Secrets are as they should be.
func (p *planner) conclude(clients authority, keys Keys, everyCA certificates, peers []peer, files []file) {
	p.reportKeys(keys, peers, files)
	p.warnOfWideTrust(clients, parseCertificates(files[0].content), everyCA)
	p.Expiries = p.expiries(peers, files)
	p.Trust, p.ListenerChains = everyCA.pem(), map[string][]byte{}
	for i, l := range p.Listeners {
		p.ListenerChains[l.Name] = parseCertificates(files[1+i].content).pem()
	}
	bundle := p.Secrets[p.bundleSecret()].clone()
	bundle.Data[launch.ClusterTrustStore], bundle.Data[launch.ClientsTrustStore] = p.Trust, files[0].content
	if len(p.Trust) > 0 && len(files[0].content) > 0 {
		p.write(p.bundleSecret(), bundle, nil)
	}
}

func (p *planner) expiries(peers []peer, files []file) map[string]time.Time {
	all := map[string]time.Time{}
	for _, x := range peers {
		if at, first := x.heldExpiry(), all["nodes"]; !at.IsZero() && (first.IsZero() || at.Before(first)) {
			all["nodes"] = at
		}
	}
	for i, f := range files {
		name := "clients-ca"
		if i > 0 {
			name = "listener-" + p.Listeners[i-1].Name
		}
		if held := parseCertificates(f.content); len(held) > 0 {
			all[name] = held[0].NotAfter
		}
	}
	return all
}

// provide returns what a peer's Secret should hold now.
func (p *planner) provide(x peer, r rotation, files []file) (Secret, error) {
	secret := x.secret.clone()
	reload, err := p.addFiles(secret, x.node, files)
	if err != nil {
		return secret, err
	}
	reload = reload || x.awaitsCertificate()
	// The files reach a pod together, so a new certificate is how a handshake can tell that a reload saw the others.
	id, restart, err := p.identity(x, r, reload)
	if err != nil {
		return secret, err
	}
	if dropOrder(secret); id != x.id {
		dropCertified(secret)
	}
	p.install(secret, x, update{id, r.trust(x), restart, reload}, r.keys)
	return secret, nil
}

// update is what a peer is to have, and what its pod must do about that.
type update struct {
	id *identity
	// trust is nil to leave it as it is.
	trust           certificates
	restart, reload bool
}

func (p *planner) install(secret Secret, x peer, u update, keys Keys) {
	id, restart, reload := u.id, u.restart, u.reload
	trustKey := launch.ClusterTrustStore
	if x.node == nil {
		trustKey = names.OperatorTrustKey
	}
	if u.trust != nil {
		restart = restart || !slices.EqualFunc(u.trust, x.trust, (*x509.Certificate).Equal)
		secret.Data[trustKey] = u.trust.pem()
	}
	if x.node == nil {
		secret.Data[names.OperatorCertKey], secret.Data[names.OperatorKeyKey] = id.chain.pem(), id.key
		return
	}

	secret.Data[launch.KeyStore] = id.keyStore()
	if p.noteKey(x, secret, id, keys); x.node.Inherited && !x.node.Replaced {
		return // Strimzi's pod reads none of this, and its successor starts on it.
	}
	if !x.node.Inherited {
		secret.Data[x.node.Name+".crt"], secret.Data[x.node.Name+".key"] = id.chain.pem(), id.key
	}
	if id != x.id && !restart {
		reload, restart = x.node.Broker, !x.node.Broker
	}
	if restart {
		x.markStale(secret)
	}
	if reload {
		secret.Annotations[annotationReload] = "true"
	}
}

// trust is the CAs that a peer should accept, or nil to leave it as it is.
func (r rotation) trust(x peer) certificates {
	switch {
	case r.ca == nil:
		return nil
	case r.mayForget:
		return certificates{r.ca.cert}
	case len(x.trust) == 0:
		return certificates{r.ca.cert}.with(r.everyCA...)
	default:
		return certificates{r.ca.cert}.with(x.trust...)
	}
}

// identity returns the peer's own, or a new one. A node must restart for that, unless the issuer and the expiry stay
// the same: then the Raft client can go on with the old one.
func (p *planner) identity(x peer, r rotation, reissue bool) (_ *identity, restart bool, _ error) {
	if r.ca == nil {
		if x.id == nil {
			return nil, false, r.unusable
		}
		return x.id, false, nil
	}
	if x.node == nil && x.id == nil && r.loan != nil {
		return r.loan, false, nil
	}
	hosts := p.hostsFor(x)
	notAfter := slices.MinFunc([]time.Time{p.Now.Add(p.ClusterCA.validity), r.ca.cert.NotAfter}, time.Time.Compare)
	var had settings.KeyType
	if x.id != nil {
		had = typeOf(x.id.leaf())
	}
	kind := cmp.Or(r.keys.wanted(x), r.keys.Chosen, had, typeOf(r.ca.cert))
	restart = true
	if p.Now.Before(x.expiry()) {
		leaf, trusted := x.id.leaf(), x.trust.find(r.ca.cert)
		switch {
		case !signedBy(leaf, r.ca.cert):
			if !r.mayShow {
				return x.id, false, nil
			}
		case trusted == nil || !trusted.Equal(r.ca.cert): // The CA has been renewed.
		case notAfter.After(leaf.NotAfter) && p.renewNow(p.ClusterCA, leaf.NotAfter) && (p.ClusterCA.Supplied || !p.ClusterCA.due(notAfter, p.Now)):
		case x.node == nil && leaf.Subject.CommonName != x.commonName: // It was a loan.
		case cmp.Or(r.keys.wanted(x), had) != had:
			notAfter, restart = leaf.NotAfter, r.keys.Required != ""
		case reissue || !slices.Equal(hostsOf(leaf), hosts):
			notAfter, restart = leaf.NotAfter, false
		default:
			return x.id, false, nil
		}
	}
	id, err := r.ca.issue(kind, x.commonName, hosts, p.Now, notAfter)
	if err != nil {
		return nil, false, fmt.Errorf("issuing the certificate of %s: %w", x.secretName, err)
	}
	return id, restart, nil
}

// addFiles reports whether a file that the node may have loaded has changed. A new file belongs to a new listener, for
// which the node restarts anyway.
func (p *planner) addFiles(secret Secret, node *Node, files []file) (changed bool, _ error) {
	if node == nil || !node.Broker {
		return false, nil
	}
	for _, f := range files {
		if len(f.content) == 0 && p.SpecOnHold {
			continue
		}
		if len(f.content) == 0 {
			return false, cmp.Or(f.err, fmt.Errorf("%s is empty", f.key))
		}
		before, had := secret.Data[f.key]
		changed = changed || had && !bytes.Equal(before, f.content)
		secret.Data[f.key] = f.content
	}
	// Until then the pod may have to start again with a listener that the spec has dropped.
	if node.Ready && node.Current && !p.SpecOnHold {
		maps.DeleteFunc(secret.Data, func(key string, _ []byte) bool {
			listener, _ := path.Match(launch.ListenerKeyStore("*"), key)
			return listener && !slices.ContainsFunc(files, func(f file) bool { return f.key == key })
		})
	}
	return changed, nil
}
