package liveconfig

import "context"

// Value is one setting as a node has it. Text is nil for one that has no value, or whose value Kafka hides.
type Value struct {
	Text *string
	// Default is Kafka's own, if it has one under this name.
	Default *string
	// Static says that the value is from the node's file, and Dynamic that it was set live.
	Static, Dynamic bool
}

// Effective reads every setting of a broker or a controller.
func Effective(ctx context.Context, node Broker) (map[string]Value, error) {
	described, err := describe(ctx, node.Conn, node.resource())
	values := make(map[string]Value, len(described))
	for key, s := range described {
		values[key] = Value{Text: s.value, Default: s.fallback, Static: s.static, Dynamic: s.perBroker || s.clusterWide}
	}
	return values, err
}
