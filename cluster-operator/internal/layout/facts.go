package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// Annotations that steer a change of members.
const (
	// AnnotationRemoveIDs lists, on a KafkaNodePool, the nodes that leave first.
	AnnotationRemoveIDs = "strimzi.io/remove-node-ids"
	// AnnotationSkipCheck, on a Kafka, lets brokers and volumes go although they hold replicas.
	AnnotationSkipCheck = "strimzi.io/skip-broker-scaledown-check"
	// AnnotationScaleDown, on a Kafka, is "hold" or "evacuate".
	AnnotationScaleDown = "ballast.io/scale-down"
	// AnnotationAllowStale, on a Kafka, lets a controller go although Kafka cannot unregister it yet.
	AnnotationAllowStale = "ballast.io/allow-stale-controllers"
)

// AllowsStale reads AnnotationAllowStale.
func AllowsStale(annotations map[string]string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(annotations[AnnotationAllowStale])) {
	case "true":
		return true, nil
	case "", "false":
		return false, nil
	}
	return false, fmt.Errorf("%s is %q: write true or false", AnnotationAllowStale, annotations[AnnotationAllowStale])
}

// Evacuates reads AnnotationScaleDown.
func Evacuates(annotations map[string]string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(annotations[AnnotationScaleDown])) {
	case "evacuate":
		return true, nil
	case "", "hold":
		return false, nil
	}
	return false, fmt.Errorf("%s is %q: write hold or evacuate", AnnotationScaleDown, annotations[AnnotationScaleDown])
}

// Facts are what is known of the running cluster. The zero value is a new one, which may have any layout.
type Facts struct {
	Born bool
	// Dynamic says that the quorum can change.
	Dynamic bool
	// KeepsControllers says that one which left would stay registered, and that the user has not allowed that.
	KeepsControllers bool
	// SkipCheck is AnnotationSkipCheck.
	SkipCheck bool
	// Evacuating says that leaving brokers' replicas are being moved, so that their wait needs no warning.
	Evacuating bool
	// Rebalances says that a rebalance empties leaving brokers by itself.
	Rebalances bool
	// Replicas holds each broker's partitions, and is nil if Kafka has not been seen. Unseen then says why.
	Replicas map[int32][]string
	Unseen   string
	// OnVolume holds the partitions on each volume of the brokers that were asked, and that answered.
	OnVolume map[int32]map[string][]string
	// Voters are nil if the quorum has not been seen.
	Voters []int32
	// Running are the nodes that have a pod.
	Running []int32
	// Reserved holds, by node id, the pools that have a PVC for it. No other pool gets that id.
	Reserved map[int32][]string
}

// holding says what keeps a broker from leaving, if anything does.
func (f Facts) holding(id int32) string {
	switch {
	case f.SkipCheck:
		return ""
	case f.Replicas == nil:
		return "Kafka cannot be seen: " + f.Unseen
	case len(f.Replicas[id]) > 0 && f.Rebalances:
		return "a rebalance has yet to move its replicas"
	case len(f.Replicas[id]) > 0:
		return fmt.Sprintf("it holds %s: move them, or annotate the Kafka with %s: evacuate", partitions(f.Replicas[id]), AnnotationScaleDown)
	}
	return ""
}

// needs reports whether a retired node has been given a replica since, or has lost its pod before its vote.
func (f Facts) needs(id int32) bool {
	return !f.SkipCheck && len(f.Replicas[id]) > 0 || slices.Contains(f.Voters, id) && !slices.Contains(f.Running, id)
}

// steady reports whether every controller votes, and none is on its way out.
func (f Facts) steady(built []Pool) bool {
	leaving := slices.ContainsFunc(built, func(pool Pool) bool { return pool.Has(strimzi.RoleController) && len(pool.Retired) > 0 })
	return !leaving && f.Voters != nil && slices.Equal(slices.Sorted(slices.Values(f.Voters)), Controllers(built))
}

// Controllers lists, sorted, the nodes that have that role.
func Controllers(pools []Pool) []int32 {
	var ids []int32
	for _, pool := range pools {
		if pool.Has(strimzi.RoleController) {
			ids = append(ids, pool.IDs...)
		}
	}
	slices.Sort(ids)
	return ids
}

func partitions(names []string) string {
	const most = 10
	names = slices.Sorted(slices.Values(names))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more partitions", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Departures is what the requests take away, and so what Plan needs facts about.
type Departures struct {
	// Brokers should stop being brokers.
	Brokers []int32
	// Shedding has the volumes that each broker should lose.
	Shedding map[int32][]string
	// Quorum says that the wanted number of controllers is another.
	Quorum bool
}

// Depart compares the requests with what is built. It leaves out what no fact would allow.
func Depart(requests []PoolRequest, built []Pool, dynamic bool) Departures {
	d := Departures{Shedding: map[int32][]string{}}
	requests, before := match(requests, built)
	for _, request := range requests {
		old := before[request.Name]
		if len(old.IDs) == 0 {
			old.Spec = request.Spec
		}
		votes := old.Has(strimzi.RoleController)
		d.Quorum = d.Quorum || dynamic && votes && int(request.Spec.Replicas) != len(old.IDs)
		switch {
		case !old.Has(strimzi.RoleBroker):
		case votes && request.Has(strimzi.RoleController) && !request.Has(strimzi.RoleBroker):
			d.Brokers = append(d.Brokers, old.IDs...)
		case dynamic || !votes:
			d.Brokers = append(d.Brokers, leaving(old.IDs, request.Spec.Replicas, request.Remove)...)
		}
		for _, disk := range dropped(request.Spec.Storage, old) {
			for _, id := range old.IDs {
				d.Shedding[id] = append(d.Shedding[id], VolumeName(disk))
			}
		}
	}
	return d
}
