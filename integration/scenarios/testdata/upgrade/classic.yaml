apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata: {name: classic}
spec:
  entityOperator: {topicOperator: {}, userOperator: {}}
  kafka:
    version: 3.9.2
    replicas: 3
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: mutual, port: 9093, type: internal, tls: true, authentication: {type: tls}}
      - {name: scram, port: 9094, type: internal, tls: false, authentication: {type: scram-sha-512}}
    authorization: {type: simple, superUsers: [ANONYMOUS]}
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.num.partitions: 1
      log.cleaner.dedupe.buffer.size: 8388608
    storage:
      type: jbod
      volumes:
        - {id: 0, type: persistent-claim, size: 1Gi, overrides: [{broker: 0, class: absent}]}
    # The rest is ignored. No node would meet this affinity.
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: example.com/absent, operator: Exists}]}]
    tolerations: [{key: example.com/absent, operator: Exists}]
    metadataVersion: "3.9"
    metrics: {lowercaseOutputName: true}
    tlsSidecar: {image: example.com/absent:1}
    jmxOptions: {authentication: {type: password}}
    quotas: {type: kafka, producerByteRate: 1048576, consumerByteRate: 1048576}
  zookeeper:
    replicas: 1
    jvmOptions: {-Xms: 64m, -Xmx: 128m}
    readinessProbe: {periodSeconds: 1}
    storage: {type: persistent-claim, size: 1Gi, overrides: [{broker: 0, class: absent}]}
    # The rest is ignored.
    jmxOptions: {}
    metricsConfig: {type: strimziMetricsReporter, values: {allowList: [zookeeper.*]}}
    template:
      jmxSecret: {metadata: {labels: {ignored: "true"}}}
      statefulset: {podManagementPolicy: Parallel}
  cruiseControl: {}
  kafkaExporter: {}
  topicOperator: {reconciliationIntervalSeconds: 60}
  jmxTrans:
    outputDefinitions: [{name: out, outputType: com.googlecode.jmxtrans.model.output.StdOutWriter}]
    kafkaQueries: [{targetMBean: "kafka.server:type=BrokerTopicMetrics,name=*", attributes: [Count], outputs: [out]}]
