package layout

// Phase says where a cluster keeps its metadata, with Strimzi's names. Ask its methods, and never compare it: in the
// middle of a migration a cluster has both a ZooKeeper and controllers.
type Phase string

// The phases.
const (
	PhaseKRaft     Phase = "KRaft"
	PhaseZooKeeper Phase = "ZooKeeper"
)

// HasEnsemble reports whether the cluster runs a ZooKeeper, which its brokers use.
func (p Phase) HasEnsemble() bool { return p == PhaseZooKeeper }

// HasControllers reports whether the cluster has a KRaft quorum.
func (p Phase) HasControllers() bool { return p == PhaseKRaft }
