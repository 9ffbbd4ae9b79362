package eviction

import (
	"context"
	"fmt"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

const lookEvery = 200 * time.Millisecond

// requestRoll asks for the pod's restart, and gives the roller a moment to act on it. A retry only renews the request, and
// is answered at once: Cluster API evicts one pod after another for ten seconds a pass, and would never reach the last.
func (h *Handler) requestRoll(ctx context.Context, c *call) (answer, error) {
	rollerCtx, cancel := context.WithDeadline(ctx, c.start.Add(rollerWithin))
	defer cancel()
	reason := "eviction"
	if c.node != "" {
		reason += " from node " + c.node
	}
	accepted, rollerErr := h.roller.RequestRoll(rollerCtx, &rollerv1.RequestRollRequest{
		Namespace: c.pod.Namespace, Kind: c.kind, Cluster: c.cluster, Pods: []*rollerv1.PodRef{{Name: c.pod.Name, Uid: string(c.uid)}},
		Cause: rollerv1.Cause_CAUSE_EVICTION, Reason: reason, OnBehalfOf: c.caller,
	})

	// Only the pod itself shows that it is leaving, whatever the roller said.
	for {
		pod, err := h.livePod(ctx, c.pod)
		switch {
		case err != nil:
			return answer{}, err
		case pod.UID != c.uid:
			return notFound(gone, c.pod.Name), nil
		case pod.DeletionTimestamp != nil:
			return admit(terminating, ""), nil
		case rollerErr != nil:
			return rollerFailed(c.pod.Name, rollerErr), nil
		case c.refusedUID == c.uid || time.Since(c.start) >= h.holdFor:
			return waiting(c.pod.Name, h.latest(rollerCtx, c, accepted.GetRoll())), nil
		}
		select {
		case <-ctx.Done():
		case <-time.After(lookEvery):
		}
	}
}

// latest returns the pod's restart as it is now or, failing that, as it was when the roll was requested.
func (h *Handler) latest(ctx context.Context, c *call, roll *rollerv1.Roll) *rollerv1.Restart {
	if fresh, err := h.roller.GetRoll(ctx, &rollerv1.GetRollRequest{Namespace: c.pod.Namespace, Kind: c.kind, Cluster: c.cluster, Id: roll.GetId()}); err == nil {
		roll = fresh.GetRoll()
	}
	for _, restart := range slices.Backward(roll.GetRestarts()) {
		if restart.GetUid() == string(c.uid) {
			return restart
		}
	}
	return nil
}

func (h *Handler) plan(ctx context.Context, c *call) string {
	if c.terminating {
		return c.pod.Name + " is already stopping"
	}
	ctx, cancel := context.WithDeadline(ctx, c.start.Add(rollerWithin))
	defer cancel()
	if c.node == "" {
		return c.pod.Name + " is on no node, and would be stopped now"
	}
	// As a drain: the plan of a roll would be held by a pause or a maintenance window, which an eviction is not.
	plan, err := h.roller.PlanRoll(ctx, &rollerv1.PlanRollRequest{Namespace: c.pod.Namespace, Kind: c.kind, Cluster: c.cluster, Node: c.node})
	if err != nil {
		return fmt.Sprintf("%s would wait for the roller: %s", c.pod.Name, status.Convert(err).Message())
	}
	return forecast(c.pod.Name, plan)
}

func rollerFailed(pod string, err error) answer {
	failure := status.Convert(err)
	if code := failure.Code(); code == codes.Unavailable || code == codes.DeadlineExceeded {
		return retryLater(pod, reasonRollerUnreachable, failure.Message())
	}
	return retryLater(pod, reasonRollerRefused, fmt.Sprintf("%s: %s", failure.Code(), failure.Message()))
}
