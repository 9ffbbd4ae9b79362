package certificates

import (
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
)

func TestASeriesLastsAsLongAsItsCertificate(t *testing.T) {
	keeper, kafka := NewKeeper(apply.Applier{}, nil, nil, background.Host{}), client.ObjectKey{Namespace: t.Name(), Name: "k"}
	defer keeper.Forget(kafka)
	keeper.publish(kafka, map[string]time.Time{"cluster-ca": {}, "listener-tls": {}})
	series := expiry.WithLabelValues(kafka.Namespace, kafka.Name, "cluster-ca")
	keeper.publish(kafka, map[string]time.Time{"cluster-ca": {}})
	if series != expiry.WithLabelValues(kafka.Namespace, kafka.Name, "cluster-ca") {
		t.Error("the CA's series was deleted and made again, so a scrape may miss it")
	}
	if expiry.DeleteLabelValues(kafka.Namespace, kafka.Name, "listener-tls") {
		t.Error("a listener that has gone still has a series")
	}
}
