# A cluster as a Strimzi user has it, with slips: two misplaced podAntiAffinity keys, one controller, a memory request of
# a quarter of a byte, and a CPU request that no node of the lab can meet.
apiVersion: v1
kind: ConfigMap
metadata: {name: metrics}
data:
  rules.yaml: |
    lowercaseOutputName: true
    includeObjectNames: ["kafka.server:type=ReplicaManager,name=LeaderCount"]
    rules:
      - {pattern: "kafka.server<type=ReplicaManager, name=LeaderCount><>Value", name: shop_leaders}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: shop
  annotations: {strimzi.io/node-pools: enabled, strimzi.io/kraft: enabled}
spec:
  maintenanceTimeWindows: ["* * 2-4 ? * SAT,SUN *"]
  entityOperator: {userOperator: {}}
  kafka:
    version: 3.9.2
    metadataVersion: 3.9-IV0
    authorization: {type: simple, superUsers: [CN=admin, alice, ANONYMOUS]}
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
    rack: {topologyKey: kubernetes.io/hostname}
    metricsConfig:
      type: jmxPrometheusExporter
      valueFrom: {configMapKeyRef: {name: metrics, key: rules.yaml}}
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false, configuration: {useServiceDnsDomain: true}}
      - {name: scram, port: 9093, type: cluster-ip, tls: false, authentication: {type: scram-sha-512}}
      - name: mutual
        port: 9094
        type: nodeport
        tls: true
        authentication: {type: tls}
        configuration:
          bootstrap: {alternativeNames: [10.77.0.11, 10.77.0.12, 10.77.0.13], nodePort: 30040}
          brokers:
            - {broker: 0, nodePort: 30050, advertisedPort: 30050, advertisedHost: 10.77.0.11}
            - {broker: 1, nodePort: 30051, advertisedHost: 10.77.0.12}
      - {name: balanced, port: 9095, type: loadbalancer, tls: true, authentication: {type: scram-sha-512}}
    config:
      auto.create.topics.enable: false
      default.replication.factor: 3
      min.insync.replicas: "2"
      offsets.topic.num.partitions: 1
      log.cleaner.dedupe.buffer.size: 8388608
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: broker
  labels: {strimzi.io/cluster: shop}
spec:
  replicas: 3
  roles: [broker]
  resources:
    limits: {memory: 1G}
    requests: {cpu: 64, memory: 250m}
  storage: {type: persistent-claim, class: standard, size: 1Gi, deleteClaim: true}
  template:
    podAntiAffinity: {}
    pod:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {strimzi.io/pool-name: broker}}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: controller
  labels: {strimzi.io/cluster: shop}
spec:
  replicas: 1
  roles: [controller]
  storage: {type: persistent-claim, class: standard, size: 1Gi, deleteClaim: true}
  template:
    pod:
      podAntiAffinity: {}
