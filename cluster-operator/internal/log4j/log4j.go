// Package log4j checks a Log4j 2 properties file as Log4j will. A running node that is given a file which Log4j refuses
// keeps its old one, and says nothing until it fails to start.
package log4j

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/launch"
)

// mostDots bounds the nesting of components, which Log4j follows by recursion.
const mostDots = 32

// Check returns an error for a file that would keep a node from starting, and else what in it would not work as meant.
func Check(file string) (warnings []string, _ error) {
	values, err := launch.ReadProperties(file)
	if err != nil {
		return nil, err
	}
	for key := range values {
		if strings.Count(key, ".") > mostDots {
			return nil, fmt.Errorf("a key has more than %d dots", mostDots)
		}
	}
	c := &checker{levels: []string{"OFF", "FATAL", "ERROR", "WARN", "INFO", "DEBUG", "TRACE", "ALL"}}
	c.configuration(section{values: values})
	return c.warnings, c.err
}

// section is the keys under one prefix that have not been used yet.
type section struct {
	prefix string
	values map[string]string
}

func (s section) take(key string) (string, bool) {
	value, ok := s.values[key]
	delete(s.values, key)
	return value, ok
}

// cut moves the keys under a name into a section of their own.
func (s section) cut(name string) section {
	part := section{s.prefix + name + ".", map[string]string{}}
	for key := range s.values {
		if rest, ok := strings.CutPrefix(key, name+"."); ok {
			part.values[rest], _ = s.take(key)
		}
	}
	return part
}

// parts groups the keys by their first word. A key of one word counts only if bare is set, and then has the key "".
func (s section) parts(bare bool) (parts []section) {
	byName := map[string]map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(s.values)) { // "a" and "a." share a place.
		if name, rest, dotted := strings.Cut(key, "."); dotted || bare {
			if byName[name] == nil {
				byName[name] = map[string]string{}
			}
			byName[name][rest] = s.values[key]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		parts = append(parts, section{s.prefix + name + ".", byName[name]})
	}
	return parts
}

// listed are the parts of a kind that a key such as "appenders" names or, without that key, all of them.
func (s section) listed(kind string) (parts []section) {
	names, ok := s.values[kind+"s"]
	if !ok {
		return s.cut(kind).parts(kind == "logger")
	}
	if trimmed := strings.TrimRight(names, ","); trimmed == "" && names != "" {
		return nil
	}
	for name := range strings.SplitSeq(strings.TrimRight(names, ","), ",") {
		if name = strings.TrimSpace(name); kind != "logger" || name != "root" {
			parts = append(parts, s.cut(kind+"."+name))
		}
	}
	return parts
}

// checker keeps the first error.
type checker struct {
	err               error
	warnings          []string
	levels, appenders []string
}

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *checker) warn(format string, args ...any) {
	const most = 5
	if len(c.warnings) < most {
		c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
	}
}

func (c *checker) need(s section, key string) string {
	value, _ := s.take(key)
	if value == "" {
		c.fail("%.200s%s is missing: add it, or correct the keys that start with %.200[1]s", s.prefix, key)
	}
	return value
}

func (c *checker) number(key, value string, bits int) {
	if _, err := strconv.ParseInt(value, 10, bits); err != nil {
		c.fail("%.200s is %.64q: write a whole number, with no unit", key, value)
	}
}

func (c *checker) configuration(root section) {
	if value, ok := root.values["monitorInterval"]; ok && value != "" {
		c.number("monitorInterval", strings.TrimSpace(value), 32)
	}
	if value, ok := root.values["shutdownTimeout"]; ok {
		c.number("shutdownTimeout", value, 64)
	}
	root.cut("property")
	if scripts := root.cut("script").parts(false); len(scripts) > 0 {
		c.need(scripts[0], "type")
		c.warn("scripts are not run")
	}
	custom := root.cut("customLevel").values
	for _, name := range slices.Sorted(maps.Keys(custom)) {
		if custom[name] != "" {
			c.number("customLevel."+name, strings.TrimSpace(custom[name]), 32)
		}
		c.levels = append(c.levels, strings.ToUpper(name))
	}
	for _, filter := range root.listed("filter") {
		c.component(filter)
	}
	for _, appender := range root.listed("appender") {
		c.appender(appender)
	}
	if len(c.appenders) == 0 {
		c.warn("it defines no appender, so nodes log errors at most: write Log4j 2 properties, and not YAML or XML")
	}
	for _, logger := range root.listed("logger") {
		if logger.prefix != "logger.root." {
			c.need(logger, "name")
			c.logger(logger)
		}
	}
	rootLogger := root.cut("rootLogger")
	if value, ok := root.values["rootLogger"]; ok {
		rootLogger.values[""] = value
	}
	c.logger(rootLogger)
	if old := root.cut("log4j"); len(old.values) > 0 && c.err == nil {
		c.err = errors.New("it has keys of Log4j 1, which start with log4j., and Kafka 4 uses Log4j 2: write rootLogger.level, logger.ID.name and logger.ID.level")
	}
	c.children(root)
}

func (c *checker) appender(s section) {
	c.appenders = append(c.appenders, c.need(s, "name"))
	c.need(s, "type")
	c.filters(s)
	if layout := s.cut("layout"); len(layout.values) > 0 {
		c.component(layout)
	}
	c.children(s)
}

func (c *checker) logger(s section) {
	if kind, ok := s.take("type"); ok {
		c.warn("%.200stype is %.64q, and Kafka has no library for asynchronous loggers, which are the only type: remove it", s.prefix, kind)
	}
	level, _ := s.take("level")
	c.level(s.prefix+"level", level)
	if short, ok := s.values[""]; ok {
		words := strings.Split(short, ",")
		c.level(strings.TrimSuffix(s.prefix, "."), words[0])
		for _, appender := range words[1:] {
			c.reference(strings.TrimSuffix(s.prefix, "."), strings.TrimSpace(appender))
		}
	}
	for _, ref := range s.cut("appenderRef").parts(false) {
		c.reference(ref.prefix+"ref", c.need(ref, "ref"))
		c.filters(ref)
	}
	c.filters(s)
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		if !slices.Contains([]string{"", "additivity", "includeLocation", "appenderRefs", "name"}, key) {
			c.warn("%.200s is ignored: a logger has name, level, additivity and appenderRef.ID.ref", s.prefix+key)
		}
	}
}

func (c *checker) level(key, value string) {
	if value = strings.TrimSpace(value); value != "" && !strings.Contains(value, "${") && !slices.Contains(c.levels, strings.ToUpper(value)) {
		c.warn("%.200s is %.64q, which is no level: write one of %s", key, value, strings.Join(c.levels[:7], ", "))
	}
}

func (c *checker) reference(key, appender string) {
	if !strings.Contains(appender, "${") && !slices.Contains(c.appenders, appender) {
		c.warn("%.200s names the appender %.64q, and there is none of that name", key, appender)
	}
}

func (c *checker) filters(s section) {
	for _, filter := range s.cut("filter").parts(false) {
		c.component(filter)
	}
}

func (c *checker) component(s section) {
	c.need(s, "type")
	c.children(s)
}

// children takes each key that is left and has a dot for part of a component, which must have a type.
func (c *checker) children(s section) {
	for _, part := range s.parts(false) {
		if part.prefix != s.prefix+"." {
			c.component(part)
		}
	}
}
