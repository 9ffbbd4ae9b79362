// Package scenarios holds the tests that run on the lab, against real Kubernetes and real Kafka. They carry the build
// tag "lab", and "make e2e" runs them.
package scenarios
