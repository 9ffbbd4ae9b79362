package pods

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// create reads everything from the API server, since a cache may see the pod go before it sees why.
func (c *Controller) create(ctx context.Context, cached *podset.StrimziPodSet, key types.NamespacedName) error {
	set := &podset.StrimziPodSet{}
	if err := c.live.Get(ctx, client.ObjectKeyFromObject(cached), set); err != nil || set.DeletionTimestamp != nil {
		return client.IgnoreNotFound(err)
	}
	i := slices.IndexFunc(set.Spec.Pods, func(pod corev1.Pod) bool { return pod.Name == key.Name })
	if i < 0 {
		return nil
	}
	ledger, err := readLedger(ctx, c.live, set)
	if err != nil {
		return err
	}
	if restart := revision.UnderWay(ledger, key.Name); restart != nil && restart.Action == roll.ActionWipe {
		if done, err := c.wipe(ctx, key.Namespace, restart.Claims); err != nil || !done {
			return err
		}
	}
	store := &corev1.ConfigMap{}
	if err := c.live.Get(ctx, key, store); client.IgnoreNotFound(err) != nil {
		return err
	}
	wanted := &set.Spec.Pods[i]
	pod := wanted.DeepCopy()
	if good := revision.Load(store, revision.LastGood(store)); good != nil && !ledger.Updates(key.Name) {
		pod = good.Definition(wanted)
	}
	pod.Namespace = key.Namespace
	own(pod, set, wanted)
	if err := c.client.Create(ctx, pod); err != nil {
		if apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
			return nil
		}
		return client.IgnoreAlreadyExists(fmt.Errorf("creating the pod %s: %w", key.Name, err))
	}
	ctrl.LoggerFrom(ctx).Info("Created a pod", "pod", pod.Name, "revision", revision.Of(pod))
	return nil
}

// wipe deletes the claims that the roller named, and reports whether new ones have taken their places.
func (c *Controller) wipe(ctx context.Context, namespace string, claims []roll.Claim) (done bool, err error) {
	done = true
	for _, old := range claims {
		claim := &corev1.PersistentVolumeClaim{}
		if err := c.live.Get(ctx, types.NamespacedName{Namespace: namespace, Name: old.Name}, claim); client.IgnoreNotFound(err) != nil {
			return false, err
		}
		done = done && claim.UID != "" && claim.UID != old.UID
		if claim.UID == old.UID && claim.DeletionTimestamp == nil {
			ctrl.LoggerFrom(ctx).Info("Deleting a claim for a wipe", "claim", claim.Name)
			if err := c.client.Delete(ctx, claim, client.Preconditions(metav1.Preconditions{UID: &old.UID})); client.IgnoreNotFound(err) != nil {
				return false, fmt.Errorf("deleting the claim %s: %w", claim.Name, err)
			}
		}
	}
	return done, nil
}
