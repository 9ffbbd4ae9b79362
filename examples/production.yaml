# Three controllers and three brokers in three zones, with TLS, passwords and ACLs. docs/production.md gives the reasons.
# Set the sizes, and a `class` for each volume, before the first apply: a PVC can grow, but cannot shrink or change its class.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: production
  annotations:
    ballast.io/client-dns-seconds: "30"
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: tls, port: 9093, type: internal, tls: true, authentication: {type: scram-sha-512}}
    authorization: {type: simple}
    rack: {topologyKey: topology.kubernetes.io/zone}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      replica.fetch.backoff.ms: 100
      offsets.topic.replication.factor: 3
      transaction.state.log.replication.factor: 3
      transaction.state.log.min.isr: 2
      auto.create.topics.enable: false
  entityOperator:
    topicOperator: {}
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controllers
  labels: {strimzi.io/cluster: production}
spec:
  replicas: 3
  roles: [controller]
  storage: {type: persistent-claim, size: 20Gi}
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 2Gi}
  jvmOptions: {-Xms: 1g, -Xmx: 1g}
  template:
    pod:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {strimzi.io/cluster: production, strimzi.io/pool-name: controllers}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: {strimzi.io/cluster: production, strimzi.io/pool-name: controllers}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  labels: {strimzi.io/cluster: production}
spec:
  replicas: 3
  roles: [broker]
  storage:
    type: jbod
    volumes:
      - {id: 0, type: persistent-claim, size: 500Gi}
  resources:
    requests: {cpu: "2", memory: 16Gi}
    limits: {memory: 16Gi}
  jvmOptions: {-Xms: 4g, -Xmx: 4g}
  template:
    pod:
      # A broker that is killed before it has closed its logs must recover them at the next start.
      terminationGracePeriodSeconds: 300
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {strimzi.io/cluster: production, strimzi.io/pool-name: brokers}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: {strimzi.io/cluster: production, strimzi.io/pool-name: brokers}
