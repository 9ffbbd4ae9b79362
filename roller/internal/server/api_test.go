//go:build apiserver

package server

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"
	healthv1 "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

var paused = map[string]string{names.AnnotationRolls: "paused"}

func refused(t *testing.T, err error, code codes.Code, says string) {
	t.Helper()
	if status.Code(err) != code || !strings.Contains(status.Convert(err).Message(), says) {
		t.Errorf("got %v, want %s with %q", err, code, says)
	}
}

func TestCallersAreChecked(t *testing.T) {
	s, other := newSite(t, paused), newSite(t, paused)
	create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "unwatched"}})
	forced, elsewhere := s.request(), s.request()
	forced.Force, elsewhere.Namespace = true, "unwatched"
	requester := signIn(t, s.namespace, names.RollerAudience, "kafkarolls/request")
	evictor := signIn(t, s.namespace, names.RollerAudience, "kafkarolls/evict")
	for name, test := range map[string]struct {
		ctx     context.Context
		request *rollerv1.RequestRollRequest
		code    codes.Code
		says    string
	}{
		"no token":              {t.Context(), s.request(), codes.Unauthenticated, "authorization: Bearer"},
		"a made-up token":       {metadata.AppendToOutgoingContext(t.Context(), "authorization", "Bearer x"), s.request(), codes.Unauthenticated, "not a valid one"},
		"another audience":      {signIn(t, s.namespace, "other", "kafkarolls/request"), s.request(), codes.Unauthenticated, "ballast-roller"},
		"another namespace":     {other.ctx, s.request(), codes.PermissionDenied, "in namespace " + s.namespace},
		"a reader":              {signIn(t, s.namespace, names.RollerAudience, "kafkarolls"), s.request(), codes.PermissionDenied, "kafkarolls/request"},
		"force":                 {requester, forced, codes.PermissionDenied, "kafkarolls/force"},
		"more than an eviction": {evictor, s.request("c-0"), codes.PermissionDenied, "kafkarolls/request"},
		"a reader's eviction":   {signIn(t, s.namespace, names.RollerAudience, "kafkarolls"), s.eviction("c-0"), codes.PermissionDenied, "kafkarolls/evict"},
		"not watched":           {signInWithAllPermissions(t, "unwatched"), elsewhere, codes.FailedPrecondition, "does not watch"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := roller.RequestRoll(test.ctx, test.request)
			refused(t, err, test.code, test.says)
		})
	}
	_, err := roller.ListRolls(requester, &rollerv1.ListRollsRequest{Namespace: s.namespace, Cluster: "c"})
	refused(t, err, codes.PermissionDenied, "may not get kafkarolls")
	_, err = must(roller.WatchRoll(other.ctx, &rollerv1.WatchRollRequest{Namespace: s.namespace, Cluster: "c", Id: "x"})).Recv()
	refused(t, err, codes.PermissionDenied, "may not get kafkarolls")
	if rolls := must(roller.ListRolls(s.ctx, &rollerv1.ListRollsRequest{Namespace: s.namespace, Cluster: "c"})).GetRolls(); len(rolls) > 0 {
		t.Errorf("refused calls left the rolls %v", rolls)
	}
	if health := must(healthv1.NewHealthClient(conn).Check(t.Context(), &healthv1.HealthCheckRequest{})); health.GetStatus() != healthv1.HealthCheckResponse_SERVING {
		t.Errorf("without a token, health is %v", health)
	}
}

func (s *site) eviction(pod string) *rollerv1.RequestRollRequest {
	request := s.request(pod)
	request.Cause = rollerv1.Cause_CAUSE_EVICTION
	return request
}

func TestEitherPermissionAllowsAnEviction(t *testing.T) {
	s := newSite(t, nil)
	for _, resource := range []string{"kafkarolls/evict", "kafkarolls/request"} {
		if _, err := roller.RequestRoll(signIn(t, s.namespace, names.RollerAudience, resource), s.eviction("c-1")); err != nil {
			t.Errorf("with %s: %v", resource, err)
		}
	}
}

func TestBadRequestsAreRefusedWithTheirCause(t *testing.T) {
	s := newSite(t, paused)
	create(t.Context(), s.definition("c-9")) // It has our labels, and no owner.
	type request = rollerv1.RequestRollRequest
	for name, test := range map[string]struct {
		edit func(*request)
		code codes.Code
		says string
	}{
		"no namespace":               {func(r *request) { r.Namespace = "" }, codes.InvalidArgument, "namespace"},
		"a path as cluster":          {func(r *request) { r.Cluster = "../c" }, codes.InvalidArgument, "cluster"},
		"an unknown kind":            {func(r *request) { r.Kind = "KafkaBridge" }, codes.InvalidArgument, `or empty, not "KafkaBridge"`},
		"nothing chosen":             {func(r *request) { r.Pods = nil }, codes.InvalidArgument, "exactly one"},
		"two ways":                   {func(r *request) { r.All = true }, codes.InvalidArgument, "exactly one"},
		"a pod twice":                {func(r *request) { r.Pods = append(r.Pods, r.Pods[0]) }, codes.InvalidArgument, "pods[1]"},
		"an unknown action":          {func(r *request) { r.Action = 99 }, codes.InvalidArgument, "action 99"},
		"wiping everything":          {func(r *request) { r.Pods, r.All, r.Action = nil, true, rollerv1.Action_ACTION_WIPE }, codes.InvalidArgument, "must name"},
		"a long reason":              {func(r *request) { r.Reason = strings.Repeat("x", 257) }, codes.InvalidArgument, "reason has 257 bytes"},
		"a huge message":             {func(r *request) { r.Reason = strings.Repeat("x", 300<<10) }, codes.ResourceExhausted, "larger than max"},
		"no such cluster":            {func(r *request) { r.Cluster = "d" }, codes.NotFound, "no such Kafka"},
		"no such pool":               {func(r *request) { r.Pods, r.Pool = nil, "x" }, codes.NotFound, "pool"},
		"a UID that is gone":         {func(r *request) { r.Pods[0].Uid = "old" }, codes.NotFound, "UID old"},
		"a pod not ours":             {func(r *request) { r.Pods[0].Name = "c-9" }, codes.NotFound, "c-9"},
		"forces without force":       {func(r *request) { r.Pods[0].Forces = rollerv1.Action_ACTION_WIPE }, codes.InvalidArgument, "pods[0].forces"},
		"forcing what is not queued": {func(r *request) { r.Force, r.Pods[0].Forces = true, rollerv1.Action_ACTION_WIPE }, codes.FailedPrecondition, "no Wipe of c-0"},
		"removing a member":          {func(r *request) { r.Action = rollerv1.Action_ACTION_REMOVE }, codes.FailedPrecondition, "still in its pod set"},
	} {
		t.Run(name, func(t *testing.T) {
			r := s.request("c-0")
			test.edit(r)
			_, err := roller.RequestRoll(s.ctx, r)
			refused(t, err, test.code, test.says)
		})
	}
}

func TestPagesHoldWhileRollsArriveAndAreCancelled(t *testing.T) {
	s := newSite(t, paused)
	ask := func(i int) string {
		request := s.request("c-0")
		request.OnBehalfOf, request.Reason = fmt.Sprint("user-", i), "one\nline\x1b[2J"
		return s.roll(request).GetId()
	}
	var want, got []string
	for i := range 5 {
		want = slices.Insert(want, 0, ask(i))
	}
	list := &rollerv1.ListRollsRequest{Namespace: s.namespace, Cluster: "c", PageSize: 2}
	for more := true; more; more = list.PageToken != "" {
		page := must(roller.ListRolls(s.ctx, list))
		for _, r := range page.GetRolls() {
			got = append(got, r.GetId())
			cancelled := must(roller.CancelRoll(s.ctx, &rollerv1.CancelRollRequest{Namespace: s.namespace, Cluster: "c", Id: r.GetId()})).GetRoll()
			if !cancelled.GetFinished() || cancelled.GetReason() != "one line [2J" {
				t.Errorf("cancelling gave %v", cancelled)
			}
		}
		ask(100 + len(got))
		list.PageToken = page.GetNextPageToken()
	}
	if !slices.Equal(got, want) {
		t.Errorf("the pages gave %v, want %v", got, want)
	}
	if open := must(roller.ListRolls(s.ctx, &rollerv1.ListRollsRequest{Namespace: s.namespace, Cluster: "c", OpenOnly: true})).GetRolls(); len(open) != 3 {
		t.Errorf("%d rolls are open, want the 3 that came later", len(open))
	}
	list.PageToken = "nonsense"
	_, err := roller.ListRolls(s.ctx, list)
	refused(t, err, codes.InvalidArgument, "page_token")
}

func TestALedgerFromALaterVersionIsLeftAlone(t *testing.T) {
	for _, later := range []roll.Ledger{{Format: roll.Format + 1}, {Format: roll.Format, Kind: "KafkaBridge"}} {
		s := newSite(t, nil)
		book := &roll.KafkaRoll{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "c"}, Ledger: later}
		create(t.Context(), book)
		_, err := roller.RequestRoll(s.ctx, s.request())
		refused(t, err, codes.FailedPrecondition, "newer Ballast")
		if now := s.book(); now.ResourceVersion != book.ResourceVersion {
			t.Errorf("the ledger was rewritten as %+v", now)
		}
	}
}

func TestNoKindMeansKafka(t *testing.T) {
	s := newSite(t, paused)
	named := s.request("c-0")
	named.Kind = "Kafka"
	if first, again := s.roll(s.request("c-0")), s.roll(named); first.GetKind() != "Kafka" || again.GetId() != first.GetId() {
		t.Errorf("without a kind, the roll is %v, and with it %v", first, again)
	}
}

func TestAPlanChangesNothing(t *testing.T) {
	s := newSite(t, nil)
	plan := must(roller.PlanRoll(s.ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: "c", Node: "node"}))
	var steps []string
	for _, step := range plan.GetSteps() {
		steps = append(steps, fmt.Sprint(step.GetWave(), " ", step.GetPod(), step.GetCauses()))
	}
	if want := []string{"1 c-1[CAUSE_EVICTION]", "2 c-2[CAUSE_EVICTION]", "3 c-0[CAUSE_EVICTION]"}; !slices.Equal(steps, want) {
		t.Errorf("the steps are %q, want %q", steps, want)
	}
	if first := plan.GetMembers()[0]; !first.GetActiveController() || !first.GetInSync() || first.GetLeaders() != 1 {
		t.Errorf("the first member is %v", first)
	}
	var books roll.KafkaRollList
	if must(0, admin.List(t.Context(), &books, client.InNamespace(s.namespace))); len(books.Items) > 0 || len(s.terminating()) > 0 {
		t.Errorf("the plan left the ledgers %v and stopped %v", books.Items, s.terminating())
	}
}
