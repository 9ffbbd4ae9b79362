// Package names holds the object names, labels, annotations and ports on which Ballast's services must agree. Those
// under strimzi.io are Strimzi's, so that its users' tools keep working.
package names

import (
	"fmt"
	"strconv"
	"strings"
)

// Labels on the objects that the operator makes.
const (
	LabelCluster        = "strimzi.io/cluster"
	LabelKind           = "strimzi.io/kind"
	LabelPool           = "strimzi.io/pool-name"
	LabelBrokerRole     = "strimzi.io/broker-role"
	LabelControllerRole = "strimzi.io/controller-role"
	LabelManagedBy      = "app.kubernetes.io/managed-by"

	// ManagedBy is the value of LabelManagedBy by which every cache selects Ballast's objects.
	ManagedBy = "ballast"
)

// Annotations that users set on a Kafka.
const (
	AnnotationAvailability  = "ballast.io/availability"
	AnnotationAllowDataLoss = "ballast.io/allow-data-loss"
	AnnotationMaxParallel   = "ballast.io/max-parallel"
	AnnotationRolls         = "ballast.io/rolls"
	AnnotationTimeZone      = "ballast.io/time-zone"
	// AnnotationClientDNS is how many seconds the clients remember a broker's address.
	AnnotationClientDNS = "ballast.io/client-dns-seconds"
	// AnnotationLocalVolumes says that drained nodes do not return, and lets Ballast give their pods new volumes.
	AnnotationLocalVolumes = "ballast.io/local-volumes"
	// AnnotationQuorum asks for a dynamic quorum. The operator writes it on what it makes for a cluster that has one.
	AnnotationQuorum = "ballast.io/quorum"
	// AnnotationKRaft steers a migration from ZooKeeper.
	AnnotationKRaft = "strimzi.io/kraft"
	// AnnotationStopped stops the whole cluster. The operator passes it on to each pod set whose pods are to stay away.
	AnnotationStopped = "ballast.io/stopped"
	// AnnotationClusterID, on a restored Kafka, is the cluster that its volumes must hold. The operator writes it on what it makes.
	AnnotationClusterID           = "ballast.io/cluster-id"
	AnnotationPauseReconciliation = "strimzi.io/pause-reconciliation"
	// AnnotationTeams lists the other namespaces that may have topics and users in the cluster.
	AnnotationTeams = "ballast.io/teams"
)

// Annotations that users set on topics and users.
const (
	// AnnotationClusterNamespace is the namespace of the Kafka that a team's KafkaTopic or KafkaUser is for.
	AnnotationClusterNamespace = "ballast.io/cluster-namespace"
	// AnnotationUsername is a KafkaUser's name in Kafka, in place of the resource's.
	AnnotationUsername = "ballast.io/username"
	// AnnotationClientListener has a KafkaUser's Secret say how to connect to this listener.
	AnnotationClientListener = "ballast.io/client-listener"
)

// Annotations that the operator writes on pods.
const (
	// AnnotationRevision is the revision that a pod was created with or, in a pod set, the one that it should have.
	AnnotationRevision = "ballast.io/revision"
	// AnnotationRack is the rack of a scheduled pod.
	AnnotationRack = "ballast.io/rack"
)

// AnnotationWipe, on a pod, has it return on empty volumes.
const AnnotationWipe = "strimzi.io/delete-pod-and-pvc"

// AnnotationRollsBeforePause keeps, on a Kafka, the value of AnnotationRolls that the plugin's resume puts back.
const AnnotationRollsBeforePause = "ballast.io/rolls-before-pause"

// AnnotationUnused is on a PVC while it is kept for a node or a volume that has been removed.
const AnnotationUnused = "ballast.io/unused"

// Ports of the listeners that only nodes and Ballast use.
const (
	ControlPlanePort = 9090
	ReplicationPort  = 9091
)

// KafkaContainer is the container that runs Kafka.
const KafkaContainer = "kafka"

// Keys of the OperatorCerts Secret, all PEM.
const (
	OperatorCertKey  = "cluster-operator.crt"
	OperatorKeyKey   = "cluster-operator.key"
	OperatorTrustKey = "ca.crt"
)

// OperatorCerts is the Secret with which Ballast's services connect to a cluster.
func OperatorCerts(cluster string) string { return cluster + "-cluster-operator-certs" }

// BrokersService is the headless Service that gives each of a cluster's pods its DNS name.
func BrokersService(cluster string) string { return cluster + "-kafka-brokers" }

// PodHost is a Kafka pod's DNS name. It ends in .svc, so it holds under any cluster domain.
func PodHost(namespace, cluster, pod string) string {
	return pod + "." + BrokersService(cluster) + "." + namespace + ".svc"
}

// NodeID is the Kafka node id, the last segment of a pod's name.
func NodeID(pod string) (int32, error) {
	id, err := strconv.ParseInt(pod[strings.LastIndexByte(pod, '-')+1:], 10, 32)
	if err != nil {
		return 0, fmt.Errorf("pod name %q does not end in a node id", pod)
	}
	return int32(id), nil
}

// IsDataVolume reports whether a pod's volume of this name holds Kafka's logs: "data", or "data-ID" for JBOD.
func IsDataVolume(name string) bool {
	id, jbod := strings.CutPrefix(name, "data-")
	if !jbod {
		return name == "data"
	}
	_, err := strconv.ParseUint(id, 10, 31)
	return err == nil
}

// AnnotationBrokersUse is on the pod sets while a migration adds or removes a quorum, and tells the roller which one the
// brokers depend on.
const AnnotationBrokersUse = "ballast.io/brokers-use"

// Its values. With UseNeither the controllers have been given up, and no broker has taken their place yet.
const UseZooKeeper, UseControllers, UseNeither = "zookeeper", "controllers", "neither"
