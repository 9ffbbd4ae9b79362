# Two PVCs for each node. Raise a size to grow one, or add a volume with a new id.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: jbod
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: disks
  labels: {strimzi.io/cluster: jbod}
spec:
  replicas: 1
  roles: [controller, broker]
  storage:
    type: jbod
    volumes:
      - {id: 0, type: persistent-claim, size: 1Gi, kraftMetadata: shared}
      - {id: 1, type: persistent-claim, size: 2Gi}
