--- # pod events-broker-0
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-d9e67dad2ed4837c
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    statefulset.kubernetes.io/pod-name: events-broker-0
    strimzi.io/broker-role: "true"
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/controller: strimzipodset
    strimzi.io/controller-name: events-broker
    strimzi.io/controller-role: "false"
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pod-name: events-broker-0
    strimzi.io/pool-name: broker
  name: events-broker-0
  namespace: shop
spec:
  automountServiceAccountToken: false
  containers:
  - args:
    - v1-d9e67dad2ed4837c
    command:
    - /opt/ballast/bin/ballast-start
    - run
    image: apache/kafka:3.9.2
    livenessProbe:
      failureThreshold: 6
      periodSeconds: 10
      tcpSocket:
        port: 9091
      timeoutSeconds: 5
    name: kafka
    ports:
    - containerPort: 9091
      name: tcp-replication
      protocol: TCP
    - containerPort: 9092
      name: tcp-clients
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      periodSeconds: 2
      tcpSocket:
        port: 9091
      timeoutSeconds: 5
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    startupProbe:
      failureThreshold: 2147483647
      periodSeconds: 1
      tcpSocket:
        port: 9091
      timeoutSeconds: 5
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/kafka/data
      name: data
    - mountPath: /tmp
      name: ballast-tmp
    - mountPath: /opt/ballast/bin
      name: ballast-bin
      readOnly: true
    - mountPath: /opt/kafka/custom-config
      name: ballast-config
      readOnly: true
    - mountPath: /opt/ballast/certs
      name: ballast-certs
      readOnly: true
    - mountPath: /opt/ballast/pod
      name: ballast-pod
      readOnly: true
  enableServiceLinks: false
  hostname: events-broker-0
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    image: helper:1
    name: kafka-init
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /opt/ballast/bin
      name: ballast-bin
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccountName: events-kafka
  subdomain: events-kafka-brokers
  terminationGracePeriodSeconds: 30
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-events-broker-0
  - emptyDir:
      medium: Memory
      sizeLimit: 16Mi
    name: ballast-tmp
  - emptyDir:
      medium: Memory
    name: ballast-bin
  - configMap:
      name: events-broker-0
    name: ballast-config
  - name: ballast-certs
    secret:
      secretName: events-broker-0
  - downwardAPI:
      items:
      - fieldRef:
          fieldPath: metadata.annotations['ballast.io/rack']
        path: rack
      - fieldRef:
          fieldPath: metadata.annotations['ballast.io/node-addresses']
        path: node-addresses
    name: ballast-pod
status: {}
--- # java
arguments:
- -Xms128m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j.configuration=file:/tmp/log4j.properties
files:
  log4j.properties: |
    kafka.root.logger.level=INFO
    log4j.appender.CONSOLE=org.apache.log4j.ConsoleAppender
    log4j.appender.CONSOLE.layout=org.apache.log4j.PatternLayout
    log4j.appender.CONSOLE.layout.ConversionPattern=%d{ISO8601} %p [%t] %c: %m%n
    log4j.rootLogger=${kafka.root.logger.level}, CONSOLE
rack: ""
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=INFO
metadata.version: ""
server.config: |
  advertised.listeners=REPLICATION-9091://events-broker-0.events-kafka-brokers.shop.svc:9091,PLAIN-9092://events-broker-0.events-kafka-brokers.shop.svc:9092
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-controller-1.events-kafka-brokers.shop.svc:9090
  default.replication.factor=2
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
  log.dirs=/var/lib/kafka/data/kafka-log0
  log.retention.hours=24
  metadata.log.dir=/var/lib/kafka/data/kafka-log0
  node.id=0
  process.roles=broker
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
--- # claims
- metadata:
    annotations:
      argocd.argoproj.io/compare-options: IgnoreExtraneous
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
      ballast.io/cluster-id: cluster-id
      ballast.io/kafka-version: 3.9.2
      ballast.io/metadata: KRaft
      kustomize.toolkit.fluxcd.io/prune: disabled
      strimzi.io/delete-claim: "false"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
    name: data-events-broker-0
    namespace: shop
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
  status: {}
--- # names in the certificate
- events-broker-0.events-kafka-brokers.shop.svc
- events-broker-0.events-kafka-brokers.shop.svc.example.test
- events-kafka-bootstrap
- events-kafka-bootstrap.shop
- events-kafka-bootstrap.shop.svc
- events-kafka-bootstrap.shop.svc.example.test
- events-kafka-brokers
- events-kafka-brokers.shop
- events-kafka-brokers.shop.svc
- events-kafka-brokers.shop.svc.example.test
--- # pod events-controller-1
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-089c38ebdac1b732
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    statefulset.kubernetes.io/pod-name: events-controller-1
    strimzi.io/broker-role: "false"
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/controller: strimzipodset
    strimzi.io/controller-name: events-controller
    strimzi.io/controller-role: "true"
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pod-name: events-controller-1
    strimzi.io/pool-name: controller
  name: events-controller-1
  namespace: shop
spec:
  automountServiceAccountToken: false
  containers:
  - args:
    - v1-089c38ebdac1b732
    command:
    - /opt/ballast/bin/ballast-start
    - run
    image: apache/kafka:3.9.2
    livenessProbe:
      failureThreshold: 6
      periodSeconds: 10
      tcpSocket:
        port: 9090
      timeoutSeconds: 5
    name: kafka
    ports:
    - containerPort: 9090
      name: tcp-ctrlplane
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      periodSeconds: 2
      tcpSocket:
        port: 9090
      timeoutSeconds: 5
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    startupProbe:
      failureThreshold: 2147483647
      periodSeconds: 1
      tcpSocket:
        port: 9090
      timeoutSeconds: 5
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/kafka/data
      name: data
    - mountPath: /tmp
      name: ballast-tmp
    - mountPath: /opt/ballast/bin
      name: ballast-bin
      readOnly: true
    - mountPath: /opt/kafka/custom-config
      name: ballast-config
      readOnly: true
    - mountPath: /opt/ballast/certs
      name: ballast-certs
      readOnly: true
    - mountPath: /opt/ballast/pod
      name: ballast-pod
      readOnly: true
  enableServiceLinks: false
  hostname: events-controller-1
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    image: helper:1
    name: kafka-init
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /opt/ballast/bin
      name: ballast-bin
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccountName: events-kafka
  subdomain: events-kafka-brokers
  terminationGracePeriodSeconds: 30
  volumes:
  - emptyDir: {}
    name: data
  - emptyDir:
      medium: Memory
      sizeLimit: 16Mi
    name: ballast-tmp
  - emptyDir:
      medium: Memory
    name: ballast-bin
  - configMap:
      name: events-controller-1
    name: ballast-config
  - name: ballast-certs
    secret:
      secretName: events-controller-1
  - downwardAPI:
      items:
      - fieldRef:
          fieldPath: metadata.annotations['ballast.io/rack']
        path: rack
      - fieldRef:
          fieldPath: metadata.annotations['ballast.io/node-addresses']
        path: node-addresses
    name: ballast-pod
status: {}
--- # java
arguments:
- -Xms128m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j.configuration=file:/tmp/log4j.properties
files:
  log4j.properties: |
    kafka.root.logger.level=INFO
    log4j.appender.CONSOLE=org.apache.log4j.ConsoleAppender
    log4j.appender.CONSOLE.layout=org.apache.log4j.PatternLayout
    log4j.appender.CONSOLE.layout.ConversionPattern=%d{ISO8601} %p [%t] %c: %m%n
    log4j.rootLogger=${kafka.root.logger.level}, CONSOLE
rack: ""
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=INFO
metadata.version: ""
server.config: |
  advertised.listeners=CONTROLPLANE-9090://events-controller-1.events-kafka-brokers.shop.svc:9090
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-controller-1.events-kafka-brokers.shop.svc:9090
  default.replication.factor=2
  listener.name.controlplane-9090.ssl.client.auth=required
  listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.controlplane-9090.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.controlplane-9090.ssl.truststore.type=PEM
  listener.security.protocol.map=CONTROLPLANE-9090:SSL
  listeners=CONTROLPLANE-9090://:9090
  log.dirs=/var/lib/kafka/data/kafka-log1
  metadata.log.dir=/var/lib/kafka/data/kafka-log1
  node.id=1
  process.roles=controller
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
--- # claims
null
--- # names in the certificate
- events-controller-1.events-kafka-brokers.shop.svc
- events-controller-1.events-kafka-brokers.shop.svc.example.test
- events-kafka-bootstrap
- events-kafka-bootstrap.shop
- events-kafka-bootstrap.shop.svc
- events-kafka-bootstrap.shop.svc.example.test
- events-kafka-brokers
- events-kafka-brokers.shop
- events-kafka-brokers.shop.svc
- events-kafka-brokers.shop.svc.example.test
--- # pod set
metadata:
  annotations:
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: KRaft
    strimzi.io/kafka-version: 3.9.2
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: broker
  name: events-broker
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  pods: []
  selector:
    matchLabels:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
--- # pod set
metadata:
  annotations:
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: KRaft
    strimzi.io/kafka-version: 3.9.2
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: controller
  name: events-controller
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  pods: []
  selector:
    matchLabels:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: controller
--- # bootstrap of plain
- host: events-kafka-bootstrap.shop.svc
  port: 9092
--- # services
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/discovery: "true"
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-kafka-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-replication
      port: 9091
      protocol: TCP
      targetPort: 9091
    - name: tcp-clients
      port: 9092
      protocol: TCP
      targetPort: 9092
    selector:
      strimzi.io/broker-role: "true"
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-kafka-brokers
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    clusterIP: None
    ports:
    - name: tcp-ctrlplane
      port: 9090
      protocol: TCP
      targetPort: 9090
    - name: tcp-replication
      port: 9091
      protocol: TCP
      targetPort: 9091
    - name: tcp-clients
      port: 9092
      protocol: TCP
      targetPort: 9092
    publishNotReadyAddresses: true
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
--- # ingresses
null
--- # network policy
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
  name: events-network-policy-kafka
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          strimzi.io/cluster: events
          strimzi.io/kind: Kafka
          strimzi.io/name: events-kafka
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ballast-system
      podSelector:
        matchLabels:
          app.kubernetes.io/name: ballast
    ports:
    - port: 9090
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          strimzi.io/cluster: events
          strimzi.io/kind: Kafka
          strimzi.io/name: events-kafka
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ballast-system
      podSelector:
        matchLabels:
          app.kubernetes.io/name: ballast
    ports:
    - port: 9091
      protocol: TCP
  - ports:
    - port: 9092
      protocol: TCP
  podSelector:
    matchLabels:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
  policyTypes:
  - Ingress
--- # budgets
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-kafka
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    minAvailable: 1
    selector:
      matchLabels:
        strimzi.io/cluster: events
        strimzi.io/kind: Kafka
        strimzi.io/name: events-kafka
    unhealthyPodEvictionPolicy: AlwaysAllow
  status:
    currentHealthy: 0
    desiredHealthy: 0
    disruptionsAllowed: 0
    expectedPods: 0
--- # service account
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
  name: events-kafka
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
