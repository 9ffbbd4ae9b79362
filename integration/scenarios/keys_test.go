//go:build lab

package scenarios

import (
	"context"
	"crypto/tls"
	"errors"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/names"
)

// twoNodes has the broker NAME-broker-0, with a TLS listener on 9093, and the controller NAME-controller-1.
func twoNodes(t *testing.T, name, brokerClass, controllerClass string) *cluster.Cluster {
	kafka := strings.Replace(kafkaManifest(name, 1), "tls: false}", "tls: false}, {name: tls, port: 9093, type: internal, tls: true}", 1)
	return fresh(t, name, kafka+poolManifest(name, "broker", "broker", 1, brokerClass)+poolManifest(name, "controller", "controller", 1, controllerClass))
}

func askBroker(t *testing.T, c *cluster.Cluster, config *tls.Config) error {
	config.RootCAs = trusting(t, secretData(t, c, c.Name+"-cluster-ca-cert")["ca.crt"])
	return askOverTLS(t.Context(), names.PodHost(c.Namespace, c.Name, c.Name+"-broker-0"), 9093, config)
}

func TestRSAOnlyCipherSuites(t *testing.T) {
	t.Parallel()
	c := twoNodes(t, "rsa", "standard", "standard")
	oldClient := &tls.Config{MaxVersion: tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384}}
	if askBroker(t, c, oldClient) == nil {
		t.Fatal("a client that needs RSA connects to a broker with an ECDSA key")
	}
	run := record(t, c)
	kubectl(t, "annotate", "-n", c.Namespace, "kafka/rsa", "ballast.io/key-algorithm=rsa")
	eventually(t, func() error { return errors.Join(askBroker(t, c, oldClient), certificatesSettled(t, c)) })
	verify(t, c, run)

	// The controller restarts for its key, and only then both for the suites.
	run = record(t, c)
	patch(t, c, `{"spec": {"kafka": {"config": {"ssl.cipher.suites": "TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384"}}}}`)
	verify(t, c, run, "rsa-controller-1", "rsa-controller-1", "rsa-broker-0")
	expect(t, askBroker(t, c, oldClient))
}

func TestLostCertificateSecrets(t *testing.T) {
	t.Parallel()
	c := fresh(t, "lost", strings.Replace(combined("lost", 1, "standard"), "tls: false}", "tls: false}, {name: tls, port: 9093, type: internal, tls: true}", 1))
	const pod = "lost-node-0"
	works := func() error {
		trust := trusting(t, secretData(t, c, "lost-cluster-ca-cert")["ca.crt"])
		return askOverTLS(t.Context(), names.PodHost(c.Namespace, c.Name, pod), 9093, &tls.Config{RootCAs: trust})
	}
	// The pause makes the deletions one event.
	lose := func(secrets ...string) {
		kubectl(t, "annotate", "-n", c.Namespace, "kafka/lost", names.AnnotationPauseReconciliation+"=true")
		eventually(t, func() error { return contains(conditions(t, c), "ReconciliationPaused") })
		kubectl(t, append([]string{"delete", "secrets", "-n", c.Namespace}, secrets...)...)
		kubectl(t, "annotate", "-n", c.Namespace, "kafka/lost", names.AnnotationPauseReconciliation+"-")
	}

	lose("lost-cluster-ca", "lost-cluster-ca-cert", "lost-cluster-operator-certs")
	eventually(t, func() error { return contains(conditions(t, c), "ClusterCaReplaced") })
	eventually(t, func() error {
		if strings.Contains(conditions(t, c), "ClusterCaReplaced") {
			return errors.New(conditions(t, c))
		}
		return certificatesSettled(t, c)
	})
	must(t, c.WaitSettled(t.Context()))
	expect(t, works())

	const remedy = "kubectl delete pods -l strimzi.io/cluster=lost,strimzi.io/pool-name"
	lose("--all")
	eventually(t, func() error { return contains(conditions(t, c), "CertificatesLost", remedy) })
	kubectl(t, append(strings.Fields(remedy)[1:], "-n", c.Namespace)...)
	must(t, c.WaitSettled(t.Context()))
	expect(t, works())
}

func TestAnUrgentRenewalOnACordonedNode(t *testing.T) {
	c := twoNodes(t, "parked", "local", "shared")
	before := pods(t, c)
	broker, controller := before[0], before[1]
	uncordon := func(ctx context.Context) error {
		_, err := cluster.Kubectl(ctx, "", "uncordon", broker.Spec.NodeName, controller.Spec.NodeName)
		return err
	}
	undo(t, uncordon)
	kubectl(t, "cordon", broker.Spec.NodeName, controller.Spec.NodeName)
	run := record(t, c)
	// A year is now within the last third of the renewal period.
	patch(t, c, `{"spec": {"clusterCa": {"validityDays": 3650, "renewalDays": 1500}}}`)
	eventually(t, func() error {
		if now := pods(t, c); len(now) < 2 || now[1].UID == controller.UID || len(now[1].Status.ContainerStatuses) == 0 || !now[1].Status.ContainerStatuses[0].Ready {
			return errors.New("the controller has not moved")
		}
		return contains(conditions(t, c), "CertificateRestartOverdue", "kubectl uncordon "+broker.Spec.NodeName)
	})
	if pods(t, c)[0].UID != broker.UID {
		t.Fatal("the broker was stopped, and has nowhere to go")
	}
	must(t, uncordon(t.Context()))
	eventually(t, func() error { return certificatesSettled(t, c) })
	verify(t, c, run, broker.Name, controller.Name)
}
