package cluster

import (
	"context"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
)

// node is one node's part in a pass.
type node struct {
	render.Node

	// store is its ConfigMap, which is empty if there is none.
	store *corev1.ConfigMap
	// asked is what the spec says, and chosen the revision that will give that.
	asked, chosen *revision.Record
}

// applyNodes writes each node's revision, and then the pod sets. It reports false if the pods would be refused.
func (p *pass) applyNodes(ctx context.Context) (bool, error) {
	all := p.cluster.Nodes()
	nodes := make([]node, len(all))
	for i := range all {
		n := &nodes[i]
		n.Node, n.store = all[i], &corev1.ConfigMap{}
		plan, err := p.cluster.Plan(n.Node)
		if err != nil {
			return false, err
		}
		if err := p.live.Get(ctx, p.key(n.Name), n.store); client.IgnoreNotFound(err) != nil {
			return false, err
		}
		n.asked = &revision.Record{Pod: p.cluster.Pod(n.Node), Plan: plan}
	}
	if err := p.choose(ctx, nodes); err != nil {
		return false, err
	}
	pods := map[string][]corev1.Pod{}
	for _, n := range nodes {
		pod := n.chosen.Definition(n.asked.Pod)
		if err := p.try(ctx, pod); apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) {
			p.fail("PodRefused", fmt.Sprintf("no pod is changed, because Kubernetes would refuse the new %s: %v", pod.Name, err))
			return false, nil
		} else if err != nil {
			return false, fmt.Errorf("trying the new %s in a dry run: %w", pod.Name, err)
		}
		pods[n.Pool.Name] = append(pods[n.Pool.Name], *pod)
	}
	for _, n := range nodes {
		store := p.cluster.ConfigMap(n.Node, &n.asked.Plan)
		store.ResourceVersion = n.store.ResourceVersion
		revision.Save(store, n.store, n.chosen, revision.LastGood(n.store), revision.Of(p.running[n.Name]), revision.Of(p.wanted[n.Name]))
		if err := p.apply.Object(ctx, store); err != nil {
			return false, err
		}
	}
	if len(p.built) == 0 {
		// The scheduler backs off from a pod whose claim is not there yet.
		if err := p.keepClaims(ctx); err != nil {
			return false, err
		}
	}
	for i := range p.cluster.Pools {
		pool := &p.cluster.Pools[i]
		set, err := p.cluster.PodSet(pool, pods[pool.Name])
		if err != nil {
			return false, err
		}
		if err := p.apply.Object(ctx, set); err != nil {
			return false, err
		}
		maps.Copy(p.wanted, byName(set.Spec.Pods))
	}
	p.built, p.applied = p.cluster.Pools, true
	return true, nil
}

// try creates a changed definition in a dry run.
func (p *pass) try(ctx context.Context, pod *corev1.Pod) error {
	old := p.wanted[pod.Name]
	if old != nil && revision.Of(old) == revision.Of(pod) && maps.Equal(old.Labels, pod.Labels) && maps.Equal(old.Annotations, pod.Annotations) {
		return nil
	}
	// The name is checked last, after admission and validation.
	err := client.IgnoreAlreadyExists(p.client.Create(ctx, pod.DeepCopy(), client.DryRunAll))
	// A quota counts the old pod as well, whose room a new one of the same size will have.
	if apierrors.IsForbidden(err) && strings.Contains(err.Error(), "exceeded quota") && old != nil &&
		equality.Semantic.DeepEqual(old.Spec.Containers[0].Resources, pod.Spec.Containers[0].Resources) {
		return nil
	}
	return err
}
