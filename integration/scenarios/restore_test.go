//go:build lab

package scenarios

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/demo"
	"github.com/ballast-kafka/ballast/integration/traffic"
)

// restoreFrom names the folder of a backup. The test runs itself with it inside the new lab.
const restoreFrom = "RESTORE_FROM"

// saved is what the clients of a cluster had when it was backed up.
type saved struct {
	Namespace, ClusterID, Password string
	Trust, Certificate, Key        []byte
	Writes                         checks.Traffic
}

const clientsOfVault = `---
{apiVersion: kafka.strimzi.io/v1, kind: KafkaTopic, metadata: {name: orders, labels: {strimzi.io/cluster: vault}}, spec: {partitions: 1, replicas: 2}}
---
{apiVersion: kafka.strimzi.io/v1, kind: KafkaUser, metadata: {name: by-key, labels: {strimzi.io/cluster: vault}}, spec: {authentication: {type: tls}}}
---
{apiVersion: kafka.strimzi.io/v1, kind: KafkaUser, metadata: {name: by-word, labels: {strimzi.io/cluster: vault}}, spec: {authentication: {type: scram-sha-512}}}
`

// TestRestoreIntoANewLab follows docs/recovery.md. The second lab lives inside the first one's network.
func TestRestoreIntoANewLab(t *testing.T) {
	if dir := os.Getenv(restoreFrom); dir != "" {
		restoreVault(t, dir)
		return
	}
	dir := t.TempDir()
	backUpVault(t, dir)
	inNewLab := func(ctx context.Context, args ...string) (string, error) {
		command := exec.CommandContext(ctx, filepath.Join(kube.Lab.Source, "bin", "lab"), args...)
		command.Env = append(os.Environ(), "LAB_DIR="+kube.Lab.Dir+"-restored", restoreFrom+"="+dir)
		return output(command, "")
	}
	undo(t, func(ctx context.Context) error {
		_, err := inNewLab(ctx, "down")
		return err
	})
	_, err := inNewLab(t.Context(), "up", "-kafka", "4.4.0")
	must(t, err)
	self, err := os.Executable()
	must(t, err)
	out, err := inNewLab(t.Context(), "exec", self, "-test.v", "-test.run", "^"+t.Name()+"$")
	must(t, errors.Join(err, contains(out, "none lost")))
	t.Log(regexp.MustCompile(`\d+ writes.*`).FindString(out))
}

func backUpVault(t *testing.T, dir string) {
	c := fresh(t, "vault", strings.NewReplacer("spec:\n  kafka:", "spec:\n  entityOperator: {topicOperator: {}, userOperator: {}}\n  kafka:", "tls: false}]",
		"tls: false}, {name: keys, port: 9093, type: internal, tls: true, authentication: {type: tls}}, {name: words, port: 9094, type: internal, tls: true, authentication: {type: scram-sha-512}}]",
	).Replace(kafkaManifest("vault", 2))+poolManifest("vault", "broker", "broker", 2, "standard")+poolManifest("vault", "controller", "controller", 1, "standard")+clientsOfVault)
	kubectl(t, "wait", "-n", c.Namespace, "kafkatopics,kafkausers", "--all", "--for=condition=Ready", "--timeout=2m")
	must(t, c.CreateTopic(t.Context(), demo.Topic, [][]int32{{0, 1}, {1, 0}}))
	began, producer := time.Now(), traffic.Start(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 2})
	eventually(t, func() error { return producer.Flowing(began.Add(3 * time.Second)) })
	volumes, err := c.Volumes(t.Context())
	must(t, err)

	must(t, os.WriteFile(filepath.Join(dir, "backup.yaml"), []byte(plugin(t, c, "backup")), 0o600))
	stopCluster(t, c)
	for _, volume := range volumes {
		must(t, exec.CommandContext(t.Context(), "cp", "-a", volume.Dir, filepath.Join(dir, volume.PVC)).Run())
	}

	var ca, byKey, byWord corev1.Secret
	kafka, err := c.Kafka(t.Context())
	must(t, errors.Join(err, kube.Get(t.Context(), c.Key("vault-cluster-ca-cert"), &ca), kube.Get(t.Context(), c.Key("by-key"), &byKey), kube.Get(t.Context(), c.Key("by-word"), &byWord)))
	text, err := json.Marshal(saved{c.Namespace, kafka.Status.ClusterID, string(byWord.Data["password"]), ca.Data["ca.crt"], byKey.Data["user.crt"], byKey.Data["user.key"], producer.Stop()})
	must(t, errors.Join(err, os.WriteFile(filepath.Join(dir, "saved.json"), text, 0o600)))
}

func restoreVault(t *testing.T, dir string) {
	var before saved
	text, err := os.ReadFile(filepath.Join(dir, "saved.json"))
	must(t, errors.Join(err, json.Unmarshal(text, &before)))
	backup, err := os.ReadFile(filepath.Join(dir, "backup.yaml"))
	must(t, err)
	c := &cluster.Cluster{Kube: kube, Namespace: before.Namespace, Name: "vault"}
	undo(t, func(context.Context) error { return nil })

	// Applied too early, it must wait for its volumes, and not start empty.
	must(t, c.Apply(t.Context(), string(backup)))
	awaitConditions(t, c, "IdentityConflict", "only 0 of its 2 PVCs")
	must(t, os.MkdirAll(kube.Lab.Path("volumes"), 0o755))
	for _, pvc := range regexp.MustCompile(`(?m)^#   (data\S+) (\S+)`).FindAllStringSubmatch(string(backup), -1) {
		volume := kube.Lab.Path("volumes", pvc[1])
		must(t, exec.CommandContext(t.Context(), "cp", "-a", filepath.Join(dir, pvc[1]), volume).Run())
		must(t, c.Apply(t.Context(), fmt.Sprintf(`---
{apiVersion: v1, kind: PersistentVolume, metadata: {name: %[1]s}, spec: {storageClassName: standard, capacity: {storage: %[2]s}, accessModes: [ReadWriteOnce], local: {path: %[3]q},
 nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/os, operator: In, values: [linux]}]}]}}}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: %[1]s}, spec: {storageClassName: standard, volumeName: %[1]s, accessModes: [ReadWriteOnce], resources: {requests: {storage: %[2]s}}}}`,
			pvc[1], pvc[2], volume)))
	}
	kubectl(t, "wait", "-n", c.Namespace, "kafkas,kafkatopics,kafkausers", "--all", "--for=condition=Ready", "--timeout=5m")
	must(t, c.WaitSettled(t.Context()))

	if id, _, err := c.Describe(t.Context()); id != before.ClusterID {
		t.Errorf("the cluster id was %s, and is %s (%v)", before.ClusterID, id, err)
	}
	pair, err := tls.X509KeyPair(before.Certificate, before.Key)
	must(t, err)
	for _, client := range []login{
		{servers: c.Bootstrap(9093), trust: before.Trust, certificate: &testCertificate{Certificate: pair, certPEM: before.Certificate, keyPEM: before.Key}},
		{servers: c.Bootstrap(9094), trust: before.Trust, user: "by-word", password: before.Password},
	} {
		topics, err := client.java(t, "", "TopicCommand", "--list")
		expect(t, errors.Join(err, contains(topics, "orders")))
	}
	eventually(t, func() (err error) {
		if before.Writes.Read, err = traffic.Read(t.Context(), traffic.Target{Bootstrap: c.Bootstrap(9092), Topic: demo.Topic, Partitions: 2}); err != nil {
			return err
		}
		return checks.NoWriteLost(before.Writes)
	})
	t.Logf("%d writes acknowledged, none lost", len(before.Writes.Acknowledged))
}
