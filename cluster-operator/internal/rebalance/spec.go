// Package rebalance takes KafkaRebalances through Strimzi's states, and makes those that spec.cruiseControl.autoRebalance
// asks for. Package balance makes the plans, and package reassign the moves. Only its two jobs do I/O.
package rebalance

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/layout"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/typo"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// goals has Cruise Control's names. The hard ones, which every plan keeps, have no goal of their own.
var goals = map[string][]balance.Goal{
	"RackAwareGoal": nil, "RackAwareDistributionGoal": nil, "DiskCapacityGoal": nil,
	"IntraBrokerDiskCapacityGoal": nil, "IntraBrokerDiskUsageDistributionGoal": nil,
	"DiskUsageDistributionGoal": {balance.Bytes}, "ReplicaDistributionGoal": {balance.Replicas}, "TopicReplicaDistributionGoal": {balance.Topics},
	"NetworkInboundUsageDistributionGoal": {balance.WriteRate}, "LeaderReplicaDistributionGoal": {balance.Leaders},
}

// strategies has the sign by which moves are sorted by size.
var strategies = map[string]int{"BaseReplicaMovementStrategy": 0, "PrioritizeSmallReplicaMovementStrategy": 1, "PrioritizeLargeReplicaMovementStrategy": -1}

// Order is a spec that has been checked.
type Order struct {
	balance.Request
	// Excluded is a regular expression, or empty.
	Excluded string
	// BySize is 1 to move the smallest first, and -1 the largest.
	BySize int
}

func className(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func whole(pattern string) (*regexp.Regexp, error) { return regexp.Compile("^(?:" + pattern + ")$") }

// read also returns what is asked for and will not be done.
func read(r *strimzi.KafkaRebalance) (order Order, warnings []string, _ error) {
	spec := &r.Spec
	if spec.Unread.Error != "" {
		return order, nil, errors.New("spec: " + spec.Unread.Error)
	}
	if unknown := typo.SchemaOf[strimzi.RebalanceSpec]().Explain(r.UnknownFields, spec.Unread.Fields); len(unknown) > 0 {
		return order, nil, errors.New("nothing is proposed, because of a possible typo: " + typo.List(unknown[:min(len(unknown), 5)]))
	}
	if len(spec.Goals) == 0 {
		order.Goals = balance.AllGoals
	}
	var lacking []string
	for _, name := range spec.Goals {
		own, known := goals[className(name)]
		if order.Goals = append(order.Goals, own...); !known {
			lacking = append(lacking, name)
		}
	}
	if len(lacking) > 0 {
		warnings = append(warnings, fmt.Sprintf("spec.goals: Ballast does not have %.2000s, and plans without", strings.Join(lacking, ", ")))
	}
	for _, name := range spec.ReplicaMovementStrategies {
		bySize, known := strategies[className(name)]
		if order.BySize = cmp.Or(order.BySize, bySize); !known && len(warnings) < 5 {
			warnings = append(warnings, fmt.Sprintf("spec.replicaMovementStrategies: Ballast does not have %.200s", name))
		}
	}
	if _, err := regexp.Compile(spec.ExcludedTopics); err != nil {
		return order, warnings, fmt.Errorf("spec.excludedTopics: %.300w", err)
	}
	order.Excluded = spec.ExcludedTopics
	return order, warnings, order.readMode(spec)
}

func (o *Order) readMode(spec *strimzi.RebalanceSpec) error {
	mode := cmp.Or(spec.Mode, strimzi.ModeFull)
	switch needsBrokers := mode == strimzi.ModeAddBrokers || mode == strimzi.ModeRemoveBrokers; {
	case needsBrokers != (len(spec.Brokers) > 0):
		return fmt.Errorf("spec.brokers is for the modes add-brokers and remove-brokers, which need it, and the mode is %s", mode)
	case (mode == strimzi.ModeRemoveDisks) != (len(spec.MoveReplicasOffVolumes) > 0):
		return fmt.Errorf("spec.moveReplicasOffVolumes is for the mode remove-disks, which needs it, and the mode is %s", mode)
	case spec.RebalanceDisk && mode != strimzi.ModeFull:
		return fmt.Errorf("spec.rebalanceDisk is for the mode full, and the mode is %s", mode)
	case mode == strimzi.ModeAddBrokers:
		o.Add = spec.Brokers
	case mode == strimzi.ModeRemoveBrokers:
		o.Remove = spec.Brokers
	case mode == strimzi.ModeRemoveDisks:
		o.Empty = map[int32][]string{}
	}
	o.WithinBrokers = spec.RebalanceDisk
	for _, broker := range spec.MoveReplicasOffVolumes {
		if len(broker.VolumeIDs) == 0 {
			return fmt.Errorf("spec.moveReplicasOffVolumes names no volume of broker %d", broker.BrokerID)
		}
		for _, id := range broker.VolumeIDs {
			o.Empty[broker.BrokerID] = append(o.Empty[broker.BrokerID], layout.VolumeName(strimzi.Disk{ID: &id}))
		}
	}
	return nil
}

// Automatic reports whether a spec has rebalances of this mode made for it, and names their template, if any.
func Automatic(spec *strimzi.KafkaSpec, mode string) (template string, _ bool) {
	if spec.CruiseControl == nil {
		return "", false
	}
	all := spec.CruiseControl.AutoRebalance
	i := slices.IndexFunc(all, func(auto strimzi.AutoRebalance) bool { return auto.Mode == mode })
	if i >= 0 && all[i].Template != nil {
		template = all[i].Template.Name
	}
	return template, i >= 0
}
