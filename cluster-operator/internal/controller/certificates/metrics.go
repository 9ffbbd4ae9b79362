package certificates

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

var expiry = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
	Name: "ballast_certificate_expiry_timestamp_seconds",
	Help: "When a cluster's certificate expires: cluster-ca, clients-ca, listener-NAME, or nodes for the first of those in use.",
}, []string{"namespace", "cluster", "certificate"})

// Forget drops a cluster's metrics, reloads and requests.
func (k *Keeper) Forget(kafka client.ObjectKey) {
	k.StopReloading(kafka)
	k.stopRequesting(kafka)
	k.published.Delete(kafka)
	expiry.DeletePartialMatch(prometheus.Labels{"namespace": kafka.Namespace, "cluster": kafka.Name})
}

func (k *Keeper) publish(kafka client.ObjectKey, expiries map[string]time.Time) {
	// Only a series whose listener has gone is deleted: a scrape that missed any other would start its alert's wait again.
	stored, _ := k.published.Swap(kafka, expiries)
	before, _ := stored.(map[string]time.Time)
	for certificate := range before {
		if _, stays := expiries[certificate]; !stays {
			expiry.DeleteLabelValues(kafka.Namespace, kafka.Name, certificate)
		}
	}
	for certificate, at := range expiries {
		expiry.WithLabelValues(kafka.Namespace, kafka.Name, certificate).Set(float64(at.Unix()))
	}
}
