package workers

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// annotationInherited holds an inheritance, on the pod set and the pods of workers that have come from Strimzi.
const annotationInherited = "ballast.io/from-strimzi"

// inheritance is stored, so a field may be added but never changed.
type inheritance struct {
	// Image is the one that Strimzi ran, and may have built. It is kept until the spec's Digest is another.
	Image  string `json:"image"`
	Digest string `json:"digest"`
	// Version is that of the Kafka in it, as far as that matters, and is empty for Kafka 4.
	Version string `json:"version,omitempty"`
}

// strimziGrace is for a reconcile of Strimzi's that was under way when the resource left it.
const strimziGrace = 30 * time.Second

// custody returns nil for a resource that Ballast runs, and else the whole decision.
func custody(s *State, now time.Time) *Decision {
	wish, mistyped := takeover.WishOf(s.Owner.Annotations)
	ours, theirs := s.PodSet != nil && !takeover.Strimzis(s.PodSet), s.PodSet != nil && takeover.Strimzis(s.PodSet)
	d := &Decision{Foreign: true}
	switch contested := len(s.Strimzi) > 0; {
	case contested && wish == takeover.Release, theirs && !wish.Adopts():
		d.giveBack(s)
	case !ours && !wish.Adopts() && s.BesideStrimzi && len(s.ConfigMaps) == 0:
	case theirs && !s.BesideStrimzi:
		d.Event = "Ballast lacks the rights for a take-over: upgrade its chart with besideStrimzi=true"
	case contested:
		d.Event = fmt.Sprintf("Ballast changes nothing, because Strimzi's operator %s selects this resource: take its label off or, to give it back, set %s=release",
			s.Strimzi[0].Pod, takeover.Annotation)
	case theirs && now.Sub(s.LeftStrimzi) < strimziGrace:
		d.Waits = []wait.Wait{{Recheck: strimziGrace - now.Sub(s.LeftStrimzi)}}
	case theirs && len(s.Findings.Errors) > 0:
		d.Event = "the workers are not taken over, because Ballast refuses the spec: " + wait.Some(s.Findings.Errors, "; ")
	case theirs && s.PodSet.Status.CurrentPods != int32(len(s.PodSet.Spec.Pods)):
		d.Event = "the workers are not taken over, because Strimzi has not finished rolling them"
	default:
		return nil
	}
	if mistyped != nil {
		d.Event = mistyped.Error()
	}
	return d
}

// giveBack has the roller and the drain cleaner leave the pods alone. Strimzi replaces them by its own rolling update, and
// what they need stays until then.
func (d *Decision) giveBack(s *State) {
	if s.PodSet != nil && !takeover.Strimzis(s.PodSet) {
		d.Relabel = append(d.Relabel, s.PodSet)
	}
	left := false
	for _, name := range slices.Sorted(maps.Keys(s.Pods)) {
		if left = left || revision.Of(s.Pods[name]) != ""; !takeover.Strimzis(s.Pods[name]) {
			d.Relabel = append(d.Relabel, s.Pods[name])
		}
	}
	if left || len(s.ConfigMaps) == 0 {
		return
	}
	d.Delete = append(s.Cache(nil), &roll.KafkaRoll{ObjectMeta: s.Meta(s.Target.Ledger())})
	for _, name := range slices.Sorted(maps.Keys(s.ConfigMaps)) {
		d.Delete = append(d.Delete, s.ConfigMaps[name])
	}
}

// inherit gives workers from Strimzi their image, and returns the record of that, or "" for any others.
func inherit(s *State, w *render.Workers) string {
	var had inheritance
	build := plugins.NewBuild(cmp.Or(w.Build, &strimzi.Build{}).Plugins, string(w.Spec.Version)+" "+w.Spec.Image+" "+w.Owner.Annotations[annotationRebuild])
	var text string
	if s.PodSet != nil {
		text = s.PodSet.Annotations[annotationInherited]
	}
	for _, pod := range s.Pods {
		text = cmp.Or(text, pod.Annotations[annotationInherited])
	}
	if s.PodSet != nil && takeover.Strimzis(s.PodSet) {
		had.Digest, had.Image = build.Key, s.PodSet.Annotations["strimzi.io/connect-build-image"]
		if pods := s.PodSet.Spec.Pods; len(pods) > 0 && len(pods[0].Spec.Containers) > 0 {
			had.Image = pods[0].Spec.Containers[0].Image
		}
		// With no version in the spec, Strimzi ran its own default, and the name of its logging file tells which line that is.
		if strimzis := s.StrimzisConfig; strimzis != nil && strimzis.Data["log4j.properties"] != "" {
			had.Version = render.DefaultZooKeeperVersion
		}
		stored, _ := json.Marshal(had) // It has only strings.
		text = string(stored)
	}
	if w.FromStrimzi = json.Unmarshal([]byte(text), &had) == nil; had.Digest == build.Key {
		// Its Kafka need not be Ballast's default.
		if w.StrimzisImage = had.Image; w.Spec.Version == "" {
			w.Spec.Version = strimzi.Text(had.Version)
		}
	}
	return text
}
