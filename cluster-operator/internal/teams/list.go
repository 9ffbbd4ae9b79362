// Package teams says what the KafkaTopics and KafkaUsers of other namespaces may do in a cluster. The Kafka's owner
// writes a List, InForce picks the one that counts, and a Permit judges one namespace by it. It does no I/O.
//
// A team can write anything into its own resources, their status, annotations and finalizers included. So nothing here
// rests on those: only on the Kafka, and on what is stored in the Kafka's namespace.
package teams

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Kind is a kind of name in Kafka, spelt as its field in the list.
type Kind string

// The kinds that have prefixes.
const (
	Topics           Kind = "topics"
	Groups           Kind = "groups"
	Users            Kind = "users"
	TransactionalIDs Kind = "transactionalIds"
)

var kinds = []Kind{Topics, Groups, Users, TransactionalIDs}

// QuotaFields are those of a KafkaUser's spec.quotas, and of a team's cap on them.
var QuotaFields = []string{"producerByteRate", "consumerByteRate", "requestPercentage", "controllerMutationRate"}

// List has the teams by namespace. A nil one is not known, and an empty one has no team.
type List map[string]grant

type grant struct {
	prefixes map[Kind][]string
	caps     map[string]float64
}

// Namespaces are sorted.
func (l List) Namespaces() []string { return slices.Sorted(maps.Keys(l)) }

func (g grant) covers(kind Kind, name string) bool {
	return slices.ContainsFunc(g.prefixes[kind], func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// beyond returns the prefixes of a kind that another grant does not cover.
func (g grant) beyond(other grant, kind Kind) []string {
	return slices.DeleteFunc(slices.Clone(g.prefixes[kind]), func(prefix string) bool { return other.covers(kind, prefix) })
}

// folded is the same for two topics that Kafka cannot have both of.
func folded(topic string) string { return strings.ReplaceAll(topic, ".", "_") }

func overlap(kind Kind, a, b string) bool {
	if kind == Topics {
		a, b = folded(a), folded(b)
	}
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

// prefix is one of a list's, with its place.
type prefix struct {
	namespace string
	kind      Kind
	text      string
}

func (p prefix) String() string {
	return fmt.Sprintf("the prefix %q in %s.%s", p.text, p.namespace, p.kind)
}

func (l List) prefixes(kind Kind) (all []prefix) {
	for _, namespace := range l.Namespaces() {
		for _, text := range l[namespace].prefixes[kind] {
			all = append(all, prefix{namespace, kind, text})
		}
	}
	return all
}

// clash finds a prefix in each of two lists, for different namespaces, that one name could have both of.
func clash(a, b List) (ours, theirs prefix, found bool) {
	for _, kind := range kinds {
		others := b.prefixes(kind)
		for _, ours := range a.prefixes(kind) {
			for _, theirs := range others {
				if ours.namespace != theirs.namespace && overlap(kind, ours.text, theirs.text) {
					return ours, theirs, true
				}
			}
		}
	}
	return prefix{}, prefix{}, false
}
