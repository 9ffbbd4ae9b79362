package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/background"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/controller/certificates"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/decide"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/observed"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/render"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/revision"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/status"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/services/announce"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
)

// actor makes all of a reconcile's writes, and decides nothing.
type actor struct {
	apply        apply.Applier
	certificates *certificates.Keeper
	jobs         *jobs
	roller       restarts.Roller
	events       announce.Recorder
	dropped      *dropped
}

// act carries a decision out, in its fixed order.
func (a actor) act(ctx context.Context, o *observed.Cluster, d *decide.Decision) (outcome status.Outcome, err error) {
	key, targets := client.ObjectKeyFromObject(o.Kafka), o.Targets()
	if o.Options.BesideStrimzi {
		ctx = apply.WhileLabelled(ctx, o.Kafka)
	}
	a.jobs.before(key, d.Tasks, targets)
	if d.Foreign {
		a.certificates.Forget(key)
		outcome.Waits = restarts.Send(ctx, a.roller.Client, key, restarts.Compare(nil, &o.Ledger, a.roller.Requester))
		if err = a.writeAll(ctx, o.Kafka, d.Prepare); err == nil {
			a.jobs.after(key, d.Tasks, targets)
		}
		return outcome, err
	}
	var issued certificates.Result
	if err = a.writeAll(ctx, o.Kafka, d.Prepare); err == nil && d.Plan != nil {
		issued, err = a.certificates.Reconcile(ctx, d.Plan.Cluster.Kafka, certified(o, d.Plan.Cluster, func(pod string) string { return d.Plan.Revisions[pod] }))
		if err == nil && !issued.Hold {
			err = a.writeAll(ctx, o.Kafka, d.Plan.Writes)
		}
		outcome.Planned, outcome.Trust = err == nil && !issued.Hold, issued.Listeners
	}
	if err == nil {
		a.jobs.after(key, d.Tasks, targets)
	}
	if !issued.Settled && d.Renew {
		var renewErr error
		issued, renewErr = a.certificates.Renew(ctx, d.Built.Kafka, certified(o, d.Built, func(pod string) string { return revision.Of(o.Listed[pod]) }))
		err = cmp.Or(err, renewErr)
	}
	for _, write := range d.Upkeep {
		if failure := a.write(ctx, o.Kafka, write); failure != nil && write.Warning != "" {
			outcome.Waits = append(outcome.Waits, wait.Warn(write.Warning, "%v", failure))
		} else {
			err = errors.Join(err, failure)
		}
	}
	var undecided []roll.Cause
	if !issued.Settled {
		undecided = append(undecided, roll.CauseCertificates)
		a.certificates.StopReloading(key)
	}
	changes := restarts.Compare(slices.Concat(d.Restarts, issued.Restarts), &o.Ledger, a.roller.Requester, undecided...)
	outcome.Waits = slices.Concat(outcome.Waits, issued.Waits, restarts.Send(ctx, a.roller.Client, key, changes))
	return outcome, err
}

func certified(o *observed.Cluster, c *render.Cluster, wanted func(pod string) string) (nodes []certificates.Node) {
	for _, n := range c.Nodes() {
		nodes = append(nodes, certificates.Node{Node: n, SANs: c.SANs(n), Revision: wanted(n.Name), Inherited: o.Inherited(n.Name)})
	}
	return nodes
}

func (a actor) forget(kafka types.NamespacedName) {
	a.jobs.before(kafka, decide.Tasks{}, background.Targets{})
	a.certificates.Forget(kafka)
	a.dropped.forget(kafka)
	health.forget(kafka)
}

func (a actor) writeAll(ctx context.Context, kafka *strimzi.Kafka, writes []decide.Write) error {
	for _, write := range writes {
		if err := a.write(ctx, kafka, write); err != nil {
			return err
		}
	}
	return nil
}

// write works on a copy, since the client fills an object with the API server's answer.
func (a actor) write(ctx context.Context, kafka *strimzi.Kafka, write decide.Write) (err error) {
	object, _ := cmp.Or(write.Marked, write.Object).DeepCopyObject().(client.Object)
	switch write.Op {
	case decide.Apply:
		return a.apply.Object(ctx, object)
	case decide.Create:
		err = client.IgnoreAlreadyExists(a.apply.Client.Create(ctx, object))
	case decide.Delete:
		err = client.IgnoreNotFound(a.apply.DeleteOwned(ctx, kafka, object))
	case decide.Discard:
		err = client.IgnoreNotFound(a.apply.Client.Delete(ctx, object, client.Preconditions{UID: new(object.GetUID())}))
	case decide.Mark:
		err = client.IgnoreNotFound(a.apply.Client.Patch(ctx, object, client.MergeFromWithOptions(write.Object, client.MergeFromWithOptimisticLock{})))
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", object.GetName(), err)
	}
	return nil
}
