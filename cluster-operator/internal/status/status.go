// Package status says what the status of a Kafka and of its pools should be. It is a pure function of what was observed,
// what was decided, and how the writes went, and does not depend on the order in which anything was reported.
package status

import (
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/validate"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

const (
	// driftInterval is how often a cluster is looked at when nothing has changed.
	driftInterval = time.Minute
	maxMessage    = 4096
	maxWarnings   = 30
)

// Outcome is how acting on a decision went.
type Outcome struct {
	// Planned says that every write of the decision's plan was made.
	Planned bool
	// Trust holds, by the name of each TLS listener, the certificates that its clients should trust.
	Trust map[string]string
	Waits []wait.Wait
}

// Report is the statuses to write, and when to look again.
type Report struct {
	Kafka strimzi.KafkaStatus
	// Pools are in the order of the observed ones.
	Pools   []strimzi.PoolStatus
	Recheck time.Duration
	// Sickness is for the metrics, and News are the Warnings about disks and brokers that the status did not have yet.
	Sickness Sickness
	News     []strimzi.Condition
}

// Of returns the report.
func Of(o *observed.Cluster, d *decide.Decision, outcome Outcome, now time.Time) Report {
	c, wanted := d.Built, func(pod string) string { return revision.Of(o.Listed[pod]) }
	if outcome.Planned {
		c, wanted = d.Plan.Cluster, func(pod string) string { return d.Plan.Revisions[pod] }
	}
	running, busy := health(o, c, wanted, now)
	sick := sicknessOf(o)
	waits := slices.Concat(d.Waits, outcome.Waits, running, sick.waits(o, busy), blocked(&o.Ledger))
	r := Report{Sickness: sick, Kafka: *o.Kafka.Status.DeepCopy(), Recheck: wait.Soonest(waits, driftInterval)}
	trouble := worst(waits)
	// An operator that has just started has no answers yet, and must not say that something is wrong.
	unchanged := trouble != nil && trouble.Asking && o.Kafka.Status.KafkaVersion != "" && specSeen(o)
	for i := range o.Pools {
		if pool := &o.Pools[i]; unchanged || o.Paused() || d.Foreign {
			r.Pools = append(r.Pools, pool.Status)
		} else {
			r.Pools = append(r.Pools, ofPool(pool, c, waits, now))
		}
	}
	if unchanged {
		return r
	}
	status := &r.Kafka
	status.ObservedGeneration, status.Conditions = o.Kafka.Generation, stamp(conditions(o.Paused(), &o.Ledger, trouble, waits), status.Conditions, now)
	if r.News = news(status.Conditions, o.Kafka.Status.Conditions); c == nil {
		return r
	}
	if c.Established && status.KafkaVersion == "" {
		status.KafkaVersion = c.Version // A restore has dropped the status, by which the roller knows that there is data to lose.
	}
	if probed, silent := o.Probed(); o.Health() != nil && silent == nil {
		if trouble == nil || status.KafkaVersion == "" && worst(running) == nil {
			status.KafkaVersion = c.Version
		}
		if status.KafkaMetadataState = c.Phase.Name(); !c.Phase.HasEnsemble() && probed.MetadataLevel > 0 {
			status.KafkaMetadataVersion = versions.MetadataName(probed.MetadataLevel)
		}
	}
	if c.Phase.Migrating() {
		status.KafkaMetadataState = c.Phase.Name()
	}
	status.KafkaNodePools = nil
	for _, pool := range c.Pools {
		if !pool.IsEnsemble() && validate.UsesPools(o.Kafka, o.Pools) {
			status.KafkaNodePools = append(status.KafkaNodePools, strimzi.PoolName{Name: pool.Name})
		}
	}
	if outcome.Planned {
		status.ClusterID, status.Listeners = c.ID, listeners(o, c, outcome.Trust)
	}
	return r
}

func specSeen(o *observed.Cluster) bool {
	return o.Kafka.Status.ObservedGeneration == o.Kafka.Generation &&
		!slices.ContainsFunc(o.Pools, func(pool strimzi.KafkaNodePool) bool { return pool.Status.ObservedGeneration != pool.Generation })
}

func listeners(o *observed.Cluster, c *render.Cluster, trust map[string]string) []strimzi.ListenerStatus {
	nodeAddresses := map[string]string{}
	for name, pod := range o.Pods {
		nodeAddresses[name] = pod.Annotations[render.AnnotationNodeAddresses]
	}
	var all []strimzi.ListenerStatus
	for _, l := range c.Kafka.Spec.Kafka.Listeners {
		status := strimzi.ListenerStatus{Name: l.Name, Addresses: c.Bootstrap(&l, nodeAddresses)}
		servers := make([]string, len(status.Addresses))
		for i, address := range status.Addresses {
			servers[i] = net.JoinHostPort(address.Host, strconv.Itoa(int(address.Port)))
		}
		status.BootstrapServers = strings.Join(servers, ",")
		if certificate := trust[l.Name]; certificate != "" {
			status.Certificates = []string{certificate}
		}
		all = append(all, status)
	}
	return all
}
