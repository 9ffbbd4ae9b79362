# What stands beside the example cluster while memory and settled minutes are measured.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: heartbeats, namespace: kafka, labels: {strimzi.io/cluster: my-cluster}}
spec: {partitions: 3, replicas: 3}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata: {name: auditor, namespace: kafka, labels: {strimzi.io/cluster: my-cluster}}
spec:
  authentication: {type: tls}
  quotas: {consumerByteRate: 1048576}
---
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: shop.orders
  namespace: shop
  labels: {strimzi.io/cluster: my-cluster}
  annotations: {ballast.io/cluster-namespace: kafka}
spec: {partitions: 6, replicas: 2}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: shop-web
  namespace: shop
  labels: {strimzi.io/cluster: my-cluster}
  annotations: {ballast.io/cluster-namespace: kafka, ballast.io/client-listener: scram}
spec:
  authentication: {type: scram-sha-512}
  authorization:
    type: simple
    acls: [{resource: {type: topic, name: shop., patternType: prefix}, operations: [Read, Write]}]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata: {name: streams, namespace: kafka, annotations: {strimzi.io/use-connector-resources: "true"}}
spec:
  version: 4.3.1 # The lab's image of this one has MirrorMaker's connectors.
  replicas: 1
  bootstrapServers: my-cluster-kafka-bootstrap:9092
  groupId: streams
  configStorageTopic: streams-configs
  offsetStorageTopic: streams-offsets
  statusStorageTopic: streams-status
  jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: beat, namespace: kafka, labels: {strimzi.io/cluster: streams}}
spec:
  class: org.apache.kafka.connect.mirror.MirrorHeartbeatConnector
  config:
    source.cluster.alias: here
    target.cluster.alias: there
    target.cluster.bootstrap.servers: my-cluster-kafka-bootstrap:9092
