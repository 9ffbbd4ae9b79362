package entities

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const reasonSecret = "SecretUnusable"

// userDecision is what becomes of one KafkaUser in one cluster.
type userDecision struct {
	user            *strimzi.KafkaUser
	reason, message string
	unknown         []typo.Field
	// clash is set for a user that already has a Secret whose name a Kafka will need.
	clash  string
	paused bool
	// active says that there is something to compare with Kafka.
	active bool
	// prepare stores the records, and must be written before anything is done in Kafka.
	prepare patch
	records records
	// own is the record that the spec asks for. It is zero if the user is to leave this cluster.
	own     record
	changes []users.Changes
	// secret is to be written and unusedSecret deleted, once Kafka has taken the changes. Either may be nil.
	secret, unusedSecret *corev1.Secret
	// fromCache says that a password or the Secret's data would change on the cache's word alone.
	fromCache bool
	// unconnected says why the Secret lacks what a client needs. The user is carried out all the same.
	unconnected error
}

func (d *userDecision) fail(reason string, err error) {
	if d.reason == "" && err != nil {
		d.reason, d.message = reason, err.Error()
	}
}

func (d *userDecision) refusal(refused users.Refusals) error {
	for _, c := range d.changes {
		if err := refused[c.Name]; err != nil {
			return err
		}
	}
	return nil
}

func decideUsers(seen observedUsers) []userDecision {
	decisions := make([]userDecision, len(seen.resources))
	for i, user := range seen.resources {
		decisions[i] = decideUser(seen, user)
	}
	return decisions
}

// changedFromCache names the Secrets that must be read from the API server, for redecideUsers.
func changedFromCache(decisions []userDecision) (secrets []client.ObjectKey) {
	for _, d := range decisions {
		if d.fromCache {
			secrets = append(secrets, client.ObjectKeyFromObject(d.secret))
		}
	}
	return secrets
}

func redecideUsers(seen observedUsers, decisions []userDecision) []userDecision {
	decisions = slices.Clone(decisions)
	for i, d := range decisions {
		if d.fromCache {
			decisions[i] = decideUser(seen, d.user)
		}
	}
	return decisions
}

func paused(user *strimzi.KafkaUser) bool {
	return !deleted(user) && strings.EqualFold(strings.TrimSpace(user.Annotations[names.AnnotationPauseReconciliation]), "true")
}

func decideUser(seen observedUsers, user *strimzi.KafkaUser) userDecision {
	d := userDecision{user: user, prepare: patch{from: user}, records: recordsOf(user), unknown: users.UnknownFields(user)}
	d.paused = paused(user)
	if seen.kafka != nil && seen.wantedBy(user) {
		if reason, err := seen.bar(user); err != nil {
			d.fail(reasonInvalid, users.CheckName(user))
			d.fail(reason, err)
			d.paused = false // A pause does not hold a revocation, and must not hide it.
			return d
		}
	}
	switch {
	case seen.kafka == nil:
		d.reason, d.message = reasonNoCluster, seen.absent
	case d.paused:
	case deleted(user) || clusterOf(user) != seen.name:
		// A new label may be a typo, so the user stays until another cluster has taken it.
		leaves := deleted(user) || d.records.newest().Cluster != seen.name && len(d.unknown) == 0
		if d.active = leaves && len(d.records.in(seen.name)) > 0; d.active && seen.inKafka != nil {
			d.changes = seen.removals(user, d.records, "")
		}
	default:
		account, err := users.NewAccount(user)
		d.fail(reasonInvalid, err)
		if d.active = err == nil; d.active && seen.team != nil {
			d.planInTeam(seen, account)
		} else if d.active && seen.inKafka != nil {
			d.plan(seen, account, nil)
		}
	}
	return d
}

// planInTeam makes nothing for a name that is not on the roster, since that could not be revoked.
func (d *userDecision) planInTeam(seen observedUsers, account *users.Account) {
	refusal := account.CheckTeam(seen.team.permit)
	switch {
	case seen.inKafka != nil && seen.team.roster.Has(account.Name):
		account.Confine(seen.team.permit)
		d.plan(seen, account, refusal)
	case refusal != nil:
		d.active = false
		d.fail(reasonNotPermitted, refusal)
	case seen.inKafka != nil:
		d.fail(reasonNotPermitted, fmt.Errorf("a namespace has at most %d users, counting those whose certificates are still valid", teams.MaxUsers))
	}
}

// plan takes what a team may not have of the spec, if anything. That holds it, as a typo does.
func (d *userDecision) plan(seen observedUsers, account *users.Account, refusal error) {
	user, name := d.user, secretName(seen.kafka, d.user)
	hasSecret := name != "" && (name == user.Status.Secret || ownedBy(seen.secrets[name].Secret, user))
	if clash := clashOf(seen, name); hasSecret {
		d.clash = clash
	} else if clash != "" {
		d.fail(reasonInvalid, errors.New("metadata.name: "+clash))
	}
	before, known := d.records.find(seen.name, account.Name)
	account.DeletePassword = before.Password && !account.SCRAM
	secret, err := userSecret(seen, user, account)
	d.fail(reasonSecret, err)
	if err == nil {
		d.connect(seen, secret)
	}
	unused, err := unusedSecret(seen, user)
	d.fail(reasonSecret, err)
	own, err := users.Plan(account, seen.inKafka)
	if d.fail(reasonKafka, err); d.reason != "" {
		return
	}
	changes := append([]users.Changes{own}, seen.removals(user, d.records, account.Name)...)
	switch held := cmp.Or(refusal, heldByKafka(seen.kafka, unused), d.held(seen, unused != nil || slices.ContainsFunc(changes, users.Changes.Removes))); {
	case held == nil:
		d.own = newRecord(user, seen.name, account.Name, account.SCRAM)
		d.records = d.records.with(newRecord(user, seen.name, account.Name, account.SCRAM || before.Password))
		d.prepare, d.changes, d.secret, d.unusedSecret = d.records.storedIn(user), changes, secret, unused
	case hasSecret && known && before == d.records.newest():
		// A mistake elsewhere in the spec must not let a certificate expire, or a password fall behind.
		d.changes, d.secret = []users.Changes{own.PasswordOnly()}, secret
		fallthrough
	default:
		d.fail(reasonNotPermitted, refusal)
		d.fail(reasonInvalid, held)
	}
	if d.secret != nil {
		have := seen.secrets[name]
		d.fromCache = have.cached && (account.Password != nil || !includes(have.Data, secret.Data))
	}
}

// connect adds what a client needs to the user's Secret, which may be nil.
func (d *userDecision) connect(seen observedUsers, secret *corev1.Secret) {
	if secret == nil {
		_, d.unconnected = withClientData(seen.userCluster, d.user, d.unknown, nil, nil)
	} else {
		secret.Data, d.unconnected = withClientData(seen.userCluster, d.user, d.unknown, secret.Data, seen.secrets[secret.Name].Data)
	}
}

// held says why a spec that can be read is still not carried out, or is nil.
func (d *userDecision) held(seen observedUsers, removes bool) error {
	guarding := slices.ContainsFunc(d.unknown, func(f typo.Field) bool {
		return strings.HasPrefix(f.Meant, "spec.auth") || strings.HasSuffix(f.Meant, names.AnnotationUsername) || strings.HasSuffix(f.Meant, names.AnnotationClusterNamespace)
	})
	switch {
	case removes && len(d.unknown) > 0:
		return fmt.Errorf("no ACL, quota or credential is removed while the resource has unknown fields: %s", typo.List(d.unknown))
	case guarding:
		return fmt.Errorf("ignoring these unknown fields could weaken security: %s", typo.List(d.unknown))
	}
	return users.CheckHosts(d.user, seen.kafka.Status.KafkaMetadataVersion)
}

// heldByKafka keeps a Secret whose name may have changed only because secretPrefix is misspelt.
func heldByKafka(kafka *strimzi.Kafka, unused *corev1.Secret) error {
	if unused == nil {
		return nil
	}
	if kafka.Spec.Unread.Error != "" {
		return fmt.Errorf("the Secret %s is not removed while the spec of the Kafka %s cannot be read", unused.Name, kafka.Name)
	}
	if typos := entityTypos(kafka); len(typos) > 0 {
		return fmt.Errorf("the Secret %s is not removed while the Kafka %s has unknown fields: %s", unused.Name, kafka.Name, typo.List(typos))
	}
	return nil
}

func includes(have, want map[string][]byte) bool {
	for key, value := range want {
		if !bytes.Equal(have[key], value) {
			return false
		}
	}
	return true
}

// unusedSecret is one that was made for the user under another name or authentication, or nil.
func unusedSecret(seen observedUsers, user *strimzi.KafkaUser) (*corev1.Secret, error) {
	name := user.Status.Secret
	earlier := seen.secrets[name]
	if name == "" || name == secretName(seen.kafka, user) || !ownedBy(earlier.Secret, user) {
		return nil, earlier.err
	}
	return earlier.Secret, nil
}
