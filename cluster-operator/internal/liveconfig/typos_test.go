package liveconfig

import "testing"

func TestATypoRestartsNobodyUnlessAPluginMayReadIt(t *testing.T) {
	for plugin, restarts := range map[string]int{"": 0, "org.apache.kafka.common.metrics.JmxReporter": 0, "com.acme.Reporter": 1} {
		s := Settings{Config: map[string]string{"num.network.thread": "3", "metric.reporters": plugin}}
		s.Compare(map[string]string{"metric.reporters": plugin}, s.Config)
		if got := plan(s, nil, nil); len(got.restart) != restarts || len(got.write) > 0 {
			t.Errorf("with the reporter %q: %+v", plugin, got)
		}
	}
}
