// Package workers decides what a KafkaConnect or a KafkaMirrorMaker2 needs: its objects, its plugins, and its restarts. It
// does no I/O. A spec that is refused, or whose plugins are not in the cluster yet, changes no worker.
package workers

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/defaults"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/liveconfig"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
	"github.com/ballast-kafka/ballast/services/policy"
)

// State is all that has been read about one resource. Maps are by name.
type State struct {
	*Resource
	// FilesError says why a file that the spec names could not be read.
	FilesError error
	// Secrets are those of SecretsToRead that exist.
	Secrets map[string]*corev1.Secret

	// PodSet is nil if there is none. It may be Strimzi's.
	PodSet     *podset.StrimziPodSet
	Pods       map[string]*corev1.Pod
	ConfigMaps map[string]*corev1.ConfigMap
	Ledger     roll.Ledger
	// PodErrors says why a pod could not be created, and Unhealthy what a worker that is not ready says of itself.
	PodErrors, Unhealthy map[string]string
	// HasPolicy says that the workers' NetworkPolicy exists.
	HasPolicy bool

	// CachePods keep the plugins, and Reports are what those that answered said.
	CachePods []*corev1.Pod
	Reports   []plugins.Report
	// Strimzi has the operators that act on the resource.
	Strimzi []takeover.Operator
	// LeftStrimzi is since when none has, as far as this process knows. StrimzisConfig is its workers' ConfigMap, or nil.
	LeftStrimzi    time.Time
	StrimzisConfig *corev1.ConfigMap
}

// Decision is what to do, in the order of its fields.
type Decision struct {
	// Foreign says that the resource is Strimzi's. It then gets no status, and Event is all that is said, if anything is.
	Foreign bool
	Event   string
	// Relabel are given back to Strimzi.
	Relabel []client.Object

	Prepare []client.Object
	// Trial is a pod that Kubernetes must accept in a dry run before Apply is written.
	Trial  *corev1.Pod
	Apply  []client.Object
	Delete []client.Object

	Restarts []restarts.Want
	// Connectors says that they may be changed.
	Connectors bool
	Waits      []wait.Wait
}

// Paused reports whether the user has paused reconciliation.
func (r *Resource) Paused() bool {
	rules, _ := policy.Parse(r.Owner.Annotations) // Validation reports a bad value.
	return rules.ReconciliationPaused
}

// Decide says what to do.
func Decide(s *State, now time.Time) *Decision {
	if d := custody(s, now); d != nil {
		return d
	}
	d := &Decision{}
	wanted := listed(s.PodSet)
	if !s.Paused() {
		wanted = d.plan(s, wanted)
	}
	if s.PodSet != nil && !takeover.Strimzis(s.PodSet) {
		d.Prepare = append(d.Prepare, s.PDB(len(s.PodSet.Spec.Pods), s.Ledger.UnderWay()))
		d.Restarts = wantedRestarts(s, wanted)
	}
	d.Waits = append(d.Waits, health(s, wanted, now)...)
	return d
}

func listed(set *podset.StrimziPodSet) map[string]*corev1.Pod {
	pods := map[string]*corev1.Pod{}
	if set != nil {
		for i := range set.Spec.Pods {
			pods[set.Spec.Pods[i].Name] = &set.Spec.Pods[i]
		}
	}
	return pods
}

func (d *Decision) refuses(report validate.Report) bool {
	waits, refused := report.Waits()
	d.Waits = append(d.Waits, waits...)
	return refused
}

// plan returns the pods as they are to be, which are those of now unless the spec can be put into effect.
func (d *Decision) plan(s *State, now map[string]*corev1.Pod) map[string]*corev1.Pod {
	// KafkaConnectors are resources of their own, and a mistake in the workers' spec does not hold them.
	d.Connectors = s.Kind == roll.KindConnect && s.Managed
	if d.refuses(s.Findings) {
		return now
	}
	w := s.Workers
	w.Options = w.For(now)
	inheritance := inherit(s, &w)
	var err error
	if w.SecretsDigest, err = digestSecrets(&w, s.Secrets); cmp.Or(s.FilesError, err) != nil {
		d.Waits = append(d.Waits, wait.For(wait.ReconcileFailed, "%v", cmp.Or(s.FilesError, err)))
		return now
	}
	if d.refuses(validate.Startup(&w)) {
		return now
	}
	// The settings of MirrorMaker's connectors refer to files that only workers of the same spec have.
	d.Connectors = d.Connectors || s.Kind == roll.KindMirrorMaker && knowClusters(s, &w)
	d.Prepare = append(d.Prepare, w.ServiceAccount())
	locks := knownLocks(s)
	if !d.supplyPlugins(s, &w, locks) {
		return now
	}
	for _, service := range w.Services() {
		d.Apply = append(d.Apply, service)
	}
	if rules := w.NetworkPolicy(); rules != nil {
		d.Apply = append(d.Apply, rules)
	} else if s.HasPolicy {
		d.Delete = append(d.Delete, &networkingv1.NetworkPolicy{ObjectMeta: w.Meta(w.Workers())})
	}
	var pods []corev1.Pod
	for _, n := range w.AsKafka().Nodes() {
		pod, configMap := worker(s, &w, n, now[n.Name], locks)
		if inheritance != "" {
			pod.Annotations[annotationInherited] = inheritance
		}
		if d.Trial == nil && revision.Of(pod) != revision.Of(now[n.Name]) {
			d.Trial = pod
		}
		pods, d.Apply = append(pods, *pod), append(d.Apply, configMap)
	}
	set := w.PodSet(pods)
	if inheritance != "" {
		set.Annotations[annotationInherited] = inheritance
	}
	d.Apply = append(d.Apply, set)
	next := listed(set)
	for _, name := range slices.Sorted(maps.Keys(s.ConfigMaps)) {
		if isWorker(s, name) && next[name] == nil && now[name] == nil && s.Pods[name] == nil {
			d.Delete = append(d.Delete, s.ConfigMaps[name])
		}
	}
	return next
}

func isWorker(s *State, name string) bool {
	id, err := names.NodeID(name)
	return err == nil && name == fmt.Sprint(s.Workers.Workers(), "-", id)
}

func history(s *State, name string, listed *corev1.Pod, forms revision.Forms) revision.History {
	return revision.LoadHistory(s.ConfigMaps[name], s.Pods[name], listed, forms)
}

// worker returns a worker's definition, and the ConfigMap with each revision that it may need.
func worker(s *State, w *render.Workers, n render.Node, listed *corev1.Pod, locks map[string]*plugins.Lock) (*corev1.Pod, *corev1.ConfigMap) {
	plan := w.Plan(n)
	forms := defaults.Forms(&revision.Record{Pod: w.Pod(n, &plan), Plan: plan})
	had := history(s, n.Name, listed, forms)
	chosen := revision.Choose(forms, had, &liveconfig.Outcome{})
	old, next := cmp.Or(s.ConfigMaps[n.Name], &corev1.ConfigMap{}), w.ConfigMap(n)
	next.ResourceVersion = old.ResourceVersion
	revision.Save(next, old, chosen, forms.Successor(chosen), had)
	for _, record := range append(had.Records(), chosen) {
		addLock(next.Data, locks[record.Plan.Plugins])
	}
	return chosen.Definition(forms[0].Pod), next
}

// knowClusters reports whether every worker was started with the secret settings that the spec now gives.
func knowClusters(s *State, w *render.Workers) bool {
	_, wanted := anyWorker(w)
	for name, pod := range s.Pods {
		if running := revision.Load(s.ConfigMaps[name], revision.Of(pod)); running == nil || !reflect.DeepEqual(running.Plan.Secrets, wanted.Secrets) {
			return false
		}
	}
	return true
}

// wantedRestarts asks only for what the pod set already says, since the roller judges a request by that.
func wantedRestarts(s *State, wanted map[string]*corev1.Pod) (all []restarts.Want) {
	stored := listed(s.PodSet)
	for _, name := range slices.Sorted(maps.Keys(s.Pods)) {
		pod := s.Pods[name]
		want := func(cause roll.Cause, action roll.Action, key restarts.Key, reason string) {
			all = append(all, restarts.Want{ID: restarts.ID{UID: pod.UID, Cause: cause, Action: action, Key: key}, Pod: name, Reason: reason})
		}
		switch has, goal := revision.Of(pod), revision.Of(stored[name]); {
		case pod.DeletionTimestamp != nil || !metav1.IsControlledBy(pod, s.PodSet):
			continue
		case stored[name] == nil && wanted[name] == nil:
			want(roll.CauseScale, roll.ActionRemove, restarts.NoKey, "the cluster has fewer workers")
		case stored[name] != nil && has != goal && (has == "" || has != revision.Of(wanted[name]) && has != revision.Successor(s.ConfigMaps[name], goal)):
			want(roll.CauseSpec, roll.ActionRestart, restarts.RevisionKey(goal), "the spec changed")
			if from, to := revision.Load(s.ConfigMaps[name], has), revision.Load(s.ConfigMaps[name], goal); from != nil && to != nil {
				all[len(all)-1].Detail = "changed: " + revision.Changes(from, to)
			}
		}
		if strings.EqualFold(strings.TrimSpace(pod.Annotations[render.AnnotationManualRoll]), "true") {
			want(roll.CauseManual, roll.ActionRestart, restarts.AnnotationKey(pod.UID), "the pod has the annotation "+render.AnnotationManualRoll)
		}
	}
	return all
}
