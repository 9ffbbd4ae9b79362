//go:build lab

package scenarios

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"text/template"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/names"
)

// TestTakeOverFromStandIn has real Kafka in objects of Strimzi's shape, and no Strimzi. So it cannot show the way back
// beyond the point where Ballast lets go.
func TestTakeOverFromStandIn(t *testing.T) {
	reinstall(t, "--set", "besideStrimzi=true")
	began, m := time.Now(), newStandIn(t)
	all := podNames(t, m.Cluster)
	expect(t, contains(plugin(t, m.Cluster, "adopt"), "Nothing blocks.", "Kafka 4.3.1", "the effective settings of 3 nodes", "3. events-node-"))
	expectUntouched(t, m.Name, began)

	run, done := m.watch(t)
	m.wish(t, "start")
	m.pauseRestarts(t, run, 1)
	all = append(all, m.strike(t, m.strimzisPods(t)[0])...)
	plugin(t, m.Cluster, "resume")
	plugin(t, m.Cluster, "adopt", "--start", "--timeout", cluster.Patience.String())
	plugin(t, m.Cluster, "adopt", "--finish", "--timeout", cluster.Patience.String())
	m.expectFinished(t)
	expect(t, checks.OneRestartPerCause(done(), all...))
	m.expectSame(t)

	run = record(t, m.Cluster)
	plugin(t, m.Cluster, "release", "--wait=false", "--timeout", cluster.Patience.String())
	m.expectNoTrace(t, "kafkarolls,pvc", " ballast.io/")
	expect(t, checks.OneRestartPerCause(run.SoFar()))
}

func standInManifest(t *testing.T, input map[string]string) string {
	t.Helper()
	var text strings.Builder
	parsed, err := template.ParseFiles(filepath.Join(kube.Lab.Source, "cluster-operator", "internal", "fixture", "manifests", "strimzi.tmpl"))
	must(t, err)
	must(t, parsed.Execute(&text, input))
	return text.String()
}

// newStandIn does what Strimzi's operator would have done, up to a setting that it has changed live.
func newStandIn(t *testing.T) *moving {
	m := &moving{Cluster: create(t, "events", standInManifest(t, nil))}
	uid := func(object string) string { return m.kubectl(t, "get", object, "-o", "jsonpath={.metadata.uid}") }
	standInSecrets(t, m.Cluster)
	_, err := cluster.Kubectl(t.Context(), standInManifest(t, map[string]string{
		"Namespace": m.Namespace, "KafkaUID": uid("kafka/events"), "PoolUID": uid("kafkanodepool/node"), "KafkaImage": "docker.io/apache/kafka", "IdleImage": lab.PauseImage,
	}), "create", "-n", m.Namespace, "--field-manager", "strimzi-kafka-operator", "-f", "-")
	must(t, err)
	var set podset.StrimziPodSet
	must(t, kube.Get(t.Context(), m.Key("events-node"), &set))
	for _, pod := range set.Spec.Pods {
		pod.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(&set, podset.GroupVersion.WithKind("StrimziPodSet"))}
		must(t, kube.Create(t.Context(), &pod))
	}
	m.kubectl(t, "wait", "pods", "--all", "--for=condition=Ready", "--timeout", cluster.Patience.String())
	must(t, m.CreateTopic(t.Context(), demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
	kafkaTool(t, "ConfigCommand", "--bootstrap-server", m.Bootstrap(9092), "--alter", "--entity-type", "brokers", "--entity-default", "--add-config", "log.retention.ms=172800000")
	eventually(t, func() (err error) {
		m.kept = m.constants(t)
		for _, pod := range set.Spec.Pods {
			err = errors.Join(err, contains(m.kept.settings[pod.Name+": log.retention.ms"], "172800000"))
		}
		return err
	})
	m.clients = []traffic.Target{{Bootstrap: m.Bootstrap(9092), Topic: demo.Topic, Partitions: 3}}
	return m
}

// standInSecrets have RSA keys, and Strimzi's subjects.
func standInSecrets(t *testing.T, c *cluster.Cluster) {
	issue := func(ca *testCertificate, name string, hosts ...string) testCertificate {
		key, err := rsa.GenerateKey(rand.Reader, 2048)
		must(t, err)
		wanted := &x509.Certificate{
			Subject: pkix.Name{CommonName: name, Organization: []string{"io.strimzi"}}, DNSNames: hosts, BasicConstraintsValid: true, IsCA: ca == nil,
			NotBefore: time.Now().Add(-time.Minute), NotAfter: time.Now().AddDate(1, 0, 0),
		}
		parent, signer := wanted, key
		if ca != nil {
			parent, signer = ca.Leaf, ca.PrivateKey.(*rsa.PrivateKey)
		}
		certificate, err := x509.CreateCertificate(rand.Reader, wanted, parent, key.Public(), signer)
		must(t, err)
		pkcs8, err := x509.MarshalPKCS8PrivateKey(key)
		must(t, err)
		return loadTestCertificate(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: pkcs8}))
	}
	store := func(name string, data map[string][]byte) {
		labels := map[string]string{names.LabelCluster: c.Name, "strimzi.io/kind": "Kafka", names.LabelManagedBy: "strimzi-cluster-operator"}
		must(t, kube.Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: c.Namespace, Name: name, Labels: labels}, Data: data}))
	}
	clusterCA := issue(nil, "cluster-ca v0")
	for name, ca := range map[string]testCertificate{"-cluster-ca": clusterCA, "-clients-ca": issue(nil, "clients-ca v0")} {
		store(c.Name+name, map[string][]byte{"ca.key": ca.keyPEM})
		store(c.Name+name+"-cert", map[string][]byte{"ca.crt": ca.certPEM})
	}
	operator := issue(&clusterCA, "cluster-operator")
	store(names.OperatorCerts(c.Name), map[string][]byte{names.OperatorCertKey: operator.certPEM, names.OperatorKeyKey: operator.keyPEM})
	for _, id := range "012" {
		pod := c.Name + "-node-" + string(id)
		host := names.PodHost(c.Namespace, c.Name, pod)
		node := issue(&clusterCA, c.Name+"-kafka", host, host+"."+lab.Domain)
		store(pod, map[string][]byte{pod + ".crt": node.certPEM, pod + ".key": node.keyPEM})
	}
}
