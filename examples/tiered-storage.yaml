# One Kafka node that moves old segments to "remote" storage. That is Kafka's own plugin for tests here, which writes to a
# folder, so use another for real data. docs/broker-plugins.md has the steps: they make the ConfigMap with its jar.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: tiered
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    tieredStorage:
      type: custom
      remoteStorageManager:
        className: org.apache.kafka.server.log.remote.storage.LocalTieredStorage
        classPath: /mnt/tiered/*
        config: {dir: /var/lib/kafka/data/remote}
    config:
      rlmm.config.remote.log.metadata.topic.replication.factor: 1
      rlmm.config.remote.log.metadata.topic.min.isr: 1
      rlmm.config.remote.log.metadata.topic.num.partitions: 1
      offsets.topic.replication.factor: 1
      # These make it quick to watch.
      remote.log.manager.task.interval.ms: 1000
      log.retention.check.interval.ms: 1000
      log.initial.task.delay.ms: 1000
    jvmOptions: {-Xmx: 384m}
    template:
      pod:
        volumes: [{name: tiered, configMap: {name: tiered-plugin}}]
      kafkaContainer:
        volumeMounts: [{name: tiered, mountPath: /mnt/tiered}]
  entityOperator:
    topicOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: node
  labels: {strimzi.io/cluster: tiered}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: archive
  labels: {strimzi.io/cluster: tiered}
spec:
  partitions: 1
  replicas: 1
  config: {remote.storage.enable: true, local.retention.ms: 1000, segment.bytes: 1048576}
