package connectors

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/ballast-kafka/ballast/services/connect"
)

// The annotations that are commands. Each is removed once it has been obeyed.
const (
	annotationRestart     = "strimzi.io/restart"
	annotationRestartTask = "strimzi.io/restart-task"
	annotationOffsets     = "strimzi.io/connector-offsets"
	// These are for a KafkaMirrorMaker2, and name one of its connectors.
	annotationMirrorRestart     = "strimzi.io/restart-connector"
	annotationMirrorRestartTask = "strimzi.io/restart-connector-task"
	annotationMirrorConnector   = "strimzi.io/mirrormaker-connector"
)

// Command is what an annotation asks for.
type Command struct {
	// Annotations are those to remove afterwards.
	Annotations []string
	kind, value string
}

// Commands reads a KafkaConnector's annotations.
func Commands(annotations map[string]string) (all []Command) {
	for _, key := range []string{annotationOffsets, annotationRestart, annotationRestartTask} {
		if value, set := annotations[key]; set && (key != annotationRestart || !strings.EqualFold(strings.TrimSpace(value), "false")) {
			all = append(all, Command{[]string{key}, key, value})
		}
	}
	return all
}

// MirrorCommands reads those of a KafkaMirrorMaker2 that are for one connector.
func MirrorCommands(annotations map[string]string, connector string) (all []Command) {
	if value, set := annotations[annotationOffsets]; set && strings.TrimSpace(annotations[annotationMirrorConnector]) == connector {
		all = append(all, Command{[]string{annotationOffsets, annotationMirrorConnector}, annotationOffsets, value})
	}
	for _, kind := range [][2]string{{annotationMirrorRestart, annotationRestart}, {annotationMirrorRestartTask, annotationRestartTask}} {
		if name, value, _ := strings.Cut(strings.TrimSpace(annotations[kind[0]]), ":"); name == connector {
			all = append(all, Command{[]string{kind[0]}, kind[1], value})
		}
	}
	return all
}

// Unclaimed lists the commands on a KafkaMirrorMaker2 that name none of its connectors.
func Unclaimed(annotations map[string]string, wanted []Wanted) []string {
	left := map[string]bool{}
	for _, key := range []string{annotationOffsets, annotationMirrorRestart, annotationMirrorRestartTask} {
		if _, set := annotations[key]; set {
			left[key] = true
		}
	}
	for _, w := range wanted {
		for _, command := range w.Commands {
			delete(left, command.Annotations[0])
		}
	}
	return slices.Sorted(maps.Keys(left))
}

// Order is a command as a call. For offsets it may name a ConfigMap that has the call's body, or that gets its answer.
type Order struct {
	Call
	From, To string
}

// Order says why the command cannot be obeyed, if it cannot.
func (w Wanted) Order(c Command, have *connect.Connector) (Order, error) {
	path, value := connect.Path(w.Name), strings.ToLower(strings.TrimSpace(c.value))
	switch c.kind {
	case annotationRestartTask:
		if _, err := strconv.ParseUint(value, 10, 31); err != nil {
			return Order{}, fmt.Errorf("%.64q is not the number of a task", c.value)
		}
		return Order{Call: Call{"restarting task " + value, http.MethodPost, path + "/tasks/" + value + "/restart", nil}}, nil
	case annotationRestart:
		words := strings.FieldsFunc(value, func(r rune) bool { return r == ',' || r == ' ' })
		if slices.ContainsFunc(words, func(word string) bool { return word != "true" && word != "includetasks" && word != "onlyfailed" }) {
			return Order{}, fmt.Errorf("%.64q means nothing: write true, includeTasks, onlyFailed, or the last two with a comma", c.value)
		}
		query := fmt.Sprintf("?includeTasks=%t&onlyFailed=%t", slices.Contains(words, "includetasks"), slices.Contains(words, "onlyfailed"))
		return Order{Call: Call{"restarting the connector", http.MethodPost, path + "/restart" + query, nil}}, nil
	}
	switch {
	case value == "list" && w.Spec.ListOffsets == nil:
		return Order{}, errors.New("name a ConfigMap in listOffsets.toConfigMap")
	case value == "list":
		return Order{Call: Call{"listing the offsets", http.MethodGet, path + "/offsets", nil}, To: w.Spec.ListOffsets.ToConfigMap.Name}, nil
	case value != "alter" && value != "reset":
		return Order{}, fmt.Errorf("%.64q means nothing: write list, alter or reset", c.value)
	case w.State != connect.Stopped || have.Status.Connector.State != connect.Stopped:
		return Order{}, errors.New("offsets are changed once the connector is stopped: set its state to stopped")
	case value == "reset":
		return Order{Call: Call{"resetting the offsets", http.MethodDelete, path + "/offsets", nil}}, nil
	case w.Spec.AlterOffsets == nil:
		return Order{}, errors.New("name a ConfigMap in alterOffsets.fromConfigMap")
	}
	return Order{Call: Call{"altering the offsets", http.MethodPatch, path + "/offsets", nil}, From: w.Spec.AlterOffsets.FromConfigMap.Name}, nil
}
