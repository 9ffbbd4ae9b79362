--- # pod classic-kafka-0
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-3f31f924bcd6b890
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-classic
    statefulset.kubernetes.io/pod-name: classic-kafka-0
    strimzi.io/broker-role: "true"
    strimzi.io/cluster: classic
    strimzi.io/component-type: kafka
    strimzi.io/controller: strimzipodset
    strimzi.io/controller-name: classic-kafka
    strimzi.io/controller-role: "false"
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-kafka
    strimzi.io/pod-name: classic-kafka-0
    strimzi.io/pool-name: kafka
  name: classic-kafka-0
  namespace: shop
spec:
  automountServiceAccountToken: false
  containers:
  - args:
    - v1-3f31f924bcd6b890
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
  hostname: classic-kafka-0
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
  priorityClassName: only-for-brokers
  securityContext:
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    runAsGroup: 1000
    runAsNonRoot: true
    runAsUser: 1000
    seccompProfile:
      type: RuntimeDefault
  serviceAccountName: classic-kafka
  subdomain: classic-kafka-brokers
  terminationGracePeriodSeconds: 30
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-classic-kafka-0
  - emptyDir:
      medium: Memory
      sizeLimit: 16Mi
    name: ballast-tmp
  - emptyDir:
      medium: Memory
    name: ballast-bin
  - configMap:
      name: classic-kafka-0
    name: ballast-config
  - name: ballast-certs
    secret:
      secretName: classic-kafka-0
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
- -Xmx2g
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
  advertised.listeners=REPLICATION-9091://classic-kafka-0.classic-kafka-brokers.shop.svc:9091,PLAIN-9092://classic-kafka-0.classic-kafka-brokers.shop.svc:9092
  authorizer.class.name=kafka.security.authorizer.AclAuthorizer
  broker.id=0
  broker.id.generation.enable=false
  inter.broker.listener.name=REPLICATION-9091
  inter.broker.protocol.version=3.9
  listener.name.replication-9091.ssl.client.auth=required
  listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.replication-9091.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.replication-9091.ssl.truststore.type=PEM
  listener.security.protocol.map=REPLICATION-9091:SSL,PLAIN-9092:PLAINTEXT
  listeners=REPLICATION-9091://:9091,PLAIN-9092://:9092
  log.dirs=/var/lib/kafka/data/kafka-log0
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
  super.users=User:CN=classic-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi
  zookeeper.clientCnxnSocket=org.apache.zookeeper.ClientCnxnSocketNetty
  zookeeper.connect=classic-zookeeper-client.shop.svc:2181
  zookeeper.ssl.client.enable=true
  zookeeper.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  zookeeper.ssl.keystore.type=PEM
  zookeeper.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  zookeeper.ssl.truststore.type=PEM
--- # claims
- metadata:
    annotations:
      argocd.argoproj.io/compare-options: IgnoreExtraneous
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
      ballast.io/cluster-id: cluster-id
      ballast.io/kafka-version: 3.9.2
      ballast.io/metadata: ZooKeeper
      kustomize.toolkit.fluxcd.io/prune: disabled
      strimzi.io/delete-claim: "false"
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
    name: data-classic-kafka-0
    namespace: shop
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 2Gi
  status: {}
--- # names in the certificate
- classic-kafka-0.classic-kafka-brokers.shop.svc
- classic-kafka-0.classic-kafka-brokers.shop.svc.example.test
- classic-kafka-bootstrap
- classic-kafka-bootstrap.shop
- classic-kafka-bootstrap.shop.svc
- classic-kafka-bootstrap.shop.svc.example.test
- classic-kafka-brokers
- classic-kafka-brokers.shop
- classic-kafka-brokers.shop.svc
- classic-kafka-brokers.shop.svc.example.test
--- # pod classic-zookeeper-0
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-c4386f9047b52b28
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: zookeeper
    app.kubernetes.io/part-of: strimzi-classic
    statefulset.kubernetes.io/pod-name: classic-zookeeper-0
    strimzi.io/broker-role: "false"
    strimzi.io/cluster: classic
    strimzi.io/component-type: zookeeper
    strimzi.io/controller: strimzipodset
    strimzi.io/controller-name: classic-zookeeper
    strimzi.io/controller-role: "false"
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-zookeeper
    strimzi.io/pod-name: classic-zookeeper-0
    strimzi.io/pool-name: zookeeper
  name: classic-zookeeper-0
  namespace: shop
spec:
  automountServiceAccountToken: false
  containers:
  - args:
    - v1-c4386f9047b52b28
    command:
    - /opt/ballast/bin/ballast-start
    - run
    env:
    - name: TZ
      value: UTC
    image: example.test/kafka:3.9.2
    livenessProbe:
      failureThreshold: 6
      periodSeconds: 20
      tcpSocket:
        port: 2181
      timeoutSeconds: 5
    name: zookeeper
    ports:
    - containerPort: 2181
      name: tcp-clients
      protocol: TCP
    - containerPort: 2888
      name: tcp-clustering
      protocol: TCP
    - containerPort: 3888
      name: tcp-election
      protocol: TCP
    - containerPort: 9404
      name: tcp-prometheus
      protocol: TCP
    readinessProbe:
      failureThreshold: 3
      periodSeconds: 5
      tcpSocket:
        port: 2181
      timeoutSeconds: 5
    resources:
      limits:
        memory: 1Gi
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
        port: 2181
      timeoutSeconds: 5
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/zookeeper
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
  hostname: classic-zookeeper-0
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    - /jmx_prometheus_javaagent.jar
    image: helper:1
    name: kafka-init
    resources:
      limits:
        cpu: 100m
        memory: 64Mi
      requests:
        cpu: 100m
        memory: 64Mi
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
  serviceAccountName: classic-zookeeper
  subdomain: classic-zookeeper-nodes
  terminationGracePeriodSeconds: 10
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-classic-zookeeper-0
  - emptyDir:
      medium: Memory
      sizeLimit: 16Mi
    name: ballast-tmp
  - emptyDir:
      medium: Memory
    name: ballast-bin
  - configMap:
      name: classic-zookeeper-0
    name: ballast-config
  - name: ballast-certs
    secret:
      secretName: classic-zookeeper-0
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
- -Xmx256m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j.configuration=file:/tmp/log4j.properties
- -javaagent:/opt/ballast/bin/jmx_prometheus_javaagent.jar=9404:/tmp/metrics-config.yaml
files:
  log4j.properties: |
    log4j.appender.CONSOLE=org.apache.log4j.ConsoleAppender
    log4j.appender.CONSOLE.layout=org.apache.log4j.PatternLayout
    log4j.appender.CONSOLE.layout.ConversionPattern=%d{ISO8601} %p [%t] %c: %m%n
    log4j.logger.org.apache.zookeeper.server.NettyServerCnxn=WARN
    log4j.logger.org.apache.zookeeper.server.NettyServerCnxnFactory=FATAL
    log4j.logger.org.apache.zookeeper.server.auth.X509AuthenticationProvider=WARN
    log4j.rootLogger=${zookeeper.root.logger}, CONSOLE
    zookeeper.root.logger=WARN
  metrics-config.yaml: |
    {}
rack: ""
--- # configuration
server.config: |
  4lw.commands.whitelist=conf,mntr,ruok,srvr
  X509AuthenticationProvider.superUser=CN=cluster-operator,O=io.strimzi
  admin.enableServer=false
  autopurge.purgeInterval=1
  dataDir=/var/lib/zookeeper/data
  electionPortBindRetry=0
  fastleader.maxNotificationInterval=2000
  initLimit=5
  quorumListenOnAllIPs=true
  reconfigEnabled=true
  secureClientPort=2181
  serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory
  ssl.clientAuth=need
  ssl.hostnameVerification=false
  ssl.keyStore.location=/opt/ballast/certs/keystore.pem
  ssl.keyStore.type=PEM
  ssl.quorum.clientAuth=need
  ssl.quorum.hostnameVerification=false
  ssl.quorum.keyStore.location=/opt/ballast/certs/keystore.pem
  ssl.quorum.keyStore.type=PEM
  ssl.quorum.trustStore.location=/opt/ballast/certs/cluster-ca.crt
  ssl.quorum.trustStore.type=PEM
  ssl.trustStore.location=/opt/ballast/certs/cluster-ca.crt
  ssl.trustStore.type=PEM
  sslQuorum=true
  standaloneEnabled=false
  syncLimit=4
  tickTime=2000
zookeeper.members: |
  server.1=classic-zookeeper-0.classic-zookeeper-nodes.shop.svc:2888:3888:participant
--- # claims
- metadata:
    annotations:
      argocd.argoproj.io/compare-options: IgnoreExtraneous
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
      ballast.io/cluster-id: cluster-id
      ballast.io/kafka-version: 3.9.2
      ballast.io/metadata: ZooKeeper
      kustomize.toolkit.fluxcd.io/prune: disabled
      strimzi.io/delete-claim: "false"
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: zookeeper
      app.kubernetes.io/part-of: strimzi-classic
      part: claim
      strimzi.io/cluster: classic
      strimzi.io/component-type: zookeeper
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
      strimzi.io/pool-name: zookeeper
    name: data-classic-zookeeper-0
    namespace: shop
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: fast
  status: {}
--- # names in the certificate
- classic-zookeeper-0.classic-zookeeper-nodes.shop.svc
- classic-zookeeper-0.classic-zookeeper-nodes.shop.svc.example.test
- classic-zookeeper-client
- classic-zookeeper-client.shop
- classic-zookeeper-client.shop.svc
- classic-zookeeper-client.shop.svc.example.test
--- # pod set
metadata:
  annotations:
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: ZooKeeper
    strimzi.io/kafka-version: 3.9.2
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
  name: classic-kafka
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: classic
    uid: uid
spec:
  pods: []
  selector:
    matchLabels:
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
      strimzi.io/pool-name: kafka
--- # pod set
metadata:
  annotations:
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: ZooKeeper
    strimzi.io/kafka-version: 3.9.2
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: zookeeper
    app.kubernetes.io/part-of: strimzi-classic
    part: set
    strimzi.io/cluster: classic
    strimzi.io/component-type: zookeeper
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-zookeeper
    strimzi.io/pool-name: zookeeper
  name: classic-zookeeper
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: classic
    uid: uid
spec:
  pods: []
  selector:
    matchLabels:
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
--- # bootstrap of plain
- host: classic-kafka-bootstrap.shop.svc
  port: 9092
--- # services
- metadata:
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: kafka
      strimzi.io/discovery: "true"
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
    name: classic-kafka-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: classic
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
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
    name: classic-kafka-brokers
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: classic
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
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: zookeeper
      app.kubernetes.io/part-of: strimzi-classic
      part: client
      strimzi.io/cluster: classic
      strimzi.io/component-type: zookeeper
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
    name: classic-zookeeper-client
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: classic
      uid: uid
  spec:
    ports:
    - name: tcp-clients
      port: 2181
      protocol: TCP
      targetPort: 2181
    selector:
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: zookeeper
      app.kubernetes.io/part-of: strimzi-classic
      part: nodes
      strimzi.io/cluster: classic
      strimzi.io/component-type: zookeeper
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
    name: classic-zookeeper-nodes
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: classic
      uid: uid
  spec:
    clusterIP: None
    ports:
    - name: tcp-clients
      port: 2181
      protocol: TCP
      targetPort: 2181
    - name: tcp-clustering
      port: 2888
      protocol: TCP
      targetPort: 2888
    - name: tcp-election
      port: 3888
      protocol: TCP
      targetPort: 3888
    publishNotReadyAddresses: true
    selector:
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
    type: ClusterIP
  status:
    loadBalancer: {}
--- # ingresses
null
--- # network policy
metadata:
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-classic
    strimzi.io/cluster: classic
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-kafka
  name: classic-network-policy-kafka
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: classic
    uid: uid
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          strimzi.io/cluster: classic
          strimzi.io/kind: Kafka
          strimzi.io/name: classic-kafka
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
          strimzi.io/cluster: classic
          strimzi.io/kind: Kafka
          strimzi.io/name: classic-kafka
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
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
  policyTypes:
  - Ingress
--- # budgets
- metadata:
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: zookeeper
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: zookeeper
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
      strimzi.io/pool-name: zookeeper
    name: classic-zookeeper
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: classic
      uid: uid
  spec:
    minAvailable: 1
    selector:
      matchLabels:
        strimzi.io/cluster: classic
        strimzi.io/kind: Kafka
        strimzi.io/name: classic-zookeeper
    unhealthyPodEvictionPolicy: AlwaysAllow
  status:
    currentHealthy: 0
    desiredHealthy: 0
    disruptionsAllowed: 0
    expectedPods: 0
- metadata:
    labels:
      app.kubernetes.io/instance: classic
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-classic
      strimzi.io/cluster: classic
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-kafka
    name: classic-kafka
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: classic
      uid: uid
  spec:
    minAvailable: 0
    selector:
      matchLabels:
        strimzi.io/cluster: classic
        strimzi.io/kind: Kafka
        strimzi.io/name: classic-kafka
    unhealthyPodEvictionPolicy: AlwaysAllow
  status:
    currentHealthy: 0
    desiredHealthy: 0
    disruptionsAllowed: 0
    expectedPods: 0
--- # service account
metadata:
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-classic
    strimzi.io/cluster: classic
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-kafka
  name: classic-kafka
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: classic
    uid: uid
--- # ZooKeeper's network policy
metadata:
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: zookeeper
    app.kubernetes.io/part-of: strimzi-classic
    strimzi.io/cluster: classic
    strimzi.io/component-type: zookeeper
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-zookeeper
  name: classic-network-policy-zookeeper
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: classic
    uid: uid
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          strimzi.io/cluster: classic
          strimzi.io/kind: Kafka
          strimzi.io/name: classic-zookeeper
    - podSelector:
        matchLabels:
          strimzi.io/cluster: classic
          strimzi.io/kind: Kafka
          strimzi.io/name: classic-kafka
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ballast-system
      podSelector:
        matchLabels:
          app.kubernetes.io/name: ballast
    ports:
    - port: 2181
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          strimzi.io/cluster: classic
          strimzi.io/kind: Kafka
          strimzi.io/name: classic-zookeeper
    ports:
    - port: 2888
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          strimzi.io/cluster: classic
          strimzi.io/kind: Kafka
          strimzi.io/name: classic-zookeeper
    ports:
    - port: 3888
      protocol: TCP
  - ports:
    - port: 9404
      protocol: TCP
  podSelector:
    matchLabels:
      strimzi.io/cluster: classic
      strimzi.io/kind: Kafka
      strimzi.io/name: classic-zookeeper
  policyTypes:
  - Ingress
--- # ZooKeeper's service account
metadata:
  labels:
    app.kubernetes.io/instance: classic
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: zookeeper
    app.kubernetes.io/part-of: strimzi-classic
    part: account
    strimzi.io/cluster: classic
    strimzi.io/component-type: zookeeper
    strimzi.io/kind: Kafka
    strimzi.io/name: classic-zookeeper
  name: classic-zookeeper
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: classic
    uid: uid
