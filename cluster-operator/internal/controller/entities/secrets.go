package entities

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/users"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// secretName is that of the Secret that is made for a user, or empty if it gets none.
func secretName(k *strimzi.Kafka, user *strimzi.KafkaUser) string {
	if kind := user.Spec.Authentication.Type; kind != strimzi.AuthenticationTLS && kind != strimzi.AuthenticationSCRAM {
		return ""
	}
	return k.Spec.EntityOperator.UserOperator.SecretPrefix + user.Name
}

// passwordRef is where a user's password is kept, or nil if it has none or a generated one.
func passwordRef(user *strimzi.KafkaUser) *corev1.SecretKeySelector {
	if a := user.Spec.Authentication; a.Type == strimzi.AuthenticationSCRAM && a.Password != nil {
		return &a.Password.ValueFrom.SecretKeyRef
	}
	return nil
}

// userSecret returns the Secret that a user should have, if any, and sets the account's password if Kafka needs it.
func userSecret(seen observedUsers, user *strimzi.KafkaUser, account *users.Account) (*corev1.Secret, error) {
	name := secretName(seen.kafka, user)
	if name == "" {
		return nil, nil
	}
	supplied, err := suppliedPassword(seen, user)
	if err != nil {
		return nil, err
	}
	have := seen.secrets[name]
	if have.err != nil {
		return nil, have.err
	}
	if !ownedBy(have.Secret, user) && !adoptable(have.Secret) {
		advice := "rename the user, or set the userOperator's secretPrefix"
		if account.SCRAM && passwordRef(user) == nil {
			advice = "to use the password in it, move it to a Secret of another name, and name that in " +
				"spec.authentication.password.valueFrom.secretKeyRef; for a new password, " + advice
		}
		return nil, fmt.Errorf("the Secret %s exists and is not this user's: %s", name, advice)
	}
	template := user.Spec.Template.Secret.Metadata
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: user.Namespace, Name: name, Labels: map[string]string{}, Annotations: maps.Clone(template.Annotations),
		OwnerReferences: []metav1.OwnerReference{{
			APIVersion: strimzi.GroupVersion.String(), Kind: "KafkaUser", Name: user.Name, UID: user.UID, Controller: new(true),
		}},
	}}
	maps.Copy(secret.Labels, render.Inherited(user.Labels))
	maps.Copy(secret.Labels, template.Labels)
	if delete(secret.Annotations, names.AnnotationClusterNamespace); seen.ofTeam {
		metav1.SetMetaDataAnnotation(&secret.ObjectMeta, names.AnnotationClusterNamespace, seen.kafka.Namespace)
	}
	maps.Copy(secret.Labels, map[string]string{names.LabelCluster: seen.kafka.Name, "strimzi.io/kind": "KafkaUser", names.LabelManagedBy: names.ManagedBy})
	if account.SCRAM {
		// A Secret that was written for another cluster does not tell which password this one has.
		inKafka := seen.inKafka.HasPassword(account.Name) && clusterOf(have.Secret) == seen.name
		secret.Data, err = account.SetPassword(supplied, have.Data, inKafka)
	} else {
		secret.Data, err = certificate(seen, user, have.Data)
	}
	return secret, err
}

// clashOf says which Kafka needs a Secret of this name, now or after a scale-up. It is empty if none does.
func clashOf(seen observedUsers, name string) string {
	for i := range seen.kafkas.Items {
		kafka := seen.kafkas.Items[i].Name
		rest, ours := strings.CutPrefix(name, kafka+"-")
		if !ours {
			continue
		}
		pool := rest[:max(strings.LastIndexByte(rest, '-'), 0)]
		_, err := names.NodeID(rest)
		isPod := err == nil && (pool == "kafka" || pool == names.ZooKeeper ||
			slices.ContainsFunc(seen.pools.Items, func(p strimzi.KafkaNodePool) bool { return p.Name == pool && clusterOf(&p) == kafka }))
		if isPod || slices.Contains((&pki.State{Cluster: kafka}).SecretNames(), name) {
			return fmt.Sprintf("the Kafka %s needs the Secret %s for its own certificates, now or after a scale-up: rename the user", kafka, name)
		}
	}
	return ""
}

// ownedBy does not ask for a controller, since Strimzi's owner references are none.
func ownedBy(secret *corev1.Secret, user *strimzi.KafkaUser) bool {
	return secret != nil && slices.ContainsFunc(secret.OwnerReferences, func(owner metav1.OwnerReference) bool { return owner.UID == user.UID })
}

// adoptable allows for a user's Secret that was restored from a backup, without its owner.
func adoptable(secret *corev1.Secret) bool {
	for key := range secret.Data {
		known := strings.HasPrefix(key, "user.") || key == "password" || key == "sasl.jaas.config" || slices.Contains(clientKeys, key)
		if !known && (key != "ca.crt" || secret.Data["user.crt"] == nil) {
			return false
		}
	}
	// A Secret with only a password is more likely some application's.
	restored := len(secret.Data) == 0 || secret.Data["user.crt"] != nil || secret.Data["sasl.jaas.config"] != nil
	return restored && len(secret.OwnerReferences) == 0
}

func suppliedPassword(seen observedUsers, user *strimzi.KafkaUser) ([]byte, error) {
	ref := passwordRef(user)
	if ref == nil {
		return nil, nil
	}
	switch secret := seen.passwords[ref.Name]; {
	case ref.Name == secretName(seen.kafka, user):
		return nil, fmt.Errorf("spec.authentication.password: %s is the Secret that is made for this user; keep the password in another", ref.Name)
	case secret.err != nil:
		return nil, fmt.Errorf("spec.authentication.password: %w", secret.err)
	case len(secret.Data[ref.Key]) == 0:
		return nil, fmt.Errorf("spec.authentication.password: the Secret %s has nothing under the key %q", ref.Name, ref.Key)
	default:
		return secret.Data[ref.Key], nil
	}
}

func certificate(seen observedUsers, user *strimzi.KafkaUser, have map[string][]byte) (map[string][]byte, error) {
	if seen.clientsCAErr != nil {
		return nil, seen.clientsCAErr
	}
	own, shared := user.Spec.Authentication, cmp.Or(seen.kafka.Spec.ClientsCA, &strimzi.CertificateAuthority{})
	return seen.clientsCA.UserSecret(teams.Bare(users.Name(user)), pki.NewPolicy(&strimzi.CertificateAuthority{
		ValidityDays: cmp.Or(own.ValidityDays, shared.ValidityDays), RenewalDays: cmp.Or(own.RenewalDays, shared.RenewalDays),
	}), have)
}
