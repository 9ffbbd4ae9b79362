// Package revision names and stores the ways in which a node can be started.
//
// A revision is a pod and a launch plan, and never changes. A node's ConfigMap holds each revision that it may still
// need, and a container reads only its own, so that it restarts in place as it first started. Settings that Kafka
// changes live lie over a revision as Kafka's dynamic configuration, and do not make a new one.
package revision

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/services/names"
)

// Record is one revision of one node.
type Record struct {
	Pod  *corev1.Pod `json:"pod"`
	Plan launch.Plan `json:"plan"`
	// Inherited says that the pod is Strimzi's, from before a take-over.
	Inherited bool `json:"inherited,omitempty"`
}

// Name is the revision: a hash of what only a restart can change. The way to compute a "v1" is fixed for ever, since
// another result would restart every cluster.
func (r *Record) Name() string {
	sum := sha256.Sum256(encode(r.tree()))
	if r.Inherited {
		return fmt.Sprintf("%s%x", inheritedPrefix, sum[:8])
	}
	return fmt.Sprintf("v1-%x", sum[:8])
}

// tree is the hashed parts as untyped JSON, so that the order of a library's struct fields does not count.
func (r *Record) tree() map[string]any {
	spec := r.Pod.Spec.DeepCopy()
	if !r.Inherited {
		setHelperImage(spec, "")
	}
	decoder := json.NewDecoder(bytes.NewReader(encode(map[string]any{"pod": spec, "plan": r.Plan})))
	decoder.UseNumber()
	var tree map[string]any
	if err := decoder.Decode(&tree); err != nil {
		panic(err)
	}
	return tree
}

func setHelperImage(spec *corev1.PodSpec, image string) {
	for i := range spec.InitContainers {
		if i == 0 || spec.InitContainers[i].Name == launch.PluginsContainer {
			spec.InitContainers[i].Image = image
		}
	}
}

// encode takes only values that JSON can always hold.
func encode(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}

// Definition is the pod to create for this revision. Its labels and annotations are those of like, apart from the ones
// that describe the revision, and so is its helper image.
func (r *Record) Definition(like *corev1.Pod) *corev1.Pod {
	pod := r.Pod.DeepCopy()
	pod.ObjectMeta = *like.ObjectMeta.DeepCopy()
	name := r.Name()
	if metav1.SetMetaDataAnnotation(&pod.ObjectMeta, names.AnnotationRevision, name); r.Inherited {
		return pod
	}
	for _, role := range []string{names.LabelBrokerRole, names.LabelControllerRole} {
		if r.Plan.Mode != launch.ModeConnect {
			metav1.SetMetaDataLabel(&pod.ObjectMeta, role, r.Pod.Labels[role])
		}
	}
	if !IsInherited(Of(like)) {
		setHelperImage(&pod.Spec, like.Spec.InitContainers[0].Image)
	}
	pod.Spec.Containers[0].Args = []string{name}
	return pod
}

// WithConfig returns the record with other user settings.
func (r Record) WithConfig(config map[string]string) *Record {
	r.Plan.Config = config
	return &r
}

// Changes names, for people, what differs between two revisions. It names no value, as one may be a secret.
func Changes(from, to *Record) string {
	if from.Inherited != to.Inherited {
		return "the operator"
	}
	var paths []string
	differ("", from.tree(), to.tree(), &paths)
	shorter := strings.NewReplacer(".plan.config.", "config ", ".plan.settings.", "setting ", ".plan.secretsDigest", "a Secret", ".plan.", "", ".pod.containers.", "", ".pod.", "")
	for i := range paths {
		paths[i] = shorter.Replace(paths[i])
	}
	const most = 6
	if len(paths) > most {
		paths = append(paths[:most], fmt.Sprintf("%d more", len(paths)-most))
	}
	return strings.Join(paths, ", ")
}

func differ(path string, a, b any, paths *[]string) {
	if bytes.Equal(encode(a), encode(b)) {
		return
	}
	if path == ".pod.containers" {
		a, b = a.([]any)[0], b.([]any)[0]
	}
	left, _ := a.(map[string]any)
	right, _ := b.(map[string]any)
	if left == nil && right == nil || strings.Count(path, ".") > 2 {
		*paths = append(*paths, path)
		return
	}
	keys := slices.AppendSeq(slices.Collect(maps.Keys(left)), maps.Keys(right))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		differ(path+"."+key, left[key], right[key], paths)
	}
}
