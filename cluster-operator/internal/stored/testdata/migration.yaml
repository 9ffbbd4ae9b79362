apiVersion: v1
items:
- apiVersion: v1
  data:
    cluster.id: YWdrraVQR92wRlFzNIKgXA
    log4j2.properties: |
      appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
      appender.console.layout.type=PatternLayout
      appender.console.name=STDOUT
      appender.console.type=Console
      rootLogger.appenderRef.console.ref=STDOUT
      rootLogger.level=INFO
    metadata.version: ""
    revision-v1-a9c3072be6a0caf6.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"classic-controller-3","namespace":"chaos","labels":{"app.kubernetes.io/instance":"classic","app.kubernetes.io/managed-by":"ballast","app.kubernetes.io/name":"kafka","app.kubernetes.io/part-of":"strimzi-classic","statefulset.kubernetes.io/pod-name":"classic-controller-3","strimzi.io/broker-role":"false","strimzi.io/cluster":"classic","strimzi.io/component-type":"kafka","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"classic-controller","strimzi.io/controller-role":"true","strimzi.io/kind":"Kafka","strimzi.io/name":"classic-kafka","strimzi.io/pod-name":"classic-controller-3","strimzi.io/pool-name":"controller"}},"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-classic-controller-3"}},{"name":"ballast-tmp","emptyDir":{"medium":"Memory","sizeLimit":"16Mi"}},{"name":"ballast-bin","emptyDir":{"medium":"Memory"}},{"name":"ballast-config","configMap":{"name":"classic-controller-3"}},{"name":"ballast-certs","secret":{"secretName":"classic-controller-3"}},{"name":"ballast-pod","downwardAPI":{"items":[{"path":"rack","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/rack'']"}},{"path":"node-addresses","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/node-addresses'']"}}]}}],"initContainers":[{"name":"kafka-init","image":"docker.io/ballast/cluster-operator:lab","command":["/ballast-start","install","/ballast-start"],"resources":{},"volumeMounts":[{"name":"ballast-bin","mountPath":"/opt/ballast/bin"}],"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"containers":[{"name":"kafka","image":"docker.io/apache/kafka:3.9.2","command":["/opt/ballast/bin/ballast-start","run"],"ports":[{"name":"tcp-ctrlplane","containerPort":9090,"protocol":"TCP"}],"resources":{},"volumeMounts":[{"name":"data","mountPath":"/var/lib/kafka/data"},{"name":"ballast-tmp","mountPath":"/tmp"},{"name":"ballast-bin","readOnly":true,"mountPath":"/opt/ballast/bin"},{"name":"ballast-config","readOnly":true,"mountPath":"/opt/kafka/custom-config"},{"name":"ballast-certs","readOnly":true,"mountPath":"/opt/ballast/certs"},{"name":"ballast-pod","readOnly":true,"mountPath":"/opt/ballast/pod"}],"livenessProbe":{"tcpSocket":{"port":9090},"timeoutSeconds":5,"periodSeconds":10,"failureThreshold":6},"readinessProbe":{"tcpSocket":{"port":9090},"timeoutSeconds":5,"periodSeconds":2,"failureThreshold":3},"startupProbe":{"exec":{"command":["/opt/ballast/bin/ballast-start","await-port","9090"]},"timeoutSeconds":30,"periodSeconds":1,"failureThreshold":2147483647},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"terminationGracePeriodSeconds":30,"serviceAccountName":"classic-kafka","automountServiceAccountToken":false,"securityContext":{"runAsUser":1000,"runAsGroup":1000,"runAsNonRoot":true,"fsGroup":1000,"fsGroupChangePolicy":"OnRootMismatch","seccompProfile":{"type":"RuntimeDefault"}},"hostname":"classic-controller-3","subdomain":"classic-kafka-brokers","enableServiceLinks":false,"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/cluster":"classic","strimzi.io/pool-name":"controller"}}}]},"status":{}},"plan":{"nodeId":3,"settings":{"advertised.listeners":"CONTROLPLANE-9090://classic-controller-3.classic-kafka-brokers.chaos.svc:9090","controller.listener.names":"CONTROLPLANE-9090","controller.quorum.voters":"3@classic-controller-3.classic-kafka-brokers.chaos.svc:9090,4@classic-controller-4.classic-kafka-brokers.chaos.svc:9090,5@classic-controller-5.classic-kafka-brokers.chaos.svc:9090","inter.broker.listener.name":"REPLICATION-9091","listener.name.controlplane-9090.ssl.client.auth":"required","listener.name.controlplane-9090.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.controlplane-9090.ssl.keystore.type":"PEM","listener.name.controlplane-9090.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.controlplane-9090.ssl.truststore.type":"PEM","listener.name.replication-9091.ssl.client.auth":"required","listener.name.replication-9091.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.replication-9091.ssl.keystore.type":"PEM","listener.name.replication-9091.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.replication-9091.ssl.truststore.type":"PEM","listener.security.protocol.map":"CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL","listeners":"CONTROLPLANE-9090://:9090","log.dirs":"/var/lib/kafka/data/kafka-log3","metadata.log.dir":"/var/lib/kafka/data/kafka-log3","node.id":"3","process.roles":"controller","ssl.allow.dn.changes":"true","ssl.allow.san.changes":"true","zookeeper.clientCnxnSocket":"org.apache.zookeeper.ClientCnxnSocketNetty","zookeeper.connect":"classic-zookeeper-client.chaos.svc:2181","zookeeper.metadata.migration.enable":"true","zookeeper.ssl.client.enable":"true","zookeeper.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","zookeeper.ssl.keystore.type":"PEM","zookeeper.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","zookeeper.ssl.truststore.type":"PEM"},"config":{"default.replication.factor":"3","min.insync.replicas":"2"},"logDirs":["/var/lib/kafka/data/kafka-log3"],"jvm":["-XX:+AlwaysActAsServerClassMachine","-XX:MaxGCPauseMillis=20","-XX:InitiatingHeapOccupancyPercent=35","-XX:+ExplicitGCInvokesConcurrent","-Xms128m","-Xmx256m","-Djava.awt.headless=true","-XX:+ExitOnOutOfMemoryError","-Dlog4j.configuration=file:/tmp/log4j.properties"],"files":{"log4j.properties":"kafka.root.logger.level=INFO\nlog4j.appender.CONSOLE=org.apache.log4j.ConsoleAppender\nlog4j.appender.CONSOLE.layout=org.apache.log4j.PatternLayout\nlog4j.appender.CONSOLE.layout.ConversionPattern=%d{ISO8601}
      %p [%t] %c: %m%n\nlog4j.rootLogger=${kafka.root.logger.level}, CONSOLE\n"}}}'
    server.config: |
      advertised.listeners=CONTROLPLANE-9090://classic-controller-3.classic-kafka-brokers.chaos.svc:9090
      controller.listener.names=CONTROLPLANE-9090
      controller.quorum.voters=3@classic-controller-3.classic-kafka-brokers.chaos.svc:9090,4@classic-controller-4.classic-kafka-brokers.chaos.svc:9090,5@classic-controller-5.classic-kafka-brokers.chaos.svc:9090
      default.replication.factor=3
      inter.broker.listener.name=REPLICATION-9091
      listener.name.controlplane-9090.ssl.client.auth=required
      listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.controlplane-9090.ssl.keystore.type=PEM
      listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      listener.name.controlplane-9090.ssl.truststore.type=PEM
      listener.name.replication-9091.ssl.client.auth=required
      listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.replication-9091.ssl.keystore.type=PEM
      listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      listener.name.replication-9091.ssl.truststore.type=PEM
      listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL
      listeners=CONTROLPLANE-9090://:9090
      log.dirs=/var/lib/kafka/data/kafka-log3
      metadata.log.dir=/var/lib/kafka/data/kafka-log3
      min.insync.replicas=2
      node.id=3
      process.roles=controller
      ssl.allow.dn.changes=true
      ssl.allow.san.changes=true
      zookeeper.clientCnxnSocket=org.apache.zookeeper.ClientCnxnSocketNetty
      zookeeper.connect=classic-zookeeper-client.chaos.svc:2181
      zookeeper.metadata.migration.enable=true
      zookeeper.ssl.client.enable=true
      zookeeper.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      zookeeper.ssl.keystore.type=PEM
      zookeeper.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      zookeeper.ssl.truststore.type=PEM
    used-volumes.json: '{"/var/lib/kafka/data/kafka-log3":"a106c3d6-05b6-4d0f-8e27-6ab3dcbd8be7"}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 9678724bbd7cc39f
      ballast.io/last-good-revision: v1-a9c3072be6a0caf6
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
      strimzi.io/pool-name: controller
    name: classic-controller-3
- apiVersion: v1
  data:
    cluster.id: YWdrraVQR92wRlFzNIKgXA
    log4j2.properties: |
      appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
      appender.console.layout.type=PatternLayout
      appender.console.name=STDOUT
      appender.console.type=Console
      rootLogger.appenderRef.console.ref=STDOUT
      rootLogger.level=INFO
    metadata.version: ""
    revision-v1-4f27d7f7baf5d3b9.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"classic-kafka-0","namespace":"chaos","labels":{"app.kubernetes.io/instance":"classic","app.kubernetes.io/managed-by":"ballast","app.kubernetes.io/name":"kafka","app.kubernetes.io/part-of":"strimzi-classic","statefulset.kubernetes.io/pod-name":"classic-kafka-0","strimzi.io/broker-role":"true","strimzi.io/cluster":"classic","strimzi.io/component-type":"kafka","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"classic-kafka","strimzi.io/controller-role":"false","strimzi.io/kind":"Kafka","strimzi.io/name":"classic-kafka","strimzi.io/pod-name":"classic-kafka-0","strimzi.io/pool-name":"kafka"}},"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-classic-kafka-0"}},{"name":"ballast-tmp","emptyDir":{"medium":"Memory","sizeLimit":"16Mi"}},{"name":"ballast-bin","emptyDir":{"medium":"Memory"}},{"name":"ballast-config","configMap":{"name":"classic-kafka-0"}},{"name":"ballast-certs","secret":{"secretName":"classic-kafka-0"}},{"name":"ballast-pod","downwardAPI":{"items":[{"path":"rack","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/rack'']"}},{"path":"node-addresses","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/node-addresses'']"}}]}}],"initContainers":[{"name":"kafka-init","image":"docker.io/ballast/cluster-operator:lab","command":["/ballast-start","install","/ballast-start"],"resources":{},"volumeMounts":[{"name":"ballast-bin","mountPath":"/opt/ballast/bin"}],"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"containers":[{"name":"kafka","image":"docker.io/apache/kafka:3.9.2","command":["/opt/ballast/bin/ballast-start","run"],"ports":[{"name":"tcp-replication","containerPort":9091,"protocol":"TCP"},{"name":"tcp-clients","containerPort":9092,"protocol":"TCP"}],"env":[{"name":"MARK","value":"1798616994805"}],"resources":{},"volumeMounts":[{"name":"data","mountPath":"/var/lib/kafka/data"},{"name":"ballast-tmp","mountPath":"/tmp"},{"name":"ballast-bin","readOnly":true,"mountPath":"/opt/ballast/bin"},{"name":"ballast-config","readOnly":true,"mountPath":"/opt/kafka/custom-config"},{"name":"ballast-certs","readOnly":true,"mountPath":"/opt/ballast/certs"},{"name":"ballast-pod","readOnly":true,"mountPath":"/opt/ballast/pod"}],"livenessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":10,"failureThreshold":6},"readinessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":2,"failureThreshold":3},"startupProbe":{"exec":{"command":["/opt/ballast/bin/ballast-start","await-port","9091"]},"timeoutSeconds":30,"periodSeconds":1,"failureThreshold":2147483647},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"terminationGracePeriodSeconds":30,"serviceAccountName":"classic-kafka","automountServiceAccountToken":false,"securityContext":{"runAsUser":1000,"runAsGroup":1000,"runAsNonRoot":true,"fsGroup":1000,"fsGroupChangePolicy":"OnRootMismatch","seccompProfile":{"type":"RuntimeDefault"}},"hostname":"classic-kafka-0","subdomain":"classic-kafka-brokers","enableServiceLinks":false,"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/name":"classic-kafka"}}}]},"status":{}},"plan":{"nodeId":0,"mode":"zookeeper-broker","settings":{"advertised.listeners":"REPLICATION-9091://classic-kafka-0.classic-kafka-brokers.chaos.svc:9091,PLAIN-9092://classic-kafka-0.classic-kafka-brokers.chaos.svc:9092","broker.id":"0","broker.id.generation.enable":"false","controller.listener.names":"MIGRATION-9090","controller.quorum.voters":"3@classic-controller-3.classic-kafka-brokers.chaos.svc:9090,4@classic-controller-4.classic-kafka-brokers.chaos.svc:9090,5@classic-controller-5.classic-kafka-brokers.chaos.svc:9090","inter.broker.listener.name":"REPLICATION-9091","listener.name.migration-9090.ssl.client.auth":"required","listener.name.migration-9090.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.migration-9090.ssl.keystore.type":"PEM","listener.name.migration-9090.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.migration-9090.ssl.truststore.type":"PEM","listener.name.replication-9091.ssl.client.auth":"required","listener.name.replication-9091.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.replication-9091.ssl.keystore.type":"PEM","listener.name.replication-9091.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.replication-9091.ssl.truststore.type":"PEM","listener.security.protocol.map":"REPLICATION-9091:SSL,PLAIN-9092:PLAINTEXT,MIGRATION-9090:SSL","listeners":"REPLICATION-9091://:9091,PLAIN-9092://:9092","log.dirs":"/var/lib/kafka/data/kafka-log0","metadata.log.dir":"/var/lib/kafka/data/kafka-log0","ssl.allow.dn.changes":"true","ssl.allow.san.changes":"true","zookeeper.clientCnxnSocket":"org.apache.zookeeper.ClientCnxnSocketNetty","zookeeper.connect":"classic-zookeeper-client.chaos.svc:2181","zookeeper.metadata.migration.enable":"true","zookeeper.ssl.client.enable":"true","zookeeper.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","zookeeper.ssl.keystore.type":"PEM","zookeeper.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","zookeeper.ssl.truststore.type":"PEM"},"config":{"default.replication.factor":"3","log.cleaner.dedupe.buffer.size":"8388608","min.insync.replicas":"2","offsets.topic.num.partitions":"1","offsets.topic.replication.factor":"3"},"logDirs":["/var/lib/kafka/data/kafka-log0"],"jvm":["-XX:+AlwaysActAsServerClassMachine","-XX:MaxGCPauseMillis=20","-XX:InitiatingHeapOccupancyPercent=35","-XX:+ExplicitGCInvokesConcurrent","-Xms128m","-Xmx256m","-Djava.awt.headless=true","-XX:+ExitOnOutOfMemoryError","-Dlog4j.configuration=file:/tmp/log4j.properties"],"files":{"log4j.properties":"kafka.root.logger.level=INFO\nlog4j.appender.CONSOLE=org.apache.log4j.ConsoleAppender\nlog4j.appender.CONSOLE.layout=org.apache.log4j.PatternLayout\nlog4j.appender.CONSOLE.layout.ConversionPattern=%d{ISO8601}
      %p [%t] %c: %m%n\nlog4j.rootLogger=${kafka.root.logger.level}, CONSOLE\n"}}}'
    revision-v1-c0cc8c32961d18dc.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"classic-kafka-0","namespace":"chaos","labels":{"app.kubernetes.io/instance":"classic","app.kubernetes.io/managed-by":"ballast","app.kubernetes.io/name":"kafka","app.kubernetes.io/part-of":"strimzi-classic","statefulset.kubernetes.io/pod-name":"classic-kafka-0","strimzi.io/broker-role":"true","strimzi.io/cluster":"classic","strimzi.io/component-type":"kafka","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"classic-kafka","strimzi.io/controller-role":"false","strimzi.io/kind":"Kafka","strimzi.io/name":"classic-kafka","strimzi.io/pod-name":"classic-kafka-0","strimzi.io/pool-name":"kafka"}},"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-classic-kafka-0"}},{"name":"ballast-tmp","emptyDir":{"medium":"Memory","sizeLimit":"16Mi"}},{"name":"ballast-bin","emptyDir":{"medium":"Memory"}},{"name":"ballast-config","configMap":{"name":"classic-kafka-0"}},{"name":"ballast-certs","secret":{"secretName":"classic-kafka-0"}},{"name":"ballast-pod","downwardAPI":{"items":[{"path":"rack","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/rack'']"}},{"path":"node-addresses","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/node-addresses'']"}}]}}],"initContainers":[{"name":"kafka-init","image":"docker.io/ballast/cluster-operator:lab","command":["/ballast-start","install","/ballast-start"],"resources":{},"volumeMounts":[{"name":"ballast-bin","mountPath":"/opt/ballast/bin"}],"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"containers":[{"name":"kafka","image":"docker.io/apache/kafka:3.9.2","command":["/opt/ballast/bin/ballast-start","run"],"ports":[{"name":"tcp-replication","containerPort":9091,"protocol":"TCP"},{"name":"tcp-clients","containerPort":9092,"protocol":"TCP"}],"env":[{"name":"MARK","value":"1798616994805"}],"resources":{},"volumeMounts":[{"name":"data","mountPath":"/var/lib/kafka/data"},{"name":"ballast-tmp","mountPath":"/tmp"},{"name":"ballast-bin","readOnly":true,"mountPath":"/opt/ballast/bin"},{"name":"ballast-config","readOnly":true,"mountPath":"/opt/kafka/custom-config"},{"name":"ballast-certs","readOnly":true,"mountPath":"/opt/ballast/certs"},{"name":"ballast-pod","readOnly":true,"mountPath":"/opt/ballast/pod"}],"livenessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":10,"failureThreshold":6},"readinessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":2,"failureThreshold":3},"startupProbe":{"exec":{"command":["/opt/ballast/bin/ballast-start","await-port","9091"]},"timeoutSeconds":30,"periodSeconds":1,"failureThreshold":2147483647},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"terminationGracePeriodSeconds":30,"serviceAccountName":"classic-kafka","automountServiceAccountToken":false,"securityContext":{"runAsUser":1000,"runAsGroup":1000,"runAsNonRoot":true,"fsGroup":1000,"fsGroupChangePolicy":"OnRootMismatch","seccompProfile":{"type":"RuntimeDefault"}},"hostname":"classic-kafka-0","subdomain":"classic-kafka-brokers","enableServiceLinks":false,"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/name":"classic-kafka"}}}]},"status":{}},"plan":{"nodeId":0,"settings":{"advertised.listeners":"REPLICATION-9091://classic-kafka-0.classic-kafka-brokers.chaos.svc:9091,PLAIN-9092://classic-kafka-0.classic-kafka-brokers.chaos.svc:9092","controller.listener.names":"CONTROLPLANE-9090","controller.quorum.voters":"3@classic-controller-3.classic-kafka-brokers.chaos.svc:9090,4@classic-controller-4.classic-kafka-brokers.chaos.svc:9090,5@classic-controller-5.classic-kafka-brokers.chaos.svc:9090","inter.broker.listener.name":"REPLICATION-9091","listener.name.controlplane-9090.ssl.client.auth":"required","listener.name.controlplane-9090.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.controlplane-9090.ssl.keystore.type":"PEM","listener.name.controlplane-9090.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.controlplane-9090.ssl.truststore.type":"PEM","listener.name.replication-9091.ssl.client.auth":"required","listener.name.replication-9091.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.replication-9091.ssl.keystore.type":"PEM","listener.name.replication-9091.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.replication-9091.ssl.truststore.type":"PEM","listener.security.protocol.map":"CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,PLAIN-9092:PLAINTEXT","listeners":"REPLICATION-9091://:9091,PLAIN-9092://:9092","log.dirs":"/var/lib/kafka/data/kafka-log0","metadata.log.dir":"/var/lib/kafka/data/kafka-log0","node.id":"0","process.roles":"broker","ssl.allow.dn.changes":"true","ssl.allow.san.changes":"true"},"config":{"default.replication.factor":"3","log.cleaner.dedupe.buffer.size":"8388608","min.insync.replicas":"2","offsets.topic.num.partitions":"1","offsets.topic.replication.factor":"3"},"logDirs":["/var/lib/kafka/data/kafka-log0"],"jvm":["-XX:+AlwaysActAsServerClassMachine","-XX:MaxGCPauseMillis=20","-XX:InitiatingHeapOccupancyPercent=35","-XX:+ExplicitGCInvokesConcurrent","-Xms128m","-Xmx256m","-Djava.awt.headless=true","-XX:+ExitOnOutOfMemoryError","-Dlog4j.configuration=file:/tmp/log4j.properties"],"files":{"log4j.properties":"kafka.root.logger.level=INFO\nlog4j.appender.CONSOLE=org.apache.log4j.ConsoleAppender\nlog4j.appender.CONSOLE.layout=org.apache.log4j.PatternLayout\nlog4j.appender.CONSOLE.layout.ConversionPattern=%d{ISO8601}
      %p [%t] %c: %m%n\nlog4j.rootLogger=${kafka.root.logger.level}, CONSOLE\n"}}}'
    server.config: |
      advertised.listeners=REPLICATION-9091://classic-kafka-0.classic-kafka-brokers.chaos.svc:9091,PLAIN-9092://classic-kafka-0.classic-kafka-brokers.chaos.svc:9092
      controller.listener.names=CONTROLPLANE-9090
      controller.quorum.voters=3@classic-controller-3.classic-kafka-brokers.chaos.svc:9090,4@classic-controller-4.classic-kafka-brokers.chaos.svc:9090,5@classic-controller-5.classic-kafka-brokers.chaos.svc:9090
      default.replication.factor=3
      inter.broker.listener.name=REPLICATION-9091
      listener.name.controlplane-9090.ssl.client.auth=required
      listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.controlplane-9090.ssl.keystore.type=PEM
      listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      listener.name.controlplane-9090.ssl.truststore.type=PEM
      listener.name.replication-9091.ssl.client.auth=required
      listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.replication-9091.ssl.keystore.type=PEM
      listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      listener.name.replication-9091.ssl.truststore.type=PEM
      listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,PLAIN-9092:PLAINTEXT
      listeners=REPLICATION-9091://:9091,PLAIN-9092://:9092
      log.cleaner.dedupe.buffer.size=8388608
      log.dirs=/var/lib/kafka/data/kafka-log0
      metadata.log.dir=/var/lib/kafka/data/kafka-log0
      min.insync.replicas=2
      node.id=0
      offsets.topic.num.partitions=1
      offsets.topic.replication.factor=3
      process.roles=broker
      ssl.allow.dn.changes=true
      ssl.allow.san.changes=true
    used-volumes.json: '{"/var/lib/kafka/data/kafka-log0":"2ce130b8-cd88-4433-bc4f-25cb1960708f"}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: fdfc49c5915423b5
      ballast.io/last-good-revision: v1-4f27d7f7baf5d3b9
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
      strimzi.io/pool-name: kafka
    name: classic-kafka-0
- apiVersion: v1
  data:
    accepted-spec.json: '{"kafka":{"kafka":{"version":"3.9.2","listeners":[{"name":"plain","port":9092,"type":"internal","tls":false}],"config":{"default.replication.factor":3,"log.cleaner.dedupe.buffer.size":8388608,"min.insync.replicas":2,"offsets.topic.num.partitions":1,"offsets.topic.replication.factor":3},"replicas":3,"storage":{"type":"persistent-claim","size":"1Gi"},"jvmOptions":{"-Xms":"128m","-Xmx":"256m"},"template":{"pod":{"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/name":"classic-kafka"}}}]}}},"zookeeper":{"replicas":3,"storage":{"type":"persistent-claim","size":"1Gi","deleteClaim":true},"jvmOptions":{"-Xms":"64m","-Xmx":"128m"},"template":{"pod":{"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/name":"classic-zookeeper"}}}]}}}},"phase":"ZooKeeper","version":"3.9.2","pools":[{"name":"controller","labels":{"strimzi.io/cluster":"classic"},"spec":{"replicas":3,"roles":["controller"],"storage":{"type":"persistent-claim","size":"1Gi","deleteClaim":true},"template":{"pod":{"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/cluster":"classic","strimzi.io/pool-name":"controller"}}}]}}}},{"name":"kafka","labels":{"strimzi.io/cluster":"classic"},"spec":{"replicas":3,"roles":["broker"],"storage":{"type":"persistent-claim","size":"1Gi"},"template":{"kafkaContainer":{"env":[{"name":"MARK","value":"1798616994805"}]}}}}]}'
    identity.json: '{"format":3,"clusterId":"YWdrraVQR92wRlFzNIKgXA","phase":"KRaftDualWriting/Switching","established":true,"kafkaVersion":"3.9.2","pools":[{"name":"controller","labels":{"strimzi.io/cluster":"classic"},"spec":{"replicas":3,"roles":["controller"],"storage":{"type":"persistent-claim","size":"1Gi","deleteClaim":true},"template":{"pod":{"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/cluster":"classic","strimzi.io/pool-name":"controller"}}}]}}},"ids":[3,4,5]},{"name":"kafka","labels":{"strimzi.io/cluster":"classic"},"spec":{"replicas":3,"roles":["broker"],"storage":{"type":"persistent-claim","size":"1Gi"},"template":{"kafkaContainer":{"env":[{"name":"MARK","value":"1798616994805"}]}}},"ids":[0,1,2]},{"name":"zookeeper","spec":{"replicas":3,"roles":["zookeeper"],"storage":{"type":"persistent-claim","size":"1Gi","deleteClaim":true},"resources":{},"jvmOptions":{"-Xms":"64m","-Xmx":"128m"},"template":{"pod":{"topologySpreadConstraints":[{"maxSkew":1,"topologyKey":"kubernetes.io/hostname","whenUnsatisfiable":"DoNotSchedule","labelSelector":{"matchLabels":{"strimzi.io/name":"classic-zookeeper"}}}]},"podSet":{},"persistentVolumeClaim":{},"kafkaContainer":{},"initContainer":{}}},"ids":[0,1,2]}]}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: faaa16018f853df3
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
    name: classic-kafka-identity
kind: List
