package replace

import (
	"cmp"
	"slices"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// Rescue is what a drain asks of the mover.
type Rescue struct {
	// From are the brokers that should hold no partition alone.
	From []int32
	// Avoid are those that must not be given one, as the roller may stop them at any moment.
	Avoid []int32
}

// RescueFor takes one Kubernetes node at a time, so that partitions are not sent in a circle. Brokers are the pods that
// have that role. Once the moves have begun they go on, whatever else the drain is told to wait for meanwhile.
func RescueFor(ledger *roll.Ledger, brokers []string, begun bool) (r Rescue) {
	var evicted []roll.Restart
	for _, restart := range ledger.Restarts {
		if restart.DrainSince != nil && slices.Contains(brokers, restart.Pod) {
			evicted = append(evicted, restart)
		}
	}
	held := func(restart roll.Restart) bool { return restart.Reason == roll.ReasonDataLoss }
	waiting := slices.DeleteFunc(slices.Clone(evicted), func(restart roll.Restart) bool { return !held(restart) })
	if len(waiting) == 0 && begun {
		waiting = slices.DeleteFunc(slices.Clone(evicted), func(restart roll.Restart) bool { return !restart.State.Waiting() })
	}
	if len(waiting) == 0 {
		return r
	}
	first := slices.MinFunc(waiting, func(a, b roll.Restart) int {
		return cmp.Or(a.DrainSince.Compare(b.DrainSince.Time), cmp.Compare(a.Node, b.Node))
	})
	var alsoHeld []int32
	for _, restart := range evicted {
		switch id, _ := names.NodeID(restart.Pod); {
		case restart.Node == first.Node && restart.State.Waiting():
			r.From = append(r.From, id)
		case held(restart):
			alsoHeld = append(alsoHeld, id)
		default:
			r.Avoid = append(r.Avoid, id)
		}
	}
	// Where every node is being drained, one that has to wait anyway takes the partitions.
	if len(r.From)+len(r.Avoid)+len(alsoHeld) < len(brokers) {
		r.Avoid = append(r.Avoid, alsoHeld...)
	}
	slices.Sort(r.From)
	slices.Sort(r.Avoid)
	return r
}
