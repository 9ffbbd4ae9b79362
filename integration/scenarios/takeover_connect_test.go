//go:build lab && strimzi

package scenarios

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/integration/images"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const builtImage = "lab.invalid/built-by-strimzi:1"

// strimzisConnect has a build whose pod is never scheduled, since the lab has no registry. The test plays that pod.
const strimzisConnect = `
apiVersion: %[1]s
kind: KafkaConnect
metadata: {name: my-connect, labels: {app.kubernetes.io/operator: strimzi}, annotations: {strimzi.io/use-connector-resources: "true"}}
spec:
  replicas: 2
  bootstrapServers: events-kafka-bootstrap:9093
  tls: {trustedCertificates: [{secretName: events-cluster-ca-cert, certificate: ca.crt}]}
  authentication: {type: scram-sha-512, username: worker, passwordSecret: {secretName: worker, password: password}}
  jvmOptions: {-Xmx: 256m}
  readinessProbe: {initialDelaySeconds: 5, periodSeconds: 2}
  %[2]s
  config: {config.storage.replication.factor: 1, offset.storage.replication.factor: 1, status.storage.replication.factor: 1,
    offset.flush.interval.ms: 1000, scheduled.rebalance.max.delay.ms: 10000}
  template: {buildPod: {schedulerName: none}}
  build:
    output: {type: docker, image: lab.invalid/built-by-strimzi:1}
    plugins: [{name: files, artifacts: [{type: jar, url: "https://downloads.invalid/connect-file.jar"}]}]
---
apiVersion: %[1]s
kind: KafkaConnector
metadata: {name: lines, labels: {strimzi.io/cluster: my-connect}}
spec: {class: org.apache.kafka.connect.file.FileStreamSourceConnector, tasksMax: 1, config: {file: /opt/kafka/lines.txt, topic: lines}}
`

// TestTakeOverConnectFromStrimzi needs a new lab without Ballast, and a release's folder in STRIMZI.
func TestTakeOverConnectFromStrimzi(t *testing.T) {
	release := os.Getenv("STRIMZI")
	installStrimzi(t, release)
	must(t, kube.Lab.Build(t.Context()))
	jar, err := images.Plugin(t.Context(), images.ConnectFile)
	archive, twoLines := filepath.Join(t.TempDir(), "built.tar"), filepath.Join(t.TempDir(), "lines.txt")
	must(t, errors.Join(err, os.WriteFile(twoLines, []byte("one\ntwo\n"), 0o644)))
	must(t, images.Extend(filepath.Join(release, "images", "kafka.tar"), archive, builtImage, images.Files{"/opt/kafka/plugins/files/file.jar": jar, "/opt/kafka/lines.txt": twoLines}))
	must(t, kube.Lab.Load(t.Context(), archive))
	follow(t, "Install Ballast beside Strimzi")
	follow(t, "Let Strimzi select its clusters by a label")

	c, version := &cluster.Cluster{Kube: kube, Namespace: "kafka", Name: "events"}, strimzi.GroupVersion.String()
	w, group := workers{c, roll.Target{Kind: roll.KindConnect, Name: "my-connect"}}, ""
	if strimzi.GroupVersion.Version == "v1" {
		group = "groupId: g\n  configStorageTopic: configs\n  offsetStorageTopic: offsets\n  statusStorageTopic: status"
	}
	kafka := withUsers(combined("events", 1, "standard"), "events", "worker")
	kafka = strings.NewReplacer("kafka.strimzi.io/v1\n", version+"\n", "{name: events}", "{name: events, annotations: {ballast.io/adopt: start}}").Replace(kafka)
	must(t, c.Apply(t.Context(), kafka))
	w.kubectl(t, "wait", "kafka/events", "kafkauser/worker", "--for=condition=Ready", "--timeout=5m")
	must(t, c.Apply(t.Context(), fmt.Sprintf(strimzisConnect, version, group)))
	build := func() {
		eventually(t, func() error {
			_, err := cluster.Kubectl(t.Context(), "", "patch", "-n", "kafka", "pod/my-connect-connect-build", "--subresource=status", "--type=merge", "-p",
				`{"status": {"phase": "Succeeded", "containerStatuses": [{"name": "my-connect-connect-build", "image": "none", "imageID": "", "ready": false, "restartCount": 0,
				"state": {"terminated": {"exitCode": 0, "message": "`+builtImage+`"}}}]}}`)
			return err
		})
	}
	expectRunning := func(by string) {
		t.Helper()
		eventually(t, func() error {
			return contains(w.kubectl(t, "get", "pods", "-l", "strimzi.io/name=my-connect-connect", "-o",
				`jsonpath={range .items[*]}{.spec.containers[0].image} {.spec.initContainers[0].command[0]} {.status.containerStatuses[0].ready};{end}`),
				strings.Repeat(builtImage+" "+by+" true;", 2))
		})
		w.await(t, w.resource(), isReady)
		eventually(t, func() error {
			have, err := w.api().Connectors(t.Context())
			lines, readErr := records(t.Context(), c, "lines", "%s")
			// A connector that had lost its offset would send the file again.
			return errors.Join(err, readErr, contains(fmt.Sprintf("%v, %d lines", have["lines"].Status.Tasks, len(lines)), "RUNNING", ", 2 lines"))
		})
	}
	build()
	expectRunning("")

	w.kubectl(t, "annotate", w.resource(), "ballast.io/adopt=start")
	eventually(t, func() error { return contains(w.kubectl(t, "get", "events"), "Ballast changes nothing") })
	w.kubectl(t, "annotate", w.resource(), "ballast.io/adopt-")
	began := time.Now()
	followManual(t, sectionCommands(t, "connect", "## Take a cluster over from Strimzi")[0])
	expectRunning("/ballast-start")
	w.settle(t)
	var book roll.KafkaRoll
	if must(t, kube.Get(t.Context(), c.Key(w.target.Ledger()), &book)); len(book.Ledger.History) != 2 {
		t.Errorf("the restarts were %+v", book.Ledger.History)
	}
	t.Logf("the take-over took %s", time.Since(began).Round(time.Second))
	w.patch(t, "kafkaconnector/lines", `{"spec": {"config": {"batch.size": 10}}}`)
	w.await(t, "kafkaconnector/lines", isReady)

	followManual(t, sectionCommands(t, "connect", "## Give a cluster back to Strimzi")[0])
	expectRunning("")
	eventually(t, func() error {
		return noneLeft(w.kubectl(t, "get", "configmaps,kafkarolls,pods", "-l", "strimzi.io/kind=KafkaConnect,app.kubernetes.io/managed-by=ballast", "-o", "name"))
	})
}
