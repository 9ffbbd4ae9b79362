package server

import (
	"google.golang.org/protobuf/types/known/timestamppb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

var actions = map[roll.Action]rollerv1.Action{
	roll.ActionJoin:    rollerv1.Action_ACTION_JOIN,
	roll.ActionRestart: rollerv1.Action_ACTION_RESTART,
	roll.ActionWipe:    rollerv1.Action_ACTION_WIPE,
	roll.ActionRemove:  rollerv1.Action_ACTION_REMOVE,
}

var causes = map[roll.Cause]rollerv1.Cause{
	roll.CauseAPI:          rollerv1.Cause_CAUSE_API,
	roll.CauseSpec:         rollerv1.Cause_CAUSE_SPEC,
	roll.CauseCertificates: rollerv1.Cause_CAUSE_CERTIFICATES,
	roll.CauseEviction:     rollerv1.Cause_CAUSE_EVICTION,
	roll.CauseManual:       rollerv1.Cause_CAUSE_MANUAL,
	roll.CauseScale:        rollerv1.Cause_CAUSE_SCALE,
	roll.CauseStorage:      rollerv1.Cause_CAUSE_STORAGE,
}

var states = map[roll.State]rollerv1.State{
	roll.Queued:     rollerv1.State_STATE_QUEUED,
	roll.Blocked:    rollerv1.State_STATE_BLOCKED,
	roll.Stopping:   rollerv1.State_STATE_STOPPING,
	roll.Starting:   rollerv1.State_STATE_STARTING,
	roll.CatchingUp: rollerv1.State_STATE_CATCHING_UP,
	roll.Parked:     rollerv1.State_STATE_PARKED,
	roll.Stuck:      rollerv1.State_STATE_STUCK,
	roll.Done:       rollerv1.State_STATE_DONE,
	roll.Cancelled:  rollerv1.State_STATE_CANCELLED,
}

func toRoll(at addressed, r ledger.Roll) *rollerv1.Roll {
	q := r.Request
	out := &rollerv1.Roll{
		Id: q.Roll, Namespace: at.GetNamespace(), Kind: roll.KindKafka, Cluster: at.GetCluster(), Cause: causes[q.Cause], Reason: q.Reason,
		Requester: q.Requester, OnBehalfOf: q.OnBehalfOf, Force: q.Force, RequestTime: toTime(&q.At), Finished: r.Finished(),
	}
	for _, restart := range r.Restarts {
		action, _ := ledger.Action(restart)
		out.Restarts = append(out.Restarts, &rollerv1.Restart{
			Pod: restart.Pod, Uid: string(restart.UID), Node: restart.Node, Action: actions[action], State: states[restart.State],
			Reason: string(restart.Reason), Message: restart.Message, Causes: toCauses(restart), Warning: restart.Warning,
			RequestTime: toTime(&restart.Requests[0].At), StopTime: toTime(restart.StoppedAt), FinishTime: toTime(restart.FinishedAt),
			ReplacementUid: string(restart.Replacement),
		})
	}
	return out
}

func toCauses(r *roll.Restart) []rollerv1.Cause {
	var out []rollerv1.Cause
	for _, cause := range ledger.Causes(r) {
		out = append(out, causes[cause])
	}
	return out
}

func toHalt(halt *roll.Halt) *rollerv1.Halt {
	if halt == nil {
		return nil
	}
	return &rollerv1.Halt{Pod: halt.Pod, Revision: halt.Revision, Message: halt.Message, Time: toTime(&halt.At)}
}

func toTime(at *metav1.MicroTime) *timestamppb.Timestamp {
	if at == nil {
		return nil
	}
	return timestamppb.New(at.Time)
}
