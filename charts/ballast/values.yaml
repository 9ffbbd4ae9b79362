# The namespaces whose Kafka clusters Ballast serves. They must exist. Empty means the release's own namespace.
watchNamespaces: []
# Serve every namespace instead.
watchAnyNamespace: false

# Turn on where Strimzi runs, or is to hand clusters over. Strimzi's CRDs then stay in force, a Kafka is Ballast's only if
# it opts in with the annotation ballast.io/adopt, and the operator gets the rights that a take-over needs.
besideStrimzi: false

crds:
  # Turn off where something else, such as another release of Ballast, provides the kafka.strimzi.io and core.strimzi.io CRDs.
  install: true
  # Turn off where another release of Ballast provides the ballast.io CRDs.
  installBallast: true

image:
  # Put in front of ballast/SERVICE, such as registry.example.com/platform. Empty is for images loaded on the nodes.
  registry: ""
  # Empty means the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  # For Ballast's own pods, as [{name: SECRET}].
  imagePullSecrets: []

# The repository of the Kafka image. Its tag is the Kafka version.
kafkaImage: apache/kafka

# The settings from here to podLabels apply to all three services. Each can be set again under clusterOperator, roller
# or drainCleaner: there, maps are merged over these, extraEnvs is merged by name, and anything else replaces.
replicas: 2
logLevel: info
resources:
  requests:
    cpu: 25m
    memory: 64Mi
  limits:
    memory: 256Mi
extraEnvs: []
nodeSelector: {}
tolerations: []
affinity: {}
# Empty prefers one replica per node and per zone.
topologySpreadConstraints: []
priorityClassName: ""
# On OpenShift these two ids are left out. Set them to null on any other platform that assigns its own.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
podAnnotations: {}
podLabels: {}

clusterOperator: {}

roller:
  # A Secret with tls.crt, tls.key and ca.crt for ballast-roller.NAMESPACE.svc. Empty: Ballast issues its own.
  tlsSecret: ""

drainCleaner:
  # Without the webhook, only the PodDisruptionBudget stands between an eviction and Kafka.
  enabled: true
  # What the API server does when no replica answers: Ignore leaves the eviction to the PodDisruptionBudget, Fail refuses it.
  failurePolicy: Ignore
  # The same as roller.tlsSecret, for ballast-drain-cleaner.NAMESPACE.svc.
  tlsSecret: ""
  # Where the API server presents a client certificate to webhooks: its CAs as PEM text, and its common name. Other callers
  # can then ask for no eviction. Empty: any caller is served.
  clientCA: ""
  clientName: kube-apiserver
  resources:
    limits:
      memory: 128Mi

cli:
  # Make the service accounts that kubectl ballast uses by default: ballast-cli, and ballast-cli-force for --force.
  create: true

monitoring:
  # PodMonitors for Ballast's services, and for the Kafka pods that have a metricsConfig. Needs the Prometheus Operator.
  podMonitors: false
  # A PrometheusRule with files/alerts.yaml. Needs the Prometheus Operator.
  alerts: false
  # A ConfigMap with files/dashboard.json, labelled for Grafana's sidecar.
  dashboard: false
  # Added to these objects, for a Prometheus that selects by label.
  labels: {}
