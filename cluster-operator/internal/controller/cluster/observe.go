package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// observer makes all of a reconcile's reads, and changes nothing.
type observer struct {
	options      render.Options
	cached, live client.Reader
	dryRun       client.Writer
	named        *named.Objects
	podErrors    *pods.Errors
	jobs         *jobs
	crds         *crds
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

// observe returns nil for a Kafka that does not exist, or is being deleted.
func (ob observer) observe(ctx context.Context, key types.NamespacedName) (*observed.Cluster, error) {
	o := &observed.Cluster{Options: ob.options, Kafka: &strimzi.Kafka{}}
	if key.Name == "" {
		return nil, nil
	}
	// A cached Kafka may be one that has just been deleted, or lack the status that was just written.
	if err := ob.live.Get(ctx, key, o.Kafka); err != nil || o.Kafka.DeletionTimestamp != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if err := ob.readObjects(ctx, key, o); err != nil {
		return nil, fmt.Errorf("reading the cluster's objects: %w", err)
	}
	o.Files, o.FilesError = ob.files(ctx, o.Kafka)
	o.Answers = ob.jobs.answers(key)
	o.PrunedKinds = ob.crds.prunedKinds(ctx, ob.live)
	return o, ob.readGoneHosts(ctx, o)
}

func (ob observer) readObjects(ctx context.Context, key types.NamespacedName, o *observed.Cluster) error {
	var (
		pools       strimzi.KafkaNodePoolList
		configMaps  corev1.ConfigMapList
		sets        podset.StrimziPodSetList
		pdbs        policyv1.PodDisruptionBudgetList
		podList     corev1.PodList
		pvcs        corev1.PersistentVolumeClaimList
		services    corev1.ServiceList
		accounts    corev1.ServiceAccountList
		ingresses   networkingv1.IngressList
		deployments appsv1.DeploymentList
		ledger      roll.KafkaRoll
	)
	// A KafkaConnect may have the Kafka's name.
	notWorkers, err := labels.NewRequirement(names.LabelKind, selection.NotIn, []string{roll.KindConnect, roll.KindMirrorMaker})
	if err != nil {
		return err
	}
	own := labels.SelectorFromValidatedSet(labels.Set{names.LabelCluster: key.Name}).Add(*notWorkers)
	list := func(from client.Reader, into client.ObjectList) error {
		return from.List(ctx, into, client.InNamespace(key.Namespace), client.MatchingLabelsSelector{Selector: own})
	}
	// Node ids and revisions are decided from the first three, and a pod must never be under two PodDisruptionBudgets,
	// so these must not be stale.
	if err := errors.Join(list(ob.live, &pools), list(ob.live, &configMaps), list(ob.live, &sets), list(ob.live, &pdbs)); err != nil {
		return err
	}
	o.Pools, o.ConfigMaps, o.PodSets, o.PDBs = pools.Items, byName(configMaps.Items), sets.Items, byName(pdbs.Items)
	// Nor must the pods, when the identity is rebuilt from them or a manual roll names them.
	podsFrom := ob.cached
	o.Listed, o.PodErrors = map[string]*corev1.Pod{}, map[string]string{}
	for _, set := range sets.Items {
		maps.Copy(o.Listed, byName(set.Spec.Pods))
		if set.Annotations[render.AnnotationManualRoll]+set.Annotations[render.AnnotationPodsToRoll] != "" {
			podsFrom = ob.live
		}
	}
	if o.Identity() == nil {
		podsFrom = ob.live
	}
	if err := errors.Join(
		list(podsFrom, &podList), list(ob.cached, &pvcs), list(ob.cached, &services), list(ob.cached, &accounts), list(ob.cached, &ingresses),
		list(ob.cached, &deployments), ifThere(ob.cached.Get(ctx, key, &ledger)),
	); err != nil {
		return err
	}
	o.PVCs, o.Services, o.ServiceAccounts, o.Ingresses, o.Ledger = byName(pvcs.Items), byName(services.Items), byName(accounts.Items), byName(ingresses.Items), ledger.Ledger
	o.Deployments, o.Pods, o.Inspectors = byName(deployments.Items), byName(podList.Items), map[string]*corev1.Pod{}
	for name, pod := range o.Pods {
		if pod.Annotations[render.AnnotationInspects] != "" {
			o.Inspectors[name] = pod
			delete(o.Pods, name)
		}
	}
	for name := range o.Listed {
		if err := ob.podErrors.Of(types.NamespacedName{Namespace: key.Namespace, Name: name}); err != nil {
			o.PodErrors[name] = err.Error()
		}
	}
	return ob.readOptional(ctx, o)
}

// ifThere also excuses a kind that does not exist, since kubectl ballast adopt may run before Ballast is installed.
func ifThere(err error) error {
	if meta.IsNoMatchError(err) {
		return nil
	}
	return client.IgnoreNotFound(err)
}

// poolsOf lists the pools whose label names a Kafka or, for no name, those that have no such label.
func (ob observer) poolsOf(ctx context.Context, kafka types.NamespacedName) ([]strimzi.KafkaNodePool, error) {
	var pools strimzi.KafkaNodePoolList
	err := ob.cached.List(ctx, &pools, client.InNamespace(kafka.Namespace))
	return slices.DeleteFunc(pools.Items, func(pool strimzi.KafkaNodePool) bool { return pool.Labels[names.LabelCluster] != kafka.Name }), err
}

// files reads what a spec names in ConfigMaps and Secrets.
func (ob observer) files(ctx context.Context, kafka *strimzi.Kafka) (files render.Files, err error) {
	key, spec := client.ObjectKeyFromObject(kafka), &kafka.Spec
	files.Logging, files.Metrics, err = ob.named.Observability(ctx, key, "spec.kafka", spec.Kafka.Logging, spec.Kafka.MetricsConfig)
	if err == nil && render.RunsZooKeeper(kafka) {
		files.ZooKeeperLogging, files.ZooKeeperMetrics, err = ob.named.Observability(ctx, key, "spec.zookeeper", spec.ZooKeeper.Logging, spec.ZooKeeper.MetricsConfig)
	}
	if err == nil {
		files.Digests, err = ob.named.Digests(ctx, key, &spec.Kafka)
	}
	return files, err
}

// readGoneHosts looks for the Kubernetes nodes of unschedulable pods' volumes.
func (ob observer) readGoneHosts(ctx context.Context, o *observed.Cluster) error {
	o.GoneHosts = map[string]string{}
	for _, pod := range o.Pods {
		if reason, _ := observed.Trouble(pod); reason != wait.Unschedulable {
			continue
		}
		for _, name := range observed.PVCsOf(pod) {
			var err error
			if o.GoneHosts[name], err = ob.goneHost(ctx, o.PVCs[name]); err != nil {
				return fmt.Errorf("looking for the volume of %s: %w", name, err)
			}
		}
	}
	return nil
}

func (ob observer) goneHost(ctx context.Context, pvc *corev1.PersistentVolumeClaim) (string, error) {
	if pvc == nil || pvc.Spec.VolumeName == "" {
		return "", nil
	}
	var volume corev1.PersistentVolume
	if err := ob.live.Get(ctx, client.ObjectKey{Name: pvc.Spec.VolumeName}, &volume); err != nil {
		return "", client.IgnoreNotFound(err)
	}
	label, host := names.TiedTo(&volume)
	if host == "" {
		return "", nil
	}
	var nodes corev1.NodeList
	if err := ob.live.List(ctx, &nodes, client.MatchingLabels{label: host}); err != nil || len(nodes.Items) > 0 {
		return "", err
	}
	return host, nil
}
