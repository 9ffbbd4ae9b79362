//go:build lab

package scenarios

import "fmt"

// combined is the manifest of a small cluster whose nodes, NAME-node-0 and up, have both roles and a plain listener.
func combined(name string, replicas int, storageClass string) string {
	return kafkaManifest(name, min(replicas, 3)) + poolManifest(name, "node", "broker, controller", replicas, storageClass)
}

func kafkaManifest(name string, replication int) string {
	return fmt.Sprintf(`
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata: {name: %s}
spec:
  kafka:
    listeners: [{name: plain, port: 9092, type: internal, tls: false}]
    rack: {topologyKey: topology.kubernetes.io/zone}
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
    config:
      default.replication.factor: %d
      min.insync.replicas: %d
      offsets.topic.replication.factor: %[2]d
      offsets.topic.num.partitions: 1
      log.cleaner.dedupe.buffer.size: 8388608
`, name, replication, max(replication-1, 1))
}

// poolManifest spreads its pods evenly over the nodes that are schedulable.
func poolManifest(name, pool, roles string, replicas int, storageClass string) string {
	return fmt.Sprintf(`---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: %[2]s, labels: {strimzi.io/cluster: %[1]s}}
spec:
  roles: [%[3]s]
  replicas: %[4]d
  storage: {type: persistent-claim, size: 1Gi, class: %[5]s}
  template:
    pod:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, nodeTaintsPolicy: Honor,
           labelSelector: {matchLabels: {strimzi.io/pool-name: %[2]s}}}
`, name, pool, roles, replicas, storageClass)
}
