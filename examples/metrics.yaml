# Kafka's own metrics for Prometheus, on port 9404. The chart's monitoring.podMonitors has them scraped.
# For all of Strimzi's dashboards, use the ConfigMap that comes with them in place of this short one.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: metrics
spec:
  kafka:
    version: 4.4.0
    listeners:
      - {name: plain, port: 9092, type: internal, tls: false}
    metricsConfig:
      type: jmxPrometheusExporter
      valueFrom:
        configMapKeyRef: {name: exporter-rules, key: rules.yaml}
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: measured
  labels: {strimzi.io/cluster: metrics}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: exporter-rules
data:
  rules.yaml: |
    lowercaseOutputName: true
    rules:
      - pattern: 'kafka\.(server|controller|log)<type=(ReplicaManager|KafkaController|LogManager), name=(\w+)><>Value'
        name: kafka_$1_$2_$3
        type: GAUGE
