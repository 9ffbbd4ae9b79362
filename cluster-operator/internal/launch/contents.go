package launch

// Contents is what `ballast-start inspect` finds on one volume. The zero value is an empty one. It is kept on the PVC,
// so a field may be added but never changed.
type Contents struct {
	// ClusterID is empty for a member of ZooKeeper.
	ClusterID string `json:"cluster,omitempty"`
	// NodeID is the number at the end of its pod's name, so for a member of ZooKeeper one less than its myid.
	NodeID *int32 `json:"node,omitempty"`
	// ZooKeeper says that the node was a member of ZooKeeper, or a broker that used one.
	ZooKeeper bool `json:"zookeeper,omitempty"`
	// Quorum is empty unless the volume has a KRaft log that tells.
	Quorum string `json:"quorum,omitempty"`
}

// The kinds of a KRaft quorum.
const (
	QuorumStatic  = "static"
	QuorumDynamic = "dynamic"
)

// MaxInspected is how many volumes' contents fit in the 4 KiB of a termination message.
const MaxInspected = 32

// InspectedDir is where the volumes to inspect are mounted, each in a directory named by its number from 0.
const InspectedDir = "/volumes"
