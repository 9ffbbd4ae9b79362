package liveconfig

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

type config = map[string]string

func TestPlan(t *testing.T) {
	described := map[string]setting{
		"log.retention.ms": {}, "log.retention.hours": {readOnly: true, fallback: new("168")}, "compression.type": {fallback: new("producer")},
		"num.io.threads": {fallback: new("8")}, minISR: {fallback: new("1")}, "unclean.leader.election.enable": {fallback: new("false")},
	}
	for name, test := range map[string]struct {
		file, wanted, dynamic config
		earlier               []string
		want                  string
	}{
		"settled":                      {file: config{"compression.type": "lz4"}, wanted: config{"compression.type": "lz4"}},
		"a dynamic key":                {wanted: config{"compression.type": "lz4"}, want: "set compression.type=lz4;"},
		"already in effect":            {wanted: config{"unclean.leader.election.enable": "TRUE"}, dynamic: config{"unclean.leader.election.enable": "true"}},
		"a read-only key":              {wanted: config{"log.retention.hours": "1"}, want: "restart log.retention.hours;"},
		"a plug-in's key":              {wanted: config{"plugin.key": "1"}, want: "restart plugin.key;"},
		"removed, with a default":      {file: config{"compression.type": "lz4"}, want: "set compression.type=producer;"},
		"removed, with no default":     {file: config{"log.retention.ms": "1"}, dynamic: config{"log.retention.ms": "999"}, want: "restart log.retention.ms;"},
		"the files have caught up":     {file: config{"compression.type": "lz4"}, wanted: config{"compression.type": "lz4"}, dynamic: config{"compression.type": "lz4"}, want: "delete compression.type;"},
		"added and removed again":      {dynamic: config{"compression.type": "lz4"}, earlier: []string{"compression.type"}, want: "delete compression.type;"},
		"somebody else's":              {dynamic: config{"log.retention.ms": "-1", "leader.replication.throttled.rate": "1"}},
		"threads doubled":              {wanted: config{"num.io.threads": "16"}, want: "set num.io.threads=16;"},
		"threads from 4 to 14":         {file: config{"num.io.threads": "4"}, wanted: config{"num.io.threads": "14"}, want: "restart num.io.threads;"},
		"threads from 4 to 8 to 14":    {file: config{"num.io.threads": "4"}, wanted: config{"num.io.threads": "14"}, dynamic: config{"num.io.threads": "8"}, want: "restart num.io.threads;"},
		"no threads, for Kafka to say": {wanted: config{"num.io.threads": "0"}, want: "set num.io.threads=0;"},
		"min ISR unchanged":            {file: config{minISR: "2"}, wanted: config{minISR: "2"}, dynamic: config{minISR: "2"}},
		"min ISR after a roll":         {file: config{minISR: "3"}, wanted: config{minISR: "3"}, dynamic: config{minISR: "2"}, want: "set min.insync.replicas=3;"},
		"min ISR removed":              {dynamic: config{minISR: "2"}, earlier: []string{minISR}, want: "set min.insync.replicas=1;"},
	} {
		settings := Settings{Config: test.wanted, Earlier: test.earlier}
		settings.Compare(test.file, test.wanted)
		dynamic := map[string]*string{}
		for key, value := range test.dynamic {
			dynamic[key] = &value
		}
		steps, got := plan(settings, described, dynamic), ""
		for _, key := range slices.Sorted(maps.Keys(steps.write)) {
			if value := steps.write[key]; value != nil {
				got += fmt.Sprintf("set %s=%s;", key, *value)
			} else {
				got += "delete " + key + ";"
			}
		}
		for _, key := range steps.restart {
			got += "restart " + key + ";"
		}
		if got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
