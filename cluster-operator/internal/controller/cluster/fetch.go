package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// found is what exists. Maps are by name.
type found struct {
	pools  []strimzi.KafkaNodePool
	sets   []podset.StrimziPodSet
	built  []layout.Pool
	wanted map[string]*corev1.Pod
	// foreign is a pod set that another operator made.
	foreign string

	running  map[string]*corev1.Pod
	claims   map[string]*corev1.PersistentVolumeClaim
	services map[string]*corev1.Service
	ledger   roll.Ledger
}

func byName[T any, P interface {
	*T
	client.Object
}](items []T) map[string]P {
	index := make(map[string]P, len(items))
	for i := range items {
		index[P(&items[i]).GetName()] = &items[i]
	}
	return index
}

func (p *pass) key(name string) types.NamespacedName {
	return types.NamespacedName{Namespace: p.kafka.Namespace, Name: name}
}

func (p *pass) list(ctx context.Context, from client.Reader, list client.ObjectList) error {
	return from.List(ctx, list, client.InNamespace(p.kafka.Namespace), client.MatchingLabels{names.LabelCluster: p.kafka.Name})
}

func (p *pass) fetch(ctx context.Context) error {
	var (
		pools    strimzi.KafkaNodePoolList
		sets     podset.StrimziPodSetList
		pods     corev1.PodList
		claims   corev1.PersistentVolumeClaimList
		services corev1.ServiceList
		ledger   roll.KafkaRoll
	)
	// Node ids are decided from the pools and pod sets, so these must not be stale.
	if err := errors.Join(
		p.list(ctx, p.live, &pools), p.list(ctx, p.live, &sets),
		p.list(ctx, p.client, &pods), p.list(ctx, p.client, &claims), p.list(ctx, p.client, &services),
		client.IgnoreNotFound(p.client.Get(ctx, p.key(p.kafka.Name), &ledger)),
	); err != nil {
		return fmt.Errorf("reading the cluster's objects: %w", err)
	}
	p.found = found{
		pools: pools.Items, ledger: ledger.Ledger, wanted: map[string]*corev1.Pod{},
		running: byName(pods.Items), claims: byName(claims.Items), services: byName(services.Items),
	}
	for _, set := range sets.Items {
		var pool layout.Pool
		owner := metav1.GetControllerOf(&set)
		if json.Unmarshal([]byte(set.Annotations[render.AnnotationPool]), &pool) != nil || owner != nil && owner.UID != p.kafka.UID {
			p.foreign = set.Name
			continue
		}
		p.sets, p.built = append(p.sets, set), append(p.built, pool)
		maps.Copy(p.wanted, byName(set.Spec.Pods))
	}
	p.cluster = &render.Cluster{
		Options: p.options, Kafka: p.kafka, ID: p.clusterID(), Version: p.version(), Pools: p.built, Assigned: p.services,
	}
	p.cluster.Quorum = p.quorum()
	return nil
}

// clusterID is the one that the cluster, or the volumes that an earlier Kafka of this name left, already has.
func (p *pass) clusterID() string {
	known := []string{p.kafka.Status.ClusterID}
	for i := range p.sets {
		known = append(known, p.sets[i].Annotations[render.AnnotationClusterID])
	}
	for _, name := range slices.Sorted(maps.Keys(p.claims)) {
		if claim := p.claims[name]; claim.DeletionTimestamp == nil {
			known = append(known, claim.Annotations[render.AnnotationClusterID])
		}
	}
	return cmp.Or(append(known, render.NewID(string(p.kafka.UID)))...)
}

// version keeps a cluster that names none on the one that it has, so that a newer Ballast restarts nothing.
func (p *pass) version() string {
	known := []string{string(p.kafka.Spec.Kafka.Version)}
	for i := range p.sets {
		known = append(known, p.sets[i].Annotations[render.AnnotationVersion])
	}
	known = append(known, p.kafka.Status.KafkaVersion)
	if render.WantsZooKeeper(p.kafka) {
		known = append(known, render.DefaultZooKeeperVersion)
	}
	return cmp.Or(append(known, render.DefaultVersion)...)
}

// wishes are the pools that the user wants. A new node prefers an id that the user named, and then one for which its
// pool still has a volume.
func (p *pass) wishes() []layout.Wish {
	if !validate.UsesPools(p.kafka, p.pools) {
		return layout.WithoutPools(&p.kafka.Spec.Kafka)
	}
	var wishes []layout.Wish
	for i := range p.pools {
		pool := &p.pools[i]
		var had []int32
		for name, claim := range p.claims {
			if id, err := names.NodeID(name); err == nil && claim.Labels[names.LabelPool] == pool.Name {
				had = append(had, id)
			}
		}
		slices.Sort(had)
		// Validation reports a bad list.
		next, _ := layout.ParseIDs(pool.Annotations[layout.AnnotationNextIDs])
		remove, _ := layout.ParseIDs(pool.Annotations[layout.AnnotationRemoveIDs])
		wishes = append(wishes, layout.Wish{
			Pool:   layout.Pool{Name: pool.Name, Labels: pool.Labels, Spec: pool.Spec},
			Prefer: slices.Concat(pool.Status.NodeIDs, next, had), Remove: remove,
		})
	}
	return wishes
}

// file reads what a spec names in a ConfigMap.
func (p *pass) file(ctx context.Context, path string, source *strimzi.ValueSource) (string, error) {
	if source == nil || source.ConfigMapKeyRef == nil {
		return "", nil
	}
	ref := source.ConfigMapKeyRef
	configMap, err := p.named.ConfigMap(ctx, p.key(p.kafka.Name), ref.Name)
	if err != nil {
		return "", fmt.Errorf("%s.valueFrom: %w", path, err)
	}
	text, ok := configMap.Data[ref.Key]
	if !ok {
		return "", fmt.Errorf("%s.valueFrom: the ConfigMap %s has no key %q, only %q", path, ref.Name, ref.Key, slices.Sorted(maps.Keys(configMap.Data)))
	}
	return strings.TrimPrefix(text, "\ufeff"), nil
}

func (p *pass) dialer(ctx context.Context) (*kafka.Dialer, error) {
	var secret corev1.Secret
	if err := p.client.Get(ctx, p.key(names.OperatorCerts(p.kafka.Name)), &secret); err != nil {
		return nil, err
	}
	return kafka.NewDialer(p.kafka.Namespace, p.kafka.Name, secret.Data)
}
