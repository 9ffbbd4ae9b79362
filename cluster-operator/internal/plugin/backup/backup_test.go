package backup_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin/backup"
)

func object(t *testing.T, kind, name, more string) (u unstructured.Unstructured) {
	t.Helper()
	if err := yaml.Unmarshal(fmt.Appendf(nil, "{apiVersion: v1, kind: %s, %s}", kind, more), &u); err != nil {
		t.Fatal(err)
	}
	u.SetNamespace("shop")
	u.SetName(name)
	return u
}

func TestABackupHasWhatARestoreNeedsAndNothingOfTheOldCluster(t *testing.T) {
	const tied = `metadata: {uid: old-uid, resourceVersion: "7", finalizers: [old-finalizer], ownerReferences: [{uid: old-owner}], labels: {strimzi.io/kind: KafkaUser}}`
	found := backup.Found{
		Kafka: object(t, "Kafka", "k", `metadata: {annotations: {ballast.io/stopped: "true"}}, status: {clusterId: the-id, kafkaVersion: 4.3.1}, spec: {kafka: {unheardOf: 1,
			listeners: [{name: tls, configuration: {brokerCertChainAndKey: {secretName: own-cert}}}], logging: {valueFrom: {configMapKeyRef: {name: logs}}}}}`),
		Labelled: []unstructured.Unstructured{
			object(t, "KafkaUser", "app", tied+", spec: {authentication: {password: {valueFrom: {secretKeyRef: {name: word}}}}}"), object(t, "Secret", "app", tied),
			object(t, "Secret", "k-broker-0", ""), object(t, "KafkaNodePool", "broker", ""), object(t, "PersistentVolumeClaim", "data-k-broker-0", ""),
			object(t, "ConfigMap", "k-kafka-identity", ""), object(t, "ConfigMap", "k-kafka-takeover", `data: {takeover.json: '{"phase":"Finished"}'}`),
			object(t, "PersistentVolumeClaim", "data-k-broker-9", `metadata: {annotations: {ballast.io/unused: "true"}}`),
		},
	}
	for _, ref := range found.Needs() {
		found.Named = append(found.Named, object(t, ref.Kind.Kind, ref.Name, tied))
	}
	text, err := found.Text()
	var order []string
	for _, match := range regexp.MustCompile(`(?m)^  name: (\S+)`).FindAllSubmatch(text, -1) {
		order = append(order, string(match[1]))
	}
	if got, want := strings.Join(order, " "), "app k-clients-ca k-clients-ca-cert k-cluster-ca k-cluster-ca-cert own-cert word k-kafka-takeover logs broker k app"; got != want || err != nil {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
	for part, want := range map[string]bool{
		"#   data-k-broker-0": true, "ballast.io/cluster-id: the-id": true, "version: 4.3.1": true, "unheardOf": true,
		"old-": false, "status": false, "resourceVersion": false, "stopped": false, "broker-9": false,
	} {
		if strings.Contains(string(text), part) != want {
			t.Errorf("%q should be there: %t\n%s", part, want, text)
		}
	}
	if _, err := (&backup.Found{Kafka: object(t, "Kafka", "k", "")}).Text(); err == nil {
		t.Error("a cluster that has never run was saved")
	}
}

func TestABackupHasItsTeamsAndNoOtherClustersResources(t *testing.T) {
	found := backup.Found{Kafka: object(t, "Kafka", "k", `metadata: {annotations: {ballast.io/teams: "team: {users: [t-]}"}}, status: {clusterId: the-id}`)}
	for name, place := range map[string][2]string{
		"saved-own": {"shop", ""}, "saved-teams": {"team", "shop"}, "left-local": {"team", ""}, "left-elsewhere": {"team", "other"}, "left-unlisted": {"stranger", "shop"},
	} {
		for _, kind := range []string{"KafkaTopic", "KafkaUser", "Secret"} {
			resource := object(t, kind, name, fmt.Sprintf(`metadata: {labels: {strimzi.io/cluster: k, strimzi.io/kind: KafkaUser}, annotations: {ballast.io/cluster-namespace: %q}}`, place[1]))
			resource.SetNamespace(place[0])
			found.Labelled = append(found.Labelled, resource)
		}
	}
	text, err := found.Text()
	if topics, users := backup.WatchedNamespaces(found.Kafka); topics+users != "" || err != nil || strings.Count(string(text), "saved-") != 6 || strings.Contains(string(text), "left-") {
		t.Errorf("looks in %q and %q, error %v:\n%s", topics, users, err, text)
	}
}
