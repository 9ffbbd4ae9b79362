package rebalances

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// observe returns no state if there is nothing to do, as for most clusters, and for all of Strimzi's.
func (r *reconciler) observe(ctx context.Context, key types.NamespacedName) (*rebalance.State, *observed.Cluster, error) {
	s := &rebalance.State{Now: time.Now(), Proposed: r.propose.Latest(key), Moved: r.move.Latest(key)}
	var resources strimzi.KafkaRebalanceList
	if err := r.kube.List(ctx, &resources, client.InNamespace(key.Namespace)); err != nil {
		return nil, nil, err
	}
	s.Templates = map[string]*strimzi.KafkaRebalance{}
	for i, resource := range resources.Items {
		if s.Templates[resource.Name] = &resources.Items[i]; resource.Labels[names.LabelCluster] == key.Name && resource.DeletionTimestamp == nil {
			s.Resources = append(s.Resources, resource)
		}
	}
	slices.SortFunc(s.Resources, func(a, b strimzi.KafkaRebalance) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	o := &observed.Cluster{Kafka: &strimzi.Kafka{}}
	switch err := r.kube.Get(ctx, key, o.Kafka); {
	case apierrors.IsNotFound(err) && !r.besideStrimzi:
		s.Off = "its label " + names.LabelCluster + " names no Kafka in this namespace"
		return s, o, nil
	case err != nil:
		return nil, nil, client.IgnoreNotFound(err)
	}
	var err error
	if o.ConfigMaps, err = configMaps(ctx, r.kube, key.Namespace, rebalance.RecordName(key.Name)); err != nil ||
		len(s.Resources)+len(o.ConfigMaps) == 0 && o.Kafka.Spec.CruiseControl == nil && o.Kafka.Status.AutoRebalance == nil {
		return nil, nil, err
	}
	if err := r.observeCluster(ctx, key, s, o); err != nil || !describe(s, o) {
		return nil, nil, err
	}
	return s, o, nil
}

func configMaps(ctx context.Context, from client.Reader, namespace string, names ...string) (map[string]*corev1.ConfigMap, error) {
	found := map[string]*corev1.ConfigMap{}
	for _, name := range names {
		configMap := &corev1.ConfigMap{}
		if err := from.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, configMap); err == nil {
			found[name] = configMap
		} else if !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return found, nil
}

// observeCluster asks the API server for what this controller writes, since each step rests on the one before.
func (r *reconciler) observeCluster(ctx context.Context, key types.NamespacedName, s *rebalance.State, o *observed.Cluster) error {
	var pods corev1.PodList
	var ledger roll.KafkaRoll
	own := []string{rebalance.RecordName(key.Name)}
	for i := range s.Resources {
		own = append(own, s.Resources[i].Name)
	}
	var cachedErr, liveErr error
	o.ConfigMaps, cachedErr = configMaps(ctx, r.kube, key.Namespace, observed.IdentityName(key.Name), takeover.Name(key.Name))
	s.ConfigMaps, liveErr = configMaps(ctx, r.live, key.Namespace, own...)
	err := errors.Join(cachedErr, liveErr, client.IgnoreNotFound(r.kube.Get(ctx, key, &ledger)),
		r.kube.List(ctx, &pods, client.InNamespace(key.Namespace), client.MatchingLabels{names.LabelCluster: key.Name}))
	o.Ledger, o.Pods = ledger.Ledger, map[string]*corev1.Pod{}
	for i := range pods.Items {
		o.Pods[pods.Items[i].Name] = &pods.Items[i]
	}
	return err
}

// describe fills in what the state says of the cluster, and reports whether Ballast runs that.
func describe(s *rebalance.State, o *observed.Cluster) bool {
	spec, moving := accepted.Last(o), o.StoredTakeover()
	if spec == nil || moving != nil && !moving.BallastRuns() {
		return false
	}
	s.Kafka, s.Spec, s.Record = o.Kafka, &spec.Kafka, rebalance.RecordOf(s.ConfigMaps[rebalance.RecordName(o.Kafka.Name)])
	known := identity.Read(o)
	_, pools := layout.SplitEnsemble(known.Pools)
	for _, pool := range pools {
		if pool.Has(strimzi.RoleBroker) {
			s.Brokers = append(s.Brokers, pool.IDs...)
		}
	}
	slices.Sort(s.Brokers)
	// With evacuate the cluster empties them itself. Validation reports a bad value.
	if evacuates, _ := layout.Evacuates(o.Kafka.Annotations); !evacuates {
		s.Leaving = slices.Sorted(slices.Values(layout.Depart(spec.Requests(), pools, known.Dynamic).Brokers))
	}
	if spec.Kafka.CruiseControl == nil {
		s.Off = "rebalancing is off: give the Kafka spec.cruiseControl: {}, or see its warnings if it has that"
	}
	switch rules := o.Policy(); {
	case rules.ReconciliationPaused || rules.Stopped || moving.In(takeover.Releasing):
		s.Hold = "the cluster is paused, stopped or being given back"
	case o.Ledger.UnderWay() || slices.ContainsFunc(o.Ledger.Restarts, func(r roll.Restart) bool { return r.DrainSince != nil }):
		s.Hold = "a drain or a restart goes first"
	}
	return true
}
