apiVersion: v1
items:
- apiVersion: kafka.strimzi.io/v1
  kind: Kafka
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"kafka.strimzi.io/v1","kind":"Kafka","metadata":{"annotations":{},"name":"events","namespace":"oauth-and-plugins"},"spec":{"clientsCa":{"validityDays":36500},"clusterCa":{"validityDays":36500},"entityOperator":{"topicOperator":{},"userOperator":{}},"kafka":{"authorization":{"type":"simple"},"config":{"log.cleaner.dedupe.buffer.size":8388608},"jmxOptions":{"authentication":{"type":"password"}},"jvmOptions":{"-Xms":"128m","-Xmx":"256m"},"listeners":[{"authentication":{"checkAccessTokenType":false,"includeAcceptHeader":false,"jwksEndpointUri":"https://kubernetes.default.svc/openid/v1/jwks","serverBearerTokenLocation":"/var/run/secrets/kubernetes.io/serviceaccount/token","tlsTrustedCertificates":[{"certificate":"ca.crt","secretName":"kubernetes-ca"}],"type":"oauth","validIssuerUri":"https://kubernetes.default.svc.ballast.test"},"name":"oauth","port":9093,"tls":true,"type":"internal"}],"metricsConfig":{"type":"strimziMetricsReporter"},"quotas":{"producerByteRate":1048576,"type":"kafka"},"template":{"kafkaContainer":{"env":[{"name":"CLASSPATH","value":"/mnt/plugins/*"}]},"pod":{"metadata":{"annotations":{"ballast.io/init-containers":"[{name: first, image: docker.io/apache/kafka:4.4.0, command: [sh, -c, 'true']}]"}}}},"version":"4.4.0"}}}
    name: events
    namespace: oauth-and-plugins
    uid: c18be2f3-72ad-437e-9846-3c217b8793e4
  spec:
    clientsCa:
      validityDays: 36500
    clusterCa:
      validityDays: 36500
    entityOperator:
      topicOperator: {}
      userOperator: {}
    kafka:
      authorization:
        type: simple
      config:
        log.cleaner.dedupe.buffer.size: 8388608
      jmxOptions:
        authentication:
          type: password
      jvmOptions:
        -Xms: 128m
        -Xmx: 256m
      listeners:
      - authentication:
          checkAccessTokenType: false
          includeAcceptHeader: false
          jwksEndpointUri: https://kubernetes.default.svc/openid/v1/jwks
          serverBearerTokenLocation: /var/run/secrets/kubernetes.io/serviceaccount/token
          tlsTrustedCertificates:
          - certificate: ca.crt
            secretName: kubernetes-ca
          type: oauth
          validIssuerUri: https://kubernetes.default.svc.ballast.test
        name: oauth
        port: 9093
        tls: true
        type: internal
      metricsConfig:
        type: strimziMetricsReporter
      quotas:
        producerByteRate: 1048576
        type: kafka
      template:
        kafkaContainer:
          env:
          - name: CLASSPATH
            value: /mnt/plugins/*
        pod:
          metadata:
            annotations:
              ballast.io/init-containers: '[{name: first, image: docker.io/apache/kafka:4.4.0,
                command: [sh, -c, ''true'']}]'
      version: 4.4.0
  status:
    clusterId: HBwNCfTXFWnzfvLqRar_wg
    conditions:
    - lastTransitionTime: "2026-12-29T21:55:26Z"
      status: "True"
      type: Ready
    - lastTransitionTime: "2026-12-29T21:55:16Z"
      message: 'KafkaNodePool spec.replicas: a quorum of 1 is lost whenever a controller
        restarts: run 3 controllers'
      reason: KafkaKRaftControllerNodeCount
      status: "True"
      type: Warning
    kafkaMetadataState: KRaft
    kafkaMetadataVersion: 4.4-IV2
    kafkaNodePools:
    - name: node
    kafkaVersion: 4.4.0
    listeners:
    - addresses:
      - host: events-kafka-bootstrap.oauth-and-plugins.svc
        port: 9093
      bootstrapServers: events-kafka-bootstrap.oauth-and-plugins.svc:9093
      certificates:
      - |
        -----BEGIN CERTIFICATE-----
        MIIBoDCCAUagAwIBAgIUd2gxzrU1Nr2+3epcNMTTODWjYV4wCgYIKoZIzj0EAwIw
        LTETMBEGA1UEChMKaW8uc3RyaW16aTEWMBQGA1UEAxMNY2x1c3Rlci1jYSB2MDAg
        Fw0yNjEyMjkyMDU1MTZaGA8yMTI2MTIwNTIxNTUxNlowLTETMBEGA1UEChMKaW8u
        c3RyaW16aTEWMBQGA1UEAxMNY2x1c3Rlci1jYSB2MDBZMBMGByqGSM49AgEGCCqG
        SM49AwEHA0IABA28s3pGrY4wDyzz2GO4KqR3g/gbX8SnbOhmRC9gZxIK3RKSlD8I
        gJtD2bUIyoAiET7jmkqrIMlytgmITYJkiWajQjBAMA4GA1UdDwEB/wQEAwIBBjAP
        BgNVHRMBAf8EBTADAQH/MB0GA1UdDgQWBBQMUYmaw4Vf03wpXv+MnJZjSswElDAK
        BggqhkjOPQQDAgNIADBFAiAs0BDtc9H8mP/Lm2FrW8K77fMAUJVRPhYveiUCzU42
        pQIhAJq4abArrWotprPeGLPpR8A9EX0PiOOhf/G/+1tb/MiF
        -----END CERTIFICATE-----
      name: oauth
    observedGeneration: 1
- apiVersion: kafka.strimzi.io/v1
  kind: KafkaNodePool
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"kafka.strimzi.io/v1","kind":"KafkaNodePool","metadata":{"annotations":{},"labels":{"strimzi.io/cluster":"events"},"name":"node","namespace":"oauth-and-plugins"},"spec":{"replicas":1,"roles":["controller","broker"],"storage":{"size":"1Gi","type":"persistent-claim"}}}
    labels:
      strimzi.io/cluster: events
    name: node
    namespace: oauth-and-plugins
    uid: aa49bdbc-6d4d-4ff9-9ed8-5d677d06cd5c
  spec:
    replicas: 1
    roles:
    - controller
    - broker
    storage:
      size: 1Gi
      type: persistent-claim
  status:
    clusterId: HBwNCfTXFWnzfvLqRar_wg
    labelSelector: strimzi.io/cluster=events,strimzi.io/kind=Kafka,strimzi.io/name=events-kafka,strimzi.io/pool-name=node
    nodeIds:
    - 0
    observedGeneration: 1
    replicas: 1
    roles:
    - broker
    - controller
- apiVersion: v1
  data:
    ca.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ204RE05NUdMTWovaUJQcTQKelRBdEI4S1B0OTgwZlJPK2d3UkRoaXVQS0lhaFJBTkNBQVQ2SS9hOHNIMUxwOWdXdmpXNi9QVWtaZkFtRFR6bAp0M0Y4YlpTcHFmNVVjcWZNT2gxejRJdFdodk9nVk81dVQwM214T29UUlhrWElONmJQeTEzZjlRVAotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: b73980fae71b4261
      ballast.io/key-created: "2026-12-29T21:55:16Z"
      strimzi.io/ca-key-generation: "0"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-clients-ca
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: dce9eabd-d3c1-4bdf-8e18-0ebd63923804
  type: Opaque
- apiVersion: v1
  data:
    ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVQXpmQ1crR3hyZ1pvb3dxdEU5VEE5NGZ4U21Bd0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMnhwWlc1MGN5MWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeHBaVzUwY3kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQlBvajlyeXdmVXVuMkJhK05icjg5U1JsOENZTlBPVzNjWHh0bEttcC9sUnlwOHc2SFhQZwppMWFHODZCVTdtNVBUZWJFNmhORmVSY2czcHMvTFhkLzFCT2pRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRaWxGTjNCY1l5YjN3czdzVnBML2RPdmdKSXNUQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUF0R1gwaHVRMkxRZWlJNkFaNmVvQ3JZSXNMVVJEc21YbC8wdWw0TVJaZwpNQUloQUx0OHFOSXZOSllHTjFTVWRjNTQ2c0tzUGdNbWR1RUdrSGZEYVAwVHpTMlkKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    ca.p12: MIIDBQIBAzCCArUGCSqGSIb3DQEHAaCCAqYEggKiMIICnjCCApoGCSqGSIb3DQEHBqCCAoswggKHAgEAMIICgAYJKoZIhvcNAQcBMF8GCSqGSIb3DQEFDTBSMDEGCSqGSIb3DQEFDDAkBBB3BA4/LUhLlRtbZP95mm4CAgIIADAMBggqhkiG9w0CCQUAMB0GCWCGSAFlAwQBKgQQTmMCV+2cneyM0J451QbS7ICCAhAWHKXlGxQLDHpNL2UvjYcD8ax3GpcleP+v4C5O7g8W9qysuwE1bxUb5meF+TYSHHlNjmDa0toIBdvcVAz7fYf7vv9F0woD+7sx1g4PAiJ0A/i9CksQDUTI1w208k4xk1gEn8VQe6ojgI7TVMCixvPxTFguKoaOz/M9mlEYrlkTc5cTPvh5XZGpwd8/d6ozu0zAJ9MDUbiShzM6+090wjE6kzyR6NwUOySTdbhZPtjvrLJuwJLGN2I2D5mAhlggJBCA6dmMvUWk1V3Zp83pjLe56FJCju70CHzl3/Dqlbik+8pIfCm6IRGmZTHmu/W1n4K0rX6U5jabziizKtbL9ueKE/ehgEdP1OUtp37fhXBdi+7ONLjhOVO5bqxkP+w92Xq8jo7F9ldHIjp7h65YEg5dSFjsLGdZyFYxerpG7ElcJ0QHlny9+AxR4b33g2XsJoxwlYFpHBlUuqyTEQKAGds/Ka+6hRbSfDP8465Xa3futHDpTc3qipit5BT6J4/y3Q0lSOsmHdasCxc0B0duU04Ds8b227VtwYsKkS/9fcDnM3jv14WYuZ7s4SRN84ls80s3EijP5FsSJ4udyqD2CuvW/mE8EAi5MtHH1ByFr6IBOI9IYb1pyT4APffmRHJbhPL5kbwH6oZBGWanitx4sCRiSzjDbXQALar/4g9IfGntaHnF2ecSvh69zP4xTzq7HbgwRzAvMAsGCWCGSAFlAwQCAQQg/6QrhUNGUTgWaeQhSEQZ/Br7upjp45721xpWrstfS8oEEIRHtvjR5MeyZPFRnlPZgXYCAggA
    ca.password: VkFXRjJKRlBVQVpNWDNZQkNZRUFJSUIyQ1Q=
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: f89866db8a91a3e8
      strimzi.io/ca-cert-generation: "0"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-clients-ca-cert
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 46b188b4-8380-48ef-9626-aa9caad1cd00
  type: Opaque
- apiVersion: v1
  data:
    ca.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ0VrQkxrK3lpYTBML3QyKzgKbUMrUENIOFd6U2ZpQ09zNFJocWI4b1VmUG02aFJBTkNBQVFOdkxONlJxMk9NQThzODloanVDcWtkNFA0RzEvRQpwMnpvWmtRdllHY1NDdDBTa3BRL0NJQ2JROW0xQ01xQUloRSs0NXBLcXlESmNyWUppRTJDWklsbQotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: 3209c4483ad02776
      ballast.io/key-created: "2026-12-29T21:55:16Z"
      strimzi.io/ca-key-generation: "0"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-cluster-ca
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: b4f5f0d2-9e7e-4f53-b7ab-e74284f82314
  type: Opaque
- apiVersion: v1
  data:
    ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVZDJneHpyVTFOcjIrM2VwY05NVFRPRFdqWVY0d0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMngxYzNSbGNpMWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeDFjM1JsY2kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQkEyOHMzcEdyWTR3RHl6ejJHTzRLcVIzZy9nYlg4U25iT2htUkM5Z1p4SUszUktTbEQ4SQpnSnREMmJVSXlvQWlFVDdqbWtxcklNbHl0Z21JVFlKa2lXYWpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRTVVZbWF3NFZmMDN3cFh2K01uSlpqU3N3RWxEQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUFzMEJEdGM5SDhtUC9MbTJGclc4Szc3Zk1BVUpWUlBoWXZlaVVDelU0MgpwUUloQUpxNGFiQXJyV290cHJQZUdMUHBSOEE5RVgwUGlPT2hmL0cvKzF0Yi9NaUYKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    ca.p12: MIIDBQIBAzCCArUGCSqGSIb3DQEHAaCCAqYEggKiMIICnjCCApoGCSqGSIb3DQEHBqCCAoswggKHAgEAMIICgAYJKoZIhvcNAQcBMF8GCSqGSIb3DQEFDTBSMDEGCSqGSIb3DQEFDDAkBBCivE28RLVOGarRQ4abvG7FAgIIADAMBggqhkiG9w0CCQUAMB0GCWCGSAFlAwQBKgQQwYGFItGkAaKuA4x+sN+1MICCAhDpyOAfDU56GbbMObOL1VOKNfeaEFg8T+NgLabKHQikYErIvsscNHJi6BU+go98Wt7PViCAHQK626b91WBDrnE1OXDSM9XVDlaaMs0hY25F1Ulq2O3Svdx/PhP41RALziIYYexQpanebBKolinVLqgLhSq8B2x+xLVZ0wo66totvV1QhESqaovNMZkWLO22zOj4lD1x/KuYv3Lp4aj6QlAtTd0hKqvm3/ST2rF7SdDnFDDDjd/+GIKTDcTnUWBsLRUyuU6N7qmVdTRUaGVjTfIVV1bUrfVcrcWhMzqWzFqfS06i8JdZpl0472Jmw1RvLhe+eootAj4a3v7PutMD8zhJkBX8GAf3VLT3KbxYvpmfK4/Vh/DDi4033k6CCOUKwZA4csbz+x30QBnd8K3eBnLgEZcqUcBKWam0DY/HQoQrFFKOGbK3iY4zccvMMge9u7g/aFX6czn6nztZQKbYDAsGTva9mqh3NfOcOlF5XByy+5ccL4KPAbsZXos0NqHcKfNUHCd8T4zJWcTHbzQcH9g5734SX0bbpCZUNKt23tTqbYpRW1weBzO66WBvsF7lja+S8oQiFLmx77vTtg7Q0wEmcYFIz0fUTr/7aCYoPTTcsPMa3dpt2H1gEr1vfxq9m5FGMafSbb6gFVHaq9mswFuS8OXKediJAdGbBMqAN0SF0Qy33pKxpzmRuRFqnqgONVswRzAvMAsGCWCGSAFlAwQCAQQgqkqPOJu52YEd34bLlrFdXDxPU4O35GznNTp3wL8wr8AEEDX7YHxzyeeDuSfaeCi1STkCAggA
    ca.password: NVlXSUlVSlJNVE1ONVdHVkU2S0NCNTJXUjM=
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: c7a7a691abd8878b
      strimzi.io/ca-cert-generation: "0"
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-cluster-ca-cert
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 7b29601b-18a3-49d7-8603-e67ad8b923e5
  type: Opaque
- apiVersion: v1
  data:
    ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVZDJneHpyVTFOcjIrM2VwY05NVFRPRFdqWVY0d0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMngxYzNSbGNpMWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeDFjM1JsY2kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQkEyOHMzcEdyWTR3RHl6ejJHTzRLcVIzZy9nYlg4U25iT2htUkM5Z1p4SUszUktTbEQ4SQpnSnREMmJVSXlvQWlFVDdqbWtxcklNbHl0Z21JVFlKa2lXYWpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRTVVZbWF3NFZmMDN3cFh2K01uSlpqU3N3RWxEQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUFzMEJEdGM5SDhtUC9MbTJGclc4Szc3Zk1BVUpWUlBoWXZlaVVDelU0MgpwUUloQUpxNGFiQXJyV290cHJQZUdMUHBSOEE5RVgwUGlPT2hmL0cvKzF0Yi9NaUYKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    cluster-operator.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJ3RENDQVdlZ0F3SUJBZ0lVUDMrZzI3TDRJdisvbjVlQUtUSFp3RzhvUUprd0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMngxYzNSbGNpMWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd01ERVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFWk1CY0dBMVVFQXhNUVkyeDFjM1JsY2kxdmNHVnlZWFJ2Y2pCWk1CTUdCeXFHU000OUFnRUcKQ0NxR1NNNDlBd0VIQTBJQUJJdEZFV0dNMkE0b2dUcE1RZDZYcGMzRG1iTGJSK2FqN3VrNjlvb2RlV1YwckRkYQpDTU91cFBRL0c4Qm9ER3dFdXZEZmxheVFrd2RtRklKUERnQWlsVnVqWURCZU1BNEdBMVVkRHdFQi93UUVBd0lICmdEQWRCZ05WSFNVRUZqQVVCZ2dyQmdFRkJRY0RBUVlJS3dZQkJRVUhBd0l3REFZRFZSMFRBUUgvQkFJd0FEQWYKQmdOVkhTTUVHREFXZ0JRTVVZbWF3NFZmMDN3cFh2K01uSlpqU3N3RWxEQUtCZ2dxaGtqT1BRUURBZ05IQURCRQpBaUJHeWhOTnp6c1VtNSt0TzFKS0JaR2JmcGFHS25Wc3VKTFBISFFuN1MvVXN3SWdDOXRFU2tuWkpaVGFNcVgyCisyT0dBaDRRWmpWOUJFMU1DVHBuck42YlJxRT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    cluster-operator.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ0JlMktZSDhEaWxtMjhGa1cKbDBnWCtoME13NDdhS0JqS0xOVXlEVCtkQ091aFJBTkNBQVNMUlJGaGpOZ09LSUU2VEVIZWw2WE53NW15MjBmbQpvKzdwT3ZhS0hYbGxkS3czV2dqRHJxVDBQeHZBYUF4c0JMcnczNVdza0pNSFpoU0NUdzRBSXBWYgotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: da3b594ab3063a5e
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-cluster-operator-certs
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 939bc419-323d-46b7-ad5c-767848bbd1b4
  type: Opaque
- apiVersion: v1
  data:
    jmx-password: NzVkNTQ5MTcyYjZkNTQ1N2JhNWUzZjE3
    jmx-username: YTY4ZTgwY2UxNTAzMDJlZGY3MGM0MWMx
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: df0d1b62aa34d131
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-kafka-jmx
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 3f468958-462b-48ce-a80c-ea46f079c374
  type: Opaque
- apiVersion: v1
  data:
    clients-ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVQXpmQ1crR3hyZ1pvb3dxdEU5VEE5NGZ4U21Bd0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMnhwWlc1MGN5MWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeHBaVzUwY3kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQlBvajlyeXdmVXVuMkJhK05icjg5U1JsOENZTlBPVzNjWHh0bEttcC9sUnlwOHc2SFhQZwppMWFHODZCVTdtNVBUZWJFNmhORmVSY2czcHMvTFhkLzFCT2pRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRaWxGTjNCY1l5YjN3czdzVnBML2RPdmdKSXNUQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUF0R1gwaHVRMkxRZWlJNkFaNmVvQ3JZSXNMVVJEc21YbC8wdWw0TVJaZwpNQUloQUx0OHFOSXZOSllHTjFTVWRjNTQ2c0tzUGdNbWR1RUdrSGZEYVAwVHpTMlkKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    cluster-ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVZDJneHpyVTFOcjIrM2VwY05NVFRPRFdqWVY0d0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMngxYzNSbGNpMWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeDFjM1JsY2kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQkEyOHMzcEdyWTR3RHl6ejJHTzRLcVIzZy9nYlg4U25iT2htUkM5Z1p4SUszUktTbEQ4SQpnSnREMmJVSXlvQWlFVDdqbWtxcklNbHl0Z21JVFlKa2lXYWpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRTVVZbWF3NFZmMDN3cFh2K01uSlpqU3N3RWxEQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUFzMEJEdGM5SDhtUC9MbTJGclc4Szc3Zk1BVUpWUlBoWXZlaVVDelU0MgpwUUloQUpxNGFiQXJyV290cHJQZUdMUHBSOEE5RVgwUGlPT2hmL0cvKzF0Yi9NaUYKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    events-node-0.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSURvRENDQTBlZ0F3SUJBZ0lVQXo4Y2xiT2t4ejdaT21aOURybTRLZnpCRmxzd0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMngxYzNSbGNpMWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xERVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFVk1CTUdBMVVFQXhNTVpYWmxiblJ6TFd0aFptdGhNRmt3RXdZSEtvWkl6ajBDQVFZSUtvWkkKemowREFRY0RRZ0FFaW9QYU1ZQ3EyaEVBdE1TUUtoNzVHMmNOS09mQVVxTTcrTThtS2JHY1JQSmFVaVpybmZSdQppSDBTWnhWNmpaaWNZeDRzZkpRd1NXZ1d5c3dvMlVHVmJxT0NBa0l3Z2dJK01BNEdBMVVkRHdFQi93UUVBd0lICmdEQWRCZ05WSFNVRUZqQVVCZ2dyQmdFRkJRY0RBUVlJS3dZQkJRVUhBd0l3REFZRFZSMFRBUUgvQkFJd0FEQWYKQmdOVkhTTUVHREFXZ0JRTVVZbWF3NFZmMDN3cFh2K01uSlpqU3N3RWxEQ0NBZHdHQTFVZEVRU0NBZE13Z2dIUApnaFpsZG1WdWRITXRhMkZtYTJFdFltOXZkSE4wY21Gd2dpaGxkbVZ1ZEhNdGEyRm1hMkV0WW05dmRITjBjbUZ3CkxtOWhkWFJvTFdGdVpDMXdiSFZuYVc1emdpeGxkbVZ1ZEhNdGEyRm1hMkV0WW05dmRITjBjbUZ3TG05aGRYUm8KTFdGdVpDMXdiSFZuYVc1ekxuTjJZNEk1WlhabGJuUnpMV3RoWm10aExXSnZiM1J6ZEhKaGNDNXZZWFYwYUMxaApibVF0Y0d4MVoybHVjeTV6ZG1NdVltRnNiR0Z6ZEM1MFpYTjBnaFJsZG1WdWRITXRhMkZtYTJFdFluSnZhMlZ5CmM0SW1aWFpsYm5SekxXdGhabXRoTFdKeWIydGxjbk11YjJGMWRHZ3RZVzVrTFhCc2RXZHBibk9DS21WMlpXNTAKY3kxcllXWnJZUzFpY205clpYSnpMbTloZFhSb0xXRnVaQzF3YkhWbmFXNXpMbk4yWTRJM1pYWmxiblJ6TFd0aApabXRoTFdKeWIydGxjbk11YjJGMWRHZ3RZVzVrTFhCc2RXZHBibk11YzNaakxtSmhiR3hoYzNRdWRHVnpkSUk0ClpYWmxiblJ6TFc1dlpHVXRNQzVsZG1WdWRITXRhMkZtYTJFdFluSnZhMlZ5Y3k1dllYVjBhQzFoYm1RdGNHeDEKWjJsdWN5NXpkbU9DUldWMlpXNTBjeTF1YjJSbExUQXVaWFpsYm5SekxXdGhabXRoTFdKeWIydGxjbk11YjJGMQpkR2d0WVc1a0xYQnNkV2RwYm5NdWMzWmpMbUpoYkd4aGMzUXVkR1Z6ZERBS0JnZ3Foa2pPUFFRREFnTkhBREJFCkFpQVZKWjVmNjZwR3BiNkZjWXNJV1pUOE1yTUZYeVh4eEdSb3RMR0pCOStsQmdJZ0VXYlhaM3VkRk5Gdmh2VEEKRW9DdVllRjlSR2duRjNMbW1Ib3ZqSzVWclp3PQotLS0tLUVORCBDRVJUSUZJQ0FURS0tLS0tCg==
    events-node-0.key: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ2U0TW9wNWh6NVhFM1pQRnEKdmhZOTNDRExvdE1FMG9tVldUcUFrMFVPRlNpaFJBTkNBQVNLZzlveGdLcmFFUUMweEpBcUh2a2JadzBvNThCUwpvenY0enlZcHNaeEU4bHBTSm11ZDlHNklmUkpuRlhxTm1KeGpIaXg4bERCSmFCYkt6Q2paUVpWdQotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCg==
    keystore.pem: LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0tCk1JR0hBZ0VBTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEJHMHdhd0lCQVFRZ2U0TW9wNWh6NVhFM1pQRnEKdmhZOTNDRExvdE1FMG9tVldUcUFrMFVPRlNpaFJBTkNBQVNLZzlveGdLcmFFUUMweEpBcUh2a2JadzBvNThCUwpvenY0enlZcHNaeEU4bHBTSm11ZDlHNklmUkpuRlhxTm1KeGpIaXg4bERCSmFCYkt6Q2paUVpWdQotLS0tLUVORCBQUklWQVRFIEtFWS0tLS0tCi0tLS0tQkVHSU4gQ0VSVElGSUNBVEUtLS0tLQpNSUlEb0RDQ0EwZWdBd0lCQWdJVUF6OGNsYk9reHo3Wk9tWjlEcm00S2Z6QkZsc3dDZ1lJS29aSXpqMEVBd0l3CkxURVRNQkVHQTFVRUNoTUthVzh1YzNSeWFXMTZhVEVXTUJRR0ExVUVBeE1OWTJ4MWMzUmxjaTFqWVNCMk1EQWcKRncweU5qRXlNamt5TURVMU1UWmFHQTh5TVRJMk1USXdOVEl4TlRVeE5sb3dMREVUTUJFR0ExVUVDaE1LYVc4dQpjM1J5YVcxNmFURVZNQk1HQTFVRUF4TU1aWFpsYm5SekxXdGhabXRoTUZrd0V3WUhLb1pJemowQ0FRWUlLb1pJCnpqMERBUWNEUWdBRWlvUGFNWUNxMmhFQXRNU1FLaDc1RzJjTktPZkFVcU03K004bUtiR2NSUEphVWlacm5mUnUKaUgwU1p4VjZqWmljWXg0c2ZKUXdTV2dXeXN3bzJVR1ZicU9DQWtJd2dnSStNQTRHQTFVZER3RUIvd1FFQXdJSApnREFkQmdOVkhTVUVGakFVQmdnckJnRUZCUWNEQVFZSUt3WUJCUVVIQXdJd0RBWURWUjBUQVFIL0JBSXdBREFmCkJnTlZIU01FR0RBV2dCUU1VWW1hdzRWZjAzd3BYditNbkpaalNzd0VsRENDQWR3R0ExVWRFUVNDQWRNd2dnSFAKZ2habGRtVnVkSE10YTJGbWEyRXRZbTl2ZEhOMGNtRndnaWhsZG1WdWRITXRhMkZtYTJFdFltOXZkSE4wY21GdwpMbTloZFhSb0xXRnVaQzF3YkhWbmFXNXpnaXhsZG1WdWRITXRhMkZtYTJFdFltOXZkSE4wY21Gd0xtOWhkWFJvCkxXRnVaQzF3YkhWbmFXNXpMbk4yWTRJNVpYWmxiblJ6TFd0aFptdGhMV0p2YjNSemRISmhjQzV2WVhWMGFDMWgKYm1RdGNHeDFaMmx1Y3k1emRtTXVZbUZzYkdGemRDNTBaWE4wZ2hSbGRtVnVkSE10YTJGbWEyRXRZbkp2YTJWeQpjNEltWlhabGJuUnpMV3RoWm10aExXSnliMnRsY25NdWIyRjFkR2d0WVc1a0xYQnNkV2RwYm5PQ0ttVjJaVzUwCmN5MXJZV1pyWVMxaWNtOXJaWEp6TG05aGRYUm9MV0Z1WkMxd2JIVm5hVzV6TG5OMlk0STNaWFpsYm5SekxXdGgKWm10aExXSnliMnRsY25NdWIyRjFkR2d0WVc1a0xYQnNkV2RwYm5NdWMzWmpMbUpoYkd4aGMzUXVkR1Z6ZElJNApaWFpsYm5SekxXNXZaR1V0TUM1bGRtVnVkSE10YTJGbWEyRXRZbkp2YTJWeWN5NXZZWFYwYUMxaGJtUXRjR3gxCloybHVjeTV6ZG1PQ1JXVjJaVzUwY3kxdWIyUmxMVEF1WlhabGJuUnpMV3RoWm10aExXSnliMnRsY25NdWIyRjEKZEdndFlXNWtMWEJzZFdkcGJuTXVjM1pqTG1KaGJHeGhjM1F1ZEdWemREQUtCZ2dxaGtqT1BRUURBZ05IQURCRQpBaUFWSlo1ZjY2cEdwYjZGY1lzSVdaVDhNck1GWHlYeHhHUm90TEdKQjkrbEJnSWdFV2JYWjN1ZEZORnZodlRBCkVvQ3VZZUY5UkdnbkYzTG1tSG92aks1VnJadz0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: f26de9d088bb5e4c
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-node-0
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 5d2f79fa-d105-4255-a733-043291fe7ebd
  type: Opaque
- apiVersion: v1
  data:
    clients-ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVQXpmQ1crR3hyZ1pvb3dxdEU5VEE5NGZ4U21Bd0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMnhwWlc1MGN5MWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeHBaVzUwY3kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQlBvajlyeXdmVXVuMkJhK05icjg5U1JsOENZTlBPVzNjWHh0bEttcC9sUnlwOHc2SFhQZwppMWFHODZCVTdtNVBUZWJFNmhORmVSY2czcHMvTFhkLzFCT2pRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRaWxGTjNCY1l5YjN3czdzVnBML2RPdmdKSXNUQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUF0R1gwaHVRMkxRZWlJNkFaNmVvQ3JZSXNMVVJEc21YbC8wdWw0TVJaZwpNQUloQUx0OHFOSXZOSllHTjFTVWRjNTQ2c0tzUGdNbWR1RUdrSGZEYVAwVHpTMlkKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
    cluster-ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJvRENDQVVhZ0F3SUJBZ0lVZDJneHpyVTFOcjIrM2VwY05NVFRPRFdqWVY0d0NnWUlLb1pJemowRUF3SXcKTFRFVE1CRUdBMVVFQ2hNS2FXOHVjM1J5YVcxNmFURVdNQlFHQTFVRUF4TU5ZMngxYzNSbGNpMWpZU0IyTURBZwpGdzB5TmpFeU1qa3lNRFUxTVRaYUdBOHlNVEkyTVRJd05USXhOVFV4Tmxvd0xURVRNQkVHQTFVRUNoTUthVzh1CmMzUnlhVzE2YVRFV01CUUdBMVVFQXhNTlkyeDFjM1JsY2kxallTQjJNREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUcKU000OUF3RUhBMElBQkEyOHMzcEdyWTR3RHl6ejJHTzRLcVIzZy9nYlg4U25iT2htUkM5Z1p4SUszUktTbEQ4SQpnSnREMmJVSXlvQWlFVDdqbWtxcklNbHl0Z21JVFlKa2lXYWpRakJBTUE0R0ExVWREd0VCL3dRRUF3SUJCakFQCkJnTlZIUk1CQWY4RUJUQURBUUgvTUIwR0ExVWREZ1FXQkJRTVVZbWF3NFZmMDN3cFh2K01uSlpqU3N3RWxEQUsKQmdncWhrak9QUVFEQWdOSUFEQkZBaUFzMEJEdGM5SDhtUC9MbTJGclc4Szc3Zk1BVUpWUlBoWXZlaVVDelU0MgpwUUloQUpxNGFiQXJyV290cHJQZUdMUHBSOEE5RVgwUGlPT2hmL0cvKzF0Yi9NaUYKLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
  kind: Secret
  metadata:
    annotations:
      ballast.io/applied: 9df9ce06a3e347fc
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-trustbundle
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 2e46c554-0edc-4b2d-8af0-f907ff17c21f
  type: Opaque
- apiVersion: v1
  data:
    ca.crt: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJlVENDQVIrZ0F3SUJBZ0lJQ1JlLzlLY1o2WWt3Q2dZSUtvWkl6ajBFQXdJd0ZURVRNQkVHQTFVRUF4TUsKYTNWaVpYSnVaWFJsY3pBZUZ3MHlOakV5TWpreU1UUTNOVEJhRncwek5qRXlNall5TVRVeU5UQmFNQlV4RXpBUgpCZ05WQkFNVENtdDFZbVZ5Ym1WMFpYTXdXVEFUQmdjcWhrak9QUUlCQmdncWhrak9QUU1CQndOQ0FBVEh0NnRWClJtTUtZbysvU0JhYndmZmhwcXN1Z3E1bVNYK2g2dXo0Qk4xTjZ0SVl1eDZRVldic0VKVDlnQ0xYUjBWK2NpNk8KQis3M3lxTVJhTzVyYmdEaG8xa3dWekFPQmdOVkhROEJBZjhFQkFNQ0FxUXdEd1lEVlIwVEFRSC9CQVV3QXdFQgovekFkQmdOVkhRNEVGZ1FVUE9oL3Y3YnFVRFdVeklKb0gxQUtFQ2J2ckVJd0ZRWURWUjBSQkE0d0RJSUthM1ZpClpYSnVaWFJsY3pBS0JnZ3Foa2pPUFFRREFnTklBREJGQWlFQW5HZXd2ZUt2K0tkVVRpK3cyTVI5a201SUdxU3oKdlp5ZDk5NmRod010eXJzQ0lFQSt4T2hnRHM2ZGE5R1JUQ0ZkdTdjbmorTEZWR0oxTU9NenFhUzU4enNRCi0tLS0tRU5EIENFUlRJRklDQVRFLS0tLS0=
  kind: Secret
  metadata:
    name: kubernetes-ca
    namespace: oauth-and-plugins
    uid: 254f3231-230e-4d36-b386-d714e40445f7
  type: Opaque
- apiVersion: v1
  data:
    accepted-spec.json: '{"kafka":{"kafka":{"version":"4.4.0","listeners":[{"name":"oauth","port":9093,"type":"internal","tls":true,"authentication":{"type":"oauth","tlsTrustedCertificates":[{"secretName":"kubernetes-ca","certificate":"ca.crt"}],"includeAcceptHeader":false,"jwksEndpointUri":"https://kubernetes.default.svc/openid/v1/jwks","serverBearerTokenLocation":"/var/run/secrets/kubernetes.io/serviceaccount/token","validIssuerUri":"https://kubernetes.default.svc.ballast.test","checkAccessTokenType":false}}],"config":{"log.cleaner.dedupe.buffer.size":8388608},"authorization":{"type":"simple"},"jvmOptions":{"-Xms":"128m","-Xmx":"256m"},"metricsConfig":{"type":"strimziMetricsReporter"},"jmxOptions":{"authentication":{"type":"password"}},"quotas":{"type":"kafka","producerByteRate":"1048576"},"template":{"pod":{"metadata":{"annotations":{"ballast.io/init-containers":"[{name:
      first, image: docker.io/apache/kafka:4.4.0, command: [sh, -c, ''true'']}]"}}},"kafkaContainer":{"env":[{"name":"CLASSPATH","value":"/mnt/plugins/*"}]}}},"clusterCa":{"validityDays":36500},"clientsCa":{"validityDays":36500},"entityOperator":{"topicOperator":{},"userOperator":{}}},"phase":"KRaft","version":"4.4.0","pools":[{"name":"node","labels":{"strimzi.io/cluster":"events"},"spec":{"replicas":1,"roles":["controller","broker"],"storage":{"type":"persistent-claim","size":"1Gi"}}}],"files":{"digests":{"kubernetes-ca/ca.crt":"c30f014e31083fa2"}},"reporter":true}'
    identity.json: '{"format":1,"clusterId":"HBwNCfTXFWnzfvLqRar_wg","phase":"KRaft","dynamicQuorum":true,"established":true,"kafkaVersion":"4.4.0","pools":[{"name":"node","labels":{"strimzi.io/cluster":"events"},"spec":{"replicas":1,"roles":["broker","controller"],"storage":{"type":"persistent-claim","size":"1Gi"}},"ids":[0]}]}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: 9b2f40e73757e762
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
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 1d3eb8eb-f00b-4a3d-8c2c-696aa2acadd9
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: f098e17b02efa62d
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
    name: events-kafka-quotas
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 2ce1b0c3-4d85-4003-abeb-9030abf88160
- apiVersion: v1
  data:
    cluster.id: HBwNCfTXFWnzfvLqRar_wg
    log4j2.properties: |
      monitorInterval=5
      appender.console.layout.pattern=%d{ISO8601} %p [%t] %c: %m%n
      appender.console.layout.type=PatternLayout
      appender.console.name=STDOUT
      appender.console.type=Console
      rootLogger.appenderRef.console.ref=STDOUT
      rootLogger.level=INFO
    metadata.version: ""
    quorum.controllers: events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9090,events-kafka-brokers.oauth-and-plugins.svc:9090
    quorum.founders: ""
    revision-v1-2057736b2ecfb276.json: '{"pod":{"kind":"Pod","apiVersion":"v1","metadata":{"name":"events-node-0","namespace":"oauth-and-plugins","labels":{"app.kubernetes.io/instance":"events","app.kubernetes.io/managed-by":"ballast","app.kubernetes.io/name":"kafka","app.kubernetes.io/part-of":"strimzi-events","statefulset.kubernetes.io/pod-name":"events-node-0","strimzi.io/broker-role":"true","strimzi.io/cluster":"events","strimzi.io/component-type":"kafka","strimzi.io/controller":"strimzipodset","strimzi.io/controller-name":"events-node","strimzi.io/controller-role":"true","strimzi.io/kind":"Kafka","strimzi.io/name":"events-kafka","strimzi.io/pod-name":"events-node-0","strimzi.io/pool-name":"node"}},"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data-events-node-0"}},{"name":"ballast-tmp","emptyDir":{"medium":"Memory","sizeLimit":"16Mi"}},{"name":"ballast-bin","emptyDir":{"medium":"Memory"}},{"name":"ballast-config","configMap":{"name":"events-node-0"}},{"name":"ballast-certs","secret":{"secretName":"events-node-0"}},{"name":"ballast-pod","downwardAPI":{"items":[{"path":"rack","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/rack'']"}},{"path":"node-addresses","fieldRef":{"fieldPath":"metadata.annotations[''ballast.io/node-addresses'']"}}]}},{"name":"ballast-secret-80c7ff67","secret":{"secretName":"events-kafka-jmx"}},{"name":"ballast-secret-bad1c1db","secret":{"secretName":"kubernetes-ca"}}],"initContainers":[{"name":"kafka-init","image":"docker.io/ballast/cluster-operator:lab","command":["/ballast-start","install","/ballast-start","/libs/metrics","/libs/oauth"],"resources":{},"volumeMounts":[{"name":"ballast-bin","mountPath":"/opt/ballast/bin"}],"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}},{"name":"first","image":"docker.io/apache/kafka:4.4.0","command":["sh","-c","true"],"resources":{},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"containers":[{"name":"kafka","image":"docker.io/apache/kafka:4.4.0","command":["/opt/ballast/bin/ballast-start","run"],"ports":[{"name":"tcp-ctrlplane","containerPort":9090,"protocol":"TCP"},{"name":"tcp-replication","containerPort":9091,"protocol":"TCP"},{"name":"tcp-oauth","containerPort":9093,"protocol":"TCP"},{"name":"tcp-prometheus","containerPort":9404,"protocol":"TCP"},{"name":"jmx","containerPort":9999,"protocol":"TCP"}],"env":[{"name":"CLASSPATH","value":"/mnt/plugins/*"}],"resources":{},"volumeMounts":[{"name":"data","mountPath":"/var/lib/kafka/data"},{"name":"ballast-tmp","mountPath":"/tmp"},{"name":"ballast-bin","readOnly":true,"mountPath":"/opt/ballast/bin"},{"name":"ballast-config","readOnly":true,"mountPath":"/opt/kafka/custom-config"},{"name":"ballast-certs","readOnly":true,"mountPath":"/opt/ballast/certs"},{"name":"ballast-pod","readOnly":true,"mountPath":"/opt/ballast/pod"},{"name":"ballast-secret-80c7ff67","readOnly":true,"mountPath":"/opt/ballast/secrets/events-kafka-jmx"},{"name":"ballast-secret-bad1c1db","readOnly":true,"mountPath":"/opt/ballast/secrets/kubernetes-ca"}],"livenessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":10,"failureThreshold":6},"readinessProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":2,"failureThreshold":3},"startupProbe":{"tcpSocket":{"port":9091},"timeoutSeconds":5,"periodSeconds":1,"failureThreshold":2147483647},"terminationMessagePolicy":"FallbackToLogsOnError","securityContext":{"capabilities":{"drop":["ALL"]},"readOnlyRootFilesystem":true,"allowPrivilegeEscalation":false}}],"terminationGracePeriodSeconds":30,"serviceAccountName":"events-kafka","automountServiceAccountToken":true,"securityContext":{"runAsUser":1000,"runAsGroup":1000,"runAsNonRoot":true,"fsGroup":1000,"fsGroupChangePolicy":"OnRootMismatch","seccompProfile":{"type":"RuntimeDefault"}},"hostname":"events-node-0","subdomain":"events-kafka-brokers","enableServiceLinks":false},"status":{}},"plan":{"nodeId":0,"dynamicQuorum":true,"settings":{"advertised.listeners":"CONTROLPLANE-9090://events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9090,REPLICATION-9091://events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9091,OAUTH-9093://events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9093","authorizer.class.name":"org.apache.kafka.metadata.authorizer.StandardAuthorizer","controller.listener.names":"CONTROLPLANE-9090","inter.broker.listener.name":"REPLICATION-9091","kafka.metrics.reporters":"io.strimzi.kafka.metrics.prometheus.ServerYammerMetricsReporter","listener.name.controlplane-9090.ssl.client.auth":"required","listener.name.controlplane-9090.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.controlplane-9090.ssl.keystore.type":"PEM","listener.name.controlplane-9090.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.controlplane-9090.ssl.truststore.type":"PEM","listener.name.oauth-9093.oauthbearer.sasl.server.callback.handler.class":"io.strimzi.kafka.oauth.server.JaasServerOauthValidatorCallbackHandler","listener.name.oauth-9093.sasl.enabled.mechanisms":"OAUTHBEARER","listener.name.oauth-9093.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.oauth-9093.ssl.keystore.type":"PEM","listener.name.replication-9091.ssl.client.auth":"required","listener.name.replication-9091.ssl.keystore.location":"/opt/ballast/certs/keystore.pem","listener.name.replication-9091.ssl.keystore.type":"PEM","listener.name.replication-9091.ssl.truststore.location":"/opt/ballast/certs/cluster-ca.crt","listener.name.replication-9091.ssl.truststore.type":"PEM","listener.security.protocol.map":"CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,OAUTH-9093:SASL_SSL","listeners":"CONTROLPLANE-9090://:9090,REPLICATION-9091://:9091,OAUTH-9093://:9093","log.dirs":"/var/lib/kafka/data/kafka-log0","metadata.log.dir":"/var/lib/kafka/data/kafka-log0","metric.reporters":"org.apache.kafka.common.metrics.JmxReporter,io.strimzi.kafka.metrics.prometheus.ServerKafkaMetricsReporter","node.id":"0","principal.builder.class":"io.strimzi.kafka.oauth.server.OAuthKafkaPrincipalBuilder","process.roles":"broker,controller","prometheus.metrics.reporter.allowlist":"kafka_cluster_partition.*,kafka_controller_kafkacontroller.*,kafka_controller_controllerstats_uncleanleaderelectionspersec,kafka_log_log_size,kafka_network_requestmetrics.*,kafka_network_socketserver_networkprocessoravgidlepercent,kafka_server_app_info.*,kafka_server_brokertopicmetrics.*,kafka_server_kafkarequesthandlerpool_requesthandleravgidlepercent,kafka_server_kafkaserver_brokerstate,kafka_server_kafkaserver_clusterid,kafka_server_kafkaserver_linux.*,kafka_server_raft.*,kafka_server_replicamanager.*,kafka_server_request_queue_size,kafka_server_socket_server.*","prometheus.metrics.reporter.listener":"http://:9404","prometheus.metrics.reporter.listener.enable":"true","ssl.allow.dn.changes":"true","ssl.allow.san.changes":"true","super.users":"User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi"},"config":{"log.cleaner.dedupe.buffer.size":"8388608"},"logDirs":["/var/lib/kafka/data/kafka-log0"],"jvm":["-XX:+AlwaysActAsServerClassMachine","-XX:MaxGCPauseMillis=20","-XX:InitiatingHeapOccupancyPercent=35","-XX:+ExplicitGCInvokesConcurrent","-Xms128m","-Xmx256m","-Djava.awt.headless=true","-XX:+ExitOnOutOfMemoryError","-Dlog4j2.configurationFile=/opt/kafka/custom-config/log4j2.properties","-Dcom.sun.management.jmxremote.port=9999","-Dcom.sun.management.jmxremote.rmi.port=9999","-Dcom.sun.management.jmxremote.ssl=false","-Dcom.sun.management.jmxremote.authenticate=true","-Djava.rmi.server.hostname=events-node-0.events-kafka-brokers.oauth-and-plugins.svc","-Dcom.sun.management.jmxremote.access.file=/tmp/jmx.access","-Dcom.sun.management.jmxremote.password.file=/tmp/jmx.password"],"secrets":[{"key":"listener.name.oauth-9093.oauthbearer.sasl.jaas.config","pieces":[{"text":"org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule
      required"},{"text":" unsecuredLoginStringClaim_sub=\"unused\""},{"text":" oauth.config.id=\"OAUTH-9093\""},{"text":"
      oauth.jwks.endpoint.uri=\"https://kubernetes.default.svc/openid/v1/jwks\""},{"text":"
      oauth.valid.issuer.uri=\"https://kubernetes.default.svc.ballast.test\""},{"text":"
      oauth.server.bearer.token.location=\"/var/run/secrets/kubernetes.io/serviceaccount/token\""},{"text":"
      oauth.jwks.ignore.key.use=\"false\""},{"text":" oauth.check.audience=\"false\""},{"text":"
      oauth.fail.fast=\"false\""},{"text":" oauth.check.access.token.type=\"false\""},{"text":"
      oauth.include.accept.header=\"false\""},{"text":" oauth.ssl.truststore.location=\"/tmp/oauth-oauth-9093.crt\""},{"text":"
      oauth.ssl.truststore.type=\"PEM\""},{"text":";"}]},{"file":"oauth-oauth-9093.crt","pieces":[{"secret":"kubernetes-ca","keys":"ca.crt"}]},{"file":"jmx.access","pieces":[{"secret":"events-kafka-jmx","keys":"jmx-username","escaped":true},{"text":"
      readonly"}]},{"file":"jmx.password","pieces":[{"secret":"events-kafka-jmx","keys":"jmx-username","escaped":true},{"text":"
      ","secret":"events-kafka-jmx","keys":"jmx-password","escaped":true}]}],"secretsDigest":"00d1eacc953eb1db","libraries":["metrics","oauth"],"readsClassPath":true}}'
    server.config: |
      advertised.listeners=CONTROLPLANE-9090://events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9090,REPLICATION-9091://events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9091,OAUTH-9093://events-node-0.events-kafka-brokers.oauth-and-plugins.svc:9093
      authorizer.class.name=org.apache.kafka.metadata.authorizer.StandardAuthorizer
      controller.listener.names=CONTROLPLANE-9090
      inter.broker.listener.name=REPLICATION-9091
      kafka.metrics.reporters=io.strimzi.kafka.metrics.prometheus.ServerYammerMetricsReporter
      listener.name.controlplane-9090.ssl.client.auth=required
      listener.name.controlplane-9090.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.controlplane-9090.ssl.keystore.type=PEM
      listener.name.controlplane-9090.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      listener.name.controlplane-9090.ssl.truststore.type=PEM
      listener.name.oauth-9093.oauthbearer.sasl.server.callback.handler.class=io.strimzi.kafka.oauth.server.JaasServerOauthValidatorCallbackHandler
      listener.name.oauth-9093.sasl.enabled.mechanisms=OAUTHBEARER
      listener.name.oauth-9093.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.oauth-9093.ssl.keystore.type=PEM
      listener.name.replication-9091.ssl.client.auth=required
      listener.name.replication-9091.ssl.keystore.location=/opt/ballast/certs/keystore.pem
      listener.name.replication-9091.ssl.keystore.type=PEM
      listener.name.replication-9091.ssl.truststore.location=/opt/ballast/certs/cluster-ca.crt
      listener.name.replication-9091.ssl.truststore.type=PEM
      listener.security.protocol.map=CONTROLPLANE-9090:SSL,REPLICATION-9091:SSL,OAUTH-9093:SASL_SSL
      listeners=CONTROLPLANE-9090://:9090,REPLICATION-9091://:9091,OAUTH-9093://:9093
      log.cleaner.dedupe.buffer.size=8388608
      log.dirs=/var/lib/kafka/data/kafka-log0
      metadata.log.dir=/var/lib/kafka/data/kafka-log0
      metric.reporters=org.apache.kafka.common.metrics.JmxReporter,io.strimzi.kafka.metrics.prometheus.ServerKafkaMetricsReporter
      node.id=0
      principal.builder.class=io.strimzi.kafka.oauth.server.OAuthKafkaPrincipalBuilder
      process.roles=broker,controller
      prometheus.metrics.reporter.allowlist=kafka_cluster_partition.*,kafka_controller_kafkacontroller.*,kafka_controller_controllerstats_uncleanleaderelectionspersec,kafka_log_log_size,kafka_network_requestmetrics.*,kafka_network_socketserver_networkprocessoravgidlepercent,kafka_server_app_info.*,kafka_server_brokertopicmetrics.*,kafka_server_kafkarequesthandlerpool_requesthandleravgidlepercent,kafka_server_kafkaserver_brokerstate,kafka_server_kafkaserver_clusterid,kafka_server_kafkaserver_linux.*,kafka_server_raft.*,kafka_server_replicamanager.*,kafka_server_request_queue_size,kafka_server_socket_server.*
      prometheus.metrics.reporter.listener=http://:9404
      prometheus.metrics.reporter.listener.enable=true
      ssl.allow.dn.changes=true
      ssl.allow.san.changes=true
      super.users=User:CN=events-kafka,O=io.strimzi;User:CN=cluster-operator,O=io.strimzi
    used-volumes.json: '{"/var/lib/kafka/data/kafka-log0":"682a04ef-1d6e-42f7-9249-f55d5b73c4bb"}'
  kind: ConfigMap
  metadata:
    annotations:
      ballast.io/applied: b8e469dfc6455f5f
      ballast.io/last-good-revision: v1-2057736b2ecfb276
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
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 6a77dbbd-d87d-4a7d-b188-c7da15973ca1
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      argocd.argoproj.io/compare-options: IgnoreExtraneous
      argocd.argoproj.io/sync-options: Prune=false,Delete=false
      ballast.io/applied: 6944e73223adfeb5
      ballast.io/cluster-id: HBwNCfTXFWnzfvLqRar_wg
      ballast.io/kafka-version: 4.4.0
      ballast.io/metadata: KRaft
      ballast.io/quorum: dynamic
      kustomize.toolkit.fluxcd.io/prune: disabled
      pv.kubernetes.io/bind-completed: "yes"
      pv.kubernetes.io/bound-by-controller: "yes"
      strimzi.io/delete-claim: "false"
      volume.beta.kubernetes.io/storage-provisioner: lab.ballast.io/folders
      volume.kubernetes.io/selected-node: node-1
      volume.kubernetes.io/storage-provisioner: lab.ballast.io/folders
    finalizers:
    - kubernetes.io/pvc-protection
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
    name: data-events-node-0
    namespace: oauth-and-plugins
    uid: 682a04ef-1d6e-42f7-9249-f55d5b73c4bb
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: standard
    volumeMode: Filesystem
    volumeName: pvc-682a04ef-1d6e-42f7-9249-f55d5b73c4bb
  status:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 1Gi
    phase: Bound
- apiVersion: core.strimzi.io/v1
  kind: StrimziPodSet
  metadata:
    annotations:
      ballast.io/applied: 6ce765497a43d825
      ballast.io/cluster-id: HBwNCfTXFWnzfvLqRar_wg
      ballast.io/metadata: KRaft
      ballast.io/pool: '{"name":"node","labels":{"strimzi.io/cluster":"events"},"spec":{"replicas":1,"roles":["broker","controller"],"storage":{"type":"persistent-claim","size":"1Gi"}},"ids":[0]}'
      ballast.io/quorum: dynamic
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
      strimzi.io/pool-name: node
    name: events-node
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: kafka.strimzi.io/v1
      controller: true
      kind: Kafka
      name: events
      uid: c18be2f3-72ad-437e-9846-3c217b8793e4
    uid: 1553bbdc-b9c8-44d6-9591-0bba734a6d39
  spec:
    pods:
    - apiVersion: v1
      kind: Pod
      metadata:
        annotations:
          ballast.io/cluster-id: HBwNCfTXFWnzfvLqRar_wg
          ballast.io/metadata: KRaft
          ballast.io/quorum: dynamic
          ballast.io/revision: v1-2057736b2ecfb276
        labels:
          app.kubernetes.io/instance: events
          app.kubernetes.io/managed-by: ballast
          app.kubernetes.io/name: kafka
          app.kubernetes.io/part-of: strimzi-events
          statefulset.kubernetes.io/pod-name: events-node-0
          strimzi.io/broker-role: "true"
          strimzi.io/cluster: events
          strimzi.io/component-type: kafka
          strimzi.io/controller: strimzipodset
          strimzi.io/controller-name: events-node
          strimzi.io/controller-role: "true"
          strimzi.io/kind: Kafka
          strimzi.io/name: events-kafka
          strimzi.io/pod-name: events-node-0
          strimzi.io/pool-name: node
        name: events-node-0
        namespace: oauth-and-plugins
      spec:
        automountServiceAccountToken: true
        containers:
        - args:
          - v1-2057736b2ecfb276
          command:
          - /opt/ballast/bin/ballast-start
          - run
          env:
          - name: CLASSPATH
            value: /mnt/plugins/*
          image: docker.io/apache/kafka:4.4.0
          livenessProbe:
            failureThreshold: 6
            periodSeconds: 10
            tcpSocket:
              port: 9091
            timeoutSeconds: 5
          name: kafka
          ports:
          - containerPort: 9090
            name: tcp-ctrlplane
            protocol: TCP
          - containerPort: 9091
            name: tcp-replication
            protocol: TCP
          - containerPort: 9093
            name: tcp-oauth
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
          - mountPath: /opt/ballast/secrets/events-kafka-jmx
            name: ballast-secret-80c7ff67
            readOnly: true
          - mountPath: /opt/ballast/secrets/kubernetes-ca
            name: ballast-secret-bad1c1db
            readOnly: true
        enableServiceLinks: false
        hostname: events-node-0
        initContainers:
        - command:
          - /ballast-start
          - install
          - /ballast-start
          - /libs/metrics
          - /libs/oauth
          image: docker.io/ballast/cluster-operator:lab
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
        - command:
          - sh
          - -c
          - "true"
          image: docker.io/apache/kafka:4.4.0
          name: first
          resources: {}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities:
              drop:
              - ALL
            readOnlyRootFilesystem: true
          terminationMessagePolicy: FallbackToLogsOnError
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
            claimName: data-events-node-0
        - emptyDir:
            medium: Memory
            sizeLimit: 16Mi
          name: ballast-tmp
        - emptyDir:
            medium: Memory
          name: ballast-bin
        - configMap:
            name: events-node-0
          name: ballast-config
        - name: ballast-certs
          secret:
            secretName: events-node-0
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
        - name: ballast-secret-bad1c1db
          secret:
            secretName: kubernetes-ca
      status: {}
    selector:
      matchLabels:
        strimzi.io/cluster: events
        strimzi.io/kind: Kafka
        strimzi.io/name: events-kafka
        strimzi.io/pool-name: node
  status:
    currentPods: 1
    observedGeneration: 1
    pods: 1
    readyPods: 1
- apiVersion: v1
  kind: Pod
  metadata:
    annotations:
      ballast.io/cluster-id: HBwNCfTXFWnzfvLqRar_wg
      ballast.io/metadata: KRaft
      ballast.io/node-addresses: InternalIP=10.77.0.11,Hostname=node-1
      ballast.io/own-annotations: ballast.io/cluster-id,ballast.io/metadata,ballast.io/quorum
      ballast.io/own-labels: app.kubernetes.io/instance,app.kubernetes.io/managed-by,app.kubernetes.io/name,app.kubernetes.io/part-of,statefulset.kubernetes.io/pod-name,strimzi.io/broker-role,strimzi.io/cluster,strimzi.io/component-type,strimzi.io/controller,strimzi.io/controller-name,strimzi.io/controller-role,strimzi.io/kind,strimzi.io/name,strimzi.io/pod-name,strimzi.io/pool-name
      ballast.io/quorum: dynamic
      ballast.io/revision: v1-2057736b2ecfb276
    labels:
      app.kubernetes.io/instance: events
      app.kubernetes.io/managed-by: ballast
      app.kubernetes.io/name: kafka
      app.kubernetes.io/part-of: strimzi-events
      statefulset.kubernetes.io/pod-name: events-node-0
      strimzi.io/broker-role: "true"
      strimzi.io/cluster: events
      strimzi.io/component-type: kafka
      strimzi.io/controller: strimzipodset
      strimzi.io/controller-name: events-node
      strimzi.io/controller-role: "true"
      strimzi.io/kind: Kafka
      strimzi.io/name: events-kafka
      strimzi.io/pod-name: events-node-0
      strimzi.io/pool-name: node
    name: events-node-0
    namespace: oauth-and-plugins
    ownerReferences:
    - apiVersion: core.strimzi.io/v1
      controller: true
      kind: StrimziPodSet
      name: events-node
      uid: 1553bbdc-b9c8-44d6-9591-0bba734a6d39
    uid: b11cd135-f0fc-4a49-805a-302e105bcb83
  spec:
    automountServiceAccountToken: true
    containers:
    - args:
      - v1-2057736b2ecfb276
      command:
      - /opt/ballast/bin/ballast-start
      - run
      env:
      - name: CLASSPATH
        value: /mnt/plugins/*
      image: docker.io/apache/kafka:4.4.0
      imagePullPolicy: IfNotPresent
      livenessProbe:
        failureThreshold: 6
        periodSeconds: 10
        successThreshold: 1
        tcpSocket:
          port: 9091
        timeoutSeconds: 5
      name: kafka
      ports:
      - containerPort: 9090
        name: tcp-ctrlplane
        protocol: TCP
      - containerPort: 9091
        name: tcp-replication
        protocol: TCP
      - containerPort: 9093
        name: tcp-oauth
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
        successThreshold: 1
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
        successThreshold: 1
        tcpSocket:
          port: 9091
        timeoutSeconds: 5
      terminationMessagePath: /dev/termination-log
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
      - mountPath: /opt/ballast/secrets/kubernetes-ca
        name: ballast-secret-bad1c1db
        readOnly: true
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pdvgj
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: false
    hostname: events-node-0
    initContainers:
    - command:
      - /ballast-start
      - install
      - /ballast-start
      - /libs/metrics
      - /libs/oauth
      image: docker.io/ballast/cluster-operator:lab
      imagePullPolicy: IfNotPresent
      name: kafka-init
      resources: {}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /opt/ballast/bin
        name: ballast-bin
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pdvgj
        readOnly: true
    - command:
      - sh
      - -c
      - "true"
      image: docker.io/apache/kafka:4.4.0
      imagePullPolicy: IfNotPresent
      name: first
      resources: {}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities:
          drop:
          - ALL
        readOnlyRootFilesystem: true
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: FallbackToLogsOnError
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pdvgj
        readOnly: true
    nodeName: node-1
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext:
      fsGroup: 1000
      fsGroupChangePolicy: OnRootMismatch
      runAsGroup: 1000
      runAsNonRoot: true
      runAsUser: 1000
      seccompProfile:
        type: RuntimeDefault
    serviceAccount: events-kafka
    serviceAccountName: events-kafka
    subdomain: events-kafka-brokers
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-events-node-0
    - emptyDir:
        medium: Memory
        sizeLimit: 16Mi
      name: ballast-tmp
    - emptyDir:
        medium: Memory
      name: ballast-bin
    - configMap:
        defaultMode: 420
        name: events-node-0
      name: ballast-config
    - name: ballast-certs
      secret:
        defaultMode: 420
        secretName: events-node-0
    - downwardAPI:
        defaultMode: 420
        items:
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.annotations['ballast.io/rack']
          path: rack
        - fieldRef:
            apiVersion: v1
            fieldPath: metadata.annotations['ballast.io/node-addresses']
          path: node-addresses
      name: ballast-pod
    - name: ballast-secret-80c7ff67
      secret:
        defaultMode: 420
        secretName: events-kafka-jmx
    - name: ballast-secret-bad1c1db
      secret:
        defaultMode: 420
        secretName: kubernetes-ca
    - name: kube-api-access-pdvgj
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T21:55:18Z"
      observedGeneration: 1
      status: "True"
      type: PodReadyToStartContainers
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T21:55:19Z"
      observedGeneration: 1
      status: "True"
      type: Initialized
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T21:55:25Z"
      observedGeneration: 1
      status: "True"
      type: Ready
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T21:55:25Z"
      observedGeneration: 1
      status: "True"
      type: ContainersReady
    - lastProbeTime: null
      lastTransitionTime: "2026-12-29T21:55:17Z"
      observedGeneration: 1
      status: "True"
      type: PodScheduled
    containerStatuses:
    - containerID: containerd://746ad6f1cb9d08291b920e7701229aeaa3dd961be19cf0d68969283d3bb4c31c
      image: docker.io/apache/kafka:4.4.0
      imageID: sha256:71a625b0fba5c9c041ee81a08265aeb0bc3ee7fc3665a1950d4f098f759e993d
      lastState: {}
      name: kafka
      ready: true
      resources: {}
      restartCount: 0
      started: true
      state:
        running:
          startedAt: "2026-12-29T21:55:19Z"
      volumeMounts:
      - mountPath: /var/lib/kafka/data
        name: data
      - mountPath: /tmp
        name: ballast-tmp
      - mountPath: /opt/ballast/bin
        name: ballast-bin
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /opt/kafka/custom-config
        name: ballast-config
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /opt/ballast/certs
        name: ballast-certs
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /opt/ballast/pod
        name: ballast-pod
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /opt/ballast/secrets/events-kafka-jmx
        name: ballast-secret-80c7ff67
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /opt/ballast/secrets/kubernetes-ca
        name: ballast-secret-bad1c1db
        readOnly: true
        recursiveReadOnly: Disabled
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pdvgj
        readOnly: true
        recursiveReadOnly: Disabled
    hostIP: 10.77.0.11
    hostIPs:
    - ip: 10.77.0.11
    initContainerStatuses:
    - containerID: containerd://f88fa1bc8c360a2345dd0bbf6d805e7d126b66e33fed68e289fa68ffa54e37ad
      image: docker.io/ballast/cluster-operator:lab
      imageID: sha256:c674e98bbb3b24a2b770dd9d2fac95a98086d86b809ee485d47fe1daf15a90b8
      lastState: {}
      name: kafka-init
      ready: true
      resources: {}
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://f88fa1bc8c360a2345dd0bbf6d805e7d126b66e33fed68e289fa68ffa54e37ad
          exitCode: 0
          finishedAt: "2026-12-29T21:55:18Z"
          reason: Completed
          startedAt: "2026-12-29T21:55:18Z"
      volumeMounts:
      - mountPath: /opt/ballast/bin
        name: ballast-bin
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pdvgj
        readOnly: true
        recursiveReadOnly: Disabled
    - containerID: containerd://8af0da05e6fce839d9257d52ea346263f6d46ae56f533c39a333bf3777443691
      image: docker.io/apache/kafka:4.4.0
      imageID: sha256:71a625b0fba5c9c041ee81a08265aeb0bc3ee7fc3665a1950d4f098f759e993d
      lastState: {}
      name: first
      ready: true
      resources: {}
      restartCount: 0
      started: false
      state:
        terminated:
          containerID: containerd://8af0da05e6fce839d9257d52ea346263f6d46ae56f533c39a333bf3777443691
          exitCode: 0
          finishedAt: "2026-12-29T21:55:18Z"
          reason: Completed
          startedAt: "2026-12-29T21:55:18Z"
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-pdvgj
        readOnly: true
        recursiveReadOnly: Disabled
    observedGeneration: 1
    phase: Running
    podIP: 10.78.1.5
    podIPs:
    - ip: 10.78.1.5
    qosClass: BestEffort
    startTime: "2026-12-29T21:55:17Z"
kind: List
metadata:
  resourceVersion: ""
