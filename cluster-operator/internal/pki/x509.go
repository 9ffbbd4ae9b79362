package pki

import (
	"bytes"
	"crypto"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	certutil "k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
)

// clockSkew is how far back a certificate's validity starts.
const clockSkew = time.Hour

type certificates []*x509.Certificate

// parseCertificates returns none for text that is missing or damaged.
func parseCertificates(text []byte) certificates {
	parsed, _ := certutil.ParseCertsPEM(withoutBOM(text))
	return parsed
}

// withoutBOM drops the mark that some editors put before a file's first line, which would hide its first PEM block.
func withoutBOM(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\uFEFF")) }

func (list certificates) pem() []byte {
	var text []byte
	for _, cert := range list {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: certutil.CertificateBlockType, Bytes: cert.Raw})...)
	}
	return text
}

func (list certificates) unexpired(now time.Time) certificates {
	return slices.DeleteFunc(slices.Clone(list), func(cert *x509.Certificate) bool { return now.After(cert.NotAfter) })
}

// find returns the list's certificate for the same CA, renewed or not.
func (list certificates) find(ca *x509.Certificate) *x509.Certificate {
	for _, cert := range list {
		if bytes.Equal(cert.RawSubject, ca.RawSubject) && bytes.Equal(cert.RawSubjectPublicKeyInfo, ca.RawSubjectPublicKeyInfo) {
			return cert
		}
	}
	return nil
}

// with adds the CAs that the list lacks.
func (list certificates) with(more ...*x509.Certificate) certificates {
	list = slices.Clone(list)
	for _, ca := range more {
		if list.find(ca) == nil {
			list = append(list, ca)
		}
	}
	return list
}

// signerOf returns the list's CA that signed an identity, or nil.
func (list certificates) signerOf(id *identity) *x509.Certificate {
	if i := slices.IndexFunc(list, func(ca *x509.Certificate) bool { return id != nil && signedBy(id.leaf(), ca) }); i >= 0 {
		return list[i]
	}
	return nil
}

// above returns a certificate and then its CAs, as far up as the list has them.
func (list certificates) above(cert *x509.Certificate) certificates {
	chain := certificates{cert}
	for !isRoot(cert) {
		i := slices.IndexFunc(list, func(ca *x509.Certificate) bool { return chain.find(ca) == nil && signedBy(cert, ca) })
		if i < 0 {
			break
		}
		cert, chain = list[i], append(chain, list[i])
	}
	return chain
}

// expiry is the first of a list that is not empty.
func (list certificates) expiry() time.Time {
	return slices.MinFunc(list, func(a, b *x509.Certificate) int { return a.NotAfter.Compare(b.NotAfter) }).NotAfter
}

// subjects are sorted, and each is there once.
func (list certificates) subjects() []string {
	var all []string
	for _, cert := range list {
		all = append(all, string(cert.RawSubject))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func isRoot(cert *x509.Certificate) bool { return signedBy(cert, cert) }

func signedBy(cert, ca *x509.Certificate) bool {
	return bytes.Equal(cert.RawIssuer, ca.RawSubject) && cert.CheckSignatureFrom(ca) == nil
}

func parseKey(text []byte) (crypto.Signer, error) {
	key, err := keyutil.ParsePrivateKeyPEM(withoutBOM(text))
	if signer, ok := key.(crypto.Signer); err == nil && ok {
		return signer, nil
	}
	return nil, errors.New("it holds no unencrypted private key in PEM")
}

// encodeKey writes PKCS #8, the only form that Kafka reads.
func encodeKey(key crypto.PrivateKey) ([]byte, error) {
	der, err := x509.MarshalPKCS8PrivateKey(key)
	return pem.EncodeToMemory(&pem.Block{Type: keyutil.PrivateKeyBlockType, Bytes: der}), err
}

func matches(cert *x509.Certificate, key crypto.Signer) bool {
	public, ok := key.Public().(interface{ Equal(crypto.PublicKey) bool })
	return ok && public.Equal(cert.PublicKey)
}

// identity is a key with its chain, leaf first.
type identity struct {
	key   []byte
	chain certificates
}

func parseIdentity(chain, key []byte) (*identity, error) {
	pair, err := tls.X509KeyPair(withoutBOM(chain), withoutBOM(key))
	if err != nil {
		return nil, err
	}
	id := &identity{chain: parseCertificates(chain)}
	if len(id.chain) == 0 {
		return nil, errors.New("a certificate of the chain cannot be read")
	}
	id.key, err = encodeKey(pair.PrivateKey)
	return id, err
}

func (id *identity) leaf() *x509.Certificate { return id.chain[0] }

func (id *identity) keyStore() []byte { return slices.Concat(id.key, id.chain.pem()) }

func subject(name string) pkix.Name {
	return pkix.Name{Organization: []string{"io.strimzi"}, CommonName: name}
}

func sign(template, parent *x509.Certificate, public crypto.PublicKey, key crypto.Signer) (*x509.Certificate, error) {
	der, err := x509.CreateCertificate(rand.Reader, template, parent, public, key)
	if err != nil {
		return nil, fmt.Errorf("signing a certificate for %s: %w", template.Subject, err)
	}
	return x509.ParseCertificate(der)
}

func caTemplate(name pkix.Name, now, notAfter time.Time) *x509.Certificate {
	return &x509.Certificate{
		Subject: name, NotBefore: now.Add(-clockSkew), NotAfter: notAfter,
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageCRLSign,
	}
}

// issuer is a CA that can sign.
type issuer struct {
	key  crypto.Signer
	cert *x509.Certificate
	// chain follows each leaf, for clients that trust some other CA than cert.
	chain certificates
}

func (ca *issuer) issue(kind settings.KeyType, name string, hosts []string, now, notAfter time.Time) (*identity, error) {
	key, err := newKey(kind, leafBits)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject: subject(name), NotBefore: now.Add(-clockSkew), NotAfter: notAfter, BasicConstraintsValid: true,
		KeyUsage: usageOf(kind), ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth},
	}
	template.DNSNames, template.IPAddresses = splitHosts(hosts)
	leaf, err := sign(template, ca.cert, key.Public(), ca.key)
	if err != nil {
		return nil, err
	}
	id := &identity{chain: append(certificates{leaf}, ca.chain...)}
	id.key, err = encodeKey(key)
	return id, err
}

func splitHosts(hosts []string) (names []string, addresses []net.IP) {
	for _, host := range canonical(hosts) {
		if ip := net.ParseIP(host); ip != nil {
			addresses = append(addresses, ip)
		} else {
			names = append(names, host)
		}
	}
	return names, addresses
}

func hostsOf(cert *x509.Certificate) []string {
	hosts := slices.Clone(cert.DNSNames)
	for _, ip := range cert.IPAddresses {
		hosts = append(hosts, ip.String())
	}
	return canonical(hosts)
}

func canonical(hosts []string) []string {
	var sorted []string
	for _, host := range hosts {
		if ip := net.ParseIP(host); ip != nil {
			host = ip.String()
		}
		// Java refuses a name with a final dot, and with it the whole certificate.
		if host = strings.TrimSuffix(strings.ToLower(host), "."); host != "" {
			sorted = append(sorted, host)
		}
	}
	slices.Sort(sorted)
	return slices.Compact(sorted)
}
