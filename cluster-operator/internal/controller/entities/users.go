package entities

import (
	"bytes"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

const (
	userFinalizer = "ballast.io/user"
	reasonSecret  = "SecretUnusable"
)

// userDecision is what becomes of one KafkaUser.
type userDecision struct {
	user            *strimzi.KafkaUser
	reason, message string
	paused          bool
	// active says that there is something to compare with Kafka.
	active bool
	// prepare must be written before anything is done in Kafka.
	prepare patch
	// changes has the user's own first, and then the removal of any earlier name.
	changes []users.Changes
	// secret is to be written and unusedSecret deleted, once Kafka has taken the changes. Either may be nil.
	secret, unusedSecret *corev1.Secret
	// fromCache says that a password or the Secret's data would change on the cache's word alone.
	fromCache bool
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

func decideUser(seen observedUsers, user *strimzi.KafkaUser) userDecision {
	d := userDecision{user: user, prepare: patch{from: user}}
	d.paused = !deleted(user) && strings.EqualFold(strings.TrimSpace(user.Annotations[names.AnnotationPauseReconciliation]), "true")
	switch {
	case seen.kafka == nil:
		d.reason, d.message = reasonNoCluster, seen.absent
	case deleted(user):
		if d.active = slices.Contains(user.Finalizers, userFinalizer); d.active && seen.inKafka != nil {
			d.changes = append([]users.Changes{users.Removal(users.Name(user), true, seen.inKafka)}, earlierName(seen, user)...)
		}
	case !d.paused:
		account, err := users.NewAccount(user)
		d.fail(reasonInvalid, err)
		if d.active = err == nil; d.active && seen.inKafka != nil {
			d.plan(seen, account)
		}
	}
	return d
}

func earlierName(seen observedUsers, user *strimzi.KafkaUser) []users.Changes {
	if earlier := user.Status.Username; earlier != "" && earlier != users.Name(user) {
		return []users.Changes{users.Removal(earlier, true, seen.inKafka)}
	}
	return nil
}

func (d *userDecision) plan(seen observedUsers, account *users.Account) {
	user := d.user
	d.prepare = withFinalizer(user, userFinalizer, true)
	secret, err := userSecret(seen, user, account)
	d.fail(reasonSecret, err)
	account.DeletePassword = !account.SCRAM
	own, err := users.Plan(account, seen.inKafka)
	d.fail(reasonKafka, err)
	unused, err := unusedSecret(seen, user)
	if d.fail(reasonSecret, err); d.reason != "" {
		return
	}
	d.changes, d.secret, d.unusedSecret = append([]users.Changes{own}, earlierName(seen, user)...), secret, unused
	if secret != nil {
		have := seen.secrets[secret.Name]
		d.fromCache = have.cached && (account.Password != nil || !includes(have.Data, secret.Data))
	}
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
	if name == "" || name == secretName(seen.kafka, user) || !metav1.IsControlledBy(earlier.Secret, user) {
		return nil, earlier.err
	}
	return earlier.Secret, nil
}

// reportUsers also says when to look again.
func reportUsers(seen observedUsers, decisions []userDecision, done userWrites, now time.Time) (reports []report, after time.Duration) {
	after = seen.interval
	for i, d := range decisions {
		resource, user := done.prepared.resources[i], d.user
		if resource == nil {
			continue
		}
		status, keepStatus := user.Status, false
		if d.active && d.reason == "" {
			keepStatus = done.unreachable != nil && stillReady(user, status.ObservedGeneration, status.Conditions)
			d.fail(reasonUnreachable, done.unreachable)
			d.fail(reasonKafka, d.refusal(done.refused))
			// An earlier name is remembered until it has been removed.
			if done.unreachable == nil && (len(d.changes) == 1 || done.refused[d.changes[1].Name] == nil) {
				status.Username = d.changes[0].Name
			}
			if d.fail(reasonSecret, done.secretErrs[i]); d.reason == "" {
				status.Secret = secretName(seen.kafka, user)
			}
		}
		if d.active && d.reason != "" {
			after = min(after, retryInterval)
		}
		r := report{metadata: patch{from: resource}}
		finished := seen.gone() || deleted(user) && (d.reason == "" || seen.namespaceDeleted)
		if finished {
			r.metadata = withFinalizer(resource, userFinalizer, false)
		}
		if !keepStatus && (!finished || !deleted(user)) {
			r.status = d.status(status, now)
		}
		reports = append(reports, r)
	}
	return reports, after
}

func (d *userDecision) status(status strimzi.UserStatus, now time.Time) func(client.Object) {
	instead := ""
	if d.paused {
		instead = conditionPaused
	}
	status.ObservedGeneration = d.user.Generation
	status.Conditions = conditions(d.user.Status.Conditions, instead, d.reason, d.message, d.user.Spec.Unread, now)
	if equality.Semantic.DeepEqual(status, d.user.Status) {
		return nil
	}
	return func(next client.Object) { next.(*strimzi.KafkaUser).Status = status }
}
