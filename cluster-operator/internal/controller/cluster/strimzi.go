package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/pods"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/survey"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// This file has the reads of a take-over.

func (ob observer) lookUpStrimzi(ctx context.Context, o *observed.Cluster, lookups observed.Lookups) (err error) {
	if lookups.Operators {
		var list corev1.PodList
		// The API server's own cache answers this, which spares etcd a pass over every pod.
		err := ob.live.List(ctx, &list, client.MatchingLabels{takeover.LabelKind: takeover.KindOperator}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
		if err != nil {
			return fmt.Errorf("looking for Strimzi's operators: %w", err)
		}
		o.Extra.Operators = takeover.Operators(list.Items)
	}
	if lookups.Inventory {
		if o.Extra.Inventory, err = ob.inventory(ctx, o.Kafka); err != nil {
			return fmt.Errorf("listing Strimzi's objects: %w", err)
		}
	}
	if lookups.Surroundings {
		if o.Extra.Surroundings, err = ob.surroundings(ctx, o); err != nil {
			return fmt.Errorf("reading what the take-over depends on: %w", err)
		}
	}
	return nil
}

func (ob observer) inventory(ctx context.Context, kafka *strimzi.Kafka) (*takeover.Inventory, error) {
	inventory := &takeover.Inventory{}
	for _, list := range []client.ObjectList{
		&podset.StrimziPodSetList{}, &corev1.PodList{}, &corev1.ConfigMapList{}, &corev1.SecretList{}, &corev1.ServiceList{}, &corev1.ServiceAccountList{},
		&corev1.PersistentVolumeClaimList{}, &policyv1.PodDisruptionBudgetList{}, &networkingv1.NetworkPolicyList{}, &networkingv1.IngressList{},
		&appsv1.DeploymentList{}, &rbacv1.RoleList{}, &rbacv1.RoleBindingList{},
	} {
		if err := ob.live.List(ctx, list, client.InNamespace(kafka.Namespace), client.MatchingLabels{names.LabelCluster: kafka.Name, takeover.LabelKind: "Kafka"}); err != nil {
			return nil, err
		}
		if err := meta.EachListItem(list, func(item runtime.Object) error {
			inventory.Objects = append(inventory.Objects, item.(client.Object))
			return nil
		}); err != nil {
			return nil, err
		}
	}
	labelled := takeover.All[*corev1.Secret](inventory)
	for _, suffix := range []string{"-cluster-ca", "-cluster-ca-cert", "-clients-ca", "-clients-ca-cert"} {
		if labelled[kafka.Name+suffix] != nil {
			continue
		}
		secret := &corev1.Secret{}
		if err := ob.live.Get(ctx, client.ObjectKey{Namespace: kafka.Namespace, Name: kafka.Name + suffix}, secret); err == nil {
			inventory.Objects = append(inventory.Objects, secret)
		} else if !apierrors.IsNotFound(err) {
			return nil, err
		}
	}
	return inventory, nil
}

// surroundings needs the inventory.
func (ob observer) surroundings(ctx context.Context, o *observed.Cluster) (*takeover.Surroundings, error) {
	k, s := o.Kafka, &takeover.Surroundings{KubeNodes: map[string]*corev1.Node{}}
	var (
		kafkas   strimzi.KafkaList
		webhooks admissionv1.ValidatingWebhookConfigurationList
		topics   strimzi.KafkaTopicList
		users    strimzi.KafkaUserList
	)
	errs := []error{
		ob.live.Get(ctx, client.ObjectKey{Name: k.Namespace}, &s.Namespace), ob.live.List(ctx, &webhooks),
		ob.cached.List(ctx, &kafkas, client.InNamespace(k.Namespace), client.UnsafeDisableDeepCopy),
	}
	ofCluster := func(list client.ObjectList, scope strimzi.EntityScope) {
		errs = append(errs, ob.cached.List(ctx, list, client.InNamespace(cmp.Or(scope.WatchedNamespace, k.Namespace)),
			client.MatchingLabels{names.LabelCluster: k.Name}, client.UnsafeDisableDeepCopy))
	}
	if operator := k.Spec.EntityOperator; operator != nil && operator.TopicOperator != nil {
		ofCluster(&topics, *operator.TopicOperator)
	}
	if operator := k.Spec.EntityOperator; operator != nil && operator.UserOperator != nil {
		ofCluster(&users, operator.UserOperator.EntityScope)
	}
	for _, pod := range takeover.All[*corev1.Pod](o.Extra.Inventory) {
		if name := pod.Spec.NodeName; name != "" && s.KubeNodes[name] == nil {
			s.KubeNodes[name] = &corev1.Node{}
			errs = append(errs, client.IgnoreNotFound(ob.live.Get(ctx, client.ObjectKey{Name: name}, s.KubeNodes[name])))
		}
	}
	roleErr := ob.live.Get(ctx, client.ObjectKey{Name: takeover.NodesRole}, &rbacv1.ClusterRole{})
	bindingErr := ob.live.Get(ctx, client.ObjectKey{Name: takeover.NodesBinding(k.Namespace, k.Name)}, &rbacv1.ClusterRoleBinding{})
	s.MayReadNodes, s.Webhooks, s.Topics, s.Users = roleErr == nil && bindingErr == nil, webhooks.Items, pointers(topics.Items), pointers(users.Items)
	for i := range kafkas.Items {
		s.Neighbours = append(s.Neighbours, kafkas.Items[i].Name)
	}
	return s, errors.Join(append(errs, client.IgnoreNotFound(roleErr), client.IgnoreNotFound(bindingErr))...)
}

func pointers[T any](items []T) []*T {
	all := make([]*T, len(items))
	for i := range items {
		all[i] = &items[i]
	}
	return all
}

// Visitor reads a cluster as the operator does, with a user's credentials and no operator.
type Visitor struct{ previewer Previewer }

// NewVisitor needs a client without a cache.
func NewVisitor(live client.Reader, watcher metadata.Interface) Visitor {
	return Visitor{Previewer{observer{cached: live, live: live, podErrors: &pods.Errors{}}, watcher}}
}

// Observe makes all the lookups of a take-over.
func (v Visitor) Observe(ctx context.Context, kafka *strimzi.Kafka) (*observed.Cluster, error) {
	o, err := v.previewer.observe(ctx, kafka, nil)
	if err != nil {
		return nil, err
	}
	return v.previewer.observer.lookUp(ctx, o, observed.Lookups{Operators: true, Inventory: true, Surroundings: true})
}

// Survey asks the nodes, through connections of the caller's making.
func (v Visitor) Survey(ctx context.Context, kafka types.NamespacedName, question survey.Question,
	connect func(ctx context.Context, network, address string) (net.Conn, error),
) *survey.Result {
	live := v.previewer.observer.live
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	return answer(ctx, func() (background.Cluster, error) {
		dialer, err := dialerFrom(live, live)(ctx, kafka)
		if err == nil {
			dialer.Connect = connect
		}
		return background.Cluster{Dialer: dialer}, err
	}, survey.Run, &question, nil)
}
