package ensemble

import (
	"slices"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
)

// membership is how far an ensemble has come.
type membership struct {
	// Size is the number of members in the pod set, and Wanted the number in the spec.
	Size, Wanted int32
	// Voters are ZooKeeper's own, in order. They are nil if it cannot say.
	Voters []int32
	// Leaving says that a pod still exists that the pod set no longer lists.
	Leaving bool
}

// settled reports whether the spec, the pod set and ZooKeeper agree.
func (m membership) settled() bool { return m.Size == m.Wanted && m.whole() }

func (m membership) whole() bool { return !m.Leaving && slices.Equal(m.Voters, layout.UpTo(m.Size)) }

// nextSize changes the pod set by one member at a time. Two new members with empty disks could outvote the old ones.
func (m membership) nextSize() int32 {
	switch {
	case len(m.Voters) == 0:
		return m.Size
	case m.Leaving && m.Wanted > m.Size && slices.Contains(m.Voters, m.Size):
		return m.Size + 1 // It is wanted again, and still has its vote.
	case m.Leaving:
		return m.Size
	case slices.Max(m.Voters) >= m.Size:
		// Its pod was lost before it had given up its vote. It returns, to leave in the proper way.
		return slices.Max(m.Voters) + 1
	case m.Wanted < m.Size:
		return m.Size - 1
	case m.Wanted > m.Size && m.whole():
		return m.Size + 1
	}
	return m.Size
}
