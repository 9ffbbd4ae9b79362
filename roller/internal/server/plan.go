package server

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func (s *service) PlanRoll(ctx context.Context, request *rollerv1.PlanRollRequest) (*rollerv1.PlanRollResponse, error) {
	chosen := selection{pods: request.GetPods(), pool: request.GetPool(), all: request.GetAll(), node: request.GetNode()}
	action, err := readAction(request.GetAction())
	switch {
	case err != nil:
		return nil, err
	case chosen.ways() > 1:
		return nil, invalid("set at most one of pods, pool, all and node")
	case chosen.node != "" && (action != roll.ActionRestart || request.GetForce()):
		return nil, invalid("a drain is a plain restart, with no action or force")
	}
	wish := roll.Request{Action: action, Force: request.GetForce()}
	if err := chosen.valid(wish); err != nil {
		return nil, err
	}
	c, err := s.open(ctx, request, mayRead)
	if err != nil {
		return nil, err
	}
	if who := callerOf(ctx); !who.plans.Allow() {
		return nil, status.Errorf(codes.ResourceExhausted, "%s has asked for more than %d plans a second", who.Username, plansPerCaller)
	}
	book, err := c.Ledger(ctx)
	if err != nil {
		return nil, toStatus(err)
	}
	l := &book.Ledger
	snapshot, err := c.Observe(ctx, l)
	if err != nil {
		return nil, toStatus(err)
	}
	response := &rollerv1.PlanRollResponse{Halt: toHalt(l.Halt)}
	var members []plan.Member
	members, response.KafkaError = plan.Members(snapshot, l)
	for _, m := range members {
		response.Members = append(response.Members, toMember(m))
	}
	if err := suppose(&snapshot, l, chosen, wish); err != nil {
		return nil, err
	}
	for _, step := range plan.Preview(snapshot, l) {
		r := &step.Restart
		response.Steps = append(response.Steps, &rollerv1.Step{
			Pod: r.Pod, Node: r.Node, Wave: int32(step.Wave), Reason: string(r.Reason), Message: r.Message, Warning: r.Warning, Causes: toCauses(r),
		})
	}
	return response, nil
}

// suppose changes a snapshot and a ledger as the roll or drain in question would.
func suppose(s *plan.Snapshot, l *roll.Ledger, chosen selection, wish roll.Request) error {
	targets, err := chosen.resolve(s.Pods, wish.Action)
	if err != nil || len(targets) == 0 {
		return err
	}
	wish.Roll, wish.Cause, wish.At = "plan", roll.CauseAPI, ledger.Stamp(s.Now)
	if chosen.node != "" {
		wish.Cause = roll.CauseEviction
		for i := range s.Pods {
			node := &s.Pods[i].Node
			node.Draining = node.Draining || node.Name == chosen.node
		}
	}
	_, err = ledger.Add(l, wish, targets)
	return toStatus(err)
}

func toMember(m plan.Member) *rollerv1.Member {
	if m.ZooKeeper {
		m.ID += 1 - plan.ZooKeeperID
	}
	return &rollerv1.Member{
		Zookeeper: m.ZooKeeper,
		Pod:       m.Name, Uid: string(m.UID), NodeId: m.ID, Pool: m.Pool, Broker: m.Broker, Controller: m.Controller,
		ActiveController: m.Active, Node: m.Node.Name, Rack: m.Rack, Revision: m.Revision, WantedRevision: m.Wanted,
		Leaders: int32(m.Leaders), Replicas: int32(m.Replicas), InSyncReplicas: int32(m.InSyncReplicas),
		InSync: m.Lag == "", Message: m.Lag,
	}
}
