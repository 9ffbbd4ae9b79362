package pki

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/rand"
	"crypto/x509"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"software.sslmate.com/src/go-pkcs12"
)

// Strimzi's keys and annotations of the CA Secrets.
const (
	keyKey      = "ca.key"
	certKey     = "ca.crt"
	storeKey    = "ca.p12"
	passwordKey = "ca.password"

	certGeneration = "strimzi.io/ca-cert-generation"
	keyGeneration  = "strimzi.io/ca-key-generation"
	forceRenew     = "strimzi.io/force-renew"
	forceReplace   = "strimzi.io/force-replace"
)

// bridgeKey, beside a new cluster CA key, is that key certified by its predecessor. Nodes serve it in their chain, so a
// client that knows only the old CA goes on working until that expires.
const bridgeKey = "bridge.crt"

// authority is one of a cluster's two CAs.
type authority struct {
	Policy
	name, field, keySecret string
	// signsNodes is true of the cluster CA.
	signsNodes bool
	// busy holds back a new key while the last one is still being rolled out.
	busy bool
	// frozen holds back every renewal while Strimzi's pods remain, which could not follow it.
	frozen bool
	// external says that an issuer signs in this CA's place.
	external bool
}

func (s *State) clusterCA() authority {
	return authority{Policy: s.ClusterCA, name: "cluster-ca", field: "spec.clusterCa", keySecret: s.Cluster + "-cluster-ca", signsNodes: true}
}

func (s *State) clientsCA() authority {
	return authority{Policy: s.ClientsCA, name: "clients-ca", field: "spec.clientsCa", keySecret: s.Cluster + "-clients-ca"}
}

func (a authority) certSecret() string { return a.keySecret + "-cert" }

func forced(s Secret, annotation string) bool {
	return strings.EqualFold(strings.TrimSpace(s.Annotations[annotation]), "true")
}

// bump raises a generation, which starts at 0.
func bump(s Secret, annotation string) int {
	generation, err := strconv.Atoi(s.Annotations[annotation])
	if generation++; err != nil {
		generation = 0
	}
	s.Annotations[annotation] = strconv.Itoa(generation)
	return generation
}

// maintain takes one step for a generated CA. A new key is one write and its certificate the next, and each removes the
// annotation that asked for it, so a crash can neither lose a request nor serve it twice.
func (p *planner) maintain(a authority) error {
	if a.shortened {
		p.warn("CertificateRenewalDays", fmt.Sprintf("%s.renewalDays must be less than validityDays; certificates are renewed half way through their validity", a.field))
	}
	if a.Supplied || a.external {
		return nil
	}
	keys, certs := p.Secrets[a.keySecret], p.Secrets[a.certSecret()]
	if len(keys.Data[keyKey]) == 0 {
		return p.replaceKey(a, nil, nil, "there was none")
	}
	key, err := parseKey(keys.Data[keyKey])
	if err != nil {
		return nil //nolint:nilerr // It may be the only copy, so it stays. Loading the CA reports it.
	}
	current := parseCertificates(certs.Data[certKey])
	if len(current) == 0 || !matches(current[0], key) {
		return p.certify(a, key, nil, "its key had no certificate")
	}

	cert := current[0]
	expires := "it expires at " + stamp(cert.NotAfter)
	expiring := p.renewNow(a.Policy, cert.NotAfter)
	switch replace, renew := forced(keys, forceReplace), forced(certs, forceRenew); {
	case a.frozen:
		if replace || renew || a.due(cert.NotAfter, p.Now) {
			p.warn("CertificateRenewalWaiting", fmt.Sprintf("the renewal of %s waits until every pod from Strimzi has been replaced; %s", a.name, expires))
		}
		return nil
	case replace && p.WindowOpen && !a.busy:
		return p.replaceKey(a, key, cert, "of "+forceReplace)
	case expiring && a.replaceKey && !a.busy:
		return p.replaceKey(a, key, cert, expires)
	case expiring:
		return p.certify(a, key, cert, expires)
	case renew && p.WindowOpen:
		return p.certify(a, key, cert, "of "+forceRenew)
	case !p.WindowOpen && (replace || renew || a.due(cert.NotAfter, p.Now)):
		p.warn("CertificateRenewalWaiting", fmt.Sprintf("the renewal of %s waits for a maintenance window; %s, and from %s it will not wait",
			a.name, expires, stamp(cert.NotAfter.Add(-a.renewal/3))))
	}
	return p.publish(a, certs.clone(), cert, former(certs).unexpired(p.Now), nil)
}

func (p *planner) replaceKey(a authority, oldKey crypto.Signer, old *x509.Certificate, why string) error {
	key, err := newKey(cmp.Or(p.Keys.Chosen, typeOf(old)), caBits)
	if err != nil {
		return err
	}
	secret := p.Secrets[a.keySecret].clone()
	if secret.Data[keyKey], err = encodeKey(key); err != nil {
		return err
	}
	delete(secret.Annotations, forceReplace)
	delete(secret.Data, bridgeKey)
	secret.Annotations[annotationKeyCreated] = stamp(p.Now)
	generation := bump(secret, keyGeneration)
	// A CA that allows no other below it, as Strimzi's do, cannot vouch for its successor.
	if a.signsNodes && old != nil && p.Now.Before(old.NotAfter) && !old.MaxPathLenZero {
		bridge, err := sign(caTemplate(subject(fmt.Sprintf("%s v%d", a.name, generation)), p.Now, old.NotAfter), old, key.Public(), oldKey)
		if err != nil {
			return err
		}
		secret.Data[bridgeKey] = certificates{bridge}.pem()
	}
	p.write(a.keySecret, secret, &Notice{"CaKeyGenerated", fmt.Sprintf("%s has a new key, of generation %d, because %s", a.name, generation, why)})
	return nil
}

// certify issues the key's certificate. A renewal keeps the name and key id of the one before, so that either
// certificate verifies the same leaves.
func (p *planner) certify(a authority, key crypto.Signer, renewed *x509.Certificate, why string) error {
	secret := p.Secrets[a.certSecret()].clone()
	generation, _ := strconv.Atoi(p.Secrets[a.keySecret].Annotations[keyGeneration])
	template := caTemplate(subject(fmt.Sprintf("%s v%d", a.name, generation)), p.Now, p.Now.Add(a.validity))
	earlier := former(secret)
	if renewed != nil {
		template.RawSubject, template.SubjectKeyId = renewed.RawSubject, renewed.SubjectKeyId
	} else {
		earlier = earlier.with(parseCertificates(secret.Data[certKey])...)
	}
	cert, err := sign(template, template, key.Public(), key)
	if err != nil {
		return err
	}
	delete(secret.Annotations, forceRenew)
	message := fmt.Sprintf("%s has a new certificate, of generation %d and valid until %s, because %s", a.name, bump(secret, certGeneration), stamp(cert.NotAfter), why)
	return p.publish(a, secret, cert, earlier.unexpired(p.Now), &Notice{"CaCertIssued", message})
}

func isFormerKey(key string) bool {
	return strings.HasPrefix(key, "ca-") && strings.HasSuffix(key, ".crt")
}

// former are the certificates of a CA's earlier keys.
func former(s Secret) certificates {
	var list certificates
	for _, key := range slices.Sorted(maps.Keys(s.Data)) {
		if isFormerKey(key) {
			list = list.with(parseCertificates(s.Data[key])...)
		}
	}
	return list
}

// publish makes a generated CA's public Secret hold these certificates and no others.
func (p *planner) publish(a authority, secret Secret, cert *x509.Certificate, earlier certificates, event *Notice) error {
	before := secret.clone()
	maps.DeleteFunc(secret.Data, func(key string, _ []byte) bool { return isFormerKey(key) })
	all := certificates{cert}.with(earlier...)
	entries := []pkcs12.TrustStoreEntry{{Cert: cert, FriendlyName: "ca"}}
	for _, old := range all[1:] {
		alias := "ca-" + old.NotAfter.UTC().Format("2006-01-02T15-04-05Z")
		if secret.Data[alias+".crt"] == nil {
			entries = append(entries, pkcs12.TrustStoreEntry{Cert: old, FriendlyName: alias})
		} else {
			entries = append(entries, pkcs12.TrustStoreEntry{Cert: old, FriendlyName: fmt.Sprint(alias, "-", len(entries))})
		}
		secret.Data[alias+".crt"] = append(secret.Data[alias+".crt"], certificates{old}.pem()...)
	}
	if secret.Data[certKey] = all[:1].pem(); a.signsNodes {
		// Many clients mount this key alone, and may start while nodes still serve the old CA's certificates.
		secret.Data[certKey] = all.pem()
	}
	if len(secret.Data[passwordKey]) == 0 {
		secret.Data[passwordKey] = []byte(rand.Text())
	}
	// The store is salted, so it is made again only when something else changes.
	if len(secret.Data[storeKey]) == 0 || !maps.EqualFunc(secret.Data, before.Data, bytes.Equal) {
		store, err := pkcs12.Modern2023.EncodeTrustStoreEntries(entries, string(secret.Data[passwordKey]))
		if err != nil {
			return fmt.Errorf("making %s of Secret %s: %w", storeKey, a.certSecret(), err)
		}
		secret.Data[storeKey] = store
	}
	p.write(a.certSecret(), secret, event)
	return nil
}
