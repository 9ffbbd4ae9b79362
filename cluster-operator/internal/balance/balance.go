// Package balance plans where replicas should be, so that the brokers carry the same load. It does no I/O.
//
// Racks and room on the disks are never given up, in whatever order the moves are made. The other goals have a band around
// the mean, and only what is outside it moves. The planner ends when no single move improves a goal without harming an
// earlier one, so a second plan is empty.
package balance

import (
	"fmt"
	"math"
	"slices"
)

// FullPercent is how full a plan may make a volume.
const FullPercent = 85

// Cluster is what a plan is made from.
type Cluster struct {
	// Brokers are all that answer, in order of id.
	Brokers    []Broker
	Partitions []Partition
}

// Broker has only the volumes that work.
type Broker struct {
	ID      int32
	Rack    string
	Volumes []Volume
}

// Volume has a Total of 0 or less if Kafka does not know its size.
type Volume struct {
	Name        string
	Total, Free int64
}

// Room is what may be added before the volume is this full. It is negative past that.
func (v Volume) Room(percent int64) int64 {
	if v.Total <= 0 {
		return math.MaxInt64 >> 12
	}
	return v.Free - v.Total/100*(100-percent)
}

// Partition is one that is not being moved.
type Partition struct {
	Topic string
	Index int32
	// Replicas has the preferred leader first, and Volumes where each of them is.
	Replicas []int32
	Volumes  []string
	// Bytes is the size of a replica, and Rate the bytes a second that are written to it.
	Bytes, Rate int64
	// Excluded partitions move only off a broker or a volume that is to be emptied.
	Excluded bool
}

// Goal is one that a plan may be without.
type Goal int

// The goals, the most important first.
const (
	Bytes Goal = iota
	Topics
	Replicas
	WriteRate
	Leaders
)

// AllGoals is the default.
var AllGoals = []Goal{Bytes, Topics, Replicas, WriteRate, Leaders}

// Request says what to plan. It has at most one of the last four fields, and with none is for the whole cluster.
type Request struct {
	Goals []Goal
	// Add are the only brokers that get replicas, and Remove those that lose all of theirs.
	Add, Remove []int32
	// Empty are the volumes whose replicas go to the broker's others.
	Empty map[int32][]string
	// WithinBrokers evens out each broker's volumes.
	WithinBrokers bool
}

// Move is stored, so a field may be added but never changed. It has either From and To, or Broker and Volume.
type Move struct {
	Topic     string  `json:"topic"`
	Partition int32   `json:"partition"`
	From      []int32 `json:"from,omitempty"`
	To        []int32 `json:"to,omitempty"`
	Broker    int32   `json:"broker,omitempty"`
	Volume    string  `json:"volume,omitempty"`
	// Bytes is the size of one replica when the move was planned.
	Bytes int64 `json:"bytes,omitempty"`
}

// Added are the brokers that get a copy.
func (m Move) Added() []int32 {
	return slices.DeleteFunc(slices.Clone(m.To), func(id int32) bool { return slices.Contains(m.From, id) })
}

// Copied is the bytes that the move writes.
func (m Move) Copied() int64 {
	if m.Volume != "" {
		return m.Bytes
	}
	return m.Bytes * int64(len(m.Added()))
}

// Load is what a broker carries.
type Load struct {
	Bytes    int64 `json:"bytes"`
	Rate     int64 `json:"writeRate"`
	Replicas int   `json:"replicas"`
	Leaders  int   `json:"leaders"`
}

// Loads are by broker, once some moves have been made.
func (c *Cluster) Loads(moves []Move) map[int32]Load {
	type key struct {
		topic string
		index int32
	}
	targets := make(map[key][]int32, len(moves))
	for _, m := range moves {
		targets[key{m.Topic, m.Partition}] = m.To
	}
	loads := map[int32]Load{}
	for _, b := range c.Brokers {
		loads[b.ID] = Load{}
	}
	for i := range c.Partitions {
		p := &c.Partitions[i]
		replicas := targets[key{p.Topic, p.Index}]
		if replicas == nil {
			replicas = p.Replicas
		}
		for place, id := range replicas {
			load := loads[id]
			load.Bytes, load.Rate, load.Replicas = load.Bytes+p.Bytes, load.Rate+p.Rate, load.Replicas+1
			if place == 0 {
				load.Leaders++
			}
			loads[id] = load
		}
	}
	return loads
}

// Proposal is a plan.
type Proposal struct {
	// Moves has at most one for each partition, or for each replica if they are between volumes.
	Moves []Move
	// Cramped says that some move was left out for lack of room. The plan counts on no room that its own moves make.
	Cramped bool
}

// Plan fails if what was asked to be emptied cannot be.
func Plan(c *Cluster, r Request) (Proposal, error) {
	named := slices.Concat(r.Add, r.Remove)
	for id := range r.Empty {
		named = append(named, id)
	}
	for _, id := range slices.Sorted(slices.Values(named)) {
		if !slices.ContainsFunc(c.Brokers, func(b Broker) bool { return b.ID == id }) {
			return Proposal{}, fmt.Errorf("the cluster has no broker %d", id)
		}
	}
	if r.WithinBrokers || len(r.Empty) > 0 {
		return planVolumes(c, r)
	}
	l, err := newLayout(c, r)
	if err != nil {
		return Proposal{}, err
	}
	if len(r.Remove) > 0 {
		err = l.empty()
	} else {
		for l.pass() {
		}
	}
	return Proposal{l.moves(), l.cramped}, err
}
