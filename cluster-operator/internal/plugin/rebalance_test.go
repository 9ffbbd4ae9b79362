package plugin

import (
	"strings"
	"testing"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/balance"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/rebalance"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

func TestAProposalIsShownAsBars(t *testing.T) {
	var out strings.Builder
	half := balance.Load{Bytes: 1 << 30, Replicas: 2, Leaders: 1}
	printProposal(&out, rebalance.Summary{Moves: 2, Bytes: 1 << 30, Busiest: 1 << 30, BytesPerSecond: 8 << 20, Brokers: []rebalance.Change{
		{ID: 0, Rack: "a", Before: balance.Load{Bytes: 2 << 30, Replicas: 4, Leaders: 2}, After: half}, {ID: 1, After: half},
	}})
	for _, want := range []string{
		"0 a #################### 2.0 GiB ##########.......... 1.0 GiB 4 -> 2 2 -> 1", "1 - .................... 0.0 KiB",
		"2 moves copy 1.0 GiB. At 8.0 MiB a second for each broker, that takes about 2m8s.",
	} {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestARebalanceThatDoesNotStartLeavesNothing(t *testing.T) {
	f := newFixture(t, nil)
	f.expect("rebalance", exitUsage)
	f.expect("rebalance k --throttle 50m", exitUsage, "such as 50Mi")
	f.expect("rebalance k --disks --add-brokers 3", exitUsage)
	f.expect("rebalance typo", exitError, `"typo" not found`)
	f.expect("rebalance k --timeout 1ms", exitTimeout)
	var left strimzi.KafkaRebalanceList
	if err := f.kube.List(t.Context(), &left); err != nil || len(left.Items) > 0 {
		t.Errorf("%d KafkaRebalances are left (%v)", len(left.Items), err)
	}
}
