package entities

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/topics"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// What is stored about teams is in ConfigMaps beside the Kafka, where no team can write: one with the last accepted list,
// and one with each team's roster. They lack the cluster's label, since they are not the cluster controller's.
const (
	labelTeamsOf = "ballast.io/teams-of"
	// labelTeam is the namespace whose roster a ConfigMap holds.
	labelTeam = "ballast.io/team"

	listKey, rosterKey = "accepted.yaml", "users.json"
)

func listName(kafka string) string { return kafka + ".teams" }

func rosterName(kafka, namespace string) string { return kafka + ".team." + namespace }

func teamsConfigMap(k *strimzi.Kafka, name string, data map[string]string) *corev1.ConfigMap {
	return &corev1.ConfigMap{Data: data, ObjectMeta: metav1.ObjectMeta{
		Namespace: k.Namespace, Name: name, Labels: map[string]string{labelTeamsOf: k.Name, names.LabelManagedBy: names.ManagedBy},
		OwnerReferences: []metav1.OwnerReference{{APIVersion: strimzi.GroupVersion.String(), Kind: "Kafka", Name: k.Name, UID: k.UID}},
	}}
}

// storedAbout returns an empty ConfigMap if there is none.
func storedAbout(ctx context.Context, from client.Reader, k *strimzi.Kafka, name string) (*corev1.ConfigMap, error) {
	stored := &corev1.ConfigMap{}
	return stored, client.IgnoreNotFound(from.Get(ctx, client.ObjectKey{Namespace: k.Namespace, Name: name}, stored))
}

// lastAccepted is nil if no list is stored.
func lastAccepted(ctx context.Context, from client.Reader, k *strimzi.Kafka) (teams.List, error) {
	stored, err := storedAbout(ctx, from, k, listName(k.Name))
	last, _ := teams.Parse(stored.Data[listKey])
	return last, err
}

// listInForce leaves it to the Kafka's own controller to report a list that is refused.
func listInForce(ctx context.Context, from client.Reader, k *strimzi.Kafka) (teams.List, error) {
	last, err := lastAccepted(ctx, from, k)
	list, _ := teams.InForce(k, last)
	return list, err
}

// serves reports whether the operator watches a namespace. The cache refuses to list one that it does not.
func (r reader) serves(ctx context.Context, namespace string) bool {
	return r.cache.List(ctx, &strimzi.KafkaList{}, client.InNamespace(namespace), client.UnsafeDisableDeepCopy) == nil
}

// rosterMaps are the ConfigMaps of all a Kafka's teams.
func (r reader) rosterMaps(ctx context.Context, k *strimzi.Kafka) ([]corev1.ConfigMap, error) {
	var list corev1.ConfigMapList
	err := r.cache.List(ctx, &list, client.InNamespace(k.Namespace), client.MatchingLabels{labelTeamsOf: k.Name}, client.UnsafeDisableDeepCopy)
	return slices.DeleteFunc(list.Items, func(c corev1.ConfigMap) bool { return c.Labels[labelTeam] == "" }), err
}

// teamsUsers has the namespace of each bare name that a team has, other than the one given.
func (r reader) teamsUsers(ctx context.Context, k *strimzi.Kafka, except string) (map[string]string, error) {
	stored, err := r.rosterMaps(ctx, k)
	whose := map[string]string{}
	for _, c := range stored {
		if namespace := c.Labels[labelTeam]; namespace != except {
			for name := range teams.ParseRoster(c.Data[rosterKey]) {
				whose[teams.Bare(name)] = max(whose[teams.Bare(name)], namespace)
			}
		}
	}
	return whose, err
}

// ownersTopics includes those of a resource that is unmanaged, or whose label may have a typo.
func (r reader) ownersTopics(ctx context.Context, k *strimzi.Kafka) (all []string, _ error) {
	namespace := cmp.Or(topicSection.watched(k), k.Namespace)
	if !r.serves(ctx, namespace) {
		return nil, nil
	}
	var list strimzi.KafkaTopicList
	err := r.cache.List(ctx, &list, client.InNamespace(namespace), client.UnsafeDisableDeepCopy)
	for i := range list.Items {
		if topic := &list.Items[i]; clusterOf(topic) == k.Name || slices.Contains(topics.EarlierClusters(topic), k.Name) {
			all = append(all, topics.Named(topic)...)
		}
	}
	return all, err
}

// observedTeam is what the decisions for one team's users rest on.
type observedTeam struct {
	namespace string
	permit    teams.Permit
	roster    teams.Roster
	// owners are the names that Ballast manages for the owner's KafkaUsers.
	owners map[string]bool
	// unwatched says that the namespace may have KafkaUsers that the operator cannot see.
	unwatched bool
	// unfinished says why Kafka may still have what the team has lost.
	unfinished error
}

// team reads the list from the reader that it is given, and the roster never from the cache: a name that a stale copy
// lacks would be lost with the next write.
func (r reader) team(ctx context.Context, lists client.Reader, k *strimzi.Kafka, namespace string) (*observedTeam, error) {
	t := &observedTeam{namespace: namespace, owners: map[string]bool{}, unwatched: !r.serves(ctx, namespace)}
	list, err := listInForce(ctx, lists, k)
	if err != nil {
		return nil, err
	}
	stored, err := storedAbout(ctx, r.live, k, rosterName(k.Name, namespace))
	if err != nil {
		return nil, err
	}
	t.roster = teams.ParseRoster(stored.Data[rosterKey])
	topicNames, err := r.ownersTopics(ctx, k)
	if err != nil {
		return nil, err
	}
	whose, err := r.teamsUsers(ctx, k, namespace)
	if err != nil {
		return nil, err
	}
	home := client.ObjectKey{Namespace: userSection.watched(k), Name: k.Name}
	owners, err := r.userResources(ctx, home)
	if err != nil && r.serves(ctx, home.Namespace) {
		return nil, err
	}
	maps.Copy(whose, t.noteOwners(home, owners))
	t.permit = list.Permit(k, namespace, teams.NewTaken(topicNames, whose))
	return t, nil
}

// noteOwners returns the bare names that the owner has, and those that it asks for unless the team had them first.
func (t *observedTeam) noteOwners(home client.ObjectKey, owners []*strimzi.KafkaUser) map[string]string {
	whose := map[string]string{}
	for _, user := range owners {
		for _, r := range recordsOf(user).in(home.Name) {
			t.owners[r.Username], whose[teams.Bare(r.Username)] = true, home.Namespace
		}
		if name := teams.Bare(users.Name(user)); clusterOf(user) == home.Name && !t.roster.Has(name) && !t.roster.Has("CN="+name) {
			whose[name] = home.Namespace
		}
	}
	return whose
}

// teamsTopics are the resources in all other namespaces that name a Kafka.
func (r reader) teamsTopics(ctx context.Context, k *strimzi.Kafka) ([]*strimzi.KafkaTopic, error) {
	var list strimzi.KafkaTopicList
	err := r.cache.List(ctx, &list, client.MatchingLabels{names.LabelCluster: k.Name}, client.UnsafeDisableDeepCopy)
	reference := teams.Reference(k)
	return picked(list.Items, func(topic *strimzi.KafkaTopic) bool { return clusterOf(topic) == reference }), err
}

func isTeams(object client.Object) bool { return strings.Contains(clusterOf(object), "/") }

// topicTeam is what the decisions for one team's topics rest on.
type topicTeam struct {
	permit           teams.Permit
	namespaceDeleted bool
}

// topicTeams has, by namespace, the teams of these resources.
func (r reader) topicTeams(ctx context.Context, lists client.Reader, k *strimzi.Kafka, resources []*strimzi.KafkaTopic) (map[string]topicTeam, error) {
	deleting := map[string]bool{}
	for _, topic := range resources {
		if isTeams(topic) {
			deleting[topic.Namespace] = deleting[topic.Namespace] || deleted(topic)
		}
	}
	if len(deleting) == 0 {
		return nil, nil
	}
	list, err := listInForce(ctx, lists, k)
	if err != nil {
		return nil, err
	}
	owners, err := r.ownersTopics(ctx, k)
	if err != nil {
		return nil, err
	}
	all, taken := map[string]topicTeam{}, teams.NewTaken(owners, nil)
	for name := range deleting {
		team := topicTeam{permit: list.Permit(k, name, taken)}
		if deleting[name] {
			if team.namespaceDeleted, err = r.namespaceDeleted(ctx, name); err != nil {
				return nil, err
			}
		}
		all[name] = team
	}
	return all, nil
}
