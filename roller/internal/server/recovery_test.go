//go:build apiserver

package server

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
)

// book is the KafkaRoll, or nil if there is none.
func (s *site) book() *roll.KafkaRoll {
	book := &roll.KafkaRoll{}
	err := admin.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: "c"}, book)
	if apierrors.IsNotFound(err) {
		return nil
	}
	return must(book, err)
}

func (s *site) disown(object client.Object) {
	must(0, admin.Patch(s.t.Context(), object, client.RawPatch("application/merge-patch+json", []byte(`{"metadata": {"ownerReferences": null}}`))))
}

func (s *site) awaitAdoption() {
	s.t.Helper()
	eventually(s.t, "the Kafka owns its KafkaRoll", func() bool { return metav1.IsControlledBy(s.book(), s.owner) })
}

func TestAQueuedRemovalIsForced(t *testing.T) {
	s := newSite(t, nil)
	s.kafka.Change(func(state *kafkatest.State) {
		state.Partitions = append(state.Partitions, kafka.Partition{Topic: "solo", Leader: 2, Replicas: []int32{2}, ISR: []int32{2}, MinISR: 1})
	})
	shrunk := s.set.DeepCopy()
	shrunk.Spec.Pods = shrunk.Spec.Pods[:2]
	must(0, admin.Update(t.Context(), shrunk))
	removal, force := s.request("c-2"), s.request("c-2")
	removal.Action, removal.Cause = rollerv1.Action_ACTION_REMOVE, rollerv1.Cause_CAUSE_SCALE
	force.Force, force.Pods[0].Forces = true, rollerv1.Action_ACTION_REMOVE
	// It is a broker alone by then, with no vote to give up.
	s.kafka.Change(func(state *kafkatest.State) { state.Voters = []int32{0, 1} })
	if blocked := s.await(s.roll(removal), rollerv1.State_STATE_BLOCKED); blocked.GetReason() != string(roll.ReasonDataLoss) {
		t.Fatalf("the removal is %v", blocked)
	}
	plan := must(roller.PlanRoll(s.ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: "c", Pods: force.GetPods(), Force: true}))
	if step := plan.GetSteps()[0]; !strings.Contains(step.GetWarning(), "no other replica is in sync for solo-0") {
		t.Errorf("the plan says %v", step)
	}
	if stopping := s.await(s.roll(force), rollerv1.State_STATE_STOPPING); stopping.GetAction() != rollerv1.Action_ACTION_REMOVE {
		t.Errorf("the force came to %v", stopping)
	}
	s.awaitStop("c-2")
}

func TestADeletedKafkaRollStaysUntilItsPodIsBack(t *testing.T) {
	s := newSite(t, nil)
	first := s.roll(s.request("c-1"))
	pod := s.awaitStop("c-1")
	must(0, admin.Delete(t.Context(), s.book()))
	must(0, admin.Delete(t.Context(), pod, client.GracePeriodSeconds(0)))
	if book := s.book(); book == nil || !book.Ledger.Updates("c-1") {
		t.Fatalf("the operator would recreate the pod by %+v", book)
	}
	s.kafka.Change(func(state *kafkatest.State) { state.Partitions[0].ISR = []int32{0, 2} })
	s.start("c-1")
	s.await(first, rollerv1.State_STATE_CATCHING_UP)
	if blocked := s.await(s.roll(s.request("c-2")), rollerv1.State_STATE_BLOCKED); blocked.GetReason() != string(roll.ReasonTurn) {
		t.Errorf("the next pod is %v", blocked)
	}
	s.kafka.Change(func(state *kafkatest.State) { state.Partitions[0].ISR = []int32{0, 1, 2} })
	eventually(t, "the KafkaRoll is gone", func() bool { return s.book() == nil })
	// The queue went with it, and a requester that asks again is served.
	s.roll(s.request("c-2"))
	s.awaitStop("c-2")
}

func TestAKafkaRollIsLetGoWithItsKafka(t *testing.T) {
	s := newSite(t, nil)
	s.roll(s.request("c-1"))
	s.awaitStop("c-1")
	if book := s.book(); !slices.Contains(book.Finalizers, roll.Finalizer) {
		t.Fatalf("the decision was written with the finalizers %v", book.Finalizers)
	}
	must(0, admin.Delete(t.Context(), s.owner))
	must(0, admin.Delete(t.Context(), s.book()))
	eventually(t, "the KafkaRoll is gone", func() bool { return s.book() == nil })
}

func TestARestoredClusterIsRolledAndDrained(t *testing.T) {
	old := newSite(t, nil)
	backedUp := old.roll(old.request())
	old.awaitStop("c-1")
	s, backup := newSite(t, nil), old.book()
	create(t.Context(), &roll.KafkaRoll{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "c", Labels: backup.Labels, Finalizers: backup.Finalizers}, Ledger: backup.Ledger,
	})
	s.awaitAdoption()
	s.await(backedUp, rollerv1.State_STATE_DONE)
	eventually(t, "the restarts of the old pods have ended", func() bool { return len(s.book().Ledger.Restarts) == 0 })
	if got, book := s.terminating(), s.book(); len(got) > 0 || len(book.Finalizers) > 0 {
		t.Fatalf("%v are terminating, and the finalizers are %v", got, book.Finalizers)
	}
	s.roll(s.request("c-2"))
	s.restart("c-2")
	s.roll(s.eviction("c-1"))
	s.awaitStop("c-1")
}

func TestAnEarlierKafkasLedgerIsAdopted(t *testing.T) {
	for name, orphaned := range map[string]bool{"orphaned": true, "still owned": false} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, paused)
			s.await(s.roll(s.request("c-1")), rollerv1.State_STATE_BLOCKED)
			must(0, admin.Delete(t.Context(), s.owner))
			if orphaned {
				s.disown(s.book())
			}
			must(0, admin.Delete(t.Context(), s.set))
			s.createKafka(nil)
			s.awaitAdoption()
			s.createPodSet()
			s.awaitStop("c-1")
		})
	}
}

func TestOrphanedPodsWaitForTheirPodSet(t *testing.T) {
	s := newSite(t, nil)
	first := s.roll(s.request("c-1"))
	stopped := s.awaitStop("c-1")
	for _, pod := range s.set.Spec.Pods {
		s.disown(s.pod(pod.Name))
	}
	must(0, admin.Delete(t.Context(), s.set))
	must(0, admin.Delete(t.Context(), stopped, client.GracePeriodSeconds(0)))

	removal, force := s.request("c-2"), s.request("c-2")
	removal.Action, force.Force = rollerv1.Action_ACTION_REMOVE, true
	_, err := roller.RequestRoll(s.ctx, removal)
	refused(t, err, codes.FailedPrecondition, "pod set of c-2 is missing")
	for _, request := range []*rollerv1.RequestRollRequest{s.eviction("c-2"), force} {
		if blocked := s.await(s.roll(request), rollerv1.State_STATE_BLOCKED); blocked.GetReason() != string(roll.ReasonPodSetMissing) {
			t.Errorf("%v is %v", request, blocked)
		}
	}
	if !s.book().Ledger.Updates("c-1") {
		t.Fatalf("the decision about the stopped pod is lost: %+v", s.book().Ledger)
	}
	s.createPodSet()
	s.start("c-1")
	s.await(first, rollerv1.State_STATE_DONE)
	s.awaitStop("c-2")
}
