# Topics and users for either cluster, and one client of each kind.
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: by-certificate
  labels: {strimzi.io/cluster: my-cluster}
spec: {partitions: 3, replicas: 3, config: {segment.bytes: 104857600}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: by-password
  labels: {strimzi.io/cluster: my-cluster}
spec: {partitions: 3, replicas: 3}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: by-certificate
  labels: {strimzi.io/cluster: my-cluster}
spec:
  authentication: {type: tls}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: by-certificate}
        operations: [Read, Write, Describe]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: by-password
  labels: {strimzi.io/cluster: my-cluster}
spec:
  authentication: {type: scram-sha-512}
  quotas: {producerByteRate: 1048576}
  authorization:
    type: simple
    acls:
      - resource: {type: topic, name: by-password}
        operations: [Read, Write, Describe]
