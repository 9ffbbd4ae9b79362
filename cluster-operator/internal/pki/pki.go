// Package pki makes certificate authorities and the certificates that they sign. It does no I/O.
package pki

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"slices"
	"time"
)

// Pair is a certificate chain and its key, in PEM.
type Pair struct{ Cert, Key []byte }

// NewCA makes a self-signed authority.
func NewCA(name string, now time.Time, validity time.Duration) (Pair, error) {
	template := newTemplate(name, now, now.Add(validity))
	template.IsCA, template.KeyUsage = true, x509.KeyUsageCertSign|x509.KeyUsageCRLSign
	return sign(template, template, nil)
}

// Issue makes a certificate for both ends of a connection, which lasts as long as the authority.
func Issue(ca Pair, name string, sans []string, now time.Time) (Pair, error) {
	issuer, err := tls.X509KeyPair(ca.Cert, ca.Key)
	if err != nil {
		return Pair{}, err
	}
	template := newTemplate(name, now, issuer.Leaf.NotAfter)
	template.KeyUsage = x509.KeyUsageDigitalSignature
	template.ExtKeyUsage = []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth, x509.ExtKeyUsageClientAuth}
	for _, san := range sans {
		if ip := net.ParseIP(san); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, san)
		}
	}
	return sign(template, issuer.Leaf, issuer.PrivateKey)
}

// Fits reports whether a certificate is the authority's and holds all of the names.
func Fits(leaf, ca Pair, sans []string) bool {
	certificate, err1 := tls.X509KeyPair(leaf.Cert, leaf.Key)
	issuer, err2 := tls.X509KeyPair(ca.Cert, ca.Key)
	if err1 != nil || err2 != nil || certificate.Leaf.CheckSignatureFrom(issuer.Leaf) != nil {
		return false
	}
	return !slices.ContainsFunc(sans, func(san string) bool { return certificate.Leaf.VerifyHostname(san) != nil })
}

// KeyStore is a pair as Kafka reads it: the key in PKCS #8, and then the chain.
func KeyStore(pair Pair) ([]byte, error) {
	parsed, err := tls.X509KeyPair(pair.Cert, pair.Key)
	if err != nil {
		return nil, err
	}
	store, err := encodeKey(parsed.PrivateKey)
	for _, der := range parsed.Certificate {
		store = append(store, encodeCertificate(der)...)
	}
	return store, err
}

func newTemplate(name string, now, end time.Time) *x509.Certificate {
	return &x509.Certificate{
		Subject:   pkix.Name{CommonName: name, Organization: []string{"io.strimzi"}},
		NotBefore: now.Add(-time.Hour), NotAfter: end, BasicConstraintsValid: true,
	}
}

// sign makes a key for the template, and signs with that if issuerKey is nil.
func sign(template, issuer *x509.Certificate, issuerKey crypto.PrivateKey) (Pair, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return Pair{}, err
	}
	if issuerKey == nil {
		issuerKey = key
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer, key.Public(), issuerKey)
	if err != nil {
		return Pair{}, err
	}
	keyPEM, err := encodeKey(key)
	return Pair{encodeCertificate(der), keyPEM}, err
}

func encodeKey(key crypto.PrivateKey) ([]byte, error) {
	der, err := x509.MarshalPKCS8PrivateKey(key)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}), err
}

func encodeCertificate(der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
}
