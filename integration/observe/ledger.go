package observe

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/integration/checks"
	"github.com/ballast-kafka/ballast/integration/cluster"
	"github.com/ballast-kafka/ballast/services/api/roll"
)

// watchLedger begins with the KafkaRoll as it is, if there is one yet.
func (r *Run) watchLedger(ctx context.Context) (watch.Interface, error) {
	r.mutex.Lock()
	r.seeWaits(nil) // A reason is not known to stand while nobody watches.
	r.mutex.Unlock()
	return r.cluster.Kube.Watch(ctx, &roll.KafkaRollList{}, client.InNamespace(r.cluster.Namespace), cluster.FromCache())
}

// seeLedgerEvent keeps what the ledger does not: reasons that have passed, history that a long run pushes out, and all of
// a KafkaRoll that is deleted.
func (r *Run) seeLedgerEvent(event watch.Event) {
	kafkaRoll, ok := event.Object.(*roll.KafkaRoll)
	if !ok || kafkaRoll.Name != r.cluster.Name {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	ledger := kafkaRoll.Ledger
	if event.Type == watch.Deleted {
		ledger = roll.Ledger{History: slices.Concat(ledger.History, ledger.Restarts)}
	}
	r.remember(ledger.History)
	r.seeWaits(ledger.Restarts)
}

// seeWaits takes the restarts that are open now, ends the reasons that they no longer give, and adds the new ones.
func (r *Run) seeWaits(open []roll.Restart) {
	now, standing := time.Now(), map[types.UID]int{}
	for _, restart := range open {
		if restart.Message == "" && restart.Reason == "" {
			continue
		}
		wait := checks.Wait{Pod: restart.Pod, Replacement: string(restart.Replacement), State: restart.State, Reason: restart.Reason, Message: restart.Message}
		if i, known := r.standing[restart.UID]; known {
			if wait.From = r.record.Waits[i].From; wait == r.record.Waits[i] {
				standing[restart.UID] = i
				delete(r.standing, restart.UID)
				continue
			}
		}
		wait.From, standing[restart.UID] = now, len(r.record.Waits)
		r.record.Waits = append(r.record.Waits, wait)
	}
	for _, i := range r.standing {
		r.record.Waits[i].Until = now
	}
	r.standing = standing
}

func (r *Run) remember(restarts []roll.Restart) {
	for _, restart := range restarts {
		known := func(old roll.Restart) bool { return old.UID == restart.UID && old.FinishedAt.Equal(restart.FinishedAt) }
		if (restart.FinishedAt == nil || restart.FinishedAt.After(r.record.Began)) && !slices.ContainsFunc(r.record.Reported, known) {
			r.record.Reported = append(r.record.Reported, restart)
		}
	}
}
