package kafka

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/ballast-kafka/ballast/services/names"
)

const (
	// answerTimeout is how long a node may take to connect, or to answer a small call, before it counts as silent.
	answerTimeout = 3 * time.Second
	// readTimeout is how long brokers may take to list every partition.
	readTimeout = 8 * time.Second
	// readers is how many brokers' copies of the metadata are compared.
	readers = 3
)

// Node is a pod to ask.
type Node struct {
	ID                 int32
	Pod                string
	Broker, Controller bool
	// UID is the pod's. Without it, no connection is kept.
	UID string
	// Volumes says how much to ask a broker about its volumes. One that has offline replicas is always asked for their state.
	Volumes VolumeDetail
	// Audit, on any broker, has all of them checked for topics that an authorizer hides.
	Audit bool
}

// View is what a cluster's nodes said when asked just now.
type View struct {
	// At is no later than any of the answers.
	At time.Time
	// Brokers and Controllers hold, by node id, "" for each node that answered in that role and the error of each that
	// did not.
	Brokers, Controllers map[int32]string
	// Quorum is nil when no controller that answered leads one.
	Quorum *Quorum
	// Partitions are in order of topic and index, and are known only if PartitionsError is empty.
	Partitions      []Partition
	PartitionsError string
	// Audit is filled in only if it was asked for, and the partitions are known.
	Audit Audit
	// Registry is what the brokers say about each other.
	Registry Registry
	// Volumes holds, by node id, those of the brokers that were asked and that answered. They are no older than Partitions.
	Volumes map[int32][]Volume
}

// Registry is the brokers that the cluster counts as alive.
type Registry struct {
	ClusterID string
	Alive     []int32
	// Controller is the broker that is Kafka's controller under ZooKeeper. Under KRaft it is any broker.
	Controller int32
}

type probe struct {
	node       Node
	port       int
	conn       *Conn
	err        error
	quorum     *Quorum
	registry   Registry
	partitions []Partition
	volumes    []Volume
	// These are the audit's.
	unfiltered bool
	logs       Logs
	found      []Partition
}

// Look asks every node directly. The metadata comes from the first brokers in the list that answer, so list first those
// that started last: their copy cannot be from before their restart.
func (d *Dialer) Look(ctx context.Context, nodes []Node) View {
	var brokers, controllers []*probe
	for _, node := range nodes {
		if node.Broker {
			brokers = append(brokers, &probe{node: node, port: names.ReplicationPort})
		}
		if node.Controller {
			controllers = append(controllers, &probe{node: node, port: names.ControlPlanePort})
		}
	}
	all := slices.Concat(brokers, controllers)
	defer func() {
		for _, p := range all {
			if p.conn != nil {
				d.Kept.release(endpoint{p.node.UID, p.port}, p.conn)
			}
		}
	}()

	// Connecting is a step of its own, and a round in which a node fails is repeated without it, so that waiting for a
	// dead node never ages what the live ones said.
	each(ctx, all, answerTimeout, func(ctx context.Context, p *probe) { p.conn, p.err = d.redial(ctx, p.node, p.port) })
	for {
		live := len(answering(all))
		if view := ask(ctx, brokers, controllers); len(answering(all)) == live {
			return view
		}
	}
}

func ask(ctx context.Context, brokers, controllers []*probe) View {
	view := View{At: time.Now()}
	var asked sync.WaitGroup
	asked.Go(func() { view.Quorum = askQuorum(ctx, controllers) })
	partitions, err := askPartitions(ctx, brokers, &view.Registry)
	asked.Wait()
	// Only a missing replica makes reassignments matter, and only a live quorum can list them.
	if err == nil && (view.Quorum != nil || len(controllers) == 0) && slices.ContainsFunc(partitions, func(p Partition) bool { return len(p.ISR) < len(p.Replicas) }) {
		adding, cancel := context.WithTimeout(ctx, answerTimeout)
		defer cancel()
		// Without the list, replicas being added count as out of sync, which errs on the side of waiting.
		// Under ZooKeeper only the controller has it.
		live := answering(brokers)
		_ = live[max(0, slices.IndexFunc(live, func(p *probe) bool { return p.node.ID == view.Registry.Controller }))].conn.markAdding(adding, partitions)
	}
	if err == nil && slices.ContainsFunc(brokers, func(p *probe) bool { return p.node.Audit }) {
		view.Audit, partitions = audit(ctx, brokers, partitions)
	}
	view.Partitions, view.PartitionsError, view.Volumes = partitions, Describe(err), askVolumes(ctx, brokers, partitions)
	view.Brokers, view.Controllers = answers(brokers), answers(controllers)
	return view
}

// askVolumes does not count a broker as silent for want of this answer, which a disk that hangs would hold up.
func askVolumes(ctx context.Context, brokers []*probe, partitions []Partition) map[int32][]Volume {
	offline := map[int32]bool{}
	for i := range partitions {
		for _, id := range partitions[i].Offline {
			offline[id] = true
		}
	}
	asked := slices.DeleteFunc(slices.Clone(brokers), func(p *probe) bool {
		return p.err != nil || p.conn.failed || p.node.Volumes == NoVolumes && !offline[p.node.ID]
	})
	each(ctx, asked, answerTimeout, func(ctx context.Context, p *probe) { p.volumes, _ = p.conn.Volumes(ctx, p.node.Volumes) })
	volumes := map[int32][]Volume{}
	for _, p := range answering(asked) {
		volumes[p.node.ID] = p.volumes
	}
	return volumes
}

func askQuorum(ctx context.Context, controllers []*probe) *Quorum {
	each(ctx, controllers, answerTimeout, func(ctx context.Context, p *probe) {
		if p.quorum, p.err = p.conn.Quorum(ctx); errors.Is(p.err, ErrNotLeader) {
			p.err = nil
		}
	})
	var newest *Quorum
	for _, p := range controllers {
		if p.err == nil && p.quorum != nil && (newest == nil || p.quorum.Epoch > newest.Epoch) {
			newest = p.quorum
		}
	}
	return newest
}

func askPartitions(ctx context.Context, brokers []*probe, registry *Registry) ([]Partition, error) {
	live := answering(brokers)
	read := live[:min(readers, len(live))]
	each(ctx, read, readTimeout, func(ctx context.Context, p *probe) { p.partitions, p.registry, p.err = p.conn.partitions(ctx) })
	each(ctx, live[len(read):], answerTimeout, func(ctx context.Context, p *probe) { _, p.err = p.conn.apiVersions(ctx) })
	read = answering(read)
	if len(read) == 0 {
		for _, p := range brokers {
			if p.err != nil {
				return nil, p.err
			}
		}
		return nil, errors.New("no broker is running")
	}
	all := read[0].partitions
	*registry = read[0].registry
	for _, p := range read[1:] {
		all = merge(all, p.partitions)
		registry.Alive = without(registry.Alive, without(registry.Alive, p.registry.Alive))
	}
	return all, nil
}

// each puts the question at once to all probes that have not failed.
func each(ctx context.Context, probes []*probe, timeout time.Duration, question func(context.Context, *probe)) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var asked sync.WaitGroup
	for _, p := range answering(probes) {
		asked.Go(func() { question(ctx, p) })
	}
	asked.Wait()
}

func answering(probes []*probe) []*probe {
	return slices.DeleteFunc(slices.Clone(probes), func(p *probe) bool { return p.err != nil })
}

func answers(probes []*probe) map[int32]string {
	byID := make(map[int32]string, len(probes))
	for _, p := range probes {
		byID[p.node.ID] = Describe(p.err)
	}
	return byID
}

var localAddress = regexp.MustCompile(`\S+:\d+->`)

// Describe is an error's text, or "" for none. It leaves out our own port, which differs on each try and would make one
// lasting fault look like many.
func Describe(err error) string {
	if err == nil {
		return ""
	}
	return localAddress.ReplaceAllString(err.Error(), "")
}

// PortClosed reports whether a node's failure in a View shows that its pod was reached, and that nothing listens there.
func PortClosed(failure string) bool { return strings.HasSuffix(failure, syscall.ECONNREFUSED.Error()) }
