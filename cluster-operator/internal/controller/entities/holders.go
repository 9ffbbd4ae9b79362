package entities

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// wantedBy reports whether a user asks to be in this cluster.
func (t target) wantedBy(user *strimzi.KafkaUser) bool {
	return !deleted(user) && clusterOf(user) == t.name
}

// holders lets one KafkaUser speak for each name in Kafka: the one that has it, until it has removed it, else the oldest.
func (t target) holders(resources []*strimzi.KafkaUser) map[string]string {
	const keeps, leaves, asks = 0, 1, 2
	type claim struct {
		rank int
		user *strimzi.KafkaUser
	}
	best := map[string]claim{}
	consider := func(name string, c claim) {
		if other, contested := best[name]; !contested || cmp.Or(c.rank-other.rank,
			c.user.CreationTimestamp.Compare(other.user.CreationTimestamp.Time), cmp.Compare(c.user.Name, other.user.Name)) < 0 {
			best[name] = c
		}
	}
	for _, user := range resources {
		for _, r := range recordsOf(user).in(t.name) {
			if t.wantedBy(user) && r.Username == users.Name(user) {
				consider(r.Username, claim{keeps, user})
			} else {
				consider(r.Username, claim{leaves, user})
			}
		}
		if t.wantedBy(user) {
			consider(users.Name(user), claim{asks, user})
		}
	}
	holders := make(map[string]string, len(best))
	for name, c := range best {
		holders[name] = c.user.Name
	}
	return holders
}

// bar says why a user that asks to be in this cluster may not have its name there.
func (c userCluster) bar(user *strimzi.KafkaUser) (reason string, _ error) {
	name := users.Name(user)
	if c.team != nil {
		if err := users.CheckTeamName(user, c.team.permit); err != nil {
			return reasonNotPermitted, c.team.explain(user, err)
		}
		if c.inKafka != nil && !c.inKafka.HasAuthorizer() {
			return reasonNotPermitted, errors.New("the brokers do not enforce ACLs yet, without which teams are not kept apart")
		}
	}
	if holder := c.holders[name]; holder != user.Name {
		return reasonConflict, fmt.Errorf("the user %s is managed by the KafkaUser %s", name, holder)
	}
	if namespace := c.teamsUsers[teams.Bare(name)]; namespace != "" {
		if _, had := recordsOf(user).find(c.name, name); !had {
			return reasonConflict, fmt.Errorf("the user %s belongs to the namespace %s, or a certificate that was issued there is still valid", teams.Bare(name), namespace)
		}
	}
	return "", nil
}

// removals take away all that was made for a user in this cluster, except under one name. A team's records prove nothing,
// since it can write them.
func (c userCluster) removals(user *strimzi.KafkaUser, made records, except string) (changes []users.Changes) {
	for _, r := range made.in(c.name) {
		switch {
		case r.Username == except || c.holders[r.Username] != user.Name:
		case c.team == nil:
			changes = append(changes, users.Removal(r.Username, r.Password, c.inKafka))
		case c.team.roster.Has(r.Username) && !c.team.owners[r.Username]:
			changes = append(changes, users.Removal(r.Username, true, c.inKafka))
		}
	}
	return changes
}
