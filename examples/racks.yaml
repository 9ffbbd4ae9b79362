# Replicas in three zones. `rack` tells Kafka each broker's zone, and the constraint spreads the pods. Nodes need the label.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: racks
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    rack: {topologyKey: topology.kubernetes.io/zone}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      # Lets a consumer with client.rack read from its own zone.
      replica.selector.class: org.apache.kafka.common.replica.RackAwareReplicaSelector
    jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: zoned
  labels: {strimzi.io/cluster: racks}
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
  template:
    pod:
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: DoNotSchedule
          labelSelector:
            matchLabels: {strimzi.io/cluster: racks, strimzi.io/pool-name: zoned}
