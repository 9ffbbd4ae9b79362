package balance

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
)

// tried is how many partitions are tried for one pair of brokers, which bounds the work where a goal cannot be reached.
const tried = 128

// pass reports whether it has changed anything. Racks and topics must choose particular partitions, so they go first, and
// their moves count towards the bytes. Replicas are made up last, with the smallest.
func (l *layout) pass() bool {
	changed := l.spreadRacks()
	changed = l.wants(Topics) && l.spreadTopics() || changed
	for _, goal := range []Goal{Bytes, WriteRate, Replicas} {
		changed = (goal == Bytes || l.wants(goal)) && l.even(goal) || changed
	}
	return changed || l.wants(Leaders) && l.spreadLeaders()
}

// lightest is the broker with the least load that is acceptable, or -1.
func (l *layout) lightest(acceptable func(to int32) bool) int32 {
	best, least := int32(-1), 0.0
	for i := range l.brokers {
		load := &l.brokers[i].load
		score := float64(load[Bytes])/float64(l.bands[Bytes].mean+l.bands[Bytes].slack) + float64(load[Replicas])/float64(4*l.bands[Replicas].mean+1)
		if (best < 0 || score < least) && acceptable(int32(i)) {
			best, least = int32(i), score
		}
	}
	return best
}

// spreadRacks moves each replica that shares its rack while another rack has fewer.
func (l *layout) spreadRacks() (changed bool) {
	for i := 0; l.racks > 1 && i < len(l.parts); i++ {
		p := &l.parts[i]
		for place := len(p.at) - 1; place >= 0 && !p.Excluded; place-- {
			from := p.at[place]
			crowd := l.neighbours(p, from, from)
			if crowd == 0 {
				continue
			}
			if to := l.lightest(func(to int32) bool {
				return l.keepsRacks(p, from, to) && l.neighbours(p, to, from) < crowd && l.fits(p, to)
			}); to >= 0 {
				l.move(int32(i), from, to)
				changed = true
			}
		}
	}
	return changed
}

func (l *layout) spreadTopics() (changed bool) {
	for i := range l.brokers {
		from := int32(i)
		for _, index := range slices.Clone(l.brokers[i].byBytes) {
			if p := &l.parts[index]; l.onBroker[topicOn{p.topic, from}] > l.share(p.topic) {
				if to := l.lightest(func(to int32) bool { return l.helps(Topics, Topics, p, from, to) }); to >= 0 {
					l.move(index, from, to)
					changed = true
				}
			}
		}
	}
	return changed
}

// even gives each broker that is outside the band one move at a time, with the partner that is furthest the other way.
func (l *layout) even(goal Goal) (changed bool) {
	n := len(l.brokers)
	order, spent := make([]int32, n), make([]bool, n*n)
	for i := range order {
		order[i] = int32(i)
	}
	try := func(from, to int32) bool {
		pair := &spent[int(from)*n+int(to)]
		*pair = *pair || !l.shed(goal, from, to)
		return !*pair
	}
	for moved := true; moved; changed = changed || moved {
		moved = false
		slices.SortFunc(order, func(a, b int32) int {
			return cmp.Or(cmp.Compare(l.brokers[a].load[goal], l.brokers[b].load[goal]), int(a-b))
		})
		for _, own := range order {
			for i, outside := 0, l.outside(goal, own, 0); outside != 0 && i < n; i++ {
				if outside > 0 && try(own, order[i]) || outside < 0 && try(order[n-1-i], own) {
					moved = true
					break
				}
			}
		}
	}
	return changed
}

// shed moves the one replica between two brokers that comes closest to what they need, if any helps.
func (l *layout) shed(goal Goal, from, to int32) bool {
	source, slack := &l.brokers[from], l.bands[goal].slack
	gap, overfull := source.load[goal]-l.brokers[to].load[goal], goal == Bytes && source.load[Bytes] > source.capacity
	if from == to || !l.brokers[to].takes || gap <= slack && !overfull {
		return false
	}
	list, start := source.byBytes, 0
	if goal == WriteRate {
		list = source.byRate
	}
	if goal != Replicas {
		wanted := max(l.outside(goal, from, 0), -l.outside(goal, to, 0))
		if !overfull {
			wanted = min(wanted, gap/2)
		}
		start = sort.Search(len(list), func(i int) bool { return l.parts[list[i]].weight(goal) > wanted+slack/10 })
	}
	// A move that harms no other goal is better than one that only spares those before it.
	for _, spared := range []Goal{Leaders, goal} {
		for _, candidates := range []struct{ first, step int }{{start - 1, -1}, {start, 1}} {
			// The steps grow, since neighbours in size are often of one topic, and fail for one reason.
			for i, n := candidates.first, 0; i >= 0 && i < len(list) && n < tried; i, n = i+candidates.step*(1+n*n/256), n+1 {
				if l.helps(goal, spared, &l.parts[list[i]], from, to) {
					l.move(list[i], from, to)
					return true
				}
			}
		}
	}
	return false
}

// spreadLeaders only changes the order of replicas, which copies nothing.
func (l *layout) spreadLeaders() (changed bool) {
	for i := range l.parts {
		p := &l.parts[i]
		best, gain := 0, 0.0
		for place := 1; place < len(p.at) && !p.Excluded; place++ {
			if change := l.change(Leaders, p.at[0], p.at[place], 1); change < gain {
				best, gain = place, change
			}
		}
		if best > 0 {
			l.brokers[p.at[0]].load[Leaders]--
			l.brokers[p.at[best]].load[Leaders]++
			p.at[0], p.at[best], p.sentTo[0], p.sentTo[best] = p.at[best], p.at[0], p.sentTo[best], p.sentTo[0]
			changed = true
		}
	}
	return changed
}

// empty moves every replica off the brokers that take none, the largest first, and nothing else.
func (l *layout) empty() error {
	var leaving []int32
	for i := range l.parts {
		if slices.ContainsFunc(l.parts[i].at, func(at int32) bool { return !l.brokers[at].takes }) {
			leaving = append(leaving, int32(i))
		}
	}
	slices.SortFunc(leaving, l.byBytes)
	for _, index := range slices.Backward(leaving) {
		p := &l.parts[index]
		for _, from := range slices.Clone(p.at) {
			if l.brokers[from].takes {
				continue
			}
			// Replicas that are leaving too do not hold a rack.
			crowd := func(to int32) (n int) {
				for _, at := range p.at {
					if l.brokers[at].takes && l.brokers[at].rack == l.brokers[to].rack {
						n++
					}
				}
				return n
			}
			free, least := func(to int32) bool { return l.brokers[to].takes && !slices.Contains(p.at, to) }, len(p.at)
			for i := range l.brokers {
				if free(int32(i)) {
					least = min(least, crowd(int32(i)))
				}
			}
			if least == len(p.at) {
				return fmt.Errorf("%s-%d has %d replicas, and too few brokers would remain", p.Topic, p.Index, len(p.at))
			}
			to := l.lightest(func(to int32) bool { return free(to) && crowd(to) == least && l.fits(p, to) })
			if to < 0 {
				return fmt.Errorf("no broker in the right rack has room for %s-%d, and would stay below %d%% full", p.Topic, p.Index, FullPercent)
			}
			l.move(index, from, to)
		}
	}
	l.cramped = false
	return nil
}
