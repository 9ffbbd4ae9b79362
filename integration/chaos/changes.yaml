# The cluster of the story "changes": two volumes for each broker, and Kafka Connect beside it.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: changes
  annotations: {ballast.io/scale-down: evacuate, ballast.io/local-volumes: replace}
spec:
  entityOperator: {topicOperator: {}}
  cruiseControl: {}
  kafka:
    version: 4.4.0
    listeners: [{name: plain, port: 9092, type: internal, tls: false}]
    rack: {topologyKey: topology.kubernetes.io/zone}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.num.partitions: 3
      log.cleaner.dedupe.buffer.size: 8388608
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: broker, labels: {strimzi.io/cluster: changes}}
spec:
  replicas: 3
  roles: [broker]
  storage: {type: jbod, volumes: [{id: 0, type: persistent-claim, size: 1Gi}, {id: 1, type: persistent-claim, size: 1Gi}]}
  template:
    pod:
      topologySpreadConstraints:
        - {topologyKey: kubernetes.io/hostname, maxSkew: 1, minDomains: 3, whenUnsatisfiable: DoNotSchedule,
           labelSelector: {matchLabels: {strimzi.io/pool-name: broker}}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata: {name: controller, labels: {strimzi.io/cluster: changes}}
spec:
  replicas: 3
  roles: [controller]
  storage: {type: persistent-claim, size: 1Gi}
  template:
    pod:
      topologySpreadConstraints:
        - {topologyKey: kubernetes.io/hostname, maxSkew: 1, minDomains: 3, whenUnsatisfiable: DoNotSchedule,
           labelSelector: {matchLabels: {strimzi.io/pool-name: controller}}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: {name: orders, labels: {strimzi.io/cluster: changes}}
spec: {partitions: 6, replicas: 3, config: {cleanup.policy: compact}}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata: {name: streams, annotations: {strimzi.io/use-connector-resources: "true"}}
spec:
  version: 4.3.1 # The lab's image of this one has MirrorMaker's connectors.
  replicas: 2
  bootstrapServers: changes-kafka-bootstrap:9092
  groupId: streams
  configStorageTopic: streams-configs
  offsetStorageTopic: streams-offsets
  statusStorageTopic: streams-status
  config: {offset.storage.partitions: 1, status.storage.partitions: 1}
  jvmOptions: {-Xmx: 256m}
  readinessProbe: {periodSeconds: 1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata: {name: beat, labels: {strimzi.io/cluster: streams}}
spec:
  class: org.apache.kafka.connect.mirror.MirrorHeartbeatConnector
  config:
    source.cluster.alias: here
    target.cluster.alias: there
    target.cluster.bootstrap.servers: changes-kafka-bootstrap:9092
