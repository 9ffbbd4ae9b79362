//go:build lab

package scenarios

import (
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	teamPlaceholder    = "{apiVersion: v1, kind: ConfigMap, metadata: {name: placeholder}}"
	teamSCRAM, teamTLS = "authentication: {type: scram-sha-512}", "authentication: {type: tls}"

	// These are what Kafka holds for each namespace once the site has started.
	teamOwners = `topic shop.audit.log 1
		password shop-auditor
		acl shop-auditor ALLOW TOPIC shop.audit.log`
	teamBillings = `topic billing.invoices 1
		password billing-app
		acl billing-app ALLOW GROUP billing.
		acl billing-app ALLOW TOPIC billing.`
	teamShopsUsers = `password shop-Web_1@eu
		quota shop-Web_1@eu producer_byte_rate 1048576
		acl shop-Web_1@eu ALLOW GROUP shop.
		acl shop-Web_1@eu ALLOW TOPIC shop.
		acl shop-Web_1@eu DENY TOPIC shop.audit.log
		quota CN=shop-job producer_byte_rate 1048576
		acl CN=shop-job ALLOW GROUP shop.
		acl CN=shop-job ALLOW TOPIC shop.
		acl CN=shop-job DENY TOPIC shop.audit.log`
)

var (
	teamWithoutShopsUsers = teamHeld(teamOwners, teamBillings, "topic shop.orders 1")
	teamSettled           = teamHeld(teamWithoutShopsUsers, teamShopsUsers)
)

// teamHeld sorts lines.
func teamHeld(parts ...string) string {
	lines := strings.Split(strings.ReplaceAll(strings.Join(parts, "\n"), "\t", ""), "\n")
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

// teamSite is a cluster and the namespaces of two teams. The cluster's name, and a topic and a user of its owner's, have
// the prefixes of the team shop.
type teamSite struct {
	*cluster.Cluster
	shop, billing *cluster.Cluster
}

func newTeamSite(t *testing.T) *teamSite {
	return &teamSite{create(t, "shop-central", teamPlaceholder), create(t, "shop", teamPlaceholder), create(t, "billing", teamPlaceholder)}
}

func (s *teamSite) billingEntry() string {
	return s.billing.Namespace + ": {topics: [billing.], groups: [billing.], users: [billing-], transactionalIds: [billing.]}\n"
}

func (s *teamSite) list() string {
	return s.billingEntry() + s.shop.Namespace + ": {topics: [shop.], groups: [shop.], users: [shop-], transactionalIds: [shop.], quotas: {producerByteRate: 1048576}}\n"
}

func (s *teamSite) setList(t *testing.T, list string) {
	kubectl(t, "annotate", "--overwrite", "-n", s.Namespace, "kafka/"+s.Name, "ballast.io/teams="+list)
}

func (s *teamSite) kafka(list string) string {
	return fmt.Sprintf(`
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: %s, annotations: {ballast.io/teams: %q}}
spec:
  entityOperator: {topicOperator: {reconciliationIntervalMs: 3000}, userOperator: {reconciliationIntervalMs: 3000}}
  kafka:
    listeners:
      - {name: scram, port: 9093, type: internal, tls: true, authentication: {type: scram-sha-512}}
      - {name: mutual, port: 9094, type: internal, tls: true, authentication: {type: tls}}
    authorization: {type: simple, superUsers: [root]}
    jvmOptions: {-Xms: 128m, -Xmx: 320m}
    readinessProbe: {periodSeconds: 1}
    config: {offsets.topic.replication.factor: 1, offsets.topic.num.partitions: 1, group.initial.rebalance.delay.ms: 0, log.cleaner.dedupe.buffer.size: 8388608}
`, s.Name, list)
}

func (s *teamSite) owners(kind, name, spec string) string {
	return fmt.Sprintf("---\n{apiVersion: kafka.strimzi.io/v1, kind: %s, metadata: {name: %s, labels: {strimzi.io/cluster: %s}}, spec: %s}\n", kind, name, s.Name, spec)
}

// resource is a team's.
func (s *teamSite) resource(kind, name, annotations, spec string) string {
	return strings.Replace(s.owners(kind, name, spec), "labels:", fmt.Sprintf("annotations: {ballast.io/cluster-namespace: %s, %s}, labels:", s.Namespace, annotations), 1)
}

// user may do anything with the topics and groups of a prefix.
func (s *teamSite) user(name, annotations, authentication, prefix string) string {
	rule := "{resource: {type: %s, name: " + prefix + ", patternType: prefix}, operations: [All]}"
	return s.resource("KafkaUser", name, annotations, fmt.Sprintf("{%s, authorization: {type: simple, acls: ["+rule+", "+rule+"]}}", authentication, "topic", "group"))
}

func (s *teamSite) start(t *testing.T) {
	must(t, s.Apply(t.Context(), s.owners("KafkaTopic", "shop.audit.log", "{}")+
		s.owners("KafkaUser", "shop-auditor", "{"+teamSCRAM+", authorization: {type: simple, acls: [{resource: {type: topic, name: shop.audit.log}, operations: [Read]}]}}")+
		"---"+s.kafka(s.list())+poolManifest(s.Name, "node", "broker, controller", 1, "standard")))
	// The password needs escaping both in JAAS and in the properties.
	must(t, s.shop.Apply(t.Context(), secretManifest("vault", map[string][]byte{"it": []byte(`a "b" \c=d: #${e};`)})+s.resource("KafkaTopic", "shop.orders", "", "{}")+
		s.user("web", "ballast.io/username: shop-Web_1@eu, ballast.io/client-listener: scram",
			"authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: vault, key: it}}}}", "shop.")+
		s.user("shop-job", "ballast.io/client-listener: mutual", teamTLS, "shop.")))
	must(t, s.billing.Apply(t.Context(), s.resource("KafkaTopic", "billing.invoices", "", "{}")+s.user("billing-app", "ballast.io/client-listener: scram", teamSCRAM, "billing.")))
	must(t, s.WaitSettled(t.Context()))
	for resource, in := range map[string]*cluster.Cluster{"kt/shop.orders": s.shop, "ku/web": s.shop, "ku/shop-job": s.shop, "kt/billing.invoices": s.billing, "ku/billing-app": s.billing} {
		teamAwait(t, in, resource)
	}
	s.awaitHeld(t, teamSettled)
}

// teamAwait waits until a resource is ready, or else has these texts in its conditions.
func teamAwait(t *testing.T, in *cluster.Cluster, resource string, trouble ...string) {
	t.Helper()
	if len(trouble) == 0 {
		trouble = []string{"Ready=True"}
	}
	eventually(t, func() error {
		conditions := kubectl(t, "get", "-n", in.Namespace, resource, "-o", "jsonpath={.status.conditions[0].type}={.status.conditions[0].status} {.status.conditions[0]['reason','message']}")
		return contains(resource+": "+conditions, trouble...)
	})
}

// teamPlan is what kubectl ballast plan prints, whatever its exit code.
func teamPlan(t *testing.T, in *cluster.Cluster, manifest string) string {
	out, _ := output(exec.CommandContext(t.Context(), "kubectl", "ballast", "plan", "-n", in.Namespace, "-f", tempFile(t, []byte(manifest))), "")
	return out
}

// held asks Kafka, as a super user, for all its topics but the internal ones, and all its ACLs, passwords and quotas.
func (s *teamSite) held(t *testing.T) string {
	t.Helper()
	dialer, err := s.Dialer(t.Context())
	must(t, err)
	conn, err := dialer.Dial(t.Context(), podNames(t, s.Cluster)[0], names.ReplicationPort)
	must(t, err)
	defer conn.Close()
	var lines []string
	metadata, err := kmsg.NewPtrMetadataRequest().RequestWith(t.Context(), conn)
	must(t, err)
	for _, topic := range metadata.Topics {
		if !topic.IsInternal {
			lines = append(lines, fmt.Sprint("topic ", *topic.Topic, " ", len(topic.Partitions)))
		}
	}
	all := kmsg.NewPtrDescribeACLsRequest()
	all.ResourceType, all.ResourcePatternType, all.Operation, all.PermissionType = kmsg.ACLResourceTypeAny, kmsg.ACLResourcePatternTypeAny, kmsg.ACLOperationAny, kmsg.ACLPermissionTypeAny
	acls, err := all.RequestWith(t.Context(), conn)
	must(t, err)
	for _, r := range acls.Resources {
		for _, acl := range r.ACLs {
			lines = append(lines, fmt.Sprintf("acl %s %s %s %s", strings.TrimPrefix(acl.Principal, "User:"), acl.PermissionType, r.ResourceType, r.ResourceName))
		}
	}
	passwords, err := kmsg.NewPtrDescribeUserSCRAMCredentialsRequest().RequestWith(t.Context(), conn)
	must(t, err)
	for _, result := range passwords.Results {
		lines = append(lines, "password "+result.User)
	}
	quotas, err := kmsg.NewPtrDescribeClientQuotasRequest().RequestWith(t.Context(), conn)
	must(t, err)
	for _, entry := range quotas.Entries {
		for _, value := range entry.Values {
			lines = append(lines, fmt.Sprintf("quota %s %s %.0f", *entry.Entity[0].Name, value.Key, value.Value))
		}
	}
	return teamHeld(lines...)
}

func (s *teamSite) checkHeld(t *testing.T, want string) error {
	if got := s.held(t); got != want {
		return fmt.Errorf("the cluster holds\n%s\nwant\n%s", got, want)
	}
	return nil
}

func (s *teamSite) expectHeld(t *testing.T, want string) {
	t.Helper()
	expect(t, s.checkHeld(t, want))
}

func (s *teamSite) awaitHeld(t *testing.T, want string) {
	t.Helper()
	eventually(t, func() error { return s.checkHeld(t, want) })
}

// teamClient runs Kafka's Java tools with nothing but what a user's Secret holds.
type teamClient struct{ servers, properties string }

func teamLogin(t *testing.T, in *cluster.Cluster, user string) teamClient {
	data := secretData(t, in, user)
	return teamClient{string(data["bootstrap.servers"]), tempFile(t, data["client.properties"])}
}

// run returns all that a tool prints. A refusal is there, and not always in the exit code.
func (c teamClient) run(t *testing.T, input, class string, args ...string) string {
	out, _ := runTool(t.Context(), input, class, append([]string{"--bootstrap-server", c.servers, "--command-config", c.properties}, args...)...)
	return out
}

func (c teamClient) produce(t *testing.T, topic, text string) string {
	return c.run(t, text+"\n", "ConsoleProducer", "--sync", "--topic", topic)
}

func (c teamClient) consume(t *testing.T, topic, group string, messages int) string {
	return c.run(t, "", "org.apache.kafka.tools.consumer.ConsoleConsumer", "--topic", topic, "--group", group, "--from-beginning",
		"--max-messages", strconv.Itoa(messages), "--timeout-ms", "60000")
}
