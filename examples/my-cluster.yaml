# Three controllers and three brokers on node-local disks, one of each to a node. The heaps are sized for a laptop.
#   kubectl create namespace kafka
#   kubectl apply -n kafka -f examples/my-cluster.yaml
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: my-cluster
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
      - {name: tls, port: 9093, type: internal, tls: true}
    rack:
      topologyKey: topology.kubernetes.io/zone
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      replica.fetch.backoff.ms: 100
      offsets.topic.num.partitions: 3
      log.cleaner.dedupe.buffer.size: 8388608
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    readinessProbe: {periodSeconds: 1}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: broker
  labels:
    strimzi.io/cluster: my-cluster
spec:
  replicas: 3
  roles: [broker]
  storage: {type: persistent-claim, size: 1Gi}
  template:
    pod:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {strimzi.io/cluster: my-cluster, strimzi.io/pool-name: broker}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {strimzi.io/cluster: my-cluster, strimzi.io/pool-name: broker}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: controller
  labels:
    strimzi.io/cluster: my-cluster
spec:
  replicas: 3
  roles: [controller]
  storage: {type: persistent-claim, size: 1Gi}
  template:
    pod:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {strimzi.io/cluster: my-cluster, strimzi.io/pool-name: controller}
