package liveconfig

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	kafkago "github.com/segmentio/kafka-go"
	"github.com/twmb/franz-go/pkg/kmsg"
	"k8s.io/utils/ptr"

	"github.com/ballast-kafka/ballast/services/kafka"
)

// Broker is a connection to one broker.
type Broker struct {
	ID   int32
	Conn kmsg.Requestor
}

// clusterWide is the name of the resource that holds every node's defaults.
const clusterWide = ""

// Sync brings the dynamic configuration in line with a settings through the first broker, and reads it back from all. It
// writes nothing if nothing differs.
func Sync(ctx context.Context, brokers []Broker, settings Settings) (Outcome, error) {
	first := brokers[0]
	described, err := describe(ctx, first.Conn, first.resource())
	if err != nil {
		return Outcome{}, err
	}
	defaults, err := describe(ctx, first.Conn, clusterWide)
	if err != nil {
		return Outcome{}, err
	}
	dynamic := map[string]*string{}
	for key, s := range defaults {
		dynamic[key] = s.value
	}
	steps := plan(settings, described, dynamic)
	objections, err := write(ctx, first.Conn, steps.write)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Restart: steps.restart, Rejected: map[string]string{}, Wrote: len(objections) < len(steps.write)}
	for key, objection := range objections {
		delete(steps.live, key)
		if _, changed := settings.Changed[key]; changed && notLive.MatchString(objection) {
			outcome.Restart = append(outcome.Restart, key)
		} else {
			outcome.Rejected[key] = objection
		}
	}
	for _, broker := range brokers {
		if err := readBack(ctx, broker, settings, steps.live, &outcome); err != nil {
			return Outcome{}, err
		}
	}
	return outcome, nil
}

func (b Broker) resource() string { return strconv.Itoa(int(b.ID)) }

// write changes everything at once, since values may depend on each other, and else one by one to find those at fault.
func write(ctx context.Context, conn kmsg.Requestor, values map[string]*string) (objections map[string]string, err error) {
	if len(values) == 0 {
		return nil, nil
	}
	if objection, err := alter(ctx, conn, clusterWide, values); objection == "" {
		return nil, err
	}
	objections = map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		objection, err := alter(ctx, conn, clusterWide, map[string]*string{key: values[key]})
		if err != nil {
			return nil, err
		}
		if objection != "" {
			objections[key] = objection
		}
	}
	return objections, nil
}

// readBack also deletes a broker's own dynamic value where that hides the one in the spec.
func readBack(ctx context.Context, broker Broker, settings Settings, live map[string]string, outcome *Outcome) error {
	described, err := describe(ctx, broker.Conn, broker.resource())
	if err != nil {
		return err
	}
	hiding := map[string]*string{}
	for key, wanted := range settings.Config {
		if d := described[key]; d.perBroker && d.value != nil && !Same(*d.value, wanted) && outcome.Rejected[key] == "" && !slices.Contains(outcome.Restart, key) {
			hiding[key] = nil
		}
	}
	// Strimzi, before 0.48, changed a setting live on each broker. That would outlast the key's removal from the spec.
	for key := range settings.Changed {
		if _, wanted := settings.Config[key]; !wanted && described[key].perBroker && !slices.Contains(outcome.Restart, key) {
			hiding[key] = nil
		}
	}
	if len(hiding) > 0 {
		objection, err := alter(ctx, broker.Conn, broker.resource(), hiding)
		if err != nil {
			return err
		}
		if objection != "" {
			outcome.Lagging = append(outcome.Lagging, fmt.Sprintf("broker %d keeps dynamic values of its own: %s", broker.ID, objection))
		} else {
			outcome.Wrote = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(live)) {
		// Kafka hides the value of a secret.
		if value := described[key].value; value != nil && !Same(*value, live[key]) {
			outcome.Lagging = append(outcome.Lagging, fmt.Sprintf("broker %d has %s=%s", broker.ID, key, *value))
		}
	}
	return nil
}

func describe(ctx context.Context, conn kmsg.Requestor, name string) (map[string]setting, error) {
	resource := kmsg.NewDescribeConfigsRequestResource()
	resource.ResourceType, resource.ResourceName = kmsg.ConfigResourceTypeBroker, name
	request := kmsg.NewPtrDescribeConfigsRequest()
	request.Resources, request.IncludeSynonyms = append(request.Resources, resource), true
	response, err := request.RequestWith(ctx, conn)
	if err != nil {
		return nil, fmt.Errorf("reading Kafka's settings: %w", err)
	}
	described := map[string]setting{}
	for _, resource := range response.Resources {
		if err := kafka.Error(resource.ErrorCode, ptr.Deref(resource.ErrorMessage, "")); err != nil {
			return nil, fmt.Errorf("reading Kafka's settings: %w", err)
		}
		for _, config := range resource.Configs {
			s := setting{value: config.Value, readOnly: config.ReadOnly, perBroker: config.Source == kmsg.ConfigSourceDynamicBrokerConfig}
			s.clusterWide, s.static = config.Source == kmsg.ConfigSourceDynamicDefaultBrokerConfig, config.Source == kmsg.ConfigSourceStaticBrokerConfig
			for _, synonym := range config.ConfigSynonyms {
				if synonym.Source == kmsg.ConfigSourceDefaultConfig && synonym.Name == config.Name {
					s.fallback = synonym.Value
				}
			}
			described[config.Name] = s
		}
	}
	return described, nil
}

// alter returns Kafka's objection to the change, if it has one; an error means that the answer is not known.
func alter(ctx context.Context, conn kmsg.Requestor, name string, values map[string]*string) (objection string, err error) {
	resource := kmsg.NewIncrementalAlterConfigsRequestResource()
	resource.ResourceType, resource.ResourceName = kmsg.ConfigResourceTypeBroker, name
	for key, value := range values {
		config := kmsg.NewIncrementalAlterConfigsRequestResourceConfig()
		config.Name, config.Value, config.Op = key, value, kmsg.IncrementalAlterConfigOpSet
		if value == nil {
			config.Op = kmsg.IncrementalAlterConfigOpDelete
		}
		resource.Configs = append(resource.Configs, config)
	}
	request := kmsg.NewPtrIncrementalAlterConfigsRequest()
	request.Resources = append(request.Resources, resource)
	response, err := request.RequestWith(ctx, conn)
	if err != nil {
		return "", fmt.Errorf("changing Kafka's settings: %w", err)
	}
	for _, result := range response.Resources {
		switch err := kafka.Error(result.ErrorCode, ptr.Deref(result.ErrorMessage, "")); {
		case errors.Is(err, kafkago.InvalidRequest), errors.Is(err, kafkago.InvalidConfiguration), errors.Is(err, kafkago.PolicyViolation):
			return ptr.Deref(result.ErrorMessage, err.Error()), nil
		case err != nil:
			return "", fmt.Errorf("changing Kafka's settings: %w", err)
		}
	}
	return "", nil
}
