# Copies topics and consumer offsets from the cluster "old" to the cluster "new", under the same names, over TLS and SCRAM.
# docs/mirror-maker.md moves clients with it.
apiVersion: kafka.strimzi.io/v1
kind: KafkaMirrorMaker2
metadata:
  name: move
spec:
  version: 4.3.1
  replicas: 1
  jvmOptions: {-Xmx: 256m}
  target:
    alias: new
    bootstrapServers: new-kafka-bootstrap:9093
    groupId: move
    configStorageTopic: move-configs
    offsetStorageTopic: move-offsets
    statusStorageTopic: move-status
    tls:
      trustedCertificates: [{secretName: new-cluster-ca-cert, pattern: "*.crt"}]
    authentication: {type: scram-sha-512, username: new-mirror, passwordSecret: {secretName: new-mirror, password: password}}
    config: {config.storage.replication.factor: -1, offset.storage.replication.factor: -1, status.storage.replication.factor: -1}
  mirrors:
    - source:
        alias: old
        bootstrapServers: old-kafka-bootstrap:9093
        tls:
          trustedCertificates: [{secretName: old-cluster-ca-cert, pattern: "*.crt"}]
        authentication: {type: scram-sha-512, username: old-mirror, passwordSecret: {secretName: old-mirror, password: password}}
      topicsPattern: ".*"
      groupsPattern: ".*"
      sourceConnector:
        config:
          replication.policy.class: org.apache.kafka.connect.mirror.IdentityReplicationPolicy
          replication.factor: -1
          offset-syncs.topic.replication.factor: -1
          offset.lag.max: 0
          refresh.topics.interval.seconds: 10
          sync.topic.acls.enabled: false
      checkpointConnector:
        config:
          replication.policy.class: org.apache.kafka.connect.mirror.IdentityReplicationPolicy
          checkpoints.topic.replication.factor: -1
          sync.group.offsets.enabled: true
          refresh.groups.interval.seconds: 10
          emit.checkpoints.interval.seconds: 5
          sync.group.offsets.interval.seconds: 5
