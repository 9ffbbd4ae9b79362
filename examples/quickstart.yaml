# One Kafka node and a topic, for any cluster with a default StorageClass: kind, minikube or k3s will do.
# It has one copy of its data, and deleting it deletes that.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: quickstart
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
  entityOperator:
    topicOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: node
  labels: {strimzi.io/cluster: quickstart}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: greetings
  labels: {strimzi.io/cluster: quickstart}
spec:
  partitions: 1
  replicas: 1
