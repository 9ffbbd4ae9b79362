package plugin

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugin/backup"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func (s *session) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup [CLUSTER]",
		Short: "Print all that a restore needs besides the volumes: resources, CAs and users' Secrets",
		Long: `Print all that a restore needs besides the volumes: the Kafka, its pools, topics and users, its CAs, the users'
Secrets, and the Secrets and ConfigMaps that those name. The output holds private keys and passwords.

To restore, first make the PVCs that its first lines list, over copies of the volumes. Then apply it.`,
		Example:           "  kubectl ballast backup my-cluster > my-cluster.yaml",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: s.completeNames(kafkaKind),
		RunE:              s.bounded(s.backup),
	}
}

func (s *session) backup(ctx context.Context, args []string) error {
	if s.output == "json" {
		return exitf(exitUsage, "a backup is always YAML")
	}
	cluster, err := s.cluster(ctx, args)
	if err != nil {
		return err
	}
	var found backup.Found
	if found.Kafka, err = s.read(ctx, backup.Ref{Kind: spoken(kafkaKind), Namespace: s.namespace, Name: cluster}); err != nil {
		return err
	}
	secretKind := corev1.SchemeGroupVersion.WithKind("Secret")
	topics, users := backup.WatchedNamespaces(found.Kafka)
	for _, ref := range slices.Compact([]backup.Ref{
		{Kind: secretKind, Namespace: s.namespace}, {Kind: secretKind, Namespace: users}, {Kind: corev1.SchemeGroupVersion.WithKind("ConfigMap"), Namespace: s.namespace},
		{Kind: corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"), Namespace: s.namespace}, {Kind: spoken(poolKind), Namespace: s.namespace},
		{Kind: strimzi.GroupVersion.WithKind("KafkaTopic"), Namespace: topics}, {Kind: strimzi.GroupVersion.WithKind("KafkaUser"), Namespace: users},
	}) {
		objects, err := s.ofCluster(ctx, ref.Kind, ref.Namespace, cluster)
		if err != nil {
			return err
		}
		found.Labelled = append(found.Labelled, objects...)
	}
	for _, ref := range found.Needs() {
		object, err := s.read(ctx, ref)
		switch {
		case err == nil:
			found.Named = append(found.Named, object)
		case client.IgnoreNotFound(err) != nil || ref.Required:
			return err
		default:
			fmt.Fprintf(s.stderr, "Warning: the %s %s is named, and does not exist.\n", ref.Kind.Kind, printable(ref.Name))
		}
	}
	text, err := found.Text()
	if err == nil {
		_, err = s.stdout.Write(text)
	}
	return err
}

func (s *session) read(ctx context.Context, ref backup.Ref) (object unstructured.Unstructured, _ error) {
	object.SetGroupVersionKind(ref.Kind)
	if err := s.kube.Get(ctx, client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, &object); err != nil {
		return object, fmt.Errorf("reading the %s %s: %w", ref.Kind.Kind, ref.Name, err)
	}
	return object, nil
}

func (s *session) ofCluster(ctx context.Context, kind schema.GroupVersionKind, namespace, cluster string) ([]unstructured.Unstructured, error) {
	var list unstructured.UnstructuredList
	list.SetGroupVersionKind(kind)
	if err := s.kube.List(ctx, &list, client.InNamespace(namespace), client.MatchingLabels{names.LabelCluster: cluster}); err != nil {
		return nil, fmt.Errorf("listing each %s in %s: %w", kind.Kind, namespace, err)
	}
	return list.Items, nil
}
