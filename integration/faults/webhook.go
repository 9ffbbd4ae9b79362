package faults

import (
	"bytes"
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"
	"time"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
)

// WebhookHost is the name in the drain cleaner's certificate.
const WebhookHost = "ballast-drain-cleaner." + lab.Namespace + ".svc"

// BreakWebhook has the API server's calls to the drain cleaner fail, and confirms that with an eviction from the
// cluster's pool of brokers, of a pod that does not exist.
func BreakWebhook(ctx context.Context, c *cluster.Cluster) (Heal, error) {
	if err := c.Kube.Lab.RefuseWebhooks(ctx, true); err != nil {
		return nil, err
	}
	broken := true
	heal := func(ctx context.Context) error {
		if !broken {
			return nil
		}
		broken = false
		return c.Kube.Lab.RefuseWebhooks(ctx, false)
	}
	err := c.Evict(ctx, c.Name+"-broker-999")
	if !apierrors.IsNotFound(err) || strings.Contains(err.Error(), "webhook") {
		return nil, errors.Join(errors.New("an eviction did not pass the webhook by"), err, heal(context.WithoutCancel(ctx)))
	}
	return heal, nil
}

// RotateWebhookCertificate puts a successor in the drain cleaner's Secret whose day of notice has already run out. It
// returns once a replica has taken that up and serves it.
func RotateWebhookCertificate(ctx context.Context, kube *cluster.Kube) error {
	cert, key, err := successor()
	if err != nil {
		return err
	}
	edit := func(change func(data map[string][]byte)) error {
		var secret corev1.Secret
		if err := kube.Get(ctx, client.ObjectKey{Namespace: lab.Namespace, Name: "ballast-drain-cleaner-tls"}, &secret); err != nil {
			return err
		}
		change(secret.Data)
		return kube.Update(ctx, &secret)
	}
	if err := edit(func(data map[string][]byte) { data["ca.crt"] = append(data["ca.crt"], cert...) }); err != nil {
		return err
	}
	err = cluster.Eventually(ctx, func() error {
		var hooks admissionregistrationv1.ValidatingWebhookConfiguration
		err := kube.Get(ctx, client.ObjectKey{Name: "ballast-drain-cleaner." + lab.Namespace}, &hooks)
		if err == nil && !bytes.Contains(hooks.Webhooks[0].ClientConfig.CABundle, cert) {
			err = errors.New("the new CA is not in the webhook's bundle")
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := edit(func(data map[string][]byte) { data["next.crt"], data["next.key"] = cert, key }); err != nil {
		return err
	}
	dialer := tls.Dialer{Config: &tls.Config{RootCAs: x509.NewCertPool()}}
	dialer.Config.RootCAs.AppendCertsFromPEM(cert)
	return cluster.Eventually(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		conn, err := dialer.DialContext(ctx, "tcp", WebhookHost+":443")
		if err != nil {
			return fmt.Errorf("the successor is not served: %w", err)
		}
		return conn.Close()
	})
}

// successor is its own CA.
func successor() (cert, key []byte, err error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject: pkix.Name{CommonName: rand.Text()}, DNSNames: []string{WebhookHost},
		NotBefore: time.Now().AddDate(0, 0, -2), NotAfter: time.Now().AddDate(1, 0, 0),
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign | x509.KeyUsageDigitalSignature,
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	keyDER, keyErr := x509.MarshalPKCS8PrivateKey(private)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}), errors.Join(err, keyErr)
}
