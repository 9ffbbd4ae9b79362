package api

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Version asks which version of Strimzi's kinds to speak. That is v1beta2 under the CRDs of Strimzi 0.x, where v1 is
// missing or would drop the fields that it lacks, and else v1. Only Ballast's own CRDs serve a Kafka as v1beta1 too.
func Version(ctx context.Context, config *rest.Config) (string, error) {
	client, err := discovery.NewDiscoveryClientForConfig(config)
	if err != nil {
		return "", err
	}
	served := map[string]bool{}
	for _, version := range []string{"v1beta2", "v1beta1"} {
		var kinds metav1.APIResourceList
		if err := client.RESTClient().Get().AbsPath("apis", strimzi.GroupVersion.Group, version).Do(ctx).Into(&kinds); err != nil && !apierrors.IsNotFound(err) {
			return "", fmt.Errorf("asking which versions of Kafka are served: %w", err)
		}
		served[version] = slices.ContainsFunc(kinds.APIResources, func(r metav1.APIResource) bool { return r.Name == "kafkas" })
	}
	if served["v1beta2"] && !served["v1beta1"] {
		return "v1beta2", nil
	}
	return "v1", nil
}

// Speak makes the whole program use a version. Call it before NewScheme, and before any other goroutine starts.
func Speak(version string) {
	strimzi.GroupVersion.Version, podset.GroupVersion.Version = version, version
}
