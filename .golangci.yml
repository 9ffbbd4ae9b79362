version: "2"
run:
  build-tags: [apiserver, lab, mutants, strimzi, certmanager, routes]
  timeout: 30m
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, durationcheck, errorlint, nolintlint, unconvert, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      # Imports run proto <- services <- each binary <- integration.
      rules:
        proto:
          files: ["${base-path}/proto/**"]
          deny:
            - {pkg: github.com/ballast-kafka/ballast/services, desc: proto imports no other module}
            - {pkg: github.com/ballast-kafka/ballast/cluster-operator, desc: proto imports no other module}
            - {pkg: github.com/ballast-kafka/ballast/roller, desc: proto imports no other module}
            - {pkg: github.com/ballast-kafka/ballast/drain-cleaner, desc: proto imports no other module}
            - {pkg: github.com/ballast-kafka/ballast/integration, desc: proto imports no other module}
        services:
          files: ["${base-path}/services/**"]
          deny:
            - {pkg: github.com/ballast-kafka/ballast/cluster-operator, desc: services imports only proto}
            - {pkg: github.com/ballast-kafka/ballast/roller, desc: services imports only proto}
            - {pkg: github.com/ballast-kafka/ballast/drain-cleaner, desc: services imports only proto}
            - {pkg: github.com/ballast-kafka/ballast/integration, desc: services imports only proto}
        cluster-operator:
          files: ["${base-path}/cluster-operator/**"]
          deny:
            - {pkg: github.com/ballast-kafka/ballast/roller, desc: a binary imports only services and proto}
            - {pkg: github.com/ballast-kafka/ballast/drain-cleaner, desc: a binary imports only services and proto}
            - {pkg: github.com/ballast-kafka/ballast/integration, desc: a binary imports only services and proto}
        roller:
          files: ["${base-path}/roller/**"]
          deny:
            - {pkg: github.com/ballast-kafka/ballast/cluster-operator, desc: a binary imports only services and proto}
            - {pkg: github.com/ballast-kafka/ballast/drain-cleaner, desc: a binary imports only services and proto}
            - {pkg: github.com/ballast-kafka/ballast/integration, desc: a binary imports only services and proto}
        drain-cleaner:
          files: ["${base-path}/drain-cleaner/**"]
          deny:
            - {pkg: github.com/ballast-kafka/ballast/cluster-operator, desc: a binary imports only services and proto}
            - {pkg: github.com/ballast-kafka/ballast/roller, desc: a binary imports only services and proto}
            - {pkg: github.com/ballast-kafka/ballast/integration, desc: a binary imports only services and proto}
