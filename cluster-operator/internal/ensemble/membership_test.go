package ensemble

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
)

// The roller's part is played here: it gives a listed member its vote, and takes an unlisted one's before its pod. The
// user changes their mind, ZooKeeper is at times silent, and a leaving pod may be lost while it still votes.
func TestAnEnsembleChangesOneMemberAtATime(t *testing.T) {
	for seed := range uint64(500) {
		rng := rand.New(rand.NewPCG(seed, 0))
		m := membership{Size: 3, Wanted: 3, Voters: layout.UpTo(3)}
		for step := 0; step < 60 || !m.settled(); step++ {
			unruly := step < 60
			switch last := m.Size - 1; {
			case step > 400:
				t.Fatalf("seed %d: it never settles: %+v", seed, m)
			case unruly && rng.IntN(8) == 0:
				m.Wanted = 1 + rng.Int32N(7)
			case rng.IntN(2) == 0:
				seen := m
				if unruly && rng.IntN(4) == 0 {
					seen.Voters = nil
				}
				size := seen.nextSize()
				m.Size, m.Leaving = size, m.Leaving && size == m.Size || size < m.Size
			case m.Leaving && (unruly && rng.IntN(4) == 0 || !slices.Contains(m.Voters, m.Size)):
				m.Leaving = false
			case m.Leaving:
				m.Voters = layout.UpTo(m.Size)
			case !slices.Contains(m.Voters, last) && last < m.Wanted:
				m.Voters = append(slices.Clone(m.Voters), last)
			}
			if gap := int(m.Size) - len(m.Voters); gap < -1 || gap > 1 || m.Size < 1 || !slices.Equal(m.Voters, layout.UpTo(int32(len(m.Voters)))) {
				t.Fatalf("seed %d, step %d: %+v", seed, step, m)
			}
		}
	}
}
