# A Prometheus rule file. The chart wraps it in a PrometheusRule; docs/monitoring.md says what to do about each alert.
groups:
  - name: ballast
    rules:
      - alert: BallastRollBlocked
        expr: >-
          sum by (namespace, cluster, reason)
          (rate(ballast_roller_blocked_seconds_total{reason!~"WaitingForTurn|Paused|OutsideWindow|RolloutHalted"}[3m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "A restart in {{ $labels.namespace }}/{{ $labels.cluster }} has been blocked for 30 minutes: {{ $labels.reason }}"
          description: "See what it waits for: kubectl ballast status -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastRollHalted
        expr: max by (namespace, cluster) (ballast_roller_halted) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "A pod of {{ $labels.namespace }}/{{ $labels.cluster }} has not come back on a new revision"
          description: "Correct or revert the spec. The cause is in: kubectl get kafka -o wide -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastRestartStuck
        expr: max by (namespace, cluster) (ballast_roller_queue{state="Stuck"}) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A pod of {{ $labels.namespace }}/{{ $labels.cluster }} was stopped and has not come back"
          description: "See why: kubectl ballast status -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastCertificateExpiring
        expr: min by (namespace, cluster, certificate) (ballast_certificate_expiry_timestamp_seconds) - time() < 7 * 86400
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "A certificate of {{ $labels.namespace }}/{{ $labels.cluster }} expires within a week: {{ $labels.certificate }}"
          description: "Renew it if it is your own. Otherwise the Kafka's conditions say what holds its renewal."
      - alert: BallastServingCertificateExpiring
        expr: min by (secret) (ballast_serving_certificate_expiry_timestamp_seconds) - time() < 7 * 86400
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "The certificate in Ballast's Secret {{ $labels.secret }} expires within a week"
          description: "Renew it if it is your own. Otherwise the service's log says why it cannot be rotated."
      - alert: BallastWebhookNotCalled
        expr: >-
          time() - max by (namespace, cluster) (ballast_unguarded_eviction_timestamp_seconds) < 3600
          or sum(increase(apiserver_admission_webhook_fail_open_count{name="evictions.ballast.io"}[1h])) > 0
        labels: {severity: critical}
        annotations:
          summary: In the last hour an eviction went ahead without Ballast's webhook
          description: Hold further drains until the API server can reach the drain cleaner's pods on port 8443.
      - alert: BallastVolumeOffline
        expr: max by (namespace, cluster, broker, volume) (ballast_kafka_volume_offline) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Kafka has taken the volume {{ $labels.volume }} of {{ $labels.broker }} in {{ $labels.namespace }}/{{ $labels.cluster }} offline"
          description: "Repair or replace it. The command is in: kubectl ballast status -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastDiskNearlyFull
        expr: max by (namespace, cluster, broker, volume) (ballast_kafka_volume_used_ratio) >= 0.85
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The volume {{ $labels.volume }} of {{ $labels.broker }} in {{ $labels.namespace }}/{{ $labels.cluster }} is {{ $value | humanizePercentage }} full"
          description: "Raise the pool's storage size, or lower retention. Kafka takes a full volume offline."
      - alert: BallastPVCDeleted
        expr: max by (namespace, cluster) (ballast_kafka_deleted_pvcs) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "A PVC of {{ $labels.namespace }}/{{ $labels.cluster }} has been deleted, and its data goes with its pod"
          description: "Do not delete that pod. See which it is: kubectl ballast status -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastPartitionsOffline
        expr: max by (namespace, cluster) (ballast_kafka_offline_partitions) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} partitions of {{ $labels.namespace }}/{{ $labels.cluster }} have no leader"
          description: "See which, and which broker is down: kubectl ballast status -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastPartitionsUnderMinISR
        expr: max by (namespace, cluster) (ballast_kafka_under_min_isr_partitions) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} partitions of {{ $labels.namespace }}/{{ $labels.cluster }} refuse writes with acks=all"
          description: "See which, and which broker is behind: kubectl ballast status -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastBrokerFenced
        expr: max by (namespace, cluster, broker) (ballast_kafka_broker_fenced) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.broker }} in {{ $labels.namespace }}/{{ $labels.cluster }} is ready, and the cluster does not hear from it"
          description: "Read its log, and check its network to the controllers."
      - alert: BallastKafkaDegraded
        expr: max by (namespace, cluster) (ballast_kafka_degraded) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.namespace }}/{{ $labels.cluster }} has had a failure or a held change for 15 minutes"
          description: "The condition Stalled has the cause: kubectl describe kafka -n {{ $labels.namespace }} {{ $labels.cluster }}"
      - alert: BallastConnectDegraded
        expr: max by (namespace, cluster) (ballast_connect_degraded) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The workers of {{ $labels.namespace }}/{{ $labels.cluster }} have had a failure or a held change for 15 minutes"
          description: "The condition Stalled has the cause: kubectl get kafkaconnects,kafkamirrormaker2s -o wide -n {{ $labels.namespace }}"
      - alert: BallastConnectorFailed
        expr: max by (namespace, cluster) (ballast_connect_failed_connectors) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value }} connectors of {{ $labels.namespace }}/{{ $labels.cluster }} have failed, or are refused"
          description: "Their status has the cause: kubectl get kafkaconnectors,kafkamirrormaker2s -o wide -n {{ $labels.namespace }}"
