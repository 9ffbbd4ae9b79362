package cluster

import (
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func describeGauge(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("ballast_kafka_"+name, help, append([]string{"namespace", "cluster"}, labels...), nil)
}

var (
	degraded      = describeGauge("degraded", "1 while the Kafka has a failure or a held change: its condition Stalled.")
	deletedPVCs   = describeGauge("deleted_pvcs", "PVCs that have been deleted, and last only as long as their pods.")
	offline       = describeGauge("offline_partitions", "Partitions with no leader.")
	underMinISR   = describeGauge("under_min_isr_partitions", "Partitions that refuse writes with acks=all.")
	fenced        = describeGauge("broker_fenced", "1 for a ready broker that the cluster does not count as alive.", "broker")
	volumeOffline = describeGauge("volume_offline", "1 for a volume that Kafka has taken offline.", "broker", "volume")
	volumeUsed    = describeGauge("volume_used_ratio", "How full a volume's file system is, from 0 to 1.", "broker", "volume")
)

// healthMetrics makes its series at each scrape from the latest reports, so those of a pod that has gone go with it.
type healthMetrics struct {
	mu       sync.Mutex
	clusters map[types.NamespacedName]clusterHealth
}

type clusterHealth struct {
	status.Sickness
	degraded bool
}

var health = func() *healthMetrics {
	h := &healthMetrics{clusters: map[types.NamespacedName]clusterHealth{}}
	metrics.Registry.MustRegister(h)
	return h
}()

func (h *healthMetrics) set(cluster types.NamespacedName, report status.Report) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.clusters[cluster] = clusterHealth{report.Sickness, slices.ContainsFunc(report.Kafka.Conditions, func(c strimzi.Condition) bool { return c.Type == "Stalled" })}
}

func (h *healthMetrics) forget(cluster types.NamespacedName) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.clusters, cluster)
}

func (h *healthMetrics) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{degraded, deletedPVCs, offline, underMinISR, fenced, volumeOffline, volumeUsed} {
		out <- desc
	}
}

func (h *healthMetrics) Collect(out chan<- prometheus.Metric) {
	h.mu.Lock()
	defer h.mu.Unlock()
	oneIf := map[bool]float64{true: 1}
	for key, c := range h.clusters {
		gauge := func(desc *prometheus.Desc, value float64, labels ...string) {
			out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value, append([]string{key.Namespace, key.Name}, labels...)...)
		}
		gauge(degraded, oneIf[c.degraded])
		gauge(deletedPVCs, float64(len(c.DeletedPVCs)))
		if c.Health == nil {
			continue
		}
		gauge(offline, float64(c.Health.Offline.Count))
		gauge(underMinISR, float64(c.Health.UnderMinISR.Count))
		for _, broker := range c.Health.Brokers {
			gauge(fenced, oneIf[slices.Contains(c.Health.Fenced, broker.Pod)], broker.Pod)
			for _, v := range broker.Volumes {
				if gauge(volumeOffline, oneIf[v.Error != ""], broker.Pod, v.Name); v.Error == "" {
					gauge(volumeUsed, float64(v.UsedPercent)/100, broker.Pod, v.Name)
				}
			}
		}
	}
}
