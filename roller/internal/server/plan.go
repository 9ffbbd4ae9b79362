package server

import (
	"context"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/roller/internal/kafkagate"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/roller/internal/target"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

func (s *service) PlanRoll(ctx context.Context, request *rollerv1.PlanRollRequest) (*rollerv1.PlanRollResponse, error) {
	chosen := selection{pods: request.GetPods(), pool: request.GetPool(), all: request.GetAll(), kubeNode: request.GetNode()}
	action, err := readAction(request.GetAction())
	switch {
	case err != nil:
		return nil, err
	case chosen.ways() > 1:
		return nil, invalid("set at most one of pods, pool, all and node")
	case chosen.kubeNode != "" && (action != roll.ActionRestart || request.GetForce()):
		return nil, invalid("a drain is a plain restart, with no action or force")
	}
	asked := roll.Request{Action: action, Force: request.GetForce()}
	if err := chosen.valid(asked); err != nil {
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
	c.InDetail = true
	snapshot, err := c.Observe(ctx, l)
	if err != nil {
		return nil, toStatus(err)
	}
	response := describe(c, plan.NewRoster(snapshot, l))
	response.Halt = toHalt(l.Halt)
	if err := c.SupposeDrain(ctx, &snapshot, chosen.kubeNode); err != nil {
		return nil, toStatus(err)
	}
	if err := suppose(&snapshot, l, chosen, asked); err != nil {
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

// describe says how the cluster is now.
func describe(c *target.Cluster, roster *plan.Roster) *rollerv1.PlanRollResponse {
	response := &rollerv1.PlanRollResponse{}
	if c.HasWorkers() {
		gate := roster.Look.Gate(roster)
		for i := range roster.Pods {
			response.Members = append(response.Members, toWorker(&roster.Pods[i], gate.Lag(&roster.Pods[i])))
		}
		return response
	}
	health := kafka.HealthOf(c.Look.Partitions)
	response.Offline, response.UnderMinIsr = toPartitions(health.Offline), toPartitions(health.UnderMinISR)
	var members []kafkagate.Member
	members, response.KafkaError = c.Look.Members(roster)
	for _, m := range members {
		response.Members = append(response.Members, toMember(m))
	}
	return response
}

// suppose changes a snapshot and a ledger as the roll or drain in question would.
func suppose(s *plan.Snapshot, l *roll.Ledger, chosen selection, asked roll.Request) error {
	named, err := chosen.resolve(s.Pods, asked.Action)
	if err != nil || len(named) == 0 {
		return err
	}
	asked.Roll, asked.Cause, asked.At = "plan", roll.CauseAPI, ledger.Stamp(s.Now)
	if chosen.kubeNode != "" {
		asked.Cause = roll.CauseEviction
	}
	_, err = ledger.Add(l, asked, named)
	return toStatus(err)
}
