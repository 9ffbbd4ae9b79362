# Lets Cluster Autoscaler remove a node that holds a Kafka pod. Only for volumes that can move: see docs/drains.md.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: autoscaled
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    config: {default.replication.factor: 3, min.insync.replicas: 2}
    jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: movable
  labels: {strimzi.io/cluster: autoscaled}
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
  template:
    pod:
      metadata:
        annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "true"}
