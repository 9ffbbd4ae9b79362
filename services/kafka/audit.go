package kafka

import (
	"context"
	"slices"
)

// Audit says whether a view's partitions are all that there are. The zero value proves nothing.
type Audit struct {
	// Unfiltered says that they came from a broker without an authorizer. Nothing else is then asked.
	Unfiltered bool
	// Logs holds, by node id, what was found on each broker that answers.
	Logs map[int32]Logs
	// Doubt says why topics may be hidden on any broker, and is empty if nothing shows that.
	Doubt string
}

// Logs is how one broker's log directories compare with the partitions.
type Logs struct {
	// Hidden are the topics, sorted, that it has a log of and that we may not describe.
	Hidden []string
	// Partial says that one of the directories is offline.
	Partial bool
	// Error says why there is no list, and Denied that an authorizer refused it.
	Error  string
	Denied bool
}

// audit adds to the partitions those that only their own brokers show: a topic that was just created, or one that those
// which were read hide and others do not. Like askVolumes, it counts no broker as silent.
func audit(ctx context.Context, brokers []*probe, partitions []Partition) (Audit, []Partition) {
	live := answering(brokers)
	read := live[:min(readers, len(live))]
	// Under ZooKeeper a broker that has just started knows no brokers, and no topics either.
	each(ctx, read, answerTimeout, func(ctx context.Context, p *probe) {
		p.unfiltered = len(p.registry.Alive) > 0 && !p.conn.MayHide(ctx, p.node.ID)
	})
	if slices.ContainsFunc(read, func(p *probe) bool { return p.unfiltered }) {
		return Audit{Unfiltered: true}, partitions
	}
	seen := map[string]bool{}
	addTopics(seen, partitions)
	each(ctx, live, answerTimeout, func(ctx context.Context, p *probe) { p.logs, p.found = p.conn.compareLogs(ctx, seen) })
	for _, p := range live {
		if len(p.found) > 0 {
			partitions = merge(partitions, p.found)
			addTopics(seen, p.found)
		}
	}
	a := Audit{Logs: map[int32]Logs{}, Doubt: "no broker could be asked about hidden topics"}
	for _, p := range live {
		p.logs.Hidden = slices.DeleteFunc(p.logs.Hidden, func(topic string) bool { return seen[topic] })
		a.Logs[p.node.ID] = p.logs
	}
	if i := slices.IndexFunc(live, func(p *probe) bool { return !p.conn.failed }); i >= 0 {
		each(ctx, live[i:i+1], answerTimeout, func(ctx context.Context, p *probe) { a.Doubt = p.conn.Doubt(ctx, seen, nil) })
	}
	return a, partitions
}

func addTopics(topics map[string]bool, partitions []Partition) {
	for i := range partitions {
		if i == 0 || partitions[i-1].Topic != partitions[i].Topic {
			topics[partitions[i].Topic] = true
		}
	}
}

// compareLogs also returns the partitions of the topics that were not seen, and that this broker does describe.
func (c *Conn) compareLogs(ctx context.Context, seen map[string]bool) (Logs, []Partition) {
	unseen, partial, err := c.UnseenLogs(ctx, seen)
	if err != nil {
		return Logs{Error: Describe(err), Denied: Denied(err)}, nil
	}
	reply, hidden, err := c.byName(ctx, unseen)
	if err != nil {
		return Logs{Error: Describe(err)}, nil
	}
	found, _, err := c.withMinISR(ctx, reply)
	return Logs{Hidden: hidden, Partial: partial, Error: Describe(err)}, found
}
