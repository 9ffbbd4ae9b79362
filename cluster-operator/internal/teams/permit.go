package teams

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/settings"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// enforcesACLs reports whether Kafka's own ACLs decide what a client may do, which is all that keeps teams apart.
func enforcesACLs(authorization *strimzi.Authorization) bool {
	return authorization != nil && authorization.Type == strimzi.AuthorizationSimple
}

const allowEveryone = "allow.everyone.if.no.acl.found"

func superUsers(kafka *strimzi.Kafka) []string {
	if authorization := kafka.Spec.Kafka.Authorization; authorization != nil {
		return authorization.SuperUsers
	}
	return nil
}

// Bare is a user's name without the CN= of a certificate. Both forms of a name belong to one namespace.
func Bare(principal string) string { return strings.TrimPrefix(principal, "CN=") }

// plainName has no character that means something in a distinguished name, an ACL, SCRAM or JAAS.
var plainName = regexp.MustCompile(`^[A-Za-z0-9._:@-]{1,255}$`)

// Taken are the names that are no team's, whatever its prefixes.
type Taken struct {
	// topics has the owner's by their folded names, and sorted has them as they are.
	topics map[string]string
	sorted []string
	// users has whose each bare name is.
	users map[string]string
}

// NewTaken takes the topics that the owner's resources name, and the users of the owner and of other teams, each with
// its namespace.
func NewTaken(topics []string, users map[string]string) Taken {
	t := Taken{topics: map[string]string{}, sorted: slices.Compact(slices.Sorted(slices.Values(topics))), users: map[string]string{}}
	for _, name := range t.sorted {
		t.topics[folded(name)] = name
	}
	for name, namespace := range users {
		t.users[Bare(name)] = max(t.users[Bare(name)], namespace) // Any will do, if it is always the same.
	}
	return t
}

// Permit is what one namespace may do in one cluster. Its errors are for the team to read.
type Permit struct {
	kafka     *strimzi.Kafka
	list      List
	namespace string
	taken     Taken
}

// Permit takes the list in force.
func (l List) Permit(kafka *strimzi.Kafka, namespace string, taken Taken) Permit {
	return Permit{kafka, l, namespace, taken}
}

// Known reports whether there is a list to go by. Without one, nothing is given and nothing is taken away.
func (p Permit) Known() bool { return p.list != nil }

// Revoked reports whether the namespace is known to have no permission.
func (p Permit) Revoked() bool {
	_, listed := p.list[p.namespace]
	return p.Known() && !listed
}

// Closed says why nothing at all is made or changed for the namespace, or is nil.
func (p Permit) Closed() error {
	cluster := Reference(p.kafka)
	switch {
	case !p.Known():
		return fmt.Errorf("the annotation %s of the Kafka %s has a mistake, which its owner must correct", names.AnnotationTeams, cluster)
	case p.Revoked():
		return fmt.Errorf("the namespace %s is not among the teams of the Kafka %s, which its owner lists in the annotation %s", p.namespace, cluster, names.AnnotationTeams)
	case !enforcesACLs(p.kafka.Spec.Kafka.Authorization):
		return fmt.Errorf("the Kafka %s does not enforce Kafka's ACLs, without which teams are not kept apart: its owner must set spec.kafka.authorization", cluster)
	case strings.EqualFold(strings.TrimSpace(settings.Kafka(p.kafka.Spec.Kafka.Config)[allowEveryone]), "true"):
		return fmt.Errorf("the Kafka %s has %s, with which teams are not kept apart: its owner must remove that", cluster, allowEveryone)
	}
	return nil
}

func (p Permit) within(kind Kind, name string) error {
	switch g := p.list[p.namespace]; {
	case g.covers(kind, name):
		return nil
	case len(g.prefixes[kind]) == 0:
		return fmt.Errorf("the namespace %s has no prefix for %s in the Kafka %s", p.namespace, kind, Reference(p.kafka))
	default:
		return fmt.Errorf("the %s of the namespace %s must start with %s, and %.260q does not", kind, p.namespace, alternatives(g.prefixes[kind]), name)
	}
}

func alternatives(prefixes []string) string { return `"` + strings.Join(prefixes, `" or "`) + `"` }

// Topic says why the namespace may not manage a topic.
func (p Permit) Topic(name string) error {
	if err := p.within(Topics, name); err != nil {
		return err
	}
	if owners, taken := p.taken.topics[folded(name)]; taken && owners == name {
		return ownersTopic(name)
	} else if taken {
		return fmt.Errorf(`%s collides with a topic of the Kafka's owner, since Kafka takes "." and "_" for the same`, name)
	}
	return nil
}

func ownersTopic(name string) error {
	return fmt.Errorf("the topic %s is the Kafka's owner's, who has a KafkaTopic for it", name)
}

// User says why the namespace may not have a user, by its name in Kafka.
func (p Permit) User(principal string) error {
	name := Bare(principal)
	if err := p.within(Users, name); err != nil {
		return err
	}
	cluster := p.kafka.Name
	switch {
	case !plainName.MatchString(name):
		return errors.New("the name of a team's user has only letters, digits and . _ - : @, and at most 255 of them")
	case slices.ContainsFunc(superUsers(p.kafka), func(super string) bool { return Bare(super) == name }):
		return fmt.Errorf("%s is a super user", name)
	// Their certificates also name an organisation, unless a principal builder leaves that out.
	case slices.Contains([]string{"cluster-operator", cluster, cluster + "-kafka", cluster + "-" + names.ZooKeeper}, name):
		return fmt.Errorf("%s is the name of Ballast, or of the cluster's nodes", name)
	case p.taken.users[name] != "":
		return fmt.Errorf("the user %s belongs to the namespace %s", name, p.taken.users[name])
	}
	return nil
}

// Rule says why the namespace's users may not have an ACL on a name, or on all that start with it.
func (p Permit) Rule(kind Kind, name string, prefixed bool) error {
	if _, owners := slices.BinarySearch(p.taken.sorted, name); owners && kind == Topics && !prefixed && p.within(kind, name) == nil {
		return ownersTopic(name)
	}
	return p.within(kind, name)
}

// OwnersTopics are those under a prefix. A team's rule for that prefix must not reach them.
func (p Permit) OwnersTopics(prefix string) []string {
	first, _ := slices.BinarySearch(p.taken.sorted, prefix)
	end := first
	for end < len(p.taken.sorted) && strings.HasPrefix(p.taken.sorted[end], prefix) {
		end++
	}
	return p.taken.sorted[first:end:end]
}

// Cap is the most that each of the namespace's users may have of one of the QuotaFields, or 0 for no limit.
func (p Permit) Cap(field string) float64 { return p.list[p.namespace].caps[field] }
