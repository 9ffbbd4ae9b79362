# One Kafka node whose clients log in with the tokens of Kubernetes ServiceAccounts, and one such client.
# docs/oauth.md has the steps: they make the Secret kubernetes-ca, and put your cluster's issuer in.
apiVersion: kafka.strimzi.io/v1beta2
kind: Kafka
metadata:
  name: tokens
spec:
  kafka:
    version: 4.4.0
    listeners:
      - name: oauth
        port: 9093
        type: internal
        tls: true
        authentication:
          type: oauth
          validIssuerUri: https://kubernetes.default.svc.cluster.local
          jwksEndpointUri: https://kubernetes.default.svc/openid/v1/jwks
          serverBearerTokenLocation: /var/run/secrets/kubernetes.io/serviceaccount/token
          tlsTrustedCertificates: [{secretName: kubernetes-ca, certificate: ca.crt}]
          customClaimCheck: "'kafka' in @.aud" # Only a token that was made for Kafka will do.
          checkAccessTokenType: false # These tokens have no typ.
          includeAcceptHeader: false # The API server refuses the library's.
          enablePlain: true
          maxSecondsWithoutReauthentication: 3600
    authorization:
      type: simple
      superUsers: ["system:serviceaccount:tokens:orders"]
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
---
apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaNodePool
metadata:
  name: node
  labels: {strimzi.io/cluster: tokens}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: orders
