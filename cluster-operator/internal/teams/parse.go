package teams

import (
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
)

const (
	// maxText is the longest annotation that the operator's cache keeps. It empties a longer one.
	maxText = 16 << 10
	// maxPrefixes is for the whole list. Each is compared with every other, and aliases can repeat them at little cost.
	maxPrefixes     = 1000
	maxPrefixLength = 100
	// maxCap is the largest whole number that a quota holds exactly.
	maxCap = 1 << 53
)

// A prefix starts with a letter or a digit, which Kafka's internal topics do not. It ends with a separator, so that one
// which is cut short is refused, and shop does not cover shopping.
var (
	topicPrefix = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*[._-]$`)
	otherPrefix = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._:@-]*[._:-]$`)
)

// Parse reads the YAML of a list. It accepts all of it or none, since a part that is left out would be a revocation.
func Parse(text string) (List, error) {
	root, err := document(text)
	if err != nil {
		return nil, err
	}
	list, count := List{}, 0
	err = eachEntry(root, "the list", func(key, value *yaml.Node) error {
		if len(validation.IsDNS1123Label(key.Value)) > 0 {
			return at(key, "%.80q is not the name of a namespace", key.Value)
		}
		g, err := parseGrant(key.Value, value)
		for _, prefixes := range g.prefixes {
			count += len(prefixes)
		}
		if list[key.Value] = g; err == nil && count > maxPrefixes {
			return at(key, "the list has more than %d prefixes", maxPrefixes)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if a, b, found := clash(list, list); found {
		hint := ""
		if !overlap(Groups, a.text, b.text) {
			hint = `, since Kafka takes "." and "_" in a topic's name for the same`
		}
		return nil, fmt.Errorf("%s overlaps %s%s", a, b, hint)
	}
	return list, nil
}

func document(text string) (*yaml.Node, error) {
	var first, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if len(text) > maxText {
		return nil, fmt.Errorf("it has %d bytes, and at most %d are allowed", len(text), maxText)
	} else if err := decoder.Decode(&first); errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("it is empty, or has more than %d bytes; for no teams, write {}", maxText)
	} else if err != nil {
		return nil, err
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, errors.New("there is more after the end of the list: check the indentation, and remove any ---")
	}
	return first.Content[0], nil
}

func at(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", node.Line, fmt.Sprintf(format, args...))
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func eachEntry(node *yaml.Node, what string, read func(key, value *yaml.Node) error) error {
	if node.Kind != yaml.MappingNode {
		return at(node, "%s must be a map, as in shop: {topics: [shop.], users: [shop-]}; check the indentation", what)
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := resolved(pair[0])
		if seen[key.Value] {
			return at(key, "%s has %s twice", what, key.Value)
		}
		seen[key.Value] = true
		if err := read(key, resolved(pair[1])); err != nil {
			return err
		}
	}
	return nil
}

func unknownField(key *yaml.Node, in string, known []string) error {
	if meant := typo.Nearest(key.Value, known); meant != "" {
		return at(key, "unknown field %s.%.80s (did you mean %s?)", in, key.Value, meant)
	}
	return at(key, "unknown field %s.%.80s: write one of %s", in, key.Value, strings.Join(known, ", "))
}

func parseGrant(namespace string, node *yaml.Node) (grant, error) {
	g := grant{map[Kind][]string{}, map[string]float64{}}
	err := eachEntry(node, namespace, func(key, value *yaml.Node) (err error) {
		switch kind := Kind(key.Value); {
		case slices.Contains(kinds, kind):
			g.prefixes[kind], err = parsePrefixes(namespace, kind, value)
		case key.Value == "quotas":
			g.caps, err = parseCaps(namespace+".quotas", value)
		default:
			err = unknownField(key, namespace, []string{string(Topics), string(Groups), string(Users), string(TransactionalIDs), "quotas"})
		}
		return err
	})
	if err == nil && len(g.prefixes[Topics])+len(g.prefixes[Users]) == 0 {
		err = at(node, "%s has no prefix for topics or users; to revoke it, remove its entry", namespace)
	}
	return g, err
}

func parsePrefixes(namespace string, kind Kind, node *yaml.Node) (prefixes []string, _ error) {
	if node.Kind != yaml.SequenceNode {
		return nil, at(node, "%s.%s must be a list of prefixes, such as [%s-]", namespace, kind, namespace)
	}
	form, inside, last := otherPrefix, ". _ - : @", ". _ - :"
	if kind == Topics {
		form, inside, last = topicPrefix, ". _ -", ". _ -"
	}
	for _, item := range node.Content {
		switch item = resolved(item); {
		case item.Kind != yaml.ScalarNode:
			return nil, at(item, "%s.%s has an item that is not text; put a prefix that ends with a colon in quotes", namespace, kind)
		case len(item.Value) > maxPrefixLength:
			return nil, at(item, "%s.%s: a prefix has at most %d characters", namespace, kind, maxPrefixLength)
		case !form.MatchString(item.Value):
			return nil, at(item, "%s.%s: %q is no prefix: start with a letter or a digit, go on with those or %s and end with one of %s",
				namespace, kind, item.Value, inside, last)
		}
		prefixes = append(prefixes, item.Value)
	}
	return prefixes, nil
}

func parseCaps(path string, node *yaml.Node) (map[string]float64, error) {
	caps := map[string]float64{}
	if node.Kind != yaml.MappingNode {
		return nil, at(node, "%s must be a map, such as {producerByteRate: 1048576}", path)
	}
	return caps, eachEntry(node, path, func(key, value *yaml.Node) error {
		if !slices.Contains(QuotaFields, key.Value) {
			return unknownField(key, path, QuotaFields)
		}
		limit, err := strconv.ParseFloat(value.Value, 64)
		if inRange := limit > 0 && limit <= maxCap; err != nil || !inRange {
			return at(value, "%s.%s is %.80q: write a number above 0 and up to 2^53", path, key.Value, value.Value)
		}
		if strings.HasSuffix(key.Value, "ByteRate") && limit != math.Trunc(limit) {
			return at(value, "%s.%s is %.80q: write a whole number of bytes", path, key.Value, value.Value)
		}
		caps[key.Value] = limit
		return nil
	})
}
