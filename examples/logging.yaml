# Log levels, as Log4j 2 properties. Kafka 4 takes a change without a restart.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: logging
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    logging:
      type: inline
      loggers:
        rootLogger.level: WARN
        logger.raft.name: org.apache.kafka.raft
        logger.raft.level: INFO
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: logged
  labels: {strimzi.io/cluster: logging}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
