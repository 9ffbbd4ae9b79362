// Package quorum keeps the voters of a KRaft quorum in step with the controllers. The roller makes each change, between
// restarts; package layout adds and retires the controllers one at a time.
package quorum

import (
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// The first metadata levels of Kafka 4.1, and of those that a dynamic quorum can have.
const dynamicKafkaFrom, dynamicMetadataFrom = 26, 21

// CanBeDynamic reports whether a new cluster gets a quorum whose voters can change.
func CanBeDynamic(version, pinnedMetadata string, pools []layout.PoolRequest) bool {
	newest := versions.NewestMetadata(version)
	pinned, isPinned := versions.MetadataLevel(pinnedMetadata)
	// Controllers that all lose their disks at once could never form a dynamic quorum again.
	forgetful := func(pool layout.PoolRequest) bool { return pool.Has(strimzi.RoleController) && !pool.KeepsMetadata() }
	return newest >= dynamicKafkaFrom && (!isPinned || pinned >= dynamicMetadataFrom) && !slices.ContainsFunc(pools, forgetful)
}

// Unsettled reports whether a dynamic quorum needs a fresh look. What the probe saw is trusted only between wipes, since
// one brings back an empty disk.
func Unsettled(probed *kafka.Quorum, built []layout.Pool, ledger *roll.Ledger) bool {
	wiping := slices.ContainsFunc(ledger.Restarts, func(r roll.Restart) bool { return r.Action.Wipes() })
	return probed != nil && (wiping || !agrees(probed, layout.Controllers(built)))
}

func agrees(seen *kafka.Quorum, controllers []int32) bool {
	return len(seen.Stale) == 0 && slices.Equal(slices.Sorted(slices.Values(seen.Voters)), controllers)
}

// Next returns the controllers of a dynamic quorum that need a vote. Seen is nil unless the quorum has just been described.
func Next(pools []layout.Pool, seen *kafka.Quorum, resizing bool) (voteless []int32, _ []wait.Wait) {
	controllers := layout.Controllers(pools)
	switch {
	case seen == nil && resizing:
		return nil, []wait.Wait{wait.For(wait.Reconfiguring, "the controller quorum is changing: the controllers are %v", controllers)}
	case seen == nil || !resizing && agrees(seen, controllers):
		return nil, nil
	}
	for _, id := range controllers {
		if !slices.Contains(seen.Voters, id) || slices.Contains(seen.Stale, id) {
			voteless = append(voteless, id)
		}
	}
	return voteless, []wait.Wait{wait.For(wait.Reconfiguring, "the controller quorum is changing: the controllers are %v, and the voters %v", controllers, seen.Voters)}
}
