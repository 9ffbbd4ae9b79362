package connect

import (
	"context"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ballast-kafka/ballast/cluster-operator/internal/apply"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/restarts"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/takeover"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/wait"
	"github.com/ballast-kafka/ballast/cluster-operator/internal/workers"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/names"
)

// act carries a decision out. The roller is told what is wanted whatever becomes of the writes.
func (r *reconciler) act(ctx context.Context, key types.NamespacedName, owner client.Object, d *workers.Decision, ledger *roll.Ledger) ([]wait.Wait, error) {
	waits, err := r.write(ctx, owner, d)
	return append(waits, restarts.Send(ctx, r.roller.Client, key, restarts.Compare(d.Restarts, ledger, r.roller.Requester))...), err
}

func (r *reconciler) write(ctx context.Context, owner client.Object, d *workers.Decision) ([]wait.Wait, error) {
	if r.options.BesideStrimzi {
		ctx = apply.WhileLabelled(ctx, owner)
	}
	for _, object := range d.Relabel {
		patch := fmt.Appendf(nil, `{"metadata": {"labels": {%q: %q}}}`, names.LabelManagedBy, takeover.ManagedBy)
		if err := client.IgnoreNotFound(r.kube.Patch(ctx, object, client.RawPatch(types.MergePatchType, patch))); err != nil {
			return nil, fmt.Errorf("giving %s back: %w", object.GetName(), err)
		}
	}
	if err := r.applyAll(ctx, d.Prepare); err != nil {
		return nil, err
	}
	if d.Trial != nil {
		// The name is checked last. A quota counts the old pod as well, whose room the new one will have.
		err := client.IgnoreAlreadyExists(r.kube.Create(ctx, d.Trial.DeepCopy(), client.DryRunAll))
		if err != nil && !strings.Contains(err.Error(), "exceeded quota") {
			return []wait.Wait{wait.For(wait.PodRefused, "no worker is changed, because Kubernetes would refuse the new %s: %v", d.Trial.Name, err)}, nil
		}
	}
	err := r.applyAll(ctx, d.Apply)
	for _, object := range d.Delete {
		if err == nil {
			err = client.IgnoreNotFound(r.apply.DeleteOwned(ctx, owner, object))
		}
	}
	return nil, err
}

// applyAll works on copies, since the client fills an object with the API server's answer.
func (r *reconciler) applyAll(ctx context.Context, objects []client.Object) error {
	for _, object := range objects {
		copied, _ := object.DeepCopyObject().(client.Object)
		if err := r.apply.Object(ctx, copied); err != nil {
			return err
		}
	}
	return nil
}
