package named

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Observability reads the files for logging and for the exporter that a section of a spec names.
func (o *Objects) Observability(ctx context.Context, reader types.NamespacedName, at string, logs *strimzi.Logging, exporter *strimzi.MetricsConfig) (logging, metrics string, err error) {
	if logs != nil && logs.Type == "external" {
		logging, err = o.file(ctx, reader, at+".logging", logs.ValueFrom)
	}
	if err == nil && exporter != nil && exporter.Type == render.ExporterType {
		metrics, err = o.file(ctx, reader, at+".metricsConfig", exporter.ValueFrom)
	}
	return logging, metrics, err
}

func (o *Objects) file(ctx context.Context, reader types.NamespacedName, path string, source *strimzi.ValueSource) (string, error) {
	if source == nil || source.ConfigMapKeyRef == nil || source.ConfigMapKeyRef.Name == "" {
		return "", nil // Validation reports it.
	}
	ref := source.ConfigMapKeyRef
	configMap, err := o.ConfigMap(ctx, reader, ref.Name)
	if err != nil {
		return "", fmt.Errorf("%s.valueFrom: %w", path, err)
	}
	text, ok := configMap.Data[ref.Key]
	if !ok {
		return "", fmt.Errorf("%s.valueFrom: the ConfigMap %s has no key %q, only %q", path, ref.Name, ref.Key, slices.Sorted(maps.Keys(configMap.Data)))
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}
