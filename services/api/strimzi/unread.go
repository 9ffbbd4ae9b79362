package strimzi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	strict "sigs.k8s.io/json"

	"github.com/ballast-kafka/ballast/services/api/internal/sieve"
)

// The most that a spec may have as JSON.
const (
	maxKafkaBytes = 256 << 10
	maxPoolBytes  = 128 << 10
	maxTopicBytes = 64 << 10
	maxUserBytes  = 512 << 10
)

// MaxMetadataEntries is the most labels that a resource may have, and the most annotations.
const MaxMetadataEntries = 256

// Unread is what decoding a spec could not take in. It is recorded and not returned as an error, because one resource
// that fails to decode would fail every list of its kind. A spec that is written back loses these parts, so patch
// these resources and never update them.
type Unread struct {
	// Fields are the paths, below spec, of the fields that the types lack.
	Fields []string
	// Error says why a value did not fit its field, or which limit the resource is past. The spec is then incomplete.
	Error string
	// Inside are the paths of the fields directly in Fields, where one that is indented too far lands.
	Inside []string
	// Misfits says, by path, why a section that Kafka can do without has been left out: a value did not fit its field.
	Misfits map[string]string
}

func decode[T any](data []byte, maxBytes int, into *T) Unread {
	*into = *new(T)
	found := sieve.Decode(data, maxBytes, into)
	return Unread{Fields: found.Unknown, Inside: found.Inside, Error: found.Error}
}

// UnmarshalJSON fills Unread as well.
func (s *KafkaSpec) UnmarshalJSON(data []byte) error {
	type spec KafkaSpec
	if s.Unread = decode(data, maxKafkaBytes, (*spec)(s)); s.Unread.Error == "" || len(data) > maxKafkaBytes {
		return nil
	}
	misfits := map[string]string{}
	for _, name := range onceIgnored {
		alone, rest := split(data, strings.Split(name, "."))
		if why := decode(alone, maxKafkaBytes, new(spec)).Error; why != "" {
			misfits[name], data = why, rest
		}
	}
	if len(misfits) > 0 {
		s.Unread = decode(data, maxKafkaBytes, (*spec)(s))
		s.Unread.Misfits = misfits
	}
	return nil
}

// onceIgnored are the sections in which an earlier release accepted anything.
var onceIgnored = []string{
	"cruiseControl", "kafkaExporter", "kafka.quotas", "kafka.jmxOptions", "kafka.metricsConfig.values", "kafka.template.jmxSecret",
	"kafka.template.externalBootstrapRoute", "kafka.template.perPodRoute", "zookeeper.jmxOptions", "zookeeper.metricsConfig.values", "zookeeper.template.jmxSecret",
}

// split returns an object with only the field at a path, and the object without it.
func split(object []byte, path []string) (alone, rest []byte) {
	var fields map[string]json.RawMessage
	if json.Unmarshal(object, &fields) != nil || fields[path[0]] == nil {
		return []byte("{}"), object
	}
	value := fields[path[0]]
	if delete(fields, path[0]); len(path) > 1 {
		value, fields[path[0]] = split(value, path[1:])
	}
	alone, _ = json.Marshal(map[string]json.RawMessage{path[0]: value}) // Both have just been parsed.
	rest, _ = json.Marshal(fields)
	return alone, rest
}

// UnmarshalJSON fills Unread as well.
func (s *PoolSpec) UnmarshalJSON(data []byte) error {
	type spec PoolSpec
	s.Unread = decode(data, maxPoolBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills Unread as well.
func (s *TopicSpec) UnmarshalJSON(data []byte) error {
	type spec TopicSpec
	s.Unread = decode(data, maxTopicBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills Unread as well.
func (s *UserSpec) UnmarshalJSON(data []byte) error {
	type spec UserSpec
	s.Unread = decode(data, maxUserBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills Unread as well.
func (s *RebalanceSpec) UnmarshalJSON(data []byte) error {
	type spec RebalanceSpec
	s.Unread = decode(data, maxTopicBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaRebalance) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaRebalance
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills UnknownFields as well.
func (r *Kafka) UnmarshalJSON(data []byte) (err error) {
	type resource Kafka
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaNodePool) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaNodePool
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaTopic) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaTopic
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaUser) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaUser
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills Unread as well.
func (s *ConnectSpec) UnmarshalJSON(data []byte) error {
	type spec ConnectSpec
	s.Unread = decode(data, maxKafkaBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaConnect) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaConnect
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills Unread as well.
func (s *ConnectorSpec) UnmarshalJSON(data []byte) error {
	type spec ConnectorSpec
	s.Unread = decode(data, maxPoolBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaConnector) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaConnector
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// UnmarshalJSON fills Unread as well.
func (s *MirrorMakerSpec) UnmarshalJSON(data []byte) error {
	type spec MirrorMakerSpec
	s.Unread = decode(data, maxKafkaBytes, (*spec)(s))
	return nil
}

// UnmarshalJSON fills UnknownFields as well.
func (r *KafkaMirrorMaker2) UnmarshalJSON(data []byte) (err error) {
	type resource KafkaMirrorMaker2
	r.UnknownFields, err = decodeRoot(data, (*resource)(r), &r.ObjectMeta, &r.Spec.Unread)
	return err
}

// decodeRoot leaves out unknown fields of the metadata and the status, which are not the user's.
func decodeRoot(data []byte, into any, meta *metav1.ObjectMeta, unread *Unread) (unknown []string, _ error) {
	found, err := strict.UnmarshalStrict(data, into, strict.DisallowUnknownFields)
	for _, err := range found {
		field, ok := errors.AsType[strict.FieldError](err)
		if ok && !strings.HasPrefix(field.FieldPath(), "metadata.") && !strings.HasPrefix(field.FieldPath(), "status.") {
			unknown = append(unknown, fmt.Sprintf("%.300s", field.FieldPath()))
		}
	}
	if max(len(meta.Labels), len(meta.Annotations)) > MaxMetadataEntries {
		unread.Error = cmp.Or(unread.Error, fmt.Sprintf("the resource has %d labels and %d annotations, and the limit is %d of each",
			len(meta.Labels), len(meta.Annotations), MaxMetadataEntries))
	}
	return unknown, err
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

// DecodeContainers reads a list that a user has written. A field that containers lack is an error.
func DecodeContainers(data []byte) (containers []corev1.Container, _ error) {
	switch unread := decode(data, maxTopicBytes, &containers); {
	case unread.Error != "":
		return nil, errors.New(unread.Error)
	case len(unread.Fields) > 0:
		return nil, fmt.Errorf("a container has no field %s", unread.Fields[0])
	}
	return containers, nil
}
