package connect

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/workers"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	rest "github.com/ballast-kafka/ballast/services/connect"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const reportTimeout, maxReport = 2 * time.Second, 1 << 20

// observe returns no state for a resource that does not exist, or is being deleted.
func (r *reconciler) observe(ctx context.Context, key types.NamespacedName, remembered *memory) (client.Object, *workers.State, error) {
	owner, resource, err := r.read(ctx, key)
	if err != nil || resource == nil || owner.GetDeletionTimestamp() != nil {
		return nil, nil, client.IgnoreNotFound(err)
	}
	s := &workers.State{Resource: resource, Secrets: map[string]*corev1.Secret{}}
	if err := errors.Join(r.readObjects(ctx, key, s), r.readStrimzi(ctx, owner, s, remembered)); err != nil {
		return nil, nil, fmt.Errorf("reading the workers' objects: %w", err)
	}
	for _, name := range s.SecretsToRead() {
		switch secret, err := r.named.Secret(ctx, key, name); {
		case err == nil:
			s.Secrets[name] = secret
		case client.IgnoreNotFound(err) != nil:
			return nil, nil, fmt.Errorf("reading the Secret %s: %w", name, err)
		}
	}
	s.Logging, s.Metrics, s.FilesError = r.named.Observability(ctx, key, "spec", s.Spec.Logging, s.Spec.MetricsConfig.Common())
	r.askPods(ctx, s)
	return owner, s, nil
}

// read asks the API server, since a cached resource may still have a command that has been obeyed.
func (r *reconciler) read(ctx context.Context, key types.NamespacedName) (client.Object, *workers.Resource, error) {
	target := roll.TargetOfLedger(key.Name)
	if key.Name = target.Name; key.Name == "" {
		return nil, nil, nil
	}
	if target.Kind == roll.KindMirrorMaker {
		mirror := &strimzi.KafkaMirrorMaker2{}
		err := r.live.Get(ctx, key, mirror)
		return mirror, workers.OfMirrorMaker(r.options, mirror), err
	}
	cluster := &strimzi.KafkaConnect{}
	err := r.live.Get(ctx, key, cluster)
	return cluster, workers.OfConnect(r.options, cluster), err
}

func (r *reconciler) readObjects(ctx context.Context, key types.NamespacedName, s *workers.State) error {
	own := types.NamespacedName{Namespace: key.Namespace, Name: s.Workers.Workers()}
	set := &podset.StrimziPodSet{}
	// A revision must not be chosen from a pod set or a ConfigMap older than our last write.
	if err := r.live.Get(ctx, own, set); client.IgnoreNotFound(err) != nil {
		return err
	} else if err == nil && roll.TargetOf(set) == s.Target {
		s.PodSet = set
	}
	var (
		configMaps corev1.ConfigMapList
		podList    corev1.PodList
		ledger     roll.KafkaRoll
	)
	podsFrom, labels := client.Reader(r.kube), client.MatchingLabels{names.LabelCluster: s.Name, names.LabelKind: s.Kind}
	if s.PodSet != nil && takeover.Strimzis(s.PodSet) {
		podsFrom = r.live // Strimzi's are in no cache.
	}
	if err := errors.Join(r.live.List(ctx, &configMaps, client.InNamespace(key.Namespace), labels), podsFrom.List(ctx, &podList, client.InNamespace(key.Namespace), labels),
		client.IgnoreNotFound(r.kube.Get(ctx, key, &ledger))); err != nil {
		return err
	}
	s.Ledger, s.HasPolicy = ledger.Ledger, r.kube.Get(ctx, own, &networkingv1.NetworkPolicy{}) == nil
	s.ConfigMaps, s.Pods, s.PodErrors = map[string]*corev1.ConfigMap{}, map[string]*corev1.Pod{}, map[string]string{}
	for i := range configMaps.Items {
		if configMap := &configMaps.Items[i]; !takeover.Strimzis(configMap) {
			s.ConfigMaps[configMap.Name] = configMap
		} else if configMap.Name == own.Name+"-config" {
			s.StrimzisConfig = configMap
		}
	}
	for i := range podList.Items {
		switch pod := &podList.Items[i]; pod.Labels["strimzi.io/name"] {
		case own.Name:
			s.Pods[pod.Name] = pod
		case s.CacheName():
			s.CachePods = append(s.CachePods, pod)
		}
	}
	slices.SortFunc(s.CachePods, func(a, b *corev1.Pod) int { return strings.Compare(a.Name, b.Name) })
	for _, pod := range set.Spec.Pods {
		s.PodErrors[pod.Name] = kafka.Describe(r.podErrors.Of(types.NamespacedName{Namespace: key.Namespace, Name: pod.Name}))
	}
	return nil
}

func (r *reconciler) readStrimzi(ctx context.Context, owner client.Object, s *workers.State, remembered *memory) error {
	if !r.options.BesideStrimzi {
		return nil
	}
	var list corev1.PodList
	// The API server's own cache answers this, which spares etcd a pass over every pod.
	err := r.live.List(ctx, &list, client.MatchingLabels{takeover.LabelKind: takeover.KindOperator}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	if s.Strimzi = takeover.Selecting(takeover.Operators(list.Items), owner); len(s.Strimzi) > 0 || err != nil {
		remembered.leftStrimzi = time.Time{}
	} else if remembered.leftStrimzi.IsZero() {
		remembered.leftStrimzi = time.Now()
	}
	s.LeftStrimzi = remembered.leftStrimzi
	return err
}

func (r *reconciler) worker(s *workers.State, pod string) rest.Worker {
	return rest.Worker{Host: names.WorkerHost(s.Owner.Namespace, s.Workers.Workers(), pod), Dial: r.dial}
}

// askPods asks the pods of the cache what they have, and the workers that are not ready why, all at once.
func (r *reconciler) askPods(ctx context.Context, s *workers.State) {
	var mu sync.Mutex
	var group sync.WaitGroup
	reports := make([]*plugins.Report, len(s.CachePods))
	for i, pod := range s.CachePods {
		if pod.DeletionTimestamp == nil && pod.Status.PodIP != "" {
			group.Go(func() { reports[i] = r.askCache(ctx, pod) })
		}
	}
	s.Unhealthy = map[string]string{}
	for name, pod := range s.Pods {
		if !revision.Ready(pod) && !workers.RunsSince(pod).IsZero() {
			group.Go(func() {
				says := kafka.Describe(r.worker(s, name).Health(ctx))
				mu.Lock()
				defer mu.Unlock()
				s.Unhealthy[name] = says
			})
		}
	}
	group.Wait()
	for _, report := range reports {
		if report != nil {
			s.Reports = append(s.Reports, *report)
		}
	}
}

// askCache returns nil for a pod that does not answer, which then counts as one that has nothing.
func (r *reconciler) askCache(ctx context.Context, pod *corev1.Pod) *plugins.Report {
	ctx, cancel := context.WithTimeout(ctx, reportTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(pod.Status.PodIP, strconv.Itoa(plugins.Port))+plugins.ReportPath, nil)
	if err != nil {
		return nil
	}
	response, err := (&http.Transport{DialContext: r.dial, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	var report plugins.Report
	if json.NewDecoder(io.LimitReader(response.Body, maxReport)).Decode(&report) != nil {
		return nil
	}
	return &report
}

// connectorsOf lists, from the cache, the KafkaConnectors whose label names a KafkaConnect or, for no name, those without one.
func (r *reconciler) connectorsOf(ctx context.Context, namespace, cluster string) ([]strimzi.KafkaConnector, error) {
	var list strimzi.KafkaConnectorList
	err := r.kube.List(ctx, &list, client.InNamespace(namespace))
	all := slices.DeleteFunc(list.Items, func(c strimzi.KafkaConnector) bool { return c.Labels[names.LabelCluster] != cluster })
	slices.SortFunc(all, func(a, b strimzi.KafkaConnector) int { return strings.Compare(a.Name, b.Name) })
	return all, err
}
