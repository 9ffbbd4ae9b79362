package api

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/ballast-kafka/ballast/services/api/podset"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// quantities returns, for each place in a type that takes a quantity, a document with %s there.
func quantities(t reflect.Type) (documents []string) {
	wrap := func(inner reflect.Type, before, after string) {
		for _, document := range quantities(inner) {
			documents = append(documents, before+document+after)
		}
	}
	switch {
	case t == reflect.TypeFor[resource.Quantity]():
		return []string{"%s"}
	case t.Kind() == reflect.Pointer:
		wrap(t.Elem(), "", "")
	case t.Kind() == reflect.Slice:
		wrap(t.Elem(), "[", "]")
	case t.Kind() == reflect.Map:
		wrap(t.Elem(), `{"example.com/gpu":`, "}")
	case t.Kind() == reflect.Struct:
		for field := range t.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" && field.Anonymous {
				wrap(field.Type, "", "")
			} else if name != "" && name != "-" {
				wrap(field.Type, `{"`+name+`":`, "}")
			}
		}
	}
	return documents
}

// Without the limits this test does not fail, but hangs.
func TestNoQuantityAnywhereHangsADecoder(t *testing.T) {
	places := 0
	for kind, known := range NewScheme().AllKnownTypes() {
		if !strings.HasSuffix(kind.Group, "strimzi.io") && kind.Group != "ballast.io" || strings.HasSuffix(kind.Kind, "List") {
			continue
		}
		for _, document := range quantities(known) {
			places++
			for _, value := range []string{`"1e-999999999"`, `1e-999999999`, `" 9E+999999999 "`, `"-.1e-999999999"`, `"2GB"`, `{"amount": 1}`} {
				object := reflect.New(known)
				if err := json.Unmarshal(fmt.Appendf(nil, document, value), object.Interface()); err != nil {
					t.Fatalf("%s %s with %s: %v", kind.Kind, document, value, err)
				}
				if stored, _ := json.Marshal(object.Interface()); strings.Contains(string(stored), "99999") {
					t.Errorf("%s %s keeps %s", kind.Kind, document, value)
				}
				if unread := object.Elem().FieldByName("Spec").FieldByName("Unread"); unread.IsValid() && !strings.Contains(fmt.Sprint(unread.FieldByName("Error"), unread.FieldByName("Misfits")), "quantity") {
					t.Errorf("%s %s with %s gives %v", kind.Kind, document, value, unread)
				}
			}
		}
	}
	if t.Log(places, "places"); places < 30 {
		t.Errorf("only %d places were found", places)
	}
}

func TestAResourcePastALimitKeepsOnlyItsSmallParts(t *testing.T) {
	var labels []string
	for i := range 300 {
		labels = append(labels, fmt.Sprintf(`"l%d": ""`, i))
	}
	for want, rest := range map[string]string{
		"the limit is 256 KiB":                                          `"kafka": {"image": "` + strings.Repeat("x", 1<<20) + `"}}`,
		"kafka.image: it has 70000 bytes":                               `"kafka": {"image": "` + strings.Repeat("x", 70000) + `"}}`,
		"kafka.config.a: it has 70000 bytes":                            `"kafka": {"config": {"a": "` + strings.Repeat("x", 70000) + `"}}}`,
		"kafka.listeners: it has 5001 entries":                          `"kafka": {"listeners": [` + strings.Repeat("{},", 5000) + `{}]}}`,
		`kafka.resources.limits.memory: "1e-999999999" is out of range`: `"kafka": {"resources": {"limits": {"memory": "1e-999999999"}}}}`,
		"300 labels": `"kafka": {}}, "metadata": {"labels": {` + strings.Join(labels, ",") + `}}`,
	} {
		var kafka strimzi.Kafka
		err := json.Unmarshal([]byte(`{"spec": {"maintenanceTimeWindows": ["* * 1 ? * *"], `+rest+`}`), &kafka)
		kept, _ := json.Marshal(kafka.Spec)
		if err != nil || !strings.Contains(kafka.Spec.Unread.Error, want) || len(kafka.Spec.MaintenanceTimeWindows) != 1 || len(kept) > 200 {
			t.Errorf("want %q, got %v, %q and %.300s", want, err, kafka.Spec.Unread.Error, kept)
		}
	}
}

func TestUnknownFieldsAreRecordedWithinBounds(t *testing.T) {
	var pool strimzi.KafkaNodePool
	long := strings.Repeat("x", 50000)
	if err := json.Unmarshal([]byte(`{"roles": [], "spec": {"storage": {"volumes": [{"Size": {"a": 1}}]}, "`+long+`": 1}}`), &pool); err != nil {
		t.Fatal(err)
	}
	want := strimzi.Unread{Fields: []string{"storage.volumes[0].Size", long[:300]}, Inside: []string{"storage.volumes[0].Size.a"}}
	if !reflect.DeepEqual(pool.Spec.Unread, want) || fmt.Sprint(pool.UnknownFields) != "[roles]" {
		t.Errorf("got %.500v and %v", pool.Spec.Unread, pool.UnknownFields)
	}
}

func TestAPodSetThatWasEditedByHandKeepsItsPods(t *testing.T) {
	var set podset.StrimziPodSet
	err := json.Unmarshal([]byte(`{"spec": {"pods": [{"metadata": {"name": "a"}, "spec": {"priority": "high", "overhead": {"cpu": "1e-999999999"}}},
		{"metadata": {"name": "b"}}]}}`), &set)
	if err != nil || len(set.Spec.Pods) != 2 || set.Spec.Pods[0].Name != "a" || set.Spec.Pods[1].Name != "b" {
		t.Errorf("got %v and %v", err, set.Spec.Pods)
	}
}
