package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/services/names"
)

func applyAll[T client.Object](ctx context.Context, p *pass, objects ...T) error {
	for _, object := range objects {
		if err := p.apply.Object(ctx, object); err != nil {
			return err
		}
	}
	return nil
}

// deleteOwn deletes the very object that was read, if it is the Kafka's and is not on its way out.
func (p *pass) deleteOwn(ctx context.Context, object client.Object) error {
	if !metav1.IsControlledBy(object, p.kafka) || object.GetDeletionTimestamp() != nil {
		return nil
	}
	return client.IgnoreNotFound(p.client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}))
}

// deleteNamed is deleteOwn, of what the API server has under a name now.
func (p *pass) deleteNamed(ctx context.Context, name string, object client.Object) error {
	if err := p.live.Get(ctx, p.key(name), object); err != nil {
		return client.IgnoreNotFound(err)
	}
	return p.deleteOwn(ctx, object)
}

// pruneAll deletes the Kafka's objects of one kind, but for those to keep.
func pruneAll[T client.Object](ctx context.Context, p *pass, from client.Reader, list client.ObjectList, keep []T) error {
	if err := p.list(ctx, from, list); err != nil {
		return err
	}
	return meta.EachListItem(list, func(item runtime.Object) error {
		object, _ := item.(client.Object)
		if slices.ContainsFunc(keep, func(kept T) bool { return kept.GetName() == object.GetName() }) {
			return nil
		}
		if err := p.deleteOwn(ctx, object); err != nil {
			return fmt.Errorf("deleting %s: %w", object.GetName(), err)
		}
		return nil
	})
}

func (p *pass) applyNetwork(ctx context.Context) error {
	services := p.cluster.Services()
	// A listener that has been renamed needs the node ports of its old Services.
	if err := pruneAll(ctx, p, p.client, &corev1.ServiceList{}, services); err != nil {
		return err
	}
	if err := applyAll(ctx, p, services...); err != nil {
		return err
	}
	for _, service := range services {
		p.services[service.Name] = service
	}
	if p.cluster.Ensemble() != nil {
		if err := applyAll[client.Object](ctx, p, p.cluster.ZooKeeperPolicy(), p.cluster.ZooKeeperAccount()); err != nil {
			return err
		}
	}
	return errors.Join(
		applyAll(ctx, p, p.cluster.Ingresses()...),
		applyAll[client.Object](ctx, p, p.cluster.NetworkPolicy(), p.cluster.ServiceAccount()),
	)
}

func (p *pass) prune(ctx context.Context) error {
	for i := range p.sets {
		set := &p.sets[i]
		// Only a pool that has no nodes leaves the layout.
		if len(set.Spec.Pods) == 0 && !slices.ContainsFunc(p.built, func(pool layout.Pool) bool { return pool.Name == set.Labels[names.LabelPool] }) {
			if err := p.client.Delete(ctx, set, client.Preconditions{ResourceVersion: &set.ResourceVersion}); client.IgnoreNotFound(err) != nil {
				return err
			}
		}
	}
	return pruneAll(ctx, p, p.client, &networkingv1.IngressList{}, p.cluster.Ingresses())
}

// keepBudgets deletes before it creates, because Kubernetes refuses to evict a pod that two budgets cover.
func (p *pass) keepBudgets(ctx context.Context) error {
	if p.kafka.Spec.Unread.Error != "" {
		return nil
	}
	budgets := p.cluster.Budgets(p.ledger.UnderWay())
	if err := pruneAll(ctx, p, p.live, &policyv1.PodDisruptionBudgetList{}, budgets); err != nil {
		return err
	}
	return applyAll(ctx, p, budgets...)
}

// keepClaims creates and grows claims. One that cannot be changed holds up nothing else.
func (p *pass) keepClaims(ctx context.Context) error {
	for _, n := range p.cluster.Nodes() {
		for _, claim := range p.cluster.Claims(n) {
			live := p.claims[claim.Name]
			if live == nil {
				if err := p.apply.Object(ctx, claim); err != nil {
					return err
				}
			} else if live.DeletionTimestamp == nil && !p.paused {
				p.updateClaim(ctx, claim, live)
			}
		}
	}
	return nil
}

func (p *pass) updateClaim(ctx context.Context, claim, live *corev1.PersistentVolumeClaim) {
	size, have := claim.Spec.Resources.Requests.Storage(), live.Spec.Resources.Requests.Storage()
	if class := claim.Spec.StorageClassName; class != nil && !ptr.Equal(class, live.Spec.StorageClassName) {
		p.warn(layout.ReasonStorage, fmt.Sprintf("the claim %s keeps its class, since %q applies only to new claims", live.Name, *class))
	}
	if size.Cmp(*have) < 0 {
		p.warn(layout.ReasonStorage, fmt.Sprintf("the claim %s stays at %s, since a volume cannot shrink to %s", live.Name, have, size))
	}
	// Kubernetes lets only a bound claim grow, and none change its class or selector.
	if size.Cmp(*have) <= 0 || live.Status.Phase != corev1.ClaimBound {
		claim.Spec.Resources.Requests[corev1.ResourceStorage] = *have
	}
	claim.Spec.StorageClassName, claim.Spec.Selector = live.Spec.StorageClassName, live.Spec.Selector
	if err := p.apply.Object(ctx, claim); err != nil {
		p.warn("PvcResizingWarning", err.Error())
	}
}
