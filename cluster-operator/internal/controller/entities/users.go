package entities

import (
	"context"
	"errors"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const userFinalizer = "ballast.io/user"

type userController struct {
	common
	named *named.Objects
}

// account is one KafkaUser in a reconcile.
type account struct {
	user   *strimzi.KafkaUser
	status strimzi.UserStatus
	// wishes has the user's own first, unless it is being deleted, and then the removal of any earlier name.
	wishes []*users.Wish
	// secret is nil if the user has none.
	secret *corev1.Secret

	reason, message            string
	paused, release, undecided bool
}

func (a *account) fail(reason string, err error) {
	if a.reason == "" && err != nil {
		a.reason, a.message = reason, err.Error()
	}
}

func (a *account) deleted() bool { return a.user.DeletionTimestamp != nil }

func (a *account) active() bool { return a.reason == "" && !a.paused && len(a.wishes) > 0 }

func newAccount(user *strimzi.KafkaUser, t target) *account {
	a := &account{user: user, status: *user.Status.DeepCopy()}
	a.paused = !a.deleted() && strings.EqualFold(strings.TrimSpace(user.Annotations[names.AnnotationPauseReconciliation]), "true")
	if t.kafka == nil {
		a.reason, a.message, a.release = reasonNoCluster, t.absent, t.orphans() || t.closing
		return a
	}
	name := users.Name(user)
	if !a.deleted() {
		wish, err := users.NewWish(user)
		if a.fail(reasonInvalid, err); err != nil {
			return a
		}
		a.wishes = append(a.wishes, wish)
	} else if slices.Contains(user.Finalizers, userFinalizer) {
		a.wishes = append(a.wishes, &users.Wish{Name: name})
	}
	if earlier := user.Status.Username; earlier != "" && earlier != name {
		a.wishes = append(a.wishes, &users.Wish{Name: earlier})
	}
	return a
}

// ofSecret wakes the users for a change of one of their own Secrets, or of their cluster's.
func (r *userController) ofSecret(ctx context.Context, secret client.Object) []ctrl.Request {
	requests := ofResource(ctx, secret)
	var kafka strimzi.Kafka
	if r.client.Get(ctx, requests[0].NamespacedName, &kafka) == nil {
		requests = append(requests, r.ofKafka(ctx, &kafka)...)
	}
	return requests
}

func (r *userController) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	var list strimzi.KafkaUserList
	if err := r.client.List(ctx, &list, client.InNamespace(request.Namespace)); err != nil {
		return ctrl.Result{}, err
	}
	list.Items = slices.DeleteFunc(list.Items, func(u strimzi.KafkaUser) bool { return u.Labels[names.LabelCluster] != request.Name })
	if len(list.Items) == 0 {
		r.named.Sweep(request.NamespacedName, true)
		return ctrl.Result{}, nil
	}
	t, err := r.find(ctx, request.NamespacedName, slices.ContainsFunc(list.Items, func(u strimzi.KafkaUser) bool { return u.DeletionTimestamp != nil }))
	if err != nil {
		return ctrl.Result{}, err
	}
	var accounts []*account
	for i := range list.Items {
		accounts = append(accounts, newAccount(&list.Items[i], t))
	}
	held := each(accounts, func(a *account) error {
		if !a.active() {
			return nil
		}
		err := r.finalize(ctx, a.user, userFinalizer, true)
		a.fail(reasonKafka, err)
		a.undecided = err != nil
		return err
	})

	after := t.interval
	if active := slices.DeleteFunc(slices.Clone(accounts), func(a *account) bool { return !a.active() }); len(active) > 0 {
		err := r.sync(ctx, request, t.kafka, active)
		for _, a := range active {
			a.undecided = err != nil && a.reason == "" && standing(a.user, a.user.Status.ObservedGeneration, a.user.Status.Conditions)
			a.fail(reasonUnreachable, err)
			a.release = a.deleted() && (a.reason == "" || t.closing)
			if a.reason != "" {
				after = min(after, retryInterval)
			}
		}
	}
	return result(after, errors.Join(held, each(accounts, func(a *account) error { return r.report(ctx, a) })))
}

// sync gives Kafka the passwords before the Secrets get them, so that no Secret holds one that does not work.
func (r *userController) sync(ctx context.Context, request ctrl.Request, kafka *strimzi.Kafka, accounts []*account) error {
	session, err := r.open(ctx, kafka)
	if err != nil {
		return err
	}
	defer session.Close()
	credentials, err := users.Credentials(ctx, session)
	if err != nil {
		return err
	}
	secrets := r.newSecrets(ctx, request.NamespacedName, kafka, credentials)
	var wishes []*users.Wish
	for _, a := range accounts {
		if !a.deleted() {
			a.fail("SecretUnusable", secrets.prepare(ctx, a))
		}
		if a.active() {
			wishes = append(wishes, a.wishes...)
		}
	}
	r.named.Sweep(request.NamespacedName, false)
	if err := users.Sync(ctx, session, wishes, credentials); err != nil {
		return err
	}
	return each(accounts, func(a *account) error {
		if !a.active() {
			return nil
		}
		for _, wish := range a.wishes {
			a.fail(reasonKafka, wish.Err)
		}
		// An earlier name is remembered until it has been removed.
		if len(a.wishes) == 1 || a.wishes[1].Err == nil {
			a.status.Username = a.wishes[0].Name
		}
		if a.active() && !a.deleted() {
			a.fail("SecretUnusable", secrets.write(ctx, a))
		}
		return nil
	})
}

func (r *userController) report(ctx context.Context, a *account) error {
	if a.release {
		if err := r.finalize(ctx, a.user, userFinalizer, false); err != nil || a.deleted() {
			return err
		}
	}
	if a.undecided || a.deleted() && a.reason == "" {
		return nil
	}
	instead := ""
	if a.paused {
		instead = conditionPaused
	}
	next := a.user.DeepCopy()
	next.Status = a.status
	next.Status.ObservedGeneration = a.user.Generation
	next.Status.Conditions = conditions(a.user.Status.Conditions, instead, a.reason, a.message, a.user.Spec.Unread)
	if equality.Semantic.DeepEqual(next.Status, a.user.Status) {
		return nil
	}
	return r.client.Status().Patch(ctx, next, client.MergeFrom(a.user))
}
