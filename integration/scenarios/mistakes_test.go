//go:build lab

package scenarios

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/lab"
	"github.com/ballast-kafka/ballast/integration/observe"
	"github.com/ballast-kafka/ballast/services/names"
)

func withoutMistakes() string {
	return strings.Replace(entityKafka, "config: {", "config: {log.retention.ms: -1, ", 1) + poolManifest("ent", "node", "broker, controller", 1, "standard") +
		entity("KafkaTopic", "orders", "{partitions: 1, config: {cleanup.policy: compact}}") +
		entity("KafkaUser", "shop", "{authentication: {type: scram-sha-512}, authorization: {type: simple, acls: [{resource: {type: topic, name: orders}, operations: [Read]}]}}")
}

func TestMistakesStaySmall(t *testing.T) {
	sound := withoutMistakes()
	e := entities{Cluster: fresh(t, "ent", sound)}
	dialer, err := e.Dialer(t.Context())
	must(t, err)
	e.conn, err = dialer.Dial(t.Context(), "ent-node-0", names.ReplicationPort)
	must(t, err)
	defer e.conn.Close()
	e.await(t, "kafkatopic/orders")
	e.await(t, "kafkauser/shop")
	run := func(manifest string, args ...string) string {
		file := filepath.Join(t.TempDir(), "manifest.yaml")
		must(t, os.WriteFile(file, []byte(manifest), 0o600))
		command := cluster.Start(t.Context(), "kubectl", append(args, "-n", e.Namespace, "-f", file)...)
		_, err := command.Wait()
		return fmt.Sprint(strings.Join(strings.Fields(command.Output()), " "), " error: ", err)
	}
	mistakes := checks.Mistakes{Before: e.holdings(t)}
	typos := strings.NewReplacer("config: {log", "confg: {log", "config: {cleanup", "configs: {cleanup", "authorization: {type: simple, acls", "authorisation: {type: simple, acls").Replace(sound)
	paths := []string{"spec.kafka.confg", "spec.configs", "spec.authorisation"}
	odd := "---\n{apiVersion: kafka.strimzi.io/v1, kind: KafkaNodePool, metadata: {name: odd}, spec: {replicas: 1, roles: [broker], storage: {type: ephemeral}, resources: {limits: {cpu: '1e-999999999'}}}}\n" +
		entity("KafkaTopic", "huge", "{config: {a: "+strings.Repeat("x", 1<<20)+"}}")

	for _, flag := range []string{"--validate=true", "--validate=false", "--dry-run=server"} {
		expect(t, contains(run(typos, "apply", flag), append(paths, "denied the request", "did you mean spec.kafka.config?")...))
	}
	expect(t, contains(run(odd, "create"), "is out of range", "the limit is 64 KiB"))
	expect(t, contains(run(typos, "ballast", "plan"), append(paths, "refuse", "exit status 3")...))
	expect(t, contains(run(sound, "ballast", "plan"), "0 to restart, 0 to remove, 0 to create, 0 to change", "error: <nil>"))
	live := strings.NewReplacer("log.retention.ms: -1", "log.retention.ms: 60000", ", config: {cleanup.policy: compact}", "", "[Read]", "[Write]").Replace(sound)
	plan := run(live, "ballast", "plan")
	t.Log(plan)
	expect(t, contains(plan, "log.retention.ms=-1 becomes log.retention.ms=60000", "remove spec.config.cleanup.policy was compact", "remove ACL of shop allow READ", "0 to restart", "error: <nil>"))
	plan = run(strings.NewReplacer("auto.create.topics.enable: false", "auto.create.topics.enable: true", "name: scram, port: 9094, type: internal", "name: scram, port: 9094, type: nodeport").Replace(sound)+
		poolManifest("ent", "more", "broker", 1, "standard"), "ballast", "plan")
	t.Log(plan)
	expect(t, contains(plan, "restart Pod ent-node-0 changed: config auto.create.topics.enable", "create Pod ent-more-1", "create Service ent-kafka-scram-bootstrap", "error: <nil>"))
	expect(t, contains(run(strings.NewReplacer("name: ent,", "name: other,", "cluster: ent", "cluster: other", "name: node", "name: first").Replace(sound), "ballast", "plan"), "create Pod other-first-0"))

	// With the operator down every apply goes through, and it then starts among the mistakes.
	scale := func(ctx context.Context, replicas int) error {
		_, err := cluster.Kubectl(ctx, "", "scale", "deployment/ballast-cluster-operator", "-n", lab.Namespace, fmt.Sprint("--replicas=", replicas))
		return err
	}
	undo(t, func(ctx context.Context) error { return scale(ctx, 2) })
	must(t, scale(t.Context(), 0))
	kubectl(t, "wait", "--for=delete", "pods", "-n", lab.Namespace, "-l", "app.kubernetes.io/component=cluster-operator", "--timeout=2m")
	must(t, contains(run(typos, "apply"), "error: <nil>"))
	must(t, contains(run(odd, "create"), "error: <nil>"))
	expect(t, contains(run(sound, "ballast", "plan"), "the operator does not answer"))
	must(t, scale(t.Context(), 2))
	must(t, e.Kube.Lab.AwaitBallast(t.Context()))
	e.await(t, "kafkatopic/orders", "spec.configs")
	e.await(t, "kafkatopic/huge", "the limit is 64 KiB")
	e.await(t, "kafkauser/shop", "spec.authorisation")
	eventually(t, func() error {
		return contains(kubectl(t, "get", "kafka/ent", "-n", e.Namespace, "-o", "wide"), "InvalidSpec", "possible typo: spec.kafka.confg")
	})
	must(t, e.Apply(t.Context(), entity("KafkaTopic", "later", "{partitions: 1}")))
	made := cluster.Eventually(t.Context(), func() error { return contains(e.topic(t, "later"), "1x1") })
	mistakes.After, mistakes.Served = e.holdings(t), map[string]bool{"a new topic": made == nil}
	expect(t, checks.MistakesStaySmall(mistakes))

	// The same removal, meant this time, is carried out and announced, and the check sees it.
	must(t, contains(run(live, "apply"), "error: <nil>"))
	eventually(t, func() error {
		mistakes.After = e.holdings(t)
		return contains(fmt.Sprint(checks.MistakesStaySmall(mistakes)), "G12", "broker log.retention.ms changed", "topic orders changed", "ACL User:shop READ was removed")
	})
	eventually(t, func() error {
		return contains(kubectl(t, "get", "events", "-n", e.Namespace, "--field-selector=reason=RecordsWillBeDeleted"), "kafka/ent", "log.retention.ms=-1 becomes log.retention.ms=60000")
	})
}

func (e entities) holdings(t *testing.T) checks.Holdings {
	t.Helper()
	h := checks.Holdings{Settings: map[string]string{"topic orders": e.topic(t, "orders")}}
	describe := kmsg.NewPtrDescribeConfigsRequest()
	describe.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kmsg.ConfigResourceTypeBroker, ResourceName: "0"}}
	configs, err := describe.RequestWith(t.Context(), e.conn)
	must(t, err)
	for _, config := range configs.Resources[0].Configs {
		h.Settings["broker "+config.Name] = ptr.Deref(config.Value, "")
	}
	list := kmsg.NewPtrDescribeACLsRequest()
	list.ResourceType, list.ResourcePatternType, list.Operation, list.PermissionType = kmsg.ACLResourceTypeAny, kmsg.ACLResourcePatternTypeAny, kmsg.ACLOperationAny, kmsg.ACLPermissionTypeAny
	acls, err := list.RequestWith(t.Context(), e.conn)
	must(t, err)
	for _, resource := range acls.Resources {
		for _, acl := range resource.ACLs {
			h.Settings[fmt.Sprint("ACL ", acl.Principal, " ", acl.Operation)] = resource.ResourceName
		}
	}
	for _, name := range strings.Fields(kubectl(t, "get", "pods,pvc,services,secrets", "-n", e.Namespace, "-o", `jsonpath={range .items[*]}{.kind}/{.metadata.name}/{.metadata.uid} {end}`)) {
		h.Settings[name] = ""
	}
	h.Crashes, err = observe.Crashes(t.Context(), e.Kube)
	must(t, err)
	return h
}
