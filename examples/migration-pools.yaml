# The pools with which zookeeper.yaml moves to KRaft. The first stands for the brokers that it already has.
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: kafka
  labels: {strimzi.io/cluster: classic}
spec:
  roles: [broker]
  replicas: 3
  storage: {type: persistent-claim, size: 1Gi}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: controller
  labels: {strimzi.io/cluster: classic}
spec:
  roles: [controller]
  replicas: 3
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
  template:
    pod:
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: DoNotSchedule
          labelSelector: {matchLabels: {strimzi.io/cluster: classic, strimzi.io/pool-name: controller}}
