package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/upgrade"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

// refusedDowngrade stops a version that could not read the metadata. If Kafka cannot be asked, the status has to do:
// going back is how a failed upgrade is repaired.
func (p *pass) refusedDowngrade(ctx context.Context) bool {
	i := slices.IndexFunc(p.sets, func(set podset.StrimziPodSet) bool {
		return upgrade.IsDowngrade(set.Annotations[render.AnnotationVersion], p.cluster.Version)
	})
	if i < 0 {
		return false
	}
	level, _ := versions.MetadataLevel(p.kafka.Status.KafkaMetadataVersion)
	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	if s, err := p.session(ctx); err == nil {
		defer s.Close()
		now, _ := upgrade.Level(ctx, s)
		level = max(level, now)
	}
	if err := upgrade.Check(p.sets[i].Annotations[render.AnnotationVersion], p.cluster.Version, level); err != nil {
		p.fail("InvalidSpec", err.Error())
		return true
	}
	return false
}

// alignMetadata changes the metadata version once no node can return on an older Kafka.
func (p *pass) alignMetadata(ctx context.Context) {
	answer := p.ask(ctx)
	if answer == nil || answer.Err != nil || answer.MetadataLevel == 0 {
		return
	}
	target := upgrade.Target(p.cluster.Version, string(p.kafka.Spec.Kafka.MetadataVersion), answer.MetadataLevel)
	if target == answer.MetadataLevel {
		return
	}
	pending := "the metadata version is to become " + versions.MetadataName(target)
	if slices.ContainsFunc(p.built, func(pool layout.Pool) bool { return len(pool.Retired) > 0 || !p.rolledOut(ctx, &pool) }) {
		p.pending = pending + " once every node runs Kafka " + p.cluster.Version
		return
	}
	ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
	defer cancel()
	s, err := p.session(ctx)
	level := answer.MetadataLevel
	if err == nil {
		defer s.Close()
		level, err = upgrade.Level(ctx, s)
	}
	if err == nil && level != target {
		err = upgrade.Set(ctx, s, level, target)
	}
	if err != nil {
		p.warn("MetadataUpdateFailed", fmt.Sprintf("%s, but stays at %s: %v", pending, versions.MetadataName(answer.MetadataLevel), probe.Steady(err)))
		p.recheckAfter(probe.Interval)
		return
	}
	p.pending = pending
	p.prober.Forget(p.key(p.kafka.Name))
}
