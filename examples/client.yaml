# A pod with Kafka's tools and the credentials of tls-scram.yaml. An application mounts the same Secrets.
apiVersion: v1
kind: ConfigMap
metadata:
  name: client
data:
  # The provider reads each secret from its mounted file, so that none is written here.
  scram.properties: |
    config.providers=dir
    config.providers.dir.class=org.apache.kafka.common.config.provider.DirectoryConfigProvider
    security.protocol=SASL_SSL
    ssl.truststore.type=PEM
    ssl.truststore.location=/etc/client/ca/ca.crt
    sasl.mechanism=SCRAM-SHA-512
    sasl.jaas.config=${dir:/etc/client/shop:sasl.jaas.config}
  mtls.properties: |
    config.providers=dir
    config.providers.dir.class=org.apache.kafka.common.config.provider.DirectoryConfigProvider
    security.protocol=SSL
    ssl.truststore.type=PEM
    ssl.truststore.location=/etc/client/ca/ca.crt
    ssl.keystore.type=PKCS12
    ssl.keystore.location=/etc/client/billing/user.p12
    ssl.keystore.password=${dir:/etc/client/billing:user.password}
---
apiVersion: v1
kind: Pod
metadata:
  name: client
spec:
  terminationGracePeriodSeconds: 1
  securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}
  containers:
    - name: client
      image: docker.io/apache/kafka:4.4.0
      command: [sleep, "86400"]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumeMounts:
        - {name: config, mountPath: /etc/client/config}
        - {name: ca, mountPath: /etc/client/ca}
        - {name: shop, mountPath: /etc/client/shop}
        - {name: billing, mountPath: /etc/client/billing}
  volumes:
    - {name: config, configMap: {name: client}}
    - {name: ca, secret: {secretName: secure-cluster-ca-cert}}
    - {name: shop, secret: {secretName: shop}}
    - {name: billing, secret: {secretName: billing}}
