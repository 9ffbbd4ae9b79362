package accepted

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Change is one field that two specs disagree on.
type Change struct {
	// Path starts with "spec" for the Kafka, and with "KafkaNodePool NAME" for a pool. An item of a list goes by its
	// name or id, if it has one, as in spec.kafka.listeners[plain].
	Path string
	// Name is the field's own, and In that of the one that holds it.
	Name, In string
	// From and To are JSON. From is empty for a field that is added, and To for one that is removed.
	From, To string
	// Implied says that the field comes or goes with the one that holds it.
	Implied bool
}

// field is one of a spec's, at any depth.
type field struct {
	parent, name, value string
	leaf                bool
}

// Changes lists, by path, what differs in the resources of two specs.
func Changes(from, to *Spec) (changes []Change) {
	before, after := from.fields(), to.fields()
	either := maps.Clone(before)
	maps.Copy(either, after)
	for _, path := range slices.Sorted(maps.Keys(either)) {
		f, a, b := either[path], before[path], after[path]
		if a.value == b.value || a.value != "" && b.value != "" && !a.leaf && !b.leaf {
			continue
		}
		implied := f.parent != "" && (before[f.parent].value == "" || after[f.parent].value == "")
		changes = append(changes, Change{Path: path, Name: f.name, In: either[f.parent].name, From: a.value, To: b.value, Implied: implied})
	}
	return changes
}

type fields map[string]field

func (s *Spec) fields() fields {
	all := fields{}
	all.add("", "spec", "spec", tree(s.Kafka))
	for _, pool := range s.Pools {
		name := "KafkaNodePool " + pool.Name
		all[name] = field{value: "{}"}
		all.add(name, name+" spec", "spec", tree(pool.Spec))
	}
	return all
}

func tree(spec any) (node any) {
	text, _ := json.Marshal(spec) // It has been read from JSON.
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&node)
	return node
}

func (all fields) add(parent, path, name string, node any) {
	text, _ := json.Marshal(node)
	f := field{parent: parent, name: name, value: string(text), leaf: true}
	switch node := node.(type) {
	case map[string]any:
		f.leaf = false
		for key, value := range node {
			all.add(path, path+"."+key, key, value)
		}
	case []any:
		for i, item := range node {
			if object, ok := item.(map[string]any); ok {
				f.leaf = false
				all.add(path, fmt.Sprintf("%s[%s]", path, itemName(object, i)), "", item)
			}
		}
	case string:
		// To Kafka and to Java, 3 and "3" are the same.
		if strings.Trim(node, "-.0123456789") == "" && node != "" || node == "true" || node == "false" {
			f.value = node
		}
	}
	all[path] = f
}

func itemName(item map[string]any, index int) string {
	for _, key := range []string{"name", "id", "broker"} {
		if name, ok := item[key]; ok {
			return fmt.Sprint(name)
		}
	}
	return fmt.Sprint(index)
}
