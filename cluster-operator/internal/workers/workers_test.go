package workers_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/plugins"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/workers"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// world plays Kubernetes, and a roller that restarts nothing.
type world struct {
	*testing.T
	workers.State
	now time.Time
}

var options = render.Options{HelperImage: "helper:1", KafkaImage: "apache/kafka", Namespace: "ballast"}

func newWorld(t *testing.T, example string, oldNew ...string) *world {
	w := &world{T: t, now: time.Unix(1e9, 0)}
	w.Pods, w.ConfigMaps, w.Secrets = map[string]*corev1.Pod{}, map[string]*corev1.ConfigMap{}, map[string]*corev1.Secret{}
	for _, name := range []string{"old-mirror", "new-mirror", "old-cluster-ca-cert", "new-cluster-ca-cert"} {
		w.Secrets[name] = &corev1.Secret{Data: map[string][]byte{"password": []byte("hunter2"), "ca.crt": []byte("PEM")}}
	}
	w.apply(example, oldNew...)
	return w
}

func (w *world) apply(example string, oldNew ...string) {
	text, err := os.ReadFile("../../../examples/" + example + ".yaml")
	manifest := fixture.Documents(strings.NewReplacer(oldNew...).Replace(string(text)))[0]
	var cluster strimzi.KafkaConnect
	var mirror strimzi.KafkaMirrorMaker2
	if err := errors.Join(err, yaml.Unmarshal([]byte(manifest), &cluster), yaml.Unmarshal([]byte(manifest), &mirror)); err != nil {
		w.Fatal(err)
	}
	if w.Resource = workers.OfConnect(options, &cluster); example != "connect" {
		w.Resource = workers.OfMirrorMaker(options, &mirror)
	}
}

// decide carries a decision out, and returns all that it says.
func (w *world) decide() (*workers.Decision, string) {
	d := workers.Decide(&w.State, w.now)
	for _, object := range slices.Concat(d.Prepare, d.Apply) {
		switch object := object.(type) {
		case *corev1.ConfigMap:
			w.ConfigMaps[object.Name] = object
		case *podset.StrimziPodSet:
			w.PodSet = object
			for _, pod := range object.Spec.Pods {
				if w.Pods[pod.Name] == nil {
					pod.OwnerReferences = []metav1.OwnerReference{{Controller: new(true)}}
					pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
					w.Pods[pod.Name] = &pod
				}
			}
		}
	}
	return d, fmt.Sprint(d.Event, d.Waits)
}

// download has so many pods of the cache finish the build that their ConfigMap asks for.
func (w *world) download(pods int, digest string) {
	var build plugins.Build
	w.decide()
	_ = json.Unmarshal([]byte(w.ConfigMaps[w.CacheName()].Data[plugins.KeyBuild]), &build) // Without one, the key is wrong.
	lock := &plugins.Lock{Key: build.Key, Files: []plugins.File{{SHA512: digest}}}
	w.Reports = slices.Repeat([]plugins.Report{{Key: build.Key, Lock: lock, Held: []string{lock.Name()}}}, pods)
}

func (w *world) expectRestarts(count int, says string) {
	w.Helper()
	w.decide()
	if d, said := w.decide(); len(d.Restarts) != count || !strings.Contains(said, says) {
		w.Fatalf("want %d restarts and %q, and got %v and %s", count, says, d.Restarts, said)
	}
}

func TestNoWorkerStopsUntilItsPluginsAreCached(t *testing.T) {
	w := newWorld(t, "connect")
	w.download(2, "first")
	w.expectRestarts(0, "")
	w.apply("connect", "3.7.1.Final", "3.8.0.Final")
	w.download(1, "second")
	w.expectRestarts(0, "DownloadingPlugins")
	w.Reports = append(w.Reports, w.Reports[0])
	w.expectRestarts(2, "RollingUpdate")

	// Both locks are needed until the restarts, and each is kept in two places.
	delete(w.ConfigMaps, w.CacheName())
	w.Reports = nil
	if w.expectRestarts(2, ""); len(w.ConfigMaps[w.CacheName()].Data) != 2 {
		t.Errorf("the cache is told %v", w.ConfigMaps[w.CacheName()].Data)
	}
}

func TestARenewedSecretRestartsTheWorkers(t *testing.T) {
	w := newWorld(t, "mirror-maker")
	w.expectRestarts(0, "")
	w.Secrets["old-mirror"].Data["unused"] = []byte("x")
	w.expectRestarts(0, "")
	w.Secrets["old-mirror"].Data["password"] = []byte("hunter3")
	w.expectRestarts(1, "")
	if stored := fmt.Sprint(w.ConfigMaps, w.PodSet, w.Connectors()); strings.Contains(stored, "hunter") {
		t.Error("a password has left its Secret")
	}
}

func TestAMistakeChangesNoWorker(t *testing.T) {
	for says, mistake := range map[string][]string{
		"did you mean spec.target.groupId":  {"groupId", "groupid"},
		"the Secret old-miror does not":     {"secretName: old-mirror", "secretName: old-miror"},
		"has no key *.pem":                  {"*.crt", "*.pem"},
		"is not HOST:PORT":                  {"old-kafka-bootstrap:9093", "old-kafka-bootstrap"},
		"is that of the target":             {"alias: old", "alias: new"},
		"spec.jvmOptions.-Xmx":              {"256m", "256"},
		"the field for the same thing is":   {"config: {config.storage", "config: {group.id: other, config.storage"},
		"give a username and a passwordSec": {"username: old-mirror, ", ""},
	} {
		w := newWorld(t, "mirror-maker")
		w.decide()
		w.apply("mirror-maker", mistake...)
		if d, said := w.decide(); len(d.Apply)+len(d.Restarts) > 0 || d.Connectors || !strings.Contains(said, says) {
			t.Errorf("%v: %d writes, and %s", mistake, len(d.Apply), said)
		}
	}
}

func TestWorkersFromStrimziKeepTheirImage(t *testing.T) {
	adopted := []string{"annotations: {", "annotations: {ballast.io/adopt: start, "}
	w := newWorld(t, "connect", adopted...)
	pod := corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "streams-connect-0", OwnerReferences: []metav1.OwnerReference{{Controller: new(true)}}}}
	pod.Spec.Containers = []corev1.Container{{Image: "built@sha256:1"}}
	w.Pods[pod.Name], w.PodSet = &pod, &podset.StrimziPodSet{Spec: podset.Spec{Pods: []corev1.Pod{pod}}, Status: podset.Status{CurrentPods: 1}}
	w.BesideStrimzi, w.Strimzi = true, []takeover.Operator{{Pod: "strimzi"}}
	w.expectRestarts(0, "Ballast changes nothing")
	w.Strimzi, w.LeftStrimzi = nil, w.now
	w.expectRestarts(0, "")
	w.now = w.now.Add(time.Minute)
	if w.expectRestarts(1, ""); w.PodSet.Spec.Pods[0].Spec.Containers[0].Image != "built@sha256:1" || w.ConfigMaps[w.CacheName()] != nil {
		t.Fatalf("the workers get %s", w.PodSet.Spec.Pods[0].Spec.Containers[0].Image)
	}
	w.apply("connect", append(adopted, "3.7.1.Final", "3.8.0.Final")...)
	w.download(2, "new")
	if w.expectRestarts(2, ""); !strings.Contains(w.PodSet.Spec.Pods[0].Spec.Containers[0].Image, "apache/kafka") {
		t.Error("new plugins would meet the old ones in Strimzi's image")
	}
}

// A change to these would restart users' workers when they upgrade Ballast.
func TestRevisionsAreFrozen(t *testing.T) {
	mirror, cluster := newWorld(t, "mirror-maker"), newWorld(t, "connect")
	cluster.download(2, "first")
	mirror.decide()
	cluster.decide()
	got := revision.Of(&mirror.PodSet.Spec.Pods[0]) + " " + revision.Of(&cluster.PodSet.Spec.Pods[0])
	if got != "v1-e70f67b116ea2e1b v1-c872842e87815855" || cluster.PodSet.Labels[names.LabelKind] != "KafkaConnect" {
		t.Error(got)
	}
}
