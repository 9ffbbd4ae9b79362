//go:build apiserver

package cluster_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// Each file is all that a release stored for one cluster, in a namespace named as the file. Never edit one: see
// docs/development.md for adding another.
func TestWhatAReleaseStoredOpensUnchanged(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/stored/*.yaml")
	if len(files) == 0 {
		t.Fatal("no stored cluster was found")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			s := siteNamed(t, strings.TrimSuffix(filepath.Base(file), ".yaml"))
			stored := s.restore(file)
			kafka := get[strimzi.Kafka](s, "events")
			before := s.requested()
			s.annotate(kafka, names.AnnotationPauseReconciliation, "false")
			if s.eventually(s.conditions, "DNS is down"); strings.HasPrefix(s.namespace, "v0-1-0-") {
				s.eventually(s.conditions, "NewDefaultsPending")
			}
			if s.reconciled(); s.requested() != before {
				t.Errorf("restarts were requested:\n%s", s.requested())
			}
			for _, want := range stored {
				s.expectKept(want)
			}
			var sets podset.StrimziPodSetList
			s.must(admin.List(t.Context(), &sets, client.InNamespace(s.namespace)))
			for _, set := range sets.Items {
				for _, wanted := range set.Spec.Pods {
					if have := revision.Of(s.pod(wanted.Name)); have != revision.Of(&wanted) {
						t.Errorf("%s has the revision %q, and is now to have %q", wanted.Name, have, revision.Of(&wanted))
					}
				}
			}
			if text := s.conditions(); strings.Contains(text, "Unknown") || strings.Contains(text, "Held") {
				t.Errorf("the conditions are %s", text)
			}
		})
	}
}

// restore creates a file's objects, owners first. The operator is kept away until all are there: the Kafka is paused,
// and the pod sets get their pods last.
func (s site) restore(file string) (stored []*unstructured.Unstructured) {
	text, err := os.ReadFile(file)
	s.must(err)
	var list unstructured.UnstructuredList
	content, err := yaml.YAMLToJSON(text)
	s.must(err)
	s.must(list.UnmarshalJSON(content))
	uids := map[types.UID]types.UID{}
	var finish []func()
	for i := range list.Items {
		want := &list.Items[i]
		object, owners := want.DeepCopy(), want.GetOwnerReferences()
		for i := range owners {
			owners[i].UID = uids[owners[i].UID]
		}
		object.SetOwnerReferences(owners)
		switch object.GetKind() {
		case "Kafka":
			s.must(unstructured.SetNestedField(object.Object, "true", "metadata", "annotations", names.AnnotationPauseReconciliation))
		case "StrimziPodSet":
			s.must(unstructured.SetNestedSlice(object.Object, []any{}, "spec", "pods"))
			finish = append(finish, func() { s.patch(object, s.field(want, "spec")) })
		}
		s.must(admin.Create(s.Context(), object, client.FieldOwner("ballast"), client.FieldValidation("Strict")))
		if uids[want.GetUID()] = object.GetUID(); want.Object["status"] != nil {
			s.must(admin.Status().Patch(s.Context(), object, client.RawPatch(types.MergePatchType, []byte(s.field(want, "status"))), client.FieldValidation("Strict")))
		}
		want.SetUID(object.GetUID())
		stored = append(stored, want)
	}
	for _, step := range finish {
		step()
	}
	return stored
}

func (s site) field(object *unstructured.Unstructured, name string) string {
	text, err := json.Marshal(map[string]any{name: object.Object[name]})
	s.must(err)
	return string(text)
}

// expectKept fails if an object has been replaced, or has lost any of the data, the ledger or the user's spec.
func (s site) expectKept(want *unstructured.Unstructured) {
	have := &unstructured.Unstructured{}
	have.SetGroupVersionKind(want.GroupVersionKind())
	s.must(admin.Get(s.Context(), client.ObjectKeyFromObject(want), have))
	data, _, _ := unstructured.NestedStringMap(want.Object, "data")
	for key, value := range data {
		if now, _, _ := unstructured.NestedString(have.Object, "data", key); now != value {
			s.Errorf("%s of the %s %s has changed", key, want.GetKind(), want.GetName())
		}
	}
	users := want.GroupVersionKind().Group == strimzi.GroupVersion.Group
	if have.GetUID() != want.GetUID() || have.GetDeletionTimestamp() != nil || !reflect.DeepEqual(have.Object["ledger"], want.Object["ledger"]) ||
		users && !reflect.DeepEqual(have.Object["spec"], want.Object["spec"]) {
		s.Errorf("the %s %s is not as it was stored", want.GetKind(), want.GetName())
	}
}
