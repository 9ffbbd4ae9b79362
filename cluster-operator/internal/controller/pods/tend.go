package pods

import (
	"context"
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// tend returns the pod, if there was one. The cache may say that there is nothing to do, but never what to do: it may see
// a pod go before it sees why, a new pod before the restart that made it, or a pod orphaned before its pod set's end.
func (c *reconciler) tend(ctx context.Context, cached *podset.StrimziPodSet, wanted *corev1.Pod) (*corev1.Pod, error) {
	key := types.NamespacedName{Namespace: cached.Namespace, Name: wanted.Name}
	s, err := look(ctx, c.client, key, func() (*podset.StrimziPodSet, error) { return cached, nil })
	if err != nil || !next(s).any() {
		return s.pod, err
	}
	if s, err = look(ctx, c.live, key, func() (*podset.StrimziPodSet, error) {
		return get[podset.StrimziPodSet](ctx, c.live, client.ObjectKeyFromObject(cached))
	}); err != nil {
		return nil, err
	}
	if _, unplaced := s.unplaced(); unplaced {
		if s.kubeNode, err = get[corev1.Node](ctx, c.live, types.NamespacedName{Name: s.pod.Spec.NodeName}); err != nil {
			return s.pod, fmt.Errorf("reading the node of the pod %s: %w", key.Name, err)
		}
	}
	return s.pod, act(ctx, c.client, s, next(s))
}

// get returns nil for an object that does not exist.
func get[T any, P interface {
	*T
	client.Object
}](ctx context.Context, from client.Reader, key types.NamespacedName) (P, error) {
	object := P(new(T))
	if err := from.Get(ctx, key, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}

// look reads the pod first, so that all the rest is no older.
func look(ctx context.Context, from client.Reader, key types.NamespacedName, readSet func() (*podset.StrimziPodSet, error)) (s seen, err error) {
	if s.pod, err = get[corev1.Pod](ctx, from, key); err != nil {
		return s, err
	}
	set, err := readSet()
	if set == nil || set.DeletionTimestamp != nil || set.Labels[names.LabelManagedBy] == takeover.ManagedBy {
		return s, err
	}
	if i := slices.IndexFunc(set.Spec.Pods, func(pod corev1.Pod) bool { return pod.Name == key.Name }); i >= 0 {
		s.set, s.wanted = set, &set.Spec.Pods[i]
	}
	ledger, err := get[roll.KafkaRoll](ctx, from, types.NamespacedName{Namespace: key.Namespace, Name: roll.TargetOf(set).Ledger()})
	if err != nil {
		return s, err
	} else if ledger != nil {
		s.ledger = ledger.Ledger
	}
	s.wiped = map[string]*corev1.PersistentVolumeClaim{}
	for _, old := range wipedPVCs(&s.ledger, key.Name) {
		if s.wiped[old.Name], err = get[corev1.PersistentVolumeClaim](ctx, from, types.NamespacedName{Namespace: key.Namespace, Name: old.Name}); err != nil {
			return s, err
		}
	}
	s.configMap, err = get[corev1.ConfigMap](ctx, from, key)
	return s, err
}

func act(ctx context.Context, writer client.Writer, s seen, due step) error {
	log, errs := ctrl.LoggerFrom(ctx), []error{due.err}
	failed := func(doing, name string, err error) bool {
		if err = client.IgnoreNotFound(client.IgnoreAlreadyExists(err)); err != nil && !apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
			errs = append(errs, fmt.Errorf("%s %s: %w", doing, name, err))
		}
		return err != nil
	}
	for _, pvc := range due.wipe {
		log.Info("Deleting a PVC for a wipe", "pvc", pvc.Name)
		failed("deleting the PVC", pvc.Name, writer.Delete(ctx, pvc, client.Preconditions{UID: &pvc.UID}))
	}
	if due.create != nil && !failed("creating the pod", due.create.Name, writer.Create(ctx, due.create)) {
		log.Info("Created a pod", "pod", due.create.Name, "revision", revision.Of(due.create))
	}
	if due.ended {
		log.Info("Replacing a pod that has ended", "pod", s.pod.Name, "phase", s.pod.Status.Phase)
		failed("deleting the pod", s.pod.Name, writer.Delete(ctx, s.pod, client.Preconditions{UID: &s.pod.UID}))
	}
	if due.update != nil {
		// The UID in the patch keeps it off a later pod of the same name, which may be on another node.
		base := s.pod.DeepCopy()
		base.UID = ""
		failed("updating the metadata of the pod", s.pod.Name, writer.Patch(ctx, due.update, client.MergeFrom(base)))
	}
	if due.lastGood+due.rack != "" {
		noted := s.configMap.DeepCopy()
		for key, value := range map[string]string{revision.AnnotationLastGood: due.lastGood, names.AnnotationRack: due.rack} {
			if value != "" {
				metav1.SetMetaDataAnnotation(&noted.ObjectMeta, key, value)
			}
		}
		failed("noting the last good revision and the rack of", s.pod.Name, writer.Patch(ctx, noted, client.MergeFrom(s.configMap)))
	}
	return errors.Join(errs...)
}
