// Package sieve decodes JSON that users wrote. It walks a document beside its Go type, and takes out whatever would hang
// or bloat the decoder before that sees it.
package sieve

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/resource"
	kjson "sigs.k8s.io/json"

	"github.com/ballast-kafka/ballast/services/quantity"
)

const (
	maxEntries = 4096
	maxString  = 64 << 10
	// maxPaths and maxPath bound what is remembered of unknown fields.
	maxPaths, maxPath = 200, 300
	// smallSection is the size up to which a top-level field of a document that is too large is still read.
	smallSection = 4 << 10
)

// Findings are what Decode left out.
type Findings struct {
	// Unknown are the paths of the fields that the type lacks, and Inside those of the fields directly in them.
	Unknown, Inside []string
	// Error is about the first value that does not fit its field, or is past a limit.
	Error string
}

// Decode fills in all that it can.
func Decode[T any](data []byte, maxBytes int, into *T) (found Findings) {
	if len(data) > maxBytes {
		Decode(smallSections(data, reflect.TypeFor[T]()), maxBytes, into)
		return Findings{Error: fmt.Sprintf("it has %d bytes as JSON, and the limit is %d KiB", len(data), maxBytes>>10)}
	}
	var tree any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	err := decoder.Decode(&tree)
	if err == nil {
		if tree = found.sift("", tree, reflect.TypeFor[T]()); found.Error != "" {
			data, err = json.Marshal(tree)
		}
	}
	if err == nil {
		err = kjson.UnmarshalCaseSensitivePreserveInts(data, into)
	}
	if err != nil {
		found.fail("%.300s", err)
	}
	return found
}

func smallSections(data []byte, t reflect.Type) []byte {
	var sections map[string]json.RawMessage
	_ = json.Unmarshal(data, &sections) // What is no object has no sections.
	maps.DeleteFunc(sections, func(name string, raw json.RawMessage) bool {
		return fieldsOf(t)[name] == nil || len(raw) > smallSection
	})
	small, _ := json.Marshal(sections) // They have just been parsed.
	return small
}

func (f *Findings) fail(format string, args ...any) {
	if f.Error == "" {
		f.Error = fmt.Sprintf(format, args...)
	}
}

// sift returns a node without its bad values. The type is nil for free-form data.
func (f *Findings) sift(path string, node any, t reflect.Type) any {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[resource.Quantity]() && node != nil {
		if _, err := quantity.Parse(fmt.Sprint(node)); err != nil {
			f.fail("%s: %.80q %v", path, fmt.Sprint(node), err)
			return nil
		}
		return node
	}
	if t != nil && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		t = nil
	}
	switch node := node.(type) {
	case string:
		if len(node) > maxString {
			f.fail("%s: it has %d bytes, and the limit for a string is %d KiB", path, len(node), maxString>>10)
			return nil
		}
	case []any:
		if f.tooMany(path, len(node)) {
			return nil
		}
		for i, item := range node {
			node[i] = f.sift(fmt.Sprintf("%s[%d]", path, i), item, elem(t))
		}
	case map[string]any:
		if f.tooMany(path, len(node)) {
			return nil
		}
		f.siftObject(path, node, t)
	}
	return node
}

func (f *Findings) siftObject(path string, object map[string]any, t reflect.Type) {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		at, inner := join(path, key), elem(t)
		if t != nil && t.Kind() == reflect.Struct {
			if inner = fieldsOf(t)[key]; inner == nil {
				f.noteUnknown(at, object[key])
				continue
			}
		}
		object[key] = f.sift(at, object[key], inner)
	}
}

func (f *Findings) noteUnknown(path string, value any) {
	if len(f.Unknown) < maxPaths {
		f.Unknown = append(f.Unknown, path)
	}
	object, _ := value.(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if len(f.Inside) < maxPaths {
			f.Inside = append(f.Inside, join(path, key))
		}
	}
}

func (f *Findings) tooMany(path string, entries int) bool {
	if entries > maxEntries {
		f.fail("%s: it has %d entries, and the limit is %d", path, entries, maxEntries)
	}
	return entries > maxEntries
}

func join(path, key string) string {
	if path != "" {
		key = path + "." + key
	}
	if len(key) > maxPath {
		return strings.Clone(strings.ToValidUTF8(key[:maxPath], ""))
	}
	return key
}

func elem(t reflect.Type) reflect.Type {
	if t == nil || t.Kind() != reflect.Slice && t.Kind() != reflect.Map {
		return nil
	}
	return t.Elem()
}

// knownFields holds the result of fieldsOf for each struct.
var knownFields sync.Map

func fieldsOf(t reflect.Type) map[string]reflect.Type {
	if known, ok := knownFields.Load(t); ok {
		return known.(map[string]reflect.Type)
	}
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" && field.Anonymous {
			maps.Copy(fields, fieldsOf(field.Type))
		} else if name != "" && name != "-" {
			fields[name] = field.Type
		}
	}
	knownFields.Store(t, fields)
	return fields
}
