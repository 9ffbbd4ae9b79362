package entities

import (
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/window"
)

// observedUsers is all that the decisions for one request's users rest on.
type observedUsers struct {
	connection
	// resources have the cluster's label, or had it and still have an account there.
	resources []*strimzi.KafkaUser
	// inKafka is nil if Kafka has not answered, and the rest is then not read.
	inKafka *users.Snapshot
	// secrets are the users' own and earlier ones, and passwords those that specs name, both by name.
	secrets, passwords map[string]observedSecret
	clientsCA          *pki.ClientsCA
	clientsCAErr       error
	// kafkas and pools are all those of the users' namespace, where they too make Secrets.
	kafkas strimzi.KafkaList
	pools  strimzi.KafkaNodePoolList
}

// observedSecret is one read. A user's own Secret that does not exist is an empty one, with no error.
type observedSecret struct {
	*corev1.Secret
	err    error
	cached bool
}

func (r reader) users(ctx context.Context, key types.NamespacedName) (seen observedUsers, err error) {
	var list strimzi.KafkaUserList
	if err := r.cache.List(ctx, &list, client.InNamespace(key.Namespace), client.UnsafeDisableDeepCopy); err != nil {
		return seen, err
	}
	for i := range list.Items {
		if user := &list.Items[i]; clusterOf(user) == key.Name || len(recordsOf(user).in(key.Name)) > 0 {
			seen.resources = append(seen.resources, user)
		}
	}
	if len(seen.resources) == 0 {
		r.passwords.Sweep(key, true)
		return seen, nil
	}
	return r.usersOf(ctx, key, seen.resources)
}

func (r reader) usersOf(ctx context.Context, key types.NamespacedName, resources []*strimzi.KafkaUser) (seen observedUsers, err error) {
	seen.resources = resources
	seen.target, err = r.target(ctx, userSection, key, slices.ContainsFunc(seen.resources, deleted))
	if err != nil || seen.kafka == nil {
		return seen, err
	}
	for _, list := range []client.ObjectList{&seen.kafkas, &seen.pools} {
		if err := r.cache.List(ctx, list, client.InNamespace(key.Namespace), client.UnsafeDisableDeepCopy); err != nil {
			return seen, err
		}
	}
	if seen.session, seen.unreachable = r.open(ctx, seen.kafka); seen.unreachable == nil {
		seen.inKafka, seen.unreachable = users.Read(ctx, seen.session)
	}
	if seen.unreachable != nil {
		return seen, nil
	}
	seen.secrets, seen.passwords = r.userSecrets(ctx, key, seen.kafka, seen.resources)
	if slices.ContainsFunc(seen.resources, func(u *strimzi.KafkaUser) bool { return u.Spec.Authentication.Type == strimzi.AuthenticationTLS }) {
		seen.clientsCA, seen.clientsCAErr = r.clientsCA(ctx, seen.kafka)
	}
	return seen, nil
}

func (r reader) userSecrets(ctx context.Context, key types.NamespacedName, k *strimzi.Kafka, resources []*strimzi.KafkaUser) (own, passwords map[string]observedSecret) {
	own, passwords = map[string]observedSecret{}, map[string]observedSecret{}
	for _, user := range resources {
		if deleted(user) || clusterOf(user) != key.Name {
			continue
		}
		for _, name := range []string{secretName(k, user), user.Status.Secret} {
			if name == "" || own[name].Secret != nil {
				continue
			}
			at, secret := client.ObjectKey{Namespace: key.Namespace, Name: name}, &corev1.Secret{}
			if r.cache.Get(ctx, at, secret) == nil {
				own[name] = observedSecret{Secret: secret, cached: true}
			} else { // The cache has only the Secrets that Ballast has made.
				own[name] = r.liveSecret(ctx, at)
			}
		}
		if ref := passwordRef(user); ref != nil && passwords[ref.Name].Secret == nil {
			secret, err := r.passwords.Secret(ctx, key, ref.Name)
			passwords[ref.Name] = observedSecret{Secret: secret, err: err}
		}
	}
	r.passwords.Sweep(key, false)
	return own, passwords
}

func (r reader) liveSecret(ctx context.Context, key client.ObjectKey) observedSecret {
	secret := &corev1.Secret{}
	return observedSecret{Secret: secret, err: client.IgnoreNotFound(r.live.Get(ctx, key, secret))}
}

// withLiveSecrets returns a copy in which these Secrets are as the API server has them.
func (r reader) withLiveSecrets(ctx context.Context, seen observedUsers, keys []client.ObjectKey) observedUsers {
	seen.secrets = maps.Clone(seen.secrets)
	for _, key := range keys {
		seen.secrets[key.Name] = r.liveSecret(ctx, key)
	}
	return seen
}

func (r reader) clientsCA(ctx context.Context, kafka *strimzi.Kafka) (*pki.ClientsCA, error) {
	windows, _ := window.Parse(kafka.Spec.MaintenanceTimeWindows, kafka.Annotations[names.AnnotationTimeZone]) // The Kafka's status reports a bad one.
	state := &pki.State{Now: time.Now(), WindowOpen: windows.Open(time.Now()), Cluster: kafka.Name, Secrets: map[string]pki.Secret{}}
	var cached corev1.SecretList
	if err := r.cache.List(ctx, &cached, client.InNamespace(kafka.Namespace), client.MatchingLabels{names.LabelCluster: kafka.Name}); err != nil {
		return nil, err
	}
	for _, secret := range cached.Items {
		state.Secrets[secret.Name] = pki.Secret{Data: secret.Data, Annotations: secret.Annotations}
	}
	for _, name := range state.ClientsCASecrets() {
		if _, found := state.Secrets[name]; !found { // A supplied CA is not in the cache.
			secret := r.liveSecret(ctx, client.ObjectKey{Namespace: kafka.Namespace, Name: name})
			if secret.err != nil {
				return nil, secret.err
			}
			state.Secrets[name] = pki.Secret{Data: secret.Data}
		}
	}
	return pki.LoadClientsCA(state)
}
