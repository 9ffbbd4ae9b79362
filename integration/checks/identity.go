package checks

import (
	"maps"
	"slices"
)

// QuorumKind is where a cluster keeps its metadata.
type QuorumKind string

// The kinds of quorum. The voters of a static one are in each node's settings, and those of a dynamic one in its log.
const (
	StaticQuorum    QuorumKind = "static"
	DynamicQuorum   QuorumKind = "dynamic"
	ZooKeeperQuorum QuorumKind = "ZooKeeper"
)

// Identity is what makes a cluster the one that it is, as Kafka, the pods, the volumes and the Secrets show it.
type Identity struct {
	ClusterID string
	Quorum    QuorumKind
	// NodeIDs are in rising order, by pool.
	NodeIDs map[string][]int32
	// Volumes are by the pod and its name for the volume, as in my-cluster-broker-0/data.
	Volumes map[string]Volume
	// CAs are digests of the CAs' keys and certificates, by the name of the Secret.
	CAs map[string]string
}

// Volume is the storage behind one of a pod's volumes.
type Volume struct {
	PVC, PersistentVolume string
	// Format is what Kafka wrote to meta.properties. Formatting the volume again changes its directory.id.
	Format string
}

// SameCluster is G10. It compares a cluster before its objects were deleted or restored with the one that came back.
func SameCluster(before, after Identity) error {
	b := breaches{guarantee: ErrOtherCluster}
	if before.ClusterID == "" || before.Quorum == "" || len(before.NodeIDs) == 0 || len(before.Volumes) == 0 || len(before.CAs) == 0 {
		b.add("too little was seen beforehand to show that it did: %+v", before)
	}
	if before.ClusterID != after.ClusterID {
		b.add("the cluster id was %q, and is %q", before.ClusterID, after.ClusterID)
	}
	if before.Quorum != after.Quorum {
		b.add("the quorum was %s, and is %s", before.Quorum, after.Quorum)
	}
	for _, pool := range keysOfBoth(before.NodeIDs, after.NodeIDs) {
		if was, is := before.NodeIDs[pool], after.NodeIDs[pool]; !slices.Equal(was, is) {
			b.add("the pool %s had the nodes %v, and has %v", pool, was, is)
		}
	}
	for _, volume := range keysOfBoth(before.Volumes, after.Volumes) {
		if was, is := before.Volumes[volume], after.Volumes[volume]; was != is {
			b.add("the volume %s was %+v, and is %+v", volume, was, is)
		}
	}
	for _, secret := range keysOfBoth(before.CAs, after.CAs) {
		if before.CAs[secret] != after.CAs[secret] {
			b.add("the CA in the Secret %s is another", secret)
		}
	}
	return b.err()
}

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}
