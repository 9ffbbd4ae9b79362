# Restarts for a changed spec or a renewed certificate happen only on weekday nights. Drains do not wait.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: windows
  annotations:
    ballast.io/rolls: in-window
    ballast.io/time-zone: Europe/Oslo
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
  # Second, minute, hour, day of month, month, day of week.
  maintenanceTimeWindows: ["* * 1-4 ? * MON-FRI"]
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nightly
  labels: {strimzi.io/cluster: windows}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
