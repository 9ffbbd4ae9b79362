apiVersion: v1
items:
- apiVersion: v1
  data:
    rebalance.json: '{}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 3f193253773c9ecf
    labels:
      app.kubernetes.io/instance: changes
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-changes
      strimzi.io/cluster: changes
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: changes-kafka
    name: changes-kafka-rebalance
- apiVersion: v1
  binaryData:
    moves.json.gz: H4sIAAAAAAAA/6SQsQ7CMAxEdz7D8w2xgQz5lSqqUGmlDq2rNEyo/44y0ESA1EiMN7zn8zVPirqMHTlq207n9TH1odVhWPu4Emi5hTjGUWdyBjQEncg1DIHxoKjkGgsB+w31It5FAgN+iwT2Q6Th3oe6FinYQ/ivy7LDBgzJ/6dwBJ+L2ibDDFsBX4rLkmt/L/8LvhY/cx4sBes3f3oFAAD//2V2SnUCAgAA
  data:
    brokerLoad.json: '{"0":{"diskUsedMB":{"before":0,"after":0,"diff":0},"leaders":{"before":6,"after":4,"diff":-2},"replicas":{"before":16,"after":8,"diff":-8}},"1":{"diskUsedMB":{"before":0,"after":0,"diff":0},"leaders":{"before":5,"after":4,"diff":-1},"replicas":{"before":16,"after":16,"diff":0}},"2":{"diskUsedMB":{"before":0,"after":0,"diff":0},"leaders":{"before":5,"after":5,"diff":0},"replicas":{"before":16,"after":16,"diff":0}},"6":{"diskUsedMB":{"before":0,"after":0,"diff":0},"leaders":{"before":0,"after":3,"diff":3},"replicas":{"before":0,"after":8,"diff":8}}}'
    completedByteMovementPercentage: "100"
    estimatedTimeToCompletionInMinutes: "0"
    summary.json: '{"brokers":[{"id":0,"rack":"zone-a","before":{"bytes":70898,"writeRate":2545,"replicas":16,"leaders":6},"after":{"bytes":70898,"writeRate":2545,"replicas":8,"leaders":4}},{"id":1,"rack":"zone-b","before":{"bytes":70898,"writeRate":2545,"replicas":16,"leaders":5},"after":{"bytes":70898,"writeRate":2545,"replicas":16,"leaders":4}},{"id":2,"rack":"zone-c","before":{"bytes":70898,"writeRate":2545,"replicas":16,"leaders":5},"after":{"bytes":70898,"writeRate":2545,"replicas":16,"leaders":5}},{"id":6,"rack":"zone-a","before":{"bytes":0,"writeRate":0,"replicas":0,"leaders":0},"after":{"bytes":0,"writeRate":0,"replicas":8,"leaders":3}}],"bytes":0,"busiest":0,"bytesPerSecond":52428800,"moves":8}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 0e5172ed87971def
    labels:
      app.kubernetes.io/managed-by: ballast
    name: even
- apiVersion: v1
  data:
    log4j2.properties: |
      monitorInterval=5
      appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
      appender.console.layout.type=PatternLayout
      appender.console.name=STDOUT
      appender.console.type=Console
      rootLogger.appenderRef.console.ref=STDOUT
      rootLogger.level=INFO
    metrics-config.yaml: |
      {}
    revision-v1-cd91b37fb5a6cd06.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"streams-connect-0","namespace":"chaos","labels":{"app.kubernetes.io/instance":"streams","app.kubernetes.io/managed-by":"ballast","app.kubernetes.io/name":"kafka-connect","app.kubernetes.io/part-of":"strimzi-streams","statefulset.kubernetes.io/pod-name":"streams-connect-0","strimzi.io/cluster":"streams","strimzi.io/component-type":"kafka-connect","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"streams-connect","strimzi.io/kind":"KafkaConnect","strimzi.io/name":"streams-connect","strimzi.io/pod-name":"streams-connect-0"},"annotations":{"ballast.io/rebalance-delay":"0"}},"spec":{"volumes":[{"name":"ballast-tmp","emptyDir":{"medium":"Memory","sizeLimit":"16Mi"}},{"name":"ballast-bin","emptyDir":{"medium":"Memory"}},{"name":"ballast-config","configMap":{"name":"streams-connect-0"}},{"name":"ballast-pod","downwardAPI":{"items":[{"path":"rack","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/rack'']"}},{"path":"node-addresses","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/node-addresses'']"}}]}}],"initContainers":[{"name":"kafka-init","image":"docker.io/ballast/cluster-operator:lab","command":["/ballast-start","install","/ballast-start"],"resources":{},"volumeMounts":[{"name":"ballast-bin","mountPath":"/opt/ballast/bin"}],"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"containers":[{"name":"streams-connect","image":"docker.io/apache/kafka:4.3.1","command":["/opt/ballast/bin/ballast-start","run"],"ports":[{"name":"rest-api","containerPort":8083,"protocol":"TCP"}],"resources":{},"volumeMounts":[{"name":"ballast-tmp","mountPath":"/tmp"},{"name":"ballast-bin","readOnly":true,"mountPath":"/opt/ballast/bin"},{"name":"ballast-config","readOnly":true,"mountPath":"/opt/kafka/custom-config"},{"name":"ballast-pod","readOnly":true,"mountPath":"/opt/ballast/pod"}],"livenessProbe":{"tcpSocket":{"port":8083},"timeoutSeconds":5,"periodSeconds":10,"failureThreshold":6},"readinessProbe":{"httpGet":{"path":"/health","port":8083},"timeoutSeconds":5,"periodSeconds":1,"failureThreshold":5},"startupProbe":{"tcpSocket":{"port":8083},"timeoutSeconds":5,"periodSeconds":1,"failureThreshold":2147483647},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"terminationGracePeriodSeconds":30,"serviceAccountName":"streams-connect","securityContext":{"runAsUser":1000,"runAsGroup":1000,"runAsNonRoot":true,"fsGroup":1000,"fsGroupChangePolicy":"OnRootMismatch","seccompProfile":{"type":"RuntimeDefault"}},"hostname":"streams-connect-0","subdomain":"streams-connect","enableServiceLinks":false},"status":{}},"plan":{"nodeId":0,"mode":"connect","settings":{"admin.security.protocol":"PLAINTEXT","bootstrap.servers":"changes-kafka-bootstrap:9092","config.providers":"strimzienv,strimzifile,strimzidir","config.providers.strimzidir.class":"org.apache.kafka.common.config.provider.DirectoryConfigProvider","config.providers.strimzienv.class":"org.apache.kafka.common.config.provider.EnvVarConfigProvider","config.providers.strimzifile.class":"org.apache.kafka.common.config.provider.FileConfigProvider","config.storage.topic":"streams-configs","consumer.security.protocol":"PLAINTEXT","group.id":"streams","key.converter":"org.apache.kafka.connect.json.JsonConverter","listeners":"http://:8083","offset.storage.partitions":"1","offset.storage.topic":"streams-offsets","plugin.path":"/opt/kafka/plugins","producer.security.protocol":"PLAINTEXT","rest.advertised.host.name":"streams-connect-0.streams-connect.chaos.svc","rest.advertised.port":"8083","scheduled.rebalance.max.delay.ms":"0","security.protocol":"PLAINTEXT","status.storage.partitions":"1","status.storage.topic":"streams-status","value.converter":"org.apache.kafka.connect.json.JsonConverter"},"logDirs":null,"jvm":["-XX:+AlwaysActAsServerClassMachine","-XX:MaxGCPauseMillis=20","-XX:InitiatingHeapOccupancyPercent=35","-XX:+ExplicitGCInvokesConcurrent","-Xmx256m","-Djava.awt.headless=true","-XX:+ExitOnOutOfMemoryError","-Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties"]}}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 2becc9299302f5ef
      ballast.io/last-good-revision: v1-cd91b37fb5a6cd06
    labels:
      app.kubernetes.io/instance: streams
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka-connect
      app.kubernetes.io/part-of: strimzi-streams
      strimzi.io/cluster: streams
      strimzi.io/component-type: kafka-connect
      strimzi.io/kind: KafkaConnect
      strimzi.io/name: streams-connect
    name: streams-connect-0
- apiVersion: v1
  data:
    connectors: beat
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: db28b99e8c50054e
    labels:
      app.kubernetes.io/instance: streams
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka-connect
      app.kubernetes.io/part-of: strimzi-streams
      strimzi.io/cluster: streams
      strimzi.io/component-type: kafka-connect
      strimzi.io/kind: KafkaConnect
      strimzi.io/name: streams-connect
    name: streams-connect-connectors
kind: List
