//go:build lab

package scenarios

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kmsg"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// entityKafka ends inside spec.kafka, so that more can be added there.
const entityKafka = `
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: ent, annotations: {ballast.io/replication-throttle: 256Ki}}
spec:
  entityOperator:
    topicOperator: {reconciliationIntervalMs: 3000}
    userOperator: {reconciliationIntervalMs: 3000, secretPrefix: user-}
  kafka:
    listeners:
      - {name: mutual, port: 9093, type: internal, tls: true, authentication: {type: tls}}
      - {name: scram, port: 9094, type: internal, tls: false, authentication: {type: scram-sha-512}}
      - {name: plain, port: 9092, type: internal, tls: false}
    authorization: {type: simple, superUsers: [ANONYMOUS]}
    jvmOptions: {-Xms: 128m, -Xmx: 320m}
    readinessProbe: {periodSeconds: 1}
    config: {auto.create.topics.enable: false, log.index.size.max.bytes: 4096, log.cleaner.dedupe.buffer.size: 8388608}
`

// entities is a cluster of two brokers, with a connection of the test's own to one of them.
type entities struct {
	*cluster.Cluster
	conn *kafka.Conn
}

func TestTopicsAndUsers(t *testing.T) {
	t.Parallel()
	testEntities(t, entityKafka+poolManifest("ent", "node", "broker, controller", 1, "standard")+poolManifest("ent", "rest", "broker", 1, "standard"))
}

func TestTopicsAndUsersOnZooKeeper(t *testing.T) {
	t.Parallel()
	testEntities(t, entityKafka+`    version: 3.9.2
    replicas: 2
    storage: {type: persistent-claim, size: 1Gi}
  zookeeper: {replicas: 1, storage: {type: persistent-claim, size: 1Gi}, jvmOptions: {-Xms: 64m, -Xmx: 128m}}
`)
}

func testEntities(t *testing.T, manifest string) {
	e := entities{Cluster: fresh(t, "ent", manifest)}
	dialer, err := e.Dialer(t.Context())
	must(t, err)
	e.conn, err = dialer.Dial(t.Context(), podNames(t, e.Cluster)[0], names.ReplicationPort)
	must(t, err)
	defer e.conn.Close()
	t.Run("topics", e.topics)
	t.Run("users", e.users)
	t.Run("a thousand topics", e.thousand)

	// No broker is left to answer, and no finalizer waits for one.
	kubectl(t, "delete", "kafka", e.Name, "-n", e.Namespace)
	kubectl(t, "delete", "kafkatopic/orders", "kafkauser/external", "-n", e.Namespace, "--timeout=2m")
}

func entity(kind, name, spec string) string {
	return fmt.Sprintf("---\napiVersion: kafka.strimzi.io/v1beta2\nkind: %s\nmetadata: {name: %s, labels: {strimzi.io/cluster: ent}}\nspec: %s\n", kind, name, spec)
}

// await waits until a resource's status is of its current spec, and is ready or else holds these texts.
func (e entities) await(t *testing.T, resource string, trouble ...string) {
	t.Helper()
	eventually(t, func() error {
		out := kubectl(t, "get", resource, "-n", e.Namespace, "-o", "jsonpath={.metadata.generation} {.status.observedGeneration} {.status.conditions[0].status} {.status}")
		if f := strings.Fields(out); len(f) < 3 || f[0] != f[1] || (f[2] == "True") != (len(trouble) == 0) {
			return fmt.Errorf("%s: %s", resource, out)
		}
		return contains(out, trouble...)
	})
}

// topic describes one as "PARTITIONSxREPLICAS KEY=VALUE...", or as "absent".
func (e entities) topic(t *testing.T, name string) string {
	t.Helper()
	request := kmsg.NewPtrMetadataRequest()
	request.Topics = []kmsg.MetadataRequestTopic{{Topic: &name}}
	metadata, err := request.RequestWith(t.Context(), e.conn)
	must(t, err)
	partitions := metadata.Topics[0].Partitions
	if len(partitions) == 0 {
		return "absent"
	}
	describe := kmsg.NewPtrDescribeConfigsRequest()
	describe.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: name}}
	described, err := describe.RequestWith(t.Context(), e.conn)
	must(t, err)
	parts := []string{fmt.Sprintf("%dx%d", len(partitions), len(partitions[0].Replicas))}
	for _, config := range described.Resources[0].Configs {
		if config.Source == kmsg.ConfigSourceDynamicTopicConfig {
			parts = append(parts, config.Name+"="+*config.Value)
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func (e entities) awaitTopic(t *testing.T, name, want string) {
	t.Helper()
	eventually(t, func() error {
		if got := e.topic(t, name); got != want {
			return fmt.Errorf("topic %s is %q, want %q", name, got, want)
		}
		return nil
	})
}

func runTool(ctx context.Context, input, class string, args ...string) (string, error) {
	tool, err := lab.KafkaTool(ctx, "4.4.0", class, args...)
	if err != nil {
		return "", err
	}
	tool.Stdin = strings.NewReader(input)
	out, err := tool.CombinedOutput()
	return string(out), err
}

func (e entities) topics(t *testing.T) {
	const config = `{cleanup.policy: "compact, delete", min.cleanable.dirty.ratio: "0.50", retention.bytes: 9007199254740993}`
	const inKafka = "cleanup.policy=compact,delete min.cleanable.dirty.ratio=0.5 retention.bytes=9007199254740993"
	for _, name := range []string{"Old_Name", "kept"} {
		if out, err := runTool(t.Context(), "", "TopicCommand", "--bootstrap-server", e.Bootstrap(9092), "--create", "--topic", name, "--config", "retention.ms=1000000"); err != nil {
			t.Fatal(out)
		}
	}
	must(t, e.Apply(t.Context(), entity("KafkaTopic", "tidy", "{partitions: 2, replicas: 1, config: "+config+"}")+
		entity("KafkaTopic", "orders", "{partitions: 1, replicas: 1}")+
		entity("KafkaTopic", "adopted", "{topicName: Old_Name, partitions: 3}")+
		entity("KafkaTopic", "kept", "{config: {retention.ms: 1000000}}")+
		entity("KafkaTopic", "bad", "{config: {no.such.setting: 1}}")+
		entity("KafkaTopic", "wide", "{replicas: 5}")))
	for _, name := range []string{"tidy", "orders", "adopted", "kept"} {
		e.await(t, "kafkatopic/"+name)
	}
	e.await(t, "kafkatopic/bad", "no.such.setting")
	e.await(t, "kafkatopic/wide", "KafkaError")
	e.awaitTopic(t, "tidy", "2x1 "+inKafka)
	e.awaitTopic(t, "Old_Name", "3x1")

	// A typo removes nothing, and a string that Kafka cannot take fails alone.
	must(t, e.Apply(t.Context(), entity("KafkaTopic", "huge", "{config: {cleanup.policy: "+strings.Repeat("x", 40000)+"}}")+
		entity("KafkaTopic", "kept", "{config: {retension.ms: 1000000}}")))
	e.await(t, "kafkatopic/huge", "InvalidSpec")
	e.await(t, "kafkatopic/kept", "did you mean spec.config.retention.ms")
	e.awaitTopic(t, "kept", "1x1 retention.ms=1000000")

	// The new value is the brokers' default of 168 hours, which only Kafka can tell.
	for _, config := range []string{"retention.ms: -1, segment.ms: 99999", "segment.ms: 99999"} {
		must(t, e.Apply(t.Context(), entity("KafkaTopic", "shorter", "{config: {"+config+"}}")))
		e.await(t, "kafkatopic/shorter")
	}
	eventually(t, func() error {
		notes := kubectl(t, "get", "events", "-n", e.Namespace, "--field-selector", "reason=RecordsWillBeDeleted", "-o", "jsonpath={.items[*].message}")
		return contains(notes, "retention.ms changed from -1 to the brokers' default 604800000")
	})

	must(t, e.Apply(t.Context(), entity("KafkaTopic", "adopted", "{topicName: Old_Name, partitions: 2, config: {retention.ms: 1}}")+
		entity("KafkaTopic", "kept", "{topicName: renamed}")+entity("KafkaTopic", "rival", "{topicName: tidy, partitions: 9}")))
	e.await(t, "kafkatopic/adopted", "cannot remove partitions")
	e.await(t, "kafkatopic/kept", "cannot be renamed")
	e.await(t, "kafkatopic/rival", "ResourceConflict")
	e.awaitTopic(t, "Old_Name", "3x1")
	kubectl(t, "annotate", "-n", e.Namespace, "kafkatopic/kept", "strimzi.io/managed=false")
	kubectl(t, "delete", "-n", e.Namespace, "kafkatopic", "adopted", "kept", "rival", "bad", "wide", "huge", "--timeout=2m")
	e.awaitTopic(t, "Old_Name", "absent")
	e.awaitTopic(t, "kept", "1x1 retention.ms=1000000")

	drift := kmsg.NewPtrIncrementalAlterConfigsRequest()
	drift.Resources = []kmsg.IncrementalAlterConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeTopic, ResourceName: "tidy",
		Configs: []kmsg.IncrementalAlterConfigsRequestResourceConfig{
			{Name: "retention.bytes", Value: new("9007199254740992")}, {Name: "segment.ms", Value: new("99999")},
			{Name: "follower.replication.throttled.replicas", Value: new("0:1")},
		}}}
	drifted, err := drift.RequestWith(t.Context(), e.conn)
	must(t, err)
	must(t, kafka.Error(drifted.Resources[0].ErrorCode, ""))
	e.awaitTopic(t, "tidy", "2x1 "+strings.Replace(inKafka, " ", " follower.replication.throttled.replicas=0:1 ", 1))

	// Six megabytes take longer, at this throttle, than several looks for drift.
	if out, err := runTool(t.Context(), strings.Repeat(strings.Repeat("x", 9999)+"\n", 600), "ConsoleProducer", "--bootstrap-server", e.Bootstrap(9092), "--topic", "orders"); err != nil {
		t.Fatal(out)
	}
	began := time.Now()
	must(t, e.Apply(t.Context(), entity("KafkaTopic", "orders", "{partitions: 1, replicas: 2}")))
	e.await(t, "kafkatopic/orders", "ReplicasChanging", "partitions are left")
	expect(t, contains(e.topic(t, "orders"), "leader.replication.throttled.replicas", "follower.replication.throttled.replicas"))
	e.await(t, "kafkatopic/orders")
	t.Logf("6 MB were copied at 256 KiB a second in %s", time.Since(began))
	e.awaitTopic(t, "orders", "1x2")
	must(t, e.Apply(t.Context(), entity("KafkaTopic", "orders", "{partitions: 2, replicas: 1}")))
	e.awaitTopic(t, "orders", "2x1")
	must(t, e.Apply(t.Context(), entity("KafkaTopic", "orders", "{partitions: 2, replicas: 3}")))
	e.await(t, "kafkatopic/orders", "needs 3 brokers")
}

func (e entities) users(t *testing.T) {
	const access = `authorization: {type: simple, acls: [{resource: {type: topic, name: app-, patternType: prefix}, operations: [Read, Write]}]}`
	const supplied = `authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: vault, key: it}}}}`
	must(t, e.Apply(t.Context(), secretManifest("vault", map[string][]byte{"it": []byte(`a "b" \c=d`)})+entity("KafkaTopic", "app-events", "{}")+
		entity("KafkaUser", "mutual", "{authentication: {type: tls}, quotas: {producerByteRate: 1048576, controllerMutationRate: 2.5}, "+access+"}")+
		entity("KafkaUser", "generated", "{authentication: {type: scram-sha-512}, "+access+"}")+
		entity("KafkaUser", "supplied", "{"+supplied+", "+access+"}")+
		entity("KafkaUser", "external", "{authentication: {type: tls-external}, "+access+"}")))
	typo := entity("KafkaUser", "typo", "{authorization: {type: simple, acls: [{resource: {type: cluster}, operations: [All], hots: 10.0.0.1}]}}")
	expect(t, contains(fmt.Sprint(e.Apply(t.Context(), typo)), `unknown field "spec.authorization.acls[0].hots"`))
	for _, resource := range []string{"kt/app-events", "ku/mutual", "ku/generated", "ku/supplied", "ku/external"} {
		e.await(t, resource)
	}
	stranger := kmsg.NewPtrCreateACLsRequest()
	stranger.Creations = []kmsg.CreateACLsRequestCreation{{
		ResourceType: kmsg.ACLResourceTypeTopic, ResourceName: "x", ResourcePatternType: kmsg.ACLResourcePatternTypeLiteral,
		Principal: "User:stranger", Host: "*", Operation: kmsg.ACLOperationRead, PermissionType: kmsg.ACLPermissionTypeAllow,
	}}
	_, err := stranger.RequestWith(t.Context(), e.conn)
	must(t, err)

	dir := t.TempDir()
	save := func(name string, content []byte) string {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		return filepath.Join(dir, name)
	}
	ca, own := secretData(t, e.Cluster, "ent-cluster-ca-cert"), secretData(t, e.Cluster, "user-mutual")
	mutual := []string{e.Bootstrap(9093), save("mutual", fmt.Appendf(nil, "security.protocol=SSL\nssl.truststore.type=PKCS12\nssl.keystore.type=PKCS12\n"+
		"ssl.truststore.location=%s\nssl.truststore.password=%s\nssl.keystore.location=%s\nssl.keystore.password=%s\n",
		save("ca.p12", ca["ca.p12"]), ca["ca.password"], save("user.p12", own["user.p12"]), own["user.password"]))}
	scram := func(user string) []string {
		jaas := strings.ReplaceAll(string(secretData(t, e.Cluster, "user-"+user)["sasl.jaas.config"]), `\`, `\\`)
		return []string{e.Bootstrap(9094), save(user, []byte("security.protocol=SASL_PLAINTEXT\nsasl.mechanism=SCRAM-SHA-512\nsasl.jaas.config="+jaas))}
	}
	produce := func(as []string, topic, text string) string {
		out, _ := runTool(t.Context(), text+"\n", "ConsoleProducer", "--sync", "--bootstrap-server", as[0], "--command-config", as[1], "--topic", topic)
		return out
	}
	consume := func(as []string, messages string) string {
		out, _ := runTool(t.Context(), "", "org.apache.kafka.tools.consumer.ConsoleConsumer", "--bootstrap-server", as[0], "--command-config", as[1], "--topic", "app-events",
			"--partition", "0", "--offset", "earliest", "--max-messages", messages, "--timeout-ms", "60000")
		return out
	}
	generated, outdated := scram("generated"), scram("supplied")
	t.Log(produce(mutual, "app-events", "over TLS"), produce(outdated, "app-events", "over SCRAM"))
	for _, as := range [][]string{mutual, generated} {
		expect(t, contains(consume(as, "2"), "over TLS", "over SCRAM"))
	}
	expect(t, contains(produce(mutual, "orders", "no"), "TopicAuthorizationException"))

	must(t, e.Apply(t.Context(), secretManifest("vault", map[string][]byte{"it": []byte("changed")})))
	eventually(t, func() error {
		return contains(string(secretData(t, e.Cluster, "user-supplied")["password"]), "changed")
	})
	kubectl(t, "delete", "-n", e.Namespace, "ku/mutual", "ku/generated", "--timeout=2m")
	expect(t, contains(produce(outdated, "app-events", "no"), "SaslAuthenticationException"))
	expect(t, contains(produce(generated, "app-events", "no"), "SaslAuthenticationException"))
	expect(t, contains(produce(mutual, "app-events", "no"), "TopicAuthorizationException"))

	acls, err := runTool(t.Context(), "", "AclCommand", "--bootstrap-server", e.Bootstrap(9092), "--list")
	expect(t, errors.Join(err, contains(acls, "User:stranger", "User:CN=external", "User:supplied")))
	quotas := kmsg.NewPtrDescribeClientQuotasRequest()
	left, err := quotas.RequestWith(t.Context(), e.conn)
	must(t, err)
	if strings.Contains(acls, "mutual") || strings.Contains(acls, "generated") || len(left.Entries) > 0 {
		t.Errorf("deleted users left the quotas %v and the ACLs\n%s", left.Entries, acls)
	}
}

func (e entities) thousand(t *testing.T) {
	began := time.Now()
	for i := range 1000 {
		topic := &strimzi.KafkaTopic{Spec: strimzi.TopicSpec{Partitions: 1, Replicas: 1}}
		topic.Namespace, topic.Name, topic.Labels = e.Namespace, fmt.Sprint("many-", i), map[string]string{names.LabelCluster: e.Name, "many": "true"}
		must(t, kube.Create(t.Context(), topic))
	}
	eventually(t, func() error {
		time.Sleep(2 * time.Second) // A list of a thousand is no small thing for the lab's API server.
		var list strimzi.KafkaTopicList
		must(t, kube.List(t.Context(), &list, client.InNamespace(e.Namespace), client.HasLabels{"many"}))
		for _, topic := range list.Items {
			if c := topic.Status.Conditions; len(c) != 1 || c[0].Type != "Ready" || c[0].Status != "True" || topic.Status.TopicID == "" {
				return fmt.Errorf("%s has the status %+v", topic.Name, topic.Status)
			}
		}
		return nil
	})
	t.Logf("1,000 topics were ready after %s", time.Since(began))
	e.awaitTopic(t, "many-999", "1x1")
	must(t, e.WaitSettled(t.Context()))

	// Topics and users are each compared with Kafka several times in this stretch.
	zxid, err := e.Zxid(t.Context())
	must(t, err)
	began = time.Now()
	time.Sleep(10 * time.Second)
	ended := time.Now()
	writes, err := observe.Writes(kube.Lab, began, ended)
	must(t, err)
	var records []string
	if zxid == "" {
		records, err = observe.MetadataRecords(t.Context(), e.Cluster, began, ended)
	} else if later, zxidErr := e.Zxid(t.Context()); later != zxid {
		err = errors.Join(zxidErr, fmt.Errorf("ZooKeeper was written to: its zxid went from %s to %s", zxid, later))
	}
	must(t, err)
	expect(t, checks.Quiet(&checks.Record{Writes: slices.DeleteFunc(writes, func(w checks.Write) bool { return w.Namespace != e.Namespace })}, records))
}
