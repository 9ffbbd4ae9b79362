package takeover

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// This file edits copies of objects. Each function returns nil if there is nothing to change.

func copyOf(object client.Object) client.Object {
	copied, _ := object.DeepCopyObject().(client.Object)
	return copied
}

// Disowned is an object without the owners that Strimzi gave it. Deleting a KafkaNodePool would otherwise delete its
// pods and volumes, and turning deleteClaim off would not keep them.
func Disowned(object client.Object) client.Object {
	return withoutOwners(object, func(owner metav1.OwnerReference) bool {
		return (owner.Kind == "Kafka" || owner.Kind == "KafkaNodePool") && (owner.Controller == nil || !*owner.Controller)
	})
}

func withoutOwners(object client.Object, drop func(metav1.OwnerReference) bool) client.Object {
	if !slices.ContainsFunc(object.GetOwnerReferences(), drop) {
		return nil
	}
	next := copyOf(object)
	next.SetOwnerReferences(slices.DeleteFunc(next.GetOwnerReferences(), drop))
	return next
}

// byStrimzi reports whether a field manager is one of Strimzi's operators. Its client library names older releases'.
func byStrimzi(entry metav1.ManagedFieldsEntry) bool {
	return strings.HasPrefix(entry.Manager, "strimzi-") || entry.Manager == "fabric8-kubernetes-client" || entry.Manager == "okhttp"
}

// claims are the parts of a manager's fields that Shed looks at, each as a set.
type claims struct {
	Metadata struct {
		Labels      map[string]json.RawMessage `json:"f:labels"`
		Annotations map[string]json.RawMessage `json:"f:annotations"`
	} `json:"f:metadata"`
	Data map[string]json.RawMessage `json:"f:data"`
	Spec struct {
		Ports map[string]json.RawMessage `json:"f:ports"`
	} `json:"f:spec"`
}

// Shed is an object without the labels, annotations, keys of a ConfigMap and ports of a Service that only Strimzi has
// set, and without Strimzi's claim on the rest: Kubernetes keeps a field for as long as anyone has one. A Secret keeps its
// data and annotations, since a CA's key and generation are among them.
func Shed(object client.Object) client.Object {
	if !slices.ContainsFunc(object.GetManagedFields(), byStrimzi) {
		return nil
	}
	next := copyOf(object)
	next.SetManagedFields(slices.DeleteFunc(next.GetManagedFields(), byStrimzi))
	var theirs, others claims
	for _, entry := range object.GetManagedFields() {
		into := &others
		if byStrimzi(entry) {
			into = &theirs
		}
		if entry.FieldsV1 != nil {
			_ = json.Unmarshal(entry.FieldsV1.GetRawBytes(), into) // The API server wrote it. Decoding adds to the sets.
		}
	}
	drop := func(entries map[string]string, theirs, others map[string]json.RawMessage) {
		maps.DeleteFunc(entries, func(key, _ string) bool { return theirs["f:"+key] != nil && others["f:"+key] == nil })
	}
	drop(next.GetLabels(), theirs.Metadata.Labels, others.Metadata.Labels)
	switch next := next.(type) {
	case *corev1.Secret:
		return next
	case *corev1.ConfigMap:
		drop(next.Data, theirs.Data, others.Data)
	case *corev1.Service:
		next.Spec.Ports = slices.DeleteFunc(next.Spec.Ports, func(port corev1.ServicePort) bool {
			key := fmt.Sprintf(`k:{"port":%d,"protocol":%q}`, port.Port, port.Protocol)
			return theirs.Spec.Ports[key] != nil && others.Spec.Ports[key] == nil
		})
	}
	drop(next.GetAnnotations(), theirs.Metadata.Annotations, others.Metadata.Annotations)
	return next
}

// Returned is an object of Ballast's as it goes back to Strimzi: without Ballast's annotations, but for those to keep,
// and without the field manager's claims. A PVC also loses its owner, which Strimzi sets by its own rule.
func Returned(object client.Object, manager string, keep ...string) client.Object {
	next, changed := copyOf(object), false
	if _, isPVC := object.(*corev1.PersistentVolumeClaim); isPVC {
		if unowned := withoutOwners(object, func(owner metav1.OwnerReference) bool {
			return owner.Kind == "Kafka" && owner.Controller != nil && *owner.Controller
		}); unowned != nil {
			next, changed = unowned, true
		}
	}
	maps.DeleteFunc(next.GetAnnotations(), func(key, _ string) bool { return strings.HasPrefix(key, "ballast.io/") && !slices.Contains(keep, key) })
	if !changed && len(next.GetAnnotations()) == len(object.GetAnnotations()) {
		return nil
	}
	next.SetManagedFields(slices.DeleteFunc(next.GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == manager }))
	return next
}
