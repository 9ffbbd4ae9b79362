# A status shows 30 Warnings at most, so the fields that the release ignores are spread over the three clusters.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: kraft
  annotations:
    strimzi.io/in-place-resizing: "true"
    strimzi.io/internal-cluster-security: '{"encryption": {"type": "none"}}'
spec:
  entityOperator: {topicOperator: {}, userOperator: {}}
  kafka:
    version: 4.4.0
    listeners:
      - name: plain
        port: 9092
        type: internal
        tls: false
        configuration: {class: ignored, parentRefs: [{name: gateway}]}
      - {name: mutual, port: 9093, type: internal, tls: true, authentication: {type: tls}}
      - {name: scram, port: 9094, type: internal, tls: false, authentication: {type: scram-sha-512}}
    authorization: {type: simple, superUsers: [ANONYMOUS]}
    rack: {topologyKey: topology.kubernetes.io/zone}
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.num.partitions: 1
      log.cleaner.dedupe.buffer.size: 8388608
    # The rest is ignored.
    brokerRackInitImage: example.com/absent:1
    jmxOptions: {}
    quotas: {type: strimzi, producerByteRate: 1048576, minAvailableBytesPerVolume: 1024}
    metricsConfig: {type: strimziMetricsReporter, values: {allowList: [kafka_server.*]}}
    template:
      externalBootstrapRoute: {metadata: {labels: {ignored: "true"}}}
      perPodRoute: {metadata: {labels: {ignored: "true"}}}
      jmxSecret: {metadata: {labels: {ignored: "true"}}}
      clusterRoleBinding: {metadata: {labels: {ignored: "true"}}}
      statefulset: {podManagementPolicy: Parallel}
  cruiseControl: {}
  kafkaExporter: {topicRegex: .*, groupRegex: .*}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: broker, labels: {strimzi.io/cluster: kraft}}
spec:
  roles: [broker]
  replicas: 3
  storage:
    type: jbod
    volumes:
      - {id: 0, type: persistent-claim, size: 1Gi, overrides: [{broker: 0, class: absent}]}
  template:
    perPodRoute: {metadata: {labels: {ignored: "true"}}}
    podDisruptionBudget: {maxUnavailable: 2}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata: {name: controller, labels: {strimzi.io/cluster: kraft}}
spec:
  roles: [controller]
  replicas: 1
  storage: {type: persistent-claim, size: 1Gi, overrides: [{broker: 3, class: absent}]}
