--- # pod events-broker-0
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-d0ca81246ec5a48f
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
  automountServiceAccountToken: true
  containers:
  - args:
    - v1-d0ca81246ec5a48f
    command:
    - /opt/ballast/bin/ballast-start
    - run
    image: apache/kafka:4.4.0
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
    - containerPort: 9093
      name: tcp-keys
      protocol: TCP
    - containerPort: 9094
      name: tcp-asks
      protocol: TCP
    - containerPort: 9095
      name: tcp-own
      protocol: TCP
    - containerPort: 9404
      name: tcp-prometheus
      protocol: TCP
    - containerPort: 9999
      name: jmx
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
    - mountPath: /opt/kafka/custom-authn-secrets/custom-listener-own-9095/provider
      name: ballast-secret-5c4c1964
      readOnly: true
    - mountPath: /opt/ballast/secrets/events-kafka-jmx
      name: ballast-secret-80c7ff67
      readOnly: true
    - mountPath: /opt/ballast/secrets/provider
      name: ballast-secret-5c4c1964
      readOnly: true
  enableServiceLinks: false
  hostname: events-broker-0
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    - /libs/metrics
    - /libs/oauth
    - /libs/quotas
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
  - image: tools
    name: prepare
    resources: {}
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePolicy: FallbackToLogsOnError
  - image: tools
    name: audit
    resources: {}
    restartPolicy: Always
    securityContext:
      allowPrivilegeEscalation: false
      capabilities:
        drop:
        - ALL
      readOnlyRootFilesystem: true
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
    - mountPath: /data
      name: data
      readOnly: true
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
  - name: ballast-secret-5c4c1964
    secret:
      secretName: provider
  - name: ballast-secret-80c7ff67
    secret:
      secretName: events-kafka-jmx
status: {}
--- # java
arguments:
- -Xms128m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties
- -Dcom.sun.management.jmxremote.port=9999
- -Dcom.sun.management.jmxremote.rmi.port=9999
- -Dcom.sun.management.jmxremote.ssl=false
- -Dcom.sun.management.jmxremote.authenticate=true
- -Djava.rmi.server.hostname=events-broker-0.events-kafka-brokers.shop.svc
- -Dcom.sun.management.jmxremote.access.file=/tmp/jmx.access
- -Dcom.sun.management.jmxremote.password.file=/tmp/jmx.password
files: {}
rack: ""
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  monitorInterval=5
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=INFO
metadata.version: ""
server.config: |
  advertised.listeners=REPLICATION-9091://events-broker-0.events-kafka-brokers.shop.svc:9091,KEYS-9093://b0.apps.example.test:443,ASKS-9094://b0.gateway.example.test:443,OWN-9095://events-broker-0.events-kafka-brokers.shop.svc:9095
  authorizer.class.name=io.strimzi.kafka.oauth.server.authorizer.KeycloakAuthorizer
  client.quota.callback.class=io.strimzi.kafka.quotas.StaticQuotaCallback
  client.quota.callback.static.excluded.principal.name.list=User:CN=events-kafka,O=io.strimzi;User:backup
  client.quota.callback.static.fetch=2000
  client.quota.callback.static.kafka.admin.bootstrap.servers=events-kafka-bootstrap.shop.svc:9091
  client.quota.callback.static.kafka.admin.security.protocol=SSL
  client.quota.callback.static.kafka.admin.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  client.quota.callback.static.kafka.admin.ssl.keystore.type=PEM
  client.quota.callback.static.kafka.admin.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  client.quota.callback.static.kafka.admin.ssl.truststore.type=PEM
  client.quota.callback.static.produce=10000000
  client.quota.callback.static.storage.per.volume.limit.min.available.ratio=0.1
  config.providers=strimzienv
  config.providers.strimzienv.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-controller-1.events-kafka-brokers.shop.svc:9090
  inter.broker.listener.name=REPLICATION-9091
  kafka.metrics.reporters=io.strimzi.kafka.metrics.prometheus.ServerYammerMetricsReporter
  listener.name.asks-9094.plain.sasl.server.callback.handler.class=io.strimzi.kafka.oauth.server.plain.JaasServerOauthOverPlainValidatorCallbackHandler
  listener.name.asks-9094.sasl.enabled.mechanisms=PLAIN
  listener.name.asks-9094.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.asks-9094.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.client.auth=required
  listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.controlplane-9090.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.controlplane-9090.ssl.truststore.type=PEM
  listener.name.keys-9093.connections.max.reauth.ms=3000000000
  listener.name.keys-9093.oauthbearer.sasl.server.callback.handler.class=io.strimzi.kafka.oauth.server.JaasServerOauthValidatorCallbackHandler
  listener.name.keys-9093.sasl.enabled.mechanisms=OAUTHBEARER
  listener.name.keys-9093.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.keys-9093.ssl.keystore.type=PEM
  listener.name.own-9095.sasl.enabled.mechanisms=GSSAPI
  listener.name.own-9095.sasl.kerberos.service.name=kafka
  listener.name.replication-9091.ssl.client.auth=required
  listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.replication-9091.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.replication-9091.ssl.truststore.type=PEM
  listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,KEYS-9093:SASL_SSL,ASKS-9094:SASL_SSL,OWN-9095:SASL_PLAINTEXT
  listeners=REPLICATION-9091://:9091,KEYS-9093://:9093,ASKS-9094://:9094,OWN-9095://:9095
  log.dirs=/var/lib/kafka/data/kafka-log0
  metadata.log.dir=/var/lib/kafka/data/kafka-log0
  metric.reporters=com.example.Reporter,org.apache.kafka.common.metrics.JmxReporter,io.strimzi.kafka.metrics.prometheus.ServerKafkaMetricsReporter
  node.id=0
  principal.builder.class=io.strimzi.kafka.oauth.server.OAuthKafkaPrincipalBuilder
  process.roles=broker
  prometheus.metrics.reporter.allowlist=kafka_log.*,kafka_network.*
  prometheus.metrics.reporter.listener=http://:9404
  prometheus.metrics.reporter.listener.enable=true
  remote.log.metadata.manager.class.name=org.apache.kafka.server.log.remote.metadata.storage.TopicBasedRemoteLogMetadataManager
  remote.log.metadata.manager.impl.prefix=rlmm.config.
  remote.log.metadata.manager.listener.name=REPLICATION-9091
  remote.log.storage.manager.class.name=com.example.Buckets
  remote.log.storage.manager.class.path=/mnt/tiered/*
  remote.log.storage.manager.impl.prefix=rsm.config.
  remote.log.storage.system.enable=true
  rlmm.config.remote.log.metadata.common.client.bootstrap.servers=events-kafka-bootstrap.shop.svc:9091
  rlmm.config.remote.log.metadata.common.client.security.protocol=SSL
  rlmm.config.remote.log.metadata.common.client.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  rlmm.config.remote.log.metadata.common.client.ssl.keystore.type=PEM
  rlmm.config.remote.log.metadata.common.client.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  rlmm.config.remote.log.metadata.common.client.ssl.truststore.type=PEM
  rsm.config.bucket=old
  rsm.config.key=${strimzienv:KEY}
  rsm.config.parts=5
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
  strimzi.authorization.client.id=kafka
  strimzi.authorization.connect.timeout.seconds=5
  strimzi.authorization.delegate.to.kafka.acl=true
  strimzi.authorization.enable.metrics=true
  strimzi.authorization.grants.gc.period.seconds=4
  strimzi.authorization.grants.max.idle.time.seconds=3
  strimzi.authorization.grants.refresh.period.seconds=0
  strimzi.authorization.grants.refresh.pool.size=2
  strimzi.authorization.http.retries=7
  strimzi.authorization.include.accept.header=false
  strimzi.authorization.kafka.cluster.name=events
  strimzi.authorization.read.timeout.seconds=6
  strimzi.authorization.reuse.grants=false
  strimzi.authorization.ssl.endpoint.identification.algorithm=
  strimzi.authorization.ssl.truststore.location=/tmp/keycloak.crt
  strimzi.authorization.ssl.truststore.type=PEM
  strimzi.authorization.token.endpoint.uri=https://sso.example.test/token
  super.users=User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi
--- # put together in the pod
- key: listener.name.keys-9093.oauthbearer.sasl.jaas.config
  pieces:
  - text: org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required
  - text: ' unsecuredLoginStringClaim_sub="unused"'
  - text: ' oauth.config.id="KEYS-9093"'
  - text: ' oauth.jwks.endpoint.uri="https://sso.example.test/keys"'
  - text: ' oauth.valid.issuer.uri="https://sso.example.test"'
  - text: ' oauth.server.bearer.token.location="/var/run/secrets/kubernetes.io/serviceaccount/token"'
  - text: ' oauth.custom.claim.check="@.team == \"a\\b\""'
  - text: ' oauth.username.claim="name"'
  - text: ' oauth.username.prefix="user-"'
  - text: ' oauth.fallback.username.claim="client_id"'
  - text: ' oauth.fallback.username.prefix="client-"'
  - text: ' oauth.groups.claim="$.groups"'
  - text: ' oauth.groups.claim.delimiter=";"'
  - text: ' oauth.jwks.ignore.key.use="true"'
  - text: ' oauth.check.audience="false"'
  - text: ' oauth.fail.fast="true"'
  - text: ' oauth.jwks.refresh.seconds="100"'
  - text: ' oauth.jwks.expiry.seconds="200"'
  - text: ' oauth.jwks.refresh.min.pause.seconds="0"'
  - text: ' oauth.check.access.token.type="false"'
  - text: ' oauth.connect.timeout.seconds="1"'
  - text: ' oauth.read.timeout.seconds="2"'
  - text: ' oauth.http.retries="3"'
  - text: ' oauth.http.retry.pause.millis="4"'
  - text: ' oauth.include.accept.header="false"'
  - text: ' oauth.enable.metrics="true"'
  - text: ' oauth.ssl.endpoint.identification.algorithm=""'
  - text: ' oauth.ssl.truststore.location="/tmp/oauth-keys-9093.crt"'
  - text: ' oauth.ssl.truststore.type="PEM"'
  - text: ;
- file: oauth-keys-9093.crt
  pieces:
  - keys: '*.crt'
    secret: provider
- key: listener.name.asks-9094.plain.sasl.jaas.config
  pieces:
  - text: org.apache.kafka.common.security.plain.PlainLoginModule required
  - text: ' oauth.token.endpoint.uri="https://sso.example.test/token"'
  - text: ' oauth.config.id="ASKS-9094"'
  - text: ' oauth.introspection.endpoint.uri="https://sso.example.test/introspect"'
  - text: ' oauth.userinfo.endpoint.uri="https://sso.example.test/user"'
  - text: ' oauth.client.id="kafka"'
  - text: ' oauth.valid.token.type="access_token"'
  - text: ' oauth.scope="kafka"'
  - text: ' oauth.audience="brokers"'
  - text: ' oauth.client.credentials.grant.type="client_credentials"'
  - text: ' oauth.jwks.ignore.key.use="false"'
  - text: ' oauth.check.audience="true"'
  - text: ' oauth.fail.fast="false"'
  - keys: secret
    quoted: true
    secret: provider
    text: ' oauth.client.secret='
  - text: ' oauth.check.issuer="false"'
  - text: ' oauth.access.token.is.jwt="false"'
  - text: ;
- file: keycloak.crt
  pieces:
  - keys: '*.crt'
    secret: provider
- file: jmx.access
  pieces:
  - escaped: true
    keys: jmx-username
    secret: events-kafka-jmx
  - text: ' readonly'
- file: jmx.password
  pieces:
  - escaped: true
    keys: jmx-username
    secret: events-kafka-jmx
  - escaped: true
    keys: jmx-password
    secret: events-kafka-jmx
    text: ' '
--- # claims
null
--- # names in the certificate
- b0.apps.example.test
- b0.gateway.example.test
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
- kafka.apps.example.test
- kafka.gateway.example.test
--- # pod events-controller-1
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-fd8e8feebddbce94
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
    - v1-fd8e8feebddbce94
    command:
    - /opt/ballast/bin/ballast-start
    - run
    image: apache/kafka:4.4.0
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
    - containerPort: 9404
      name: tcp-prometheus
      protocol: TCP
    - containerPort: 9999
      name: jmx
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
    - mountPath: /opt/ballast/secrets/events-kafka-jmx
      name: ballast-secret-80c7ff67
      readOnly: true
    - mountPath: /opt/ballast/secrets/provider
      name: ballast-secret-5c4c1964
      readOnly: true
  enableServiceLinks: false
  hostname: events-controller-1
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    - /libs/metrics
    - /libs/oauth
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
  - name: ballast-secret-80c7ff67
    secret:
      secretName: events-kafka-jmx
  - name: ballast-secret-5c4c1964
    secret:
      secretName: provider
status: {}
--- # java
arguments:
- -Xms128m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties
- -Dcom.sun.management.jmxremote.port=9999
- -Dcom.sun.management.jmxremote.rmi.port=9999
- -Dcom.sun.management.jmxremote.ssl=false
- -Dcom.sun.management.jmxremote.authenticate=true
- -Djava.rmi.server.hostname=events-controller-1.events-kafka-brokers.shop.svc
- -Dcom.sun.management.jmxremote.access.file=/tmp/jmx.access
- -Dcom.sun.management.jmxremote.password.file=/tmp/jmx.password
files: {}
rack: ""
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  monitorInterval=5
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=INFO
metadata.version: ""
server.config: |
  advertised.listeners=CONTROLPLANE-9090://events-controller-1.events-kafka-brokers.shop.svc:9090
  authorizer.class.name=io.strimzi.kafka.oauth.server.authorizer.KeycloakAuthorizer
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-controller-1.events-kafka-brokers.shop.svc:9090
  kafka.metrics.reporters=io.strimzi.kafka.metrics.prometheus.ServerYammerMetricsReporter
  listener.name.controlplane-9090.ssl.client.auth=required
  listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.controlplane-9090.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.controlplane-9090.ssl.truststore.type=PEM
  listener.security.protocol.map=CONTROLPLANE-9090:SSL
  listeners=CONTROLPLANE-9090://:9090
  log.dirs=/var/lib/kafka/data/kafka-log1
  metadata.log.dir=/var/lib/kafka/data/kafka-log1
  metric.reporters=com.example.Reporter,org.apache.kafka.common.metrics.JmxReporter,io.strimzi.kafka.metrics.prometheus.ServerKafkaMetricsReporter
  node.id=1
  principal.builder.class=io.strimzi.kafka.oauth.server.OAuthKafkaPrincipalBuilder
  process.roles=controller
  prometheus.metrics.reporter.allowlist=kafka_log.*,kafka_network.*
  prometheus.metrics.reporter.listener=http://:9404
  prometheus.metrics.reporter.listener.enable=true
  remote.log.metadata.manager.listener.name=REPLICATION-9091
  remote.log.storage.manager.class.name=com.example.Buckets
  remote.log.storage.system.enable=true
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
  strimzi.authorization.client.id=kafka
  strimzi.authorization.connect.timeout.seconds=5
  strimzi.authorization.delegate.to.kafka.acl=true
  strimzi.authorization.enable.metrics=true
  strimzi.authorization.grants.gc.period.seconds=4
  strimzi.authorization.grants.max.idle.time.seconds=3
  strimzi.authorization.grants.refresh.period.seconds=0
  strimzi.authorization.grants.refresh.pool.size=2
  strimzi.authorization.http.retries=7
  strimzi.authorization.include.accept.header=false
  strimzi.authorization.kafka.cluster.name=events
  strimzi.authorization.read.timeout.seconds=6
  strimzi.authorization.reuse.grants=false
  strimzi.authorization.ssl.endpoint.identification.algorithm=
  strimzi.authorization.ssl.truststore.location=/tmp/keycloak.crt
  strimzi.authorization.ssl.truststore.type=PEM
  strimzi.authorization.token.endpoint.uri=https://sso.example.test/token
  super.users=User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi
--- # put together in the pod
- file: keycloak.crt
  pieces:
  - keys: '*.crt'
    secret: provider
- file: jmx.access
  pieces:
  - escaped: true
    keys: jmx-username
    secret: events-kafka-jmx
  - text: ' readonly'
- file: jmx.password
  pieces:
  - escaped: true
    keys: jmx-username
    secret: events-kafka-jmx
  - escaped: true
    keys: jmx-password
    secret: events-kafka-jmx
    text: ' '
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
--- # pod events-edge-2
apiVersion: v1
kind: Pod
metadata:
  annotations:
    ballast.io/revision: v1-239e27c10cd8da94
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    statefulset.kubernetes.io/pod-name: events-edge-2
    strimzi.io/broker-role: "true"
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/controller: strimzipodset
    strimzi.io/controller-name: events-edge
    strimzi.io/controller-role: "false"
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pod-name: events-edge-2
    strimzi.io/pool-name: edge
  name: events-edge-2
  namespace: shop
spec:
  automountServiceAccountToken: true
  containers:
  - args:
    - v1-239e27c10cd8da94
    command:
    - /opt/ballast/bin/ballast-start
    - run
    image: apache/kafka:4.4.0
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
    - containerPort: 9093
      name: tcp-keys
      protocol: TCP
    - containerPort: 9094
      name: tcp-asks
      protocol: TCP
    - containerPort: 9095
      name: tcp-own
      protocol: TCP
    - containerPort: 9404
      name: tcp-prometheus
      protocol: TCP
    - containerPort: 9999
      name: jmx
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
    - mountPath: /opt/kafka/custom-authn-secrets/custom-listener-own-9095/provider
      name: ballast-secret-5c4c1964
      readOnly: true
    - mountPath: /opt/ballast/secrets/events-kafka-jmx
      name: ballast-secret-80c7ff67
      readOnly: true
    - mountPath: /opt/ballast/secrets/provider
      name: ballast-secret-5c4c1964
      readOnly: true
  enableServiceLinks: false
  hostname: events-edge-2
  initContainers:
  - command:
    - /ballast-start
    - install
    - /ballast-start
    - /libs/metrics
    - /libs/oauth
    - /libs/quotas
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
      name: events-edge-2
    name: ballast-config
  - name: ballast-certs
    secret:
      secretName: events-edge-2
  - downwardAPI:
      items:
      - fieldRef:
          fieldPath: metadata.annotations['ballast.io/rack']
        path: rack
      - fieldRef:
          fieldPath: metadata.annotations['ballast.io/node-addresses']
        path: node-addresses
    name: ballast-pod
  - name: ballast-secret-5c4c1964
    secret:
      secretName: provider
  - name: ballast-secret-80c7ff67
    secret:
      secretName: events-kafka-jmx
status: {}
--- # java
arguments:
- -Xms128m
- -Djava.awt.headless=true
- -XX:+ExitOnOutOfMemoryError
- -Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties
- -Dcom.sun.management.jmxremote.port=9999
- -Dcom.sun.management.jmxremote.rmi.port=9999
- -Dcom.sun.management.jmxremote.ssl=false
- -Dcom.sun.management.jmxremote.authenticate=true
- -Djava.rmi.server.hostname=events-edge-2.events-kafka-brokers.shop.svc
- -Dcom.sun.management.jmxremote.access.file=/tmp/jmx.access
- -Dcom.sun.management.jmxremote.password.file=/tmp/jmx.password
files: {}
rack: ""
--- # configuration
cluster.id: cluster-id
log4j2.properties: |
  monitorInterval=5
  appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
  appender.console.layout.type=PatternLayout
  appender.console.name=STDOUT
  appender.console.type=Console
  rootLogger.appenderRef.console.ref=STDOUT
  rootLogger.level=INFO
metadata.version: ""
server.config: |
  advertised.listeners=REPLICATION-9091://events-edge-2.events-kafka-brokers.shop.svc:9091,KEYS-9093://b2.apps.example.test:443,ASKS-9094://b2.gateway.example.test:443,OWN-9095://events-edge-2.events-kafka-brokers.shop.svc:9095
  authorizer.class.name=io.strimzi.kafka.oauth.server.authorizer.KeycloakAuthorizer
  client.quota.callback.class=io.strimzi.kafka.quotas.StaticQuotaCallback
  client.quota.callback.static.excluded.principal.name.list=User:CN=events-kafka,O=io.strimzi;User:backup
  client.quota.callback.static.fetch=2000
  client.quota.callback.static.kafka.admin.bootstrap.servers=events-kafka-bootstrap.shop.svc:9091
  client.quota.callback.static.kafka.admin.security.protocol=SSL
  client.quota.callback.static.kafka.admin.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  client.quota.callback.static.kafka.admin.ssl.keystore.type=PEM
  client.quota.callback.static.kafka.admin.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  client.quota.callback.static.kafka.admin.ssl.truststore.type=PEM
  client.quota.callback.static.produce=10000000
  client.quota.callback.static.storage.per.volume.limit.min.available.ratio=0.1
  config.providers=strimzienv
  config.providers.strimzienv.class=org.apache.kafka.common.config.provider.EnvVarConfigProvider
  controller.listener.names=CONTROLPLANE-9090
  controller.quorum.voters=1@events-controller-1.events-kafka-brokers.shop.svc:9090
  inter.broker.listener.name=REPLICATION-9091
  kafka.metrics.reporters=io.strimzi.kafka.metrics.prometheus.ServerYammerMetricsReporter
  listener.name.asks-9094.plain.sasl.server.callback.handler.class=io.strimzi.kafka.oauth.server.plain.JaasServerOauthOverPlainValidatorCallbackHandler
  listener.name.asks-9094.sasl.enabled.mechanisms=PLAIN
  listener.name.asks-9094.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.asks-9094.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.client.auth=required
  listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.controlplane-9090.ssl.keystore.type=PEM
  listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.controlplane-9090.ssl.truststore.type=PEM
  listener.name.keys-9093.connections.max.reauth.ms=3000000000
  listener.name.keys-9093.oauthbearer.sasl.server.callback.handler.class=io.strimzi.kafka.oauth.server.JaasServerOauthValidatorCallbackHandler
  listener.name.keys-9093.sasl.enabled.mechanisms=OAUTHBEARER
  listener.name.keys-9093.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.keys-9093.ssl.keystore.type=PEM
  listener.name.own-9095.sasl.enabled.mechanisms=GSSAPI
  listener.name.own-9095.sasl.kerberos.service.name=kafka
  listener.name.replication-9091.ssl.client.auth=required
  listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  listener.name.replication-9091.ssl.keystore.type=PEM
  listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  listener.name.replication-9091.ssl.truststore.type=PEM
  listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,KEYS-9093:SASL_SSL,ASKS-9094:SASL_SSL,OWN-9095:SASL_PLAINTEXT
  listeners=REPLICATION-9091://:9091,KEYS-9093://:9093,ASKS-9094://:9094,OWN-9095://:9095
  log.dirs=/var/lib/kafka/data/kafka-log2
  metadata.log.dir=/var/lib/kafka/data/kafka-log2
  metric.reporters=com.example.Reporter,org.apache.kafka.common.metrics.JmxReporter,io.strimzi.kafka.metrics.prometheus.ServerKafkaMetricsReporter
  node.id=2
  principal.builder.class=io.strimzi.kafka.oauth.server.OAuthKafkaPrincipalBuilder
  process.roles=broker
  prometheus.metrics.reporter.allowlist=kafka_log.*,kafka_network.*
  prometheus.metrics.reporter.listener=http://:9404
  prometheus.metrics.reporter.listener.enable=true
  remote.log.metadata.manager.class.name=org.apache.kafka.server.log.remote.metadata.storage.TopicBasedRemoteLogMetadataManager
  remote.log.metadata.manager.impl.prefix=rlmm.config.
  remote.log.metadata.manager.listener.name=REPLICATION-9091
  remote.log.storage.manager.class.name=com.example.Buckets
  remote.log.storage.manager.class.path=/mnt/tiered/*
  remote.log.storage.manager.impl.prefix=rsm.config.
  remote.log.storage.system.enable=true
  rlmm.config.remote.log.metadata.common.client.bootstrap.servers=events-kafka-bootstrap.shop.svc:9091
  rlmm.config.remote.log.metadata.common.client.security.protocol=SSL
  rlmm.config.remote.log.metadata.common.client.ssl.keystore.location=/opt/ballast/certs/keystore.pem
  rlmm.config.remote.log.metadata.common.client.ssl.keystore.type=PEM
  rlmm.config.remote.log.metadata.common.client.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
  rlmm.config.remote.log.metadata.common.client.ssl.truststore.type=PEM
  rsm.config.bucket=old
  rsm.config.key=${strimzienv:KEY}
  rsm.config.parts=5
  ssl.allow.dn.changes=true
  ssl.allow.san.changes=true
  strimzi.authorization.client.id=kafka
  strimzi.authorization.connect.timeout.seconds=5
  strimzi.authorization.delegate.to.kafka.acl=true
  strimzi.authorization.enable.metrics=true
  strimzi.authorization.grants.gc.period.seconds=4
  strimzi.authorization.grants.max.idle.time.seconds=3
  strimzi.authorization.grants.refresh.period.seconds=0
  strimzi.authorization.grants.refresh.pool.size=2
  strimzi.authorization.http.retries=7
  strimzi.authorization.include.accept.header=false
  strimzi.authorization.kafka.cluster.name=events
  strimzi.authorization.read.timeout.seconds=6
  strimzi.authorization.reuse.grants=false
  strimzi.authorization.ssl.endpoint.identification.algorithm=
  strimzi.authorization.ssl.truststore.location=/tmp/keycloak.crt
  strimzi.authorization.ssl.truststore.type=PEM
  strimzi.authorization.token.endpoint.uri=https://sso.example.test/token
  super.users=User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi
--- # put together in the pod
- key: listener.name.keys-9093.oauthbearer.sasl.jaas.config
  pieces:
  - text: org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required
  - text: ' unsecuredLoginStringClaim_sub="unused"'
  - text: ' oauth.config.id="KEYS-9093"'
  - text: ' oauth.jwks.endpoint.uri="https://sso.example.test/keys"'
  - text: ' oauth.valid.issuer.uri="https://sso.example.test"'
  - text: ' oauth.server.bearer.token.location="/var/run/secrets/kubernetes.io/serviceaccount/token"'
  - text: ' oauth.custom.claim.check="@.team == \"a\\b\""'
  - text: ' oauth.username.claim="name"'
  - text: ' oauth.username.prefix="user-"'
  - text: ' oauth.fallback.username.claim="client_id"'
  - text: ' oauth.fallback.username.prefix="client-"'
  - text: ' oauth.groups.claim="$.groups"'
  - text: ' oauth.groups.claim.delimiter=";"'
  - text: ' oauth.jwks.ignore.key.use="true"'
  - text: ' oauth.check.audience="false"'
  - text: ' oauth.fail.fast="true"'
  - text: ' oauth.jwks.refresh.seconds="100"'
  - text: ' oauth.jwks.expiry.seconds="200"'
  - text: ' oauth.jwks.refresh.min.pause.seconds="0"'
  - text: ' oauth.check.access.token.type="false"'
  - text: ' oauth.connect.timeout.seconds="1"'
  - text: ' oauth.read.timeout.seconds="2"'
  - text: ' oauth.http.retries="3"'
  - text: ' oauth.http.retry.pause.millis="4"'
  - text: ' oauth.include.accept.header="false"'
  - text: ' oauth.enable.metrics="true"'
  - text: ' oauth.ssl.endpoint.identification.algorithm=""'
  - text: ' oauth.ssl.truststore.location="/tmp/oauth-keys-9093.crt"'
  - text: ' oauth.ssl.truststore.type="PEM"'
  - text: ;
- file: oauth-keys-9093.crt
  pieces:
  - keys: '*.crt'
    secret: provider
- key: listener.name.asks-9094.plain.sasl.jaas.config
  pieces:
  - text: org.apache.kafka.common.security.plain.PlainLoginModule required
  - text: ' oauth.token.endpoint.uri="https://sso.example.test/token"'
  - text: ' oauth.config.id="ASKS-9094"'
  - text: ' oauth.introspection.endpoint.uri="https://sso.example.test/introspect"'
  - text: ' oauth.userinfo.endpoint.uri="https://sso.example.test/user"'
  - text: ' oauth.client.id="kafka"'
  - text: ' oauth.valid.token.type="access_token"'
  - text: ' oauth.scope="kafka"'
  - text: ' oauth.audience="brokers"'
  - text: ' oauth.client.credentials.grant.type="client_credentials"'
  - text: ' oauth.jwks.ignore.key.use="false"'
  - text: ' oauth.check.audience="true"'
  - text: ' oauth.fail.fast="false"'
  - keys: secret
    quoted: true
    secret: provider
    text: ' oauth.client.secret='
  - text: ' oauth.check.issuer="false"'
  - text: ' oauth.access.token.is.jwt="false"'
  - text: ;
- file: keycloak.crt
  pieces:
  - keys: '*.crt'
    secret: provider
- file: jmx.access
  pieces:
  - escaped: true
    keys: jmx-username
    secret: events-kafka-jmx
  - text: ' readonly'
- file: jmx.password
  pieces:
  - escaped: true
    keys: jmx-username
    secret: events-kafka-jmx
  - escaped: true
    keys: jmx-password
    secret: events-kafka-jmx
    text: ' '
--- # claims
null
--- # names in the certificate
- b2.apps.example.test
- b2.gateway.example.test
- events-edge-2.events-kafka-brokers.shop.svc
- events-edge-2.events-kafka-brokers.shop.svc.example.test
- events-kafka-bootstrap
- events-kafka-bootstrap.shop
- events-kafka-bootstrap.shop.svc
- events-kafka-bootstrap.shop.svc.example.test
- events-kafka-brokers
- events-kafka-brokers.shop
- events-kafka-brokers.shop.svc
- events-kafka-brokers.shop.svc.example.test
- kafka.apps.example.test
- kafka.gateway.example.test
--- # pod set
metadata:
  annotations:
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: KRaft
    strimzi.io/kafka-version: 4.4.0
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
    strimzi.io/kafka-version: 4.4.0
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
--- # pod set
metadata:
  annotations:
    ballast.io/cluster-id: cluster-id
    ballast.io/metadata: KRaft
    strimzi.io/kafka-version: 4.4.0
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: edge
  name: events-edge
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
      strimzi.io/pool-name: edge
--- # bootstrap of keys
- host: kafka.apps.example.test
  port: 443
--- # bootstrap of asks
- host: kafka.gateway.example.test
  port: 443
--- # bootstrap of own
- host: events-kafka-bootstrap.shop.svc
  port: 9095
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
    - name: tcp-own
      port: 9095
      protocol: TCP
      targetPort: 9095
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
    - name: jmx
      port: 9999
      protocol: TCP
      targetPort: 9999
    - name: tcp-own
      port: 9095
      protocol: TCP
      targetPort: 9095
    publishNotReadyAddresses: true
    selector:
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
    name: events-kafka-keys-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-keys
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
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: broker
    name: events-broker-keys-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-keys
      port: 9093
      protocol: TCP
      targetPort: 9093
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
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: edge
    name: events-edge-keys-2
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-keys
      port: 9093
      protocol: TCP
      targetPort: 9093
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-edge-2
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
    name: events-kafka-asks-bootstrap
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-asks
      port: 9094
      protocol: TCP
      targetPort: 9094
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
      strimzi.io/pool-name: broker
    name: events-broker-asks-0
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-asks
      port: 9094
      protocol: TCP
      targetPort: 9094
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
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pool-name: edge
    name: events-edge-asks-2
    namespace: shop
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: uid
  spec:
    ports:
    - name: tcp-asks
      port: 9094
      protocol: TCP
      targetPort: 9094
    selector:
      strimzi.io/cluster: events
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-edge-2
    type: ClusterIP
  status:
    loadBalancer: {}
--- # ingresses
null
--- # route
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
  name: events-kafka-keys-bootstrap
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  host: kafka.apps.example.test
  port:
    targetPort: 9093
  tls:
    termination: passthrough
  to:
    kind: Service
    name: events-kafka-keys-bootstrap
--- # route
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: broker
  name: events-broker-keys-0
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  host: b0.apps.example.test
  port:
    targetPort: 9093
  tls:
    termination: passthrough
  to:
    kind: Service
    name: events-broker-keys-0
--- # route
apiVersion: route.openshift.io/v1
kind: Route
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: pool
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: edge
  name: events-edge-keys-2
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  host: b2.apps.example.test
  port:
    targetPort: 9093
  tls:
    termination: passthrough
  to:
    kind: Service
    name: events-edge-keys-2
--- # route
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
  name: events-kafka-asks-bootstrap
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  hostnames:
  - kafka.gateway.example.test
  parentRefs:
  - name: edge
    namespace: gateways
    sectionName: kafka
  rules:
  - backendRefs:
    - name: events-kafka-asks-bootstrap
      port: 9094
--- # route
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: broker
  name: events-broker-asks-0
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  hostnames:
  - b0.gateway.example.test
  parentRefs:
  - name: edge
    namespace: gateways
    sectionName: kafka
  rules:
  - backendRefs:
    - name: events-broker-asks-0
      port: 9094
--- # route
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: pool
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
    strimzi.io/pool-name: edge
  name: events-edge-asks-2
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
spec:
  hostnames:
  - b2.gateway.example.test
  parentRefs:
  - name: edge
    namespace: gateways
    sectionName: kafka
  rules:
  - backendRefs:
    - name: events-edge-asks-2
      port: 9094
--- # login for JMX
metadata:
  labels:
    app.kubernetes.io/instance: events
    app.kubernetes.io/managed-by: ballast
    app.kubernetes.io/name: kafka
    app.kubernetes.io/part-of: strimzi-events
    l: kafka
    strimzi.io/cluster: events
    strimzi.io/component-type: kafka
    strimzi.io/kind: Kafka
    strimzi.io/name: events-kafka
  name: events-kafka-jmx
  namespace: shop
  ownerReferences:
  - apiVersion: kafka.strimzi.io/v1
    controller: true
    kind: Kafka
    name: events
    uid: uid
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
    - port: 9093
      protocol: TCP
  - ports:
    - port: 9094
      protocol: TCP
  - ports:
    - port: 9095
      protocol: TCP
  - ports:
    - port: 9404
      protocol: TCP
  - ports:
    - port: 9999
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
