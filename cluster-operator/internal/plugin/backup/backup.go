// Package backup chooses what of a cluster to save besides its volumes, and writes it so that it can be applied again in
// any Kubernetes cluster. It does no I/O.
package backup

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/pki"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/teams"
	"github.com/ballast-kafka/ballast/services/names"
)

// Found is what has been read. Objects stay untyped, so that a field which this Ballast does not know is saved too.
type Found struct {
	Kafka unstructured.Unstructured
	// Labelled are the objects with the cluster's label, and Named those that Needs has asked for.
	Labelled, Named []unstructured.Unstructured
}

// Ref names an object.
type Ref struct {
	Kind            schema.GroupVersionKind
	Namespace, Name string
	// Required says that a backup is of no use without it.
	Required bool
}

func text(object unstructured.Unstructured, path ...string) string {
	value, _, _ := unstructured.NestedString(object.Object, path...)
	return value
}

// WatchedNamespaces are those in which to look for a Kafka's topics and for its users: all, if it has teams.
func WatchedNamespaces(kafka unstructured.Unstructured) (topics, users string) {
	if kafka.GetAnnotations()[names.AnnotationTeams] != "" {
		return metav1.NamespaceAll, metav1.NamespaceAll
	}
	return watched(kafka, "topicOperator"), watched(kafka, "userOperator")
}

func watched(kafka unstructured.Unstructured, operator string) string {
	return cmp.Or(text(kafka, "spec", "entityOperator", operator, "watchedNamespace"), kafka.GetNamespace())
}

// own are the labelled objects, without the topics, users and Secrets of another Kafka of the same name, or of a namespace
// that is no team. While the list of teams cannot be read, it is better to save too much.
func (f *Found) own() []unstructured.Unstructured {
	list, unreadable := teams.Parse(f.Kafka.GetAnnotations()[names.AnnotationTeams])
	return slices.DeleteFunc(slices.Clone(f.Labelled), func(object unstructured.Unstructured) bool {
		cluster, namespace := teams.ClusterOf(&object), object.GetNamespace()
		if _, ofTeam := teams.Referred(cluster); ofTeam {
			_, listed := list[namespace]
			return cluster != teams.Reference(&f.Kafka) || !listed && unreadable == nil
		}
		switch object.GetKind() {
		case "KafkaTopic":
			return namespace != watched(f.Kafka, "topicOperator")
		case "KafkaUser":
			return namespace != watched(f.Kafka, "userOperator")
		}
		return namespace != f.Kafka.GetNamespace() && namespace != watched(f.Kafka, "userOperator")
	})
}

// Needs lists the CAs' Secrets, and the Secrets and ConfigMaps that any resource names.
func (f *Found) Needs() []Ref {
	var refs []Ref
	add := func(kind, namespace, name string, required bool) {
		ref := Ref{corev1.SchemeGroupVersion.WithKind(kind), namespace, name, required}
		if name != "" && !slices.ContainsFunc(refs, func(r Ref) bool { return r.Kind == ref.Kind && r.Namespace == namespace && r.Name == name }) {
			refs = append(refs, ref)
		}
	}
	for _, suffix := range []string{"-cluster-ca", "-cluster-ca-cert", "-clients-ca", "-clients-ca-cert"} {
		// A supplied clients CA may come without its key, and an issuer has the cluster CA.
		issued := strings.HasPrefix(suffix, "-cluster") && !slices.Contains([]string{"", "none"}, f.Kafka.GetAnnotations()[pki.AnnotationIssuer])
		add("Secret", f.Kafka.GetNamespace(), f.Kafka.GetName()+suffix, suffix != "-clients-ca" && !issued)
	}
	for i, section := range []string{"kafka", "zookeeper"} {
		if text(f.Kafka, "spec", section, "jmxOptions", "authentication", "type") != "" {
			add("Secret", f.Kafka.GetNamespace(), render.JMXSecretNames(f.Kafka.GetName())[i], false)
		}
	}
	for _, object := range append([]unstructured.Unstructured{f.Kafka}, f.own()...) {
		findNames("", object.Object["spec"], func(kind, name string) { add(kind, object.GetNamespace(), name, false) })
	}
	return refs
}

// kindsNamed holds, by the field that a "name" is in, the kind of object that it names.
var kindsNamed = map[string]string{
	"secretKeyRef": "Secret", "imagePullSecrets": "Secret", "nodePublishSecretRef": "Secret", "configMapKeyRef": "ConfigMap", "configMap": "ConfigMap",
}

func findNames(field string, value any, found func(kind, name string)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			findNames(field, item, found)
		}
	case map[string]any:
		if name, ok := value["secretName"].(string); ok {
			found("Secret", name)
		}
		if name, ok := value["name"].(string); ok && kindsNamed[field] != "" {
			found(kindsNamed[field], name)
		}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			findNames(key, value[key], found)
		}
	}
}

// order puts each object after all that it must find in place.
var order = []string{"Secret", "ConfigMap", "KafkaNodePool", "Kafka", "KafkaTopic", "KafkaUser"}

// Text is the backup. The Kafka in it names its cluster id, so that it never starts on empty volumes.
func (f *Found) Text() ([]byte, error) {
	kafka, id := *f.Kafka.DeepCopy(), text(f.Kafka, "status", "clusterId")
	if id == "" {
		return nil, errors.New("the Kafka has no status.clusterId yet, so there is no cluster to save")
	}
	if err := unstructured.SetNestedField(kafka.Object, id, "metadata", "annotations", names.AnnotationClusterID); err != nil {
		return nil, err
	}
	// Without a version, a restore would run whichever is the default by then.
	if version := text(kafka, "status", "kafkaVersion"); text(kafka, "spec", "kafka", "version") == "" && version != "" {
		if err := unstructured.SetNestedField(kafka.Object, version, "spec", "kafka", "version"); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "# Kafka %s/%s, cluster id %s. This file holds private keys and passwords.\n", kafka.GetNamespace(), kafka.GetName(), id)
	fmt.Fprintln(&out, "# Before you apply it, make these PVCs over copies of their volumes (name, size, class, volume):")
	objects := append([]unstructured.Unstructured{kafka}, f.Named...)
	for _, object := range f.own() {
		switch kind := object.GetKind(); {
		case kind == "PersistentVolumeClaim" && object.GetAnnotations()[names.AnnotationUnused] == "":
			fmt.Fprintln(&out, "#  ", object.GetName(), text(object, "spec", "resources", "requests", "storage"),
				cmp.Or(text(object, "spec", "storageClassName"), "-"), cmp.Or(text(object, "spec", "volumeName"), "-"))
		case kind == "PersistentVolumeClaim", kind == "Secret" && object.GetLabels()["strimzi.io/kind"] != "KafkaUser":
		case kind == "ConfigMap" && !isTakeoverRecord(object):
		case object.GetDeletionTimestamp() == nil:
			objects = append(objects, object)
		}
	}
	compare := func(a, b unstructured.Unstructured) int {
		return cmp.Or(slices.Index(order, a.GetKind())-slices.Index(order, b.GetKind()), cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	}
	slices.SortFunc(objects, compare)
	for _, object := range slices.CompactFunc(objects, func(a, b unstructured.Unstructured) bool { return compare(a, b) == 0 }) {
		document, err := yaml.Marshal(portable(object).Object)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&out, "---\n%s", document)
	}
	return out.Bytes(), nil
}

// isTakeoverRecord finds what tells a restored cluster from Strimzi which user owns its files.
func isTakeoverRecord(configMap unstructured.Unstructured) bool {
	record := takeover.Parse(text(configMap, "data", takeover.Key))
	return record != nil && !record.In(takeover.Preparing) && !record.In(takeover.Released)
}

// portable drops what ties an object to one Kubernetes cluster. With its old owner, it would be garbage collected at once.
func portable(object unstructured.Unstructured) unstructured.Unstructured {
	bare := unstructured.Unstructured{Object: maps.Clone(object.Object)}
	delete(bare.Object, "status")
	bare.Object["metadata"] = map[string]any{"namespace": object.GetNamespace(), "name": object.GetName()}
	annotations := object.GetAnnotations()
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	delete(annotations, names.AnnotationStopped)
	if bare.SetLabels(object.GetLabels()); len(annotations) > 0 {
		bare.SetAnnotations(annotations)
	}
	return bare
}
