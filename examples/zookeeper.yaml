# Kafka 3.9 on ZooKeeper: three brokers and three members, sized for the lab.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: classic
spec:
  kafka:
    version: 3.9.2
    replicas: 3
    storage: {type: persistent-claim, size: 1Gi}
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    jvmOptions: {-Xms: 128m, -Xmx: 256m}
    config:
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.replication.factor: 3
      offsets.topic.num.partitions: 1
      log.cleaner.dedupe.buffer.size: 8388608
    template:
      pod:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {strimzi.io/name: classic-kafka}}
  zookeeper:
    replicas: 3
    storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
    jvmOptions: {-Xms: 64m, -Xmx: 128m}
    template:
      pod:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: DoNotSchedule
            labelSelector: {matchLabels: {strimzi.io/name: classic-zookeeper}}
