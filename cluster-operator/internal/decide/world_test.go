package decide_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/fixture"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/quotas"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// world is a model of Kubernetes with one cluster in it. Its nodes and Kafka are in nodes_test.go.
type world struct {
	*testing.T
	now   time.Time
	kafka *strimzi.Kafka
	pools []strimzi.KafkaNodePool
	// objects are by kind and name, such as "Pod/events-broker-0". None is changed in place.
	objects map[string]client.Object
	// disks holds what is really on the volume behind each PVC.
	disks   map[string]launch.Contents
	ledger  roll.Ledger
	answers observed.Answers
	// health is what Kafka says of itself.
	health probe.Health
	// goneHosts is observed.Cluster.GoneHosts, and converted says that Kafka has made its static quorum dynamic.
	goneHosts map[string]string
	converted bool
	// defaultQuotas and tieredTopics are Kafka's.
	tieredTopics  []string
	defaultQuotas quotas.Defaults
	openShift     bool
	uids          int
	// changes counts the writes that made a difference.
	changes int

	decision *decide.Decision
	// strimzi is nil where Ballast is alone.
	strimzi *strimzisSide
}

var persistent = []string{"{type: ephemeral}", "{type: persistent-claim, size: 1Gi}"}

func small(t *testing.T, oldNew ...string) string {
	return fixture.Text(t, "small", slices.Concat(persistent, oldNew)...)
}

func onZooKeeper(t *testing.T, oldNew ...string) string {
	const metrics = "metricsConfig: {type: jmxPrometheusExporter, valueFrom: {configMapKeyRef: {name: metrics, key: zookeeper.yaml}}}"
	return fixture.Text(t, "zookeeper", slices.Concat([]string{"name: classic", "name: events", metrics, ""}, oldNew)...)
}

func newWorld(t *testing.T, manifest string) *world {
	w := &world{T: t, now: time.Unix(1e9, 0), objects: map[string]client.Object{}, disks: map[string]launch.Contents{}}
	w.apply(manifest)
	return w
}

func settled(t *testing.T, manifest string) *world {
	w := newWorld(t, manifest)
	w.settle()
	w.expect("Ready True")
	return w
}

func (w *world) uid() types.UID {
	w.uids++
	return types.UID(fmt.Sprint("uid-", w.uids))
}

// apply is the user's kubectl apply.
func (w *world) apply(manifest string) {
	kafka, pools := fixture.Read(w, manifest)
	kafka.UID, kafka.CreationTimestamp = w.uid(), metav1.NewTime(w.now)
	if old := w.kafka; old != nil {
		kafka.UID, kafka.CreationTimestamp, kafka.Generation, kafka.Status = old.UID, old.CreationTimestamp, old.Generation+1, old.Status
	}
	for i := range pools {
		for _, old := range w.pools {
			if old.Name == pools[i].Name {
				pools[i].Status = old.Status
			}
		}
	}
	w.kafka, w.pools = kafka, pools
}

func keyOf(object client.Object) string {
	return reflect.TypeOf(object).Elem().Name() + "/" + object.GetName()
}

func all[T client.Object](w *world) map[string]T {
	found := map[string]T{}
	for _, object := range w.objects {
		if typed, ok := object.(T); ok {
			found[typed.GetName()] = typed
		}
	}
	return found
}

func (w *world) keys() []string { return slices.Sorted(maps.Keys(w.objects)) }

func copyOf[T client.Object](object T) T {
	copied, _ := object.DeepCopyObject().(T)
	return copied
}

func (w *world) put(object client.Object) {
	object = copyOf(object)
	object.SetResourceVersion("")
	old := w.objects[keyOf(object)]
	if old == nil {
		object.SetUID(w.uid())
		object.SetCreationTimestamp(metav1.NewTime(w.now))
	} else {
		object.SetUID(old.GetUID())
		object.SetCreationTimestamp(old.GetCreationTimestamp())
	}
	if !reflect.DeepEqual(old, object) {
		w.objects[keyOf(object)] = object
		w.changes++
	}
}

func edit[T client.Object](w *world, name string, change func(T)) {
	object := copyOf(all[T](w)[name])
	change(object)
	w.put(object)
}

// remove deletes an object, and does to what it owns what the garbage collector would.
func (w *world) remove(object client.Object, orphan bool) {
	delete(w.objects, keyOf(object))
	if _, ok := object.(*corev1.PersistentVolumeClaim); ok {
		delete(w.disks, object.GetName())
	}
	w.changes++
	for _, key := range w.keys() {
		switch owned := w.objects[key]; {
		case owned == nil || !metav1.IsControlledBy(owned, object):
		case orphan:
			owned = copyOf(owned)
			owned.SetOwnerReferences(nil)
			w.put(owned)
		default:
			w.remove(owned, false)
		}
	}
}

func (w *world) deleteResources(orphan bool) {
	w.remove(w.kafka, orphan)
	w.kafka, w.pools, w.answers = nil, nil, observed.Answers{}
}

// unmark makes a PVC again by hand, over the same volume.
func (w *world) unmark(name string) {
	pvc := all[*corev1.PersistentVolumeClaim](w)[name]
	delete(w.objects, keyOf(pvc))
	w.put(&corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: pvc.Spec})
}

func (w *world) observe() *observed.Cluster {
	o := &observed.Cluster{
		Options: render.Options{HelperImage: "helper:1", KafkaImage: "apache/kafka", DNSDomain: "example.test", Namespace: "ballast"},
		Kafka:   w.kafka, Pools: w.pools, Ledger: w.ledger, Answers: w.answers, GoneHosts: w.goneHosts,
		Listed: map[string]*corev1.Pod{}, Pods: all[*corev1.Pod](w), Inspectors: all[*corev1.Pod](w),
		ConfigMaps: all[*corev1.ConfigMap](w), PVCs: all[*corev1.PersistentVolumeClaim](w), Services: all[*corev1.Service](w),
		Deployments: all[*appsv1.Deployment](w), ServiceAccounts: all[*corev1.ServiceAccount](w), Ingresses: all[*networkingv1.Ingress](w), PDBs: all[*policyv1.PodDisruptionBudget](w),
	}
	maps.DeleteFunc(o.Deployments, func(_ string, d *appsv1.Deployment) bool { return d.Labels[names.LabelManagedBy] != names.ManagedBy })
	o.Options.BesideStrimzi, o.Options.AssignsIDs = w.strimzi != nil, w.openShift
	o.Random, o.JMXSecrets = w.now.String(), map[string]map[string][]byte{}
	for name, secret := range all[*corev1.Secret](w) {
		if strings.HasSuffix(name, "-jmx") {
			o.JMXSecrets[name] = secret.Data
		}
	}
	if o.Routes = (map[string]map[string]*unstructured.Unstructured{strimzi.ListenerRoute: all[*unstructured.Unstructured](w)}); !w.openShift {
		o.RouteErrors = map[string]string{strimzi.ListenerRoute: "this Kubernetes has no such API"}
	}
	maps.DeleteFunc(o.Inspectors, func(_ string, pod *corev1.Pod) bool { return pod.Annotations[render.AnnotationInspects] == "" })
	maps.DeleteFunc(o.Pods, func(name string, pod *corev1.Pod) bool {
		return o.Inspectors[name] != nil || pod.Labels[names.LabelCluster] == ""
	})
	maps.DeleteFunc(o.PVCs, func(_ string, pvc *corev1.PersistentVolumeClaim) bool { return pvc.Labels[names.LabelCluster] == "" })
	for _, key := range w.keys() {
		if set, ok := w.objects[key].(*podset.StrimziPodSet); ok {
			o.PodSets = append(o.PodSets, *set)
			for i := range set.Spec.Pods {
				o.Listed[set.Spec.Pods[i].Name] = &set.Spec.Pods[i]
			}
		}
	}
	return o
}

// decide answers the lookups. Admission refuses an image with "unsigned" in its name and, on OpenShift, a new pod
// that names its user.
func (w *world) decide() (*observed.Cluster, *decide.Decision) {
	o := w.observe()
	o.Extra.DryRuns = map[string]string{}
	for range 8 {
		d := decide.Decide(o, w.now)
		if !d.Lookups.Any() {
			return o, d
		}
		w.lookUpStrimzi(o, d.Lookups)
		if d.Lookups.AllPVCs {
			o.PVCs, o.Extra.AllPVCs = all[*corev1.PersistentVolumeClaim](w), true
		}
		if d.Lookups.KubeNodes {
			o.Extra.KubeNodes = &corev1.NodeList{}
		}
		for _, pod := range d.Lookups.DryRuns {
			if o.Extra.DryRuns[observed.DryRunKey(pod)] = ""; strings.Contains(pod.Spec.Containers[0].Image, "unsigned") {
				o.Extra.DryRuns[observed.DryRunKey(pod)] = "the image has no signature"
			} else if w.openShift && pod.Spec.SecurityContext.RunAsUser != nil && o.Listed[pod.Name] == nil {
				o.Extra.DryRuns[observed.DryRunKey(pod)] = "unable to validate against any security context constraint"
			}
		}
	}
	w.Fatal("the decision keeps asking for more reads")
	return nil, nil
}

func writesOf(d *decide.Decision) []decide.Write {
	if d.Plan == nil {
		return slices.Concat(d.Prepare, d.Upkeep)
	}
	return slices.Concat(d.Prepare, d.Plan.Writes, d.Upkeep)
}

const never = -1

// reconcile runs the operator once. It dies after so many writes, or never.
func (w *world) reconcile(diesAfter int) {
	o, d := w.decide()
	w.decision = d
	for i, write := range writesOf(d) {
		if i == diesAfter {
			w.answers = observed.Answers{}
			return
		}
		switch old := w.objects[keyOf(write.Object)]; {
		case write.Op == decide.Apply:
			w.serverSideApply(write.Object, old)
		case write.Op == decide.Create && old == nil, write.Op == decide.Mark && old != nil:
			w.put(cmp.Or(write.Marked, write.Object))
		case old != nil && (write.Op == decide.Discard || write.Op == decide.Delete && metav1.IsControlledBy(old, w.kafka)):
			w.remove(old, false)
		}
	}
	if d.Silent {
		return
	}
	report := status.Of(o, d, status.Outcome{Planned: d.Plan != nil}, w.now)
	if !reflect.DeepEqual(report.Kafka, w.kafka.Status) {
		w.changes++
	}
	w.kafka, w.pools = w.kafka.DeepCopy(), slices.Clone(w.pools)
	w.kafka.Status = report.Kafka
	for i := range w.pools {
		w.pools[i].Status = report.Pools[i]
	}
	w.answer(d.Tasks)
}

// serverSideApply keeps the annotations that others, and the operator's own patches, have written.
func (w *world) serverSideApply(object, old client.Object) {
	if old != nil {
		object = copyOf(object)
		annotations := map[string]string{}
		maps.Copy(annotations, old.GetAnnotations())
		delete(annotations, names.AnnotationStopped)
		maps.Copy(annotations, object.GetAnnotations())
		if len(annotations) > 0 {
			object.SetAnnotations(annotations)
		}
		if owners := old.GetOwnerReferences(); len(owners) > 0 && owners[0].Kind == "KafkaNodePool" { // Another manager's entry stays.
			object.SetOwnerReferences(append(owners[:1:1], object.GetOwnerReferences()...))
		}
		if pvc, ok := object.(*corev1.PersistentVolumeClaim); ok {
			pvc.Status = all[*corev1.PersistentVolumeClaim](w)[pvc.Name].Status
		}
	}
	w.put(object)
}

// settle runs everything until nothing has changed for a few seconds.
func (w *world) settle() {
	w.Helper()
	for round, quiet := 0, 0; quiet < 3; round++ {
		if round == 60 {
			w.Fatalf("the cluster does not settle: %s", w.conditions())
		}
		before := w.changes
		w.now = w.now.Add(time.Second)
		w.reconcile(never)
		w.runPods()
		if quiet++; w.changes != before {
			quiet = 0
		}
	}
}

func (w *world) conditions() string { return fmt.Sprint(w.kafka.Status.Conditions) }

func (w *world) expect(parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(w.conditions(), part) {
			w.Fatalf("want %q in %s", part, w.conditions())
		}
	}
}

func (w *world) pods() []string { return slices.Sorted(maps.Keys(all[*corev1.Pod](w))) }

// wanted lists what the last decision wants of the roller.
func (w *world) wanted() string {
	var lines []string
	for _, want := range w.decision.Restarts {
		lines = append(lines, fmt.Sprint(want.Cause, " ", want.Action, " ", want.Pod))
	}
	return strings.Join(lines, ", ")
}

func (w *world) json(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		w.Fatal(err)
	}
	return string(text)
}
