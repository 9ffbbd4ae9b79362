// Package target is the roller's I/O: it reads a cluster of Kafka or of Kafka Connect from Kubernetes and from its pods,
// and acts on it.
package target

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// annotationFence is written to a pod only to change its resource version.
const annotationFence = "ballast.io/fence"

// electTimeout is how long restoring leaders may keep the roller from its next step, which may be an eviction.
const electTimeout = time.Second

// ErrNoCluster says that there is no resource of that kind and name.
var ErrNoCluster = errors.New("no such")

// Access is the way to every cluster.
type Access struct {
	// Live reads from the API server. All that decides whether a stop is safe comes from here.
	Live client.Reader
	// Client writes, and reads from the cache.
	Client client.Client
	// Connect opens a TCP connection to a Kafka pod.
	Connect func(ctx context.Context, network, address string) (net.Conn, error)
	// Kept may be nil.
	Kept *kafka.Kept
}

// Cluster is one resource and all that belongs to it.
type Cluster struct {
	Access
	roll.Target
	// Owner is the resource. Kafka is the same, and is nil for any other kind.
	Owner client.Object
	Kafka *strimzi.Kafka
	// InDetail has Observe ask every broker about its volumes.
	InDetail bool
	// Look is what Kafka said to the last Observe.
	Look *kafkagate.Look
	// brokersUse is what the pod sets said of a migration when they were last read.
	brokersUse string
	// reader is a broker that answered in that look: under ZooKeeper the controller, as no other can hold an election.
	reader string
	// leader is the pod that led the KRaft quorum in that look.
	leader string
}

// Metadata is an empty resource of a target's kind.
func Metadata(kind string) *metav1.PartialObjectMetadata {
	object := &metav1.PartialObjectMetadata{}
	object.SetGroupVersionKind(strimzi.GroupVersion.WithKind(kind))
	return object
}

// Open reads the resource whose ledger has this name.
func (a Access) Open(ctx context.Context, ledger client.ObjectKey) (*Cluster, error) {
	c := &Cluster{Access: a, Target: roll.TargetOfLedger(ledger.Name)}
	if c.Owner = Metadata(c.Kind); !c.HasWorkers() {
		c.Kafka = &strimzi.Kafka{}
		c.Owner = c.Kafka
	}
	key := client.ObjectKey{Namespace: ledger.Namespace, Name: c.Name}
	err := a.Live.Get(ctx, key, c.Owner)
	if apierrors.IsNotFound(err) || meta.IsNoMatchError(err) {
		return nil, fmt.Errorf("%w %s: %s", ErrNoCluster, c.Kind, key)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s %s: %w", c.Kind, key, err)
	}
	return c, nil
}

func (c *Cluster) pod(name string) *corev1.Pod {
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: c.Owner.GetNamespace(), Name: name}}
}

// Fence implements executor.World.
func (c *Cluster) Fence(ctx context.Context, name string, uid types.UID, token string) (bool, error) {
	pod := c.pod(name)
	if err := c.Live.Get(ctx, client.ObjectKeyFromObject(pod), pod); err != nil || pod.UID != uid {
		return false, client.IgnoreNotFound(err)
	}
	patch := client.MergeFromWithOptions(pod.DeepCopy(), client.MergeFromWithOptimisticLock{})
	metav1.SetMetaDataAnnotation(&pod.ObjectMeta, annotationFence, token)
	if err := c.Client.Patch(ctx, pod, patch); err != nil {
		return false, conflict(err)
	}
	return pod.DeletionTimestamp == nil, nil
}

// Delete implements executor.World. Background propagation lets what the pod owns outlive its containers.
func (c *Cluster) Delete(ctx context.Context, pod plan.Pod, deadline time.Time) error {
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	options := []client.DeleteOption{
		client.Preconditions{UID: &pod.UID, ResourceVersion: &pod.ResourceVersion},
		client.PropagationPolicy(metav1.DeletePropagationBackground),
	}
	if pod.Grace > plan.DefaultGrace {
		options = append(options, client.GracePeriodSeconds(pod.Grace/time.Second))
	}
	return conflict(c.Client.Delete(ctx, c.pod(pod.Name), options...))
}

// HandBack implements executor.World, by electing preferred leaders.
func (c *Cluster) HandBack(ctx context.Context, pods []plan.Pod) {
	var partitions []kafka.Partition
	for _, p := range pods {
		partitions = append(partitions, c.Look.ToElect(p.ID)...)
	}
	ctx, cancel := context.WithTimeout(ctx, electTimeout)
	defer cancel()
	if err := c.elect(ctx, partitions); err != nil {
		log.FromContext(ctx).Info("Preferred leaders are left to Kafka's own rebalance", "error", err.Error())
	}
}

func (c *Cluster) elect(ctx context.Context, partitions []kafka.Partition) error {
	dialer, err := c.dialer(ctx)
	if err != nil {
		return err
	}
	conn, err := dialer.Dial(ctx, c.reader, names.ReplicationPort)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.ElectPreferred(ctx, partitions)
}

func (c *Cluster) dialer(ctx context.Context) (*kafka.Dialer, error) {
	var secret corev1.Secret
	if err := c.Live.Get(ctx, client.ObjectKey{Namespace: c.Kafka.Namespace, Name: names.OperatorCerts(c.Kafka.Name)}, &secret); err != nil {
		return nil, err
	}
	dialer, err := kafka.NewDialer(c.Kafka.Namespace, c.Kafka.Name, secret.Data)
	if err != nil {
		return nil, err
	}
	dialer.Connect, dialer.Kept = c.Connect, c.Kept
	return dialer, nil
}

func conflict(err error) error {
	if apierrors.IsConflict(err) || apierrors.IsNotFound(err) || apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("%w: %w", executor.ErrConflict, err)
	}
	return err
}
