// Package exporter checks a file of rules as the JMX Prometheus exporter will. A node does not start with one that the
// exporter refuses.
package exporter

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Check returns an error for a file that the exporter would refuse.
//
// It calls a file reloadable if it is sure that the exporter takes it, and applies all of it without a restart. Any
// other is part of a revision. So the answer decides a pod's form, and must never change for a file that is not refused.
func Check(file string) (reloadable bool, _ error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(strings.NewReader(file))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return true, nil
	} else if err != nil {
		return false, fmt.Errorf("%.300w", err)
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return false, errors.New("it has more than one YAML document: remove the second ---")
	}
	root := document.Content[0]
	if !plain(root) {
		return false, nil
	}
	c := &checker{}
	if kindOf(root) != null {
		c.root(root)
	}
	return c.err == nil && !c.unsure, c.err
}

// plain reports whether a document is without the anchors, merges and tags whose meaning differs between parsers.
func plain(node *yaml.Node) bool {
	return node.Anchor == "" && node.Kind != yaml.AliasNode && node.Style&yaml.TaggedStyle == 0 && node.Tag != "!!merge" &&
		!slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return !plain(child) })
}

// kind is a value's type under YAML 1.1, in words for a message.
type kind string

const (
	null    kind = "empty"
	boolean kind = "true or false"
	integer kind = "a whole number"
	text    kind = "text"
	list    kind = "a list"
	mapping kind = "a map"
	// unclear may be a number, a date or text.
	unclear kind = "unclear"
)

var scalars = []struct {
	kind
	*regexp.Regexp
}{
	{null, regexp.MustCompile(`^(|~|null|Null|NULL)$`)},
	{boolean, regexp.MustCompile(`^(yes|Yes|YES|no|No|NO|true|True|TRUE|false|False|FALSE|on|On|ON|off|Off|OFF)$`)},
	{integer, regexp.MustCompile(`^-?(0|[1-9][0-9]{0,8})$`)},
	{unclear, regexp.MustCompile(`^([-+.0-9]|=$)`)},
}

func kindOf(node *yaml.Node) kind {
	switch node.Kind {
	case yaml.SequenceNode:
		return list
	case yaml.MappingNode:
		return mapping
	}
	for _, scalar := range scalars {
		if node.Style == 0 && scalar.MatchString(node.Value) {
			return scalar.kind
		}
	}
	return text
}

// checker keeps the first error.
type checker struct {
	err    error
	unsure bool
}

func (c *checker) fail(node *yaml.Node, format string, args ...any) {
	if c.err == nil {
		c.err = errors.New("line " + strconv.Itoa(node.Line) + ": " + fmt.Sprintf(format, args...))
	}
}

// is reports whether a value is of the kind that the exporter casts it to. Only text may be left empty.
func (c *checker) is(node *yaml.Node, name string, want kind) bool {
	switch got := kindOf(node); {
	case got == want:
		return true
	case got == unclear && (want == text || want == integer), got == null && want == integer:
		c.unsure = true
	case got == null && want == text:
	case want == text:
		c.fail(node, "%.64s must be text: put it in quotes", name)
	default:
		c.fail(node, "%.64s must be %s", name, want)
	}
	return false
}

// fields holds the last value of each key, and lists the keys in order.
func fields(node *yaml.Node) (keys []string, values map[string]*yaml.Node) {
	values = map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		if values[pair[0].Value] == nil {
			keys = append(keys, pair[0].Value)
		}
		values[pair[0].Value] = pair[1]
	}
	return keys, values
}

func (c *checker) root(node *yaml.Node) {
	if !c.is(node, "the file", mapping) {
		return
	}
	keys, values := fields(node)
	for _, key := range keys {
		switch value := values[key]; key {
		case "hostPort", "jmxUrl":
			if key == "hostPort" || value.Value != "" {
				c.fail(value, "%s is for an exporter outside Kafka's process, and this one would end that process: remove it", key)
			}
			c.unsure = true
		case "startDelaySeconds":
			c.is(value, key, integer)
		case "ssl", "lowercaseOutputName", "lowercaseOutputLabelNames":
			c.is(value, key, boolean)
		case "username", "password":
			c.is(value, key, text)
		case "includeObjectNames", "excludeObjectNames":
			c.objectNames(value, key)
		case "whitelistObjectNames", "blacklistObjectNames":
			if newer := map[byte]string{'w': "includeObjectNames", 'b': "excludeObjectNames"}[key[0]]; values[newer] == nil {
				c.objectNames(value, key)
			}
		case "rules":
			if c.is(value, key, list) {
				for _, rule := range value.Content {
					c.rule(rule)
				}
			}
		default: // Such as httpServer, which is read only at start-up.
			c.unsure = true
		}
	}
}

var objectName = regexp.MustCompile(`^[^:\n]*:(\*|[\w.-]+=[\w.*?-]+)(,(\*|[\w.-]+=[\w.*?-]+))*$`)

func (c *checker) objectNames(node *yaml.Node, key string) {
	if !c.is(node, key, list) {
		return
	}
	for _, item := range node.Content {
		_, properties, hasDomain := strings.Cut(item.Value, ":")
		var keys []string
		for property := range strings.SplitSeq(properties, ",") {
			name, _, _ := strings.Cut(property, "=")
			keys = append(keys, name)
		}
		slices.Sort(keys)
		switch {
		case kindOf(item) != text || item.Value != "" && (!hasDomain || properties == ""):
			c.fail(item, "%.200q is not the name of an MBean: write one such as \"kafka.server:*\", in quotes", item.Value)
		case !objectName.MatchString(item.Value) || len(keys) != len(slices.Compact(slices.Clone(keys))):
			c.unsure = true
		}
	}
}

func (c *checker) rule(node *yaml.Node) {
	if !c.is(node, "a rule", mapping) {
		return
	}
	keys, values := fields(node)
	for _, key := range keys {
		switch value := values[key]; key {
		case "pattern":
			if value.Kind != yaml.ScalarNode {
				c.unsure = true
			} else if sure, err := checkPattern(value.Value); err != nil {
				c.fail(value, "Java refuses the pattern: %v", err)
			} else if !sure {
				c.unsure = true
			}
		case "name", "type", "help":
			c.is(value, key, text)
		case "attrNameSnakeCase", "cache":
			c.is(value, key, boolean)
		case "labels":
			if c.is(value, key, mapping) {
				c.labels(value)
			}
		}
	}
	has := func(key string) bool { return values[key] != nil && kindOf(values[key]) != null }
	if !has("name") && (has("labels") || has("help")) {
		c.fail(node, "a rule with labels or help needs a name")
	}
	if has("name") && values["pattern"] == nil {
		c.fail(node, "a rule with a name needs a pattern")
	}
}

func (c *checker) labels(node *yaml.Node) {
	for pair := range slices.Chunk(node.Content, 2) {
		if kindOf(pair[0]) == null {
			c.unsure = true
		}
		c.is(pair[0], "the name of a label", text)
	}
	keys, values := fields(node)
	for _, key := range keys {
		c.is(values[key], "the label "+key, text)
	}
}
