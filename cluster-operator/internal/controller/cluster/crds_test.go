//go:build apiserver

package cluster_test

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Strimzi 1.2's CRD prunes status.kafkaMetadataState. That is written only once Kafka answers, so other fields stand in.
func TestAStatusFieldThatTheCRDPrunesCausesNoWritesAtRest(t *testing.T) {
	s := running(t)
	kafka, pool := get[strimzi.Kafka](s, "events"), get[strimzi.KafkaNodePool](s, "broker")
	s.pruneFromStatus("kafkas", "kafkaNodePools")
	s.pruneFromStatus("kafkanodepools", "roles")
	s.eventually(func() string {
		s.setStatus(kafka, `{"kafkaNodePools": [{"name": "broker"}]}`)
		s.setStatus(pool, `{"roles": ["broker"]}`)
		return fmt.Sprint(get[strimzi.Kafka](s, "events").Status.KafkaNodePools, get[strimzi.KafkaNodePool](s, "broker").Status.Roles)
	}, "[] []")
	s.expectNoWrites(func() {})
}

// pruneFromStatus takes a field out of a CRD until the test ends. Such a test cannot run beside others.
func (s site) pruneFromStatus(plural, field string) {
	crd := &unstructured.Unstructured{}
	crd.SetAPIVersion("apiextensions.k8s.io/v1")
	crd.SetKind("CustomResourceDefinition")
	s.must(admin.Get(s.Context(), client.ObjectKey{Name: plural + "." + strimzi.GroupVersion.Group}, crd))
	versions, _, err := unstructured.NestedSlice(crd.Object, "spec", "versions")
	s.must(err)
	whole, err := json.Marshal(versions)
	s.must(err)
	s.Cleanup(func() {
		s.must(admin.Patch(context.Background(), crd, client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"spec": {"versions": %s}}`, whole))))
	})
	for i, version := range versions {
		if version.(map[string]any)["served"] == false {
			continue
		}
		status := fmt.Sprintf("/spec/versions/%d/schema/openAPIV3Schema/properties/status", i)
		patch := fmt.Appendf(nil, `[{"op": "remove", "path": "%[1]s/properties/%[2]s"},
			{"op": "add", "path": "%[1]s/x-kubernetes-preserve-unknown-fields", "value": true},
			{"op": "remove", "path": "%[1]s/x-kubernetes-preserve-unknown-fields"}]`, status, field)
		s.must(admin.Patch(s.Context(), crd, client.RawPatch(types.JSONPatchType, patch)))
	}
}
