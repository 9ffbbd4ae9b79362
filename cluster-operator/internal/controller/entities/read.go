package entities

import (
	"context"
	"errors"
	"net"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

const dialTimeout = 15 * time.Second

// reader makes all the reads of a reconcile. What it returns may be the cache's own, and is never changed.
type reader struct {
	cache, live client.Reader
	passwords   *named.Objects
	connect     func(ctx context.Context, network, address string) (net.Conn, error)
	pageSize    int
	// besideStrimzi says that a resource is Strimzi's unless its cluster is Ballast's.
	besideStrimzi bool
}

// connection is a target and the way to it. Writes go to the node that answered the reads.
type connection struct {
	target
	// session is nil if there is no cluster to ask, or if unreachable says why it cannot be.
	session     *admin.Session
	unreachable error
}

func (c connection) answers() bool { return c.session != nil && c.unreachable == nil }

func (c connection) close() {
	if c.session != nil {
		_ = c.session.Close()
	}
}

func clusterOf(object client.Object) string { return teams.ClusterOf(object) }

func deleted[T client.Object](object T) bool { return object.GetDeletionTimestamp() != nil }

// target looks past the cache when something is being deleted: that must not rest on a Kafka that has just gone.
func (r reader) target(ctx context.Context, s section, key types.NamespacedName, deleting bool) (target, error) {
	var all strimzi.KafkaList
	if err := r.cache.List(ctx, &all, client.UnsafeDisableDeepCopy); err != nil {
		return target{}, err
	}
	var kafkas []*strimzi.Kafka
	wanted, _ := teams.Referred(key.Name)
	for i := range all.Items {
		k := &all.Items[i]
		if k.Name != wanted.Name {
			continue
		}
		if deleting {
			k = &strimzi.Kafka{}
			if err := r.live.Get(ctx, client.ObjectKeyFromObject(&all.Items[i]), k); apierrors.IsNotFound(err) {
				continue
			} else if err != nil {
				return target{}, err
			}
		}
		kafkas = append(kafkas, k)
	}
	t := findTarget(s, key, kafkas)
	if !deleting {
		return t, nil
	}
	var err error
	t.namespaceDeleted, err = r.namespaceDeleted(ctx, key.Namespace)
	return t, err
}

func (r reader) namespaceDeleted(ctx context.Context, name string) (bool, error) {
	var namespace corev1.Namespace
	err := r.live.Get(ctx, client.ObjectKey{Name: name}, &namespace)
	return deleted(&namespace) || apierrors.IsNotFound(err), client.IgnoreNotFound(err)
}

func (r reader) open(ctx context.Context, k *strimzi.Kafka) (*admin.Session, error) {
	var pods corev1.PodList
	if err := r.cache.List(ctx, &pods, client.InNamespace(k.Namespace), client.MatchingLabels{names.LabelCluster: k.Name, names.LabelBrokerRole: "true"}); err != nil {
		return nil, err
	}
	var ready []string
	for i := range pods.Items {
		if revision.Ready(&pods.Items[i]) {
			ready = append(ready, pods.Items[i].Name)
		}
	}
	if slices.Sort(ready); len(ready) == 0 || k.Status.KafkaVersion == "" {
		return nil, errors.New("the cluster is not running yet, or no broker is ready")
	}
	var secret corev1.Secret
	if err := r.cache.Get(ctx, client.ObjectKey{Namespace: k.Namespace, Name: names.OperatorCerts(k.Name)}, &secret); err != nil {
		return nil, err
	}
	dialer, err := kafka.NewDialer(k.Namespace, k.Name, secret.Data)
	if err != nil {
		return nil, err
	}
	dialer.Connect = r.connect
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	return admin.Open(ctx, dialer, ready)
}
