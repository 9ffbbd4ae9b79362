# TLS with SCRAM passwords on one port and with client certificates on another, ACLs, a topic and two users.
# docs/clients.md connects to it.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: secure
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: scram, port: 9093, type: internal, tls: true, authentication: {type: scram-sha-512}}
      - {name: mtls, port: 9094, type: internal, tls: true, authentication: {type: tls}}
    authorization: {type: simple}
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
  entityOperator:
    topicOperator: {}
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: dual
  labels: {strimzi.io/cluster: secure}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: orders
  labels: {strimzi.io/cluster: secure}
spec:
  partitions: 1
  replicas: 1
  config: {retention.ms: 604800000}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: shop
  labels: {strimzi.io/cluster: secure}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls:
      - {resource: {type: topic, name: orders}, operations: [Describe, Read, Write]}
      - {resource: {type: group, name: shop, patternType: prefix}, operations: [Read]}
  quotas: {producerByteRate: 1048576}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: billing
  labels: {strimzi.io/cluster: secure}
spec:
  authentication: {type: tls}
  authorization:
    type: simple
    acls:
      - {resource: {type: topic, name: orders}, operations: [Describe, Read]}
      - {resource: {type: group, name: billing}, operations: [Read]}
