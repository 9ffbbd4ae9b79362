package names

// ZooKeeper is the value of LabelComponent on an ensemble's objects, the name of its container, and the last part of its
// pod set's name.
const ZooKeeper = "zookeeper"

// LabelComponent tells Kafka's objects from ZooKeeper's.
const LabelComponent = "strimzi.io/component-type"

// ZooKeeper's ports, all mutual TLS.
const (
	ZooKeeperClientPort   = 2181
	ZooKeeperQuorumPort   = 2888
	ZooKeeperElectionPort = 3888
)

// ZooKeeperNodesService is the headless Service that gives each member of an ensemble its DNS name.
func ZooKeeperNodesService(cluster string) string { return cluster + "-zookeeper-nodes" }

// ZooKeeperHost is the DNS name of a member's pod.
func ZooKeeperHost(namespace, cluster, pod string) string {
	return pod + "." + ZooKeeperNodesService(cluster) + "." + namespace + ".svc"
}
