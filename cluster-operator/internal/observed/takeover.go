package observed

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/services/api/podset"
)

// StoredTakeover is the record in its own ConfigMap, or nil.
func (o *Cluster) StoredTakeover() *takeover.Record {
	if stored := o.ConfigMaps[takeover.Name(o.Kafka.Name)]; stored != nil && !o.OwnedByAnother(stored) {
		return takeover.Parse(stored.Data[takeover.Key])
	}
	return nil
}

// RunningTakeover is the stored record or, if that has been deleted, its copy on a pod set or a pod.
func (o *Cluster) RunningTakeover() *takeover.Record {
	record := o.StoredTakeover()
	for i := 0; record == nil && i < len(o.PodSets); i++ {
		if !o.OwnedByAnother(&o.PodSets[i]) {
			record = takeover.Parse(o.PodSets[i].Annotations[takeover.AnnotationRecord])
		}
	}
	if record == nil {
		record = firstRecord(o.Pods)
	}
	return record
}

// Takeover is nil unless the cluster has come from Strimzi. Where only the volumes still tell of that, nothing of
// Strimzi's is left to finish.
func (o *Cluster) Takeover() *takeover.Record {
	if record := o.RunningTakeover(); record != nil || o.StrimziRuns() {
		return record
	}
	record := firstRecord(o.PVCs)
	if record != nil {
		record.Phase, record.Before = takeover.Finished, ""
	}
	return record
}

func firstRecord[T metav1.Object](objects map[string]T) *takeover.Record {
	var first string
	for name := range objects {
		if objects[name].GetAnnotations()[takeover.AnnotationRecord] != "" && (first == "" || name < first) {
			first = name
		}
	}
	if first == "" {
		return nil
	}
	return takeover.Parse(objects[first].GetAnnotations()[takeover.AnnotationRecord])
}

// StrimzisSet is the name of a pod set that Strimzi has written last, or "".
func (o *Cluster) StrimzisSet() string {
	if i := slices.IndexFunc(o.PodSets, func(set podset.StrimziPodSet) bool { return takeover.StrimzisSet(&set) }); i >= 0 {
		return o.PodSets[i].Name
	}
	return ""
}

// StrimziRuns reports whether the cluster has a pod set or a node of Strimzi's.
func (o *Cluster) StrimziRuns() bool {
	for _, pod := range o.Pods {
		if takeover.Strimzis(pod) && pod.Labels[takeover.LabelKind] == "Kafka" && pod.Annotations[takeover.AnnotationRevision] != "" {
			return true
		}
	}
	return o.StrimzisSet() != ""
}

// Claimed reports whether Ballast has made anything for the cluster that says which one it is.
func (o *Cluster) Claimed() bool {
	return o.Identity() != nil || len(o.PodSets) > 0 || len(o.Nodes()) > 0
}

// Inherited reports whether a node may still start as Strimzi made it.
func (o *Cluster) Inherited(pod string) bool {
	return revision.IsInherited(revision.Of(o.Pods[pod])) || revision.IsInherited(revision.LastGood(o.ConfigMaps[pod])) || revision.IsInherited(revision.Of(o.Listed[pod]))
}

// InheritedNodes lists those nodes.
func (o *Cluster) InheritedNodes() (pods []string) {
	for name := range o.Listed {
		if o.Inherited(name) {
			pods = append(pods, name)
		}
	}
	slices.Sort(pods)
	return pods
}
