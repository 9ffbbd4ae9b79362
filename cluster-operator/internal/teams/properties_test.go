package teams

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// randomName is from so few characters that names often share a prefix.
func randomName(r *rand.Rand, most int) string {
	name := make([]byte, 1+r.IntN(most))
	for i := range name {
		name[i] = "aab._-"[r.IntN(6)]
	}
	return string(name)
}

func randomPrefix(r *rand.Rand) string {
	return string("ab"[r.IntN(2)]) + randomName(r, 3)[1:] + string("._-"[r.IntN(3)])
}

func TestNoNameIsForTwoNamespaces(t *testing.T) {
	r, accepted, given := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 3000 {
		var text string
		for _, namespace := range []string{"x", "y"} {
			text += fmt.Sprintf("%s: {topics: [%q], users: [%q]}\n", namespace, randomPrefix(r), randomPrefix(r))
		}
		list, err := Parse(text)
		if err != nil {
			continue
		}
		accepted++
		x, y := list.Permit(kafkaWith(text), "x", Taken{}), list.Permit(kafkaWith(text), "y", Taken{})
		for range 50 {
			name := randomPrefix(r) + randomName(r, 2)
			// Kafka takes each of these for the same topic.
			alike := strings.Map(func(c rune) rune {
				if c == '.' || c == '_' {
					return rune("._"[r.IntN(2)])
				}
				return c
			}, name)
			if x.Topic(name) == nil {
				given++
			}
			switch {
			case x.Topic(name) == nil && y.Topic(alike) == nil:
				t.Fatalf("%s and %s are both given by\n%s", name, alike, text)
			case x.User(name) == nil && y.User("CN="+name) == nil:
				t.Fatalf("the user %s is given twice by\n%s", name, text)
			case x.Rule(Topics, name, true) == nil && y.Topic(name+randomName(r, 3)) == nil:
				t.Fatalf("a rule for the prefix %s reaches across in\n%s", name, text)
			case x.Rule(Topics, "*", false) == nil || x.Rule(Topics, "_", true) == nil || x.Topic("__consumer_offsets") == nil || x.User("ANONYMOUS") == nil:
				t.Fatalf("too much is given by\n%s", text)
			}
		}
	}
	if accepted < 1000 || given < 1000 {
		t.Errorf("only %d lists were accepted, and %d topics given", accepted, given)
	}
}

// slip drops, adds, replaces or swaps one character, or moves one line in or out.
func slip(r *rand.Rand, text string) string {
	const keys = "abehiopstu.-_:,*#[]{} \n\t\"'&!"
	i, key := r.IntN(len(text)-1), string(keys[r.IntN(len(keys))])
	line := strings.LastIndexByte(text[:i], '\n') + 1
	return []string{
		text[:i] + text[i+1:], text[:i] + key + text[i:], text[:i] + key + text[i+1:], text[:i] + text[i+1:i+2] + text[i:i+1] + text[i+2:],
		text[:line] + "  " + text[line:], text[:line] + strings.TrimLeft(text[line:], " "),
	}[r.IntN(6)]
}

func TestOneSlipRevokesNobodyAndOpensNothing(t *testing.T) {
	r, last, refused := rand.New(rand.NewPCG(3, 4)), parsed(t, twoTeams), 0
	for range 10000 {
		text := slip(r, twoTeams)
		list, err := InForce(kafkaWith(text), last)
		if err != nil {
			refused++
		}
		for _, effect := range Effects(last, list) {
			// Another number is as good a cap, and a line that is commented out is one that is deleted.
			commented := strings.Contains(text, "#")
			if !strings.Contains(effect.Detail, "capped at") && (!commented || effect.Action != "remove") {
				t.Fatalf("%+v for\n%s", effect, text)
			}
		}
	}
	if t.Logf("%d of 10000 were refused", refused); refused < 6000 {
		t.Error("the slips were too harmless")
	}
}
