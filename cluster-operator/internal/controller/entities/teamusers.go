package entities

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// teamDecision is what is done for a team before its KafkaUsers are looked at, and whatever state those are in.
type teamDecision struct {
	// roster must be stored before anything is made in Kafka.
	roster teams.Roster
	// changes only ever take access away.
	changes []users.Changes
	// soon says that a name is on its way out.
	soon bool
}

// decideTeam needs Kafka's answer.
func decideTeam(c userCluster, resources []*strimzi.KafkaUser, now time.Time) teamDecision {
	team := c.team
	d, named := teamDecision{roster: maps.Clone(team.roster)}, map[string]bool{}
	for _, user := range resources {
		// A recorded name is entered too, which makes a deleted roster again.
		var entering []string
		for _, r := range recordsOf(user).in(c.name) {
			named[r.Username], entering = true, append(entering, r.Username)
		}
		own := users.Name(user)
		if c.wantedBy(user) {
			if named[own] = true; !paused(user) && c.admits(user) {
				entering = append(entering, own)
			}
		}
		for _, name := range entering {
			var certifiedUntil time.Time
			if name == own && user.Spec.Authentication.Type == strimzi.AuthenticationTLS && c.clientsCA != nil {
				certifiedUntil = c.clientsCA.Expiry()
			}
			if team.permit.User(name) == nil {
				d.roster.Enter(name, certifiedUntil)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(d.roster)) {
		var changes users.Changes
		switch lost := team.permit.Known() && team.permit.User(name) != nil; {
		case team.owners[name]:
			d.soon = d.roster.Leave(name, false, now) || d.soon
		case lost || !named[name] && !team.unwatched:
			changes = users.Removal(name, true, c.inKafka)
			d.soon = d.roster.Leave(name, !changes.Empty(), now) || d.soon
		case users.Removal(name, true, c.inKafka).Empty() && d.roster[name].CertifiedUntil.IsZero(): // Nothing has been made yet.
		case team.permit.Known() && c.inKafka.HasAuthorizer():
			changes = users.Confinement(name, team.permit, c.inKafka)
		}
		if !changes.Empty() {
			d.changes = append(d.changes, changes)
		}
	}
	return d
}

// admits reports whether a team's user passes every check that does not need the roster.
func (c userCluster) admits(user *strimzi.KafkaUser) bool {
	account, err := users.NewAccount(user)
	_, barred := c.bar(user)
	return err == nil && barred == nil && account.CheckTeam(c.team.permit) == nil
}

// keepTeam stores the roster, and takes from the team's users what they may not have. It returns the cluster as it then
// is, and when to look again.
func (r reconciler) keepTeam(ctx context.Context, c userCluster, resources []*strimzi.KafkaUser) (userCluster, time.Duration, error) {
	team := *c.team
	if c.team = &team; !c.answers() {
		if len(team.roster) == 0 {
			return c, 0, nil
		}
		team.unfinished = c.unreachable
		return c, min(c.interval, retryInterval), nil
	}
	d := decideTeam(c, resources, time.Now())
	if err := r.write.roster(ctx, c.kafka, team.namespace, team.roster, d.roster); err != nil {
		return c, 0, err
	}
	if team.roster = d.roster; len(d.changes) > 0 {
		var refused users.Refusals
		if refused, c.unreachable = users.Apply(ctx, c.session, d.changes); c.unreachable == nil {
			c.inKafka, c.unreachable = users.Read(ctx, c.session, c.kafka.Spec.Kafka.Authorization)
		}
		for _, changes := range d.changes {
			team.unfinished = cmp.Or(team.unfinished, c.unreachable, refused[changes.Name])
		}
	}
	if d.soon || team.unfinished != nil {
		return c, min(c.interval, retryInterval), nil
	}
	return c, c.interval, nil
}

// explain adds to a refusal what has become of a user that the team once had.
func (t *observedTeam) explain(user *strimzi.KafkaUser, refusal error) error {
	switch name := user.Status.Username; {
	case name == "" || !t.permit.Known() || t.permit.User(name) == nil:
		return refusal
	case t.unfinished != nil && t.roster.Has(name):
		return fmt.Errorf("%w. This user is not revoked yet: Kafka cannot be reached, or has refused", refusal)
	}
	return fmt.Errorf("%w. This user is revoked", refusal)
}
