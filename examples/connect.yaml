# Debezium streams a PostgreSQL database into the Kafka of my-cluster.yaml. docs/connect.md goes through it.
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnect
metadata:
  name: streams
  annotations: {strimzi.io/use-connector-resources: "true"}
spec:
  replicas: 2
  bootstrapServers: my-cluster-kafka-bootstrap:9092
  groupId: streams
  configStorageTopic: streams-configs
  offsetStorageTopic: streams-offsets
  statusStorageTopic: streams-status
  jvmOptions: {-Xmx: 256m}
  config:
    config.providers: secrets
    config.providers.secrets.class: io.strimzi.kafka.KubernetesSecretConfigProvider
  build:
    plugins:
      - name: debezium
        artifacts:
          - {type: maven, group: io.debezium, artifact: debezium-connector-postgres, version: 3.7.1.Final}
---
# The workers may read the one Secret with the database's password.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: streams-secrets}
rules:
  - {apiGroups: [""], resources: [secrets], resourceNames: [shop-db], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: streams-secrets}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: streams-secrets}
subjects:
  - {kind: ServiceAccount, name: streams-connect}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaConnector
metadata:
  name: shop
  labels: {strimzi.io/cluster: streams}
spec:
  class: io.debezium.connector.postgresql.PostgresConnector
  tasksMax: 1
  autoRestart: {enabled: true}
  config:
    database.hostname: postgres
    database.port: 5432
    database.user: debezium
    database.password: ${secrets:kafka/shop-db:password}
    database.dbname: shop
    plugin.name: pgoutput
    topic.prefix: shop
