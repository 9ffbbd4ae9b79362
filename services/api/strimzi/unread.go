package strimzi

import (
	"encoding/json"
	"errors"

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
		return Unread{Error: err.Error()}
	}
	var unread Unread
	for _, err := range unknown {
		if field, ok := errors.AsType[strict.FieldError](err); ok {
			unread.Fields = append(unread.Fields, field.FieldPath())
		}
	}
	return unread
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
