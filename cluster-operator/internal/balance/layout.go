package balance

import (
	"cmp"
	"fmt"
	"slices"
)

// layout is a cluster with the moves so far. Brokers, partitions and topics are known by their places in its lists.
type layout struct {
	cluster *Cluster
	goals   []Goal
	brokers []broker
	parts   []part
	// racks is how many can take replicas, and topicSizes has each topic's replicas.
	racks      int
	topicSizes []int
	// onBroker counts a topic's replicas there.
	onBroker map[topicOn]int32
	// bands are by goal. That of Topics is unused.
	bands   [Leaders + 1]band
	cramped bool
}

type topicOn struct{ topic, broker int32 }

type broker struct {
	rack string
	// takes says that it may be given replicas.
	takes bool
	load  [Leaders + 1]int64
	// capacity is the most bytes of replicas that it should have, and room what each volume may still be sent.
	capacity int64
	room     []int64
	// byBytes and byRate have its partitions that may move, the lightest first.
	byBytes, byRate []int32
}

type part struct {
	*Partition
	topic int32
	// at are its brokers now, and began those before any move.
	at, began []int32
	// sentTo holds, by its place in at, the volume whose room a new replica has taken.
	sentTo []int32
}

func newLayout(c *Cluster, r Request) (*layout, error) {
	l := &layout{cluster: c, goals: r.Goals, parts: make([]part, len(c.Partitions)), onBroker: make(map[topicOn]int32, len(c.Partitions))}
	places, racks := map[int32]int32{}, map[string]bool{}
	for i, b := range c.Brokers {
		own := broker{rack: b.Rack, takes: !slices.Contains(r.Remove, b.ID) && (len(r.Add) == 0 || slices.Contains(r.Add, b.ID))}
		for _, v := range b.Volumes {
			own.room, own.capacity = append(own.room, v.Room(FullPercent)), own.capacity+v.Room(FullPercent)
		}
		if places[b.ID], l.brokers = int32(i), append(l.brokers, own); !slices.Contains(r.Remove, b.ID) {
			racks[b.Rack] = true
		}
	}
	l.racks = len(racks)
	topics := map[string]int32{}
	for i := range c.Partitions {
		p, n := &l.parts[i], len(c.Partitions[i].Replicas)
		lists := make([]int32, 3*n)
		p.Partition, p.at, p.began, p.sentTo = &c.Partitions[i], lists[:n:n], lists[n:2*n:2*n], lists[2*n:]
		topic, known := topics[p.Topic]
		if !known {
			topic, l.topicSizes = int32(len(topics)), append(l.topicSizes, 0)
			topics[p.Topic] = topic
		}
		p.topic = topic
		l.topicSizes[topic] += n
		for j, id := range p.Replicas {
			place, answers := places[id]
			if !answers {
				return nil, fmt.Errorf("broker %d, which has %s-%d, does not answer", id, p.Topic, p.Index)
			}
			p.at[j], p.began[j] = place, place
			l.count(p, j, 1)
			if b := &l.brokers[place]; !p.Excluded {
				b.byBytes, b.byRate = append(b.byBytes, int32(i)), append(b.byRate, int32(i))
			}
		}
	}
	for i := range l.brokers {
		b := &l.brokers[i]
		b.capacity += b.load[Bytes]
		slices.SortFunc(b.byBytes, l.byBytes)
		slices.SortFunc(b.byRate, l.byRate)
	}
	l.setBands()
	return l, nil
}

func (l *layout) byBytes(a, b int32) int {
	if x, y := l.parts[a].Bytes, l.parts[b].Bytes; x != y {
		return cmp.Compare(x, y)
	}
	return int(a - b)
}

func (l *layout) byRate(a, b int32) int {
	if x, y := l.parts[a].Rate, l.parts[b].Rate; x != y {
		return cmp.Compare(x, y)
	}
	return int(a - b)
}

// count adds one of a partition's replicas to its broker's load, or takes it off.
func (l *layout) count(p *part, place int, sign int64) {
	load := &l.brokers[p.at[place]].load
	load[Bytes] += sign * p.Bytes
	load[WriteRate] += sign * p.Rate
	load[Replicas] += sign
	if place == 0 {
		load[Leaders] += sign
	}
	l.onBroker[topicOn{p.topic, p.at[place]}] += int32(sign)
}

// neighbours counts the partition's replicas in a broker's rack, but for that on one broker.
func (l *layout) neighbours(p *part, of, except int32) (n int) {
	for _, other := range p.at {
		if other != except && l.brokers[other].rack == l.brokers[of].rack {
			n++
		}
	}
	return n
}

// keepsRacks reports whether a broker could have a replica in place of another, with the racks as evenly used as before.
func (l *layout) keepsRacks(p *part, from, to int32) bool {
	return l.brokers[to].takes && !slices.Contains(p.at, to) && l.neighbours(p, to, from) <= l.neighbours(p, from, from)
}

func (b *broker) roomiest() int { return slices.Index(b.room, slices.Max(b.room)) }

// fits notes when a move fails only for this.
func (l *layout) fits(p *part, to int32) bool {
	b := &l.brokers[to]
	fits := slices.Contains(p.began, to) || len(b.room) > 0 && b.room[b.roomiest()] >= p.Bytes
	l.cramped = l.cramped || !fits
	return fits
}

// move keeps the replica's place in the list, so a leader stays one.
func (l *layout) move(index, from, to int32) {
	p, source, target := &l.parts[index], &l.brokers[from], &l.brokers[to]
	place := slices.Index(p.at, from)
	if !slices.Contains(p.began, from) {
		source.room[p.sentTo[place]] += p.Bytes
	}
	if !slices.Contains(p.began, to) {
		p.sentTo[place] = int32(target.roomiest())
		target.room[p.sentTo[place]] -= p.Bytes
	}
	l.count(p, place, -1)
	p.at[place] = to
	l.count(p, place, 1)
	if !p.Excluded {
		shift(&source.byBytes, &target.byBytes, index, l.byBytes)
		shift(&source.byRate, &target.byRate, index, l.byRate)
	}
}

func shift(from, to *[]int32, index int32, order func(a, b int32) int) {
	i, _ := slices.BinarySearchFunc(*from, index, order)
	j, _ := slices.BinarySearchFunc(*to, index, order)
	*from, *to = slices.Delete(*from, i, i+1), slices.Insert(*to, j, index)
}

func (l *layout) moves() (moves []Move) {
	for i := range l.parts {
		if p := &l.parts[i]; !slices.Equal(p.at, p.began) {
			to := make([]int32, len(p.at))
			for j, place := range p.at {
				to[j] = l.cluster.Brokers[place].ID
			}
			moves = append(moves, Move{Topic: p.Topic, Partition: p.Index, From: p.Replicas, To: to, Bytes: p.Bytes})
		}
	}
	return moves
}
