package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/zookeeper"
)

// planEnsemble adds ZooKeeper's pool to the layout. Its size follows ZooKeeper's own voters one step at a time, so there
// is nothing to remember across a crash.
func (p *pass) planEnsemble(ctx context.Context, before *layout.Pool) error {
	spec := p.kafka.Spec.ZooKeeper
	size := spec.Replicas
	if before != nil {
		m := p.membership(ctx, before)
		size = m.NextSize()
		switch {
		case m.Settled():
			if err := p.releaseClaims(ctx, size); err != nil {
				return err
			}
		case m.Voters != nil:
			p.pending = fmt.Sprintf("ZooKeeper is changing to %d members, and has %d voters", m.Wanted, len(m.Voters))
			p.recheckAfter(time.Second)
			p.requestMembership(ctx, m)
		case m.Size != m.Wanted:
			p.pending = fmt.Sprintf("ZooKeeper needs a quorum to change to %d members", m.Wanted)
		}
	}
	pool, holds := layout.PlanEnsemble(spec, before, size)
	p.cluster.Pools, p.holds = append(p.cluster.Pools, pool), append(p.holds, holds...)
	return nil
}

// membership trusts the probe's last answer only to say that all is well, or that ZooKeeper is silent.
func (p *pass) membership(ctx context.Context, ensemble *layout.Pool) layout.Membership {
	m := layout.Membership{Size: int32(len(ensemble.IDs)), Wanted: p.kafka.Spec.ZooKeeper.Replicas}
	m.Leaving = slices.ContainsFunc(p.members(), func(id int32) bool { return id >= m.Size })
	if p.ensembleAnswer == nil || p.ensembleAnswer.Ensemble == nil {
		return m
	}
	if m.Voters = p.ensembleAnswer.Ensemble.Voters; m.Settled() {
		return m
	}
	m.Voters = nil
	if dialer, err := p.dialer(ctx); err == nil {
		if quorum := (zookeeper.Ensemble{Dialer: dialer}).Look(ctx, p.readyMembers()).Quorum; quorum != nil {
			m.Voters = quorum.Voters
		}
	}
	return m
}

func (p *pass) memberPod(id int32) *corev1.Pod {
	return p.running[render.NodeName(p.kafka.Name, names.ZooKeeper, id)]
}

// members are the ordinals of the ensemble's pods that exist, listed in its pod set or not.
func (p *pass) members() []int32 {
	var ids []int32
	for name, pod := range p.running {
		if id, err := names.NodeID(name); err == nil && pod.Labels[names.LabelComponent] == names.ZooKeeper && p.memberPod(id) == pod {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func (p *pass) readyMembers() []int32 {
	return slices.DeleteFunc(p.members(), func(id int32) bool { return !revision.Ready(p.memberPod(id)) })
}

// requestMembership leaves each change of the voters to the roller, which makes it between restarts.
func (p *pass) requestMembership(ctx context.Context, m layout.Membership) {
	for _, id := range p.members() {
		pod := p.memberPod(id)
		request := &rollerv1.RequestRollRequest{
			Cause: rollerv1.Cause_CAUSE_SCALE, Reason: fmt.Sprintf("spec.zookeeper.replicas is %d", m.Wanted), Pods: []*rollerv1.PodRef{ref(pod, "", "")},
		}
		action := roll.ActionRemove
		switch {
		case pod.DeletionTimestamp != nil:
			continue
		case id >= m.Size:
			request.Action = rollerv1.Action_ACTION_REMOVE
		case revision.Ready(pod) && !slices.Contains(m.Voters, id) && id < m.Wanted:
			request.Action, action = rollerv1.Action_ACTION_JOIN, roll.ActionJoin
		default:
			continue
		}
		if !p.open(pod, func(r roll.Request) bool { return r.Action == action }) {
			p.request(ctx, request)
		}
	}
}

// releaseClaims deletes the claims of members that have left, where deleteClaim asks for that.
func (p *pass) releaseClaims(ctx context.Context, size int32) error {
	for name, claim := range p.claims {
		id, err := names.NodeID(name)
		left := err == nil && id >= size && claim.Labels[names.LabelComponent] == names.ZooKeeper
		if left && p.kafka.Spec.ZooKeeper.Storage.DeleteClaim {
			if err := p.deleteOwn(ctx, claim); err != nil {
				return fmt.Errorf("deleting the claim %s: %w", name, err)
			}
		}
	}
	return nil
}

// awaitEnsemble keeps a new cluster's brokers out of the layout until ZooKeeper has a quorum. They would only exit.
func (p *pass) awaitEnsemble() {
	ensemble, _ := layout.SplitEnsemble(p.cluster.Pools)
	_, brokers := layout.SplitEnsemble(p.built)
	if ensemble != nil && len(brokers) == 0 && (p.ensembleAnswer == nil || p.ensembleAnswer.Ensemble == nil) {
		p.cluster.Pools = []layout.Pool{*ensemble}
	}
}
