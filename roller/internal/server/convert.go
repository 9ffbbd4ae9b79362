package server

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/types/known/timestamppb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

var actions = map[roll.Action]rollerv1.Action{
	roll.ActionJoin:           rollerv1.Action_ACTION_JOIN,
	roll.ActionRestart:        rollerv1.Action_ACTION_RESTART,
	roll.ActionWipe:           rollerv1.Action_ACTION_WIPE,
	roll.ActionReplaceVolumes: rollerv1.Action_ACTION_REPLACE_VOLUMES,
	roll.ActionStop:           rollerv1.Action_ACTION_STOP,
	roll.ActionRemove:         rollerv1.Action_ACTION_REMOVE,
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
		Id: q.Roll, Namespace: at.GetNamespace(), Kind: targetOf(at).Kind, Cluster: at.GetCluster(), Cause: causes[q.Cause], Reason: q.Reason,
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

func toMember(m kafkagate.Member) *rollerv1.Member {
	if m.Is(kafkagate.ZooKeeper) {
		m.ID += 1 - kafkagate.ZooKeeperID
	}
	return &rollerv1.Member{
		Zookeeper: m.Is(kafkagate.ZooKeeper),
		Pod:       m.Name, Uid: string(m.UID), NodeId: m.ID, Pool: m.Pool, Broker: m.Is(kafkagate.Broker), Controller: m.Is(kafkagate.Voter),
		ActiveController: m.Active, Node: m.KubeNode.Name, Rack: m.Rack, Revision: m.Revision, WantedRevision: m.Wanted,
		Leaders: int32(m.Leaders), Replicas: int32(m.Replicas), InSyncReplicas: int32(m.InSyncReplicas),
		InSync: m.Lag == "", Message: m.Lag, Fenced: m.Fenced, Stopped: m.Stopped, Volumes: toVolumes(m),
	}
}

func toWorker(p *plan.Pod, lag string) *rollerv1.Member {
	return &rollerv1.Member{
		Worker: true, Pod: p.Name, Uid: string(p.UID), NodeId: p.ID, Node: p.KubeNode.Name, Rack: p.Rack, Revision: p.Revision, WantedRevision: p.Wanted,
		InSync: lag == "", Message: lag,
	}
}

// toVolumes joins what Kubernetes says of a pod's PVCs with what the broker says of its volumes.
func toVolumes(m kafkagate.Member) []*rollerv1.Volume {
	var volumes []*rollerv1.Volume
	for _, pvc := range m.PVCs {
		volumes = append(volumes, &rollerv1.Volume{Name: strings.TrimSuffix(pvc.Name, "-"+m.Name), Pvc: pvc.Name, PvcDeleted: slices.Contains(m.Doomed, pvc.Name)})
	}
	for _, said := range m.Volumes {
		at := slices.IndexFunc(volumes, func(v *rollerv1.Volume) bool { return v.GetName() == said.Name })
		if at < 0 {
			at, volumes = len(volumes), append(volumes, &rollerv1.Volume{Name: said.Name})
		}
		if volumes[at].Error = said.Error; said.Error == "" {
			volumes[at].UsedPercent = new(int32(said.UsedPercent))
		}
	}
	return volumes
}

func toPartitions(some kafka.SomePartitions) *rollerv1.Partitions {
	return &rollerv1.Partitions{Count: int32(some.Count), Names: some.Names}
}
