//go:build lab

package scenarios

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/names"
)

const certificateListeners = `listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: tls, port: 9093, type: internal, tls: true}
      - {name: mutual, port: 9094, type: internal, tls: true, authentication: {type: tls}}
      - {name: own, port: 9095, type: internal, tls: true,
         configuration: {brokerCertChainAndKey: {secretName: mine, certificate: tls.crt, key: tls.key}}}`

func TestCertificates(t *testing.T) {
	before, after, _ := strings.Cut(combined("certs", 3, "standard"), "listeners:")
	_, after, _ = strings.Cut(after, "\n")
	own := func() (testCertificate, string) {
		mine := newTestCertificate(t, nil, "kafka.example.com", time.Hour)
		return mine, secretManifest("mine", map[string][]byte{"tls.crt": mine.certPEM, "tls.key": mine.keyPEM})
	}
	_, secret := own()
	c := fresh(t, "certs", secret+before+certificateListeners+"\n"+after)
	nodes := podNames(t, c)
	clusterCA := secretData(t, c, "certs-cluster-ca-cert")["ca.crt"]
	onEachNode := func(port int, config *tls.Config) error {
		for _, pod := range nodes {
			if err := askOverTLS(t.Context(), names.PodHost(c.Namespace, c.Name, pod), port, config); err != nil {
				return fmt.Errorf("%s: %w", pod, err)
			}
		}
		return nil
	}

	t.Run("listeners and the clients CA are reloaded", func(t *testing.T) {
		run := record(t, c)
		renewed, secret := own()
		began := time.Now()
		must(t, c.Apply(t.Context(), secret))
		eventually(t, func() error {
			return onEachNode(9095, &tls.Config{RootCAs: trusting(t, renewed.certPEM), ServerName: "kafka.example.com"})
		})
		t.Logf("every broker served the renewed listener certificate after %s", time.Since(began))

		user := func() *tls.Config {
			ca := loadTestCertificate(t, secretData(t, c, "certs-clients-ca-cert")["ca.crt"], secretData(t, c, "certs-clients-ca")["ca.key"])
			return newTestCertificate(t, &ca, "user", time.Hour).asClient(trusting(t, clusterCA))
		}
		early := user()
		must(t, onEachNode(9094, early))
		kubectl(t, "annotate", "-n", c.Namespace, "secret/certs-clients-ca", "strimzi.io/force-replace=true")
		former := ""
		eventually(t, func() error {
			for key := range secretData(t, c, "certs-clients-ca-cert") {
				if strings.HasPrefix(key, "ca-") {
					former = key
					return nil
				}
			}
			return errors.New("the clients CA has not been replaced")
		})
		late := user()
		eventually(t, func() error { return onEachNode(9094, late) })
		must(t, onEachNode(9094, early))

		kubectl(t, "patch", "-n", c.Namespace, "secret/certs-clients-ca-cert", "--type=merge", "-p", fmt.Sprintf(`{"data": {%q: null}}`, former))
		eventually(t, func() error {
			if onEachNode(9094, early) == nil {
				return errors.New("a user of the withdrawn CA is still let in")
			}
			return certificatesSettled(t, c)
		})
		must(t, onEachNode(9094, late))
		expect(t, contains(kubectl(t, "get", "events", "-n", c.Namespace), "CertificatesReloaded"))
		verify(t, c, run)
	})

	t.Run("the cluster CA's key is replaced with the operator killed at each step", func(t *testing.T) {
		must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
		run := record(t, c)
		// This client never hears of the new CA.
		must(t, run.Produce(t.Context(), traffic.Target{
			Bootstrap: c.Bootstrap(9093), Topic: demo.Topic, Partitions: 3, TLS: &tls.Config{RootCAs: trusting(t, clusterCA)},
		}))
		kubectl(t, "annotate", "-n", c.Namespace, "secret/certs-cluster-ca", "strimzi.io/force-replace=true")
		for _, step := range []string{"trusts 2, shows cluster-ca v0", "trusts 2, shows cluster-ca v1", "trusts 1, shows cluster-ca v1"} {
			eventually(t, func() error {
				data := secretData(t, c, nodes[0])
				leaf := loadTestCertificate(t, data["keystore.pem"], data["keystore.pem"]).Leaf
				return contains(fmt.Sprintf("trusts %d, shows %s", strings.Count(string(data["cluster-ca.crt"]), "BEGIN"), leaf.Issuer.CommonName), step)
			})
			eventually(t, func() error { return faults.Kill(t.Context(), kube, "cluster-operator") })
			// New pods have no crash back-off to wait out.
			kubectl(t, "delete", "pods", "-n", lab.Namespace, "-l", "app.kubernetes.io/component=cluster-operator", "--wait=false")
		}
		eventually(t, func() error { return certificatesSettled(t, c) })
		verify(t, c, run, slices.Concat(nodes, nodes, nodes)...)

		dir, public := t.TempDir(), secretData(t, c, "certs-cluster-ca-cert")
		save := func(name string, content []byte) string {
			must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
			return filepath.Join(dir, name)
		}
		old := save("old.crt", clusterCA)
		var clients []*exec.Cmd
		for i, trust := range []string{
			"PEM\nssl.truststore.location=" + old,
			fmt.Sprintf("PKCS12\nssl.truststore.location=%s\nssl.truststore.password=%s", save("ca.p12", public["ca.p12"]), public["ca.password"]),
		} {
			java, err := lab.KafkaTool(t.Context(), "4.4.0", "TopicCommand", "--list", "--bootstrap-server", c.Bootstrap(9093),
				"--command-config", save(fmt.Sprint(i), []byte("security.protocol=SSL\nssl.truststore.type="+trust)))
			must(t, err)
			clients = append(clients, java)
		}
		for _, ca := range []string{old, save("new.crt", public["ca.crt"])} {
			clients = append(clients, exec.CommandContext(t.Context(), "kcat", "-L", "-b", c.Bootstrap(9093), "-X", "security.protocol=ssl", "-X", "ssl.ca.location="+ca))
		}
		for _, client := range clients {
			out, err := client.CombinedOutput()
			expect(t, errors.Join(err, contains(string(out), demo.Topic)))
		}
	})
}

// certificatesSettled is nil once no node has a restart or a reload to come.
func certificatesSettled(t *testing.T, c *cluster.Cluster) error {
	var secrets corev1.SecretList
	must(t, kube.List(t.Context(), &secrets, c.Own()...))
	for _, secret := range secrets.Items {
		if secret.Annotations["ballast.io/stale-pod"]+secret.Annotations["ballast.io/reload-pending"] != "" {
			return fmt.Errorf("the Secret %s has %v", secret.Name, secret.Annotations)
		}
	}
	return nil
}

func TestTheWayBackFromExpiredCertificates(t *testing.T) {
	// Nodes' certificates end with their CA, and Ballast renews no CA that is supplied.
	ca := newTestCertificate(t, nil, "short-lived", 75*time.Second)
	c := fresh(t, "expiry", secretManifest("expiry-cluster-ca", map[string][]byte{"ca.key": ca.keyPEM})+
		secretManifest("expiry-cluster-ca-cert", map[string][]byte{"ca.crt": ca.certPEM})+
		strings.Replace(combined("expiry", 1, "standard"), "\nspec:\n", "\nspec:\n  clusterCa: {generateCertificateAuthority: false}\n", 1))
	must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{0}}))
	kcat := func(input string, args ...string) string {
		command := exec.CommandContext(t.Context(), "kcat", append(args, "-b", c.Bootstrap(9092), "-t", demo.Topic)...)
		command.Stdin = strings.NewReader(input)
		out, err := command.Output()
		must(t, err)
		return string(out)
	}
	kcat("from before\n", "-P")
	status := func() string {
		return kubectl(t, "get", "kafka", c.Name, "-n", c.Namespace, "-o", "jsonpath={.status.conditions}")
	}
	expect(t, contains(status(), "CertificateExpiring"))

	// From here on it is a generated CA, whose operator is down until it has expired.
	scale := func(ctx context.Context, replicas string) error {
		_, err := cluster.Kubectl(ctx, "", "scale", "-n", lab.Namespace, "deployment/ballast-cluster-operator", "--replicas="+replicas)
		return err
	}
	undo(t, func(ctx context.Context) error { return scale(ctx, "2") })
	must(t, scale(t.Context(), "0"))
	kubectl(t, "wait", "--for=delete", "pods", "-n", lab.Namespace, "-l", "app.kubernetes.io/component=cluster-operator")
	patch(t, c, `{"spec": {"clusterCa": null}}`)
	time.Sleep(time.Until(ca.Leaf.NotAfter.Add(time.Second)))
	stale := pods(t, c)[0].UID
	must(t, scale(t.Context(), "2"))

	const remedy = "kubectl delete pods -l strimzi.io/cluster=expiry,strimzi.io/pool-name"
	eventually(t, func() error { return contains(status(), "CertificatesExpired", remedy) })
	eventually(t, func() error {
		ledger, err := c.Ledger(t.Context())
		return errors.Join(err, contains(fmt.Sprint(ledger.Restarts), "KafkaUnreachable", "expired"))
	})
	if pods(t, c)[0].UID != stale {
		t.Fatal("a pod was restarted although Kafka could not be seen")
	}
	kubectl(t, append(strings.Fields(remedy)[1:], "-n", c.Namespace)...)
	must(t, c.WaitSettled(t.Context()))
	expect(t, contains(kcat("", "-C", "-e"), "from before"))
}
