//go:build lab

package scenarios

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/images"
)

// withFields adds lines to the spec.kafka of a manifest from combined.
func withFields(manifest string, lines ...string) string {
	return strings.Replace(manifest, "    rack:", "    "+strings.Join(lines, "\n    ")+"\n    rack:", 1)
}

// jdkTool has Kafka on its class path. The images' own Java lacks a compiler, and a client for JMX.
func jdkTool(t *testing.T, program string, args ...string) *exec.Cmd {
	jdk, err := images.JDK(t.Context())
	must(t, err)
	kafka, err := images.NewKafka("4.4.0")
	must(t, err)
	return exec.CommandContext(t.Context(), filepath.Join(jdk, "bin", program), append([]string{"-cp", kafka.ClassPath()}, args...)...)
}

// hidingPlugin is the manifest of a ConfigMap with testdata/Hiding.java, compiled.
func hidingPlugin(t *testing.T) string {
	dir := t.TempDir()
	_, err := output(jdkTool(t, "javac", "-proc:none", "-d", dir, "testdata/Hiding.java"), "")
	must(t, err)
	class, err := os.ReadFile(filepath.Join(dir, "Hiding.class"))
	must(t, err)
	data, err := json.Marshal(map[string][]byte{"Hiding.class": class})
	must(t, err)
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: plugin}\nbinaryData: %s\n---", data)
}

func TestAnAuthorizerThatHidesATopicHoldsRestarts(t *testing.T) {
	manifest := strings.Replace(withFields(combined("hiding", 3, "local"), "authorization: {type: custom, authorizerClass: Hiding}",
		"template: {kafkaContainer: {volumeMounts: [{name: plugin, mountPath: /mnt/plugin}], env: [{name: CLASSPATH, value: /mnt/plugin}]}}"),
		"    pod:\n", "    pod:\n      volumes: [{name: plugin, configMap: {name: plugin}}]\n", 1)
	c := fresh(t, "hiding", hidingPlugin(t)+manifest)
	topics := func(args ...string) {
		kafkaTool(t, "TopicCommand", append(args, "--topic", "secret", "--bootstrap-server", c.Bootstrap(9092))...)
	}
	run := recordUnderTraffic(t, c)
	topics("--create")

	const says = "the topic secret, which an authorizer hides from Ballast"
	plugin(t, c, "roll", "--pod", "hiding-node-0", "--wait=false")
	awaitConditions(t, c, "RestartBlocked", "TopicsHidden", says)
	eventually(t, func() error { return contains(fmt.Sprint(c.Evict(t.Context(), "hiding-node-0")), says) })
	if stops := run.SoFar().Stops(); len(stops) > 0 {
		t.Fatalf("%d pods were stopped while a topic was hidden", len(stops))
	}
	topics("--delete")
	awaitStops(t, run, 1)
	verify(t, c, run, "hiding-node-0")
}

// The agent is a stand-in that speaks its API. The authorizer is the real one, on a Kafka 4 and on a Kafka 3.
func TestOPA(t *testing.T) {
	t.Parallel()
	agent, ca := serveTLSInLab(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var question struct {
			Input struct {
				Action struct{ ResourcePattern struct{ Name string } }
			}
		}
		err := json.NewDecoder(r.Body).Decode(&question)
		_, _ = fmt.Fprintf(w, `{"result": %t}`, err == nil && question.Input.Action.ResourcePattern.Name == "open")
	}))
	for _, version := range []string{"4.4.0", "3.9.2"} {
		t.Run(version, func(t *testing.T) {
			manifest := withFields(combined("opa", 1, "local"), "version: "+version,
				"authorization: {type: opa, url: "+agent.URL+"/v1/data/kafka/allow, tlsTrustedCertificates: [{secretName: agent, certificate: ca.crt}]}")
			c := fresh(t, "opa", secretManifest("agent", map[string][]byte{"ca.crt": ca.certPEM})+withUsers(manifest, "opa", "alice"))
			kubectl(t, "wait", "-n", c.Namespace, "kafkauser/alice", "--for=condition=Ready", "--timeout=3m")
			kubectl(t, "patch", "-n", c.Namespace, "kafkauser/alice", "--type=merge", "-p",
				`{"spec": {"authorization": {"type": "simple", "acls": [{"resource": {"type": "topic", "name": "closed"}, "operations": ["All"]}]}}}`)
			eventually(t, func() error {
				return contains(kubectl(t, "get", "-n", c.Namespace, "kafkauser/alice", "-o", "yaml"), "the cluster enforces no ACLs")
			})
			expect(t, writeOne(t, c, "open"))
			refused(t, "a topic that the agent denies", writeOne(t, c, "closed"), "Topic authorization failed")
		})
	}
}

func writeOne(t *testing.T, c *cluster.Cluster, topic string) error {
	must(t, c.CreateTopic(t.Context(), topic, [][]int32{{0}}))
	_, err := login{servers: c.Bootstrap(9092)}.kcat(t, "hello\n", "-P", "-t", topic)
	return err
}
