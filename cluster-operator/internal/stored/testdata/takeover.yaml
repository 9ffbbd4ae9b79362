apiVersion: v1
items:
- apiVersion: v1
  data:
    accepted-spec.json: '{"kafka":{"kafka":{"listeners":[{"name":"plain","port":9092,"type":"internal","tls":false}],"config":{"log.cleaner.dedupe.buffer.size":8388608,"log.retention.ms":172800000,"min.insync.replicas":2},"jvmOptions":{"-Xms":"128m","-Xmx":"256m"},"readinessProbe":{"periodSeconds":1}},"entityOperator":{"topicOperator":{}}},"phase":"KRaft","version":"4.3.1","pools":[{"name":"node","labels":{"strimzi.io/cluster":"events"},"spec":{"replicas":3,"roles":["broker","controller"],"storage":{"type":"persistent-claim","size":"1Gi"}}}]}'
    identity.json: '{"format":2,"clusterId":"c3RhbmQtaW4tY2x1c3Rlcg","phase":"KRaft","established":true,"kafkaVersion":"4.3.1","pools":[{"name":"node","labels":{"strimzi.io/cluster":"events"},"spec":{"replicas":3,"roles":["broker","controller"],"storage":{"type":"persistent-claim","size":"1Gi"}},"ids":[0,1,2]}]}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 7a0622a6ea621592
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-kafka-identity
- apiVersion: v1
  data:
    takeover.json: '{"format":1,"phase":"Restarting","user":1001}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 6721be17d9858b89
    labels:
      app.kubernetes.io/managed-by: ballast
      strimzi.io/cluster: events
    name: events-kafka-takeover
- apiVersion: v1
  data:
    ballast: ""
    cluster.id: c3RhbmQtaW4tY2x1c3Rlcg
    listeners.config: PLAIN_9092
    log4j2.properties: |
      monitorInterval=5
      appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
      appender.console.layout.type=PatternLayout
      appender.console.name=STDOUT
      appender.console.type=Console
      rootLogger.appenderRef.console.ref=STDOUT
      rootLogger.level=INFO
    metadata.version: 4.3-IV0
    revision-strimzi-20c2eca34740903a.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"events-node-0","namespace":"chaos","labels":{"app.kubernetes.io/managed-by":"strimzi-cluster-operator","strimzi.io/broker-role":"true","strimzi.io/cluster":"events","strimzi.io/component-type":"kafka","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"events-node","strimzi.io/controller-role":"true","strimzi.io/kind":"Kafka","strimzi.io/name":"events-kafka","strimzi.io/pod-name":"events-node-0","strimzi.io/pool-name":"node"},"annotations":{"strimzi.io/cluster-ca-cert-generation":"0","strimzi.io/kafka-version":"4.3.1","strimzi.io/revision":"0a1b2c30"}},"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-events-node-0"}},{"name":"config","configMap":{"name":"events-node-0"}},{"name":"keys","secret":{"secretName":"events-node-0"}},{"name":"ca","secret":{"secretName":"events-cluster-ca-cert"}},{"name":"tmp","emptyDir":{}}],"containers":[{"name":"kafka","image":"docker.io/apache/kafka:4.3.1","command":["sh","-ec"],"args":["grep
      -q ''keys.pem'' /config/server.config\ncat /keys/$HOSTNAME.key /keys/$HOSTNAME.crt
      \u003e/tmp/keys.pem\n[ -d /var/lib/kafka/data/kafka-log0 ] || java -cp ''/opt/kafka/libs/*''
      kafka.tools.StorageTool format \\\n  -c /config/server.config -t \"`cat /config/cluster.id`\"
      -r \"`cat /config/metadata.version`\"\nexec java -Xmx256m -cp ''/opt/kafka/libs/*''
      kafka.Kafka /config/server.config\n"],"resources":{},"volumeMounts":[{"name":"data","mountPath":"/var/lib/kafka/data"},{"name":"config","mountPath":"/config"},{"name":"keys","mountPath":"/keys"},{"name":"ca","mountPath":"/ca"},{"name":"tmp","mountPath":"/tmp"}],"readinessProbe":{"tcpSocket":{"port":9092},"periodSeconds":1},"securityContext":{"capabilities":{"drop":["ALL"]},"runAsUser":1001,"runAsNonRoot":true,"allowPrivilegeEscalation":false,"seccompProfile":{"type":"RuntimeDefault"}}}],"serviceAccountName":"events-kafka","securityContext":{"fsGroup":0},"hostname":"events-node-0","subdomain":"events-kafka-brokers"},"status":{}},"plan":{"nodeId":0,"settings":null,"logDirs":null},"inherited":true}'
    revision-v1-93bc5f8189feb824.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"events-node-0","namespace":"chaos","labels":{"app.kubernetes.io/instance":"events","app.kubernetes.io/managed-by":"ballast","app.kubernetes.io/name":"kafka","app.kubernetes.io/part-of":"strimzi-events","statefulset.kubernetes.io/pod-name":"events-node-0","strimzi.io/broker-role":"true","strimzi.io/cluster":"events","strimzi.io/component-type":"kafka","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"events-node","strimzi.io/controller-role":"true","strimzi.io/kind":"Kafka","strimzi.io/name":"events-kafka","strimzi.io/pod-name":"events-node-0","strimzi.io/pool-name":"node"},"annotations":{"strimzi.io/kafka-version":"4.3.1"}},"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-events-node-0"}},{"name":"ballast-tmp","emptyDir":{"medium":"Memory","sizeLimit":"16Mi"}},{"name":"ballast-bin","emptyDir":{"medium":"Memory"}},{"name":"ballast-config","projected":{"sources":[{"configMap":{"name":"events-node-0"}},{"configMap":{"name":"events-node-0","items":[{"key":"ballast","path":".guard"}]}}]}},{"name":"ballast-certs","projected":{"sources":[{"secret":{"name":"events-node-0"}},{"secret":{"name":"events-node-0","items":[{"key":"keystore.pem","path":".guard"}]}}]}},{"name":"ballast-pod","downwardAPI":{"items":[{"path":"rack","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/rack'']"}},{"path":"node-addresses","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/node-addresses'']"}}]}}],"initContainers":[{"name":"kafka-init","image":"docker.io/ballast/cluster-operator:lab","command":["/ballast-start","install","/ballast-start"],"resources":{},"volumeMounts":[{"name":"ballast-bin","mountPath":"/opt/ballast/bin"}],"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"containers":[{"name":"kafka","image":"docker.io/apache/kafka:4.3.1","command":["/opt/ballast/bin/ballast-start","run"],"ports":[{"name":"tcp-ctrlplane","containerPort":9090,"protocol":"TCP"},{"name":"tcp-replication","containerPort":9091,"protocol":"TCP"},{"name":"tcp-clients","containerPort":9092,"protocol":"TCP"}],"resources":{},"volumeMounts":[{"name":"data","mountPath":"/var/lib/kafka/data"},{"name":"ballast-tmp","mountPath":"/tmp"},{"name":"ballast-bin","readOnly":true,"mountPath":"/opt/ballast/bin"},{"name":"ballast-config","readOnly":true,"mountPath":"/opt/kafka/custom-config"},{"name":"ballast-certs","readOnly":true,"mountPath":"/opt/ballast/certs"},{"name":"ballast-pod","readOnly":true,"mountPath":"/opt/ballast/pod"}],"livenessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":10,"failureThreshold":6},"readinessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":1,"failureThreshold":3},"startupProbe":{"exec":{"command":["/opt/ballast/bin/ballast-start","await-port","9091"]},"timeoutSeconds":30,"periodSeconds":1,"failureThreshold":2147483647},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"terminationGracePeriodSeconds":30,"serviceAccountName":"events-kafka","automountServiceAccountToken":false,"securityContext":{"runAsUser":1001,"runAsGroup":0,"runAsNonRoot":true,"fsGroup":0,"fsGroupChangePolicy":"OnRootMismatch","seccompProfile":{"type":"RuntimeDefault"}},"hostname":"events-node-0","subdomain":"events-kafka-brokers","enableServiceLinks":false},"status":{}},"plan":{"nodeId":0,"settings":{"advertised.listeners":"CONTROLPLANE-9090://events-node-0.events-kafka-brokers.chaos.svc:9090,REPLICATION-9091://events-node-0.events-kafka-brokers.chaos.svc:9091,PLAIN-9092://events-node-0.events-kafka-brokers.chaos.svc:9092","controller.listener.names":"CONTROLPLANE-9090","controller.quorum.voters":"0@events-node-0.events-kafka-brokers.chaos.svc:9090,1@events-node-1.events-kafka-brokers.chaos.svc:9090,2@events-node-2.events-kafka-brokers.chaos.svc:9090","inter.broker.listener.name":"REPLICATION-9091","listener.name.controlplane-9090.ssl.client.auth":"required","listener.name.controlplane-9090.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.controlplane-9090.ssl.keystore.type":"PEM","listener.name.controlplane-9090.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.controlplane-9090.ssl.truststore.type":"PEM","listener.name.replication-9091.ssl.client.auth":"required","listener.name.replication-9091.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.replication-9091.ssl.keystore.type":"PEM","listener.name.replication-9091.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.replication-9091.ssl.truststore.type":"PEM","listener.security.protocol.map":"CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,PLAIN-9092:PLAINTEXT","listeners":"CONTROLPLANE-9090://:9090,REPLICATION-9091://:9091,PLAIN-9092://:9092","log.dirs":"/var/lib/kafka/data/kafka-log0","metadata.log.dir":"/var/lib/kafka/data/kafka-log0","node.id":"0","process.roles":"broker,controller","ssl.allow.dn.changes":"true","ssl.allow.san.changes":"true"},"config":{"log.cleaner.dedupe.buffer.size":"8388608","log.retention.ms":"172800000","min.insync.replicas":"2"},"logDirs":["/var/lib/kafka/data/kafka-log0"],"jvm":["-XX:+AlwaysActAsServerClassMachine","-XX:MaxGCPauseMillis=20","-XX:InitiatingHeapOccupancyPercent=35","-XX:+ExplicitGCInvokesConcurrent","-Xms128m","-Xmx256m","-Djava.awt.headless=true","-XX:+ExitOnOutOfMemoryError","-Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties"]}}'
    server.config: |
      node.id=0
      process.roles=broker,controller
      controller.listener.names=CONTROLPLANE-9090
      controller.quorum.voters=0@events-node-0.events-kafka-brokers.chaos.svc:9090,1@events-node-1.events-kafka-brokers.chaos.svc:9090,2@events-node-2.events-kafka-brokers.chaos.svc:9090
      log.dirs=/var/lib/kafka/data/kafka-log0
      metadata.log.dir=/var/lib/kafka/data/kafka-log0
      listeners=CONTROLPLANE-9090://0.0.0.0:9090,REPLICATION-9091://0.0.0.0:9091,PLAIN-9092://0.0.0.0:9092
      advertised.listeners=CONTROLPLANE-9090://events-node-0.events-kafka-brokers.chaos.svc:9090,REPLICATION-9091://events-node-0.events-kafka-brokers.chaos.svc:9091,PLAIN-9092://events-node-0.events-kafka-brokers.chaos.svc:9092
      listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,PLAIN-9092:PLAINTEXT
      inter.broker.listener.name=REPLICATION-9091
      listener.name.controlplane-9090.ssl.client.auth=required
      listener.name.replication-9091.ssl.client.auth=required
      ssl.endpoint.identification.algorithm=HTTPS
      ssl.keystore.type=PEM
      ssl.keystore.location=/tmp/keys.pem
      ssl.truststore.type=PEM
      ssl.truststore.location=/ca/ca.crt
      min.insync.replicas=2
      log.retention.ms=86400000
      log.cleaner.dedupe.buffer.size=8388608
    used-volumes.json: '{"/var/lib/kafka/data/kafka-log0":"6469aeba-e5ca-4809-866d-f8333a509991"}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 37d7cb1f89404e26
      ballast.io/last-good-revision: strimzi-20c2eca34740903a
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: node
    name: events-node-0
kind: List
