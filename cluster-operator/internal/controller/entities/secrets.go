package entities

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/window"
)

// secrets makes the users' Secrets in one reconcile.
type secrets struct {
	*userController
	key         types.NamespacedName
	kafka       *strimzi.Kafka
	credentials map[string]bool
	clientsCA   func() (*pki.ClientsCA, error)
}

func (r *userController) newSecrets(ctx context.Context, key types.NamespacedName, kafka *strimzi.Kafka, credentials map[string]bool) secrets {
	return secrets{r, key, kafka, credentials, sync.OnceValues(func() (*pki.ClientsCA, error) { return r.loadClientsCA(ctx, kafka) })}
}

func (r *userController) loadClientsCA(ctx context.Context, kafka *strimzi.Kafka) (*pki.ClientsCA, error) {
	windows, _ := window.Parse(kafka.Spec.MaintenanceTimeWindows, kafka.Annotations[names.AnnotationTimeZone]) // The Kafka's status reports a bad one.
	state := &pki.State{Now: time.Now(), WindowOpen: windows.Open(time.Now()), Cluster: kafka.Name, Secrets: map[string]pki.Secret{}}
	var cached corev1.SecretList
	if err := r.client.List(ctx, &cached, client.InNamespace(kafka.Namespace), client.MatchingLabels{names.LabelCluster: kafka.Name}); err != nil {
		return nil, err
	}
	for _, secret := range cached.Items {
		state.Secrets[secret.Name] = pki.Secret{Data: secret.Data, Annotations: secret.Annotations}
	}
	for _, name := range state.ClientsCASecrets() {
		if _, found := state.Secrets[name]; !found { // A supplied CA is not in the cache.
			var secret corev1.Secret
			if err := r.live.Get(ctx, client.ObjectKey{Namespace: kafka.Namespace, Name: name}, &secret); client.IgnoreNotFound(err) != nil {
				return nil, err
			}
			state.Secrets[name] = pki.Secret{Data: secret.Data}
		}
	}
	return pki.LoadClientsCA(state)
}

// prepare sets the account's Secret, and its password if Kafka needs one. The cache can only say that nothing changes.
func (s secrets) prepare(ctx context.Context, a *account) error {
	if kind := a.user.Spec.Authentication.Type; kind != strimzi.AuthenticationTLS && kind != strimzi.AuthenticationSCRAM {
		return nil
	}
	template := a.user.Spec.Template.Secret.Metadata
	a.secret = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: a.user.Namespace, Name: s.kafka.Spec.EntityOperator.UserOperator.SecretPrefix + a.user.Name,
		Labels: map[string]string{}, Annotations: template.Annotations,
		OwnerReferences: []metav1.OwnerReference{{
			APIVersion: strimzi.GroupVersion.String(), Kind: "KafkaUser", Name: a.user.Name, UID: a.user.UID, Controller: new(true),
		}},
	}}
	maps.Copy(a.secret.Labels, template.Labels)
	maps.Copy(a.secret.Labels, map[string]string{names.LabelCluster: s.kafka.Name, "strimzi.io/kind": "KafkaUser", names.LabelManagedBy: names.ManagedBy})
	supplied, err := s.suppliedPassword(ctx, a)
	if err != nil {
		return err
	}
	for _, reader := range []client.Reader{s.client, s.live} {
		var have corev1.Secret
		if err := reader.Get(ctx, client.ObjectKeyFromObject(a.secret), &have); client.IgnoreNotFound(err) != nil {
			return err
		}
		if !metav1.IsControlledBy(&have, a.user) && !adoptable(&have) {
			return fmt.Errorf("the Secret %s exists and is not this user's: rename the user, or set the userOperator's secretPrefix", have.Name)
		}
		if a.secret.Data, err = s.data(a, supplied, have.Data); err != nil {
			return err
		}
		same := func(key string) bool { return bytes.Equal(a.secret.Data[key], have.Data[key]) }
		if a.wishes[0].Password == nil && !slices.ContainsFunc(slices.Collect(maps.Keys(a.secret.Data)), func(key string) bool { return !same(key) }) {
			break
		}
	}
	return nil
}

// adoptable allows for a user's Secret that was restored from a backup, without its owner.
func adoptable(secret *corev1.Secret) bool {
	for key := range secret.Data {
		if !strings.HasPrefix(key, "user.") && key != "password" && key != "sasl.jaas.config" && (key != "ca.crt" || secret.Data["user.crt"] == nil) {
			return false
		}
	}
	// A Secret with only a password is more likely some application's.
	restored := len(secret.Data) == 0 || secret.Data["user.crt"] != nil || secret.Data["sasl.jaas.config"] != nil
	return restored && len(secret.OwnerReferences) == 0
}

func (s secrets) suppliedPassword(ctx context.Context, a *account) ([]byte, error) {
	password := a.user.Spec.Authentication.Password
	if password == nil || !a.wishes[0].SCRAM {
		return nil, nil
	}
	ref := password.ValueFrom.SecretKeyRef
	if ref.Name == a.secret.Name {
		return nil, fmt.Errorf("spec.authentication.password: %s is the Secret that is made for this user; keep the password in another", ref.Name)
	}
	secret, err := s.named.Secret(ctx, s.key, ref.Name)
	if err != nil {
		return nil, fmt.Errorf("spec.authentication.password: %w", err)
	}
	if len(secret.Data[ref.Key]) == 0 {
		return nil, fmt.Errorf("spec.authentication.password: the Secret %s has nothing under the key %q", ref.Name, ref.Key)
	}
	return secret.Data[ref.Key], nil
}

func (s secrets) data(a *account, supplied []byte, have map[string][]byte) (map[string][]byte, error) {
	if wish := a.wishes[0]; wish.SCRAM {
		return wish.SetPassword(supplied, have, s.credentials[wish.Name])
	}
	ca, err := s.clientsCA()
	if err != nil {
		return nil, err
	}
	own, shared := a.user.Spec.Authentication, cmp.Or(s.kafka.Spec.ClientsCA, &strimzi.CertificateAuthority{})
	return ca.UserSecret(a.user.Name, pki.NewPolicy(&strimzi.CertificateAuthority{
		ValidityDays: cmp.Or(own.ValidityDays, shared.ValidityDays), RenewalDays: cmp.Or(own.RenewalDays, shared.RenewalDays),
	}), have)
}

// write also deletes a Secret that the user has no use for any more.
func (s secrets) write(ctx context.Context, a *account) error {
	name := ""
	if a.secret != nil {
		name = a.secret.Name
		if err := (apply.Applier{Client: s.client, Live: s.live}).Object(ctx, a.secret); err != nil {
			return err
		}
	}
	if earlier := a.status.Secret; earlier != "" && earlier != name {
		var old corev1.Secret
		err := s.live.Get(ctx, client.ObjectKey{Namespace: a.user.Namespace, Name: earlier}, &old)
		if err == nil && metav1.IsControlledBy(&old, a.user) {
			err = s.client.Delete(ctx, &old, client.Preconditions{UID: &old.UID})
		}
		if client.IgnoreNotFound(err) != nil {
			return err
		}
	}
	a.status.Secret = name
	return nil
}
