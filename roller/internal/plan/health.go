package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/types"

	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// health indexes a snapshot, and says who is up and who is in sync.
type health struct {
	Snapshot
	placement
	byName map[string]*Pod
	byID   map[int32]*Pod
	// leaving are the pods that it has been decided to stop. They are down, whatever they still say.
	leaving map[types.UID]bool
	// zookeeper says that the quorum is an ensemble.
	zookeeper bool
}

func newHealth(s Snapshot, l *roll.Ledger) *health {
	h := &health{
		Snapshot: s, byName: map[string]*Pod{}, byID: map[int32]*Pod{}, leaving: map[types.UID]bool{},
	}
	h.Pods = slices.Clone(s.Pods)
	slices.SortFunc(h.Pods, func(a, b Pod) int { return cmp.Compare(a.ID, b.ID) })
	for i := range h.Pods {
		p := &h.Pods[i]
		h.byName[p.Name], h.byID[p.ID] = p, p
		h.zookeeper = h.zookeeper || p.ZooKeeper
	}
	for _, r := range l.Restarts {
		if r.State.UnderWay() {
			h.leaving[r.UID] = true
		}
	}
	up := map[int32]bool{}
	for id := range s.Kafka.Brokers {
		up[id] = h.brokerUp(id)
	}
	h.placement = newPlacement(s.Kafka.Partitions, up)
	return h
}

func (h *health) present(p *Pod) bool {
	return p != nil && p.exists() && !p.terminating() && !h.leaving[p.UID]
}

func answered(answers map[int32]string, id int32) bool {
	failure, asked := answers[id]
	return asked && failure == ""
}

// answers reports whether the pod answered in any role.
func (h *health) answers(p *Pod) bool {
	return answered(h.Kafka.Brokers, p.ID) || answered(h.Kafka.Controllers, p.ID)
}

// idle reports whether the pod serves nothing. The kubelet's word can be late, so an answer from Kafka outweighs it.
func (h *health) idle(p *Pod) bool { return !p.Running && !h.answers(p) }

// following reports whether the quorum hears from the node. A broker that it does not is about to be fenced.
func (h *health) following(id int32) bool {
	if h.Kafka.Quorum == nil {
		return false
	}
	return slices.Contains(h.Kafka.Quorum.Following, id) || h.zookeeper && slices.Contains(h.Kafka.Registry.Alive, id)
}

func (h *health) votes(p *Pod) bool {
	return h.Kafka.Quorum != nil && slices.Contains(h.Kafka.Quorum.Voters, p.ID)
}

// brokerUp reports whether a broker's place in an ISR can be believed.
func (h *health) brokerUp(id int32) bool {
	return h.present(h.byID[id]) && answered(h.Kafka.Brokers, id) && h.following(id)
}

// voterUp reports whether a voter counts towards the majority.
func (h *health) voterUp(id int32) bool {
	return h.present(h.byID[id]) && answered(h.Kafka.Controllers, id) &&
		h.Kafka.Quorum != nil && slices.Contains(h.Kafka.Quorum.CaughtUp, id)
}

// active reports whether the pod leads the quorum or, under ZooKeeper, is the broker that is Kafka's controller.
func (h *health) active(p *Pod) bool {
	if h.zookeeper && p.Broker {
		return h.Kafka.PartitionsError == "" && h.Kafka.Registry.Controller == p.ID
	}
	return h.Kafka.Quorum != nil && h.Kafka.Quorum.Leader == p.ID
}

// lag says why a pod is not in sync in all of its roles, and is empty if it is.
func (h *health) lag(p *Pod) string {
	switch {
	case !p.exists():
		return "the pod does not exist"
	case !h.present(p):
		return "the pod is terminating"
	case h.idle(p):
		return cmp.Or(p.Unschedulable, p.Failing, "Kafka's container is not running yet")
	case h.recovering(p):
		return "its port is still closed, so it may be recovering its logs"
	case p.Controller && !answered(h.Kafka.Controllers, p.ID):
		return "it does not answer as a voter: " + cmp.Or(h.Kafka.Controllers[p.ID], "it has only just started")
	case p.Broker && !answered(h.Kafka.Brokers, p.ID):
		return "the broker does not answer: " + cmp.Or(h.Kafka.Brokers[p.ID], "it has only just started")
	case h.Kafka.Quorum == nil:
		return h.noQuorum().message
	case h.votes(p) && !h.voterUp(p.ID), p.Controller && !h.following(p.ID):
		return "it has not caught up with the quorum's leader"
	case p.Broker:
		return h.brokerLag(p)
	}
	return ""
}

func (h *health) brokerLag(p *Pod) string {
	if h.Kafka.PartitionsError != "" {
		return "partitions cannot be read: " + h.Kafka.PartitionsError
	}
	if !h.brokerUp(p.ID) {
		return "the quorum does not hear from it"
	}
	var behind []*kafka.Partition
	for _, t := range h.holds[p.ID] {
		// There is nothing to catch up with where there is no leader.
		if t.Leader >= 0 && !slices.Contains(t.ISR, p.ID) && !slices.Contains(t.Adding, p.ID) {
			behind = append(behind, t)
		}
	}
	if len(behind) > 0 {
		return "it is not yet in the ISR of " + some(behind)
	}
	return ""
}

// recovering guesses at log recovery, which no API reports: the broker follows the quorum with its port still closed.
// Under ZooKeeper it registers only afterwards, so any broker with a closed port may be at it.
func (h *health) recovering(p *Pod) bool {
	return p.Broker && p.Running && !p.Listening && !answered(h.Kafka.Brokers, p.ID) && (h.following(p.ID) || h.zookeeper && h.Kafka.Quorum != nil)
}

// noQuorum tells a quorum that has no leader from one that cannot be seen.
func (h *health) noQuorum() verdict {
	heard, failure := 0, ""
	for i := range h.Pods {
		p := &h.Pods[i]
		if answered(h.Kafka.Controllers, p.ID) {
			heard++
		} else if p.Controller && p.Listening && h.present(p) && failure == "" {
			failure = h.Kafka.Controllers[p.ID]
		}
	}
	voter := "controller"
	if h.zookeeper {
		voter = "ZooKeeper node"
	}
	switch {
	case failure == "":
		return wait(roll.ReasonQuorum, "the %s quorum has no leader", voter)
	case heard > 0:
		return wait(roll.ReasonQuorum, "no %s that answers leads the quorum; one does not answer: %s", voter, failure)
	}
	return wait(roll.ReasonUnreachable, "no %s can be reached: %s", voter, failure)
}

// podNames names nodes by their pods, each once.
func (h *health) podNames(ids []int32) string {
	slices.Sort(ids)
	var names []string
	for _, id := range slices.Compact(ids) {
		if p := h.byID[id]; p != nil {
			names = append(names, p.Name)
		} else {
			names = append(names, fmt.Sprintf("node %d, which has no pod", id%ZooKeeperID))
		}
	}
	return list(names[:min(len(names), 3)], len(names))
}

// some names a few of the partitions, users' before Kafka's own, and counts the rest.
func some(partitions []*kafka.Partition) string {
	var names []string
	for _, internal := range []bool{false, true} {
		for _, t := range partitions {
			if len(names) < 5 && strings.HasPrefix(t.Topic, "__") == internal {
				names = append(names, t.String())
			}
		}
	}
	return list(names, len(partitions))
}

func list(names []string, total int) string {
	text := strings.Join(names, ", ")
	if total > len(names) {
		text += fmt.Sprintf(" and %d more", total-len(names))
	}
	return text
}
