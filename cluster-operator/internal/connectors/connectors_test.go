package connectors_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/connectors"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/connect"
)

func existing(w connectors.Wanted, state string, tasks ...string) *connect.Connector {
	have := &connect.Connector{Status: strimzi.ConnectorState{Name: w.Name, Connector: strimzi.RunState{State: state}}}
	for _, task := range tasks {
		have.Status.Tasks = append(have.Status.Tasks, strimzi.TaskState{RunState: strimzi.RunState{State: task}})
	}
	have.Info.Config = w.Config
	return have
}

func TestOnlyADifferenceCausesACall(t *testing.T) {
	for _, test := range [][3]string{
		{"", connect.Running, ""}, {"running", connect.Failed, ""}, {"paused", connect.Failed, ""}, {"stopped", connect.Unassigned, ""},
		{"", connect.Stopped, "/connectors/a%2Fb/resume"}, {"paused", connect.Running, "/connectors/a%2Fb/pause"}, {"stopped", connect.Failed, "/connectors/a%2Fb/stop"},
	} {
		w, got := connectors.New("a/b", "Class", &strimzi.Connector{State: test[0]}, map[string]string{}), ""
		for _, call := range w.Calls(existing(w, test[1])) {
			got += call.Path
		}
		if got != test[2] {
			t.Errorf("from %s to %q: %q", test[1], test[0], got)
		}
	}
	if calls := connectors.New("a", "Class", &strimzi.Connector{Pause: true}, map[string]string{}).Calls(nil); !strings.Contains(fmt.Sprint(calls), "initial_state:PAUSED") {
		t.Errorf("a paused connector would run first: %v", calls)
	}
}

func TestAutomaticRestartsBackOff(t *testing.T) {
	w := connectors.New("a", "Class", &strimzi.Connector{AutoRestart: &strimzi.AutoRestart{MaxRestarts: new(int32(4))}}, map[string]string{})
	var minutes []int
	start := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for minute := range 120 {
		var call *connectors.Call
		if call, w.Restarts = w.AutoRestart(existing(w, connect.Running, connect.Failed), start.Add(time.Duration(minute)*time.Minute)); call != nil {
			minutes = append(minutes, minute)
		}
	}
	if _, count := w.AutoRestart(existing(w, connect.Running, connect.Running), start.Add(2*time.Hour)); fmt.Sprint(minutes) != "[0 2 8 20]" || count != nil {
		t.Errorf("restarts at %v, and after a recovery the count is %v", minutes, count)
	}
}

func TestNoSecretIsShown(t *testing.T) {
	config := map[string]string{"url": "jdbc://x?p=${secrets:other/db:password}&q=${file:/a:b}", "api.key": "written-out", "b": "${secrets:own}"}
	if got := fmt.Sprint(connectors.Referenced(config, []string{"secrets"}, "shop")); got != "[shop/own other/db]" {
		t.Errorf("the config names %s", got)
	}
	r := &connectors.Redactor{}
	r.AddConfig(config)
	r.AddSecret(&corev1.Secret{Data: map[string][]byte{"password": []byte("p@ss word\n"), "file": []byte("user=on\r\ntoken: from-a-file\r\n")}})
	const trace = "java.sql.SQLException: p@ss word, p%40ss+word, from-a-file, written-out on"
	if got := r.Text(trace); got != "java.sql.SQLException: [hidden], [hidden], [hidden], [hidden] on" {
		t.Error(got)
	}
	if got := (&connectors.Redactor{Blind: true}).Text(trace); !strings.HasPrefix(got, "java.sql.SQLException: the rest is hidden") {
		t.Error(got)
	}
}
