package reassign

import (
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
)

// proposal is what a goal asks of the partitions as they are now.
type proposal struct {
	moves   []move
	refused map[string]string
	// elect have their replicas, and not yet their leader.
	elect []admin.Partition
	// queued has the queue's moves between brokers that are not known to be done, and skipped counts those that never will be.
	queued  map[admin.Partition]balance.Move
	skipped int
}

func propose(goal Goal, seen *snapshot, full map[int32]bool) (p proposal) {
	if goal.Job != Rebalance {
		p.moves, p.refused = place(goal, seen.brokers, seen.still, full)
		return p
	}
	still, busy := make(map[admin.Partition]partition, len(seen.still)), map[admin.Partition]bool{}
	for _, part := range seen.still {
		still[part.Partition] = part
	}
	for _, m := range seen.moving {
		busy[m.Partition] = true
	}
	for _, key := range seen.settling {
		busy[key] = true
	}
	p.queued = map[admin.Partition]balance.Move{}
	for _, m := range goal.Queue {
		key := admin.Partition{Topic: m.Topic, Index: m.Partition}
		switch part := still[key]; {
		case m.Volume != "":
		case busy[key]:
			p.queued[key] = m
		case slices.Equal(part.replicas, m.To):
			if part.leader != m.To[0] && slices.Contains(part.isr, m.To[0]) {
				p.elect = append(p.elect, key)
			}
		// Kafka may change the order when it cancels a move.
		case len(part.replicas) != len(m.From) || len(without(m.From, part.replicas)) > 0 && len(without(m.To, part.replicas)) > 0,
			goal.KeepRacks && seen.allAlive(m.From, m.To) && seen.racks(m.To) < seen.racks(m.From):
			p.skipped++
		default:
			p.moves, p.queued[key] = append(p.moves, move{part, m.To}), m
		}
	}
	return p
}

func (seen *snapshot) alive(id int32) bool {
	_, found := slices.BinarySearchFunc(seen.brokers, id, func(b admin.Broker, id int32) int { return int(b.ID) - int(id) })
	return found
}

func (seen *snapshot) allAlive(lists ...[]int32) bool {
	return !slices.ContainsFunc(slices.Concat(lists...), func(id int32) bool { return !seen.alive(id) })
}

func (seen *snapshot) racks(ids []int32) int {
	var racks []string
	for _, b := range seen.brokers {
		if slices.Contains(ids, b.ID) && !slices.Contains(racks, b.Rack) {
			racks = append(racks, b.Rack)
		}
	}
	return len(racks)
}

func (goal Goal) rescues(p partition) bool {
	return len(p.replicas) == 1 && slices.Contains(goal.Rescue, p.replicas[0])
}

// judge says whether a move that is under way serves the goal, and whether the goal has to wait for it.
func (goal Goal) judge(m move, p proposal) (wants, concerns bool) {
	leaves := func(id int32) bool {
		return slices.Contains(goal.Evacuate, id) || len(m.to) == 1 && slices.Contains(goal.Rescue, id)
	}
	factor, changing := goal.Factors[m.Topic]
	queued, isQueued := p.queued[m.Partition]
	wants = changing && factor == len(m.to) || slices.ContainsFunc(m.replicas, leaves) || isQueued && len(without(m.to, queued.To)) == 0
	concerns = changing && (factor != len(m.to) || factor != len(m.replicas)) || slices.ContainsFunc(slices.Concat(m.replicas, m.to), leaves) || isQueued
	return wants && !slices.ContainsFunc(m.to, leaves), concerns
}
