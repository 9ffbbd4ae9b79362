package plan

import (
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/policy"
)

// Snapshot is one look at a target.
type Snapshot struct {
	// Now is when the look began, and Took how long its answers were waited for.
	Now    time.Time
	Took   time.Duration
	Policy policy.Policy
	// WindowClosed says why no maintenance window is open, and is empty if one is.
	WindowClosed string
	// Established says that the cluster has been seen working at some time.
	Established bool
	// EvictionWait, if set, is the longest that an eviction waits for the gate, or for the pod before it to be back.
	EvictionWait time.Duration
	// Pods has one entry for each pod that exists or should.
	Pods []Pod
	Look Look
	// Others are the ledgers of the other clusters, from which all derive one order for draining nodes.
	Others []*roll.Ledger
}

// Pod is what Kubernetes says about one pod.
type Pod struct {
	Name string
	// UID is empty if the pod is missing.
	UID             types.UID
	ResourceVersion string
	// ID is unique in the target, and orders its pods.
	ID   int32
	Pool string
	Rack string

	Roles Roles
	// Ephemeral says that some of its data lives only as long as the pod.
	Ephemeral bool
	PVCs      []roll.Claim
	// Doomed names the PVCs that someone has deleted, and that last only as long as the pod.
	Doomed []string
	// Tied says that one of its volumes can be mounted only on its Kubernetes node. It may be unknown unless that is draining.
	Tied bool
	// Stranded says that its Kubernetes node is being replaced, and takes one of its volumes along.
	Stranded bool

	// Revision is the one that it has. Wanted is the one in its pod set, and is empty if that no longer lists it.
	Revision, Wanted string
	// Orphaned says that its pod set is missing, or is not the cluster's yet. Wanted is then empty because it is unknown.
	Orphaned bool

	// Stopped says that its pod set will not create it again, as its whole cluster is to stop.
	Stopped bool

	KubeNode KubeNode
	// Since is when the pod was scheduled or, until then, created.
	Since time.Time
	// Patience is how much longer than others it may take to be back.
	Patience time.Duration
	// Grace is how long it gets to stop.
	Grace time.Duration
	// DeleteBy is the end of its grace period, and is zero unless it is terminating.
	DeleteBy time.Time
	// Unschedulable is the scheduler's message, and Failing the kubelet's about a container that cannot run.
	Unschedulable, Failing string
	// Running says that the main container runs now, and HasRun that it has at some time.
	Running, HasRun bool
	// Ready includes readiness gates. Listening is that container's own probe, and HasListened says that it has ever passed.
	Ready, Listening, HasListened bool
}

// DefaultGrace is that of a pod whose template sets none. Any other is the user's choice, and is kept.
const DefaultGrace = 30 * time.Second

// Roles is a set of bits, which a gate defines.
type Roles uint8

// KubeNode is the Kubernetes node of a pod. Its name is empty until the pod is scheduled.
type KubeNode struct {
	Name string
	// Draining says that it is cordoned or has a drainer's taint.
	Draining bool
	// Down says that it is not Ready, or is gone.
	Down bool
	// Shared says that it also holds pods of another cluster.
	Shared bool
}

// unlisted reports whether its pod set is there, and no longer lists it.
func (p *Pod) unlisted() bool { return p.Wanted == "" && !p.Orphaned }

// Is reports whether the pod has any of the roles.
func (p *Pod) Is(roles Roles) bool { return p.Roles&roles != 0 }

// Outdated reports whether its pod set wants it on another revision.
func (p *Pod) Outdated() bool { return p.Wanted != "" && p.Wanted != p.Revision }

func (p *Pod) exists() bool      { return p.UID != "" }
func (p *Pod) terminating() bool { return !p.DeleteBy.IsZero() }
func (p *Pod) upToDate() bool    { return !p.Orphaned && !p.Outdated() }
