package standin

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/services/names"
)

// pair has an RSA key, and one of Strimzi's subjects.
type pair struct {
	template        *x509.Certificate
	key             *rsa.PrivateKey
	certPEM, keyPEM []byte
}

// issue makes a CA if it is given none.
func issue(ca *pair, name string, hosts ...string) (pair, error) {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		return pair{}, err
	}
	p := pair{key: key, template: &x509.Certificate{
		Subject: pkix.Name{CommonName: name, Organization: []string{"io.strimzi"}}, DNSNames: hosts, BasicConstraintsValid: true, IsCA: ca == nil,
		NotBefore: time.Now().Add(-time.Minute), NotAfter: time.Now().AddDate(1, 0, 0),
	}}
	if ca == nil {
		ca = &p
	}
	certificate, err := x509.CreateCertificate(rand.Reader, p.template, ca.template, key.Public(), ca.key)
	pkcs8, keyErr := x509.MarshalPKCS8PrivateKey(key)
	p.certPEM, p.keyPEM = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8})
	return p, errors.Join(err, keyErr)
}

func createSecrets(ctx context.Context, c *cluster.Cluster) error {
	clusterCA, err := issue(nil, "cluster-ca v0")
	if err != nil {
		return err
	}
	clientsCA, clientsErr := issue(nil, "clients-ca v0")
	operator, operatorErr := issue(&clusterCA, "cluster-operator")
	secrets := map[string]map[string][]byte{
		Name + "-cluster-ca": {"ca.key": clusterCA.keyPEM}, Name + "-cluster-ca-cert": {"ca.crt": clusterCA.certPEM},
		Name + "-clients-ca": {"ca.key": clientsCA.keyPEM}, Name + "-clients-ca-cert": {"ca.crt": clientsCA.certPEM},
		names.OperatorCerts(Name): {names.OperatorCertKey: operator.certPEM, names.OperatorKeyKey: operator.keyPEM},
	}
	err = errors.Join(clientsErr, operatorErr)
	for _, id := range "012" {
		pod := Name + "-" + Pool + "-" + string(id)
		host := names.PodHost(c.Namespace, Name, pod)
		node, nodeErr := issue(&clusterCA, Name+"-kafka", host, host+"."+lab.Domain)
		secrets[pod], err = map[string][]byte{pod + ".crt": node.certPEM, pod + ".key": node.keyPEM}, errors.Join(err, nodeErr)
	}
	labels := map[string]string{names.LabelCluster: Name, "strimzi.io/kind": "Kafka", names.LabelManagedBy: "strimzi-cluster-operator"}
	for name, data := range secrets {
		err = errors.Join(err, c.Kube.Create(ctx, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: name, Labels: labels}, Data: data}))
	}
	return err
}
