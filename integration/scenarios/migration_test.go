//go:build lab

package scenarios

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/faults"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// migrant is examples/zookeeper.yaml with ACLs and a SCRAM listener. What is in it was made with Kafka's own tools, so
// that no operator would put back what a migration lost.
type migrant struct{ *cluster.Cluster }

func newMigrant(t *testing.T, version string) migrant {
	manifest := strings.NewReplacer(
		"version: 3.9.2", version+"\n    authorization: {type: simple, superUsers: [ANONYMOUS]}",
		"    listeners:\n", "    listeners:\n      - {name: scram, port: 9093, type: internal, tls: false, authentication: {type: scram-sha-512}}\n",
	).Replace(zookeeperExample(t))
	return migrant{fresh(t, "classic", manifest)}
}

func (m migrant) tool(t *testing.T, class, args string) string {
	t.Helper()
	return kafkaTool(t, "org.apache.kafka.tools."+class, append([]string{"--bootstrap-server", m.Bootstrap(9092)}, strings.Fields(args)...)...)
}

// furnish makes a topic with a setting, and a user of the same name with a password, a quota and an ACL.
func (m migrant) furnish(t *testing.T, name string) {
	m.tool(t, "TopicCommand", "--create --topic "+name+" --config retention.ms=123456789")
	m.tool(t, "ConfigCommand", "--alter --user "+name+" --add-config SCRAM-SHA-512=[password=secret]")
	m.tool(t, "ConfigCommand", "--alter --user "+name+" --add-config producer_byte_rate=1234567")
	m.tool(t, "AclCommand", "--add --allow-principal User:"+name+" --operation All --topic "+name)
}

// has checks all of that, in part by logging in.
func (m migrant) has(t *testing.T, names ...string) {
	t.Helper()
	users, acls := m.tool(t, "ConfigCommand", "--describe --entity-type users"), m.tool(t, "AclCommand", "--list")
	topics := m.tool(t, "TopicCommand", "--describe")
	for _, name := range names {
		expect(t, contains(users, "'"+name+"' are producer_byte_rate=1234567"))
		expect(t, contains(acls, "name="+name+",", "principal=User:"+name+","))
		if !regexp.MustCompile(`Topic: ` + name + `\s.*retention.ms=123456789`).MatchString(topics) {
			t.Errorf("the topic %s or its setting is missing:\n%s", name, topics)
		}
		login := tempFile(t, []byte("security.protocol=SASL_PLAINTEXT\nsasl.mechanism=SCRAM-SHA-512\n"+
			`sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required username="`+name+`" password="secret";`))
		if visible := kafkaTool(t, "org.apache.kafka.tools.TopicCommand", "--bootstrap-server", m.Bootstrap(9093), "--command-config", login, "--list"); contains(visible, name) != nil || strings.Contains(visible, demo.Topic) {
			t.Errorf("%s should see only its own topic, and sees:\n%s", name, visible)
		}
	}
}

func (m migrant) wish(t *testing.T, value string) {
	kubectl(t, "annotate", "kafka", m.Name, "-n", m.Namespace, "--overwrite", "strimzi.io/kraft"+value)
}

// reach waits for a step, as the condition Migration names it, and kills the operator there.
func (m migrant) reach(t *testing.T, step string) {
	t.Helper()
	awaitConditions(t, m.Cluster, " "+step+" ")
	must(t, faults.Kill(t.Context(), kube, "cluster-operator"))
	must(t, faults.ReplaceCrashed(t.Context(), kube, 2))
}

func (m migrant) follow(t *testing.T, page, heading string, block int) string {
	return followManual(t, strings.ReplaceAll(sectionCommands(t, page, heading)[block], "-n kafka", "-n "+m.Namespace))
}

func (m migrant) addPools(t *testing.T, edits ...string) {
	pools, err := os.ReadFile("../../examples/migration-pools.yaml")
	must(t, err)
	must(t, m.Apply(t.Context(), strings.NewReplacer(edits...).Replace(string(pools))))
	awaitConditions(t, m.Cluster, "its pool of controllers has no pods")
}

func drainAndReturn(t *testing.T, c *cluster.Cluster) (drained []string) {
	t.Helper()
	drained = podNames(t, c, "node-2")
	command := drain(t, "node-2", "--pod-selector", "strimzi.io/cluster="+c.Name)
	must(t, checks.DrainsFinish(demo.Outcome("node-2", command)))
	took, _ := command.Wait()
	t.Logf("the drain of %v took %s", drained, took.Round(time.Second))
	kubectl(t, "uncordon", "node-2")
	must(t, c.WaitSettled(t.Context()))
	return drained
}

func TestMigrationFromKafka34ToKafka44(t *testing.T) {
	m := newMigrant(t, "version: 3.4.1\n    image: docker.io/apache/kafka:3.4.1")
	c := m.Cluster
	run := recordUnderTraffic(t, c)
	verify(t, c, run, drainAndReturn(t, c)...)
	m.furnish(t, "early")
	m.tool(t, "consumer.group.ConsumerGroupCommand", "--group readers --reset-offsets --topic "+demo.Topic+":0 --to-offset 7 --execute")

	began, whole := time.Now(), record(t, c)
	must(t, c.CreateTopic(t.Context(), "journey", [][]int32{{0, 1, 2}, {1, 2, 0}, {2, 0, 1}}))
	must(t, whole.Produce(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: "journey", Partitions: 3}))
	run, all := record(t, c), podNames(t, c)
	m.follow(t, "kafka-versions", "## Upgrade on ZooKeeper", 0)
	awaitConditions(t, c, "keep the protocol 3.4")
	verify(t, c, run, append(all, all[:3]...)...)
	patch(t, c, `{"spec": {"kafka": {"version": "3.8.1"}}}`)
	awaitConditions(t, c, "InvalidSpec", "speak the protocol 3.9")
	patch(t, c, `{"spec": {"kafka": {"version": "3.9.2"}}}`)

	run = record(t, c)
	m.addPools(t)
	m.wish(t, "=enabled")
	awaitConditions(t, c, "does nothing in the phase ZooKeeper")
	verify(t, c, run)

	m.wish(t, "=migration")
	m.reach(t, "KRaftMigrationStarting")
	m.reach(t, "KRaftMigration")
	m.wish(t, "-")
	m.reach(t, "KRaftDualWriting")
	awaitConditions(t, c, "is missing, which does nothing in the phase KRaftDualWriting")
	must(t, c.WaitSettled(t.Context()))
	drainAndReturn(t, c)
	m.wish(t, "=migration")
	m.reach(t, "KRaftDualWritingSwitching")
	m.reach(t, "KRaftPostMigration")
	m.wish(t, "=disabled")
	patch(t, c, `{"spec": {"kafka": {"version": "3.9.1"}}}`)
	awaitConditions(t, c, "does nothing in the phase KRaftPostMigration", "the cluster keeps Kafka 3.9.2")
	patch(t, c, `{"spec": {"kafka": {"version": "3.9.2"}}}`)
	m.wish(t, "=enabled")
	m.reach(t, "PreKRaft")
	m.follow(t, "kraft-migration", "## Migrate", 1)
	if left := kubectl(t, "get", "pods,pvc,services,configmaps,secrets,networkpolicies,serviceaccounts,strimzipodsets", "-n", c.Namespace, "-o", "name"); strings.Contains(left, "zookeeper") {
		t.Errorf("something is left of ZooKeeper:\n%s", left)
	}

	patch(t, c, `{"spec": {"kafka": {"version": "4.4.0"}}}`)
	seen := finish(t, c, whole)
	expect(t, checks.NoWriteLost(seen.Traffic))
	expect(t, contains(kubectl(t, "get", "kafka", c.Name, "-n", c.Namespace, "-o", "jsonpath={.status.kafkaMetadataState} {.status.kafkaMetadataVersion}"), "KRaft 4.4"))
	m.has(t, "early")
	if offsets := m.tool(t, "consumer.group.ConsumerGroupCommand", "--group readers --describe"); !regexp.MustCompile(demo.Topic + `\s+0\s+7\s`).MatchString(offsets) {
		t.Errorf("the committed offset is gone:\n%s", offsets)
	}
	// Two restarts are for 3.9, two for the migration and one for 4.4. The removal of ZooKeeper counts as one.
	restarts, wanted := seen.Restarts(), map[string]int{"kafka": 5, "controller": 2, "zookeeper": 2}
	for pod, count := range restarts {
		if most := wanted[strings.Split(pod, "-")[1]] + 1; count > most {
			t.Errorf("%s restarted %d times, and at most %d with the drain were due", pod, count, most)
		}
	}
	t.Logf("%s; restarts %v; %d writes acknowledged, longest pause %s", time.Since(began).Round(time.Second), restarts, len(seen.Traffic.Acknowledged), seen.Traffic.LongestGap)
}

func TestMigrationRollsBackFromEachPhase(t *testing.T) {
	m := newMigrant(t, "version: 3.9.2")
	c := m.Cluster
	run := recordUnderTraffic(t, c)
	if out, err := cluster.Kubectl(t.Context(), "", "ballast", "migrate", c.Name, "-n", c.Namespace); err == nil || contains(out+err.Error(), "there are no controllers") != nil {
		t.Errorf("without pools: %v\n%s", err, out)
	}
	m.addPools(t, "deleteClaim: true", "deleteClaim: false")
	back := func() {
		t.Helper()
		began := time.Now()
		m.follow(t, "kraft-migration", "## Roll back", 0)
		must(t, c.WaitSettled(t.Context()))
		if left := podNames(t, c); len(left) != 6 {
			t.Fatalf("after the rollback the pods are %v", left)
		}
		t.Logf("back on ZooKeeper after %s", time.Since(began).Round(time.Second))
	}

	m.wish(t, "=migration")
	awaitConditions(t, c, "the brokers restart to meet the controllers")
	back()
	m.wish(t, "=migration")
	awaitConditions(t, c, "has not begun", "delete the PVCs data-classic-controller-3")
	m.wish(t, "=disabled")
	kubectl(t, "delete", "pvc", "-n", c.Namespace, "-l", "strimzi.io/pool-name=controller")

	expect(t, contains(m.follow(t, "kraft-migration", "## Migrate", 0), "9 restarts in all", "The way back stays open"))
	m.furnish(t, "during")
	m.wish(t, "=rollback")
	m.reach(t, "KRaftPostMigrationReturning")
	m.reach(t, "KRaftDualWriting")
	m.wish(t, "=disabled")
	m.reach(t, "KRaftMigrationDismissing")
	back()
	m.has(t, "during")

	m.furnish(t, "between")
	plugin(t, c, "migrate", "--finish", "--timeout=10m")
	seen := finish(t, c, run)
	expect(t, checks.NoWriteLost(seen.Traffic))
	m.has(t, "during", "between")
	t.Logf("%d writes acknowledged, longest pause %s", len(seen.Traffic.Acknowledged), seen.Traffic.LongestGap)
}

func TestOldKRaftReleasesDrainAndRoll(t *testing.T) {
	example, err := os.ReadFile("../../examples/my-cluster.yaml")
	must(t, err)
	c := fresh(t, "my-cluster", regexp.MustCompile(`(?m)^    version: .*$`).ReplaceAllString(string(example), "    version: 3.7.2"))
	for _, next := range []string{"4.0.2", "4.3.1"} {
		run, all := recordUnderTraffic(t, c), podNames(t, c)
		drained := drainAndReturn(t, c)
		patch(t, c, fmt.Sprintf(`{"spec": {"kafka": {"version": %q}}}`, next))
		verify(t, c, run, slices.Concat(all, drained)...)
	}
}
