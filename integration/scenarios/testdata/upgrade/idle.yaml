# One node with both roles, which nothing rolls.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: idle, annotations: {strimzi.io/kraft: enabled}}
spec:
  kafka:
    version: 4.4.0
    listeners: [{name: plain, port: 9092, type: internal, tls: false}]
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
    config: {log.cleaner.dedupe.buffer.size: 8388608}
    # The rest is ignored.
    replicas: 3
    storage: {type: persistent-claim, size: 1Gi, overrides: [{broker: 0, class: absent}]}
    template: {kafkaContainer: {env: [{name: KAFKA_HEAP_OPTS, value: -Xmx1m}]}}
  zookeeper: {replicas: 3, storage: {type: ephemeral}}
  entityOperator:
    template: {pod: {metadata: {labels: {ignored: "true"}}}}
    tlsSidecar: {image: example.com/absent:1}
    topicOperator:
      image: example.com/absent:1
      resources: {requests: {memory: 64Mi}}
      jvmOptions: {-Xmx: 32m}
      logging: {type: inline, loggers: {rootLogger.level: DEBUG}}
      livenessProbe: {periodSeconds: 30}
      readinessProbe: {periodSeconds: 30}
      startupProbe: {periodSeconds: 30}
      topicMetadataMaxAttempts: 3
      reconciliationIntervalSeconds: 60
      zookeeperSessionTimeoutSeconds: 20
    userOperator:
      image: example.com/absent:1
      resources: {requests: {memory: 64Mi}}
      jvmOptions: {-Xmx: 32m}
      logging: {type: inline, loggers: {rootLogger.level: DEBUG}}
      livenessProbe: {periodSeconds: 30}
      readinessProbe: {periodSeconds: 30}
      reconciliationIntervalSeconds: 60
      zookeeperSessionTimeoutSeconds: 20
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: node, labels: {strimzi.io/cluster: idle}}
spec:
  roles: [broker, controller]
  replicas: 1
  storage: {type: persistent-claim, size: 1Gi}
