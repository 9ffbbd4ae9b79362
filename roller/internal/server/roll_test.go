//go:build apiserver

package server

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka/kafkatest"
	"github.com/ballast-kafka/ballast/services/names"
)

func (s *site) awaitEvent(reason, says string) {
	s.t.Helper()
	eventually(s.t, "there is an Event "+reason, func() bool {
		var events eventsv1.EventList
		must(0, admin.List(s.t.Context(), &events, client.InNamespace(s.namespace)))
		return slices.ContainsFunc(events.Items, func(e eventsv1.Event) bool {
			return e.Reason == reason && e.Regarding.Kind == "Kafka" && e.Related != nil && strings.Contains(e.Note, says)
		})
	})
}

// counter is the value of this site's series with a label value.
func (s *site) counter(name, label string) float64 {
	for _, family := range must(ctrlmetrics.Registry.Gather()) {
		for _, series := range family.GetMetric() {
			var values []string
			for _, pair := range series.GetLabel() {
				values = append(values, pair.GetValue())
			}
			if family.GetName() == name && slices.Contains(values, s.namespace) && slices.Contains(values, label) {
				return series.GetCounter().GetValue()
			}
		}
	}
	return 0
}

func TestARollFromRequestToHistory(t *testing.T) {
	s := newSite(t, nil)
	request := s.request()
	request.Reason = "100% sure"
	first := s.roll(request)
	stream := must(roller.WatchRoll(s.ctx, &rollerv1.WatchRollRequest{Namespace: s.namespace, Cluster: "c", Id: first.GetId()}))
	// With foreground propagation, what the pod owns would be deleted while its containers still need it.
	if pod := s.awaitStop("c-1"); len(pod.Finalizers) > 0 || *pod.DeletionGracePeriodSeconds == 0 {
		t.Errorf("the pod was deleted with the finalizers %v and %d s of grace", pod.Finalizers, *pod.DeletionGracePeriodSeconds)
	}
	for _, name := range []string{"c-1", "c-2", "c-0"} {
		s.restart(name)
	}
	var last *rollerv1.Roll
	for response, err := stream.Recv(); !errors.Is(err, io.EOF); response, err = stream.Recv() {
		last = must(response, err).GetRoll()
	}
	retry := s.request()
	retry.All = false
	for _, r := range last.GetRestarts() {
		if r.GetState() != rollerv1.State_STATE_DONE || r.GetReplacementUid() != string(s.pod(r.GetPod()).UID) || !r.GetStopTime().AsTime().Before(r.GetFinishTime().AsTime()) {
			t.Errorf("the watch ended with %v", r)
		}
		retry.Pods = append(retry.Pods, &rollerv1.PodRef{Name: r.GetPod(), Uid: r.GetUid()})
	}
	if again := s.roll(retry); again.GetId() != first.GetId() || !again.GetFinished() {
		t.Errorf("repeating the request by UID gave %v", again)
	}
	s.kafka.Change(func(state *kafkatest.State) {
		if leader := state.Partitions[0].Leader; leader != 1 {
			t.Errorf("broker %d leads, and not the preferred one", leader)
		}
	})
	s.awaitEvent("ManualRollingUpdate", "100% sure")
	if n := s.counter("ballast_roller_restarts_total", "API"); n != 3 {
		t.Errorf("%v restarts were counted", n)
	}
}

func TestWorkWaitsForKafkaAndResumesByItself(t *testing.T) {
	s := newSite(t, nil)
	s.kafka.Change(func(state *kafkatest.State) { state.Unreachable = &net.DNSError{Err: "no such host", Name: "c-0"} })
	blocked := s.await(s.roll(s.request("c-1")), rollerv1.State_STATE_BLOCKED)
	if blocked.GetReason() != string(roll.ReasonUnreachable) || !strings.Contains(blocked.GetMessage(), "no such host") || len(s.terminating()) > 0 {
		t.Errorf("got %v, with %v terminating", blocked, s.terminating())
	}
	s.awaitEvent("KafkaUnreachable", "no such host")
	s.kafka.Change(func(state *kafkatest.State) { state.Unreachable = nil })
	s.awaitStop("c-1")
	if s.counter("ballast_roller_blocked_seconds_total", "KafkaUnreachable") <= 0 {
		t.Error("no blocked time was counted")
	}
}

func TestAHiddenTopicBlocksARestartUntilItCanBeSeen(t *testing.T) {
	s := newSite(t, nil)
	hides := kafkatest.Authorizer{Hides: func(topic string) bool { return topic == "orders" }}
	s.kafka.Change(func(state *kafkatest.State) {
		state.Brokers, state.Authorizers = []int32{0, 1, 2}, map[int32]kafkatest.Authorizer{0: hides, 1: hides, 2: hides}
	})
	plan := must(roller.PlanRoll(s.ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: "c", Pods: s.request("c-1").GetPods()}))
	if step := plan.GetSteps()[0]; step.GetReason() != "TopicsHidden" {
		t.Fatalf("the plan says %v", step)
	}
	blocked := s.await(s.roll(s.request("c-1")), rollerv1.State_STATE_BLOCKED)
	if blocked.GetReason() != "TopicsHidden" || !strings.Contains(blocked.GetMessage(), "the topic orders") || len(s.terminating()) > 0 {
		t.Errorf("got %v, with %v terminating", blocked, s.terminating())
	}
	s.awaitEvent("TopicsHidden", "the topic orders")
	if summary := s.book().Ledger.Summary; !strings.Contains(summary, "TopicsHidden") {
		t.Errorf("the summary is %q", summary)
	}
	s.kafka.Change(func(state *kafkatest.State) { state.Authorizers = map[int32]kafkatest.Authorizer{0: {}, 1: {}, 2: {}} })
	s.awaitStop("c-1")
}

func TestAClusterThatHangsHoldsUpNoOther(t *testing.T) {
	hung, healthy := newSite(t, nil), newSite(t, nil)
	entered := make(chan struct{}, 100)
	connectors.Store(hung.namespace, func(context.Context, string, string) (net.Conn, error) {
		entered <- struct{}{}
		<-t.Context().Done()
		return nil, net.ErrClosed
	})
	t.Cleanup(func() { connectors.Store(hung.namespace, hung.kafka.Connect) })
	hung.roll(hung.request())
	<-entered
	healthy.roll(healthy.request("c-2"))
	healthy.awaitStop("c-2")
}

func TestWindowsAreReadFromTheKafka(t *testing.T) {
	s := newSite(t, map[string]string{names.AnnotationRolls: "in-window"})
	c := s.open()
	windows := func(expression string) {
		must(0, admin.Patch(t.Context(), c.Kafka, client.RawPatch("application/merge-patch+json", []byte(`{"spec": {"maintenanceTimeWindows": ["`+expression+`"]}}`))))
	}
	windows("* * 25 ? * *")
	if blocked := s.await(s.roll(s.request("c-1")), rollerv1.State_STATE_BLOCKED); blocked.GetReason() != string(roll.ReasonWindow) || !strings.Contains(blocked.GetMessage(), "hour") {
		t.Errorf("got %v", blocked)
	}
	windows("* * * ? * *")
	s.awaitStop("c-1")
}

func (s *site) open() *target.Cluster {
	access := target.Access{Live: admin, Client: admin, Connect: s.kafka.Connect}
	return must(access.Open(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: "c"}))
}

func TestALeaderThatWakesCannotActOnItsOldDecision(t *testing.T) {
	s := newSite(t, nil)
	// The old leader looks, records its decision, and freezes. Then the restart stops being safe.
	frozen := s.open()
	pod := must(frozen.Pods(t.Context()))[1]
	s.kafka.Change(func(state *kafkatest.State) { state.Partitions[0].ISR = []int32{0, 1} })
	now := ledger.Stamp(time.Now())
	must(frozen.Change(t.Context(), func(l *roll.Ledger) error {
		l.Restarts = []roll.Restart{{
			Pod: pod.Name, UID: pod.UID, State: roll.Stopping, Since: now, StoppedAt: &now,
			Requests: []roll.Request{{Roll: "old", Cause: roll.CauseAPI, Action: roll.ActionRestart, At: now}},
		}}
		return nil
	}))
	if blocked := s.await(&rollerv1.Roll{Id: "old"}, rollerv1.State_STATE_BLOCKED); blocked.GetReason() != string(roll.ReasonMinISR) {
		t.Errorf("the new leader came to %v", blocked)
	}
	if err := frozen.Delete(t.Context(), pod, time.Now().Add(time.Hour)); !errors.Is(err, executor.ErrConflict) || len(s.terminating()) > 0 {
		t.Errorf("the old leader's delete gave %v, and %v are terminating", err, s.terminating())
	}
}

func TestAWipeIsPinnedToItsPVCs(t *testing.T) {
	s := newSite(t, nil)
	pvc := &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "data-c-1"},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
		},
	}
	create(t.Context(), pvc)
	request := s.request("c-1")
	request.Action = rollerv1.Action_ACTION_WIPE
	s.roll(request)
	s.awaitStop("c-1")
	r := must(s.open().Ledger(t.Context())).Ledger.Restarts[0]
	if r.Action != roll.ActionWipe || !slices.Equal(r.Claims, []roll.Claim{{Name: pvc.Name, UID: pvc.UID}}) {
		t.Errorf("the decision is %+v", r)
	}
}
