package rebalance

import (
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// againAfter is how long a broker that was emptied, or could not be, may stay before that is tried again.
const againAfter = time.Minute

// automate keeps a KafkaRebalance for the brokers that are to leave or, once there are none, for those that are new.
func (t *turn) automate() {
	_, fills := Automatic(t.Spec, strimzi.ModeAddBrokers)
	_, empties := Automatic(t.Spec, strimzi.ModeRemoveBrokers)
	fills, empties = fills && t.Off == "", empties && t.Off == ""
	record := &t.d.Record
	switch {
	case !fills:
		record.Filled = nil
	case len(record.Filled) == 0:
		record.Filled = t.Brokers
	}
	// A user who stops it does not want these brokers filled.
	if r := t.automatic(strimzi.ModeAddBrokers); r != nil && fills && slices.Contains([]string{Ready, Stopped}, StateOf(r.Status).Type) && r.Status.ObservedGeneration == r.Generation {
		record.Filled = slices.Concat(record.Filled, r.Spec.Brokers)
	}
	var added, leaving []int32
	filled := record.Filled
	record.Filled = nil
	for _, id := range t.Brokers {
		if slices.Contains(filled, id) {
			record.Filled = append(record.Filled, id)
		} else if fills && !slices.Contains(t.Leaving, id) {
			added = append(added, id)
		}
	}
	if empties {
		leaving = t.Leaving
	}
	t.keep(strimzi.ModeRemoveBrokers, leaving)
	if len(t.Leaving) > 0 {
		t.keep(strimzi.ModeAddBrokers, nil)
	} else {
		t.keep(strimzi.ModeAddBrokers, added)
	}
	if fills || empties {
		t.d.Auto = t.autoStatus(leaving, added)
	}
}

func (t *turn) automaticName(mode string) string { return t.Kafka.Name + "-auto-rebalancing-" + mode }

// automatic is the one that Ballast has made for a mode, or nil.
func (t *turn) automatic(mode string) *strimzi.KafkaRebalance {
	for i := range t.Resources {
		if r := &t.Resources[i]; r.Name == t.automaticName(mode) && metav1.IsControlledBy(r, t.Kafka) {
			return r
		}
	}
	return nil
}

func (t *turn) keep(mode string, brokers []int32) {
	if r := t.automatic(mode); r != nil {
		state := StateOf(r.Status)
		since, _ := time.Parse(time.RFC3339, state.LastTransitionTime)
		if stale := (state.Type == Ready || state.Type == NotReady) && t.Now.Sub(since) > againAfter; stale || !slices.Equal(r.Spec.Brokers, brokers) {
			t.d.Delete = append(t.d.Delete, r)
		}
		return
	}
	if len(brokers) == 0 {
		return
	}
	r := &strimzi.KafkaRebalance{ObjectMeta: metav1.ObjectMeta{
		Namespace: t.Kafka.Namespace, Name: t.automaticName(mode), Labels: map[string]string{names.LabelCluster: t.Kafka.Name},
		Annotations:     map[string]string{AnnotationAutoApproval: "true"},
		OwnerReferences: []metav1.OwnerReference{{APIVersion: strimzi.GroupVersion.String(), Kind: "Kafka", Name: t.Kafka.Name, UID: t.Kafka.UID, Controller: new(true)}},
	}}
	if name, _ := Automatic(t.Spec, mode); name != "" {
		// Without its throttle and its exclusions, the moves would not be those that the user has allowed.
		if template := t.Templates[name]; template == nil || template.Spec.Unread.Error != "" || len(template.Spec.Unread.Fields)+len(template.UnknownFields) > 0 {
			t.d.Warning = "no automatic rebalance is made, because its template, the KafkaRebalance " + name + ", is missing or has a misspelt field"
			return
		}
		r.Spec = *t.Templates[name].Spec.DeepCopy()
	}
	r.Spec.Mode, r.Spec.Brokers, r.Spec.RebalanceDisk, r.Spec.MoveReplicasOffVolumes = mode, brokers, false, nil
	t.d.Create = append(t.d.Create, r)
}

func (t *turn) autoStatus(leaving, added []int32) *strimzi.AutoRebalanceStatus {
	status := &strimzi.AutoRebalanceStatus{State: "Idle", LastTransitionTime: t.Now.UTC().Format(time.RFC3339)}
	if len(added) > 0 {
		status.State, status.Modes = "RebalanceOnScaleUp", []strimzi.AutoRebalanceBrokers{{Mode: strimzi.ModeAddBrokers, Brokers: added}}
	}
	if len(leaving) > 0 {
		status.State, status.Modes = "RebalanceOnScaleDown", append(status.Modes, strimzi.AutoRebalanceBrokers{Mode: strimzi.ModeRemoveBrokers, Brokers: leaving})
	}
	if was := t.Kafka.Status.AutoRebalance; was != nil && was.State == status.State {
		status.LastTransitionTime = was.LastTransitionTime
	}
	return status
}
