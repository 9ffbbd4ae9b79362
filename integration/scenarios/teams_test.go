//go:build lab

package scenarios

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/observe"
)

func TestManualTeams(t *testing.T) {
	t.Parallel()
	undoWithKubectl(t, "delete", "namespace", "shop", "billing", "platform", "--ignore-not-found")
	out := followManual(t, manualCommands(t, "docs/teams.md", "Let teams in"))
	expect(t, contains(out, "\nfirst order\n", "NotPermitted", "This user is revoked"))
}

// teamCrossing is a resource with which the team shop reaches for what is not its own, and why that is refused.
type teamCrossing struct{ kind, name, annotations, spec, refusal string }

func teamCrossings() []teamCrossing {
	rule := func(name, acl, refusal string) teamCrossing {
		return teamCrossing{"KafkaUser", name, "", "{" + teamSCRAM + ", authorization: {type: simple, acls: [{operations: [All], " + acl + "}]}}", refusal}
	}
	named := func(name, username, authentication, refusal string) teamCrossing {
		return teamCrossing{"KafkaUser", name, fmt.Sprintf("ballast.io/username: %q", username), "{" + authentication + "}", refusal}
	}
	const prefix = "must start with"
	return []teamCrossing{
		{"KafkaTopic", "billing.invoices", "", "{config: {retention.ms: 1}}", prefix},
		{"KafkaTopic", "shop.alias", "", "{topicName: billing.invoices, partitions: 9}", prefix},
		{"KafkaTopic", "shop.internal", "", "{topicName: __consumer_offsets}", prefix},
		{"KafkaTopic", "shop.underscore", "", "{topicName: billing_invoices}", prefix},
		{"KafkaTopic", "shop.audit.log", "", "{config: {retention.ms: 1}}", "owner's"},
		{"KafkaTopic", "shop.collides", "", "{topicName: shop.audit_log}", "collides"},
		rule("shop-other", "resource: {type: topic, name: billing.invoices}", prefix),
		rule("shop-wildcard", `resource: {type: topic, name: "*"}`, prefix),
		rule("shop-short", "resource: {type: topic, name: shop, patternType: prefix}", prefix),
		rule("shop-deny", "type: deny, resource: {type: topic, name: billing., patternType: prefix}", prefix),
		rule("shop-group", "resource: {type: group, name: billing.app}", prefix),
		rule("shop-transaction", "resource: {type: transactionalId, name: billing.app}", prefix),
		rule("shop-owners", "resource: {type: topic, name: shop.audit.log}", "owner's"),
		rule("shop-cluster", "resource: {type: cluster}", "no rule for the cluster"),
		{"KafkaUser", "shop-greedy", "", "{" + teamSCRAM + ", quotas: {producerByteRate: 1048577}}", "at most 1048576"},
		{"KafkaUser", "billing-app", "", "{" + teamTLS + "}", prefix},
		{"KafkaUser", "shop-auditor", "", "{" + teamTLS + "}", "belongs to the namespace"},
		named("as-billing", "billing-app", teamSCRAM, prefix),
		named("as-certificate", "CN=billing-app", teamSCRAM, `has no "," or "="`),
		named("as-subject", "CN=shop-x,O=Other", "authentication: {type: tls-external}", "only letters"),
		named("as-root", "root", teamSCRAM, prefix),
		named("as-anonymous", "ANONYMOUS", "", prefix),
		named("as-everyone", "*", "", "every user"),
		named("as-operator", "cluster-operator,O=io.strimzi", teamTLS, "io.strimzi"),
		named("as-node", "shop-central-kafka", teamTLS, "nodes"),
	}
}

func TestTeams(t *testing.T) {
	t.Parallel()
	s := newTeamSite(t)
	// Until the Kafka exists the webhook has nothing to judge by, so these reach the controllers, and are older than their victims.
	var early string
	for _, c := range teamCrossings() {
		if !slices.Contains([]string{"as-certificate", "as-everyone", "as-operator"}, c.name) { // No cluster has such names.
			early += s.resource(c.kind, c.name, c.annotations, c.spec)
		}
	}
	must(t, s.shop.Apply(t.Context(), early))
	s.start(t)
	t.Run("each way across is refused", s.teamRefusals)
	t.Run("clients stay on their side", s.teamClients)
	t.Run("forgeries", s.teamForgeries)
	t.Run("typos in the list", s.teamTypos)
	t.Run("a settled cluster is quiet", s.teamQuiet)
	t.Run("revocation", s.teamRevocation)
	t.Run("the Secret follows the CA and the listener", s.teamSecretFollows)
	t.Run("deleting", s.teamDeletion)
}

func (s *teamSite) teamRefusals(t *testing.T) {
	var again string
	for _, c := range teamCrossings() {
		resource, manifest := c.kind+"/"+c.name, s.resource(c.kind, c.name, c.annotations, c.spec)
		if kubectl(t, "get", "-n", s.shop.Namespace, resource, "--ignore-not-found") != "" {
			teamAwait(t, s.shop, resource, "NotPermitted", c.refusal)
			kubectl(t, "delete", "-n", s.shop.Namespace, resource, "--timeout=2m")
		}
		expect(t, contains(fmt.Sprint(s.shop.Apply(t.Context(), manifest)), "denied the request", c.refusal))
		again += manifest
	}
	if plan := teamPlan(t, s.shop, again); strings.Count(plan, "\nrefuse ") != len(teamCrossings()) {
		t.Errorf("the plan does not refuse all %d:\n%s", len(teamCrossings()), plan)
	}
	stranger := create(t, "stranger", teamPlaceholder)
	expect(t, contains(fmt.Sprint(stranger.Apply(t.Context(), s.resource("KafkaTopic", "shop.orders", "", "{}"))), "is not among the teams"))
	expect(t, contains(teamPlan(t, s.shop, s.resource("KafkaTopic", "shop.new", "", "{}")+s.user("shop-new", "", teamSCRAM, "shop.")), "topic shop.new", "ACL of shop-new"))

	// A password is read from the user's own namespace, whatever the Kafka's has.
	must(t, s.shop.Apply(t.Context(), s.resource("KafkaUser", "shop-thief", "",
		"{authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: shop-central-cluster-ca-cert, key: ca.password}}}}}")))
	teamAwait(t, s.shop, "ku/shop-thief", "SecretUnusable", "not found")
	kubectl(t, "delete", "-n", s.shop.Namespace, "ku/shop-thief", "--timeout=2m")
	s.expectHeld(t, teamSettled)
}

func (s *teamSite) teamClients(t *testing.T) {
	web, job, billing := teamLogin(t, s.shop, "web"), teamLogin(t, s.shop, "shop-job"), teamLogin(t, s.billing, "billing-app")
	t.Log(web.produce(t, "shop.orders", "by password"), job.produce(t, "shop.orders", "by certificate"), billing.produce(t, "billing.invoices", "private"))
	expect(t, contains(web.consume(t, "shop.orders", "shop.web", 2), "by password", "by certificate"))
	for _, topic := range []string{"billing.invoices", "shop.audit.log"} {
		expect(t, contains(web.produce(t, topic, "no"), "TopicAuthorizationException"))
		expect(t, contains(job.consume(t, topic, "shop.job", 1), "TopicAuthorizationException"))
	}
	expect(t, contains(billing.consume(t, "shop.orders", "billing.app", 1), "TopicAuthorizationException"))
	expect(t, contains(web.consume(t, "shop.orders", "billing.app", 1), "GroupAuthorizationException"))
	expect(t, contains(web.run(t, "", "TransactionsCommand", "forceTerminateTransaction", "--transactionalId", "billing.app"), "authorization fail"))
	expect(t, contains(job.run(t, "", "TopicCommand", "--create", "--topic", "billing.mine"), "Authorization"))
	expect(t, contains(job.run(t, "", "TopicCommand", "--delete", "--topic", "billing.invoices"), "does not exist"))
	expect(t, contains(web.run(t, "", "AclCommand", "--add", "--allow-principal", "User:shop-Web_1@eu", "--operation", "All", "--topic", "*"), "ClusterAuthorizationException"))
	if listed := job.run(t, "", "TopicCommand", "--list"); !strings.Contains(listed, "shop.orders") || strings.Contains(listed, "billing") || strings.Contains(listed, "audit") {
		t.Errorf("shop sees the topics %q", listed)
	}
	s.expectHeld(t, teamSettled)
}

func (s *teamSite) teamForgeries(t *testing.T) {
	id := kubectl(t, "get", "-n", s.billing.Namespace, "kt/billing.invoices", "-o", "jsonpath={.status.topicId}")
	records := fmt.Sprintf(`ballast.io/accounts: '[{"cluster": "%[1]s", "username": "billing-app", "password": true, "resource": "shop-forged"},
		{"cluster": "%[1]s", "username": "shop-auditor", "password": true, "resource": "shop-forged"}]'`, s.Namespace+"/"+s.Name)
	must(t, s.shop.Apply(t.Context(), s.resource("KafkaTopic", "shop.forged", "strimzi.io/pause-reconciliation: 'true'", "{}")+
		s.resource("KafkaUser", "shop-forged", strings.ReplaceAll(records, "\n\t\t", " "), "{}")))
	teamAwait(t, s.shop, "ku/shop-forged")
	kubectl(t, "patch", "-n", s.shop.Namespace, "kt/shop.forged", "--type=merge", "-p", `{"metadata": {"finalizers": ["strimzi.io/topic-operator"]}}`)
	kubectl(t, "patch", "-n", s.shop.Namespace, "kt/shop.forged", "--subresource=status", "--type=merge", "-p",
		fmt.Sprintf(`{"status": {"topicName": "billing.invoices", "topicId": %q}}`, id))
	kubectl(t, "delete", "-n", s.shop.Namespace, "kt/shop.forged", "ku/shop-forged", "--timeout=2m")
	s.expectHeld(t, teamSettled)

	// A user that is taken out of Ballast's hands does not live on.
	must(t, s.shop.Apply(t.Context(), s.user("shop-hidden", "", teamSCRAM, "shop.")))
	teamAwait(t, s.shop, "ku/shop-hidden")
	kubectl(t, "patch", "-n", s.shop.Namespace, "ku/shop-hidden", "--type=merge", "-p",
		`{"metadata": {"finalizers": null, "annotations": null, "labels": null}}`)
	s.awaitHeld(t, teamSettled)
	kubectl(t, "delete", "-n", s.shop.Namespace, "ku/shop-hidden", "--timeout=2m")

	expect(t, contains(fmt.Sprint(s.shop.Apply(t.Context(), s.user("web", "ballast.io/username: billing-app", teamSCRAM, "shop."))), "must start with"))
	expect(t, contains(fmt.Sprint(s.shop.Apply(t.Context(), s.user("web", "ballast.io/usernme: shop-Web_1@eu", teamSCRAM, "shop."))), "did you mean"))
}

func (s *teamSite) teamTypos(t *testing.T) {
	for _, typo := range [][3]string{
		{"topics: [shop.]", "topic: [shop.]", "did you mean topics?"},
		{s.shop.Namespace + ":", s.shop.Namespace + "x:", "was until now for the namespace"},
		{"users: [shop-]", "users: [shpo-]", "in place of"},
		{"topics: [shop.]", `topics: [shop., ""]`, "is no prefix"},
		{"topics: [shop.]", "topics: [shop., billing_]", "overlaps"},
	} {
		_, err := cluster.Kubectl(t.Context(), "", "annotate", "--overwrite", "-n", s.Namespace, "kafka/"+s.Name, "ballast.io/teams="+strings.Replace(s.list(), typo[0], typo[1], 1))
		expect(t, contains(fmt.Sprint(err), "denied the request", typo[2]))
	}
	expect(t, contains(fmt.Sprint(s.Apply(t.Context(), strings.Replace(s.kafka(s.list()), "ballast.io/teams", "ballast.io/team", 1))), "looks like a typo"))
	expect(t, contains(teamPlan(t, s.Cluster, s.kafka(s.billingEntry())), "team "+s.shop.Namespace, "its users are revoked"))
	s.expectHeld(t, teamSettled)
}

func (s *teamSite) teamQuiet(t *testing.T) {
	eventually(t, func() error { // The names of deleted users are forgotten a little later.
		if roster := kubectl(t, "get", "-n", s.Namespace, "configmap/"+s.Name+".team."+s.shop.Namespace, "-o", "jsonpath={.data}"); strings.Contains(roster, "left") {
			return fmt.Errorf("the roster is %s", roster)
		}
		return nil
	})
	must(t, s.WaitSettled(t.Context()))
	began := time.Now()
	must(t, pauseFor(t.Context(), 10*time.Second)) // Each resource is compared with Kafka three times.
	seen, records, err := observe.WritesBetween(t.Context(), s.Cluster, began, time.Now())
	must(t, err)
	seen.Writes = slices.DeleteFunc(seen.Writes, func(w checks.Write) bool {
		return !slices.Contains([]string{s.Namespace, s.shop.Namespace, s.billing.Namespace}, w.Namespace)
	})
	expect(t, checks.Quiet(seen, records))
}

func (s *teamSite) teamRevocation(t *testing.T) {
	web, job := teamLogin(t, s.shop, "web"), teamLogin(t, s.shop, "shop-job")
	kubectl(t, "annotate", "-n", s.shop.Namespace, "ku/web", "strimzi.io/pause-reconciliation=true")
	s.setList(t, s.billingEntry())
	began := time.Now()
	s.awaitHeld(t, teamWithoutShopsUsers)
	t.Logf("Kafka had lost the team's users %s after the edit", time.Since(began).Round(time.Millisecond))
	teamAwait(t, s.shop, "ku/web", "NotPermitted", "This user is revoked")
	teamAwait(t, s.shop, "kt/shop.orders", "NotPermitted")
	expect(t, contains(web.produce(t, "shop.orders", "no"), "SaslAuthenticationException"))
	expect(t, contains(job.produce(t, "shop.orders", "no"), "TopicAuthorizationException"))
	expect(t, contains(teamLogin(t, s.billing, "billing-app").consume(t, "billing.invoices", "billing.app", 1), "private"))
	kubectl(t, "delete", "-n", s.shop.Namespace, "kt/shop.orders", "--timeout=2m")
	s.expectHeld(t, teamWithoutShopsUsers)

	s.setList(t, s.list())
	kubectl(t, "annotate", "-n", s.shop.Namespace, "ku/web", "strimzi.io/pause-reconciliation-")
	must(t, s.shop.Apply(t.Context(), s.resource("KafkaTopic", "shop.orders", "", "{}")))
	s.awaitHeld(t, teamSettled)
	expect(t, contains(web.consume(t, "shop.orders", "shop.again", 2), "by password", "by certificate"))
}

func (s *teamSite) teamSecretFollows(t *testing.T) {
	before := secretData(t, s.shop, "shop-job")
	must(t, s.Apply(t.Context(), strings.Replace(s.kafka(s.list()), "port: 9094", "port: 9095", 1)))
	kubectl(t, "annotate", "-n", s.Namespace, "secret/"+s.Name+"-cluster-ca-cert", "strimzi.io/force-renew=true")
	eventually(t, func() error {
		ca, now := string(secretData(t, s.Cluster, s.Name+"-cluster-ca-cert")["ca.crt"]), secretData(t, s.shop, "shop-job")
		if strings.Contains(string(before["cluster-ca.crt"]), ca) {
			return fmt.Errorf("the CA is still %.60s", ca)
		}
		return contains(string(now["cluster-ca.crt"])+string(now["bootstrap.servers"]), ca, ":9095")
	})
	must(t, s.WaitSettled(t.Context()))
	expect(t, contains(teamLogin(t, s.shop, "shop-job").consume(t, "shop.orders", "shop.later", 1), "by password"))
}

func (s *teamSite) teamDeletion(t *testing.T) {
	kubectl(t, "delete", "namespace", s.shop.Namespace, "--timeout=5m")
	s.awaitHeld(t, teamWithoutShopsUsers)
	kubectl(t, "delete", "-n", s.billing.Namespace, "kt/billing.invoices", "ku/billing-app", "--timeout=2m")
	s.awaitHeld(t, teamHeld(teamOwners, "topic shop.orders 1"))
	kubectl(t, "annotate", "-n", s.Namespace, "kafka/"+s.Name, "ballast.io/teams-")
	eventually(t, func() error { // What stays is the name that a certificate was issued for.
		left := kubectl(t, "get", "configmaps", "-n", s.Namespace, "-l", "ballast.io/teams-of", "-o", "jsonpath={.items[*].data}")
		if !strings.Contains(left, "CN=shop-job") || strings.Contains(left, "Web_1") || strings.Contains(left, "billing") {
			return fmt.Errorf("what is stored is %s", left)
		}
		return nil
	})
	must(t, s.Apply(t.Context(), s.owners("KafkaUser", "shop-job", "{"+teamTLS+"}")))
	teamAwait(t, s.Cluster, "ku/shop-job", "ResourceConflict", "still valid")
}

func TestTeamsThatAreNotWatched(t *testing.T) {
	s := newTeamSite(t)
	s.start(t)
	reinstall(t, "--set", "watchAnyNamespace=false", "--set", fmt.Sprintf("watchNamespaces={%s,%s}", s.Namespace, s.billing.Namespace))
	eventually(t, func() error {
		return contains(kubectl(t, "get", "events", "-n", s.Namespace, "--field-selector", "reason=TeamNotWatched"), "add "+s.shop.Namespace)
	})
	must(t, s.shop.Apply(t.Context(), s.resource("KafkaTopic", "shop.unseen", "", "{}")))
	must(t, s.billing.Apply(t.Context(), s.resource("KafkaTopic", "billing.seen", "", "{}")))
	teamAwait(t, s.billing, "kt/billing.seen")
	kubectl(t, "delete", "-n", s.billing.Namespace, "kt/billing.seen", "--timeout=2m")
	expect(t, contains(teamPlan(t, s.Cluster, s.kafka(s.list())), "TeamNotWatched"))
	if status := kubectl(t, "get", "-n", s.shop.Namespace, "kt/shop.unseen", "-o", "jsonpath={.status}"); status != "" {
		t.Errorf("a topic that is not watched has the status %s", status)
	}
	s.awaitHeld(t, teamSettled)
	s.setList(t, s.billingEntry())
	s.awaitHeld(t, teamWithoutShopsUsers)
}
