package servingcert

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	certutil "k8s.io/client-go/util/cert"
)

// Keys of the Secret, besides tls.crt and tls.key.
const (
	caKey       = "ca.crt"
	nextCertKey = "next.crt"
	nextKeyKey  = "next.key"
)

const (
	validity    = 365 * 24 * time.Hour
	renewBefore = 120 * 24 * time.Hour
	// trustFirst is how long a new CA is published before a certificate of its is served.
	trustFirst = 24 * time.Hour
	clockSkew  = time.Hour
)

// advance returns the Secret's data after the next step of rotation, or nil if no step is due. A successor is first
// only announced in the bundle. It takes over a day later, and its predecessor's CA stays until it expires.
func advance(data map[string][]byte, host string, now time.Time) (map[string][]byte, error) {
	good := func(certKey, keyKey string) *tls.Certificate {
		pair, err := usable(data[certKey], data[keyKey], host, now)
		if err != nil || trusted(pair, data[caKey], now) != nil {
			return nil
		}
		return pair
	}
	current, next := good(corev1.TLSCertKey, corev1.TLSPrivateKeyKey), good(nextCertKey, nextKeyKey)
	switch {
	case next != nil && (current == nil || now.Sub(next.Leaf.NotBefore) >= clockSkew+trustFirst):
		return map[string][]byte{caKey: data[caKey], corev1.TLSCertKey: data[nextCertKey], corev1.TLSPrivateKeyKey: data[nextKeyKey]}, nil
	case next != nil, current != nil && current.Leaf.NotAfter.Sub(now) > renewBefore:
		return nil, nil
	}

	ca, cert, key, err := issue(host, now)
	if err != nil {
		return nil, fmt.Errorf("issuing a certificate for %s: %w", host, err)
	}
	bundle := append(unexpired(data[caKey], now), ca...)
	if current == nil {
		return map[string][]byte{caKey: bundle, corev1.TLSCertKey: cert, corev1.TLSPrivateKeyKey: key}, nil
	}
	return map[string][]byte{
		caKey: bundle, nextCertKey: cert, nextKeyKey: key,
		corev1.TLSCertKey: data[corev1.TLSCertKey], corev1.TLSPrivateKeyKey: data[corev1.TLSPrivateKeyKey],
	}, nil
}

func usable(cert, key []byte, host string, now time.Time) (*tls.Certificate, error) {
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return nil, err
	}
	if now.After(pair.Leaf.NotAfter) {
		return nil, fmt.Errorf("it expired at %s", pair.Leaf.NotAfter.Format(time.RFC3339))
	}
	return &pair, pair.Leaf.VerifyHostname(host)
}

func trusted(pair *tls.Certificate, bundle []byte, now time.Time) error {
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool(), CurrentTime: now}
	options.Roots.AppendCertsFromPEM(bundle)
	for _, der := range pair.Certificate[1:] {
		intermediate, err := x509.ParseCertificate(der)
		if err != nil {
			return err
		}
		options.Intermediates.AddCert(intermediate)
	}
	_, err := pair.Leaf.Verify(options)
	return err
}

func unexpired(bundle []byte, now time.Time) []byte {
	cas, _ := certutil.ParseCertsPEM(bundle) // A damaged bundle has nothing worth keeping.
	var kept []byte
	for _, ca := range cas {
		if now.Before(ca.NotAfter) {
			kept = append(kept, encode(certutil.CertificateBlockType, ca.Raw)...)
		}
	}
	return kept
}

// issue makes a CA that signs one certificate. Its key is thrown away, so it can never sign another.
func issue(host string, now time.Time) (ca, cert, key []byte, err error) {
	signer, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, nil, err
	}
	leafKey, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, nil, err
	}
	parent := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "Ballast serving CA " + now.UTC().Format(time.RFC3339)},
		NotBefore: now.Add(-clockSkew), NotAfter: now.Add(validity),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	caDER, err := x509.CreateCertificate(rand.Reader, parent, parent, signer.Public(), signer)
	if err != nil {
		return nil, nil, nil, err
	}
	if parent, err = x509.ParseCertificate(caDER); err != nil {
		return nil, nil, nil, err
	}
	leafDER, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject: pkix.Name{CommonName: "Ballast"},
		// The loopback name is for clients behind a port-forward.
		DNSNames:  []string{host, "localhost"},
		NotBefore: parent.NotBefore, NotAfter: parent.NotAfter,
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}, parent, leafKey.Public(), signer)
	if err != nil {
		return nil, nil, nil, err
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(leafKey)
	if err != nil {
		return nil, nil, nil, err
	}
	return encode(certutil.CertificateBlockType, caDER), encode(certutil.CertificateBlockType, leafDER), encode("PRIVATE KEY", keyDER), nil
}

func encode(kind string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
}
