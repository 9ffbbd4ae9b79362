# A cluster for Strimzi 1.2. It names no version, so it runs that release's default.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: my-cluster
spec:
  kafka:
    listeners:
      - {name: tls, port: 9093, type: internal, tls: true, authentication: {type: tls}}
      - {name: outside, port: 9094, type: nodeport, tls: true, authentication: {type: scram-sha-512}}
    authorization: {type: simple}
    rack: {topologyKey: topology.kubernetes.io/zone}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.replication.factor: 3
      log.retention.ms: 86400000
    jvmOptions: {-Xms: 128m, -Xmx: 384m}
    readinessProbe: {initialDelaySeconds: 5, periodSeconds: 3}
    livenessProbe: {initialDelaySeconds: 60, periodSeconds: 30}
    template:
      pod:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
            labelSelector: {matchLabels: {strimzi.io/name: my-cluster-kafka}}
            matchLabelKeys: [strimzi.io/pool-name]
  entityOperator:
    topicOperator: {}
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: broker
  labels: {strimzi.io/cluster: my-cluster}
spec:
  replicas: 3
  roles: [broker]
  storage:
    type: jbod
    volumes:
      - {id: 0, type: persistent-claim, size: 1Gi, deleteClaim: true}
      - {id: 1, type: persistent-claim, size: 1Gi, kraftMetadata: shared}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controller
  labels: {strimzi.io/cluster: my-cluster}
spec:
  replicas: 3
  roles: [controller]
  storage: {type: persistent-claim, size: 1Gi}
