package target

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/ballast-kafka/ballast/roller/internal/executor"
	"github.com/ballast-kafka/ballast/roller/internal/ledger"
	"github.com/ballast-kafka/ballast/services/api/roll"
	"github.com/ballast-kafka/ballast/services/api/strimzi"
	"github.com/ballast-kafka/ballast/services/names"
)

// ErrFormat says that a later version of Ballast wrote the ledger. Writing it back would drop what we cannot read.
var ErrFormat = errors.New("the ledger is from a newer Ballast")

// Ledger implements executor.World. A ledger that does not exist yet is an empty one.
func (c *Cluster) Ledger(ctx context.Context) (*roll.KafkaRoll, error) {
	book := &roll.KafkaRoll{}
	if err := c.Live.Get(ctx, client.ObjectKey{Namespace: c.Owner.GetNamespace(), Name: c.Target.Ledger()}, book); client.IgnoreNotFound(err) != nil {
		return nil, err
	}
	if err := readable(&book.Ledger); err != nil {
		return nil, err
	}
	return book, nil
}

func readable(l *roll.Ledger) error {
	switch {
	case l.Format > roll.Format:
		return fmt.Errorf("%w: it has format %d, and this roller reads up to %d", ErrFormat, l.Format, roll.Format)
	case l.Kind != "" && l.Kind != roll.KindKafka && !(roll.Target{Kind: l.Kind}).HasWorkers():
		return fmt.Errorf("%w: it is for a target of the kind %s", ErrFormat, l.Kind)
	}
	return nil
}

// Save implements executor.World. The finalizer comes in the same write as the decision that it keeps.
func (c *Cluster) Save(ctx context.Context, book *roll.KafkaRoll) error {
	setFinalizer(book, ledger.InUse(&book.Ledger))
	return c.write(ctx, book)
}

func setFinalizer(book *roll.KafkaRoll, held bool) (changed bool) {
	if held {
		return controllerutil.AddFinalizer(book, roll.Finalizer)
	}
	return controllerutil.RemoveFinalizer(book, roll.Finalizer)
}

// NeedsAdoption reports whether a KafkaRoll lacks its Kafka as the owner, as after a restore. A Kafka that is being
// deleted adopts nothing: it may be orphaning what it owns.
func NeedsAdoption(book *roll.KafkaRoll, kafka metav1.Object) bool {
	// The garbage collector cannot follow a version that the CRD has stopped serving.
	return kafka.GetDeletionTimestamp() == nil && (!metav1.IsControlledBy(book, kafka) || metav1.GetControllerOf(book).APIVersion != strimzi.GroupVersion.String())
}

// Adopt makes the Kafka the owner of its KafkaRoll, and drops a finalizer that keeps nothing.
func (c *Cluster) Adopt(ctx context.Context) error {
	book, err := c.Ledger(ctx)
	if err != nil || book.ResourceVersion == "" {
		return err
	}
	if dropped := !ledger.InUse(&book.Ledger) && setFinalizer(book, false); !dropped && !NeedsAdoption(book, c.Owner) {
		return nil
	}
	return c.write(ctx, book)
}

// Release drops the finalizer of a KafkaRoll whose Kafka is gone.
func (a Access) Release(ctx context.Context, book *roll.KafkaRoll) error {
	if readable(&book.Ledger) != nil || !setFinalizer(book, false) {
		return nil
	}
	return conflict(a.Client.Update(ctx, book))
}

func (c *Cluster) write(ctx context.Context, book *roll.KafkaRoll) error {
	book.Namespace, book.Name = c.Owner.GetNamespace(), c.Target.Ledger()
	metav1.SetMetaDataLabel(&book.ObjectMeta, names.LabelCluster, c.Name)
	if c.HasWorkers() {
		book.Ledger.Kind = c.Kind
		metav1.SetMetaDataLabel(&book.ObjectMeta, names.LabelKind, c.Kind)
	}
	metav1.SetMetaDataLabel(&book.ObjectMeta, names.LabelManagedBy, names.ManagedBy)
	if NeedsAdoption(book, c.Owner) || book.ResourceVersion == "" {
		book.OwnerReferences = []metav1.OwnerReference{{
			APIVersion: strimzi.GroupVersion.String(), Kind: c.Kind, Name: c.Name, UID: c.Owner.GetUID(), Controller: new(true),
		}}
	}
	if book.ResourceVersion == "" {
		return conflict(c.Client.Create(ctx, book))
	}
	return conflict(c.Client.Update(ctx, book))
}

// Change applies an edit to the current ledger, again if someone else wrote first, and writes only a real change.
func (c *Cluster) Change(ctx context.Context, edit func(*roll.Ledger) error) (*roll.Ledger, error) {
	var book *roll.KafkaRoll
	backoff := wait.Backoff{Steps: 12, Duration: 5 * time.Millisecond, Factor: 1.5, Jitter: 1}
	err := retry.OnError(backoff, func(err error) bool { return errors.Is(err, executor.ErrConflict) }, func() (err error) {
		if book, err = c.Ledger(ctx); err != nil {
			return err
		}
		before := book.Ledger.DeepCopy()
		if err := edit(&book.Ledger); err != nil || equality.Semantic.DeepEqual(before, &book.Ledger) {
			return err
		}
		return c.write(ctx, book)
	})
	if err != nil {
		return nil, err
	}
	return &book.Ledger, nil
}
