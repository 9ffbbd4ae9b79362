//go:build apiserver

package server

import (
	"context"
	"fmt"
	"strings"
	"testing"

	authzv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/yaml"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
	"github.com/ballast-kafka/ballast/services/names"
)

// awaitPermission waits for the API server's own cache of roles.
func awaitPermission(t *testing.T, account metav1.ObjectMeta, resource string) {
	resource, subresource, _ := strings.Cut(resource, "/")
	eventually(t, "the role applies", func() bool {
		review := &authzv1.SubjectAccessReview{Spec: authzv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:" + account.Namespace + ":" + account.Name,
			ResourceAttributes: &authzv1.ResourceAttributes{
				Namespace: account.Namespace, Verb: "get", Group: "ballast.io", Resource: resource, Subresource: subresource,
			},
		}}
		create(t.Context(), review)
		return review.Status.Allowed
	})
}

// site is a cluster "c" of three combined nodes, c-0 to c-2, in a namespace of its own. The test plays the operator and
// the kubelet, and Kafka is a stand-in.
type site struct {
	t         *testing.T
	ctx       context.Context
	namespace string
	owner     *unstructured.Unstructured
	set       *podset.StrimziPodSet
	kafka     *kafkatest.Cluster
}

var sites int

func newSite(t *testing.T, annotations map[string]string) *site {
	sites++
	s := &site{t: t, namespace: fmt.Sprint("site-", sites)}
	all := []int32{0, 1, 2}
	s.kafka = kafkatest.New(t, s.namespace, "c", kafkatest.State{
		Leader: 0, Voters: all, Partitions: []kafka.Partition{{Topic: "orders", Leader: 0, Replicas: []int32{1, 0, 2}, ISR: all, MinISR: 2}},
	})
	connectors.Store(s.namespace, s.kafka.Connect)
	create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}},
		&corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: names.OperatorCerts("c")}, Data: s.kafka.Secret})
	s.createKafka(annotations)
	s.createPodSet()
	for _, pod := range s.set.Spec.Pods {
		s.start(pod.Name)
	}
	s.ctx = signInWithAllPermissions(t, s.namespace)
	return s
}

func (s *site) createKafka(annotations map[string]string) {
	s.owner = &unstructured.Unstructured{}
	must(0, yaml.Unmarshal([]byte(`{apiVersion: kafka.strimzi.io/v1, kind: Kafka, metadata: {name: c},
spec: {kafka: {listeners: [{name: plain, port: 9092, type: internal, tls: false}]}}}`), s.owner))
	s.owner.SetNamespace(s.namespace)
	s.owner.SetAnnotations(annotations)
	create(s.t.Context(), s.owner)
}

func (s *site) createPodSet() {
	s.set = &podset.StrimziPodSet{ObjectMeta: s.definition("c").ObjectMeta}
	for id := range 3 {
		s.set.Spec.Pods = append(s.set.Spec.Pods, *s.definition(fmt.Sprint("c-", id)))
	}
	must(0, controllerutil.SetControllerReference(s.owner, s.set, admin.Scheme()))
	create(s.t.Context(), s.set)
}

func (s *site) definition(name string) *corev1.Pod {
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: s.namespace, Name: name, Annotations: map[string]string{names.AnnotationRevision: "one"},
			Labels: map[string]string{
				names.LabelCluster: "c", names.LabelManagedBy: names.ManagedBy, names.LabelPool: "all",
				names.LabelBrokerRole: "true", names.LabelControllerRole: "true",
			},
		},
		Spec: corev1.PodSpec{
			NodeName: "node", Containers: []corev1.Container{{Name: names.KafkaContainer, Image: "kafka"}},
			Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
				PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data-" + name},
			}}},
		},
	}
}

func (s *site) start(name string) {
	pod := s.definition(name)
	must(0, controllerutil.SetControllerReference(s.set, pod, admin.Scheme()))
	create(s.t.Context(), pod)
	pod.Status = corev1.PodStatus{
		Phase: corev1.PodRunning, Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}},
		ContainerStatuses: []corev1.ContainerStatus{{Name: names.KafkaContainer, Ready: true, State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}}},
	}
	must(0, admin.Status().Update(s.t.Context(), pod))
}

func (s *site) pod(name string) *corev1.Pod {
	pod := &corev1.Pod{}
	must(0, admin.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: name}, pod))
	return pod
}

func (s *site) terminating() (names []string) {
	for _, pod := range s.set.Spec.Pods {
		if s.pod(pod.Name).DeletionTimestamp != nil {
			names = append(names, pod.Name)
		}
	}
	return names
}

// awaitStop waits for the roller to delete a pod, and fails if it is not this one alone.
func (s *site) awaitStop(name string) *corev1.Pod {
	s.t.Helper()
	eventually(s.t, "a pod terminates", func() bool { return len(s.terminating()) > 0 })
	if got := s.terminating(); len(got) != 1 || got[0] != name {
		s.t.Fatalf("%v are terminating, want %s", got, name)
	}
	return s.pod(name)
}

func (s *site) restart(name string) {
	s.t.Helper()
	must(0, admin.Delete(s.t.Context(), s.awaitStop(name), client.GracePeriodSeconds(0)))
	s.start(name)
}

func (s *site) request(pods ...string) *rollerv1.RequestRollRequest {
	request := &rollerv1.RequestRollRequest{Namespace: s.namespace, Cluster: "c", All: len(pods) == 0}
	for _, name := range pods {
		request.Pods = append(request.Pods, &rollerv1.PodRef{Name: name})
	}
	return request
}

func (s *site) roll(request *rollerv1.RequestRollRequest) *rollerv1.Roll {
	return must(roller.RequestRoll(s.ctx, request)).GetRoll()
}

// await watches a roll until its first restart is in a state.
func (s *site) await(roll *rollerv1.Roll, state rollerv1.State) *rollerv1.Restart {
	ctx, cancel := context.WithCancel(s.ctx)
	defer cancel()
	stream := must(roller.WatchRoll(ctx, &rollerv1.WatchRollRequest{Namespace: s.namespace, Cluster: "c", Id: roll.GetId()}))
	for {
		if restart := must(stream.Recv()).GetRoll().GetRestarts()[0]; restart.GetState() == state {
			return restart
		}
	}
}
