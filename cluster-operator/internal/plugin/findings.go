package plugin

import (
	"fmt"
	"slices"

	rollerv1 "github.com/ballast-kafka/ballast/proto/ballast/roller/v1"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// findings words what is wrong with a cluster's disks, brokers and partitions, and what soon may be.
func findings(plan *rollerv1.PlanRollResponse, namespace, cluster string) (problems, warnings []string) {
	problems, warnings = []string{}, []string{}
	if slices.ContainsFunc(plan.GetMembers(), (*rollerv1.Member).GetStopped) {
		problems = append(problems, fmt.Sprintf("The cluster is stopped, or not yet started again, by the annotation %s.", names.AnnotationStopped))
	}
	for _, m := range plan.GetMembers() {
		if m.GetFenced() {
			problems = append(problems, fmt.Sprintf("%s is fenced: its pod is ready, and the cluster does not hear from it.", m.GetPod()))
		}
		for _, v := range m.GetVolumes() {
			name := fmt.Sprintf("The volume %s of %s", v.GetName(), m.GetPod())
			switch {
			case v.GetError() != "" && v.GetPvc() != "":
				problems = append(problems, fmt.Sprintf("%s is offline. To replace it: kubectl ballast replace-volume -n %s %s %s", name, namespace, cluster, v.GetPvc()))
			case v.GetError() != "":
				problems = append(problems, name+" is offline.")
			case v.GetUsedPercent() >= kafka.NearlyFull:
				warnings = append(warnings, fmt.Sprintf("%s is %d%% full.", name, v.GetUsedPercent()))
			}
			if v.GetPvcDeleted() {
				problems = append(problems, fmt.Sprintf("The PVC %s has been deleted, and its data goes with the pod %s.", v.GetPvc(), m.GetPod()))
			}
		}
	}
	add := func(what string, some *rollerv1.Partitions) {
		if some.GetCount() > 0 {
			problems = append(problems, fmt.Sprintf("%s: %s.", what, kafka.SomePartitions{Count: int(some.GetCount()), Names: some.GetNames()}))
		}
	}
	add("Offline partitions", plan.GetOffline())
	add("Partitions under min ISR", plan.GetUnderMinIsr())
	return problems, warnings
}

// fullest is the state of a pod's worst volume.
func fullest(m *rollerv1.Member) string {
	most := int32(-1)
	for _, v := range m.GetVolumes() {
		if v.GetError() != "" {
			return "offline"
		}
		if v.UsedPercent != nil {
			most = max(most, v.GetUsedPercent())
		}
	}
	if most < 0 {
		return ""
	}
	return fmt.Sprint(most, "%")
}
