package controller

import (
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

var rollerMetrics = newMetrics(ctrlmetrics.Registry)

var openStates = []roll.State{roll.Queued, roll.Blocked, roll.Stopping, roll.Starting, roll.CatchingUp, roll.Parked, roll.Stuck}

type metrics struct {
	queue, halted     *prometheus.GaugeVec
	blocked, restarts *prometheus.CounterVec
	phases            *prometheus.HistogramVec

	mu sync.Mutex
	// counted is the time up to which each cluster's blocked time has been added.
	counted map[client.ObjectKey]time.Time
}

func newMetrics(registry prometheus.Registerer) *metrics {
	with := promauto.With(registry)
	return &metrics{
		queue: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "ballast_roller_queue", Help: "Unfinished restarts.",
		}, []string{"namespace", "cluster", "state"}),
		halted: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "ballast_roller_halted", Help: "1 while a pod that did not come back on a new revision halts rollouts.",
		}, []string{"namespace", "cluster"}),
		blocked: with.NewCounterVec(prometheus.CounterOpts{
			Name: "ballast_roller_blocked_seconds_total", Help: "Time that restarts have spent blocked, added over pods.",
		}, []string{"namespace", "cluster", "reason"}),
		restarts: with.NewCounterVec(prometheus.CounterOpts{
			Name: "ballast_roller_restarts_total", Help: "Pods stopped. One with several causes counts under each.",
		}, []string{"namespace", "cluster", "cause"}),
		phases: with.NewHistogramVec(prometheus.HistogramOpts{
			Name: "ballast_roller_phase_duration_seconds", Help: "Time that a restart spent in a state.",
			Buckets: []float64{0.1, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300, 900, 3600},
		}, []string{"state"}),
		counted: map[client.ObjectKey]time.Time{},
	}
}

func (m *metrics) record(key client.ObjectKey, result executor.Result, now time.Time) {
	m.mu.Lock()
	counted, known := m.counted[key]
	m.counted[key] = now
	m.mu.Unlock()

	for _, c := range changes(result) {
		if c.before.State == roll.Blocked && known {
			m.blocked.WithLabelValues(key.Namespace, key.Name, string(c.before.Reason)).Add(now.Sub(counted).Seconds())
		}
		if c.after.State != c.before.State {
			m.phases.WithLabelValues(string(c.before.State)).Observe(max(0, c.after.Since.Sub(c.before.Since.Time).Seconds()))
		}
		if slices.Contains(result.Deleted, c.after.UID) {
			for _, cause := range ledger.Causes(c.after) {
				m.restarts.WithLabelValues(key.Namespace, key.Name, string(cause)).Inc()
			}
		}
	}
	open := map[roll.State]float64{}
	for _, r := range result.After.Restarts {
		open[r.State]++
	}
	for _, state := range openStates {
		m.queue.WithLabelValues(key.Namespace, key.Name, string(state)).Set(open[state])
	}
	halted := 0.0
	if result.After.Halt != nil {
		halted = 1
	}
	m.halted.WithLabelValues(key.Namespace, key.Name).Set(halted)
}

func (m *metrics) forget(key client.ObjectKey) {
	m.mu.Lock()
	delete(m.counted, key)
	m.mu.Unlock()
	for _, vector := range []*prometheus.MetricVec{m.queue.MetricVec, m.halted.MetricVec, m.blocked.MetricVec, m.restarts.MetricVec} {
		vector.DeletePartialMatch(prometheus.Labels{"namespace": key.Namespace, "cluster": key.Name})
	}
}
