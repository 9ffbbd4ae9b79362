--- # pod events-broker-0
apiVersion: v1
kind: Pod
metadata:
  annotations:
    a: pod
    ballast.io/revision: v1-ef1222e7606d76ff
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: shop
    l: pod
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
    team: orders
    tier: hot
  name: events-broker-0
  namespace: shop
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: disk
            operator: Exists
          - key: topology.kubernetes.io/zone
            operator: Exists
  automountServiceAccountToken: false
  containers:
  - args:
    - v1-ef1222e7606d76ff
    command:
    - /opt/ballast/bin/ballast-start
    - run
    env:
    - name: KAFKA_OPTS
      value: -Dx=y
    image: registry.example.test/kafka:patched
    livenessProbe:
      failureThreshold: 4
      initialDelaySeconds: 1
      periodSeconds: 3
      successThreshold: 1
      tcpSocket:
        port: 9091
      timeoutSeconds: 2
    name: kafka
    ports:
    - containerPort: 9091
      name: tcp-replication
      protocol: TCP
    - containerPort: 9093
      name: tcp-clientstls
      protocol: TCP
    - containerPort: 9094
      name: tcp-external
      protocol: TCP
    - containerPort: 9095
      name: tcp-lb
      protocol: TCP
    - containerPort: 9096
      name: tcp-lb2
      protocol: TCP
    - containerPort: 9097
      name: tcp-web
      protocol: TCP
    - containerPort: 9098
      name: tcp-proxied
      protocol: TCP
    - containerPort: 9404
      name: tcp-prometheus
      protocol: TCP
    readinessProbe:
      failureThreshold: 8
      initialDelaySeconds: 5
      periodSeconds: 7
      successThreshold: 2
      tcpSocket:
        port: 9091
      timeoutSeconds: 6
    resources:
      limits:
        cpu: 500m
        memory: 2Gi
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
    startupProbe:
      failureThreshold: 2147483647
      periodSeconds: 1
      tcpSocket:
        port: 9091
      timeoutSeconds: 5
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /var/lib/kafka/data-0
      name: data-0
    - mountPath: /var/lib/kafka/data-1
      name: data-1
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
    - mountPath: /mnt/extra
      name: extra
  dnsConfig:
    options:
    - name: ndots
      value: "3"
  dnsPolicy: ClusterFirst
  enableServiceLinks: true
  hostAliases:
  - hostnames:
    - ldap
    ip: 192.0.2.9
  hostUsers: true
  hostname: events-broker-0
  imagePullSecrets:
  - name: pull
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    - /jmx_prometheus_javaagent.jar
    env:
    - name: KAFKA_OPTS
      value: -Dx=y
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
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /opt/ballast/bin
      name: ballast-bin
    - mountPath: /mnt/extra
      name: extra
  priorityClassName: system-cluster-critical
  schedulerName: other
  securityContext:
    runAsNonRoot: true
    runAsUser: 2000
    seccompProfile:
      type: RuntimeDefault
  serviceAccountName: events-kafka
  subdomain: events-kafka-brokers
  terminationGracePeriodSeconds: 120
  tolerations:
  - key: kafka
    operator: Exists
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: zone
    whenUnsatisfiable: ScheduleAnyway
  volumes:
  - emptyDir:
      sizeLimit: 1Gi
    name: data-0
  - name: data-1
    persistentVolumeClaim:
      claimName: data-1-events-broker-0
  - emptyDir:
      medium: Memory
      sizeLimit: 64Mi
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
  - name: extra
    secret:
      secretName: extra
  - configMap:
      name: extra
    name: map
  - emptyDir:
      medium: Memory
    name: scratch
  - name: claim
    persistentVolumeClaim:
      claimName: extra
  - csi:
      driver: example.test
    name: driver
  - image:
      reference: plugins.example.test/x
    name: plugins
  - name: own
    secret:
      secretName: events-broker-0-own
status: {}
--- # java
arguments:
- -XX:+UnlockExperimentalVMOptions
- -Xms512m
- -Xmx1g
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -XX:MaxGCPauseMillis=20
- -XX:+UseG1GC
- -Xlog:gc*:stdout:time
- -Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties
- -javaagent:/opt/ballast/bin/jmx_prometheus_javaagent.jar=9404:/tmp/metrics-config.yaml
- -Dgreeting=a b $(c)
files:
  metrics-config.yaml: |
    {}
rack: topology.kubernetes.io/zone
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  monitorInterval=5
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=WARN
metadata.version: 4.2-IV1
server.config: |
  advertised.listeners=REPLICATION-9091://events-broker-0.events-kafka-brokers.shop.svc:9091,TLS-9093://events-broker-0.events-kafka-brokers.shop.svc.example.test:9093,EXTERNAL-9094://{node:InternalIP}:32003,LB-9095://events-broker-lb-0.lb.example.test:9095,LB2-9096://events-broker-lb2-0.lb.example.test:9096,WEB-9097://first.example.test:443,PROXIED-9098://proxy.example.test:10000
  authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
  auto.create.topics.enable=false
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-dual-1.events-kafka-brokers.shop.svc:9090
  inter.broker.listener.name=REPLICATION-9091
  listener.name.controlplane-9090.ssl.client.auth=required
  listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.controlplane-9090.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.controlplane-9090.ssl.truststore.type=PEM
  listener.name.external-9094.sasl.enabled.mechanisms=SCRAM-SHA-512
  listener.name.external-9094.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
  listener.name.external-9094.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.external-9094.ssl.keystore.type=PEM
  listener.name.lb-9095.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.lb-9095.ssl.keystore.type=PEM
  listener.name.proxied-9098.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.proxied-9098.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.client.auth=required
  listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.replication-9091.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.replication-9091.ssl.truststore.type=PEM
  listener.name.tls-9093.max.connection.creation.rate=10
  listener.name.tls-9093.max.connections=100
  listener.name.tls-9093.ssl.client.auth=required
  listener.name.tls-9093.ssl.keystore.location=/opt/ballast/certs/listener-tls.pem
  listener.name.tls-9093.ssl.keystore.type=PEM
  listener.name.tls-9093.ssl.truststore.location=/opt/ballast/certs/clients-ca.crt
  listener.name.tls-9093.ssl.truststore.type=PEM
  listener.name.web-9097.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.web-9097.ssl.keystore.type=PEM
  listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,TLS-9093:SSL,EXTERNAL-9094:SASL_SSL,LB-9095:SSL,LB2-9096:PLAINTEXT,WEB-9097:SSL,PROXIED-9098:SSL
  listeners=REPLICATION-9091://:9091,TLS-9093://:9093,EXTERNAL-9094://:9094,LB-9095://:9095,LB2-9096://:9096,WEB-9097://:9097,PROXIED-9098://:9098
  log.cleaner.min.cleanable.ratio=0.25
  log.dirs=/var/lib/kafka/data-0/kafka-log0,/var/lib/kafka/data-1/kafka-log0
  log.retention.ms=9007199254740993
  metadata.log.dir=/var/lib/kafka/data-1/kafka-log0
  node.id=0
  process.roles=broker
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
  super.users=User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi;User:CN=admin,O=shop
--- # claims
- metadata:
    annotations:
      a: kafka
      argocd.argoproj.io/compare-options: IgnoreExtraneous
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
      ballast.io/cluster-id: cluster-id
      ballast.io/kafka-version: 4.3.1
      ballast.io/metadata: KRaft
      kustomize.toolkit.fluxcd.io/prune: disabled
      strimzi.io/delete-claim: "true"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: data-1-events-broker-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Ti
    selector:
      matchLabels:
        disk: nvme
    storageClassName: fast
    volumeAttributesClassName: gold
  status: {}
--- # names in the certificate
- 192.0.2.1
- events-broker-0.events-kafka-brokers.shop.svc
- events-broker-0.events-kafka-brokers.shop.svc.example.test
- events-broker-lb-0.lb.example.test
- events-broker-proxied-0
- events-broker-proxied-0.shop
- events-broker-proxied-0.shop.svc
- events-broker-proxied-0.shop.svc.example.test
- events-kafka-bootstrap
- events-kafka-bootstrap.shop
- events-kafka-bootstrap.shop.svc
- events-kafka-bootstrap.shop.svc.example.test
- events-kafka-brokers
- events-kafka-brokers.shop
- events-kafka-brokers.shop.svc
- events-kafka-brokers.shop.svc.example.test
- events-kafka-lb-bootstrap.lb.example.test
- events-kafka-proxied-bootstrap
- events-kafka-proxied-bootstrap.shop
- events-kafka-proxied-bootstrap.shop.svc
- events-kafka-proxied-bootstrap.shop.svc.example.test
- first.example.test
- kafka.example.test
- proxy.example.test
--- # pod events-dual-1
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-294da96649c0e944
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: shop
    l: pool
    statefulset.kubernetes.io/pod-name: events-dual-1
    strimzi.io/broker-role: "true"
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/controller: strimzipodset
    strimzi.io/controller-name: events-dual
    strimzi.io/controller-role: "true"
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pod-name: events-dual-1
    strimzi.io/pool-name: dual
    team: orders
  name: events-dual-1
  namespace: shop
spec:
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions:
          - key: topology.kubernetes.io/zone
            operator: Exists
  automountServiceAccountToken: false
  containers:
  - args:
    - v1-294da96649c0e944
    command:
    - /opt/ballast/bin/ballast-start
    - run
    env:
    - name: POOL
      value: dual
    image: registry.example.test/kafka:patched
    livenessProbe:
      failureThreshold: 4
      initialDelaySeconds: 1
      periodSeconds: 3
      successThreshold: 1
      tcpSocket:
        port: 9091
      timeoutSeconds: 2
    name: kafka
    ports:
    - containerPort: 9090
      name: tcp-ctrlplane
      protocol: TCP
    - containerPort: 9091
      name: tcp-replication
      protocol: TCP
    - containerPort: 9093
      name: tcp-clientstls
      protocol: TCP
    - containerPort: 9094
      name: tcp-external
      protocol: TCP
    - containerPort: 9095
      name: tcp-lb
      protocol: TCP
    - containerPort: 9096
      name: tcp-lb2
      protocol: TCP
    - containerPort: 9097
      name: tcp-web
      protocol: TCP
    - containerPort: 9098
      name: tcp-proxied
      protocol: TCP
    - containerPort: 9404
      name: tcp-prometheus
      protocol: TCP
    readinessProbe:
      failureThreshold: 8
      initialDelaySeconds: 5
      periodSeconds: 7
      successThreshold: 2
      tcpSocket:
        port: 9091
      timeoutSeconds: 6
    resources:
      requests:
        memory: 12Gi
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
  hostname: events-dual-1
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    - /jmx_prometheus_javaagent.jar
    env:
    - name: POOL
      value: dual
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
  serviceAccountName: events-kafka
  subdomain: events-kafka-brokers
  terminationGracePeriodSeconds: 30
  volumes:
  - name: data
    persistentVolumeClaim:
      claimName: data-events-dual-1
  - emptyDir:
      medium: Memory
      sizeLimit: 16Mi
    name: ballast-tmp
  - emptyDir:
      medium: Memory
    name: ballast-bin
  - configMap:
      name: events-dual-1
    name: ballast-config
  - name: ballast-certs
    secret:
      secretName: events-dual-1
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
- -Xms5120m
- -Xmx5120m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties
- -javaagent:/opt/ballast/bin/jmx_prometheus_javaagent.jar=9404:/tmp/metrics-config.yaml
files:
  metrics-config.yaml: |
    {}
rack: topology.kubernetes.io/zone
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  monitorInterval=5
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=WARN
metadata.version: 4.2-IV1
server.config: |
  advertised.listeners=CONTROLPLANE-9090://events-dual-1.events-kafka-brokers.shop.svc:9090,REPLICATION-9091://events-dual-1.events-kafka-brokers.shop.svc:9091,TLS-9093://events-dual-1.events-kafka-brokers.shop.svc.example.test:9093,EXTERNAL-9094://[2001:db8::1]:443,LB-9095://events-dual-lb-1.lb.example.test:9095,LB2-9096://events-dual-lb2-1.lb.example.test:9096,WEB-9097://b1.example.test:443,PROXIED-9098://proxy.example.test:10010
  authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
  auto.create.topics.enable=false
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-dual-1.events-kafka-brokers.shop.svc:9090
  inter.broker.listener.name=REPLICATION-9091
  listener.name.controlplane-9090.ssl.client.auth=required
  listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.controlplane-9090.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.controlplane-9090.ssl.truststore.type=PEM
  listener.name.external-9094.sasl.enabled.mechanisms=SCRAM-SHA-512
  listener.name.external-9094.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
  listener.name.external-9094.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.external-9094.ssl.keystore.type=PEM
  listener.name.lb-9095.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.lb-9095.ssl.keystore.type=PEM
  listener.name.proxied-9098.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.proxied-9098.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.client.auth=required
  listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.replication-9091.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.replication-9091.ssl.truststore.type=PEM
  listener.name.tls-9093.max.connection.creation.rate=10
  listener.name.tls-9093.max.connections=100
  listener.name.tls-9093.ssl.client.auth=required
  listener.name.tls-9093.ssl.keystore.location=/opt/ballast/certs/listener-tls.pem
  listener.name.tls-9093.ssl.keystore.type=PEM
  listener.name.tls-9093.ssl.truststore.location=/opt/ballast/certs/clients-ca.crt
  listener.name.tls-9093.ssl.truststore.type=PEM
  listener.name.web-9097.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.web-9097.ssl.keystore.type=PEM
  listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,TLS-9093:SSL,EXTERNAL-9094:SASL_SSL,LB-9095:SSL,LB2-9096:PLAINTEXT,WEB-9097:SSL,PROXIED-9098:SSL
  listeners=CONTROLPLANE-9090://:9090,REPLICATION-9091://:9091,TLS-9093://:9093,EXTERNAL-9094://:9094,LB-9095://:9095,LB2-9096://:9096,WEB-9097://:9097,PROXIED-9098://:9098
  log.cleaner.min.cleanable.ratio=0.25
  log.dirs=/var/lib/kafka/data/kafka-log1
  log.retention.ms=9007199254740993
  metadata.log.dir=/var/lib/kafka/data/kafka-log1
  node.id=1
  process.roles=broker,controller
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
  super.users=User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi;User:CN=admin,O=shop
--- # claims
- metadata:
    annotations:
      argocd.argoproj.io/compare-options: IgnoreExtraneous
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
      ballast.io/cluster-id: cluster-id
      ballast.io/kafka-version: 4.3.1
      ballast.io/metadata: KRaft
      kustomize.toolkit.fluxcd.io/prune: disabled
      strimzi.io/delete-claim: "true"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: data-events-dual-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 10Gi
    selector:
      matchLabels:
        disk: hdd
    storageClassName: slow
    volumeAttributesClassName: silver
  status: {}
--- # names in the certificate
- 192.0.2.1
- 2001:db8::1
- b1.example.test
- events-dual-1.events-kafka-brokers.shop.svc
- events-dual-1.events-kafka-brokers.shop.svc.example.test
- events-dual-lb-1.lb.example.test
- events-dual-proxied-1
- events-dual-proxied-1.shop
- events-dual-proxied-1.shop.svc
- events-dual-proxied-1.shop.svc.example.test
- events-kafka-bootstrap
- events-kafka-bootstrap.shop
- events-kafka-bootstrap.shop.svc
- events-kafka-bootstrap.shop.svc.example.test
- events-kafka-brokers
- events-kafka-brokers.shop
- events-kafka-brokers.shop.svc
- events-kafka-brokers.shop.svc.example.test
- events-kafka-lb-bootstrap.lb.example.test
- events-kafka-proxied-bootstrap
- events-kafka-proxied-bootstrap.shop
- events-kafka-proxied-bootstrap.shop.svc
- events-kafka-proxied-bootstrap.shop.svc.example.test
- kafka.example.test
- proxy.example.test
--- # pod set
metadata:
  annotations:
    a: kafka
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: KRaft
    strimzi.io/kafka-version: 4.3.1
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: shop
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: broker
    team: orders
    tier: hot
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
    strimzi.io/kafka-version: 4.3.1
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: shop
    l: pool
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: dual
    team: orders
  name: events-dual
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
      strimzi.io/pool-name: dual
--- # bootstrap of tls
- host: events-kafka-bootstrap.shop.svc.example.test
  port: 9093
--- # bootstrap of external
- host: 2001:db8::1
  port: 32002
--- # bootstrap of lb
- host: events-kafka-lb-bootstrap.lb.example.test
  port: 9095
--- # bootstrap of lb2
- host: events-broker-lb2-0.lb.example.test
  port: 9096
- host: events-dual-lb2-1.lb.example.test
  port: 9096
--- # bootstrap of web
- host: kafka.example.test
  port: 443
--- # bootstrap of proxied
- host: events-kafka-proxied-bootstrap.shop.svc
  port: 9098
--- # services
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: service
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/discovery: "true"
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ipFamilies:
    - IPv4
    ipFamilyPolicy: PreferDualStack
    ports:
    - name: tcp-replication
      port: 9091
      protocol: TCP
      targetPort: 9091
    - name: tcp-clientstls
      port: 9093
      protocol: TCP
      targetPort: 9093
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
      app.kubernetes.io/part-of: shop
      l: service
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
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
    ipFamilies:
    - IPv4
    ipFamilyPolicy: PreferDualStack
    ports:
    - name: tcp-ctrlplane
      port: 9090
      protocol: TCP
      targetPort: 9090
    - name: tcp-replication
      port: 9091
      protocol: TCP
      targetPort: 9091
    - name: tcp-clientstls
      port: 9093
      protocol: TCP
      targetPort: 9093
    publishNotReadyAddresses: true
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: b
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      c: d
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka-external-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    externalIPs:
    - 192.0.2.1
    externalTrafficPolicy: Local
    ipFamilies:
    - IPv4
    ipFamilyPolicy: PreferDualStack
    ports:
    - name: tcp-external
      nodePort: 31000
      port: 9094
      protocol: TCP
      targetPort: 9094
    publishNotReadyAddresses: true
    selector:
      strimzi.io/broker-role: "true"
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: NodePort
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
      example.test/host: events-broker-0.example.test
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      id: "0"
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: events-broker-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    externalTrafficPolicy: Local
    ipFamilies:
    - IPv4
    ipFamilyPolicy: PreferDualStack
    ports:
    - name: tcp-external
      port: 9094
      protocol: TCP
      targetPort: 9094
    publishNotReadyAddresses: true
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-broker-0
    type: NodePort
  status:
    loadBalancer: {}
- metadata:
    annotations:
      e: f
      example.test/host: events-dual-1.example.test
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      g: h
      id: "1"
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: events-dual-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    externalIPs:
    - 192.0.2.2
    externalTrafficPolicy: Local
    ipFamilies:
    - IPv4
    ipFamilyPolicy: PreferDualStack
    ports:
    - name: tcp-external
      nodePort: 31001
      port: 9094
      protocol: TCP
      targetPort: 9094
    publishNotReadyAddresses: true
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-dual-1
    type: NodePort
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    finalizers:
    - example.test/cleanup
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka-lb-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    allocateLoadBalancerNodePorts: false
    loadBalancerClass: example.test/lb
    loadBalancerIP: 192.0.2.3
    loadBalancerSourceRanges:
    - 10.0.0.0/8
    ports:
    - name: tcp-lb
      port: 9095
      protocol: TCP
      targetPort: 9095
    selector:
      strimzi.io/broker-role: "true"
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: LoadBalancer
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    finalizers:
    - example.test/cleanup
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: events-broker-lb-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    allocateLoadBalancerNodePorts: false
    loadBalancerClass: example.test/lb
    loadBalancerIP: 192.0.2.4
    loadBalancerSourceRanges:
    - 10.0.0.0/8
    ports:
    - name: tcp-lb
      port: 9095
      protocol: TCP
      targetPort: 9095
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-broker-0
    type: LoadBalancer
  status:
    loadBalancer: {}
- metadata:
    finalizers:
    - example.test/cleanup
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: events-dual-lb-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    allocateLoadBalancerNodePorts: false
    loadBalancerClass: example.test/lb
    loadBalancerSourceRanges:
    - 10.0.0.0/8
    ports:
    - name: tcp-lb
      port: 9095
      protocol: TCP
      targetPort: 9095
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-dual-1
    type: LoadBalancer
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: events-broker-lb2-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-lb2
      port: 9096
      protocol: TCP
      targetPort: 9096
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-broker-0
    type: LoadBalancer
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: events-dual-lb2-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-lb2
      port: 9096
      protocol: TCP
      targetPort: 9096
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-dual-1
    type: LoadBalancer
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka-web-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-web
      port: 9097
      protocol: TCP
      targetPort: 9097
    selector:
      strimzi.io/broker-role: "true"
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: events-broker-web-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-web
      port: 9097
      protocol: TCP
      targetPort: 9097
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-broker-0
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: events-dual-web-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-web
      port: 9097
      protocol: TCP
      targetPort: 9097
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-dual-1
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka-proxied-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-proxied
      port: 9098
      protocol: TCP
      targetPort: 9098
    selector:
      strimzi.io/broker-role: "true"
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: events-broker-proxied-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-proxied
      port: 9098
      protocol: TCP
      targetPort: 9098
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-broker-0
    type: ClusterIP
  status:
    loadBalancer: {}
- metadata:
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: events-dual-proxied-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-proxied
      port: 9098
      protocol: TCP
      targetPort: 9098
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-dual-1
    type: ClusterIP
  status:
    loadBalancer: {}
--- # ingresses
- metadata:
    annotations:
      a: kafka
      ingress.kubernetes.io/ssl-passthrough: "true"
      nginx.ingress.kubernetes.io/backend-protocol: HTTPS
      nginx.ingress.kubernetes.io/ssl-passthrough: "true"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka-web-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ingressClassName: nginx
    rules:
    - host: kafka.example.test
      http:
        paths:
        - backend:
            service:
              name: events-kafka-web-bootstrap
              port:
                number: 9097
          path: /
          pathType: Prefix
    tls:
    - hosts:
      - kafka.example.test
  status:
    loadBalancer: {}
- metadata:
    annotations:
      a: kafka
      ingress.kubernetes.io/ssl-passthrough: "true"
      nginx.ingress.kubernetes.io/backend-protocol: HTTPS
      nginx.ingress.kubernetes.io/ssl-passthrough: "true"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: kafka
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
      team: orders
      tier: hot
    name: events-broker-web-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ingressClassName: nginx
    rules:
    - host: first.example.test
      http:
        paths:
        - backend:
            service:
              name: events-broker-web-0
              port:
                number: 9097
          path: /
          pathType: Prefix
    tls:
    - hosts:
      - first.example.test
  status:
    loadBalancer: {}
- metadata:
    annotations:
      ingress.kubernetes.io/ssl-passthrough: "true"
      nginx.ingress.kubernetes.io/backend-protocol: HTTPS
      nginx.ingress.kubernetes.io/ssl-passthrough: "true"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: shop
      l: pool
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: dual
      team: orders
    name: events-dual-web-1
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ingressClassName: nginx
    rules:
    - host: b1.example.test
      http:
        paths:
        - backend:
            service:
              name: events-dual-web-1
              port:
                number: 9097
          path: /
          pathType: Prefix
    tls:
    - hosts:
      - b1.example.test
  status:
    loadBalancer: {}
--- # network policy
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: shop
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    team: orders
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
    - podSelector:
        matchLabels:
          strimzi.io/cluster: events
          strimzi.io/kind: Kafka
          strimzi.io/name: events-kafka-exporter
    ports:
    - port: 9091
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          app: orders
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: ballast-system
      podSelector:
        matchLabels:
          app.kubernetes.io/name: ballast
    ports:
    - port: 9093
      protocol: TCP
  - ports:
    - port: 9094
      protocol: TCP
  - ports:
    - port: 9095
      protocol: TCP
  - ports:
    - port: 9096
      protocol: TCP
  - ports:
    - port: 9097
      protocol: TCP
  - ports:
    - port: 9098
      protocol: TCP
  - ports:
    - port: 9404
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
      app.kubernetes.io/part-of: shop
      l: budget
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      team: orders
    name: events-kafka
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    minAvailable: 2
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
  annotations:
    a: kafka
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: shop
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    team: orders
  name: events-kafka
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
--- # exporter
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka-exporter
    app.kubernetes.io/part-of: shop
    part: lag
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka-exporter
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka-exporter
    team: orders
  name: events-kafka-exporter
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  replicas: 1
  selector:
    matchLabels:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka-exporter
  strategy: {}
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: events
        app.kubernetes.io/managed-by: ballast
        app.kubernetes.io/name: kafka-exporter
        app.kubernetes.io/part-of: shop
        strimzi.io/cluster: events
        strimzi.io/component-type: kafka-exporter
        strimzi.io/kind: Kafka
        strimzi.io/name: events-kafka-exporter
        team: orders
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /ballast-lag
        - -namespace=shop
        - -cluster=events
        - -certs=/etc/ballast/certs
        - -brokers=events-broker-0,events-dual-1
        - -topics=^orders
        - -exclude-topics=-test$$
        - -groups=^shop
        - -exclude-groups=^shop-tmp
        - -show-all-offsets=false
        env:
        - name: GOGC
          value: "50"
        image: helper:1
        name: events-kafka-exporter
        ports:
        - containerPort: 9404
          name: tcp-prometheus
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 5
          tcpSocket:
            port: 9404
          timeoutSeconds: 5
        resources:
          limits:
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /etc/ballast/certs
          name: certs
          readOnly: true
      enableServiceLinks: false
      imagePullSecrets:
      - name: pull
      priorityClassName: low
      securityContext:
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 1000
        runAsNonRoot: true
        runAsUser: 1000
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: events-kafka
      volumes:
      - name: certs
        secret:
          secretName: events-cluster-operator-certs
status: {}
