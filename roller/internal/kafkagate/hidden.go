package kafkagate

import (
	"fmt"
	"maps"
	"slices"

	"github.com/ballast-kafka/ballast/roller/internal/plan"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/kafka"
)

// hiddenRule keeps a broker from being judged on only some of its partitions. One that the cluster has fenced is in no
// ISR that its stop could shrink.
func (g *gate) hiddenRule(p *plan.Pod) plan.Verdict {
	if !p.Is(Broker) || !answered(g.look.Brokers, p.ID) && !g.following(p.ID) && !slices.Contains(g.look.Registry.Alive, p.ID) {
		return plan.Verdict{}
	}
	return g.hiddenOn(p, false)
}

// hiddenOn goes by the broker's own list of its logs, and without that by what the rest of the cluster shows. A log
// directory that is offline serves nothing, and so matters only if the data would be lost.
func (g *gate) hiddenOn(p *plan.Pod, losesData bool) plan.Verdict {
	logs, listed := g.look.Audit.Logs[p.ID]
	hidden := func(format string, args ...any) plan.Verdict {
		return plan.Wait(roll.ReasonHidden, "%s: %s", fmt.Sprintf(format, args...), kafka.HiddenAdvice)
	}
	switch {
	case g.look.Audit.Unfiltered:
		return plan.Verdict{}
	case len(logs.Hidden) > 0:
		return hidden("%s has replicas of %s, which an authorizer hides from Ballast", p.Name, kafka.SomeTopics(logs.Hidden))
	case logs.Denied:
		return hidden("an authorizer keeps Ballast from listing the logs of %s, so it may hide topics there", p.Name)
	case logs.Error != "":
		return plan.Wait(roll.ReasonUnreachable, "the logs of %s cannot be checked for topics that an authorizer hides: %s", p.Name, logs.Error)
	case listed && (!logs.Partial || !losesData):
		return plan.Verdict{}
	case g.look.Audit.Logs == nil:
		return plan.Wait(roll.ReasonUnreachable, "no broker has been checked for topics that an authorizer hides")
	}
	if doubt := g.doubt(); doubt != "" {
		return hidden("%s cannot list all of its logs, and %s", p.Name, doubt)
	}
	return plan.Verdict{}
}

// doubt says why any broker may have hidden topics, and is empty if nothing shows that.
func (g *gate) doubt() string {
	for _, id := range slices.Sorted(maps.Keys(g.look.Audit.Logs)) {
		switch logs := g.look.Audit.Logs[id]; {
		case len(logs.Hidden) > 0:
			return "an authorizer hides " + kafka.SomeTopics(logs.Hidden) + " from Ballast"
		case logs.Error != "":
			return fmt.Sprintf("neither can %s (%s)", g.podNames([]int32{id}), logs.Error)
		}
	}
	return g.look.Audit.Doubt
}
