apiVersion: v2
name: ballast
description: Runs Apache Kafka on Kubernetes and keeps it steady while it rolls
type: application
version: 0.1.0
appVersion: 0.1.0
# Webhook match conditions and the sleep action of a pre-stop hook are on by default from 1.30.
kubeVersion: ">=1.30.0-0"
keywords: [kafka, operator]
