# A cluster for Strimzi 0.45, on ZooKeeper and without node pools.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: my-cluster
spec:
  kafka:
    replicas: 3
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
    storage:
      type: jbod
      volumes:
        - {id: 0, type: persistent-claim, size: 1Gi, deleteClaim: true}
        - {id: 1, type: persistent-claim, size: 1Gi}
    jvmOptions: {-Xms: 128m, -Xmx: 384m}
    readinessProbe: {initialDelaySeconds: 5, periodSeconds: 3}
    livenessProbe: {initialDelaySeconds: 60, periodSeconds: 30}
  zookeeper:
    replicas: 3
    storage: {type: persistent-claim, size: 1Gi}
    jvmOptions: {-Xms: 64m, -Xmx: 192m}
    readinessProbe: {initialDelaySeconds: 5, periodSeconds: 3}
    livenessProbe: {initialDelaySeconds: 60, periodSeconds: 30}
    template:
      pod:
        topologySpreadConstraints:
          - maxSkew: 1
            topologyKey: kubernetes.io/hostname
            whenUnsatisfiable: ScheduleAnyway
            labelSelector: {matchLabels: {strimzi.io/name: my-cluster-zookeeper}}
  entityOperator:
    topicOperator: {}
    userOperator: {}
