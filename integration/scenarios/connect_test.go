//go:build lab

package scenarios

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/connect"
)

// dbPassword is the one in docs/connect.md.
const dbPassword = `correct "horse" \battery`

// workers is a KafkaConnect or a KafkaMirrorMaker2, in the namespace of a Kafka.
type workers struct {
	*cluster.Cluster
	target roll.Target
}

func (w workers) resource() string { return strings.ToLower(w.target.Kind) + "/" + w.target.Name }

func (w workers) kubectl(t *testing.T, args ...string) string {
	t.Helper()
	return kubectl(t, append([]string{"-n", w.Namespace}, args...)...)
}

func (w workers) patch(t *testing.T, resource, merge string) {
	t.Helper()
	w.kubectl(t, "patch", resource, "--type=merge", "-p", merge)
}

// await waits until a resource's status is about its spec, and holds every text.
func (w workers) await(t *testing.T, resource string, texts ...string) (status string) {
	t.Helper()
	eventually(t, func() error {
		generation, rest, _ := strings.Cut(w.kubectl(t, "get", resource, "-o", "jsonpath={.metadata.generation} {.status}"), " ")
		status = rest
		return contains(status, append(texts, `"observedGeneration":`+generation)...)
	})
	return status
}

const isReady = `"status":"True","type":"Ready"`

// settle returns the workers once they are ready, and no restart is wanted.
func (w workers) settle(t *testing.T) []corev1.Pod {
	t.Helper()
	eventually(t, func() error {
		if status := w.await(t, w.resource(), isReady); strings.Contains(status, `"Rolling"`) {
			return errors.New(status)
		}
		return nil
	})
	return w.pods(t)
}

func (w workers) pods(t *testing.T) []corev1.Pod {
	var list corev1.PodList
	must(t, kube.List(t.Context(), &list, client.InNamespace(w.Namespace), client.MatchingLabels{"strimzi.io/name": w.target.Workers()}))
	return list.Items
}

// survivors counts the pods that are in both lists.
func survivors(before, after []corev1.Pod) int {
	return len(slices.DeleteFunc(slices.Clone(before), func(old corev1.Pod) bool {
		return !slices.ContainsFunc(after, func(p corev1.Pod) bool { return p.UID == old.UID })
	}))
}

func (w workers) api() connect.Worker {
	return connect.Worker{Host: w.target.Workers() + "-api." + w.Namespace + ".svc", Dial: new(net.Dialer).DialContext}
}

// records reads a topic through the plain listener.
func records(ctx context.Context, c *cluster.Cluster, topic, format string) ([]string, error) {
	out, err := output(exec.CommandContext(ctx, "kcat", "-C", "-e", "-q", "-b", c.Bootstrap(9092), "-t", topic, "-f", format+`\n`), "")
	return slices.Collect(strings.Lines(out)), err
}

// streams is examples/connect.yaml, whose workers log in with SCRAM over TLS and prefer node-1.
type streams struct {
	workers
	site *site
	db   postgres
}

const secureListener = "{name: scram, port: 9093, type: internal, tls: true, authentication: {type: scram-sha-512}}, "

func withUsers(manifest, cluster string, users ...string) string {
	manifest = strings.NewReplacer("listeners: [", "listeners: ["+secureListener, "spec:\n  kafka:\n", "spec:\n  entityOperator: {userOperator: {}}\n  kafka:\n").Replace(manifest)
	for _, user := range users {
		manifest += fmt.Sprintf("---\napiVersion: kafka.strimzi.io/v1\nkind: KafkaUser\nmetadata: {name: %s, labels: {strimzi.io/cluster: %s}}\n"+
			"spec: {authentication: {type: scram-sha-512}}\n", user, cluster)
	}
	return manifest
}

func TestConnect(t *testing.T) {
	// The workers have the Kafka's name.
	c := create(t, "streams", withUsers(combined("streams", 3, "local"), "streams", "worker"))
	s := streams{workers{c, roll.Target{Kind: roll.KindConnect, Name: "streams"}}, newSite(t), startPostgres(t, dbPassword)}
	for _, step := range []struct {
		name string
		run  func(*testing.T)
	}{
		{"starts", s.start}, {"rows survive rolls and a drain", s.rollAndDrain}, {"faults are named", s.faults},
		{"commands", s.commands}, {"a failed task halts a rollout", s.halt}, {"it settles, shrinks and goes", s.end},
	} {
		if !t.Run(step.name, step.run) {
			break
		}
	}
}

func (s streams) plugins(sum string) string {
	return fmt.Sprintf(`[{"name": "debezium", "artifacts": [{"type": "tgz", "url": "%[1]s/debezium.tar.gz", "sha512sum": "%s"}]},`+
		`{"name": "files", "artifacts": [{"type": "maven", "repository": "%[1]s/maven", "group": "example", "artifact": "files", "version": "1"}]}]`, s.site.url, sum)
}

func (s streams) start(t *testing.T) {
	must(t, s.WaitSettled(t.Context()))
	manifest := example(t, "connect", "postgres\n    database.port: 5432", lab.Gateway+"\n    database.port: "+s.db.port, "kafka/shop-db", s.Namespace+"/shop-db",
		"my-cluster-kafka-bootstrap:9092", `streams-kafka-bootstrap:9093
  version: 4.3.1 # That of the file connectors.
  tls: {trustedCertificates: [{secretName: streams-cluster-ca-cert, pattern: "*.crt"}]}
  authentication: {type: scram-sha-512, username: worker, passwordSecret: {secretName: worker, password: password}}
  rack: {topologyKey: topology.kubernetes.io/zone}
  metricsConfig: {type: strimziMetricsReporter}
  template: {pod: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [
    {weight: 100, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}}]}}}}`,
		"  config:\n    config.providers: secrets", "  config:\n    offset.storage.partitions: 1\n    status.storage.partitions: 1\n    offset.flush.interval.ms: 1000\n    config.providers: secrets",
		"\n      - name: debezium\n        artifacts:\n          - {type: maven, group: io.debezium, artifact: debezium-connector-postgres, version: 3.7.1.Final}",
		" "+s.plugins(s.site.debeziumSum))
	commands := strings.NewReplacer("-n kafka", "-n "+s.Namespace, "examples/connect.yaml", tempFile(t, []byte(manifest)))
	out := followManual(t, commands.Replace(sectionCommands(t, "connect", "## Stream a database with Debezium")[0]))
	expect(t, contains(out, "KafkaConnect "+s.Namespace+"/streams: 2 of 2"))
	s.await(t, s.resource(), "PostgresConnector", "FileStreamSinkConnector")
	expect(t, contains(scrape(t, s.pods(t)[0].Status.PodIP+":9404"), "kafka_connect_connect_worker_metrics"))
	expect(t, contains(s.kubectl(t, "exec", "streams-connect-0", "-c", "streams-connect", "--", "cat", "/tmp/strimzi.properties"), "consumer.client.rack=zone-a"))
}

func (s streams) rollAndDrain(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	written := make(chan int, 1)
	go func() {
		rows := 0
		for ctx.Err() == nil && s.db.run(t.Context(), "shop", fmt.Sprintf("INSERT INTO orders SELECT generate_series(%d, %d);", rows, rows+9)) == nil {
			rows += 10
			_ = pauseFor(ctx, 200*time.Millisecond)
		}
		written <- rows
	}()
	s.site.down.Store(true)
	defer s.site.down.Store(false)

	for what, cause := range map[string]func(){
		"a new setting": func() { s.patch(t, s.resource(), `{"spec": {"config": {"task.shutdown.graceful.timeout.ms": 6000}}}`) },
		"a new password": func() {
			old := s.pods(t)
			s.kubectl(t, "delete", "secret", "worker")
			eventually(t, func() error { return contains(fmt.Sprint(survivors(old, s.pods(t))), "0") })
		},
		"the plugin": func() { kubectl(t, "ballast", "roll", "-n", s.Namespace, s.resource()) },
	} {
		before, began := s.settle(t), time.Now()
		if cause(); survivors(before, s.settle(t)) > 0 {
			t.Errorf("%s has not restarted every worker", what)
		}
		t.Logf("%s rolled the workers in %s", what, time.Since(began).Round(time.Second))
	}
	var book roll.KafkaRoll
	must(t, kube.Get(t.Context(), s.Key(s.target.Ledger()), &book))
	for i, r := range book.Ledger.History {
		if len(book.Ledger.History) != 6 || r.State != roll.Done || i > 0 && r.StoppedAt.Before(book.Ledger.History[i-1].FinishedAt) {
			t.Fatalf("the workers were not restarted once for each cause, one after the other: %+v", book.Ledger.History)
		}
	}

	if before := s.settle(t); before[0].Spec.NodeName+before[1].Spec.NodeName != "node-1node-1" {
		t.Fatal("the workers are not both on node-1")
	}
	took, err := drain(t, "node-1").Wait()
	must(t, err)
	kubectl(t, "uncordon", "node-1")
	s.settle(t)
	must(t, s.WaitSettled(t.Context()))
	stop()
	rows, arrived := <-written, 0
	eventually(t, func() error {
		keys, err := records(t.Context(), s.Cluster, "shop.public.orders", "%k")
		seen := map[int]bool{}
		for _, text := range keys {
			var key struct{ Payload struct{ ID int } }
			err = errors.Join(err, json.Unmarshal([]byte(text), &key))
			seen[key.Payload.ID] = true
		}
		if arrived = len(keys); len(seen) != rows || rows == 0 {
			return errors.Join(err, fmt.Errorf("%d of %d rows have arrived", len(seen), rows))
		}
		return err
	})
	t.Logf("the drain took %s; all %d rows arrived, in %d records", took.Round(time.Second), rows, arrived)
}

func (s streams) connector(t *testing.T, name, spec string) string {
	must(t, s.Apply(t.Context(), fmt.Sprintf("apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaConnector\nmetadata: {name: %s, labels: {strimzi.io/cluster: streams}}\nspec: %s", name, spec)))
	return "kafkaconnector/" + name
}

func (s streams) faults(t *testing.T) {
	before := s.settle(t)
	must(t, s.Apply(t.Context(), "apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaConnect\nmetadata: {name: astray}\n"+
		"spec: {replicas: 1, bootstrapServers: 'nowhere:9092', jvmOptions: {-Xmx: 128m}}"))
	s.await(t, "kafkaconnect/astray", "PodFailing", "bootstrap")
	s.kubectl(t, "delete", "kafkaconnect/astray")

	s.await(t, s.connector(t, "odd", "{class: com.example.Missing}"), "ConnectorFailed", "com.example.Missing")
	s.await(t, s.connector(t, "odd", "{class: FileStreamSink, tasksmax: 1}"), "InvalidSpec", "did you mean spec.tasksMax")
	failing := s.connector(t, "odd", "{class: FileStreamSink, autoRestart: {}, config: {topics: shop.public.orders, file: '/absent/${secrets:"+s.Namespace+"/shop-db:password}'}}")
	s.await(t, failing, "ConnectorFailed", "task 0 of odd has failed", "NoSuchFileException: /absent/[hidden]", `"count":1`)

	s.patch(t, "kafkaconnector/shop", `{"spec": {"config": {"database.port": "many"}}}`)
	s.await(t, "kafkaconnector/shop", "keeps its old one", "database.port", `"id":0,"state":"RUNNING"`)
	s.patch(t, "kafkaconnector/shop", `{"spec": {"config": {"database.port": `+s.db.port+`}}}`)

	s.patch(t, s.resource(), `{"spec": {"build": {"plugins": `+s.plugins(strings.Repeat("0", 128))+`}}}`)
	s.await(t, s.resource(), "PluginsFailed", "the plugin debezium", "checksum is wrong")
	s.patch(t, s.resource(), `{"spec": {"groupID": "other", "build": {"plugins": `+s.plugins(s.site.debeziumSum)+`}}}`)
	s.await(t, s.resource(), "InvalidSpec", "did you mean spec.groupId")
	s.patch(t, s.resource(), `{"spec": {"groupID": null}}`)
	s.kubectl(t, "delete", "configmap", "streams-connect-plugins", "streams-connect-0")
	if survivors(before, s.settle(t)) != len(before) {
		t.Error("a mistake has restarted a worker")
	}
	said := s.kubectl(t, "get", "kafkaconnects,kafkaconnectors,events,kafkarolls,configmaps", "-o", "yaml") +
		kubectl(t, "logs", "-n", lab.Namespace, "-l", "app.kubernetes.io/name=ballast", "--tail=-1")
	if strings.Contains(said, "horse") {
		t.Error("the password is in a status, an Event, a ConfigMap or a log")
	}
}

func (s streams) commands(t *testing.T) {
	byHand := map[string]string{"connector.class": "FileStreamSource", "file": "/etc/group", "topic": "groups"}
	must(t, s.api().Call(t.Context(), http.MethodPut, "/connectors/by-hand/config", byHand, nil))
	lines := s.connector(t, "lines", "{class: FileStreamSource, config: {file: /etc/passwd, topic: lines}, listOffsets: {toConfigMap: {name: offsets}}, alterOffsets: {fromConfigMap: {name: offsets}}}")
	s.await(t, s.resource(), "UnmanagedConnectors", "by-hand")
	expectLines := func(count int) {
		t.Helper()
		eventually(t, func() error {
			found, err := records(t.Context(), s.Cluster, "lines", "%s")
			return errors.Join(err, contains(fmt.Sprintf("%d lines", len(found)), fmt.Sprintf("%d lines", count)))
		})
	}
	state := func(state string) {
		t.Helper()
		s.patch(t, lines, `{"spec": {"state": "`+state+`"}}`)
		s.await(t, lines, isReady, `"connector":{"state":"`+strings.ToUpper(state))
	}
	obeyed := func(annotation string) {
		t.Helper()
		s.kubectl(t, "annotate", "--overwrite", lines, annotation)
		eventually(t, func() error {
			if left := s.kubectl(t, "get", lines, "-o", "jsonpath={.metadata.annotations}"); strings.Contains(left, `"strimzi.io/`+annotation[len("strimzi.io/"):strings.Index(annotation, "=")]) {
				return errors.New(left)
			}
			return nil
		})
	}
	expectLines(2)
	state("paused")
	s.kubectl(t, "annotate", lines, "strimzi.io/connector-offsets=reset")
	s.await(t, lines, "CommandWaits", "set its state to stopped")
	obeyed("strimzi.io/connector-offsets=list")
	state("stopped")
	obeyed("strimzi.io/connector-offsets=list")
	expect(t, contains(s.kubectl(t, "get", "configmap/offsets", "-o", "yaml"), "/etc/passwd", "position"))
	obeyed("strimzi.io/connector-offsets=reset")
	state("running")
	expectLines(4)
	state("stopped")
	s.patch(t, "configmap/offsets", `{"data": {"offsets.json": "{\"offsets\": [{\"partition\": {\"filename\": \"/etc/passwd\"}, \"offset\": {\"position\": 10}}]}"}}`)
	obeyed("strimzi.io/connector-offsets=alter")
	state("running")
	expectLines(6)
	obeyed("strimzi.io/restart=includeTasks")
	obeyed("strimzi.io/restart-task=0")

	s.kubectl(t, "delete", lines)
	eventually(t, func() error {
		left, err := s.api().Connectors(t.Context())
		return errors.Join(err, contains(fmt.Sprint(slices.Sorted(maps.Keys(left))), "[by-hand odd shop]"))
	})
}

// halt takes away a variable that tasks need. The connector odd has failed all along, and holds nothing.
func (s streams) halt(t *testing.T) {
	withFile := func(file string) {
		s.patch(t, s.resource(), `{"spec": {"template": {"connectContainer": {"env": [{"name": "SINK", "value": "`+file+`"}]}}}}`)
	}
	withFile("/dev/null")
	s.settle(t)
	sink := s.connector(t, "sink", "{class: FileStreamSink, tasksMax: 4, config: {topics: lines, file: '${strimzienv:SINK}'}}")
	s.await(t, sink, isReady, `"id":3`)
	before := s.settle(t)
	withFile("/absent/file")
	s.await(t, s.resource(), "RolloutHalted", "sink/")
	withFile("/dev/null")
	if survivors(before, s.settle(t)) != 1 {
		t.Error("the change has not stopped at one worker")
	}
	s.await(t, sink, isReady)
}

func (s streams) end(t *testing.T) {
	s.kubectl(t, "delete", "kafkaconnector/odd", "kafkaconnector/sink")
	eventually(t, func() error {
		left, err := s.api().Connectors(t.Context())
		return errors.Join(err, contains(fmt.Sprint(slices.Sorted(maps.Keys(left))), "[by-hand shop]"))
	})
	s.await(t, "kafkaconnector/shop", isReady)
	from, err := observe.Still(t.Context(), s.Cluster)
	must(t, err)
	stored := func() []string {
		all, err := records(t.Context(), s.Cluster, "streams-configs", "%k")
		must(t, err)
		return slices.DeleteFunc(all, func(key string) bool { return strings.HasPrefix(key, "session-key") })
	}
	before := stored()
	for i := range 5 { // Each touch makes the operator look again.
		s.kubectl(t, "annotate", "--overwrite", s.resource(), fmt.Sprint("example.com/touch=", i))
		must(t, pauseFor(t.Context(), time.Second))
	}
	seen, metadata, err := observe.WritesBetween(t.Context(), s.Cluster, from, time.Now())
	if expect(t, errors.Join(err, checks.Quiet(seen, metadata))); !slices.Equal(before, stored()) {
		t.Error("a settled cluster has caused a write to Kafka Connect")
	}

	s.kubectl(t, "scale", s.resource(), "--replicas=1")
	if left := s.settle(t); len(left) != 1 {
		t.Errorf("%d workers are left", len(left))
	}
	s.await(t, "kafkaconnector/shop", isReady)
	s.kubectl(t, "delete", s.resource())
	s.await(t, "kafkaconnector/shop", "there is no KafkaConnect")
	eventually(t, func() error {
		return noneLeft(s.kubectl(t, "get", "all,configmaps,pdb,networkpolicies,kafkarolls,strimzipodsets", "-l", "strimzi.io/kind=KafkaConnect", "-o", "name"))
	})
}
