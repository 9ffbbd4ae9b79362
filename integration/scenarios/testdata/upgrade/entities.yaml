apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaTopic
metadata: {name: orders, labels: {strimzi.io/cluster: CLUSTER}}
spec: {partitions: 1, replicas: 3, config: {retention.ms: 86400000}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: {name: mutual, labels: {strimzi.io/cluster: CLUSTER}}
spec:
  authentication: {type: tls}
  authorization: {type: simple, acls: [{resource: {type: topic, name: orders}, operations: [Read, Write]}]}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: {name: generated, labels: {strimzi.io/cluster: CLUSTER}}
spec:
  authentication: {type: scram-sha-512}
  authorization: {type: simple, acls: [{resource: {type: topic, name: orders}, operations: [Read, Write]}]}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: {name: supplied, labels: {strimzi.io/cluster: CLUSTER}}
spec:
  authentication: {type: scram-sha-512, password: {valueFrom: {secretKeyRef: {name: vault, key: password}}}}
  authorization: {type: simple, acls: [{resource: {type: topic, name: orders}, operations: [Read, Write]}]}
