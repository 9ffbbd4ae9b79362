package balance

import "slices"

// band is where a broker's load is left alone.
type band struct{ mean, slack int64 }

// tolerances are how far from the mean that reaches: a percentage, and at least an amount that is not worth a move.
var tolerances = map[Goal]struct{ percent, least int64 }{
	Bytes: {5, 1 << 20}, Replicas: {10, 1}, WriteRate: {20, 256 << 10}, Leaders: {10, 1},
}

func (l *layout) setBands() {
	for goal, tolerance := range tolerances {
		var sum int64
		for i := range l.brokers {
			sum += l.brokers[i].load[goal]
		}
		// The mean is rounded down, so a band is made a little narrower than its percentage.
		mean := sum / int64(max(len(l.brokers), 1))
		l.bands[goal] = band{mean, max(mean*tolerance.percent/100-mean/1000, tolerance.least)}
	}
}

func (l *layout) wants(goal Goal) bool { return slices.Contains(l.goals, goal) }

// limits are a broker's own. One with small disks is held to less than the others, also where Bytes is no goal.
func (l *layout) limits(goal Goal, broker int32) (low, high int64) {
	low, high = l.bands[goal].mean-l.bands[goal].slack, l.bands[goal].mean+l.bands[goal].slack
	if goal != Bytes {
		return low, high
	}
	capacity := l.brokers[broker].capacity
	if !l.wants(Bytes) {
		return 0, capacity
	}
	return min(low, capacity-capacity/10), min(high, capacity)
}

// outside is how far a load is above a broker's limits or, as a negative number, below them.
func (l *layout) outside(goal Goal, broker int32, more int64) int64 {
	low, high := l.limits(goal, broker)
	load := l.brokers[broker].load[goal] + more
	return load - min(max(load, low), high)
}

// change is negative if moving this much improves a goal. It is in squares, so that brokers which cannot reach the band
// still even out among themselves.
func (l *layout) change(goal Goal, from, to int32, amount int64) float64 {
	growth := func(broker int32, more int64) float64 {
		before, after := l.outside(goal, broker, 0), l.outside(goal, broker, more)
		return float64(after-before) * float64(after+before)
	}
	return growth(from, -amount) + growth(to, amount)
}

// share is the most replicas of a topic that a broker should have.
func (l *layout) share(topic int32) int32 {
	return int32((l.topicSizes[topic]*11+len(l.brokers)*10-1)/(len(l.brokers)*10)) + 1
}

// topicChange is change for the goal Topics.
func (l *layout) topicChange(topic, from, to int32) float64 {
	share := l.share(topic)
	excess := func(count int32) float64 { return float64(max(count-share, 0)) * float64(max(count-share, 0)) }
	source, target := l.onBroker[topicOn{topic, from}], l.onBroker[topicOn{topic, to}]
	return excess(source-1) - excess(source) + excess(target+1) - excess(target)
}

func (p *part) weight(goal Goal) int64 {
	switch goal {
	case Bytes:
		return p.Bytes
	case WriteRate:
		return p.Rate
	}
	return 1
}

func (l *layout) effect(goal Goal, p *part, from, to int32) float64 {
	if goal == Topics {
		return l.topicChange(p.topic, from, to)
	}
	return l.change(goal, from, to, p.weight(goal))
}

// helps reports whether a move improves a goal and is allowed, and harms none of the goals before another.
func (l *layout) helps(goal, spared Goal, p *part, from, to int32) bool {
	if !l.keepsRacks(p, from, to) || l.effect(goal, p, from, to) >= 0 {
		return false
	}
	for other := Bytes; other < spared; other++ {
		if other != goal && (other == Bytes || l.wants(other)) && l.effect(other, p, from, to) > 0 {
			return false
		}
	}
	return l.fits(p, to)
}
