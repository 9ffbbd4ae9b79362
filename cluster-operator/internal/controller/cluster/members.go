package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/admin"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/membership"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/probe"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/reassign"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/versions"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/kafka"
	"github.com/ballast-kafka/ballast/services/names"
)

// The first metadata levels of Kafka 4.1, and of those that a dynamic quorum can have.
const dynamicKafkaFrom, dynamicMetadataFrom = 26, 21

// quorum is the kind that the cluster's volumes were formatted for or, for a new cluster, the best that it can have.
func (p *pass) quorum() render.Quorum {
	var marks []string
	for i := range p.sets {
		marks = append(marks, p.sets[i].Annotations[render.AnnotationQuorum])
	}
	for _, claim := range p.claims {
		if claim.Annotations[render.AnnotationClusterID] == p.cluster.ID {
			marks = append(marks, claim.Annotations[render.AnnotationQuorum])
		}
	}
	dynamic := slices.Contains(marks, render.QuorumDynamic)
	if len(marks) == 0 {
		newest, _ := versions.MetadataLevel(p.cluster.Version)
		pinned, isPinned := versions.MetadataLevel(string(p.kafka.Spec.Kafka.MetadataVersion))
		// Controllers that all lose their disks at once could never form a dynamic quorum again.
		dynamic = newest >= dynamicKafkaFrom && (!isPinned || pinned >= dynamicMetadataFrom) && !slices.ContainsFunc(p.pools, forgetful)
	}
	own := p.cluster.ID == render.NewID(string(p.kafka.UID))
	return render.Quorum{Dynamic: dynamic, Founding: dynamic && own && p.kafka.Status.KafkaMetadataVersion == ""}
}

func forgetful(pool strimzi.KafkaNodePool) bool {
	return slices.Contains(pool.Spec.Roles, strimzi.RoleController) && len(layout.Volumes(pool.Spec.Storage)) > 0 &&
		layout.MetadataVolume(pool.Spec.Storage).Type == strimzi.StorageEphemeral
}

// session connects to a ready broker, unless the probe already knows that Kafka is silent.
func (p *pass) session(ctx context.Context) (*admin.Session, error) {
	if answer := p.ask(ctx); answer != nil && answer.Err != nil {
		return nil, answer.Err
	}
	dialer, err := p.dialer(ctx)
	if err != nil {
		return nil, err
	}
	return admin.Open(ctx, dialer, p.readyBrokerNames())
}

// planMembers lays out Kafka's pools. It asks Kafka only while something is to leave or to join.
func (p *pass) planMembers(ctx context.Context, built []layout.Pool) {
	wishes, dynamic := p.wishes(), p.cluster.Quorum.Dynamic
	facts := layout.Facts{Born: p.born(), Dynamic: dynamic, SkipCheck: isTrue(p.kafka.Annotations[layout.AnnotationSkipCheck])}
	for name, pod := range p.running {
		if id, err := names.NodeID(name); err == nil && pod.Labels[names.LabelComponent] != names.ZooKeeper {
			facts.Running = append(facts.Running, id)
		}
	}
	departures := layout.Depart(wishes, built, dynamic)
	changing := slices.ContainsFunc(built, func(pool layout.Pool) bool { return pool.Changing() })
	facts.Evacuating = slices.ContainsFunc(built, func(pool layout.Pool) bool { return pool.Evacuating })
	var quorum *kafka.Quorum
	if len(built) > 0 && (changing || departures.Quorum || len(departures.Brokers)+len(departures.Shedding) > 0 || p.quorumUnsettled(ctx, built)) {
		ctx, cancel := context.WithTimeout(ctx, kafkaTimeout)
		defer cancel()
		s, err := p.session(ctx)
		if err == nil {
			defer s.Close()
			quorum, err = p.observe(ctx, s, departures, &facts)
		}
		if err != nil {
			facts.Unseen = probe.Steady(err).Error()
		} else {
			facts.Evacuating = p.evacuate(ctx, s, departures.Brokers, facts)
			if built, err = p.tidy(ctx, s, built, facts); err != nil {
				p.warn("RemovalIncomplete", probe.Steady(err).Error())
			}
		}
		p.recheckAfter(probe.RetryInterval)
	}
	pools, holds := layout.Plan(wishes, built, facts)
	for i := range pools {
		if pools[i].Changing() && p.pending == "" && !p.evacuationRefused {
			p.pending = "waiting for what has left the pool " + pools[i].Name + " to be gone"
		}
	}
	controllers := layout.Controllers(pools)
	moving := departures.Quorum && len(holds) == 0 && !p.evacuationRefused || quorum != nil && !agree(quorum, controllers)
	if dynamic && facts.Born && moving {
		p.pending = fmt.Sprintf("the controller quorum is changing: the controllers are %v, and the voters %v", controllers, facts.Voters)
	}
	p.cluster.Pools, p.holds, p.voters = pools, holds, quorum
}

func agree(quorum *kafka.Quorum, controllers []int32) bool {
	return len(quorum.Stale) == 0 && slices.Equal(slices.Sorted(slices.Values(quorum.Voters)), controllers)
}

// quorumUnsettled trusts the probe's answer only between restarts, since one may have brought back an empty disk.
func (p *pass) quorumUnsettled(ctx context.Context, built []layout.Pool) bool {
	if !p.cluster.Quorum.Dynamic {
		return false
	}
	answer := p.ask(ctx)
	wiping := slices.ContainsFunc(p.ledger.Restarts, func(r roll.Restart) bool { return r.Action == roll.ActionWipe })
	return answer != nil && answer.Quorum != nil && (wiping || !agree(answer.Quorum, layout.Controllers(built)))
}

// observe fills in the facts. Without a quorum a broker's metadata may be of any age, so that is asked for first.
func (p *pass) observe(ctx context.Context, s *admin.Session, departures layout.Departures, facts *layout.Facts) (quorum *kafka.Quorum, err error) {
	if p.cluster.Ensemble() == nil {
		if quorum, err = s.Quorum(ctx); err != nil {
			return nil, err
		}
		facts.Voters = quorum.Voters
	}
	if facts.Replicas, err = membership.Replicas(ctx, s); err != nil {
		return nil, err
	}
	dialer, err := p.dialer(ctx)
	if err != nil {
		return nil, err
	}
	facts.OnVolume = map[int32]map[string][]string{}
	for _, n := range p.readyBrokers() {
		if slices.Contains(departures.Shedding, n.ID) {
			// The layout holds the change, and says so, for a broker that does not answer.
			if volumes, err := membership.Volumes(ctx, dialer, n.Name); err == nil {
				facts.OnVolume[n.ID] = volumes
			}
		}
	}
	return quorum, nil
}

// evacuate takes one step, and reports whether there may be more. The pod sets say so before the first step is taken,
// so that a throttle is removed even if the operator dies and the user then changes their mind.
func (p *pass) evacuate(ctx context.Context, s *admin.Session, leaving []int32, facts layout.Facts) bool {
	begun := facts.Evacuating
	// Validation reports bad values.
	wanted, _ := layout.Evacuates(p.kafka.Annotations)
	rate, _ := reassign.Rate(p.kafka.Annotations)
	if !wanted || facts.SkipCheck {
		leaving = nil
	}
	if !begun && !slices.ContainsFunc(leaving, func(id int32) bool { return len(facts.Replicas[id]) > 0 }) {
		return false
	}
	message := fmt.Sprintf("moving the replicas of the brokers %v", leaving)
	if begun {
		progress, err := reassign.Step(ctx, s, string(p.kafka.UID), reassign.Goal{Job: reassign.Evacuation, Evacuate: leaving, BytesPerSecond: rate})
		left := 0
		for _, partitions := range progress.Left {
			left += partitions
		}
		switch {
		case err != nil:
			message += ": " + probe.Steady(err).Error()
		case progress.Done:
			return false
		case len(leaving) == 0:
			message = "cancelling the moves, and removing their throttle"
		case len(progress.Refused) > 0:
			var reasons []string
			for _, topic := range slices.Sorted(maps.Keys(progress.Refused)) {
				reasons = append(reasons, topic+": "+progress.Refused[topic])
			}
			p.warn(layout.ReasonScaleDown, fmt.Sprintf("the brokers %v stay, because their replicas cannot be moved: %s", leaving, some(reasons, "; ")))
			p.evacuationRefused = true
			return true
		default:
			message += fmt.Sprintf(": %d partitions are left. %s", left, progress.Waiting)
		}
	}
	p.pending = strings.TrimSpace(message)
	p.conditions = append(p.conditions, strimzi.Condition{Type: "Evacuating", Status: metav1.ConditionTrue, Message: p.pending})
	p.recheckAfter(time.Second)
	return true
}
