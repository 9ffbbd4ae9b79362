package checks

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestMistakesStaySmall(t *testing.T) {
	sound := func() Mistakes {
		return Mistakes{
			Before: Holdings{map[string]string{"orders retention.ms": "-1", "listener tls": "9093"}, map[string]int32{"operator-a": 1}},
			After:  Holdings{map[string]string{"orders retention.ms": "-1", "listener tls": "9093", "new": ""}, map[string]int32{"operator-a": 1, "operator-b": 0}},
			Served: map[string]bool{"a new topic": true},
		}
	}
	if err := MistakesStaySmall(sound()); err != nil {
		t.Error(err)
	}
	for says, breach := range map[string]func(*Mistakes){
		"listener tls was removed":               func(m *Mistakes) { delete(m.After.Settings, "listener tls") },
		`retention.ms changed from "-1" to "": `: func(m *Mistakes) { m.After.Settings["orders retention.ms"] = "" },
		"operator-a ended 1 times":               func(m *Mistakes) { m.After.Crashes["operator-a"] = 2 },
		"operator-b ended 3 times":               func(m *Mistakes) { m.After.Crashes["operator-b"] = 3 },
		"a new topic was not done":               func(m *Mistakes) { m.Served["a new topic"] = false },
		"nothing to judge":                       func(m *Mistakes) { m.Served = nil },
	} {
		m := sound()
		breach(&m)
		if err := MistakesStaySmall(m); !errors.Is(err, ErrMistakeSpread) || !strings.Contains(fmt.Sprint(err, ": "), says) {
			t.Errorf("want %q, got %v", says, err)
		}
	}
}
