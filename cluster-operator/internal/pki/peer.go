package pki

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/names"
)

// Annotations on a node's Secret. They are written with the data that they speak of, so no pod is forgotten.
const (
	// annotationStalePod is the UID of the pod that may have started on earlier data, or unknownPod.
	annotationStalePod = "ballast.io/stale-pod"
	// annotationStaleExpiry is when the certificate that that pod started with expires.
	annotationStaleExpiry = "ballast.io/stale-expiry"
	// annotationReload is there while the Secret holds something that the node has not been seen to serve.
	annotationReload = "ballast.io/reload-pending"
)

// reloadAfterIssue is annotationReload's value while the reload waits for an issuer's certificate, by which it will be seen.
const reloadAfterIssue = "after-issue"

// unknownPod stands in until the pod has been looked up after the write. Any pod but that one is then known to have
// started on the new data, which a look before the write could not show.
const unknownPod = "unknown"

// peer is one end of the cluster's mutual TLS: a node, or Ballast itself.
type peer struct {
	secretName string
	secret     Secret
	commonName string
	// node is nil for Ballast, which reads its Secret for each connection and needs no restart.
	node *Node
	// id is nil if the Secret has none that can be used.
	id    *identity
	trust certificates
	// certified is set if id is an issuer's, order while another has been asked for, and next once that has come.
	certified *certified
	order     *order
	next      *identity
}

func (s *State) operatorSecret() string { return names.OperatorCerts(s.Cluster) }

// peers starts with Ballast.
func (s *State) peers() []peer {
	own := peer{secretName: s.operatorSecret(), secret: s.Secrets[s.operatorSecret()], commonName: "cluster-operator"}
	own.id, _ = parseIdentity(own.secret.Data[names.OperatorCertKey], own.secret.Data[names.OperatorKeyKey])
	own.trust = parseCertificates(own.secret.Data[names.OperatorTrustKey]).unexpired(s.Now)
	all := []peer{own}
	for i, node := range s.Nodes {
		one := peer{secretName: node.Name, secret: s.Secrets[node.Name], commonName: s.Cluster + "-kafka", node: &s.Nodes[i]}
		one.id, _ = parseIdentity(one.secret.Data[launch.KeyStore], one.secret.Data[launch.KeyStore])
		one.trust = parseCertificates(one.secret.Data[launch.ClusterTrustStore]).unexpired(s.Now)
		all = append(all, one)
	}
	for i := range all {
		all[i].readOrder()
	}
	return all
}

// hostsFor are the names that a peer's certificate should have.
func (s *State) hostsFor(x peer) []string {
	switch {
	case x.node == nil:
		return nil
	case s.SpecOnHold && x.id != nil:
		return hostsOf(x.id.leaf())
	}
	return canonical(x.node.Hosts)
}

// settled reports whether a peer runs on what its Secret holds. A pod that is down holds the next step back, as it may be
// down for the last one's sake, but not until expiry.
func (s *State) settled(x peer) bool {
	stopped := !slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.PodUID != "" })
	down := x.node != nil && !x.node.Ready && !stopped && !s.policyFor(x.certified).urgent(x.heldExpiry(), s.Now)
	return !x.stale() && !down
}

// fewStale reports whether stale pods may be left behind. While most are stale the restarts have hardly begun, and that
// would cut the cluster in two.
func (s *State) fewStale(peers []peer) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(peers), func(x peer) bool { return !x.stale() })) < len(s.Nodes)
}

func (x peer) awaitsCertificate() bool {
	return x.secret.Annotations[annotationReload] == reloadAfterIssue
}

// stale reports whether the node's pod may hold an identity or trust that its Secret no longer has.
func (x peer) stale() bool {
	pod := x.secret.Annotations[annotationStalePod]
	return x.node != nil && pod != "" && (pod == unknownPod || pod == x.node.PodUID)
}

// heldExpiry is when the certificate that the peer shows to others expires; zero if that is not known.
func (x peer) heldExpiry() time.Time {
	if at, err := time.Parse(time.RFC3339, x.secret.Annotations[annotationStaleExpiry]); err == nil && x.stale() {
		return at
	}
	return x.expiry()
}

// expiry is that of the certificate in the peer's Secret; zero if it has none.
func (x peer) expiry() time.Time {
	switch {
	case x.id == nil:
		return time.Time{}
	case x.certified != nil && x.certified.Expires.Before(x.id.leaf().NotAfter):
		return x.certified.Expires
	}
	return x.id.leaf().NotAfter
}

func (x peer) markStale(secret Secret) {
	secret.Annotations[annotationStalePod] = unknownPod
	delete(secret.Annotations, annotationStaleExpiry)
	if at := x.heldExpiry(); !at.IsZero() {
		secret.Annotations[annotationStaleExpiry] = stamp(at)
	}
}

// recordPod settles which pod is stale, and forgets one that has gone.
func (p *planner) recordPod(x peer) {
	if x.node == nil || x.secret.Data == nil {
		return
	}
	secret := x.secret.clone()
	if x.node.PodUID == "" {
		delete(secret.Annotations, annotationReload)
	}
	if x.stale() && x.node.PodUID != "" {
		secret.Annotations[annotationStalePod] = x.node.PodUID
	} else {
		delete(secret.Annotations, annotationStalePod)
		delete(secret.Annotations, annotationStaleExpiry)
		delete(secret.Annotations, annotationStaleKey)
	}
	p.write(x.secretName, secret, nil)
}

// Restart is a pod that must restart to load its certificates.
type Restart struct {
	Node Node
	// Key is a fingerprint of what it should load.
	Key string
	// Expiry is that of the certificate that it has, and zero if that is not known.
	Expiry time.Time
}

// Reload is a node that must load its listeners' files again.
type Reload struct {
	Node Node
	// Key is a fingerprint of what it should load.
	Key string
	// Confirmed is the write to make once the node has been seen to serve them, and Failed the one that has it
	// restarted instead.
	Confirmed, Failed Write
}

// report lists what a peer's pod still has to do. A restart that is early is left out.
func (p *planner) report(x peer, early bool) {
	if x.node == nil {
		return
	}
	var key string
	if x.stale() || x.secret.Annotations[annotationReload] != "" {
		loaded := maps.Clone(x.secret.Data)
		maps.DeleteFunc(loaded, isOrderKey)
		key = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, loaded))) // Maps print in the order of their keys.
	}
	expiry := x.heldExpiry()
	if x.stale() && !early {
		restart := Restart{*x.node, key, expiry}
		if !expiry.IsZero() && p.policyFor(x.certified).urgent(expiry, p.Now) {
			restart.Key = names.KeyExpiring + key
		}
		p.Restarts = append(p.Restarts, restart)
	}
	if x.secret.Annotations[annotationReload] != "" && !x.awaitsCertificate() {
		confirmed := x.secret.clone()
		delete(confirmed.Annotations, annotationReload)
		failed := confirmed.clone()
		x.markStale(failed)
		p.Reloads = append(p.Reloads, Reload{*x.node, key, Write{Name: x.secretName, Secret: confirmed}, Write{Name: x.secretName, Secret: failed}})
	}
	if !expiry.IsZero() && p.Now.After(expiry) {
		fix := "Put a valid CA in Secret " + p.clusterCA().certSecret()
		if p.UsesIssuer {
			fix = "The issuer has not given new ones: kubectl describe certificaterequests says why"
		}
		if p.Now.Before(x.expiry()) {
			fix = "New ones have been issued, but a node with an expired certificate cannot be asked whether a restart is safe. Restart them all with: " + p.restartAll()
		}
		p.Failure = cmp.Or(p.Failure, &Notice{"CertificatesExpired", fmt.Sprintf("the certificates of %s expired at %s. %s", x.node.Name, stamp(expiry), fix)})
	}
}
