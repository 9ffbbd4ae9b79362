apiVersion: ballast.io/v1alpha1
kind: KafkaRoll
ledger:
  format: 1
  kind: KafkaConnect
  restarts:
  - action: Restart
    drainSince: "2026-12-30T07:36:01.411608Z"
    node: node-2
    pod: streams-connect-1
    requests:
    - action: Restart
      at: "2026-12-30T07:35:41.035675Z"
      cause: Eviction
      onBehalfOf: kubernetes-super-admin
      reason: eviction from node node-2
      renewedAt: "2026-12-30T07:35:58.674017Z"
      requester: system:serviceaccount:ballast-system:ballast-drain-cleaner
      roll: l5x2hgch6zto
    revision: v1-7d7248f082fc833b
    since: "2026-12-30T07:36:01.411608Z"
    state: Stopping
    stoppedAt: "2026-12-30T07:36:01.411608Z"
    uid: 7925488a-954e-4fa0-963c-19da2e2f9808
    update: true
  summary: streams-connect-1 Stopping
metadata:
  labels:
    app.kubernetes.io/managed-by: ballast
    strimzi.io/cluster: streams
    strimzi.io/kind: KafkaConnect
  name: streams.connect
