package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// Cluster is one Kafka resource, which may not exist yet.
type Cluster struct {
	Kube      *Kube
	Namespace string
	Name      string
}

// Apply applies a manifest in the cluster's namespace, which it makes if need be.
func (c *Cluster) Apply(ctx context.Context, manifest string) error {
	err := Eventually(ctx, func() error {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
			Name: c.Namespace, Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
		}}
		if err := c.Kube.Create(ctx, namespace); !apierrors.IsAlreadyExists(err) {
			return err
		}
		if err := c.Kube.Get(ctx, client.ObjectKeyFromObject(namespace), namespace); err != nil || namespace.DeletionTimestamp == nil {
			return err
		}
		return fmt.Errorf("an earlier namespace %s is being deleted", c.Namespace)
	})
	if err != nil {
		return err
	}
	_, err = Kubectl(ctx, manifest, "apply", "-n", c.Namespace, "-f", "-")
	return err
}

// Delete starts to delete the namespace, and waits until its pods have gone.
func (c *Cluster) Delete(ctx context.Context) error {
	if err := c.Kube.Delete(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: c.Namespace}}); err != nil {
		return client.IgnoreNotFound(err)
	}
	// Brokers whose controllers stop first would use up their whole grace period.
	return Eventually(ctx, func() error {
		err := c.Kube.DeleteAllOf(ctx, &corev1.Pod{}, client.InNamespace(c.Namespace), client.GracePeriodSeconds(1))
		pods, listErr := c.Pods(ctx)
		if len(pods) > 0 {
			return fmt.Errorf("pod %s is still there", pods[0].Name)
		}
		return errors.Join(err, listErr)
	})
}

// Key names an object in the cluster's namespace.
func (c *Cluster) Key(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: c.Namespace, Name: name}
}

// Own selects the objects that the operator made for the cluster.
func (c *Cluster) Own() []client.ListOption {
	own, _ := labels.Parse(fmt.Sprintf("%s=%s,%s notin (%s,%s)", names.LabelCluster, c.Name, names.LabelKind, roll.KindConnect, roll.KindMirrorMaker)) // A name is a valid value.
	return []client.ListOption{client.InNamespace(c.Namespace), client.MatchingLabelsSelector{Selector: own}}
}

// Pods are the cluster's Kafka pods, in the order of their names.
func (c *Cluster) Pods(ctx context.Context) ([]corev1.Pod, error) {
	var pods corev1.PodList
	err := c.Kube.List(ctx, &pods, c.Own()...)
	return slices.DeleteFunc(pods.Items, func(p corev1.Pod) bool { return PoolOf(p) == "" }), err
}

// PoolOf is "" for a pod that is no node. Strimzi gives its ZooKeeper pods no label for that.
func PoolOf(pod corev1.Pod) string {
	if IsMember(pod) {
		return names.ZooKeeper
	}
	return pod.Labels[names.LabelPool]
}

// IsBroker is also true of a pod that has both roles.
func IsBroker(pod corev1.Pod) bool { return pod.Labels[names.LabelBrokerRole] == "true" }

// Kafka is the resource as it is now.
func (c *Cluster) Kafka(ctx context.Context) (*strimzi.Kafka, error) {
	var kafka strimzi.Kafka
	return &kafka, c.Kube.Get(ctx, c.Key(c.Name), &kafka)
}

// Ledger is the roller's record, which is empty before the first request.
func (c *Cluster) Ledger(ctx context.Context) (roll.Ledger, error) {
	var kafkaRoll roll.KafkaRoll
	err := c.Kube.Get(ctx, c.Key(c.Name), &kafkaRoll)
	return kafkaRoll.Ledger, client.IgnoreNotFound(err)
}

// Dialer connects to the cluster's pods as Ballast does.
func (c *Cluster) Dialer(ctx context.Context) (*kafka.Dialer, error) {
	var secret corev1.Secret
	if err := c.Kube.Get(ctx, c.Key(names.OperatorCerts(c.Name)), &secret); err != nil {
		return nil, err
	}
	if secret.Data != nil && secret.Data[names.OperatorTrustKey] == nil { // Strimzi's has none.
		var ca corev1.Secret
		if err := c.Kube.Get(ctx, c.Key(c.Name+"-cluster-ca-cert"), &ca); err != nil {
			return nil, err
		}
		secret.Data[names.OperatorTrustKey] = ca.Data["ca.crt"]
	}
	return kafka.NewDialer(c.Namespace, c.Name, secret.Data)
}

// Evict sends one eviction for a pod, which need not exist.
func (c *Cluster) Evict(ctx context.Context, pod string) error {
	meta := metav1.ObjectMeta{Namespace: c.Namespace, Name: pod}
	return c.Kube.SubResource("eviction").Create(ctx, &corev1.Pod{ObjectMeta: meta}, &policyv1.Eviction{ObjectMeta: meta})
}

// Bootstrap is the address of an internal listener.
func (c *Cluster) Bootstrap(port int) string {
	return fmt.Sprintf("%s-kafka-bootstrap.%s.svc:%d", c.Name, c.Namespace, port)
}

// WaitSettled waits until the spec is in effect, no restart is wanted, and every replica and voter is in sync.
func (c *Cluster) WaitSettled(ctx context.Context) error {
	probe := c.Probe()
	defer probe.Close()
	return Eventually(ctx, func() error {
		for _, check := range []func(context.Context) error{c.podsCurrent, c.nothingQueued, c.ready, c.pdbsOpen, probe.InSync} {
			if err := check(ctx); err != nil {
				return fmt.Errorf("%s/%s is not settled: %w", c.Namespace, c.Name, err)
			}
		}
		return nil
	})
}

func (c *Cluster) ready(ctx context.Context) error {
	kafka, err := c.Kafka(ctx)
	if err != nil {
		return err
	}
	ready := slices.ContainsFunc(kafka.Status.Conditions, func(c strimzi.Condition) bool {
		return c.Type == "Ready" && c.Status == metav1.ConditionTrue
	})
	if !ready || kafka.Status.ObservedGeneration != kafka.Generation {
		return fmt.Errorf("at generation %d of %d its conditions are %+v", kafka.Status.ObservedGeneration, kafka.Generation, kafka.Status.Conditions)
	}
	// The status may have been written for pod sets that were changed since they were last looked at.
	return c.podsCurrent(ctx)
}

func (c *Cluster) podsCurrent(ctx context.Context) error {
	var sets podset.StrimziPodSetList
	pods, err := c.Pods(ctx)
	if err := errors.Join(err, c.Kube.List(ctx, &sets, c.Own()...)); err != nil {
		return err
	}
	for _, set := range sets.Items {
		for _, wanted := range set.Spec.Pods {
			i := slices.IndexFunc(pods, func(p corev1.Pod) bool { return p.Name == wanted.Name })
			switch {
			case i < 0 || !Serving(&pods[i]):
				return fmt.Errorf("pod %s is not ready", wanted.Name)
			case pods[i].Annotations[names.AnnotationRevision] != wanted.Annotations[names.AnnotationRevision]:
				return fmt.Errorf("pod %s is on an old revision", wanted.Name)
			}
		}
	}
	return nil
}

func (c *Cluster) nothingQueued(ctx context.Context) error {
	ledger, err := c.Ledger(ctx)
	if len(ledger.Restarts) > 0 {
		return fmt.Errorf("the roller says: %s", ledger.Summary)
	}
	return err
}

func (c *Cluster) pdbsOpen(ctx context.Context) error {
	var pdbs policyv1.PodDisruptionBudgetList
	err := c.Kube.List(ctx, &pdbs, c.Own()...)
	for _, pdb := range pdbs.Items {
		if pdb.Status.ObservedGeneration != pdb.Generation || pdb.Status.CurrentHealthy < pdb.Status.ExpectedPods {
			return fmt.Errorf("the PodDisruptionBudget %s is not up to date", pdb.Name)
		}
	}
	return err
}

// Serving reports whether a pod is ready and has not been told to stop.
func Serving(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
