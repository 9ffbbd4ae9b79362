package status

import (
	"fmt"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
)

const (
	reasonNearlyFull, reasonPVCDeleted = "DiskNearlyFull", "PVCDeleted"
	// allButFull is the percentage at which the warning is given again.
	allButFull = 95
)

// Sickness is what is wrong with a cluster's partitions, brokers and disks.
type Sickness struct {
	// Health is nil while Kafka says nothing.
	Health      *probe.Health
	DeletedPVCs []string
}

func sicknessOf(o *observed.Cluster) (s Sickness) {
	if probed, silent := o.Probed(); o.Health() != nil && silent == nil && !o.Stopping() {
		health, gone := probed.Health, func(pod string) bool { return !revision.Ready(o.Pods[pod]) }
		health.Fenced = slices.DeleteFunc(slices.Clone(health.Fenced), gone)
		health.Brokers = slices.DeleteFunc(slices.Clone(health.Brokers), func(b probe.Broker) bool { return gone(b.Pod) })
		s.Health = &health
	}
	for _, n := range o.Nodes() {
		s.DeletedPVCs = append(s.DeletedPVCs, o.DeletedPVCs(n.Pod)...)
	}
	return s
}

// waits gives each finding a Warning too, so that a reason which ranks higher hides none.
func (s Sickness) waits(o *observed.Cluster, busy bool) (waits []wait.Wait) {
	for _, pvc := range s.DeletedPVCs {
		waits = append(waits, wait.Warn(reasonPVCDeleted, "the PVC %s has been deleted, and its data goes with its pod. "+
			"Ballast does not stop that pod while it has the last in-sync copy of anything: give each of its partitions another replica, and then roll the pod", pvc))
	}
	if s.Health == nil {
		return waits
	}
	sick := func(reason string, routine bool, format string, args ...any) {
		if s.Health.Confirmed {
			waits = append(waits, excused(wait.For(reason, format, args...), routine), wait.Warn(reason, format, args...))
		} else {
			waits = append(waits, wait.Ask("whether it works"))
		}
	}
	for _, b := range s.Health.Brokers {
		switch {
		case b.Error == "" || slices.Contains(s.Health.Fenced, b.Pod):
		case busy || !s.Health.Confirmed: // It may be just back, and with a volume offline.
			waits = append(waits, wait.Ask("about the volumes of "+b.Pod))
		default:
			waits = append(waits, wait.Warn("BrokerUnreachable", "the state of the volumes of %s is not known: %s", b.Pod, b.Error))
		}
		for _, v := range b.Volumes {
			name, advice := describeVolume(o, b.Pod, v)
			switch {
			case v.Error != "":
				sick(wait.VolumeOffline, false, "Kafka has taken %s offline. Repair it and roll the pod%s", name, advice)
			case v.UsedPercent >= allButFull:
				waits = append(waits, wait.Warn(reasonNearlyFull, "%s is at least %d%% full: raise its size, or lower retention", name, allButFull))
			case v.UsedPercent >= kafka.NearlyFull:
				waits = append(waits, wait.Warn(reasonNearlyFull, "%s is at least %d%% full: raise its size, or lower retention", name, kafka.NearlyFull))
			}
		}
	}
	for _, pod := range s.Health.Fenced {
		sick(wait.BrokerFenced, busy, "%s is fenced: its pod is ready, and the cluster does not hear from it", pod)
	}
	if some := s.Health.Offline; some.Count > 0 {
		sick(wait.PartitionsOffline, busy, "these partitions have no leader: %s", some)
	}
	if some := s.Health.UnderMinISR; some.Count > 0 {
		sick(wait.UnderMinISR, busy, "these partitions have fewer in-sync replicas than min ISR, and refuse writes with acks=all: %s", some)
	}
	return waits
}

func describeVolume(o *observed.Cluster, pod string, v kafka.Volume) (name, replacing string) {
	name = fmt.Sprintf("the volume %s of %s", v.Name, pod)
	if pvc := render.PVCName(v.Name, pod); o.PVCs[pvc] != nil {
		return name + " (PVC " + pvc + ")", fmt.Sprintf(", or replace it: kubectl ballast replace-volume -n %s %s %s", o.Kafka.Namespace, o.Kafka.Name, pvc)
	}
	return name, ""
}

// news are the conditions that deserve an Event, and that the status did not have.
func news(conditions, old []strimzi.Condition) []strimzi.Condition {
	return slices.DeleteFunc(slices.Clone(conditions), func(c strimzi.Condition) bool {
		return c.Type != "Warning" || slices.Contains(old, c) ||
			!slices.Contains([]string{wait.VolumeOffline, wait.BrokerFenced, reasonNearlyFull, reasonPVCDeleted}, c.Reason)
	})
}
