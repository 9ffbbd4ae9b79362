// Package api joins Ballast's resource types.
package api

import (
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// NewScheme returns a scheme with Kubernetes' kinds and Ballast's.
func NewScheme() *runtime.Scheme {
	scheme := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(clientgoscheme.AddToScheme, strimzi.AddToScheme, podset.AddToScheme, roll.AddToScheme)
	utilruntime.Must(builder.AddToScheme(scheme))
	return scheme
}
