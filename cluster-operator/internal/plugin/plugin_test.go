package plugin

import (
	"bytes"
	"context"
	"io"
	"maps"
	"strconv"
	"strings"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

type fakeRoller struct {
	rollerv1.RollerServiceClient
	plan  *rollerv1.PlanRollResponse
	rolls []*rollerv1.Roll
	// watches holds what each call of WatchRoll sends before it breaks. Further calls send nothing.
	watches   [][]*rollerv1.Roll
	requested *rollerv1.RequestRollRequest
	cancelled []string
}

func (f *fakeRoller) PlanRoll(_ context.Context, r *rollerv1.PlanRollRequest, _ ...grpc.CallOption) (*rollerv1.PlanRollResponse, error) {
	if r.GetCluster() != "k" {
		return nil, status.Error(codes.NotFound, "no such Kafka")
	}
	return f.plan, nil
}

// ListRolls sends one roll a page.
func (f *fakeRoller) ListRolls(_ context.Context, r *rollerv1.ListRollsRequest, _ ...grpc.CallOption) (*rollerv1.ListRollsResponse, error) {
	if i, _ := strconv.Atoi(r.GetPageToken()); i < len(f.rolls) {
		return &rollerv1.ListRollsResponse{Rolls: f.rolls[i : i+1], NextPageToken: strconv.Itoa(i + 1)}, nil
	}
	return &rollerv1.ListRollsResponse{}, nil
}

func (f *fakeRoller) RequestRoll(_ context.Context, r *rollerv1.RequestRollRequest, _ ...grpc.CallOption) (*rollerv1.RequestRollResponse, error) {
	f.requested = r
	return &rollerv1.RequestRollResponse{Roll: rollIn("r1", rollerv1.State_STATE_QUEUED)}, nil
}

func (f *fakeRoller) CancelRoll(_ context.Context, r *rollerv1.CancelRollRequest, _ ...grpc.CallOption) (*rollerv1.CancelRollResponse, error) {
	f.cancelled = append(f.cancelled, r.GetId())
	return &rollerv1.CancelRollResponse{Roll: rollIn(r.GetId(), rollerv1.State_STATE_CANCELLED)}, nil
}

func (f *fakeRoller) WatchRoll(context.Context, *rollerv1.WatchRollRequest, ...grpc.CallOption) (grpc.ServerStreamingClient[rollerv1.WatchRollResponse], error) {
	if len(f.watches) == 0 {
		return nil, status.Error(codes.Unavailable, "gone")
	}
	next := &fakeStream{rolls: f.watches[0]}
	f.watches = f.watches[1:]
	return next, nil
}

type fakeStream struct {
	grpc.ClientStream
	rolls []*rollerv1.Roll
}

func (f *fakeStream) Recv() (*rollerv1.WatchRollResponse, error) {
	if len(f.rolls) == 0 {
		return nil, io.EOF
	}
	next := f.rolls[0]
	f.rolls = f.rolls[1:]
	return &rollerv1.WatchRollResponse{Roll: next}, nil
}

func rollIn(id string, state rollerv1.State) *rollerv1.Roll {
	restart := &rollerv1.Restart{Pod: "k-a-0", Uid: "u", State: state}
	switch state {
	case rollerv1.State_STATE_BLOCKED:
		restart.Reason, restart.Message = "MinISR", "orders-1 needs broker 1"
	case rollerv1.State_STATE_DONE:
		restart.StopTime, restart.FinishTime = &timestamppb.Timestamp{Seconds: 10}, &timestamppb.Timestamp{Seconds: 22}
	}
	return &rollerv1.Roll{Id: id, Cause: rollerv1.Cause_CAUSE_API, Restarts: []*rollerv1.Restart{restart}, Finished: finished(restart)}
}

type fixture struct {
	*testing.T
	kube   client.Client
	roller *fakeRoller
}

func newFixture(t *testing.T, annotations map[string]string) fixture {
	kafka := &strimzi.Kafka{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "k", Annotations: annotations}}
	return fixture{t, fake.NewClientBuilder().WithScheme(api.NewScheme()).WithObjects(kafka).Build(), &fakeRoller{
		plan: &rollerv1.PlanRollResponse{Members: []*rollerv1.Member{{
			Pod: "k-a-0", Broker: true, Controller: true, ActiveController: true, Node: "n1", Rack: "z1",
			Revision: "old", WantedRevision: "new", Leaders: 4, Replicas: 9, InSyncReplicas: 9, InSync: true,
		}}},
	}}
}

// expect runs a command line, and looks for texts in its output with each run of spaces made one.
func (f fixture) expect(line string, code int, texts ...string) string {
	f.Helper()
	var out bytes.Buffer
	got := run(f.Context(), &session{stdout: &out, stderr: &out, namespace: "ns", kube: f.kube, roller: f.roller}, strings.Fields(line))
	if got != code {
		f.Errorf("%s: exit code %d, want %d\n%s", line, got, code, &out)
	}
	for _, text := range texts {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), text) {
			f.Errorf("%s: no %q in\n%s", line, text, &out)
		}
	}
	return out.String()
}

func TestStatusAndPlan(t *testing.T) {
	f := newFixture(t, nil)
	f.expect("status", 0, "1 of 1 pods in sync; rollouts: always", "k-a-0 broker,controller(active) n1 z1 old->new 4 9/9 - yes", "No restart is queued")
	f.expect("status kafka/k -o json", 0, `"healthy": true`, `"halt": null`, `"nodeId": 0`, `"rolls": []`)
	f.expect("status other", exitError, "error: no such Kafka")
	f.roller.plan.Steps = []*rollerv1.Step{{Pod: "k-a-0", Node: "n1", Wave: 1, Warning: "t-0 goes offline"}}
	f.expect("plan", 0, "1 k-a-0 n1 - (warning: t-0 goes offline)")
	f.expect("plan --node typo", exitError, `"typo" not found`)

	f.roller.rolls = []*rollerv1.Roll{rollIn("r1", rollerv1.State_STATE_BLOCKED)}
	f.roller.plan.KafkaError, f.roller.plan.Members[0].InSync = "no such host", false
	f.roller.plan.Steps[0] = &rollerv1.Step{Pod: "k-a-0", Reason: "KafkaUnreachable", Message: "no such host"}
	f.expect("status", exitBlocked, "Kafka cannot be seen: no such host", "old->new - - - no", "r1 k-a-0 API Blocked - MinISR: orders-1 needs broker 1")
	f.expect("plan k", exitBlocked, "blocked k-a-0 - - KafkaUnreachable: no such host")
	f.expect("plan k -o yaml", exitBlocked, "wave: 0")

	if err := f.kube.Create(t.Context(), &strimzi.Kafka{ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "l"}}); err != nil {
		t.Fatal(err)
	}
	f.expect("status", exitUsage, "name one of k, l")
	f.expect("__complete status k", 0, "k l :4")
}

func TestRoll(t *testing.T) {
	f := newFixture(t, nil)
	blocked := rollIn("r1", rollerv1.State_STATE_BLOCKED)
	f.roller.watches = [][]*rollerv1.Roll{{blocked}, {blocked, rollIn("r1", rollerv1.State_STATE_CATCHING_UP), rollIn("r1", rollerv1.State_STATE_DONE)}}
	out := f.expect("roll k --pod pod/k-a-0 --force --reason why", 0, "0/1 k-a-0 CatchingUp", "1/1 k-a-0 Done after 12s", "has finished")
	if strings.Count(out, "MinISR") != 1 {
		t.Errorf("reconnecting repeats or loses progress:\n%s", out)
	}
	want := &rollerv1.RequestRollRequest{Namespace: "ns", Cluster: "k", Pods: []*rollerv1.PodRef{{Name: "k-a-0"}}, Cause: rollerv1.Cause_CAUSE_API, Force: true, Reason: "why"}
	if !proto.Equal(f.roller.requested, want) {
		t.Errorf("requested %v", f.roller.requested)
	}

	f.roller.watches = [][]*rollerv1.Roll{{rollIn("r1", rollerv1.State_STATE_CANCELLED)}}
	f.expect("roll k --pool a", exitCancelled, "was cancelled for k-a-0")
	f.expect("roll k --timeout 1ms", exitTimeout, "kubectl ballast cancel -n ns k r1")
	f.expect("roll k --wait=false -o json", 0, `"id": "r1"`)
	if !f.roller.requested.GetAll() {
		t.Errorf("requested %v", f.roller.requested)
	}
}

func TestForceAppliesToWhatIsQueuedForANamedPod(t *testing.T) {
	f := newFixture(t, nil)
	f.roller.rolls = []*rollerv1.Roll{rollIn("r0", rollerv1.State_STATE_BLOCKED)}
	f.roller.rolls[0].Restarts[0].Action = rollerv1.Action_ACTION_REMOVE
	f.roller.plan.Steps = []*rollerv1.Step{{Pod: "k-a-0", Wave: 1, Warning: "no other replica is in sync for solo-0"}}
	out := f.expect("roll k --pod k-a-0 --force --wait=false", 0, "Forcing the queued Remove of k-a-0: it is deleted for good; no other replica is in sync for solo-0.")
	want := &rollerv1.PodRef{Name: "k-a-0", Uid: "u", Forces: rollerv1.Action_ACTION_REMOVE}
	if got := f.roller.requested.GetPods()[0]; !proto.Equal(got, want) || strings.Index(out, "Forcing") > strings.Index(out, "accepted") {
		t.Errorf("requested %v, and printed\n%s", got, out)
	}
	f.expect("roll k --force --wait=false", 0, "The queued Remove of k-a-0 is not forced")
	if f.expect("roll k --pod k-a-0 --wait=false", 0); forces(f.roller.requested.GetPods()[0]) {
		t.Errorf("without --force, requested %v", f.roller.requested)
	}
}

func TestWrongUsageRollsNothing(t *testing.T) {
	f := newFixture(t, nil)
	for _, line := range []string{
		"roll", "roll k k-a-0", "roll k --pod=", "roll k --pool=", "roll k --pod a --pool b", "roll k -o wide", "rol k", "plan -A", "plan --node=", "pause",
	} {
		f.expect(line, exitUsage, "error:")
	}
	if f.roller.requested != nil {
		t.Errorf("requested %v", f.roller.requested)
	}
}

func TestHistoryAndCancel(t *testing.T) {
	f := newFixture(t, nil)
	f.expect("history", 0, "No restart is on record")
	spec, done := rollIn("r2", rollerv1.State_STATE_BLOCKED), rollIn("r1", rollerv1.State_STATE_DONE)
	spec.Cause, done.OnBehalfOf, done.Reason = rollerv1.Cause_CAUSE_SPEC, "ana", "two\nlines\x1b[2J"
	f.roller.rolls = []*rollerv1.Roll{rollIn("r3", rollerv1.State_STATE_BLOCKED), spec, done}
	if out := f.expect("history", 0, "r1 - k-a-0 API Done 12s ana two lines [2J - r2"); strings.Count(out, "\n") != 4 {
		t.Errorf("not a line a restart:\n%s", out)
	}
	if out := f.expect("history --limit 2", 0, "r2", "r3"); strings.Contains(out, "r1") {
		t.Errorf("past the limit:\n%s", out)
	}
	f.roller.rolls = f.roller.rolls[:2]
	f.expect("cancel k", 0, "r3 - k-a-0 API Cancelled", "r2 is left alone")
	f.expect("cancel k r2", 0)
	if got := strings.Join(f.roller.cancelled, " "); got != "r3 r2" {
		t.Errorf("cancelled %s", got)
	}
}

func TestResumeRestoresWhatPauseFound(t *testing.T) {
	for want, before := range map[string]map[string]string{
		"always":    nil,
		"in-window": {names.AnnotationRolls: "In-Window", "other": "kept"},
		"paused (by strimzi.io/pause-reconciliation)": {names.AnnotationPauseReconciliation: "true"},
	} {
		f := newFixture(t, before)
		for _, command := range []string{"pause k", "pause k", "status k"} {
			f.expect(command, 0, "rollouts: paused")
		}
		f.expect("resume k", 0, "rollouts: "+want)
		f.expect("resume k", 0, "rollouts: "+want)
		var kafka strimzi.Kafka
		if err := f.kube.Get(t.Context(), client.ObjectKey{Namespace: "ns", Name: "k"}, &kafka); err != nil || !maps.Equal(kafka.Annotations, before) {
			t.Errorf("annotations %v, want %v; error %v", kafka.Annotations, before, err)
		}
	}
}
