package certificates

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// snapshot is one look at a cluster: the state, and by name the objects that it was made from.
type snapshot struct {
	state   pki.State
	secrets map[string]*corev1.Secret
	pods    map[string]*corev1.Pod
}

func (k *Keeper) readListeners(ctx context.Context, kafka *strimzi.Kafka) (listeners []pki.Listener, _ error) {
	for _, l := range kafka.Spec.Kafka.Listeners {
		from := l.Configuration.BrokerCertChainAndKey
		if !l.TLS || from == nil {
			continue
		}
		secret, err := k.named.Secret(ctx, client.ObjectKeyFromObject(kafka), from.SecretName)
		if client.IgnoreNotFound(err) != nil {
			return nil, fmt.Errorf("reading the certificate of the listener %s: %w", l.Name, err)
		}
		listeners = append(listeners, pki.Listener{
			Name: l.Name, Source: fmt.Sprintf("Secret %s (keys %s and %s)", from.SecretName, from.Certificate, from.Key),
			Chain: secret.Data[from.Certificate], Key: secret.Data[from.Key],
		})
	}
	return listeners, nil
}

// read completes the state: the Secrets first, and then the pods, as pki.Node requires.
func (k *Keeper) read(ctx context.Context, reader client.Reader, kafka *strimzi.Kafka, nodes []Node, state pki.State) (*snapshot, error) {
	s := &snapshot{state: state, secrets: map[string]*corev1.Secret{}, pods: map[string]*corev1.Pod{}}
	s.state.Nodes, s.state.Secrets = make([]pki.Node, len(nodes)), map[string]pki.Secret{}
	for i, n := range nodes {
		s.state.Nodes[i] = pki.Node{Name: n.Name, Broker: n.Broker, Hosts: n.SANs, Inherited: n.Inherited}
	}
	for _, name := range s.state.SecretNames() {
		secret, err := k.readSecret(ctx, reader, kafka, &s.state, name)
		if err != nil {
			return nil, err
		}
		s.secrets[name], s.state.Secrets[name] = secret, pki.Secret{Data: secret.Data, Annotations: secret.Annotations}
	}
	var pods corev1.PodList
	if err := reader.List(ctx, &pods, client.InNamespace(kafka.Namespace), client.MatchingLabels{names.LabelCluster: kafka.Name}); err != nil {
		return nil, fmt.Errorf("listing the pods: %w", err)
	}
	for i := range pods.Items {
		s.pods[pods.Items[i].Name] = &pods.Items[i]
	}
	for i, n := range nodes {
		if pod := s.pods[n.Name]; pod != nil {
			node := &s.state.Nodes[i]
			node.PodUID, node.Ready, node.Current = string(pod.UID), revision.Ready(pod), revision.Of(pod) == n.Revision
			node.Created, node.Replaced = pod.CreationTimestamp.Time, n.Inherited && !revision.IsInherited(revision.Of(pod))
		}
	}
	return s, nil
}

// readSecret first applies the metadata of a Secret that is Ballast's, which creates it empty. Its data is not applied
// but patched, since a step must also remove, in the same write, an annotation that the user set.
func (k *Keeper) readSecret(ctx context.Context, reader client.Reader, kafka *strimzi.Kafka, state *pki.State, name string) (*corev1.Secret, error) {
	policy := state.PolicyOf(name)
	if policy.Supplied {
		secret, err := k.named.Secret(ctx, client.ObjectKeyFromObject(kafka), name)
		if client.IgnoreNotFound(err) != nil {
			return nil, fmt.Errorf("reading Secret %s: %w", name, err)
		}
		return secret, nil
	}
	var extra strimzi.Metadata
	if template := kafka.Spec.Kafka.Template.ClusterCACert; template != nil && name == state.ClusterCACertSecret() {
		extra = template.Metadata
	}
	secret := &corev1.Secret{ObjectMeta: render.Meta(kafka, name, extra)}
	if policy.Unowned {
		secret.OwnerReferences = nil
	}
	// Since its release 0.46, Strimzi deletes each Secret of the component kafka that is no node's.
	if k.BesideStrimzi && !slices.ContainsFunc(state.Nodes, func(n pki.Node) bool { return n.Name == name }) {
		secret.Labels[names.LabelComponent] = "certificate-authority"
	}
	if err := k.apply.Object(ctx, secret); err != nil || reader == k.apply.Client {
		return secret, err
	}
	live := &corev1.Secret{}
	if err := reader.Get(ctx, client.ObjectKeyFromObject(secret), live); err != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", name, err)
	}
	return live, nil
}

func (k *Keeper) writeAll(ctx context.Context, kafka *strimzi.Kafka, read *snapshot, writes []pki.Write) error {
	for _, write := range writes {
		before := read.secrets[write.Name]
		after := before.DeepCopy()
		after.Data, after.Annotations = write.Secret.Data, write.Secret.Annotations
		if err := k.apply.Client.Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
			return fmt.Errorf("writing Secret %s: %w", write.Name, err)
		}
		if event := write.Event; event != nil {
			k.events.Eventf(kafka, after, corev1.EventTypeNormal, event.Reason, "Certificates", "%s", event.Message)
		}
	}
	return nil
}
