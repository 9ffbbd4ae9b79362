package reassign

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

// The windows of a job that sets none, and the most moves that one has under way in all.
const (
	defaultPerBroker, defaultWithinBroker, defaultLeaders = 50, 2, 1000
	mostInFlight                                          = 1000
)

// step is all that is to be done now.
type step struct {
	Progress
	// lists are the topics' throttle settings that change, and unthrottles says that the last mark goes with them.
	lists       map[string]admin.Changes
	unthrottles bool
	orders      map[int32]*order
	// alter has the moves that start, and those that are cancelled.
	alter []move
	elect []admin.Partition
}

// decider makes one step.
type decider struct {
	step
	goal   Goal
	seen   *snapshot
	memory *memory
	now    time.Time
	room   room
	// own are the job's moves that go on, and starting those that begin.
	own, starting []move
}

func decide(goal Goal, seen *snapshot, wanted proposal, memory *memory, now time.Time) *step {
	d := &decider{goal: goal, seen: seen, memory: memory, now: now, room: roomOf(seen, goal.Empty)}
	d.Left, d.Refused, d.Skipped, d.orders = map[string]int{}, wanted.refused, wanted.skipped, map[int32]*order{}
	hold := d.review(wanted)
	if len(wanted.refused) > 0 && goal.Job == Evacuation {
		hold = "nothing moves while a topic is refused"
	}
	if hold == "" {
		d.start(wanted.moves)
		d.elect = wanted.elect[:min(len(wanted.elect), cmp.Or(goal.Window.Leaders, defaultLeaders))]
	}
	shifting := d.shift(hold != "")
	if len(d.Left) > 0 {
		d.Waiting = cmp.Or(memory.stalled(goal.Job, d.own, seen, now), hold, d.Waiting)
	}
	memory.note(goal.Job, len(d.own)+len(d.starting) > 0 || shifting, now)
	d.throttle(hold == "")
	d.Done = len(d.Left)+len(d.Refused)+len(d.alter)+len(d.orders) == 0 && !seen.throttles.has(goal.Job)
	return &d.step
}

// review counts what is left, cancels what is no longer wanted, and says why no move may start.
func (d *decider) review(wanted proposal) (hold string) {
	for _, m := range wanted.moves {
		d.Left[m.Topic]++
	}
	for _, key := range wanted.elect {
		d.Left[key.Topic]++
	}
	for _, m := range wanted.queued {
		d.BytesLeft += m.Copied()
	}
	for _, key := range d.seen.settling {
		if _, queued := wanted.queued[key]; queued || d.goal.Factors[key.Topic] > 0 || len(d.goal.Evacuate)+len(d.goal.Rescue) > 0 {
			d.Left[key.Topic]++
		}
	}
	for _, m := range d.seen.moving {
		wants, concerns := d.goal.judge(m, wanted)
		if concerns {
			d.Left[m.Topic]++
		}
		switch owner := d.seen.throttles.marks[m.Partition]; {
		case owner == 0:
			hold = fmt.Sprintf("another tool is reassigning %s", m.Partition)
		case owner == d.goal.Job && wants:
			d.own = append(d.own, m)
		// A rebalance would hold up a broker that has to leave, and takes the move up again afterwards if it can.
		case owner == d.goal.Job, owner == Rebalance && d.goal.Job == Evacuation && concerns:
			d.alter = append(d.alter, move{partition: m.partition})
		}
	}
	if ahead := d.memory.ahead(d.goal.Job, d.now); ahead != 0 {
		hold = cmp.Or(hold, fmt.Sprintf("%s goes first", ahead))
	}
	if len(d.seen.throttles.batched) > 0 {
		hold = cmp.Or(hold, "the last batch has to end")
	}
	return cmp.Or(d.goal.Hold, hold)
}

// start fills the window. A move that cannot start holds up no other.
func (d *decider) start(moves []move) {
	busy, leaders := map[int32]int{}, 0
	ends := func(m move) []int32 { return append(m.added(), m.leader) }
	for _, m := range d.own {
		if len(d.goal.Rescue) > 0 && !d.goal.rescues(m.partition) {
			continue // A drain does not wait for a place in the window.
		}
		for _, id := range ends(m) {
			busy[id]++
		}
	}
	for _, m := range moves[:min(len(moves), considered)] {
		why, copies := d.obstacle(m), len(m.added()) > 0
		switch {
		case why != "":
			d.Waiting = cmp.Or(d.Waiting, why)
			continue
		case !copies && len(m.to) == len(m.replicas):
			if leaders++; leaders <= cmp.Or(d.goal.Window.Leaders, defaultLeaders) {
				d.alter = append(d.alter, m) // Only the order changes, which takes no time.
			}
			continue
		case len(d.own)+len(d.starting) >= mostInFlight,
			slices.ContainsFunc(ends(m), func(id int32) bool { return busy[id] >= cmp.Or(d.goal.Window.PerBroker, defaultPerBroker) }):
			continue
		}
		disks, lacking := d.room.take(m)
		if lacking >= 0 {
			d.memory.noteFull(lacking, d.now)
			d.Waiting = cmp.Or(d.Waiting, fmt.Sprintf("broker %d has no room for %s, and would be over %d%% full", lacking, m.Partition, fullPercent))
			continue
		}
		for id, disk := range disks {
			if len(d.seen.nodes[id].disks) > 1 {
				d.order(id).put(m.Partition, disk)
			}
		}
		for _, id := range ends(m) {
			busy[id]++
		}
		d.starting, d.alter = append(d.starting, m), append(d.alter, m)
	}
}

func (d *decider) obstacle(m move) string {
	switch {
	case !slices.ContainsFunc(m.isr, d.seen.alive):
		return fmt.Sprintf("%s has no live replica to copy from", m.Partition)
	case d.seen.throttles.all[m.Topic]:
		return fmt.Sprintf("another tool throttles every replica of %s: remove its %s and %s", m.Topic, leaderReplicas, followerReplicas)
	// The move was planned for a healthy partition, and could now drop a replica that is in sync for one that is not.
	case d.goal.Job == Rebalance && (len(without(m.replicas, m.isr)) > 0 || !d.seen.allAlive(m.replicas, m.to)):
		return fmt.Sprintf("%s waits until the brokers %v are up, and its replicas in sync", m.Partition, append(m.added(), m.replicas...))
	}
	return ""
}

// throttle brings the lists and the rates in line with the moves. Only a job that may start moves sets its rate.
func (d *decider) throttle(leads bool) {
	var marked bool
	d.lists, marked = d.seen.throttles.changes(d.seen.moving, d.starting, d.goal.Job)
	d.unthrottles = !marked
	for id, n := range d.seen.nodes {
		for _, key := range []string{leaderRate, followerRate} {
			switch have, want := n.rates[key], sign(d.goal.BytesPerSecond, d.goal.Job); {
			case have != "" && signedBy(have) == 0 && len(d.seen.throttles.batched) == 0: // Another tool's.
			case !marked && have != "":
				d.order(id).rates[key] = nil
			case leads && len(d.own)+len(d.starting) > 0 && have != want:
				d.order(id).rates[key] = &want
			}
		}
	}
}

func (d *decider) order(broker int32) *order {
	if d.orders[broker] == nil {
		d.orders[broker] = &order{rates: admin.Changes{}, dirs: map[string][]admin.Partition{}}
	}
	return d.orders[broker]
}
