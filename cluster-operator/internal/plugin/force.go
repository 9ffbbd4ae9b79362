package plugin

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
)

// consequences words the actions that --force can find queued.
var consequences = map[rollerv1.Action]string{
	rollerv1.Action_ACTION_WIPE:   "its PVCs are deleted, and it returns empty",
	rollerv1.Action_ACTION_REMOVE: "it is deleted for good",
}

// podRefs names the selected pods. With --force, one that waits for a wipe or a removal has that forced. A pool or a
// whole cluster never has, since whoever restarts those may not know what is queued.
func (s *session) podRefs(ctx context.Context, cluster string, sel selection) ([]*rollerv1.PodRef, error) {
	refs := sel.refs()
	if !sel.force {
		return refs, nil
	}
	open, err := s.rolls(ctx, cluster, true, 0)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, roll := range open {
		for _, r := range roll.GetRestarts() {
			waits := r.GetState() == rollerv1.State_STATE_QUEUED || r.GetState() == rollerv1.State_STATE_BLOCKED
			if !waits || consequences[r.GetAction()] == "" || seen[r.GetUid()] {
				continue
			}
			seen[r.GetUid()] = true
			if at := slices.IndexFunc(refs, func(ref *rollerv1.PodRef) bool { return ref.GetName() == r.GetPod() }); at >= 0 {
				refs[at].Uid, refs[at].Forces = r.GetUid(), r.GetAction()
			} else if len(refs) == 0 {
				fmt.Fprintf(s.stderr, "The queued %s of %s is not forced; to force it, name the pod with --pod.\n", word(r.GetAction()), r.GetPod())
			}
		}
	}
	return refs, nil
}

func forces(ref *rollerv1.PodRef) bool { return ref.GetForces() != rollerv1.Action_ACTION_UNSPECIFIED }

// sayWhatIsLost tells what forcing each queued wipe or removal costs, as Kafka stands now.
func (s *session) sayWhatIsLost(ctx context.Context, cluster string, refs []*rollerv1.PodRef) error {
	if !slices.ContainsFunc(refs, forces) {
		return nil
	}
	plan, err := s.roller.PlanRoll(ctx, &rollerv1.PlanRollRequest{Namespace: s.namespace, Cluster: cluster, Pods: refs, Force: true})
	if err != nil {
		return err
	}
	for _, step := range plan.GetSteps() {
		for _, ref := range refs {
			if forces(ref) && ref.GetName() == step.GetPod() {
				cost := cmp.Or(step.GetWarning(), step.GetMessage(), "no last copy of anything goes with it")
				fmt.Fprintf(s.stderr, "Forcing the queued %s of %s: %s; %s.\n", word(ref.GetForces()), ref.GetName(), consequences[ref.GetForces()], printable(cost))
			}
		}
	}
	return nil
}
