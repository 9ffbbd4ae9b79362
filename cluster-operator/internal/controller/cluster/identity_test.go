//go:build apiserver

package cluster_test

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/identity"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

var (
	nodes      = []string{broker0, broker1, "events-controller-2", "events-controller-3", "events-controller-4"}
	persistent = []string{"{type: ephemeral}", "{type: persistent-claim, size: 1Gi}"}
	// madeKinds are all that the operator makes, owners first.
	madeKinds = []schema.GroupVersionKind{
		podset.GroupVersion.WithKind("StrimziPodSet"), roll.GroupVersion.WithKind("KafkaRoll"),
		{Version: "v1", Kind: "ConfigMap"}, {Version: "v1", Kind: "Secret"}, {Version: "v1", Kind: "Service"}, {Version: "v1", Kind: "ServiceAccount"},
		policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"), networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"),
		{Version: "v1", Kind: "PersistentVolumeClaim"}, {Version: "v1", Kind: "Pod"},
	}
)

func (s site) objects(kinds ...schema.GroupVersionKind) (all []unstructured.Unstructured) {
	for _, kind := range kinds {
		var list unstructured.UnstructuredList
		list.SetGroupVersionKind(kind)
		s.must(admin.List(s.Context(), &list, client.InNamespace(s.namespace)))
		all = append(all, list.Items...)
	}
	return all
}

// deletable is all that Ballast made, but for the volumes and the CAs.
func (s site) deletable() []unstructured.Unstructured {
	return slices.DeleteFunc(s.objects(madeKinds...), func(object unstructured.Unstructured) bool {
		return object.GetKind() == "PersistentVolumeClaim" || regexp.MustCompile(`-ca(-cert)?$`).MatchString(object.GetName())
	})
}

// remove deletes an object, and does to what it owns what the garbage collector would.
func (s site) remove(object client.Object, orphan bool) {
	s.Helper()
	var owned []unstructured.Unstructured
	for _, other := range s.objects(madeKinds...) {
		if metav1.IsControlledBy(&other, object) {
			owned = append(owned, other)
		}
	}
	if orphan {
		s.must(admin.Delete(s.Context(), object, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
		for i := range owned {
			s.patch(&owned[i], `{"metadata": {"ownerReferences": null}}`)
		}
		s.patch(object, `{"metadata": {"finalizers": null}}`)
		return
	}
	s.must(client.IgnoreNotFound(admin.Delete(s.Context(), object, client.GracePeriodSeconds(0))))
	for i := range owned {
		s.remove(&owned[i], false)
	}
}

// whole describes the cluster by all that must outlast a deletion. It differs while an object or an owner is missing.
func (s site) whole() string {
	var lines []string
	for _, object := range s.objects(madeKinds...) {
		line, owner := object.GetKind()+" "+object.GetName(), metav1.GetControllerOf(&object)
		switch data, _, _ := unstructured.NestedStringMap(object.Object, "data"); object.GetKind() {
		case "KafkaRoll":
			continue
		case "PersistentVolumeClaim":
			line += " " + string(object.GetUID())
		case "ConfigMap":
			line += fmt.Sprint(" ", data[launch.KeyClusterID], " ", data[launch.KeyControllers] != "")
		case "Secret":
			line += fmt.Sprintf(" %d %.4x", len(data), sha256.Sum256([]byte(data["ca.key"])))
		case "Pod":
			line += fmt.Sprint(" ", object.GetAnnotations()[names.AnnotationRevision], " ", owner != nil && owner.UID == s.set(object.GetLabels()[names.LabelPool]).UID)
		}
		lines = append(lines, fmt.Sprint(line, " ", owner != nil))
	}
	for _, pool := range []string{"broker", "controller"} {
		status := get[strimzi.KafkaNodePool](s, pool).Status
		lines = append(lines, fmt.Sprint(pool, status.NodeIDs, status.ClusterID))
	}
	return "<" + strings.Join(lines, "\n") + ">"
}

// scattered is a cluster whose node ids are not those that a new one would get: brokers 0, 1 and 10.
func scattered(t *testing.T) (s site, manifest []string) {
	s = running(t, persistent...)
	s.annotate(get[strimzi.KafkaNodePool](s, "broker"), layout.AnnotationNextIDs, "[10-19]")
	manifest = append([]string{"replicas: 2", "replicas:  3"}, persistent...)
	s.apply(manifest...)
	s.becomeReady("events-broker-10")
	s.patch(get[strimzi.KafkaNodePool](s, "broker"), `{"metadata": {"annotations": null}}`)
	s.reconciled()
	return s, manifest
}

func TestEachObjectMayBeDeleted(t *testing.T) {
	t.Parallel()
	s, _ := scattered(t)
	before := s.whole()
	for _, orphan := range []bool{true, false} {
		for _, listed := range s.deletable() {
			object := listed.DeepCopy()
			s.must(admin.Get(t.Context(), client.ObjectKeyFromObject(object), object))
			s.remove(object, orphan)
			s.eventually(s.whole, before)
		}
	}
	// A node whose Secret was deleted has a new certificate to load.
	for line := range strings.Lines(s.requested()) {
		if !strings.HasPrefix(line, "Certificates ") {
			t.Errorf("a deletion led to the request %s", line)
		}
	}
}

// This test stops the operator, so it is not parallel.
func TestAllObjectsMayBeDeletedTogether(t *testing.T) {
	s, manifest := scattered(t)
	before := s.whole()
	for _, test := range []struct{ stopped, orphan, resources bool }{
		{}, {orphan: true}, {stopped: true}, {stopped: true, orphan: true}, {stopped: true, orphan: true, resources: true},
	} {
		t.Logf("%+v", test)
		if test.stopped {
			operator.stop()
		}
		if test.resources {
			for _, object := range []client.Object{get[strimzi.Kafka](s, "events"), get[strimzi.KafkaNodePool](s, "broker"), get[strimzi.KafkaNodePool](s, "controller")} {
				s.remove(object, true)
			}
		}
		for _, object := range s.deletable() {
			if !test.orphan || object.GetKind() != "Pod" {
				s.remove(&object, test.orphan)
			}
		}
		if test.stopped {
			s.apply(manifest...)
			s.must(operator.start("helper:1"))
		}
		s.eventually(s.whole, before)
	}
}

func (s site) copyPVCsTo(other site) {
	for _, pvc := range s.objects(schema.GroupVersionKind{Version: "v1", Kind: "PersistentVolumeClaim"}) {
		other.recreate(&pvc)
	}
}

// recreate makes an object again as Velero does: with no UID, owner or status.
func (s site) recreate(object *unstructured.Unstructured) {
	s.Helper()
	delete(object.Object, "status")
	metadata := map[string]any{"namespace": s.namespace, "name": object.GetName()}
	labels, annotations := object.GetLabels(), object.GetAnnotations()
	object.Object["metadata"] = metadata
	object.SetLabels(labels)
	object.SetAnnotations(annotations)
	unstructured.RemoveNestedField(object.Object, "spec", "clusterIPs")
	if ip, _, _ := unstructured.NestedString(object.Object, "spec", "clusterIP"); ip != corev1.ClusterIPNone {
		unstructured.RemoveNestedField(object.Object, "spec", "clusterIP")
	}
	if containers, _, _ := unstructured.NestedSlice(object.Object, "spec", "containers"); len(containers) > 0 {
		s.must(unstructured.SetNestedSlice(object.Object, containers[:1], "spec", "containers")) // Admission adds the sidecar again.
	}
	s.must(client.IgnoreAlreadyExists(admin.Create(s.Context(), object, client.FieldOwner("velero"))))
}

func TestAKafkaAppliedAgainOverItsPVCsHasTheSameNodes(t *testing.T) {
	t.Parallel()
	s, manifest := scattered(t)
	again := newSite(t)
	s.copyPVCsTo(again)
	again.apply(manifest...)
	id := get[strimzi.Kafka](s, "events").Status.ClusterID
	again.eventually(func() string {
		return fmt.Sprint(get[strimzi.KafkaNodePool](again, "broker").Status.NodeIDs, get[strimzi.KafkaNodePool](again, "controller").Status.NodeIDs,
			get[corev1.ConfigMap](again, "events-broker-10").Data[launch.KeyClusterID])
	}, "[0 1 10] [2 3 4]"+id)
}

// This test stops the operator, so it is not parallel.
func TestARestoreWithNoOwnersOrStatusIsTakenUp(t *testing.T) {
	s, _ := scattered(t)
	withoutUIDs := func() string { return regexp.MustCompile(`\w{8}(-\w{4}){3}-\w{12}`).ReplaceAllString(s.whole(), "") }
	before := withoutUIDs()
	operator.stop()
	backup := s.objects(slices.Concat(madeKinds, []schema.GroupVersionKind{strimzi.GroupVersion.WithKind("KafkaNodePool"), strimzi.GroupVersion.WithKind("Kafka")})...)
	for _, object := range backup {
		s.must(admin.Delete(t.Context(), &object, client.GracePeriodSeconds(0)))
		s.must(client.IgnoreNotFound(admin.Patch(t.Context(), object.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(`{"metadata": {"finalizers": null}}`)))))
	}
	for _, object := range backup {
		s.recreate(&object)
	}
	s.must(operator.start("helper:1"))
	s.eventually(withoutUIDs, before)
	s.expectNoRestart()
	s.annotate(s.pod(broker0), render.AnnotationManualRoll, "true")
	s.eventually(s.requested, "Manual Restart "+broker0)
}

func TestVolumesBehindHandMadePVCsAreRead(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	makePVC := func(node string) {
		s.must(admin.Create(t.Context(), &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "data-" + node}, Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
		}}))
	}
	report := func(node, cluster string) {
		s.eventually(func() string { return s.pod(node + "-inspect").Name }, node)
		id, _ := names.NodeID(node)
		s.setStatus(s.pod(node+"-inspect"), fmt.Sprintf(`{"containerStatuses": [{"name": "inspect", "image": "", "imageID": "", "ready": false, "restartCount": 0,
			"state": {"terminated": {"exitCode": 0, "message": %q}}}]}`, fmt.Sprintf(`[{"cluster": %q, "node": %d, "quorum": "static"}]`, cluster, id)))
	}
	for _, node := range nodes {
		makePVC(node)
	}
	s.apply(persistent...)
	s.eventually(s.conditions, "ReadingIdentity", "data-"+broker0)
	for _, node := range nodes[1:] {
		report(node, "ours")
	}
	if s.reconciled(); s.set("controller").Name != "" {
		t.Fatal("nodes were started before every volume had been read")
	}
	report(broker0, "theirs")
	s.eventually(s.conditions, "IdentityConflict", broker0+" is held", "belongs to the cluster theirs, and this is ours")
	state := func() string {
		files := get[corev1.ConfigMap](s, "events-controller-2").Data
		var pods []string
		for _, pod := range s.objects(schema.GroupVersionKind{Version: "v1", Kind: "Pod"}) {
			pods = append(pods, pod.GetName())
		}
		return fmt.Sprintf("%v %s static=%t formatting=%t", pods, files[launch.KeyClusterID], strings.Contains(files[launch.KeyServerConfig], "controller.quorum.voters"), files[launch.KeyNoFormatting] == "")
	}
	s.eventually(state, fmt.Sprint(nodes[1:], " ours static=true formatting=false"))

	s.patch(s.pvc(), `{"metadata": {"annotations": {"`+identity.AnnotationContents+`": null}}}`)
	report(broker0, "ours")
	s.eventually(state, fmt.Sprint(nodes, " ours static=true formatting=true"))
	s.becomeReady(broker0)
	s.eventually(func() string { return s.pvc().Annotations[render.AnnotationClusterID] }, "ours")
}

func TestARefusedSpecLeavesTheClusterUnderTheLastAcceptedOne(t *testing.T) {
	t.Parallel()
	s := running(t)
	before := s.whole()
	s.apply(slices.Concat(inKafka("image: unsigned"), []string{"    config:", "      - {name: more, port: 9093, type: cluster-ip, tls: false}\n    config:"})...)
	s.eventually(s.conditions, "PodRefused")
	for _, object := range []client.Object{s.set("broker"), get[corev1.ConfigMap](s, broker0), get[corev1.Service](s, "events-kafka-brokers")} {
		s.remove(object, false)
		s.eventually(s.whole, before)
	}
	s.expectNoRestart()
}
