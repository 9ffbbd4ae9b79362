# A cluster in the same namespace that stays with Strimzi.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: neighbour
spec:
  entityOperator:
    topicOperator: {}
    userOperator: {}
  kafka:
    listeners: [{name: plain, port: 9092, type: internal, tls: false}]
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    livenessProbe: {initialDelaySeconds: 120, periodSeconds: 60}
    replicas: 1
    storage: {type: persistent-claim, size: 1Gi}
  zookeeper:
    replicas: 1
    storage: {type: persistent-claim, size: 1Gi}
    jvmOptions: {-Xms: 64m, -Xmx: 128m}
    livenessProbe: {initialDelaySeconds: 120, periodSeconds: 60}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: neighbours-topic
  labels: {strimzi.io/cluster: neighbour}
spec: {partitions: 1, replicas: 1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaUser
metadata:
  name: neighbours-user
  labels: {strimzi.io/cluster: neighbour}
spec:
  authentication: {type: tls}
