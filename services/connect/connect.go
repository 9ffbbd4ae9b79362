// Package connect is a client of Kafka Connect's REST API.
package connect

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// The states of a connector or a task.
const (
	Running    = "RUNNING"
	Paused     = "PAUSED"
	Stopped    = "STOPPED"
	Failed     = "FAILED"
	Restarting = "RESTARTING"
	Unassigned = "UNASSIGNED"
)

const (
	healthTimeout = 3 * time.Second
	callTimeout   = 10 * time.Second
	// maxAnswer is enough for thousands of connectors.
	maxAnswer = 16 << 20
)

// Dial opens a TCP connection.
type Dial func(ctx context.Context, network, address string) (net.Conn, error)

// Worker is one pod. It keeps no connection, since the name may have another address by the next call.
type Worker struct {
	Host string
	Dial Dial
}

// Refusal is an answer that is no success.
type Refusal struct {
	Code    int    `json:"error_code"`
	Message string `json:"message"`
}

func (r *Refusal) Error() string { return cmp.Or(r.Message, http.StatusText(r.Code)) }

// Call sends a body and reads the answer, each as JSON. Either may be nil.
func (w Worker) Call(ctx context.Context, method, path string, body, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+net.JoinHostPort(w.Host, strconv.Itoa(names.ConnectPort))+path, &content)
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Transport{DialContext: w.Dial, DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return errors.New(kafka.Describe(err))
	}
	defer response.Body.Close()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswer+1))
	switch {
	case err != nil:
		return errors.New(kafka.Describe(err))
	case len(text) > maxAnswer:
		return fmt.Errorf("the answer is longer than %d MiB", maxAnswer>>20)
	case response.StatusCode >= http.StatusMultipleChoices:
		refusal := &Refusal{}
		_ = json.Unmarshal(text, refusal) // Without a message, the code has to do.
		refusal.Code = response.StatusCode
		return refusal
	case answer == nil:
		return nil
	}
	return json.Unmarshal(text, answer)
}

// Refused reports whether the worker answered with this status.
func Refused(err error, code int) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Code == code
}

// Health is nil if the worker is in its group, and is not stuck. Before Kafka 3.9 it can only tell that it has started.
func (w Worker) Health(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	err := w.Call(ctx, http.MethodGet, "/health", nil, nil)
	if Refused(err, http.StatusNotFound) {
		return w.Call(ctx, http.MethodGet, "/connectors", nil, nil)
	}
	return err
}

// Connector is one that the cluster has.
type Connector struct {
	Status strimzi.ConnectorState `json:"status"`
	Info   struct {
		Config map[string]string `json:"config"`
	} `json:"info"`
}

// Connectors are by name. One that was made a moment ago has no status yet, and is left out.
func (w Worker) Connectors(ctx context.Context) (map[string]Connector, error) {
	all := map[string]Connector{}
	return all, w.Call(ctx, http.MethodGet, "/connectors?expand=status&expand=info", nil, &all)
}

// Path is that of a connector.
func Path(connector string) string { return "/connectors/" + url.PathEscape(connector) }

// Part is a connector or one of its tasks.
type Part struct {
	// Name is the connector's, or CONNECTOR/TASK.
	Name string
	strimzi.RunState
}

// Parts lists the connector first.
func Parts(status strimzi.ConnectorState) []Part {
	parts := []Part{{status.Name, status.Connector}}
	for _, task := range status.Tasks {
		parts = append(parts, Part{fmt.Sprintf("%s/%d", status.Name, task.ID), task.RunState})
	}
	return parts
}
