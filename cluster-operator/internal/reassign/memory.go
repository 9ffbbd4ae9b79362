package reassign

import (
	"fmt"
	"slices"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
)

const (
	// turnLasts is how long a job counts as busy after a step in which it was.
	turnLasts = 10 * time.Second
	// fullLasts is how long a broker that had no room is passed over.
	fullLasts = time.Minute
	// patience is how long a copy may go without coming closer.
	patience = 2 * time.Minute
)

// memory is what a mover knows beyond Kafka. Losing it costs a little time, and nothing else.
type memory struct {
	busy [Rebalance + 1]time.Time
	full map[int32]time.Time
	// closest has, by job, the least that each move has yet had to copy.
	closest [Rebalance + 1]map[admin.Partition]approach
}

type approach struct {
	behind int64
	at     time.Time
}

func (m *memory) note(job Job, busy bool, now time.Time) {
	if m.busy[job] = now; !busy {
		m.busy[job] = time.Time{}
	}
}

// ahead is a more important job that is busy, or 0.
func (m *memory) ahead(job Job, now time.Time) Job {
	return Job(max(slices.IndexFunc(m.busy[:job], func(at time.Time) bool { return now.Sub(at) < turnLasts }), 0))
}

func (m *memory) noteFull(broker int32, now time.Time) {
	if m.full == nil {
		m.full = map[int32]time.Time{}
	}
	m.full[broker] = now
}

func (m *memory) fullBrokers(now time.Time) map[int32]bool {
	full := map[int32]bool{}
	for id, at := range m.full {
		full[id] = now.Sub(at) < fullLasts
	}
	return full
}

// stalled names a move that has come no closer for a while, or is "".
func (m *memory) stalled(job Job, moves []move, seen *snapshot, now time.Time) (why string) {
	closest := map[admin.Partition]approach{}
	for _, mv := range moves {
		var behind int64
		for _, id := range mv.added() {
			_, copied := seen.nodes[id].holding(mv.Partition)
			behind += seen.size(mv.partition) - copied
		}
		best, known := m.closest[job][mv.Partition]
		if !known || behind < best.behind {
			best = approach{behind, now}
		}
		if closest[mv.Partition] = best; why == "" && now.Sub(best.at) >= patience {
			why = fmt.Sprintf("%s is not catching up on the brokers %v: see that they are up, and that the throttle is above the rate at which it is written", mv.Partition, mv.added())
		}
	}
	m.closest[job] = closest
	return why
}
