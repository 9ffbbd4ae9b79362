package replace_test

import (
	"fmt"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/replace"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

func TestRescue(t *testing.T) {
	const loss, other = roll.ReasonDataLoss, roll.ReasonMinISR
	for _, test := range []struct {
		name string
		// reasons are those of the brokers from 0 up, whose drains began in that order.
		reasons []roll.Reason
		begun   bool
		want    string
	}{
		{"a drain that waits for something else", []roll.Reason{other}, false, "{[] []}"},
		{"the same, with moves under way", []roll.Reason{other}, true, "{[0] []}"},
		{"nothing goes to a broker that may stop", []roll.Reason{other, loss}, false, "{[1] [0]}"},
		{"one node at a time", []roll.Reason{loss, loss}, false, "{[0] [1]}"},
		{"every node is being drained", []roll.Reason{loss, loss, other}, false, "{[0] [2]}"},
	} {
		var ledger roll.Ledger
		for i, reason := range test.reasons {
			ledger.Restarts = append(ledger.Restarts, roll.Restart{
				Pod: fmt.Sprint("b-", i), Node: fmt.Sprint("n", i), State: roll.Blocked, Reason: reason, DrainSince: &metav1.MicroTime{Time: time.Unix(int64(i), 0)},
			})
		}
		if got := fmt.Sprint(replace.RescueFor(&ledger, []string{"b-0", "b-1", "b-2"}, test.begun)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
