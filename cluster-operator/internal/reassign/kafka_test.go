package reassign

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// model is a Kafka whose moves end when a test says so.
type model struct {
	*testing.T
	now     time.Time
	memory  memory
	brokers []admin.Broker
	parts   map[admin.Partition]*modelPartition
	lists   map[string]map[string][]string
	rates   map[int32]map[string]string
	// totals are the sizes of each broker's volumes, by name.
	totals map[string]int64
}

type modelPartition struct {
	partition
	bytes int64
	// to is the target of a reassignment. on has the volume of each broker that has or awaits a replica, and arriving its next.
	to           []int32
	on, arriving map[int32]string
}

// newModel has brokers in three racks.
func newModel(t *testing.T, brokers int) *model {
	k := &model{
		T: t, now: time.Unix(1e9, 0), parts: map[admin.Partition]*modelPartition{}, lists: map[string]map[string][]string{},
		rates: map[int32]map[string]string{}, totals: map[string]int64{"a": 1 << 40},
	}
	for id := range int32(brokers) {
		k.brokers, k.rates[id] = append(k.brokers, admin.Broker{ID: id, Rack: fmt.Sprint(id % 3)}), map[string]string{}
	}
	return k
}

func (k *model) add(topic string, index int32, bytes int64, replicas ...int32) *modelPartition {
	p := &modelPartition{partition: partition{admin.Partition{Topic: topic, Index: index}, replicas, replicas, replicas[0]}, bytes: bytes}
	p.on, p.arriving, k.parts[p.Partition] = map[int32]string{}, map[int32]string{}, p
	return p
}

func (p *modelPartition) volume(id int32) string { return cmp.Or(p.on[id], "a") }

func (k *model) all() (all []*modelPartition) {
	for _, key := range slices.SortedFunc(maps.Keys(k.parts), inOrder) {
		all = append(all, k.parts[key])
	}
	return all
}

func (k *model) look() *snapshot {
	seen := &snapshot{brokers: k.brokers, throttles: throttlesOf(k.lists), nodes: map[int32]node{}}
	var all []partition
	var moving []move
	for _, p := range k.all() {
		if all = append(all, p.partition); p.to != nil {
			moving = append(moving, move{p.partition, p.to})
		}
	}
	seen.sort(all, moving)
	for _, b := range k.brokers {
		n := node{rates: maps.Clone(k.rates[b.ID])}
		for _, name := range slices.Sorted(maps.Keys(k.totals)) {
			disk := admin.Disk{Name: name, Dir: name, Total: k.totals[name], Free: k.totals[name], Replicas: map[admin.Partition]int64{}, Arriving: map[admin.Partition]int64{}}
			for key, p := range k.parts {
				if slices.Contains(p.replicas, b.ID) && p.volume(b.ID) == name {
					disk.Replicas[key], disk.Free = p.bytes, disk.Free-p.bytes
				} else if p.arriving[b.ID] == name {
					disk.Arriving[key] = 0
				}
			}
			n.disks = append(n.disks, disk)
		}
		seen.nodes[b.ID] = n
	}
	return seen
}

func (k *model) step(goal Goal) Progress {
	k.Helper()
	k.now = k.now.Add(time.Second)
	seen := k.look()
	goal.BytesPerSecond = cmp.Or(goal.BytesPerSecond, defaultRate)
	next := decide(goal, seen, propose(goal, seen, k.memory.fullBrokers(k.now)), &k.memory, k.now)
	for topic, changes := range next.lists {
		lists := map[string][]string{}
		maps.Copy(lists, k.lists[topic])
		for key, value := range changes {
			if delete(lists, key); value != nil {
				lists[key] = strings.Split(*value, ",")
			}
		}
		if k.lists[topic] = lists; len(lists) == 0 {
			delete(k.lists, topic)
		}
	}
	for id, o := range next.orders {
		k.obey(id, o)
	}
	for _, m := range next.alter {
		p := k.parts[m.Partition]
		if p.to = m.to; m.to != nil && len(m.added()) == 0 {
			k.finish(p)
		} else if m.to != nil && (throttlesOf(k.lists).marks[p.Partition] != goal.Job || k.rates[p.leader][leaderRate] == "") {
			k.Fatalf("%s starts with no mark or no rate: %v %v", p.Partition, k.lists, k.rates)
		}
	}
	for _, key := range next.elect {
		k.parts[key].leader = k.parts[key].replicas[0]
	}
	return next.Progress
}

func (k *model) obey(id int32, o *order) {
	for key, value := range o.rates {
		if delete(k.rates[id], key); value != nil {
			k.rates[id][key] = *value
		}
	}
	for dir, keys := range o.dirs {
		for _, key := range keys {
			switch p := k.parts[key]; {
			case !slices.Contains(p.replicas, id):
				p.on[id] = dir
			case p.volume(id) == dir:
				delete(p.arriving, id)
			default:
				p.arriving[id] = dir
			}
		}
	}
}

// finish ends a partition's moves, and fails the test if that has overfilled a volume.
func (k *model) finish(p *modelPartition) {
	k.Helper()
	if p.to == nil && len(p.arriving) == 0 {
		return
	}
	if p.to != nil {
		p.isr, p.replicas, p.to = without(p.to, without(p.replicas, p.isr)), p.to, nil
	}
	if maps.Copy(p.on, p.arriving); !slices.Contains(p.replicas, p.leader) {
		p.leader = p.replicas[0]
	}
	clear(p.arriving)
	for _, id := range p.replicas {
		var used int64
		for _, other := range k.parts {
			if slices.Contains(other.replicas, id) && other.volume(id) == p.volume(id) {
				used += other.bytes
			}
		}
		if used*100 > k.totals[p.volume(id)]*fullPercent {
			k.Fatalf("broker %d has %d bytes on the volume %s", id, used, p.volume(id))
		}
	}
}

func (k *model) moving() (count int) {
	for _, p := range k.parts {
		count += min(len(p.to), 1) + len(p.arriving)
	}
	return count
}

// run ends, after each step, the moves that are not slow. It returns once the goal is done, or has stopped changing.
func (k *model) run(goal Goal, slow func(*modelPartition) bool) (progress Progress) {
	k.Helper()
	for quiet := 0; quiet < 30 && !progress.Done; quiet++ {
		before := fmt.Sprint(progress.Left)
		if progress = k.step(goal); fmt.Sprint(progress.Left) != before {
			quiet = 0
		}
		for _, p := range k.all() {
			if slow == nil || !slow(p) {
				k.finish(p)
			}
		}
	}
	return progress
}

func (k *model) throttles() (text string) {
	for _, b := range k.brokers {
		if len(k.rates[b.ID]) > 0 {
			text += fmt.Sprint(b.ID, k.rates[b.ID], " ")
		}
	}
	if len(k.lists) > 0 {
		text += fmt.Sprint(k.lists)
	}
	return text
}
