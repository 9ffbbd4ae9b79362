# Three ways in from outside Kubernetes; keep the one that your cluster offers. Pods wait for a load balancer's address.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: external
spec:
  kafka:
    version: 4.4.0
    listeners:
      - name: balancer
        port: 9094
        type: loadbalancer
        tls: true
        authentication: {type: scram-sha-512}
        configuration:
          loadBalancerSourceRanges: [10.0.0.0/8]
      - name: nodeport
        port: 9095
        type: nodeport
        tls: true
        authentication: {type: scram-sha-512}
        configuration:
          # A node's address is in no certificate, so clients need names that lead to the nodes.
          advertisedHostTemplate: "node-{nodeId}.kafka.example.com"
          bootstrap: {alternativeNames: [nodes.kafka.example.com]}
      - name: ingress
        port: 9096
        type: ingress
        tls: true
        authentication: {type: scram-sha-512}
        configuration:
          # The ingress controller must pass TLS through.
          class: nginx
          hostTemplate: "broker-{nodeId}.kafka.example.com"
          bootstrap: {host: bootstrap.kafka.example.com}
    config: {offsets.topic.replication.factor: 1, transaction.state.log.replication.factor: 1, transaction.state.log.min.isr: 1}
    jvmOptions: {-Xmx: 256m}
  entityOperator:
    userOperator: {}
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: exposed
  labels: {strimzi.io/cluster: external}
spec:
  replicas: 1
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 1Gi, deleteClaim: true}
