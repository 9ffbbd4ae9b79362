package plan

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/policy"
)

// Snapshot is one look at a cluster.
type Snapshot struct {
	Now    time.Time
	Policy policy.Policy
	// WindowClosed says why no maintenance window is open, and is empty if one is.
	WindowClosed string
	// Established says that the cluster has been seen working at some time.
	Established bool
	// Pods has one entry for each pod that exists or should.
	Pods  []Pod
	Kafka kafka.View
	// Others are the ledgers of the other clusters, from which all derive one order for draining nodes.
	Others []*roll.Ledger
}

// Pod is what Kubernetes says about one pod.
type Pod struct {
	Name string
	// UID is empty if the pod is missing.
	UID             types.UID
	ResourceVersion string
	ID              int32
	Pool            string
	Rack            string

	Broker, Controller bool
	// ZooKeeper says that the controller is a member of an ensemble, and its ID one from ZooKeeperID.
	ZooKeeper bool
	// Ephemeral says that some of its data lives only as long as the pod.
	Ephemeral bool
	Claims    []roll.Claim

	// Revision is the one that it has. Wanted is the one in its pod set, and is empty if that no longer lists it.
	Revision, Wanted string
	// Orphaned says that its pod set is missing, or is not the cluster's yet. Wanted is then empty because it is unknown.
	Orphaned bool

	Node Node
	// Since is when the pod was scheduled or, until then, created.
	Since time.Time
	// DeleteBy is the end of its grace period, and is zero unless it is terminating.
	DeleteBy time.Time
	// Unschedulable is the scheduler's message, and Failing the kubelet's about a container that cannot run.
	Unschedulable, Failing string
	// Running says that Kafka's container runs now, and HasRun that it has at some time.
	Running, HasRun bool
	// Ready includes readiness gates. Listening is Kafka's own probe, and HasListened says that it has ever passed.
	Ready, Listening, HasListened bool
}

// ZooKeeperID is added to a ZooKeeper pod's ordinal to give it an ID that no broker has.
const ZooKeeperID = 1 << 30

// Node is the Kubernetes node of a pod. Its name is empty until the pod is scheduled.
type Node struct {
	Name string
	// Draining says that it is cordoned or has a drainer's taint.
	Draining bool
	// Down says that it is not Ready, or is gone.
	Down bool
	// Shared says that it also holds pods of another cluster.
	Shared bool
}

// Unlisted reports whether its pod set is there, and no longer lists it.
func (p *Pod) Unlisted() bool { return p.Wanted == "" && !p.Orphaned }

func (p *Pod) exists() bool      { return p.UID != "" }
func (p *Pod) terminating() bool { return !p.DeleteBy.IsZero() }
func (p *Pod) outdated() bool    { return p.Wanted != "" && p.Wanted != p.Revision }
func (p *Pod) upToDate() bool    { return !p.Orphaned && !p.outdated() }
func (p *Pod) brokerOnly() bool  { return p.Broker && !p.Controller }
