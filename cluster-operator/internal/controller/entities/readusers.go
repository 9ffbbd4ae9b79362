package entities

import (
	"context"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/accepted"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/window"
)

// userCluster is what is read once for all pages of users.
type userCluster struct {
	connection
	// inKafka is nil if Kafka has not answered, and the CA is then not read.
	inKafka      *users.Snapshot
	clientsCA    *pki.ClientsCA
	clientsCAErr error
	// kafkas and pools are all those of the users' namespace, where they too make Secrets.
	kafkas strimzi.KafkaList
	pools  strimzi.KafkaNodePoolList
	// listeners are those that run, and are read only if a user asks how to connect.
	listeners []strimzi.Listener
	// holders has the KafkaUser that speaks for each name in Kafka.
	holders map[string]string
	// team is nil for the owner's users, and teamsUsers, with the namespace of each bare name, is only for those.
	team       *observedTeam
	teamsUsers map[string]string
}

// observedUsers is all that the decisions for one page of users rest on.
type observedUsers struct {
	userCluster
	// resources have the cluster's label, or had it and still have an account there.
	resources []*strimzi.KafkaUser
	// secrets are the users' own and earlier ones, and passwords those that specs name, both by name. They are read only
	// if Kafka has answered.
	secrets, passwords map[string]observedSecret
}

// observedSecret is one read. A user's own Secret that does not exist is an empty one, with no error.
type observedSecret struct {
	*corev1.Secret
	err    error
	cached bool
}

func (r reader) userResources(ctx context.Context, key types.NamespacedName) ([]*strimzi.KafkaUser, error) {
	var list strimzi.KafkaUserList
	err := r.cache.List(ctx, &list, client.InNamespace(key.Namespace), client.UnsafeDisableDeepCopy)
	return picked(list.Items, func(user *strimzi.KafkaUser) bool {
		return clusterOf(user) == key.Name || len(recordsOf(user).in(key.Name)) > 0
	}), err
}

func (r reader) users(ctx context.Context, key types.NamespacedName, resources []*strimzi.KafkaUser) (userCluster, [][]*strimzi.KafkaUser, error) {
	var pages [][]*strimzi.KafkaUser
	for page := range slices.Chunk(resources, r.pageSize) {
		pages = append(pages, slices.Clone(page))
	}
	cluster, err := r.userCluster(ctx, key, resources)
	return cluster, pages, err
}

func (r reader) userCluster(ctx context.Context, key types.NamespacedName, resources []*strimzi.KafkaUser) (c userCluster, err error) {
	c.target, err = r.target(ctx, userSection, key, slices.ContainsFunc(resources, deleted))
	if err != nil || c.kafka == nil {
		return c, err
	}
	if c.holders = c.target.holders(resources); c.ofTeam {
		c.team, err = r.team(ctx, r.cache, c.kafka, key.Namespace)
	} else {
		c.teamsUsers, err = r.teamsUsers(ctx, c.kafka, "")
	}
	// A namespace that has nothing in Kafka, and can get nothing, causes no call to it.
	if err != nil || c.ofTeam && len(c.team.roster) == 0 && (len(resources) == 0 || c.team.permit.Revoked()) {
		return c, err
	}
	if slices.ContainsFunc(resources, wantsClientData) {
		if c.listeners, err = r.listeners(ctx, c.kafka); err != nil {
			return c, err
		}
	}
	for _, list := range []client.ObjectList{&c.kafkas, &c.pools} {
		if err := r.cache.List(ctx, list, client.InNamespace(key.Namespace), client.UnsafeDisableDeepCopy); err != nil && len(resources) > 0 {
			return c, err
		}
	}
	if c.session, c.unreachable = r.open(ctx, c.kafka); c.unreachable == nil {
		c.inKafka, c.unreachable = users.Read(ctx, c.session, c.kafka.Spec.Kafka.Authorization)
	}
	if c.answers() && slices.ContainsFunc(resources, func(u *strimzi.KafkaUser) bool { return u.Spec.Authentication.Type == strimzi.AuthenticationTLS }) {
		c.clientsCA, c.clientsCAErr = r.clientsCA(ctx, c.kafka)
	}
	return c, nil
}

// listeners are those of the last accepted spec, as the addresses in the status are.
func (r reader) listeners(ctx context.Context, k *strimzi.Kafka) ([]strimzi.Listener, error) {
	identity, err := storedAbout(ctx, r.cache, k, observed.IdentityName(k.Name))
	if last := accepted.Last(&observed.Cluster{Kafka: k, ConfigMaps: map[string]*corev1.ConfigMap{identity.Name: identity}}); last != nil {
		return last.Kafka.Kafka.Listeners, nil
	}
	return k.Spec.Kafka.Listeners, err
}

func (r reader) userPage(ctx context.Context, key types.NamespacedName, c userCluster, resources []*strimzi.KafkaUser, unreachable error) observedUsers {
	seen := observedUsers{userCluster: c, resources: resources}
	if seen.unreachable = unreachable; !seen.answers() {
		seen.inKafka = nil
		return seen
	}
	seen.secrets, seen.passwords = r.userSecrets(ctx, key, c.kafka, resources)
	return seen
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
	if err := r.cache.List(ctx, &cached, client.InNamespace(kafka.Namespace), client.MatchingLabels{names.LabelCluster: kafka.Name}, client.UnsafeDisableDeepCopy); err != nil {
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
