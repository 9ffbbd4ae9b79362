package cluster

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/membership"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// The reasons of the requests that last only as long as their cause does.
const (
	reasonRemove = "the node has left its pool"
	reasonJoin   = "the controller has no vote"
)

func (p *pass) podName(pool *layout.Pool, id int32) string {
	return render.NodeName(p.kafka.Name, pool.Name, id)
}

// requestMembers asks the roller to remove retired nodes, and to give new controllers their votes.
func (p *pass) requestMembers(ctx context.Context) {
	for i := range p.built {
		pool := &p.built[i]
		for _, id := range slices.Concat(pool.IDs, pool.Retired) {
			pod := p.running[p.podName(pool, id)]
			if pod == nil || pod.DeletionTimestamp != nil || pool.IsEnsemble() {
				continue
			}
			retired := slices.Contains(pool.Retired, id)
			p.want(ctx, pod, retired, "",
				&rollerv1.RequestRollRequest{Cause: rollerv1.Cause_CAUSE_SCALE, Reason: reasonRemove, Action: rollerv1.Action_ACTION_REMOVE})
			voteless := p.voters != nil && (!slices.Contains(p.voters.Voters, id) || slices.Contains(p.voters.Stale, id))
			if voteless && p.cluster.Quorum.Dynamic && pool.Has(strimzi.RoleController) && !retired && revision.Ready(pod) {
				p.want(ctx, pod, true, "",
					&rollerv1.RequestRollRequest{Cause: rollerv1.Cause_CAUSE_SCALE, Reason: reasonJoin, Action: rollerv1.Action_ACTION_JOIN})
			}
		}
	}
}

// tidy finishes each removal that has gone far enough, and returns the pools without it. Every step can be repeated.
func (p *pass) tidy(ctx context.Context, s *admin.Session, built []layout.Pool, facts layout.Facts) ([]layout.Pool, error) {
	built = slices.Clone(built)
	empty := func(id int32) bool { return facts.SkipCheck || len(facts.Replicas[id]) == 0 }
	var errs []error
	done := func(err error) bool { errs = append(errs, err); return err == nil }
	for i := range built {
		pool := &built[i]
		pool.Retired = slices.DeleteFunc(slices.Clone(pool.Retired), func(id int32) bool {
			gone := !slices.Contains(facts.Running, id) && !slices.Contains(facts.Voters, id)
			return gone && empty(id) && done(p.forget(ctx, s, pool, id))
		})
		if len(pool.Dropped) == 0 && !pool.Demoted || !p.rolledOut(ctx, pool) {
			continue
		}
		if pool.Demoted {
			pool.Demoted = slices.ContainsFunc(pool.IDs, func(id int32) bool { return !empty(id) || !done(membership.UnregisterBroker(ctx, s, id)) })
		}
		pool.Dropped = slices.DeleteFunc(slices.Clone(pool.Dropped), func(disk strimzi.Disk) bool {
			return !slices.ContainsFunc(pool.IDs, func(id int32) bool { return !done(p.release(ctx, layout.VolumeName(disk), p.podName(pool, id), disk)) })
		})
	}
	return built, errors.Join(errs...)
}

// rolledOut reports whether every node of a pool runs well on its wanted revision, and can return on no other.
func (p *pass) rolledOut(ctx context.Context, pool *layout.Pool) bool {
	return !slices.ContainsFunc(pool.IDs, func(id int32) bool {
		name, store := p.podName(pool, id), &corev1.ConfigMap{}
		pod, wanted := p.running[name], revision.Of(p.wanted[name])
		return p.client.Get(ctx, p.key(name), store) != nil || revision.LastGood(store) != wanted || revision.Of(pod) != wanted ||
			!revision.RunsWell(pod, &p.ledger)
	})
}

// forget rids Kafka and Kubernetes of a node whose pod has gone.
func (p *pass) forget(ctx context.Context, s *admin.Session, pool *layout.Pool, id int32) error {
	if p.cluster.Ensemble() == nil && (pool.Has(strimzi.RoleBroker) || pool.Demoted) {
		if err := membership.UnregisterBroker(ctx, s, id); err != nil {
			return err
		}
	}
	level, _ := versions.MetadataLevel(p.kafka.Status.KafkaMetadataVersion)
	if pool.Has(strimzi.RoleController) && level >= membership.ControllersUnregisterFrom {
		if err := membership.UnregisterController(ctx, s, id); err != nil {
			return err
		}
	}
	name := p.podName(pool, id)
	for _, volume := range layout.Volumes(pool.Spec.Storage) {
		if err := p.release(ctx, volume.Name, name, volume.Disk); err != nil {
			return err
		}
	}
	return errors.Join(p.deleteNamed(ctx, name, &corev1.ConfigMap{}), p.deleteNamed(ctx, name, &corev1.Secret{}))
}

// release deletes a claim that is no longer used, if deleteClaim asks for that.
func (p *pass) release(ctx context.Context, volume, pod string, disk strimzi.Disk) error {
	if !disk.DeleteClaim {
		return nil
	}
	return p.deleteNamed(ctx, render.ClaimName(volume, pod), &corev1.PersistentVolumeClaim{})
}
