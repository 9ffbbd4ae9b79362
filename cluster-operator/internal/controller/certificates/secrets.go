package certificates

import (
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func (p *pass) readListeners(ctx context.Context) error {
	for _, l := range p.kafka.Spec.Kafka.Listeners {
		from := l.Configuration.BrokerCertChainAndKey
		if !l.TLS || from == nil {
			continue
		}
		secret, err := p.Named.Secret(ctx, client.ObjectKeyFromObject(p.kafka), from.SecretName)
		if client.IgnoreNotFound(err) != nil {
			return fmt.Errorf("reading the certificate of the listener %s: %w", l.Name, err)
		}
		p.state.Listeners = append(p.state.Listeners, pki.Listener{
			Name: l.Name, Source: fmt.Sprintf("Secret %s (keys %s and %s)", from.SecretName, from.Certificate, from.Key),
			Chain: secret.Data[from.Certificate], Key: secret.Data[from.Key],
		})
	}
	return nil
}

// read fills the state: the Secrets first, and then the pods, as pki.Node requires.
func (p *pass) read(ctx context.Context, reader client.Reader) error {
	p.state.Nodes = make([]pki.Node, len(p.nodes))
	for i, n := range p.nodes {
		p.state.Nodes[i] = pki.Node{Name: n.Name, Broker: n.Broker, Hosts: n.SANs}
	}
	p.secrets, p.state.Secrets = map[string]*corev1.Secret{}, map[string]pki.Secret{}
	for _, name := range p.state.SecretNames() {
		secret, err := p.readSecret(ctx, reader, name)
		if err != nil {
			return err
		}
		p.secrets[name], p.state.Secrets[name] = secret, pki.Secret{Data: secret.Data, Annotations: secret.Annotations}
	}

	var pods corev1.PodList
	if err := reader.List(ctx, &pods, client.InNamespace(p.kafka.Namespace), client.MatchingLabels{names.LabelCluster: p.kafka.Name}); err != nil {
		return fmt.Errorf("listing the pods: %w", err)
	}
	p.pods = map[string]*corev1.Pod{}
	for i := range pods.Items {
		p.pods[pods.Items[i].Name] = &pods.Items[i]
	}
	for i, n := range p.nodes {
		if pod := p.pods[n.Name]; pod != nil {
			node := &p.state.Nodes[i]
			node.PodUID, node.Ready, node.Current = string(pod.UID), revision.Ready(pod), revision.Of(pod) == n.Revision
		}
	}
	return nil
}

// readSecret first applies the metadata of a Secret that is Ballast's, which creates it empty. Its data is not applied
// but patched, since a step must also remove, in the same write, an annotation that the user set.
func (p *pass) readSecret(ctx context.Context, reader client.Reader, name string) (*corev1.Secret, error) {
	policy := p.state.PolicyOf(name)
	if policy.Supplied {
		secret, err := p.Named.Secret(ctx, client.ObjectKeyFromObject(p.kafka), name)
		if client.IgnoreNotFound(err) != nil {
			return nil, fmt.Errorf("reading Secret %s: %w", name, err)
		}
		return secret, nil
	}
	var extra strimzi.Metadata
	if template := p.kafka.Spec.Kafka.Template.ClusterCACert; template != nil && name == p.state.ClusterCACertSecret() {
		extra = template.Metadata
	}
	secret := &corev1.Secret{ObjectMeta: render.Meta(p.kafka, name, extra)}
	if policy.Unowned {
		secret.OwnerReferences = nil
	}
	if err := p.Apply.Object(ctx, secret); err != nil || reader == p.Apply.Client {
		return secret, err
	}
	live := &corev1.Secret{}
	if err := reader.Get(ctx, client.ObjectKeyFromObject(secret), live); err != nil {
		return nil, fmt.Errorf("reading Secret %s: %w", name, err)
	}
	return live, nil
}

func (p *pass) write(ctx context.Context, write pki.Write) error {
	before := p.secrets[write.Name]
	after := before.DeepCopy()
	after.Data, after.Annotations = write.Secret.Data, write.Secret.Annotations
	if err := p.Apply.Client.Patch(ctx, after, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
		return fmt.Errorf("writing Secret %s: %w", write.Name, err)
	}
	if event := write.Event; event != nil {
		p.Events.Eventf(p.kafka, after, corev1.EventTypeNormal, event.Reason, "Certificates", "%s", event.Message)
	}
	return nil
}
