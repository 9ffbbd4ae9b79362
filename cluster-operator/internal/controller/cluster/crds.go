package cluster

import (
	"context"
	"strings"
	"sync"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// crdInterval is how long the last look at the CRDs serves all clusters.
const crdInterval = time.Minute

// crds knows which kinds have a CRD that drops unknown fields, as Strimzi's do.
type crds struct {
	mu     sync.Mutex
	at     time.Time
	pruned []string
}

// prunedKinds keeps its last answer if the CRDs cannot be read, as under the RBAC of an earlier chart.
func (c *crds) prunedKinds(ctx context.Context, live client.Reader) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.at) < crdInterval {
		return c.pruned
	}
	c.at = time.Now()
	var pruned []string
	for _, kind := range []string{"Kafka", "KafkaNodePool", "KafkaTopic", "KafkaUser"} {
		crd := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "apiextensions.k8s.io/v1", Kind: "CustomResourceDefinition"}}
		if live.Get(ctx, client.ObjectKey{Name: strings.ToLower(kind) + "s." + strimzi.GroupVersion.Group}, crd) != nil {
			return c.pruned
		}
		if crd.Annotations[typo.AnnotationKeepsUnknown] != "true" {
			pruned = append(pruned, kind)
		}
	}
	c.pruned = pruned
	return pruned
}
