package reassign

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// placer chooses brokers: first to spread a partition over racks, then for room, then to even out the brokers' replica counts.
type placer struct {
	// targets are the brokers that may be given replicas.
	targets []int32
	rack    map[int32]string
	load    map[int32]int
	// full are those that have lately had no room.
	full map[int32]bool
}

// place returns a move for each partition that is not as the goal wants it, and why a topic's cannot be made.
func place(goal Goal, brokers []admin.Broker, partitions []partition, full map[int32]bool) (moves []move, refused map[string]string) {
	p := placer{rack: map[int32]string{}, load: map[int32]int{}, full: full}
	for _, b := range brokers {
		if p.rack[b.ID] = b.Rack; !slices.Contains(slices.Concat(goal.Evacuate, goal.Rescue, goal.Avoid), b.ID) {
			p.targets = append(p.targets, b.ID)
		}
	}
	for _, part := range partitions {
		for _, id := range part.replicas {
			p.load[id]++
		}
	}
	refused = map[string]string{}
	for _, part := range partitions {
		if len(goal.Rescue) > 0 && !goal.rescues(part) {
			continue
		}
		factor := cmp.Or(goal.Factors[part.Topic], len(part.replicas))
		leaves := func(id int32) bool { return slices.Contains(goal.Evacuate, id) || goal.rescues(part) }
		if factor == len(part.replicas) && !slices.ContainsFunc(part.replicas, leaves) {
			continue
		}
		to, ok := p.replicas(part, factor, leaves)
		if !ok {
			refused[part.Topic] = fmt.Sprintf("%s needs %d brokers, and %d can take replicas", part, factor, len(p.targets))
			continue
		}
		for _, id := range part.replicas {
			p.load[id]--
		}
		for _, id := range to {
			p.load[id]++
		}
		moves = append(moves, move{part, to})
	}
	return moves, refused
}

func (p placer) replicas(part partition, factor int, leaves func(int32) bool) ([]int32, bool) {
	to := slices.DeleteFunc(slices.Clone(part.replicas), leaves)
	neighbours := func(id int32) (n int) {
		for _, other := range to {
			if other != id && p.rack[other] == p.rack[id] {
				n++
			}
		}
		return n
	}
	for len(to) < factor {
		free := slices.DeleteFunc(slices.Clone(p.targets), func(id int32) bool { return slices.Contains(to, id) })
		if len(free) == 0 {
			return nil, false
		}
		best := slices.MinFunc(free, func(a, b int32) int {
			return cmp.Or(neighbours(a)-neighbours(b), count(p.full[a])-count(p.full[b]), p.load[a]-p.load[b])
		})
		// A newcomer takes over the place of a preferred leader that leaves, which keeps leaders spread as they were.
		if leaves(part.replicas[0]) && !slices.ContainsFunc(to, func(id int32) bool { return !slices.Contains(part.replicas, id) }) {
			to = slices.Insert(to, 0, best)
		} else {
			to = append(to, best)
		}
	}
	for len(to) > factor {
		// Never an in-sync replica while one that is behind stays, and the preferred leader last of all.
		worth := func(id int32) int {
			switch {
			case !slices.Contains(part.isr, id):
				return 0
			case id != to[0]:
				return 1
			}
			return 2
		}
		worst := slices.MinFunc(to, func(a, b int32) int {
			return cmp.Or(worth(a)-worth(b), neighbours(b)-neighbours(a), p.load[b]-p.load[a])
		})
		to = slices.DeleteFunc(to, func(id int32) bool { return id == worst })
	}
	return to, true
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}
