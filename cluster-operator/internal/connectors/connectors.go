// Package connectors decides which calls make Kafka Connect's connectors as they are wanted, and what to report. It does no I/O.
package connectors

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/connect"
	"github.com/ballast-kafka/ballast/services/crash"
)

// Wanted is one connector.
type Wanted struct {
	Name string
	Spec *strimzi.Connector
	// Config is whole, as Kafka Connect stores it.
	Config map[string]string
	// State is connect.Running, Paused or Stopped.
	State    string
	Commands []Command
	// OffsetsKey is that of the ConfigMaps to which its offsets are listed, and from which they are altered.
	OffsetsKey string
	// Restarts are the automatic ones so far, or nil.
	Restarts *strimzi.AutoRestartStatus
}

// New takes the config with what the user has given.
func New(name, class string, spec *strimzi.Connector, config map[string]string) Wanted {
	config = maps.Clone(config)
	delete(config, "tasks.max")
	delete(config, "connector.plugin.version")
	if config["name"], config["connector.class"] = name, strings.TrimSpace(class); spec.TasksMax != nil {
		config["tasks.max"] = strconv.Itoa(int(*spec.TasksMax))
	}
	if spec.Version != "" {
		config["connector.plugin.version"] = string(spec.Version)
	}
	state := connect.Running
	if spec.Pause {
		state = connect.Paused
	}
	return Wanted{Name: name, Spec: spec, Config: config, State: cmp.Or(strings.ToUpper(spec.State), state), OffsetsKey: "offsets.json"}
}

// Call is one request to the REST API.
type Call struct {
	// Doing words it, for a failure.
	Doing        string
	Method, Path string
	// Body is one of the kinds that the API takes, or nil.
	Body any
}

// Calls make the connector's config and state the wanted ones. Have is nil if there is no such connector. Connect
// checks a config before it stores it, so one that it rejects leaves the running connector alone.
func (w Wanted) Calls(have *connect.Connector) (calls []Call) {
	path := connect.Path(w.Name)
	switch {
	case have == nil && w.State != connect.Running:
		// It must not run for a moment first.
		return []Call{{"creating the connector", http.MethodPost, "/connectors", map[string]any{"name": w.Name, "config": w.Config, "initial_state": w.State}}}
	case have == nil:
		return []Call{{"creating the connector", http.MethodPut, path + "/config", w.Config}}
	case !maps.Equal(have.Info.Config, w.Config):
		calls = append(calls, Call{"changing the config, so the connector keeps its old one", http.MethodPut, path + "/config", w.Config})
	}
	// The state of a connector that has failed, or has no worker, does not tell what it was asked to be.
	from := map[string][]string{
		connect.Running: {connect.Paused, connect.Stopped}, connect.Paused: {connect.Running, connect.Stopped}, connect.Stopped: {connect.Running, connect.Paused, connect.Failed},
	}
	if slices.Contains(from[w.State], have.Status.Connector.State) {
		verb := map[string]string{connect.Running: "resume", connect.Paused: "pause", connect.Stopped: "stop"}[w.State]
		calls = append(calls, Call{"asking the connector to " + verb, http.MethodPut, path + "/" + verb, nil})
	}
	return calls
}

func failures(status strimzi.ConnectorState) []connect.Part {
	return slices.DeleteFunc(connect.Parts(status), func(part connect.Part) bool { return part.State != connect.Failed })
}

// AutoRestart returns the restart that is due, if one is, and the count as it is to be after that.
func (w Wanted) AutoRestart(have *connect.Connector, now time.Time) (*Call, *strimzi.AutoRestartStatus) {
	auto := w.Spec.AutoRestart
	if auto == nil || !ptr.Deref(auto.Enabled, true) {
		return nil, nil
	}
	so := cmp.Or(w.Restarts, &strimzi.AutoRestartStatus{})
	last, _ := time.Parse(time.RFC3339, so.LastRestartTimestamp) // With none, a restart is due.
	count := min(max(int64(so.Count), 0), 60)
	switch due := now.Sub(last) >= time.Duration(min(count*count+count, 60))*time.Minute; {
	case have == nil || !due || w.State != connect.Running:
		return nil, w.Restarts
	case len(failures(have.Status)) == 0:
		return nil, nil
	case auto.MaxRestarts != nil && so.Count >= *auto.MaxRestarts:
		return nil, w.Restarts
	}
	return &Call{"restarting what has failed", http.MethodPost, connect.Path(w.Name) + "/restart?includeTasks=true&onlyFailed=true", nil},
		&strimzi.AutoRestartStatus{Count: so.Count + 1, ConnectorName: w.Name, LastRestartTimestamp: now.UTC().Format(time.RFC3339)}
}

// Waits say how the connector differs from what is wanted. Its traces must have no secret in them any more.
func (w Wanted) Waits(status *strimzi.ConnectorState) []wait.Wait {
	if status == nil {
		return []wait.Wait{wait.For(wait.Creating, "waiting for the connector %s to start", w.Name).After(time.Second)}
	}
	var waits []wait.Wait
	for _, part := range connect.Parts(*status) {
		what := "the connector " + w.Name
		if task, ok := strings.CutPrefix(part.Name, w.Name+"/"); ok {
			what = fmt.Sprintf("task %s of %s", task, w.Name)
		}
		switch part.State {
		case w.State:
		case connect.Failed:
			waits = append(waits, wait.For(wait.ConnectorFailed, "%s has failed: %s", what, crash.Cause(part.Trace)))
		default:
			waits = append(waits, wait.For(wait.Reconfiguring, "%s is %s, and is to be %s", what, strings.ToLower(part.State), strings.ToLower(w.State)).After(2*time.Second))
		}
	}
	return waits
}

// Strays sorts the connectors that no resource wants into those that Ballast made, which go, and those that it did not.
func Strays(have map[string]connect.Connector, wanted, made []string) (remove, others []string) {
	for _, name := range slices.Sorted(maps.Keys(have)) {
		switch {
		case slices.Contains(wanted, name):
		case slices.Contains(made, name):
			remove = append(remove, name)
		default:
			others = append(others, name)
		}
	}
	return remove, others
}
