// Package typo says what a misspelt or misplaced field was probably meant to be.
package typo

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// AnnotationKeepsUnknown marks a CRD that stores unknown fields. Under any other, Ballast cannot see a typo.
const AnnotationKeepsUnknown = "ballast.io/keeps-unknown-fields"

// Field is one that a resource's kind does not have.
type Field struct {
	Path string
	// Meant is the path that was probably meant, or empty.
	Meant string
}

// Hint is the question to put after the field's path, or empty.
func (f Field) Hint() string {
	if f.Meant == "" {
		return ""
	}
	return fmt.Sprintf(" (did you mean %.200s?)", f.Meant)
}

// List names fields for a message.
func List(fields []Field) string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = fmt.Sprintf("%.200s%s", f.Path, f.Hint())
	}
	return strings.Join(texts, ", ")
}

// Schema is the paths that a kind has, with [] for a list's items.
type Schema []string

// SchemaOf takes the type of a kind's spec.
func SchemaOf[Spec any]() Schema {
	return append(Schema{"metadata.labels", "metadata.annotations", "metadata.namespace", "spec"}, paths("spec", reflect.TypeFor[Spec]())...)
}

func paths(parent string, t reflect.Type) (all []string) {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		if t.Kind() == reflect.Slice {
			parent += "[]"
		}
		t = t.Elem()
	}
	if t.Kind() != reflect.Struct {
		return nil
	}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" && field.Anonymous {
			all = append(all, paths(parent, field.Type)...)
		} else if name != "" && name != "-" {
			all = append(append(all, parent+"."+name), paths(parent+"."+name, field.Type)...)
		}
	}
	return all
}

// Explain takes the unknown fields beside a resource's spec, and those below it.
func (s Schema) Explain(besideSpec, belowSpec []string) (fields []Field) {
	for _, path := range besideSpec {
		fields = append(fields, Field{Path: path})
	}
	for _, path := range belowSpec {
		fields = append(fields, Field{Path: "spec." + path})
	}
	for i := range fields[:min(len(fields), maxHints)] {
		fields[i].Meant = s.meant(fields[i].Path)
	}
	return fields
}

// maxHints bounds the work for a resource that is all typos.
const maxHints = 30

var index = regexp.MustCompile(`\[\d+\]`)

// General is a path with [] for each index, as a Schema has it.
func General(path string) string { return index.ReplaceAllString(path, "[]") }

// meant takes the field with the most similar name, and of several the one whose place is the most similar.
func (s Schema) meant(path string) (best string) {
	steps := strings.Split(General(path), ".")
	var bestRank []int
	for _, known := range s {
		other := strings.Split(known, ".")
		edits, near := distance(steps[len(steps)-1], other[len(other)-1])
		shared := 0
		for shared < min(len(steps), len(other))-1 && steps[shared] == other[shared] {
			shared++
		}
		if rank := []int{edits, len(steps) + len(other) - 2*shared}; near && (best == "" || slices.Compare(rank, bestRank) < 0) {
			best, bestRank = known, rank
		}
	}
	return best
}

// Nearest returns the known word of which a word is a near miss, or else is empty.
func Nearest(word string, known []string) (best string) {
	fewest := 0
	for _, candidate := range known {
		if edits, near := distance(word, candidate); near && (best == "" || edits < fewest) {
			best, fewest = candidate, edits
		}
	}
	return best
}

var separators = strings.NewReplacer(".", "", "_", "", "-", "", " ", "")

// distance counts the letters added, dropped, replaced or swapped, whatever the case and the separators. Two are near,
// or one in a short word.
func distance(word, known string) (edits int, near bool) {
	if len(word) > 2*len(known)+2 {
		return 0, false
	}
	a, b := separators.Replace(strings.ToLower(word)), separators.Replace(strings.ToLower(known))
	if max(len(a)-len(b), len(b)-len(a)) > 2 {
		return 0, false
	}
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			switch {
			case i == 0 || j == 0:
				table[i][j] = i + j
			case a[i-1] == b[j-1]:
				table[i][j] = table[i-1][j-1]
			default:
				table[i][j] = 1 + min(table[i-1][j], table[i][j-1], table[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					table[i][j] = min(table[i][j], 1+table[i-2][j-2])
				}
			}
		}
	}
	edits = table[len(a)][len(b)]
	return edits, edits <= 1 || edits == 2 && len(b) > 4
}
