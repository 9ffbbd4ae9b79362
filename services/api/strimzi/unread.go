package strimzi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	strict "sigs.k8s.io/json"
)

// Unread is what decoding a spec could not take in. It is recorded and not returned as an error, because one resource
// that fails to decode would fail every list of its kind. A spec that is written back loses these parts, so patch
// these resources and never update them.
type Unread struct {
	// Fields are the paths, below spec, of the fields that the types lack.
	Fields []string
	// Error says why a value did not fit its field. The spec is then incomplete.
	Error string
}

// UnmarshalJSON fills Unread as well.
func (s *KafkaSpec) UnmarshalJSON(data []byte) error {
	type spec KafkaSpec
	*s = KafkaSpec{}
	s.Unread = decode(data, (*spec)(s))
	return nil
}

// UnmarshalJSON fills Unread as well.
func (s *PoolSpec) UnmarshalJSON(data []byte) error {
	type spec PoolSpec
	*s = PoolSpec{}
	s.Unread = decode(data, (*spec)(s))
	return nil
}

func decode[T any](data []byte, into *T) Unread {
	unknown, err := strict.UnmarshalStrict(data, into, strict.DisallowUnknownFields)
	if err != nil {
		var tree any
		_ = json.Unmarshal(data, &tree) // The caller has parsed it.
		return Unread{Error: cmp.Or(badQuantity("", tree), err.Error())}
	}
	var unread Unread
	for _, err := range unknown {
		if field, ok := errors.AsType[strict.FieldError](err); ok {
			unread.Fields = append(unread.Fields, field.FieldPath())
		}
	}
	return unread
}

var quantityPath = regexp.MustCompile(`(\.resources\.(limits|requests)\.[^.]+|\.size|[sS]izeLimit)$`)

// badQuantity finds what a Quantity's own error leaves out: which one it is.
func badQuantity(path string, node any) string {
	switch node := node.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(node)) {
			if found := badQuantity(path+"."+key, node[key]); found != "" && key != "config" {
				return found
			}
		}
	case []any:
		for i, item := range node {
			if found := badQuantity(fmt.Sprintf("%s[%d]", path, i), item); found != "" {
				return found
			}
		}
	case string:
		if _, err := resource.ParseQuantity(strings.TrimSpace(node)); err != nil && quantityPath.MatchString(path) {
			return fmt.Sprintf("%s: %q is not a quantity: write a number and a unit, such as 512Mi or 2Gi", path[1:], node)
		}
	}
	return ""
}

// Text is a string that may also be written as a number or a boolean.
//
// +kubebuilder:validation:Type=""
// +kubebuilder:pruning:PreserveUnknownFields
type Text string

// UnmarshalJSON keeps a number or a boolean as it was written.
func (t *Text) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', '{', '[', 'n':
		return json.Unmarshal(data, (*string)(t))
	default:
		*t = Text(data)
		return nil
	}
}
