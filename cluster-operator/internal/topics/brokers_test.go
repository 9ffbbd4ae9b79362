package topics

import (
	"fmt"
	"strings"
	"testing"
)

func TestBrokerDeletions(t *testing.T) {
	config := func(text string) map[string]string {
		all := map[string]string{}
		for pair := range strings.FieldsSeq(text) {
			key, value, _ := strings.Cut(pair, "=")
			all[key] = value
		}
		return all
	}
	for _, test := range []struct{ from, to, want string }{
		{"", "log.retention.hours=24", "log.retention.hours=168 (the default) becomes log.retention.hours=24"},
		{"log.retention.ms=-1", "", "log.retention.ms=-1 becomes log.retention.hours=168 (the default)"},
		{"log.retention.hours=1", "log.retention.hours=1 log.retention.minutes=59", "log.retention.hours=1 becomes log.retention.minutes=59"},
		{"", "log.retention.bytes=1000", "log.retention.bytes=-1 (the default) becomes log.retention.bytes=1000"},
		{"log.cleanup.policy=compact", "", "log.cleanup.policy=compact becomes log.cleanup.policy=delete (the default)"},
		{"", "offsets.retention.minutes=60", "the offsets of idle consumer groups"},
		{"log.retention.hours=1", "log.retention.minutes=60", "[]"},
		{"log.retention.hours=24", "", "[]"},
		{"log.retention.ms=5 log.retention.hours=9", "log.retention.ms=5 log.retention.hours=1", "[]"},
		{"log.cleanup.policy=compact,delete", "log.cleanup.policy=compact", "[]"},
		{"log.retention.ms=soon", "log.retention.ms=soon", "[]"},
	} {
		if got := BrokerDeletions(config(test.from), config(test.to)); len(got) > 1 || !strings.Contains(fmt.Sprint(got), test.want) {
			t.Errorf("%q to %q: want %q, got %q", test.from, test.to, test.want, got)
		}
	}
}
