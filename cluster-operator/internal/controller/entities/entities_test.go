package entities

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/named"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

func kafkaIn(namespace, watched string) *strimzi.Kafka {
	scope := strimzi.EntityScope{WatchedNamespace: watched}
	return &strimzi.Kafka{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: "k"},
		Spec:       strimzi.KafkaSpec{EntityOperator: &strimzi.EntityOperator{TopicOperator: &scope, UserOperator: &strimzi.UserOperator{EntityScope: scope}}},
	}
}

// No broker runs here, so a cluster that exists is one that cannot be reached.
func TestFinalizersHoldOnlyForAClusterThatMayAnswer(t *testing.T) {
	switchedOff := kafkaIn("apps", "")
	switchedOff.Spec.EntityOperator = nil
	for name, c := range map[string]struct {
		kafkas  []client.Object
		closing bool
		// held is the reason for which the deleted resources stay.
		held string
	}{
		"unreachable":                    {kafkas: []client.Object{kafkaIn("apps", "")}, held: reasonUnreachable},
		"unreachable, elsewhere":         {kafkas: []client.Object{kafkaIn("a", "apps")}, held: reasonUnreachable},
		"one beside them and one afar":   {kafkas: []client.Object{kafkaIn("a", "apps"), kafkaIn("apps", "")}, held: reasonUnreachable},
		"two afar":                       {kafkas: []client.Object{kafkaIn("a", "apps"), kafkaIn("b", "apps")}, held: reasonNoCluster},
		"the Kafka is gone":              {},
		"it watches another namespace":   {kafkas: []client.Object{kafkaIn("apps", "other")}},
		"switched off":                   {kafkas: []client.Object{switchedOff}},
		"the namespace is being deleted": {kafkas: []client.Object{kafkaIn("a", "apps")}, closing: true},
	} {
		t.Run(name, func(t *testing.T) {
			deleted := func(finalizer string) metav1.ObjectMeta {
				return metav1.ObjectMeta{
					Namespace: "apps", Name: "x", Labels: map[string]string{names.LabelCluster: "k"},
					Finalizers: []string{finalizer}, DeletionTimestamp: new(metav1.Now()),
				}
			}
			topic := &strimzi.KafkaTopic{ObjectMeta: deleted(topicFinalizer), Status: strimzi.TopicStatus{TopicName: "x", TopicID: "id"}}
			user := &strimzi.KafkaUser{ObjectMeta: deleted(userFinalizer)}
			namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "apps"}}
			if c.closing {
				namespace.Finalizers, namespace.DeletionTimestamp = []string{"kubernetes"}, new(metav1.Now())
			}
			kube := fake.NewClientBuilder().WithScheme(api.NewScheme()).WithObjects(append(c.kafkas, topic, user, namespace)...).WithStatusSubresource(topic, user).Build()
			r := reconciler{reader{cache: kube, live: kube, passwords: named.New(kube, nil, nil), pageSize: pageSize}, writer{client: kube, live: kube}}
			for _, controller := range []reconcile.Func{r.topics, r.users} {
				if _, err := controller.Reconcile(t.Context(), ctrl.Request{NamespacedName: client.ObjectKey{Namespace: "apps", Name: "k"}}); err != nil {
					t.Fatal(err)
				}
			}
			for object, conditions := range map[client.Object]*[]strimzi.Condition{topic: &topic.Status.Conditions, user: &user.Status.Conditions} {
				err := kube.Get(t.Context(), client.ObjectKeyFromObject(object), object)
				if apierrors.IsNotFound(err) != (c.held == "") || err == nil && (len(*conditions) == 0 || (*conditions)[0].Reason != c.held) {
					t.Errorf("%T: error %v, conditions %v", object, err, *conditions)
				}
			}
		})
	}
}

func TestOnlyAUsersSecretIsAdopted(t *testing.T) {
	for keys, want := range map[string]bool{
		"": true, "password sasl.jaas.config": true, "ca.crt user.crt user.key": true,
		"password": false, "ca.crt": false, "ca.key": false, "user.crt tls.key": false,
	} {
		secret := &corev1.Secret{Data: map[string][]byte{}}
		for key := range strings.FieldsSeq(keys) {
			secret.Data[key] = []byte("x")
		}
		if adoptable(secret) != want {
			t.Errorf("keys %q: want %t", keys, want)
		}
		if secret.OwnerReferences = make([]metav1.OwnerReference, 1); adoptable(secret) {
			t.Errorf("keys %q: adopted from another owner", keys)
		}
	}
}

func TestWhichAnnotationsWakeTheController(t *testing.T) {
	for _, c := range []struct {
		before, now map[string]string
		want        bool
	}{
		{nil, map[string]string{annotationAccounts: "a"}, false},
		{nil, map[string]string{annotationAccounts: "a", names.AnnotationPauseReconciliation: "true"}, true},
		{map[string]string{annotationAccounts: "a"}, map[string]string{annotationAccounts: "a,b"}, true},
		{map[string]string{annotationAccounts: "a"}, nil, true},
	} {
		before, now := &strimzi.KafkaUser{}, &strimzi.KafkaUser{}
		before.Annotations, now.Annotations = c.before, c.now
		if annotationsEdited(event.UpdateEvent{ObjectOld: before, ObjectNew: now}) != c.want {
			t.Errorf("%v to %v: want %t", c.before, c.now, c.want)
		}
	}
}
