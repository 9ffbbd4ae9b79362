package exporter

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Go's regular expressions are not Java's: each takes some that the other refuses. So this reads the common part of
// Java's syntax, and is unsure from the first construct that is not in it.
var (
	escape      = regexp.MustCompile(`^\\([dDsSwWtnrf]|[!-/:-@\[-` + "`" + `{-~ ])`)
	badEscape   = regexp.MustCompile(`^\\[CFIJKLMOTUYgijlmoqy]`)
	groupStart  = regexp.MustCompile(`^\((\?([:=!>]|<([A-Za-z][A-Za-z0-9]*)>))?`)
	badGroup    = regexp.MustCompile(`^\(\?(P|#|<[A-Za-z0-9]*_)`)
	repetition  = regexp.MustCompile(`^([*+?]|\{([0-9]{1,4})(,([0-9]{0,4}))?\})[?+]?`)
	braceNumber = regexp.MustCompile(`^\{[0-9]`)
)

// mostGroups keeps far from the depth at which Java's parser runs out of stack.
const mostGroups = 64

// checkPattern judges a rule's pattern, inside the group that the exporter puts around it.
func checkPattern(pattern string) (sure bool, _ error) {
	rest, open, repeatable := "(?:"+pattern+").*$", 0, false
	names := map[string]bool{}
	for rest != "" {
		length, atom := 1, true
		switch rest[0] {
		case '\\':
			if badEscape.MatchString(rest) {
				return false, fmt.Errorf("there is no escape %s", rest[:2])
			}
			if length = len(escape.FindString(rest)); length == 0 {
				return false, nil
			}
		case '[':
			var err error
			if length, err = classLength(rest); length == 0 {
				return false, err
			}
		case '(':
			match := groupStart.FindStringSubmatch(rest)
			if badGroup.MatchString(rest) || names[match[3]] {
				return false, errors.New("write a named group as (?<name>...), with letters and digits, and use each name once")
			}
			if open++; open > mostGroups || match[0] == "(" && strings.HasPrefix(rest, "(?") {
				return false, nil
			}
			names[match[3]], length, atom = match[3] != "", len(match[0]), false
		case ')':
			if open--; open < 0 {
				return false, errors.New("a ) has no (")
			}
		case '|':
			atom = false
		case '*', '+', '?', '{':
			var err error
			if length, err = repetitionLength(rest, repeatable); length == 0 {
				return false, err
			}
			atom = false
		}
		rest, repeatable = rest[length:], atom
	}
	if open > 0 {
		return false, errors.New("a ( is not closed")
	}
	return len(pattern) <= 1024, nil
}

// repetitionLength is 0 if it is unsure, or has an error.
func repetitionLength(rest string, repeatable bool) (int, error) {
	match := repetition.FindStringSubmatch(rest)
	switch {
	case rest[0] == '{' && !braceNumber.MatchString(rest):
		return 0, errors.New(`a { starts no count: write \{ for the character`)
	case rest[0] != '{' && !repeatable:
		return 0, fmt.Errorf("a %c has nothing to repeat: write .* for any text", rest[0])
	case match == nil || !repeatable:
		return 0, nil
	}
	least, _ := strconv.Atoi(match[2])
	if most, err := strconv.Atoi(match[4]); err == nil && most < least {
		return 0, fmt.Errorf("%s counts backwards", match[1])
	}
	return len(match[0]), nil
}

// classLength is that of a character class, and 0 if it is unsure, or has an error.
func classLength(rest string) (int, error) {
	if !strings.Contains(rest, "]") {
		return 0, errors.New("a [ is not closed")
	}
	first := 1
	if rest[1] == '^' {
		first++
	}
	for i := first; i < len(rest); i++ {
		c, next := rest[i], rest[i+1:]
		isRange := len(next) > 1 && next[0] == '-' && next[1] != ']'
		switch {
		case c == ']' && i > first:
			return i + 1, nil
		case c == '\\' && escape.MatchString(rest[i:]) && (!strings.HasPrefix(next[1:], "-") || strings.HasPrefix(next[1:], "-]") || strings.ContainsRune("dsw", rune(next[0])) && strings.HasPrefix(next[1:], "-.]")):
			i++
		case strings.IndexByte(`\[]&`, c) >= 0 || c > '~' || isRange && (strings.IndexByte(`\[`, next[1]) >= 0 || next[1] > '~'):
			return 0, nil
		case isRange && next[1] < c:
			return 0, fmt.Errorf("the range %s runs backwards: put a - that stands for itself last", rest[i:i+3])
		case isRange:
			i += 2
		}
	}
	return 0, nil
}
