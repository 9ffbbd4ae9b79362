package roll

// Action is what happens to a pod.
type Action string

// The actions, from the mildest.
const (
	ActionJoin    Action = "Join"
	ActionRestart Action = "Restart"
	// ActionReplaceVolumes is a wipe of only some of the pod's volumes.
	ActionReplaceVolumes Action = "ReplaceVolumes"
	ActionWipe           Action = "Wipe"
	// ActionStop is part of stopping a whole cluster: the pod stays away.
	ActionStop   Action = "Stop"
	ActionRemove Action = "Remove"
)

// Wipes reports whether the action deletes PVCs.
func (a Action) Wipes() bool { return a == ActionWipe || a == ActionReplaceVolumes }

// Cause is why a restart is wanted.
type Cause string

// The causes; the API's Cause describes each.
const (
	CauseAPI          Cause = "API"
	CauseSpec         Cause = "Spec"
	CauseCertificates Cause = "Certificates"
	CauseEviction     Cause = "Eviction"
	CauseManual       Cause = "Manual"
	CauseStorage      Cause = "Storage"
	CauseScale        Cause = "Scale"
)

// State is how far a restart has come.
type State string

// The states; the API's State describes each.
const (
	Queued     State = "Queued"
	Blocked    State = "Blocked"
	Stopping   State = "Stopping"
	Starting   State = "Starting"
	CatchingUp State = "CatchingUp"
	Parked     State = "Parked"
	Stuck      State = "Stuck"
	Done       State = "Done"
	Cancelled  State = "Cancelled"
)

// Waiting reports whether the pod has not been stopped yet.
func (s State) Waiting() bool { return s == Queued || s == Blocked }

// Finished reports whether nothing more will happen.
func (s State) Finished() bool { return s == Done || s == Cancelled }

// UnderWay reports whether the pod has been stopped and is not back in sync.
func (s State) UnderWay() bool { return !s.Waiting() && !s.Finished() }

// Reason is the one word for why a restart waits, or ended as it did. The API, Events, metrics and the answer to an
// eviction all use it.
type Reason string

// Reasons for Blocked.
const (
	// ReasonTurn: another pod is stopping or coming back, or goes first.
	ReasonTurn Reason = "WaitingForTurn"
	// ReasonMinISR: a partition would fall below its min ISR.
	ReasonMinISR Reason = "MinISR"
	// ReasonUnderReplicated: another replica of one of the pod's partitions is out of sync.
	ReasonUnderReplicated Reason = "UnderReplicated"
	// ReasonQuorum: the quorum would lose its majority, or has none.
	ReasonQuorum Reason = "Quorum"
	// ReasonNeverSafe: the layout can never be safe, and availability is strict.
	ReasonNeverSafe Reason = "NeverSafe"
	// ReasonDataLoss: the pod's data would go with it, and there is no other copy.
	ReasonDataLoss Reason = "DataLoss"
	// ReasonStaticQuorum: the pod's disk would go with its node, and it votes in a quorum that cannot replace it.
	ReasonStaticQuorum Reason = "StaticQuorum"
	// ReasonUnreachable: Kafka cannot be seen.
	ReasonUnreachable Reason = "KafkaUnreachable"
	// ReasonHidden: an authorizer hides topics that the broker has, or may have.
	ReasonHidden Reason = "TopicsHidden"
	// ReasonWorkers: no other worker of Kafka Connect could take the pod's tasks, or the pod cannot be reached.
	ReasonWorkers Reason = "WorkersDown"
	// ReasonTaskFailed: a connector or a task has failed since another worker's restart.
	ReasonTaskFailed Reason = "TaskFailed"
	// ReasonRecovering: the broker may be recovering its logs.
	ReasonRecovering Reason = "Recovering"
	// ReasonNeighbour: another pod on the same draining node cannot leave yet.
	ReasonNeighbour Reason = "WaitingForNeighbour"
	// ReasonDrain: a drain goes first, or will restart this pod anyway.
	ReasonDrain Reason = "WaitingForDrain"
	// ReasonCoolDown: the pod was evicted a moment ago, and its node is not draining.
	ReasonCoolDown Reason = "CoolDown"
	// ReasonHalted: a pod did not come back on a new revision.
	ReasonHalted Reason = "RolloutHalted"
	// ReasonCauseSurvived: the last restart did not cure this cause.
	ReasonCauseSurvived Reason = "CauseSurvived"
	// ReasonPodSetMissing: no pod set of the cluster's would recreate the pod.
	ReasonPodSetMissing Reason = "PodSetMissing"
	// ReasonPaused: rollouts are paused.
	ReasonPaused Reason = "Paused"
	// ReasonWindow: no maintenance window is open.
	ReasonWindow Reason = "OutsideWindow"
)

// Reasons for Parked and Stuck.
const (
	// ReasonUnschedulable: the scheduler finds no node.
	ReasonUnschedulable Reason = "Unschedulable"
	// ReasonFailing: a container crashes or cannot be started.
	ReasonFailing Reason = "PodFailing"
	// ReasonNodeDown: the pod's node does not report.
	ReasonNodeDown Reason = "NodeDown"
	// ReasonOverdue: the pod has not stopped, started or caught up within the deadline.
	ReasonOverdue Reason = "Overdue"
)

// Reasons for Cancelled, and for Done without a restart of the roller's.
const (
	// ReasonWithdrawn: a caller cancelled it.
	ReasonWithdrawn Reason = "Withdrawn"
	// ReasonAbandoned: the eviction is no longer being retried.
	ReasonAbandoned Reason = "DrainAbandoned"
	// ReasonReverted: the spec no longer needs the restart or the removal.
	ReasonReverted Reason = "SpecReverted"
	// ReasonGone: something else removed the pod.
	ReasonGone Reason = "PodGone"
	// ReasonStopped: the pod stays away, as its whole cluster is stopped.
	ReasonStopped Reason = "ClusterStopped"
	// ReasonJoined: the pod has become a voter.
	ReasonJoined Reason = "Joined"
	// ReasonSuperseded: the replacement was stopped in its turn before it had caught up.
	ReasonSuperseded Reason = "Superseded"
)
