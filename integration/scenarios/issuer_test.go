//go:build lab && certmanager

package scenarios

import (
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/integration/traffic"
	"github.com/ballast-kafka/ballast/services/names"
)

// issuerCluster has an authorizer, so that nothing works unless the nodes and Ballast are still super users.
func issuerCluster(name, annotations string) string {
	return strings.NewReplacer(
		"metadata: {name: "+name+"}", "metadata: {name: "+name+", annotations: {"+annotations+"}}",
		"tls: false}]", "tls: false}, {name: tls, port: 9093, type: internal, tls: true}]\n    authorization: {type: simple, superUsers: [ANONYMOUS]}",
	).Replace(combined(name, 3, "standard"))
}

func issuerAnnotate(t *testing.T, c *cluster.Cluster, annotations ...string) {
	t.Helper()
	kubectl(t, append([]string{"annotate", "--overwrite", "-n", c.Namespace, "kafka/" + c.Name}, annotations...)...)
}

func issuerForceRenew(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	kubectl(t, "annotate", "-n", c.Namespace, "secret/"+c.Name+"-cluster-ca-cert", "strimzi.io/force-renew=true")
}

// issuerTraffic writes over TLS, as a client that trusts these CAs and never learns of another.
func issuerTraffic(t *testing.T, c *cluster.Cluster, trust ...[]byte) *observe.Run {
	t.Helper()
	must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
	run := record(t, c)
	must(t, run.Produce(t.Context(), traffic.Target{
		Bootstrap: c.Bootstrap(9093), Topic: demo.Topic, Partitions: 3, TLS: &tls.Config{RootCAs: trusting(t, slices.Concat(trust...))},
	}))
	return run
}

// issuerVerify waits for so many restarts of each pod, and expects the brokers to show certificates from this CA.
func issuerVerify(t *testing.T, c *cluster.Cluster, run *observe.Run, rounds int, ca string) {
	t.Helper()
	nodes := podNames(t, c)
	for round := range rounds {
		awaitStops(t, run, (round+1)*len(nodes))
	}
	issuerAwaitRequests(t, c, 0)
	eventually(t, func() error { return certificatesSettled(t, c) })
	seen := verify(t, c, run, slices.Repeat(nodes, rounds)...)
	t.Logf("%d restarts in %s", rounds*len(nodes), seen.Ended.Sub(seen.Began).Round(time.Second))
	for _, pod := range pods(t, c) {
		data := secretData(t, c, pod.Name)
		leaf := loadTestCertificate(t, data["keystore.pem"], data["keystore.pem"]).Leaf
		if leaf.Issuer.CommonName != ca || strings.Count(string(data["cluster-ca.crt"]), "BEGIN") != 1 {
			t.Errorf("%s has a certificate from %s, or trusts another CA too", pod.Name, leaf.Issuer)
		}
		if !cluster.IsMember(pod) {
			served, err := issuerServed(t.Context(), names.PodHost(c.Namespace, c.Name, pod.Name), names.ReplicationPort)
			if must(t, err); !served.Equal(leaf) {
				t.Errorf("%s does not serve what its Secret holds", pod.Name)
			}
		}
	}
}

func issuerExpectNoKey(t *testing.T, c *cluster.Cluster) {
	t.Helper()
	var secrets corev1.SecretList
	must(t, kube.List(t.Context(), &secrets, c.Own()...))
	for _, secret := range secrets.Items {
		if secret.Data["ca.key"] != nil && secret.Name != c.Name+"-clients-ca" {
			t.Errorf("the Secret %s has a CA's key", secret.Name)
		}
	}
}

func TestIssuer(t *testing.T) {
	running := fresh(t, "my-cluster", issuerCluster("my-cluster", ""))
	born := create(t, "born", issuerCluster("born", "ballast.io/isuer: Issuer/own"))
	ownCA := secretData(t, running, "my-cluster-cluster-ca-cert")["ca.crt"]
	steps := sectionCommands(t, "certificates", "## cert-manager")
	follow := func(t *testing.T, script string) string {
		return followManual(t, strings.ReplaceAll(script, "-n kafka ", "-n "+running.Namespace+" "))
	}

	// Mistakes, and no cert-manager.
	run := issuerTraffic(t, running, ownCA)
	awaitConditions(t, born, "IssuerFailed", "ballast.io/isuer")
	issuerAnnotate(t, born, "ballast.io/isuer-", "ballast.io/issuer=Issuer/own")
	awaitConditions(t, born, "APIMissing", "install cert-manager")
	if issuerExpectNoKey(t, born); len(pods(t, born)) > 0 {
		t.Error("a cluster with no certificates has pods")
	}
	issuerAnnotate(t, running, "ballast.io/issuer=company")
	awaitConditions(t, running, "IssuerFailed", "write Issuer/NAME")
	issuerAnnotate(t, running, "ballast.io/issuer=ClusterIssuer/compnay")
	awaitConditions(t, running, "IssuerFailed", "install cert-manager")
	manager := issuerInstall(t)
	root := manager.company()
	awaitConditions(t, running, "IssuerFailed", "ClusterIssuer/compnay", "not found")
	issuerAnnotate(t, running, "ballast.io/issuer-")
	issuerVerify(t, running, run, 0, "cluster-ca v0")

	// Nodes' certificates count as ending with this CA, so they are renewed after eight minutes.
	brief := newTestCertificate(t, nil, "brief", 12*time.Minute)
	renewed := issuerRenewedCA(t, brief)
	ok := t.Run("on", func(t *testing.T) {
		t.Run("a new cluster is issued its certificates, and renews them in time", func(t *testing.T) {
			t.Parallel()
			must(t, born.Apply(t.Context(), issuerWithCA(brief)))
			must(t, born.WaitSettled(t.Context()))
			issuerExpectNoKey(t, born)
			run := issuerTraffic(t, born, renewed.certPEM)
			must(t, born.Apply(t.Context(), issuerWithCA(renewed)))
			must(t, pauseFor(t.Context(), time.Until(brief.Leaf.NotAfter.Add(-4*time.Minute-10*time.Second))))
			if stops := run.SoFar().Stops(); len(stops) > 0 {
				t.Errorf("%d pods were stopped before the renewal was due", len(stops))
			}
			issuerVerify(t, born, run, 1, "brief")
			if trusted := secretData(t, born, "born-node-0")["cluster-ca.crt"]; string(trusted) != string(renewed.certPEM) {
				t.Error("the nodes do not have the renewed CA")
			}
		})
		t.Run("a running cluster follows the manual, after taking it back once", func(t *testing.T) {
			t.Parallel()
			run := issuerTraffic(t, running, ownCA)
			follow(t, steps[0])
			issuerAnnotate(t, running, "ballast.io/rolls-")
			awaitStops(t, run, 1)
			issuerAnnotate(t, running, "ballast.io/issuer-")
			issuerVerify(t, running, run, 2, "cluster-ca v0")

			run = issuerTraffic(t, running, []byte(follow(t, steps[0]+"cat ca.crt")))
			follow(t, steps[1])
			issuerExpectNoKey(t, running)
			issuerVerify(t, running, run, 3, "company")
		})
	})

	ok = ok && t.Run("a settled cluster is quiet", func(t *testing.T) {
		from := time.Now()
		for i := range 5 { // Each touch makes the operator look again.
			issuerAnnotate(t, running, fmt.Sprint("example.com/touch=", i))
			must(t, pauseFor(t.Context(), time.Second))
		}
		seen, metadata, err := observe.WritesBetween(t.Context(), running, from, time.Now())
		expect(t, errors.Join(err, checks.Quiet(seen, metadata)))
	})

	ok = ok && t.Run("cert-manager is down, denies, and comes back", func(t *testing.T) {
		manager.stop()
		issuerForceRenew(t, running)
		awaitConditions(t, running, "IssuerFailed", "cannot be created", "webhook.cert-manager.io")
		kubectl(t, "delete", "pod", "-n", running.Namespace, "my-cluster-node-1")
		kubectl(t, "delete", "secret", "-n", running.Namespace, "my-cluster-cluster-ca", "my-cluster-cluster-operator-certs")
		must(t, running.WaitSettled(t.Context()))
		issuerExpectNoKey(t, running)

		run := issuerTraffic(t, running, root)
		manager.start("--controllers=*,-certificaterequests-approver")
		awaitConditions(t, running, "IssuerFailed", "nothing has approved it")
		kubectl(t, "delete", "certificaterequests", "-n", running.Namespace, "--all")
		issuerAwaitRequests(t, running, 4)
		for _, request := range issuerRequests(t, running) {
			kubectl(t, "patch", request, "-n", running.Namespace, "--subresource=status", "--type=merge",
				"-p", `{"status": {"conditions": [{"type": "Denied", "status": "True", "reason": "Policy", "message": "not on a Friday"}]}}`)
		}
		awaitConditions(t, running, "IssuerFailed", "Denied: not on a Friday")
		manager.start()
		issuerVerify(t, running, run, 1, "company")
	})

	ok = ok && t.Run("other CAs", func(t *testing.T) {
		t.Run("the issuer's is replaced", func(t *testing.T) {
			t.Parallel()
			next := newTestCertificate(t, nil, "next", 1000*24*time.Hour)
			run := issuerTraffic(t, born, renewed.certPEM, next.certPEM)
			must(t, born.Apply(t.Context(), issuerWithCA(next)))
			issuerForceRenew(t, born)
			issuerVerify(t, born, run, 3, "next")
		})
		t.Run("only none brings Ballast's own back", func(t *testing.T) {
			t.Parallel()
			issuerAnnotate(t, running, "ballast.io/issuer-")
			awaitConditions(t, running, "IssuerFailed", "has gone")
			issuerExpectNoKey(t, running)
			run := issuerTraffic(t, running, []byte(follow(t, strings.Replace(steps[0], "ClusterIssuer/company", "none", 1)+"cat ca.crt")))
			issuerAnnotate(t, running, "ballast.io/rolls-")
			issuerVerify(t, running, run, 3, "cluster-ca v0")
		})
	})

	_ = ok && t.Run("a deleted Kafka takes its requests along", func(t *testing.T) {
		issuerAnnotate(t, born, "ballast.io/issuer=Issuer/missing")
		issuerAwaitRequests(t, born, 4)
		kubectl(t, "delete", "kafka", "born", "-n", born.Namespace)
		eventually(t, func() error {
			if left := kubectl(t, "get", "certificaterequests,secrets", "-n", born.Namespace, "-o", "name"); strings.TrimSpace(left) != "secret/own" {
				return fmt.Errorf("these are left: %s", left)
			}
			return nil
		})
	})
}

func TestIssuerCertificatesAreReloaded(t *testing.T) {
	root := issuerInstall(t).company()
	c := fresh(t, "reload", issuerCluster("reload", "ballast.io/issuer: ClusterIssuer/company"))
	run := issuerTraffic(t, c, root)
	const name = "kafka.example.com"
	kubectl(t, "patch", "kafka", c.Name, "-n", c.Namespace, "--type=json",
		"-p", `[{"op": "add", "path": "/spec/kafka/listeners/1/configuration", "value": {"bootstrap": {"alternativeNames": ["`+name+`"]}}}]`)
	for _, pod := range podNames(t, c) {
		eventually(t, func() error {
			return askOverTLS(t.Context(), names.PodHost(c.Namespace, c.Name, pod), 9093, &tls.Config{RootCAs: trusting(t, root), ServerName: name})
		})
	}

	// The renewed clients CA has the same name, so only a new certificate can show that a broker has it.
	before := secretData(t, c, "reload-node-2")
	kubectl(t, "annotate", "-n", c.Namespace, "secret/reload-clients-ca-cert", "strimzi.io/force-renew=true")
	eventually(t, func() error {
		if slices.Equal(secretData(t, c, "reload-node-2")["keystore.pem"], before["keystore.pem"]) {
			return errors.New("the broker has no new certificate")
		}
		return nil
	})
	issuerVerify(t, c, run, 0, "company")
}

func TestIssuerOnZooKeeper(t *testing.T) {
	issuerInstall(t).company()
	c := create(t, "classic", strings.Replace(zookeeperExample(t), "\n  name: classic\n", "\n  name: classic\n  annotations: {ballast.io/issuer: ClusterIssuer/company}\n", 1))
	must(t, c.WaitSettled(t.Context()))
	issuerExpectNoKey(t, c)
	run := recordUnderTraffic(t, c)
	issuerForceRenew(t, c)
	issuerVerify(t, c, run, 1, "company")
}
