//go:build lab

package scenarios

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/names"
)

func TestStrimziManifest(t *testing.T) {
	manifest, err := os.ReadFile("testdata/from-strimzi.yaml")
	must(t, err)
	_, err = cluster.Kubectl(t.Context(), string(manifest), "apply", "--dry-run=server", "-n", "default", "-f", "-")
	expect(t, contains(fmt.Sprint(err), `"spec.template.podAntiAffinity"`, `"spec.template.pod.podAntiAffinity"`, "did you mean"))
	c := create(t, "shop", strings.NewReplacer("    pod:\n      podAntiAffinity: {}\n", "    pod: {}\n", "    podAntiAffinity: {}\n", "").Replace(string(manifest)))
	get := func(args ...string) string { return kubectl(t, append([]string{"get", "-n", c.Namespace}, args...)...) }
	eventually(t, func() error {
		return contains(conditions(t, c), "KafkaKRaftControllerNodeCount", "requests.memory: 250m", "Insufficient cpu")
	})
	kubectl(t, "patch", "-n", c.Namespace, "kafkanodepool/broker", "--type=merge", "-p", `{"spec": {"resources": {"requests": {"cpu": 0.05}}}}`)
	must(t, c.WaitSettled(t.Context()))

	expect(t, contains(fmt.Sprint(podNames(t, c)), "[shop-broker-0 shop-broker-1 shop-broker-2 shop-controller-3]"))
	expect(t, contains(get("strimzipodsets"), "PODS", "READY PODS", "CURRENT PODS"))
	budgets := func() string {
		return "<" + get("pdb", "-o", "jsonpath={range .items[*]}{.metadata.name}={.spec.minAvailable} {end}") + ">"
	}
	expect(t, contains(budgets(), "<shop-kafka=3 >"))
	for id, pod := range pods(t, c)[:3] {
		expect(t, contains(brokerSettings(t, c, pod.Name, id)["broker.rack"], pod.Spec.NodeName))
	}

	t.Run("clients", func(t *testing.T) { useEveryListener(t, c) })
	t.Run("metrics", func(t *testing.T) {
		response, err := http.Get("http://" + names.PodHost(c.Namespace, c.Name, "shop-broker-0") + ":9404/metrics")
		must(t, err)
		defer response.Body.Close()
		page, err := io.ReadAll(response.Body)
		expect(t, errors.Join(err, contains(string(page), "\nshop_leaders ")))
	})
	t.Run("settings change live on 3.9", func(t *testing.T) {
		run := record(t, c)
		patch(t, c, `{"spec": {"kafka": {"config": {"message.max.bytes": 2000000, "min.insync.replicas": null}}}}`)
		verify(t, c, run)
		for id, pod := range podNames(t, c)[:3] {
			if now := brokerSettings(t, c, pod, id); now["message.max.bytes"] != "2000000" || now["min.insync.replicas"] != "1" {
				t.Errorf("%s has message.max.bytes=%s and min.insync.replicas=%s", pod, now["message.max.bytes"], now["min.insync.replicas"])
			}
		}
	})
	t.Run("other controllers", func(t *testing.T) { meddle(t, c) })
	t.Run("a budget for each pool", func(t *testing.T) {
		kubectl(t, "annotate", "-n", c.Namespace, "kafka/shop", "ballast.io/pdb=pool")
		eventually(t, func() error { return contains(budgets(), "<shop-broker=2 shop-controller=0 >") })
		node := pods(t, c)[3].Spec.NodeName
		took, err := drain(t, node, "--pod-selector", names.LabelCluster+"=shop").Wait()
		must(t, err)
		t.Logf("the node with the only controller and a broker drained in %s", took)
		expect(t, contains(get("events"), "Warning"))
		kubectl(t, "uncordon", node)
		must(t, c.WaitSettled(t.Context()))
	})
}

func useEveryListener(t *testing.T, c *cluster.Cluster) {
	kafka, err := c.Kafka(t.Context())
	must(t, err)
	logins := map[string]login{}
	for _, l := range kafka.Status.Listeners {
		logins[l.Name] = login{servers: l.BootstrapServers}
		if len(l.Certificates) > 0 {
			logins[l.Name] = login{servers: l.BootstrapServers, trust: []byte(l.Certificates[0])}
		}
	}
	expect(t, contains(logins["plain"].servers, ".svc.ballast.test:9092"))
	_, err = logins["plain"].java(t, "", "ConfigCommand", "--alter", "--user", "alice", "--add-config", "SCRAM-SHA-512=[password=right]")
	must(t, err)
	clientsCA := loadTestCertificate(t, secretData(t, c, "shop-clients-ca-cert")["ca.crt"], secretData(t, c, "shop-clients-ca")["ca.key"])
	withPassword := func(listener, password string) login {
		l := logins[listener]
		l.user, l.password = "alice", password
		return l
	}
	withCertificate := func(ca *testCertificate, name string) login {
		l := logins["mutual"]
		l.certificate, l.anyHost = new(newTestCertificate(t, ca, name, time.Hour)), true
		return l
	}

	// Each listener has a partition of each broker, so every advertised address is used.
	for name, l := range map[string]login{
		"internal": logins["plain"], "cluster-ip": withPassword("scram", "right"),
		"nodeport": withCertificate(&clientsCA, "admin"), "loadbalancer": withPassword("balanced", "right"),
	} {
		must(t, c.CreateTopic(t.Context(), name, [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
		for partition := range 3 {
			_, err := l.kcat(t, fmt.Sprintln("kcat", partition), "-P", "-t", name, "-p", fmt.Sprint(partition), "-X", "message.timeout.ms=20000")
			must(t, err)
		}
		_, err := l.java(t, "java\n", "ConsoleProducer", "--topic", name)
		must(t, err)
		read, err := l.kcat(t, "", "-C", "-e", "-q", "-t", name)
		must(t, errors.Join(err, contains(read, "kcat 0", "kcat 1", "kcat 2", "java")))
		read, err = l.java(t, "", "org.apache.kafka.tools.consumer.ConsoleConsumer", "--topic", name, "--partition", "2", "--offset", "earliest",
			"--max-messages", "1", "--timeout-ms", "30000")
		expect(t, errors.Join(err, contains(read, "kcat 2")))
	}

	stranger := newTestCertificate(t, nil, "another CA", time.Hour)
	for name, test := range map[string]struct {
		login
		kcatSays, javaSays string
	}{
		"a wrong password":          {withPassword("scram", "wrong"), "Authentication failed", "Authentication failed"},
		"a wrong password over TLS": {withPassword("balanced", "wrong"), "Authentication failed", ""},
		"no password":               {logins["scram"], "Failed to acquire metadata", ""},
		"no password over TLS":      {logins["balanced"], "Failed to acquire metadata", ""},
		"a wrong certificate":       {withCertificate(&stranger, "admin"), "Failed to acquire metadata", "SSL"},
		"no certificate":            {logins["mutual"], "Failed to acquire metadata", "SSL"},
	} {
		if out, err := test.kcat(t, "", "-L", "-m", "2"); err == nil || !strings.Contains(out, test.kcatSays) {
			t.Errorf("kcat with %s: %v\n%s", name, err, out)
		}
		if test.javaSays == "" {
			continue
		}
		if out, err := test.java(t, "", "TopicCommand", "--list"); err == nil || !strings.Contains(out, test.javaSays) {
			t.Errorf("Java with %s: %v\n%s", name, err, out)
		}
	}
	out, _ := withCertificate(&clientsCA, "no-super-user").kcat(t, "", "-L", "-t", "internal")
	expect(t, contains(out, "Topic authorization failed"))

	// The brokers that were given a host have it in their certificates.
	checked := withCertificate(&clientsCA, "admin")
	checked.anyHost, checked.servers = false, "10.77.0.11:30040"
	out, err = checked.kcat(t, "", "-L", "-t", "nodeport")
	expect(t, errors.Join(err, contains(out, "10.77.0.11:30050", "10.77.0.12:30051")))
}

func meddle(t *testing.T, c *cluster.Cluster) {
	const kinds, bootstrap = "services,pods,pvc,secrets,configmaps,pdb,strimzipodsets", "service/shop-kafka-balanced-bootstrap"
	in := func(args ...string) string { return kubectl(t, append(args, "-n", c.Namespace)...) }
	ours := "--selector=" + names.LabelCluster + "=shop"
	eventually(t, func() error {
		return contains("<"+in("get", "configmap/shop-kafka-live-config", "-o", "jsonpath={.data.keys}")+">", "message.max.bytes")
	})
	run := record(t, c)
	for round := range 3 {
		in("annotate", kinds, ours, "--overwrite", fmt.Sprint("field.example.com/endpoints=", round), fmt.Sprintf("example.com/round-%d=seen", round))
		in("label", kinds, ours, "--overwrite", fmt.Sprint("example.com/round=", round))
		in("patch", bootstrap, "-p", fmt.Sprintf(`{"spec": {"externalIPs": ["192.0.2.%d"], "ports": [{"name": "extra", "port": 7000}]}}`, round+1))
		in("patch", "secret/shop-broker-0", "-p", fmt.Sprintf(`{"stringData": {"extra": "%d"}}`, round))
		in("patch", "pod/shop-broker-0", "--type=json", "-p", fmt.Sprintf(`[{"op": "add", "path": "/spec/tolerations/-", "value": {"key": "round-%d", "operator": "Exists"}}]`, round))
	}
	seen := verify(t, c, run)
	writes, err := observe.Writes(kube.Lab, seen.Began, seen.Ended)
	must(t, err)
	for _, write := range writes {
		if write.Namespace == c.Namespace {
			t.Errorf("Ballast wrote: %+v", write)
		}
	}
	if all, edited := in("get", kinds, ours, "-o", "name"), in("get", kinds, ours+",example.com/round=2", "-o", "name"); all != edited {
		t.Errorf("of\n%sonly these kept the label:\n%s", all, edited)
	}

	in("patch", bootstrap, "-p", `{"spec": {"selector": {"strimzi.io/broker-role": "false"}}}`)
	eventually(t, func() error {
		return contains(in("get", bootstrap, "-o", "json"), `"strimzi.io/broker-role": "true"`, "192.0.2.3", `"extra"`, "example.com/round-0")
	})
}
