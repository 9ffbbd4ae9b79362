# One cluster for two teams, whose topics and users are in the namespaces shop and billing.
# docs/teams.md adds those.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: central
  annotations:
    ballast.io/teams: |
      shop:
        topics: [shop.]
        groups: [shop.]
        users: [shop-]
        transactionalIds: [shop.]
        quotas: {producerByteRate: 1048576, consumerByteRate: 2097152}
      billing:
        topics: [billing.]
        groups: [billing.]
        users: [billing-]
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
  labels: {strimzi.io/cluster: central}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
