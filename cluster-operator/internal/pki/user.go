package pki

import (
	"bytes"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"fmt"
	"slices"
	"time"

	"software.sslmate.com/src/go-pkcs12"
)

// Keys of a user's Secret, besides ca.crt.
const (
	userCertKey     = "user.crt"
	userKeyKey      = "user.key"
	userStoreKey    = "user.p12"
	userPasswordKey = "user.password"
)

// ClientsCA signs users' certificates.
type ClientsCA struct {
	ca *issuer
	// Loaded says that every broker accepts this CA. Until then a certificate from its predecessor is the better one.
	Loaded     bool
	now        time.Time
	windowOpen bool
}

// ClientsCASecrets names the Secrets that LoadClientsCA reads, besides the nodes'.
func (s *State) ClientsCASecrets() []string {
	return []string{s.clientsCA().keySecret, s.clientsCA().certSecret(), s.bundleSecret()}
}

// LoadClientsCA needs only Now, WindowOpen, Cluster and Secrets.
func LoadClientsCA(s *State) (*ClientsCA, error) {
	ca, err := (&planner{State: s}).loadIssuer(s.clientsCA())
	if err != nil {
		return nil, err
	}
	loaded := parseCertificates(s.Secrets[s.bundleSecret()].Data["clients-ca.crt"]).find(ca.cert) != nil
	for _, secret := range s.Secrets {
		loaded = loaded && secret.Annotations[annotationReload] == ""
	}
	return &ClientsCA{ca: ca, Loaded: loaded, now: s.Now, windowOpen: s.WindowOpen}, nil
}

// Expiry is when the CA ends. No certificate that it has issued so far lasts longer.
func (c *ClientsCA) Expiry() time.Time { return c.ca.cert.NotAfter }

// UserIdentity takes the data that UserSecret returned, and gives the chain and the key in the forms that Java reads.
func UserIdentity(data map[string][]byte) (chain, key []byte, _ error) {
	parsed, err := parseKey(data[userKeyKey])
	if err != nil {
		return nil, nil, fmt.Errorf("reading %s: %w", userKeyKey, err)
	}
	key, err = encodeKey(parsed)
	return data[userCertKey], key, err
}

// UserSecret returns the data of a user's Secret, which keeps the certificate that it has for as long as that will do.
func (c *ClientsCA) UserSecret(name string, policy Policy, have map[string][]byte) (map[string][]byte, error) {
	data := map[string][]byte{certKey: certificates{c.ca.cert}.pem()}
	// Strimzi writes a supplied CA's file as it is, and reissues the certificate of a user whose copy differs by a byte.
	if had := parseCertificates(have[certKey]); len(had) > 0 && had[0].Equal(c.ca.cert) {
		data[certKey] = have[certKey]
	}
	notAfter := slices.MinFunc([]time.Time{c.now.Add(policy.validity), c.ca.cert.NotAfter}, time.Time.Compare)
	id, err := parseIdentity(have[userCertKey], have[userKeyKey])
	if err != nil || !c.keeps(id.leaf(), name, policy, notAfter) {
		if id, err = c.issue(name, notAfter); err != nil {
			return nil, err
		}
	}
	data[userCertKey], data[userKeyKey] = id.chain.pem(), id.key
	data[userStoreKey], data[userPasswordKey] = have[userStoreKey], have[userPasswordKey]
	if len(data[userPasswordKey]) == 0 {
		data[userPasswordKey], data[userStoreKey] = []byte(rand.Text()), nil
	}
	if len(data[userStoreKey]) > 0 && bytes.Equal(data[userCertKey], have[userCertKey]) {
		return data, nil
	}
	key, err := parseKey(id.key)
	if err == nil {
		data[userStoreKey], err = pkcs12.Modern2023.Encode(key, id.leaf(), id.chain[1:], string(data[userPasswordKey]))
	}
	if err != nil {
		return nil, fmt.Errorf("making %s: %w", userStoreKey, err)
	}
	return data, nil
}

func (c *ClientsCA) keeps(leaf *x509.Certificate, name string, policy Policy, renewedUntil time.Time) bool {
	if leaf.Subject.String() != "CN="+name || c.now.After(leaf.NotAfter) {
		return false
	}
	if !signedBy(leaf, c.ca.cert) {
		return !c.Loaded
	}
	return !renewedUntil.After(leaf.NotAfter) || !(&State{Now: c.now, WindowOpen: c.windowOpen}).renewNow(policy, leaf.NotAfter)
}

// issue leaves out the organisation, which the super users' names have. The key is of the CA's own type.
func (c *ClientsCA) issue(name string, notAfter time.Time) (*identity, error) {
	key, err := newKey(typeOf(c.ca.cert), leafBits)
	if err != nil {
		return nil, err
	}
	leaf, err := sign(&x509.Certificate{
		Subject: pkix.Name{CommonName: name}, NotBefore: c.now.Add(-clockSkew), NotAfter: notAfter, BasicConstraintsValid: true,
		KeyUsage: usageOf(typeOf(c.ca.cert)), ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}, c.ca.cert, key.Public(), c.ca.key)
	if err != nil {
		return nil, err
	}
	id := &identity{chain: append(certificates{leaf}, c.ca.chain...)}
	id.key, err = encodeKey(key)
	return id, err
}
