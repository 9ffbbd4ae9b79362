package pki

import (
	"bytes"
	"crypto/x509"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// loadIssuer reads the cluster CA, generated or supplied.
func (p *planner) loadIssuer(a authority) (*issuer, error) {
	keys := p.Secrets[a.keySecret]
	key, err := parseKey(keys.Data[keyKey])
	if err != nil {
		return nil, fmt.Errorf("%s in Secret %s: %w", keyKey, a.keySecret, err)
	}
	bundle := parseCertificates(p.Secrets[a.certSecret()].Data[certKey])
	i := slices.IndexFunc(bundle, func(cert *x509.Certificate) bool { return matches(cert, key) })
	if i < 0 {
		return nil, fmt.Errorf("%s in Secret %s holds no PEM certificate for the key in Secret %s", certKey, a.certSecret(), a.keySecret)
	}
	ca := &issuer{key: key, cert: bundle[i]}
	switch cert := ca.cert; {
	case !cert.IsCA || cert.KeyUsage != 0 && cert.KeyUsage&x509.KeyUsageCertSign == 0:
		return nil, fmt.Errorf("%s in Secret %s is not allowed to sign certificates: it needs CA:TRUE and keyCertSign", certKey, a.certSecret())
	case p.Now.After(cert.NotAfter) || p.Now.Before(cert.NotBefore):
		return nil, fmt.Errorf("%s in Secret %s is valid only from %s to %s", certKey, a.certSecret(), stamp(cert.NotBefore), stamp(cert.NotAfter))
	}
	// An intermediate CA is served with those above it, in whatever order the bundle has them.
	for cert := ca.cert; !bytes.Equal(cert.RawIssuer, cert.RawSubject) && ca.chain.find(cert) == nil; {
		ca.chain = append(ca.chain, cert)
		if i := slices.IndexFunc(bundle, func(parent *x509.Certificate) bool { return signedBy(cert, parent) }); i >= 0 {
			cert = bundle[i]
		}
	}
	if bridge := parseCertificates(keys.Data[bridgeKey]).unexpired(p.Now).find(ca.cert); bridge != nil && len(ca.chain) == 0 {
		ca.chain = certificates{bridge}
	}
	p.warnOfSupplied(a, ca.cert)
	return ca, nil
}

// loadClientsTrust reads every certificate in the clients CA's public Secret, since users' certificates outlive a key.
func (p *planner) loadClientsTrust(a authority) ([]byte, error) {
	data := p.Secrets[a.certSecret()].Data
	all := parseCertificates(data[certKey]).unexpired(p.Now)
	if len(all) == 0 {
		return nil, fmt.Errorf("%s in Secret %s holds no PEM certificate that is still valid", certKey, a.certSecret())
	}
	p.warnOfSupplied(a, all[0])
	for _, key := range slices.Sorted(maps.Keys(data)) {
		if strings.HasSuffix(key, ".crt") {
			all = all.with(parseCertificates(data[key]).unexpired(p.Now)...)
		}
	}
	if _, err := parseKey(p.Secrets[a.keySecret].Data[keyKey]); err != nil && !a.Supplied {
		p.warn(reasonUnusable, fmt.Sprintf("%s cannot be renewed: %s in Secret %s: %v", a.name, keyKey, a.keySecret, err))
	}
	return all.pem(), nil
}

// warnOfWideTrust finds the ways in which a supplied clients CA lets in more than its owner is likely to mean. Java takes
// each certificate of a trust store for a root.
func (p *planner) warnOfWideTrust(a authority, clients, nodes certificates) {
	const reason = "ClientsCaTooWide"
	key, err := parseKey(p.Secrets[a.keySecret].Data[keyKey])
	for _, cert := range clients {
		for _, parent := range clients {
			if parent != cert && signedBy(cert, parent) && (err != nil || !matches(parent, key)) {
				p.warn(reason, fmt.Sprintf("Secret %s holds %.200s and also its issuer, %.200s, so brokers accept the clients of every CA under that issuer: remove the issuer",
					a.certSecret(), cert.Subject, parent.Subject))
				return
			}
		}
		if nodes.find(cert) != nil || slices.ContainsFunc(nodes, func(ca *x509.Certificate) bool { return signedBy(cert, ca) }) {
			p.warn(reason, fmt.Sprintf("%.200s in Secret %s is the cluster CA or is under it, so its clients can also connect to the nodes' own ports, 9090 and 9091: use a separate CA",
				cert.Subject, a.certSecret()))
			return
		}
	}
}

func (p *planner) warnOfSupplied(a authority, cert *x509.Certificate) {
	if a.Supplied && a.due(cert.NotAfter, p.Now) {
		p.warn("CertificateExpiring", fmt.Sprintf("the supplied CA in Secret %s expires at %s; renew it", a.certSecret(), stamp(cert.NotAfter)))
	}
}

func (p *planner) loadListener(l Listener) ([]byte, error) {
	id, err := parseIdentity(l.Chain, l.Key)
	switch {
	case len(l.Chain) == 0 || len(l.Key) == 0:
		return nil, fmt.Errorf("listener %s: %s does not exist, or lacks one of the keys", l.Name, l.Source)
	case err != nil:
		return nil, fmt.Errorf("listener %s: %s: %w", l.Name, l.Source, err)
	case p.Now.After(id.leaf().NotAfter):
		return nil, fmt.Errorf("listener %s: the certificate in %s expired at %s", l.Name, l.Source, stamp(id.leaf().NotAfter))
	}
	// Java refuses a key store whose chain is out of order or repeats itself, and the broker would not start.
	ordered := id.chain[:1:1]
	for {
		i := slices.IndexFunc(id.chain, func(ca *x509.Certificate) bool {
			return ordered.find(ca) == nil && bytes.Equal(ordered[len(ordered)-1].RawIssuer, ca.RawSubject)
		})
		if i < 0 {
			break
		}
		ordered = append(ordered, id.chain[i])
	}
	id.chain = ordered
	return id.keyStore(), nil
}

const reasonUnusable, reasonAnnotation = "CertificateUnusable", "InvalidAnnotation"

// file is one that every broker's Secret holds. With an error, brokers keep the one that they have.
type file struct {
	key     string
	content []byte
	err     error
}

// brokerFiles returns the clients' trust store, and then a key store for each of the Listeners.
func (p *planner) brokerFiles(clients authority) []file {
	content, err := p.loadClientsTrust(clients)
	files := []file{{launch.ClientsTrustStore, content, err}}
	for _, l := range p.Listeners {
		content, err := p.loadListener(l)
		files = append(files, file{launch.ListenerKeyStore(l.Name), content, err})
	}
	for i, f := range files {
		if f.err == nil {
			continue
		}
		p.warn(reasonUnusable, f.err.Error()+"; brokers keep what they have")
		for _, node := range p.Nodes {
			if kept := p.Secrets[node.Name].Data[f.key]; len(kept) > 0 {
				files[i].content = kept
			}
		}
	}
	return files
}
