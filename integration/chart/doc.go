// Package chart tests charts/ballast with Helm against a real API server, on which no pod runs.
package chart
