package cluster

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// readOptional reads the objects that most clusters lack, if the user's spec or the last accepted one asks for them.
func (ob observer) readOptional(ctx context.Context, o *observed.Cluster) error {
	specs := []*strimzi.KafkaSpec{&o.Kafka.Spec}
	if last := accepted.Last(o); last != nil {
		specs = append(specs, &last.Kafka)
	}
	o.Routes, o.RouteErrors = map[string]map[string]*unstructured.Unstructured{}, map[string]string{}
	for kind := range render.RouteKinds {
		asks := func(spec *strimzi.KafkaSpec) bool {
			return slices.ContainsFunc(spec.Kafka.Listeners, func(l strimzi.Listener) bool { return l.Type == kind })
		}
		if !slices.ContainsFunc(specs, asks) {
			continue
		}
		if err := ob.readRoutes(ctx, o, kind); err != nil {
			return err
		}
	}
	return ob.readJMXSecrets(ctx, o, slices.ContainsFunc(specs, func(spec *strimzi.KafkaSpec) bool {
		return spec.Kafka.JMXOptions != nil || spec.ZooKeeper != nil && spec.ZooKeeper.JMXOptions != nil
	}))
}

func (ob observer) readRoutes(ctx context.Context, o *observed.Cluster, kind string) error {
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(render.RouteKinds[kind])
	switch err := ob.live.List(ctx, &list, client.InNamespace(o.Kafka.Namespace), client.MatchingLabels{names.LabelCluster: o.Kafka.Name}); {
	case meta.IsNoMatchError(err), apierrors.IsNotFound(err):
		o.RouteErrors[kind] = "this Kubernetes has no such API"
	case err != nil:
		return fmt.Errorf("listing the objects of the kind %s: %w", render.RouteKinds[kind].Kind, err)
	}
	o.Routes[kind] = byName(list.Items)
	return nil
}

// readJMXSecrets asks the API server for those in use, since one that seemed to be missing would get a new password.
func (ob observer) readJMXSecrets(ctx context.Context, o *observed.Cluster, inUse bool) error {
	from := ob.cached
	if inUse {
		from, o.Random = ob.live, rand.Text()
	}
	o.JMXSecrets = map[string]map[string][]byte{}
	for _, name := range render.JMXSecretNames(o.Kafka.Name) {
		var secret corev1.Secret
		if err := from.Get(ctx, client.ObjectKey{Namespace: o.Kafka.Namespace, Name: name}, &secret); err == nil {
			o.JMXSecrets[name] = secret.Data
		} else if !apierrors.IsNotFound(err) {
			return fmt.Errorf("reading the Secret %s: %w", name, err)
		}
	}
	return nil
}
