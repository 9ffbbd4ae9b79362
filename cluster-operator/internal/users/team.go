package users

import (
	"errors"
	"fmt"
	"maps"

	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

var teamKinds = map[kmsg.ACLResourceType]teams.Kind{
	kmsg.ACLResourceTypeTopic: teams.Topics, kmsg.ACLResourceTypeGroup: teams.Groups, kmsg.ACLResourceTypeTransactionalId: teams.TransactionalIDs,
}

// maxTeamACLs is for one user. Every broker holds all ACLs in memory, and each reconcile reads them all.
const maxTeamACLs = 250

// CheckTeamName says why a team may not have a user at all.
func CheckTeamName(user *strimzi.KafkaUser, permit teams.Permit) error {
	if err := permit.Closed(); err != nil {
		return err
	}
	if err := permit.User(Name(user)); err != nil {
		return fmt.Errorf("%s: %w", NameField(user), err)
	}
	return nil
}

// CheckTeam says which of an account's rules or quotas a team may not have.
func (a *Account) CheckTeam(permit teams.Permit) error {
	for i, rule := range a.rules {
		if err := rule.checkTeam(permit); err != nil {
			return fmt.Errorf("spec.authorization.acls[%d].resource: %w", i, err)
		}
	}
	if len(a.acls) > maxTeamACLs {
		return fmt.Errorf("spec.authorization.acls: a team's user has at most %d ACLs, one for each operation of each rule, and this has %d: use a prefix", maxTeamACLs, len(a.acls))
	}
	for i, field := range teams.QuotaFields {
		if asked, most := a.quotas[quotaKeys[i]], permit.Cap(field); most > 0 && asked > most {
			return fmt.Errorf("spec.quotas.%s is %.16g, and this namespace's users may have at most %.16g", field, asked, most)
		}
	}
	return nil
}

func (a acl) checkTeam(permit teams.Permit) error {
	kind, named := teamKinds[a.resourceType]
	if !named {
		return errors.New("a team's user can have no rule for the cluster; an idempotent producer needs only Write on its topic")
	}
	return permit.Rule(kind, a.name, a.pattern == kmsg.ACLResourcePatternTypePrefixed)
}

// Confine makes an account a team's. It loses what the permit does not allow, is denied the owner's topics that its
// prefixes would reach, and has each quota at its cap unless it is lower.
func (a *Account) Confine(permit teams.Permit) {
	// A rule that denies gives nothing, and to drop it might.
	maps.DeleteFunc(a.acls, func(entry acl, _ bool) bool {
		return entry.permission == kmsg.ACLPermissionTypeAllow && entry.checkTeam(permit) != nil
	})
	prefixes := map[string]bool{}
	for entry := range a.acls {
		if entry.permission == kmsg.ACLPermissionTypeAllow && entry.resourceType == kmsg.ACLResourceTypeTopic && entry.pattern == kmsg.ACLResourcePatternTypePrefixed {
			prefixes[entry.name] = true
		}
	}
	for prefix := range prefixes {
		for _, topic := range permit.OwnersTopics(prefix) {
			a.acls[acl{kmsg.ACLResourceTypeTopic, topic, kmsg.ACLResourcePatternTypeLiteral, "*", kmsg.ACLOperationAll, kmsg.ACLPermissionTypeDeny}] = true
		}
	}
	for i, field := range teams.QuotaFields {
		if have, most := a.quotas[quotaKeys[i]], permit.Cap(field); most > 0 && (have == 0 || have > most) {
			a.quotas[quotaKeys[i]] = most
		}
	}
}

// Confinement confines what Kafka has for a name. It needs no KafkaUser, since a team could pause that or spoil it.
func Confinement(name string, permit teams.Permit, kafka *Snapshot) Changes {
	a := &Account{Name: name, acls: map[acl]bool{}, quotas: map[string]float64{}}
	maps.Copy(a.acls, kafka.acls[principal(name)])
	for _, key := range quotaKeys {
		a.quotas[key] = kafka.quotas[[2]string{name, key}]
	}
	a.Confine(permit)
	return compare(a, kafka)
}
